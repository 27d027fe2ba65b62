from carom.search.kernels._c cimport *

cdef class Positions:
    cdef object budget, records_buffer, slots_buffer
    cdef u64p records, slots
    cdef size robots, first_alike, bits, per_word, words, count, capacity, shift

    cdef u64 pack(self, u32p poses, u64p key) noexcept nogil
    cdef nothing unpack(self, size node, u32p poses) noexcept nogil
    cdef size insert(self, u64p key, u64 hashed, u64 arrival) noexcept nogil
    cdef u64 arrival(self, size node) noexcept nogil
    cdef flag has_room(self, size more) noexcept nogil
    cdef nothing reserve(self, size more) except *
