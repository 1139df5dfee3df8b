"""Time the dashboard in Chromium, beside Mesa's stock SolaraViz: `python -m benchmarks.dashboard`.

Both draw a media-bias network of 1,000 agents, a step to a frame; ours draws a plot as well. The
browser and the server share this machine, so with many tabs the browser takes most of it.
"""

import statistics
import time
from contextlib import suppress
from typing import Any

import solara
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from tests.dashboard.browsing import PATIENCE_SECONDS, Student, chromium, serving

AGENTS = 1000
WINDOW = {"width": 1366, "height": 768}
PAUSES, SECONDS, STOCK_SECONDS = 5, 3, 20
QUIET_MS = 1000  # with no new frame, after which a run counts as paused
TABS, PLAYING, STEPS = 30, 10, 10
STOCK = ("solara", "run", "benchmarks.dashboard", "--production", "--no-check-version")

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

# Clicks, and gives the milliseconds until the first change is painted.
FIRST_CHANGE = """async (element, button) => {
    const last = element.textContent, began = performance.now();
    button.click();
    while (element.textContent === last) await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""


def main() -> None:
    with chromium() as browser:
        with serving() as address:
            student = Student(browser.new_page(viewport=WINDOW), address).open(f"n_agents={AGENTS}")
            student.press("Step")
            buttons = student.button("Play"), student.button("Pause")
            report("Opinion Lab", *play_and_pause(student.counter, *buttons))
            student.page.close()
            waits = spread(step_in_a_full_class(browser, address))
            print(f"Step, with {TABS} tabs open and {PLAYING} playing: {waits}", flush=True)
        with serving(STOCK) as address:
            report("Stock SolaraViz", *time_stock(browser, address))


def report(name: str, rate: float, pause: str) -> None:
    frames = f"{rate:.1f} frames a second"
    print(f"{name}, {AGENTS:,} agents: {frames}; Pause {pause}", flush=True)


def spread(milliseconds: list[float]) -> str:
    return f"median {statistics.median(milliseconds):,.0f} ms, worst {max(milliseconds):,.0f} ms"


def play_and_pause(shown: Any, play: Any, pause: Any) -> tuple[float, str]:
    """The median frame rate, and how long the picture went on changing after each Pause."""
    rates, pauses = [], []
    for _ in range(PAUSES):
        play.click()
        rates.append(shown.evaluate(FRAMES_A_SECOND, SECONDS))
        pauses.append(shown.evaluate(LAST_CHANGE, [pause.element_handle(), QUIET_MS]))
    return statistics.median(rates), spread(pauses)


def step_in_a_full_class(browser: Any, address: str) -> list[float]:
    """Every tab has the default model, and a window of its own: one behind another hardly plays."""
    students = [Student(browser.new_page(viewport=WINDOW), address).open() for _ in range(TABS)]
    for student in students[:PLAYING]:
        student.button("Play").dispatch_event("click")
    waits = [
        student.counter.evaluate(FIRST_CHANGE, student.button("Step").element_handle())
        for student in students[-STEPS:]
    ]
    if not all(student.step for student in students[:PLAYING]):
        raise RuntimeError("a tab that should have been playing took no step")
    for student in students:
        student.page.close()
    return waits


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
