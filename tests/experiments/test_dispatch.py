"""Dealing out runs, and merging their pieces, in whatever order they finish."""

import random
import tempfile
from concurrent.futures import Future
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from experiments import SweepError
from experiments.code.sources import source_hashes
from experiments.running import courier
from experiments.running.dispatch import Dispatcher
from experiments.running.engines import Engine
from experiments.running.job import Job
from experiments.running.work import Part, Task
from experiments.running.workers import WorkerDied
from experiments.storage.pieces import Pieces
from experiments.storage.report import Report
from experiments.storage.spans import Span, joined, without
from models import PavlovModel

JOB = Job(PavlovModel, {"": None})
seeded = settings(derandomize=True, deadline=None, max_examples=30)


def runs_in(spans):
    return [(span.cell, run) for span in spans for run in range(span.start, span.stop)]


def task_of(spans):
    return Task(JOB, [Part(span, None, "", "key") for span in spans])


class Unreliable(Engine):
    """Does only the start of each task, and dies on some runs."""

    slots = 3

    def __init__(self, chance, is_fatal):
        self.chance, self.is_fatal = chance, is_fatal

    def submit(self, task):
        future = Future()
        future.set_result(runs_in(part.span for part in task.parts))
        return future

    def report(self, future):
        runs = future.result()
        if self.is_fatal(runs):
            raise WorkerDied
        runs = runs[: self.chance.randint(1, len(runs) + 1)]
        spans = [Span(cell, run, run + 1) for cell, run in runs]
        return Report(spans, [0] * len(runs), [None] * len(runs), seconds=self.chance.random() / 9)

    def close(self):
        pass


@seeded
@given(st.lists(st.integers(1, 60), min_size=1, max_size=6), st.integers(0, 999))
def test_each_run_is_reported_once_and_only_the_fatal_one_fails(sizes, seed):
    spans = [Span(cell, 0, size) for cell, size in enumerate(sizes)]
    chance = random.Random(seed)
    fatal = chance.choice(runs_in(spans))
    whole = Report()
    for report in Dispatcher(
        Unreliable(chance, lambda runs: fatal in runs), spans, task_of
    ).reports():
        whole.extend(report)
    reported = runs_in(whole.spans)
    assert sorted(reported) == runs_in(spans)
    assert [run for run, error in zip(reported, whole.errors, strict=True) if error] == [fatal]


def test_workers_that_cannot_start_are_not_blamed_on_the_runs():
    engine = Unreliable(random.Random(0), lambda runs: True)
    with pytest.raises(SweepError, match="die as they start"):
        list(Dispatcher(engine, [Span(0, 0, 5)], task_of).reports())


def test_a_worker_with_other_rules_does_no_run(monkeypatch):
    sent = courier.Courier(JOB, {}).send(Task(JOB, []))
    theirs = source_hashes(JOB.modules()) | {"rules/neural.py": "another hash"}
    monkeypatch.setattr(courier, "source_hashes", lambda _: theirs)
    with pytest.raises(SweepError, match=r"rules/neural\.py differs"):
        courier.answer(sent)


@seeded
@given(*[st.sets(st.tuples(st.integers(0, 2), st.integers(0, 9)))] * 2)
def test_spans_subtract_as_sets_do(one, other):
    spans = [joined(Span(cell, n, n + 1) for cell, n in sorted(each)) for each in (one, other)]
    assert runs_in(without(*spans)) == sorted(one - other)


@seeded
@given(
    st.lists(st.tuples(st.integers(1, 3), st.integers(0, 3), st.booleans()), max_size=25),
    st.permutations(range(5)),
)
def test_merging_gives_the_rows_asked_for_however_they_were_dealt_to_pieces(drawn, order):
    """Each run is drawn as its piece, its number of rows and whether it is to be kept."""
    runs = {Span(run // 5, run, run + 1): each for run, each in enumerate(drawn)}

    def rows_of(spans):
        return np.array([span.start for span in spans for _ in range(runs[span][1])], int)

    with tempfile.TemporaryDirectory() as folder:
        pieces = Pieces(Path(folder), "table")
        for number in (1, 2, 3):
            spans = [span for span in runs if runs[span][0] == number]
            pieces.add(number, spans, rows_of(spans) // 5, pa.table({"replicate": rows_of(spans)}))
        kept = sorted((span for span in runs if runs[span][2]), key=lambda span: order[span.cell])
        pieces.merge(kept, lambda cells, table: table)
        assert list(pd.read_parquet(pieces.folder).replicate) == list(rows_of(kept))
        assert pieces.rows().spans == joined(kept)
