"""The kinds of plot that views draw, as options for ECharts, which Solara's assets include.

ECharts draws only the axes and the series. Titles, legends and notes are the page's own text,
which wraps to any width.
"""

import base64
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from PIL import Image

from dashboard.colours import BLUE, INK, SKY, WHITE, ramp, shades
from dashboard.legends import SQUARE, Key, Legend

Part = dict[str, Any]  # of a chart: an axis or a series

HEAT = ramp(("#e4eef5", SKY, BLUE, "#003a5c", INK))


@dataclass
class Chart:
    title: str
    option: Part | None  # None while there is nothing to show, and the note says why
    note: str = ""
    legend: Legend = field(default_factory=Legend)
    outcome: str = ""  # that it shows, if it could show any of `outcomes`
    outcomes: dict[str, str] = field(default_factory=dict)


def axis(name: str, low: float | None = None, high: float | None = None, **options: Any) -> Part:
    return {"type": "value", "name": name, "min": low, "max": high} | options


def percent_axis(name: str) -> Part:
    return axis(name, 0, 100, interval=25, axisLabel={"formatter": "{value}%", "hideOverlap": True})


def category_axis(name: str, labels: Iterable[Any], **options: Any) -> Part:
    data = [str(label) for label in labels]
    return axis(name, type="category", data=data, axisTick={"alignWithLabel": True}, **options)


def line(
    name: str, x: np.ndarray, y: np.ndarray, colour: str, width: float = 2.5, dashed: bool = False
) -> Part:
    """A line, which is left out of the legend if it has no name."""
    return {
        "type": "line",
        "name": name,
        "data": np.column_stack((x, _rounded(np.asarray(y, float)))),
        "color": colour,
        "symbol": "circle" if len(x) == 1 else "none",
        "lineStyle": {"width": width, "type": "dashed" if dashed else "solid"},
    }


def lines(x: np.ndarray, columns: np.ndarray, colour: str, width: float) -> Part:
    """A line for each column. They go as one series with gaps, which is far quicker to draw."""
    ys = np.vstack((columns, np.full(columns.shape[1], np.nan))).T.ravel()
    series = line("", np.tile(np.append(x, x[-1]), columns.shape[1]), ys, colour, width)
    return series | ({"symbol": "circle", "symbolSize": 3} if len(x) == 1 else {})


def estimates(name: str, x: np.ndarray, rows: np.ndarray, colour: str, joined: bool) -> list[Part]:
    """Means with their intervals' ends: a curve in its band or, unless `joined`, dots on bars."""
    means = line(name, x, rows[:, 0], colour, width=2 * joined)
    ends = np.column_stack((x, rows[:, 1:]))[np.isfinite(rows).all(axis=1)]
    shape = {"type": "custom", "shape": "band" if joined and len(ends) > 1 else "whisker"}
    band = shape | {"data": ends, "color": colour, "encode": {"x": 0, "y": [1, 2]}}
    return [band, means | {"symbol": "circle", "showAllSymbol": True, "symbolSize": 9 - 3 * joined}]


def spans(name: str, stretches: Sequence[tuple[int, int, int]], colour: str, lane: int) -> Part:
    """Bands, each with its start, its end and its row in a category axis.

    A row has two lanes, and no band is thinner than a line, so a brief one is never hidden.
    """
    band = {"type": "custom", "shape": "span", "name": name, "data": stretches, "color": colour}
    return band | {"lane": lane, "encode": {"x": [0, 1], "y": 2}}


def bars(name: str, heights: np.ndarray, colour: str, **options: Any) -> Part:
    """Bars with their heights written on them, where there is room."""
    label = {"show": True, "position": "top", "distance": 4, "color": INK, "fontSize": 11}
    series = {"type": "bar", "name": name, "data": np.where(heights, heights, np.nan)}
    layout = {"barGap": "5%", "barCategoryGap": "14%", "labelLayout": {"hideOverlap": True}}
    return series | {"color": colour, "label": label} | layout | options


def painted_bars(heights: np.ndarray, fills: list[str]) -> Part:
    style = {"borderColor": INK, "borderWidth": 0.5}
    data = [
        {"value": height or None, "itemStyle": style | {"color": fill}}
        for height, fill in zip(heights.tolist(), fills, strict=True)
    ]
    return bars("", heights, INK, data=data)


def count_axis(name: str) -> Part:
    """With room above the tallest bar for its height."""
    return axis(name, minInterval=1, boundaryGap=[0, "12%"], splitNumber=3)


def chart(title: str, x: Part, y: Part, series: list[Part], note: str = "") -> Chart:
    """The x axis may have `marks`: places by their titles, at which a line crosses the plot."""
    shared: Part = {
        "axisLine": {"onZero": False, "lineStyle": {"color": INK}},
        "axisLabel": {"hideOverlap": True},
        "splitLine": {"lineStyle": {"color": "#edf0f3"}},
    }
    # The y axis's title lies flat above it, where neither a low plot nor wide ticks can cut it.
    above = {"nameLocation": "start" if y.get("inverse") else "end", "nameGap": 9}
    marks = _marks(x.get("marks", {}))
    x = shared | {"nameLocation": "middle", "nameGap": 24} | x
    option = {
        "grid": {"left": 8, "right": 24, "top": 24, "bottom": 20, "containLabel": True},
        "xAxis": x,
        "yAxis": shared | above | {"nameTextStyle": {"align": "left"}} | y,
        "series": [*series, *marks],
    }
    keys = [_key(each) for each in series if each.get("name")]
    return Chart(title, option, note, Legend(keys=keys))


def heat_map(title: str, x: Part, y: Part, cells: np.ndarray) -> Chart:
    """Probabilities, with a row of `cells` for each y from the top. An exact zero is left blank.

    The cells go as a picture with a pixel for each, since a shape for each would slow the page.
    """
    picture = Image.fromarray(np.where(cells > 0, 1 + shades(cells, 0, 1), 0).astype(np.uint8))
    picture.putpalette(b"".join(bytes.fromhex(colour[1:]) for colour in (WHITE, *HEAT)))
    picture.save(file := io.BytesIO(), "png")
    address = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"

    drawn = chart(
        title, x, y, [{"type": "custom", "shape": "picture", "picture": address, "data": [[0, 0]]}]
    )
    drawn.legend = Legend(HEAT, [Key("Ruled out", shape=SQUARE)], ("Probability", "above 0", "1"))
    return drawn


def _rounded(values: np.ndarray) -> np.ndarray:
    """To the few digits that a plot can show, however small the values are."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=1e-30)
    return values.round(max(4, 4 - int(np.log10(largest))))


def _marks(marks: dict[str, float]) -> list[Part]:
    data = [{"xAxis": place, "name": name} for name, place in marks.items()]
    label = {"formatter": "{b}", "position": "end", "color": INK, "fontSize": 11}
    label |= {"rotate": 0, "align": "left", "verticalAlign": "top", "distance": 0}
    label |= {"backgroundColor": WHITE, "padding": [1, 3], "offset": [1, 0]}
    style = {"lineStyle": {"color": INK, "type": "dotted", "width": 1.5}, "symbol": "none"}
    mark = {"data": data, "label": label, "silent": True, "z": 9} | style
    return [{"type": "line", "data": [], "markLine": mark}] if marks else []


def _key(series: Part) -> Key:
    line = series["lineStyle"]["type"] if series["type"] == "line" else None
    return Key(series["name"], series["color"], SQUARE, line)
