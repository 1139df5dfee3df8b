"""A model in one file: its parameters, outcomes, records and interventions."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from agents import Dog, NodeAgent, Voter
from models import ElectionModel, OpinionModel, PavlovModel, intervenes, outcome, parameter
from tests.models.helpers import IF_ASKED, assert_same_run, finished


class Talker(NodeAgent):
    patience = parameter(0.5, "Share of a gap that it gives up", low=0, high=1, by_node=True)

    def __init__(self, model, index):
        super().__init__(model, index)
        self.opinion = self.random.random() if model.start is None else model.start[index]
        self.opinion *= model.scale
        self.mood = "calm"

    def talk(self):
        if self.neighbors and self.mood == "calm":
            other = self.random.choice(self.neighbors)
            gap = other.opinion - self.opinion
            if self.model.rule == "open" or abs(gap) < self.model.bound:
                self.opinion += self.patience * gap
                self.model.meetings += 1


class Compromise(OpinionModel):
    """People who nearly agree come closer."""

    agent_class = Talker
    rule = parameter("bounded", "Who is listened to", choices=("bounded", "open"))
    bound = parameter(0.2, "Widest gap to bridge", low=0, high=1, only={"rule": "bounded"})
    start = parameter(None, "Starting opinions", low=0, high=1, by_node="opinion")
    scale = parameter(1.0, "Multiplies the starting opinions")
    max_steps = 10

    def prepare(self):
        self.meetings = 0

    def step(self):
        self.agents.shuffle_do("talk")

    @outcome("Spread of opinions")
    def spread(self):
        return max(self.agents.get("opinion")) - min(self.agents.get("opinion"))

    @outcome("Which way", name="side", kind="label")
    def leaning(self):
        return "high" if self.agents[0].opinion > 0.5 else "low"

    @intervenes("Stops listening")
    def anger(self, agent):
        agent.mood = "angry"


def test_it_compiles_and_python_agrees():
    values = {"rng": 1, "intervention": "anger", "at_step": 3}
    compiled = finished(Compromise(compiled=True, **values))
    assert_same_run(compiled, finished(Compromise(compiled=False, **values)))
    assert compiled.agents.get("mood").count("angry") == 10


def test_its_outcomes_and_attributes_are_recorded():
    model = finished(Compromise(rng=1))
    by_step = model.datacollector.get_model_vars_dataframe()
    assert list(model.summary()) == ["spread", "side"]
    assert by_step.loc[10].to_dict() == model.summary() | {"meetings": model.meetings}
    assert by_step.meetings[0] == 0 < by_step.meetings[1]
    by_agent = model.datacollector.get_agent_vars_dataframe().loc[10]
    assert list(by_agent) == ["node", "mood", "opinion"]
    assert by_agent.opinion.tolist() == model.agents.get("opinion")


def test_its_docstring_lists_its_parameters():
    assert Compromise.__doc__.startswith("People who nearly agree come closer.\n")
    for line in "bound=0.2: Widest gap to bridge", "max_steps=10:", "patience=0.5:", "budget=0.1:":
        assert f"    {line}" in Compromise.__doc__


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"bound": 2}, "bound=2 is not allowed: it must be a number from 0 to 1"),
        ({"rule": "opne"}, "Did you mean 'open'"),
        ({"rule": "open", "bound": 0.3}, "it needs rule to be 'bounded'"),
        ({"patience": 2}, "patience=2 is not allowed"),
        ({"start": [0.1, 2], "network": "1+2"}, "node 2 has opinion 2"),
        ({"start": [0.1], "network": "1+2"}, "expected 2 values"),
        ({"start": {1: 0.5}, "network": "1+2"}, "start: .*2"),
        ({"intervention": "mute"}, "it must be 'none' or 'anger'"),
    ],
)
def test_its_parameters_are_checked(values, message):
    with pytest.raises(ValueError, match=message):
        Compromise(**values)


def test_starting_values_by_node(tmp_path):
    graph, by_label = nx.path_graph(["b", "a", "c"]), {"a": 0.1, "c": 0.3, "b": 0.2}
    (tmp_path / "start.csv").write_text("name,age,Opinion\na,30,0.1\nb,40,0.2\nc,50,0.3\n")
    table = pd.DataFrame({"node": list(by_label), "opinion": list(by_label.values())})
    for given in [0.2, 0.1, 0.3], by_label, pd.Series(by_label), table, tmp_path / "start.csv":
        model = Compromise(network=graph, start=given, compiled=IF_ASKED)
        assert model.agents.get("opinion") == [0.2, 0.1, 0.3]
    assert len(Compromise(start=np.zeros(7), compiled=IF_ASKED).agents) == 7
    assert Compromise(start="0.25", compiled=IF_ASKED).agents.get("opinion") == [0.25] * 100


def test_an_agents_parameter_by_node_can_be_given_and_assigned():
    values = {"network": "1+2", "start": [0, 1], "rule": "open", "compiled": IF_ASKED}
    model = Compromise(patience={2: 0, 1: 0.25}, **values)
    model.step()
    assert model.agents.get("opinion") == [0.25, 1]
    model.patience = [0, 1]
    model.step()
    assert model.agents.get("opinion") == [0.25, 0.25]


def test_a_parameter_that_only_the_set_up_reads_refuses_assignment():
    model = Compromise(rng=1)
    for name in "scale", "start":
        with pytest.raises(ValueError, match="acts only at set-up"):
            setattr(model, name, 0.5)
    model.bound = 0
    assert finished(model).meetings == 0


def test_a_model_may_stop_itself():
    class Brief(Compromise):
        def step(self):
            super().step()
            self.running = self.steps < 4

    model = finished(Brief(rng=1, compiled=IF_ASKED))
    assert model.datacollector.get_model_vars_dataframe().index.tolist() == [0, 1, 2, 3, 4]
    with pytest.raises(ValueError, match="stopped at step 4"):
        Brief(rng=1, intervention="anger", at_step=5, compiled=IF_ASKED).run()


def test_a_shipped_model_takes_an_agents_parameter_and_a_new_outcome():
    class Loyal(Voter):
        loyalty = parameter(0.0, "Chance of staying with the favourite", low=0, high=1)

        def choose(self):
            return self.favourite if self.random.random() < self.loyalty else super().choose()

    class Counted(ElectionModel):
        @outcome("Strategic voters")
        def strategic(self):
            return sum(voter.ballot != voter.favourite for voter in self.agents)

    values = {"rng": 1, "agent_class": Loyal, "compiled": IF_ASKED}
    assert finished(Counted(loyalty=1, **values)).summary()["strategic"] == 0
    model = finished(Counted(**values))
    table = model.datacollector.get_model_vars_dataframe()
    assert list(table) == ["true_count", "poll", "leader", "strategic"]
    assert table.strategic[10] == model.summary()["strategic"] > 50


def test_the_dog_can_be_given_an_intervention():
    class Cured(PavlovModel):
        @intervenes("Forgets everything")
        def forget(self, dog: Dog):
            dog.weights = np.zeros((7, 3))

    values = {"rng": 1, "intervention": "forget", "compiled": IF_ASKED}
    assert finished(Cured(budget=1, at_step=200, **values)).summary()["bell_response"] == 0.5
    for wrong, message in ({}, "reaches nobody"), ({"budget": 1, "at_step": 201}, "past the end"):
        with pytest.raises(ValueError, match=message):
            Cured(**values | wrong).run()


@pytest.mark.parametrize("name", ["budget", "who", "at_step"])
def test_a_model_with_no_interventions_may_use_their_parameters_names(name):
    Model = type("Own", (OpinionModel,), {name: parameter(3, "Its own")})
    model = finished(Model(**{name: 5}, compiled=False))
    setattr(model, name, 6)
    assert getattr(model, name) == 6


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"steps": parameter(1, "")}, "every model has its own steps"),
        ({"seed": 3}, "every model has its own seed"),
        ({"x": parameter(1, "", only={"y": 1})}, "y, which is not a parameter"),
        ({"agent_class": Talker, "patience": 3}, "the model has already"),
    ],
)
def test_a_faulty_class_is_refused_as_it_is_made(members, message):
    with pytest.raises(TypeError, match=message):
        type("Faulty", (OpinionModel,), members)


def test_a_step_that_nothing_calls_is_refused():
    class Stepper(NodeAgent):
        def step(self): ...

    with pytest.raises(TypeError, match="nothing calls the agents' step"):
        OpinionModel(agent_class=Stepper, compiled=IF_ASKED).run()
