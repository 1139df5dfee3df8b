"""Workers run just the code that the calling process would, and compile it, without its files."""

import functools
import math
import sys
import threading
from pathlib import Path

import nbclient
import nbformat
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import experiments
from agents import BSCMUser, Dog, NeuralVoter, Voter
from experiments import SweepError, read_table
from experiments.code import patches
from experiments.code.sources import ROOT
from experiments.running.job import Job
from models import MediaBiasModel, PavlovModel
from models.user_files import find_class
from rules import conditioning, learning, voting

sweep = functools.partial(experiments.sweep, seed=1, workers=2, plots=False, progress=False)
GROWING = """\
from agents import NodeAgent
from models import OpinionModel, outcome, parameter

GAIN = 2.0

class Grower(NodeAgent):
    factor = parameter(1.0, "What the gain is multiplied by")

    def __init__(self, model, index):
        super().__init__(model, index)
        self.size = 0.0

    def grow(self):
        self.size += GAIN * self.factor

class Growing(OpinionModel):
    agent_class, network, n_agents, max_steps = Grower, "complete", 2, 3

    def step(self):
        self.agents.do("grow")

    @outcome("Size")
    def size(self):
        return self.agents[0].size

    @outcome("Compiled")
    def is_compiled(self):
        return self.compiled
"""
SMALL = {
    "echo-chamber": {"n_agents": 30},
    "election": {"n_agents": 12, "voters": "fixed"},
    "media-bias": {"network": "1+2", "max_steps": 3},
    "pavlov": {"max_steps": 3},
}
OBSERVE = learning.observe


@functools.wraps(OBSERVE)
def observe_twice(belief, likelihood, *more):
    return OBSERVE(OBSERVE(belief, likelihood, *more), likelihood, *more)


def hear_support(self):
    self.message = 1


@pytest.mark.parametrize(
    ("model", "owner", "name", "value"),
    [
        ("echo-chamber", BSCMUser, "hear", hear_support),
        ("election", Voter, "confidence", 1000),
        ("election", Voter, "step", lambda voter: setattr(voter, "ballot", 0)),
        ("election", voting, "mean", math.fsum),
        ("media-bias", learning, "observe", observe_twice),
        ("media-bias", MediaBiasModel, "share_correct", MediaBiasModel.mean_belief),
        ("pavlov", conditioning, "BELL", (1.0, 1.0, 0.0)),
    ],
)
def test_a_patch_holds_on_workers_until_it_is_undone(monkeypatch, model, owner, name, value):
    run = functools.partial(sweep, model, SMALL[model], runs=4, compiled=False)
    stock = run(workers=1)
    with monkeypatch.context() as patching:
        patching.setattr(owner, name, value)
        patched = run(workers=1)
        assert patched.error.isna().all()
        assert not patched.equals(stock)
        assert_frame_equal(run(), patched)
    assert_frame_equal(run(), stock)


def test_a_patch_that_cannot_be_sent_is_refused(monkeypatch):
    lock = threading.Lock()
    monkeypatch.setattr(Dog, "step", lambda dog: lock.locked())
    with pytest.raises(SweepError, match=r"Dog\.step cannot be sent"):
        sweep("pavlov")


def test_a_patch_needs_a_new_folder(lab, monkeypatch):
    sweep("pavlov", out="out", workers=1)
    monkeypatch.setattr(conditioning, "BELL", (1.0, 1.0, 0.0))
    with pytest.raises(SweepError, match=r"has since changed \(rules.conditioning\)"):
        sweep("pavlov", out="out", workers=1)


def test_running_models_is_not_taken_for_patching_them():
    before = patches.inventory(modules := Job(PavlovModel, {}).modules())
    type("Other", (NeuralVoter,), {}).confidence = 3
    for model, grid in SMALL.items():
        sweep(model, grid, workers=1, compiled=model == "pavlov")
    assert patches.inventory(before) == before
    assert {"rules.neural", "agents.dog", "models.base", "engine.randomness"} <= set(modules)


def test_a_users_global_and_class_are_read_again_at_each_sweep(lab, monkeypatch):
    Path("growing.py").write_text(GROWING)
    grower = find_class("growing:Grower")

    def sizes():
        return set(sweep("growing.py", runs=4, compiled=False)["size"])

    assert sizes() == {6}
    sys.modules[grower.__module__].GAIN = 5.0
    assert sizes() == {15}
    with monkeypatch.context() as patching:
        patching.setattr(grower.__base__, "grow", lambda agent: None, raising=False)
        patching.delattr(grower, "grow")
        assert sizes() == {0}
    assert sizes() == {15}


def test_cached_functions_and_properties_travel(lab):
    cached = """
import functools

@functools.cache
def bonus():
    return 100

class Cached(Growing):
    @functools.cached_property
    def extra(self):
        return bonus()

    def size(self):
        return super().size() + self.extra
"""
    Path("growing.py").write_text(GROWING + cached)
    assert sweep("growing.py:Cached", compiled=False)["size"].tolist() == [106]


def test_what_does_not_compile_is_said_once(lab):
    process = lab.start_command(
        "sweep pavlov --agent-class dogs:Unlucky --runs 50 --workers 2 --no-plots"
    )
    assert process.communicate()[1].count("dogs.py") == 1


def test_files_called_models_and_agents_compile_on_workers_in_no_time_of_the_runs(lab):
    agent, model = GROWING.split("class Growing")
    Path("agents.py").write_text(f"{agent}class Idler(Grower):\n    def grow(self): pass")
    imports = "from models import OpinionModel, outcome\nfrom .agents import Grower\n"
    Path("models.py").write_text(f"{imports}class Growing{model}")
    process = lab.start_command(
        "sweep models.py --set agent_class=Grower,agents:Idler --set factor=2 --compiled "
        "--workers 2 --timeout 1 --no-plots",
        env={"NUMBA_CACHE_DIR": str(lab.folder / "cache")},
    )
    assert process.wait() == 0, process.stderr.read()
    assert read_table("results/models")["size"].tolist() == [12, 0]


def test_a_script_and_a_notebook_compile_on_local_workers_and_on_dask(lab):
    address = lab.start_scheduler()
    lab.start_worker("--nthreads", "1", "--no-nanny")
    cells = [
        GROWING,
        "from experiments import sweep\nfrom pathlib import Path",
        f"sweep(Growing, runs=2, compiled=True, plots=False, out='a', scheduler={address!r})",
        "GAIN = 3.0",
        "sweep(Growing, runs=2, compiled=True, plots=False, out='b', workers=2)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    Path("notebook").mkdir()
    nbclient.NotebookClient(notebook).execute(cwd="notebook", env=lab.environment(ROOT))
    # Its file is gone before the workers could read it.
    Path("script.py").write_text("\n".join([*cells[:2], "Path(__file__).unlink()", *cells[2:]]))
    assert lab.start("script.py").wait() == 0
    for folder in "notebook", ".":
        rows = pd.concat(read_table(f"{folder}/{out}") for out in "ab")
        assert rows["size"].tolist() == [6, 6, 9, 9]
        assert rows.is_compiled.all()
