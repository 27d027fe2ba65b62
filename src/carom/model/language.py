"""Renders messages in a person's language. Each but English has a gettext catalogue."""

import gettext
import os
import sys
from collections.abc import Callable
from functools import cache
from io import BytesIO
from typing import Any

from carom.model.messages import Message, as_message

LANGUAGES = ("en", "ko")

HintFilter = Callable[[Message], Message | None]

_packages = ["carom"]  # each may have a `locale` folder, and an earlier one takes precedence


def include_catalogue_of(plug_in: type) -> None:
    """Look for translations in the package that defines this class, too."""
    package = plug_in.__module__.partition(".")[0]
    if package not in _packages:
        _packages.append(package)


def render(text: str, language: str, filter_hint: HintFilter | None = None) -> str:
    """Give a message in that language. One that has no translation stays in English.

    `filter_hint` may replace each hint by another, or leave it out by returning None.
    """
    if language == "en" and filter_hint is None:
        return str(text)
    message = as_message(text)
    sentence = translate(message.id, language, message.context)
    if message.arguments:
        values = {
            name: render(value, language, filter_hint) if isinstance(value, Message) else value
            for name, value in message.arguments.items()
        }
        sentence = sentence.format_map(values)

    hint = message.hint
    if hint and filter_hint:
        hint = filter_hint(hint)
    if not hint:
        return sentence
    advice = render(hint, language, filter_hint)
    return render(Message("{sentence}; {advice}", sentence=sentence, advice=advice), language)


def translate(id: str, language: str, context: str | None = None) -> str:
    """Look up the translation of a message's id, with its fields still to be filled."""
    if language == "en" or not id:
        return id
    translations = _translations(language, tuple(_packages))
    return translations.pgettext(context, id) if context else translations.gettext(id)


def catalogue(language: str) -> dict[str, str]:
    """All translations into a language. As in gettext, a key may begin with a context."""
    found: dict[str, str] = {}
    for package in reversed(_packages):
        if po_file := _po_file(language, package):
            entries = po_file.translated_entries()
            found |= {entry.msgid_with_context: entry.msgstr for entry in entries}
    return found


def users_language() -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import locale

        names.append(locale.getlocale()[0])
    chosen = next(filter(None, names), "").lower()
    is_korean = chosen.startswith("ko") and not chosen.startswith("kok")  # which is Konkani
    return "ko" if is_korean else "en"


@cache
def _translations(language: str, packages: tuple[str, ...]) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for package in packages:
        if po_file := _po_file(language, package):
            chain.add_fallback(gettext.GNUTranslations(BytesIO(po_file.to_binary())))
    return chain


@cache
def _po_file(language: str, package: str) -> Any:
    """Read a package's `locale/LANGUAGE.po`, if it has one."""
    import polib

    module_file = getattr(sys.modules.get(package), "__file__", None)
    if language not in LANGUAGES or module_file is None:
        return None
    path = os.path.join(os.path.dirname(module_file), "locale", f"{language}.po")
    return polib.pofile(path, encoding="utf-8") if os.path.isfile(path) else None
