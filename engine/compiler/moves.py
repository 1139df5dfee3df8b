"""Work that is moved to where it costs less. Neither move changes a bit of any result."""

import ast
import re
from dataclasses import replace

from engine.compiler.fields import Attribute
from engine.compiler.scope import Effect, Scope
from engine.compiler.values import Value

_NORMALISING = re.compile(r"divide\((\w+), lanes_total\(\1\)\)")
_LOGIC = re.compile(r"(?:[\s()<>=!.\d-]|\b(?:not|and|or|if|else|True|False|WORD__\w+)\b)*")


def without_normalising(scope: Scope, agent: Value, attribute: Attribute, value: Value) -> Value:
    """If a turn of `do_together` ends in `self.row = x / total(x)`, this gives x.

    The rest is done as the held values are put in place. The processor can then work on several
    agents at once, and no longer waits for one's sum and division before it begins the next.
    """
    found = _NORMALISING.fullmatch(value.code)
    is_plain = agent.kind.acting and not (attribute.is_contested or attribute.is_partial)
    if not (found and is_plain and scope.is_held_turn and _ends_every_call(scope)):
        return value
    scope.affect(unnormalised(attribute))
    return replace(value, code=found[1])


def unnormalised(attribute: Attribute) -> Effect:
    return Effect(f"unnormalised.{attribute.column}", False)


def _ends_every_call(scope: Scope) -> bool:
    returns_early = any(isinstance(node, ast.Return) for node in ast.walk(scope.definition))
    return scope.statement is scope.definition.body[-1] and not returns_early


def is_steady(scope: Scope, test: Value, agent: Value) -> bool:
    """Whether a test is only logic on the agent's attributes, which the program never writes.

    The one line that may come before it is that which gives the agent a lambda's name for it.
    """
    name, _, bound = "\n".join(scope.lines).partition(" = ")
    attributes = scope.program.world.attributes.values()
    rest = test.code
    for each in attributes:
        if not each.is_written:
            rest = rest.replace(f"w.{each.name}[{name}]", "")
    return bound == agent.code and bool(_LOGIC.fullmatch(rest))
