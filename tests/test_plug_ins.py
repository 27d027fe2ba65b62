"""A rule set from another package, in the command and its workers, and faulty ones."""

import os
import re
import subprocess

import pytest
from support import COMMAND, ROOT

import carom
from carom import rules

BOARD = "R..#/.#../...G"


def run(*words, **settings):
    command = [*COMMAND, *words]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | settings)


def test_its_options_are_flags_and_it_works_in_worker_processes():
    done = run("solve", "-q", "-j2", "--rules", "heading", "--arrival", "left", BOARD, BOARD)
    assert (done.stdout, done.returncode) == ("7\n7\n", 0)
    made = run("generate", "heading", "-j2", "--count=2", "--moves=9", "--facing=left", "--size=5")
    assert made.stdout.count('"facing": "left"') == 2
    assert "--arrival" in run("solve", "--help").stdout
    assert "must be one of any, up" in run("solve", "--rules=heading", "--arrival=x", BOARD).stderr


def test_a_built_in_rule_set_does_not_look_for_plug_ins():
    log = run("solve", "-q", "--rules=walk", "--breaks=1", BOARD, PYTHONVERBOSE="1").stderr
    assert "carom.games.walk" in log
    assert not re.search(r"import '(importlib.metadata|carom_heading)'", log)


def test_a_broken_plug_in_costs_only_itself(tmp_path):
    (info := tmp_path / "broken-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[carom.rules]\ngone = nowhere:Gone\nslide = os:sep\n")
    path = {"PYTHONPATH": str(tmp_path)}
    assert run("solve", "-q", "--facing=down", "--rules=heading", BOARD, **path).stdout == "3\n"
    assert run("generate", "slide", **path).returncode == 0
    failed = run("solve", "--rules=gone", BOARD, **path)
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "the plug-in 'gone', at nowhere:Gone, cannot be loaded: No module" in failed.stderr


@pytest.mark.parametrize(
    ("cost", "priced", "fault"),
    [(2, False, "priced"), (-1, True, "from 0 up"), (None, False, "not a Step")],
)
def test_a_step_that_would_spoil_the_proof_is_refused(monkeypatch, cost, priced, fault):
    def step(self, state, action):
        return state if cost is None else carom.Step(state, cost)

    odd = type("Odd", (carom.Rules,), {"name": "odd", "priced": priced, "step": step})
    monkeypatch.setitem(rules.REGISTRY.loaded, "odd", odd)
    with pytest.raises(carom.PuzzleError, match=fault):
        carom.solve(carom.parse("R.G", rules="odd"))


@pytest.mark.parametrize("asks_for_it", [False, True])
def test_a_kernel_gets_no_rules_that_it_does_not_know(monkeypatch, asks_for_it):
    class Muddy(rules.rule_set("walk")):
        name = "muddy"
        tiles = (*rules.rule_set("walk").tiles, carom.Tile("mud", "Mud", "M"))

        def step(self, state, action):
            step = super().step(state, action)
            is_stuck = not isinstance(step, str) and step.state.cell == (0, 1)
            return "it would stick" if is_stuck else step

    if asks_for_it:
        Muddy.parts = rules.rule_set("walk").parts
    monkeypatch.setitem(rules.REGISTRY.loaded, "muddy", Muddy)
    assert (
        carom.min_moves(carom.parse(["SME" if asks_for_it else "S.E", "..."], rules="muddy")) == 4
    )


def test_the_manual_shows_the_example_as_it_is():
    code = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/extending.md").read_text("utf-8"))[1]
    assert code == (ROOT / "examples/heading/src/carom_heading/__init__.py").read_text("utf-8")


def test_a_script_registers_its_own_and_may_change_it(monkeypatch):
    monkeypatch.setattr(rules.REGISTRY, "loaded", dict(rules.REGISTRY.loaded))
    for letter in "KQ":

        @carom.register
        class Mine(rules.rule_set("heading")):
            name, letters = "mine", {letter: "robot"}

        assert carom.min_moves(carom.parse(f"G/{letter}".split("/"), rules="mine")) == 1


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"name": "slide"}, "built-in"),
        ({"name": "Two words"}, "small letters"),
        ({"name": "mine", "options": [carom.Option("rows", "Rows")]}, "'rows' cannot name"),
        ({"name": "mine", "options": [carom.Option("n", "N", values=range(1, 3))]}, "begin with 0"),
    ],
)
def test_a_faulty_declaration_is_named(members, cause):
    with pytest.raises(carom.PuzzleError, match=cause):
        carom.register(type("Mine", (rules.rule_set("log"),), members))
