"""What generated code is made of, besides Python's own operators. Numba's internals end here."""
