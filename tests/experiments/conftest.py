"""Sweeps run as a user runs them, and faults that can be switched on from outside."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from experiments.cli import main
from experiments.running import resuming, work

ROOT = Path(__file__).parents[2]

# A stock dog, but for what a file named after the run's seed tells it to do.
DOGS = """\
import os, sys, time
import numba
from pathlib import Path
from agents import Dog

@numba.njit
def spin(odd):
    while odd:
        odd = odd * 3 % 1024

class Unlucky(Dog):
    def __init__(self, model, index):
        super().__init__(model, index)
        order = Path({orders!r}, str(model.seed))
        what = order.read_text() if order.exists() else ""
        if what == "raise":
            raise ZeroDivisionError("no bone")
        if what == "starve":
            raise MemoryError
        if what == "spin":
            spin(1)
        if what == "dawdle":
            sys.path.append(str(order.parent))
            import slow_to_import
        if what == "die":
            os._exit(9)
        if what == "wait":
            order.with_suffix(".draft").write_text(str(os.getpid()))
            order.with_suffix(".draft").replace(order.with_suffix(".pid"))
            while order.exists():
                time.sleep(0.02)
"""


def wait_for(condition):
    deadline = time.monotonic() + 180  # only so that a broken test ends
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Lab:
    """A working folder, with `dogs.py` in it."""

    wait_for = staticmethod(wait_for)

    def __init__(self, folder):
        self.folder, self.orders = folder, folder / "orders"
        self.orders.mkdir()
        (folder / "dogs.py").write_text(DOGS.format(orders=str(self.orders)))
        self.started = []

    def run(self, command):
        return main([*command.split(), "--quiet"])

    def environment(self, root):
        return os.environ | {"PYTHONPATH": str(root)}

    def start(self, *arguments, root=ROOT, env=(), **options):
        process = psutil.Popen(
            [sys.executable, *arguments],
            env=self.environment(root) | dict(env),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **options,
        )
        self.started.append(process)
        return process

    def start_command(self, command, root=ROOT, **options):
        return self.start(root / "batch_run.py", *command.split(), root=root, **options)

    def order(self, seed, what):
        (self.orders / str(seed)).write_text(what)

    def cancel(self, seed):
        (self.orders / str(seed)).unlink()

    def waiting_process(self, seed):
        path = self.orders / f"{seed}.pid"
        wait_for(path.exists)
        return psutil.Process(int(path.read_text()))

    def start_dask(self, part, *options, root=ROOT):
        """In a folder from which dogs.py cannot be imported."""
        (self.folder / "elsewhere").mkdir(exist_ok=True)
        local = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
        flags = [*local.split(), "--scheduler-file", "dask.json", *options]
        return self.start("-m", "dask", part, *flags, root=root, cwd="elsewhere")

    def start_scheduler(self):
        """It has no need of the project. This returns its address."""
        pytest.importorskip("distributed")
        self.start_dask("scheduler", "--port", "0", root="")
        found = self.folder / "elsewhere/dask.json"
        wait_for(lambda: found.exists() and found.read_text().strip().endswith("}"))
        return json.loads(found.read_text())["address"]

    def start_worker(self, *options):
        return self.start_dask("worker", "--local-directory", ".", *options)

    def snapshot(self, name):
        files = (path for path in (self.folder / name).rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in files}


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(ROOT), *sys.path])
    lab = Lab(tmp_path)
    yield lab
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
    for process in lab.started:
        with suppress(psutil.NoSuchProcess):
            for each in (*process.children(recursive=True), process):
                each.kill()
        process.communicate()


@pytest.fixture
def performed(monkeypatch):
    """The seeds of the runs that this process does from now on, apart from replays."""
    seeds, run_seed, replay = [], work.run_seed, resuming.replay

    def uncounted(*arguments):
        before = len(seeds)
        replay(*arguments)
        del seeds[before:]

    monkeypatch.setattr(work, "run_seed", lambda *key: seeds.append(run_seed(*key)) or seeds[-1])
    monkeypatch.setattr(resuming, "replay", uncounted)
    return seeds
