"""Applies an order's symmetry, tiles, template and catching goal to the drafts of any rule set."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import dist, inf
from random import Random
from typing import Any

from carom.formats.grids.template import Template
from carom.model.board import BLOCK, FLOOR, Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS, Cell, add, offset, show
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.model.puzzle import COLORS, Goal, Puzzle, Robot
from carom.rules.drafts import Drafts, any_cell
from carom.rules.tiles import Tile

SYMMETRIES = ("mirror", "turn")
# These limit the tries to fit the pieces and the tiles onto a first draft. A larger board has more
# room, and so gets fewer tries.
MAX_TRIES = 2000
MAX_CELLS_TRIED = 400_000
PLACES_TRIED = 30
SHARE_OF_TILE_CHANGES = 0.2
NO_ROOM = Message("the board has no room for all that is ordered")


class BoardWishes:
    """Each draft has the goal, the symmetry and the fixed cells that were asked for.

    Pieces keep off the tiles that are placed, so that a grid can hold the level.
    """

    def __init__(
        self,
        drafts: Drafts,
        catching_goal: bool = False,
        symmetry: str | None = None,
        tiles: Any = (),
        template: Template | None = None,
    ) -> None:
        self.drafts, self.catches, self.symmetry = drafts, catching_goal, symmetry
        # For each tile, how many of it were asked for, or None if that is left open.
        self.counts = _tiles_named(tiles or (), drafts)
        self.tiles, self.template = tuple(self.counts), template
        self.is_plain = not (catching_goal or symmetry or self.tiles or template)
        if symmetry not in (None, *SYMMETRIES):
            raise PuzzleError(
                Message(
                    "{option} must be one of {choices}, not {value}",
                    option="symmetry",
                    choices=", ".join(SYMMETRIES),
                    value=quote(symmetry),
                )
            )
        if catching_goal and "floor" not in drafts.rules.declared_names():
            raise PuzzleError(
                Message(
                    "{rules} has no floor, on which a goal could catch", rules=drafts.rules.name
                )
            )
        if template:
            self._check(template)

    def first(self, rng: Random) -> Puzzle:
        if self.is_plain:
            return self.drafts.first(rng)
        for _ in range(
            min(MAX_TRIES, 5 + MAX_CELLS_TRIED // (self.drafts.rows * self.drafts.cols))
        ):
            with suppress(PuzzleError):
                return self.drafts.rules.of(self._laid_out(self.drafts.first(rng), rng)).puzzle
        raise PuzzleError(NO_ROOM)

    def changed(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        """A puzzle that differs a little, or the same one where the change does not fit."""
        if self.is_plain:
            return self.drafts.changed(puzzle, rng)
        try:
            if self.tiles and rng.random() < SHARE_OF_TILE_CHANGES:
                return self._with_tile_changed(puzzle, rng)
            return self._fitted(self.drafts.change(puzzle, rng), puzzle)
        except PuzzleError:
            return puzzle

    def aimed(self, puzzle: Puzzle, moves: int, rng: Random) -> Puzzle:
        """With the goal where it takes so many moves, if the drafts can tell where that is."""
        if not puzzle.goals or (self.template and self.template.goals):
            return puzzle
        goal, board = puzzle.goals[0], puzzle.board
        bare = board.flipped(goal.cell, FLOOR) if self.catches else board
        cells = self.drafts.goal_cells(puzzle, bare, moves, self.catches)
        if goal.cell in cells:
            return puzzle
        vacant = [cell for cell in cells if self._is_vacant(bare, cell)]
        if not vacant:
            return puzzle
        cell = rng.choice(vacant)
        board = bare.flipped(cell, FLOOR) if self.catches else board
        return puzzle.replace(board=board, goals=(Goal(cell, goal.robot),))

    def placed(self, puzzle: Puzzle, tile: str) -> list[Mark]:
        """The tiles of that kind, less the floor under a goal."""
        under = {goal.cell for goal in puzzle.goals} if tile == "floor" else set()
        return [mark for mark in puzzle.board.marks_of(tile) if mark.cells[0] not in under]

    def removals(self, puzzle: Puzzle, of_blocks: bool) -> Iterator[list[Mark]]:
        """Each thing that could be taken away by itself. A block goes with its image."""
        if of_blocks:
            for cell in puzzle.board.blocks:
                twins = {cell, self._image(cell)}
                if cell == min(twins) and all(map(self._is_open, twins)):
                    yield [Mark("blocks", (twin,)) for twin in twins]
        for tile in self.tiles:
            marks = self.placed(puzzle, tile.name) if self.counts[tile] is None else []
            yield from ([mark] for mark in marks if all(map(self._is_open, mark.cells)))

    def _image(self, cell: Cell) -> Cell:
        """The cell that the symmetry pairs with this one."""
        if not self.symmetry:
            return cell
        row = cell[0] if self.symmetry == "mirror" else self.drafts.rows - 1 - cell[0]
        return row, self.drafts.cols - 1 - cell[1]

    def _is_open(self, cell: Cell) -> bool:
        """Whether the template lets this cell change."""
        return not self.template or cell in self.template.open_cells

    def _is_vacant(self, board: Board, cell: Cell) -> bool:
        is_bare = not (board.ground(cell) or cell in board.mark_at)
        return is_bare and self._is_open(cell)

    def _check(self, template: Template) -> None:
        for cell in template.board.blocks:
            image = self._image(cell)
            if not self._is_open(image) and template.board.is_free(image):
                cause = Message(
                    "the template has a block at {cell} but none at {image}",
                    cell=show(cell),
                    image=show(image),
                    hint=Message("for symmetry, it needs both or neither"),
                )
                raise PuzzleError(cause)

    def _laid_out(self, draft: Puzzle, rng: Random) -> Puzzle:
        """Make a first draft meet the wishes."""
        robots, goals = self._pieces(draft, rng)
        board = self.template.board if self.template else draft.board
        covered = {goal.cell for goal in goals}.union(*(robot.cells for robot in robots))
        cells = bytearray(board.cells)
        for at in range(len(cells)):
            cell = divmod(at, board.cols)
            twins = cell, self._image(cell)
            if fixed := [twin for twin in twins if not self._is_open(twin)]:
                is_block = not board.is_free(fixed[0])
            else:
                is_block = covered.isdisjoint(twins) and not draft.board.is_free(min(twins))
            cells[at] = cells[at] | BLOCK if is_block else cells[at] & ~BLOCK
        if self.catches:
            for goal in goals:
                cells[board.index(goal.cell)] |= FLOOR
        puzzle = draft.replace(board=board.with_cells(bytes(cells)), robots=robots, goals=goals)
        for tile in self.tiles:
            for _ in range((self.counts[tile] or 1) - len(self.placed(puzzle, tile.name))):
                puzzle = self._with_new_somewhere(tile, puzzle, rng)
        return puzzle

    def _pieces(self, draft: Puzzle, rng: Random) -> tuple[Sequence[Robot], Sequence[Goal]]:
        """Take the template's pieces, and move the draft's other pieces onto open cells."""
        template = self.template
        if not template:
            return draft.robots, draft.goals

        def fitted(cells: Sequence[Cell]) -> tuple[Cell, ...]:
            if not template.open_cells.issuperset(cells) and self.drafts.moves_pieces:
                shift = offset(cells[0], rng.choice(sorted(template.open_cells)))
                cells = [add(cell, shift) for cell in cells]
                if not template.open_cells.issuperset(cells):
                    raise PuzzleError(NO_ROOM)
            return tuple(cells)

        places = template.robots + [fitted(r.cells) for r in draft.robots[len(template.robots) :]]
        cells = template.goals or fitted([goal.cell for goal in draft.goals])
        return list(map(Robot, draft.names, places)), [Goal(c, draft.goals[0].robot) for c in cells]

    def _fitted(self, puzzle: Puzzle, before: Puzzle) -> Puzzle:
        """Make a draft that has just been changed meet the wishes again, or undo the change."""
        board, old = puzzle.board, before.board
        if puzzle.robots != before.robots or puzzle.goals != before.goals:
            return self._with_pieces_moved(puzzle, before)
        if not (self.symmetry or self.template):
            return puzzle
        cells = bytearray(board.cells)
        # As integers, the two boards can be compared without a loop over all their cells.
        changes = int.from_bytes(cells, "little") ^ int.from_bytes(old.cells, "little")
        while changes:
            at = (changes.bit_length() - 1) // 8
            changes &= (1 << 8 * at) - 1
            cell = divmod(at, board.cols)
            image = self._image(cell)
            if not (self._is_open(cell) and self._is_open(image)):
                return before
            cells[board.index(image)] = cells[board.index(image)] & ~BLOCK | cells[at] & BLOCK
        return puzzle.replace(board=board.with_cells(bytes(cells))) if self.symmetry else puzzle

    def _with_pieces_moved(self, puzzle: Puzzle, before: Puzzle) -> Puzzle:
        board = puzzle.board
        old, new = ({g.cell for g in each.goals} for each in (before, puzzle))
        if self.catches:
            for cell in old ^ new:
                board = board.flipped(cell, FLOOR)
        left, reached = old - new, new - old
        for earlier, later in zip(before.robots, puzzle.robots, strict=True):
            left |= {*earlier.cells} - {*later.cells}
            reached |= {*later.cells} - {*earlier.cells}
        if all(map(self._is_open, left)) and all(self._is_vacant(before.board, c) for c in reached):
            return puzzle.replace(board=board)
        return before

    def _with_tile_changed(self, puzzle: Puzzle, rng: Random) -> Puzzle:
        """Add, move or remove one tile."""
        tile, luck = rng.choice(self.tiles), rng.random()
        marks = [m for m in self.placed(puzzle, tile.name) if all(map(self._is_open, m.cells))]
        if self.counts[tile] is not None:  # Their number must stay, so one is moved.
            if not marks:
                return puzzle
            luck = 0.5
        if marks and luck < 0.8:
            puzzle = puzzle.replace(board=puzzle.board.toggled(rng.choice(marks)))
        return puzzle if luck < 0.2 and len(marks) > 1 else self._with_new(tile, puzzle, rng)

    def _with_new_somewhere(self, tile: Tile, puzzle: Puzzle, rng: Random) -> Puzzle:
        """Among many tiles, one random cell would seldom be free for each of them."""
        for _ in range(PLACES_TRIED if self.counts[tile] else 0):
            with suppress(PuzzleError):
                return self._with_new(tile, puzzle, rng)
        return self._with_new(tile, puzzle, rng)

    def _with_new(self, tile: Tile, puzzle: Puzzle, rng: Random) -> Puzzle:
        board = puzzle.board
        cells = [any_cell(board, rng) for _ in range(tile.span)]
        if self.symmetry and tile.span == 2 and not self.template:
            cells[1] = self._image(cells[0])
        words = [rng.choice(tile.variants)] if tile.variants else []
        # A door is of use only with a key of its letter, and a key only with such a door.
        partners = [
            mark.words[0] for name in tile.needs for mark in board.marks_of(name) if mark.words
        ]
        if tile.variants and partners and rng.random() < 0.8:
            words = [rng.choice(partners)]
        color = rng.choice(COLORS[:4])
        if tile.colored:
            words.append(color)
        mark = Mark(tile.name, tuple(sorted(cells)), tuple(words))
        covered = {goal.cell for goal in puzzle.goals}.union(*(r.cells for r in puzzle.robots))
        fits = covered.isdisjoint(cells) and all(self._is_vacant(board, cell) for cell in cells)
        if tile.span > 1 and not self.template:  # the ends of a pair lie well apart
            fits = fits and dist(cells[0], cells[-1]) >= (board.rows + board.cols) // 6
        is_full = tile.span > 1 and len(board.marks_of(tile.name)) >= max(1, len(tile.letters))
        is_full = is_full or len(board.marks_of(tile.name)) == tile.most
        is_closed = tile.on_edge and board.walled(cells[0], DIRECTIONS.index(words[0]))
        if not fits or is_full or is_closed:
            raise PuzzleError(NO_ROOM)
        return puzzle.replace(board=board.toggled(mark))


def tile_named(word: str, tiles: Sequence[Tile]) -> Tile | None:
    """The tile that has this word as its JSON key or its label."""

    def spelling(name: str) -> str:
        return name.lower().replace("-", "_").replace(" ", "_")

    by_spelling = {spelling(name): tile for tile in tiles for name in (tile.label, tile.name)}
    return by_spelling.get(spelling(word.strip()))


def _tiles_named(names: Any, drafts: Drafts) -> dict[Tile, int | None]:
    """Find tiles by their JSON keys or their labels, each with any count, as in "gem=5".

    Blocks are left out, as they are always placed.
    """
    words = names.split(",") if isinstance(names, str) else names
    if not isinstance(words, list | tuple | set | frozenset):
        raise PuzzleError(
            Message("the tiles must look like floor,hole, not {value}", value=quote(names))
        )
    known = drafts.rules.tiles
    if not drafts.rules.goal_counts[-1]:  # Without a goal, the tiles are all there is to aim for.
        words = [*(tile.name for tile in known if tile.is_aim), *words]
    wanted: dict[str, int | None] = {}
    for item in words:
        word, has_count, count = str(item).partition("=")
        tile = tile_named(word, known)
        if tile is None:
            choices = ", ".join(each.label.lower() for each in known)
            raise PuzzleError(
                Message(
                    "{rules} has no tile named {word}",
                    rules=drafts.rules.name,
                    word=quote(word),
                    hint=Message("use {choices}", choices=choices),
                )
            )
        wanted[tile.name] = _count_of(tile, count, drafts) if has_count else None
        for name in tile.needs:
            wanted.setdefault(name, None)
    return {tile: wanted[tile.name] for tile in known if tile.name in wanted.keys() - {"blocks"}}


def _count_of(tile: Tile, text: str, drafts: Drafts) -> int:
    most = min(tile.most or inf, drafts.rows * drafts.cols // 2)
    count = int(text) if text.strip().isdecimal() and len(text) < 9 else 0
    if not 1 <= count <= most:
        cause = Message(
            "{option} must be from {least} to {most}, not {value}",
            option=tile.name,
            least=1,
            most=most,
            value=quote(text),
        )
        raise PuzzleError(cause)
    return count
