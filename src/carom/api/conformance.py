"""`check_plugin`: tries a rule set or a problem with each part of Carom."""

import pickle
import traceback
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from random import Random
from typing import Any

from carom.api.drawing import draw
from carom.api.plug_ins import register
from carom.api.position import Position, PuzzleLike, rules_of
from carom.api.reading import parse
from carom.api.solving import solve
from carom.api.verifying import verify
from carom.api.writing import convert
from carom.contests import problem as problem_named
from carom.contests.base import Problem
from carom.design.order import Order
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle
from carom.rules import BUILT_IN
from carom.rules.base import Rules, State

RANDOM_PUZZLES = 12
STATES_EACH = 200
MEGABYTES_EACH = 50  # A search that needs more is left unchecked.

Check = Callable[[Any], Iterator[str]]


def check_plugin(
    plug_in: type[Rules] | type[Problem], puzzles: Iterable[PuzzleLike] = ()
) -> list[str]:
    """Return a sentence for each thing that is wrong or missing. The list is empty if all is well.

    The plug-in is registered, and tried on random puzzles and on any `puzzles` that you give.
    """
    try:
        if getattr(plug_in, "name", None) not in BUILT_IN:
            register(plug_in)
    except PuzzleError as error:
        return [f"The declaration: {error}"]
    if issubclass(plug_in, Problem):
        return _findings([_examples, _random_inputs], [problem_named(plug_in.id)])

    samples = [rules_of(puzzle, plug_in.name).puzzle for puzzle in puzzles]
    findings = []
    try:
        samples += _random_puzzles(plug_in)
    except Exception as error:
        findings.append(f"`generate` cannot make a puzzle. {_described(error)}")
    findings += _findings([_states, _moves, _texts, _routes_and_pictures], samples)
    if not findings and not any((_solved(puzzle).length or 0) > 0 for puzzle in samples):
        findings.append(
            "No puzzle that was tried has a route. Check `won`, or pass some `puzzles`."
        )
    return findings


def _findings(checks: Iterable[Check], subjects: list[Any]) -> list[str]:
    """The first finding of each check. An exception is a finding too."""
    findings = []
    for check in checks:
        for subject in subjects:
            try:
                finding = next(check(subject), None)
            except Exception as error:
                finding = _described(error)
            if finding:
                where = f" The puzzle: {convert(subject)}" if isinstance(subject, Puzzle) else ""
                findings.append(finding + where)
                break
    return list(dict.fromkeys(findings))


def _described(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in `{place.name}`, line {place.lineno}: {error}."


def _random_puzzles(rules: type[Rules]) -> Iterator[Puzzle]:
    """Each has one kind of tile besides blocks, in turn."""
    for seed, tile in zip(range(RANDOM_PUZZLES), cycle(rules.tiles or [None])):
        order = Order(rules.name, size=5, tiles=[tile.name] if tile else [])
        yield order.board.first(Random(seed))


def _some_states(rules: Rules) -> list[State]:
    states = [rules.start]
    for state in states:
        if not rules.won(state) and len(states) < STATES_EACH:
            states += [step.state for _, step in rules.steps(state) if step.state not in states]
    return states


def _states(puzzle: Puzzle) -> Iterator[str]:
    rules = rules_of(puzzle)
    for state in _some_states(rules):
        try:
            is_sound = pickle.loads(pickle.dumps(state)) in {state}
        except (TypeError, AttributeError, pickle.PicklingError):
            is_sound = False
        if not is_sound:
            yield f"The state {state!r} must be hashable, and equal to its pickled copy."
        if list(rules.steps(state)) != list(rules.steps(state)):
            yield "`step` gives different results for the same state and action."
        if not set(rules.poses(state)) <= set(puzzle.names):
            yield "`poses` names a robot that the puzzle does not have."
        if not set(rules.tiles_now(state)) <= {tile.name for tile in rules.tiles}:
            yield "`tiles_now` names a tile that is not in `tiles`."
        if rules.tiles_now(state).keys() != rules.tiles_now(rules.start).keys():
            yield "`tiles_now` must name the same tiles in every state."
        rules.board_now(state)


def _moves(puzzle: Puzzle) -> Iterator[str]:
    rules = rules_of(puzzle)
    for state in _some_states(rules):
        for _, move, after in rules.legal(state):
            if Position(rules.resume(state)).play(str(move))._rules.start != after:
                yield f"Two actions are written `{move}`. Give each a word of its own."
            is_unseen = rules.poses(after) == rules.poses(state) and not move.changes
            has_own_tiles = bool(puzzle.board.marks)
            if is_unseen and has_own_tiles and after != state and not rules.tiles_now(after):
                yield (
                    f"`{move}` changes the state, but no robot or tile, so no picture shows it. "
                    "If it changes a tile, write `tiles_now`."
                )


def _texts(puzzle: Puzzle) -> Iterator[str]:
    for format in ("json", "grid"):
        try:
            text = convert(puzzle, format)
        except PuzzleError:
            if format == "json":
                raise
            continue
        if parse(text).in_reading_order() != puzzle.in_reading_order():
            yield f"Written as {format}, it is read back as another puzzle. Check the letters."


def _routes_and_pictures(puzzle: Puzzle) -> Iterator[str]:
    result = _solved(puzzle)
    if result.status == "solved" and not verify(puzzle, str(result.moves), time_limit=0):
        yield f"Its optimal route, {result.moves}, does not replay."
    for format in ("svg", "txt"):
        draw(result, format=format)


def _solved(puzzle: Puzzle) -> Any:
    return solve(puzzle, memory_limit=MEGABYTES_EACH)


def _examples(problem: Problem) -> Iterator[str]:
    if not problem.examples:
        yield "`examples` is empty, so the judge cannot recognise a program for this problem."
    for number, (given, answer) in enumerate(problem.examples, 1):
        puzzle = problem.parse(given)
        found = problem.expected(puzzle)
        if found != answer:
            yield f"Example {number} has the answer {answer}, but the rules give {found}."
        if not problem.allows(puzzle):
            yield f"Example {number} breaks the limits, or `write` does not give it back."


def _random_inputs(problem: Problem) -> Iterator[str]:
    side = max(problem.sides[0], min(6, problem.sides[-1]))
    drafts = problem.drafts_for(side, side)
    puzzles = (drafts.first(Random(seed)) for seed in range(4 * RANDOM_PUZZLES))
    if not any(map(problem.allows, puzzles)):
        yield "No random board is a legal input. Set `drafts` to a class that keeps to its form."
