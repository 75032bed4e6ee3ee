# What each discard leaves. A discard changes only its own suit, and whatever holds for the whole
# hand is settled first.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from common.rules cimport (
    FLY, MOST_TILES, RANKS, SEVEN_PAIRS, SUITS, THIRTEEN_WONDERS, Rules,
)
from common.words cimport ONE, pop_bit, prefetch
from shanten.caps cimport Caps, lowered_in, may_change_useful, overdrawn, within_caps
from shanten.packing cimport Useful, remove_tile, sets_of, state_of
from shanten.special cimport (
    COMMON_SHAPES, Rival, add_special_shapes, after_discard, nearer_of, rival_of, special_lack,
    special_shapes,
)
from shanten.tables cimport (
    LOW_STATES, OWNER_SHIFT, PLACE_BITS, RANK_SHIFT, UNSTORED_SHIFT, Draws, HalfDiscards,
    UsefulTables, useful_tables_of,
)
from shanten.useful cimport drawable, draws_at, locate, useful_by_draws, useful_tiles
from simd.simd cimport PackedHand


cdef enum:
    # Lists are written in whole runs, which may reach this far past their end.
    LIST_SLACK = 8

cdef struct Discards:
    int count
    uint8_t tiles[MOST_TILES]  # rising
    Useful useful[MOST_TILES]


cdef inline uint32_t* list_half(
    const HalfDiscards* half, int room, uint32_t other_half, uint32_t* end
) noexcept nogil:
    """Takes no branch, since how many ranks a half holds cannot be predicted."""
    cdef uint32_t words[LIST_SLACK]
    cdef size_t count = half.after[LIST_SLACK - 1]
    cdef int word
    for word in range(room):
        words[word] = half.after[word] + other_half
    memcpy(end, words, room * sizeof(uint32_t))
    return end + count


cdef inline uint32_t* list_suit(
    const UsefulTables* useful, int suit, uint32_t key, uint32_t owner, uint32_t* end
) noexcept nogil:
    """Appends a word for each rank that a stored state holds, and returns the list's new end.

    It has the place of the state without that rank, then the rank, and then ``owner``.
    """
    cdef uint32_t high = state_of(suit, key) // LOW_STATES, low = key % LOW_STATES
    owner <<= OWNER_SHIFT
    end = list_half(&useful.low_discards[low], 4, useful.high_place[high] & PLACE_BITS | owner, end)
    return list_half(
        &useful.high_discards[high], LIST_SLACK,
        useful.low_place[low] & PLACE_BITS | owner, end,
    )


cdef inline uint32_t rank_in(uint32_t listed) noexcept nogil:
    return listed >> RANK_SHIFT & 15


cdef inline PackedHand without(const PackedHand* hand, int tile) noexcept nogil:
    cdef PackedHand rest = hand[0]
    remove_tile(&rest, tile)
    return rest


cdef inline void weigh_stored(
    const Rules* rules, const PackedHand* hand, const Draws** draws, Discards* discards
) noexcept nogil:
    """Toward the standard shape, by the tables alone."""
    cdef uint32_t listed[MOST_TILES + LIST_SLACK]
    cdef uint32_t* end = listed
    cdef const Draws* after[MOST_TILES]
    cdef const Draws* whole
    cdef size_t others[SUITS]
    cdef size_t suit, sets = sets_of(hand.size)
    cdef int i
    for suit in range(<size_t>SUITS):
        end = list_suit(useful_tables_of(rules, suit), suit, hand.key[suit], suit, end)
    discards.count = end - &listed[0]
    for i in range(discards.count):
        after[i] = draws_at(useful_tables_of(rules, listed[i] >> OWNER_SHIFT), listed[i])
        prefetch(&after[i].number)
    for i in range(discards.count):
        suit = listed[i] >> OWNER_SHIFT
        whole, draws[suit] = draws[suit], after[i]
        discards.tiles[i] = RANKS * suit + rank_in(listed[i])
        discards.useful[i] = useful_by_draws(rules, sets, draws, others)
        draws[suit] = whole


cdef inline void apply_caps(
    const Rules* rules, const PackedHand* hand, const Caps* caps, int reach, Discards* discards
) noexcept nogil:
    cdef uint64_t kinds, tight = overdrawn(rules, hand, caps, lowered_in(rules, caps), reach)
    cdef PackedHand after
    cdef int i
    for i in range(discards.count if tight else 0):
        kinds = may_change_useful(rules, hand, tight, discards.useful[i].tiles)
        if kinds:
            after = without(hand, discards.tiles[i])
            if overdrawn(rules, &after, caps, kinds, discards.useful[i].lack):
                discards.useful[i] = within_caps(rules, &after, caps, True)


cdef inline void add_rival(
    const Rules* rules, const PackedHand* hand, int shape, int reach, Discards* discards
) noexcept nogil:
    cdef Rival rival = rival_of(rules, hand.above, shape)
    cdef int i
    for i in range(discards.count if rival.lack <= reach else 0):
        discards.useful[i] = nearer_of(
            discards.useful[i], after_discard(&rival, ONE << discards.tiles[i])
        )


cdef inline void add_rivals(
    const Rules* rules, const PackedHand* hand, int shapes, Discards* discards
) noexcept nogil:
    cdef PackedHand after
    cdef int i, reach = 0, rare = shapes & ~COMMON_SHAPES
    for i in range(discards.count):
        reach = max(reach, discards.useful[i].lack)
    if shapes & SEVEN_PAIRS:
        add_rival(rules, hand, SEVEN_PAIRS, reach, discards)
    if shapes & THIRTEEN_WONDERS:
        add_rival(rules, hand, THIRTEEN_WONDERS, reach, discards)
    if rare and special_lack(rules, hand.above, rare) <= reach:
        for i in range(discards.count):
            after = without(hand, discards.tiles[i])
            discards.useful[i] = add_special_shapes(rules, &after, rare, discards.useful[i])


cdef inline void weigh_one_by_one(
    const Rules* rules, const PackedHand* hand, const Caps* caps, Discards* discards
) noexcept nogil:
    """A Fly goes only when the concealed tiles are all Fly."""
    cdef uint64_t tiles = hand.above[0] or ONE << FLY
    cdef PackedHand after
    discards.count = 0
    while tiles:
        discards.tiles[discards.count] = pop_bit(&tiles)
        after = without(hand, discards.tiles[discards.count])
        discards.useful[discards.count] = useful_tiles(rules, &after, caps)
        discards.count += 1


cdef inline void find_discards(
    const Rules* rules, const PackedHand* hand, const Caps* caps, Discards* discards
) noexcept nogil:
    """For 3k+2 tiles, each tile that may go, with useful_tiles of what it leaves."""
    cdef uint64_t tiles = drawable(rules, hand)
    cdef const Draws* draws[SUITS]
    cdef uint32_t place, places = 0
    cdef int i, suit, reach = 0
    for suit in range(SUITS):
        place = locate(rules, suit, hand.key[suit])
        draws[suit] = draws_at(useful_tables_of(rules, suit), place)
        places |= place
    if places >> UNSTORED_SHIFT or not hand.above[0]:
        weigh_one_by_one(rules, hand, caps, discards)
        return
    weigh_stored(rules, hand, draws, discards)
    if lowered_in(rules, caps):
        for i in range(discards.count):
            reach = max(reach, discards.useful[i].lack)
        apply_caps(rules, hand, caps, reach, discards)
    if special_shapes(rules, hand.size):
        add_rivals(rules, hand, special_shapes(rules, hand.size), discards)
    for i in range(discards.count):
        discards.useful[i].tiles |= ONE << FLY
        discards.useful[i].tiles &= tiles | ONE << discards.tiles[i]
