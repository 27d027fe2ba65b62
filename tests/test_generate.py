"""Puzzles to order, on one core and on several."""

import json
import os
import signal
import subprocess
from concurrent.futures import ProcessPoolExecutor

import pytest
from support import COMMAND, reference_length
from test_analyze import explore

import carom
from carom.formats.table import WRITE_FORMATS

ORDER = ("generate", "slide", "--size", "6x7", "--moves", "9", "--unique", "--seed", "4")


@pytest.mark.parametrize(
    ("kind", "order"),
    [
        ("slide", {"size": (12, 12), "moves": 20, "unique": True, "trap_free": True}),
        ("slide", {"size": "5x20", "moves": "9-14"}),
        ("slide", {"size": 5, "moves": 7, "robots": 2, "unique": True, "trap_free": True}),
        ("slide", {"size": 7, "moves": 9, "must_turn": True, "no_rebounds": True}),
        ("pivot", {"size": (8, 9), "moves": 25, "unique": True}),
        ("game", {"robots": 2, "moves": range(5, 7)}),
    ],
)
def test_every_puzzle_meets_its_order_by_the_rules(kind, order):
    puzzles = list(carom.generate(kind, count=4, seed=1, **order))
    assert len(set(puzzles)) == 4
    moves = order["moves"]
    for puzzle in puzzles:
        length = reference_length(puzzle)
        assert length in (
            [moves] if type(moves) is int else range(9, 15) if kind == "slide" else moves
        )
        assert json.loads(carom.convert(puzzle))["optimal"] == length
        assert len(puzzle.robots) == order.get("robots", 1)
        if order.get("unique"):
            _, solutions, traps = explore(puzzle)
            assert solutions == 1
            assert not (traps and order.get("trap_free"))


@pytest.mark.parametrize("kind", ["slide", "pivot", "game"])
@pytest.mark.parametrize("to", WRITE_FORMATS)
def test_what_is_written_reads_back_with_the_ordered_optimum(cli, kind, to):
    count = 1 if to in ("asp", "tmx", "tmj") else 3
    flags = ("--moves=8", "--seed=2", f"--count={count}", f"--to={to}")
    code, out, err = cli("generate", kind, *flags, *(() if kind == "game" else ["--size=5x5"]))
    holds = {
        "slide": set(WRITE_FORMATS) - {"game-id", "deal"},
        "pivot": {"json", "grid", "drawing", "python", "js", "java", "cpp"},
        "game": {"json", "deal", "game-id", "dump", "asp", "pddl"},
    }
    is_editors = to in ("tmx", "tmj", "ldtk")
    if to in holds[kind] or is_editors:
        assert (code, "tileset" in err, bool(err)) == (0, is_editors, is_editors)
        assert cli("solve", "-q", "-", stdin=out).out == "8\n" * count
    else:
        assert (code, out) == (2, "")
        assert "cannot hold" in err


def test_the_seed_alone_decides(cli):
    alone = cli(*ORDER, "--count=4").out
    assert cli(*ORDER, "--count=4", "--jobs=3").out == alone
    assert alone.startswith(cli(*ORDER, "--count=3").out)
    assert cli(*ORDER, "--count=4", "--seed=5").out != alone
    order = {"size": (6, 7), "moves": 9, "unique": True, "seed": 4, "count": 4}
    with ProcessPoolExecutor(2) as pool:
        for how in ({"executor": pool}, {"jobs": 2}):
            made = carom.generate("slide", **order, **how)
            assert list(map(carom.convert, made)) == alone.splitlines()


def test_doubles_are_replaced_until_there_are_no_more(cli):
    order = ("generate", "slide", "--size=1x3", "--moves=1", "--seed=1", "--time-limit=0.5")
    code, out, err = cli(*order, "--count=99", "--to=python")
    assert code == 3
    assert sorted(out.split()) == sorted(
        f'["{row}"]' for half in ("R.G", ".RG", "DRG", "RGD") for row in (half, half[::-1])
    )
    assert "no more than 8" in err


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("slide --size 4x4 --moves 500", 2, "at most 16 positions"),
        ("slide --size 4x4 --moves 15 --time-limit 0.3", 3, "the best had"),
        ("game --moves 90 --time-limit 0.3", 3, "the best had"),
        ("slide --size 1x1", 2, "no room"),
        ("slide --size 0x4", 2, "12x12"),
        ("slide --size 9999x9999", 2, "million cells"),
        ("slide --moves 9-3", 2, "backwards"),
        ("slide --moves 5 --hardest", 2, "not both"),
        ("slide --robots 33", 2, "32 robots"),
        ("pivot --size 9x9 --moves 5", 2, "15 moves"),
        ("pivot --robots 2", 2, "one robot"),
        ("game --size 8x8", 2, "16×16"),
        ("game --trap-free", 2, "too many positions"),
        ("game --scheduler nonsense://x", 2, "no Dask scheduler"),
    ],
)
def test_an_impossible_order_ends_with_the_reason(cli, words, code, message):
    run = cli("generate", *words.split())
    assert (run.code, run.out) == (code, "")
    assert message in run.err


def test_the_library_hands_over_the_nearest_miss():
    with pytest.raises(carom.OrderNotMet) as miss:
        next(carom.generate("slide", size=4, moves=15, time_limit=0.3))
    assert f"had {carom.min_moves(miss.value.best)} moves" in str(miss.value)


def test_the_hardest_is_what_it_says(cli):
    out = cli("generate", "slide", "--size=8x8", "--hardest", "--trap-free", "--time-limit=1").out
    assert json.loads(out)["optimal"] == reference_length(puzzle := carom.parse(out))
    assert not explore(puzzle)[2]


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupt_loses_no_puzzle(cli, jobs):
    command = [*COMMAND, *ORDER, "--count=99999", f"--jobs={jobs}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as child:
        lines = [child.stdout.readline() for _ in range(3)]
        os.killpg(child.pid, signal.SIGINT)
        lines += child.stdout.readlines()
        assert (child.wait(), child.stderr.read()) == (130, "")
    assert "".join(lines) == cli(*ORDER, f"--count={len(lines)}").out
