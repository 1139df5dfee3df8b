"""The page in Chromium, used as a student would."""

from playwright.sync_api import expect


def centre_of(student, label):
    box = student.page.locator(".drawing text").get_by_text(label, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_stepping_playing_pausing_and_resetting_one_tab_of_two(new_student):
    other, student = new_student(), new_student("n_agents=1000")  # only the front tab plays
    student.press("Step")
    assert student.step == 1
    student.button("Play").click()
    student.wait_for_step(20)
    student.press("Pause")
    paused_at = student.step
    student.press("Step")
    assert student.step == paused_at + 1
    other.page.bring_to_front()
    other.press("Step")
    student.page.bring_to_front()
    student.press("Reset")
    assert (student.step, other.step) == (0, 1)


def test_every_panel_of_every_model_draws(new_student):
    student = new_student()
    for title in ("Media bias", "Echo chamber", "Election", "Pavlov's dog"):
        student.follow(title)
        student.press("Step")
        student.page.get_by_label("Inspect").select_option(index=5)
        for tab in student.page.get_by_role("tab").all():
            tab.click()
            student.settle()
            student.page.get_by_role("tabpanel").locator(
                ".chart svg, .explanation, .hint, .listing"
            ).first.wait_for()
    student.page.go_back()
    student.page.get_by_text("A reconstruction, with defaults calibrated").first.wait_for()


def test_bad_values_get_a_message_beside_their_control(new_student):
    student = new_student("n_agents=lots&n_bins=1&colour=<b>red</b>&opponent_share=0.5")
    expect(student.page.locator("#setting-n_agents-problem")).to_contain_text("not a number")
    expect(student.page.locator("#setting-n_bins-problem")).to_be_visible()  # though folded away
    expect(student.page.locator(".banner.problem")).to_contain_text("no parameter 'colour'")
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


def test_tapping_an_agent_explains_it_and_tapping_a_link_flips_it(new_student):
    student = new_student("lesson=type-a", width=1024, height=768)
    page, inspector = student.page, student.page.get_by_test_id("inspector")
    (x, y), (other_x, _) = centre_of(student, "1"), centre_of(student, "2")
    page.touchscreen.tap((x + other_x) / 2, y)
    page.wait_for_url("**flip=0-1")
    page.reload()
    student.settle()
    student.press("Step")
    page.touchscreen.tap(*centre_of(student, "2"))
    student.settle()
    expect(inspector).to_contain_text("allies: 1, opponents: 1")
    expect(inspector).to_contain_text("After its peers")


def test_comparing_and_repeating_from_the_keyboard(new_student):
    student = new_student("model=election")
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


def test_keys_in_a_closed_list_choose_nothing_and_focus_outlasts_undo(new_student):
    student = new_student("lesson=type-a&flip=0-1")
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
