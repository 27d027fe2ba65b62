"""The architecture page's worked example does what the page says."""

import re

from support import ROOT

import carom
from carom.rules import RULE_SETS


def test_one_file_is_enough_to_solve_verify_analyse_and_draw(monkeypatch):
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    code, text = (re.search(rf"(?s)```{kind}\n(.*?)```", page)[1] for kind in ("python", "json"))
    exec(code, module := {})
    monkeypatch.setitem(RULE_SETS, "log", module["Log"])

    result = carom.solve(text, all_routes=5)
    assert list(map(str, result.routes)) == ["down cw@1,1 down"]
    assert carom.verify(text, "down up down cw@1,1 down").optimum == 3
    report = carom.analyze(text, details=True)
    assert (report.solutions, report.reachable, report.traps) == (1, 7, 0)
    assert (report.hardest_goal, report.idle_blocks) == (((3, 1), 3), ((3, 0), (3, 2)))
    assert "3 moves" in carom.draw(text, solution=True, search=True, traps=True)
    assert carom.draw(text, format="gif").startswith(b"GIF")
