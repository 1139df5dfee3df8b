"""All that differs between Mesa 3.3 (Python 3.11) and Mesa 3.5 (Python 3.12 and newer)."""

import heapq
from typing import Any

import mesa


class PortableModel(mesa.Model):
    """A Mesa model whose clock can jump, and whose Mesa parts are made only when first used.

    Making them costs a fifth of an election, and a sweep never needs them.
    """

    seed: int
    steps: int
    running: bool
    scenario: Any = None  # or Mesa 3.5's SolaraViz would pass one to `__init__` at each reset

    def __getattr__(self, name: str) -> Any:
        own = self.__dict__
        may_be_mesas = "seed" in own and "_agents_by_type" not in own
        if not may_be_mesas or hasattr(type(self), name) or name.startswith("__"):
            return object.__getattribute__(self, name)  # which says what is wrong
        ours = dict(own)
        own["_agents_by_type"] = {}
        own["_is_making_mesas_parts"] = True
        try:
            mesa.Model.__init__(self, rng=self.seed)
        finally:
            del own["_is_making_mesas_parts"]
            own.pop("scenario", None)
            own.update(ours)
        self.set_clock(self.steps)
        return getattr(self, name)

    def set_clock(self, steps: int) -> None:
        """Tell Mesa about steps that it did not count."""
        if "_event_list" in vars(self):
            self.time = float(steps)
            self._default_schedule._current_event.time = self.time + 1
            heapq.heapify(self._event_list._events)

    def has_scheduled_events(self) -> bool:
        """Mesa 3.5 lets users schedule events, which a jump would pass over."""
        return "_event_list" in vars(self) and len(self._event_list._events) > 1
