"""A learner's file: its text, its language, and which problem it solves."""

import re
from pathlib import Path
from typing import NamedTuple

from carom.formats.encoding import check_is_text, decode
from carom.judge.messages import Refusal
from carom.model.errors import PuzzleError, printable

MAX_BYTES = 2**20
ENDINGS = {
    "python": (".py", ".py3", ".pyw"),
    "js": (".js", ".mjs", ".cjs"),
    "cpp": (".cpp", ".cc", ".cxx", ".c++", ".cp"),
    "java": (".java",),
}
OPENINGS = {  # for a file whose ending says nothing
    "python": r"\bdef\s+solution\s*\(",
    "js": r"\bfunction\s+solution\s*\(|\b(?:const|let|var)\s+solution\s*=",
    "cpp": r"#\s*include\s*<",
    "java": r"\bsolution\s*\(\s*(?:String|int)\s*\w*\s*\[",
}
STRING = r"""\"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
COMMENTS = {"python": r"#.*|(?s:\"\"\".*?\"\"\"|'''.*?''')"}
C_COMMENT = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"


class Source(NamedTuple):
    path: Path
    text: str
    language: str

    def line(self, number: int | None) -> str | None:
        lines = self.text.split("\n")
        return lines[number - 1].strip() if number and number <= len(lines) else None

    @property
    def code(self) -> str:
        """The text without its comments."""
        comment = COMMENTS.get(self.language, C_COMMENT)
        return re.sub(f"{comment}|({STRING})", lambda found: found[1] or " ", self.text)


def read_source(path: Path) -> Source:
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal("unreadable", file=name, cause=error.strerror) from None
    if len(data) > MAX_BYTES:
        raise Refusal("too long", file=name)
    text = re.sub(r"\r\n?", "\n", decode(data).removeprefix("\ufeff"))
    # A copy from a web page or a blog brings these, and no compiler takes them for spaces.
    text = text.replace("\xa0", " ").replace("\u200b", "")
    try:
        check_is_text(text)
    except PuzzleError as error:
        error.source = name
        raise
    by_ending = [language for language in ENDINGS if path.suffix.lower() in ENDINGS[language]]
    found = by_ending or [language for language in OPENINGS if re.search(OPENINGS[language], text)]
    if len(found) != 1:
        raise Refusal("unknown language", file=name)
    return Source(path.absolute(), text, found[0])


def guess_rules(source: Source) -> str | None:
    """`slide` or `pivot` if the signature or the code shows which, and otherwise None."""
    code = source.code
    signatures = " ".join(re.findall(r"(?:int|long|def|auto)\s+solution\s*\(([^()]*)\)", code))
    of_text = re.search(r"\b(?:[Ss]tring|str)\b", signatures)
    of_numbers = re.search(r"\bint\b", signatures)
    if bool(of_text) != bool(of_numbers):
        return "slide" if of_text else "pivot"
    # No slide solution can do without the letter G. A pivot one may use R and D for directions.
    if re.search(r"""["'`/][.DR\[\]|]*G[.DR\[\]|]*["'`/]""", code):
        return "slide"
    has_letters = re.search(r"""["'`][.DR]+["'`]|\b(?:68|71|82)\b|\bord\(|charCodeAt""", code)
    tests_bits = re.search(r"\]\s*[=!]==?\s*[01]\b", code)
    if re.search(r"\]\s*\[|\[\w+, ?\w+\]|\benumerate\(", code) and (tests_bits or not has_letters):
        return None if has_letters and not re.search(r"""["'][LU]["']""", code) else "pivot"
    return None
