# What a hand needs, and its discards in order, given the copies that may still be drawn.

from libc.stdint cimport uint8_t, uint64_t

from common.rules cimport FLY, MOST_TILES, Rules
from common.words cimport ONE, pop_bit
from shanten.caps cimport Caps
from shanten.discards cimport Discards, find_discards
from shanten.packing cimport Useful
from shanten.ranking cimport discard_rank, order_by_rank
from simd.simd cimport PackedHand


cdef struct Option:
    int discard  # or -1
    int shanten
    int outs
    uint64_t useful


cdef inline Option option_of(
    const PackedHand* hand, int discard, Useful useful, uint64_t unheld, const uint8_t* left
) noexcept nogil:
    """``unheld``: the tiles of which the hand and its sets do not hold every copy."""
    cdef uint64_t tiles = useful.tiles & (unheld if discard < 0 else unheld | ONE << discard)
    cdef Option option = Option(discard, useful.lack - hand.flies + (discard == FLY) - 1, 0, tiles)
    while tiles:
        option.outs += left[pop_bit(&tiles)]
    return option


cdef inline int ranked_options(
    const Rules* rules, const PackedHand* hand, const Caps* caps, uint64_t unheld,
    const uint8_t* left, Option* options,
) noexcept nogil:
    """Writes an option for each discard of 3k+2 tiles, best first, and returns how many."""
    cdef Discards discards
    cdef Option found[MOST_TILES]
    cdef int ranks[MOST_TILES]
    cdef uint8_t order[MOST_TILES]
    cdef int i
    find_discards(rules, hand, caps, &discards)
    for i in range(discards.count):
        found[i] = option_of(hand, discards.tiles[i], discards.useful[i], unheld, left)
        ranks[i] = discard_rank(found[i].shanten, found[i].outs)
    order_by_rank(ranks, discards.count, order)
    for i in range(discards.count):
        options[i] = found[order[i]]
    return discards.count
