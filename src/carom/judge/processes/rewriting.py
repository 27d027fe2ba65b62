"""Changes to a copy of a C++ or Java file that let a harness run it. Its lines stay in place."""

import re

from carom.judge.running import Call
from carom.judge.source import DATA_FILE, Source, blanked

TEST_IMPORT = r"import\s+(?:static\s+)?(?:org\.(?:junit|assertj|hamcrest)|junit)\b[^;]*;"
TEST_METHOD = r"@(?:\w*Test|Before\w*|After\w*)\b"
OWN_ANNOTATIONS = "Override|SuppressWarnings|FunctionalInterface|Deprecated|SafeVarargs|interface"
ASSERTION = r"(?<=[;{}])\s*(?:Assert\w*\.)?assert[A-Z]\w*\s*\([^;]*;"
LIBRARY = ("io", "math", "util", "util.function", "util.stream")


def with_data_files(text: str) -> str:
    """A kept program often reads `input.txt`, or writes `output.txt`."""

    def own(found: re.Match[str]) -> str:
        is_output = re.search(r"(?i)out[^/\\]*$", found[0])
        return '"carom.out"' if is_output else '"carom.in"'

    return re.sub(rf'{DATA_FILE}|"/dev/std(?:in|out)"', own, text)


def for_java(source: Source, call: Call) -> str:
    text = _without_junit(source) if re.search(TEST_IMPORT, source.bare) else source.text
    is_compact = _is_compact(source)
    if is_compact:
        text = _in_a_class(source._replace(text=text))
    if is_compact or call.imports_library:
        package = re.match(r"\s*package\b[^;]*;", source._replace(text=text).bare)
        at = package.end() if package else 0
        text = text[:at] + "".join(f"import java.{name}.*; " for name in LIBRARY) + text[at:]
    if re.search(r"\bIO\.", source.bare) and not re.search(r"\bclass IO\b", source.bare):
        text = re.sub(r"(?<![\w.])IO\.", "carom.Runner.IO.", text)
    # A public class would have to be named after its file.
    kinds = r"(?=(?:\s+(?:final|abstract))*\s+(?:class|interface|enum|record)\s)"
    text = re.sub(rf"\bpublic{kinds}", "", text)
    if call.function:
        return text
    # One JVM serves all boards, so it must not end, nor hand out its own streams.
    text = re.sub(r"\b(?:java\.lang\.)?System\s*\.exit\b", "carom.Runner.exit", text)
    text = re.sub(r"\b(?:java\.io\.)?FileDescriptor\.(in|out)\b", r'"carom.\1"', text)
    return with_data_files(text)


def _is_compact(source: Source) -> bool:
    """Since Java 25, `void main()` may stand outside any class."""
    main = re.search(r"\bvoid\s+main\s*\(", source.bare)
    before = source.bare[: main.start()] if main else "{"
    return before.count("{") == before.count("}")


def _in_a_class(source: Source) -> str:
    """An older compiler knows neither such a file nor its `import module`."""
    text = re.sub(r"\bimport\s+module\b[^;]*;", lambda found: blanked(found[0]), source.text)
    at = max((found.end() for found in re.finditer(r"\bimport\b[^;]*;", source.bare)), default=0)
    return f"{text[:at]} class Main {{ {text[at:]}\n}}"


def _without_junit(source: Source) -> str:
    """The site has no JUnit, so a learner leaves the tests behind."""
    bare, text = source.bare, source.text
    spans = [
        found.span() for pattern in (TEST_IMPORT, ASSERTION) for found in re.finditer(pattern, bare)
    ]
    spans += [
        (found.start(), _end(bare, found.end(), "}")) for found in re.finditer(TEST_METHOD, bare)
    ]
    for found in re.finditer(rf"@(?!(?:{OWN_ANNOTATIONS})\b)\w+(\s*\()?", bare):
        spans.append((found.start(), _end(bare, found.start(), ")") if found[1] else found.end()))
    for start, end in spans:
        text = text[:start] + blanked(text[start:end]) + text[end:]
    return text


def _end(bare: str, start: int, bracket: str) -> int:
    """Just past the first such bracket that closes all that was opened."""
    depth = 0
    for found in re.compile(r"[(){}]").finditer(bare, start):
        depth += 1 if found[0] in "({" else -1
        if depth <= 0 and found[0] == bracket:
            return found.end()
    return len(bare)
