import json

import pytest
from support import PIVOT, SLIDE, random_pivot, random_slide, seeds

import carom

DEMO = {
    "version": 1, "id": "demo", "rules": "slide", "rows": 4, "cols": 5, "blocks": [[0, 3]],
    "walls": [[1, 1, "right"], [2, 0, "down"]],
    "barriers": [{"cell": [2, 2], "slant": "/", "color": "blue"}],
    "robots": {"red": [0, 0], "blue": [3, 4]},
    "goals": [{"cell": [1, 1], "robot": "red"}],
}  # fmt: skip


def test_other_keys_are_carried_along():
    record = DEMO | {"title": "첫 판", "optimal": 3, "tags": {"a": [1]}}
    puzzle = carom.parse(record)
    assert json.loads(carom.convert(puzzle)) == record
    assert puzzle.warnings == ()


@pytest.mark.parametrize(("typo", "meant"), [("wall", "walls"), ("mustTurn", "must_turn")])
def test_a_misspelt_key_gets_a_warning(typo, meant):
    assert f'did you mean "{meant}"' in carom.parse(DEMO | {typo: True}).warnings[0]


def test_a_wall_may_be_given_from_either_side_or_on_the_edge():
    walls = [[1, 2, "left"], [3, 0, "UP"], [1, 1, "right"], [0, 0, "up"], [0, 4, "right"]]
    assert carom.parse(DEMO | {"walls": walls}) == carom.parse(DEMO)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(DEMO, indent=2),
        str(DEMO),
        str(DEMO | {"must_turn": False}).replace("'rows'", "rows").replace("'cols'", "/**/ cols"),
        json.dumps(DEMO | {"id": "😀/"}).replace('/"}', '\\/",  # JSON escapes\n}'),
        "// a level\n" + json.dumps(DEMO, indent=2).replace("]\n}", "], // last\n}"),
        f"```json\n{json.dumps(DEMO)}\n```",
        json.dumps(DEMO).replace('"rows"', "“rows”").replace(", ", ",\xa0"),
        json.dumps(DEMO | {"rows": "4", "cols": 5.0, "floor": None}),
    ],
)
def test_json_as_people_type_it(text):
    assert carom.parse(text) == carom.parse(DEMO)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4}, "newer than this Carom"),
        ({"rules": "hop"}, "no rules named 'hop'"),
        ({"rules": "pivot"}, "one robot only"),
        ({"rows": 0}, "at least one row"),
        ({"rows": True}, "whole number"),
        ({"cols": 2.5}, "whole number"),
        ({"rows": 200, "cols": 200}, "16,384 cells"),
        ({"robots": {f"r{i}": divmod(i + 10, 5) for i in range(33)}}, "limit of 32 robots"),
        ({"robots": {"red": [0, 3]}}, "red starts on a block"),
        ({"robots": {"red": [2, 2]}}, "red starts on a barrier"),
        ({"robots": {"any": [0, 0]}}, "cannot name a robot"),
        ({"robots": [[0, 0]]}, "robots must look like"),
        ({"goals": []}, "no goal"),
        ({"goals": [{"cell": [1, 1], "robot": "pink"}]}, "the robots are red, blue"),
        ({"goals": [{"cell": [1, 1], "robott": "red"}]}, "must look like"),
        ({"goals": [{"cell": [-1, 1], "robot": "red"}]}, "off the board"),
        ({"holes": [[0, 3]]}, "both a block and a hole"),
        ({"walls": [[0, 0, "east"]]}, "a wall must be"),
        ({"must_turn": "maybe"}, "true or false"),
    ],
)
def test_faults_point_to_their_key(change, cause):
    text = json.dumps(DEMO | change, indent=1)
    with pytest.raises(carom.PuzzleError, match=cause) as caught:
        carom.parse(text)
    assert f'"{caught.value.field}":' in text.splitlines()[caught.value.line - 1]


@pytest.mark.parametrize("ending", ["}", ",}", ', "id": "\\/",}'])
def test_a_key_with_two_values_is_refused(ending):
    with pytest.raises(carom.PuzzleError, match="'red' stands twice"):
        carom.parse(json.dumps(DEMO).replace('"blue": [3', '"red": [3')[:-1] + ending)


def test_rows_that_lack_a_comma_are_not_joined():
    with pytest.raises(carom.PuzzleError, match="column 17: the JSON is broken"):
        carom.parse("{'board': ['R.' '.G']}")


@pytest.mark.parametrize("to", ["json", "grid", "python", "js", "java", "cpp"])
def test_what_is_written_reads_back(to):
    puzzles = [carom.parse(SLIDE), carom.parse(PIVOT), carom.parse([[0, 0]])]
    for rng in seeds(400):
        rows, cols = rng.randint(1, 7), rng.randint(1, 7)
        puzzles.append(random_slide(rng, rows, cols, blocks=0.4, floor=0.2, holes=0.2))
        puzzles.append(random_pivot(rng, rows, cols + 1, 0.3))
        puzzles.append(
            random_slide(
                rng, rows, cols, robots=3, goals=2, walls=0.2, barriers=0.1, no_rebounds=True
            )
        )
    written = 0
    for puzzle in puzzles:
        try:
            text = carom.convert(puzzle, to)
        except carom.PuzzleError as error:
            assert to != "json"
            assert "cannot hold" in error.cause
        else:
            assert carom.parse(text) == puzzle, text
            written += 1
    assert written > len(puzzles) / 3


@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_korean_line_that_is_valid_utf_8_by_chance(tmp_path, ending):
    lines = [f'{{"id": "{name}", "board": ["R.G"]}}' for name in ("첫째", "둘째")]
    (tmp_path / "a.jsonl").write_bytes(("\n".join(lines) + ending).encode("cp949"))
    assert [puzzle.id for puzzle in carom.load_all(tmp_path / "a.jsonl")] == ["첫째", "둘째"]
