"""Messages are values, and the Korean catalogue has all that Carom says to a person."""

import ast
import json
import pickle
import re
from string import Formatter

import messages
import pytest
from babel.messages import pofile
from support import EXAMPLES, RECORD

import carom
from carom.model.language import render

with messages.KOREAN.open("rb") as file:
    CATALOGUE = {(each.context, each.id): each.string for each in pofile.read_po(file) if each.id}

# What a Korean text may hold in Latin letters: things that are quoted or typed, and proper names.
NOT_ENGLISH = r"""'[^']*'|"[^"]*"|\[[^\]]*\]|--?[\w-]+|\S*[=_/.]\w\S*|[A-Z]\S*"""
TYPED_WORDS = {"carom", "slide", "pivot", "walk", "tilt", "log", "heading", "game", "solve", "red"}
TYPED_WORDS |= {"up", "down", "left", "right", "json", "grid", "drawing", "generate", "breaks"}
TYPED_WORDS |= {"rows", "must", "convert"}


@pytest.fixture
def korean(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ko")


def english_in(text):
    return set(re.findall("[a-z]{2,}", re.sub(NOT_ENGLISH, " ", text))) - TYPED_WORDS


def test_each_message_is_translated_and_each_translation_is_used():
    assert set(messages.everything()) == set(CATALOGUE), "run `make messages`"
    assert [key for key, text in CATALOGUE.items() if not text] == []


def test_a_translation_has_the_fields_of_its_message():
    def fields(text):
        named = {part[1:3] for part in Formatter().parse(text) if part[1]}
        return named, sorted(re.findall(r"%(?:\(\w+\))?[sr]", text))

    assert [id for (_, id), text in CATALOGUE.items() if fields(id) != fields(text)] == []


def test_no_korean_particle_depends_on_a_value():
    """Such a particle has two forms, and only the sound before it tells which is right."""
    both_forms = r"\((?:이|가|은|는|을|를|과|와|으)\)"
    after_field = r"\}(?:이|가|은|는|을|를|과|와|으?로|이?라는)(?![가-힣])"
    assert [
        text for text in CATALOGUE.values() if re.search(f"{both_forms}|{after_field}", text)
    ] == []


def test_no_error_or_warning_is_given_as_plain_text():
    plain = []
    for file in messages.SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            function = getattr(node, "func", None)
            name = getattr(function, "id", None) or getattr(function, "attr", None)
            if name in ("PuzzleError", "OrderNotMet", "error", "complain", "warn"):
                texts = (ast.JoinedStr, ast.BinOp) if name != "error" else ast.JoinedStr
                for argument in node.args:
                    is_text = isinstance(getattr(argument, "value", None), str)
                    if is_text or isinstance(argument, texts):
                        plain.append(f"{file.name}:{node.lineno}")
    assert plain == []


def test_a_message_is_its_english_and_survives_pickling():
    with pytest.raises(carom.PuzzleError) as caught:
        carom.parse("G.R\n..G")
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.cause == "there are two goals: this one, and one at line 1, column 1"
    assert render(error.message, "ko") == "2행 3열: 목표가 둘입니다. 다른 하나는 1행 1열에 있습니다"


@pytest.mark.parametrize("value", ["a; b", "there is no goal", "{name}", "line 3"])
def test_a_users_text_stays_as_it_is(cli, korean, value):
    assert (
        f"'{value}' 규칙은 없습니다"
        in cli("solve", json.dumps({"board": ["R.G"], "rules": value})).err
    )


MISTAKES = [
    ["solve", "..R/../G.."],
    ["solve", "R?G"],
    ["solve", "RO/.G"],
    ["solve", "missing.txt"],
    ["solve", "must_turn: true\nR.G"],
    ["solve", '{"board": ["R.G"], "block": [[0, 1]]}'],
    ["solve", '{"rows": 2, "cols": 2, "robots": {"red": [5, 5]}, "goals": [{"cell": [0, 0]}]}'],
    ["solve", '{"rows": "x", "cols": 2, "robots": {"red": [0, 0]}, "goals": []}'],
    ["solve", "0765+42+2E21BD0F+00"],
    ["solve", "R_G", "--rules=pivot"],
    ["solve", "R.G", "--rules=tilt", "--breaks=1"],
    ["solve", "R.G", "--time-limit", "-3"],
    ["solve", "R.G", "--jobs"],
    ["solve", "R.G", "-q", "--json"],
    ["solve", "R.G", "--nothing"],
    ["solve", RECORD, "--time-limit=0", "-q"],
    ["solve", EXAMPLES / "no_route.txt"],
    ["solve", "R../.../..G", "--all"],
    ["solve", "R.G/...", "--must-turn"],
    ["solve"],
    ["verify", "R.G", "left"],
    ["verify", "R../..G", "down"],
    ["verify", "R.G", "right", "left", "right"],
    ["verify", "R.G", "'sideways'"],
    ["verify", "000/000", "up"],
    ["convert", RECORD, "--to=grid"],
    ["convert", "R.G/.../...", "--to=dump"],
    ["convert", "R.G", "--to=yaml"],
    ["check", EXAMPLES / "level.txt", "--trap-free", "--moves=2-3"],
    ["analyze", EXAMPLES / "level.txt"],
    ["census", "R.G"],
    ["census", "R.G/..2", "--legend=2=helper", "--json", "--memory-limit=0.001"],
    ["generate", "game", "--trap-free"],
    ["generate", "slide", "--size=2x2", "--moves=3", "--time-limit=0.1"],
    ["generate", "slide", "--size=big"],
    ["draw", "R.G", "-o", "no/folder/a.svg"],
    ["draw", EXAMPLES / "level.txt", "--solution", "--traps", "--search"],
    ["judge", "missing.py"],
]


@pytest.mark.parametrize("words", MISTAKES, ids=lambda words: " ".join(map(str, words))[-30:])
def test_under_a_korean_locale_no_english_is_left(cli, korean, words):
    _, out, err = cli(*words)
    said = err if "--json" in words else out + err
    assert re.search("[가-힣]", said)
    assert english_in(re.sub(r"(?s)사용법: .*?\n(?=carom)", "", said)) == set(), said


def test_help_is_korean_too(cli, korean):
    out = cli("solve", "--help").out
    assert out.startswith("사용법: carom solve")
    assert "최적해만 출력합니다" in out


def test_json_and_the_library_stay_english(cli, korean):
    run = cli("solve", "--json", "R./..")
    assert "목표가 없습니다" in run.err
    assert "has no goal" in json.loads(run.out)["message"]
    assert json.loads(cli("verify", "--json", "R.G", "right").out)["message"].startswith("Solved")
    assert "1 move, the fewest." in carom.draw("R.G", solution=True)


@pytest.mark.parametrize(
    "puzzle",
    ["R../..G", RECORD, '{"rows":1,"cols":2,"robots":{"red":[0,0]},"goals":[{"cell":[0,0]}]}'],
)
@pytest.mark.parametrize("language", ["en", "ko"])
def test_verify_reads_what_solve_prints_in_either_language(cli, monkeypatch, language, puzzle):
    monkeypatch.setenv("LANGUAGE", language)
    assert cli("verify", puzzle, "-", stdin=cli("solve", puzzle).out).code == 0


def test_a_plug_in_brings_its_own_translations(cli, korean):
    assert "목표에서 바라봐야 하는 방향" in cli("solve", "--help").out
