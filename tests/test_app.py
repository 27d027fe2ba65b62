"""The app, in a real browser."""

import json
import re
from pathlib import Path

import pytest
from pages import drag, go, in_address, paste, point, press, settled, tab
from PIL import Image
from playwright.sync_api import expect
from support import DATA, ENDLESS, EXAMPLES, PIVOT, SITE, SLIDE

import carom
from carom.web import server as web_server


def test_paste_and_solve(visit):
    page = visit("R.G")
    paste(page, f"solution({PIVOT})")
    expect(page.locator("#optimum")).to_have_text("7")
    expect(page.locator("#board .arrows, #solution li")).to_have_count(0)
    page.check("#show-route")
    expect(page.locator("#solution li")).to_have_count(7)
    expect(page.locator("#board .arrows polygon")).to_have_count(7)


@pytest.mark.parametrize(
    ("board", "keys", "last"),
    [
        (SLIDE, "Down Down Left Up Left Down Right Up", "red up, to row 1, column 3"),
        (PIVOT, "Right z Down Down Down c Right", "red right, to row 4, column 3; row 4, column 4"),
    ],
)
def test_play_a_contest_example_to_a_win_by_keyboard(visit, board, keys, last):
    page = visit(board)
    expect(page.locator("#optimum")).to_have_text("7")
    press(page, keys)
    expect(page.locator("#win-text")).to_have_text("Solved in 7 moves. Nobody can do better!")
    expect(page.locator("#spoken")).to_have_text(f"Move 7: {last}")
    press(page, "u u")
    expect(page.locator("#count")).to_have_text("5")


def test_play_by_click_swipe_and_tap_at_phone_width(visit):
    page = visit(SLIDE, viewport={"width": 360, "height": 700}, has_touch=True)
    page.touchscreen.tap(*point(page, 1, 6))
    expect(page.locator("#count")).to_have_text("1")
    drag(page, (4, 5), (4, 2))
    page.get_by_role("button", name="up", exact=True).click()
    expect(page.locator("#spoken")).to_have_text("Move 3: red up, to row 0, column 2")
    for name in ("Table", "Edit", "Open", "Share"):
        tab(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_hint_leads_on_from_anywhere_or_says_stuck(visit):
    page = visit(carom.load(EXAMPLES / "level.txt"))
    press(page, "Down h")
    expect(page.locator("#notice")).to_have_text("Hint: up. From here it takes 8 moves.")
    press(page, "Left h")
    expect(page.locator("#notice")).to_contain_text("You are stuck")


def test_an_edit_changes_the_optimum_and_can_be_undone(visit):
    page = visit(["R...", "....", "..G."])
    tab(page, "Edit")
    expect(page.locator("#optimum")).to_have_text("No route")
    expect(page.locator("#traps")).to_have_text("4")
    page.mouse.click(*point(page, 2, 3))
    expect(page.locator("#optimum")).to_have_text("2")
    expect(page.locator("#traps")).to_have_text("0")
    press(page, "Control+z")
    expect(page.locator("#optimum")).to_have_text("No route")
    press(page, "Control+y")
    expect(page.locator("#optimum")).to_have_text("2")
    page.mouse.click(*point(page, 0, 0))
    expect(page.locator("#notice")).to_contain_text("red starts on a block")
    assert in_address(page) == carom.parse(["R...", "....", "..GD"])


def test_every_element_can_be_edited_by_keyboard(visit):
    page = visit(["R...", "....", "...G"])
    tab(page, "Edit")
    press(page, "Right 4 Enter Right 5 Enter Right 6 Enter Enter Down Shift+ArrowLeft")
    press(page, "Down 1 Enter Left Enter Left 7")
    page.get_by_role("button", name="blue").press("Enter")
    page.locator("#board").press("Enter")
    page.get_by_role("checkbox", name="Must turn").press("Space")
    assert in_address(page) == carom.parse(
        {
            "rows": 3,
            "cols": 4,
            "floor": [[0, 1]],
            "holes": [[0, 2]],
            "must_turn": True,
            "walls": [[1, 2, "right"]],
            "barriers": [{"cell": [0, 3], "slant": "\\", "color": "red"}],
            "robots": {"red": [0, 0], "blue": [2, 1]},
            "goals": [{"cell": [2, 2], "robot": "red"}],
        }
    )


def test_a_reload_loses_nothing(visit):
    page = visit(PIVOT)
    press(page, "Right z")
    expect(page.locator("#count")).to_have_text("2")
    tab(page, "Open")
    page.fill("#text", "half a boa")
    before = page.locator("#position").text_content()
    page.reload()
    expect(page.locator("#count")).to_have_text("2")
    expect(page.locator("#position")).to_have_text(before)
    expect(page.locator("#text")).to_have_value("half a boa")


def test_bad_input_shows_the_readers_message_and_keeps_the_text(visit):
    page = visit(SLIDE)
    paste(page, "R..\n.X.\n..G")
    expect(page.locator("#paste-error")).to_contain_text("line 2, column 2: 'X' is not a cell")
    expect(page.locator("#text")).to_have_value("R..\n.X.\n..G")
    assert page.evaluate("document.activeElement.selectionStart") == 5
    assert in_address(page) == carom.parse(SLIDE)
    page.evaluate("location.hash = '#puzzle=1.eJyr'")
    expect(page.locator("#notice")).to_contain_text("damaged")


def test_markup_in_an_id_or_a_name_stays_text(visit):
    markup = '</svg><img id="planted" src="x" onerror="alert(1)">'
    robots = {markup: [0, 0], "__proto__": [1, 1]}
    record = {"id": markup, "rows": 2, "cols": 3, "robots": robots}
    page = visit()
    paste(page, json.dumps(record | {"goals": [{"cell": [0, 2], "robot": markup}]}))
    expect(page.locator("#name")).to_have_text(markup)
    expect(page.locator("#optimum")).to_have_text("1")
    press(page, "Right")
    expect(page.locator("#spoken")).to_contain_text(markup)
    tab(page, "Edit")
    assert page.locator("#planted").count() == 0


def test_a_long_search_shows_its_bound_and_can_be_stopped_and_begun_again(visit, server):
    def all_searches_end():
        """On the static site, the last answer shows that."""
        taken = [server.searches.acquire(timeout=20) for _ in range(web_server.MAX_SEARCHES)]
        server.searches.release(sum(taken))
        return all(taken)

    page = visit(ENDLESS)
    expect(page.locator("#bound")).to_contain_text("Searching: at least")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#optimum")).to_have_text(re.compile(r"≥ \d+"))
    assert all_searches_end()
    page.get_by_role("button", name="Search again").click()
    expect(page.locator("#bound")).to_be_visible()
    tab(page, "Edit")
    page.get_by_role("checkbox", name="Must turn").check()
    expect(page.locator("#bound")).to_be_visible()
    page.get_by_role("button", name="Sliding").click()
    expect(page.locator("#optimum")).to_have_text("2")
    assert all_searches_end()


def test_a_pack_to_order_with_the_new_tiles_played_and_edited(visit):
    tab(page := visit(), "Open")
    page.get_by_text("Generate one to order").click()
    for name, value in (("moves", "3-5"), ("count", "2"), ("like", "?????\n" * 4)):
        page.locator(f"[name={name}]").fill(value)
    for label in ("Ever longer", "The goal catches", "Teleporter"):
        page.locator("#order").get_by_label(label).check()
    page.get_by_role("button", name="Generate").click()
    expect(page.locator("#optimum")).to_have_text("3")
    press(settled(page), str(carom.solve(level := in_address(page)).moves).title())
    page.click("#next-puzzle")
    expect(page.locator("#optimum")).to_have_text("5")
    assert level.board.tiles >= {"floor", "teleporters"}
    tab(page := visit("R.../...G"), "Edit")
    for tool, cells in (("Teleporter", [(0, 2), (1, 1)]), ("One-way", [(1, 0), (1, 0)])):
        page.locator("#tools").get_by_role("button", name=tool).click()
        for cell in cells:
            page.mouse.click(*point(page, *cell))
    assert in_address(page) == carom.parse("R.T./vT.G")


def test_files_in_and_out_and_a_puzzle_to_order(visit):
    page = visit()
    data = '{"id": "첫째", "board": ["R.G"]}\n{"id": "둘째", "board": ["R.", ".G"]}'.encode("cp949")
    page.set_input_files("#file", {"name": "a.jsonl", "mimeType": "text/plain", "buffer": data})
    expect(page.locator("#name")).to_have_text("첫째")
    page.select_option("#batch-choice", index=1)
    expect(page.locator("#optimum")).to_have_text("2")
    tab(page, "Open")
    page.get_by_text("Generate one to order").click()
    page.locator("[name=moves]").fill("17")
    page.get_by_role("button", name="Generate").click()
    expect(page.locator("#optimum")).to_have_text("17")
    tab(page, "Share")
    page.locator("[name=solution]").check()
    for name, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg"), ("GIF", b"GIF89a"))[
        : 2 if SITE else 3
    ]:
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        assert Path(download.value.path()).read_bytes().startswith(start)


@pytest.mark.usefixtures("odd_rules")  # which have no catalogue
def test_korean_and_dark_follow_the_browser_and_can_be_changed(visit):
    page = visit(locale="ko-KR", color_scheme="dark")
    expect(page.get_by_role("button", name="힌트")).to_be_visible()
    expect(page.locator("#board svg > rect")).to_have_attribute("fill", "#141b28")
    texts = page.locator("[data-text]:not(#language)").all_text_contents()
    assert [text for text in texts if text.isascii()] == []
    page.click("#language")
    page.click("#theme")
    page.reload()
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    expect(page.locator("#board svg > rect")).to_have_attribute("fill", "#ffffff")


def test_saved_addresses_open_with_their_moves(visit, app):
    page = visit()
    _, *addresses = (DATA / "saved/1/links.txt").read_text().split()
    for address, place in zip(
        addresses,
        [
            "red: row 0, column 2; row 1, column 2.",
            "red: row 2, column 15. green: row 2, column 1. blue: row 11, column 13. "
            "yellow: row 4, column 15.",
        ],
        strict=True,
    ):
        page.goto(app + address[address.index("#") :])
        expect(page.locator("#position")).to_contain_text(place)


def test_an_error_in_korean_leads_to_a_legend(visit):
    page = visit(locale="ko-KR")
    page.click("#tab-open")
    page.fill("#text", "R□■\n□G■")
    page.click("#paste button.primary")
    expect(page.locator("#paste-error")).to_contain_text("1행 2열: '□' 부분은 칸이 아닙니다")
    page.fill("#paste-legend", "□=ice,■=block")
    page.click("#paste button.primary")
    expect(page.locator("#optimum")).to_have_text("2")


def test_the_example_pack_is_played_from_first_to_last(visit):
    page = visit()
    go(page, "open").get_by_role("button", name="Thirty ice levels").click()
    for number in range(30):
        expect(page.locator("#batch-choice")).to_have_value(str(number))
        press(page, " ".join(move.move.title() for move in carom.solve(in_address(page)).moves))
        expect(page.locator("#win-text")).to_contain_text("Solved")
        if number < 29:
            settled(page).locator("#next-puzzle").press("Enter")
    expect(page.locator("#win-text")).to_contain_text("That completes the pack of 30!")


def test_a_map_is_opened_with_its_tileset_and_saved_with_its_image(visit):
    page, map = visit(), json.loads(carom.convert("R..D/..G.", "tmj"))
    tileset = map["tilesets"][0] | {"type": "tileset"}
    map["tilesets"] = [{"firstgid": 1, "source": "../art/ice.tsj"}]
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": json.dumps(content).encode()}
        for name, content in (("a.tmj", map), ("ice.tsj", tileset))
    ]
    page.set_input_files("#file", files[:1])
    expect(page.locator("#paste-error")).to_contain_text("needs the file")
    page.set_input_files("#file", files)
    expect(page.locator("#optimum")).to_have_text("2")
    saved = []
    page.on("download", lambda file: saved.append(file))
    for format, sign in (("tmx", "<map"), ("ldtk", "LDtk")):
        go(page, "share").select_option("#format", format)
        expect(page.locator("#exported")).to_have_value(re.compile(sign))
        with page.expect_download(lambda file: file.suggested_filename == tileset["image"]):
            page.click("#save-text")
        with Image.open(saved[-1].path()) as image:
            assert image.size == (tileset["imagewidth"], tileset["imageheight"])
        assert carom.load(saved[-2].path()) == carom.parse("R..D/..G.")
        page.set_input_files("#file", saved[-2].path())
        expect(page.locator("#play")).to_be_visible()
