"""Explains an answer to a person."""

from carom.model.messages import Message
from carom.rules.base import Rules
from carom.search.budget import Budget
from carom.search.part import Part
from carom.search.shortest import optimum

EXHAUSTED = Message("no position that play can reach meets the goal")


def explainer_for(rules: Rules) -> "Explainer":
    return Explainer.chosen(rules, rules.parts.explainer)


class Explainer(Part):
    def why_unsolvable(self, budget: Budget) -> Message:
        """A clause that completes "There is no route: ...", for a puzzle that has none."""
        rules = self.rules
        has_aims = any(tile.is_aim and tile.name in rules.features for tile in rules.tiles)
        if has_aims or rules.goals_are_a_shape or not rules.puzzle.goals:
            return Message("no position that play can reach is a win")
        if len(rules.puzzle.goals) > 1 and not rules.one_goal_suffices:
            return Message("no position that play can reach meets all the goals at once")
        return EXHAUSTED

    def remark(self, cost: int, budget: Budget) -> Message | None:
        """Anything that would surprise a person who is told this optimum."""
        return None

    def option_matters(self, switch: str, budget: Budget) -> bool:
        """Whether the optimum would differ without this option, which is on."""
        without = self.rules.vary(**{switch: False})
        return optimum(self.rules, budget) != optimum(without, budget)
