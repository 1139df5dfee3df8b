"""Bayesian learners among allies and opponents (Low and Melatos 2022)."""
