"""What a contest problem declares."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import Any, ClassVar

from carom.contests import mistakes
from carom.contests.mistakes import Mistake, Model
from carom.contests.reader import Reader, readers
from carom.contests.search import MoveOrder, Search, Space, space_of
from carom.design.order import Kind, Order
from carom.formats.entries import only
from carom.model.board import BLOCK, Board
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell, show
from carom.model.limits import check_size
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.model.puzzle import Goal, Puzzle, Robot, Setting
from carom.rules import rule_set, rules_for
from carom.rules.drafts import Drafts
from carom.search import shortest
from carom.search.budget import Budget

Given = str | list[str] | list[list[int]]
RECORD = r'(?m)^\s*\{.*"input"\s*:'


class Problem:
    """A contest problem: its input, its limits, its answer, its examples and its mistakes.

    `takes` is `str` for a program on standard input, and else the type of `solution`'s argument.
    `letters` gives each character's meaning: "ice", "blocks", "robot", "helper", "goal" or a tile.
    With no letter for the robot, it starts at the top left, and the goal is at the bottom right.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    rules: ClassVar[str]
    settings: ClassVar[Mapping[str, Setting]] = {}
    takes: ClassVar[Any] = str
    letters: ClassVar[Mapping[str, str]] = {"0": "ice", "1": "blocks"}
    sides: ClassVar[range]
    is_square: ClassVar[bool] = False
    has_route: ClassVar[bool] = False  # whether the statement promises one
    examples: ClassVar[Sequence[tuple[Any, int]]] = ()  # the official inputs and their answers
    corner_cases: ClassVar[Sequence[Any]] = ()  # inputs that the drafts would hardly make
    names: ClassVar[Sequence[str]] = ()  # by which a file or a comment may call it
    clues: ClassVar[Sequence[str]] = ()  # patterns that nearly every solution's code matches
    drafts: ClassVar[type[Drafts] | None] = None  # if the rule set's own are not in its form

    def read(self, text: Reader) -> Puzzle:
        """One input. On standard input the rows follow `N M`, or `N` for a square."""
        names = ("N",) if self.is_square else ("N", "M")
        size = text.numbers(*names) if self.takes is str else []
        if self.is_square:
            size *= 2
        rows = text.rows("".join(self.letters), *size)
        board, rules = self.board_of(rows), rule_set(self.rules)
        robots: list[Sequence[Cell]] = [[(0, col) for col in range(rules.robot_cells)]]
        goals = [(board.rows - 1, board.cols - 1)] if rules.goal_counts[-1] else []
        marks: list[Mark] = []
        tiles = {tile.name: tile for tile in rules.tiles}
        for letter, meaning in self.letters.items():
            name, _, variant = meaning.partition(":")
            if (
                name == "robot"
                and rules.robot_counts[0] > 1
                and "helper" not in self.letters.values()
            ):
                robots = [[cell] for cell in _cells_with(letter, rules.robot_counts[0], rows, text)]
            elif name == "robot":
                robots[0] = _cells_with(letter, rules.robot_cells, rows, text)
            elif name == "helper":
                robots.append(_cells_with(letter, rules.robot_cells, rows, text))
            elif name == "goal":
                count = None if rules.one_goal_suffices else rules.goal_cells
                goals = _cells_with(letter, count, rows, text)
            elif name not in ("ice", "blocks"):
                cells = _cells_with(letter, 1 if tiles[name].most == 1 else None, rows, text)
                marks += [Mark(name, (cell,), (variant,) if variant else ()) for cell in cells]
        for cell in (*robots[0], *goals):
            if board.inside(cell) and not board.is_free(cell):
                cause = Message(
                    "{cell} must be open, as the route begins or ends there", cell=show(cell)
                )
                raise text.error(cause, cell[0])
        board = board.with_marks(marks)
        return self.puzzle_of(board, robots, goals)

    def write(self, puzzle: Puzzle) -> Given:
        rows = self.rows_of(puzzle)
        if self.takes is str:
            size = len(rows) if self.is_square else f"{len(rows)} {len(rows[0])}"
            return "\n".join([str(size), *rows, ""])
        return rows if self.takes == list[str] else [list(map(int, row)) for row in rows]

    def breaches(self, puzzle: Puzzle) -> Iterator[str]:
        """How a puzzle in this problem's form goes beyond its limits."""
        rows, cols = puzzle.board.rows, puzzle.board.cols
        if rows not in self.sides or cols not in self.sides:
            least, most = self.sides[0], self.sides[-1]
            yield Message(
                "the problem allows sides of {least} to {most}, not {rows}×{cols}",
                least=least,
                most=most,
                rows=rows,
                cols=cols,
            )
        if self.is_square and rows != cols:
            yield Message(
                "the problem allows only square boards, not {rows}×{cols}", rows=rows, cols=cols
            )

    def answer(self, cost: int) -> int:
        """What the contest wants for that optimum, which is -1 if there is no route."""
        return cost

    def mistakes(self) -> Iterator[Mistake]:
        """Those of any problem. A subclass adds its own."""
        return mistakes.common(self)

    # A problem does not override the methods below, which are built on those above.

    @property
    def tag(self) -> str:
        """What the ids of its mistakes begin with."""
        return self.id

    def parse(self, given: Any) -> Puzzle:
        """The puzzle of one input, given as text or as the argument itself."""
        return only(self.entries(given if isinstance(given, str) else json.dumps(given)))

    def entries(self, text: str) -> Iterator[Puzzle | PuzzleError]:
        """Each input of a text, or of JSON lines with an "input"; or what is wrong with it."""
        try:
            yield from self._entries(text)
        except PuzzleError as error:
            yield error

    def text_of(self, puzzle: Puzzle) -> str:
        """The input as it is pasted into the site's test box."""
        given = self.write(puzzle)
        return given.rstrip("\n") if isinstance(given, str) else json.dumps(given)

    def holds(self, puzzle: Puzzle) -> bool:
        """Whether an input can stand for it."""
        try:
            copy = self.parse(self.write(puzzle))
            return copy == puzzle or copy == puzzle.in_reading_order()
        except ValueError:
            return False

    def allows(self, puzzle: Puzzle) -> bool:
        """Whether it is a legal input. A right program may do anything on another."""
        is_own = not any(self.breaches(puzzle)) and self.holds(puzzle)
        return is_own and (not self.has_route or self.optimum(puzzle) >= 0)

    def optimum(self, puzzle: Puzzle) -> int:
        return _optimum(puzzle)

    def expected(self, puzzle: Puzzle) -> int:
        return self.answer(_optimum(puzzle))

    def board_of(self, rows: Sequence[str]) -> Board:
        check_size(len(rows), len(rows[0]))
        flags = {
            ord(letter): BLOCK if meaning == "blocks" else 0
            for letter, meaning in self.letters.items()
        }
        return Board(len(rows), len(rows[0]), "".join(rows).translate(flags).encode())

    def puzzle_of(
        self, board: Board, robots: Sequence[Sequence[Cell]], goals: Sequence[Cell], **options: Any
    ) -> Puzzle:
        names = rule_set(self.rules).robot_names
        pieces = (
            tuple(map(Robot, names, map(tuple, robots))),
            tuple(Goal(c, names[0]) for c in goals),
        )
        puzzle = Puzzle(board, *pieces, rules=self.rules, options={**self.settings, **options})
        return rules_for(puzzle).puzzle

    def rows_of(self, puzzle: Puzzle) -> list[str]:
        board, letters = puzzle.board, {meaning: letter for letter, meaning in self.letters.items()}
        cells = list(board.cells.decode().translate({0: letters["ice"], BLOCK: letters["blocks"]}))
        pieces = [("goal", [goal.cell for goal in puzzle.goals])]
        later_robot = "helper" if "helper" in letters else "robot"
        pieces += [(later_robot if i else "robot", [*r.cells]) for i, r in enumerate(puzzle.robots)]
        pieces += [(":".join([mark.tile, *mark.words]), [*mark.cells]) for mark in board.marks]
        for meaning, covered in pieces:
            if meaning in letters:
                for cell in covered:
                    cells[board.index(cell)] = letters[meaning]
        return ["".join(cells[at : at + board.cols]) for at in range(0, len(cells), board.cols)]

    def order(self, size: Any = None, options: Any = None, **wishes: Any) -> Order:
        """For puzzles in this problem's form. The wishes are those of `generate`."""
        rules = rule_set(self.rules)
        kind = Kind(self.id, rules, self.drafts or rules.kinds()[self.rules], is_contest=True)
        usual = max(self.sides[0], min(kind.drafts.usual_side, self.sides[-1]))
        return Order(kind, size or usual, options={**self.settings, **(options or {})}, **wishes)

    def drafts_for(self, rows: int, cols: int) -> Drafts:
        return self.order((rows, cols), hardest=True).drafts

    def model(self, **changes: Any) -> Model:
        """The answers of a contestant's search with those parts changed. `Search` lists them."""
        return SearchModel(self, Search(**changes))

    def in_each_order(self, **changes: Any) -> list[Model]:
        """Such a model for each usual order of the moves."""
        return [self.model(order=order, **changes) for order in self.orders]

    @cached_property
    def orders(self) -> list[MoveOrder]:
        side = max(self.sides[0], min(7, self.sides[-1]))
        spaces = (Space(self.drafts_for(side, side).first(Random(n), 0.05)) for n in range(8))
        nodes = (edge.node for space in spaces for edge in space.start.edges)
        edges = {edge[1:4]: edge for node in nodes for edge in node.edges}
        return mistakes.usual_orders([edges[kind] for kind in sorted(edges)])

    def _entries(self, text: str) -> Iterator[Puzzle | PuzzleError]:
        if re.match(RECORD, text):
            yield from (
                self._record(line, n) for n, line in enumerate(text.split("\n"), 1) if line.strip()
            )
            return
        for reader in readers(text, self.takes is str):
            while reader.lines:
                try:
                    yield reader.checked(self.read(reader))
                except PuzzleError as error:
                    yield error if error.line else reader.error(error.cause)
                    break

    def _record(self, line: str, number: int) -> Puzzle | PuzzleError:
        try:
            record = json.loads(line)
            if record.get("problem", self.id) != self.id:
                raise PuzzleError(Message("this input is not for {id}", id=self.id))
            return self.parse(record["input"]).replace(id=record.get("id"))
        except PuzzleError as error:
            return PuzzleError(error.cause, line=number)
        except (ValueError, LookupError, AttributeError, RecursionError):
            return PuzzleError(Message('this line is no JSON object with an "input"'), line=number)


@dataclass(frozen=True, eq=False)
class SearchModel:
    problem: Problem
    search: Search

    def __call__(self, puzzle: Puzzle) -> int:
        return self.problem.answer(self.search.cost(space_of(puzzle).start))


@lru_cache(4096)
def _optimum(puzzle: Puzzle) -> int:
    return shortest.optimum(rules_for(puzzle), Budget())


def _cells_with(letter: str, count: int | None, rows: Sequence[str], text: Reader) -> list[Cell]:
    """There must be `count` of them, unless that is None."""
    found = re.finditer(re.escape(letter), "".join(rows))
    cells = [divmod(each.start(), len(rows[0])) for each in found]
    if count is not None and len(cells) != count:
        row = cells[count][0] if len(cells) > count else 0
        raise text.error(
            Message(
                "the board needs {count} of {letter}, and has {found}",
                count=count,
                letter=letter,
                found=len(cells),
            ),
            row,
        )
    return cells
