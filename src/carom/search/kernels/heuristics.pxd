from carom.search.kernels._c cimport *
from carom.search.kernels.motion cimport Sliding

cdef class Heuristic:
    cdef size robots

    cdef nothing rate(self, u32p cells, size count, u32p hs) noexcept nogil
