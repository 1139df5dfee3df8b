"""Seeded, generated programs. `OPINION_LAB_PROGRAMS=2000 pytest` tries more of them."""

import os

import pytest

from tests.engine.generated import generated
from tests.engine.harness import agree


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("seed", range(int(os.environ.get("OPINION_LAB_PROGRAMS", 12))))
def test_a_generated_program_means_what_it_does_on_plain_objects(seed):
    text, takes_risks = generated(seed)
    # A replay in Python would hide a fault of the translator's, so a safe program gets none.
    agree(text, compiled=None if takes_risks else True, may_raise=takes_risks)
