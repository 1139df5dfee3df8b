"""Mesa's own ways to an agent's neighbours, through `model.grid`."""

from dataclasses import replace

from mesa.space import NetworkGrid

from engine.agent import RowAgent
from engine.compiler import library
from engine.compiler.calls import call_function, handles
from engine.compiler.conversions import copied
from engine.compiler.loops import listed
from engine.compiler.scope import Scope
from engine.compiler.values import PlaceOf, Refusal, Value
from engine.kinds import AGENT


@handles(RowAgent.pos.fget)  # type: ignore[attr-defined]
def _pos(_scope: Scope, agent: Value) -> Value:
    return Value(agent.code, PlaceOf())


@handles(NetworkGrid.get_neighbors)
def _get_neighbors(
    scope: Scope,
    grid: Value,
    node_id: Value,
    include_center: Value | None = None,
    radius: Value | None = None,
) -> Value:
    return _agents_at(scope, _around(grid, node_id, include_center, radius))


@handles(NetworkGrid.get_neighborhood)
def _get_neighborhood(
    _scope: Scope,
    grid: Value,
    node_id: Value,
    include_center: Value | None = None,
    radius: Value | None = None,
) -> Value:
    return _around(grid, node_id, include_center, radius)


@handles(NetworkGrid.get_cell_list_contents)
def _get_cell_list_contents(scope: Scope, grid: Value, cell_list: Value) -> Value:
    # A neighbourhood is looked up only here, so it must be the same as when it was asked for.
    is_known = getattr(cell_list.kind, "around", False) and not scope.program.changes_links
    if not (is_known and grid.kind.path == "model.grid"):
        raise Refusal("this use of get_cell_list_contents")
    return _agents_at(scope, cell_list)


def _around(grid: Value, place: Value, centre: Value | None, radius: Value | None) -> Value:
    if (grid.kind.path, place.kind) != ("model.grid", PlaceOf()):
        raise Refusal("a neighbourhood of anything but an agent's pos")
    if (radius and radius.constant != 1) or (centre and not centre.is_constant):
        raise Refusal("a neighbourhood with this radius or centre")
    return Value(place.code, PlaceOf(True, bool(centre and centre.constant)))


def _agents_at(scope: Scope, places: Value) -> Value:
    agent = scope.named(replace(places, kind=AGENT))
    neighbors = scope.program.world.neighbors(scope, agent)
    if places.kind.with_centre:
        return call_function(scope, library.joined, [neighbors, listed(scope, [agent])])
    return copied(scope, neighbors)
