"""Translations. English is the source's own text; any other language has a gettext catalogue."""

import os
import re
import sys
from functools import cache
from typing import Any

LANGUAGES = ("en", "ko")
MAX_MESSAGE = 2000  # characters. Only a user's own text makes one longer.
CLAUSE_END = r"; (?=[a-zA-Z])"
HEADING_PARTS = r"\bline \d+(?:, column \d+)?|^(?:standard input|the moves)\b"


@cache
def catalogue(language: str, package: str = "carom") -> dict[str, str]:
    """A package's `locale/LANGUAGE.po`. As in gettext, a key may begin with a context."""
    from pathlib import Path

    home = Path(getattr(sys.modules[package], "__file__", None) or __file__).parent
    if language not in LANGUAGES or not (file := home / "locale" / f"{language}.po").is_file():
        return {}
    import polib

    entries = polib.pofile(file.read_text("utf-8")).translated_entries()
    return {entry.msgid_with_context: entry.msgstr for entry in entries}


def say(message: str, language: str, context: str = "", /, **values: Any) -> str:
    key = f"{context}\x04{message}" if context else message
    return (message if language == "en" else catalogue(language).get(key, message)).format(**values)


def translated(message: str, language: str) -> str:
    """An error or a warning, which the library gives in English, for a person to read.

    A message crosses processes as plain text, so it is matched with the catalogue's templates here,
    one clause at a time. A clause that none fits stays as it is, and so does a user's text.
    """
    if language == "en" or len(message) > MAX_MESSAGE:
        return message
    clauses = [_clause(clause, language) for clause in re.split(CLAUSE_END, message)]
    return (
        " ".join(c if c.endswith("?") else c + "." for c in clauses[:-1])
        + " " * (len(clauses) > 1)
        + clauses[-1]
    )


def _clause(clause: str, language: str) -> str:
    """A place or a name may stand before it, with a colon. The fullest template wins."""
    starts = [0, *(found.end() for found in re.finditer(": ", clause))]
    for pattern, text in _templates(language, "error"):
        for start in reversed(starts):
            if found := re.fullmatch(pattern, clause[start:]):
                return _heading(clause[:start], language) + _filled(text, found, language)
    return _heading(clause, language)


def _heading(text: str, language: str) -> str:
    return re.sub(HEADING_PARTS, lambda part: _field(part[0], language), text)


def _field(value: str, language: str) -> str:
    for pattern, text in _templates(language, "part"):
        if found := re.fullmatch(pattern, value):
            return _filled(text, found, language)
    return value


def _filled(text: str, found: re.Match[str], language: str) -> str:
    return text.format(*(_field(value, language) for value in found.groups()))


@cache
def _templates(language: str, context: str) -> list[tuple[str, str]]:
    from string import Formatter

    found = []
    for key, text in catalogue(language).items():
        if key.startswith(f"{context}\x04"):
            parts = list(Formatter().parse(key.partition("\x04")[2]))
            pattern = "".join(
                re.escape(word) + "(.*?)" * bool(field) for word, field, _, _ in parts
            )
            found.append((sum(len(part[0]) for part in parts), pattern, text))
    return [(pattern, text) for _, pattern, text in sorted(found, reverse=True)]


def users_language() -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import locale

        names.append(locale.getlocale()[0])
    chosen = next(filter(None, names), "").lower()
    return "ko" if chosen.startswith("ko") and not chosen.startswith("kok") else "en"
