"""Feeds damaged input to every reader and to the server. Arguments: seconds, and a first seed.

The only outcomes allowed are a result or a PuzzleError, within the caps on time and memory.
"""

import json
import random
import re
import resource
import signal
import socket
import sys
import tempfile
import threading
import time
import zlib
from base64 import b64decode, b64encode, urlsafe_b64encode
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from mutants import SOLUTIONS
from support import EXAMPLES, PIVOT, SLIDE, records

import carom
from carom.contests import problems
from carom.design.order import Order
from carom.formats import reading
from carom.formats.encoding import decode
from carom.formats.json.record import to_record
from carom.formats.table import READ_FORMATS, WRITE_FORMATS
from carom.judge import identify
from carom.judge.processes import rewriting
from carom.judge.running import Call
from carom.judge.source import read_source
from carom.web import link, ordering, request, routes
from carom.web.server import Server

SECONDS_EACH, MEGABYTES = 10, 3000
GAME = "679C+52+2E21860FBF+C6"  # an easy one, as writing it for ASP solves it
TOOLS = (
    "blocks",
    "walls",
    "barriers",
    "levers",
    "teleporters",
    "one_way",
    "robot",
    "goal",
    "erase",
)
TEMPLATES = [b"DDDDD\nDR??D\nD?>?G\nDT?TD", b"00??\n?1??\n????", b'["Q??", "?_?", "??F"]']
LEGENDS = [record for record in records("inputs.jsonl") if record.get("legend")]
WORDS = [
    *(b"-1", b"0", b"1e999", b"NaN", b"9" * 12, b"9" * 5000, b"null", b"true", b"[]", b"{}", b'""'),
    *(
        b"\\ud800",
        b"\\u0000",
        b"\xff\xfe",
        b"\xef\xbb\xbf",
        b"\r",
        b"\n\n",
        b"\x1b[2J",
        b"//",
        b"/*",
    ),
    *(char.encode() for char in "[](){}\"',:;#@+!%|.RGDTQ>v?*=-²٣…→위"),
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    3,
    17,
    2**31,
    10**30,
    1.5,
    float("inf"),
    "",
    "any",
    "red",
    "\ud800",
    "²",
]
VALUES += [
    [],
    {},
    [[]],
    [0],
    [0, 0],
    [-1, 2],
    [[0, 0], [0, 1]],
    [0, 0, "up"],
    [{}],
    [[0, 0, 9]],
    "pivot",
]
PUZZLES = [carom.parse(s) for s in (SLIDE, PIVOT, GAME, EXAMPLES / "everything.json", "R_oF")]
PUZZLES += [
    carom.parse("1A 2D 3B 4C red=0,0 green=3,4 blue=5,5 target=red-circle"),
    carom.parse("Q.T>/.vD./T.<G"),
    carom.parse("S.X/.L./X.E", rules="walk").replace(breaks=1, bend_price=2),
    carom.parse("S.X/.L./X.E", rules="walk"),
    carom.parse("#####/#R.B#/#.#O#/#####", rules="tilt"),
    carom.parse("B001/B000/B000/0EEE", rules="log"),
    carom.parse("R../.#G", rules="heading").replace(arrival="left"),
]


def texts():
    found = [record["text"] for record in records("pastes.jsonl") + records("inputs.jsonl")]
    for puzzle in (*PUZZLES, PUZZLES[2].replace(must_turn=False)):
        for to in WRITE_FORMATS:
            with suppress(carom.PuzzleError):
                found.append(carom.convert(puzzle, to))
    found.append("\n".join(map(carom.convert, PUZZLES)))
    return [text.encode(errors="replace") for text in found if len(text) > 8]


TEXTS = texts()
MOVES = [b"down left up", b"red:down blue:left", b"cw@0,1 ccw@2,3", "1. 아래 → 위".encode(), b"DLU"]
MOVES += [b"(go robot-1 north)\n; cost = 1", b"go(red,east,1). go(blue,south,2)."]
MOVES += [json.dumps(carom.solve(PIVOT).to_json()).encode()]


def damaged(rng, data):
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        start = rng.randint(0, len(data))
        end = min(len(data), start + rng.choice([0, 0, 1, 1, 3, 20, 2000]))
        if rng.random() < 0.3 and (tokens := list(re.finditer(rb"[\w-]+", data[:9999]))):
            start, end = rng.choice(tokens).span()
        piece = rng.choice([b"", rng.randbytes(1), *rng.sample(WORDS, 3), data[start:end][:40] * 2])
        piece = rng.choice(TEXTS)[-rng.randint(1, 60) :] if rng.random() < 0.1 else piece
        data = (
            data[:start]
            + piece * (rng.choice([50, 3000]) if rng.random() < 0.03 else 1)
            + data[end:]
        )
    return data[:200_000]


def twisted(rng, value):
    """A JSON value with one part dropped or replaced."""
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        copy = value.copy()
        key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        copy[key] = twisted(rng, copy[key])
        if rng.random() < 0.1:
            del copy[key]
        return copy
    return rng.choice(VALUES)


def use(puzzle):
    """Whatever was read can be written and searched."""
    if len(puzzle.board.cells) < 10_000:
        assert carom.parse(carom.convert(puzzle)) == puzzle
        carom.solve(puzzle, time_limit=0)
        for to in WRITE_FORMATS:
            with suppress(carom.PuzzleError):
                carom.convert(puzzle, to)


def read_file(data, format=None, legend=None):
    for entry in list(
        reading.entries_of_stream(
            BytesIO(data), "input", reading.read_options(format, None, legend)
        )
    )[:5]:
        str(entry) if isinstance(entry, carom.PuzzleError) else use(entry)


def read_source_file(data):
    with tempfile.TemporaryDirectory() as folder:
        for name in ("a.py", "a.cpp", "a"):
            Path(folder, name).write_bytes(data)
            source = read_source(Path(folder, name))
            identify.named_in(source, problems()), identify.number_in(source)
            [identify.clues_for(problem, source) for problem in problems()]
            rewriting.for_java(source, Call(None if source.reads_input else "solution"))


def read_contest_input(data, problem):
    for entry in list(problem.entries(decode(data)))[:5]:
        str(entry) if isinstance(entry, carom.PuzzleError) else problem.allows(entry)


def a_contest_input(rng):
    problem = rng.choice(problems())
    given = rng.choice(problem.examples)[0]
    text = rng.choice([problem.text_of(problem.parse(given)), json.dumps({"input": given})])
    return read_contest_input, damaged(rng, text.encode()), problem


def a_file(rng):
    return read_file, damaged(rng, rng.choice(TEXTS)), rng.choice([None] * 20 + [*READ_FORMATS])


def a_map(rng):
    record = json.loads(carom.convert(rng.choice(PUZZLES), rng.choice(["tmj", "ldtk"])))
    part = rng.choice([record, *record.get("layers", ()), *record.get("levels", ())])
    part[key] = twisted(rng, part[key := rng.choice(list(part))])
    return read_file, json.dumps(record, default=str).encode()


def a_legend(rng):
    record = rng.choice(LEGENDS)
    given = [record["text"].encode(), record["legend"].encode()]
    given[which] = damaged(rng, given[which := rng.randrange(2)])
    return read_file, given[0], None, given[1].decode(errors="replace")


def a_template(rng):
    def order(data, kind, symmetry):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "room.txt")).write_bytes(data)
            use(Order(kind, like=file, symmetry=symmetry).sample)

    data = damaged(rng, rng.choice(TEMPLATES))[:2000]
    return (
        order,
        data,
        rng.choice(["slide", "slide", "pivot"]),
        rng.choice([None, "mirror", "turn"]),
    )


def a_value(rng):
    value = rng.choice([SLIDE, PIVOT, {"board": SLIDE, "id": 1}, *map(to_record, PUZZLES)])
    return lambda value: use(carom.parse(value)), twisted(rng, twisted(rng, value))


def a_dump(rng):
    """Damaged inside, under a checksum that holds."""
    parts = carom.convert(PUZZLES[2], "dump").split("!")
    data = bytearray(zlib.decompress(b64decode(parts[3])[4:]))
    for _ in range(rng.randint(1, 3)):
        data[rng.choice([rng.randrange(30), rng.randrange(len(data)), -rng.randint(1, 250)])] = (
            rng.choice([0, 1, 4, 127, 255])
        )
    data = data[: rng.choice([None, None, rng.randrange(len(data))])]
    body = b64encode(len(data).to_bytes(4) + zlib.compress(data))
    return read_file, f"!{parts[1]}!{zlib.crc32(body):08X}!{body.decode()}!".encode()


def a_link(rng):
    inner = urlsafe_b64encode(zlib.compress(damaged(rng, carom.convert(PUZZLES[3]).encode())))
    token = rng.choice([b"1." + inner, damaged(rng, link.write(PUZZLES[0]).encode())])
    return link.read, token.decode(errors="replace")


def some_moves(rng):
    puzzle = rng.choice(PUZZLES)
    moves = (
        damaged(rng, rng.choice(MOVES))
        if rng.random() < 0.8
        else twisted(rng, json.loads(MOVES[-1]))
    )
    return lambda moves: carom.verify(puzzle, moves, time_limit=0), moves


def a_solution(rng):
    return read_source_file, damaged(rng, rng.choice(sorted(SOLUTIONS.glob("*.*"))).read_bytes())


def a_request(rng, server):
    body = {"puzzle": to_record(rng.choice(PUZZLES[:2] + PUZZLES[3:])), "moves": [], "route": [3]}
    route = rng.choice([*routes.QUICK, *routes.SEARCHES, "view", "view", "export"])
    body = {
        "read": {rng.choice(["text", "link", "data"]): b64encode(b"R.G").decode()}
        | {"name": "a", "rules": "slide", "legend": "O=block"},
        "generate": {"kind": "slide", "size": "4x4", "moves": "3", "robots": 1, "unique": True}
        | rng.choice(
            [
                {"count": 2, "ramp": True, "lean": True, "catching_goal": True},
                {"symmetry": "turn", "tiles": ["teleporter"], "options": {"must_turn": True}},
                {"like": "R???/????/??D?/????"},
            ]
        ),
        "edit": {"puzzle": body["puzzle"]}
        | rng.choice(
            [
                {"rows": 3, "cols": 4},
                {"options": {"must_turn": True, "breaks": 1}},
                {"tool": "move", "cells": [[0, 0], [1, 1]]},
                {"tool": rng.choice(TOOLS), "cells": [[1, 1], [0, 2]], "side": 0, "color": "blue"},
            ]
        ),
        "blank": {"rules": "log"},
        "words": {"language": "ko"},
        "deal": {"puzzle": to_record(PUZZLES[5]), "quarter": "2D", "corner": 1, "robots": 5},
        "view": body | {"traps": [[0, 0]], "distances": [[0, 0, 1]], "theme": "dark"},
        "export": body | {"to": rng.choice(["svg", "txt", "png", "dump"]), "solution": True},
    }.get(route, body)
    data = json.dumps(twisted(rng, body)).encode()
    head = f"POST /api/{route} HTTP/1.1\r\nHost: 127.0.0.1:{server.server_port}\r\n"
    head += f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n"
    message = head.encode() + data

    def send(message):
        with (
            socket.create_connection(server.server_address) as connection,
            suppress(OSError),
        ):
            connection.sendall(message)
            connection.shutdown(socket.SHUT_WR)
            while connection.recv(2**16):
                pass
        if server.faults:
            raise server.faults.pop()

    return send, damaged(rng, message) if rng.random() < 0.3 else message


class WatchedServer(Server):
    faults = []  # noqa: RUF012

    def handle_error(self, request, client_address):
        if not isinstance(error := sys.exception(), ConnectionError):
            self.faults.append(error)


def findings(seeds, server):
    """Each failure, with the seed and the input that led to it."""
    makers = (
        [a_file] * 6 + [a_value, a_map] * 2 + [a_legend, a_template, a_dump, a_link, some_moves]
    )
    makers += [a_solution, a_contest_input]
    makers += [lambda rng: a_request(rng, server)] * 2
    for seed in seeds:
        work, *given = makers[seed % len(makers)](random.Random(seed))
        try:
            with suppress(carom.PuzzleError):
                work(*given)
        except Exception as error:
            yield seed, error, ascii(given)[:300]


def serving():
    server = WatchedServer(0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def main(seconds=120, first=0):
    def too_slow(*_):
        raise TimeoutError(f"over {SECONDS_EACH} s")

    def seeds():
        nonlocal seed
        while time.monotonic() < deadline:
            signal.alarm(SECONDS_EACH)
            yield (seed := seed + 1)
        signal.alarm(0)

    signal.signal(signal.SIGALRM, too_slow)
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 2**20,) * 2)
    request.SECONDS = ordering.GENERATE_SECONDS = 0.2
    seed, deadline, kinds = first, time.monotonic() + seconds, set()
    for failed, error, given in findings(seeds(), serving()):
        last = error.__traceback__
        while last.tb_next:
            last = last.tb_next
        if (place := f"{last.tb_frame.f_code.co_filename}:{last.tb_lineno}") not in kinds:
            kinds.add(place)
            print(f"seed {failed}: {error!r:.150} at {place}\n    {given}")
    print(f"{seed - first:,} inputs, {len(kinds)} kinds of finding")
    sys.exit(bool(kinds))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
