from carom.search.kernels._c cimport *
from carom.search.kernels.lines cimport Lines

cdef nothing spread(Lines lines, u8p plane, size horizon, u8p run_rows) noexcept nogil
cdef nothing lower(u8p target, u8p source, u8 cost, size width) noexcept nogil
cdef nothing mirror(u8p target, u8p source, size cells, size width) noexcept nogil
cdef nothing lower_each(u8p plane, u8p sources, u32p steps, size count, size width) noexcept nogil
cdef nothing lower_column(u8p two, size helper, u8p plane, size cells, size width) noexcept nogil
