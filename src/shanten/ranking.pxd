# The one order of discards, whatever a hand aims at.

from libc.stdint cimport uint8_t


cdef inline int discard_rank(int shanten, int outs) noexcept nogil:
    """Lower is better: any outs at all, then the lowest shanten, then the most outs.

    Among equals the lowest tile goes first. Shanten is from -1 to 127, and outs are below 256.
    """
    return (outs == 0) << 16 | (shanten + 1) << 8 | 255 - outs


cdef inline void order_by_rank(const int* ranks, int count, uint8_t* order) noexcept nogil:
    """The places of the ranks, from the lowest. Equal ones keep their order."""
    cdef int i, place
    for i in range(count):
        place = i
        while place and ranks[i] < ranks[order[place - 1]]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = i
