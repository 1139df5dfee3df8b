"""Time the dashboard, beside Mesa's stock SolaraViz: `python -m benchmarks.dashboard`.

The server starts with an empty compile cache. Frames are counted in Chromium, a step to a frame,
with the plot open. The class is of light clients, since thirty browsers would swamp the machine.
Everything is by the clock, so each row gives the machine's load as it ended.
"""

import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any

import psutil
import solara
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from benchmarks.timing import print_table
from models.catalog import SHIPPED
from tests.dashboard.browsing import PATIENCE_SECONDS, Student, chromium, serving
from tests.dashboard.light_tab import LightTab

AGENTS = 1000
PLAYED = (("media-bias", 1000), ("media-bias", 5000), ("deffuant", 1000), ("deffuant", 5000))
WINDOW = {"width": 1366, "height": 768}
PAUSES, SECONDS, STOCK_SECONDS = 5, 3, 20
QUIET_MS = 1000  # with no new frame, after which a run counts as paused
TABS, EXPLORING, PLAYING, ROUNDS = 30, 5, 10, 4
FIGURE = "lesson=echo-chambers"  # whose Explore is the paper's main figure
STOCK = ("solara", "run", "benchmarks.dashboard", "--production", "--no-check-version")

Row = tuple[str, str]

# Counts the screen refreshes at which the element's text, or an image, differs from the last.
FRAMES_A_SECOND = """async (element, seconds) => {
    const shown = () => element.querySelector("img")?.src ?? element.textContent;
    const began = performance.now();
    let frames = 0, last = shown();
    while (performance.now() - began < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        if (shown() !== last) [frames, last] = [frames + 1, shown()];
    }
    return 1000 * frames / (performance.now() - began);
}"""

# Clicks, and gives the milliseconds until the last change that is painted before a quiet spell.
LAST_CHANGE = """async (element, [button, quiet]) => {
    const shown = () => element.textContent;
    let last = shown();
    const began = performance.now();
    button.click();
    await new Promise(requestAnimationFrame);
    let changed = performance.now();
    while (performance.now() - changed < quiet || shown() !== last) {
        if (shown() !== last) [changed, last] = [performance.now(), shown()];
        await new Promise(requestAnimationFrame);
    }
    return changed - began;
}"""


def main() -> None:
    rows = ((*row, f"{psutil.getloadavg()[0]:.1f}") for row in measurements())
    print_table("The dashboard", ("Work", "Result", "Load"), rows)


def measurements() -> Iterator[Row]:
    began = time.perf_counter()
    with (
        tempfile.TemporaryDirectory() as cache,
        serving(OPINION_LAB_WARM_UP=None, NUMBA_CACHE_DIR=cache) as address,
    ):
        yield from starting_up(address, began)
        yield from a_full_class(address)
        with chromium() as browser:
            yield from in_a_browser(Student(browser.new_page(viewport=WINDOW), address).open())
    with chromium() as browser, serving(STOCK, PYTHONWARNINGS="ignore") as address:
        rate, pause = time_stock(browser, address)
        yield f"Stock SolaraViz, {AGENTS:,} learners", f"{rate:.1f} frames a second; Pause {pause}"


def starting_up(address: str, began: float) -> Iterator[Row]:
    with LightTab(address) as tab:
        tab.ask("step")
        yield "From an empty cache to the first Step", f"{time.perf_counter() - began:.0f} s"
        while not tab.ask("check", brief=True)["warm"]:
            time.sleep(1)
        yield "The same, to every model compiled", f"{time.perf_counter() - began:.0f} s"
        waits = [timed(tab, "open", query=f"model={name}") + timed(tab, "step") for name in SHIPPED]
        yield "Then opening each model and its first Step", spread(waits)


def in_a_browser(student: Student) -> Iterator[Row]:
    play, pause = student.button("Play"), student.button("Pause")
    for model, size in PLAYED:
        student.go_to(f"model={model}&n_agents={size}&max_steps=100000&frames_per_second=60")
        student.press("Step")
        rates, pauses, spent = [], [], processor_seconds()
        for _ in range(PAUSES):
            play.click()
            rates.append(student.counter.evaluate(FRAMES_A_SECOND, SECONDS))
            pauses.append(student.counter.evaluate(LAST_CHANGE, [pause.element_handle(), QUIET_MS]))
        cost = 1000 * (processor_seconds() - spent) / student.step
        frames = (
            f"{statistics.median(rates):.0f} frames a second, at {cost:.0f} ms of processor each"
        )
        yield f"Play, {model}, {size:,} agents", f"{frames}; Pause {spread(pauses)}"

    student.go_to(FIGURE).look_at("Explore")
    began = time.perf_counter()
    student.button("Draw").click()
    student.page.get_by_text("Means of").wait_for()
    first = time.perf_counter() - began
    student.page.locator(".asking [aria-disabled=true]").wait_for()
    whole = time.perf_counter() - began
    yield "Explore, the echo-chamber figure", f"curves after {first:.1f} s, done in {whole:.1f} s"


def a_full_class(address: str) -> Iterator[Row]:
    """The tabs that are not busy press Step one after another, and then all at once."""
    with ExitStack() as stack:
        queries = [f"{FIGURE}&runs=500"] * EXPLORING + ["lesson=type-a"] * PLAYING
        queries += [f"model={name}" for name in SHIPPED] * TABS
        tabs = [stack.enter_context(LightTab(address, query)) for query in queries[:TABS]]
        over, busy = threading.Event(), 0
        for action, count in ("explore", EXPLORING), ("play", PLAYING):
            for tab in tabs[busy : busy + count]:
                worker = threading.Thread(target=keep_asking, args=(tab, action, over))
                worker.start()
                stack.callback(worker.join)
            stack.callback(over.set)
            busy += count
            who = f"{TABS} tabs, {EXPLORING} exploring" + f", {PLAYING} playing" * (
                busy > EXPLORING
            )
            waits = [timed(tab, "step") for _ in range(ROUNDS) for tab in tabs[busy:]]
            yield f"Step; {who}", spread(waits)
            yield f"The same, {TABS - busy} at once", spread(all_step(tabs[busy:]))


def keep_asking(tab: LightTab, action: str, over: threading.Event) -> None:
    """As the page does: 30 frames a second in play, and the panel four times a second."""
    tab.ask("look", panel="Explore" * (action == "explore"))
    panel_due = 0.0
    while not over.is_set():
        began = time.perf_counter()
        if not tab.ask(action, brief=began < panel_due)["status"]["going"][action]:
            tab.ask("reset")
        spent = time.perf_counter() - began
        panel_due = panel_due if began < panel_due else began + min(max(0.25, 8 * spent), 2)
        over.wait(max(0, 1 / 30 - spent) * (action == "play"))


def all_step(tabs: list[LightTab]) -> list[float]:
    waits: list[float] = []
    pressing = [
        threading.Thread(target=lambda tab: waits.append(timed(tab, "step")), args=[tab])
        for tab in tabs
    ]
    for each in pressing:
        each.start()
    for each in pressing:
        each.join()
    return waits


def timed(tab: LightTab, action: str, **details: Any) -> float:
    began = time.perf_counter()
    tab.ask(action, **details)
    return 1000 * (time.perf_counter() - began)


def spread(milliseconds: list[float]) -> str:
    return f"median {statistics.median(milliseconds):,.0f} ms, worst {max(milliseconds):,.0f} ms"


def processor_seconds() -> float:
    """Of the server and the browser together. Unlike the clock, it says little of other work."""
    return sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(recursive=True))


def time_stock(browser: Any, address: str) -> tuple[float, str]:
    """The frame rate, and how long Pause took to turn back into Play."""
    page = browser.new_page(viewport=WINDOW)
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    page.goto(address)
    network = page.locator(":has(> img.widget-image)").first
    network.wait_for()
    play, pause = (page.get_by_role("button", name=symbol) for symbol in ("▶", "❚❚"))
    play.click()
    rate = network.evaluate(FRAMES_A_SECOND, STOCK_SECONDS)
    began = time.perf_counter()
    pause.dispatch_event("click")
    with suppress(PlaywrightTimeout):
        play.wait_for(timeout=1000 * STOCK_SECONDS)
    waited = f"{1000 * (time.perf_counter() - began):,.0f} ms"
    return rate, waited if play.count() else f"not answered after {waited}"


@solara.component
def Page() -> None:
    """What a Mesa user would write, with the renderer that lays the network out only once."""
    from mesa.visualization import SolaraViz, SpaceRenderer
    from mesa.visualization.components import AgentPortrayalStyle

    from dashboard import hosting
    from models import MediaBiasModel

    def portray(agent: Any) -> Any:
        return AgentPortrayalStyle(color=(agent.belief @ agent.model.theta, 0.4, 0.4), size=10)

    def build() -> Any:
        hosting.configure()
        model = MediaBiasModel(n_agents=AGENTS, rng=1)
        return model, SpaceRenderer(model, "matplotlib").render(agent_portrayal=portray)

    model, renderer = solara.use_memo(build, [])
    SolaraViz(model, renderer)


if __name__ == "__main__":
    main()
