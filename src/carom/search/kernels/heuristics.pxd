from carom.search.kernels._c cimport *
from carom.search.kernels.bounds cimport Bounds
from carom.search.kernels.motion cimport Sliding

cdef class Heuristic:
    cdef size of(self, u32p poses) noexcept nogil
