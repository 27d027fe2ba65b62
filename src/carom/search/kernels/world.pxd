cimport cython
from carom.search.kernels._c cimport *

@cython.final
cdef class World:
    cdef list buffers
    cdef u8p cells, exits, things, occupants, distances
    cdef u16p details, targets
    cdef u32p accepted
    cdef u64p keys_of_letter, gem_flags
    cdef flag walks
    cdef size cell_count, cols, robots, crates, plates, goals, gems
    cdef size first_gem_flag, flag_words, words

    cdef nothing measure_from(self, size target, u8p distance, u16p queue) noexcept nogil
    cdef size reach(self, size cell, size moves, u8p distance, u16p queue, size tail) noexcept nogil
    cdef size bound(self, u64p flags, u16p places) noexcept nogil
    cdef size nearest(self, size target, size robots, u16p places) noexcept nogil
    cdef size bare_plates(self, u16p places) noexcept nogil
    cdef flag is_won(self, u64p flags, u16p places, size first_goal) noexcept nogil
    cdef nothing toggle_occupants(self, u16p places) noexcept nogil
    cdef flag play(self, u64p flags, u16p places, size action) noexcept nogil
    cdef flag push(self, u64p flags, u16p places, size start, size direction) noexcept nogil
    cdef size slide(self, u64p flags, size start, size direction, flag is_robot) noexcept nogil
