"""What the judge found."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake
from carom.judge.messages import Note, explain
from carom.judge.program import Outcome
from carom.model.puzzle import Puzzle


@dataclass
class Report:
    """`puzzle` is the board on which the program fails or is slow, and `outcome` what it did there.

    A load-error has no board, and an outcome with the line and the cause.
    """

    verdict: Literal["pass", "wrong", "crash", "timeout", "load-error"]
    problem: Problem | None
    boards_run: int = 0
    _: KW_ONLY
    slow: bool = False
    is_assumed: bool = False  # the problem
    function: str | None = None
    puzzle: Puzzle | None = None
    outcome: Outcome | None = None
    mistakes: list[Mistake] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)  # by line: why, or "" for a test
    cut_short: list[str] = field(default_factory=list)  # the stages
    busy_line: int | None = None
    is_minimal: bool = False
    from_cache: bool = False

    def no_solution(self) -> Note:
        """For a load-error that has no other cause."""
        is_whole = self.problem and self.problem.takes is str
        return Note("no main") if is_whole else Note("no solution", name=self.function)

    def remarks(self) -> list[Note]:
        """All that there is to say beside the verdict and the mistakes."""
        notes = [Note("left out", line=n, cause=why) for n, why in self.left_out.items() if why]
        if tests := [str(line) for line, why in sorted(self.left_out.items()) if not why]:
            notes.append(Note("tests left out", lines=", ".join(tests)))
        return self.notes + notes + [Note(f"{stage} cut short") for stage in self.cut_short]

    def to_json(self) -> dict[str, Any]:
        problem, puzzle = self.problem, self.puzzle
        record: dict[str, Any] = {
            "verdict": self.verdict,
            "rules": problem and problem.rules,
            "boards_run": self.boards_run,
            "slow": self.slow,
        }
        if self.outcome:
            kind, value, line, _ = self.outcome
            names = [f"{problem.tag}-{each.name}" for each in self.mistakes] if problem else []
            cause = value or self.no_solution().text("en")
            record |= {
                "board": problem and puzzle and problem.write(puzzle),
                "expected": problem and puzzle and problem.expected(puzzle),
                "got": value if kind == "answer" else None,
                "diagnosis": names[0] if names else None,
                "diagnoses": names,
                "error": {"answer": None, "crash": cause}.get(kind, f"past the limit ({kind})"),
                "line": line or self.busy_line,
                "minimal": self.is_minimal,
                "explanations": [explain(each, "en") for each in self.mistakes],
            }
        return record | {
            "problem": problem and problem.id,
            "assumed": self.is_assumed,
            "function": self.function,
            "left_out": [
                {"line": n, "cause": why or None} for n, why in sorted(self.left_out.items())
            ],
            "cut_short": self.cut_short,
            "notes": {note.key.replace(" ", "_"): note.text("en") for note in self.notes},
        }
