"""Mesa's own collector, batch runner and page."""

import functools

import mesa
import numpy as np
import pandas as pd
import pytest

from models import DeffuantModel, EchoChamberModel, ElectionModel, MediaBiasModel, PavlovModel
from tests.models.helpers import finished

# Mesa 3.3's batch_run takes seeds among the parameters, and never reports a run's last step.
IS_OLD = not hasattr(mesa.Model, "run_for")


def batch(Model, values, **options):
    fixed = {name: [value] for name, value in values.items()}
    (fixed if IS_OLD else options)["rng"] = [5]
    return pd.DataFrame(mesa.batch_run(Model, fixed, display_progress=False, **options))


def assert_rows_are_true(rows, Model, values):
    """Each has the outcomes and the agents' values of the step that it names."""
    model = Model(rng=5, **values | {"collect_every": 0})
    for step, got in rows.groupby("Step"):
        model.run(step - model.steps)
        for name, column in model.agent_values().items():
            np.testing.assert_equal(got[name].tolist(), list(column))
        for name, value in (model.summary() | model.model_values()).items():
            np.testing.assert_equal(got[name].iloc[0], value)


@pytest.mark.parametrize(
    ("Model", "values"),
    [
        (MediaBiasModel, {"n_agents": 5}),
        (EchoChamberModel, {"n_agents": 50}),
        (ElectionModel, {}),
        (PavlovModel, {}),
        (DeffuantModel, {}),
    ],
)
def test_batch_run_reports_every_step(Model, values):
    rows = batch(Model, values, max_steps=4, data_collection_period=1)
    assert rows.Step.unique().tolist() == [0, 1, 2, 3, 4]
    assert_rows_are_true(rows, Model, values)


@pytest.mark.parametrize("values", [{}, {"collect_every": 5}, {"collect_every": 3}])
def test_batch_run_reports_the_end_of_an_election(values):
    rows = batch(ElectionModel, values)
    assert rows.Step.unique().tolist() == [9 if IS_OLD else 10]
    assert "ghost_won" in rows
    assert_rows_are_true(rows, ElectionModel, values)


def test_batch_run_of_a_long_run_has_its_agents_or_says_what_to_do():
    values = {"max_steps": 1500}
    with pytest.raises(ValueError, match="give the model a collect_every"):
        batch(PavlovModel, values, max_steps=1500, data_collection_period=1)
    values |= {"collect_every": 75}
    rows = batch(PavlovModel, values, max_steps=1500, data_collection_period=75)
    assert len(rows) == 21
    assert_rows_are_true(rows, PavlovModel, values)


def votes_for(model, candidate):
    return model.true_count[candidate]


def test_added_reporters_of_every_form_are_recorded():
    model = ElectionModel(rng=1)
    model.run(2)
    model.datacollector.model_reporters.update(
        by_name="target",
        by_function=lambda model: model.true_count[0],
        by_partial=functools.partial(votes_for, candidate=0),
        by_list=[votes_for, [model, 0]],
        by_method=model.winner,
    )
    model.datacollector.agent_reporters.update(
        favourite="favourite", loyal=lambda voter: voter.ballot == voter.favourite
    )
    del model.datacollector.model_reporters["poll"]
    by_step = finished(model).datacollector.get_model_vars_dataframe()
    assert "poll" not in by_step
    assert by_step.by_name[:3].isna().all()
    assert by_step.by_name[3:].tolist() == [model.target] * 8
    assert by_step.by_method[10] == model.summary()["winner"]
    for name in "by_function", "by_partial", "by_list":
        assert by_step[name][3:].tolist() == [count[0] for count in by_step.true_count[3:]]
    by_agent = model.datacollector.get_agent_vars_dataframe()
    assert by_agent.loc[10].favourite.tolist() == model.agents.get("favourite")
    assert (by_agent.loyal == (by_agent.ballot == by_agent.favourite)).loc[3:].all()


def test_a_reporter_that_cannot_be_recorded_raises():
    model = ElectionModel(rng=1, collect_every=0)
    model.datacollector.model_reporters["ghost"] = "ghost"
    with pytest.raises(ValueError, match="collect_every=0"):
        model.run()
    for table in "model_reporters", "agent_reporters":
        model = ElectionModel(rng=1)
        getattr(model.datacollector, table)["typo"] = "balot"
        with pytest.raises(AttributeError, match="balot"):
            model.run()


def test_a_class_with_a_reporter_of_its_own_can_run_unrecorded():
    class Reporting(PavlovModel):
        def prepare(self):
            super().prepare()
            self.datacollector.model_reporters["lesson"] = "steps"

    for every, expected in (100, [0, 100, 200]), (0, None):
        table = finished(Reporting(collect_every=every)).datacollector.get_model_vars_dataframe()
        assert table.to_dict("list").get("lesson") == expected


def test_a_branch_reports_on_itself():
    model = ElectionModel(rng=1)
    model.datacollector.model_reporters.update(a=lambda model: model.steps, b=model.winner)
    twin = finished(model.branch())
    last = twin.datacollector.get_model_vars_dataframe().loc[10]
    assert (last.a, last.b) == (10, twin.winner())


def test_a_step_in_mesas_usual_way_is_collected_once():
    class Usual(PavlovModel):
        def __init__(self, **kwargs):
            super().__init__(**kwargs)
            self.datacollector = mesa.DataCollector({"steps": "steps"}, {"wet": "salivation"})

        def step(self):
            super().step()
            self.datacollector.collect(self)

    model = finished(Usual(max_steps=3, compiled=False))
    assert model.datacollector.get_model_vars_dataframe().steps.tolist() == [1, 2, 3]
    assert model.datacollector.get_agent_vars_dataframe().index.unique(0).tolist() == [1, 2, 3]


@pytest.mark.filterwarnings("ignore")
def test_solaraviz_shows_steps_and_resets():
    import ipyvuetify
    import solara
    from mesa.visualization import SolaraViz, make_plot_component

    model = solara.reactive(DeffuantModel(n_agents=10, rng=1))
    first = model.value
    sliders = {"bound": {"type": "SliderFloat", "value": 0.3, "min": 0, "max": 1, "step": 0.1}}
    page = SolaraViz(model, components=[make_plot_component("spread")], model_params=sliders)
    _, context = solara.render(solara.AppLayout(children=[page]), handle_error=False)

    def press(label):
        context.find(ipyvuetify.Btn, children=[label]).widget.fire_event("click", {})

    press("Step")
    assert first.steps == 1
    press("Reset")
    assert (model.value.steps, model.value.bound) == (0, 0.3)
    context.close()
