"""Reading and assigning attributes: of agents, of the model, and of what they refer to."""

import ast
import inspect
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from types import FunctionType, MemberDescriptorType
from typing import Any

from engine.agent import RowAgent
from engine.compiler.calls import HANDLERS, call_function, families, handles
from engine.compiler.conversions import is_none, parts_of, present
from engine.compiler.loops import collected
from engine.compiler.operators import matching
from engine.compiler.scope import Scope, translate
from engine.compiler.state import read_column, write_column, write_field
from engine.compiler.values import (
    Held,
    Known,
    LinksOf,
    Method,
    Refusal,
    Super,
    Value,
    in_words,
    is_a,
    is_array,
    literal,
    static,
    tuple_of,
)
from engine.compiler.world import is_fixed
from engine.declarations import Declared
from engine.kinds import INT, Lanes, Scalar, Tuple
from engine.population import UNSET

_WRITABLE = ("model", "model.link_table", "model.random", "given")
_RANGE = ("start", "stop", "step")


@translate.register
def _attribute(node: ast.Attribute, scope: Scope) -> Value:
    return get_attribute(scope, scope.value(node.value), node.attr)


def get_attribute(scope: Scope, owner: Value, name: str) -> Value:
    world, kind = scope.program.world, owner.kind
    if name.startswith("__") and not name.endswith("__"):
        raise Refusal(f"the private name {name}")
    if any((family, name) in HANDLERS for family in families(kind)):
        return replace(owner, kind=Method(name, kind), parts=None)
    match kind:
        case _ if is_a(kind, "agent"):
            return _of_agent(scope, present(scope, owner), name)
        case Scalar("word") if name == "value":
            return _value_of_member(scope, scope.named(present(scope, owner)))
        case Held() if not families(kind):
            return _of_object(scope, owner, name)
        case Known(thing) if not isinstance(thing, dict):
            found = world.look_up(thing, name)
            if isinstance(found, float) and is_fixed(thing):
                return literal(found)
            if found is not UNSET and not isinstance(found, Declared):
                return world.constant(scope, found, name)
        case Super(after, receiver):
            cls = class_of(scope, receiver)
            found = world.look_up(super(after, cls), name)
            raw = next(
                (
                    vars(c)[name]
                    for c in cls.__mro__[cls.__mro__.index(after) + 1 :]
                    if name in vars(c)
                ),
                None,
            )
            return _of_class(scope, replace(owner, kind=receiver), name, found, raw)
        case Tuple(cls=cls):
            names = _RANGE if cls is range else getattr(cls, "_fields", ())
            if name in names:
                return parts_of(scope, owner)[names.index(name)]
            return _of_class(
                scope,
                owner,
                name,
                world.look_up(cls, name),
                inspect.getattr_static(cls, name, None),
            )
        case _ if is_array(kind) and name in ("size", "shape"):
            if isinstance(kind, Lanes):
                return literal(kind.count) if name == "size" else tuple_of([literal(kind.count)])
            return Value(f"{owner}.{name}", INT if name == "size" else Tuple((INT,) * kind.ndim))
    raise Refusal(f"the attribute {name} of {in_words(kind)}")


def set_attribute(
    scope: Scope, owner: Value, name: str, value: Value, is_last_act: bool = False
) -> None:
    kind = owner.kind
    cls = class_of(scope, kind)
    member = scope.program.world.look_up(cls, name) if cls else UNSET
    if is_a(kind, "agent"):
        owner = scope.named(present(scope, owner))
        _require_usual(scope, "__setattr__")
    elif isinstance(kind, Held) and kind.path == "model":
        _require_usual_model(scope, cls)
    if isinstance(member, property) and member.fset:
        call_function(scope, member.fset, [owner, value], called_as=name)
    elif hasattr(type(member), "__set__") or name in _FIXED or (name.startswith("__")):
        raise Refusal(f"assigning {name}")
    elif is_a(kind, "agent"):
        write_column(scope, owner, name, value, is_last_act)
    elif isinstance(kind, Held) and kind.path in _WRITABLE:
        holder = attrgetter(kind.path)(scope.program.world.roots)
        field = scope.program.world.field(f"{kind.path}.{name}", getattr(holder, name, UNSET))
        limits = holder.range_of(name) if kind.path == "model" else None
        write_field(scope, field, value, limits, is_last_act)
    else:
        raise Refusal(f"assigning to an attribute of {in_words(kind)}")


_FIXED = ("model", "index", "unique_id", "_population")


def class_of(scope: Scope, kind: Any) -> Any:
    if is_a(kind, "agent"):
        return scope.program.world.population.agent_class
    return kind.cls if isinstance(kind, Held | Tuple) else None


def _of_agent(scope: Scope, agent: Value, name: str) -> Value:
    world = scope.program.world
    cls = world.population.agent_class
    world.require_plain_agents("__getattribute__")
    _require_usual(scope, "__getattr__")
    if name == "model":
        if agent.code.startswith("provided("):
            scope.emit(agent.code)
        return static(Held("model", type(world.roots.model)))
    if name in ("index", "unique_id"):
        return Value(agent.code if name == "index" else f"({agent} + 1)", INT)
    member = world.look_up(cls, name)

    def from_class() -> Value:
        if isinstance(member, Declared) and (fallback := member.fallback()):
            return call_function(scope, fallback, [agent])
        return _of_class(scope, agent, name, member, inspect.getattr_static(cls, name, None))

    if hasattr(type(member), "__set__"):
        return from_class()
    attribute = world.attribute(name)
    if attribute.holds_objects:
        raise Refusal(f"the attribute {name}, which holds a Python object,")
    if attribute.kind is None:
        return from_class()
    if not attribute.is_partial:
        return read_column(scope, agent, attribute)
    agent = scope.named(agent)
    is_set = Value(f"w.{attribute.name}_is_set[{agent}]", literal(True).kind)
    if member is UNSET:
        scope.emit(f"require({is_set})")
        return read_column(scope, agent, attribute)
    return scope.choose(is_set, lambda: read_column(scope, agent, attribute), from_class)


def _value_of_member(scope: Scope, word: Value) -> Value:
    world = scope.program.world
    classes = {type(each) for each in (*world.words, *world.population.words.values())} - {str}
    members = [member for cls in sorted(classes, key=repr) for member in cls]
    if not members:
        raise Refusal("the attribute value of text")
    entries = [(world.constant(scope, x), world.constant(scope, x.value)) for x in members]
    return matching(scope, word, entries)


def _of_object(scope: Scope, owner: Value, name: str) -> Value:
    world, (path, cls) = scope.program.world, (owner.kind.path, owner.kind.cls)
    if isinstance(world.look_up(cls, "__getattribute__"), FunctionType):
        raise Refusal(f"reading from {in_words(owner.kind)}")
    if (path, name) == ("model", "time") and hasattr(cls, "run_for"):  # Mesa 3.5's clock
        raise Refusal("model.time, unlike model.steps,")
    holder, member = attrgetter(path)(world.roots), world.look_up(cls, name)
    raw = inspect.getattr_static(cls, name, None)
    is_stored = isinstance(raw, MemberDescriptorType | cached_property) or not hasattr(
        type(raw), "__get__"
    )
    if not isinstance(raw, property) and (is_stored or name in getattr(holder, "__dict__", ())):
        field = world.field(f"{path}.{name}", getattr(holder, name, UNSET))
        if field.seen is UNSET and field.kind is not None:
            scope.emit(f"require(w.{field.name}_is_set)")
        return world.read(field)
    if hasattr(holder, "__dict__") and not isinstance(raw, property):
        world.not_overridden.setdefault(path, set()).add(name)
    return _of_class(scope, owner, name, member, raw)


def _of_class(scope: Scope, owner: Value, name: str, member: Any, raw: Any) -> Value:
    """`raw` is as it stands in the class, and `member` as the class gives it."""
    if isinstance(raw, property) and raw.fget:
        return call_function(scope, raw.fget, [owner], called_as=name)
    if isinstance(raw, FunctionType):
        return replace(owner, kind=Method(name, owner.kind, raw), parts=None)
    if member is UNSET:
        raise Refusal(f"the attribute {name}, which nothing assigns,")
    if isinstance(raw, staticmethod | classmethod) or not hasattr(type(raw), "__get__"):
        return scope.program.world.constant(scope, member, name)
    raise Refusal(f"the {type(raw).__name__} {name}")


def _require_usual(scope: Scope, method: str) -> None:
    world = scope.program.world
    if world.look_up(world.population.agent_class, method) is not vars(RowAgent)[method]:
        raise Refusal(f"an agent class with its own {method}")


def _require_usual_model(scope: Scope, cls: type) -> None:
    owner = next(each for each in cls.__mro__ if "__setattr__" in vars(each))
    scope.program.world.look_up(cls, "__setattr__")
    if "range_of" not in vars(owner):
        raise Refusal("a model with its own __setattr__")


@handles(RowAgent.neighbors.fget)  # type: ignore[attr-defined]
def _neighbors(scope: Scope, agent: Value) -> Value:
    return scope.program.world.neighbors(scope, agent)


@handles(RowAgent.links.fget)  # type: ignore[attr-defined]
def _links(scope: Scope, agent: Value) -> Value:
    links = Value(agent.code, LinksOf())
    if not scope.program.changes_links:
        return links
    snapshot = collected(scope, links)
    return Value(snapshot.code, replace(snapshot.kind, writable=False))


@handles(RowAgent.__init__)
def _initialise(_scope: Scope, _agent: Value, model: Value, index: Value) -> None:
    """There is no object to make."""


@handles(super)
def _super(scope: Scope, after: Value | None = None, receiver: Value | None = None) -> Value:
    code = scope.function.__code__
    if after is None and "__class__" in code.co_freevars:
        after, receiver = (
            scope.value(ast.copy_location(ast.Name(name), scope.statement))
            for name in ("__class__", code.co_varnames[0])
        )
    cls = receiver and class_of(scope, receiver.kind)
    if not (after and receiver and cls and getattr(after.kind, "thing", None) in cls.__mro__):
        raise Refusal("this use of super")
    return Value(receiver.code, Super(after.kind.thing, receiver.kind))


@handles(getattr)
def _getattr(scope: Scope, owner: Value, name: Value) -> Value:
    return get_attribute(scope, owner, constant_text(name))


@handles(setattr)
def _setattr(scope: Scope, owner: Value, name: Value, value: Value) -> None:
    set_attribute(scope, owner, constant_text(name), value)


@handles(type)
def _type(scope: Scope, value: Value) -> Value:
    if not isinstance(value.kind, Held) and not (
        is_a(value.kind, "agent") and not value.kind.optional
    ):
        raise Refusal(f"the type of {in_words(value.kind)}")
    return static(Known(class_of(scope, value.kind)))


@handles(isinstance)
def _isinstance(scope: Scope, value: Value, cls: Value) -> Value:
    wanted = getattr(cls.kind, "thing", None)
    if not (is_a(value.kind, "agent", "none") and isinstance(wanted, type)):
        raise Refusal("isinstance, except on an agent,")
    is_one = issubclass(class_of(scope, value.kind) or type(None), wanted)
    return scope.choose(
        is_none(value), lambda: literal(isinstance(None, wanted)), lambda: literal(is_one)
    )


def constant_text(value: Value) -> str:
    if not isinstance(value.constant, str):
        raise Refusal("a name that is not written out")
    return value.constant
