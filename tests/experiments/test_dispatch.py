"""Dealing out runs, and merging their pieces, in whatever order they finish."""

import random
import tempfile
from concurrent.futures import Future
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from experiments import SweepError
from experiments.running.dispatch import Dispatcher
from experiments.running.engines import Engine, WorkerDied
from experiments.running.work import Job, Part, Report, Span, Task, perform
from experiments.storage.pieces import Block, Pieces

JOB = Job("pavlov", None, (), None, reads_files=False)
seeded = settings(derandomize=True, deadline=None, max_examples=30)


def runs_in(spans):
    return [(span.cell, run) for span in spans for run in range(span.start, span.stop)]


def task_of(spans):
    return Task(JOB, {}, [Part(span, None, "key") for span in spans])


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


def test_a_worker_with_other_rules_does_no_run():
    with pytest.raises(SweepError, match=r"rules/neural\.py differs"):
        perform(Task(JOB, JOB.sources() | {"rules/neural.py": "another hash"}, []))


@seeded
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 3)), min_size=1, max_size=25))
def test_merging_orders_the_rows_however_they_were_dealt_to_pieces(runs):
    """Each run is drawn as its piece and its number of rows."""
    with tempfile.TemporaryDirectory() as folder:
        pieces = Pieces(Path(folder))
        for number in range(1, 5):
            mine = [(run, rows) for run, (piece, rows) in enumerate(runs) if piece == number]
            table = pa.table({"run": [run for run, rows in mine for _ in range(rows)]})
            pieces.add(number, table, [Block(run // 5, run, run + 1, rows) for run, rows in mine])
            if number % 2 == 0:
                pieces.merge()
        expected = [run for run, (_, rows) in enumerate(runs) for _ in range(rows)]
        assert pd.read_parquet(folder).run.tolist() == expected
