"""The streams against published values, and the draws against their distributions."""

import math
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from engine import streams
from engine.randomness import Random

DRAWS = 20_000
LEVEL = 1e-4


def test_a_stream_is_splitmix64():
    # The first outputs for the seed 1234567, from the reference implementation.
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [streams.substream(1234567, place) for place in range(3)] == [n >> 1 for n in published]


@pytest.mark.parametrize(
    ("draw", "law"),
    [
        (lambda source: source.random(), stats.uniform()),
        (lambda source: source.uniform(-1, 3), stats.uniform(-1, 4)),
        (lambda source: source.gauss(2, 3), stats.norm(2, 3)),
        (lambda source: source.randrange(3 * 2**40) / 2**40, stats.uniform(0, 3)),
        (lambda source: source.betavariate(2, 5), stats.beta(2, 5)),
    ],
)
def test_numbers_follow_their_law(draw, law):
    source = Random(1)
    assert stats.kstest([draw(source) for _ in range(DRAWS)], law.cdf).pvalue > LEVEL


def _shuffled(source):
    source.shuffle(items := [0, 1, 2, 3])
    return tuple(items)


ORDERS = dict.fromkeys(permutations(range(4)), 1)


@pytest.mark.parametrize(
    ("draw", "weights"),
    [
        (lambda source: source.randint(-1, 1), {-1: 1, 0: 1, 1: 1}),
        (lambda source: source.randrange(9, 0, -4), {9: 1, 5: 1, 1: 1}),
        (lambda source: source.choice("abcde"), dict.fromkeys("abcde", 1)),
        (lambda source: source.choices("abcd", [1, 0, 2, 5])[0], {"a": 1, "c": 2, "d": 5}),
        (lambda source: tuple(source.sample(range(4), 2)), {order[:2]: 1 for order in ORDERS}),
        (lambda source: tuple(source.sample(range(4), 3)), {order[:3]: 1 for order in ORDERS}),
        (_shuffled, ORDERS),
        (lambda source: tuple(streams.permutation(source.getrandbits(62), 4).tolist()), ORDERS),
    ],
)
def test_choices_have_their_chances(draw, weights):
    source = Random(1)
    counts = Counter(draw(source) for _ in range(DRAWS))
    assert counts.keys() == weights.keys()
    expected = np.array([weights[key] for key in counts]) * DRAWS / sum(weights.values())
    assert stats.chisquare(list(counts.values()), expected).pvalue > LEVEL


def test_neighbouring_seeds_and_names_give_unrelated_numbers():
    keys = [streams.stream(seed, name) for seed in (0, 1) for name in ("a", "b")]
    numbers = np.array([streams.uniforms(key, DRAWS, 0, 1) for key in keys])
    assert abs(np.corrcoef(numbers) - np.eye(4)).max() < 4 / math.sqrt(DRAWS)
