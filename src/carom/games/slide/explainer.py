"""Says why a slide puzzle has no route, and when must_turn makes its route longer."""

from carom.games.slide.kernel_board import kernel_board
from carom.games.slide.kernels import KNOWN, is_one_free_robot, start_and_goal
from carom.games.slide.rules import Slide
from carom.model.geometry import show
from carom.model.messages import Message
from carom.model.moves import count_moves
from carom.search.budget import Budget
from carom.search.connectivity import walled_off_goal
from carom.search.explainer import Explainer
from carom.search.kernels import slider
from carom.search.shortest import shortest_route

PLAIN_TILES = frozenset({"blocks", "walls", "floor", "holes"})


class SlideExplainer(Explainer):
    rules: Slide
    knows = KNOWN

    def why_unsolvable(self, budget: Budget) -> Message:
        rules = self.rules
        for goal in rules.puzzle.goals:
            if rules.board.obstacle_to_rest(goal.cell):
                return Message(
                    "the goal at {cell} lies on a cell where no robot can rest",
                    cell=show(goal.cell),
                )

        board = kernel_board(rules.board)
        if cause := walled_off_goal(rules, budget, board):
            return cause
        if not (is_one_free_robot(rules) and rules.features <= PLAIN_TILES):
            return super().why_unsolvable(budget)
        if slider.crosses(board, *start_and_goal(rules), budget):
            return Message("the robot can only pass over the goal, and nothing stops it there")
        return Message(
            "the robot can never stop in line with the goal, so no slide even crosses it"
        )

    def remark(self, cost: int, budget: Budget) -> Message | None:
        """Players who see a shorter way at a glance would take the longer answer for a bug."""
        if not self.rules.robots_held_back():
            return None
        without_rule = shortest_route(self.rules.vary(must_turn=False), budget)
        if without_rule is None or without_rule.cost == cost:
            return None
        return Message(
            "The must-turn rule makes this longer: a robot has to turn before it meets the goal.\n"
            "Without the rule (--no-must-turn) the optimum is {moves}.",
            moves=count_moves(without_rule.cost),
        )

    def option_matters(self, switch: str, budget: Budget) -> bool:
        if switch == "must_turn" and not self.rules.robots_held_back():
            return False
        return super().option_matters(switch, budget)
