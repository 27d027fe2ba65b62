from carom.search.kernels._c cimport *

cdef class Lines:
    cdef object buffer
    cdef size cells, width, runs
    cdef size steps[4]
    cdef u8p exits, run_rows
    cdef u16p run_of

    cdef nothing spread(self, u8p plane, size horizon) noexcept nogil

cdef nothing lower(u8p target, u8p source, u8 cost, size width) noexcept nogil
cdef nothing mirror(u8p target, u8p source, size cells, size width) noexcept nogil
