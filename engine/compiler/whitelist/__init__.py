"""The functions and methods that compile. Each file registers what it knows with `handles`."""

from engine.compiler.whitelist import (  # noqa: F401
    generator,
    grid,
    new_arrays,
    numbers,
    own,
    phases,
    reductions,
    sequences,
    tallies,
)
