"""Rule sets that strain the seam, written against the public names alone."""

from itertools import product

from carom import Action, Drafts, Mark, Motion, Option, Pose, Rules, Step, Tile


class WithTiles(Drafts):
    def first(self, rng, density=0.17):
        puzzle = super().first(rng, density)
        board, taken = puzzle.board, [puzzle.robots[0].cells[0], puzzle.goals[0].cell]
        free = [c for c in product(range(self.rows), range(self.cols)) if board.is_free(c)]
        spots = [cell for cell in rng.sample(free, len(free)) if cell not in taken]
        if len(spots) < 3:
            return puzzle
        marks = (
            Mark("portals", tuple(sorted(spots[:2]))),
            Mark("ramps", (spots[2],), (rng.choice(Portals.tiles[2].variants),)),
        )
        return puzzle.replace(board=type(board)(self.rows, self.cols, board.cells, marks=marks))


class Portals(Rules):
    """A tile of two cells, a tile with variants, and a move of two motions."""

    name = "portals"
    tiles = (
        Rules.STANDARD_TILES["blocks"],
        Tile("portals", "Portal", "PQ", span=2),
        Tile("ramps", "Ramp", "^v<>", variants=("up", "down", "left", "right")),
    )

    def step(self, state, action):
        (row, col), name = state[0].cells[0], self.puzzle.names[0]
        pose = Pose(((row + action.vector[0], col + action.vector[1]),))
        mark = self.board.mark_at.get(pose.cells[0])
        if not self.board.is_free(pose.cells[0]) or (
            mark and mark.words not in ((), (action.word,))
        ):
            return "the way is shut"
        if not mark or mark.words:
            return Step((pose,))
        far = Pose(tuple(set(mark.cells) - set(pose.cells)))
        return Step((far,), motions=(Motion(name, state[0], pose), Motion(name, pose, far, "jump")))

    @classmethod
    def kinds(cls):
        return {cls.name: WithTiles}


class Leaps(Rules):
    """More actions than a byte holds, prices, jumps, odd words, and a move that moves nobody."""

    name = "leaps"
    options = (Option("fare", "Fare", values=range(10)),)
    priced = True
    actions = (
        *(Action(f"{r:+},{c:+}", vector=(r, c)) for r, c in product(range(8, -9, -1), repeat=2)),
        Action("pay up", key="p"),
    )

    def first_state(self):
        return self.puzzle.robots[0].cells[0], False

    def step(self, state, action):
        ((row, col), paid), (down, right) = state, action.vector
        if action.key:
            return "it has paid" if paid else Step((state[0], True), 1 + self.setting("fare"))
        if abs(down * right) != 2 or not self.board.is_free((row + down, col + right)):
            return "only a knight's move will do"
        return Step(((row + down, col + right), paid), abs(down))

    def poses(self, state):
        return {self.puzzle.names[0]: Pose(state[:1])}

    def won(self, state):
        return state[1] and super().won(state)


ODD_RULES = (Portals, Leaps)
