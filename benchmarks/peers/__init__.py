"""Other people's simulators, each of which lives in an environment of its own:

    micromamba create -p .peers/graph-tool -c conda-forge graph-tool-base
    python -m venv .peers/sponet && .peers/sponet/bin/pip install sponet
    python -m venv .peers/ndlib && .peers/ndlib/bin/pip install ndlib six scikit-learn

Each is run through `updates.py`, and one that is absent is skipped.
"""

import subprocess
import tempfile
from pathlib import Path

import numpy as np

FOLDER = Path(".peers")


def seconds_per_update(
    peer: str, rule: str, noise: float, links: np.ndarray, steps: int
) -> float | None:
    """`links` has a row for each link."""
    places = ("bin/python", "Scripts/python.exe", "python.exe")
    python = next((path for each in places if (path := FOLDER / peer / each).exists()), None)
    if python is None:
        return None
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder, "links.npy"), links)
        script = Path(__file__).with_name("updates.py")
        command = [python, "-I", script, peer, rule, noise, path, steps]
        done = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True)
    return float(done.stdout.split()[-1])
