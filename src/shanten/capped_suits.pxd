# The standard shape for the few hands whose lowered caps matter: see caps.pxd. A suit with such a
# cap is worked out from the definition, and kept in a cache that all threads share.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.locks cimport Lock, acquire_lock, release_lock
from common.rules cimport COPIES, RANKS, SUITS, Rules, in_suit, ranks_in
from shanten.caps cimport Caps, cap_of
from shanten.lacks cimport (
    Frontier, Lacks, advance, finish_suit, first_frontier, join_lacks, lack_to, lacks_with_caps,
)
from shanten.packing cimport PLACE_VALUE, Useful, sets_of, state_of
from shanten.tables cimport Tables, tables_of, unpack_key
from shanten.targets cimport (
    RankMasks, all_ranks_of, best_targets, mark_rank, parity_of, wanted_ranks,
)
from simd.simd cimport PackedHand


cdef enum:
    CACHE_BITS = 15
    CACHED_SUITS = 1 << CACHE_BITS

cdef struct CappedSuit:
    uint64_t name  # a leading 1, whether it has masks, the state, and three bits for each cap
    Lacks lacks
    RankMasks masks

cdef struct CappedSuits:
    Lock lock  # its holders never take the GIL
    CappedSuit slots[CACHED_SUITS]


cdef inline void lock_cache(CappedSuits* cache) noexcept nogil:
    if acquire_lock(&cache.lock):
        memset(cache.slots, 0, sizeof(cache.slots))


cdef inline void work_out_suit(
    int suit, uint32_t key, const uint8_t* caps, bint with_masks, CappedSuit* found
) noexcept nogil:
    cdef Frontier before = first_frontier()
    cdef RankMasks parity, parity_after
    cdef Lacks lacks
    cdef int rank
    found.lacks = lacks_with_caps(suit, key, caps)
    found.masks.to[0] = found.masks.to[1] = 0
    parity = parity_of(&found.lacks)
    for rank in range(ranks_in(suit) * with_masks):
        if key % 5 < min(caps[rank], <uint8_t>COPIES):
            lacks = finish_suit(before, suit, rank, key + 1, caps)
            parity_after = parity_of(&lacks)
            mark_rank(&found.masks, rank, &parity, &parity_after)
        before = advance(&before, suit, rank, key % 5, caps[rank])
        key //= 5


cdef inline void read_whole_suit(
    const Tables* tables, int suit, uint32_t key, bint with_masks, CappedSuit* found
) noexcept nogil:
    cdef const uint8_t* class_at = tables.class_of + state_of(suit, key)
    cdef uint8_t counts[RANKS]
    cdef int rank, after
    found.lacks = tables.lacks[class_at[0]]
    found.masks.to[0] = found.masks.to[1] = 0
    if with_masks:
        unpack_key(tables, key, counts)
        for rank in range(ranks_in(suit)):
            after = class_at[PLACE_VALUE[rank] * (counts[rank] < COPIES)]
            mark_rank(&found.masks, rank, &tables.parity[class_at[0]], &tables.parity[after])


cdef inline CappedSuit look_up_suit(
    const Rules* rules, const Caps* caps, int suit, uint32_t key, bint with_masks
) noexcept nogil:
    cdef const Tables* tables = tables_of(rules)
    cdef CappedSuits* cache = <CappedSuits*>tables.capped_suits
    cdef uint32_t state = state_of(suit, key)
    cdef uint64_t name = (2 + with_masks) << 21 | state
    cdef uint8_t copies[RANKS]
    cdef CappedSuit found
    cdef int rank
    if not in_suit(caps.lowered, suit):
        read_whole_suit(tables, suit, key, with_masks, &found)
        return found
    for rank in range(ranks_in(suit)):
        copies[rank] = cap_of(rules, caps, RANKS * suit + rank)
        name = name << 3 | min(copies[rank], 7)
    cdef CappedSuit* slot = &cache.slots[name * 0x9E3779B97F4A7C15ULL >> 64 - CACHE_BITS]
    lock_cache(cache)
    found = slot[0]
    release_lock(&cache.lock)
    if found.name != name:
        found.name = name
        work_out_suit(suit, key, copies, with_masks, &found)
        lock_cache(cache)
        slot[0] = found
        release_lock(&cache.lock)
    return found


cdef inline Useful work_within_caps(
    const Rules* rules, const PackedHand* hand, const Caps* caps, bint with_tiles
) noexcept nogil:
    cdef CappedSuit suits[SUITS]
    cdef RankMasks wanted
    cdef Lacks halves[2]
    cdef Lacks others
    cdef uint64_t tiles = 0
    cdef int suit, lack, sets = sets_of(hand.size)
    for suit in range(SUITS):
        suits[suit] = look_up_suit(rules, caps, suit, hand.key[suit], with_tiles)
    halves[0] = join_lacks(&suits[0].lacks, &suits[1].lacks)
    halves[1] = join_lacks(&suits[2].lacks, &suits[3].lacks)
    others = join_lacks(&halves[0], &halves[1])
    lack = lack_to(&others, sets, 1)
    if not with_tiles:
        return Useful(0, lack)
    for suit in range(SUITS):
        others = join_lacks(&suits[suit ^ 1].lacks, &halves[suit < 2])
        wanted = all_ranks_of(best_targets(&suits[suit].lacks, &others, sets, lack))
        tiles |= wanted_ranks(&suits[suit].masks, &wanted) << RANKS * suit
    return Useful(tiles, lack)
