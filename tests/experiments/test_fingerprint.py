"""The hash of a user's class follows what the class does, and nothing else."""

import pytest

from experiments.code.fingerprint import fingerprint

SOURCE = """\
import argparse, dataclasses, functools
import numpy as np
from agents import Voter

@dataclasses.dataclass
class Mood:
    anger: float = 0.5

MOOD, SETTINGS, WEIGHTS, NAMES = Mood(0.25), {"pull": 0.3}, np.array([7, 8]), {"a", "b"}
confidence, ARGS = 100, argparse.Namespace(rare=55, runs=66)

@functools.cache
def helper(scale=2):
    return scale * SETTINGS["pull"] + 11

class Base(Voter):
    patience = 33
    confidence = 77

    @property
    def nerve(self):
        return 44 + ARGS.rare

def make(bias):
    class Mine(Base):
        def vote(self):
            super().vote()
            self.confidence = helper() + bias + MOOD.anger + sum(WEIGHTS[0] for _ in NAMES)
    return Mine

Mine = make(0.9)
"""


def hash_of(source):
    notebook = {"__name__": "__main__"}
    exec(source, notebook)
    return fingerprint(notebook["Mine"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("+ bias", "- bias"),
        ("0.9", "0.8"),
        ("0.3", "0.4"),
        ("0.25", "0.35"),
        ("[7, 8]", "[7, 9]"),
        ('"b"', '"c"'),
        ("scale=2", "scale=3"),
        ("11", "12"),
        ("33", "34"),
        ("44", "45"),
        ("77", "78"),
        ("55", "56"),
    ],
)
def test_a_change_that_the_class_can_reach_counts(old, new):
    assert hash_of(SOURCE.replace(old, new)) != hash_of(SOURCE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("100", "101"),
        ("66", "67"),
        ("class Base", "# note\n\nclass Base"),
        ("vote(self):", 'vote(self):\n            "A docstring."'),
    ],
)
def test_other_changes_do_not(old, new):
    assert hash_of(SOURCE.replace(old, new)) == hash_of(SOURCE)
