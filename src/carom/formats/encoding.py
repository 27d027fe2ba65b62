"""From a file's bytes to its text."""

import re
from collections.abc import Iterator
from io import BufferedReader, BytesIO, RawIOBase, TextIOWrapper

from carom.model.errors import PuzzleError
from carom.model.limits import MAX_TEXT_BYTES

SAMPLE = 2**20  # the bytes from which the encoding is told
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp949", "cp1252")
TOO_LONG = "the text is past the limit of 256 MB for one puzzle"


def decode(data: bytes) -> str:
    """The text of a whole file. A byte that stands for no character becomes U+FFFD."""
    return data.decode(_encoding(data[:SAMPLE]), "replace")


def lines_of(stream: RawIOBase | BytesIO) -> Iterator[str]:
    """The lines of a file, each as soon as it has arrived. The stream stays open."""
    buffered = BufferedReader(stream, SAMPLE)
    text = TextIOWrapper(buffered, _encoding(buffered.peek()), "replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(MAX_TEXT_BYTES + 1), ""), 1):
            if len(line) > MAX_TEXT_BYTES:
                check_is_text(line[:SAMPLE], number)
                raise PuzzleError(TOO_LONG, line=number, column=1)
            yield line
    finally:
        if not stream.closed:
            text.detach()
            buffered.detach()


def _encoding(sample: bytes) -> str:
    if sample.isascii():  # importing chardet would double the start-up time
        return "utf-8"
    import chardet

    # It names none for a binary file, which `check_is_text` then refuses.
    found = chardet.detect(sample, include_encodings=ENCODINGS, max_bytes=SAMPLE)
    return found["encoding"] or "utf-8"


def check_is_text(text: str, first_line: int = 1) -> None:
    if "\0" in text or not text[:4096].replace("\n", "").isprintable():
        found = re.search(r"[\x00-\x08\x0e-\x19\x1c-\x1f]", text)
        if found:
            at = found.start()
            cause = f"this is a binary file, not text: it holds the byte 0x{ord(found[0]):02X}"
            if "\0" in text[at + 2 : at + 3]:
                cause += "; if it is UTF-16 with no byte order mark, save it as UTF-8"
            raise PuzzleError(
                cause,
                line=first_line + text.count("\n", 0, at),
                column=at - text.rfind("\n", 0, at),
            )
