"""Translations. English is the source's own text; any other language has a gettext catalogue."""

import os
import sys
from functools import cache
from typing import Any

LANGUAGES = ("en", "ko")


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


def users_language() -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import locale

        names.append(locale.getlocale()[0])
    chosen = next(filter(None, names), "").lower()
    return "ko" if chosen.startswith("ko") and not chosen.startswith("kok") else "en"
