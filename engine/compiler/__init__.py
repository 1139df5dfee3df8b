"""Translates the methods of Mesa classes into plain functions on arrays, for numba.

It accepts only what it knows. Start at `program.py`; `statements.py` and `expressions.py` go
through the syntax, `whitelist/` has the functions that may be called, and `machine/` what the
generated code is made of. Whatever would raise in Python, or differ from it, raises `Fault`, and
Python takes that step.
"""
