"""Names, constants, operators and the expressions that make sequences."""

import ast
import builtins
from dataclasses import replace

from engine.compiler import library
from engine.compiler.arrays import array_operation, array_unary
from engine.compiler.calls import call_function
from engine.compiler.conversions import frozen, negated, parts_of, truth, whole
from engine.compiler.loops import collected, count_in, each, listed
from engine.compiler.operators import SYMBOLS, equal, identical, scalar_operation, unary
from engine.compiler.scope import Scope, assign, translate
from engine.compiler.values import (
    Deferred,
    Known,
    Refusal,
    Tally,
    Value,
    is_a,
    is_array,
    literal,
    static,
    tuple_of,
)
from engine.compiler.world import is_engines
from engine.kinds import BOOL, Items, Tuple
from engine.population import UNSET


@translate.register
def _constant(node: ast.Constant, scope: Scope) -> Value:
    is_text = isinstance(node.value, str)
    return scope.program.world.constant(scope, node.value) if is_text else literal(node.value)


@translate.register
def _name(node: ast.Name, scope: Scope) -> Value:
    if node.id in scope.variables:
        return scope.variables.read(node.id)
    world, function = scope.program.world, scope.function
    if node.id in (enclosed := function.__code__.co_freevars):
        cell = function.__closure__[enclosed.index(node.id)]
        try:
            found = world.look_up(cell, "cell_contents")
        except ValueError:  # the cell is still empty
            found = UNSET
    elif is_engines(function):
        found = function.__globals__.get(node.id, getattr(builtins, node.id, UNSET))
    elif (found := world.look_up_item(function.__globals__, node.id)) is UNSET:
        found = getattr(builtins, node.id, UNSET)
    if found is UNSET:
        raise Refusal(f"the name {node.id}, which is not defined,")
    return world.constant(scope, found, node.id)


@translate.register
def _walrus(node: ast.NamedExpr, scope: Scope) -> Value:
    assign(node.target, scope, scope.value(node.value))
    return scope.variables.read(node.target.id)


@translate.register
def _binary(node: ast.BinOp, scope: Scope) -> Value:
    return operation(scope, SYMBOLS[type(node.op)][0], *scope.values([node.left, node.right]))


def operation(scope: Scope, symbol: str, one: Value, other: Value) -> Value:
    if is_array(one.kind) or is_array(other.kind):
        return array_operation(scope, symbol, one, other)
    if symbol == "+" and _is_list(one) and _is_list(other):
        return call_function(scope, library.joined, [one, other])
    if symbol == "*" and _is_list(one) != _is_list(other):
        items, count = (one, other) if _is_list(one) else (other, one)
        if items.kind.ndim == 1:
            return call_function(scope, library.repeated, [items, whole(scope, count)])
    if symbol == "+" and all(getattr(each.kind, "cls", 0) is tuple for each in (one, other)):
        return tuple_of(parts_of(scope, one) + parts_of(scope, other))
    return scalar_operation(scope, symbol, one, other)


def _is_list(value: Value) -> bool:
    return isinstance(value.kind, Items) and value.kind.form == "list"


@translate.register
def _unary(node: ast.UnaryOp, scope: Scope) -> Value:
    if isinstance(node.op, ast.Not):
        return negated(scope.test(node.operand))
    value = scope.value(node.operand)
    return (array_unary if is_array(value.kind) else unary)(scope, node.op, value)


@translate.register
def _and_or(node: ast.BoolOp, scope: Scope) -> Value:
    first = scope.value(node.values[0])
    if len(node.values) == 1:
        return first
    is_and, rest = (
        isinstance(node.op, ast.And),
        ast.copy_location(ast.BoolOp(node.op, node.values[1:]), node),
    )
    if is_a(first.kind, "bool"):
        itself = replace(literal(not is_and), kind=first.kind)
    else:
        itself = first = scope.named(first)
        if not is_and and getattr(first.kind, "optional", False):
            itself = replace(first, kind=replace(first.kind, optional=False))
    branches = (lambda: scope.value(rest)), (lambda: itself)
    return scope.choose(truth(scope, first), *(branches if is_and else branches[::-1]))


@translate.register
def _conditional(node: ast.IfExp, scope: Scope) -> Value:
    test = scope.test(node.test)
    return scope.choose(test, lambda: scope.value(node.body), lambda: scope.value(node.orelse))


@translate.register
def _compare(node: ast.Compare, scope: Scope) -> Value:
    # `x in {1, 2}` and `x in [1, 2]` need no set and no list.
    nodes = [
        ast.copy_location(ast.Tuple(each.elts), each)
        if isinstance(op, ast.In | ast.NotIn) and isinstance(each, ast.Set | ast.List)
        else each
        for op, each in zip(node.ops, node.comparators, strict=True)
    ]

    def chain(left: Value, right: Value, place: int) -> Value:
        if place + 1 == len(nodes):
            return _comparison(scope, node.ops[place], left, right)
        left, right = scope.named(left), scope.pinned(right)
        holds = truth(scope, _comparison(scope, node.ops[place], left, right))

        def rest() -> Value:
            return chain(right, scope.value(nodes[place + 1]), place + 1)

        return scope.choose(holds, rest, lambda: literal(False))

    first, second = scope.values([node.left, nodes[0]])
    return chain(first, second, 0)


def _comparison(scope: Scope, op: ast.cmpop, one: Value, other: Value) -> Value:
    if isinstance(op, ast.Is | ast.IsNot):
        holds = identical(scope, one, other)
    elif isinstance(op, ast.In | ast.NotIn):
        holds = _contains(scope, other, scope.named(one))
    else:
        return operation(scope, SYMBOLS[type(op)][0], one, other)
    return negated(holds) if isinstance(op, ast.IsNot | ast.NotIn) else holds


def _contains(scope: Scope, items: Value, wanted: Value) -> Value:
    if isinstance(items.kind, Known) and isinstance(items.kind.thing, dict):
        items = tuple_of([key for key, _ in scope.program.world.entries(scope, items.kind.thing)])
    if isinstance(items.kind, Tuple) and items.kind.cls is not range:
        tests = [equal(scope, wanted, part).code for part in parts_of(scope, items)]
        return Value(f"({' or '.join(tests) or False})", BOOL)
    if isinstance(items.kind, Tally):
        return truth(scope, count_in(scope, items, wanted))
    found = scope.temporary(False, "found")
    with each(scope, items, until=found) as item:
        scope.emit(f"{found} = {equal(scope, wanted, item)}")
    return Value(found, BOOL)


@translate.register
def _tuple(node: ast.Tuple, scope: Scope) -> Value:
    # Once an attribute's array is inside a tuple, nothing could tell when it needs a copy.
    values = scope.values(node.elts)
    return tuple_of([frozen(scope, x) if getattr(x.kind, "of", None) else x for x in values])


@translate.register
def _list(node: ast.List, scope: Scope) -> Value:
    if not any(isinstance(each, ast.Starred) for each in node.elts):
        return listed(scope, scope.values(node.elts))
    whole_list = None
    for part in node.elts:
        is_starred = isinstance(part, ast.Starred)
        value = scope.value(part.value if isinstance(part, ast.Starred) else part)
        items = scope.pinned(collected(scope, value) if is_starred else listed(scope, [value]))
        whole_list = operation(scope, "+", whole_list, items) if whole_list else items
    return whole_list  # type: ignore[return-value]


@translate.register
def _comprehension(node: ast.ListComp | ast.SetComp, scope: Scope) -> Value:
    generator = ast.copy_location(ast.GeneratorExp(node.elt, node.generators), node)
    maker = list if isinstance(node, ast.ListComp) else set
    return call_function(scope, maker, [static(Deferred(generator))])


@translate.register
def _deferred(node: ast.GeneratorExp | ast.Lambda, _scope: Scope) -> Value:
    return static(Deferred(node))
