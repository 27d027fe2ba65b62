"""An answer from Python may redraw the page at any moment. That loses nothing the user enters."""

import pytest
from pages import go, in_address, settled
from playwright.sync_api import expect
from support import SLIDE

WALK = {"rules": "walk", "grid": ["R..", "..G"]}
TWO_ROBOTS = {
    "rows": 3,
    "cols": 3,
    "robots": {"red": [0, 0], "blue": [0, 2]},
    "goals": [{"cell": [2, 2], "robot": "blue"}],
}


def redraw(page):
    """A change of theme draws everything anew, and leaves the focus where it is."""
    page.locator("#theme").dispatch_event("click")
    settled(page)


def hold_changes_back(page):
    """They wait for their turn, as behind a slow answer, until the page calls `goOn`."""
    settled(page).evaluate("""async () => {
        const { inTurn } = await import("./session.js");
        inTurn(() => new Promise((resolve) => (window.goOn = resolve)));
    }""")


def press_by_mouse(page, control):
    control.hover()
    page.mouse.down()
    redraw(page)
    page.mouse.up()


def press_by_space(page, control):
    control.focus()
    page.keyboard.down("Space")
    redraw(page)
    page.keyboard.up("Space")


@pytest.mark.parametrize("slowly_press", [press_by_mouse, press_by_space])
def test_a_press_outlasts_a_redrawing(visit, slowly_press):
    page = settled(visit(SLIDE))
    slowly_press(page, page.locator("#pad [data-key=down]"))
    expect(page.locator("#count")).to_have_text("1")

    slowly_press(go(page, "edit"), page.get_by_role("checkbox", name="Must turn"))
    assert in_address(page).settings == {"must_turn": True}
    slowly_press(page, page.get_by_role("button", name="Erase"))
    expect(page.locator("#tools [aria-pressed=true]")).to_have_text("Erase")

    slowly_press(go(page, "table"), page.locator("#quarters [value='2B']"))
    expect(page.locator("#aim")).to_contain_text("Top right")


@pytest.mark.parametrize("selector", ["#options [data-option=breaks]", "#rows"])
def test_a_number_outlasts_a_redrawing_and_then_follows_the_puzzle(visit, selector):
    page = go(visit(WALK), "edit")
    field = page.locator(selector)
    before = field.input_value()
    field.fill("3")
    redraw(page)
    expect(field).to_have_value("3")
    expect(page.locator("#undo-edit")).to_be_disabled()
    field.press("Enter")
    expect(settled(page).locator("#undo-edit")).to_be_enabled()
    field.press("Control+z")
    expect(field).to_have_value(before)


def test_a_refused_number_is_taken_back(visit):
    page = go(visit(TWO_ROBOTS), "edit")
    page.fill("#cols", "1")  # Both robots would be pushed onto one cell.
    page.press("#cols", "Enter")
    expect(page.locator("#notice")).to_have_class("bad")
    expect(page.locator("#cols")).to_have_value("3")


@pytest.mark.parametrize(
    ("tab", "selector"), [("play", "#show-route"), ("edit", "[data-option=must_turn]")]
)
def test_a_tick_that_waits_for_its_turn_outlasts_a_redrawing(visit, tab, selector):
    page = go(visit(SLIDE), tab)
    hold_changes_back(page)
    page.click(selector)
    page.keyboard.press("Tab")
    page.keyboard.press("Digit4")  # In the editor, this picks another tool.
    page.evaluate("import('./session.js').then(({ changed }) => changed())")
    assert page.is_checked(selector)
    page.evaluate("goOn()")
    assert settled(page).is_checked(selector)


def test_a_button_that_is_redrawn_for_another_robot_takes_its_colour(visit):
    page = go(visit(TWO_ROBOTS), "edit")
    page.get_by_role("button", name="Robot", exact=True).click()
    third = page.locator("#colors button").nth(2)
    robots_colour = third.evaluate("button => getComputedStyle(button).backgroundColor")
    page.get_by_role("button", name="Goal", exact=True).click()
    expect(third).to_have_text("★")
    ink = page.evaluate("getComputedStyle(document.body).color")
    assert ink != robots_colour
    expect(third).to_have_css("background-color", ink)


def test_the_pad_moves_a_robot_whose_choice_waited_for_its_turn(visit):
    page = visit(TWO_ROBOTS)
    hold_changes_back(page)
    page.get_by_role("button", name="blue").click()
    page.click("#pad [data-key=down]")
    page.evaluate("goOn()")
    expect(page.locator("#spoken")).to_have_text("Move 1: blue down, to row 2, column 2")


def test_code_that_the_store_cannot_take_outlasts_a_redrawing(visit):
    page = go(visit(SLIDE), "judge")
    page.fill("#code", "kept")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('') } }")
    page.fill("#code", "kept, and more")
    page.locator("#code").blur()
    redraw(page)
    expect(page.locator("#code")).to_have_value("kept, and more")
