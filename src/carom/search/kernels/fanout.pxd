from carom.search.kernels._c cimport *
from carom.search.kernels.bounds cimport Bounds
from carom.search.kernels.planes cimport Lines

cdef class Fanout:
    cdef object buffer
    cdef size robots, goal
    cdef flag must_turn, any_goal
    cdef u32p stops, gathered
    cdef u8p lanes

cdef size expand(Fanout fanout, u64p parents, size count, u64p children) noexcept nogil
