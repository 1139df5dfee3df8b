"""What the command does with no arguments: a short sweep of each model."""

import itertools
from pathlib import Path
from typing import Any

from experiments.cli.announcing import announce
from experiments.designs.recipe import Recipe
from experiments.designs.subject import Subject
from experiments.outputs import Outputs
from experiments.running.experiment import Experiment
from experiments.running.runner import carried_out

# Each model's question, its grid and its runs in a cell.
DEMONSTRATIONS: dict[str, tuple[str, dict[str, Any], int]] = {
    "media-bias": (
        "Do opponents keep a network from learning an outlet's bias?",
        {"opponent_share": [0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9], "max_steps": 5000},
        20,
    ),
    "echo-chamber": (
        "How do ties and credible speakers shape an echo chamber?",
        {"ties": [5, 10, 25, 50, 100, 200, 350, 500], "expertise_strength": [0, 0.2, 0.4]},
        30,
    ),
    "election": (
        "When does a false poll elect the candidate whom nobody wanted?",
        {"voters": ["neural", "fixed"], "confidence": range(11)},
        1000,
    ),
    "pavlov": (
        "How fast does the dog learn the bell, with and without interference?",
        {"max_steps": [1, 5, 9, 15, 25, 49, 75, 99, 149, 199], "interference": [False, True]},
        50,
    ),
}


def demonstrate() -> int:
    # A new folder each time, so that it still works after a student has edited a rule.
    names = itertools.chain(["demonstration"], (f"demonstration-{n}" for n in itertools.count(2)))
    out = next(path for name in names if not (path := Path("results", name)).exists())
    statuses = []
    for model, (question, grid, runs) in DEMONSTRATIONS.items():
        print(question, flush=True)
        experiment = Experiment(Subject(model), Recipe([grid]), out / model, runs=runs, seed=1)
        with carried_out(experiment, workers=1) as store:
            findings = Outputs(store.out, store.design).write(store)
        statuses.append(announce(store.out, experiment.seed, findings))
        print()
    print(f"The plots are in {out.resolve()}. For a sweep of your own, add: sweep --help")
    return max(statuses)
