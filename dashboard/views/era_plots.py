"""The media-bias model's plots of stable and turbulent eras."""

import numpy as np

from dashboard import charts
from dashboard.charts import Chart
from dashboard.colours import INK, ORANGE, SKY
from dashboard.views.base import View
from dashboard.wording import number

COLOURS = {"stable": SKY, "turbulent": INK}
MOST_ROWS = 6
MOST_ERAS = 40  # in a row; any more and they would blur into one


def timeline(view: View, agent: int | None) -> Chart:
    """The latest eras of the selected agent, and of those who have had the most."""
    now, log = view.model.steps, view.model.stable_eras()
    counts = np.bincount(log[:, 0], minlength=view.network.size)
    shown = np.sort(np.lexsort((-counts, np.arange(len(counts)) != agent))[:MOST_ROWS])
    logs = [log[log[:, 0] == one, 1:] for one in shown]
    since = int(max((own[-MOST_ERAS, 0] for own in logs if len(own) > MOST_ERAS), default=0))

    bands: dict[str, list[tuple[int, int, int]]] = {kind: [] for kind in COLOURS}
    for row, (own, open_length) in enumerate(zip(logs, _open_lengths(view)[shown], strict=True)):
        calms = [(start, start + length) for start, length in own[-MOST_ERAS - 1 :].tolist()]
        calms += [(now - int(open_length), now)] if open_length else []
        edges = np.maximum([0, *np.ravel(calms), now], since).tolist()
        for kind, first in ("turbulent", 0), ("stable", 1):
            pairs = zip(edges[first::2], edges[first + 1 :: 2], strict=False)
            bands[kind] += [(start, end, row) for start, end in pairs if end > start]
    series = [
        charts.spans(kind.capitalize(), bands[kind], colour, lane)
        for lane, (kind, colour) in enumerate(COLOURS.items())
    ]
    time = view.time_axis()
    time["min"] = since
    time["axisLabel"]["showMinLabel"] = not since
    agents = view.agent_axis(shown, [f" ({counts[one]:,})" for one in shown])
    agents["name"] += " (stable eras ended)"
    title = "Stable and turbulent eras" + (f", last {now - since:,} steps" if since else "")
    return charts.chart(title, time, agents, series)


def dwell_times(view: View, agent: int | None) -> Chart:
    """Histograms of the eras' lengths, of the selected agent or of all."""
    eras, open_lengths = view.model.dwell_times(), _open_lengths(view)
    title = "How long eras last: " + ("all agents" if agent is None else view.name(agent))
    if agent is not None:
        eras = eras[eras["agent"] == view.network.labels[agent]]
        open_lengths = open_lengths[[agent]]
    kinds = [
        (kind.capitalize(), eras.loc[eras["kind"] == kind, "length"].to_numpy(), colour)
        for kind, colour in COLOURS.items()
    ]
    kinds.append(("Stable and still going", open_lengths[open_lengths > 0], ORANGE))
    kinds = [kind for kind in kinds if len(kind[1])]
    if not kinds:
        return Chart(title, None, "There has been no stable era yet.")
    every = np.concatenate([lengths for _, lengths, _ in kinds])
    edges = 2 ** np.arange(int(every.min()).bit_length() - 1, int(every.max()).bit_length() + 1)
    series = [
        charts.bars(name, np.histogram(lengths, edges)[0], colour)
        for name, lengths, colour in kinds
    ]
    x = charts.category_axis("Length in steps", [f"{edge:,}+" for edge in edges[:-1]])
    note = " ".join(_figures(name, lengths) for name, lengths, _ in kinds)
    return charts.chart(title, x, charts.count_axis("Eras"), series, note)


def _open_lengths(view: View) -> np.ndarray:
    """The length of the era that each agent is in, or 0 if it is too short to count as stable."""
    lengths = view.model.steps - view.of_all("era_start")
    return np.where(lengths >= view.parameters.min_dwell, lengths, 0)


def _figures(name: str, lengths: np.ndarray) -> str:
    if len(lengths) == 1:
        return f"{name}: one, of {lengths[0]:,} steps."
    median = number(np.median(lengths))
    return f"{name}: {len(lengths):,}, median {median} steps, longest {lengths.max():,}."
