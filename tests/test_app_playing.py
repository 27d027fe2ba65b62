"""A game at the table, what the app explains, and a phone's screen."""

import json

import pytest
from pages import KOREAN_PHONE, drag, go, in_address, point, press, settled, tap, touch_drag
from playwright.sync_api import expect
from support import EXAMPLES, PIVOT, RECORD, SITE, SLIDE

import carom

DEAL = "1A 2D 3B 4C red=0,2 green=3,4 blue=5,5 yellow=9,9 target=red-circle"


def is_on_screen(page, selector):
    """Whole, and with nothing over it."""
    script = """element => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const at = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
        return at(top + 2) && at(bottom - 2);
    }"""
    return page.locator(selector).first.evaluate(script)


def test_three_rounds_by_touch_give_the_commands_optima(visit, cli):
    page = visit(**KOREAN_PHONE)
    go(page, "table")
    for name in ("3C", "1B", "3B", "4C"):  # the second 3 takes the card from the first corner
        settled(page).tap(f"#quarters [value='{name}']")
    page.tap("#steps [value=quarters]")
    for name in ("1A", "2D"):
        settled(page).tap(f"#quarters [value='{name}']")
    page.tap("#steps [value=robots]")
    tap(page, 7, 7)
    expect(page.locator("#notice")).to_contain_text("가운데는 막혀")
    for cell in ((0, 2), (3, 4), (5, 5), (9, 9), (2, 2)):
        tap(page, *cell)
    expect(page.locator("#notice")).to_contain_text("인쇄된 목표")
    out = cli("solve", "--json", DEAL, "--then", "blue-square", "--then", "vortex").out
    for number, record in enumerate(map(json.loads, out.splitlines()), 1):
        wanted = carom.parse(record["puzzle"])
        tap(page, *wanted.goals[0].cell)
        expect(page.locator("#name")).to_have_text(f"{number}라운드")
        expect(page.locator("#optimum")).to_have_text(str(record["length"]))
        assert in_address(page) == wanted
        expect(page.locator("#board .arrows, #solution li")).to_have_count(0)
        page.tap("#round-best")
    settled(page).tap("#table-robots [title=yellow]")  # where the players really left it
    tap(page, 15, 15)
    settled(page).reload()
    go(page, "table")
    tap(page, 1, 4)
    assert dict(in_address(page).robots)["yellow"] == ((15, 15),)
    settled(page).tap("#pad [data-key=left]")
    page.tap("#round-own")
    tap(page, 6, 3)
    expect(page.locator("#name")).to_have_text("5라운드")


def test_the_editor_keeps_one_goal_and_the_printed_targets(visit):
    page = visit(RECORD)
    shapes = page.locator("#board .ground text").count()
    go(page, "edit")
    for tool, cell in (("Goal", (5, 5)), ("Barrier", (0, 1)), ("Hole", (0, 2)), ("Hole", (5, 5))):
        page.get_by_role("button", name=tool, exact=True).click()
        page.mouse.click(*point(page, *cell))
    expect(page.locator("#notice")).to_contain_text("no robot could rest on the goal")
    assert [goal.cell for goal in in_address(page).goals] == [(5, 5)]
    assert page.locator("#board .ground text").count() == shapes
    page.get_by_role("button", name="Erase").click()
    page.mouse.click(*point(page, 5, 5))
    expect(page.locator("#notice")).to_contain_text("can only be moved")


def test_a_fast_drag_paints_each_cell_and_walls_follow_their_line(visit):
    page = visit(["R.......", "........", "........", ".......G"])
    drag(go(page, "edit"), (1, 0), (1, 7), steps=1)
    page.get_by_role("button", name="Wall").click()
    drag(page, (2.4, 1), (2.6, 4), steps=1)
    page.mouse.click(*point(page, 3.4, 0))
    board = in_address(page).board
    assert board.blocks == tuple((1, col) for col in range(8))
    assert board.walls == tuple((2, col, "down") for col in range(1, 5))


def test_it_says_the_goal_why_a_move_is_illegal_and_what_follows_a_win(visit):
    page = visit(**KOREAN_PHONE)
    go(page, "open").locator("#examples button").first.tap()
    expect(page.locator("#aim")).to_contain_text("빨강 로봇을 목표 위에 멈추게")
    expect(page.locator("#pad")).to_be_visible()
    place = page.locator("#pad").bounding_box()
    page.tap("#pad [data-key=up]", force=True)
    expect(page.locator("#notice")).to_have_text(
        "갈 수 없습니다: 빨강 로봇의 위 방향이 가장자리에 막혀 있습니다."
    )
    assert page.locator("#pad").bounding_box() == place
    press(page, "Left Right Down Left Up Left Down Right Up")
    settled(page).reload()
    expect(page.locator("#win-text")).to_contain_text("2")
    assert is_on_screen(page, "#next-puzzle")
    page.tap("#next-puzzle")
    assert in_address(page) == carom.parse(PIVOT)
    expect(page.locator("#pad-help")).to_contain_text("↻◂ 왼쪽 끝을 축으로 시계 방향")
    press(page, "Right z")
    expect(page.locator("#pad-help")).to_contain_text("↻▴ 위 끝")


def test_share_offers_what_holds_the_puzzle_and_a_large_game_says_why_it_has_no_traps(visit):
    page = visit("679C+52+2E21860FBF+C6", **KOREAN_PHONE)
    page.evaluate("location.hash = '#puzzle=679C+52+2E21860FBF+C6'")
    page.tap("#notice button")
    assert len(in_address(page).board.barriers) == 2
    expect(page.locator("#traps")).to_have_text("?")
    page.check("#show-traps")
    expect(page.locator("#notice")).to_contain_text("함정을 셀 수 없습니다")
    expect(go(page, "share").locator("#format option")).to_have_text(["JSON", "한 줄 배치"])
    page.tap("#copy-link")
    expect(page.locator("#notice")).not_to_be_empty()
    assert is_on_screen(page, "#notice")
    if not SITE:
        page.tap("#gif")
        expect(page.locator("#notice")).to_contain_text("둘 중 하나를 선택")


def test_on_a_phone_the_controls_show_and_a_scroll_changes_nothing(visit):
    page = settled(visit(RECORD, **KOREAN_PHONE))
    expect(page.locator("#optimum")).to_have_text("24")
    assert all(is_on_screen(page, each) for each in ("#board", "#robots .disc", "#undo", "#pad"))
    assert page.locator(".marker circle:not(.reach)").first.bounding_box()["width"] > 18
    page = visit(SLIDE, **KOREAN_PHONE)
    touch_drag(go(page, "edit"), (2, 1), (4, 1))
    assert in_address(page) == carom.parse(SLIDE)
    assert is_on_screen(page, "#undo-edit")
    page.check("#draws")
    touch_drag(page, (2, 1), (4, 1))
    assert {(2, 1), (3, 1), (4, 1)} <= set(in_address(page).board.blocks)
    page = visit(SLIDE, has_touch=True)
    touch_drag(go(page, "share"), (0, 5), (3, 5))
    expect(settled(page).locator("#count")).to_have_text("0")


def test_robots_routes_and_colours_have_letters_of_their_own(visit):
    page = visit(DEAL)
    page.check("#show-route")
    expect(page.locator("#board .labels text").first).to_have_text(
        f"{carom.solve(DEAL).moves[0].robot[0].upper()}1"
    )
    go(page, "edit").get_by_role("button", name="Robot", exact=True).click()
    letters = page.locator("#colors .disc").all_text_contents()
    assert len(set(letters)) == len(letters) == 8


@pytest.mark.parametrize(
    "level", [*carom.load_all(EXAMPLES / "changing.jsonl")], ids=lambda p: p.id
)
def test_a_changing_board_is_played_and_undone(visit, level):
    page = visit()
    go(page, "open").locator("#examples button", has_text=level.id).click()
    expect(page.locator("#name")).to_have_text(level.id)

    def tiles():
        return (
            settled(page).locator("#board .tiles").evaluate_all("all => all.map(g => g.innerHTML)")
        )

    at_first, route = tiles(), carom.solve(level).moves
    for move in route:
        press(settled(page), move.move.title())
    expect(page.locator("#win-text")).to_contain_text(str(len(route)))
    assert tiles() != at_first
    for _ in route:
        press(settled(page), "u")
    assert tiles() == at_first


def test_a_shape_stands_beside_the_board_and_is_formed(visit):
    level, page = carom.load(EXAMPLES / "shape.json"), visit()
    go(page, "open").locator("#examples button", has_text=level.id).click()
    expect(page.locator("#aim")).to_contain_text("the shape beside the board")
    expect(page.locator("#board .goals text")).to_have_text(["H", "R", "A"])
    for move in carom.solve(level).moves:
        page.mouse.click(*point(page, *move.before[0]))
        press(settled(page), move.move.title())
    expect(page.locator("#win-text")).to_contain_text("6")
    go(page, "edit")
    expect(page.locator("#board .emblems text")).to_have_count(3)
