"""The first step at which a program's search leaves the true one."""

from typing import Any, Literal, NamedTuple

from carom.judge.messages import Note
from carom.model.geometry import Cell
from carom.model.moves import Motion, Move, Pose, place_to_json
from carom.pictures.scene import Scene
from carom.rules.base import Rules

TraceKind = Literal["start", "illegal", "missing", "cost", "repeated", "answer", "no-search"]
Cells = tuple[Cell, ...]


class Trace(NamedTuple):
    kind: TraceKind
    sentence: Note
    rules: Rules | None = None  # They start at the position from which the step is made.
    before: Cells | None = None
    after: Cells | None = None
    line: int | None = None
    about_line: Note | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "from": place_to_json(self.before) if self.before else None,
            "to": place_to_json(self.after) if self.after else None,
            "line": self.line,
        }

    def scene(self) -> Scene | None:
        """The board with that one step drawn on it."""
        rules, before, after = self.rules, self.before, self.after
        if not (rules and before and after) or before == after or len(before) != len(after):
            return None
        size, motions = rules.robot_cells, []
        for number, name in enumerate(rules.puzzle.names):
            old, new = (Pose(cells[number * size :][:size]) for cells in (before, after))
            if old != new:
                motions.append(Motion.between(name, old, new))
        return Scene(rules, [Move.of(motions[0].robot, "", tuple(motions), 1)])
