/* The few things that Python cannot say. _c.py says the same for uncompiled kernels. */
#ifndef CAROM_C_H
#define CAROM_C_H

#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#error "the kernels need a little-endian processor"
#endif

#if defined(__SSE2__) && !defined(CAROM_PORTABLE)
#include <emmintrin.h>
#define CAROM_SSE2
#endif

/* Compile a function once for each vector width, and let the loader pick. */
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__) && defined(__x86_64__) && \
    defined(__GLIBC__) && !defined(CAROM_PORTABLE)
#define CAROM_WIDE __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define CAROM_WIDE
#endif

/* A helper has to be inlined to share its caller's vector width. */
#if defined(__GNUC__)
#define CAROM_INLINE inline __attribute__((always_inline))
#else
#define CAROM_INLINE __inline
#endif

/* Four words as one value. Left to itself, the vectoriser shuffles them or gives up. */
#if defined(__GNUC__) && !defined(CAROM_PORTABLE)
typedef uint64_t carom_set __attribute__((vector_size(32), aligned(8), may_alias));
#define carom_both(a, b) ((a) & (b))
#define carom_either(a, b) ((a) | (b))
#define carom_without(a, b) ((a) & ~(b))
#define carom_repeated(word) ((carom_set){word, word, word, word})
#else
typedef struct { uint64_t w[4]; } carom_set;
#define CAROM_WORDS(word) for (int i = 0; i < 4; i++) a.w[i] = word; return a
static inline carom_set carom_both(carom_set a, carom_set b) { CAROM_WORDS(a.w[i] & b.w[i]); }
static inline carom_set carom_either(carom_set a, carom_set b) { CAROM_WORDS(a.w[i] | b.w[i]); }
static inline carom_set carom_without(carom_set a, carom_set b) { CAROM_WORDS(a.w[i] & ~b.w[i]); }
static inline carom_set carom_repeated(uint64_t word) { carom_set a; CAROM_WORDS(word); }
#endif
#define carom_get(words, index) (((carom_set *)(words))[index])
#define carom_put(words, index, set) (carom_get(words, index) = (set))

/* A pointer that overlaps no other argument, so that a loop over it can be vectorised. */
typedef uint8_t *__restrict carom_lane;
typedef uint32_t *__restrict carom_wide_lane;
typedef uint64_t *__restrict carom_word_lane;

#if defined(__GNUC__) && !defined(CAROM_PORTABLE)
#define carom_ctz(word) __builtin_ctzll(word)
#define carom_clz(word) __builtin_clzll(word)
#define carom_popcount(word) __builtin_popcountll(word)
#define carom_prefetch(address) __builtin_prefetch(address)
#elif defined(_MSC_VER) && defined(_WIN64)
#include <intrin.h>
static __inline int carom_ctz(uint64_t word) { unsigned long i; _BitScanForward64(&i, word); return i; }
static __inline int carom_clz(uint64_t word) { unsigned long i; _BitScanReverse64(&i, word); return 63 - i; }
static __inline int carom_popcount(uint64_t word) { int n = 0; for (; word; word &= word - 1) n++; return n; }
#define carom_prefetch(address) ((void)0)
#else
static inline int carom_ctz(uint64_t word) { int n = 0; while (!(word >> n & 1)) n++; return n; }
static inline int carom_clz(uint64_t word) { int n = 0; while (!(word << n >> 63)) n++; return n; }
static inline int carom_popcount(uint64_t word) { int n = 0; for (; word; word &= word - 1) n++; return n; }
#define carom_prefetch(address) ((void)0)
#endif

static inline uint64_t carom_load(const uint8_t *bytes, Py_ssize_t at) {
    uint64_t word;
    memcpy(&word, bytes + at, 8);
    return word;
}

static inline uint64_t carom_match(const uint8_t *bytes, Py_ssize_t at, uint8_t value) {
    uint64_t mask = 0;
#ifdef CAROM_SSE2
    for (int i = 0; i < 64; i += 16) {
        __m128i chunk = _mm_loadu_si128((const __m128i *)(bytes + at + i));
        mask |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(chunk, _mm_set1_epi8(value))) << i;
    }
#else
    const uint64_t ones = 0x0101010101010101, low = 0x7f * ones;
    for (int i = 0; i < 64; i += 8) {
        uint64_t x = carom_load(bytes, at + i) ^ (value * ones);
        uint64_t zero = ~(((x & low) + low) | x | low) >> 7;
        mask |= (zero * 0x0102040810204080 >> 56) << i;
    }
#endif
    return mask;
}

static inline void *carom_address(PyObject *buffer) {
    Py_buffer view;
    if (PyObject_GetBuffer(buffer, &view, PyBUF_SIMPLE) < 0) return NULL;
    void *address = view.buf;
    PyBuffer_Release(&view);
    return address;
}

static inline uint8_t *carom_ascii(PyObject *text, Py_ssize_t length) {
    return PyUnicode_CheckExact(text) && PyUnicode_IS_COMPACT_ASCII(text) &&
                   PyUnicode_GET_LENGTH(text) == length
               ? PyUnicode_1BYTE_DATA(text)
               : NULL;
}

#define carom_gap(pointer) (-(uintptr_t)(pointer) & 63)
#define carom_aligned(pointer) ((pointer) + carom_gap(pointer))
#define carom_after(pointer, count) ((pointer) + (count))
#define carom_fetch(pointer, index) carom_prefetch((pointer) + (index))
#define carom_identity(object) ((uintptr_t)(object))
#define carom_identities(list) ((uintptr_t *)PySequence_Fast_ITEMS(list))
#define carom_blank(count) PyBytes_FromStringAndSize(NULL, count)

#endif
