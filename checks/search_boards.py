"""Finds boards that catch a wide family of faulty searches, and writes them beside each problem.

Arguments: the problems' ids; by default all. One always gives the same boards. That can take long
where there are many kinds of move, so `--quick` samples the faults that no mistake lists.
"""

import json
import sys
from collections import Counter, defaultdict
from itertools import chain, islice
from math import inf, log
from operator import itemgetter
from random import Random

import masked
from faults import family

import carom
from carom.contests import problems
from carom.contests.base import SearchModel
from carom.contests.search import Search, space_of
from carom.judge import boards
from carom.judge.ladder import climb_ladder
from carom.judge.random_boards import climbed, made, nudged, random_board, random_boards
from carom.rules import rules_for
from carom.rules.drafts import Drafts
from carom.search.all_routes import OptimalRoutes
from carom.search.budget import Budget

# How often each model is to be caught, so that a real program that differs a little is caught too.
CATCHES = {"listed": 3, "search": 2, "moves": 2}
CLIMBS = {"listed": 60, "search": 3, "moves": 3}  # for each fault, at most
MISSES = {"listed": 25, "search": 1, "moves": 1}  # the climbs that may fail
CANDIDATES, STARTS, STEPS = 2500, 15, 100  # more, where boards are quick to search
FAULTS_A_TRY = 16  # a candidate meets one fault in so many
NEIGHBOURS, LATER = 15, 40
ENOUGH_ROUTES = 10**10
QUICK_FAULTS, QUICK_CANDIDATES = 48, 700


class Hunt:
    def __init__(self, problem, is_quick):
        self.problem, self.rng, self.faults = problem, Random(0), family(problem)
        self.candidates = QUICK_CANDIDATES if is_quick else CANDIDATES
        if is_quick:
            others = [name for name in self.faults if name[0] != "listed"]
            for name in self.rng.sample(others, max(0, len(others) - QUICK_FAULTS)):
                del self.faults[name]
        self.need = {
            model: CATCHES[name[0]] for name, each in self.faults.items() for model in each
        }
        self.wanted = {name: {m: self.need[m] for m in each} for name, each in self.faults.items()}
        self.catches = {}  # by board
        self.starts = []
        self.is_masked = masked.suits(problem) and not is_quick
        self.effort = 6 if self.is_masked and len(self.faults) > 200 else 1

    def start_of(self, puzzle):
        return (
            masked.masked_space(self.problem, puzzle) if self.is_masked else space_of(puzzle)
        ).start

    def errs(self, model, puzzle):
        if search := search_of(model):
            found = self.problem.answer_for(puzzle, search.cost(self.start_of(puzzle)))
            return found != self.problem.expected(puzzle)
        return model(puzzle) not in (None, self.problem.expected(puzzle))

    def nudged(self, puzzle):
        while True:
            other = nudged(self.rng, self.problem, puzzle)
            if other != puzzle and self.problem.allows(other):
                return other

    def record(self, name, puzzle):
        """Where a rare fault shows, a board nearby often shows it for other orders of the moves."""
        wanted, near = self.wanted[name], puzzle
        for _ in range(NEIGHBOURS if len(wanted) > 1 else 1):
            known = self.catches.get(near, ())
            for model in [m for m in wanted if m not in known and self.errs(m, near)]:
                self.catches.setdefault(puzzle := near, set()).add(model)
                wanted[model] -= 1
                if not wanted[model]:
                    del wanted[model]
            near = self.nudged(puzzle)

    def by_chance(self):
        """On random boards, and on some that were climbed toward a long route."""
        rng, problem = self.rng, self.problem
        # Where a wall may be broken, a route takes long to grow.
        steps = (
            250 if problem.settings.get("breaks") else 15 if boards.has_quick_boards(problem) else 3
        )
        for first in islice(random_boards(rng, problem, 5, 9), self.effort * self.candidates // 5):
            later = islice(climbed(rng, problem, first, steps), 4)
            for puzzle in filter(problem.allows, [first, *later]):
                self.starts.append(puzzle)
                names = [name for name in self.wanted if self.wanted[name]]
                some = rng.sample(names, min(len(self.faults) // FAULTS_A_TRY, len(names)))
                for name in dict.fromkeys([name for name in names if name[0] == "listed"] + some):
                    if self.errs(rng.choice(list(self.wanted[name])), puzzle):
                        self.record(name, puzzle)

    def by_climbing(self):
        """A fault that seldom spoils the answer often spoils some other position's cost."""
        large = [puzzle for puzzle in self.starts if puzzle.board.rows > 6]
        self.starts = self.rng.sample(large, min(len(large), 300 * self.effort))
        for name, wanted in self.wanted.items():
            misses = 0
            for _ in range(CLIMBS[name[0]]):
                if not wanted or misses >= MISSES[name[0]]:
                    break
                model = self.rng.choice([m for m, n in wanted.items() if n == max(wanted.values())])
                if puzzle := self.climb(model):
                    self.record(name, puzzle)
                misses += not puzzle

    def climb(self, model):
        """Change a board until the spoilt position is the goal."""
        if not (search := search_of(model)):
            return self.lengthen(model)
        starts = self.rng.sample(self.starts, self.effort * STARTS)
        gap, puzzle = min(
            ((gap_of(search, self.start_of(p)), p) for p in starts), key=itemgetter(0)
        )
        for _ in range(self.effort * STEPS if gap < inf else 0):
            if self.errs(model, puzzle):
                return puzzle
            other = self.nudged(puzzle)
            if (other_gap := gap_of(search, self.start_of(other))) <= gap + (
                self.rng.random() < 0.1
            ):
                gap, puzzle = other_gap, other
        return None

    def lengthen(self, model):
        """A fault outside the search, such as a wrong cap, shows on a route of some length."""
        longer = climbed(self.rng, self.problem, self.rng.choice(self.starts), 1)
        tried = filter(self.problem.allows, dict.fromkeys(islice(longer, 10 * STEPS)))
        return next((puzzle for puzzle in tried if self.errs(model, puzzle)), None)

    def cover(self):
        """Few of the boards, which catch each model as often as wanted, or as all of them do.

        The later boards were harder to find, and catch many of the easier models as well.
        """
        catches, extra = self.catches, Counter()
        models = set(chain(*catches.values()))
        for puzzle in list(catches)[: -LATER - 1 : -1]:
            caught = {m for m in models if extra[m] < self.need[m] and self.errs(m, puzzle)}
            catches[puzzle] |= caught
            extra.update(caught)
        total, chosen = Counter(chain(*catches.values())), []
        wanted = Counter({model: min(self.need[model], count) for model, count in total.items()})
        while wanted:
            chosen.append(max(catches, key=lambda puzzle: len(catches[puzzle] & wanted.keys())))
            wanted -= Counter(catches.pop(chosen[-1]))
        listed = [
            model for name, each in self.faults.items() if name[0] == "listed" for model in each
        ]
        print(
            f"{self.problem.id}: {len(chosen)} boards catch {len(total)} of {len(self.need)} "
            f"models, and {sum(model in total for model in listed)} of the {len(listed)} listed"
        )
        return sorted(chosen, key=boards.size_of)


def search_of(model):
    return model.search if isinstance(model, SearchModel) else None


def costs_of(search, start):
    costs = {}
    for node, cost in search.visits(start):
        costs[node] = min(cost, costs.get(node, inf))
    return costs


def gap_of(search, start):
    """How far a position with a wrong cost is from the shortest routes, and from the goal."""
    right, believed = costs_of(Search(), start), costs_of(search, start)
    best = min((cost for node, cost in right.items() if node.won), default=inf)
    spoilt = {n for n, cost in right.items() if cost < best and believed.get(n) != cost}
    if not spoilt:
        return inf
    parents, nodes = defaultdict(list), list(right)
    for node in nodes:
        for edge in node.edges:
            nodes += [edge.node] * (edge.node not in right and edge.node not in parents)
            parents[edge.node].append(node)
    gaps = {node: 0 for node in nodes if node.won}
    for node in (queue := list(gaps)):
        queue += (fresh := [parent for parent in parents[node] if parent not in gaps])
        gaps |= dict.fromkeys(fresh, gaps[node] + 1)
    shortest = gaps.get(start, 0)
    steps = (
        costs_of(Search(revisits="none", moves=unpriced), start)
        if start.space.rules.priced
        else right
    )
    return min(
        (3 * (steps.get(n, inf) + gaps[n] - shortest) + gaps[n] for n in spoilt if n in gaps),
        default=inf,
    )


def unpriced(node, edges, is_seen):
    return [edge._replace(cost=1) for edge in edges]


def with_many_routes(problem, rng):
    """None if an open board has enough. The climb needs a compiled search."""
    side = min(problem.sides[-1], 40)
    blank = made(problem, (side, side), Drafts.blank)
    if not (blank and boards.has_quick_boards(problem)):
        return None

    def routes(puzzle):
        has_route = problem.allows(puzzle) and problem.optimum(puzzle) > 0
        return OptimalRoutes(rules_for(puzzle), Budget()).count() if has_route else 1e-9

    if routes(blank) > ENOUGH_ROUTES:
        return None

    def score(puzzle):
        return log(routes(puzzle)) + problem.optimum(puzzle) / 20

    best = random_board(rng, problem, (side, side), 0.2)
    height = score(best)
    for _ in range(300_000 if problem.rules == "slide" else 300):
        other = nudged(rng, problem, best)
        if other != best and (rise := score(other)) >= height + 0.02 * log(1 - rng.random()):
            best, height = other, rise
            if routes(best) > ENOUGH_ROUTES:
                break
    return best


def text_of(problem, puzzle):
    is_text = isinstance(problem.write(puzzle), str)
    return problem.text_of(puzzle) if is_text else "\n".join(problem.rows_of(puzzle))


def search_for(problem, is_quick):
    hunt = Hunt(problem, is_quick)
    hunt.by_chance()
    hunt.by_climbing()
    found = {"telling": hunt.cover(), "many routes": [with_many_routes(problem, Random(0))]}
    found["ladder"] = list(climb_ladder(problem, 10_000))
    record = {kind: [text_of(problem, p) for p in each if p] for kind, each in found.items()}
    (file := boards.searched_file(problem)).parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(record, indent=0) + "\n")


if __name__ == "__main__":
    ids = [word for word in sys.argv[1:] if word != "--quick"]
    for each in map(carom.problem, ids) if ids else problems():
        search_for(each, "--quick" in sys.argv)
