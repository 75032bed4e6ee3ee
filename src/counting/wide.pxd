# Whole numbers of 128 bits. Counts reach 119, and not every compiler has such a type.

from libc.stdint cimport uint64_t


cdef extern from * nogil:
    """
    static inline uint64_t high_product(uint64_t a, uint64_t b) {
    #if defined(__SIZEOF_INT128__)
        return (uint64_t)((unsigned __int128)a * b >> 64);
    #else
        const uint64_t half = 0xFFFFFFFFu;
        const uint64_t middle = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
        const uint64_t carried = (a & half) * (b >> 32) + (middle & half);
        return (a >> 32) * (b >> 32) + (middle >> 32) + (carried >> 32);
    #endif
    }
    """
    uint64_t high_product(uint64_t a, uint64_t b)

cdef struct Wide:
    uint64_t low, high


cdef inline Wide plus(Wide a, Wide b) noexcept nogil:
    cdef uint64_t low = a.low + b.low
    return Wide(low, a.high + b.high + (low < b.low))


cdef inline Wide times_word(uint64_t a, uint64_t b) noexcept nogil:
    return Wide(a * b, high_product(a, b))


cdef inline Wide times(Wide a, Wide b) noexcept nogil:
    return Wide(a.low * b.low, high_product(a.low, b.low) + a.low * b.high + a.high * b.low)


cdef inline bint is_below(Wide a, Wide b) noexcept nogil:
    return a.high < b.high + (a.low < b.low)


cdef inline object as_int(Wide number):
    return <object>number.high << 64 | <object>number.low
