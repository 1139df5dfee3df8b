"""One look for every figure, without pyplot and without changing matplotlib's own settings.

with styled():
    figure = new_figure()
    axes = figure.subplots()
    ...
    save(figure, path)
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import FuncFormatter

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9", "#000000")
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, BLACK = PALETTE
GREY = "#777777"
COLOR_MAP = "viridis"
SIGNED_COLOR_MAP = "RdBu_r"
BAND_ALPHA = 0.2

STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "font.size": 11,
    "grid.color": "#E6E6E6",
    "image.cmap": COLOR_MAP,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "lines.markersize": 4.5,
    "savefig.dpi": 150,
    "text.usetex": False,
}

# matplotlib's settings belong to the whole process, and the dashboard draws from many threads.
_settings_lock = threading.RLock()


@contextmanager
def styled() -> Iterator[None]:
    """Make, draw and save figures inside this. Pass text that users wrote through `plain`."""
    with _settings_lock, matplotlib.rc_context(STYLE):
        yield


def new_figure(width: float = 7, height: float = 4.4) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def save(figure: Figure, path: str | Path) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with styled():
        figure.savefig(path)


def plain(text: object) -> str:
    """Text that is drawn as it was written: between dollar signs it would be read as TeX."""
    return str(text).replace("$", r"\$")


def as_percent(axis: Axis, sign: str = "%") -> None:
    """Label an axis of shares in percentages."""
    axis.set_major_formatter(FuncFormatter(lambda share, _: f"{round(100 * share, 8) + 0:g}{sign}"))
