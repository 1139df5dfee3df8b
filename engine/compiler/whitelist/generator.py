"""NumPy's generator, which gives NumPy's numbers."""

from dataclasses import replace
from typing import Any

from engine.compiler.arrays import as_array
from engine.compiler.calls import handles
from engine.compiler.conversions import (
    real,
    whole,
)
from engine.compiler.items import Index, get_item
from engine.compiler.loops import as_items, collected
from engine.compiler.machine.numbers import GENERATOR_PARTS
from engine.compiler.scope import Effect, Scope
from engine.compiler.values import (
    Refusal,
    Value,
    Walk,
    in_words,
    is_a,
    is_array,
    literal,
    static,
)
from engine.kinds import FLOAT, INT, Scalar

# Each method's parameters, what they must meet, and its result.
_DISTRIBUTIONS: dict[str, tuple[dict[str, Any], str, Scalar]] = {
    "random": ({}, "True", FLOAT),
    "standard_normal": ({}, "True", FLOAT),
    "uniform": ({"low": 0.0, "high": 1.0}, "0 <= {high} - {low} < math.inf", FLOAT),
    "normal": ({"loc": 0.0, "scale": 1.0}, "{scale} >= 0", FLOAT),
    "exponential": ({"scale": 1.0}, "{scale} >= 0", FLOAT),
    "beta": ({"a": None, "b": None}, "0 < {a} < math.inf and 0 < {b} < math.inf", FLOAT),
    "poisson": ({"lam": 1.0}, "0 <= {lam} < 1e15", INT),
}


def _draw(scope: Scope, rng: Value, method: str, numbers: list[Value], kind: Scalar) -> Value:
    name = scope.program.world.fields[rng.kind.path].name
    parts = ", ".join(f"w.{name}_{part}" for part in range(len(GENERATOR_PARTS)))
    scope.affect(Effect("generator", False))
    source, given = f"generator(({parts}))", ", ".join(map(str, numbers))
    code = (
        f"draw_{method}({source}, {given})" if kind.name == "int" else f"{source}.{method}({given})"
    )
    return Value(scope.temporary(code), kind)


def _distribution(method: str, defaults: dict[str, Any], valid: str, kind: Scalar) -> Any:
    def handler(scope: Scope, rng: Value, *numbers: Value, **named: Value) -> Value:
        given = dict(zip([*defaults, "size"], numbers, strict=False))
        if len(given) < len(numbers) or not named.keys() <= {*defaults, "size"} - given.keys():
            raise Refusal(f"a call to {method} with these arguments")
        given |= named
        values = {
            name: scope.pinned(real(scope, given.get(name) or literal(x)))
            for name, x in defaults.items()
        }
        scope.emit(f"require({valid.format(**values)})")
        if "size" not in given:
            return _draw(scope, rng, method, list(values.values()), kind)
        draws = Walk(
            scope.pinned(whole(scope, given["size"])),
            lambda _: _draw(scope, rng, method, list(values.values()), kind),
        )
        return as_array(scope, collected(scope, static(draws)))

    return handler


for _name, _details in _DISTRIBUTIONS.items():
    handles(("generator", _name))(_distribution(_name, *_details))


@handles(("generator", "integers"))
def _integers(scope: Scope, rng: Value, low: Value, high: Value | None = None) -> Value:
    low, high = (scope.named(whole(scope, x)) for x in ((low, high) if high else (literal(0), low)))
    scope.emit(f"require({low} < {high})")
    return _draw(scope, rng, "integers", [low, high], replace(INT, numpy=True))


@handles(("generator", "choice"))
def _choice(scope: Scope, rng: Value, a: Value) -> Value | None:
    if isinstance(a.kind, Scalar):
        return replace(_integers(scope, rng, a), kind=INT)
    items = scope.pinned(as_items(scope, a))
    items = as_array(scope, items) if getattr(items.kind.item, "is_number", False) else items
    if not (is_a(items.kind.item, "agent") or is_array(items.kind)):
        raise Refusal(f"NumPy's choice of {in_words(items.kind.item)}")
    return get_item(scope, items, [Index([_integers(scope, rng, Value(f"len({items})", INT))])])
