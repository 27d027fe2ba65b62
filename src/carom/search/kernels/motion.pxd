from carom.search.kernels._c cimport *

cdef class Motion:
    cdef list buffers
    cdef u8p cells
    cdef size rows, cols, robots, actions, shift

    cdef size attempt(self, u32p poses, size action) noexcept nogil
    cdef nothing play(self, u32p poses, size action) noexcept nogil
    cdef flag won(self, u32p poses) noexcept nogil
    cdef size covers(self, u32p poses, size robot, size end) noexcept nogil
    cdef flag is_ready(self, u32p poses) noexcept nogil

cdef class Walking(Motion):
    cdef size goal, lever

cdef class Pivoting(Motion):
    cdef size goal

    cdef flag is_free(self, size row, size col) noexcept nogil

cdef class Sliding(Motion):
    cdef u32p stops, column_of, partners, goals
    cdef u8p barriers
    cdef size goal_count, turners
    cdef flag must_turn, keeps_heading, no_rebounds

    cdef nothing find_stops(self, size first, size last) noexcept nogil
    cdef size leg(self, u32p poses, size robot, size cell, size heading) noexcept nogil
    cdef size deflect(self, size cell, size robot, size heading) noexcept nogil
    cdef flag can_rest(self, size cell) noexcept nogil
    cdef u32 passers(self, size cell) noexcept nogil
    cdef size follow(self, size start, size robot, u32p path, size length) noexcept nogil
