"""A puzzle as it stands in the app's address: `1.` and its JSON, deflated, in URL-safe Base64."""

import zlib
from base64 import b64decode, urlsafe_b64encode

from carom import Puzzle, PuzzleError, convert, parse

VERSION = "1"
MAX_BYTES = 4 * 2**20


def write(puzzle: Puzzle) -> str:
    packed = zlib.compress(convert(puzzle).encode())
    return f"{VERSION}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def read(token: str) -> Puzzle:
    """Any text that Carom reads will do as well, so that an address can be typed."""
    version, dot, packed = token.partition(".")
    if not (dot and version.isdecimal()):
        return parse(token)
    if version != VERSION:
        raise PuzzleError("this link was made by a newer Carom; upgrade Carom")
    # Python versions differ on whether the URL-safe decoder takes + and / as well.
    packed = packed.replace("-", "+").replace("_", "/")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(b64decode(packed + "=="), MAX_BYTES)
    except (ValueError, zlib.error):
        text = b""
    if not inflater.eof:
        raise PuzzleError("this link is damaged, cut off or too long")
    return parse(text, format="json")
