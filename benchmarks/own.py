"""What a user's own code costs, and what our additions to the papers do: all as runs of a sweep."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from typing import Any

from agents import BayesianLearner, BSCMUser, NeuralVoter
from benchmarks.baselines import compromise
from benchmarks.timing import Row, compare, duration, print_table, seconds, swept
from examples.compromise import Compromise
from examples.confirmation_bias import BiasedLearner
from models.catalog import find_model

RUNS = {"media-bias": 6, "echo-chamber": 300, "election": 1000}
FIRST_RUN = """
import time, examples.compromise, models
began = time.process_time()
{}(rng=1).run()
print(time.process_time() - began)
"""


class ForgetfulLearner(BayesianLearner):
    def observe(self, signal: int) -> None:
        if self.random.random() < 0.9:
            super().observe(signal)


class WaryUser(BSCMUser):
    def hear(self) -> None:
        super().hear()
        self.perceived_trust = min(self.perceived_trust, 0.6)


class TimidVoter(NeuralVoter):
    def assess(self) -> None:
        super().assess()
        self.confidence = min(self.confidence, 7)


def main() -> None:
    compare("Your own code", one_file(), subclasses())
    compare("What if", what_if())
    print_table("Compiling", ("Model", "Its first run", "In a later process"), compiling())


def one_file() -> Iterator[Row]:
    values, work = {"n_agents": 1000, "max_steps": 200}, "`compromise.py`, 1,000 agents, 200 steps"
    mesas = seconds(partial(compromise.whole_run, 1, 1000, 200))
    yield work, swept(Compromise, values, 100), "plain Mesa", mesas
    yield (
        "The same, `compiled=False`",
        swept(Compromise, values, 1, compiled=False),
        "plain Mesa",
        mesas,
    )


def subclasses() -> Iterator[Row]:
    for (name, runs), agent in zip(
        RUNS.items(), (ForgetfulLearner, WaryUser, TimidVoter), strict=True
    ):
        ours = swept(name, {}, runs, agent_class=agent)
        yield f"{name}, with a rule of one's own", ours, "the stock agent", swept(name, {}, runs)
    biased = partial(swept, "media-bias", {"max_steps": 500}, agent_class=BiasedLearner)
    work = "`confirmation_bias.py`'s learner, 500 steps"
    yield work, biased(100), "`compiled=False`", biased(1, compiled=False)


def what_if() -> Iterator[Row]:
    for name, runs in RUNS.items():
        plain = swept(name, {}, runs)
        settings: list[dict[str, Any]] = [
            {"intervention": each} for each in find_model(name).model.describe().interventions
        ]
        if name == "election":
            settings += [{"voting_rule": "runoff"}, {"blackout": 3}]
        for values in settings:
            [(parameter, value)] = values.items()
            yield (
                f"{name}, `{parameter}={value}`",
                swept(name, values, runs),
                "the plain run",
                plain,
            )


def compiling() -> Iterator[tuple[str, ...]]:
    """In new processes, from an empty cache. The first pays for the engine's own routines too."""
    classes = ["examples.compromise.Compromise", "models.VoterModel"]
    classes += [f"models.{find_model(name).model.__name__}" for name in RUNS]
    with tempfile.TemporaryDirectory() as folder:
        options: Any = {"env": os.environ | {"NUMBA_CACHE_DIR": folder}, "capture_output": True}
        for cls in classes:
            command = [sys.executable, "-c", FIRST_RUN.format(cls)]
            times = (subprocess.run(command, check=True, **options).stdout for _ in range(2))
            yield f"`{cls.rpartition('.')[2]}`", *(duration(float(each)) for each in times)
