"""Drawings of single runs: a small signed network, and its beliefs over time."""

from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from experiments.plots import style

# The shapes are the paper's.
BEHAVIORS = {
    "intermittent": ("o", style.VERMILION),
    "stable": ("s", style.BLUE),
    "turbulent": ("D", style.GREEN),
}
LINKS = {1: ("allies", "-"), -1: ("opponents", "--")}


def draw_network(axes: Axes, model: Any, numbered: bool = False) -> None:
    """Agents on a ring, marked by how they have behaved."""
    graph = model.grid.network().to_graph()
    angles = 2 * np.pi * (np.arange(len(graph)) - 0.5) / len(graph)
    places = dict(zip(graph, np.column_stack((np.sin(angles), np.cos(angles))), strict=True))
    lines = [LINKS[sign][1] for *_, sign in graph.edges(data="sign")]
    nx.draw_networkx_edges(graph, places, ax=axes, style=lines, width=1.5)
    for (node, place), label in zip(places.items(), model.labels(), strict=True):
        marker, color = BEHAVIORS[label]
        axes.plot(*place, marker, color=color, markersize=18 if numbered else 12, zorder=3)
        if numbered:
            axes.annotate(node, tuple(place), color="white", ha="center", va="center_baseline")
    reach = 0.95 if len(graph) == 4 else 1.2
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.set_axis_off()


def network_key() -> list[Line2D]:
    nodes = [
        Line2D([], [], linestyle="none", marker=marker, color=color, markersize=9, label=label)
        for label, (marker, color) in BEHAVIORS.items()
    ]
    return nodes + [Line2D([], [], ls=line, color="black", label=to) for to, line in LINKS.values()]


def history(model: Any, steps: range) -> dict[str, np.ndarray]:
    """Each agent's `belief`, `mean` and `deviation` at these steps, which lie ahead."""
    rows = []
    for step in steps:
        model.run(step - model.steps)
        rows.append(model.agent_values())
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def draw_history(axes: Axes, steps: range, values: np.ndarray, focus: int | None = None) -> None:
    """A line for each agent. The one at place `focus` is drawn over the others."""
    for place, line in enumerate(values.T):
        look: dict[str, Any] = {"linewidth": 1.4, "zorder": 3}
        if focus not in (None, place):
            look = {"linewidth": 0.7, "alpha": 0.6}
        axes.plot(steps, line, label=f"Agent {place + 1}", **look)
    axes.margins(x=0)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.locator_params(axis="x", nbins=5)
