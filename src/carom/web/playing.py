"""What an app needs to show a position and its rule set, as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from carom.api.position import Position, rules_of
from carom.design.order import kinds
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell
from carom.model.messages import Message, as_message
from carom.model.moves import Move, motion_to_json
from carom.model.puzzle import Puzzle
from carom.pictures import ground, svg
from carom.pictures.compose import Composer
from carom.pictures.overlays import MAX_MOVES
from carom.pictures.palette import ink_on, palette_of
from carom.pictures.scene import Scene, initial_for
from carom.ricochet import printed
from carom.rules import rule_sets
from carom.rules.base import Rules, State
from carom.search.budget import Budget
from carom.search.explorer import explorer_for
from carom.search.shortest import shortest_route

Json = dict[str, Any]


def replay(puzzle: Puzzle, actions: Sequence[Any]) -> tuple[list[Move], Position]:
    """The moves and the position that some actions' numbers lead to."""
    if len(actions) > MAX_MOVES:
        raise PuzzleError(Message("over {most:,} moves are too many to show", most=MAX_MOVES))
    rules, moves = rules_of(puzzle), []
    state = rules.start
    for number, action in enumerate(actions, 1):
        known = type(action) is int and 0 <= action < len(rules.actions)
        outcome = rules.attempt(state, action) if known else Message("there is no such move")
        if isinstance(outcome, str):
            raise PuzzleError(
                Message(
                    "move {number} is illegal: {reason}", number=number, reason=as_message(outcome)
                )
            )
        moves.append(outcome[0])
        state = outcome[1]
    return moves, Position(rules.resume(state))


def view(
    position: Position,
    theme: str,
    route: Sequence[Move],
    distances: Mapping[Cell, int],
    traps: frozenset[Cell],
    last_move: Move | None,
    is_edited: bool,
) -> Json:
    """The picture, with a route from the puzzle's start, and what can be done next."""
    rules, puzzle, poses = rules_of(position), position.puzzle, position.poses
    zoom = 1 if max(puzzle.board.rows, puzzle.board.cols) < 12 else 1.25  # it must fit a screen
    scene = Scene(rules_of(puzzle), route, distances, traps, is_edited=is_edited)
    composer = Composer(scene, palette_of(theme), least_zoom=zoom)
    outcomes = (
        [] if position.won else [rules.attempt(rules.start, n) for n in range(len(rules.actions))]
    )
    whys = {n: outcome for n, outcome in enumerate(outcomes) if isinstance(outcome, str)}
    palette, letters = composer.palette, dict(composer.initials)
    for color in palette.robots:
        letters.setdefault(color, initial_for(color, letters.values()))

    def look(name: str, color: str) -> Json:
        return {
            "name": name,
            "color": color,
            "letter": letters[name],
            "ink": ink_on(color, palette),
        }

    # The page slides each tile that has just travelled, so that needs a layer of its own.
    changes = last_move.changes if last_move else ()
    arrived = [
        (change.after, (0.0, 0.0)) for change in changes if change.is_travel and change.after
    ]
    places, tiles = composer.figures(rules.start), rules.marks_now(rules.start)
    picture = composer.drawing(places=places, tiles=tiles, travelling=arrived)
    travels = [change for change in changes if change.is_travel]
    gone = {f"tile-{number}" for number, change in enumerate(travels) if change.leaves}
    return {
        "svg": svg.write(picture, hidden=gone),
        "has_shape": rules.goals_are_a_shape,
        "names_robots": rules.names_robots,
        "robots": [
            look(name, composer.colors[name])
            | {"cells": poses[name].cells if name in poses else []}
            for name in puzzle.names
        ],
        "others": [look(*each) for each in palette.robots.items() if each[0] not in puzzle.names],
        "actions": [
            _button(rules, rules.start, n) | {"robot": a.robot, "key": a.key, "why": whys.get(n)}
            for n, a in enumerate(rules.actions)
        ],
        "legal": [
            _move_to_json(each[0], n)
            for n, each in enumerate(outcomes)
            if not isinstance(each, str)
        ],
        "won": position.won,
        "priced": rules.priced,
        "targets": [
            t._asdict() for t in printed.targets_of(printed.quarters_of(puzzle.board) or ())
        ],
        "rules": _declarations(type(rules)),
        "icons": {tile.name: svg.write(ground.icon(tile, palette)) for tile in rules.tiles},
    }


def _button(rules: Rules, state: State, number: int) -> Json:
    action = rules.button(state, rules.actions[number])
    return {"glyph": action.glyph or action.word, "label": action.label or action.word}


def _move_to_json(move: Move, action: int) -> Json:
    motions = list(map(motion_to_json, move.motions))
    travels = [change.as_motions() for change in move.changes if change.is_travel]
    return move.to_json() | {
        "action": action,
        "cost": move.cost,
        "motions": motions,
        "travels": [list(map(motion_to_json, parts)) for parts in travels],
    }


def described(
    start: Puzzle | Position, actions: Sequence[int], most: int = MAX_MOVES
) -> list[Json]:
    """The last so many of those legal moves, each with its button as it was then."""
    rules, found = rules_of(start), []
    state = rules.start
    for left, action in zip(range(len(actions), 0, -1), actions, strict=True):
        before, (move, state) = state, rules.play(state, action)
        if left <= most:
            found.append(_move_to_json(move, action) | _button(rules, before, action))
    return found


def legal_part(puzzle: Puzzle, actions: Sequence[int]) -> list[int]:
    """The actions up to the first that is illegal."""
    rules = rules_of(puzzle)
    state = rules.start
    for count, action in enumerate(actions):
        if count >= MAX_MOVES or action >= len(rules.actions):
            return list(actions[:count])
        outcome = rules.attempt(state, action)
        if isinstance(outcome, str):
            return list(actions[:count])
        state = outcome[1]
    return list(actions)


def route_from(position: Position, budget: Budget) -> Json:
    """An optimal route with its actions' numbers, or a cost of -1."""
    rules = rules_of(position)
    found = shortest_route(rules, budget)
    if found is None:
        return {"cost": -1, "moves": []}
    actions = found.actions if len(found.actions) <= MAX_MOVES else ()
    return {"cost": found.cost, "moves": described(position, actions)}


def traps(puzzle: Puzzle, budget: Budget, max_positions: int) -> Json:
    """`count` is null where there are too many positions. The plain search gets fewer."""
    explorer = explorer_for(rules_of(puzzle))
    limit = max_positions if explorer.is_compiled else max_positions // 10
    reachable = explorer.reachability(budget, limit)
    if reachable is None:
        return {"count": None, "cells": []}
    return {"count": reachable.traps, "cells": sorted(reachable.trap_cells())}


def quarter_pictures(theme: str) -> dict[str, str]:
    """Each printed quarter as SVG, by its name."""
    quarters = enumerate(printed.all_quarters())
    return {q.name: svg.write(ground.quarter(number, palette_of(theme))) for number, q in quarters}


def catalogue() -> Json:
    """The rule sets, and the kinds of puzzle that can be ordered."""
    orders = []
    for name, (rules, drafts) in kinds().items():
        side, robots = drafts.usual_side, drafts.usual_robots or rules.robot_counts[0]
        usual = drafts(rules, side, side, robots, drafts.usual_settings)
        orders.append(
            {
                "name": name,
                "title": drafts.title or rules.title or name,
                "rules": rules.name,
                "size": f"{side}x{side}",
                "robots": robots,
                "has_own_boards": drafts.has_own_boards,
                "moves": "{}-{}".format(*usual.usual_moves()),
                "settings": dict(drafts.usual_settings),
            }
        )
    return {"rule_sets": list(map(_declarations, rule_sets())), "kinds": orders}


def _declarations(rules: type[Rules]) -> Json:
    return {
        "name": rules.name,
        "title": rules.title or rules.name,
        "aim": rules.aim,
        "most_goals": rules.goal_counts[-1] // rules.goal_cells,
        "goal_cells": rules.goal_cells,
        "one_goal_suffices": rules.one_goal_suffices,
        "most_robots": rules.robot_counts[-1],
        "tiles": [
            {
                key: getattr(tile, key)
                for key in ("name", "label", "colored", "span", "on_edge", "help")
            }
            | {"cycles": bool(tile.variants)}
            for tile in rules.tiles
        ],
        "options": [
            {"name": name, "label": label, "help": help}
            | ({"most": values[-1]} if isinstance(values, range) else {"choices": values})
            for name, label, help, values, _ in rules.options
        ],
    }
