"""How a file of each language is compiled and started, with the machine's own tools."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from carom.judge.messages import Refusal
from carom.judge.processes.child import Child
from carom.judge.processes.rewriting import for_java, with_data_files
from carom.judge.running import Call, LoadError
from carom.judge.source import Source
from carom.model.messages import Message

HARNESS = Path(__file__).parent.with_name("harness")
COMPILE_SECONDS, COMPILE_MEGABYTES = 120, 4096
# A global named `visit` or `size` compiles under one standard and not under the next.
CPP_STANDARDS = ("gnu++17", "gnu++20", "gnu++14")
# Java names its class files in the locale's encoding.
UTF_8 = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}
# A shim such as pyenv's is slow to start, and picks a Python by the folder that it starts in. So it
# is asked once, in the current folder, for the interpreter itself.
WHERE = "import os, sys; sys.version_info < (3, 8) or os.write(1, os.fsencode(sys.executable))"


class Build(NamedTuple):
    """How to start a harness. `find_line` looks into a crash that named no line."""

    command: Callable[[float], list[str | Path]]  # for a memory limit in megabytes
    settings: Mapping[str, str] = {}
    one_board: bool = False  # whether a process ends after its first board
    can_profile: bool = False
    find_line: Callable[[str], tuple[int, str] | None] | None = None


def build(source: Source, call: Call, folder: Path, is_watched: bool) -> Build:
    """Prepare a copy of the file, to call its function or to run it whole."""
    function = call.function
    if source.language == "cpp":
        return _cpp(source, call, folder, is_watched)
    if source.language == "java":
        return _java(source, call, folder)
    copy, harness = folder / "learner.txt", HARNESS / ("call" if function else "program")
    copy.write_text(source.text, "utf-8")
    arguments: list[str | Path] = [copy, source.path, function or "main"]
    if source.language == "js":
        node = _tool("Node.js", "node", "nodejs")
        script = [harness.with_suffix(".cjs"), *arguments]
        return Build(lambda megabytes: [node, f"--max-old-space-size={megabytes:.0f}", *script])
    command: list[str | Path] = [_python(), "-B", harness.with_suffix(".py"), *arguments]
    settings = {"PYTHONHASHSEED": "0", "CAROM_IMPORTS_LIBRARY": "1" if call.imports_library else ""}
    return Build(lambda megabytes: command, settings, can_profile=True)


def _python() -> str:
    """The learner's own, which has their packages, unless it is too old for the harness."""
    # Windows keeps a `python3` on the PATH that only opens its store.
    for found in filter(
        None, map(shutil.which, () if sys.platform == "win32" else ("python3", "python"))
    ):
        with suppress(OSError, subprocess.SubprocessError):
            asked = subprocess.run([found, "-S", "-c", WHERE], capture_output=True, timeout=10)
            interpreter = os.fsdecode(asked.stdout)
            if os.path.isfile(interpreter):
                return interpreter
    return sys.executable


def _tool(title: str, *names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return os.path.abspath(found)
    raise Refusal(f"no {title}", names=", ".join(names))


def _compile(
    command: Sequence[str | Path], folder: Path, settings: Mapping[str, str] | None = None
) -> LoadError | None:
    with Child(command, folder, COMPILE_MEGABYTES, 4 * COMPILE_SECONDS, settings) as compiler:
        ending = compiler.receive(COMPILE_SECONDS).kind
        if ending != "exit":
            return LoadError(None, Message("the compiler was stopped ({cause})", cause=ending))
        if compiler.exit_code() == 0:
            return None
        output = compiler.printed_text()
    if found := re.search(r"(?im)^\S*learner\.\w+:(\d+):(?:\d+:)? (?:fatal )?error: (.*)", output):
        return LoadError(int(found[1]), found[2])
    if re.search(
        r"(?:call\.cpp:\d+:\d+|<command.line>): error|reference to .main|\"_main\"", output
    ):
        return LoadError()
    found = re.search(r"(?m)(?:error|undefined reference).*", output)
    return LoadError(None, found[0] if found else output[:300])


def _cpp(source: Source, call: Call, folder: Path, is_watched: bool) -> Build:
    function = call.function
    compiler = _tool("C++", *filter(None, [os.environ.get("CXX")]), "c++", "g++", "clang++")
    text = source.text if function else with_data_files(source.text)
    headers = [HARNESS / "watch.h"] if is_watched else []
    headers += [HARNESS / "include/leetcode.h"] if call.imports_library else []
    includes = "".join(f'#include "{header.as_posix()}"\n' for header in headers)
    (folder / "learner.cpp").write_text(f"{includes}#line 1\n{text}\n", "utf-8")
    owner = "Solution()." if re.search(r"\b(?:class|struct)\s+Solution\b", source.code) else ""
    common: list[str | Path] = [compiler, "-w", "-I.", f"-iquote{source.path.parent}"]
    common += ["-idirafter", HARNESS / "include", HARNESS / "serve.cpp"]
    if function:
        arguments = ", ".join(f"carom_arguments[{number}]" for number in range(call.arguments))
        common += [f"-DCAROM_CALL={owner}{function}({arguments})", HARNESS / "call.cpp"]
    else:
        common += ["-DONLINE_JUDGE", "-DBOJ", "learner.cpp"]
    errors = []
    for standard in CPP_STANDARDS:
        flags = [f"-std={standard}", "-O0" if is_watched else "-O2", "-o", "plain.exe"]
        error = _compile([*common, *flags], folder, UTF_8)
        if error is None:
            break
        errors.append(error)
    else:
        raise errors[0]

    def find_line(request: str) -> tuple[int, str] | None:
        """Only a crash is looked into: a sanitizer would also stop programs that pass."""
        flags = ["-g", "-fsanitize=address", "-D_GLIBCXX_ASSERTIONS", "-DCAROM_FIND_LINE"]
        if _compile([*common, f"-std={standard}", *flags, "-o", "traced.exe"], folder):
            return None
        settings = {"ASAN_OPTIONS": "handle_abort=1:handle_sigill=1:detect_leaks=0"}
        with Child([folder / "traced.exe"], folder, COMPILE_MEGABYTES, 60, settings) as traced:
            traced.receive(10)
            traced.send(request)
            while traced.receive(10).kind == "peak":
                continue
            output = traced.printed_text()
        line = re.search(r"#\d+ .*learner\.cpp:(\d+)", output)
        cause = re.search(r"Assertion '.*' failed|(?<=AddressSanitizer: )[a-z-]+overflow", output)
        return (int(line[1]), cause[0] if cause else "") if line else None

    can_fork = sys.platform != "win32"
    return Build(lambda _: [folder / "plain.exe"], one_board=not can_fork, find_line=find_line)


def _java(source: Source, call: Call, folder: Path) -> Build:
    javac = _tool("JDK", "javac")
    beside = shutil.which("java", path=Path(javac).resolve().parent)
    (folder / "Learner.java").write_text(for_java(source, call), "utf-8")
    quick = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Duser.language=en"]
    options = [*(f"-J{flag}" for flag in quick), "-encoding", "UTF-8", "-nowarn", "-proc:none"]
    (folder / "classes").mkdir()
    files: list[str | Path] = ["Learner.java", HARNESS / "Runner.java", HARNESS / "Watch.java"]
    if error := _compile(
        [javac, *options, "-cp", "classes", "-d", "classes", *files], folder, UTF_8
    ):
        raise error
    # The runner's classes move out, so that the learner's can only be loaded afresh.
    (folder / "classes" / "carom").rename(folder / "carom")
    flags = ["-XX:-OmitStackTraceInFastThrow", "-DONLINE_JUDGE=1"]
    java = beside or _tool("JDK", "java")
    runner = ["-cp", ".", "carom.Runner", "classes", call.function or "main"]

    def command(megabytes: float) -> list[str | Path]:
        return [java, *quick, *flags, f"-Xmx{megabytes:.0f}m", *runner]

    return Build(command, UTF_8, can_profile=True)
