"""Runs one program compiled, in the engine's Python and on plain objects, and compares them."""

import hashlib
import linecache
import math
from textwrap import dedent, indent
from types import SimpleNamespace

import networkx as nx
import numpy as np

from agents import NodeAgent
from models import OpinionModel, outcome, parameter
from tests.engine.plain import PlainAgent, PlainModel

# Node 7 has no neighbours.
GRAPH = nx.empty_graph(8)
GRAPH.add_edges_from([(0, 1), (0, 2), (0, 5), (1, 2), (2, 3), (3, 4), (3, 6), (4, 5), (0, 6)])


def program(start="pass", act="pass", step='self.agents.do("act")', prepare="pass", **more):
    """The text of a model. `more` has further lines for the `top`, the `agent` and the `model`."""

    def block(text, depth):
        return indent(dedent(text).strip("\n"), "    " * depth)

    return f"""\
{block(more.get("top", ""), 0)}

class Person(NodeAgent):
    def __init__(self, model, index):
        super().__init__(model, index)
{block(start, 2)}

    def act(self):
{block(act, 2)}

{block(more.get("agent", ""), 1)}

class Town(OpinionModel):
    agent_class = Person

    def prepare(self):
{block(prepare, 2)}

    def step(self):
{block(step, 2)}

{block(more.get("model", ""), 1)}
"""


def load(text, plain=False):
    """The program's globals. Its source is where a notebook would keep it."""
    filename = f"<program {hashlib.sha256(text.encode()).hexdigest()[:8]}>"
    linecache.cache[filename] = len(text), None, text.splitlines(keepends=True), filename
    names = {"__name__": "program", "math": math, "np": np}
    if plain:
        names |= {"NodeAgent": PlainAgent, "OpinionModel": PlainModel}
    else:
        names |= {"NodeAgent": NodeAgent, "OpinionModel": OpinionModel}
    exec(
        compile(text, filename, "exec"),
        names := names | {"outcome": outcome, "parameter": parameter},
    )
    return SimpleNamespace(**names, globals=names)


def town(text, **options):
    return load(text).Town(**{"network": GRAPH, "rng": 1} | options)


def agree(text, *, steps=3, seed=1, compiled=True, close=False, may_raise=False):
    """Returns the model that ran compiled. With `compiled=True`, a replay in Python fails too."""
    plain = load(text, plain=True).Town(GRAPH, seed)
    raised = _error_in(plain, steps)
    assert may_raise or not raised
    if raised:  # the engine undoes the step that failed
        good_steps, plain = plain.steps - 1, load(text, plain=True).Town(GRAPH, seed)
        plain.run(good_steps)
    names = [name for name in vars(plain) if name not in _NOT_COMPARED]
    attributes = {name for agent in plain.agents for name in vars(agent)} - _NOT_COMPARED
    wanted = state_of(plain, names, attributes)
    for choice in False, compiled:
        model = town(text, rng=seed, compiled=choice)
        assert _error_in(model, steps) == raised
        found = state_of(model, names, attributes)
        wrong = {
            key: (found[key], value)
            for key, value in wanted.items()
            if not _same(found[key], value, close and choice is not False)
        }
        assert not wrong, f"with compiled={choice}, (found, wanted): {wrong}"
    return model


def _error_in(model, steps):
    try:
        model.run(steps)
    except (ArithmeticError, AttributeError, LookupError, ValueError, NameError) as error:
        return type(error)
    return None


_NOT_COMPARED = {"acting", "overwritten", "agents", "random", "rng", "model", "_links"}


def state_of(model, names, attributes):
    state = {f"model.{name}": _plainly(getattr(model, name)) for name in names}
    for name in attributes:
        state[name] = [_plainly(getattr(agent, name, "unset")) for agent in model.agents]
    state["links"] = [
        [(link.other.index, link.sign, link.weight) for link in agent.links]
        for agent in model.agents
    ]
    return state | {"random": model.random.getstate(), "rng": model.rng.bit_generator.state}


def _plainly(value):
    if isinstance(value, NodeAgent | PlainAgent):
        return f"agent {value.index}"
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, list | tuple):
        return list(map(_plainly, value))
    return getattr(value, "name", value)  # each loading of a program has Enums of its own


def _same(one, other, close):
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other, [close] * len(one)))
    if isinstance(one, float) and isinstance(other, float):
        is_close = close and math.isclose(one, other, rel_tol=1e-13, abs_tol=1e-15)
        return one == other or (one != one and other != other) or is_close
    return one == other
