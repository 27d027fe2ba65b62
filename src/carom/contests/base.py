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
from carom.contests.sites import ANY_OTHER_SITE, SITES, Allowance, Limits, Site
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
Answer = int | str
BLOCKED_GOAL = "goal_is_blocked"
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
    is_width_first: ClassVar[bool] = False
    is_spaced: ClassVar[bool] = False  # whether spaces stand between the cells of a row
    has_route: ClassVar[bool] = False  # whether the statement promises one
    has_cases: ClassVar[bool] = False  # whether one input holds several puzzles
    has_several_goals: ClassVar[bool] = True  # if the rule set lets any one of them win
    may_block_goal: ClassVar[bool] = False
    function: ClassVar[str] = "solution"  # unless it takes standard input
    seconds: ClassVar[float | None] = None  # The limits are by default the site's usual ones.
    megabytes: ClassVar[float | None] = None
    examples: ClassVar[Sequence[tuple[Any, Answer]]] = ()  # the official inputs and their answers
    corner_cases: ClassVar[Sequence[Any]] = ()  # inputs that the drafts would hardly make
    names: ClassVar[Sequence[str]] = ()  # by which a file or a comment may call it
    clues: ClassVar[Sequence[str]] = ()  # patterns that nearly every solution's code matches
    drafts: ClassVar[type[Drafts] | None] = None  # if the rule set's own are not in its form

    def read(self, text: Reader) -> Puzzle:
        """One puzzle. On standard input the rows follow `N M`, or `N` for a square."""
        if self.takes is not str:
            return self.read_rows(text)
        if self.is_square:
            [rows] = [cols] = text.numbers("N")
        elif self.is_width_first:
            cols, rows = text.numbers("W", "H")
        else:
            rows, cols = text.numbers("N", "M")
        return self.read_rows(text, rows, cols)

    def read_rows(self, text: Reader, count: int | None = None, width: int | None = None) -> Puzzle:
        """The puzzle in the next rows, whose `letters` place its pieces and tiles."""
        rows = text.rows("".join(self.letters), count, width)
        board, rules = self.board_of(rows), rule_set(self.rules)
        robots: list[Sequence[Cell]] = [[(0, col) for col in range(rules.robot_cells)]]
        goals = [(board.rows - 1, board.cols - 1)] if rules.needs_goal(self.settings) else []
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
                is_any = rules.one_goal_suffices and self.has_several_goals
                goals = _cells_with(letter, None if is_any else rules.goal_cells, rows, text)
            elif name not in ("ice", "blocks"):
                cells = _cells_with(letter, 1 if tiles[name].most == 1 else None, rows, text)
                marks += [Mark(name, (cell,), (variant,) if variant else ()) for cell in cells]
        if self.may_block_goal and not board.is_free(goals[0]) and board.is_free(robots[0][-1]):
            return self._with_goal_walled_off(board, robots)
        for cell in (*robots[0], *goals):
            if board.inside(cell) and not board.is_free(cell):
                cause = Message(
                    "{cell} must be open, as the route begins or ends there", cell=show(cell)
                )
                raise text.error(cause, cell[0])
        board = board.with_marks(marks)
        return self.puzzle_of(board, robots, goals)

    def write(self, puzzle: Puzzle) -> Given:
        """What `read` reads."""
        rows = self.rows_of(puzzle)
        if self.takes is not str:
            return rows if self.takes == list[str] else [list(map(int, row)) for row in rows]
        size = [len(rows)] if self.is_square else [len(rows), len(rows[0])]
        if self.is_width_first:
            size.reverse()
        if self.is_spaced:
            rows = list(map(" ".join, rows))
        return "\n".join([" ".join(map(str, size)), *rows, ""])

    def read_cases(self, text: Reader) -> Iterator[Puzzle]:
        """The puzzles of one input."""
        yield self.read(text)

    def write_cases(self, cases: Sequence[str]) -> str:
        """One input, from what `write` gives for each of its puzzles."""
        return "".join(cases)

    def arguments(self, puzzle: Puzzle) -> list[Any]:
        """What the function is called with."""
        return [self.write(puzzle)]

    def breaches(self, puzzle: Puzzle) -> Iterator[str]:
        """How a puzzle in this problem's form goes beyond its limits."""
        rows, cols = puzzle.board.rows, puzzle.board.cols
        if BLOCKED_GOAL in dict(puzzle.extra):
            rows -= 1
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

    def answer(self, cost: int) -> Answer:
        """What the contest wants for that optimum, which is -1 if there is no route."""
        return cost

    def answer_for(self, puzzle: Puzzle, cost: int) -> Answer:
        """The same, for a problem whose answer depends on the puzzle too."""
        return self.answer(cost)

    def printed(self, answer: Answer, number: int) -> Answer:
        """The line of output for that answer to the case with that number, counted from 1."""
        return answer

    def taxing_inputs(self) -> Iterator[Any]:
        """Large inputs on which a usual but wasteful program takes long."""
        return iter(())

    def mistakes(self) -> Iterator[Mistake]:
        """Those of any problem. A subclass adds its own."""
        return mistakes.common(self)

    # A problem does not override the methods below, which are built on those above.

    @property
    def tag(self) -> str:
        """What the ids of its mistakes begin with."""
        return self.id

    @property
    def site(self) -> Site:
        return SITES.get(self.id.partition("-")[0], ANY_OTHER_SITE)

    def limits(self, language: str) -> Limits:
        usual = self.site.usual_limits
        own = Limits(self.seconds or usual.seconds, self.megabytes or usual.megabytes)
        return self.site.allowances.get(language, Allowance()).applied_to(own)

    def input_of(self, *puzzles: Puzzle) -> Given:
        """A whole input. It holds several puzzles only if the problem `has_cases`."""
        if self.has_cases:
            return self.write_cases([str(self.write(puzzle)) for puzzle in puzzles])
        [puzzle] = puzzles
        return self.write(puzzle)

    def with_options(self, puzzle: Puzzle, **options: Setting) -> Puzzle:
        return rules_for(puzzle.replace(**options)).puzzle

    def breaches_of(self, name: str, value: Any, allowed: range) -> Iterator[str]:
        if value not in allowed:
            yield Message(
                "the problem allows {name} from {least} to {most}, not {value}",
                name=name,
                least=allowed[0],
                most=allowed[-1],
                value=value,
            )

    def parse(self, given: Any) -> Puzzle:
        """The puzzle of one input, given as text or as the argument itself."""
        return only(self.entries(given if isinstance(given, str) else json.dumps(given)))

    def entries(self, text: str) -> Iterator[Puzzle | PuzzleError]:
        """Each input of a text, or of JSON lines with an "input"; or what is wrong with it."""
        try:
            if re.match(RECORD, text):
                lines = enumerate(text.split("\n"), 1)
                yield from (self._record(line, n) for n, line in lines if line.strip())
            else:
                yield from self.puzzles_in(text)
        except PuzzleError as error:
            yield error

    def text_of(self, *puzzles: Puzzle) -> str:
        """The input as it is pasted into the site's test box."""
        given = self.input_of(*puzzles)
        return given.rstrip("\n") if isinstance(given, str) else json.dumps(given)

    def holds(self, puzzle: Puzzle) -> bool:
        """Whether an input can stand for it."""
        try:
            copy = self.parse(self.input_of(puzzle))
            return copy == puzzle or copy == puzzle.in_reading_order()
        except (ValueError, LookupError):  # such as a tile for which there is no letter
            return False

    def allows(self, puzzle: Puzzle) -> bool:
        """Whether it is a legal input. A right program may do anything on another."""
        is_own = not any(self.breaches(puzzle)) and self.holds(puzzle)
        return is_own and (not self.has_route or self.optimum(puzzle) >= 0)

    def optimum(self, puzzle: Puzzle) -> int:
        return _optimum(puzzle)

    def expected(self, puzzle: Puzzle) -> Answer:
        return self.answer_for(puzzle, _optimum(puzzle))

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
        grounds = {0: letters.get("ice", "?"), BLOCK: letters.get("blocks", "?")}
        cells = list(board.cells.decode().translate(grounds))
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

    def puzzles_in(self, text: str) -> Iterator[Puzzle | PuzzleError]:
        """Where an input has several cases, a puzzle's id is the number of its case."""
        for reader in readers(text, self.takes is str):
            try:
                while reader.lines:
                    for number, puzzle in enumerate(self.read_cases(reader), 1):
                        yield reader.checked(
                            puzzle.replace(id=number) if self.has_cases else puzzle
                        )
            except PuzzleError as error:
                yield error if error.line else reader.error(error.cause)

    def _with_goal_walled_off(self, board: Board, robots: Sequence[Sequence[Cell]]) -> Puzzle:
        """No puzzle has its goal on a block, so it goes below the block, in a row of its own."""
        cells = board.cells + bytes([BLOCK]) * (board.cols - 1) + bytes(1)
        taller = Board(board.rows + 1, board.cols, cells)
        return self.puzzle_of(taller, robots, [(board.rows, board.cols - 1)]).replace(
            extra=[(BLOCKED_GOAL, "true")]
        )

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

    def __call__(self, puzzle: Puzzle) -> Answer:
        return self.problem.answer_for(puzzle, self.search.cost(space_of(puzzle).start))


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
