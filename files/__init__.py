"""Readers for the networks, starting values, signals and ballots that people already have."""
