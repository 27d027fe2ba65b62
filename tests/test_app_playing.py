"""A game at the table, what the app explains, and a phone's screen."""

import json

import pytest
from pages import (
    KOREAN_PHONE,
    drag,
    go,
    in_address,
    is_on_screen,
    on_each_screen,
    pasted,
    pause,
    point,
    press,
    settled,
    tap,
    touch_drag,
)
from playwright.sync_api import expect
from support import EXAMPLES, PIVOT, RECORD, SITE, SLIDE

import carom

DEAL = "1A 2D 3B 4C red=0,2 green=3,4 blue=5,5 yellow=9,9 target=red-circle"


def test_three_rounds_by_touch_give_the_commands_optima(visit, cli):
    page = visit(**KOREAN_PHONE)
    go(page, "table")
    for name in ("3C", "2D", "3B"):  # the second 3 takes the card from the first corner
        pause(page).tap(f"#quarters [value='{name}']")
    expect(page.locator("#notice")).to_contain_text("왼쪽 위에 그 카드가")
    for name in ("1A", "4C"):
        pause(page).tap(f"#quarters [value='{name}']")
    tap(page, 7, 7)
    expect(page.locator("#notice")).to_contain_text("가운데는 막혀")
    for cell in ((0, 2), (3, 4), (5, 5), (9, 9), (2, 2)):
        tap(page, *cell)
    expect(page.locator("#notice")).to_contain_text("인쇄된 목표")
    out = cli(
        "solve", "--json", "--simplest", DEAL, "--then", "blue-square", "--then", "vortex"
    ).out
    for number, record in enumerate(map(json.loads, out.splitlines()), 1):
        wanted = carom.parse(record["puzzle"])
        tap(page, *wanted.goals[0].cell)
        expect(page.locator("#name")).to_have_text(f"{number}라운드")
        expect(page.locator("#optimum")).to_have_text(str(record["length"]))
        assert in_address(page) == wanted
        expect(page.locator("#board .arrows, #solution li")).to_have_count(0)
        page.check("#show-route")  # The next round goes on from the route that is shown.
        glyphs = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
        steps = [move["robot"][0].upper() + glyphs[move["move"]] for move in record["moves"]]
        expect(page.locator("#solution li")).to_contain_text(steps)
        pause(page).tap("#round-next")
    settled(page).tap("#table-robots [title=yellow]")  # where the players really left it
    tap(page, 15, 15)
    settled(page).reload()
    go(page, "table")
    tap(page, 1, 4)
    assert dict(in_address(page).robots)["yellow"] == ((15, 15),)
    settled(page).locator("#pad button:not([aria-disabled=true])").first.tap()
    settled(page).tap("#round-other")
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
    expect(go(page, "share").locator("#format option")).to_have_text(
        ["JSON", "한 줄 배치", "LDtk", "Tiled (.tmj)", "Tiled (.tmx)"]
    )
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
    assert (
        page.evaluate("document.querySelector('.marker .reach').getBoundingClientRect().width") > 30
    )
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


@on_each_screen
def test_the_board_the_controls_and_the_outcome_are_in_sight_and_stay_put(visit, screen):
    page = visit(PIVOT, **screen)
    controls = ("#board", "#pad", "#undo", "#hint", "#step-on", "#optimum", "#aim", "#tabs")

    def places():
        assert [each for each in controls if not is_on_screen(settled(page), each)] == []
        return [page.locator(each).bounding_box() for each in ("#board", "#pad", "#step-on")]

    expect(page.locator("#optimum")).to_have_text("7")
    at_first = places()
    page.tap("#step-on")
    expect(page.locator("#win-text")).to_have_text("Step 1 of 7")
    assert places() == at_first
    page.tap("#step-out")
    press(settled(page), "Right z Down Down Down c Right")
    expect(page.locator("#win-text")).to_contain_text("Solved")
    assert places() == at_first
    assert is_on_screen(page, "#win-text")
    assert is_on_screen(page, "#next-puzzle")
    for name, control in (("table", "#quarters button"), ("edit", "#undo-edit")):
        expect(go(page, name).locator(control).first).to_be_visible()
        assert is_on_screen(page, "#board")
        assert is_on_screen(page, control)
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]


@on_each_screen
def test_a_change_to_the_table_is_seen_kept_and_undone(visit, screen):
    page = visit(DEAL, **screen)
    expect(page.locator("#optimum")).to_have_text(str(carom.solve(DEAL).length))
    press(page, "4 Up")
    settled(page).tap("#round-other")
    expect(page.locator("#name")).to_have_text("Round 2")
    position = page.locator("#position")
    before = position.text_content()
    tap(pause(page), 3, 4)  # chooses green, and swaps it with no other robot
    expect(position).to_have_text(before)
    tap(page, 14, 0)
    expect(position).to_contain_text("green: row 14, column 0")
    page.reload()
    expect(position).to_contain_text("green: row 14, column 0")
    page.tap("#undo-table")
    expect(position).to_have_text(before)


def test_the_route_that_is_shown_is_the_simplest(visit):
    page = visit("3C 4A 2B 1B red=13,11 green=13,1 blue=1,5 yellow=13,15 target=yellow-circle")
    page.check("#show-route")
    expect(page.locator("#board .labels text")).to_have_text(["Y1", "Y2", "Y3", "Y4"])


def test_a_choice_of_rules_counts_once_and_a_contest_input_asks_for_its_problem(visit):
    page = visit()
    go(page, "open").fill("#text", "4 6\n101111\n101010\n101011\n111011")
    page.click("#paste button.primary")
    pause(page).locator("#paste-problems button", has_text="2178").click()
    expect(page.locator("#optimum")).to_have_text("14")
    go(page, "open").select_option("#paste-rules", "walk")
    assert in_address(pasted(page, "R..G")).rules == "walk"
    assert in_address(pasted(page, "R...G")).rules == "slide"


@on_each_screen
def test_the_search_shows_poses_taken_queued_and_skipped(visit, screen):
    page = go(visit("[[0,0,0],[0,0,0],[1,0,0]]", **screen), "search")
    expect(page.locator("#watch-text")).to_have_text("It takes [0,0][0,1], reached in 0 moves.")
    queued = {"[1,0][1,1]", "[0,1][0,2]", "[0,0][1,0]", "[0,1][1,1]"}
    assert set(page.locator("#watch-queued code").all_text_contents()) == queued
    expect(page.locator("#board .pose.queued")).to_have_count(4)
    assert is_on_screen(page, "#watch-on")
    page.tap("#watch-on")
    expect(page.locator("#watch-waiting code")).to_have_count(3)
    assert "[0,0][0,1]" in page.locator("#watch-skipped code").all_text_contents()
    page.press("#watch-place", "End")
    expect(page.locator("#watch-text")).to_contain_text("which wins after 3 moves")
