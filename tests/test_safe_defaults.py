"""No command loses a file, and a limit costs only what it must."""

import json
import os
import stat
import subprocess
import sys
from itertools import count

import pytest
from PIL import Image
from support import COMMAND, EXAMPLES

import carom
from carom.cli import printing_time
from carom.pictures import raster

SMALL = '{"board": ["R.G"]}\n'


def test_a_picture_is_never_written_over_an_input(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("l2.txt", "other.txt"):
        (tmp_path / name).write_text("R.G\n")
    os.link("l2.txt", "alias.txt")
    for words in (
        ["l2.txt", "-o", "./l2.txt"],
        ["l2.txt", "-o", "alias.txt"],
        ["other.txt", "l2.txt", "-o", "l{}.txt"],
    ):
        code, _, err = cli("draw", *words)
        assert code == 2
        assert "is an input" in err
    with open("l2.txt") as level:
        assert subprocess.run([*COMMAND, "draw", "-", "-o", "l2.txt"], stdin=level).returncode == 2
    with pytest.raises(carom.PuzzleError, match="is an input"):
        carom.draw(carom.load("l2.txt"), "l2.txt")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(
        ["l2.txt", "other.txt", "alias.txt"], "R.G\n"
    )


def test_a_replaced_picture_keeps_its_permissions(cli, tmp_path):
    (file := tmp_path / "a.svg").write_text("old")
    file.chmod(0o600)
    assert cli("draw", "R.G", "-o", file).code == 0
    assert (stat.S_IMODE(file.stat().st_mode), file.read_text()[:4]) == (0o600, "<svg")


def test_a_large_sheet_gets_smaller_cells(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(raster, "MAX_SHEET_PIXELS", 500_000)
    assert cli("draw", EXAMPLES / "pack.jsonl", "-o", tmp_path / "a.png").code == 0
    with Image.open(tmp_path / "a.png") as image:
        assert 350_000 < image.width * image.height <= 505_000


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("form", ["size", "rows"])
def test_a_line_past_the_memory_limit_is_stopped_and_the_rest_answered(form, jobs):
    large = {"rows": 7000, "cols": 7000, "robots": {"red": [0, 0]}, "goals": [{"cell": [0, 9]}]}
    if form == "rows":
        large = ["R" + "." * 4998 + "G", *["." * 5000] * 4999]
    words = ["solve", "--json", "-", "--memory-limit=50", "--jobs", jobs]
    text = SMALL + json.dumps(large) + "\n" + SMALL
    run = subprocess.run([*COMMAND, *words], input=text, capture_output=True, text=True)
    results = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(result["status"], result.get("reason")) for result in results] == [
        ("solved", None),
        ("stopped", "memory"),
        ("solved", None),
    ]
    assert (run.returncode, run.stderr.count("\n")) == (3, 1)


@pytest.fixture
def slow_printing(monkeypatch):
    """Each look at the clock takes ten seconds."""
    monkeypatch.setattr(printing_time, "process_time", count(step=10).__next__)


def test_the_time_limit_cuts_a_long_route_short(cli, slow_printing):
    words = "solve", "--rules=walk", "S" + "." * 9000 + "E", "--time-limit=35"
    code, out, _ = cli(*words, "--json")
    record = json.loads(out)
    assert (code, record["cost"], record["reason"], record["moves_complete"]) == (
        3,
        9001,
        "time",
        False,
    )
    assert 0 < len(record["moves"]) < 9001
    code, out, _ = cli(*words)
    assert code == 3
    assert out.endswith("right\nStopped at the time limit. The route is longer than is shown.\n")


def test_the_time_limit_cuts_a_list_between_two_routes(cli, slow_printing):
    board = "/".join(["S" + "." * 9, *["." * 10] * 8, "." * 9 + "E"])
    code, out, _ = cli("solve", "--rules=walk", board, "--all=500", "--time-limit=200", "--json")
    record = json.loads(out)
    assert (code, record["reason"], record["routes_complete"]) == (3, "time", False)
    assert 0 < len(record["routes"]) < 500
    assert {len(route) for route in record["routes"]} == {18}
