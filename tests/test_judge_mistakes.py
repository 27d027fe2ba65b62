"""Faulty programs are caught, shrunk and named."""

from itertools import chain, islice, product
from types import SimpleNamespace

import pytest
from mutants import COSTLY, LISTED, UNLISTED, answer_of, mutant, problem_of
from support import SWEEP, records, swept

import carom
from carom.contests import problems
from carom.contests.mistakes import CRASHES
from carom.contests.search import leaving_out, space_of
from carom.judge import boards, messages
from carom.judge.random_boards import made
from carom.judge.shrink import shrink
from carom.model.board import BLOCK
from carom.rules import rules_for
from carom.rules.drafts import Drafts

NOT_WRONG = {
    "slide-assumes_square": "crash",
    "slide-columns bound rows": "crash",
    "slide-no_visited": "timeout",
}
ENDLESS = SimpleNamespace(is_spent=False)
SLOW_TO_SHRINK = ("pivot-gives up at 4000", "pivot-arrays of 99")
FACTS = {
    "slide-off by two": ["offset"],
    "slide-columns bound rows": ["only_if_not_square"],
}
# `test_judge_programs.py` has a published program with each of these.
ELSEWHERE = ("one_too_many", "none_for_unreachable", "goal_is_wall", "_and_axis", "by_sidestep")
# Of the sixteen mistakes in a single turn, these go through the whole judge.
TURNS = ("pivot-missing_turn:H-up-a", "pivot-unchecked_turn:V-right-b")
JUDGED = [n for n in LISTED | UNLISTED if n in TURNS or not (":" in n or n.endswith(ELSEWHERE))]
ONE_OF_EACH_KIND = (
    "slide-walks",
    "slide-assumes_square",
    "slide-no_visited",
    "slide-off by two",
    "slide-never slides left",
    "slide-moves in a byte",
    "slide-columns bound rows",
    "pivot-missing_turn:H-up-a",
    "programmers-159993-no_lever",
    "programmers-67259-one_cost_per_cell",
    "boj-2206-shared_visited",
)


def one_step_smaller(problem, puzzle):
    """The legal boards with one line or one block less."""
    grid = problem.rows_of(puzzle)
    rows, cols = range(len(grid)), range(len(grid[0]))
    cuts = (
        product(rows, cols)
        if problem.is_square
        else chain(product(rows, [None]), product([None], cols))
    )
    for row, col in cuts if problem.takes is not str else ():
        cut = ["".join(grid[r][c] for c in cols if c != col) for r in rows if r != row]
        yield from (p for p in problem.entries("\n".join(cut)) if isinstance(p, carom.Puzzle))
    for cell in puzzle.board.blocks:
        yield puzzle.replace(board=puzzle.board.flipped(cell, BLOCK))


@pytest.mark.parametrize("name", dict.fromkeys([*ONE_OF_EACH_KIND, *swept(*JUDGED)]))
def test_a_faulty_program_is_caught_and_never_misnamed(name, judge, monkeypatch):
    if name in SLOW_TO_SHRINK:
        monkeypatch.setattr("carom.judge.inquiry.SHRINK_SECONDS", -1)
    problem, text = carom.problem(problem_of(name)), mutant(name)
    flags = ["--problem", problem.id] if problem.takes is str else []  # the marbles look alike
    report = judge("mine.py", text, "--time-limit", "2", *flags)
    assert (report["verdict"], report["problem"]) == (NOT_WRONG.get(name, "wrong"), problem.id)
    assert report["diagnoses"] == ([name] if name in LISTED else [])
    assert report["diagnosis"] == (name if name in LISTED else None)
    if name in FACTS:
        assert list(report["notes"]) == FACTS[name]
    assert name in LISTED or report["notes"] or report["trace"]
    puzzle = problem.parse(report["board"])
    assert problem.allows(puzzle)
    assert report["expected"] == problem.printed(problem.expected(puzzle), 1)
    if report["verdict"] == "timeout":
        assert boards.size_of(puzzle) == (9, 0)
        return
    got = None if report["got"] == "None" else report["got"]
    answer = answer_of(text, report["board"])
    assert problem.printed(answer, 1) == got != report["expected"]
    if name not in SLOW_TO_SHRINK:
        assert report["minimal"]
        for other in filter(problem.allows, one_step_smaller(problem, puzzle)):
            is_right = answer_of(text, problem.input_of(other)) == problem.expected(other)
            assert is_right or boards.is_trivial(other)


@pytest.mark.parametrize("name", [*list(COSTLY)[:1], *swept(*list(COSTLY)[1:])])
def test_a_mistake_that_costs_only_time_is_named_with_its_line(name, judge):
    report = judge("mine.py", mutant(name), "--time-limit", "2")
    assert report["verdict"] == "timeout" or (report["verdict"], report["slow"]) == ("pass", True)
    assert (report["diagnoses"], report["problem"]) == ([name], problem_of(name))
    assert "busy" in report["notes"]
    if "list" in name:
        assert "not in visited" in mutant(name).splitlines()[report["line"] - 1]
        assert "large" in report["cut_short"]


def test_a_program_that_uses_up_a_stage_is_shown_its_longest_run(judge, monkeypatch):
    monkeypatch.setattr("carom.judge.session.STAGE_SECONDS", 0.5)
    name = "programmers-1844-list_for_visited"
    report = judge("mine.py", mutant(name), "--time-limit", "100")
    assert (report["verdict"], report["slow"], report["diagnoses"]) == ("pass", True, [name])
    assert "large" in report["cut_short"]


@pytest.mark.parametrize("name", [name for name in LISTED if name not in NOT_WRONG])
def test_a_listed_mistake_fails_on_a_board_as_its_model_does(name):
    problem, text = carom.problem(problem_of(name)), mutant(name)
    (mistake,) = (m for m in problem.mistakes() if name == f"{problem.tag}-{m.name}")
    tried = chain(boards.searched(problem, "telling"), *boards.stages(problem, 1).values())
    answers = ((puzzle, answer_of(text, problem.input_of(puzzle))) for puzzle in tried)
    wrong = islice(((p, str(got)) for p, got in answers if got != problem.expected(p)), 5)
    assert any(str(model(puzzle)) == got for puzzle, got in wrong for model in mistake.models)


@pytest.mark.parametrize("problem", problems(), ids=lambda problem: problem.id)
def test_each_mistake_of_each_problem_is_caught_on_any_seed(problem):
    examples = [given for given, _ in problem.examples] + [*problem.corner_cases]
    fixed = [*map(problem.parse, examples), *boards.searched(problem, "telling")]
    fixed += boards.ladder(problem)
    fixed += filter(None, (made(problem, (n, n), Drafts.winding) for n in (20, 100)))
    for mistake in problem.mistakes():
        for model in mistake.models if SWEEP else mistake.models[:1]:
            assert any(model(p) not in (None, problem.expected(p)) for p in fixed), mistake.name


def test_the_first_releases_mistakes_keep_their_ids_and_answers():
    known = {f"{p.tag}-{m.name}": m for p in problems() for m in p.mistakes()}
    for record in records("mistakes.jsonl"):
        puzzle, wrong = carom.parse(record["board"]), record["wrong"]
        wrong = CRASHES if wrong == "IndexError" else wrong
        assert any(model(puzzle) == wrong for model in known[record["id"]].models), record["id"]


def test_each_mistake_has_a_faulty_program_in_some_problem():
    def kind(name):
        return name.partition(":")[0].rpartition("-")[2]

    modelled = {kind(mistake.name) for problem in problems() for mistake in problem.mistakes()}
    assert modelled - set(map(kind, LISTED | COSTLY)) == {
        "no_cap",
        "tries_every_route",
    }  # tested elsewhere


def test_mistakes_with_the_same_answers_are_both_named(cli, tmp_path, monkeypatch):
    problem = carom.problem(169199)
    walks = next(mistake for mistake in problem.mistakes() if mistake.name == "walks")
    alike = [walks, walks._replace(name="twin", text="Its twin.")]
    monkeypatch.setattr(problem, "mistakes", lambda: iter(alike))
    (tmp_path / "mine.py").write_text(mutant("slide-walks"))
    out = cli("judge", tmp_path / "mine.py").out
    assert "one of these mistakes" in out
    assert all(messages.explain(mistake, "en") in out for mistake in alike)


@pytest.mark.parametrize("problem", problems(), ids=lambda problem: problem.id)
def test_the_searched_boards_are_legal_and_need_every_kind_of_move(problem):
    searched = list(boards.searched(problem, "telling"))
    assert all(map(problem.allows, [*searched, *boards.searched(problem, "many routes")]))
    rules = rules_for(searched[0])
    for action in range(len(rules.actions)):
        model = problem.model(moves=leaving_out(lambda _, edge, left=action: edge.action == left))
        is_used = any(edge.action == action for p in searched for edge in space_of(p).start.edges)
        assert not is_used or any(model(p) != problem.expected(p) for p in searched), action


@pytest.mark.parametrize("id", [60063, *swept(169199, 2206)])
def test_the_boards_repeat_with_their_seed_and_have_long_and_many_routes(id):
    problem = carom.problem(id)
    small, middle, large = map(list, boards.stages(problem, 5).values())
    assert [small, middle, large] == list(map(list, boards.stages(problem, 5).values()))
    assert middle != list(boards.stages(problem, 6)["middle"])
    assert max(map(problem.optimum, large)) > 3000
    assert max(puzzle.board.rows for puzzle in large) == problem.sides[-1]
    crowded = (p for p in large if p.board.rows <= 100 and problem.optimum(p) < 1000)
    assert any((carom.analyze(puzzle).solutions or 0) > 10**10 for puzzle in crowded)


@pytest.mark.parametrize("id", [169199, 60063, 159993, 1938, 1726])
def test_shrinking_tries_only_legal_boards(id):
    problem, tried = carom.problem(id), []

    def fails(puzzle):
        tried.append(puzzle)
        return problem.optimum(puzzle) > 11

    small, finished = shrink(problem, made(problem, (16, 16), Drafts.winding), fails, ENDLESS)
    assert finished
    assert boards.size_of(small)[0] <= 100
    assert all(map(problem.allows, tried))
