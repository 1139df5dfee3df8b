"""A seeded handful of the claims, from real sweeps with fewer runs, and the command's outputs."""

from dataclasses import replace

import pandas as pd
import pytest

from experiments import SweepError
from experiments.cli import arguments
from experiments.replication import PAPERS, replicate
from experiments.replication.echo_chamber import studies as cascades
from experiments.replication.election import studies as elections
from experiments.replication.media_bias import studies as learners
from experiments.replication.studies import Results, Study
from models import MediaBiasModel


def with_runs(monkeypatch, runs):
    monkeypatch.setattr(Results, "replicates", lambda self, study: runs)


@pytest.mark.parametrize(
    ("paper", "study", "runs", "expected"),
    [
        (
            "election",
            elections.ELECTIONS,
            400,
            {
                "Wins for the target with tampered": "reproduced",
                "Denser networks": "reproduced",
                "Tampering with a popular ghost": "reproduced",
            },
        ),
        (
            "echo-chamber",
            cascades.TEXT,
            40,
            {"Weighted credibility": "reproduced", "So does the whole text": "not reproduced"},
        ),
        (
            "media-bias",
            learners.DIE,
            30,
            {"The opponent who is wrong": "reproduced", "Runs with a die": "reproduced"},
        ),
    ],
)
def test_claims_keep_their_verdicts(tmp_path, monkeypatch, paper, study, runs, expected):
    with_runs(monkeypatch, runs)
    results = Results(tmp_path, full=False)
    results.gather(study, seed=1, workers=1, scheduler=None)
    for opening, verdict in expected.items():
        [claim] = (claim for claim in PAPERS[paper].claims if claim.text.startswith(opening))
        assert claim.check(results)["verdict"] == verdict, claim.text


def test_a_cell_is_told_from_those_that_differ_in_any_parameter(tmp_path, monkeypatch):
    with_runs(monkeypatch, 2)
    results, study = Results(tmp_path, full=False), elections.ELECTIONS
    results.gather(study, seed=1, workers=1, scheduler=None)
    for cell in (elections.FIXED, elections.NEURAL, elections.FANATICS, elections.BOTH_QUARTERS):
        rows = results.cell(study, cell)
        assert list(rows["replicate"]) == [0, 1]
        for row in rows.itertuples():
            summary = study.rerun(cell, row.seed).summary()
            assert (summary["winner"], summary["ghost"]) == (row.winner, row.ghost)
            assert summary["mean_confidence"] == row.mean_confidence
    with pytest.raises(KeyError):
        results.cell(study, elections.FIXED | {"confidence": 123})


def test_a_table_read_a_run_at_a_time_has_the_same_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("experiments.storage.rows.BATCH_ROWS", 100)  # a run spans several batches
    grid = {"network": ["type_a", "type_b"], "priors": "figure"}
    study = Study("eras", "media-bias", grid, runs=3, full_runs=4, tables=("dwell_times",))
    Results(tmp_path, full=True).gather(study, seed=1, workers=1, scheduler=None)
    results = Results(tmp_path, full=False)
    runs = results.runs(study)
    by_run = list(results.table_by_run(study, "dwell_times", runs))
    assert [seed for seed, _ in by_run] == list(runs["seed"])
    for (_, rows), run in zip(by_run, runs.itertuples(), strict=True):
        direct = study.rerun({"network": run.network, "priors": "figure"}, run.seed).dwell_times()
        assert list(rows["length"]) == list(direct["length"])


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", PAPERS)
def test_one_run_of_everything_gives_every_output(tmp_path, monkeypatch, name):
    """Rare cases are then missing, as they may be at the default scale with another seed."""
    with_runs(monkeypatch, 1)
    shortened = property(lambda model: min(model.max_steps, 30_000))
    monkeypatch.setattr(MediaBiasModel, "last_step", shortened)
    paper = PAPERS[name]
    claims = replicate([name], out=tmp_path, workers=1)
    assert len(claims) == len(paper.claims)
    assert "inconclusive" in set(claims["verdict"])
    assert len(list(tmp_path.glob("figures/*.png"))) == len(paper.plots)
    assert len(list(tmp_path.glob(f"{name}-*.csv"))) == len(paper.tables)


def test_the_report_holds_every_claim_and_figure_and_a_rerun_adds_no_runs(tmp_path, monkeypatch):
    with_runs(monkeypatch, 6)
    paper = replace(PAPERS["election"], plots=PAPERS["election"].plots[-2:])
    monkeypatch.setitem(PAPERS, "election", paper)
    claims = replicate(["election"], out=tmp_path, workers=1)

    stored = pd.read_csv(tmp_path / "claims.csv")
    columns = "paper claim published measured interval runs standing verdict"
    assert list(stored.columns[:8]) == columns.split()
    assert list(stored["claim"]) == [claim.text for claim in paper.claims]
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("data:image/png;base64,") == len(list(tmp_path.glob("figures/*.png"))) == 2
    assert "calibrated reconstruction" in page

    written = {path: path.stat().st_mtime_ns for path in tmp_path.glob("sweeps/*/*/runs.parquet/*")}
    assert replicate(["election"], out=tmp_path, workers=1).equals(claims)
    assert written
    assert all(path.stat().st_mtime_ns == time for path, time in written.items())


def test_an_unknown_paper_is_refused_before_anything_runs(tmp_path):
    with pytest.raises(SweepError, match=r"no paper 'elections'.*'election'"):
        replicate(["echo-chamber", "elections"], out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_command_line_offers_every_paper():
    assert set(arguments.PAPERS) == set(PAPERS)
