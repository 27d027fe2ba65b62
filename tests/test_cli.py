import json
import os
import subprocess

import pytest
from support import COMMAND, EXAMPLES, NO_ROUTE, PIVOT, SLIDE

import carom
from carom.cli.progress import Meter
from carom.search import kernels


@pytest.mark.kernel
def test_version_says_which_kernels_run():
    out = subprocess.run([*COMMAND, "--version"], capture_output=True, text=True, check=True).stdout
    mode = "uncompiled" if os.environ.get("CAROM_UNCOMPILED") else "compiled"
    assert out == f"carom {carom.__version__} ({mode} kernels)\n"


@pytest.mark.kernel
def test_a_slow_search_warns_once_if_it_is_uncompiled(capsys):
    with Meter() as meter:
        for seconds in (0.5, 2, 3):
            meter(carom.Progress(5, 100, 1, seconds))
    assert capsys.readouterr().err.count("uncompiled") == (not kernels.compiled())


def test_a_file_text_and_standard_input(cli):
    run = cli("solve", EXAMPLES / "slide.txt", "-q", json.dumps(NO_ROUTE), "-", stdin=str(PIVOT))
    assert run == (0, "7\n-1\n7\n", "")


def test_json_fields(cli):
    record = json.loads(cli("solve", "--json", json.dumps({"id": "x", "board": PIVOT})).out)
    assert record.items() >= {"id": "x", "status": "solved", "length": 7, "lower_bound": 7}.items()
    first = {"robot": "red", "move": "right", "from": [[0, 0], [0, 1]], "to": [[0, 1], [0, 2]]}
    assert record["moves"][0] == first


@pytest.mark.parametrize("bad_line", [0, 1, 2])
def test_a_bad_line_costs_no_other_its_answer(cli, bad_line):
    lines = [json.dumps(SLIDE), json.dumps({"board": PIVOT})]
    lines.insert(bad_line, '{"id": "cut", "rows": 3')
    expected = ["7", "7"]
    expected.insert(bad_line, "error")
    run = cli("solve", "-q", "-", stdin="\n".join(lines))
    assert (run.code, run.out.split()) == (2, expected)
    records = list(
        map(json.loads, cli("solve", "--json", "-", stdin="\n".join(lines)).out.splitlines())
    )
    assert records[bad_line]["status"] == "error"
    assert f"line {bad_line + 1}," in records[bad_line]["message"]
    assert len(records) == 3


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing.txt", "missing.txt: there is no such file"),
        (EXAMPLES, "cannot be read"),
        ("..R\n.X.\nG..", "line 2, column 2: 'X'"),
        ("", "no board"),
    ],
)
@pytest.mark.parametrize("command", ["solve", "convert"])
def test_bad_input_gets_one_message(cli, command, source, message):
    run = cli(command, "-q", source)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


def test_a_binary_file(cli):
    run = cli("solve", "-", stdin=b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    assert run.code == 2
    assert "binary" in run.err


def test_a_board_too_large_for_the_terminal_gets_the_moves_alone(cli):
    out = cli("solve", "R" + "." * 100 + "G").out
    assert out == "slide, 1x102\n1 move, and no route is shorter.\nMoves: right\n"


def test_an_id_cannot_steer_the_terminal(cli):
    out = cli("solve", json.dumps({"id": "\x1b[2J[bold]", "board": SLIDE})).out
    assert out.startswith("\\x1b[2J[bold]: slide")


@pytest.mark.parametrize("name", ["slide.txt", "pivot.json"])
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_what_solve_prints_verify_reads(cli, name, flags):
    printed = cli("solve", EXAMPLES / name, *flags).out
    assert cli("verify", EXAMPLES / name, "-", stdin=printed)[:2] == (
        0,
        "Solved in 7 moves; that is optimal.\n",
    )


def test_verify_exit_codes(cli):
    board = EXAMPLES / "slide.txt"
    assert cli("verify", board, "-q", "down", "left") == (1, "", "")
    assert json.loads(cli("verify", board, "up", "--json").out)["step"] == 1
    assert cli("verify", board, "sideways").code == 2


@pytest.mark.parametrize("to", ["json", "grid", "python", "java", "cpp"])
def test_a_converted_batch_reads_back(cli, to):
    boards = [PIVOT, PIVOT, SLIDE, NO_ROUTE, PIVOT]
    text = cli("convert", *map(json.dumps, boards), "--to", to).out
    assert cli("solve", "-q", "-", stdin=text) == (0, "7\n7\n7\n-1\n7\n", "")


def test_a_terminal_that_knows_only_ascii():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*COMMAND, "solve", EXAMPLES / "slide.txt"], env=environment)
    assert b"###" in out
    assert b"\\u" not in out
