"""Finds the judge's decisive boards again, and writes them to `judge/decisive.json`."""

import json
from itertools import islice
from random import Random

import carom
from carom.judge import boards, problems
from carom.judge.decisive import decisive

found = {}
for rules in problems.CONTESTS:
    climbed = islice(boards.climbs(Random(0), rules, 6, 9), 15_000)
    legal = (puzzle for puzzle in dict.fromkeys(climbed) if problems.is_legal(puzzle, rules))
    found[rules] = [" ".join(carom.convert(p, "grid").split()) for p in decisive(rules, legal)]
boards.DECISIVE.write_text(json.dumps(found, indent=0) + "\n")
