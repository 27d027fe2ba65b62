from carom.search.kernels._c cimport *
from carom.search.kernels.motion cimport Sliding
from carom.search.kernels.packing cimport Packing

cdef class Fanout:
    cdef object buffer
    cdef Sliding motion
    cdef Packing packing
    cdef u32p stops, cells, gathered, poses
    cdef u8p lanes

cdef size expand(Fanout fanout, u64p parents, size count, u64p children) noexcept nogil
