"""S-expressions, as PDDL writes them: in either letter case, with comments after a semicolon."""

import re
from typing import NamedTuple

from carom.formats.paste import Text

MAX_DEPTH = 20


class Form(NamedTuple):
    """A bracketed list: where it opens, its bare words, and the lists inside it."""

    at: int
    words: list[str]
    forms: list["Form"]

    @property
    def head(self) -> str:
        return self.words[0] if self.words else ""


def read_forms(source: Text) -> list[Form]:
    """The outermost lists. Words outside them are left aside."""
    stack = [Form(0, [], [])]
    for token in re.finditer(r";[^\n]*+|[()]|[^\s();]++", source.text):
        if token[0] == "(":
            if len(stack) > MAX_DEPTH:
                raise source.error(token.start(), "this is nested too deeply")
            stack[-1].forms.append(form := Form(token.start(), [], []))
            stack.append(form)
        elif token[0] == ")":
            if len(stack) == 1:
                raise source.error(token.start(), "this bracket closes nothing")
            stack.pop()
        elif token[0][0] != ";":
            stack[-1].words.append(token[0].lower())
    if len(stack) > 1:
        raise source.error(stack[-1].at, "this bracket is not closed; is the text cut off?")
    return stack[0].forms
