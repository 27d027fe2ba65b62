"""The program around a pasted board. It is never run, so it must not change the board."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence

from carom.formats.entries import Claim
from carom.formats.text import Text, blanked
from carom.formats.vocabulary import PLACE_WORDS
from carom.model.errors import quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle

# A function with parameters, such as the learner's solution, says nothing of one particular board.
# Both patterns find the function's end by its indentation.
PYTHON_FUNCTION = r"^(?P<indent>[ \t]*+)def \w+\((?!\)|self\)).*+(?:\n++(?P=indent)[ \t].*+)++"
BRACED_FUNCTION = (
    r"^(?P<margin>[ \t]*+)(?!(?:for|if|while|else|switch)\b|.{0,80}\bmain\b)"
    r"\w[^(\n]{0,200}+\((?!\)).{0,200}?\)"
    r"[ \w=>]{0,40}+\s?+\{.*+(?:\n++(?P=margin)[ \t].*+)++\n++(?P=margin)\}"
)
FUNCTION = f"(?m){PYTHON_FUNCTION}|{BRACED_FUNCTION}"

# The name of a function or a method that gives another board, or changes one.
CHANGER = (
    r"(?i:\w{0,20}?(?:transpos|revers|flip|rotat|rot90|mirror|invert|reshape|shuffl|sort|concat)\w*+"
    r"|T|zip|pad|roll|tile|fill|set|put|append|push|insert|extend|add|pop|remove|shift|splice|slice"
    r"|replace|map)\b"
)
INDICES = r"(?:\[[^\[\]\n]{0,80}\])*+"
SLICE = r"\[[^\[\]\n:]{0,20}:"
# What changes the value that stands directly after it, or directly before it.
CHANGE_BEFORE = rf"\b{CHANGER}\(\*?(?:[\w.]+\()?|\d[ \t]*[*-][ \t]*(?:[\w.]+\()?|~|\bdel "
CHANGE_AFTER = rf"\)?\.{CHANGER}|\)?{SLICE}|[ \t]*+(?:\*[ \t]*+\d|\*[ \t]*+\w+$|\+[ \t]*+[\w\[(\n])"
ASSIGNMENT = r"[ \t]*+[-+*|^]?=(?!=)"
# What stands before a board that gets a name, as in `int board[4][5] = ` or `b = np.array(`.
NAMING = (
    r"(?P<name>[^\W\d]\w*+)(?P<sizes>(?:\[\w*+\])*+)(?::[ \w\[\]]*+)?\s*+=\s*+"
    r"""(?:new \w+[ \[\]]*+|[\w.]+\(|[rf]?["'`]++)*+\s*+\Z"""
)
TAIL = 200  # characters before a board in which its name is looked for


def without_locals(source: Text, claims: Iterable[Claim]) -> Iterator[Claim]:
    """Leave out what a function makes for itself, such as a queue that begins as [[0, 0]]."""
    spans = (
        [found.span() for found in re.finditer(FUNCTION, source.text)] if _has_code(source) else []
    )
    for claim in claims:
        before = bisect_right(spans, claim.start, key=lambda span: span[0])
        is_in_function = before > 0 and claim.start < spans[before - 1][1]
        is_whole_board = any(isinstance(e, Puzzle) and e.board.rows > 1 for e in claim.entries)
        if is_whole_board or not is_in_function:
            yield claim


def without_functions(source: Text) -> Text:
    return source.rewritten(blanked(FUNCTION, source.text)) if _has_code(source) else source


def _has_code(source: Text) -> bool:
    return "def " in source.text or ("{" in source.text and ")" in source.text)


def check_code(gaps: Sequence[Text], sizes: Collection[tuple[int, int]]) -> None:
    """Raise PuzzleError if the text between some boards changes one, or declares another size."""
    names: set[str] = set()
    for gap in gaps:
        naming = re.compile(NAMING).search(gap.text, max(0, len(gap.text) - TAIL))
        if naming:
            _check_declared_size(gap, naming, sizes)
        if naming and naming["name"].lower() in PLACE_WORDS and 2 in (cols for _, cols in sizes):
            raise gap.error(naming.start(), could_place(naming[0].strip()))
        end = naming.start() if naming and not naming["sizes"] else len(gap.text)
        for at, code in _changes_in(gap, end, names):
            hint = Message("write out every row")
            cause = Message(
                "{code} changes the board, and code is not run", code=quote(code), hint=hint
            )
            raise gap.error(at, cause)
        if naming:
            names.add(naming["name"])


def could_place(text: str) -> Message:
    return Message(
        "{text} could place something on the board, but no places are read here",
        text=quote(text),
        hint=Message("mark it on the board, or write the puzzle as JSON, or remove it"),
    )


def _changes_in(gap: Text, end: int, names: set[str]) -> Iterator[tuple[int, str]]:
    """Yield the offset and the text of each change to a board beside the gap, or to a named one."""
    text = gap.text
    follows_board = gap.locate(0)[1] > 1
    if follows_board and (found := re.match(f"(?m:{CHANGE_AFTER})|[ \t]*+\\+\\s*+\\Z", text)):
        yield _operator_in(found)
    if found := re.compile(rf"(?:{CHANGE_BEFORE})\Z").search(text, max(0, len(text) - TAIL)):
        yield _operator_in(found)

    if not names:
        return
    for word in re.finditer(r"\w+", text[:end]):
        if word[0] not in names:
            continue
        before = text[max(0, word.start() - 40) : word.start()]
        after = re.compile(rf"{INDICES}(?:{ASSIGNMENT}|\+\+|--|\.{CHANGER})|(?m:{CHANGE_AFTER})")
        if found := after.match(text, word.end()):
            yield word.start(), word[0] + found[0]
        elif found := re.search(rf"(?:{CHANGE_BEFORE}|\bfor \w+ in )\Z", before):
            yield word.start() - len(found[0]), found[0] + word[0]


def _operator_in(change: re.Match[str]) -> tuple[int, str]:
    operator = re.search(r"[*+~\[-]|[^\W\d]\w*", change[0])
    assert operator
    return change.start() + operator.start(), operator[0]


def _check_declared_size(
    gap: Text, naming: re.Match[str], sizes: Collection[tuple[int, int]]
) -> None:
    """C fills the rest of a larger array with zeros. A row that is a string may end in one more."""
    declared = [int(number) for number in re.findall(r"\b\d{1,9}\b", naming["sizes"])]
    if len(declared) != 2:
        return
    rows, cols = declared
    if (rows, cols) not in sizes and (rows, cols - 1) not in sizes:
        cause = Message(
            "the array is declared as {rows}×{cols}, but its rows make another size",
            rows=rows,
            cols=cols,
            hint=Message("write out every row"),
        )
        raise gap.error(naming.start("sizes"), cause)
