"""What `carom judge` prints for a person to read."""

from carom.api.solving import solve
from carom.cli.output import print_scene, print_wrapped
from carom.formats.reading import parse
from carom.formats.writing import convert
from carom.judge import cache
from carom.judge.hearing import NO_SOLUTION, SMALL_CELLS
from carom.judge.problems import Grid, as_argument, size_of
from carom.judge.program import Limits, Outcome
from carom.judge.report import Report
from carom.judge.source import Source
from carom.judge.wording import explain, say
from carom.model.errors import printable
from carom.pictures.scene import Scene
from carom.rules.route import words

TITLES = {"python": "Python", "js": "JavaScript", "cpp": "C++", "java": "Java"}


def show(report: Report, source: Source, limits: Limits, lang: str, may_save: bool) -> None:
    problem = f", {say(report.rules, lang)}" if report.rules else ""
    print(f"{printable(source.path.name)}: {TITLES[source.language]}{problem}")
    grid, outcome = report.grid, report.outcome
    if report.verdict == "pass":
        print(say("pass", lang, count=report.boards_run))
        if grid and outcome:
            _show_slow(grid, outcome, source, lang, may_save)
    elif grid and outcome:
        _show_failure(report, grid, outcome, source, limits, lang)
    elif outcome:
        cause = say("no solution", lang) if outcome.value == NO_SOLUTION else str(outcome.value)
        print(say("load-error", lang, cause=printable(cause)))
        _show_line(outcome, source, lang)


def _show_slow(grid: Grid, outcome: Outcome, source: Source, lang: str, may_save: bool) -> None:
    key = "unanswered" if outcome.ran_out else "slow"
    print(say(key, lang, size=_size(grid), seconds=outcome.seconds))
    is_large = size_of(grid)[0] > SMALL_CELLS
    if is_large and may_save and (path := cache.remember(source.path, "slow", grid)):
        print(say("saved", lang, path=printable(str(path))))
    else:
        _show_literals(grid, source, lang)


def _show_failure(
    report: Report, grid: Grid, outcome: Outcome, source: Source, limits: Limits, lang: str
) -> None:
    puzzle = parse(as_argument(grid))
    best = solve(puzzle)
    print(say(report.verdict, lang, size=_size(grid)))
    print_scene(Scene(puzzle, best.moves))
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
    _show_literals(grid, source, lang)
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


def _show_literals(grid: Grid, source: Source, lang: str) -> None:
    """The site's test box takes square brackets whatever the language."""
    print(say("paste", lang), convert(as_argument(grid), "python"), sep="\n")
    if source.language in ("cpp", "java"):
        print(say("in code", lang, language=TITLES[source.language]))
        print(convert(as_argument(grid), source.language))


def _size(grid: Grid) -> str:
    return f"{len(grid)}x{len(grid[0])}"
