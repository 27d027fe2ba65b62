from carom.search.kernels._c cimport *
from carom.search.kernels.planes cimport Lines, lower, mirror

cdef class Bounds:
    cdef Lines lines
    cdef list buffers
    cdef size width, goal
    cdef flag has_two
    cdef u8p alone, free, one, two
    cdef u8p pair, runner_to_come, helper_to_come, bumps, nearest

    cdef u8p plane(self, object budget, size rows) except *
    cdef nothing find_alone(self, u16p queue) noexcept nogil
    cdef flag bump(self, size stop, size direction, u8p row) noexcept nogil
    cdef nothing prepare_bumps(self, u8p by_runner) noexcept nogil
    cdef nothing add_rows(self, size helper, u8p plane, size cap) noexcept nogil
    cdef nothing find_pair(self, u8p pair, u32p queue, size cap) noexcept nogil
    cdef size step_back(self, u8p pair, u32p queue, size tail, size runner, size helper, flag helper_moves, size moves) noexcept nogil
