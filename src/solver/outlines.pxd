# The outline of a hand that can only come nearer: its useful tiles, and what it holds of those and
# of their neighbours. The rest is finished sets and spare tiles, which seldom change what follows.
# So a long search with detours works out one hand of each outline, to stand for them all.

from libc.stdint cimport uint64_t

from common.rules cimport COPIES, HONOURS
from common.words cimport count_bits
from simd.simd cimport PackedHand
from solver.graph cimport Graph
from solver.moves cimport Standing
from solver.node_index cimport Key
from solver.prizes cimport Prizes


cdef extern from *:
    const uint64_t BELOW_NINE "UINT64_C(0x3FDFEFF)"  # In each suit of numbers.

cdef enum:
    OUTLINE = 1 << 30  # No hand's own key has this bit.
    SPARE_DRAWS = 6


cdef inline bint may_use_outlines(
    const Graph* graph, const Prizes* prizes, int detours
) noexcept nogil:
    """Only for a far hand with draws to spare, where one more detour outweighs their error."""
    cdef int distance = graph.first_distance[graph.first_level]
    if not detours or prizes.are_the_aim:
        return False
    return distance > 3 and graph.draws >= distance + detours + SPARE_DRAWS


cdef inline Key outline_of(
    const PackedHand* hand, Standing standing, bint is_scored
) noexcept nogil:
    cdef uint64_t useful = standing.useful
    cdef uint64_t near = useful | (useful & BELOW_NINE) << 1 | useful >> 1 & BELOW_NINE
    cdef uint64_t mixed = useful
    cdef int index
    for index in range(COPIES):
        mixed = mixed_with(mixed, hand.above[index] & near)
    if is_scored:  # The points also rest on the honours, the suits and the pungs.
        mixed = mixed_with(mixed, hand.key[HONOURS] << 3 | count_bits(hand.above[2]))
        for index in range(HONOURS):
            mixed = mixed_with(mixed, hand.key[index] > 0)
    return Key(mixed, OUTLINE | standing.distance << 16 | standing.level << 8 | hand.flies)


cdef inline uint64_t mixed_with(uint64_t mixed, uint64_t word) noexcept nogil:
    return (mixed ^ mixed >> 29) * 0x9E3779B97F4A7C15ULL + word
