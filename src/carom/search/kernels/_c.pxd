# C types and intrinsics. _c.py documents each one.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef Py_ssize_t size
ctypedef bint flag
ctypedef void nothing
ctypedef uintptr_t Identity
ctypedef u8* u8p
ctypedef u16* u16p
ctypedef u32* u32p
ctypedef u64* u64p
ctypedef double f64
ctypedef f64* f64p
ctypedef Identity* Identities

cdef enum:
    PAUSE = 1 << 19

cdef extern from "_c.h" nogil:
    const u64 EVERY_BIT "UINT64_MAX"
    const u64 GOLDEN "UINT64_C(0x9E3779B97F4A7C15)"
    ctypedef u8* lane "carom_lane"
    ctypedef u32* wide_lane "carom_wide_lane"
    ctypedef u64* word_lane "carom_word_lane"
    size ctz "carom_ctz" (u64 word)
    size clz "carom_clz" (u64 word)
    size popcount "carom_popcount" (u64 word)
    u64 load "carom_load" (u8p data, size at)
    u64 match "carom_match" (u8p data, size at, u8 value)
    void prefetch "carom_fetch" (u64p words, size index)
    ctypedef struct Set "carom_set":
        pass
    Set get "carom_get" (u64p sets, size index)
    void put "carom_put" (u64p sets, size index, Set value)
    Set both "carom_both" (Set a, Set b)
    Set either "carom_either" (Set a, Set b)
    Set without "carom_without" (Set a, Set b)
    Set repeated "carom_repeated" (u64 word)
    size gap "carom_gap" (u8p pointer)
    u8p aligned "carom_aligned" (u8p pointer)
    u8p after8 "carom_after" (u8p pointer, size count)
    u16p after16 "carom_after" (u16p pointer, size count)
    u32p after32 "carom_after" (u32p pointer, size count)
    u64p after64 "carom_after" (u64p pointer, size count)
    void copy "memcpy" (u8p target, u8p source, size count)
    void fill "memset" (u8p target, u8 value, size count)

cdef extern from "_c.h":
    u8p as_u8 "(uint8_t *)carom_address" (object buffer) except? NULL
    u16p as_u16 "(uint16_t *)carom_address" (object buffer) except? NULL
    u32p as_u32 "(uint32_t *)carom_address" (object buffer) except? NULL
    u64p as_u64 "(uint64_t *)carom_address" (object buffer) except? NULL
    f64p as_f64 "(double *)carom_address" (object buffer) except? NULL
    u8p ascii_of "carom_ascii" (object text, size length)
    Identity identity "carom_identity" (object item)
    Identities identities "carom_identities" (object items)
    object blank "carom_blank" (size count)

cdef inline object unzeroed(object budget, size count):
    budget.claim(count)
    return blank(count)

# setup.py writes this from layout.py.
include "layout.pxi"
