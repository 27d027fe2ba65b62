"""Level packs: ordering them, checking them, and putting them on a sheet."""

import json
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from support import EXAMPLES, NO_ROUTE, all_cells, reference_length
from test_analyze import explore

import carom
from carom import Board
from carom.design.editing import marks_on
from carom.games.slide import drafts

ROOM = ["DD????DD", "R???????", "???DD???", "???__???", "????????", "DD????DD"]


@pytest.fixture(autouse=True)
def brief_polishing(monkeypatch, request):
    if "looks" not in request.node.name:
        monkeypatch.setattr(drafts.SlideDrafts, "polishing_steps", lambda self, moves: 150)


def image(cell, board, symmetry):
    row = board.rows - 1 - cell[0] if symmetry == "turn" else cell[0]
    return (row, board.cols - 1 - cell[1]) if symmetry else cell


def without(puzzle, is_gone):
    board = puzzle.board
    kept = [mark for mark in marks_on(board) if not is_gone(mark)]
    return puzzle.replace(board=Board.of_marks(board.rows, board.cols, kept))


def plays_as_ordered(puzzle, order):
    """By the plain search alone."""
    if reference_length(puzzle) != order["moves"]:
        return False
    _, solutions, traps = explore(puzzle)
    goal = (puzzle.goals[0].cell,)
    idle = (
        reference_length(without(puzzle, lambda m, t=tile: m.tile == t and m.cells != goal))
        == order["moves"]
        for tile in order.get("tiles", ())
    )
    has_flaw = (order.get("unique") and solutions > 1) or (order.get("trap_free") and traps)
    return not (has_flaw or any(idle))


@pytest.mark.parametrize(
    ("kind", "order"),
    [
        ("slide", {"moves": 12, "catching_goal": True, "lean": True, "unique": True}),
        ("slide", {"moves": 9, "symmetry": "turn", "trap_free": True, "tiles": ["teleporters"]}),
        ("slide", {"moves": 8, "symmetry": "mirror", "lean": True, "size": "7x9"}),
        ("slide", {"moves": 8, "tiles": ["floor", "holes", "one_way"], "catching_goal": True}),
        ("slide", {"moves": 7, "tiles": ["walls", "barriers"], "unique": True}),
        ("slide", {"moves": 7, "tiles": ["holes"], "lean": True, "trap_free": True}),
        ("slide", {"moves": 7, "like": ROOM, "size": None, "lean": True, "catching_goal": True}),
        ("slide", {"moves": 6, "like": ROOM, "size": None, "symmetry": "mirror"}),
        ("slide", {"moves": 6, "size": 4, "robots": 2, "lean": True, "tiles": ["one_way"]}),
        ("slide", {"moves": 6, "must_turn": True, "catching_goal": True, "symmetry": "turn"}),
        ("pivot", {"moves": 13, "size": 6, "symmetry": "turn", "lean": True}),
        ("walk", {"moves": 14, "size": 5, "tiles": ["levers"], "lean": True}),
    ],
    ids=lambda value: value if isinstance(value, str) else "-".join(value),
)
def test_every_level_meets_its_order_by_the_plain_search(kind, order):
    order, symmetry = {"size": 8} | order, order.get("symmetry")
    for puzzle in carom.generate(kind, count=3, seed=3, **order):
        board, blocks = puzzle.board, set(puzzle.board.blocks)
        assert plays_as_ordered(puzzle, order)
        assert board.tiles - {"blocks", "floor"} <= set(order.get("tiles", ()))
        assert (puzzle.goals[0].cell in board.floor) == order.get("catching_goal", False)
        assert {image(cell, board, symmetry) for cell in blocks} == blocks
        fixed = set()
        if "like" in order:
            rows = carom.convert(puzzle, "grid").split()
            fixed = {(r, c) for r, c in all_cells(6, 8) if ROOM[r][c] != "?"}
            assert all(rows[r][c] == ROOM[r][c] for r, c in fixed)
        for cell in blocks - fixed if order.get("lean") else ():
            twins = {cell, image(cell, board, symmetry)}
            lighter = without(puzzle, lambda m, t=twins: m.tile == "blocks" and m.cells[0] in t)
            assert not plays_as_ordered(lighter, order)
        if "teleporters" in order.get("tiles", ()):
            assert any(len(move.motions) == 2 for move in carom.solve(puzzle).moves)


def test_a_ramp_rises_evenly_with_the_easier_first(cli):
    order = ("generate", "slide", "--size=7x7", "--moves=3-7", "--ramp", "--count=9", "--seed=1")
    reports = list(map(carom.analyze, (out := cli(*order).out).splitlines()))
    assert [report.cost for report in reports] == [3, 4, 4, 5, 5, 6, 6, 7, 7]
    assert [report.id for report in reports] == [f"slide-1-{n}" for n in range(1, 10)]
    assert all(a.win_chance >= b.win_chance for a, b in pairwise(reports) if a.cost == b.cost)
    assert cli(*order, "--jobs=2").out == out


def test_a_ramp_tells_apart_levels_whose_difficulty_rounds_alike():
    levels = carom.generate("slide", size=6, moves=(3, 4), count=24, ramp=True, seed=1)
    reports = [carom.analyze(level) for level in levels]
    assert reports == sorted(reports, key=lambda report: (report.cost, -report.win_chance))
    assert len({each.difficulty for each in reports}) < len({each.win_chance for each in reports})


def test_a_ramp_that_cannot_be_finished_loses_no_level(cli):
    order = ("slide", "--size=4x4", "--moves=2-15", "--ramp", "--count=2", "--time-limit=0.3")
    code, out, err = cli("generate", *order)
    assert (code, json.loads(out)["optimal"]) == (3, 2)
    assert "no puzzle with 15 moves" in err and "the best had" in err


@pytest.mark.parametrize("lean", [False, True])
def test_the_looks_long_slides_across_the_board(lean):
    levels = list(carom.generate("slide", size=12, moves=12, count=3, seed=2, lean=lean))
    moves = [move for level in levels for move in carom.solve(level).moves]
    lengths = [abs(sum(move.after[0]) - sum(move.before[0])) for move in moves]
    assert lengths.count(1) <= len(lengths) / 8 and sum(lengths) >= 4 * len(lengths)
    for start in range(0, 36, 12):
        rows, cols = zip(*(move.after[0] for move in moves[start : start + 12]), strict=True)
        assert min(max(rows) - min(rows), max(cols) - min(cols)) >= 7


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("game --lean", "own form"),
        ("--problem 13460 --symmetry turn", "own form"),
        ("pivot --catching-goal", "no floor"),
        ("slide --tiles lava", "use block, wall"),
        ("slide --tiles teleporter --size 1x3 --moves 1", "no room"),
        ("slide --tiles teleporter --to asp", "cannot hold"),
        ("slide --ramp --hardest", "not both"),
        ("slide --ramp --size 3x3 --moves 2-20", "at most 9 positions"),
        ("slide --like missing.txt", "missing.txt: cannot be read"),
        ("slide --like R??/?x?", "column 6: 'x' is not a cell"),
        ("slide --like R??/??? --size 4x4", "2×3, not 4×4"),
        ("slide --like D?./??? --symmetry mirror", "block at [0,0] but none at [0,2]"),
        (f"slide --like {EXAMPLES / 'slide.txt'}", "has no ?"),
    ],
)
def test_an_order_that_makes_no_sense_is_refused(cli, words, message):
    code, out, err = cli("generate", *words.split())
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("rows", [["????"] * 4, ["?..?", "????", "????"], ["00??", "????", "???0"]])
def test_a_template_may_leave_the_pieces_open(rows, tmp_path):
    (file := tmp_path / "room.txt").write_text("\r\n".join(rows), "utf-16", newline="")
    (level,) = carom.generate("pivot" if "0" in rows[0] else "slide", like=file, moves=4, seed=1)
    assert (level.board.rows, reference_length(level)) == (len(rows), 4)


@pytest.fixture
def levels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "levels" / "more").mkdir(parents=True)
    (folder.parent / "README.md").write_text("Our levels")
    (folder.parent / "a.txt").write_text((EXAMPLES / "level.txt").read_text())
    records = [{"id": "easy", "board": ["R.G"], "optimal": 1}, {"board": ["R.", ".G"]}]
    (folder / "b.jsonl").write_text("\n".join(map(json.dumps, records)))
    return folder.parent


def test_a_check_names_each_file_and_its_fault(cli, levels):
    assert cli("check", "levels", "-q") == (0, "", "")
    code, out, _ = cli("check", "levels", "--unique", "--trap-free", "--moves=2-9")
    assert (code, out.replace("\\", "/").splitlines()) == (
        1,
        [
            "levels/a.txt: level 1: FAILED: a player is stuck after down left",
            "levels/more/b.jsonl: level 1 (easy): FAILED: takes 1 move, not 2 to 9",
            "levels/more/b.jsonl: level 2: FAILED: has 2 optimal solutions",
        ],
    )


@pytest.mark.parametrize(
    ("text", "flags", "code", "status", "faults"),
    [
        ("\n".join(NO_ROUTE), [], 1, "failed", ["unsolvable"]),
        ('{"board": ["R.G"], "optimal": 2}', [], 1, "failed", ["optimal"]),
        ('{"board": ["R.G"], "optimal": true}', [], 1, "failed", ["optimal"]),
        ('{"board": ["R.G"], "optimal": 1.0}', [], 0, "ok", []),
        ("R?G", [], 2, "error", []),
        ("", [], 2, "error", []),
        ("0765+42+2E21BD0F+93", ["--time-limit=0"], 3, "stopped", []),
        ("679C+52+2E21860FBF+C6", ["--trap-free"], 3, "stopped", []),
    ],
)
def test_a_check_passes_only_what_it_has_proved(cli, levels, text, flags, code, status, faults):
    (levels / "new.txt").write_text(text)
    run = cli("check", "--json", levels / "new.txt", *flags)
    record = json.loads(run.out)
    assert (run.code, record["status"], record["faults"]) == (code, status, faults)
    assert record["source"] == str(levels / "new.txt")


def test_a_check_of_nothing_is_no_pass(cli, tmp_path):
    (tmp_path / "empty").mkdir()
    assert cli("check", tmp_path / "empty").code == cli("check", tmp_path / "none.txt").code == 2
    assert carom.check("R.G", moves=1) and not carom.check(NO_ROUTE)


@pytest.mark.parametrize("words", ["solve", "solve -j2", "solve --all", "analyze", "check"])
def test_results_from_files_carry_their_source(cli, levels, words):
    (levels / "bad.txt").write_text("R?G")
    files = ["levels/a.txt", "levels/bad.txt"]
    out = cli(*words.split(), "--json", *files, "R.G", "-", stdin="R?G").out
    assert [json.loads(line).get("source") for line in out.splitlines()] == [*files, None, None]


@pytest.mark.parametrize("routes", [False, True])
def test_a_pack_goes_on_one_sheet(cli, levels, routes):
    files = [levels / "a.txt", levels / "more" / "b.jsonl"]
    for name in ("sheet.svg", "sheet.png"):
        assert cli("draw", *files, "-o", name, *["--solution"] * routes) == (0, "", "")
    text = (levels.parent / "sheet.svg").read_text("utf-8")
    assert [g.get("class") for g in ElementTree.fromstring(text)[1:]] == [
        f"level-{n}" for n in (1, 2, 3)
    ]
    assert "2. easy" in text and ("8 moves" in text) == routes
    pack = (puzzle for file in files for puzzle in carom.load_all(file))
    assert carom.draw(pack, solution=routes) == text
    assert "one puzzle" in cli("draw", *files, "-o", "sheet.gif").err
