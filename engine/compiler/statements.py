"""Assignments, branches, loops and the ways out of them."""

import ast
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.compiler.attributes import get_attribute, set_attribute
from engine.compiler.calls import MOVERS
from engine.compiler.conversions import convert, negated, parts_of
from engine.compiler.expressions import operation
from engine.compiler.items import (
    Index,
    editable,
    get_item,
    overwrite,
    read_index,
    set_item,
    widen_list,
)
from engine.compiler.loops import looping, turns, walk
from engine.compiler.operators import SYMBOLS, equal, identical
from engine.compiler.scope import Scope, assign, translate
from engine.compiler.values import (
    Deferred,
    Refusal,
    Value,
    Walk,
    as_returned,
    in_words,
    is_array,
    is_static,
    literal,
)
from engine.kinds import BOOL, NONE, Items, Lanes, Tuple, wider


@translate.register
def _expression(node: ast.Expr, scope: Scope) -> None:
    if isinstance(node.value, ast.Constant):
        return
    value = scope.value(node.value)
    if not (value.is_constant or is_static(value.kind) or value.code.isidentifier()):
        scope.emit(value.code)  # it may fault


@translate.register
def _nothing(_node: ast.Pass, _scope: Scope) -> None:
    pass


@translate.register
def _assignment(node: ast.Assign | ast.AnnAssign, scope: Scope) -> None:
    if node.value is None:
        return
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    match targets, node.value:
        case [ast.Tuple(names)], ast.Tuple(parts) if _are_pairs(names, parts):
            # With no tuple between them, an attribute's array need not be copied.
            values = [scope.pinned(each) for each in scope.values(parts)]
            for name, value in zip(names, values, strict=True):
                assign(name, scope, value)
            return
    value = scope.value(node.value)
    if len(targets) > 1:
        value = replace(scope.pinned(value), fresh=False)
    for target in targets:
        assign(target, scope, value)


def _are_pairs(names: list[ast.expr], parts: list[ast.expr]) -> bool:
    return len(names) == len(parts) and all(isinstance(name, ast.Name) for name in names)


@assign.register
def _to_name(target: ast.Name, scope: Scope, value: Value) -> None:
    scope.variables.bind(target.id, value, target)


@assign.register
def _to_attribute(target: ast.Attribute, scope: Scope, value: Value) -> None:
    value, owner = scope.followed_by(value, lambda: scope.value(target.value))
    set_attribute(scope, owner, target.attr, value, is_last_act=True)


@assign.register
def _to_item(target: ast.Subscript, scope: Scope, value: Value) -> None:
    widen_list(scope, target.value, value)
    value, (items, index) = scope.followed_by(value, lambda: _place(scope, target))
    set_item(scope, items, index, value)


def _place(scope: Scope, target: ast.Subscript) -> tuple[Value, list[Index]]:
    items = editable(scope, target.value)
    return scope.followed_by(items, lambda: read_index(scope, target.slice))


@assign.register
def _to_several(target: ast.Tuple | ast.List, scope: Scope, value: Value) -> None:
    count = len(target.elts)
    if isinstance(value.kind, Tuple) and value.kind.cls is not range:
        parts = parts_of(scope, scope.pinned(value))
        if len(parts) != count:
            raise Refusal(f"unpacking {len(parts)} values into {count}")
    else:
        way = walk(scope, value)
        scope.emit(f"require({way.length} == {count})")
        parts = [scope.pinned(way.at(str(place))) for place in range(count)]
    for each, part in zip(target.elts, parts, strict=True):
        assign(each, scope, part)


@translate.register
def _update(node: ast.AugAssign, scope: Scope) -> None:
    target = node.target
    if isinstance(target, ast.Attribute):
        owner = scope.pinned(scope.value(target.value))
        old = get_attribute(scope, owner, target.attr)
    elif isinstance(target, ast.Subscript):
        items, index = _place(scope, target)
        items, index = scope.pinned(items), [each.pinned(scope) for each in index]
        old = get_item(scope, items, index)
    else:
        old = scope.value(target)
    is_list = getattr(old.kind, "form", "") == "list"
    if is_list and isinstance(target, ast.Name) and isinstance(node.op, ast.Add):
        MOVERS["extend"](scope, target.id, scope.value(node.value))
        return
    if isinstance(old.kind, Items | Lanes) and isinstance(target, ast.Name):
        old = editable(scope, target)
    old, change = scope.followed_by(old, lambda: scope.value(node.value))
    new = operation(scope, SYMBOLS[type(node.op)][0], old, change)
    if isinstance(old.kind, Items | Lanes):
        if not is_array(old.kind):
            raise Refusal("this change of a list's length")
        new = scope.pinned(new)
        overwrite(scope, old, new, may_round=False)  # NumPy works in place
        if isinstance(target, ast.Name):
            return
    if isinstance(target, ast.Attribute):
        set_attribute(scope, owner, target.attr, new, is_last_act=True)
    elif isinstance(target, ast.Subscript):
        widen_list(scope, target.value, new)
        set_item(scope, items, index, new)
    else:
        assign(target, scope, new)


@translate.register
def _if(node: ast.If, scope: Scope) -> None:
    test = Value("False", BOOL)
    with scope.going_on():
        test = scope.test(node.test)
    if test.is_constant:
        scope.block(node.body if test.constant else node.orelse)
        return
    _branch(scope, test, lambda: scope.block(node.body), lambda: scope.block(node.orelse))


def _branch(scope: Scope, test: Value, yes: Callable[[], Any], no: Callable[[], Any]) -> None:
    (yes_lines, _), (no_lines, _) = scope.either(yes, no)
    scope.nest(f"if {test}:", yes_lines)
    if no_lines:
        scope.nest("else:", no_lines)


@translate.register
def _match(node: ast.Match, scope: Scope) -> None:
    subject = scope.pinned(scope.value(node.subject))

    def try_case(place: int) -> None:
        if place < len(node.cases):
            case, test = node.cases[place], Value("False", BOOL)
            with scope.going_on():
                test = _fits(scope, subject, case.pattern)
                if guard := case.guard:
                    test = scope.choose(test, lambda: scope.test(guard), lambda: literal(False))
            if test.constant is True:
                scope.block(case.body)
            else:
                _branch(scope, test, lambda: scope.block(case.body), lambda: try_case(place + 1))

    try_case(0)


def _fits(scope: Scope, subject: Value, pattern: ast.pattern) -> Value:
    match pattern:
        case ast.MatchValue(value):
            return equal(scope, subject, scope.value(value))
        case ast.MatchSingleton(value):
            return identical(scope, subject, literal(value))
        case ast.MatchOr(patterns):
            tests = (_fits(scope, subject, each).code for each in patterns)
            return Value(f"({' or '.join(tests)})", BOOL)
        case ast.MatchAs(None, None):
            return literal(True)
    raise Refusal(f"the pattern `{ast.unparse(pattern)[:40]}`")


@translate.register
def _for(node: ast.For, scope: Scope) -> None:
    source = scope.value(node.iter)
    if isinstance(source.kind, Deferred):
        raise Refusal("a loop over a generator")
    has_ended = scope.temporary(True, "ended") if node.orelse else ""
    with turns(scope, node, walk(scope, source)) as (loop, item):
        loop.has_ended = has_ended
        assign(node.target, scope, item)
        scope.block(node.body)
    if node.orelse:
        _branch(scope, Value(has_ended, BOOL), lambda: scope.block(node.orelse), lambda: None)


@translate.register
def _while(node: ast.While, scope: Scope) -> None:
    if node.orelse:
        raise Refusal("`else` after `while`")
    with looping(scope, node, "while True:", can_end=False) as loop:
        scope.emit("tick(w, 1)")
        scope.long_loops += 1
        test = Value("False", BOOL)
        with scope.going_on():
            test = scope.test(node.test)
        if test.constant is not True:
            scope.nest(f"if {negated(test)}:", ["break"])
            loop.breaks.append(scope.variables.reaching)
        if test.constant is False:
            scope.variables.reaching = None
        scope.block(node.body)


@translate.register
def _jump(node: ast.Break | ast.Continue, scope: Scope) -> None:
    loop, is_break = scope.loops[-1], isinstance(node, ast.Break)
    (loop.breaks if is_break else loop.continues).append(scope.variables.reaching)
    if is_break and loop.has_ended:
        scope.emit(f"{loop.has_ended} = False")
    scope.emit("break" if is_break else "continue")
    scope.variables.reaching = None


@translate.register
def _return(node: ast.Return, scope: Scope) -> None:
    try:
        value = literal(None) if node.value is None else scope.value(node.value)
        if isinstance(value.kind, Items):
            # The function's own lists end with it, so nothing else refers to one that it returns.
            shared = frozenset(name for name in value.kind.of if not name.startswith("list."))
            is_own = isinstance(node.value, ast.Name) and not scope.variables.is_borrowed(
                node.value.id
            )
            value = replace(value, kind=replace(value.kind, of=shared), fresh=value.fresh or is_own)
        kind = wider(scope.facts.returns or value.kind, value.kind)
        if kind is None or isinstance(kind, Deferred | Walk):
            raise Refusal(
                f"returning {in_words(value.kind)} here"
                + " and something else elsewhere" * (not kind)
            )
        scope.program.learn(scope.facts, "returns", kind)
        scope.returns_fresh &= value.fresh
        has_code = kind != NONE and not is_static(kind)
        comma = "," * (as_returned(kind) is not kind)
        scope.emit(f"return {convert(scope, value, kind)}{comma}" if has_code else "return")
    finally:
        scope.variables.reaching = None


@translate.register
def _raise(_node: ast.Raise, scope: Scope) -> None:
    scope.emit("raise Fault()")  # Python will come to the same line, and raise the real thing
    scope.variables.reaching = None


@translate.register
def _assert(node: ast.Assert, scope: Scope) -> None:
    scope.emit(f"require({scope.test(node.test)})")
