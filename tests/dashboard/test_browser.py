"""The page in Chromium, used as a student would."""

from playwright.sync_api import expect

from tests.dashboard.light_tab import LightTab


def centre_of(student, label):
    box = student.page.locator(".drawing text").get_by_text(label, exact=True).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_stepping_playing_pausing_and_resetting_one_tab_of_two(visit, address):
    student = visit("model=media-bias&n_agents=1000")
    student.press("Step")
    assert student.step == 1
    student.button("Play").click()
    student.wait_for_step(20)
    student.press("Pause")
    paused_at = student.step
    student.press("Step")
    assert student.step == paused_at + 1
    with LightTab(address, "model=media-bias&n_agents=1000") as other:
        other.ask("step")
        student.press("Reset")
        assert (student.step, other.ask("look")["status"]["step"]) == (0, 1)


def test_every_panel_of_every_model_draws(visit):
    student = visit("model=media-bias")
    for title in ("Media bias", "Echo chamber", "Election", "Pavlov's dog", "Unfollowing"):
        student.follow(title)
        student.press("Step")
        student.page.get_by_label("Inspect").select_option(index=5)
        for tab in student.page.get_by_role("tab").all():
            tab.click()
            student.settle()
            student.page.get_by_role("tabpanel").locator(
                ".chart svg, .explanation, .hint, .listing"
            ).first.wait_for()
    student.page.evaluate("history.go(-2)")
    student.page.get_by_text("A reconstruction, with defaults calibrated").first.wait_for()


def test_bad_values_get_a_message_beside_their_control(visit):
    student = visit("model=media-bias&n_agents=lots&n_bins=1&size=<b>red</b>&opponent_share=0.5")
    expect(student.page.locator("#setting-n_agents-problem")).to_contain_text("not a number")
    expect(student.page.locator("#setting-n_bins-problem")).to_be_visible()  # though folded away
    expect(student.page.locator(".banner.problem")).to_contain_text("no parameter 'size'")
    student.press("Step")
    student.type("n_agents", "999999")
    expect(student.control("n_agents")).to_have_accessible_description(
        "Number of learners. Agents = 999999 is too large: a tab allows up to 5,000. "
        "For more, use a sweep or Python. The run still has 100."
    )
    assert student.step == 1
    student.type("n_agents", "40")
    expect(student.page.get_by_role("alert")).to_have_count(0)
    assert student.page.url.endswith("?model=media-bias&seed=1&opponent_share=0.5&n_agents=40")


def test_tapping_an_agent_explains_it_and_tapping_a_link_flips_it(visit):
    student = visit("lesson=type-a", width=1024, height=768)
    page, inspector = student.page, student.page.get_by_test_id("inspector")
    (x, y), (other_x, _) = centre_of(student, "1"), centre_of(student, "2")
    page.touchscreen.tap((x + other_x) / 2, y)
    page.wait_for_url("**flip=0-1")
    student.settle()
    student.press("Step")
    page.touchscreen.tap(*centre_of(student, "2"))
    student.settle()
    expect(inspector).to_contain_text("allies: 1, opponents: 1")
    expect(inspector).to_contain_text("After its peers")


def test_comparing_and_repeating_from_the_keyboard(visit):
    student = visit("model=election")
    keyboard = student.page.keyboard
    student.button("Play").focus()
    while not student.button("Compare").evaluate("e => e === document.activeElement"):
        keyboard.press("Tab")
    keyboard.press("Enter")
    student.page.get_by_role("heading", name="B · Tampering: Off").wait_for()
    keyboard.press("s")
    student.settle()
    assert student.step == 1
    keyboard.press("Tab")
    keyboard.press("Enter")
    student.page.get_by_text("200 of 200 done").wait_for()
    expect(student.page.get_by_test_id("repeat").first).to_contain_text("reconstruction")


def test_keys_in_a_closed_list_choose_nothing_and_focus_outlasts_undo(visit):
    student = visit("lesson=type-a&flip=0-1")
    page, address, links = student.page, student.page.url, student.page.get_by_label("Flip a link")
    student.control("network").press("s")
    for field in (student.control("network"), links):
        field.press("ArrowDown")
        page.keyboard.press("Escape")
    student.settle()
    assert (page.url, student.step) == (address, 1)
    student.button("Undo 1 flip").press("Enter")
    expect(student.button("Undo 1 flip")).to_have_count(0)
    expect(links).to_be_focused()


def test_forking_with_a_tapped_agent_and_sliding_back(visit):
    student = visit("model=degroot&network=1%2B2+2%2B3&max_steps=9")
    page = student.page
    student.press("Step")
    student.press("Fork here")
    student.control("compared").select_option("intervention")
    student.press("Pick on the network")
    page.touchscreen.tap(*centre_of(student, "3"))
    page.wait_for_url("**fork=1&compare=intervention:zealot*pick=2")
    student.run_to_the_end()
    expect(page.locator(".chart text", has_text="Fork")).to_have_count(2)
    assert student.readout(0) != student.readout(1)
    page.get_by_label("Go to step").fill("0")
    student.settle()
    assert (student.step, student.readout(0)) == (0, student.readout(1))


def test_exploring_and_watching_a_dot(visit):
    student = visit("lesson=camps&runs=2&max_steps=3&frames_per_second=60")
    student.look_at("Explore")
    student.page.get_by_label("in steps of").fill("0.45")
    student.button("Draw").click()
    student.page.get_by_text("2 of 2 done").wait_for()
    student.settle()
    dots = student.page.locator(".chart path[d*=A]")
    expect(dots).to_have_count(2)
    box = dots.last.bounding_box()
    student.page.mouse.click(box["x"], box["y"])
    student.wait_for_the_end()
    assert "bound=0.5&" in student.page.url


def test_a_users_file_is_read_copied_broken_and_mended(visit, served_file, context):
    student, text = visit("model=rumour.py"), served_file.read_text()
    page = student.page
    student.press("Step")
    page.get_by_label("Inspect").select_option("3")
    student.press("listen()")
    expect(page.locator(".line.marked").first).to_contain_text("def listen(self):")
    context.grant_permissions(["clipboard-read"])
    student.press("Copy as Python")
    assert "model.run(1)" in page.evaluate("navigator.clipboard.readText()")
    served_file.write_text(text.replace("self.heard = 0", "self.heard = nought"))
    expect(page.get_by_role("alert")).to_contain_text("rumour.py, line 15: NameError")
    served_file.write_text(text)
    expect(student.counter).to_have_text("1")


def test_picking_the_columns_of_an_unclear_file(visit):
    student = visit("model=degroot")
    student.upload("network", "class.csv", "Ann,Bo,Cy\nBo,Cy,Di\nCy,Ann,Bo\nDi,Ann,Cy\n")
    student.page.get_by_label("Column 2").select_option("From")
    student.page.get_by_label("Column 1").select_option("To")
    student.press("Use these columns")
    student.control("directed").select_option("true")
    expect(student.page.locator(".links .arrows")).to_be_visible()
    assert "network_columns=1,0" in student.page.url
