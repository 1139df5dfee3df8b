import pickle
import re

import networkx as nx
import numpy as np
import pytest

from agents import BSCMUser, Voter
from models import EchoChamberModel, ElectionModel, MediaBiasModel
from models.catalog import SHIPPED, find_model
from models.network_parameters import NetworkChoices
from tests.models.helpers import finished

RANDOM = np.random.default_rng(0)
SMALL = {
    "media-bias": {"n_agents": 20, "max_steps": 3000, "min_dwell": 10, "min_eras": 5},
    "echo-chamber": {"n_agents": 200, "p_declare": 0.5},
    "election": {},
    "voter": {"max_steps": 5},
    "majority": {"max_steps": 1},
    "degroot": {"max_steps": 5},
    "unfollowing": {"max_steps": 5},
}
# What else a parameter needs, if it is to have an effect.
BESIDE = {
    "source": {"network": "lattice"},
    ("echo-chamber", "unfollow"): {"stories": 2},
    ("majority", "at_step"): {"max_steps": 4, "noise": 0.5},
}
# Values for the parameters whose range does not suggest one.
OTHER_VALUES = {
    "network": "lattice",
    "n_agents": 30,
    "attachment": 2,
    "mean_degree": 4,
    "n_blocks": 3,
    "ties": 5,
    "radius": 0.3,
    "n_bins": 39,
    "min_dwell": 50,
    "min_eras": 1,
    "max_steps": 2,
    "signals": [1, 0, 1],
    "partisans": {0: 0.1},
    "source": 5,
    "expertise": RANDOM.random(200),
    "trustworthiness": RANDOM.random(200),
    "n_candidates": 5,
    "confidence": 2,
    "ghost_rank": 1,
    "target": 0,
    "ghost": 0,
    "repeats": 1,
    "preferences": np.argsort(RANDOM.random((100, 10))),
    "stories": 2,
    "unfollow": 0.9,
    "blackout": 2,
    "at_step": 4,
    "budget": 0.3,
    "partisan_bias": 0.8,
    "zealot_opinion": 0,
    "stubbornness": 0.5,
    "algorithmic_bias": 2,
    "noise": 0.5,
    "panel": 3,
    "n_opinions": 3,
    "opinions": RANDOM.integers(2, size=100),
    ("media-bias", "priors"): RANDOM.random((20, 21)),
    ("echo-chamber", "priors"): RANDOM.random(200),
}
# These need networks of their own, and are in test_links.py.
OF_GIVEN_NETWORKS = ("directed", "weighted", "network_columns", "network_part")
PAPERS = ("media-bias", "echo-chamber", "election")
EVERY_PARAMETER = [
    (model, name)
    for model in SHIPPED
    for name in find_model(model).model.describe().schema.declared
    if name not in OF_GIVEN_NETWORKS and (model in PAPERS or name not in vars(NetworkChoices))
]


def outcomes(Model, values):
    parameters = Model.describe().schema.parse(values, leave_out=True)
    runs = (Model.from_parameters(parameters, rng=seed, collect_every=0) for seed in range(3))
    return [repr(finished(run).summary()) for run in runs]


@pytest.mark.parametrize(("model", "name"), EVERY_PARAMETER)
def test_each_parameter_has_an_effect(model, name):
    Model = find_model(model).model
    declared = Model.describe().schema.declared[name]
    values = SMALL.get(model, {}) | {other: needed[0] for other, needed in declared.only.items()}
    values |= BESIDE.get(name, {}) | BESIDE.get((model, name), {})
    if declared.for_intervention:
        values["intervention"] = declared.for_intervention
    others = [OTHER_VALUES[key] for key in (name, (model, name)) if key in OTHER_VALUES]
    if not others:
        others = [choice for choice in declared.choices if choice != declared.default]
    if not others:
        others = [not declared.default if declared.kind == "flag" else declared.default / 4]
    for other in others:
        assert outcomes(Model, values | {name: other}) != outcomes(Model, values)


def half_signed():
    graph = nx.path_graph(3)
    graph.edges[0, 1]["sign"] = 1
    return graph


@pytest.mark.parametrize(
    ("Model", "values", "message"),
    [
        (MediaBiasModel, {"n_agent": 5}, "no parameter 'n_agent'. Did you mean 'n_agents'?"),
        (MediaBiasModel, {"seed": 5}, "Give the seed as rng"),
        (MediaBiasModel, {"rng": -1}, "rng=-1 is not allowed"),
        (MediaBiasModel, {"learning_rate": 0}, "=0 is not allowed: it must be a number above 0"),
        (MediaBiasModel, {"learning_rate": np.nan}, "learning_rate=nan is not allowed"),
        (MediaBiasModel, {"n_agents": 2.5}, "n_agents=2.5 is not allowed: it must be a whole"),
        (MediaBiasModel, {"n_agents": True}, "n_agents=True is not allowed"),
        (MediaBiasModel, {"n_agents": 10**9}, "from 1 to 10,000,000"),
        (MediaBiasModel, {"n_agents": 5 * 10**6}, "product may be at most 50,000,000"),
        (MediaBiasModel, {"n_agents": 3}, "attachment=3 is too large for n_agents=3"),
        (MediaBiasModel, {"network": "latice"}, "Did you mean 'lattice'?"),
        (MediaBiasModel, {"network": "1+2 1-2"}, "network: "),
        (MediaBiasModel, {"network": 5}, "network=5 is not allowed"),
        (MediaBiasModel, {"network": half_signed()}, "from 1 to 2 has no sign"),
        (MediaBiasModel, {"network": nx.Graph()}, "has too few nodes"),
        (MediaBiasModel, {"ties": 5}, "ties=5 cannot apply: it needs network to be 'nearest'"),
        (MediaBiasModel, {"network": "type_a", "n_agents": 5}, "the network fixes it at 4"),
        (MediaBiasModel, {"network": "type_a", "opponent_share": 0.5}, "brings its own signs"),
        (MediaBiasModel, {"network": "small_world", "mean_degree": 5}, "must be 2, 4, 6"),
        (MediaBiasModel, {"true_bias": -0.5}, "true_bias=-0.5 must be from 0 to 1 for a coin"),
        (MediaBiasModel, {"priors": "figure"}, "needs network to be 'type_a'"),
        (MediaBiasModel, {"priors": np.ones((9, 21)), "n_agents": 8}, "(8, 21), but got (9, 21)"),
        (MediaBiasModel, {"priors": np.zeros((9, 21))}, "node 0 has no belief in any bin"),
        (MediaBiasModel, {"priors": -np.ones((9, 21))}, "node 0 has a belief of -1"),
        (MediaBiasModel, {"signals": [0, 1, 2]}, "signal number 3 is 2"),
        (MediaBiasModel, {"signals": [0, 1], "max_steps": 5}, "the signals fix it at 2"),
        (MediaBiasModel, {"partisans": {100: 0.5}}, "names 100, which is not a node"),
        (MediaBiasModel, {"partisans": {1: 0.52}}, "the nearest is 0.5"),
        (MediaBiasModel, {"collect_every": -1}, "collect_every=-1 is not allowed"),
        (MediaBiasModel, {"agent_class": BSCMUser}, "must be a subclass of BayesianLearner"),
        (EchoChamberModel, {"credibility": "counted"}, "Did you mean 'count'?"),
        (EchoChamberModel, {"ties": 1000}, "ties=1000 is too large for n_agents=1000"),
        (EchoChamberModel, {"prior_shape": "uniform", "prior_sd": 0.1}, "prior_sd=0.1 cannot"),
        (EchoChamberModel, {"source": 3}, "the source is the centre"),
        (EchoChamberModel, {"priors": np.full(1000, 2)}, "node 0 has prior 2"),
        (EchoChamberModel, {"unfollow": 0.5}, "it acts between stories"),
        (EchoChamberModel, {"max_steps": 5}, "no parameter 'max_steps'"),
        (ElectionModel, {"confidence": 3}, "it needs voters to be 'fixed'"),
        (ElectionModel, {"voters": "fixed", "confidence": -1}, "a number of at least 0"),
        (ElectionModel, {"voters": "neural", "agent_class": Voter}, "disagrees with agent_class"),
        (ElectionModel, {"n_candidates": 2}, "from 3 to 1,000"),
        (ElectionModel, {"target": 10}, "target=10 is not a candidate"),
        (ElectionModel, {"target": 1, "ghost": 1}, "ghost=1 must differ from the target"),
        (ElectionModel, {"ghost_rank": 11}, "past the last of the 10 candidates"),
        (ElectionModel, {"preferences": [[0, 1, 1]]}, "row 0 must list each candidate"),
        (ElectionModel, {"n_agents": 100_000}, "radius=0.188 would make about"),
    ],
)
def test_a_wrong_value_is_named_with_what_is_allowed(Model, values, message):
    with pytest.raises(ValueError, match=re.escape(message)) as caught:
        Model(**values)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_text_and_numpy_values_are_converted():
    values = {"n_agents": "1e2", "radius": "0.2", "tamper": "False", "max_steps": np.float64(3)}
    parsed = ElectionModel(**values, voters="fixed", confidence="inf").parameters
    assert (parsed.n_agents, parsed.radius, parsed.tamper) == (100, 0.2, False)
    assert (parsed.max_steps, parsed.confidence) == (3, np.inf)


def test_a_blank_is_accepted_only_where_it_means_left_out():
    model = ElectionModel(confidence=np.nan, ghost_rank=np.nan, target=None, ties=np.nan)
    assert not model.parameters.given_names


def test_a_sweep_can_leave_out_what_cannot_apply():
    values = {"network": "type_a", "n_agents": 50, "ties": 3, "true_bias": 0.5}
    parsed = MediaBiasModel.describe().schema.parse(values, leave_out=True)
    assert parsed.given_names == {"network", "true_bias"}
    assert parsed.n_agents == 4
