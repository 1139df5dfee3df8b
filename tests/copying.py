"""A copy of the project, for a test to edit."""

import shutil
from pathlib import Path

from experiments.code.sources import PACKAGES

ROOT = Path(__file__).parent.parent
# Tests in other processes may be writing these, and rename them when they are whole.
UNFINISHED = shutil.ignore_patterns("*.draft", "*.pyc.*")


def copy_project(folder):
    """With what has been compiled."""
    for package in (*PACKAGES, "experiments"):
        shutil.copytree(ROOT / package, folder / package, ignore=UNFINISHED)
    shutil.copy(ROOT / "batch_run.py", folder)
