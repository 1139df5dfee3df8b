"""In Chromium, the page shows what the server runs, whatever becomes of their messages."""

from itertools import repeat

from playwright.sync_api import expect

from models import ElectionModel
from tests.dashboard.browsing import PATIENCE_SECONDS

SLOW = repeat([0.15])
TWICE = repeat([0, 0.2])  # the copy comes after later messages
LOST = [[]]


def winner(**settings):
    model = ElectionModel(rng=1, **settings)
    model.run()
    return f"No. {model.summary()['winner']}"


def steps_shown(student):
    panel = student.page.locator(".panel").first
    return student.step, int(panel.get_attribute("data-step"))


def test_a_typed_value_is_run_without_enter(visit, proxy):
    student = visit("model=pavlov&frames_per_second=60")
    proxy.meddle(replies=SLOW)
    for button, length in ("Play", 4), ("Run to the end", 50):
        student.control("max_steps").fill(str(length))
        student.button(button).click()
        expect(student.counter).to_have_text(str(length))
        student.wait_for_the_end()
    student.control("max_steps").fill("9")
    student.button("Repeat").click()
    student.page.get_by_text("of 200 done").wait_for()
    proxy.meddle()
    student.page.get_by_text("200 of 200 done").wait_for()
    assert "max_steps=9" in student.page.url


def test_play_does_not_start_behind_a_value_that_is_refused(visit, proxy):
    student = visit("model=pavlov")
    proxy.meddle(replies=LOST)  # so Play is surely pressed before the refusal comes
    student.control("max_steps").fill("-5")
    student.button("Play").click()
    expect(student.page.get_by_role("alert")).to_contain_text("The run still has 200")
    student.settle()
    assert student.step == 0


def test_a_change_or_a_flip_during_play_restarts_everything(visit, proxy):
    student = visit("lesson=type-a")
    at_rest = student.readout()
    proxy.meddle(replies=SLOW)
    for change in (
        lambda: student.type("learning_rate", "0.1"),
        lambda: student.page.get_by_label("Flip a link").select_option(index=1),
    ):
        student.button("Play").click()
        student.wait_for_step(20)
        change()
        student.settle()
        assert (steps_shown(student), student.readout()) == ((0, 0), at_rest)


def test_repeated_and_lost_messages_neither_add_steps_nor_lose_them(visit, proxy):
    student = visit("model=pavlov")
    proxy.meddle(requests=TWICE, replies=TWICE)
    for _ in range(5):
        student.button("Step").click()
    student.settle()
    for side in "requests", "replies":
        proxy.meddle(**{side: LOST})
        student.press("Step")
    assert proxy.lost.is_set()
    assert steps_shown(student) == (7, 7)


def test_a_setting_changed_as_the_connection_drops_is_the_one_that_runs(visit, proxy):
    student = visit("model=election&voters=fixed")
    proxy.meddle(requests=repeat([]))
    student.control("tamper").uncheck()
    assert proxy.lost.wait(PATIENCE_SECONDS)
    proxy.cut()
    expect(student.page.get_by_role("status")).to_contain_text("cannot be reached")
    student.button("Run to the end").click()
    proxy.meddle()
    proxy.mend()
    student.wait_for_the_end()
    expect(student.control("tamper")).not_to_be_checked()
    assert student.readout()["Winner"] == winner(voters="fixed", tamper=False)
    assert not student.readout()["Winner"].startswith(winner(voters="fixed"))


def test_after_a_lost_reply_a_model_is_painted_on_its_own_network(visit, proxy):
    student = visit("model=election")
    proxy.meddle(replies=repeat([]))
    student.button("Lessons").click()
    student.page.get_by_role("link", name="Echo chamber", exact=True).click()
    assert proxy.lost.wait(PATIENCE_SECONDS)
    proxy.cut()
    proxy.meddle()
    proxy.mend()
    student.press("Step")
    expect(student.page.get_by_role("img", name="A network of 1001 nodes")).to_be_visible()
    assert "model=echo-chamber" in student.page.url
    assert steps_shown(student) == (1, 1)


def test_controls_show_what_the_runs_use(visit):
    student = visit("lesson=tampered-poll")
    student.control("poll_floor").select_option("maximum")
    student.settle()
    expect(student.control("poll_floor")).to_have_value("maximum")
    student.type("confidence", "9")
    for voters in "neural", "fixed":
        student.control("voters").select_option(voters)
        student.settle()
    expect(student.control("confidence")).to_have_value("9")
    student.control("compared").select_option("confidence")
    student.settle()
    student.control("voters").select_option("neural")
    expect(student.page.locator("#setting-voters-problem")).to_contain_text("Run B")
    expect(student.control("voters")).to_have_value("fixed")


def test_back_undoes_each_change_with_its_own_file_and_a_reload_asks_for_it(visit):
    student = visit("model=media-bias")
    page, pair, three = student.page, "source,target\na,b\n", "source,target\na,b\nb,c\n"
    student.upload("network", "class.csv", pair)
    page.get_by_label("Flip a link").select_option(index=1)
    page.wait_for_url("**flip=0-1")
    student.upload("network", "class.csv", three)
    page.get_by_role("img", name="A network of 3 nodes").wait_for()
    page.go_back()
    page.get_by_role("img", name="A network of 2 nodes").wait_for()
    page.route("**/echarts.min.js*", lambda route: route.abort(), times=1)
    page.reload()
    page.get_by_role("heading", name="This link needs class.csv").wait_for()
    student.upload("network", "class.csv", pair)
    student.button("Undo 1 flip").wait_for()
    expect(page.locator(".chart svg")).to_be_visible()  # though its library was lost once


def test_watching_a_seed_keeps_the_repeat_that_found_it(visit):
    student = visit("lesson=black-swans")
    student.button("Repeat").click()
    student.page.get_by_text("200 of 200 done").wait_for()
    student.page.get_by_role("button", name="Watch run").first.click()
    student.run_to_the_end()
    assert "seed=12&" not in student.page.url
    assert student.readout()["Winner"].endswith("(ghost)")
    expect(student.page.get_by_test_id("repeat")).to_contain_text("a sweep from seed 12")
