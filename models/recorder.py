"""A DataCollector that copies columns instead of visiting agents, and keeps its memory bounded."""

import copy
from collections.abc import Iterator, Mapping
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd
from mesa import DataCollector

from engine.population import as_column

MOST_STEPS = 1024  # recorded before thinning starts; fewer in a large model
AGENT_TABLE_BYTES = 64 * 2**20
MODEL_TABLE_AGENT_STEPS = 2**21
OURS = "recorded by the model"  # in place of a reporter

Snapshot = dict[str, np.ndarray]


class Recorder(DataCollector):
    """Records steps 0, k, 2k, ... and the latest one.

    Unless `collect_every` fixes k, it starts at 1 and grows whenever a table is full. A reporter
    that is added to `model_reporters` or `agent_reporters` is recorded from then on.
    """

    def __init__(self, model: Any, collect_every: int | None) -> None:
        super().__init__()
        self._model, self._every = model, collect_every
        # Mesa's batch_run reads these. Unlike a table, it needs every step() and every outcome.
        self.model_vars: dict[str, list[Any]] = {}
        self._collection_steps: list[int] = []
        self._agent_records = _AgentRecords(self)
        self._stepped: list[bool] = []  # beside _collection_steps
        self._n_first_reporters = 0
        # Each pair is for the model's table and the agents'.
        self._strides = (collect_every or 1,) * 2  # k
        self._room = (MOST_STEPS, MOST_STEPS)  # in steps
        self._known: tuple[set[str], set[str]] = set(), set()  # the model's own columns so far

    def begin(self) -> None:
        """Record step 0. The reporters so far are the class's own, and so may go unrecorded."""
        self._n_first_reporters = len(self.model_reporters) + len(self.agent_reporters)
        self.record()

    def next_due(self, horizon: int) -> int | None:
        """The next step that will still be in a table when the run has reached `horizon`."""
        if self._every == 0:
            if len(self.model_reporters) + len(self.agent_reporters) > self._n_first_reporters:
                raise ValueError("collect_every=0 records nothing, not even an added reporter")
            return None
        stride = min(self._strides_at(horizon))
        return (self._model.steps // stride + 1) * stride

    def collect(self, model: Any) -> None:
        """Record a step that `step()` has taken."""
        self.record(stepped=True)

    def record(self, *, stepped: bool = False, horizon: int = 0) -> None:
        """`horizon` is the step that a run is heading for, if it is not this one."""
        if self.next_due(0) is None:
            return
        step = self._model.steps
        self._thin(self._strides_at(max(step, horizon)))
        self._record_model(step, stepped)
        if step % self._strides[1] == 0 or step >= horizon:
            snapshot = self._snapshot()
            self._agent_records.add(step, snapshot, self._strides[1])
            if step == 0:
                size, held = len(self._model.agents), sum(each.nbytes for each in snapshot.values())
                model_rows = _within(32, MODEL_TABLE_AGENT_STEPS // size)
                self._room = model_rows, _within(2, AGENT_TABLE_BYTES // (held or 1))
        if self.agenttype_reporters:
            self._agenttype_records[step] = {
                cls: list(self._record_agenttype(self._model, cls))
                for cls in self.agenttype_reporters
            }

    def get_model_vars_dataframe(self) -> pd.DataFrame:
        names = [name for name in self.model_reporters if name in self.model_vars]
        # SolaraViz reads while another thread steps, so the latest row may be incomplete.
        columns = [self.model_vars[name] for name in names]
        rows = list(zip(self._collection_steps, *columns, strict=False))
        if self._every:
            rows = [row for row in rows if row[0] % self._every == 0 or row is rows[-1]]
        return pd.DataFrame(rows, columns=["Step", *names]).set_index("Step")

    def get_agent_vars_dataframe(self) -> pd.DataFrame:
        snapshots, labels = self._agent_records.snapshots, self._model.node_labels
        index = pd.MultiIndex.from_product(
            [list(snapshots), range(1, len(labels) + 1)], names=["Step", "AgentID"]
        )
        columns: dict[str, Any] = {"node": np.tile(pd.Series(labels).to_numpy(), len(snapshots))}
        for name in [name for name in self.agent_reporters if name != "node"]:
            parts = self._agent_records.parts(name, snapshots.values())
            if any(part.ndim > 1 for part in parts):
                columns[name] = [row for part in parts for row in part]
            else:
                columns[name] = np.concatenate(parts)
        return pd.DataFrame(columns, index=index)

    def _strides_at(self, step: int) -> tuple[int, int]:
        if self._every:
            return self._every, self._every
        most = MOST_STEPS if step <= MOST_STEPS else self._model.rows_of_long_run
        model, agents = (
            1 << (max(step - 1, 0) // min(room, most)).bit_length() for room in self._room
        )
        return max(model, self._strides[0]), max(agents, self._strides[1])

    def _thin(self, strides: tuple[int, int]) -> None:
        if strides == self._strides:
            return
        self._strides = strides
        rows = zip(self._collection_steps, self._stepped, strict=True)
        keep = [stepped or step % strides[0] == 0 for step, stepped in rows]
        for column in self._model_columns():
            column[:] = [value for value, kept in zip(column, keep, strict=False) if kept]
        self._agent_records.thin(strides[1])

    def _record_model(self, step: int, stepped: bool) -> None:
        model, own = self._model, self._model.model_values()
        _enter(own, self.model_reporters, self._known[0])
        values = {
            name: own.get(name) if reporter == OURS else _report_on_model(reporter, model)
            for name, reporter in self.model_reporters.items()
        }
        if stepped or step == 0:
            outcomes = model.describe(model.agent_class).outcomes
            values = (model.summary() if outcomes.keys() - own.keys() else {}) | values
        if self._collection_steps:
            latest = self._collection_steps[-1]
            if latest == step or (latest % self._strides[0] and not self._stepped[-1]):
                last = len(self._collection_steps) - 1
                for column in self._model_columns():
                    del column[last:]
        self._collection_steps.append(step)
        self._stepped.append(stepped)
        for name in self.model_vars.keys() | values.keys():
            column = self.model_vars.setdefault(name, [])
            column += [None] * (len(self._stepped) - 1 - len(column)) + [values.get(name)]

    def _snapshot(self) -> Snapshot:
        own = self._model.agent_values()
        _enter({"node": None} | own, self.agent_reporters, self._known[1])
        added = {name: each for name, each in self.agent_reporters.items() if each != OURS}
        return own | {name: _report_on_agents(each, self._model) for name, each in added.items()}

    def _model_columns(self) -> list[list[Any]]:
        return [self._collection_steps, self._stepped, *self.model_vars.values()]


class _AgentRecords(Mapping[int, list[tuple[Any, ...]]]):
    """Snapshots by step, which turn into Mesa's tuples only if `mesa.batch_run` asks."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self.snapshots: dict[int, Snapshot] = {}
        # Under Mesa 3.3, batch_run reports the step before the last.
        self._displaced: dict[int, Snapshot] = {}

    def add(self, step: int, snapshot: Snapshot, stride: int) -> None:
        latest = next(reversed(self.snapshots), 0)
        if latest % stride:
            self._displaced = {latest: self.snapshots.pop(latest)}
        self.snapshots[step] = snapshot

    def thin(self, stride: int) -> None:
        latest = next(reversed(self.snapshots), 0)
        self.snapshots = {
            step: kept
            for step, kept in self.snapshots.items()
            if step % stride == 0 or step == latest
        }

    def parts(self, name: str, snapshots: Any) -> list[np.ndarray]:
        missing = np.full(len(self._recorder._model.agents), np.nan)
        return [snapshot.get(name, missing) for snapshot in snapshots] or [missing[:0]]

    def get(self, step: int, _default: Any = None) -> Any:
        if step not in self.snapshots and step not in self._displaced:
            raise ValueError(
                f"the agents were not recorded at step {step:,}: give the model a collect_every "
                "that divides data_collection_period"
            )
        return self[step]

    def __getitem__(self, step: int) -> list[tuple[Any, ...]]:
        snapshot = self.snapshots[step] if step in self.snapshots else self._displaced[step]
        snapshot = snapshot | {"node": self._recorder._model.node_labels}
        columns = [self.parts(name, [snapshot])[0] for name in self._recorder.agent_reporters]
        return [(step, number, *row) for number, row in enumerate(zip(*columns, strict=True), 1)]

    def __iter__(self) -> Iterator[int]:
        return iter(self.snapshots)

    def __len__(self) -> int:
        return len(self.snapshots)


def _enter(columns: Mapping[str, Any], reporters: dict[str, Any], known: set[str]) -> None:
    """List the model's new columns among the reporters. One that a user has removed stays out."""
    if not known.issuperset(columns):
        for name in columns:
            if name not in known:
                reporters.setdefault(name, OURS)
        known.update(columns)


def _report_on_model(reporter: Any, model: Any) -> Any:
    """Each of the forms that Mesa takes."""
    if isinstance(reporter, str):
        value = getattr(model, reporter)
    elif isinstance(reporter, list):
        value = reporter[0](*reporter[1])
    else:
        value = reporter(model) if isinstance(reporter, FunctionType | partial) else reporter()
    return copy.deepcopy(value)


def _report_on_agents(reporter: Any, model: Any) -> np.ndarray:
    if isinstance(reporter, str):
        return model.values_of(reporter)
    function, more = reporter if isinstance(reporter, list) else (reporter, ())
    return as_column([copy.copy(function(agent, *more)) for agent in model.agents])


def _within(fewest: int, affordable: int) -> int:
    return max(fewest, min(affordable, MOST_STEPS))
