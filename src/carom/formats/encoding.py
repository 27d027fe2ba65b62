"""From a file's bytes to its lines, in whatever encoding people's editors save."""

import codecs
import re
from collections.abc import Iterator
from io import BufferedIOBase

from carom.model.errors import PuzzleError
from carom.model.limits import MAX_TEXT_BYTES

CHUNK = 2**20
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
WINDOWS_PUNCTUATION = b"\x85\x91\x92\x93\x94\x96\x97\xa0\xd7"  # what autocorrect types, in CP1252
TOO_LONG = "the text is past the limit of 256 MB for one puzzle"


def decode(data: bytes) -> str:
    """The text of a whole file. A byte that stands for no character becomes U+FFFD."""
    wide = _wide_encoding(data)
    return data.decode(wide, "replace") if wide else _decode_narrow(data)


def lines_of(stream: BufferedIOBase) -> Iterator[str]:
    """The lines of a file, each as soon as it has arrived, with their ends."""
    chunk = stream.read1(CHUNK)
    if 0 < len(chunk) < 4:
        chunk += stream.read(4 - len(chunk))
    wide = _wide_encoding(chunk)
    decoder = codecs.getincrementaldecoder(wide)("replace") if wide else None
    pending = bytearray()
    number, is_korean = 0, False
    while chunk:
        if decoder:
            chunk = decoder.decode(chunk).encode()

        pending += chunk
        # A last CR may be half of a CRLF, so it waits for the next chunk.
        if b"\n" in chunk or b"\r" in chunk[:-1]:
            end = max(pending.rfind(b"\n"), pending.rfind(b"\r", 0, -1)) + 1
            # A short Korean word can be valid UTF-8 by chance, so its neighbours have a say.
            is_korean = is_korean or _is_korean(pending[:end], pending[end:])
            for line in pending[:end].splitlines(keepends=True):
                number += 1
                yield _decode_narrow(line, is_korean)
            del pending[:end]
        if len(pending) > MAX_TEXT_BYTES:
            check_is_text(pending[:CHUNK].decode("latin-1"), number + 1)
            raise PuzzleError(TOO_LONG, line=number + 1, column=1)
        chunk = stream.read1(CHUNK)
    if pending:
        yield _decode_narrow(pending, is_korean)


def check_is_text(text: str, first_line: int = 1) -> None:
    if "\0" in text or not text[:4096].replace("\n", "").isprintable():
        found = re.search(r"[\x00-\x08\x0e-\x19\x1c-\x1f]", text)
        if found:
            at = found.start()
            raise PuzzleError(
                f"this is a binary file, not text: it holds the byte 0x{ord(found[0]):02X}",
                line=first_line + text.count("\n", 0, at),
                column=at - text.rfind("\n", 0, at),
            )


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in MARKS:
        if start.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by a zero in every other byte of a board's ASCII.
    sample = start[:400]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 > len(sample) > 3 and min(even, odd) * 8 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_korean(lines: bytearray, rest: bytearray) -> bool:
    """The rest is the file's last line, or else a part of one, which may end in mid-letter."""
    whole = lines + rest if rest[-1:].isascii() else lines
    return _narrow_encoding(whole) == "cp949"


def _decode_narrow(data: bytes | bytearray, is_korean: bool = False) -> str:
    encoding = "cp949" if is_korean and _is_valid(data, "cp949") else _narrow_encoding(data)
    return data.decode(encoding, "replace")


def _narrow_encoding(data: bytes | bytearray) -> str:
    if data.isascii() or _is_valid(data, "utf-8"):
        return "utf-8"
    # CP949 would swallow the letter after such a byte, so rule those out first.
    is_western = data.translate(None, WINDOWS_PUNCTUATION).isascii()
    may_be_korean = not is_western or re.search(rb"\xd7[\xa1-\xfe]", data)
    return "cp949" if may_be_korean and _is_valid(data, "cp949") else "cp1252"


def _is_valid(data: bytes | bytearray, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
