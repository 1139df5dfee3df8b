"""Work that the translator moves gives the same bits, and stays put wherever moving would show."""

import numpy as np
import pytest

from tests.engine.harness import agree, program, town

MIX = "mixed = self.row + sum(other.row for other in self.neighbors) / 3\n"
NORMALISE = "self.row = mixed / total(mixed)"


@pytest.mark.parametrize(
    ("act", "how", "is_moved"),
    [
        (MIX + NORMALISE, "do_together", True),
        (MIX + NORMALISE, "do", False),
        (MIX + NORMALISE + "\nself.first = self.row[0]", "do_together", False),
        (MIX + "if self.index % 2:\n    return\n" + NORMALISE, "do_together", False),
        (MIX + "if self.index % 2:\n    " + NORMALISE, "do_together", False),
        ("self.mix()\nself.first = self.row[0]", "do_together", False),
        (MIX + "self.model.agents[0].row = mixed\n" + NORMALISE, "do_together", False),
    ],
    ids=["last", "in turn", "read after", "return", "if", "helper", "contested"],
)
def test_a_row_is_normalised_late_only_if_nothing_could_see_it(act, how, is_moved):
    text = program(
        "self.row, self.first = self.model.rng.random(4), 0.0",
        act,
        f'self.agents.{how}("act")',
        top="from engine.declarations import State\nfrom engine.vectors import total",
        agent=f"row = State(0.0, shape=(4,), lanes=True)\ndef mix(self):\n    {MIX}    {NORMALISE}",
    )
    fast, slow = town(text, compiled=True), town(text, compiled=False)
    fast.run(3)
    slow.run(3)
    for name in "row", "first":
        assert np.array_equal(fast.values_of(name), slow.values_of(name))
    assert ("divide(mixed" not in fast._driver.step_kernel().source) == is_moved


@pytest.mark.parametrize(
    ("test", "act", "is_once"),
    [
        ("a.is_keen and a.side != 'left'", "pass", True),
        ("a.is_keen", "self.model.agents[self.n % 8].is_keen = self.n % 3 > 0", False),
        ("a.is_keen or self.steps > 2", "pass", False),
        ("a.is_keen and a.random.random() < 0.5", "pass", False),
    ],
)
def test_agents_are_chosen_once_only_if_the_choice_cannot_change(test, act, is_once):
    text = program(
        "self.n, self.is_keen, self.side = index, index > 2, 'left' if index % 2 else 'right'",
        f"self.n += 1\n{act}",
        f'self.agents.select(lambda a: {test}).do("act")',
    )
    model = agree(text, steps=5)
    assert ("_chosen" in model._driver.step_kernel().source) == is_once


def test_a_choice_that_is_made_once_follows_an_edit_between_steps():
    step = 'self.agents.select(lambda a: a.is_keen).do("act")'
    model = town(program("self.n, self.is_keen = 0, False", "self.n += 1", step), compiled=True)
    model.run(2)
    model.agents[3].is_keen = True
    model.run(2)
    assert model.agents.get("n") == [0, 0, 0, 2, 0, 0, 0, 0]
