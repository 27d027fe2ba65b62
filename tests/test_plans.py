"""Packs from a plan, their difficulty, and routes in several panels."""

import re
from itertools import groupby
from math import log2

import pytest
from support import EXAMPLES

import carom

PACK = EXAMPLES.parent / "src/carom/web/ice_pack.jsonl"
PLAN = """seed = 3
size = 6
moves = "4-6"
[[stage]]
name = "Holes"
tiles = ["hole"]
count = 2
[[stage]]
tiles = "teleporter"
wrong-turns = 1
count = 3
"""


@pytest.fixture
def plan(tmp_path):
    (path := tmp_path / "pack.toml").write_text(PLAN, "utf-8-sig")
    return path


def test_a_stage_teaches_its_tile_and_then_combines_it_by_rising_difficulty(cli, plan):
    levels = list(carom.generate_pack(plan))
    assert [level.id for level in levels][1:3] == ["Holes 2", "Stage 2 1"]
    tiles = [level.board.tiles - {"blocks"} for level in levels]
    assert tiles == [{"holes"}] * 2 + [{"teleporters"}] + [{"holes", "teleporters"}] * 2
    reports = list(map(carom.analyze, levels[2:]))
    assert reports[0].win_chance >= reports[1].win_chance >= reports[2].win_chance
    assert min(report.wrong_turns for report in reports[1:]) >= 1
    printed = cli("generate", "--plan", plan, "--jobs=2").out
    assert printed.splitlines() == list(map(carom.convert, levels))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("count = 3", "cuont = 3", "Stage 2: the key 'cuont' is not used; use count"),
        ("count = 3", "count = 0", "count must be from 1"),
        ("count = 3", 'unique = "no"', "unique cannot be 'no'"),
        ('"hole"', '"lava"', "Holes: slide has no tile named 'lava'"),
        ("size = 6", "size = 6x6", "line 2"),
        ("[[stage]]", "[[stages]]", "[[stage]]"),
    ],
)
def test_a_faulty_plan_is_refused_before_any_level(cli, plan, old, new, cause):
    plan.write_text(PLAN.replace(old, new))
    code, out, err = cli("generate", "--plan", plan)
    assert (code, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("stop", [KeyboardInterrupt(), carom.OrderNotMet("missed", None)])
@pytest.mark.parametrize("name", ["pack.ldtk", "{}.tmx"])
def test_the_levels_of_an_unfinished_pack_are_kept_and_replace_nothing(
    cli, plan, monkeypatch, stop, name
):
    made = [carom.parse("R..G"), carom.parse("G..R")]

    def unfinished(*arguments):
        yield from made
        raise stop

    monkeypatch.setattr("carom.cli.generate.follow", unfinished)
    command = "generate", "--plan", plan, "-o", plan.with_name(name)
    assert cli(*command).code in (3, 130)
    files = sorted(plan.parent.glob("*" + name[-4:]))
    assert [level for file in files for level in carom.load_all(file)] == made

    files[-1].write_text("a whole pack")
    again = cli(*command)
    assert list(map(carom.parse, again.out.splitlines())) == made
    assert "left as it was" in again.err and files[-1].read_text() == "a whole pack"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["missing/pack.ldtk"], "missing/pack.ldtk: "),
        (["sheet.png"], "ending names no format; choose one with --to"),
        (["pack.toml", "--to=json"], "never written over"),
    ],
)
def test_an_output_that_cannot_be_written_is_refused_before_any_level(
    cli, plan, monkeypatch, flags, cause
):
    monkeypatch.chdir(plan.parent)
    monkeypatch.setattr("carom.api.designing.pack_of", None)  # Making a level would fail.
    outcome = cli("generate", "--plan", plan, "-o", *flags)
    assert outcome.code == 2 and cause in outcome.err


def test_the_example_pack_is_sound_and_each_stage_gets_harder(cli):
    assert cli("check", "-q", PACK, "--unique", "--trap-free") == (0, "", "")
    levels = list(carom.load_all(PACK))
    assert len(levels) == 30
    for _, stage in groupby(levels, lambda level: level.id.split()[0]):
        points = [carom.analyze(level).difficulty for level in stage]
        assert points == sorted(points)


def test_a_wrong_turn_tempts_if_it_ends_nearer_to_the_goal():
    # Down ends nearer to the goal than right, with which the only optimal route begins.
    report = carom.analyze("R.../..../.D../DG..")
    assert (report.length, report.wrong_turns) == (3, 1)
    assert report.difficulty == pytest.approx(-log2(report.win_chance), abs=0.01)
    assert carom.analyze("R.../..../...G").wrong_turns == 0


def test_an_order_for_difficulty_is_met():
    for level in carom.generate("slide", size=7, moves=6, difficulty=6, count=3, seed=1):
        assert carom.analyze(level).win_chance <= 1.01 / 64


def test_a_tangled_route_is_drawn_in_panels_that_number_each_move_once():
    picture = carom.draw("0765+42+2E21BD0F+93", solution=True)
    assert picture.count('class="level-') > 1
    assert sorted(map(int, re.findall(r">[RGBY](\d+)</text>", picture))) == list(range(1, 25))
    assert 'class="level-' not in carom.draw(EXAMPLES / "level.txt", solution=True)
