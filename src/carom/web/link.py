"""A puzzle as it stands in the app's address: `1.` and its JSON, deflated, in URL-safe Base64."""

import re
import zlib
from base64 import b64decode, urlsafe_b64encode
from urllib.parse import unquote

from carom import Puzzle, PuzzleError, convert, parse
from carom.model.messages import Message

VERSION = "1"
MAX_BYTES = 4 * 2**20


def write(puzzle: Puzzle) -> str:
    packed = zlib.compress(convert(puzzle).encode())
    return f"{VERSION}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def address_in(text: str) -> tuple[str, list[int]] | None:
    """The puzzle's token and the moves of a link, less what a sentence around it has added."""
    found = re.search(r"[#&]puzzle=([^&\s]*)(\S*)", text[:MAX_BYTES])
    if not found:
        return None
    token = unquote(found[1])
    packed = re.match(r"\d+\.[\w-]*", token, re.ASCII)
    moves = re.search(r"moves=((?:\d{1,6}\.?)*)", found[2])
    if re.match(r"\w{4}\+", token):  # a game ID. In a grid, a dot is a cell.
        token = token.rstrip(".,;:!?)]>'\"")
    actions = list(map(int, re.findall(r"\d+", moves[1]))) if moves else []
    return packed[0] if packed else token, actions


def read(token: str) -> Puzzle:
    """Any text that Carom reads will do as well, so that an address can be typed."""
    version, dot, packed = token.partition(".")
    if not (dot and version.isdecimal()):
        return parse(token)
    if version != VERSION:
        raise PuzzleError(
            Message("this link was made by a newer Carom", hint=Message("upgrade Carom"))
        )
    # Python versions differ on whether the URL-safe decoder takes + and / as well.
    packed = packed.replace("-", "+").replace("_", "/")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(b64decode(packed + "=="), MAX_BYTES)
    except (ValueError, zlib.error):
        text = b""
    if not inflater.eof:
        raise PuzzleError(Message("this link is damaged, cut off or too long"))
    return parse(text.decode(errors="replace"), format="json")
