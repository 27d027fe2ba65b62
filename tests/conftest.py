import json
import os
import signal
import sys
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from itertools import islice
from math import inf
from operator import methodcaller
from pathlib import Path

import browser
import pytest
from hypothesis import HealthCheck, settings
from pages import Files, go_offline
from playwright.sync_api import expect, sync_playwright
from support import SITE, need

import carom
from carom.judge import boards, diagnosis, inquiry, session
from carom.search import memory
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


if os.environ.get("CAROM_UNCOMPILED"):
    sys.modules["cython"] = None  # Users have no Cython, so the kernels must do without it.
if copy := os.environ.get("CAROM_SANITIZED"):
    assert memory.__file__.startswith(copy)
    memory.MAPPED_FROM = 2**40  # the sanitizer does not watch the ends of mapped memory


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


@pytest.fixture(autouse=True)
def patient_judge(monkeypatch):
    """The judge gives up no work for lack of time, so a slow machine changes no report."""
    for name in ("STAGE_SECONDS", "HANG_SHRINK_SECONDS"):
        monkeypatch.setattr(session, name, inf)
    for name in ("SHRINK_SECONDS", "EVIDENCE_SECONDS", "DIAGNOSIS_SECONDS"):
        monkeypatch.setattr(inquiry, name, inf)


@pytest.fixture
def limit_boards(monkeypatch):
    """Call it with the most boards of each stage. None stands for all of them."""
    all_stages = boards.stages

    def limit(small, middle, large):
        def stages(problem, seed):
            counts = {"small": small, "middle": middle, "large": large}
            return {name: islice(s, counts[name]) for name, s in all_stages(problem, seed).items()}

        monkeypatch.setattr(boards, "stages", stages)

    return limit


@pytest.fixture
def fewer_boards(limit_boards):
    limit_boards(40, 5, 1)


@pytest.fixture
def large_boards(limit_boards):
    """The judge hurries through the small boards, to reach those that show a slow program."""
    limit_boards(10, 2, None)


@pytest.fixture
def first_failure(patient_judge, monkeypatch):
    """The judge looks for no more failing boards, which only a diagnosis needs."""
    for name in ("EVIDENCE_SECONDS", "DIAGNOSIS_SECONDS"):
        monkeypatch.setattr(inquiry, name, -inf)


@pytest.fixture
def no_catalogue(first_failure, monkeypatch):
    """The judge names no mistake, and so has only its trace to show."""
    monkeypatch.setattr(diagnosis.Diagnosis, "mistakes", lambda self: [])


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
        is_own = methodcaller("startswith", (app, "blob:", "data:"))
        context.on("request", lambda sent: is_own(sent.url) or faults.append(sent.url))
        Files.restore()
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
    Files.restore()
    assert faults == []
