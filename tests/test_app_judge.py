"""The Judge tab, and the sandbox in which it runs a program."""

import pytest
from pages import go, in_address, is_on_screen, on_each_screen, settled
from playwright.sync_api import expect
from support import SITE

import carom

RIGHT = """function solution(board) {
  const seen = new Set(), queue = [];
  board.forEach((row, r) => row.includes("R") && queue.push([r, row.indexOf("R"), 0]));
  while (queue.length) {
    const [r, c, moves] = queue.shift();
    if (board[r][c] === "G") return moves;
    for (const [dr, dc] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
      let [y, x] = [r, c];
      while (y + dr >= 0 && board[y + dr]?.[x + dc] && board[y + dr][x + dc] !== "D") {
        y += dr;
        x += dc;
      }
      if (!seen.has(`${y},${x}`)) {
        seen.add(`${y},${x}`);
        queue.push([y, x, moves + 1]);
      }
    }
  }
  return -1;
}"""
WRONG = RIGHT.replace("y + dr >= 0", "y + dr > 0")
WRONG_PYTHON = """from collections import deque
def solution(board):
    n, m = len(board), len(board[0])
    queue = deque((r, c, 0) for r in range(n) for c in range(m) if board[r][c] == "R")
    seen = set()
    while queue:
        r, c, moves = queue.popleft()
        if board[r][c] == "G":
            return moves
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            y, x = r, c
            while 0 <= y + dr < n and 0 <= x + dc < m and board[y + dr][x + dc] != "D":
                y, x = y + dr, x + dc
            if y > 0 and (y, x) not in seen:
                seen.add((y, x))
                queue.append((y, x, moves + 1))
    return -1
"""


def report_on(page, code, problem=""):
    go(page, "judge").fill("#code", code)
    settled(page).select_option("#judge-problem", problem)
    page.click("#judge-run")
    page.wait_for_selector("#report > *", timeout=120_000)
    return page.locator("#report")


@on_each_screen
def test_a_wrong_program_gets_a_board_that_can_be_played_and_its_code_is_kept(visit, screen):
    page = visit(**screen)
    report = report_on(page, WRONG)
    expect(report).to_contain_text("it never queued the move")
    assert is_on_screen(page, "#report .verdict")
    text = report.inner_text()
    page.get_by_role("button", name="Play this board").click()
    expect(page.locator("#play")).to_be_visible()
    assert f"Expected: {carom.solve(in_address(page)).length}" in text
    page.reload()
    expect(go(page, "judge").locator("#code")).to_have_value(WRONG)
    expect(report).to_be_empty()  # Nothing runs by itself.


def test_a_right_program_passes(visit):
    expect(report_on(visit(), RIGHT)).to_have_attribute("data-verdict", "pass")


def test_python_is_judged_on_the_site_and_the_server_gives_the_command(visit):
    report = report_on(visit(), WRONG_PYTHON)
    expect(report).to_contain_text("line 14: if y > 0" if SITE else "carom judge solution.py")


def test_a_program_that_hangs_is_ended(visit):
    report = report_on(visit(), "function solution(board) { for (;;); }", "programmers-169199")
    expect(report).to_have_attribute("data-verdict", "timeout")


@pytest.mark.parametrize(
    "attempt",
    [
        "const r = new XMLHttpRequest(); r.open('GET', APP + 'icon.svg', false); r.send()",
        "importScripts(APP + 'loading.js')",
        "indexedDB.open('carom')",
    ],
)
def test_a_program_reaches_neither_the_network_nor_the_store(visit, app, attempt):
    code = f"""function solution(board) {{
      const APP = "{app}";
      try {{ {attempt} }} catch (error) {{
        if (error instanceof DOMException) return 404;
      }}
      return 200;
    }}"""
    expect(report_on(visit(), code, "programmers-169199")).to_contain_text("Got: 404")
