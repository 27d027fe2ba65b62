"""What every later release must keep. `data/promises.json` and `data/saved/` may only grow."""

import dataclasses
import inspect
import json
import pickle
import pickletools
import subprocess
import sys

import pytest
from support import DATA, EXAMPLES, RECORD, SLIDE
from test_server import call

import carom
from carom import Barrier, Board, Goal, Puzzle, Robot
from carom.cli import command_parser
from carom.ricochet import printed
from carom.web import link

PROMISED = json.loads((DATA / "promises.json").read_text("utf-8"))
SAVED, SAVED_2, SAVED_3 = (DATA / "saved" / version for version in "123")
EVERYTHING = Puzzle(
    Board.of(
        4,
        5,
        blocks=[(0, 3)],
        floor=[(3, 0)],
        holes=[(3, 2)],
        walls=[(1, 1, "right"), (2, 0, "down")],
        barriers=[Barrier((2, 2), "/", "blue")],
    ),
    (Robot("red", ((0, 0),)), Robot("blue", ((3, 4),))),
    (Goal((1, 1), "red"), Goal((0, 4), "any")),
    must_turn=True,
    no_rebounds=True,
)
TILED = Puzzle(
    Board.of(
        3,
        4,
        blocks=[(1, 2)],
        floor=[(0, 0)],
        teleporters=[((0, 2), (2, 0))],
        one_way=[(1, 1, "down")],
    ),
    (Robot("red", ((0, 0),)),),
    (Goal((2, 3), "red"),),
)
DEAL = Puzzle(
    printed.board_of(tuple(map(printed.number_of, ["1A", "2D", "3B", "4C"])), barriers=True),
    (Robot("red", ((0, 0),)), Robot("green", ((3, 4),)), Robot("blue", ((5, 5),))),
    (Goal((1, 4), "red"),),
    must_turn=True,
)


def parameters_of(name):
    """Each as text, such as `path=None`, with a star before those that need their keyword."""
    owner, _, method = name.partition(".")
    function = getattr(getattr(carom, owner), method) if method else getattr(carom, owner)
    return [
        "*" * (parameter.kind == parameter.KEYWORD_ONLY)
        + parameter.name
        + ("" if parameter.default is parameter.empty else f"={parameter.default!r}")
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind != parameter.VAR_KEYWORD
    ]


def flags_of(command):
    return {
        flag + (f"={choice}" if choice else "")
        for action in command_parser(command)._actions
        for flag in action.option_strings or [action.dest]
        for choice in action.choices or [None]
    }


@pytest.mark.parametrize(("name", "promised"), PROMISED["signatures"].items())
def test_signatures(name, promised):
    now = parameters_of(name)
    positional = [parameter for parameter in promised if parameter[0] != "*"]
    assert now[: len(positional)] == positional
    assert set(promised) <= set(now)
    assert all("=" in added for added in set(now) - set(promised))


@pytest.mark.parametrize(("name", "promised"), PROMISED["members"].items())
def test_members(name, promised):
    kind = getattr(carom, name)
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    assert set(promised) <= {*dir(kind), *(field.name for field in fields)}


def test_every_public_name_is_promised():
    assert set(carom.__all__) == {name.split(".")[0] for name in PROMISED["signatures"]}
    assert issubclass(carom.PuzzleError, ValueError)


@pytest.mark.parametrize(("command", "promised"), PROMISED["flags"].items())
def test_flags(command, promised):
    assert set(promised) <= flags_of(command)


@pytest.mark.parametrize("run", PROMISED["runs"], ids=lambda run: " ".join(run["words"])[:40])
def test_exit_codes_and_json_fields(cli, monkeypatch, run):
    monkeypatch.chdir(EXAMPLES)
    code, out, _ = cli(*run["words"])
    record = json.loads(out.splitlines()[-1])
    assert code == run["code"]
    assert {key: type(record[key]).__name__ for key in run["fields"]} == run["fields"]


def test_saved_puzzles_open_whole():
    puzzle = carom.load(SAVED / "everything.json")
    assert (puzzle, puzzle.id, dict(puzzle.extra)) == (EVERYTHING, "모두", {"title": '"Level 1"'})
    assert json.loads(carom.convert(puzzle)) == json.loads((SAVED / "everything.json").read_bytes())
    batch = list(carom.load_all(SAVED / "generated.jsonl"))
    assert [carom.min_moves(level) for level in batch] == [9, 20, 7]
    assert [level.rules for level in batch] == ["slide", "pivot", "slide"]


@pytest.mark.parametrize("file", sorted(SAVED.glob("record.*")), ids=lambda file: file.name)
def test_saved_game_formats_open(file):
    puzzle, record = carom.load(file), carom.parse(RECORD)
    assert (puzzle.board, puzzle.goals) == (record.board, record.goals)
    assert set(puzzle.robots) == set(record.robots)


@pytest.mark.parametrize("file", sorted(SAVED.glob("slide.*")), ids=lambda file: file.name)
def test_saved_grids_open(file):
    assert carom.load(file) == carom.parse(SLIDE)


@pytest.mark.parametrize("file", sorted(SAVED.glob("solved.*")), ids=lambda file: file.name)
def test_saved_answers_replay(file):
    assert carom.verify(RECORD, file.read_bytes(), time_limit=0).ok


def test_a_saved_link_opens_whole():
    token = (SAVED / "links.txt").read_text().split()[0].split("#puzzle=")[1]
    assert (link.read(token), link.read(token).id) == (EVERYTHING, "모두")


def test_saved_pickles_open():
    puzzle, result = pickle.loads((SAVED / "values.pickle").read_bytes())
    assert (puzzle, result.length, result.puzzle) == (EVERYTHING, 7, carom.parse(SLIDE))
    assert carom.verify(result.puzzle, result).ok


@pytest.mark.parametrize("file", sorted(SAVED_2.glob("tiled.*")), ids=lambda file: file.name)
def test_saved_tiles_open_whole(file):
    assert (carom.load(file), carom.load(file).warnings) == (TILED, ())


def test_a_saved_deal_opens_with_its_barriers():
    assert carom.load(SAVED_2 / "table.deal") == DEAL
    assert len(DEAL.board.barriers) == 2


def test_each_rule_set_and_option_opens_whole():
    lines = (SAVED_2 / "rule_sets.jsonl").read_text("utf-8").splitlines()
    puzzles = list(carom.load_all(SAVED_2 / "rule_sets.jsonl"))
    assert [(puzzle.rules, dict(puzzle.settings)) for puzzle in puzzles] == [
        ("slide", {"must_turn": True, "no_reversals": True}),
        ("walk", {"breaks": 1, "bend_price": 5}),
        ("tilt", {}),
        ("log", {}),
    ]
    for line, puzzle in zip(lines, puzzles, strict=True):
        assert json.loads(carom.convert(puzzle)) == json.loads(line)
        assert carom.min_moves(puzzle) == json.loads(line)["optimal"]
    grids = carom.load_all(SAVED_2 / "rule_sets.txt")
    assert [(p.rules, p.board) for p in grids] == [(p.rules, p.board) for p in puzzles[1:]]


def test_saved_links_with_moves_play_to_a_win(server):
    for address in (SAVED_2 / "links.txt").read_text().split():
        opened = call(server.server_port, "POST", "/api/read", {"text": address})[1]
        played = {"puzzle": opened["puzzles"][0], "moves": opened["moves"]}
        assert call(server.server_port, "POST", "/api/view", played)[1]["won"]


def test_the_third_versions_files_links_and_pickles_open_whole():
    lines = (SAVED_3 / "puzzles.jsonl").read_text("utf-8").splitlines()
    puzzles = list(carom.load_all(SAVED_3 / "puzzles.jsonl"))
    assert [json.loads(carom.convert(each)) for each in puzzles] == list(map(json.loads, lines))
    assert [carom.solve(each).cost for each in puzzles] == [json.loads(x)["optimal"] for x in lines]
    assert list(carom.load_all(SAVED_3 / "puzzles.ldtk")) == puzzles
    assert [carom.load(SAVED_3 / f"first.{to}") for to in ("tmx", "tmj", "txt")] == puzzles[:1] * 3
    assert list(map(link.read, (SAVED_3 / "links.txt").read_text().split())) == puzzles
    results, report = pickle.loads((SAVED_3 / "values.pickle").read_bytes())
    assert [result.puzzle for result in results] == puzzles
    assert all(carom.verify(result.puzzle, result).ok for result in results)
    assert report.difficulty == carom.analyze(puzzles[0]).difficulty


def test_the_newer_values_open_from_pickles():
    result, position, check, census = pickle.loads((SAVED_2 / "values.pickle").read_bytes())
    assert (result.puzzle, result.cost, carom.verify(TILED, result).ok) == (TILED, 2, True)
    assert (position, position.play("right").won) == (carom.start(TILED).play("right"), True)
    assert (check.ok, check.cost) == (True, 2)
    assert census.counts == carom.census(census.puzzle).counts


def more_values():
    return pickle.loads((SAVED_2 / "more_values.pickle").read_bytes())


def test_every_other_value_opens_from_a_pickle():
    values = more_values()
    assert values["walk"].puzzle.settings == {"bend_price": 2, "breaks": 1}
    assert carom.solve(values["walk"]).cost == values["result"].cost == 5
    assert values["move"] in values["walk"].moves
    deal = DEAL.replace(no_reversals=True)
    assert values["deal"] == carom.start(deal).play("red:down")
    assert values["analysis"] == carom.analyze(deal.replace(robots=deal.robots[:1]), targets=True)
    assert (values["verdict"].ok, values["error"].column) == (True, 2)
    assert values["miss"].best == values["walk"].puzzle


def test_an_old_pickle_opens_before_carom_is_imported():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer)['walk'].won)"
    data = (SAVED_2 / "more_values.pickle").read_bytes()
    assert subprocess.check_output([sys.executable, "-c", code], input=data).strip() == b"False"


def test_new_pickles_name_no_module_below_carom():
    doubtful = carom.parse('{"board": ["R.G"], "mustTurn": true}')
    values = [more_values(), pickle.loads((SAVED_2 / "values.pickle").read_bytes()), doubtful]
    data = pickle.dumps(values)
    texts = {argument for _, argument, _ in pickletools.genops(data) if isinstance(argument, str)}
    assert {text for text in texts if text.startswith("carom")} == {"carom"}
    assert pickle.loads(data)[1] == values[1]
