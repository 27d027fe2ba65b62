"""What the judge found."""

from dataclasses import dataclass
from typing import Any, Literal

from carom.judge.problems import as_argument, optimum
from carom.judge.program import Outcome
from carom.model.puzzle import Puzzle


@dataclass(frozen=True, kw_only=True)
class Report:
    """`puzzle` is the board on which the program fails or is slow, and `outcome` what it did there.

    A load-error has no board, and an outcome with the line and the cause.
    """

    verdict: Literal["pass", "wrong", "crash", "timeout", "load-error"]
    rules: str | None
    boards_run: int = 0
    slow: bool = False
    puzzle: Puzzle | None = None
    outcome: Outcome | None = None
    mistakes: tuple[str, ...] = ()
    minimal: bool = True
    from_cache: bool = False

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "verdict": self.verdict,
            "rules": self.rules,
            "boards_run": self.boards_run,
            "slow": self.slow,
        }
        if self.outcome is None:
            return record
        kind, value, line, _ = self.outcome
        return record | {
            "board": self.puzzle and as_argument(self.puzzle),
            "expected": self.puzzle and optimum(self.puzzle),
            "got": value if kind == "answer" else None,
            "diagnosis": self.mistakes[0] if self.mistakes else None,
            "diagnoses": list(self.mistakes),
            "error": {"answer": None, "crash": value}.get(kind, f"past the limit ({kind})"),
            "line": line,
            "minimal": self.minimal and self.verdict not in ("pass", "load-error"),
        }
