"""Where compiled code begins. Each entry takes the model and a namespace of what it was given."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from engine import sources
from engine.hints import has_worked_long, note_step


def take_steps(model: Any, given: Any) -> None:
    while model.running and model.steps < given.stop:
        note_step(model.steps)
        take_step(model)
        if has_worked_long():
            break


def take_step(model: Any) -> None:
    model.steps += 1  # as in any Mesa model, verbs see the step that is under way
    type(model).step(model)


def set_up(model: Any, _given: Any) -> None:
    model.agents.do(_initialise)


def _initialise(agent: Any) -> None:
    agent.__init__(agent.model, agent.index)


def compiled_alone(method: Callable[[Any], None]) -> Callable[[Any], None]:
    """Mark a model's method to run compiled even when it is Python that calls it."""

    def entry(model: Any, _given: Any) -> None:
        method(model)

    @wraps(method)
    def call(model: Any) -> None:
        model._driver.call(entry)

    call.py_func = method  # type: ignore[attr-defined]
    return call


@cache
def phase(how: str, name: str, count: int, keywords: tuple[str, ...]) -> Callable[..., None]:
    """One call of `do`, `shuffle_do`, `do_together` or `set`."""
    arguments = [f"given.argument_{place}" for place in range(count)]
    arguments += [f"{key}=given.keyword_{key}" for key in keywords if key.isidentifier()]
    return _entry(f"given.agents.{how}({', '.join([repr(name), *arguments])})")


@cache
def for_each(method: str) -> Callable[..., None]:
    """A method of the model, on each of the agents that are given."""
    return _entry(f"given.agents.do(lambda agent: model.{method}(agent))")


@cache
def measures(methods: tuple[str, ...]) -> Callable[..., None]:
    return _entry(*(f"given.{name} = model.{name}()" for name in methods))


def _entry(*lines: str) -> Callable[..., None]:
    return sources.define("def entry(model, given):\n" + "".join(f"    {line}\n" for line in lines))
