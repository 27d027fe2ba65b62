from carom.search.kernels._c cimport *

cdef class Frontier:
    cdef object budget, pool_buffer, tops_buffer
    cdef u64p pool
    cdef u32p tops
    cdef size capacity, used, spare, spares, waiting, level, bucket

    cdef nothing reserve(self, size entries) except *
    cdef flag has_room(self, size entries) noexcept nogil
    cdef nothing push(self, u64p entries, u32p hs, size count, size g) noexcept nogil
    cdef nothing rewind(self, size level) noexcept nogil
    cdef flag choose(self) noexcept nogil
    cdef size pop(self, u64p entries) noexcept nogil
