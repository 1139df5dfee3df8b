"""A run's network as it now is, coloured by an attribute of the agents."""

from collections import Counter
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from engine.population import as_column
from models.parameters import in_words, suggest
from networks.layouts import layout
from networks.network import Network

MOST_NODES, MOST_LINKS = 10_000, 100_000
MOST_NAMED = 40  # nodes that show their labels
MOST_CLASSES = 12  # in the legend; more whole numbers get a scale, and rarer labels share a colour
LINK, HOSTILE, MISSING = "#555555", "#CC3311", "#DDDDDD"
# Okabe and Ito's colours, which the colour-blind can tell apart, and then some of Paul Tol's.
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442"),
    *("#332288", "#999933", "#882255", "#44AA99", "#000000"),
)
SIDES = {-1: PALETTE[1], 0: MISSING, 1: PALETTE[0]}  # and so false and true


def draw(model: Any, attribute: str | None = None, ax: Any = None) -> Figure:
    """`attribute` is the agents', a recorded column's or the nodes'. `ax` is where to draw."""
    size, links = len(model.agents), model.link_table.count
    if size > MOST_NODES or links > MOST_LINKS:
        raise ValueError(
            f"this network has {size:,} nodes and {links:,} links, and a drawing may have "
            f"{MOST_NODES:,} and {MOST_LINKS:,}: use export_network() and Gephi instead"
        )
    attribute, values = _values(model, attribute)
    if ax is None:
        ax = _Picture(figsize=(7.5, 6), layout="constrained").subplots()
    network = model.grid.network()
    places = layout(network)
    radius = np.clip(0.18 / np.sqrt(size), 0.003, 0.025)  # as a share of the drawing's width
    ax.set(xlim=(-0.06, 1.06), ylim=(-0.05, 1.07), aspect="equal")
    ax.set_title(f"{type(model).__name__}, step {model.steps:,}")
    ax.set_axis_off()
    width = ax.get_position().width * ax.figure.bbox.width * 72 / ax.figure.dpi  # in points
    keys = _draw_links(ax, network, places, radius, width)
    keys = _draw_nodes(ax, places, values, attribute, 2 * radius * width) + keys
    if size <= MOST_NAMED:
        halo = [withStroke(linewidth=2, foreground="white")]
        style = {"size": 8, "ha": "center", "path_effects": halo, "parse_math": False}
        for label, (x, y) in zip(network.labels, places, strict=True):
            ax.text(x, y + 1.4 * radius, str(label), **style)
    if keys:
        _add_legend(ax, keys, attribute)
    return ax.figure


class _Picture(Figure):
    """Made without pyplot, so nothing keeps it, and a notebook must be told how to show it."""

    def _repr_png_(self) -> bytes:
        self.savefig(file := BytesIO(), format="png")
        return file.getvalue()


def _values(model: Any, name: str | None) -> tuple[str, np.ndarray]:
    """One for each agent."""
    known = {key: each for key, each in model.exported_values().items() if each.ndim == 1}
    name = name or model.drawn or next(iter(known), "")
    if not name:
        return name, np.full(len(model.agents), None)
    if name in known:
        return name, known[name]
    if not hasattr(model.agents[0], name) and name not in model._population.columns:
        of_nodes = model.grid.attributes
        if name in of_nodes:
            return name, as_column(of_nodes[name])
        options = [*known, *of_nodes]
        hint = suggest(name, options) or (f" Try {in_words(options)}." if options else "")
        raise ValueError(f"neither the agents nor the nodes have an attribute {name!r}.{hint}")
    values = model.values_of(name)
    if values.ndim > 1 or any(callable(each) or isinstance(each, list) for each in values[:1]):
        raise ValueError(f"{name} cannot be a colour: that needs one number or label per agent")
    return name, values


def _draw_nodes(
    ax: Any, places: np.ndarray, values: np.ndarray, name: str, diameter: float
) -> list[Line2D]:
    """Returns the legend's keys."""
    style = {"s": diameter**2, "edgecolors": "#333333", "linewidths": diameter / 30, "zorder": 2}
    is_many = values.dtype.kind in "iu" and len(np.unique(values)) > MOST_CLASSES
    if values.dtype.kind == "f" or is_many:
        colours = colormaps["viridis"].with_extremes(bad=MISSING)
        scale = _scale(values[np.isfinite(values)])
        style |= {"cmap": colours, "norm": scale, "plotnonfinite": True}
        dots = ax.scatter(*places.T, c=values, **style)
        bar = ax.figure.colorbar(dots, cax=ax.inset_axes((1.03, 0.05, 0.03, 0.55)))
        bar.set_label(name, parse_math=False)
        return []
    classes = _classes(values)
    ax.scatter(*places.T, c=[classes.get(str(each), MISSING) for each in values], **style)
    if not name:
        return []
    if not classes.keys() >= set(map(str, values)):
        classes["other" if len(classes) == MOST_CLASSES else "none"] = MISSING
    dot: Any = {"marker": "o", "linestyle": "", "mec": "#333333", "mew": 0.4}
    return [Line2D([], [], color=colour, label=text, **dot) for text, colour in classes.items()]


def _scale(numbers: np.ndarray) -> Normalize:
    """Their range, but not so narrow that a consensus shows its rounding errors."""
    low, high = (numbers.min(), numbers.max()) if len(numbers) else (0, 1)
    margin = max(0.1 * max(abs(low), abs(high)) - (high - low), 0) / 2
    return Normalize(low - margin, high + margin) if low or high else Normalize(0, 1)


def _classes(values: np.ndarray) -> dict[str, str]:
    """A colour for the text of each value. Small numbers keep theirs from step to step."""
    if values.dtype.kind in "biu":
        found = np.unique(values).tolist()
        if found[0] >= -1 and found[-1] <= 1:
            return {str(each): SIDES[each] for each in found}
        if found[0] >= 0 and found[-1] < len(PALETTE):
            return {str(each): PALETTE[each] for each in found}
        return dict(zip(map(str, found), PALETTE, strict=False))
    counts = Counter(str(each) for each in values if each is not None)
    commonest = sorted(text for text, _ in counts.most_common(MOST_CLASSES))
    return dict(zip(commonest, PALETTE, strict=False))


def _draw_links(
    ax: Any, network: Network, places: np.ndarray, radius: float, width: float
) -> list[Line2D]:
    """Returns the legend's keys."""
    first, second, signs = network.links()
    if not len(first):
        return []
    is_hostile = np.zeros(len(first), bool) if signs is None else signs < 0
    colours = np.where(is_hostile, HOSTILE, LINK)
    thickness = np.full(len(first), np.clip(0.1 * radius * width, 0.3, 1.2))
    weights = network.link_weights()
    if weights is not None and weights.any():
        thickness *= np.clip(np.sqrt(weights / weights.mean()), 0.3, 4)
    alpha = float(np.clip(12 / np.sqrt(len(first)), 0.08, 0.8))
    tails, tips = (places[ends] @ [1, 1j] for ends in (first, second))
    if network.directed:
        heading = np.exp(1j * np.angle(tips - tails))
        # Each keeps to its right, so that two links between one pair are both seen.
        tails, tips = tails - 0.3j * radius * heading, tips - (1.05 + 0.3j) * radius * heading
        barbs = tips[:, None] + radius * heading[:, None] * [0, -1 + 0.35j, -1 - 0.35j]
        tips = tips - 0.9 * radius * heading
        ax.add_collection(PolyCollection(_xy(barbs), facecolors=colours, alpha=alpha, zorder=1))
    segments = _xy(np.column_stack((tails, tips)))
    for chosen, colour, dashes in (~is_hostile, LINK, "-"), (is_hostile, HOSTILE, "--"):
        look = {"colors": colour, "linestyles": dashes, "linewidths": thickness[chosen]}
        if chosen.any():
            ax.add_collection(LineCollection(segments[chosen], alpha=alpha, zorder=1, **look))
    keys: list[tuple[Any, str, Any]] = [
        (is_hostile.any(), "opponents", {"color": HOSTILE, "linestyle": "--"}),
        (network.directed, "listens to", {"color": LINK, "marker": ">"}),
        (weights is not None, "heavier link", {"color": LINK, "linewidth": 3.5}),
    ]
    return [Line2D([], [], label=text, **look) for applies, text, look in keys if applies]


def _add_legend(ax: Any, keys: list[Line2D], attribute: str) -> None:
    title = attribute if keys[0].get_marker() == "o" else None
    place: Any = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
    legend = ax.legend(keys, [str(key.get_label())[:30] for key in keys], title=title, **place)
    for text in *legend.get_texts(), legend.get_title():
        text.set_parse_math(False)


def _xy(points: np.ndarray) -> Any:
    """From complex numbers."""
    return np.stack((points.real, points.imag), axis=-1)
