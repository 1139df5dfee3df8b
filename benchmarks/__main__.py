"""`python -m benchmarks [PART ...]`; with no names, all of them."""

import importlib
import os
import sys

PARTS = ("own", "speed", "classics", "scale", "breadth", "dashboard")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no benchmark {unknown.pop()!r}: they are {', '.join(PARTS)}.")
    os.environ["OMP_NUM_THREADS"] = "1"  # the NumPy baselines get one core, as we do
    from models.catalog import SHIPPED, find_model

    for name in SHIPPED:
        find_model(name).model(rng=1).run()  # compile before any clock starts
    for part in sys.argv[1:] or PARTS:
        importlib.import_module(f"benchmarks.{part}").main()
