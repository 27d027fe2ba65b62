"""The printed game as it comes out of the box: deals, barriers and rounds."""

import json
import threading

import pytest
from support import EXAMPLES, RECORD, check_route, records

import carom
from carom.ricochet import printed
from carom.search.budget import Budget
from carom.search.table_cache import TABLES, Table, TableCache

DEAL = "1A 2D 3B 4C red=0,0 green=3,4 blue=5,5 yellow=9,9 target=red-circle"
WITH_D = "679C+52+2E21860FBF+C6"


@pytest.mark.parametrize("record", records("barrier_deals.jsonl"), ids=lambda record: record["id"])
def test_the_printed_barriers_are_those_of_known_deals(record):
    puzzle = carom.parse(record)
    bare = carom.parse(record, barriers=False)
    assert not bare.board.barriers
    assert carom.parse(carom.convert(bare), barriers=True) == puzzle
    assert carom.parse(carom.convert(puzzle, "deal")) == puzzle.replace(must_turn=True)
    check_route(result := carom.solve(puzzle))
    assert result.length == record["optimal"]


@pytest.mark.parametrize(
    "text",
    [
        DEAL.lower(),
        DEAL.upper(),
        f"'{DEAL}'",
        f"```\n{DEAL}\n```",
        f"{DEAL}  # round one",
        f"Friday's game\r\n{DEAL}\r\n",
        DEAL.replace(" ", "\n"),
        DEAL.replace(" ", ", "),
        DEAL.replace("=", " = ").replace(",", ", "),
        DEAL.replace("red-circle", "red circle"),
        DEAL.replace("red-circle", "1,4"),
        DEAL.replace("0,0", "(0, 0)").replace("3,4", "[3,4]"),
    ],
)
def test_a_deal_as_people_type_it(text):
    assert carom.parse(text) == carom.parse(DEAL)


@pytest.mark.parametrize(
    ("old", "new", "column", "cause"),
    [
        ("2D", "2E", 4, "no quarter named '2E'"),
        ("2D ", "", 1, "four quarters, not 3"),
        ("0,0", "16,0", 17, "outside"),
        ("0,0", "7,7", 17, "inside the centre"),
        ("0,0", "2,14", 17, "barrier"),
        ("0,0", "3,4", 27, "red and green share a cell"),
        ("0,0", "5", 17, "needs a row and a column"),
        ("green", "gren", 21, "neither target nor a robot"),
        ("green", "red", 21, "given twice"),
        ("red=0,0 ", "", 50, "the target is for red, which is not placed"),
        ("circle", "star", 58, "no target named"),
        ("red-circle", "3,3", 58, "no printed target at"),
        (" target=red-circle", "", 1, "there is no target"),
        (DEAL[11:], "", 1, "a deal looks like"),
        ("3,4", "3,4,5", 31, "does not belong here"),
    ],
)
def test_a_faulty_deal_is_refused_at_its_fault(old, new, column, cause):
    with pytest.raises(carom.PuzzleError, match=cause) as caught:
        carom.parse(DEAL.replace(old, new))
    assert caught.value.column == column


def test_a_bad_deal_costs_no_other_its_answer(cli):
    lines = f"{DEAL}\n{DEAL.replace('2D', '9Z')}\n{DEAL.replace('red-circle', 'vortex')}\n"
    code, out, err = cli("solve", "-q", "-", stdin=lines)
    assert (code, out.split()) == (2, ["4", "error", "5"])
    assert "line 2" in err


@pytest.mark.parametrize("to", ["game-id", "dump"])
def test_a_d_side_without_barriers_gets_a_warning_until_a_flag_settles_it(cli, to):
    text = carom.convert(WITH_D, to)
    assert "--barriers" in cli("convert", text).err
    for flag, count in (("--barriers", 2), ("--no-barriers", 0)):
        _, out, err = cli("convert", text, flag)
        assert (len(json.loads(out).get("barriers", [])), err) == (count, "")
    assert not carom.parse(carom.convert(RECORD, to)).warnings


def test_a_deal_holds_only_a_board_as_it_is_printed(cli):
    assert "without its barriers" in cli("convert", WITH_D, "--to", "deal").err
    assert "four printed quarters" in cli("solve", "R.G", "--barriers").err
    assert "cannot hold barriers" in cli("convert", DEAL, "--to", "game-id").err


@pytest.mark.parametrize("barriers", [False, True])
def test_targets_with_and_without_barriers(barriers):
    puzzle = carom.parse(DEAL, barriers=barriers)
    targets = carom.analyze(puzzle, targets=True).to_json()["targets"]
    assert len(targets) == 17
    for target in targets:
        goal = carom.Goal(tuple(target["cell"]), target["color"])
        assert target["length"] == carom.min_moves(puzzle.replace(goals=[goal]))


@pytest.mark.parametrize("barriers", [False, True])
def test_only_boards_that_exist_are_dealt(barriers):
    for puzzle in carom.generate("game", moves=(5, 9), count=12, seed=1, barriers=barriers):
        numbers = printed.quarters_of(puzzle.board)
        assert sorted(number % 4 for number in numbers) == [0, 1, 2, 3]
        assert set(puzzle.board.barriers) == set(printed.barriers_of(numbers))
        assert bool(puzzle.board.barriers) == barriers


def test_a_rare_deal_is_found_by_census():
    (puzzle,) = carom.generate("game", moves=22, robots=3, seed=1, time_limit=300)
    assert carom.min_moves(puzzle) == 22


def test_a_round_starts_where_the_last_ended_with_nobody_turned():
    first = carom.solve(DEAL)
    second = carom.next_round(first, "blue-square")
    expected = DEAL.replace("red=0,0 green=3,4", "red=1,4 green=3,0")
    assert second == carom.parse(expected.replace("red-circle", "blue-square"))
    assert carom.min_moves(carom.next_round(first, "red-circle")) > 0
    played = carom.start(DEAL).play("yellow down")
    assert dict(carom.next_round(played, "any@0,1").robots)["yellow"] == ((13, 9),)
    with pytest.raises(carom.PuzzleError, match="no route to go on from"):
        carom.next_round(carom.solve("RDG"), "0,0")


def test_rounds_in_the_command(cli):
    out = cli("solve", "--json", DEAL, "--then", "blue-square", "--then", "vortex").out
    rounds = [json.loads(line) for line in out.splitlines()]
    assert [each["length"] for each in rounds] == [4, 5, 7]
    assert [carom.min_moves(each["puzzle"]) for each in rounds] == [4, 5, 7]
    moved = DEAL.replace("9,9", "13,9").replace("red-circle", "vortex")
    run = cli("solve", "-q", DEAL, "--after", "yellow down", "--then", "vortex")
    assert run.out == cli("solve", "-q", moved).out
    assert cli("solve", "-q", EXAMPLES / "slide.txt", "--then", "0,0").out == "7\n3\n"
    for words in (["--after", "red up", "--then", "vortex"], ["--then", "pink"], ["--after", "gW"]):
        assert cli("solve", "-q", DEAL, *words)[:2] == (2, "")


def test_deals_on_one_board_share_tables_among_threads():
    deals = [carom.parse(RECORD)]
    for move in carom.solve(RECORD).moves[:8]:
        deals.append(deals[0].replace(robots=carom.start(deals[-1]).play(move).robots))
    held = TABLES.bytes
    assert [result.length for result in carom.solve_many(deals, jobs=4)] == [*range(24, 15, -1)]
    assert TABLES.bytes == held > 8 * 2**20 - 100_000


def test_kept_tables_give_way_to_a_memory_limit():
    carom.solve(RECORD)
    assert carom.solve(DEAL, memory_limit=3).length == 4
    assert TABLES.bytes < 3 * 2**20


def test_the_cache_keeps_to_its_size():
    cache = TableCache(75)

    def fill(thread):
        for i in range(2000):
            cache.get((thread % 2, i), lambda: Table(None, 10), Budget())

    threads = [threading.Thread(target=fill, args=(thread,)) for thread in range(4)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert cache.bytes == 70
