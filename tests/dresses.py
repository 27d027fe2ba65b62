"""The ways in which people write a board down, and the slips that they make."""

import json


def each(pattern, between="", join="\n", around="{}"):
    return lambda rows: around.replace(
        "{}", join.join(pattern.format(between.join(r)) for r in rows)
    )


def blank(dress):
    """With nothing, or a space, for ice."""
    return lambda rows: dress([row.replace(".", " ") for row in rows])


def drawn(rows):
    edge = "+-" * len(rows[0]) + "+"
    inner = "\n" + "+ " * len(rows[0]) + "+\n"
    return f"{edge}\n{inner.join('|' + ' '.join(row) + '|' for row in rows)}\n{edge}"


def markdown(rows):
    first, *rest = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([first, "|---" * len(rows[0]) + "|", *rest])


DRESSES = {
    "plain": each("{}"),
    "indented": each("    {}"),
    "spaced": each("{}", " "),
    "commas": each("{}", ","),
    "commas and spaces": each("{},", ", "),
    "semicolons": each("{}", ";"),
    "tabs": each("{}", "\t"),
    "quoted cells": each('"{}"', '","'),
    "double spaced": each("{}", join="\n\n"),
    "fenced": each("{}", around="```\n{}\n```"),
    "titled": each("{}", around="My level\n{}\nAnswer: 4"),
    "sized": lambda rows: f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows),
    "commented": each("// {}"),
    "hashed": each("# {}"),
    "mailed": each("> {}", " "),
    "markdown": markdown,
    "html": each("<tr><td>{}</td></tr>", "</td><td>", around="<table>{}</table>"),
    "slashes": each("{}", join="/"),
    "matlab": each("{}", " ", "; ", "[{}]"),
    "json": json.dumps,
    "pretty json": lambda rows: json.dumps(rows, indent=1),
    "json object": lambda rows: json.dumps({"board": rows}),
    "java": each('"{}"', join=", ", around="String[] board = {{}};"),
    "lists of letters": lambda rows: str(list(map(list, rows))),
    "nested": each("[{}]", ", ", ",\n ", "[{}]"),
    "no outer brackets": each("[{}]", ",", ","),
    "strings without brackets": each('"{}",'),
    "blank cells": blank(lambda rows: each("{}", ",")(rows).replace(" ", "")),
    "blank strings": blank(json.dumps),
    "drawing": drawn,
}
STRAYS = " \t,;|*-+x?/\"'[]()\n:=~\\é"


def slipped(rng, text):
    """One slip that leaves every letter in place, or takes one away."""
    at, lines = rng.randrange(len(text)), text.split("\n")
    line = rng.randrange(len(lines))
    slips = [
        text[:at] + rng.choice(STRAYS) + text[at:],
        text[:at] + rng.choice(STRAYS) + text[at + 1 :],
        text[:at] + text[at + 1 :],
        text[:at] + text[at] + text[at:],
        "\n".join([*lines[:line], rng.choice("*-=~x") * rng.randint(2, 6), *lines[line:]]),
    ]
    return rng.choice(slips)


def random_rows(rng):
    rows, cols = rng.randint(3, 6), rng.randint(3, 6)
    if rng.random() < 0.3:
        cells = ["0", "0", *rng.choices("01", (3, 1), k=rows * cols - 3), "0"]
    else:
        cells = ["R", "G", *rng.choices(".D#_", (9, 2, 1, 1), k=rows * cols - 2)]
        rng.shuffle(cells)
    return ["".join(cells[at : at + cols]) for at in range(0, len(cells), cols)]
