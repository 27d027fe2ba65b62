from carom.search.kernels._c cimport *

cdef class Slides:
    cdef object buffer
    cdef size rows, cols
    cdef flag forward
    cdef u64p bits, leaves, halts, goes, stops, source, target

    cdef nothing of_helper(self, u64p sets, u64p reached, u32p places, size one, size other) noexcept nogil
    cdef nothing of_runner(self, u64p sets, u64p reached, u64p helpers, size count, size axis) noexcept nogil
