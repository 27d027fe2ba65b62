"""A board as one bit a cell."""

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import match, nothing, size, u8p, u64, u64p


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pack_free(
    cells: u8p, rows: size, cols: size, words: u64p, row_step: size, step: size
) -> nothing:
    """Set bit `col % 64` of `words[row * row_step + col // 64 * step]` for each free cell."""
    one: u64 = 1
    whole: size = cols >> 6
    rest: size = cols & 63
    row: size
    i: size
    for row in range(rows):
        at: size = row * cols
        for i in range(whole):
            words[row * row_step + i * step] = match(cells, at + 64 * i, 0)
        if rest:
            at += 64 * whole
            word: u64 = 0
            if at + 64 <= rows * cols:
                word = match(cells, at, 0) & ((one << rest) - 1)
            else:
                for i in range(rest):
                    word |= (one & (cells[at + i] == 0)) << i
            words[row * row_step + whole * step] = word


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_WIDE")
def transpose(
    source: u64p, source_step: size, target: u64p, target_step: size, tile: u64p
) -> nothing:
    """Mirror 64 words of 64 bits in their diagonal. `tile` is room for 64 words."""
    i: size
    for i in range(64):
        tile[i] = source[i * source_step]
    _swap_corners(tile, 32, 0x00000000FFFFFFFF)
    _swap_corners(tile, 16, 0x0000FFFF0000FFFF)
    _swap_corners(tile, 8, 0x00FF00FF00FF00FF)
    _swap_corners(tile, 4, 0x0F0F0F0F0F0F0F0F)
    _swap_corners(tile, 2, 0x3333333333333333)
    _swap_corners(tile, 1, 0x5555555555555555)
    for i in range(64):
        target[i * target_step] = tile[i]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _swap_corners(tile: u64p, side: size, low_halves: u64) -> nothing:
    """In each square of twice this side, swap the top right and bottom left quarters."""
    square: size
    i: size
    for square in range(32 // side):
        for i in range(side):
            top: size = 2 * side * square + i
            differ: u64 = ((tile[top] >> side) ^ tile[top + side]) & low_halves
            tile[top] ^= differ << side
            tile[top + side] ^= differ
