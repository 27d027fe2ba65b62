"""The Korean catalogue has all that Carom says to a person, and nothing else."""

import json
import re
from string import Formatter

import pytest
from messages import messages as messages_in_source
from support import ROOT

import carom
from carom.contests import problems
from carom.judge import messages
from carom.model.language import catalogue, translated
from carom.model.puzzle import ANY, COLORS
from carom.rules import rule_sets

WEB = ROOT / "src/carom/web"


def said_by(rules):
    yield from (rules.aim, rules.title, *(drafts.title for drafts in rules.kinds().values()))
    yield from (tile.label for tile in rules.tiles)
    blank = rules(next(iter(rules.kinds().values()))(rules, 4, 4, 1, {}).blank())
    states = [blank.start, *(step.state for _, step in blank.steps(blank.start))]
    buttons = (blank.button(state, action) for state in states for action in blank.actions)
    yield from (button.label or button.word for button in buttons)
    for _, label, help, values in rules.options:
        yield from (label, help, *(value for value in values[:9] if isinstance(value, str)))


def test_each_message_is_translated_and_each_translation_is_used():
    page = "".join(
        file.read_text("utf-8") for file in [*(WEB / "static").iterdir(), *ROOT.glob("site/*.js")]
    )
    said = set(re.findall(r'(?:\bsay\(\s*|data-text=|data-label=)"([^"]+)"', page))
    mistakes = [mistake for problem in problems() for mistake in problem.mistakes()]
    said |= {*messages.SENTENCES.values(), *(mistake.text for mistake in mistakes)}
    said |= {problem.title for problem in problems()}
    said |= {text for rules in rule_sets() for text in said_by(rules) if text}
    examples = (WEB / "examples.jsonl").read_text("utf-8").splitlines()
    for context, texts in {
        "robot": (*COLORS, ANY),
        "example": [json.loads(line)["id"] for line in examples],
        "error": messages_in_source(),
        **{word: {m.details[word] for m in mistakes if m.details} for word in messages.WORDS},
    }.items():
        said |= {f"{context}\x04{text}" for text in texts}
    known = {*catalogue("ko"), *catalogue("ko", "carom_heading")}
    assert said == {key for key in known if not key.startswith("part\x04")}


def test_a_translation_has_the_fields_of_its_message():
    def fields(text):
        return {part[1:3] for part in Formatter().parse(text) if part[1]}

    assert [key for key, text in catalogue("ko").items() if fields(key) != fields(text)] == []


@pytest.mark.parametrize(
    ("text", "korean"),
    [
        ("..R\n..\nG..", "2행 3열: 이 행은 다른 행보다 짧습니다. 이 행은 2칸, 다른 행은 3칸입니다"),
        ("...\n..G", "1행 1열: 여기서 시작하는 보드에 로봇이(가) 없습니다. R(으)로 표시하세요"),
        ("G.R\n..G", "2행 3열: 목표가 둘입니다. 다른 하나는 1행 1열에 있습니다"),
        ('{"board": ["R.G"], "rules": "no goal"}', "1행 20열: 'no goal' 규칙은 없습니다. 쓸 수"),
    ],
)
def test_an_error_is_translated_and_its_cause_stays_english(text, korean):
    with pytest.raises(carom.PuzzleError) as caught:
        carom.parse(text)
    assert caught.value.cause.isascii()
    assert translated(str(caught.value), "ko").startswith(korean)


def test_no_template_takes_the_message_of_another():
    for key, text in catalogue("ko").items():
        if key.startswith("error\x04"):
            message = key.partition("\x04")[2].format(*"ABCD")
            assert (
                translated(f"x.txt, line 2: {message}", "ko")
                == f"x.txt, 2행: {text.format(*'ABCD')}"
            )


def test_the_command_speaks_the_users_language_and_json_stays_english(cli, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ko")
    assert "경고: 1행 2열: O를 구멍으로 읽었습니다" in cli("solve", "RO/.G").err
    run = cli("solve", "--json", "R./..")
    assert "목표이(가) 없습니다" in run.err
    assert "has no goal" in json.loads(run.out)["message"]
