"""A puzzle in the kernels' terms: numbered cells, classes of robots, and packed positions."""

from collections.abc import Iterator, Sequence

from carom.games.slide.rules import Slide
from carom.model.geometry import DOWN, LEFT, UP, VECTORS, Cell, add, offset
from carom.search.kernels.group_tables import END_OF_RAY

MOST_CELLS = 254  # A cell's number is a byte, and no distance of one robot is cut off.

Position = tuple[int, ...]  # a cell for each robot, in rising order within each class


def fits(rules: Slide) -> bool:
    return bool(classes_of(rules)) and len(open_cells(rules)) <= MOST_CELLS


def classes_of(rules: Slide) -> dict[tuple[str, ...], list[Cell]]:
    """The robots that can stand in for each other, with their goals.

    It is empty unless each robot is in one class, and each class has as many goals as robots.
    """
    puzzle = rules.puzzle
    if not 1 < len(puzzle.robots) == len(puzzle.goals):
        return {}
    classes: dict[tuple[str, ...], list[Cell]] = {}
    for goal in puzzle.goals:
        names = tuple(name for name in puzzle.names if puzzle.accepts(goal, name))
        classes.setdefault(names, []).append(goal.cell)
    # Two classes that overlap would list more robots than there are goals.
    return classes if all(len(names) == len(cells) for names, cells in classes.items()) else {}


def open_cells(rules: Slide) -> list[Cell]:
    """The cells to which some robot could walk, in reading order. It gives up past MOST_CELLS."""
    cells = [slider.cell for slider in rules.start]
    seen = set(cells)
    for cell in cells:
        for direction, vector in enumerate(VECTORS):
            beside = add(cell, vector)
            is_open = not rules.board.walled(cell, direction) and rules.board.is_free(beside)
            if is_open and beside not in seen and len(cells) <= MOST_CELLS:
                seen.add(beside)
                cells.append(beside)
    return sorted(cells)


class Arena:
    """A position's *key* has `bits` for each robot, and no robot's bits lie in two words."""

    def __init__(self, rules: Slide) -> None:
        self.rules = rules
        self.cells = open_cells(rules)
        self.numbers = {cell: number for number, cell in enumerate(self.cells)}
        self._goals = classes_of(rules)
        self.classes: list[range] = []
        for names in self._goals:
            first = self.classes[-1].stop if self.classes else 0
            self.classes.append(range(first, first + len(names)))
        self.class_of = [robots for robots in self.classes for _ in robots]
        self.class_start = bytes(robots.start for robots in self.class_of)
        self.class_end = bytes(robots.stop for robots in self.class_of)

        cell_of = dict(zip(rules.names, (slider.cell for slider in rules.start), strict=True))
        self.start = self._position([[cell_of[name] for name in names] for names in self._goals])
        self.bits = len(self.cells).bit_length()
        self._per_word = 64 // self.bits
        self.words = -(-len(self.start) // self._per_word)
        self._trace_runs()

    def placements(self) -> Iterator[Position]:
        """Each position that wins."""
        anchor = self.rules.puzzle.goals[0].cell
        for cell in self.cells if self.rules.goals_are_a_shape else [anchor]:
            shift = offset(anchor, cell)
            goals = [[add(goal, shift) for goal in cells] for cells in self._goals.values()]
            if all(goal in self.numbers for cells in goals for goal in cells):
                yield self._position(goals)

    def pack(self, position: Position) -> bytes:
        key = sum(cell << self._shift(robot) for robot, cell in enumerate(position))
        return key.to_bytes(8 * self.words, "little")

    def cells_in(self, key: bytes) -> set[Cell]:
        number, mask = int.from_bytes(key, "little"), (1 << self.bits) - 1
        return {self.cells[number >> self._shift(robot) & mask] for robot in range(len(self.start))}

    def _shift(self, robot: int) -> int:
        word, place = divmod(robot, self._per_word)
        return 64 * word + self.bits * place

    def _position(self, cells_by_class: Sequence[Sequence[Cell]]) -> Position:
        return tuple(self.numbers[cell] for cells in cells_by_class for cell in sorted(cells))

    def _trace_runs(self) -> None:
        """Fill in what `Neighbours` and the tables need to know of the board."""
        board, count = self.rules.board, len(self.cells)
        steps = [
            [
                number
                if board.walled(cell, direction)
                else self.numbers.get(add(cell, vector), number)
                for number, cell in enumerate(self.cells)
            ]
            for direction, vector in enumerate(VECTORS)
        ]
        self.next_cell = b"".join(bytes(step).ljust(256) for step in steps)
        self.rays, longest = b"", 1
        ends = [list(range(count)) for _ in steps]
        for direction, step in enumerate(steps):
            for first in range(count):
                if steps[direction ^ 1][first] != first or step[first] == first:
                    continue
                ray = [first]
                while step[ray[-1]] != ray[-1]:
                    ray.append(step[ray[-1]])
                for number in ray:
                    ends[direction][number] = ray[-1]
                self.rays += bytes([*ray, END_OF_RAY])
                longest = max(longest, len(ray))
        self.most_moves = max(4, 2 * longest)
        rows = (*ends, ends[UP], ends[LEFT], steps[UP], steps[DOWN])
        self.facts = bytes(row[number] for number in range(count) for row in rows)
