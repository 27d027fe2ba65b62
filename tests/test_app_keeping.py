"""The app loses nothing. Unless a keyboard is the point, it is tried on a phone, in Korean."""

import json
import os

import pytest
from pages import (
    KOREAN_PHONE,
    Files,
    choose_file,
    downloaded,
    go,
    go_offline,
    in_address,
    on_each_screen,
    pasted,
    pause,
    point,
    press,
    settled,
    tap,
)
from playwright.sync_api import expect
from support import DATA, SITE, SLIDE

import carom
from carom.web import link

SMALL = ["R...", "....", "..G."]
on_a_first_visit = pytest.mark.skipif("CAROM_OFFLINE" in os.environ, reason="this is a first visit")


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


def lines_of(count):
    return "".join(f'{{"id": "p{n}", "board": ["R{"." * n}G"]}}\n' for n in range(count))


def test_a_backup_restores_everything_in_another_browser(visit):
    page = visit(**KOREAN_PHONE)
    go(page, "open").get_by_role("button", name="24수 문제").tap()
    tap(go(page, "edit"), 15, 0)
    expect(page.locator("#name")).to_have_text("레벨 1")
    page.fill("#title", "<b>어려운 판</b>")  # and never confirmed
    level = in_address(page)
    press(pasted(page, lines_of(120)), "Right")
    go(page, "table").tap("#quarters [value='2B']")
    go(page, "judge").fill("#code", "def solution(board): ...")
    backup = downloaded(go(page, "open"), "#backup")

    choose_file(other := visit(), "carom-backup.json", backup[:-9])
    expect(other.locator("#notice")).to_contain_text("damaged")
    for _ in range(2):
        choose_file(settled(other), "carom-backup.json", backup)
        expect(other.locator("#notice")).to_contain_text("restored")
    expect(other.locator("#levels li")).to_contain_text(["1 of 120 solved", "<b>어려운 판</b>"])
    assert json.loads(downloaded(other, "#backup")) == json.loads(backup)
    assert carom.parse(downloaded(pause(other), "#export-levels").decode()) == level


@on_each_screen
def test_a_pack_is_played_to_its_end_over_reloads_and_double_taps(visit, app, screen):
    page = pasted(visit(**screen), lines_of(3))
    press(page, "Right")
    page.dblclick("#next-puzzle")
    settled(page).reload()
    expect(page.locator("#batch-choice option")).to_have_text(["✓ 1. p0", "2. p1", "3. p2"])
    expect(page.locator("#batch-choice")).to_have_value("1")
    press(settled(page), "Right")
    page.click("#next-puzzle")
    assert in_address(page).id == "p2"
    (page := page.context.new_page()).goto(app)
    expect(page.locator("#batch-choice")).to_have_value("2")
    press(settled(page), "Right")
    expect(page.locator("#win-text")).to_contain_text("That completes the pack of 3!")


def test_a_double_click_deletes_one_level_and_that_can_be_undone_after_a_reload(visit):
    page = visit()
    for count in (2, 3):
        pasted(page, lines_of(count))
    go(page, "open").locator("#levels .toggle").first.dblclick()
    settled(page).reload()
    expect(page.locator("#levels .toggle")).to_have_text(["Undo", "Delete"])
    page.click("#purge")
    expect(page.locator("#levels li")).to_have_count(1)
    page.click("#notice button")
    page.locator("#levels .deleted .toggle").click()
    expect(page.locator("#levels .toggle")).to_have_text(["Delete", "Delete"])


def test_two_tabs_and_a_reload_edit_one_level(visit):
    page = go(visit(SMALL), "edit")
    page.mouse.click(*point(page, 0, 1))
    settled(page).reload()
    page.mouse.click(*point(page, 0, 2))
    (other := page.context.new_page()).goto(settled(page).url.split("#")[0])
    go(other, "open").locator("#levels li > button").first.click()
    other.mouse.click(*point(go(pause(other), "edit"), 0, 3))
    expect(page.locator("#notice")).to_contain_text("another tab")
    assert in_address(page).board.blocks == ((0, 1), (0, 2), (0, 3))
    expect(go(page, "open").locator("#levels li")).to_have_count(1)


@pytest.mark.parametrize(
    ("name", "message"), [("QuotaExceededError", "is full"), ("SecurityError", "refuses to keep")]
)
def test_a_store_that_takes_nothing_is_reported(visit, name, message):
    page = go(visit(SMALL), "edit")
    script = "name => { Storage.prototype.setItem = () => { throw new DOMException('', name) } }"
    page.evaluate(script, name)
    page.mouse.click(*point(page, 0, 1))
    expect(page.locator("#notice")).to_contain_text(message)
    assert in_address(page).board.blocks == ((0, 1),)


@on_each_screen
@on_a_first_visit
def test_a_failed_download_gives_a_message_and_a_retry(chromium, app, screen):
    page = chromium.new_context(**screen).new_page()
    if SITE:
        Files.missing = ".wasm"
    else:
        page.route("**/store.js", lambda route: route.abort(), times=1)
    page.goto(app)
    expect(page.locator("#failed")).to_be_visible()
    Files.restore()
    page.tap("#retry")
    expect(page.locator("#optimum")).to_have_text("7")
    page.context.close()


@pytest.mark.skipif(not SITE, reason="only the static site downloads what searches")
@on_a_first_visit
def test_a_search_whose_download_failed_can_be_started_again(chromium, app):
    page = chromium.new_context(locale="en-GB", service_workers="block").new_page()
    # The later route is asked first, so only the worker that draws the board gets its file.
    page.route("**/*.wasm", lambda route: route.abort())
    page.route("**/*.wasm", lambda route: route.continue_(), times=1)
    page.goto(app)
    expect(page.locator("#traps")).to_have_text("?")
    expect(page.get_by_text("A file could not be downloaded. Try again.")).to_be_visible()
    page.unroute("**/*.wasm")
    page.click("#again")
    expect(page.locator("#optimum")).to_have_text("7")
    page.context.close()


def test_a_saved_backup_is_restored_whole(visit):
    page, saved = visit(), (DATA / "saved/backup-2.json").read_bytes()
    choose_file(page, "backup.json", saved)
    expect(page.locator("#levels li")).to_contain_text(["1 of 2 solved", "첫 레벨"])
    assert json.loads(downloaded(page, "#backup")) == json.loads(saved)
    expect(go(page, "judge").locator("#code")).to_have_value("def solution(board): ...")
    expect(go(page, "table").locator("#name")).to_have_text("Round 2")


def test_a_saved_store_of_the_second_version_opens_whole(visit):
    page, saved = visit(), json.loads((DATA / "saved/store-2.json").read_bytes())
    settled(page).evaluate("entries => Object.assign(localStorage, entries)", saved)
    page.reload()
    expect(go(page, "open").locator("#levels li")).to_contain_text(["1 of 2 solved", "첫 레벨"])
    backup = json.loads((DATA / "saved/backup-2.json").read_bytes())
    assert json.loads(downloaded(page, "#backup")) == backup
    expect(go(page, "table").locator("#name")).to_have_text("Round 2")


def test_a_saved_store_opens_and_a_newer_one_is_left_alone(visit):
    page, saved = visit(SMALL), (DATA / "saved/levels-1.json").read_text("utf-8")
    page.evaluate("text => localStorage.setItem('carom levels', text)", saved)
    page.evaluate("localStorage.setItem('carom draft', 'R.')")
    settled(page).reload()
    expect(go(page, "open").locator("#text")).to_have_value("R.")
    page.get_by_role("button", name="첫 레벨").click()
    assert in_address(page) == carom.parse(json.loads(saved)["levels"][0]["puzzle"])
    page.evaluate("localStorage.setItem('carom version', 3)")
    before = page.evaluate("({ ...localStorage })")
    go(page, "edit").mouse.click(*point(page, 0, 1))
    expect(page.locator("#notice")).to_contain_text("A newer Carom")
    after = page.evaluate("({ ...localStorage })")
    assert {name: after[name] for name in after if "/" in name}.items() <= before.items()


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

    page.reload()
    expect(page.locator("#optimum")).to_have_text("6")
