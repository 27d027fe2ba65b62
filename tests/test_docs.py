"""The examples in the README and the manual run, and print what they show."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

PAGES = [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    """Each once, though the two READMEs share some."""
    found = {
        block: pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))
        )
    }
    return list(found.values())


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_examples(block, scratch):
    test = doctest.DocTestParser().get_doctest(block, {}, "example", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("block", blocks("console"))
def test_command_examples(block, scratch):
    """In the expected output, "…" stands for anything."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    settings = {
        "PATH": path,
        "COLUMNS": "80",
        "LINES": "24",
        "LC_ALL": "C.UTF-8",
        "XDG_CACHE_HOME": str(scratch),
    }
    for example in re.split(r"(?m)^\$ ", block)[1:]:
        command, _, expected = example.partition("\n")
        run = subprocess.run(
            command,
            shell=True,
            env=os.environ | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        pattern = ".*".join(map(re.escape, expected.strip().split("…")))
        assert re.fullmatch(pattern, run.stdout.strip(), re.DOTALL), run.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    ("folder", "code"),
    [
        ("benchmarks", "import run; [*map(__import__, run.PARTS)]"),
        ("checks", "import search_boards"),
    ],
)
def test_the_scripts_that_seldom_run_still_load(folder, code):
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT / folder).returncode == 0
