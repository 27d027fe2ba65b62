"""What every later release must keep. `data/promises.json` and `data/saved/` may only grow."""

import dataclasses
import inspect
import json
import pickle

import pytest
from support import DATA, EXAMPLES, RECORD, SLIDE

import carom
from carom import Barrier, Board, Goal, Puzzle, Robot
from carom.cli import command_parser
from carom.web import link

PROMISED = json.loads((DATA / "promises.json").read_text("utf-8"))
SAVED = DATA / "saved" / "1"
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
    record = json.loads(out)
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
