from carom.search.kernels._c cimport *
from carom.search.kernels._locks cimport *

cdef class Gate:
    cdef Lock lock

    cdef nothing open(self) noexcept nogil
    cdef flag is_passed_at_once(self) noexcept nogil
    cdef flag lets_pass(self) noexcept nogil
    cdef nothing wait(self, object budget) except *
