"""An edit to an equation takes effect on the next run, whatever was compiled before."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BOTH_DRIVERS = """
from models.catalog import catalog
Model = catalog()[{model!r}].model
stock = Model(rng=1, collect_every=0, **{values})
hooked = type("Hooked", (stock.agent_class,), dict(step=lambda self: None))
for model in stock, Model(rng=1, agent_class=hooked, **{values}):
    model.run(250)
    print(model.summary())
"""
LEARNERS = {"network": "type_a", "priors": "figure"}


@pytest.mark.parametrize(
    ("model", "values", "file", "old", "new"),
    [
        (
            "media-bias",
            LEARNERS,
            "learning",
            "likelihood * belief",
            "likelihood * likelihood * belief",
        ),
        # Noise revives dead bins, and NumPy functions do not take the loop's vectors.
        ("media-bias", LEARNERS, "learning", "likelihood * belief", "likelihood * belief + 0.01"),
        ("media-bias", LEARNERS, "learning", "likelihood * belief", "np.sqrt(likelihood) * belief"),
        ("echo-chamber", {"n_agents": 100}, "credibility", "0.5 + sign", "0.5 - sign"),
        ("election", {}, "voting", "return 1 + 10 * output", "return 1 + 5 * output"),
        ("pavlov", {}, "neural", "step = rate * gradient", "step = rate * gradient / 2"),
    ],
)
def test_both_drivers_follow_an_edited_rule(tmp_path, model, values, file, old, new):
    def run(folder):
        command = [sys.executable, "-c", BOTH_DRIVERS.format(model=model, values=values)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        compiled, by_verbs = done.stdout.splitlines()
        assert compiled == by_verbs
        return compiled

    before = run(ROOT)
    for package in "agents", "engine", "files", "models", "networks", "rules":
        shutil.copytree(ROOT / package, tmp_path / package)  # with what has been compiled
    path = tmp_path / "rules" / f"{file}.py"
    source = path.read_text(encoding="utf-8")
    assert source.count(old) == 1
    path.write_text(source.replace(old, new), encoding="utf-8")
    assert run(tmp_path) != before
