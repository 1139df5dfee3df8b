"""Compiled code is kept between processes, and an old rule never comes back."""

import os
import subprocess
import sys
from pathlib import Path

from engine import cache

MODEL = """
import helper
from agents import NodeAgent
from models import OpinionModel

class Person(NodeAgent):
    def __init__(self, model, index):
        self.n = helper.gain() * helper.TIMES

class Town(OpinionModel):
    agent_class = Person

print(Town(n_agents=2, network="complete", compiled=True).agents[0].n)
"""


def run(folder, gain, times):
    (folder / "helper.py").write_text(f"TIMES = {times}\ndef gain():\n    return {gain}\n")
    (folder / "mine.py").write_text(MODEL)
    settings = {"NUMBA_CACHE_DIR": str(folder), "PYTHONPATH": str(Path(cache.__file__).parents[1])}
    command = [sys.executable, "-B", folder / "mine.py"]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    return done.stdout.strip(), "Compiling" in done.stderr


def test_code_is_compiled_once_and_again_when_anything_that_it_reaches_changes(tmp_path):
    assert run(tmp_path, 2, 5) == ("10", True)
    assert run(tmp_path, 2, 5) == ("10", False)
    assert run(tmp_path, 3, 5) == ("15", True)
    for path in tmp_path.rglob("*.nbc"):  # as after a crash
        path.write_bytes(path.read_bytes()[:100])
    assert run(tmp_path, 3, 5) == ("15", True)


def test_a_folder_that_cannot_be_written_costs_only_the_saving(tmp_path, monkeypatch):
    class Function:
        def _reduce(self):
            return ()

    monkeypatch.setattr(cache, "_folder", lambda: tmp_path / "missing")
    cache.save("anything", Function())
    assert cache.load("anything") is None
