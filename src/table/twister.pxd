# Python's random.Random(seed).random, which RandomPlayer draws on: the Mersenne Twister.

from libc.stdint cimport uint32_t, uint64_t


cdef enum:
    TWISTER_WORDS = 624
    TWISTER_SHIFT = 397


cdef struct Twister:
    uint32_t words[TWISTER_WORDS]
    int next


cdef inline void seed_twister(Twister* twister, const uint64_t* seed, int size) noexcept nogil:
    """From a number of so many words, the lowest first."""
    cdef uint32_t* words = twister.words
    cdef int step, at = 1, halves = 2 * size
    cdef uint32_t mixed
    while halves > 1 and not half_of(seed, halves - 1):
        halves -= 1
    words[0] = 19650218
    for step in range(1, TWISTER_WORDS):
        words[step] = 1812433253U * (words[step - 1] ^ words[step - 1] >> 30) + step
    for step in range(2 * TWISTER_WORDS - 1):
        mixed = words[at - 1] ^ words[at - 1] >> 30
        if step < TWISTER_WORDS:
            words[at] = (words[at] ^ mixed * 1664525U) + step % halves
            words[at] += half_of(seed, step % halves)
        else:
            words[at] = (words[at] ^ mixed * 1566083941U) - at
        at += 1
        if at == TWISTER_WORDS:
            words[0], at = words[at - 1], 1
    words[0], twister.next = 0x80000000U, 0


cdef inline uint32_t half_of(const uint64_t* words, int half) noexcept nogil:
    return <uint32_t>(words[half >> 1] >> 32 * (half & 1))


cdef inline uint32_t next_word(Twister* twister) noexcept nogil:
    cdef uint32_t* words = twister.words
    cdef int at = twister.next
    twister.next = (at + 1) % TWISTER_WORDS
    cdef uint32_t word = words[at] & 0x80000000U | words[twister.next] & 0x7FFFFFFFU
    word = words[(at + TWISTER_SHIFT) % TWISTER_WORDS] ^ word >> 1 ^ (word & 1) * 0x9908B0DFU
    words[at] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18


cdef inline double next_chance(Twister* twister) noexcept nogil:
    """From 0 to below 1."""
    cdef uint64_t high = next_word(twister) >> 5
    return (high << 26 | next_word(twister) >> 6) / 9007199254740992.0
