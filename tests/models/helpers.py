"""What the models' tests share."""

import os

import numpy as np
import pandas as pd

# Each new class takes seconds to compile, so a test that is not about compiling passes this as
# `compiled`. To put them all through the compiler: COMPILE_EVERYTHING=1 pytest tests/models
IF_ASKED = None if os.environ.get("COMPILE_EVERYTHING") else False


def finished(model):
    model.run()
    assert model._driver.replays == 0  # or Python has covered for a fault in compiled code
    return model


def replicates(Model, outcome, runs, **values):
    parameters = Model.describe().schema.parse(values)
    models = (Model.from_parameters(parameters, rng=seed, collect_every=0) for seed in range(runs))
    return np.array([finished(model).summary()[outcome] for model in models])


def links_in(model):
    return [[(link.other.index, link.signed_weight) for link in a.links] for a in model.agents]


def assert_same_state(one, other):
    assert (one.steps, one.running) == (other.steps, other.running)
    np.testing.assert_equal(one.summary(), other.summary())
    for name in one._population.columns.keys() & other._population.columns.keys():
        np.testing.assert_array_equal(one.values_of(name), other.values_of(name), name)
    np.testing.assert_equal(one.link_table.as_they_stand(), other.link_table.as_they_stand())
    for table in one.tables:
        pd.testing.assert_frame_equal(getattr(one, table)(), getattr(other, table)())


def assert_same_run(one, other):
    assert_same_state(one, other)
    for table in "get_model_vars_dataframe", "get_agent_vars_dataframe":
        tables = (getattr(model.datacollector, table)() for model in (one, other))
        pd.testing.assert_frame_equal(*tables, check_exact=True)
