"""What each seed gives, so that a change to the code cannot quietly change a user's results.

After a change that is meant to: `python -m tests.models.recorded_answers`, and say so in the
changelog.
"""

import hashlib
import json
from pathlib import Path

import numpy as np

from models import EchoChamberModel, ElectionModel, MediaBiasModel, PavlovModel

FILE = Path(__file__).with_suffix(".json")
SEEDS = 8
RANDOM = np.random.default_rng(0)
SHORT = {"max_steps": 3000, "min_dwell": 20, "min_eras": 3}

# Each model, with the outcomes and the agents' attributes that are compared, and its settings.
CASES = {
    MediaBiasModel: (
        "share_correct n_intermittent n_stable mean_belief most_eras n_type_a n_type_b n_type_c",
        "belief",
        [
            SHORT,
            SHORT | {"opponent_share": 0.02},
            SHORT | {"opponent_share": 0.95, "learning_rate": 0.5},
            SHORT | {"n_agents": 30, "signal_type": "die", "partisans": {2: 0.5, 7: -0.2}},
            SHORT | {"n_agents": 30, "network": "erdos_renyi", "mean_degree": 2, "n_bins": 39},
            SHORT | {"n_agents": 6, "network": "complete", "n_bins": 301, "tolerance": 0.05},
            {"n_agents": 9, "signals": RANDOM.integers(0, 2, 200)},
            {"network": "type_a"},
            {"network": "type_b", "priors": "figure"},
            {"network": "type_c", "priors": "figure"},
        ],
    ),
    EchoChamberModel: (
        "support reject undecided like_minded like_minded_decided peak_rate duration",
        "belief posterior message perceived_expertise perceived_trust",
        [
            {},
            {"ties": 300, "credibility": "count", "p_declare": 0.1},
            {"ties": 50, "credibility": "random", "tie_counts": "fixed"},
            {"p_declare": 0.3, "declaration": "once", "decision": "matching"},
            {"direction": "prior", "prior_shape": "uniform", "expertise_strength": 0.2},
            {"network": "barabasi_albert", "p_declare": 0.5, "prior_sd": 0},
            {"network": "small_world", "source": 3, "n_agents": 200},
            {"n_agents": 9000},
        ],
    ),
    ElectionModel: (
        "winner target ghost mean_confidence ghost_fan_confidence settled",
        "ballot confidence believed_scores",
        [
            {},
            {"tamper": False, "repeats": 1},
            {"control": "shuffled", "poll_floor": "maximum"},
            {"control": "equalised", "ghost_rank": 1, "n_candidates": 4},
            {"voters": "fixed", "confidence": 3.5, "network": "lattice"},
            {"target": 0, "ghost": 9},
            {"preferences": np.argsort(RANDOM.random((40, 5))), "max_steps": 25},
        ],
    ),
    PavlovModel: (
        "bell_response idle_response",
        "weights activity salivation",
        [{}, {"interference": True, "learning_rate": 2, "repeats": 1}],
    ),
}


def answers(Model, values, seeds=SEEDS, **options):
    """A short hash for each seed, of every bit of the run's end."""
    outcomes, attributes, _ = CASES[Model]
    for seed in range(seeds):
        model = Model(rng=seed, collect_every=0, **values, **options)
        model.run()
        summary = model.summary()
        parts = [[summary[name] for name in outcomes.split()]]
        parts += [model.agents.get(name) for name in attributes.split()]
        if Model is MediaBiasModel:
            parts.append(model.dwell_times()[["agent", "start", "length"]])
        numbers = np.concatenate([np.asarray(part, float).ravel() for part in parts])
        yield hashlib.sha256(np.nan_to_num(numbers, nan=-9).tobytes()).hexdigest()[:8]


def record(file=FILE, seeds=SEEDS):
    recorded = {
        Model.__name__: [" ".join(answers(Model, values, seeds)) for values in settings]
        for Model, (*_, settings) in CASES.items()
    }
    file.write_text(json.dumps(recorded, indent=1) + "\n")


if __name__ == "__main__":
    record()
