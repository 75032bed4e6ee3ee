# Bits, and arithmetic on eight small bytes at once in one 64-bit word (SWAR).

from libc.stdint cimport uint8_t, uint64_t


cdef extern from "common/platform.h" nogil:
    const bint MJ_LITTLE_ENDIAN
    const uint64_t EACH_BYTE
    const uint64_t TOP_BITS
    void prefetch(const void* address)
    uint64_t load_word(const uint8_t* source)
    void store_word(uint8_t* target, uint64_t word)
    int sum_bytes(uint64_t word)
    uint64_t bytes_above(uint64_t word, int bound)
    uint64_t bytes_of_bits(uint64_t bits)
    int lowest_bit(uint64_t word)
    int count_bits(uint64_t word)
    void prefer_huge_pages(void* block, size_t size)
    void* allocate_table(size_t size)

cdef extern from * nogil:
    const uint64_t ONE "((uint64_t)1)"


cdef inline int pop_bit(uint64_t* word) noexcept nogil:
    """Clears the lowest bit of a word that has one, and returns its place."""
    cdef int place = lowest_bit(word[0])
    word[0] &= word[0] - 1
    return place


cdef inline uint64_t all_if(bint condition) noexcept nogil:
    """A mask, for choices too random for a branch."""
    return 0 - <uint64_t>condition


cdef inline uint64_t least_bytes(uint64_t a, uint64_t b) noexcept nogil:
    """The smaller of each two bytes, all below 128."""
    cdef uint64_t a_is_larger = ((((a | TOP_BITS) - b) & TOP_BITS) >> 7) * 255
    return a ^ ((a ^ b) & a_is_larger)
