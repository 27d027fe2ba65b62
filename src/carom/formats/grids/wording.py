"""Tells cells from words. Both the search for boards and the check of what is left depend on it."""

import re
from collections.abc import Collection
from itertools import groupby

from carom.formats.grids.legend import Legend

LETTERS = r"[^\W\d_]+"
VOWELS = "aeiou"
# Marks of a comment, a quotation, a list or a heading, with the space that sets them apart.
LEADING_MARKS = r"(?:\s*+(?:[>#*/%]++|--?)(?=\s|$))*+"
# One number that is no row: an answer, a date, or the number of a level, such as #3, 1-2 or L4.
LONE_NUMBER = r"(?![-.01]*00|0[-.01]{3})[#A-Za-z]?-?\d+(?:[-./:x×]\d+)*+[.:]?|[1-9]\d*"
STRETCH = r"(?:[._#01]|[A-Z](?![a-z]))++"  # of what may be cells, beside or inside a word
NAMED_NUMBER = r"\s*[A-Za-z] *[=:] *-?\d+[,;\s]*"


def tokens_in(text: str, legend: Legend) -> list[str]:
    """Split a line at the characters that may separate cells or rows."""
    return re.findall(legend.token_pattern, text)


def are_cells(text: str, legend: Legend) -> bool:
    """Whether each character is a letter of the legend, or 0 or 1."""
    return not text.translate(legend.no_cells)


def is_table_frame(line: str) -> bool:
    """Whether it is a line that is drawn in a table, such as +---+ or |:-:|."""
    has_stroke = "-" in line or "=" in line
    return has_stroke and ("+" in line or "|" in line) and not line.strip("-=+|: \t")


def is_word(letters: str, legend: Legend) -> bool:
    """Whether some letters are a word, such as "note" or "TODO", and not cells, such as "DoDR"."""
    if len(letters) < 2 or not letters.isalpha():
        return False
    if len(set(letters.lower())) < min(3, len(letters)):
        return False  # rows repeat their letters, as in "xxxx"

    meanings = [legend.meaning_of(letter) for letter in letters]
    has_vowel = any(
        letter.lower() in VOWELS and meaning != "ice"
        for letter, meaning in zip(letters, meanings, strict=True)
    )
    is_spelt_like_a_word = has_vowel or not letters.isupper()
    if None in meanings:
        return is_spelt_like_a_word
    is_only_ground = {"ice", "blocks", "floor", "holes"}.issuperset(meanings)
    has_case_of_cells = not letters.isupper() and all(each in legend.meanings for each in letters)
    return is_spelt_like_a_word and not is_only_ground and not has_case_of_cells


def has_word(token: str, legend: Legend) -> bool:
    """In a token such as "..TO.D", letters stand among cells, and so are cells too."""
    runs = re.findall(LETTERS, token)
    if token[0] in "._" and all(len(run) <= 2 for run in runs):
        return False
    if are_cells(token, legend) and not re.fullmatch(rf"#?{LETTERS}\.?", token):
        return False
    return any(is_word(run, legend) for run in runs)


def is_row_of_cells(text: str, legend: Legend) -> bool:
    """Whether the text is meant as a row, even if it has a slip in it."""
    tokens = tokens_in(text, legend)
    cells = "".join(tokens)
    unknown = cells.translate(legend.no_cells)
    if 2 * len(unknown) >= len(cells):
        return False
    if not unknown and (len(tokens) == len(cells) or not legend.lacks([cells])):
        return True
    return not any(has_word(token, legend) for token in tokens)


def could_be_row(line: str, widths: Collection[int], legend: Legend) -> bool:
    """Whether a line that is no sure row could still be one, for a board of one of those widths."""
    if is_table_frame(line):
        return False
    marks = re.match(LEADING_MARKS, line)
    text = line[marks.end() :] if marks else line
    tokens = tokens_in(text, legend) or tokens_in(line, legend)
    cells = "".join(tokens)
    if not cells:
        return False
    is_nearly_as_wide = len(cells) > 2 and any(abs(len(cells) - width) <= 1 for width in widths)
    if len(tokens) == 1 and re.fullmatch(LONE_NUMBER, cells):
        return is_nearly_as_wide and not cells.strip("01")

    if _is_mostly_cells(cells, widths, legend):
        return True
    words = [token for token in tokens if has_word(token, legend)]
    if words:
        are_all_words = len(words) == len(tokens)
        is_row_of_words = are_all_words and len(tokens) in widths and " " not in text.strip()
        has_cells = _has_cells_among_words(tokens, widths, legend)
        return has_cells or (is_row_of_words and len(words) > 1)
    if re.fullmatch(NAMED_NUMBER, text):
        return False
    has_sure_cell = re.search(r"[A-Z]|\..{3}|[,;\t]{2}", text)
    if len(cells) in widths or (has_sure_cell and are_cells(cells, legend)):
        return True
    if not any(character.isalnum() for character in cells):  # such as a line of dashes
        return False
    has_numbers = sum(token[-1].isdigit() for token in tokens) > 1
    return is_nearly_as_wide or has_numbers or _is_stretch(cells, legend)


def _is_mostly_cells(text: str, widths: Collection[int], legend: Legend) -> bool:
    """Whether it has about a row's worth of cells, and little else. Small letters do not count."""
    marks = re.findall(r"[\w.#]", text)
    cells = [mark for mark in marks if not mark.islower() and are_cells(mark, legend)]
    has_symbol = any(not cell.isalpha() for cell in cells)
    return has_symbol and len(cells) >= max(3, min(widths) - 1) and 3 * len(cells) > 2 * len(marks)


def _has_cells_among_words(tokens: list[str], widths: Collection[int], legend: Legend) -> bool:
    for token in tokens:
        stretches = [] if re.fullmatch(LONE_NUMBER, token) else re.findall(STRETCH, token)
        as_wide = (each for each in stretches if len(each) in widths and each != "...")
        if _is_stretch(token, legend) or any(
            re.search("[._#01].*[._#01]", each) for each in as_wide
        ):
            return True

    def is_one_cell(token: str) -> bool:
        return len(token) == 1 and are_cells(token, legend)

    side_by_side = [len(list(run)) for is_cell, run in groupby(tokens, is_one_cell) if is_cell]
    return max(side_by_side, default=0) >= max(3, min(widths) - 1)


def _is_stretch(token: str, legend: Legend) -> bool:
    """Whether the token is a piece of a row, whatever its length, such as "R..D" or "0010"."""
    if re.fullmatch("0[01]{2,}", token):
        return True
    has_capital_after_symbol = re.search(r"[._#]{2}[A-Z]|^[A-Z][._#]{2}|[A-Z][._#]{2}.", token)
    return bool(has_capital_after_symbol) and are_cells(token, legend)
