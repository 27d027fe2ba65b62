"""What `carom judge` prints for a person to read."""

from carom import Puzzle, convert, solve
from carom.api.describing import sketch, words
from carom.cli.output import print_scene, print_wrapped
from carom.judge import cache
from carom.judge.messages import explain, say
from carom.judge.problems import CONTESTS, size_of
from carom.judge.program import Limits, Outcome
from carom.judge.report import Report
from carom.judge.session import NO_SOLUTION, SMALL_CELLS
from carom.judge.source import Source
from carom.model import language
from carom.model.errors import printable

TITLES = {"python": "Python", "js": "JavaScript", "cpp": "C++", "java": "Java"}


def show(report: Report, source: Source, limits: Limits, lang: str, may_save: bool) -> None:
    problem = f", {language.say(CONTESTS[report.rules].title, lang)}" if report.rules else ""
    print(f"{printable(source.path.name)}: {TITLES[source.language]}{problem}")
    puzzle, outcome = report.puzzle, report.outcome
    if report.verdict == "pass":
        print(say("pass", lang, count=report.boards_run))
        if puzzle and outcome:
            _show_slow(puzzle, outcome, source, lang, may_save)
    elif puzzle and outcome:
        _show_failure(report, puzzle, outcome, source, limits, lang)
    elif outcome:
        cause = say("no solution", lang) if outcome.value == NO_SOLUTION else str(outcome.value)
        print(say("load-error", lang, cause=printable(cause)))
        _show_line(outcome, source, lang)


def _show_slow(puzzle: Puzzle, outcome: Outcome, source: Source, lang: str, may_save: bool) -> None:
    key = "unanswered" if outcome.ran_out else "slow"
    print(say(key, lang, size=_size(puzzle), seconds=outcome.seconds))
    is_large = size_of(puzzle)[0] > SMALL_CELLS
    if is_large and may_save and (path := cache.remember(source.path, "slow", puzzle)):
        print(say("saved", lang, path=printable(str(path))))
    else:
        _show_literals(puzzle, source, lang)


def _show_failure(
    report: Report, puzzle: Puzzle, outcome: Outcome, source: Source, limits: Limits, lang: str
) -> None:
    best = solve(puzzle)
    print(say(report.verdict, lang, size=_size(puzzle)))
    print_scene(sketch(puzzle, best.moves))
    if best.moves:
        print_wrapped(say("route", lang), words(puzzle, best.moves))
    print(say("expected", lang), best.length if best.moves else say("no route", lang))
    if outcome.ran_out:
        got = say("no time" if outcome.kind == "timeout" else "no memory", lang, **limits._asdict())
    else:
        got = printable(str(outcome.value))
    print(say("got", lang), got)
    _show_line(outcome, source, lang)
    print()
    _show_literals(puzzle, source, lang)
    notes = [say("from cache", lang)] * report.from_cache
    notes += [say("not minimal", lang)] * (not report.minimal)
    if report.mistakes:
        notes.append(say("either" if len(report.mistakes) > 1 else "likely", lang))
        notes += [f"  {explain(mistake, lang)}" for mistake in report.mistakes]
    if notes:
        print("", *notes, sep="\n")


def _show_line(outcome: Outcome, source: Source, lang: str) -> None:
    if code := source.line(outcome.line):
        print(say("line", lang, line=outcome.line, code=printable(code[:200])))


def _show_literals(puzzle: Puzzle, source: Source, lang: str) -> None:
    """The site's test box takes square brackets whatever the language."""
    print(say("paste", lang), convert(puzzle, "python"), sep="\n")
    if source.language in ("cpp", "java"):
        print(say("in code", lang, language=TITLES[source.language]))
        print(convert(puzzle, source.language))


def _size(puzzle: Puzzle) -> str:
    return f"{puzzle.board.rows}x{puzzle.board.cols}"
