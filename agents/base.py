"""The agent that every other derives from."""

from collections.abc import Hashable
from typing import Any, ClassVar

from engine.agent import RowAgent
from engine.kinds import Scalar
from engine.population import Population


class NodeAgent(RowAgent):
    """An agent on a node: `node` is the node's label, and `index` its place in node order.

    Give it attributes in `__init__(self, model, index)`, after calling `super()`. It has
    `neighbors` and `links`, can `link` and `unlink`, and draws from `self.random`.
    """

    implies: ClassVar[dict[str, Any]] = {}  # parameters that follow from using this class
    recorded: ClassVar[tuple[str, ...]] = ()  # of this class's attributes; a subclass's all are

    @property
    def node(self) -> Hashable:
        return self.model.node_labels[self.index]

    @classmethod
    def recorded_names(cls, population: Population) -> list[str]:
        owner = next(base for base in cls.__mro__ if "recorded" in vars(base))
        added = [
            name
            for name, column in population.columns.items()
            if isinstance(column.kind, Scalar)
            and not (name.startswith("_") or hasattr(owner, name))
            and (column.assigned is None or column.assigned.any())
        ]
        return [*cls.recorded, *sorted(set(added) - set(cls.recorded))]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on node {self.node!r}>"


def probability(_agent: NodeAgent, value: float) -> float:
    """A check for a `State`."""
    if not 0 <= value <= 1:
        raise ValueError("it must be from 0 to 1")
    return value
