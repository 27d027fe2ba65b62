"""Runs the rewritten program, and says where its search goes wrong. In doubt it says nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice
from random import Random

from carom.contests.base import Problem
from carom.contests.search import STEP, Edge, Node
from carom.judge import boards
from carom.judge.candidate import Candidate
from carom.judge.messages import Note
from carom.judge.running import LoadError, Outcome, Program
from carom.judge.source import Source
from carom.judge.tracing import divergence
from carom.judge.tracing.inference import Meaning, Run, cost_field, infer
from carom.judge.tracing.instrument import Instrumented, Site, instrument
from carom.judge.tracing.log import read_log
from carom.judge.tracing.replay import Replay, started_at
from carom.judge.tracing.searches import Entry
from carom.judge.tracing.trace import Cells, Trace, TraceKind
from carom.model.geometry import show
from carom.model.puzzle import Puzzle

SAMPLE_BOARDS = 24
SAMPLE_EVENTS = 300_000  # A program that logs more gets fewer boards.
MOST_REVERSALS = 150
SHARE_UNDERSTOOD = 0.7
LEAST_INFINITY = 10**6  # No route on a small board costs so much.


class Tracer:
    def __init__(
        self, source: Source, problem: Problem, launch: Callable[[Source], Program]
    ) -> None:
        self.problem, self._source, self._launch = problem, source, launch

    @property
    def sites(self) -> list[Site]:
        return self._instrumented.sites

    def first_wrong_step(self, puzzle: Puzzle, outcome: Outcome) -> Trace | None:
        """`outcome` is what the program did on that board before it was rewritten."""
        if not self._runs:
            return None
        run = self._run(puzzle)
        if outcome.ran_out:
            return self.repetition(puzzle)
        if run.outcome.value != outcome.value or run.log.is_cut:
            return None
        if outcome.kind == "crash":
            return self._before_crash(run)
        if not self._meaning:
            has_search = any(site.kind != "test" for site in self.sites)
            is_idle = not has_search and len(run.log.tests) < len(puzzle.board.cells) / 4
            return Trace("no-search", Note("no search")) if is_idle else None
        replay = self._meaning.replay(self.sites, run)
        if not replay.places:
            return Trace("no-search", Note("no search"))
        return self._wrong_start(replay) or self._wrong_step(run, replay)

    def repetition(self, puzzle: Puzzle) -> Trace | None:
        replay = self._replay(puzzle)
        found = replay and divergence.most_repeated(replay)
        if not (replay and found and self._meaning):
            return None
        entry, count = found
        key = "called again" if self._meaning.search.is_recursive else "queued again"
        return self._about(replay, entry, "repeated", key, count=count)

    def costly_mistake(self, puzzle: Puzzle) -> str | None:
        """The name of the mistake that makes the program slow on that board."""
        replay = self._replay(puzzle)
        if not (replay and self._meaning):
            return None
        if divergence.most_repeated(replay):
            if self._meaning.search.is_recursive:
                is_blind = not divergence.repeats_only_ties(replay)
                return "tries_every_route" if is_blind else None
            return "late_mark" if divergence.repeats_only_ties(replay) else None
        crowded = [each for each in self._replays if len(each.puzzle.board.blocks) >= 5]
        per_block = sum(map(_searches_for_each_block, crowded))
        return "search_per_block" if 2 * per_block > len(crowded) else None

    @cached_property
    def _instrumented(self) -> Instrumented:
        return instrument(self._source)

    @cached_property
    def _candidate(self) -> Candidate:
        return Candidate(self._launch(self._instrumented.source), self.problem)

    @cached_property
    def _runs(self) -> list[Run]:
        """A shrunk board alone shows too little of the program. Empty if it cannot be rewritten."""
        drawn = islice(boards.climbs(Random(0), self.problem, 4, 7), 0, 10 * SAMPLE_BOARDS, 2)
        puzzles = (p for p in drawn if self.problem.allows(p) and self.problem.optimum(p) > 1)
        runs, events = [], 0
        try:
            for puzzle in islice(puzzles, SAMPLE_BOARDS):
                runs.append(run := self._run(puzzle))
                events += len(run.log.events) + len(run.log.tests)
                if events > SAMPLE_EVENTS or run.outcome.ran_out:
                    break
        except LoadError:
            return []
        return runs

    @cached_property
    def _meaning(self) -> Meaning | None:
        return infer(self.sites, self._runs)

    @cached_property
    def _replays(self) -> list[Replay]:
        meaning = self._meaning
        return [meaning.replay(self.sites, run) for run in self._runs] if meaning else []

    @cached_property
    def _stops_before_goal(self) -> bool:
        """Many programs answer as soon as they see the winning move, and never queue it."""
        queued_wins = [any(node.won for node in replay.best) for replay in self._replays]
        return 2 * sum(queued_wins) < len(queued_wins)

    @cached_property
    def _is_understood(self) -> bool:
        """Where the program is right, its search must be seen to arrive, legally or by luck."""
        arrivals = [
            self._has_arrived(replay, divergence.progress_of(replay))
            or bool(divergence.illegal_step(replay, self._stops_before_goal))
            for run, replay in zip(self._runs, self._replays, strict=True)
            if run.outcome.value == self.problem.expected(run.puzzle) != self.problem.answer(-1)
            and not run.log.is_cut
        ]
        return len(arrivals) < 3 or sum(arrivals) >= SHARE_UNDERSTOOD * len(arrivals)

    def _run(self, puzzle: Puzzle, reversed_test: int = 0) -> Run:
        candidate = self._candidate
        outcome, log = candidate.program.watch(candidate.input_for(puzzle), reversed_test)
        return Run(puzzle, candidate.understood(outcome), read_log(log))

    def _replay(self, puzzle: Puzzle) -> Replay | None:
        return self._meaning.replay(self.sites, self._run(puzzle)) if self._meaning else None

    def _has_arrived(self, replay: Replay, progress: divergence.Progress | None) -> bool:
        if not (progress and progress.next_move):
            return bool(progress)
        is_winning = progress.next_move.node.won and progress.node in replay.taken
        return is_winning and self._stops_before_goal

    def _before_crash(self, run: Run) -> Trace | None:
        """A search that misses the route may crash on its empty queue."""
        replay = self._meaning.replay(self.sites, run) if self._meaning else None
        progress = replay and divergence.progress_of(replay)
        if not (replay and progress and progress.next_move and self._is_understood):
            return None
        is_exhausted = all(entry.tests_after is not None for entry in replay.places)
        if not is_exhausted or replay.taken.get(progress.node) in replay.last_taken:
            return None
        return self._missing_step(run, replay, progress.node, progress.next_move)

    def _wrong_start(self, replay: Replay) -> Trace | None:
        """A program may rightly begin with the moves from the start, but then it always does."""

        def begins_with_move(other: Replay) -> bool:
            return bool(other.wrong_starts and other.best)

        if not replay.wrong_starts or replay.space.start in replay.best:
            return None
        if replay.best and 2 * sum(map(begins_with_move, self._replays)) > len(self._replays):
            return None
        entry, start = replay.wrong_starts[0], replay.space.start.cells
        place = replay.places[entry]
        if not any(map(_begins_anywhere, [replay, *self._replays])):
            return None
        sentence = Note("wrong start", place=_shown(place), start=_shown(start))
        return Trace("start", sentence, None, None, place, entry.line, Note("queued on line"))

    def _wrong_step(self, run: Run, replay: Replay) -> Trace | None:
        if not (replay.best and self._is_understood):
            return None
        got, right = run.outcome.value, self.problem.expected(run.puzzle)
        says_no_route = _says_no_route(self.problem, got)
        if not says_no_route and (found := self._illegal_step(run, replay)):
            return found

        if found := self._mispriced_step(replay):  # A wrong cost makes it skip good moves later.
            return found

        progress = divergence.progress_of(replay)
        has_arrived = self._has_arrived(replay, progress)
        is_too_good = not says_no_route and (
            right == self.problem.answer(-1)
            or (isinstance(right, int) and 0 < int(got or 0) < right)
        )
        if progress and progress.next_move:
            last = replay.taken.get(progress.node) in replay.last_taken[-1:]
            is_unseen_win = has_arrived and not last and (says_no_route or self._won_later(replay))
            is_missed = not has_arrived or is_unseen_win or got == self.problem.answer(-1)
            if is_missed and not is_too_good and right != self.problem.answer(-1):
                return self._missing_step(run, replay, progress.node, progress.next_move)
        if has_arrived:
            cost = self.problem.optimum(run.puzzle)
            return Trace("answer", Note("wrong answer", cost=cost, got=got, expected=right))
        is_legal = not any(entry.has_children for entry in replay.illegal)
        if progress is None and is_legal and (says_no_route or got == 0):
            return Trace("answer", Note("wrong for no route", got=got))
        return None

    def _won_later(self, replay: Replay) -> bool:
        nodes = replay.costs[replay.last_taken[-1]]
        return any(edge.node.won for node in nodes for edge in node.edges)

    def _illegal_step(self, run: Run, replay: Replay) -> Trace | None:
        if entry := divergence.illegal_step(replay, self._stops_before_goal):
            trace = self._about(replay, entry, "illegal", "illegal step")
            line = self._condition_before_illegal(run, replay, entry)
            return trace._replace(line=line, about_line=Note("let through")) if line else trace

        # It may have taken a move for a win, and answered without queueing it.
        for node, cost in replay.costs[replay.last_taken[-1]].items() if replay.last_taken else ():
            could_win = node.won or any(edge.node.won for edge in node.edges)
            was_busy = any(entry.tests_after is None for entry in replay.places)
            claimed = self.problem.answer_for(run.puzzle, cost + 1)
            if claimed == run.outcome.value and not could_win and (was_busy or cost == 0):
                sentence = Note("illegal win", before=_shown(node.cells))
                goal = (replay.space.goal,) if len(node.cells) == 1 and run.puzzle.goals else None
                rules = replay.space.rules.resume(node.state)
                return Trace("illegal", sentence, rules, node.cells, goal)
        return None

    def _condition_before_illegal(self, run: Run, replay: Replay, entry: Entry) -> int | None:
        """The line of a test whose outcome precedes illegal entries, and not legal ones."""
        before_legal, before_illegal = Counter[tuple[int, bool]](), Counter[tuple[int, bool]]()
        legal = illegal = 0
        for each_run, each in [*zip(self._runs, self._replays, strict=True), (run, replay)]:
            for other, _ in each.legal:
                before_legal.update(set(_last_tests(each_run, other)))
            for other in each.illegal:
                before_illegal.update(set(_last_tests(each_run, other)))
            legal, illegal = legal + len(each.legal), illegal + len(each.illegal)

        def lead(test: tuple[int, bool]) -> float:
            return before_illegal[test] / illegal - before_legal[test] / max(1, legal)

        best = max(reversed(_last_tests(run, entry)), key=lead, default=None)
        return self.sites[best[0]].line if best and lead(best) > 0.5 else None

    def _missing_step(self, run: Run, replay: Replay, node: Node, move: Edge) -> Trace:
        entry, after = replay.taken.get(node), move.node.cells
        if move.node.won and len(after) < len(node.cells):
            after = ()
        if entry is None:
            key = "never taken"
        elif move.node.won and (self._stops_before_goal or not after):
            key = "missing win"
        else:
            key = "late step" if move.node in replay.best else "missing step"
        kind = Note("a step" if move.about == STEP else "a turn", after=_shown(after))
        sentence = Note(key, before=_shown(node.cells), move=kind)
        line = self._condition_that_skips(run, replay, entry, node, move) if entry else None
        rules = replay.space.rules.resume(node.state)
        return Trace("missing", sentence, rules, node.cells, after or None, line, Note("skipped"))

    def _condition_that_skips(
        self, run: Run, replay: Replay, entry: Entry, node: Node, move: Edge
    ) -> int | None:
        """Reverse one test at a time, from the last, until the program makes the move."""
        assert self._meaning and entry.tests_after is not None
        tests = list(entry.tests_after)
        if self._meaning.search.is_recursive and len(tests) > MOST_REVERSALS:
            children = (
                e.tests_after for e in replay.places if e.parent is entry and e.has_children
            )
            tests = sorted(set(tests).difference(*filter(None, children)))
        cost = replay.best[node] + move.cost
        for number in reversed(tests[:MOST_REVERSALS]):
            other = self._run(run.puzzle, number + 1)
            if other.outcome.ran_out:
                break
            is_made = self._meaning.replay(self.sites, other).best.get(move.node) == cost
            is_right = other.outcome.value == self.problem.expected(run.puzzle)
            if is_made or (move.node.won and is_right):
                return self.sites[run.log.tests[number][0]].line
        return None

    def _mispriced_step(self, replay: Replay) -> Trace | None:
        assert self._meaning
        field = cost_field(self._replays, self._meaning.layout)
        found = field and divergence.mispriced_step(replay, field)
        if not found:
            return None
        entry, added, price = found
        return self._about(replay, entry, "cost", "wrong cost", added=added, price=price)

    def _about(
        self, replay: Replay, entry: Entry, kind: TraceKind, key: str, **values: int
    ) -> Trace:
        """A trace of the step that put this entry."""
        parent = entry.parent or entry
        before, after = replay.places[parent], replay.places[entry]
        rules = replay.space.rules.resume(next(iter(replay.costs[parent])).state)
        sentence = Note(key, before=_shown(before), after=_shown(after), **values)
        return Trace(kind, sentence, rules, before, after, entry.line, Note("queued on line"))


def _says_no_route(problem: Problem, got: int | str | None) -> bool:
    """It may say so in the wrong way, such as by its own infinity."""
    if isinstance(got, int):
        return got == problem.answer(-1) or not 0 <= got < LEAST_INFINITY
    return got != problem.answer(1)


def _searches_for_each_block(replay: Replay) -> bool:
    """Searches that never leave the start look like one, so a few boards do not show it."""
    searches = sum(not entry.parent for entry in replay.places)
    return searches >= len(replay.puzzle.board.blocks)


def _begins_anywhere(replay: Replay) -> bool:
    """Whether it begins away from the start. A right program may begin at the goal, or a lever."""
    if not replay.wrong_starts:
        return False
    place, marks = replay.places[replay.wrong_starts[0]], replay.puzzle.board.mark_at
    is_special = replay.space.goal in place or not marks.keys().isdisjoint(place)
    return not is_special and started_at(replay.puzzle, place) is not None


def _last_tests(run: Run, entry: Entry) -> Sequence[tuple[int, bool]]:
    """The last outcome of each test before the entry was put. Earlier ones were for other moves."""
    outcomes = dict(run.log.tests[entry.tests_before.start : entry.tests_before.stop][-12:])
    return list(outcomes.items())


def _shown(cells: Cells) -> str:
    return "".join(map(show, cells))
