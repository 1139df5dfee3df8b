"""`self.random`: Python's `random.Random`, on a stream that compiled code can draw from too.

The methods below are compiled like anyone else's, so both drivers get the same numbers.
"""

import math
import random
from collections.abc import Sequence
from typing import Any

from engine.streams import stream
from engine.wyrand import below, following, fraction


class Random(random.Random):
    def __init__(self, seed: int = 0) -> None:
        self.state = stream(seed, "random")

    def seed(self, a: Any = None, version: int = 2) -> None:
        is_plain = isinstance(a, int) and 0 <= a < 2**63
        Random.__init__(self, a if is_plain else random.Random(a).getrandbits(63))

    def getstate(self) -> tuple[int]:
        return (self.state,)

    def setstate(self, state: tuple[Any, ...]) -> None:
        (self.state,) = state

    def random(self) -> float:
        self.state = following(self.state)
        return fraction(self.state)

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        bits = 0
        while k > 0:
            self.state, taken = following(self.state), min(k, 32)
            bits = bits << taken | below(self.state, 1 << taken)
            k -= taken
        return bits

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Box and Muller's method."""
        angle = math.tau * self.random()
        return mu + sigma * math.cos(angle) * math.sqrt(-2 * math.log(1 - self.random()))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        numbers = range(start) if stop is None else range(start, stop, step)
        if not numbers:
            raise ValueError(f"there is nothing to draw from {numbers}")
        return numbers[self._randbelow(-((numbers.start - numbers.stop) // numbers.step))]

    def choice(self, seq: Any) -> Any:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        self.state = following(self.state)
        return seq[below(self.state, len(seq))]

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if weights is None and cum_weights is None:
            return [self.choice(population) for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        totals = cum_weights if weights is None else _running_totals(weights)
        if len(totals) != len(population):
            raise ValueError("The number of weights does not match the population")
        if not 0 < totals[-1] < math.inf:
            raise ValueError("Total of weights must be finite and greater than zero")
        return [population[_first_above(totals, self.random() * totals[-1])] for _ in range(k)]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        if counts is not None:
            return super().sample(population, k, counts=counts)
        if not 0 <= k <= len(population):
            raise ValueError("Sample larger than population or is negative")
        if k * k <= len(population):  # so few that repeats are rare, and quick to look for
            places: list[int] = []
            while len(places) < k:
                place = self._randbelow(len(population))
                if place not in places:
                    places.append(place)
            return [population[place] for place in places]
        pool = list(population)
        self.shuffle(pool)
        return pool[:k]

    def shuffle(self, x: Any) -> None:
        for place in range(1, len(x)):
            other = self._randbelow(place + 1)
            x[place], x[other] = x[other], x[place]

    def _randbelow(self, n: int) -> int:
        if n > 2**40:
            return large_below(self, n)
        self.state = following(self.state)
        return below(self.state, n)


def large_below(source: Random, limit: int) -> int:
    """Where `below` would begin to be uneven."""
    width = 41
    while limit >> width:
        width += 1
    while True:
        if (number := source.getrandbits(width)) < limit:
            return number


def shuffling_key(source: random.Random) -> int:
    """The key of the stream from which one random order is made."""
    return int(source.random() * 2**53)


def _running_totals(weights: Sequence[float]) -> list[float]:
    total = 0.0
    return [total := total + weight for weight in weights]


def _first_above(totals: Sequence[float], mark: float) -> int:
    low, high = 0, len(totals) - 1
    while low < high:
        middle = (low + high) // 2
        if mark < totals[middle]:
            high = middle
        else:
            low = middle + 1
    return low
