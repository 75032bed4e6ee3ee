# Kinds of which a win may use fewer than four copies, because declared sets hold the others or the
# wall never had them. The tables know nothing of that, but their answer stands unless one of the
# nearest wins needs more copies than are left.
#
# With [555m] declared, one 5m is left. 46m waits on just one, so the tables are right. 4466m could
# use two, which shows as a lack lower by two once two are added, so that hand is worked out again.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from common.rules cimport ALL_KINDS, FIRST_HONOUR, FLY, KINDS, ROW_BYTES, SUITS, Rules, suit_of
from common.words cimport all_if, pop_bit
from shanten.lacks cimport NO_CAP
from shanten.packing cimport PLACE_VALUE, Useful, count_of, sets_of
from shanten.tables cimport standard_lack, tables_of
from simd.simd cimport AVX2, PackedHand, kinds_above


cdef struct Caps:
    uint64_t lowered  # a bit for each kind whose cap may matter
    uint8_t declared[ROW_BYTES]  # the copies of each kind in declared sets, if any is lowered

ctypedef Useful (*WithinCaps)(const Rules*, const PackedHand*, const Caps*, bint) noexcept nogil


cdef inline void set_caps(const Rules* rules, const uint8_t* faces, Caps* caps) noexcept nogil:
    """``faces``: how often each of 34 kinds is in a declared set, really or as what a Fly stands
    for. NULL if there are no sets."""
    cdef int kind
    caps.lowered = rules.scarce
    if faces and rules.capped:
        memcpy(caps.declared, faces, KINDS)
        caps.lowered |= kinds_above(rules.path == AVX2, caps.declared, 0)
    elif caps.lowered:
        for kind in range(KINDS):
            caps.declared[kind] = 0


cdef inline uint64_t lowered_in(const Rules* rules, const Caps* caps) noexcept nogil:
    """The kinds whose caps the tables of these rules do not know. ``caps`` may be NULL."""
    return caps.lowered & ~rules.tabled if caps else 0


cdef inline int cap_of(const Rules* rules, const Caps* caps, int kind) noexcept nogil:
    """The copies that the concealed part of a win may use. Some cap must be lowered."""
    if rules.supply[kind] and not rules.capped:
        return NO_CAP
    return max(<int>rules.supply[kind] - <int>caps.declared[kind], 0)


cdef inline bint wants_more(
    const Rules* rules, const uint32_t* keys, size_t sets, int lack, int kind, int left
) noexcept nogil:
    """Whether some win within ``lack`` tiles needs more than ``left`` further copies of a kind."""
    cdef uint32_t raised[SUITS]
    raised[0], raised[1], raised[2], raised[3] = keys[0], keys[1], keys[2], keys[3]
    raised[suit_of(kind)] += (left + 1) * PLACE_VALUE[kind]
    return (left < 0) | (standard_lack(rules, raised, sets) + left < lack)


cdef inline uint64_t overdrawn(
    const Rules* rules, const PackedHand* hand, const Caps* caps, uint64_t kinds, int lack
) noexcept nogil:
    """Those of these kinds whose cap some win within ``lack`` tiles would break."""
    cdef uint64_t found = 0
    cdef int kind, left, sets = sets_of(hand.size)
    while kinds:
        kind = pop_bit(&kinds)
        left = cap_of(rules, caps, kind) - count_of(hand, kind)
        if left < lack:
            found |= <uint64_t>wants_more(rules, hand.key, sets, lack, kind, left) << kind
    return found


cdef inline Useful within_caps(
    const Rules* rules, const PackedHand* hand, const Caps* caps, bint with_tiles
) noexcept nogil:
    """The standard shape, worked out with these caps: see capped_suits.pxd."""
    return (<WithinCaps>tables_of(rules).within_caps)(rules, hand, caps, with_tiles)


cdef inline uint64_t may_change_lack(
    const Rules* rules, uint64_t lowered, uint64_t held
) noexcept nogil:
    """A set or pair of an honour that is not held can be made of some other kind instead."""
    cdef uint64_t honours = ALL_KINDS >> FIRST_HONOUR << FIRST_HONOUR
    return lowered & ~(honours & ~held & all_if(rules.roomy))


cdef inline int capped_lack(
    const Rules* rules, const PackedHand* hand, const Caps* caps, int lack
) noexcept nogil:
    """Corrects the tables' lack to the standard shape."""
    cdef uint64_t kinds = may_change_lack(rules, lowered_in(rules, caps), hand.above[0])
    if overdrawn(rules, hand, caps, kinds, lack):
        return within_caps(rules, hand, caps, False).lack
    return lack


cdef inline uint64_t may_change_useful(
    const Rules* rules, const PackedHand* hand, uint64_t lowered, uint64_t useful
) noexcept nogil:
    """A hand holds more than a cap only if a declared Fly stands for a tile that it then drew."""
    return lowered & (useful | hand.above[0] & all_if(rules.supply[FLY] > 0))


cdef inline Useful capped_useful(
    const Rules* rules, const PackedHand* hand, const Caps* caps, Useful useful
) noexcept nogil:
    """Corrects what the tables find useful toward the standard shape."""
    cdef uint64_t kinds = may_change_useful(rules, hand, lowered_in(rules, caps), useful.tiles)
    if overdrawn(rules, hand, caps, kinds, useful.lack):
        return within_caps(rules, hand, caps, True)
    return useful
