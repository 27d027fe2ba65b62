"""A learner's file: its text, its language, and how it takes its input."""

import re
from pathlib import Path
from typing import NamedTuple

from carom.formats.encoding import check_is_text, decode
from carom.formats.text import Text
from carom.judge.messages import Refusal
from carom.model.errors import PuzzleError, printable
from carom.model.messages import system_reason

MAX_BYTES = 2**20
ENDINGS = {
    "python": (".py", ".py3", ".pyw"),
    "js": (".js", ".mjs", ".cjs"),
    "cpp": (".cpp", ".cc", ".cxx", ".c++", ".cp"),
    "java": (".java",),
}
TITLES = {"python": "Python", "js": "JavaScript", "cpp": "C++", "java": "Java"}
UNSUPPORTED = {".kt": "Kotlin", ".kts": "Kotlin", ".swift": "Swift", ".go": "Go", ".rs": "Rust"}
UNSUPPORTED |= {".cs": "C#", ".rb": "Ruby", ".scala": "Scala", ".php": "PHP", ".ts": "TypeScript"}
OPENINGS = {  # for a file whose ending says nothing
    "python": r"(?m)^\s*def\s+\w+\s*\(.*:|^(?:import sys\b|from \w+ import )|\binput\(\)\.split",
    "js": r"\bfunction\s+\w+\s*\(|\b(?:const|let|var)\s+\w+\s*=\s*(?:function|\()|\brequire\(",
    "cpp": r"#\s*include\s*<",
    "java": r"\b(?:solution\w*|main)\s*\(\s*(?:String|int)\s*\w*\s*\[",
}
READS = {
    "python": r"\binput\b|\bstdin\b|\bopen\(|\bos\.read\(|\bfileinput\b",
    "js": r"\bread(?:File)?Sync\b|\bstdin\b|\breadline\b",
    "cpp": r"\b(?:cin|stdin|scanf(?:_s)?|getchar\w*|ifstream)\b|\bread\s*\(\s*0",
    "java": r"\bSystem\s*\.in\b|\bFile(?:Reader|InputStream|Descriptor)?\b",
}
NAME = r"(<name>(?:\d+|_\w+)?)"
DEFINITIONS = {
    "python": rf"(?m)\bdef\s+{NAME}\s*\((?!\s*\))|^{NAME}\s*=",
    "js": rf"\b{NAME}\s*(?:\([^()]+\)\s*\{{|[=:](?!=|\s*\(\s*\)))",
}
TYPED_DEFINITION = (
    rf"\b(?:int|long|auto|Integer|ll|short|size_t|bool|[Bb]oolean)\s+{NAME}\s*\((?!\s*\))"
)
DATA_FILE = r"""["'`][^"'`\n]{0,200}\.(?:txt|in|out)["'`]"""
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
        return self._tokens.sub(lambda found: found["string"] or " ", self.text)

    @property
    def comments(self) -> str:
        return "\n".join(
            found[0] for found in self._tokens.finditer(self.text) if not found["string"]
        )

    @property
    def bare(self) -> str:
        """The text with spaces in place of its comments and strings, so that offsets hold."""
        return self._tokens.sub(lambda found: blanked(found[0]), self.text)

    def functions(self, name: str) -> list[str]:
        """Those with a parameter that it defines under that name, or as `name2` or `name_bfs`."""
        definition = DEFINITIONS.get(self.language, TYPED_DEFINITION)
        found = re.findall(definition.replace("<name>", re.escape(name)), self.bare)
        return list(dict.fromkeys("".join(groups) for groups in found))

    @property
    def reads_input(self) -> bool:
        return bool(re.search(READS[self.language], self.code))

    @property
    def data_files(self) -> list[str]:
        """The names in its code of files such as `input.txt`."""
        strings = (found["string"] for found in self._tokens.finditer(self.text))
        return [text[1:-1] for text in strings if text and re.fullmatch(DATA_FILE, text)]

    @property
    def _tokens(self) -> re.Pattern[str]:
        return re.compile(
            f"{COMMENTS.get(self.language, C_COMMENT)}|(?P<string>{STRING}|`[^`]*+`?)"
        )


def blanked(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def read_source(path: Path) -> Source:
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal("unreadable", file=name, cause=system_reason(error)) from None
    if len(data) > MAX_BYTES:
        raise Refusal("too long", file=name)
    return source_of(path, decode(data, errors="replace"))


def source_of(path: Path, text: str) -> Source:
    name = printable(str(path))
    if language := UNSUPPORTED.get(path.suffix.lower()):
        raise Refusal("unsupported language", file=name, language=language)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    # A copy from a web page or a blog brings these, and no compiler takes them for spaces.
    text = text.replace("\xa0", " ").replace("\u200b", "")
    try:
        check_is_text(Text(text))
    except PuzzleError as error:
        error.source = name
        raise
    by_ending = [language for language in ENDINGS if path.suffix.lower() in ENDINGS[language]]
    found = by_ending or [language for language in OPENINGS if re.search(OPENINGS[language], text)]
    if len(found) != 1:
        raise Refusal("unknown language", file=name)
    return Source(path.absolute(), text, found[0])
