"""Calls: to the user's functions, which are translated in turn, and to those that we know."""

import ast
import inspect
from collections.abc import Callable, Hashable
from dataclasses import replace
from random import Random
from types import FunctionType
from typing import Any, TypeVar

import numpy as np

from engine.compiler.conversions import parts_of
from engine.compiler.scope import Scope, translate
from engine.compiler.values import (
    Deferred,
    Everyone,
    Held,
    Known,
    LinksOf,
    Method,
    Refusal,
    Tally,
    Value,
    as_returned,
    holds_memory,
    in_words,
    is_array,
    is_static,
    literal,
    static,
    tuple_of,
)
from engine.kinds import NONE, Items, Tuple

Handler = Callable[..., Value | None]  # takes the scope, and then the call's arguments as Values
AnyHandler = TypeVar("AnyHandler", bound=Handler)

# By function or, for a built-in method, by its family and its name.
HANDLERS: dict[Hashable, Handler] = {}
# Methods that move a list, and so take the name of its variable.
MOVERS: dict[str, Handler] = {}


def handles(*callees: Hashable) -> Callable[[AnyHandler], AnyHandler]:
    def register(handler: AnyHandler) -> AnyHandler:
        HANDLERS.update(dict.fromkeys(callees, handler))
        return handler

    return register


def families(kind: Any) -> tuple[str, ...]:
    """Where to look for a built-in method."""
    if is_array(kind):
        return ("array",)
    if isinstance(kind, Everyone) or (isinstance(kind, Items) and kind.form == "agents"):
        return "agents", "list"
    if isinstance(kind, Known) and isinstance(kind.thing, dict):
        return ("dict",)
    if isinstance(kind, Tally):
        return ("counter",) * (kind.cls is not set)
    if isinstance(kind, Held):
        return ("generator",) * (kind.cls is np.random.Generator)
    return ("list",) * isinstance(kind, Items | Tuple | LinksOf)


@translate.register
def _call(node: ast.Call, scope: Scope) -> Value:
    match node.func:
        case ast.Attribute(ast.Name(name), method) if method in MOVERS and name in scope.variables:
            if getattr(scope.variables.web(name).kind, "form", "") == "list" and not node.keywords:
                return _handle(scope, MOVERS[method], method, [name, *scope.values(node.args)], {})
    given = [*node.args, *node.keywords]
    nodes = [each.value if isinstance(each, ast.Starred | ast.keyword) else each for each in given]
    callee, *values = scope.values([node.func, *nodes])
    arguments, keywords = [], {}
    for each, value in zip(given, values, strict=True):
        if (
            isinstance(each, ast.Starred)
            and getattr(value.kind, "cls", range) is not range
            and isinstance(value.kind, Tuple)
        ):
            arguments += parts_of(scope, value)
        elif isinstance(each, ast.keyword) and each.arg:
            keywords[each.arg] = value
        elif not isinstance(each, ast.Starred | ast.keyword):
            arguments.append(value)
        elif value.kind != Known(_NO_KEYWORDS):
            raise Refusal(f"unpacking {in_words(value.kind)} into a call")
    return call(scope, callee, arguments, keywords)


_NO_KEYWORDS: dict[str, Any] = {}


def call(scope: Scope, callee: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value:
    match callee.kind:
        case Known(thing):
            return call_function(scope, thing, arguments, keywords)
        case Method(name, receiver, function):
            arguments = [replace(callee, kind=receiver), *arguments]
            if function:
                return call_function(scope, function, arguments, keywords, name)
            for family in families(receiver):
                if handler := HANDLERS.get((family, name)):
                    return _handle(scope, handler, name, arguments, keywords)
        case Deferred(ast.Lambda() as node) if not keywords:
            names = [each.arg for each in node.args.args]
            if len(names) == len(arguments) == len(list(ast.iter_child_nodes(node.args))):
                with scope.variables.private(names):
                    for each, value in zip(node.args.args, arguments, strict=True):
                        scope.variables.bind(each.arg, value, each)
                    return scope.value(node.body)
    raise Refusal(f"a call to {in_words(callee.kind)}")


def call_function(
    scope: Scope,
    function: Any,
    arguments: list[Value],
    keywords: dict[str, Value] | None = None,
    called_as: str = "",
) -> Value:
    name, keywords = called_as or in_words(Known(function)), keywords or {}
    if isinstance(function, Hashable) and function in HANDLERS:
        return _handle(scope, HANDLERS[function], name, arguments, keywords)
    if inspect.ismethod(function) and isinstance(function.__self__, type):
        arguments, function = [static(Known(function.__self__)), *arguments], function.__func__
    function = getattr(function, "py_func", function)
    if isinstance(function, type) and issubclass(function, tuple) and hasattr(function, "_make"):
        return tuple_of(list(_bound(scope, function, name, arguments, keywords).values()), function)
    if not isinstance(function, FunctionType):
        is_draw = isinstance(getattr(function, "__self__", None), Random | np.random.RandomState)
        raise Refusal("a draw that is not from self.random" if is_draw else f"a call to {name}")
    if getattr(function, "makes_room", False):
        scope.emit(scope.program.request("call", f"{arguments[0].kind.path}.{name}"))
        scope.variables.reaching = None
        return literal(None)
    bound = _bound(scope, function, name, arguments, keywords)
    return _call_translated(scope, scope.program.translate(function, name, bound), bound)


def _handle(
    scope: Scope, handler: Handler, name: str, arguments: list[Any], keywords: Any
) -> Value:
    try:
        inspect.signature(handler).bind(scope, *arguments, **keywords)
    except TypeError:
        raise Refusal(f"a call to {name} with these arguments") from None
    return handler(scope, *arguments, **keywords) or literal(None)


def _bound(
    scope: Scope, function: Any, name: str, arguments: list[Value], keywords: dict[str, Value]
) -> dict[str, Value]:
    signature = inspect.signature(function, follow_wrapped=False)
    try:
        given = signature.bind(*arguments, **keywords).arguments
    except TypeError:
        raise Refusal(f"a call to {name} with the wrong arguments") from None
    bound = {}
    for key, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_POSITIONAL:
            bound[key] = tuple_of(list(given.get(key, ())))
        elif parameter.kind is parameter.VAR_KEYWORD:
            if key in given:
                raise Refusal(f"passing keywords through **{key}")
            bound[key] = static(Known(_NO_KEYWORDS))
        elif key in given:
            bound[key] = given[key]
        else:
            for defaults in "__defaults__", "__kwdefaults__":
                scope.program.world.look_up(function, defaults)
            bound[key] = scope.program.world.constant(scope, parameter.default)
    return bound


def _call_translated(scope: Scope, callee: Any, bound: dict[str, Value]) -> Value:
    scope.calls_only_trusted &= callee.is_trusted
    effects = [effect for effect in callee.effects if not effect.target.startswith("list.")]
    for effect in effects:
        scope.affect(effect)
    if callee.refusal:
        raise callee.refusal
    passed = (value.code for value in bound.values() if not is_static(value.kind))
    code, kind = f"{callee.name}({', '.join(['w', *passed])})", callee.returns
    code += "[0]" * (as_returned(kind) is not kind)
    scope.long_loops += callee.has_long_loops
    keeps_memory = holds_memory(kind)
    scope.allocations += callee.allocates and keeps_memory
    top = scope.temporary("w.top", "top") if callee.allocates and not keeps_memory else ""
    if kind == NONE or is_static(kind):
        scope.lines += [code] * (not callee.is_empty)
        result = literal(None) if kind == NONE else static(kind)
    else:
        code = scope.temporary(code) if effects or callee.allocates else code
        result = Value(code, kind, fresh=callee.returns_fresh)
    if top:
        scope.emit(f"w.top = {top}")
    return result
