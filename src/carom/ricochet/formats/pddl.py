"""Problems and plans of the International Planning Competition 2023's `ricochet-robots` domain."""

import re
from collections import defaultdict

from carom.formats.entries import Claim, ReadOptions, attempt
from carom.formats.holding import Holds
from carom.formats.text import Text
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS, VECTORS, Cell, add
from carom.model.messages import Message
from carom.model.puzzle import ROBOT_NAMES, Goal, Puzzle, Robot
from carom.ricochet.formats.sexpr import Form, read_forms
from carom.ricochet.formats.walled import (
    COMPASS,
    cells_of,
    check_fits_competition,
    is_closed,
    renamed,
)
from carom.rules.replay import Named

TITLE = Message("PDDL")
HOLDS = Holds(TITLE, ["slide"], ["blocks", "walls"])
NUMBERED = ("red", "blue", "green", *ROBOT_NAMES[3:])  # robot-1 and on, as the competition has them
COSTS = {"total-cost": "0", "go-cost": "1", "step-cost": "0", "stop-cost": "0"}
SECTIONS = ("problem", ":domain", ":requirements", ":objects", ":init", ":goal", ":metric")
ARITIES = {"next": 3, "blocked": 2, "free": 1, "at": 2, "nothing-is-moving": 0, "=": 1}
Facts = dict[str, list[Form]]


def read(source: Text, options: ReadOptions) -> list[Claim]:
    """Claim each problem, a domain that stands beside them, and the lines of comment."""
    try:
        defined = [form for form in read_forms(source) if form.head == "define"]
    except PuzzleError as error:
        return [Claim(0, len(source.text), [error])]
    claims = []
    for form in defined:
        is_problem = form.forms and form.forms[0].head == "problem"
        entries = [attempt(_read, source, form)] if is_problem else []
        claims.append(Claim(form.at, form.end, entries))
    if not any(claim.entries for claim in claims):
        hint = Message("Carom reads a problem, not the domain")
        cause = Message("there is no (define (problem ...)) here", hint=hint)
        return [Claim(0, len(source.text), [source.error(defined[0].at if defined else 0, cause)])]
    comments = [Claim(*line.span()) for line in re.finditer(r"(?m)^[ \t]*;.*", source.text)]
    return sorted(claims + comments, key=lambda claim: claim.start)


def _sections(source: Text, problem: Form) -> dict[str, Form]:
    sections: dict[str, Form] = {}
    for form in problem.forms:
        if form.head not in SECTIONS:
            cause = Message(
                "{text} is none of {choices}", text=quote(form.head), choices=", ".join(SECTIONS)
            )
            raise source.error(form.at, cause)
        if sections.setdefault(form.head, form) is not form:
            raise source.error(form.at, Message("{key} is given twice", key=form.head))
    for form in (problem, *(sections[name] for name in (":init", ":goal") if name in sections)):
        if len(form.words) > 1:
            cause = Message("{text} does not belong here", text=quote(form.words[1]))
            raise source.error(form.at, cause)
    return sections


def _read(source: Text, problem: Form) -> Puzzle:
    sections = _sections(source, problem)
    for name in (":init", ":goal"):
        if name not in sections:
            raise source.error(problem.at, Message("the problem has no {name} section", name=name))
    init, goal = sections[":init"], sections[":goal"]
    facts = _facts(source, init.forms)
    wanted = _facts(
        source, [f for form in goal.forms for f in (form.forms if form.head == "and" else [form])]
    )
    for where, found in ((init, facts), (goal, wanted)):
        if not found["nothing-is-moving"]:
            raise source.error(
                where.at,
                Message(
                    "{section} lacks (nothing-is-moving), so a robot could be in mid-slide",
                    section=where.head,
                ),
            )
    for form in (
        form for name in wanted.keys() - {"at", "nothing-is-moving"} for form in wanted[name]
    ):
        raise source.error(form.at, Message("a goal may only say where robots are"))
    for form in facts["="]:
        name = form.forms[0].head if form.forms else ""
        if COSTS.get(name) != form.words[1].removesuffix(".0"):
            raise source.error(
                form.at, Message("only (go-cost) may be 1, and the rest 0: Carom counts moves")
            )

    cells = _grid(source, init, facts)

    def cell(form: Form, word: int) -> Cell:
        if form.words[word] not in cells:
            raise source.error(
                form.at,
                Message("no NEXT fact joins {name} to the board", name=quote(form.words[word])),
            )
        return cells[form.words[word]]

    robots = dict.fromkeys(Robot(_robot(form.words[1]), (cell(form, 2),)) for form in facts["at"])
    taken = {robot.cells[0] for robot in robots}
    free = {cell(form, 1) for form in facts["free"]}
    for name, place in cells.items():
        if (place in free) == (place in taken):
            raise source.error(
                init.at, Message("{name} must either be free or hold a robot", name=quote(name))
            )
    blocked = {(cell(form, 1), _direction(source, form, 2)): form for form in facts["blocked"]}
    goals = dict.fromkeys(Goal(cell(form, 2), _robot(form.words[1])) for form in wanted["at"])
    title = " ".join(problem.forms[0].words[1:]) or None
    try:
        return Puzzle(_board(source, init, cells, blocked), tuple(robots), tuple(goals), id=title)
    except PuzzleError as error:
        raise (
            error
            if error.line
            else source.error((goal if error.field == "goals" else init).at, error.cause)
        ) from None


def _facts(source: Text, forms: list[Form]) -> Facts:
    facts: Facts = defaultdict(list)
    for form in forms:
        if ARITIES.get(form.head) != len(form.words) - 1:
            raise source.error(
                form.at,
                Message("{text} is no fact of this domain", text=quote(" ".join(form.words))),
            )
        facts[form.head].append(form)
    return facts


def _direction(source: Text, form: Form, word: int) -> int:
    if form.words[word] not in COMPASS:
        raise source.error(
            form.at,
            Message(
                "{text} is none of {choices}",
                text=quote(form.words[word]),
                choices=", ".join(COMPASS),
            ),
        )
    return COMPASS.index(form.words[word])


def _robot(name: str) -> str:
    number = re.fullmatch(r"robot-([1-9][0-9]?)", name)
    return NUMBERED[int(number[1]) - 1] if number and int(number[1]) <= len(NUMBERED) else name


def _grid(source: Text, init: Form, facts: Facts) -> dict[str, Cell]:
    """Where each cell lies. Names mean nothing to a planner, so this follows the NEXT facts."""
    ways: dict[str, dict[int, Form]] = defaultdict(dict)
    for form in facts["next"]:
        if ways[form.words[1]].setdefault(_direction(source, form, 3), form).words != form.words:
            raise source.error(
                form.at, Message("this cell has another neighbour in that direction")
            )
    if not facts["at"]:
        raise source.error(init.at, Message("there is no robot"))
    queue = [facts["at"][0].words[2]]
    places = {queue[0]: (0, 0)}
    for name in queue:
        for direction, form in ways[name].items():
            if form.words[2] not in places:
                queue.append(form.words[2])
            there = add(places[name], VECTORS[direction])
            if places.setdefault(form.words[2], there) != there:
                raise source.error(form.at, Message("this NEXT fact does not fit a flat grid"))
    top, left = min(places.values())
    cells = {name: (row - top, col - left) for name, (row, col) in places.items()}
    rows, cols = (1 + max(cell[axis] for cell in cells.values()) for axis in (0, 1))
    inside = {cell for cell in cells.values() if cell[1] >= 0}
    joins = sum(len(ways[name]) for name in cells)
    is_rectangle = len(cells) == rows * cols and len(inside) == rows * cols
    if not is_rectangle or joins != 4 * rows * cols - 2 * (rows + cols):
        raise source.error(
            init.at, Message("the NEXT facts must join a whole rectangle, both ways")
        )
    return cells


def _board(
    source: Text, init: Form, cells: dict[str, Cell], blocked: dict[tuple[Cell, int], Form]
) -> Board:
    rows, cols = add(max(cells.values()), (1, 1))
    empty = Board.of(rows, cols)
    for name, cell in cells.items():
        for side in range(4):
            if empty.walled(cell, side):
                if (cell, side) not in blocked:
                    raise source.error(
                        init.at,
                        Message(
                            "the edge {side} of {name} is not BLOCKED",
                            side=COMPASS[side],
                            name=quote(name),
                        ),
                    )
            elif (cell, side) in blocked and (add(cell, VECTORS[side]), side ^ 1) not in blocked:
                raise source.error(
                    blocked[cell, side].at, Message("this wall is BLOCKED from one side only")
                )
    return Board.of(rows, cols, walls=[(*cell, DIRECTIONS[side]) for cell, side in blocked])


def read_plan(source: Text, puzzle: Puzzle) -> list[Named]:
    """The `go` actions. The steps and stops between them follow from the rules."""
    numbered = {new: old for old, new in renamed(puzzle, NUMBERED).items()}
    steps = []
    for form in read_forms(source):
        if form.head in ("step", "stop-at-barrier", "stop-at-robot"):
            continue
        if form.head != "go" or len(form.words) != 3:
            raise source.error(form.at, Message("a move looks like (go robot-1 east)"))
        name = form.words[1]
        if name not in puzzle.names:
            name = numbered.get(_robot(name), _robot(name))
        if name not in puzzle.names:
            raise source.error(
                form.at, Message("there is no robot named {name}", name=quote(form.words[1]))
            )
        steps.append((name, DIRECTIONS[_direction(source, form, 2)]))
    return steps


def write(puzzle: Puzzle) -> str:
    board = puzzle.board
    check_fits_competition(puzzle, TITLE)
    robots = {
        old: f"robot-{NUMBERED.index(new) + 1}" for old, new in renamed(puzzle, NUMBERED).items()
    }
    cells = {(row, col): f"cell-{col + 1}-{row + 1}" for row, col in cells_of(board)}
    sides = [(cell, side) for cell in cells for side in range(4)]
    taken = {robot.cells[0]: robots[robot.name] for robot in puzzle.robots}
    facts = [
        *(
            f"(NEXT {cells[cell]} {cells[there]} {COMPASS[side]})"
            for cell, side in sides
            if (there := add(cell, VECTORS[side])) in cells
        ),
        *(
            f"(BLOCKED {cells[cell]} {COMPASS[side]})"
            for cell, side in sides
            if is_closed(board, cell, side)
        ),
        *(f"(free {name})" for cell, name in cells.items() if cell not in taken),
        *(f"(at {robot} {cells[cell]})" for cell, robot in taken.items()),
        "(nothing-is-moving)",
        *(f"(= ({name}) {cost})" for name, cost in COSTS.items()),
    ]
    goals = " ".join(f"(at {robots[name]} {cells[cell]})" for cell, name in puzzle.goals)
    name = str(puzzle.id) if re.fullmatch(r"[a-z][\w-]*", str(puzzle.id), re.A) else "carom"
    return "\n".join(
        [
            f"(define (problem {name})",
            " (:domain ricochet-robots)",
            " (:objects",
            f"  {' '.join(cells.values())} - cell",
            f"  {' '.join(robots.values())} - robot",
            "  west east north south - direction)",
            " (:init",
            *(f"  {fact}" for fact in facts),
            " )",
            f" (:goal (and {goals} (nothing-is-moving)))",
            " (:metric minimize (total-cost)))",
        ]
    )
