"""The app's server: its guards, and that it plays by the rules."""

import json
import signal
import subprocess
from http.client import HTTPConnection

import pytest
from support import COMMAND, ENDLESS, SLIDE

import carom
from carom.formats.json.record import to_record
from carom.web import link


def call(port, method, path, body=None, **headers):
    """The status, and the last line of the answer."""
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    headers = {"Content-Type": "application/json"} | headers
    data = body if isinstance(body, bytes | None) else json.dumps(body)
    connection.request(method, path, data, headers)
    response = connection.getresponse()
    text = response.read().decode()
    connection.close()
    is_json = "json" in response.headers["Content-Type"]
    return response.status, json.loads(text.splitlines()[-1]) if is_json else text


def test_it_listens_on_loopback_only(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:{}", "Origin": "http://localhost:{}"}, 200),
        ({"Host": "other.example:{}"}, 403),
        ({"Host": "127.0.0.1"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(server, headers, status):
    headers = {name: value.format(server.server_port) for name, value in headers.items()}
    assert call(server.server_port, "GET", "/", **headers)[0] == status
    assert call(server.server_port, "POST", "/api/catalogue", {}, **headers)[0] == status


@pytest.mark.parametrize(
    "path",
    [
        "/../server.py",
        "/%2e%2e/server.py",
        "/..\\routes.py",
        "//main.js/",
        "/examples.jsonl",
    ],
)
def test_nothing_else_is_served(server, path):
    assert call(server.server_port, "GET", path)[0] == 404
    assert call(server.server_port, "POST", path, {})[0] == 404


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (b"{}", {"Content-Type": "text/plain"}, 415),
        (None, {"Content-Length": "3000000"}, 413),
        (None, {"Content-Length": "-1"}, 411),
        (b"{", {}, 400),
        (b"[" * 100_000, {}, 400),
        (b"[]", {}, 400),
        ({"text": 7}, {}, 400),
        ({"text": json.dumps(ENDLESS | {"rows": 5000, "robots": {"red": [0, 0]}})}, {}, 400),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_gets_a_message(server, body, headers, status):
    code, answer = call(server.server_port, "POST", "/api/read", body, **headers)
    assert code == status
    assert answer["error"]


def test_text_is_never_taken_for_a_path(server, tmp_path):
    (file := tmp_path / "board.txt").write_text("R.G")
    for key in ("text", "link"):
        assert call(server.server_port, "POST", "/api/read", {key: str(file)})[0] == 400


@pytest.mark.parametrize(("limit", "amount"), [("SECONDS", 0.2), ("MEGABYTES", 8)])
def test_a_search_is_bounded(server, monkeypatch, limit, amount):
    monkeypatch.setattr(f"carom.web.request.{limit}", amount)
    _, answer = call(server.server_port, "POST", "/api/solve", {"puzzle": ENDLESS})
    assert answer["stopped"] == {"SECONDS": "time", "MEGABYTES": "memory"}[limit]


def test_an_illegal_move_is_refused(server):
    body = {"puzzle": to_record(carom.parse(SLIDE)), "moves": [1, 1]}
    code, answer = call(server.server_port, "POST", "/api/view", body)
    assert (code, answer["error"]) == (
        400,
        "move 2 is illegal: red cannot move down: a block is in the way",
    )


def test_the_command_prints_its_address_and_opens_the_input():
    command = [*COMMAND, "play", "R.G", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        port = int(child.stdout.readline().split("http://127.0.0.1:")[1].split("/")[0])
        _, answer = call(port, "POST", "/api/first", {})
        child.send_signal(signal.SIGINT)
    assert carom.parse(answer["puzzles"][0]) == carom.parse("R.G")
    assert child.returncode == 130


def test_a_port_in_use_gets_a_clear_message(cli, server):
    code, _, err = cli("play", "--no-browser", f"--port={server.server_port}")
    assert (code, err) == (
        2,
        f"carom: port {server.server_port} is in use; choose another with --port\n",
    )


@pytest.mark.filterwarnings("error")
def test_a_link_opens_in_either_base64_alphabet():
    puzzle = carom.parse("0765+42+2E21BD0F+93")
    token = link.write(puzzle)
    assert {"-", "_"} <= set(token)
    assert link.read(token) == link.read(token.replace("-", "+").replace("_", "/")) == puzzle


def test_the_server_runs_no_program_that_it_is_sent(server, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\ndef solution(board): return 1"
    body = json.dumps({"text": code, "problem": "169199", "runs": ["python"]})
    connection = HTTPConnection("127.0.0.1", server.server_port, timeout=60)
    connection.request("POST", "/api/judge", body, {"Content-Type": "application/json"})
    question = next(line for line in connection.getresponse() if b'"question"' in line)
    connection.close()
    assert b"def solution" in question  # It asks the page to run the program.
    assert not (tmp_path / "ran").exists()
