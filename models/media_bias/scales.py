"""Fit beliefs of any smallness into floats, for a few steps.

The step treats each bin in proportion, and a number adds nothing to one that is 2⁶⁴ times larger.
So among connected agents, a bin's beliefs fall into bands with wide gaps between them. Each band
can be lifted by a power of two, as long as the gaps stay wide, and the same step then gives the
exact answer. Afterwards, a belief's size shows which band it is in.

All sizes here are exponents of two.
"""

import numpy as np

LEEWAYS = (400, 150, 64, 24)  # how far a belief may move: less leaves room for more bands
NEGLIGIBLE = 64
SMALLEST = -996  # about `rules.learning.SMALLEST_BELIEF`
_SPAN = 2**36  # more than any exponent


class Scales:
    """`exponents`, `is_held` and `pools` are agents × bins. Beliefs in one pool can meet.

    `lifts` holds while no belief moves by more than `leeway`. Unless it `fits`, some pool has so
    many bands that the step could cut off the lowest.
    """

    def __init__(self, exponents: np.ndarray, is_held: np.ndarray, pools: np.ndarray) -> None:
        self._pools = pools
        places = np.flatnonzero(is_held)
        places = places[np.argsort(_keys(pools, exponents).ravel()[places])]
        sizes, pool = exponents.ravel()[places], pools.ravel()[places]
        is_top = np.diff(pool, prepend=-1) > 0
        above = np.where(is_top, _SPAN, np.roll(sizes, 1))
        for self.leeway in LEEWAYS:
            highest = np.minimum(above - 2 * self.leeway, -self.leeway) - NEGLIGIBLE
            closed = np.maximum(highest - sizes, 0)  # of the gap above each
            so_far = np.cumsum(closed)
            lifts = so_far - np.maximum.accumulate(np.where(is_top, so_far - closed, 0))
            self.fits = (sizes + lifts).min() - self.leeway >= SMALLEST
            if self.fits:
                break
        self.lifts = np.zeros_like(exponents)
        self.lifts.ravel()[places] = lifts
        # A band begins at each gap that was closed.
        begins = closed > 0
        ceilings = (sizes + lifts)[begins] + self.leeway + 4
        self._ceilings = np.append(-_SPAN, _keys(pool[begins], ceilings))
        self._bands_pools = np.append(-1, pool[begins])
        self._bands_lifts = np.append(0, lifts[begins])
        self._tiny_pools = pool[begins & is_top]

    def lifts_of(self, exponents: np.ndarray) -> np.ndarray:
        """By how much each of these lifted beliefs is too large, after the steps."""
        bands = np.searchsorted(self._ceilings, _keys(self._pools, exponents), side="right") - 1
        return np.where(self._bands_pools[bands] == self._pools, self._bands_lifts[bands], 0)

    def have_surged(self, is_large: np.ndarray) -> bool:
        """Whether any of these was in a pool that had only tiny beliefs."""
        return bool(np.isin(self._pools[is_large], self._tiny_pools, kind="table").any())


def _keys(pools: np.ndarray, exponents: np.ndarray) -> np.ndarray:
    """These sort by pool, and then from the largest belief down."""
    return pools * _SPAN - exponents
