import json
import os
import signal
import sys
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from operator import methodcaller
from pathlib import Path

import browser
import pytest
from hypothesis import HealthCheck, settings
from pages import Files, go_offline
from playwright.sync_api import expect, sync_playwright
from support import SITE, SWEEP, need

import carom
from carom.search import budget
from carom.web import link
from carom.web.server import Server

pytest_plugins = ["plain_fixtures"]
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


@pytest.fixture
def fewer_boards(monkeypatch):
    monkeypatch.setattr("carom.judge.session.STAGE_SECONDS", (0.7, 0.2, 0.2))


@pytest.fixture
def large_boards(monkeypatch):
    """The judge hurries through the small boards, to reach those that show a slow program."""
    monkeypatch.setattr("carom.judge.session.STAGE_SECONDS", (0.2, 0.2, 8))


@pytest.fixture
def first_failure(monkeypatch):
    """The judge looks for no more failing boards, which only a diagnosis needs."""
    if not SWEEP:
        monkeypatch.setattr("carom.judge.session.EVIDENCE_SECONDS", 0)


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


@pytest.fixture(scope="session")
def app(request):
    """The address of `carom play`, or of the static site in a subfolder of a plain file server."""
    if not SITE:
        yield request.getfixturevalue("server").url
        return
    handler = partial(Files, directory=Path(SITE).parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{files.server_port}/{Path(SITE).name}/"
        files.shutdown()


@pytest.fixture
def visit(chromium, app):
    """Opens the app. No script may fail, and nothing may be fetched from anywhere else."""
    faults, contexts = [], []

    def open_page(puzzle=None, **settings):
        contexts.append(context := chromium.new_context(**{"locale": "en-GB"} | settings))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        is_own = methodcaller("startswith", (app, "blob:"))
        context.on("request", lambda sent: is_own(sent.url) or faults.append(sent.url))
        Files.is_gone = False
        if os.environ.get("CAROM_OFFLINE"):  # one test makes a whole first visit, which is slow
            page.goto(f"{app}icon.svg")
            page.evaluate("navigator.serviceWorker.register('offline.js').then(() => {})")
            go_offline(page)
        page.goto(app + (f"#puzzle={link.write(carom.parse(puzzle))}" if puzzle else ""))
        expect(page.locator("#board svg")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
