"""The Code panel shows what runs, and its programs make the screen again."""

import inspect
from functools import partial

import pandas as pd
import pytest

import experiments
from agents import BayesianLearner
from dashboard.panels import PYTHON, SWEEP

AWKWARD = (
    "source,target,sign\n"
    '007,"O\'Neil ""Jo""",1\n'
    '"O\'Neil ""Jo""",Zoë\\n{x},-1\n'
    "Zoë\\n{x},007,1\n"
    "007,') or exit() #,1\n"
)


@pytest.fixture
def run_copied(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(experiments, "sweep", partial(experiments.sweep, workers=1, progress=False))

    def run(tab, part):
        exec(tab.panel("Code")["programs"][part], names := {"__name__": "__main__"})
        return [names[name] for name in ("model", "a", "b") if name in names]

    return run


def assert_same_runs(tab, models):
    assert len(models) == len(tab.stage.runs)
    for model, run in zip(models, tab.stage.runs, strict=True):
        assert model.steps == run.model.steps > 0
        assert repr(model.summary()) == repr(run.model.summary())


def assert_same_rows(tables, study, outcome):
    rows = pd.DataFrame(study.table())
    parts = [part for _, part in rows.groupby("run")] if "run" in rows else [rows]
    assert [sorted(each[outcome]) for each in tables] == [sorted(each[outcome]) for each in parts]


def test_why_leads_to_the_real_text_of_each_verb(client):
    tab = client("lesson=type-a").advance(1)
    verbs = tab.why(0)["verbs"]
    assert verbs == ["observe", "confer"]
    for verb in verbs:
        code = tab.ask("read", verb=verb)["panels"][0]["content"]
        place, start, end = code["marked"]
        piece = code["pieces"][place]
        lines = piece["lines"][start - piece["first_line"] : end - piece["first_line"]]
        shown = ["".join(text for _, text in line) + "\n" for line in lines]
        assert (shown, start) == inspect.getsourcelines(getattr(BayesianLearner, verb))


@pytest.mark.parametrize(
    "query",
    [
        "lesson=type-a&flip=0-1",
        "lesson=capture",
        "lesson=remedies&n_agents=60",
        "model=media-bias&n_agents=12&flip=0-1&partisans=3:0.4&signals=1101",
        "model=election&voters=fixed&confidence=inf&compare=tamper:false",
        "model=deffuant&fork=2&compare=intervention:zealot&who=hubs",
        "model=deffuant&fork=0&compare=intervention:zealot&pick=3,9",
        "model=rumour.py&fork=2&compare=rate:0.9",
    ],
)
def test_copy_as_python_gives_the_runs_on_the_screen(client, own_file, run_copied, query):
    tab = client(query.replace("", ""))
    assert tab.opened["problems"] == {}
    assert_same_runs(tab, run_copied(tab.seek(4), PYTHON))


def test_programs_keep_awkward_labels_as_text(client, run_copied, tmp_path):
    (tmp_path / "my_class.csv").write_text(AWKWARD, "utf-8")
    tab = client("max_steps=20")
    tab.upload("network", "my_class.csv", AWKWARD)
    changes = {"flip": "0-1", "fork": "3", "compare": "intervention:partisan", "pick": "1,2,3"}
    for name, text in (changes | {"outcome": "mean_belief"}).items():
        assert tab.change(name, text)["problems"] == {}
    assert_same_runs(tab, run_copied(tab.seek(9), PYTHON))
    tab.repeat(3)
    assert_same_rows(run_copied(tab, SWEEP), tab.tab.repeated, "mean_belief")


@pytest.mark.parametrize(
    "query",
    ["", "compare=rate:0.2", "compare=bound:0.5", "fork=2&compare=intervention:zealot"],
)
def test_copy_as_a_sweep_gives_the_rows_of_repeat_and_of_explore(client, run_copied, query):
    tab = client(f"model=deffuant&seed=5&max_steps=9&explore=bound:0.1:0.2:0.1&runs=2&{query}")
    tab.repeat(3)
    assert_same_rows(run_copied(tab, SWEEP), tab.tab.repeated, "spread")
    tab.explore()
    assert_same_rows(run_copied(tab, SWEEP), tab.tab.explored, "spread")
