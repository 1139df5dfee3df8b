"""The link table against a dict."""

import random

import numpy as np
import pytest

from engine.links import Links

SIZE = 12


def rows_of(links):
    rows = [[] for _ in range(SIZE)]
    listeners, others, values = links.as_they_stand()
    for place, (agent, other) in enumerate(zip(listeners, others, strict=True)):
        rows[agent].append((other, 1 if values is None else values[place]))
    return rows


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_any_edits_leave_the_rows_that_a_dict_has(seed, directed):
    source, wanted = random.Random(seed), [{} for _ in range(SIZE)]
    starts = np.zeros(SIZE + 1, np.int64)
    links = Links(starts, np.zeros(0, np.int32), None, directed)
    for edit in range(600):
        agent, other = source.sample(range(SIZE), 2)
        ends = [(agent, other)] if directed else [(agent, other), (other, agent)]
        if other in wanted[agent] and source.random() < 0.6:
            links.drop(agent, other)
            for one, two in ends:
                del wanted[one][two]
        else:
            sign, weight = (source.choice([-1, 1]), source.random()) if edit > 100 else (1, 1)
            links.put(agent, other, sign, weight)
            for one, two in ends:
                wanted[one][two] = sign * weight
        assert rows_of(links) == [list(row.items()) for row in wanted]
        assert links.count * len(ends) == sum(map(len, wanted))
        assert list(links.audience(other)) == [i for i in range(SIZE) if other in wanted[i]]
    assert not starts.any()  # the network's own arrays, which other runs share


def test_endless_rewiring_takes_bounded_room():
    source = random.Random(0)
    links = Links(np.zeros(SIZE + 1, np.int64), np.zeros(0, np.int32), None, False)
    for _ in range(5000):
        pair = source.sample(range(SIZE), 2)
        links.drop(*pair) if links.find(*pair) >= 0 else links.put(*pair, 1, 1)
    assert links.used < 4 * SIZE * SIZE
