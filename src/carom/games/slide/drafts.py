"""Ice puzzles, and deals on the printed boards."""

from collections.abc import Iterable, Mapping, Sequence
from math import perm
from random import Random

from carom.formats.ricochet import deal, game_id
from carom.games.slide import looks
from carom.games.slide.ground import ground_of
from carom.games.slide.rules import Slide
from carom.model import printed
from carom.model.board import Board
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell
from carom.model.messages import Message
from carom.model.puzzle import COLORS, Goal, Puzzle, Robot, Setting
from carom.rules.base import Rules
from carom.rules.drafts import DENSITY, Drafts, any_cell, with_robot_on
from carom.search.budget import Budget
from carom.search.kernels import slider

RARE = 16  # a deal of so many moves is found sooner by census than by a climb
STEPS = 1000


def most_positions(cells: int, robots: int, settings: Mapping[str, Setting]) -> int:
    """Positions differ in the robots' cells, the runner's axes, and each robot's heading."""
    axes = 4 if settings.get("must_turn") else 1
    headings: int = 5**robots if settings.get("no_rebounds") else 1
    headings = max(headings, 4 * robots + 1 if settings.get("no_reversals") else 1)
    return axes * headings * perm(cells, robots)


class SlideDrafts(Drafts):
    entered_tiles = ("floor", "teleporters", "one_way")

    def usual_moves(self) -> tuple[int, int]:
        short = min(self.rows, self.cols)
        return short, 2 * short

    def most_positions(self) -> int:
        return most_positions(self.rows * self.cols, self.robots, self.settings)

    def leaps(self, aim: int | None, rng: Random, budget: Budget) -> Iterable[Puzzle]:
        from carom.games.slide import census, leaps

        # A census of four robots takes longer than a climb to the same depth.
        if (
            aim is not None
            or self.robots > 3
            or census.census_obstacle(Slide(self.first(Random(0))))
        ):
            return ()
        return leaps.hardest_boards(self, rng, budget)

    def passage(self, rows: int, cols: int) -> list[bytes]:
        """Bands of two rows, in which the robot zigzags."""
        width = (cols - 3) // 4 * 4 + 3
        band = [(b"\0\1\0\0" * cols)[:width], (b"\0\0\0\1" * cols)[:width]]
        band.append(b"\0".rjust(width, b"\1"))
        bands = range((rows + 1) // 3)
        lines = [line[:: -1 if turn % 2 else 1] for turn in bands for line in band][:-1]
        return [line.ljust(cols, b"\1") for line in (lines + [b""] * rows)[:rows]]

    def far_cell(self, puzzle: Puzzle, otherwise: Cell, luck: float) -> Cell:
        if luck >= 0.7:
            return otherwise
        board = puzzle.board
        start = board.index(puzzle.robots[0].cells[0])
        return divmod(slider.farthest(ground_of(board), start, Budget()), board.cols)

    def goal_cells(self, puzzle: Puzzle, board: Board, moves: int, catches: bool) -> list[Cell]:
        if self.robots > 1 or puzzle.settings or board.barriers:
            return []
        start = board.index(puzzle.robots[0].cells[0])
        found = slider.goals(ground_of(board), start, moves, catches, Budget())
        return [divmod(at, board.cols) for at in found]

    def polishing_steps(self, moves: int) -> int:
        """Fewer where a step takes longer: with more cells, and far more with more robots."""
        slowness: int = (1 + self.rows * self.cols // 1000) * 6 ** (self.robots - 1)
        return min(STEPS + 150 * moves, 8 * STEPS, 40 * self.rows * self.cols) // slowness

    def roughness(self, rules: Slide, actions: Sequence[int]) -> float:
        return looks.roughness(rules, actions)


class Deals(SlideDrafts):
    title = "Board game"
    usual_side = printed.SIDE
    usual_robots = 4
    has_own_boards = True
    usual_settings = {"must_turn": True}  # noqa: RUF012

    def __init__(
        self, rules: type[Rules], rows: int, cols: int, robots: int, settings: Mapping[str, Setting]
    ) -> None:
        super().__init__(rules, rows, cols, robots, settings)
        self.has_barriers = False
        self.stall = 150  # a deal has far less to change, and its board sets the ceiling
        if (rows, cols) != (printed.SIDE, printed.SIDE):
            raise PuzzleError(Message("the printed boards are 16×16"))
        if robots > len(printed.ROBOT_NAMES):
            raise PuzzleError(Message("the game has 1 to 5 robots"))

    def usual_moves(self) -> tuple[int, int]:
        return 6, 12

    def polishing_steps(self, moves: int) -> int:
        return 0

    def with_barriers(self) -> None:
        self.has_barriers = True

    def labels(self, puzzle: Puzzle) -> dict[str, str]:
        if puzzle.settings != {"must_turn": True}:  # both formats are read with just that
            return {}
        return (
            {"deal": deal.write(puzzle)}
            if self.has_barriers
            else {"game_id": game_id.write(puzzle)}
        )

    def leaps(self, aim: int | None, rng: Random, budget: Budget) -> Iterable[Puzzle]:
        from carom.games.slide import leaps

        if self.robots == 1 or (aim is not None and aim < RARE):
            return ()
        return leaps.hard_deals(self, aim, rng, budget)

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        numbers: tuple[int, ...] = ()
        while not (numbers and self._is_wanted(numbers)):
            numbers = tuple(self._side_of(card, rng) for card in rng.sample(range(4), 4))
        board, goal = printed.board_of(numbers, self.has_barriers), self._goal(numbers, rng)
        cells = (divmod(at, self.cols) for at in range(self.rows * self.cols))
        free = [
            cell for cell in cells if cell not in printed.CENTRE and cell not in board.barrier_at
        ]
        robots = tuple(map(Robot, COLORS, zip(rng.sample(free, self.robots))))
        return Puzzle(board, robots, (goal,), options=self.settings)

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        if rng.random() < 0.7:
            cell = any_cell(puzzle.board, rng)
            return puzzle if cell in printed.CENTRE else with_robot_on(cell, puzzle, rng)
        numbers = list(printed.quarters_of(puzzle.board) or ())
        corner = rng.randrange(4)
        numbers[corner] = self._side_of(numbers[corner] % 4, rng)
        if not self._is_wanted(numbers):
            return puzzle
        goal = puzzle.goals[0]
        if rng.random() < 0.3 or goal not in (t[:2] for t in printed.targets_of(numbers)):
            goal = self._goal(tuple(numbers), rng)
        board = printed.board_of(tuple(numbers), self.has_barriers)
        return puzzle.replace(board=board, goals=(goal,))

    def _side_of(self, card: int, rng: Random) -> int:
        """A D side exists only with its barriers."""
        return card + 4 * rng.randrange(4 if self.has_barriers else 3)

    def _is_wanted(self, numbers: Sequence[int]) -> bool:
        return bool(printed.barriers_of(numbers)) == self.has_barriers

    def _goal(self, numbers: tuple[int, ...], rng: Random) -> Goal:
        """Never the target for any robot, which not every format can hold."""
        targets = [t for t in printed.targets_of(numbers) if t.color in COLORS[: self.robots]]
        return Goal(*rng.choice(targets)[:2])
