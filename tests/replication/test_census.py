from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from experiments.replication.media_bias import census
from models import MediaBiasModel


def results_of(*runs):
    """Each run is a network, and its numbers of Type A, B, C and other agents."""
    rows = pd.DataFrame(runs, columns=["network", *census.TYPE_COUNTS.values()])
    rows["n_intermittent"] = rows.iloc[:, 1:].sum(axis=1)
    rows["any_intermittent"] = rows["n_intermittent"] > 0
    rows["replicate"], rows["seed"] = rows.groupby("network").cumcount(), rows.index
    return Mock(runs=lambda study: rows)


def test_the_census_gives_each_network_its_rate_and_types():
    quiet = (0, 0, 0, 0)
    results = results_of(
        *[("never", *quiet)] * 4,
        *[("late", *quiet)] * 3,
        ("late", 0, 0, 3, 0),
        ("often", *quiet),
        ("often", 1, 1, 0, 0),
        ("often", 0, 2, 0, 0),
        ("often", 1, 0, 0, 0),
    )
    table = census.networks(results, 4).set_index("network")
    assert table["rate"].to_dict() == {"often": 0.75, "late": 0.25, "never": 0}
    assert list(table.loc["often", ["runs", "runs_A", "runs_B", "runs_C"]]) == [4, 2, 2, 0]
    assert table["type"].dropna().to_dict() == {"often": "B", "late": "C"}
    assert table["agents"].dropna().to_dict() == {"often": 2, "late": 3}
    assert list(census.intermittent_networks(results, 4).index) == ["often", "late"]
    assert list(census.runs_to_find(results, 4)) == [2, 4]


@pytest.mark.parametrize("seed", range(3))
def test_the_kind_that_is_not_a_b_or_c_lasts_and_needs_the_alliance_of_3_and_4(seed):
    priors = np.zeros((5, 21))
    for agent, biases in enumerate([[0.65], [0.6], [0.65, 0.7], [0.6, 0.7], [0.65, 0.7]]):
        priors[agent, [round(20 * bias) for bias in biases]] = 1 / len(biases)

    def run(network):
        model = MediaBiasModel(
            network=network, priors=priors, max_steps=10**6, rng=seed, collect_every=0
        )
        model.run()
        return model

    allied = run("1-4 1+5 2-3 2+4 2-5 3+5 3+4")
    assert allied.summary()["n_type_other"] == allied.summary()["n_intermittent"] == 3
    assert allied.dwell_times()["start"].max() > 900_000
    assert run("1-4 1+5 2-3 2+4 2-5 3+5").summary()["n_stable"] == 5
