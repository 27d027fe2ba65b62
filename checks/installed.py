"""Does each of Carom's main jobs with an installed copy. The argument says which kernels it has."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SOLUTIONS = EXAMPLES.with_name("tests") / "solutions"
COMMAND = [sys.executable, "-m", "carom"]


def expect(wanted, *arguments):
    run = subprocess.run([*COMMAND, *arguments], capture_output=True, cwd=folder, encoding="utf-8")
    if wanted not in run.stdout:
        sys.exit(f"carom {arguments[0]} did not print {wanted!r}:\n{run.stdout}{run.stderr}")


with tempfile.TemporaryDirectory() as folder:
    expect(f"({sys.argv[1]} kernels)", "--version")
    expect("7\n7\n", "solve", "-q", "--jobs=2", EXAMPLES / "slide.txt", EXAMPLES / "pivot.json")
    expect("6\n", "solve", "-q", "A439+40+C7079289+39")
    expect("4\n", "solve", "-q", "--rules=walk", "--breaks=1", "S.X/.XX/X.E")
    expect("오답", "judge", "--lang=ko", "--no-cache", EXAMPLES / "faulty_solution.py")
    expect("PASS", "judge", "--no-cache", "--problem=2178", SOLUTIONS / "2178.cpp")
    expect("4\n", "solve", "-q", "1A 2D 3B 4C red=0,0 green=3,4 blue=5,5 target=red-circle")
    expect("ok: 24 moves", "check", EXAMPLES / "pack.jsonl")
    expect('"counted"', "census", "--json", "--legend=1=helper", "R../.1./..G")
    expect('"traps": 4', "analyze", "--json", EXAMPLES / "level.txt")
    expect('"optimal": 9', "generate", "slide", "--moves=9")
    Path(folder, "korean.json").write_bytes('{id: "레벨", board: ["R.G"]}'.encode("cp949"))
    expect("레벨", "solve", "korean.json")
    expect("", "draw", EXAMPLES / "slide.txt", "-o", "a.gif")
    assert Path(folder, "a.gif").read_bytes().startswith(b"GIF")
    expect("", "convert", EXAMPLES / "slide.txt", "-o", "a.ldtk")
    expect("7\n", "solve", "-q", "a.ldtk")
    listing = "import carom.judge.processes.languages as l; print(*map(str, l.HARNESS.iterdir()))"
    endings = subprocess.check_output([sys.executable, "-c", listing], cwd=folder, text=True)
    assert {".py", ".cjs", ".cpp", ".java"} <= {Path(name).suffix for name in endings.split()}

    serve = [*COMMAND, "play", "--port=0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, cwd=folder, text=True) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            fetch = build_opener(ProxyHandler({})).open
            assert all(fetch(url + file).read() for file in ("", "main.js", "style.css"))
            asking = Request(f"{url}api/catalogue", b"{}", {"Content-Type": "application/json"})
            assert json.load(fetch(asking))["examples"]
        finally:
            server.kill()
print(f"Python {sys.version.split()[0]}, {sys.argv[1]}: every job works")
