"""A short, seeded run of the fuzzer, and the inputs on which a reader once went wrong."""

import json

import fuzzing
import pytest
from support import SLIDE, SWEEP

import carom

RECORD = {"rows": 1, "cols": 2, "robots": {"red": [0, 0]}, "goals": [{"cell": [0, 1]}]}


@pytest.fixture
def watched(monkeypatch):
    monkeypatch.setattr("carom.web.request.SECONDS", 0.2)
    monkeypatch.setattr("carom.web.ordering.GENERATE_SECONDS", 0.2)
    with fuzzing.serving() as server:
        yield server
        server.shutdown()


def test_damaged_input_gives_a_result_or_a_puzzle_error(watched):
    assert list(fuzzing.findings(range(2500 if SWEEP else 1000), watched)) == []


def test_the_fuzzer_sees_a_fault_in_a_reader_and_in_the_server(watched, monkeypatch):
    monkeypatch.setattr("carom.ricochet.formats.dump._board", lambda *_: 1 / 0)
    monkeypatch.setattr("carom.web.playing.palette_of", lambda _: [][0])
    found = {type(error) for _, error, _ in fuzzing.findings(range(600), watched)}
    assert found == {ZeroDivisionError, IndexError}


def test_a_huge_number_inside_a_list():
    with pytest.raises(carom.PuzzleError, match=r"\[\.\.\.\]"):
        carom.parse(RECORD | {"rows": [10**5000]})


def test_a_number_that_json_lacks_is_written_as_null():
    text = carom.convert(json.dumps({"board": SLIDE, "rating": float("nan")}))
    assert text.endswith('"rating": null}')


def test_thousands_of_records_as_python_prints_them(tmp_path):
    (file := tmp_path / "a.txt").write_text(repr([RECORD | {"id": n} for n in range(5000)]))
    assert [puzzle.id for puzzle in carom.load_all(file)] == list(range(5000))


def test_a_long_comment_between_rows():
    assert carom.min_moves(f'["R.", # {"x" * 5000}\n "..",  /* {"x" * 5000} */ ".G"]') == 2
