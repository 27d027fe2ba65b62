"""Boards in the contest's form: from the top left to the bottom right."""

from collections.abc import Mapping

from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.model.puzzle import Setting
from carom.rules.base import Rules
from carom.rules.drafts import CornerDrafts


class PivotDrafts(CornerDrafts):
    def __init__(
        self, rules: type[Rules], rows: int, cols: int, robots: int, settings: Mapping[str, Setting]
    ) -> None:
        if cols < 2 or rows * cols < 3:
            raise PuzzleError(
                Message(
                    "a {rows}×{cols} board is too narrow for a pivot robot", rows=rows, cols=cols
                )
            )
        super().__init__(rules, rows, cols, robots, settings)

    def usual_moves(self) -> tuple[int, int]:
        short = min(self.rows, self.cols)
        return max(1, self.fewest_moves() + short // 5), self.rows + self.cols + short

    def most_positions(self) -> int:
        return 2 * self.rows * self.cols
