"""Turns a file's bytes into text."""

import codecs
import re
from collections.abc import Iterator
from io import BufferedIOBase, BytesIO, IncrementalNewlineDecoder

from carom.formats.text import Text
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message, followed_by

BLOCK_BYTES = 2**20
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp949", "cp1252")
CONTROL_CHARACTERS = bytes([*range(0x09), *range(0x0E, 0x1A), *range(0x1C, 0x20)]).decode()
ASCII_RUN = rb"(?<![\x80-\xff])[ -~\n]{8,}"  # it would drown the few bytes that tell
UNDECODED_BYTE = "[\udc80-\udcff]"  # what the error handler "surrogateescape" puts in its place


class UndecodedByte(PuzzleError):
    """A byte stands for no character in the encoding that was taken."""


class TextFile:
    """The text of a binary stream. Unless `encoding` is given, it is told from the content."""

    def __init__(
        self, stream: BufferedIOBase, encoding: str | None = None, errors: str = "surrogateescape"
    ) -> None:
        self.stream = stream
        self.encoding = encoding
        self.errors = errors

    def blocks(self) -> Iterator[str]:
        """Yield the text as it arrives, with "\\n" for every line end."""
        newlines = IncrementalNewlineDecoder(None, translate=True)
        try:
            yield from map(newlines.decode, self._decoded_blocks())
        except UnicodeError:
            raise UndecodedByte(Message("this is not text in that encoding")) from None
        yield newlines.decode("", final=True)

    def explain(self, error: PuzzleError) -> PuzzleError:
        """Add the encoding that was taken to an error, if that may be its cause."""
        if self.encoding is None:
            return error
        name = codecs.lookup(self.encoding).name.removesuffix("-sig").upper()
        if name != "UTF-8" or isinstance(error, UndecodedByte):
            hint = Message("if that is wrong, name the encoding with {flag}", flag="--encoding")
            note = Message("the text was read as {encoding}", encoding=name, hint=hint)
            error.cause = followed_by(error.cause, note)
        return error

    def _decoded_blocks(self) -> Iterator[str]:
        """ASCII says nothing of the encoding, so the first block with other bytes settles it."""
        block = self.stream.read1(BLOCK_BYTES)
        while block and block.isascii() and self.encoding is None:
            yield block.decode("ascii")
            block = self.stream.read1(BLOCK_BYTES)
        if not block:
            return
        if self.encoding is None:
            if not block.endswith(b"\n"):  # the block may end in the middle of a character
                block += self.stream.readline(BLOCK_BYTES)
            self.encoding = _detect(block)
        decoder = codecs.getincrementaldecoder(self.encoding)(self.errors)
        while block:
            yield decoder.decode(block)
            block = self.stream.read1(BLOCK_BYTES)
        yield decoder.decode(b"", final=True)


def _detect(data: bytes) -> str:
    """chardet names no encoding for a binary file, which `check_is_text` then refuses."""
    import chardet

    telling = re.sub(ASCII_RUN, b" ", data)
    found = chardet.detect(telling, include_encodings=ENCODINGS, max_bytes=len(telling))
    return found["encoding"] or "utf-8"


def decode(data: bytes, errors: str = "surrogateescape") -> str:
    return "".join(TextFile(BytesIO(data), errors=errors).blocks())


def check_encoding(name: str | None) -> None:
    try:
        b"a".decode("utf-8" if name is None else name, "ignore")
    except (LookupError, TypeError, ValueError):
        hint = Message("use a name such as utf-8, cp949 or shift_jis")
        cause = Message("there is no encoding named {name}", name=quote(name), hint=hint)
        raise PuzzleError(cause) from None


def check_is_text(source: Text) -> None:
    text = source.text
    controls = [at for character in CONTROL_CHARACTERS if (at := text.find(character)) >= 0]
    if controls:
        at = min(controls)
        hint = Message(
            "if it is a spreadsheet, save it as CSV, "
            "and if it is UTF-16 with no byte order mark, save it as UTF-8"
        )
        cause = Message(
            "this is a binary file, not text: it holds the byte 0x{byte:02X}",
            byte=ord(text[at]),
            hint=hint,
        )
        raise source.error(at, cause)
    if not text.isascii() and (found := re.search(UNDECODED_BYTE, text)):
        cause = Message("the byte 0x{byte:02X} stands for no character", byte=ord(found[0]) & 0xFF)
        line, column = source.locate(found.start())
        raise UndecodedByte(cause, line=line, column=column)
