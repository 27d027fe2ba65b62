from carom.search.kernels._c cimport *
from carom.search.kernels.bounds cimport Bounds
from carom.search.kernels.motion cimport Sliding
from carom.search.kernels.ways cimport is_floor, is_hole, step_of

cdef class Estimate:
    cdef size of(self, u32p poses) noexcept nogil
