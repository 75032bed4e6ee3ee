# Wins and shanten of one hand. Its lack is the real tiles missing from the nearest win. Each Fly
# fills one of them, so shanten is lack - flies - 1.

from common.rules cimport FLY, HONOURS, STANDARD, Rules
from shanten.caps cimport Caps, capped_lack, lowered_in
from shanten.packing cimport sets_of, state_of
from shanten.special cimport special_lack, special_shapes
from shanten.tables cimport Tables, completeness, standard_lack, tables_of
from simd.simd cimport UNREACHABLE, PackedHand


cdef inline int shanten_of(
    const Rules* rules, const PackedHand* hand, const Caps* caps, int shapes
) noexcept nogil:
    """To the nearest of these shapes. ``caps`` may be NULL if none is lowered."""
    cdef int lack = UNREACHABLE, specials = shapes & special_shapes(rules, hand.size)
    if shapes & STANDARD:
        lack = standard_lack(rules, hand.key, sets_of(hand.size))
        if lowered_in(rules, caps):
            lack = capped_lack(rules, hand, caps, lack)
    if specials:
        lack = min(lack, special_lack(rules, hand.above, specials))
    return lack - hand.flies - 1


cdef inline bint is_win(
    const Rules* rules, const PackedHand* hand, const Caps* caps
) noexcept nogil:
    cdef const Tables* tables = tables_of(rules)
    cdef int specials = special_shapes(rules, hand.size)
    if rules.supply[FLY]:
        return shanten_of(rules, hand, caps, rules.shapes) < 0
    # Complete suits may yet hold no pair, or several, so they only earn the full check.
    if 1 & (
        completeness(tables, hand.key[0]) & completeness(tables, hand.key[1])
        & completeness(tables, hand.key[2]) & completeness(tables, state_of(HONOURS, hand.key[3]))
    ):
        return shanten_of(rules, hand, NULL, rules.shapes) < 0
    return specials and not special_lack(rules, hand.above, specials)
