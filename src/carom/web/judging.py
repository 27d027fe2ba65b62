"""The judge, for the page. It runs no code here: it asks the page to run each board in a sandbox.

A question has the harness's `request`, the `input`, and the `seconds` to wait. The first has a
`program` to start instead. The page's reply has the harness's `lines`, and may have `output`,
`log`, `seconds` and `is_late`.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from carom.contests.sites import Limits
from carom.formats.json.record import to_record
from carom.judge.harnessed import STATEMENT_SECONDS, Harnessed, Reply
from carom.judge.messages import say
from carom.judge.running import Call, Outcome
from carom.judge.source import Source, source_of
from carom.judge.verdict import Wishes, judge
from carom.judge.wording import Part, Wording
from carom.model.messages import Message
from carom.pictures.rendering import render
from carom.web.request import Request

Json = dict[str, Any]

ENDINGS = {"python": ".py", "js": ".js", "cpp": ".cpp", "java": ".java"}
HARNESS_FILES = {
    "python": ("carom_shared.py", "carom_watch.py", "call.py", "program.py", "browser.py"),
    "js": ("text.cjs", "watch.cjs", "call.cjs", "browser.cjs"),
}
# How many times as long a program takes in a browser. Python runs there as WebAssembly.
SLOWNESS = {"python": 3, "js": 1}
LEAST_WAIT = 1.0  # The browser has only the clock, and other work may hold a short run up.


class Worker:
    """A harness in the page's sandbox."""

    def __init__(self, ask: Callable[[Json], Json], slowness: int, question: Json) -> None:
        self._ask, self._slowness = ask, slowness
        self.seconds = 0.0
        self.reply: Json = {}
        self._replies: deque[Reply] = deque()
        self.send(question, STATEMENT_SECONDS)

    def send(self, question: Json, seconds: float) -> None:
        self.reply = self._ask(question | {"seconds": max(LEAST_WAIT, seconds * self._slowness)})
        self.seconds += float(self.reply.get("seconds", 0)) / self._slowness
        self._replies = deque(Reply(*str(line).split(" ", 1)) for line in self.reply["lines"])

    def receive(self, seconds: float) -> Reply:
        if self._replies:
            return self._replies.popleft()
        return Reply("timeout" if self.reply.get("is_late") else "exit")

    def close(self) -> None:
        """The page ends a worker that is late, and the one before when it starts another."""


class Sandboxed(Harnessed[Worker]):
    def __init__(
        self,
        ask: Callable[[Json], Json],
        source: Source,
        call: Call,
        limits: Limits,
        is_watched: bool,
    ) -> None:
        self._ask, self._source, self._call = ask, source, call
        super().__init__(call, limits, one_board=False)

    def _connect(self) -> Worker:
        language = self._source.language
        program = {"language": language, "text": self._source.text, "stuck": self.stuck}
        question = {"program": program | self._call._asdict()}
        return Worker(lambda q: self._ask(q | {"slot": id(self)}), SLOWNESS[language], question)

    def _send(self, child: Worker, request: str, text: str, seconds: float) -> None:
        child.send({"request": request, "input": text}, seconds)

    def _read(self, child: Worker, name: str) -> str:
        return str(child.reply.get(name, ""))

    def _ending(self, child: Worker) -> Outcome:
        return Outcome("crash", Message("the program ended without an answer"))


def harness(request: Request) -> Json:
    """The texts that the sandbox needs in order to run a program of that language."""
    folder = files("carom.judge").joinpath("harness")
    names = HARNESS_FILES.get(request.get("of", ""), ())
    return {"files": {name: folder.joinpath(name).read_text("utf-8") for name in names}}


def judged(request: Request) -> Json:
    """The report in parts, or else the command for a language that the page `runs` not."""
    language, problem = request.get("language", "en"), request.get("problem", "")
    ending = ENDINGS.get(request.get("written_in", ""), "")
    source = source_of(Path(f"solution{ending}"), request.get("text", ""))
    name = f"solution{ENDINGS[source.language]}"
    if source.language not in HARNESS_FILES or source.language not in request.get("runs", [""]):
        return {"command": f"carom judge {name}", "name": name}

    def progress(step: str, count: int) -> None:
        if step != "trying" or count % 20 == 0:
            request.tell({"progress": say(step, language, count=count)})

    source = source._replace(path=Path(name))
    report = judge(source, Wishes(problem or None), partial(Sandboxed, request.ask), progress)
    parts = Wording(report, source, language).parts()
    return {"verdict": report.verdict, "parts": [_shown(part, request) for part in parts]}


def _shown(part: Part, request: Request) -> Json:
    kind, value = part
    if kind in ("board", "step"):
        picture = render([value], "svg", request.get("theme", "light")).decode()
        return {"kind": kind, "svg": picture, "puzzle": to_record(value.rules.puzzle)}
    if kind == "route":
        label, words = value
        return {"kind": "text", "text": " ".join([label, *words])}
    return {"kind": kind, "text": value}
