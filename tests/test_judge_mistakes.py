"""Faulty programs are caught, shrunk and named."""

from itertools import chain, product

import pytest
from mutants import LISTED, UNLISTED, mutant
from support import records

import carom
from carom.judge import boards, decisive, messages, models, pivot_moves, problems
from carom.judge.shrink import shrink
from carom.model.board import BLOCK

NOT_WRONG = {
    "slide-assumes_square": "crash",
    "slide-columns bound rows": "crash",
    "slide-no_visited": "timeout",
}
SLOW_TO_SHRINK = ("pivot-gives up at 4000", "pivot-arrays of 99")


def answer_of(name, board):
    names = {}
    exec(mutant(name), names)
    try:
        return names["solution"](board)
    except IndexError:
        return None


def one_step_smaller(puzzle):
    """The legal boards with one line or one block less."""
    grid = carom.convert(puzzle, "grid").split()
    rows, cols = range(len(grid)), range(len(grid[0]))
    if puzzle.rules == "pivot":
        cuts = product(rows, cols)
    else:
        cuts = chain(product(rows, [None]), product([None], cols))
    for row, col in cuts:
        cut = ["".join(grid[r][c] for c in cols if c != col) for r in rows if r != row]
        yield from filter(None, [problems.legal_board(cut, puzzle.rules)])
    for cell in puzzle.board.blocks:
        yield puzzle.replace(board=puzzle.board.flipped(cell, BLOCK))


@pytest.mark.parametrize("name", [*LISTED, *UNLISTED])
def test_a_faulty_program_is_caught_and_never_misnamed(name, judge, monkeypatch):
    if name in SLOW_TO_SHRINK:
        monkeypatch.setattr("carom.judge.session.SHRINK_SECONDS", 1)
    report = judge("mine.py", mutant(name), "--time-limit", "2")
    rules = name.split("-")[0]
    assert (report["verdict"], report["rules"]) == (NOT_WRONG.get(name, "wrong"), rules)
    assert report["diagnoses"] == ([name] if name in LISTED else [])
    assert report["diagnosis"] == (name if name in LISTED else None)
    grid = carom.parse(report["board"])
    assert problems.is_legal(grid, rules)
    assert report["expected"] == carom.min_moves(report["board"])
    if report["verdict"] == "timeout":
        assert problems.size_of(grid) == (9, 0)
        return
    assert answer_of(name, report["board"]) == report["got"] != report["expected"]
    if name not in SLOW_TO_SHRINK:
        assert report["minimal"]
        for other in one_step_smaller(grid):
            if problems.is_legal(other, rules):
                assert answer_of(name, problems.as_argument(other)) == problems.optimum(other)


def test_every_known_mistake_has_a_model_that_gives_its_answer_and_a_sentence():
    known = {}
    for group in chain(models.mistakes_of("slide"), models.mistakes_of("pivot")):
        known |= group
    mistakes = records("mistakes.jsonl")
    assert {mistake["id"] for mistake in mistakes} == set(known) == set(LISTED)
    for mistake in mistakes:
        grid = carom.parse(mistake["board"])
        wrong = models.CRASHES if mistake["wrong"] == "IndexError" else mistake["wrong"]
        assert any(model(grid) == wrong for model in known[mistake["id"]]), mistake["id"]
    for lang, count in (("en", 36), ("ko", 36)):  # both problems share the depth-first one
        assert len({messages.explain(name, lang) for name in known}) == count


def test_mistakes_with_the_same_answers_are_both_named(cli, tmp_path, monkeypatch):
    (quick, _), twin = models.mistakes_of("slide"), "slide-start_is_wall"
    alike = {"slide-walks": quick["slide-walks"], twin: quick["slide-walks"]}
    monkeypatch.setattr("carom.judge.diagnosis.mistakes_of", lambda rules: [alike])
    (tmp_path / "mine.py").write_text(mutant("slide-walks"))
    out = cli("judge", tmp_path / "mine.py").out
    assert "one of these mistakes" in out
    assert all(messages.explain(name, "en") in out for name in alike)


@pytest.mark.parametrize("rules", ["slide", "pivot"])
def test_the_boards_are_legal_repeatable_and_decide_every_move(rules):
    small, middle, large = map(list, boards.stages(rules, 5))
    assert all(problems.is_legal(grid, rules) for grid in small + middle + large)
    assert [small, middle, large] == list(map(list, boards.stages(rules, 5)))
    assert middle != list(boards.stages(rules, 6)[1])
    for variant in decisive.variants_of(rules):
        assert any(variant(grid) != problems.optimum(grid) for grid in small)
    assert max(map(problems.optimum, large)) > 3000
    if rules == "pivot":
        for grid in small + middle:
            assert pivot_moves.distance(grid, pivot_moves.all_moves()) == problems.optimum(grid)


@pytest.mark.parametrize("rules", ["slide", "pivot"])
def test_shrinking_tries_only_legal_boards(rules):
    tried = []

    def fails(grid):
        tried.append(grid)
        return problems.optimum(grid) > 11

    small, finished = shrink(boards.corridor(rules, 16), fails, 60)
    assert finished
    assert problems.size_of(small)[0] < 100
    assert all(problems.is_legal(grid, rules) for grid in tried)
