"""The sweeps behind the media-bias paper, and the census of five agents that it left open."""

import numpy as np

from experiments.replication.media_bias.signed_networks import mixed_networks, unmixed_networks
from experiments.replication.studies import Cell, Study
from models.media_bias import priors

PAPER_CENSUS_RUNS = 10_000
LONG_RUN = 10**7
ERA_TABLES = ("behavior", "dwell_times")

FIGURE_NETWORKS = {"A": "type_a", "B": "type_b", "C": "type_c"}

_DIE: Cell = {"signal_type": "die", "max_steps": 10_000}
_PAIR_PRIORS = priors.gaussians(np.array([0.4, -0.2]), np.array([0.3, 0.4]), np.linspace(-1, 1, 21))
DIE_ALLIES = _DIE | {"network": "1+2", "priors": _PAIR_PRIORS}
DIE_OPPONENTS = _DIE | {"network": "1-2", "priors": _PAIR_PRIORS}
DIE_TRIAD = _DIE | {"network": "1-2 1+3 2+3"}
LONE_LEARNER: Cell = {"network": "complete", "n_agents": 1}

DIE = Study(
    "die",
    "media-bias",
    [DIE_ALLIES, DIE_OPPONENTS, DIE_TRIAD],
    runs=200,
    full_runs=400,
    tables=("behavior",),
)
UNMIXED = Study(
    "unmixed",
    "media-bias",
    [LONE_LEARNER, {"network": unmixed_networks(3) + unmixed_networks(4)}],
    runs=50,
    full_runs=700,
)
LONG_RUNS = Study(
    "long-runs",
    "media-bias",
    {"network": list(FIGURE_NETWORKS.values()), "priors": "figure", "max_steps": LONG_RUN},
    runs=8,
    full_runs=20,
    tables=("dwell_times",),
)
CENSUS = {
    size: Study(f"census-{size}", "media-bias", {"network": mixed_networks(size)}, runs, full_runs)
    for size, runs, full_runs in (
        (3, 300, PAPER_CENSUS_RUNS),
        (4, 300, PAPER_CENSUS_RUNS),
        (5, 10, 1000),
    )
}

# The paper goes on until 100 runs have an intermittent agent. We fix a number of runs that
# gives at least as many, which takes far more at the two ends, where few runs have one.
SHARES = [0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99]
LARGE_NETWORKS = tuple(
    Study(
        name,
        "media-bias",
        {"opponent_share": shares, "max_steps": 10**6},
        runs,
        full_runs,
        tables=ERA_TABLES,
    )
    for name, shares, runs, full_runs in (
        ("mixed-hundreds", SHARES[1:-1], 8, 130),
        ("hostile-hundreds", SHARES[-1:], 50, 500),
        ("friendly-hundreds", SHARES[:1], 100, 6500),
    )
)
LONG_HUNDRED = Study(
    "long-hundred",
    "media-bias",
    {"opponent_share": 0.5, "max_steps": LONG_RUN},
    runs=1,
    full_runs=1,
    tables=("dwell_times",),
)

STUDIES = (DIE, UNMIXED, LONG_RUNS, *CENSUS.values(), *LARGE_NETWORKS, LONG_HUNDRED)
