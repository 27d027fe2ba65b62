"""Drafts for `generate game`: deals on the printed boards."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from carom.games.slide.drafts import SlideDrafts
from carom.games.slide.hard_starts import hard_deals
from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.model.puzzle import COLORS, Goal, Puzzle, Robot, Setting
from carom.ricochet import printed
from carom.ricochet.formats import deal, game_id
from carom.rules.base import Rules
from carom.rules.drafts import DENSITY, any_cell, with_robot_on
from carom.search.budget import Budget

RARE_MOVES = 16  # A deal of so many moves is found sooner by a census than by annealing.
CARDS = 4  # Each card has four sides, A to D. A quarter's number is `card + CARDS * side`.


class Deals(SlideDrafts):
    title = "Board game"
    usual_side = printed.SIDE
    usual_robots = 4
    has_own_boards = True
    usual_settings = {"must_turn": True}  # noqa: RUF012
    has_barriers = False

    def __init__(
        self, rules: type[Rules], rows: int, cols: int, robots: int, settings: Mapping[str, Setting]
    ) -> None:
        super().__init__(rules, rows, cols, robots, settings)
        # A deal has little to change, and its board limits how hard it can get.
        self.steps_before_restart = 150
        if (rows, cols) != (printed.SIDE, printed.SIDE):
            raise PuzzleError(Message("the printed boards are 16×16"))
        if robots > len(printed.ROBOT_NAMES):
            raise PuzzleError(Message("the game has 1 to 5 robots"))

    def usual_moves(self) -> tuple[int, int]:
        return 6, 12

    def polishing_steps(self, moves: int) -> int:
        return 0

    def labels(self, puzzle: Puzzle) -> dict[str, str]:
        if puzzle.settings != {"must_turn": True}:  # Both formats are read with just that option.
            return {}
        if self.has_barriers:
            return {"deal": deal.write(puzzle)}
        return {"game_id": game_id.write(puzzle)}

    def hard_starts(self, aim: int | None, rng: Random, budget: Budget) -> Iterable[Puzzle]:
        if self.robots == 1 or (aim is not None and aim < RARE_MOVES):
            return ()
        return hard_deals(self, aim, rng, budget)

    def first(self, rng: Random, density: float = DENSITY) -> Puzzle:
        numbers = self._quarters(rng)
        board = printed.board_of(numbers, self.has_barriers)
        goal = self._goal(numbers, rng)
        cells = (divmod(index, self.cols) for index in range(self.rows * self.cols))
        free = [cell for cell in cells if cell not in printed.CENTRE and cell not in board.mark_at]
        places = rng.sample(free, self.robots)
        robots = [Robot(name, (cell,)) for name, cell in zip(COLORS, places, strict=False)]
        return Puzzle(board, robots, (goal,), options=self.settings)

    def change(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        """Move a robot, or turn one quarter to another side."""
        if rng.random() < 0.7:
            cell = any_cell(puzzle.board, rng)
            return puzzle if cell in printed.CENTRE else with_robot_on(cell, puzzle, rng)

        numbers = list(printed.quarters_of(puzzle.board) or ())
        corner = rng.randrange(4)
        numbers[corner] = self._side_of(numbers[corner] % CARDS, rng)
        if not self._is_wanted(numbers):
            return puzzle
        goal = puzzle.goals[0]
        targets = [Goal(target.cell, target.color) for target in printed.targets_of(numbers)]
        if rng.random() < 0.3 or goal not in targets:
            goal = self._goal(numbers, rng)
        board = printed.board_of(tuple(numbers), self.has_barriers)
        return puzzle.replace(board=board, goals=(goal,))

    def _quarters(self, rng: Random) -> tuple[int, ...]:
        while True:
            numbers = tuple(self._side_of(card, rng) for card in rng.sample(range(CARDS), CARDS))
            if self._is_wanted(numbers):
                return numbers

    def _side_of(self, card: int, rng: Random) -> int:
        """A D side is dealt only with its barriers."""
        return card + CARDS * rng.randrange(4 if self.has_barriers else 3)

    def _is_wanted(self, numbers: Sequence[int]) -> bool:
        return bool(printed.barriers_of(numbers)) == self.has_barriers

    def _goal(self, numbers: Sequence[int], rng: Random) -> Goal:
        """It is never the target for any robot, which not every format can hold."""
        colors = COLORS[: self.robots]
        target = rng.choice([each for each in printed.targets_of(numbers) if each.color in colors])
        return Goal(target.cell, target.color)


class DealsWithBarriers(Deals):
    """At least one quarter shows its D side."""

    has_barriers = True
