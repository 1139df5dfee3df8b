"""Runs ordinary Mesa code at the speed of C. There is no science here.

The agents' attributes are kept as arrays (`population`). The `driver` takes each step, either by
calling the model's methods or by running what the `compiler` has made of those same methods.
"""
