"""Rows in the processor's vectors, at lengths that fill their parts in different ways."""

import numpy as np
import pytest

from tests.engine.harness import program, town

ACT = """
mixed = 0.5 * self.row + sum(other.row * 0.1 for other in self.neighbors)
mixed[self.index % len(mixed)] += 1
self.row = zero_below(np.maximum(abs(-mixed), 0.01) / total(mixed), 0.02)
self.peak, self.mass = largest(self.row) - smallest(mixed), self.row.sum()
"""


@pytest.mark.parametrize("length", [3, 4, 13, 21, 300])
def test_lanes_give_numpys_bits(length):
    text = program(
        f"self.row = self.model.rng.random({length})",
        ACT,
        'self.agents.select(lambda agent: len(agent.neighbors) > 0).do_together("act")',
        top="from engine.declarations import State\nfrom engine.vectors import *",
        agent=f"row = State(0.0, shape=({length},), lanes=True)\npeak = mass = 0.0",
    )
    fast, slow = town(text, compiled=True), town(text, compiled=False)
    fast.run(4)
    slow.run(4)
    for name in "row", "peak", "mass":
        assert np.array_equal(fast.values_of(name), slow.values_of(name))
    assert ("load(" in fast._driver.step_kernel().source) == (length < 300)
