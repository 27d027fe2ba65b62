"""What the judge found."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake
from carom.contests.sites import Limits
from carom.judge.messages import Note, explain
from carom.judge.running import LoadError, Outcome
from carom.judge.tracing.trace import Trace
from carom.model.puzzle import Puzzle

Verdict = Literal["pass", "wrong", "crash", "timeout", "load-error"]


@dataclass
class Fault:
    """A board on which the program fails or is slow, what it did there, and why."""

    puzzle: Puzzle
    outcome: Outcome
    is_minimal: bool = False
    mistakes: list[Mistake] = field(default_factory=list)
    _: KW_ONLY
    trace: Trace | None = None
    notes: list[Note] = field(default_factory=list)
    busy_line: int | None = None
    earlier_cases: Sequence[Puzzle] = ()  # in the same input

    def expected(self, problem: Problem) -> int | str:
        return problem.printed(problem.expected(self.puzzle), len(self.earlier_cases) + 1)

    def got(self, problem: Problem) -> int | str | None:
        value = self.outcome.value
        if self.outcome.kind == "answer" and isinstance(value, int):
            return problem.printed(value, len(self.earlier_cases) + 1)
        return value

    def to_json(self, problem: Problem) -> dict[str, Any]:
        kind = self.outcome.kind
        names = [f"{problem.tag}-{mistake.name}" for mistake in self.mistakes]
        errors = {"answer": None, "crash": self.outcome.value}
        return {
            "board": problem.input_of(*self.earlier_cases, self.puzzle),
            "expected": self.expected(problem),
            "got": self.got(problem) if kind == "answer" else None,
            "diagnosis": names[0] if names else None,
            "diagnoses": names,
            "error": errors.get(kind, f"past the limit ({kind})"),
            "line": self.outcome.line or self.busy_line,
            "minimal": self.is_minimal,
            "explanations": [explain(mistake, "en") for mistake in self.mistakes],
            "trace": self.trace and self.trace.to_json(),
            "notes": _notes_to_json(self.notes),
        }


@dataclass
class Report:
    verdict: Verdict
    problem: Problem | None
    boards_run: int = 0
    _: KW_ONLY
    limits: Limits | None = None
    faults: list[Fault] = field(default_factory=list)  # the most telling first
    load_error: LoadError | None = None
    slow: bool = False
    is_assumed: bool = False  # the problem
    function: str | None = None
    notes: list[Note] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)  # by line: why, or "" for a test
    cut_short: list[str] = field(default_factory=list)  # the stages
    from_cache: bool = False

    def why_unloaded(self) -> str | Note:
        if self.load_error and self.load_error.cause:
            return self.load_error.cause
        is_whole = self.problem and self.problem.takes is str
        return Note("no main") if is_whole else Note("no solution", name=self.function)

    def remarks(self) -> list[Note]:
        """All that there is to say beside the verdict and the faults."""
        notes = [Note("left out", line=n, cause=why) for n, why in self.left_out.items() if why]
        if tests := [str(line) for line, why in sorted(self.left_out.items()) if not why]:
            notes.append(Note("tests left out", lines=", ".join(tests)))
        return self.notes + notes + [Note(f"{stage} cut short") for stage in self.cut_short]

    def to_json(self) -> dict[str, Any]:
        problem = self.problem
        record: dict[str, Any] = {
            "verdict": self.verdict,
            "rules": problem and problem.rules,
            "boards_run": self.boards_run,
            "slow": self.slow,
        }
        faults = [fault.to_json(problem) for fault in self.faults] if problem else []
        if faults:
            record |= faults[0] | {"other_faults": faults[1:]}
        elif self.load_error:
            cause = self.why_unloaded()
            record |= dict.fromkeys(("board", "expected", "got", "diagnosis", "trace"))
            record |= {"diagnoses": [], "explanations": [], "minimal": False}
            record["error"] = cause.text("en") if isinstance(cause, Note) else cause
            record["line"] = self.load_error.line
        return record | {
            "problem": problem and problem.id,
            "limits": self.limits and self.limits._asdict(),
            "assumed": self.is_assumed,
            "function": self.function,
            "left_out": [
                {"line": n, "cause": why or None} for n, why in sorted(self.left_out.items())
            ],
            "cut_short": self.cut_short,
            "notes": record.pop("notes", {}) | _notes_to_json(self.notes),
        }


def _notes_to_json(notes: list[Note]) -> dict[str, str]:
    return {note.key.replace(" ", "_"): note.text("en") for note in notes}
