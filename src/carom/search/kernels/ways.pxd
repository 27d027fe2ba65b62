from carom.search.kernels._c cimport *

cdef flag is_open(u8p cells, size rows, size cols, size row, size col, size direction) noexcept nogil
cdef size step_of(size direction, size cols) noexcept nogil
cdef flag is_floor(u8 cell) noexcept nogil
cdef flag is_hole(u8 cell) noexcept nogil
