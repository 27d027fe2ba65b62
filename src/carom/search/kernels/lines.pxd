from carom.search.kernels._c cimport *
from carom.search.kernels.motion cimport Sliding

cdef class Lines:
    cdef readonly object buffer
    cdef readonly size cells, width
    cdef size runs, crossing_count
    cdef u16p ahead, origins, crossings
    cdef u32p first_origin
