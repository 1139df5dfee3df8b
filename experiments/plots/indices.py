"""The bar chart of a sensitivity analysis."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from experiments.plots import style

BAR_HEIGHT = 0.36


def draw_indices(indices: pd.DataFrame, title: str) -> Figure:
    """Two bars for each parameter, the one that matters most at the top, and one for the seed."""
    indices = indices.sort_values("total", ascending=False)
    places = np.arange(len(indices))
    figure = style.new_figure(7, 2.4 + 0.5 * len(indices))
    axes = figure.subplots()
    for index, label, color, heights in (
        ("first_order", "Alone (first order)", style.BLUE, places - BAR_HEIGHT / 2),
        ("total", "With interactions (total)", style.SKY, places + BAR_HEIGHT / 2),
        ("seed_share", "Chance", style.GREY, np.array([len(indices)])),
    ):
        rows = indices[: len(heights)]
        axes.barh(heights, rows[index], BAR_HEIGHT, color=color, label=label)
        axes.hlines(heights, rows[f"{index}_low"], rows[f"{index}_high"], style.BLACK, linewidth=1)
    axes.set_yticks([*places, len(indices)], [*map(style.plain, indices["parameter"]), "the seed"])
    axes.invert_yaxis()
    axes.grid(visible=False, axis="y")
    axes.set_xlabel(style.plain(f"Share of the variance: {title}"))
    style.as_percent(axes.xaxis)
    figure.legend(loc="outside lower center", ncols=3)
    return figure
