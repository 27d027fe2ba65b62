"""From bytes to text."""

import zipfile
from io import BufferedReader, RawIOBase

import pytest

import carom
from carom.formats.reading import entries_of_stream, read_options


class Pipe(RawIOBase):
    """Delivers one piece at a time."""

    def __init__(self, pieces):
        self.pieces = list(pieces)

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = self.pieces.pop(0) if self.pieces else b""
        buffer[: len(piece)] = piece
        return len(piece)


def line(name):
    return f'{{"id": "{name}", "board": ["R.G"]}}\n'


@pytest.mark.parametrize("encoding", ["cp949", "utf-8"])
def test_a_pipe_that_begins_with_ascii_reads_its_later_lines(encoding):
    names = ["first", "second", "third", "셋째 레벨", "넷째"]
    pieces = [line(name).encode(encoding) for name in names]
    pieces[3:4] = pieces[3][:9], pieces[3][9:]  # in the middle of a character
    entries = entries_of_stream(BufferedReader(Pipe(pieces)), "pipe", read_options())
    assert [entry.id for entry in entries] == names


def test_a_file_is_told_by_its_first_other_letter_however_late(tmp_path):
    (file := tmp_path / "a.jsonl").write_bytes(
        (line("a" * 999) * 1100 + line("레벨")).encode("cp949")
    )
    assert list(carom.load_all(file))[-1].id == "레벨"


def test_an_error_names_the_encoding_that_was_taken_and_a_flag_sets_another(cli):
    data = "R・G\n・・・".encode("shift_jis")
    words = "solve", "-q", "-", "--legend=・=ice"
    code, _, err = cli(*words, stdin=data)
    assert code == 2
    assert "the text was read as CP" in err
    assert "--encoding" in err
    assert cli(*words, "--encoding=shift_jis", stdin=data) == (0, "1\n", "")
    assert carom.parse("R.G".encode("utf-16-le"), encoding="utf-16-le") == carom.parse("R.G")
    assert "there is no encoding named 'rot13'" in cli("solve", "R.G", "--encoding=rot13").err


def test_a_byte_that_is_no_character_costs_only_its_line(cli):
    data = line("a").encode() + line("é").encode("cp1252") + line("b").encode()
    code, out, err = cli("solve", "-q", "-", "--encoding=utf-8", stdin=data)
    assert (code, out) == (2, "1\nerror\n1\n")
    assert (
        "line 2, column 9: the byte 0xE9 stands for no character; the text was read as UTF-8" in err
    )


def test_a_workbook_is_refused_with_the_advice_to_save_it_as_csv(cli, tmp_path):
    with zipfile.ZipFile(file := tmp_path / "level.xlsx", "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>" * 100)
    code, _, err = cli("solve", file)
    assert code == 2
    assert "save it as CSV" in err
