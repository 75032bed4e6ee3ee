# The useful tiles of one hand.
#
# Whatever the other suits hold, a suit's useful ranks are one of at most nine masks, which are
# stored for each of its states. Its class and that of the other three together pick the mask.
# Beside 11z, 46m picks the mask with 5m alone. Beside 111z, it picks that with 4m and 6m.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from common.rules cimport COPIES, FLY, RANKS, SUITS, Rules, in_suit
from common.words cimport ONE, pop_bit
from shanten.caps cimport Caps, capped_useful, lowered_in
from shanten.packing cimport PLACE_VALUE, Useful, count_of, sets_of, state_of
from shanten.special cimport add_special_shapes, special_shapes
from shanten.tables cimport (
    LOW_STATES, PLACE_BITS, UNSTORED_SHIFT, Draws, Tables, UsefulTables, tables_of,
    useful_tables_of,
)
from simd.simd cimport PackedHand


cdef inline uint32_t locate(const Rules* rules, int suit, uint32_t key) noexcept nogil:
    """The place of a state's Draws, with a top bit that is set if they are not stored."""
    cdef const UsefulTables* useful = useful_tables_of(rules, suit)
    cdef uint32_t state = state_of(suit, key)
    return useful.high_place[state // LOW_STATES] + useful.low_place[state % LOW_STATES]


cdef inline const Draws* draws_at(const UsefulTables* useful, uint32_t place) noexcept nogil:
    return <const Draws*>(<const char*>useful.stored + (place & PLACE_BITS))


cdef inline uint64_t ranks_by_trial(
    const Rules* rules, const PackedHand* hand, int suit, const uint8_t* lacks
) noexcept nogil:
    """For a suit too large to be stored. ``lacks`` has the hand's lack by the suit's class."""
    cdef const uint8_t* class_at = rules.class_of[suit] + state_of(suit, hand.key[suit])
    cdef uint64_t useful = 0, ranks = in_suit(~hand.above[COPIES - 1], suit)
    cdef int rank
    while ranks:
        rank = pop_bit(&ranks)
        useful |= <uint64_t>(lacks[class_at[PLACE_VALUE[rank]]] < lacks[class_at[0]]) << rank
    return useful


cdef inline Useful useful_by_draws(
    const Rules* rules, size_t sets, const Draws** draws, size_t* others
) noexcept nogil:
    """Toward the standard shape. Also gives each suit the class of the other three."""
    cdef const Tables* tables = tables_of(rules)
    cdef size_t left = tables.joined[draws[0].number][draws[1].number]
    cdef size_t right = tables.joined[draws[2].number][draws[3].number]
    cdef Useful useful = Useful(0, tables.joined_lack[sets][left][right])
    cdef size_t suit, pick
    for suit in range(<size_t>SUITS):
        others[suit] = tables.joined[right if suit < 2 else left][draws[suit ^ 1].number]
        pick = useful_tables_of(rules, suit).picks[sets][draws[suit].number][others[suit]]
        useful.tiles |= <uint64_t>draws[suit].ranks[pick] << RANKS * suit
    return useful


cdef inline Useful standard_useful(const Rules* rules, const PackedHand* hand) noexcept nogil:
    cdef const Draws* draws[SUITS]
    cdef Draws class_alone
    cdef size_t others[SUITS]
    cdef size_t sets = sets_of(hand.size)
    cdef uint32_t place
    cdef int suit, large = -1  # no hand has two suits too large to be stored
    for suit in range(SUITS):
        place = locate(rules, suit, hand.key[suit])
        draws[suit] = draws_at(useful_tables_of(rules, suit), place)
        if place >> UNSTORED_SHIFT:
            class_alone = Draws([0, 0, 0, 0, 0, 0, 0, 0, 0], 0)
            class_alone.number = rules.class_of[suit][state_of(suit, hand.key[suit])]
            large, draws[suit] = suit, &class_alone
    cdef Useful useful = useful_by_draws(rules, sets, draws, others)
    if large >= 0:
        useful.tiles |= ranks_by_trial(
            rules, hand, large, tables_of(rules).joined_lack[sets][others[large]]
        ) << RANKS * large
    return useful


cdef inline uint64_t drawable(const Rules* rules, const PackedHand* hand) noexcept nogil:
    """The tiles of which the hand does not hold every copy."""
    cdef uint64_t tiles = rules.kinds & ~hand.above[COPIES - 1], few = rules.scarce & rules.kinds
    cdef int kind
    while few:
        kind = pop_bit(&few)
        tiles &= ~(<uint64_t>(count_of(hand, kind) == rules.supply[kind]) << kind)
    return tiles & ~(<uint64_t>(hand.flies == rules.supply[FLY]) << FLY)


cdef inline Useful useful_tiles(
    const Rules* rules, const PackedHand* hand, const Caps* caps
) noexcept nogil:
    """Of 3k+1 tiles. ``caps`` may be NULL if none is lowered."""
    cdef Useful useful = standard_useful(rules, hand)
    if lowered_in(rules, caps):
        useful = capped_useful(rules, hand, caps, useful)
    useful = add_special_shapes(rules, hand, special_shapes(rules, hand.size), useful)
    useful.tiles = (useful.tiles | ONE << FLY) & drawable(rules, hand)
    return useful
