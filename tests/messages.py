"""Collects all that Carom says to a person. Run as a script, it updates the Korean catalogue."""

import json
import re
from importlib import import_module

from babel.messages import pofile
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from support import ROOT

from carom.cli import COMMANDS
from carom.cli.usage import description_of
from carom.contests import problems
from carom.games.walk.rules import JUMPS
from carom.judge import messages as judge_messages
from carom.model.puzzle import ANY, COLORS
from carom.rules import rule_sets
from carom.web.routes import PACKS

SOURCE = ROOT / "src/carom"
KOREAN = SOURCE / "locale/ko.po"


def in_python():
    """The id of each `Message(...)` and `say(...)`. The judge's `say` takes a key instead."""
    for file in sorted(SOURCE.rglob("*.py")):
        is_judge = "judge" in file.relative_to(SOURCE).as_posix()
        keywords = {"Message": (1,)} if is_judge else {"Message": (1,), "say": (1,)}
        yield from (found[1] for found in extract_from_file("python", file, keywords))


def in_page():
    files = [*sorted((SOURCE / "web/static").iterdir()), *sorted(ROOT.glob("site/*.js"))]
    page = "".join(file.read_text("utf-8") for file in files)
    return re.findall(r'(?:\bsay\(\s*|data-text=|data-label=)"([^"]+)"', page)


def declared_by(rules):
    yield from (rules.aim, rules.title, *(drafts.title for drafts in rules.kinds().values()))
    for tile in rules.tiles:
        yield from (tile.help, tile.label, tile.label.lower(), tile.name.replace("_", " "))
    robots = rules.robot_counts[0]
    blank = rules(next(iter(rules.kinds().values()))(rules, 4, 4, robots, {}).blank())
    states = [blank.start, *(step.state for _, step in blank.steps(blank.start))]
    buttons = (blank.button(state, action) for state in states for action in blank.actions)
    yield from (button.label or button.word for button in buttons)
    for option in rules.options:
        yield from (option.label, option.help)


def everything():
    """Each message's context, which is mostly None, and its id."""
    own_problems = [each for each in problems() if type(each).__module__.startswith("carom.")]
    mistakes = [mistake for problem in own_problems for mistake in problem.mistakes()]
    ids = [*in_python(), "ice", "helper"]  # the two words of a legend that name no tile
    for name in COMMANDS:
        description = description_of(import_module(f"carom.cli.{name}").__doc__)
        ids.append(description.arguments.get("item0", description))
    ids += [jump.label for jump in JUMPS]
    ids += [text for rules in rule_sets(installed=False) for text in declared_by(rules)]
    ids += [*judge_messages.SENTENCES.values(), *(mistake.text for mistake in mistakes)]
    ids += [*(problem.title for problem in own_problems), *in_page()]

    examples = (SOURCE / "web/examples.jsonl").read_text("utf-8").splitlines()
    by_context = {
        None: ids,
        "robot": (*COLORS, ANY),
        "example": [*(json.loads(line)["id"] for line in examples), *PACKS],
        **{word: [m.details[word] for m in mistakes if m.details] for word in judge_messages.WORDS},
    }
    found = ((context, str(id)) for context, ids in by_context.items() for id in ids if id)
    return list(dict.fromkeys(found))


def update():
    """Add each new message with an empty translation, and drop those that are no longer said."""
    with KOREAN.open("rb") as file:
        old = pofile.read_po(file)
    new = Catalog()
    for context, id in everything():
        known = old.get(id, context)
        new.add(id, known.string if known else "", context=context).flags.clear()
    with KOREAN.open("wb") as file:
        file.write(HEADER.encode())
        pofile.write_po(file, new, width=0, omit_header=True)
    print(f"{sum(not message.string for message in new if message.id)} messages lack a translation")


HEADER = """\
# Carom in Korean. `make messages` updates the list of messages.
msgid ""
msgstr ""
"Language: ko\\n"
"Content-Type: text/plain; charset=UTF-8\\n"

"""

if __name__ == "__main__":
    update()
