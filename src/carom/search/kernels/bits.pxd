from carom.search.kernels._c cimport *

cdef void pack_free(u8p cells, size rows, size cols, u64p words, size row_step, size step) noexcept nogil
cdef void transpose(u64p source, size source_step, u64p target, size target_step, u64p tile) noexcept nogil
