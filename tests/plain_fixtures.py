"""The fixtures that need only Carom, so that they serve under Pyodide too."""

import io
import os
from typing import NamedTuple

import pytest
from odd_rules import ODD_RULES

from carom import rules
from carom.cli import main
from carom.games.slide import astar


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def odd_rules(monkeypatch):
    for each in ODD_RULES:
        monkeypatch.setitem(rules.REGISTRY.loaded, each.name, each)


@pytest.fixture(params=["as usual", "one helper", "two helpers"])
def tables(request, monkeypatch):
    """Small puzzles would end before the better bounds are built."""
    if request.param != "as usual":
        second = 10**9 if request.param == "one helper" else 0
        monkeypatch.setattr(astar, "POSITIONS_BEFORE_NEXT_TABLE", (0, second))


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command in this process."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            code = main([os.fspath(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return Run(code, *capsys.readouterr())

    return run
