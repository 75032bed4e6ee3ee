# Quick random numbers for guesses, by SplitMix64. A stream is one word, so each guess has its own.

from libc.stdint cimport uint8_t, uint64_t


cdef inline uint64_t next_word(uint64_t* stream) noexcept nogil:
    stream[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t word = (stream[0] ^ stream[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31


cdef inline uint64_t stream_for(uint64_t seed, uint64_t number) noexcept nogil:
    number ^= next_word(&seed)
    return next_word(&number)


cdef inline int below(uint64_t* stream, int bound) noexcept nogil:
    return (next_word(stream) >> 32) * bound >> 32


cdef inline float fraction(uint64_t* stream) noexcept nogil:
    """From 0, and below 1."""
    return (next_word(stream) >> 40) * <float>(1.0 / (1 << 24))


cdef inline int weighted(uint64_t* stream, const float* weights, int count) noexcept nogil:
    """An index, as likely as its weight; -1 if they are all 0."""
    cdef float left = 0
    cdef int index, chosen = -1
    for index in range(count):
        left += weights[index]
    left *= fraction(stream)
    for index in range(count):
        if weights[index] > 0:
            chosen = index
            left -= weights[index]
            if left < 0:
                break
    return chosen


cdef inline void shuffle(uint64_t* stream, uint8_t* tiles, int count) noexcept nogil:
    cdef int last, other
    for last in range(count - 1, 0, -1):
        other = below(stream, last + 1)
        tiles[last], tiles[other] = tiles[other], tiles[last]
