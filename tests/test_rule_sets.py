"""`walk`, `tilt`, `log` and the example, held to their contests and to solvers written apart."""

import json
from itertools import product

import pytest
from support import all_cells, check_against_reference, seeds

import carom
from carom import Board, Goal, Puzzle, Robot
from carom.search import kernels
from carom.search.kernels import walk


def tilts_cell_by_cell(rows):
    """Both marbles creep on in turns, until neither can."""
    where = {rows[r][c]: (r, c) for r, c in all_cells(len(rows), len(rows[0]))}
    layer, seen, depth = {(where["R"], where["B"])}, set(), 0
    while layer:
        seen |= layer
        depth, following = depth + 1, set()
        for marbles, (down, right) in product(layer, ((0, 1), (1, 0), (0, -1), (-1, 0))):
            at = list(marbles)
            for i in (0, 1) * 12:
                ahead = at[i] and (at[i][0] + down, at[i][1] + right)
                if ahead and rows[ahead[0]][ahead[1]] != "#" and ahead not in at:
                    at[i] = None if ahead == where["O"] else ahead
            if at[1] and not at[0]:
                return depth
            following |= {tuple(at)} if at[1] else set()
        layer = following - seen
    return -1


def test_tilt_agrees_with_marbles_that_creep():
    answers = set()
    for rng in seeds(400):
        height, width = rng.randint(1, 6), rng.randint(3, 6)
        cells = [*"RBO", *rng.choices(".#", (4, 1), k=height * width - 3)]
        rng.shuffle(cells)
        inner = ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
        rows = [f"#{row}#" for row in ("#" * width, *inner, "#" * width)]
        answers.add(found := carom.min_moves(carom.parse("\n".join(rows), rules="tilt")))
        assert found == tilts_cell_by_cell(rows), rows
    assert len(answers) > 7


def test_a_tilt_shows_both_marbles_and_says_why_it_is_illegal():
    position = carom.start(carom.parse(["O.R.B"], rules="tilt"))
    with pytest.raises(carom.PuzzleError, match=r"left is illegal: blue would fall .* \[0,0\]"):
        position.play("left")
    (move,) = carom.solve(carom.parse(["O.R", "..B"], rules="tilt")).to_json()["moves"]
    assert [(m["robot"], m["kind"], m["to"]) for m in move["motions"]] == [
        ("red", "leave", [0, 0]),
        ("blue", "glide", [1, 0]),
    ]


@pytest.fixture(params=["cell by cell", "by words"])
def each_walk_kernel(request, monkeypatch):
    search = walk.search

    def chosen(*arguments):
        *setting, may_give_up, budget = arguments
        if may_give_up and request.param == "cell by cell":
            raise walk.TooNarrow
        return search(*setting, False, budget)

    monkeypatch.setattr(walk, "search", chosen)


def random_walk(rng, rows, cols):
    cells = all_cells(rows, cols)
    start, goal, lever = (rng.choice(cells) for _ in range(3))
    density = rng.choice([0, 0.2, 0.35, 0.5])
    blocks = [c for c in cells if rng.random() < density and c not in (start, goal, lever)]
    board = Board.of(rows, cols, blocks=blocks, levers=[lever] * (rng.random() < 0.4))
    options = {
        "breaks": rng.choice([0, 0, 1, 2, 5]),
        "bend_price": rng.choice([0, 0, 1, 2, 5, 999]),
    }
    return Puzzle(board, [Robot("red", (start,))], [Goal(goal)], rules="walk", options=options)


@pytest.mark.kernel
@pytest.mark.usefixtures("each_walk_kernel")
def test_the_walk_kernels_agree_with_the_reference_across_word_boundaries():
    costs = set()
    for rng in seeds(500):
        rows, cols = rng.choice(
            [(1, 9), (9, 1), (6, 6), (8, 8), (3, 63), (3, 64), (4, 65), (2, 130)]
        )
        costs.add(check_against_reference(random_walk(rng, rows, cols)))
    assert -1 in costs
    assert max(costs) > 999


@pytest.mark.kernel
@pytest.mark.parametrize("price", [0, 3])
@pytest.mark.usefixtures("each_walk_kernel")
def test_a_long_winding_walk(price):
    """Its log is emptied many times over, and with a break in every wall it has to grow."""
    side = 301 if kernels.compiled() else 61
    walls = [(row, col) for row, col in all_cells(side, side) if col % 2]
    doors = {(side - 1 if col % 4 == 1 else 0, col) for col in range(1, side, 2)}
    board = Board.of(side, side, blocks=set(walls) - doors)
    puzzle = Puzzle(board, [("red", [(0, 0)])], [Goal((side - 1, side - 1))], rules="walk")
    result = carom.solve(puzzle.replace(bend_price=price))
    assert result.cost == (side // 2 + 1) * (side - 1) + (side - 1) * (1 + price)
    assert carom.start(result.puzzle).play(result.moves).won
    assert carom.min_moves(puzzle.replace(bend_price=price, breaks=999)) == 2 * (side - 1) + price


@pytest.mark.parametrize("form", [list, "\n".join, lambda rows: [[*map(int, row)] for row in rows]])
def test_a_large_matrix_reads_alike_in_each_form(form):
    rows = ["".join(rng.choices("0001", k=70)) for rng in seeds(700)[:60]]
    rows[0], rows[-1] = "0" + rows[0][1:], rows[-1][:-1] + "0"
    puzzle = carom.parse(form(rows), rules="walk")
    assert puzzle.board.blocks == tuple((r, c) for r, c in all_cells(60, 70) if rows[r][c] == "1")
    with pytest.raises(carom.PuzzleError, match="line 60, column 70: '2' is not a cell"):
        carom.parse(form([*rows[:-1], rows[-1][:-1] + "2"]), rules="walk")


def test_a_heading_line_holds_for_its_own_grid_only(cli):
    text = "R.G\n\nPuzzle 2\nrules: walk\nS.E\n\nPuzzle 3\nR.G\n\nRules: Tilt\nO.R#B\n"
    assert cli("solve", "-q", "-", stdin=text).out == "1\n2\n1\n1\n"
    assert "line 2, column 8: there are no rules named 'x'" in cli("solve", "\nrules: x\nRG").err
    assert "line 3, column 2: '?' is not" in cli("solve", "rules: walk\nS.E\n.?.").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--breaks=1", "R.G"], "breaks is no rule of slide, which has must_turn, no_rebounds"),
        (["--rules=walk", "--breaks=-1", "S.E"], "breaks must be a whole number"),
        (["--rules=walk", "SLLE"], "column 3: this lever is one too many"),
        (["--rules=log", "B0B/B00/EEE"], "a log robot covers 3 cells in a line"),
        (["--rules=walk", "110/011"], "the start cell [0,0] is blocked, as 1 is a block"),
        (["--rules=walk", "0765+42+2E21BD0F+93"], "walk has one robot only"),
        (["--rules=slide", '{"rules": "walk", "board": ["RG"], "breaks": 1}'], "has no breaks"),
        (['{"rules": "", "board": ["RG"]}'], "no rules named ''"),
        (["--rules=log", "BBB/000/EE0"], "log has 1 or 3 goals"),
        (["S..E/...."], "'E' is not a cell"),
    ],
)
def test_what_the_rules_do_not_know_is_refused(cli, words, cause):
    code, out, err = cli("solve", *words)
    assert (code, out) == (2, "")
    assert cause in err


def test_another_rule_sets_key_gets_a_warning():
    puzzle = carom.parse({"board": ["R.G"], "breaks": 1})
    assert "the key 'breaks' is not used by slide, but by walk" in puzzle.warnings[0]


def test_a_price_shows_wherever_the_optimum_does(cli):
    words = ["--rules=walk", "--bend-price=5", "S../.../..E"]
    assert "4 moves at a cost of 9, and no route is cheaper." in cli("solve", *words).out
    assert cli("solve", "-q", *words).out == "9\n"
    record = json.loads(cli("solve", "--json", *words).out)
    assert [record[key] for key in ("length", "cost", "lower_bound", "bend_price")] == [4, 9, 9, 5]
    assert "cost of 19; that is 10 more than the optimum of 9" in cli("verify", *words, "RDRD").out
