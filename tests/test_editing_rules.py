"""An edit to an equation or a verb takes effect on the next run, whatever was compiled before."""

import ast
import subprocess
import sys

import pytest

import models
from tests.copying import copy_project

BOTH_DRIVERS = """
import models
for compiled in True, False:
    model = models.{model}(rng=1, collect_every=0, compiled=compiled, **{values})
    model.run(400)
    print(repr([model.values_of("{attribute}").tolist()]))
"""
LEARNERS = "MediaBiasModel", {"network": "type_b", "priors": "figure"}, "belief"
PARTISAN = "MediaBiasModel", {"network": "1+2 2+3", "partisans": {1: 0.2}}, "belief"
USERS = "EchoChamberModel", {"n_agents": 100}, "belief"
VOTERS = "ElectionModel", {}, "confidence"
DOG = "PavlovModel", {}, "weights"


def run(folder, case, before=""):
    script = BOTH_DRIVERS.format(model=case[0], values=case[1], attribute=case[2])
    command = [sys.executable, "-B", "-c", before + script]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    compiled, in_python = done.stdout.splitlines()
    assert compiled == in_python
    return ast.literal_eval(compiled)[0]


def as_shipped(case):
    model = getattr(models, case[0])(rng=1, collect_every=0, **case[1])
    model.run(400)
    return model.values_of(case[2]).tolist()


def edited_copy(folder, file, old, new):
    copy_project(folder)
    source = (folder / file).read_text(encoding="utf-8")
    assert source.count(old) == 1
    (folder / file).write_text(source.replace(old, new), encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("case", "file", "old", "new"),
    [
        # With opponents at half weight, agents that the shortcuts would lock can still move.
        (
            LEARNERS,
            "rules/learning.py",
            "return signed_weight *",
            "return (signed_weight if signed_weight > 0 else signed_weight / 2) *",
        ),
        (
            USERS,
            "agents/user.py",
            "expertise, trust = self._judge_by_neighbors()",
            "expertise = trust = 0.1",
        ),
        (VOTERS, "rules/neural.py", "    return output\n", "    return output / 2\n"),
    ],
    ids=["equation", "verb", "returned value"],
)
def test_both_drivers_follow_an_edit(tmp_path, case, file, old, new):
    before = as_shipped(case)
    assert run(edited_copy(tmp_path, file, old, new), case) != before


def test_noise_in_bayess_rule_revives_dead_bins_and_spares_partisans(tmp_path):
    as_shipped(PARTISAN)
    edited_copy(tmp_path, "rules/learning.py", "likelihood * belief", "likelihood * belief + 0.01")
    partisan, *others = run(tmp_path, PARTISAN)
    assert partisan == [float(index == 4) for index in range(21)]
    assert min(map(min, others)) > 0.001


def test_a_failed_write_to_the_cache_does_not_bring_the_old_rule_back(tmp_path):
    pytest.importorskip("resource")
    before = as_shipped(DOG)
    edited_copy(tmp_path, "rules/neural.py", "rate * gradient", "rate * gradient / 2")
    full_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))"
    assert run(tmp_path, DOG, full_disk) == run(tmp_path, DOG) != before
