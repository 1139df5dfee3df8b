"""In Chromium: what is drawn can be read, on any screen and once it is saved."""

import io
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from dashboard.colours import BLUE, ORANGE
from dashboard.lessons import LESSONS

ONE_OF_EACH_PLOT = ("type-a", "capture", "more-ties", "backfire", "blackout", "dog", "unfollow")
BOXES = """elements => elements.map((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return { left, top, right, bottom, text: element.textContent };
})"""


def boxes(locator):
    return locator.evaluate_all(BOXES)


def overprinted(texts):
    """Pairs of texts that overlap by more than the space round their letters."""
    return [
        (one["text"], other["text"])
        for one, other in combinations(texts, 2)
        if min(one["right"], other["right"]) - max(one["left"], other["left"]) > 1
        and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 3
    ]


def cut_off(texts, frame):
    return [
        text["text"]
        for text in texts
        if min(text[side] - frame[side] for side in ("left", "top")) < -2
        or max(text[side] - frame[side] for side in ("right", "bottom")) > 2
    ]


@pytest.mark.parametrize(
    ("width", "height", "names"), [(390, 780, ONE_OF_EACH_PLOT), (1024, 640, LESSONS)]
)
def test_the_lessons_fit_the_screen(visit, width, height, names):
    student = visit("lesson=dog", width=width, height=height)
    page = student.page
    for lesson in map(LESSONS.get, names):
        student.follow(lesson.title)
        expect(page.get_by_role("heading", name=lesson.question)).to_be_in_viewport()
        expect(page.get_by_role("complementary")).to_be_hidden()
        student.press("Step")
        page.locator(".chart text").first.wait_for()
        window = {"left": 0, "top": 0, "right": width, "bottom": height}
        assert not cut_off(boxes(page.locator(".transport button, header button")), window)
        figures = boxes(page.locator("figure"))
        assert min(box["right"] - box["left"] for box in figures) >= 300
        assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
        if width > 760:
            assert not cut_off(figures, boxes(page.locator("main"))[0])
            assert len({box["top"] for box in boxes(page.locator(".transport button"))}) == 1
        chart = page.locator(".chart").first
        assert not cut_off(boxes(chart), boxes(page.get_by_role("tabpanel"))[0]), lesson.name
        assert not overprinted(boxes(chart.locator("text"))), lesson.name
        assert not cut_off(boxes(chart.locator("text")), boxes(chart)[0]), lesson.name


def test_an_even_split_looks_even_where_nodes_overlap(visit):
    student = visit("model=echo-chamber&network=small_world&credibility=random")
    student.run_to_the_end()
    picture = Image.open(io.BytesIO(student.page.locator(".drawing").screenshot())).convert("RGB")
    # A pixel is a colour's if it is at least half as blue, or as red, as that colour is.
    blueness = np.asarray(picture, int) @ [-1, 0, 1]
    blue, orange = (
        np.count_nonzero(blueness / np.dot(list(bytes.fromhex(colour[1:])), [-1, 0, 1]) > 0.5)
        for colour in (BLUE, ORANGE)
    )
    assert blue / (blue + orange) == pytest.approx(0.5, abs=0.1)


def test_a_chain_shows_its_links(visit):
    student = visit("model=media-bias&network=1%2B2+2-3+3%2B4+4-5", width=390, height=780)
    student.page.locator(".drawing text").first.wait_for()
    picture = Image.open(io.BytesIO(student.page.locator(".drawing").screenshot())).convert("RGB")
    hostile = abs(np.asarray(picture, int) - [0xA3, 0x40, 0x6F]).max(axis=2) < 30
    assert hostile.sum() > 2 * 10 * 2  # pixels: two links, each with a dash and more


def test_a_class_of_sixty_is_named_on_a_phone_and_a_chosen_user_among_a_thousand(visit):
    student = visit("model=echo-chamber", width=390, height=780)
    names = student.page.locator(".names text")
    student.page.get_by_label("Inspect").select_option("500")
    expect(names).to_have_text(["500"])
    rows = [f"Pupil {one},Pupil {(one + gap) % 60}" for one in range(60) for gap in (1, 7)]
    student.upload("network", "class.csv", "\n".join(["source,target", *rows]))
    expect(names).to_have_count(60)
    assert not overprinted(boxes(names))
    assert not cut_off(boxes(names), boxes(student.page.locator(".drawing"))[0])


def test_saved_figures_are_whole_on_a_phone_and_say_how_they_were_made(visit, context):
    student = visit("lesson=tampered-poll", width=390, height=780)
    student.run_to_the_end()
    buttons = student.page.get_by_role("button", name="as SVG").all()
    files = dict(student.saved(button) for button in buttons)
    assert list(files) == [
        f"election-seed1-{run}-step10-{figure}.svg"
        for run in "AB"
        for figure in ("network", "votes-and-poll")
    ]
    address = student.page.url
    viewer = context.new_page()
    for name, svg in files.items():
        assert address in "".join(ElementTree.fromstring(svg).itertext())
        viewer.set_content(svg.decode())
        texts = boxes(viewer.locator("text"))
        assert not cut_off(texts, boxes(viewer.locator("svg"))[0])
        assert "network" in name or not overprinted(texts)
    viewer.close()


def test_a_users_text_stays_text_on_the_page_and_in_its_files(visit):
    student, label = visit("model=media-bias"), "<img src=x>{{1+1}}"
    student.control("network")
    student.upload("network", "links.csv", f"source,target\n{label},b&c\nb&c,Chloé\n")
    student.page.locator(".report").get_by_text("links.csv").wait_for()
    student.press("Step")
    student.upload("network", "links.csv", "%PDF-")
    student.page.locator("#setting-network-problem").get_by_text("PDF").wait_for()
    assert student.step == 1
    for figure in ("Network", "Mean beliefs"):
        _, svg = student.saved(student.button(f"Save {figure} as SVG"))
        assert "b&c" in "".join(ElementTree.fromstring(svg).itertext())
        _, png = student.saved(student.button(f"Save {figure} as PNG"))
        assert len(Image.open(io.BytesIO(png)).getcolors(2**24)) > 50
    student.page.get_by_label("Inspect").select_option(label=label)
    student.page.get_by_role("heading", name=f"Agent {label}").wait_for()
    student.press("Download")
    _, table = student.saved(student.page.get_by_role("button", name="Agents now"))
    assert table.startswith(b"\xef\xbb\xbfnode,")
    assert label in table.decode()
    student.press("Share")
    expect(student.page.get_by_test_id("share")).to_contain_text(student.page.url)
