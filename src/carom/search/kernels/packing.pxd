from carom.search.kernels._c cimport *
from carom.search.kernels.motion cimport Sliding

cdef class Packing:
    cdef size robots, first_alike, tracked
    cdef size heading_bits, field_bits, axes_bits, key_bits
    cdef u64 field_mask, key_mask
    cdef flag has_notes
    cdef readonly flag fits

    cdef nothing unpack(self, u64 word, u32p poses) noexcept nogil
    cdef u64 with_pose(self, u64 word, size robot, u64 pose) noexcept nogil
    cdef nothing sort(self, u64p words, size count) noexcept nogil
