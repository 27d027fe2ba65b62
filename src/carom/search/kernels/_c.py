"""The Python twin of `_c.pxd` and `_c.h`.

A pointer is a memoryview here, so an uncompiled kernel checks every index and every stored
value. Python's integers do not wrap: a kernel masks wherever it relies on that.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

u8: TypeAlias = int
u16: TypeAlias = int
u32: TypeAlias = int
u64: TypeAlias = int
size: TypeAlias = int  # signed, and as wide as a pointer
flag: TypeAlias = int  # a truth value
nothing: TypeAlias = None
u8p: TypeAlias = memoryview
u16p: TypeAlias = memoryview
u32p: TypeAlias = memoryview
u64p: TypeAlias = memoryview
f64: TypeAlias = float
f64p: TypeAlias = Any  # a memoryview of floats
lane: TypeAlias = memoryview  # bytes that overlap no other argument of the function
wide_lane: TypeAlias = memoryview  # the same, of u32
word_lane: TypeAlias = memoryview  # and of u64
Set: TypeAlias = int  # four words as one value
Identity: TypeAlias = int
Identities: TypeAlias = list[int]

EVERY_BIT = 2**64 - 1
GOLDEN = 0x9E3779B97F4A7C15  # a product with it has well mixed high bits
PAUSE = 1 << 11  # the steps of work between two looks at the clock; far more when compiled


def ctz(word: u64) -> size:
    """The number of zeros below the lowest set bit. The word is not 0."""
    return (word & -word).bit_length() - 1


def clz(word: u64) -> size:
    """The number of zeros above the highest set bit. The word is not 0."""
    return 64 - word.bit_length()


def popcount(word: u64) -> size:
    return word.bit_count()


def load(data: u8p, at: size) -> u64:
    """Eight bytes as one word, the first one lowest."""
    return data[at : at + 8].cast("Q")[0]


def match(data: u8p, at: size, value: u8) -> u64:
    """A mask of which of the 64 bytes from `at` equal `value`."""
    return sum(1 << i for i in range(64) if data[at + i] == value)


def prefetch(words: u64p, index: size) -> None:
    """Start to bring a word into the cache."""


def get(sets: u64p, index: size) -> Set:
    return int.from_bytes(sets[4 * index : 4 * index + 4], "little")


def put(sets: u64p, index: size, value: Set) -> None:
    sets[4 * index : 4 * index + 4] = as_u64(value.to_bytes(32, "little"))


def both(a: Set, b: Set) -> Set:
    return a & b


def either(a: Set, b: Set) -> Set:
    return a | b


def without(a: Set, b: Set) -> Set:
    return a & ~b


def repeated(word: u64) -> Set:
    """The same word four times."""
    return word * (1 | 1 << 64 | 1 << 128 | 1 << 192)


def gap(pointer: u8p) -> size:
    """The bytes from there to where a cache line begins, which are under 64."""
    return 0


def aligned(pointer: u8p) -> u8p:
    """The pointer moved on by its gap."""
    return pointer


def after8(pointer: memoryview, count: size) -> memoryview:
    """The pointer moved on by `count` items."""
    return pointer[count:]


after16 = after32 = after64 = after8


def copy(target: u8p, source: u8p, count: size) -> None:
    target[:count] = source[:count]


def fill(target: u8p, value: u8, count: size) -> None:
    target[:count] = bytes([value]) * count


def as_u8(buffer: Any) -> u8p:
    """A pointer into a buffer, which the caller keeps alive."""
    return memoryview(buffer).cast("B")


def as_u16(buffer: Any) -> u16p:
    return as_u8(buffer).cast("H")


def as_u32(buffer: Any) -> u32p:
    return as_u8(buffer).cast("I")


def as_u64(buffer: Any) -> u64p:
    return as_u8(buffer).cast("Q")


def as_f64(buffer: Any) -> f64p:
    return as_u8(buffer).cast("d")


def ascii_of(text: object, length: size) -> u8p:
    """The bytes of an ASCII string of that length. For anything else the pointer is false."""
    fits = type(text) is str and text.isascii() and len(text) == length
    return memoryview(str(text).encode() if fits else b"")


def identity(item: object) -> Identity:
    return id(item)


def identities(items: Sequence[object]) -> Identities:
    """The identity of each item of a list or a tuple."""
    return [id(item) for item in items]


def blank(count: size) -> Any:
    """Bytes to be filled in before anyone reads them."""
    return bytearray(count)


def unzeroed(budget: Any, count: size) -> Any:
    """Like `blank`, and counted. Pages that are never written then cost nothing."""
    budget.claim(count)
    return blank(count)
