"""A run's links. Making or dropping one costs about the degrees of its two ends.

The methods here are compiled like anyone else's. Agents are named by their places in node order.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array, csgraph

from engine.hints import links_may_change, makes_room, unchecked


class Links:
    """Agent i listens to `others[starts[i]:ends[i]]`. An undirected link is in both ends' rows.

    `values` has each link's sign × weight, or is None while all are 1. A run shares its network's
    arrays until the first edit. After that a row may grow up to its limit, and then moves to the
    free places at the end.
    """

    def __init__(
        self,
        starts: np.ndarray,
        others: np.ndarray,
        values: np.ndarray | None,
        directed: bool,
        weighted: bool = False,
    ) -> None:
        self.starts, self.ends, self.limits = starts[:-1], starts[1:], starts[1:]
        self.others, self.values, self.directed = others, values, directed
        # None, and not False, since compiled code is then made with no trace of weights.
        self.has_weights = True if weighted else None
        self.used = len(others)  # the places after these are free
        self.count = len(others) if directed else len(others) // 2
        self.edits = 0
        self.is_shared = True
        self._reversed: tuple[int, np.ndarray, np.ndarray] | None = None

    def row(self, agent: int) -> slice:
        return slice(self.starts[agent], self.ends[agent])

    def find(self, agent: int, other: int) -> int:
        """The link's place, or −1."""
        for place in range(unchecked(self.starts, agent), unchecked(self.ends, agent)):
            if unchecked(self.others, place) == other:
                return place
        return -1

    def value(self, agent: int, other: int, place: int = -1, edits: int = -1) -> float:
        """Sign × weight, of a link that was at this place after so many edits."""
        if links_may_change() and edits != self.edits and not self._is_at(agent, other, place):
            place = self.find(agent, other)
            if place < 0:
                raise ValueError("this link has been dropped")
        return 1.0 if self.values is None else unchecked(self.values, place)

    def put(self, agent: int, other: int, sign: float, weight: float) -> None:
        """Make a link, or update it."""
        if agent == other:
            raise ValueError("an agent cannot be linked to itself")
        if sign != 1 and sign != -1:
            raise ValueError(f"a link's sign must be 1 or -1, not {sign!r}")
        if not 0 <= weight < math.inf:
            raise ValueError(f"a link's weight must be finite and at least 0, not {weight!r}")
        value = math.copysign(weight, sign)
        self._begin_edit()
        if self.values is None and value != 1:
            self._keep_values()
        if self.has_weights is None and weight != 1:
            self._keep_weights()
        self.count += self._put_end(agent, other, value)
        if not self.directed:
            self._put_end(other, agent, value)

    def drop(self, agent: int, other: int) -> None:
        place = self.find(agent, other)
        if place < 0:
            raise ValueError("there is no such link to drop")
        self._begin_edit()
        self._drop_end(agent, place)
        if not self.directed:
            self._drop_end(other, self.find(other, agent))
        self.count -= 1

    def as_they_stand(self) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        """Every row's entries: who listens, to whom, and with what value."""
        degrees = self.ends - self.starts
        listeners = np.repeat(np.arange(len(degrees), dtype=np.int32), degrees)
        places = np.arange(len(listeners)) + (self.ends - np.cumsum(degrees))[listeners]
        return listeners, self.others[places], None if self.values is None else self.values[places]

    def audience(self, agent: int) -> np.ndarray:
        """Those who listen to an agent. The first call after an edit goes over all links."""
        if self._reversed is None or self._reversed[0] != self.edits:
            listeners, others, _ = self.as_they_stand()
            order = np.argsort(others, kind="stable")
            starts = np.searchsorted(others[order], np.arange(len(self.starts) + 1))
            self._reversed = self.edits, starts, listeners[order]
        _, starts, listeners = self._reversed
        return listeners[starts[agent] : starts[agent + 1]]

    def components(self) -> np.ndarray:
        """A number for each agent, shared by those whom links join, whichever way they point."""
        listeners, others, _ = self.as_they_stand()
        matrix = coo_array((np.ones(len(others)), (listeners, others)), (len(self.starts),) * 2)
        return csgraph.connected_components(matrix, directed=False)[1]

    def saved(self) -> dict[str, Any]:
        """What to put back in `vars(self)`, to undo every later edit."""
        if self.is_shared:
            return dict(vars(self))
        return {
            name: value.copy() if isinstance(value, np.ndarray) else value
            for name, value in vars(self).items()
        }

    def _is_at(self, agent: int, other: int, place: int) -> bool:
        in_row = unchecked(self.starts, agent) <= place < unchecked(self.ends, agent)
        return in_row and unchecked(self.others, place) == other

    def _begin_edit(self) -> None:
        if self.is_shared:
            self._enlarge()
        self.edits += 1

    def _put_end(self, agent: int, other: int, value: float) -> bool:
        """Returns whether the link is new."""
        place = self.find(agent, other)
        is_new = place < 0
        if is_new:
            if self.ends[agent] == self.limits[agent]:
                self._move_row(agent)
            place = unchecked(self.ends, agent)
            self.ends[agent] = place + 1
            self.others[place] = other
        if self.values is not None:
            self.values[place] = value
        return is_new

    def _drop_end(self, agent: int, place: int) -> None:
        self._shift(place + 1, unchecked(self.ends, agent), place)
        self.ends[agent] -= 1

    def _move_row(self, agent: int) -> None:
        start, end = unchecked(self.starts, agent), unchecked(self.ends, agent)
        room = 2 * (end - start) + 2
        while self.used + room > len(self.others):
            self._enlarge()
        self._shift(start, end, self.used)
        self.starts[agent], self.ends[agent] = self.used, self.used + end - start
        self.used += room
        self.limits[agent] = self.used

    def _shift(self, start: int, end: int, to: int) -> None:
        self.others[to : to + end - start] = self.others[start:end]
        if self.values is not None:
            self.values[to : to + end - start] = self.values[start:end]

    @makes_room
    def _enlarge(self) -> None:
        size = 3 * len(self.others) + 2 * len(self.starts)
        self.starts, self.ends, self.limits = map(np.copy, (self.starts, self.ends, self.limits))
        self.others = _lengthened(self.others, size)
        self.values = None if self.values is None else _lengthened(self.values, size)
        self.is_shared = False

    @makes_room
    def _keep_values(self) -> None:
        self.values = np.ones(len(self.others))

    @makes_room
    def _keep_weights(self) -> None:
        self.has_weights = True


def _lengthened(array: np.ndarray, size: int) -> np.ndarray:
    longer = np.zeros(size, array.dtype)
    longer[: len(array)] = array
    return longer


class Link(NamedTuple):
    """One of an agent's links, to `other`. Its `sign` and `weight` can be assigned."""

    agent: Any
    other: Any
    place: int  # in the table
    edits: int  # of the table, when it was there

    @property
    def signed_weight(self) -> float:
        agent, other, place, edits = self
        return agent.model.link_table.value(agent.index, other.index, place, edits)

    @property
    def sign(self) -> int:
        """+1 for an ally and −1 for an opponent."""
        return 1 if math.copysign(1, self.signed_weight) > 0 else -1

    @sign.setter
    def sign(self, sign: int) -> None:
        self.agent.model.link_table.put(self.agent.index, self.other.index, sign, self.weight)

    @property
    def weight(self) -> float:
        size = abs(self.signed_weight)
        return 1 if self.agent.model.link_table.has_weights is None else size

    @weight.setter
    def weight(self, weight: float) -> None:
        self.agent.model.link_table.put(self.agent.index, self.other.index, self.sign, weight)
