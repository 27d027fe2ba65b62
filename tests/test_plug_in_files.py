"""The plug-ins in `examples/plugins`, `--plugin`, and `check_plugin`."""

import json
import runpy
import subprocess

import pytest
from support import COMMAND, EXAMPLES, reference_length

import carom
from carom import Action, Step, Tile, contests, rules

FOLDER = EXAMPLES / "plugins"


@pytest.fixture(autouse=True)
def own_registries(monkeypatch):
    for registry in (rules.REGISTRY, contests.REGISTRY):
        monkeypatch.setattr(registry, "loaded", dict(registry.loaded))


def solved(cli, name, *words):
    return cli("solve", "-q", f"--plugin={FOLDER / name}.py", f"--rules={name}", *words).out.split()


def test_letters_keep_their_case_and_any_exit_will_do(cli):
    assert solved(
        cli,
        "moon",
        "f0.F..1",
        "1..0.1",
        "a#c#eF.1/.#.#.#../.#B#D###/0....F.1/C#E#A###/.#.#.#../d#f#bF.1",
    ) == ["7", "2", "55"]


def test_a_grid_holds_like_pieces_and_no_goal(cli):
    assert solved(cli, "coins", "oo", ".#/.#/.#/o#/o#/##", "###/.o./###/.o./###") == [
        "1",
        "4",
        "-1",
    ]
    assert solved(cli, "boxes", "...../RB.X./.....") == ["2"]


def test_a_problem_comes_from_the_same_file(cli):
    words = f"--plugin={FOLDER / 'coins.py'}", "--problem=16197"
    assert cli("solve", "-q", *words, "5 3/###/.o./#.#/.o./###").out == "3\n"
    made = json.loads(cli("generate", "--json", "--size=5", "--moves=4", *words).out)
    assert (made["answer"], made["input"].count("o")) == (4, 2)


def test_workers_load_the_file_and_nothing_is_loaded_unasked():
    start = "import multiprocessing as m, carom.cli as c; m.set_start_method('spawn'); c.main()"
    words = ["solve", "-q", "-j2", "--rules=moon", "f0.F..1", "01"]
    command = [COMMAND[0], "-c", start, *words, "--plugin", FOLDER / "moon.py"]
    assert subprocess.check_output(command, text=True) == "7\n1\n"
    unasked = subprocess.run([*COMMAND, *words], cwd=FOLDER, capture_output=True, text=True)
    assert "no rules named 'moon'" in unasked.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1", "has no rule set"),
        ("\n1 / 0", "line 2: ZeroDivisionError"),
        ("def (", "line 1: Syntax"),
    ],
)
def test_a_faulty_file_is_named(cli, tmp_path, text, cause):
    (tmp_path / "mine.py").write_text(text)
    code, _, err = cli("solve", "R.G", "--plugin", tmp_path / "mine.py")
    assert (code, "mine.py" in err, cause in err) == (2, True, True)


@pytest.mark.parametrize("name", ["coins", "moon", "boxes"])
def test_the_examples_conform(cli, name):
    assert cli("problems", "--plugin", FOLDER / f"{name}.py").code == 0
    assert carom.check_plugin(rules.rule_set(name)) == []
    if name == "coins":
        assert carom.check_plugin(type(carom.problem(16197))) == []


class Stepping(carom.Rules):
    name = "stepping"

    def step(self, state, action):
        ((row, col),), (down, right) = state[0].cells, action.vector
        cell = row + down, col + right
        return Step((carom.Pose((cell,)),)) if self.board.is_free(cell) else "blocked"


class Listed(Stepping):
    name = "listed"

    def first_state(self):
        return list(super().first_state())


class Twins(Stepping):
    name = "twins"
    actions = tuple(action._replace(word="go") for action in Stepping.ARROWS)


class Hopeless(Stepping):
    name = "hopeless"

    def won(self, state):
        return False


class Clashing(Stepping):
    name = "clashing"
    tiles = (Tile("mud", "Mud", "M"), Tile("moss", "Moss", "M"))


@pytest.mark.parametrize(
    ("rule_set", "finding"),
    [
        (Listed, "must be hashable"),
        (Twins, "Two actions are written"),
        (Hopeless, "has a route"),
        (Clashing, "gives the letter 'M' two meanings"),
    ],
)
def test_the_check_says_what_is_missing(rule_set, finding):
    assert finding in " ".join(carom.check_plugin(rule_set))


def test_the_check_holds_a_problem_to_its_examples():
    coins = runpy.run_path(FOLDER / "coins.py")
    carom.register(coins["Coins"])
    wrong = type("Wrong", (coins["TwoCoins"],), {"examples": [("1 2\noo\n", 5)]})
    assert carom.check_plugin(wrong) == ["Example 1 has the answer 5, but the rules give 1."]


class Downhill(Stepping):
    """Only a step to the right costs anything, so there are circles that cost nothing."""

    name = "downhill"
    priced = True
    actions = (*Stepping.ARROWS, Action("wait"))

    def step(self, state, action):
        step = super().step(state, action)
        return step if isinstance(step, str) else step._replace(cost=int(action.word == "right"))


@pytest.mark.parametrize(
    ("rows", "cost", "length", "routes"), [("R./.G", 1, 2, 2), ("G./.R", 0, 2, 2)]
)
def test_a_step_may_cost_nothing(cli, rows, cost, length, routes):
    carom.register(Downhill)
    puzzle = carom.parse(rows, rules="downhill")
    result, report = carom.solve(puzzle, all_routes=9), carom.analyze(puzzle, details=True)
    assert (result.cost, result.length, len(result.routes)) == (cost, length, routes)
    assert (reference_length(puzzle), report.solutions) == (cost, routes)
    assert 0 < report.win_chance < 1
    assert set(carom.best_moves(puzzle)) == {route[0] for route in result.routes}
    assert f"2 moves at a cost of {cost}" in cli("solve", carom.convert(puzzle)).out
