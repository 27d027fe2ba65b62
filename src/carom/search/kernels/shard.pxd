from carom.search.kernels._c cimport *
from carom.search.kernels.fanout cimport Fanout, expand
from carom.search.kernels.frontier cimport Frontier
from carom.search.kernels.gates cimport Gate
from carom.search.kernels.heuristics cimport Heuristic
from carom.search.kernels.motion cimport Sliding
from carom.search.kernels.packing cimport Packing

cdef class Shard:
    cdef Sliding motion
    cdef Packing packing
    cdef Heuristic heuristic
    cdef Fanout fanout
    cdef Frontier frontier
    cdef object budget, table_buffer, buffer
    cdef list wins
    cdef size number, shards, shift, closed, new_wins, taken, offered, level
    cdef Gate started, finished
    cdef flag finds_all, is_dismissed
    cdef u8p owned
    cdef u64p table, popped, keys, slots, children, offers
    cdef u32p hs, cells, poses

    cdef nothing begin(self, object start) except *
    cdef nothing offer(self, u64p offers, size chunks, size level) noexcept
    cdef nothing work(self) except *
    cdef flag is_crowded(self) noexcept nogil
    cdef nothing enlarge_table(self) except *
    cdef size g_of(self, u64 key) noexcept
