# What the nearest wins of a whole hand want of some of its suits. That, and a suit's own state,
# tell which of its ranks are useful.
#
# The low bits are the standard targets, as in a profile. Thirteen wonders and sixteen unrelated
# each have two: the suits' share with the doubled tile, and without it. The shapes of pairs want
# any kind that is held so many times.

from libc.stdint cimport uint32_t, uint64_t

from common.rules cimport (
    COPIES, EIGHT_PAIRS, SEVEN_PAIRS, SIXTEEN_UNRELATED, THIRTEEN_WONDERS, WONDERS, in_suit,
    ranks_in,
)
from common.words cimport ONE, pop_bit
from counting.convolution cimport WeighedSuit
from counting.profiles cimport (
    AT_UNRELATED_PAIRS, AT_WONDER_PAIRS, TARGETS, Query, census_in, lack_in, lacks_in,
    standard_lack_in,
)
from counting.suits cimport State, Suit, levels_of, suit_census
from shanten.lacks cimport Lacks, lack_to
from shanten.special cimport Census, special_use
from shanten.targets cimport RankMasks, all_ranks_of


cdef enum:
    AT_HELD = 16
    ANY_HELD = 15 << AT_HELD
    WONDERS_ALONE = 1 << 20
    WONDERS_DOUBLED = 2 << 20
    UNRELATED_ALONE = 1 << 22
    UNRELATED_DOUBLED = 2 << 22

cdef struct Shares:
    uint32_t a, b


cdef inline uint32_t wanted_of_hand(const Query* query, uint64_t profile) noexcept nogil:
    cdef int lack = lack_in(query, profile), used = query.rules.hand_size - lack, held
    cdef int pairs = query.specials & (SEVEN_PAIRS | EIGHT_PAIRS)
    cdef uint32_t wanted = (standard_lack_in(query, profile) == lack) << 8 + query.sets
    if not query.specials:
        return wanted
    cdef Census census = census_in(profile)
    if special_use(query.rules, &census, query.specials & THIRTEEN_WONDERS) == used > 0:
        wanted |= WONDERS_DOUBLED
    if special_use(query.rules, &census, query.specials & SIXTEEN_UNRELATED) == used > 0:
        wanted |= UNRELATED_DOUBLED
    if pairs and special_use(query.rules, &census, pairs) == used:
        for held in range(COPIES):
            census.above[held] += 1
            wanted |= (special_use(query.rules, &census, pairs) > used) << AT_HELD + held
            census.above[held] -= 1
    return wanted


cdef inline void share_doubled(Shares* shares, uint32_t alone, bint in_a, bint in_b) noexcept nogil:
    """The doubled tile comes from suits that have one, or from either if both or neither have."""
    cdef uint32_t doubled = alone << 1
    if in_a >= in_b:
        shares.a, shares.b = shares.a | doubled, shares.b | alone
    if in_b >= in_a:
        shares.a, shares.b = shares.a | alone, shares.b | doubled


cdef inline Shares share_out(
    const Query* query, uint32_t wanted, uint64_t whole, uint64_t a, uint64_t b
) noexcept nogil:
    """What is wanted of each of two profiles, given what is wanted of their join."""
    cdef uint32_t of_both = wanted & (ANY_HELD | WONDERS_ALONE | UNRELATED_ALONE)
    cdef Shares shares = Shares(of_both, of_both)
    cdef Lacks together = lacks_in(query, whole), own = lacks_in(query, a)
    cdef Lacks others = lacks_in(query, b)
    cdef uint64_t targets = wanted & TARGETS
    cdef int target, lack, sets, pairs
    cdef uint32_t best
    while targets:
        target = pop_bit(&targets)
        lack = lack_to(&together, target & 7, target >> 3)
        for pairs in range((target >> 3) + 1):
            for sets in range((target & 7) + 1):
                best = lack == lack_to(&own, sets, pairs) + lack_to(
                    &others, (target & 7) - sets, (target >> 3) - pairs
                )
                shares.a |= best << 8 * pairs + sets
                shares.b |= best << target - 8 * pairs - sets
    if wanted & WONDERS_DOUBLED:
        share_doubled(&shares, WONDERS_ALONE, a >> AT_WONDER_PAIRS & 1, b >> AT_WONDER_PAIRS & 1)
    if wanted & UNRELATED_DOUBLED:
        share_doubled(
            &shares, UNRELATED_ALONE, a >> AT_UNRELATED_PAIRS & 1, b >> AT_UNRELATED_PAIRS & 1
        )
    return shares


cdef inline RankMasks standard_ranks(uint32_t wanted) noexcept nogil:
    return all_ranks_of(wanted & 63 | (wanted >> 8 & 63) << 6)


cdef inline uint64_t toward_unrelated(
    const Suit* suit, uint64_t levels, uint32_t wanted
) noexcept nogil:
    cdef Census before = suit_census(suit.query.rules, suit.number, levels, SIXTEEN_UNRELATED)
    cdef Census after
    cdef uint64_t ranks = 0, drawn
    cdef int rank, gain
    for rank in range(ranks_in(suit.number)):
        drawn = levels | ONE << rank | (levels & ONE << rank) << 16
        after = suit_census(suit.query.rules, suit.number, drawn, SIXTEEN_UNRELATED)
        gain = after.unrelated - before.unrelated
        if wanted & UNRELATED_ALONE and gain > 0:
            ranks |= ONE << rank
        if wanted & UNRELATED_DOUBLED and gain + after.unrelated_pairs > before.unrelated_pairs:
            ranks |= ONE << rank
    return ranks


cdef inline uint64_t special_ranks(const Suit* suit, State state, uint32_t wanted) noexcept nogil:
    cdef uint64_t levels = levels_of(suit.query.rules, state), ranks = 0
    cdef uint64_t exactly = (levels << 16 | 511) ^ levels  # the ranks held 0 to 3 times
    cdef uint64_t wonders = in_suit(WONDERS, suit.number)
    cdef int held
    for held in range(COPIES):
        ranks |= (exactly >> 16 * held) * (wanted >> AT_HELD + held & 1)
    if wanted & (WONDERS_ALONE | WONDERS_DOUBLED):
        ranks |= wonders & exactly
    if wanted & WONDERS_DOUBLED and not wonders & levels >> 16:
        ranks |= wonders
    if wanted & (UNRELATED_ALONE | UNRELATED_DOUBLED):
        ranks |= toward_unrelated(suit, levels, wanted)
    return ranks


cdef inline uint64_t useful_ranks(
    const WeighedSuit* weighed, size_t number, uint32_t wanted, const RankMasks* standard
) noexcept nogil:
    """Of the suit's state with this number. ``standard`` is from standard_ranks."""
    cdef const RankMasks* masks = &weighed.suit.masks[number]
    cdef State state = weighed.suit.states[number]
    cdef uint64_t ranks = masks.to[0] & standard.to[0] | masks.to[1] & standard.to[1]
    ranks |= ranks >> 27
    ranks |= ranks >> 9 | ranks >> 18
    if wanted & ~TARGETS:
        ranks |= special_ranks(weighed.suit, state, wanted)
    return ranks & (weighed.low[state.low].unheld | weighed.high[state.high].unheld << 4)
