"""The Korean catalogue has all that the judge, the page and the rule sets say, and nothing else."""

import json
import re
from string import Formatter

from support import ROOT

from carom.judge import messages, problems
from carom.model.language import catalogue
from carom.model.puzzle import ANY, COLORS
from carom.rules import rule_sets

WEB = ROOT / "src/carom/web"


def said_by(rules):
    yield from (rules.title, *(drafts.title for drafts in rules.kinds().values()))
    yield from (tile.label for tile in rules.tiles)
    yield from (action.label or action.word for action in rules.actions)
    for _, label, help, values in rules.options:
        yield from (label, help, *(value for value in values[:9] if isinstance(value, str)))


def test_each_message_is_translated_and_each_translation_is_used():
    page = "".join(file.read_text("utf-8") for file in (WEB / "static").iterdir())
    said = set(re.findall(r'(?:\bsay\(\s*|data-text=|data-label=)"([^"]+)"', page))
    said |= {*messages.SENTENCES.values(), *messages.MISTAKES.values()}
    said |= {contest.title for contest in problems.CONTESTS.values()}
    said |= {text for rules in rule_sets() for text in said_by(rules) if text}
    examples = (WEB / "examples.jsonl").read_text("utf-8").splitlines()
    for context, texts in {
        "robot": (*COLORS, ANY),
        "example": [json.loads(line)["id"] for line in examples],
        "lie": messages.LIES.values(),
        "end": messages.ENDS.values(),
        "toward": ("up", "down", "left", "right"),
    }.items():
        said |= {f"{context}\x04{text}" for text in texts}
    assert said == {*catalogue("ko"), *catalogue("ko", "carom_heading")}


def test_a_translation_has_the_fields_of_its_message():
    def fields(text):
        return {part[1:3] for part in Formatter().parse(text) if part[1]}

    assert [key for key, text in catalogue("ko").items() if fields(key) != fields(text)] == []
