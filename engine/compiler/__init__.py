"""Translates a model's methods into Python that numba can compile, or refuses to.

`program` drives the translation and `scope` holds one function's. `statements`, `expressions`,
`attributes` and `calls` each take a part of the language, and `whitelist` names every outside
function that may be called. What comes out works on numbers and raw arrays through `primitives`.
Whatever would raise in Python, or would differ from it, raises `Fault`, and Python takes that step.
"""
