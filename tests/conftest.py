import io
import json
import os
import signal
import sys
import threading
from typing import NamedTuple

import browser
import pytest
from hypothesis import HealthCheck, settings
from odd_rules import ODD_RULES
from playwright.sync_api import expect, sync_playwright
from support import need

import carom
from carom import rules
from carom.cli import main
from carom.games.slide import astar
from carom.search import budget
from carom.web import link
from carom.web.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A background job ignores Ctrl-C, and so would the commands that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Run(NamedTuple):
    code: int
    out: str
    err: str


if copy := os.environ.get("CAROM_SANITIZED"):
    assert budget.__file__.startswith(copy)
    budget.MAPPED_FROM = 2**40  # the sanitizer does not watch the ends of mapped memory


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path):
    """No test reads or writes the user's cache, or depends on their language."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("LANGUAGE", "")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def odd_rules(monkeypatch):
    for each in ODD_RULES:
        monkeypatch.setitem(rules.loaded, each.name, each)


@pytest.fixture(params=["as usual", "one helper", "two helpers"])
def tables(request, monkeypatch):
    """Small puzzles would end before the better bounds are built."""
    if request.param != "as usual":
        monkeypatch.setattr(astar, "PATIENCE", (0, 10**9 * (request.param == "one helper")))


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


@pytest.fixture
def judge(cli, tmp_path):
    """Judges a text saved under that name, and returns the JSON report."""

    def run(name, text, *flags, encoding="utf-8"):
        path = tmp_path / name
        need({".js": "node", ".java": "javac", ".cpp": "c++"}.get(path.suffix, sys.executable))
        path.write_bytes(data := text.encode(encoding))
        code, out, err = cli("judge", "--json", path, *flags)
        assert err == ""
        report = json.loads(out)
        assert code == (report["verdict"] != "pass")
        assert path.read_bytes() == data
        assert {file.name for file in tmp_path.iterdir()} <= {name, "cache", "pids"}
        return report

    return run


@pytest.fixture(scope="session")
def server():
    with Server(0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture(scope="module")
def chromium():
    """For one module at a time, as Playwright holds an event loop while it runs."""
    with sync_playwright() as playwright:
        yield browser.launch(playwright)


@pytest.fixture
def visit(chromium, server):
    """Opens the app. No script may fail, and nothing may be fetched from anywhere else."""
    faults, contexts = [], []

    def open_page(puzzle=None, **settings):
        contexts.append(context := chromium.new_context(**{"locale": "en-GB"} | settings))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda r: server.url[:-1] in r.url or faults.append(r.url))
        page.goto(server.url + (f"#puzzle={link.write(carom.parse(puzzle))}" if puzzle else ""))
        expect(page.locator("#board svg")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
