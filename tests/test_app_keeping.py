"""The app loses nothing. Unless a keyboard is the point, it is tried on a phone, in Korean."""

import json
import os
from pathlib import Path

import pytest
from pages import KOREAN_PHONE, go, go_offline, in_address, point, press, settled, tap
from playwright.sync_api import expect
from support import DATA, SITE, SLIDE

import carom
from carom.web import link

SMALL = ["R...", "....", "..G."]


def pasted(page, text):
    go(page, "open").fill("#text", text)
    page.click("#paste button.primary")
    expect(page.locator("#play")).to_be_visible()
    return settled(page)


def test_the_attempt_outlasts_the_editor_the_solution_a_restart_and_another_puzzle(visit):
    page = visit(SLIDE, **KOREAN_PHONE)
    count, position = page.locator("#count"), page.locator("#position")
    expect(page.locator("#optimum")).to_have_text("7")
    tap(page, 0, 4)
    tap(page, 1, 4)
    expect(count).to_have_text("2")
    mine = position.text_content()
    for button in ("#step-on", "#step-on", "#step-back", "#step-out", "#restart", "#undo"):
        settled(page).tap(button)
    go(page, "edit")
    tap(page, 4, 6)
    page.tap("#undo-edit")
    go(page, "open").locator("#examples button").nth(1).tap()
    expect(count).to_have_text("0")
    page.go_back()
    expect(position).to_have_text(mine)
    page.reload()
    expect(position).to_have_text(mine)
    assert in_address(page) == carom.parse(SLIDE)


def test_the_address_is_never_without_its_moves_and_is_not_written_too_often(visit, app):
    page = visit(["R..", "...", ".G."])
    page.context.add_init_script("""
        window.written = [];
        const write = history.replaceState.bind(history);
        history.replaceState = (...given) => (written.push(given[2]), write(...given));""")
    press(page, "Right")
    settled(page).reload()
    expect(page.locator("#count")).to_have_text("1")
    assert all("&moves=3" in hash for hash in page.evaluate("written"))
    press(page, "Left Right " * 55)
    expect(page.locator("#count")).to_have_text("111")
    assert page.evaluate("written.length") < 100
    page.reload()
    expect(page.locator("#count")).to_have_text("111")


def test_levels_are_kept_under_a_name_and_exported_together(visit, app):
    page = visit(**KOREAN_PHONE)
    go(page, "open").get_by_role("button", name="24수 문제").tap()
    go(page, "edit")
    tap(page, 15, 0)
    expect(page.locator("#name")).to_have_text("레벨 1")
    page.fill("#title", "<b>어려운 판</b>")
    page.press("#title", "Enter")
    pasted(page, '{"id": "a", "board": ["R..G"]}\n{"id": "b", "board": ["R.", ".G"]}')
    go(page, "edit")
    tap(page, 0, 1)
    for index in (1, 0):
        settled(page).select_option("#batch-choice", index=index)
    assert in_address(page) == carom.parse("RD.G")
    (page := page.context.new_page()).goto(app)
    levels = go(page, "open").locator("#levels li")
    expect(levels).to_contain_text(["a", "<b>어려운 판</b>"])
    levels.first.get_by_role("button", name="삭제").tap()
    page.tap("#notice button")
    expect(levels).to_have_count(2)
    with page.expect_download() as download:
        page.tap("#export-levels")
    assert [p.id for p in carom.load_all(Path(download.value.path()))] == ["a", "<b>어려운 판</b>"]


def test_a_saved_store_opens_and_a_newer_one_is_left_alone(visit):
    page, saved = visit(SMALL), (DATA / "saved/levels-1.json").read_text("utf-8")
    page.evaluate("text => localStorage.setItem('carom levels', text)", saved)
    go(page, "open").get_by_role("button", name="첫 레벨").click()
    assert in_address(page) == carom.parse(json.loads(saved)["levels"][0]["puzzle"])
    page.evaluate("localStorage.setItem('carom levels', '{\"version\": 2}')")
    go(page, "edit").mouse.click(*point(page, 0, 1))
    expect(page.locator("#notice")).to_contain_text("cannot keep the level")
    assert page.evaluate("localStorage.getItem('carom levels')") == '{"version": 2}'


def test_a_puzzle_to_order_does_not_replace_what_is_being_edited(visit):
    page = visit(SMALL, **KOREAN_PHONE)
    go(page, "open").tap("#order-box summary")
    page.evaluate("""() => {
        document.getElementById("order").requestSubmit();
        document.getElementById("tab-edit").click();
    }""")
    expect(page.locator("#notice")).to_contain_text("내 레벨에")
    assert in_address(page) == carom.parse(SMALL)
    page.tap("#notice button")
    assert in_address(page).board.rows == 10


def test_undo_from_a_size_field_brings_back_the_contents_on_any_keyboard(visit):
    page = visit(SLIDE)
    go(page, "edit").fill("#rows", "2")
    page.press("#rows", "Enter")
    assert in_address(page).board.rows == 2
    german_z = {"key": "z", "code": "KeyY", "ctrlKey": True, "bubbles": True}
    page.dispatch_event("#rows", "keydown", german_z)
    assert in_address(page) == carom.parse(SLIDE)
    expect(page.locator("#rows")).to_have_value("5")


def test_text_that_is_dragged_inside_the_box_is_left_to_the_browser(visit):
    page = visit(SLIDE)
    go(page, "open").fill("#text", "R..\n..G")
    assert page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.setData("text", "R");
        const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
        return document.getElementById("text").dispatchEvent(event);
    }""")
    expect(page.locator("#text")).to_have_value("R..\n..G")


def test_links_and_batches_as_they_arrive(visit, app):
    page, hash = visit(**KOREAN_PHONE), f"#puzzle={link.write(carom.parse(SLIDE))}&moves=1.2"
    page.goto(f"{app}{hash}).")
    expect(page.locator("#count")).to_have_text("2")
    pasted(page, f"이거 풀어 봐 (https://example.org/carom/{hash}.0.0), 어려워")
    expect(page.locator("#count")).to_have_text("3")
    expect(page.locator("#notice")).to_contain_text("4번째 이동")
    pasted(page, '{"board": ["R.G"]}\n{"board": ["R?G"]}\n{"board": ["G.R"]}')
    expect(page.locator("#batch-choice option")).to_have_count(2)
    expect(page.locator("#notice")).to_contain_text("2행")
    expect(page.locator("#notice")).not_to_contain_text("--")


@pytest.mark.skipif(not SITE or "CAROM_OFFLINE" in os.environ, reason="for the site, while online")
def test_the_site_shows_something_at_once_and_works_offline_after_one_visit(visit, app):
    page = visit()
    go_offline(page)
    page.goto(f"{app}#puzzle=A439+40+C7079289+39", wait_until="domcontentloaded")
    expect(page.locator("#loaded")).to_be_visible()
    expect(page.locator("#optimum")).to_have_text("6")
