"""S-expressions, as PDDL writes them: in either letter case, with comments after a semicolon."""

import re
from typing import NamedTuple

from carom.formats.text import Text
from carom.model.messages import Message

MAX_DEPTH = 20


class Form(NamedTuple):
    """A bracketed list: where it opens, its bare words, the lists inside it, and its end."""

    at: int
    words: list[str]
    forms: list["Form"]
    end: int = 0

    @property
    def head(self) -> str:
        return self.words[0] if self.words else ""


def read_forms(source: Text) -> list[Form]:
    """The outermost lists. Words outside them are left aside."""
    stack = [Form(0, [], [])]
    for token in re.finditer(r";[^\n]*+|[()]|[^\s();]++", source.text):
        if token[0] == "(":
            if len(stack) > MAX_DEPTH:
                raise source.error(token.start(), Message("this is nested too deeply"))
            stack.append(Form(token.start(), [], []))
        elif token[0] == ")":
            if len(stack) == 1:
                raise source.error(token.start(), Message("this bracket closes nothing"))
            form = stack.pop()._replace(end=token.end())
            stack[-1].forms.append(form)
        elif token[0][0] != ";":
            stack[-1].words.append(token[0].lower())
    if len(stack) > 1:
        raise source.error(
            stack[-1].at,
            Message("this bracket is not closed", hint=Message("is the text cut off?")),
        )
    return stack[0].forms
