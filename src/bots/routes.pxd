# The ways in which one suit can become part of a win.
#
# A target is the groups that the suit would hold in the win. Its weight is the product, over the
# tiles that it lacks, of how easily each can be had, so a target that needs a dead tile has none.
# A Route sums many targets. Routes add over alternatives and multiply over suits.
#
# 346m has the targets 234m and 345m for one set, which lack a tile each, and 456m, which lacks 5m
# too. The first two leave 6m spare, and the third 3m: one search so serves every discard.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from common.rules cimport HONOURS, KINDS, MOST_SETS, RANKS, ranks_in
from common.words cimport EACH_BYTE, ONE, TOP_BITS, pop_bit
from shanten.lacks cimport Lacks
from shanten.packing cimport PLACE_VALUE, state_of
from shanten.tables cimport Tables


cdef enum:
    FAR = 60  # the lack of a Route with no target
    MOST_HONOUR_TARGETS = 160

cdef struct Route:
    uint64_t tiles  # the kinds that a nearest target lacks
    float nearest  # the weight of those targets
    float further  # the weight of the targets that lack one tile more
    int lack

cdef struct Routes:
    Route to[2][MOST_SETS + 1]  # by pairs and sets

cdef struct SuitRoutes:
    Routes without[RANKS + 1]  # after the discard of each rank that is held, and then of none

cdef struct Supply:
    # How easily tiles can be had.
    const uint8_t* unseen
    uint64_t kinds  # those in play
    float by_fly
    float per_copy[KINDS]
    float by_claim[2][KINDS]  # what a kind gains by being claimable for a pung, and for a chow

cdef struct Target:
    uint64_t spare, lacking  # a hexadecimal digit for each rank
    uint32_t ahead  # the state of the spare tiles that a further group may take
    float weight
    int ranks  # a bit for each that it lacks
    int lack, sets
    int pair  # one more than its rank, or 0
    int pungs  # a bit for each rank
    bint may_be_fresh  # whether a group may yet be made of none of the tiles held

cdef struct SuitSearch:
    const Tables* tables
    const Supply* supply
    int suit
    bint with_chows
    int most_lack[2][MOST_SETS + 2]  # of a target that is kept; negative if none is
    int reach[2][MOST_SETS + 2]  # of one that may grow into such a target
    Lacks too_far  # one more than most_lack
    SuitRoutes* found
    SuitRoutes* without_pungs  # may be NULL
    # The fan of honours depends on which they are, so their targets are listed instead.
    Target* listed
    int count


cdef inline Route no_route() noexcept nogil:
    return Route(0, 0, 0, FAR)


cdef inline void add_route(Route* total, Route other) noexcept nogil:
    cdef int gap = other.lack - total.lack
    if gap == 0:
        total.tiles |= other.tiles
        total.nearest += other.nearest
        total.further += other.further
    elif gap == 1:
        total.further += other.nearest
    elif gap < 0:
        other.further += total.nearest if gap == -1 else 0
        total[0] = other


cdef inline Route both_routes(const Route* a, const Route* b) noexcept nogil:
    return Route(
        a.tiles | b.tiles, a.nearest * b.nearest, a.nearest * b.further + a.further * b.nearest,
        a.lack + b.lack,
    )


cdef inline Route joint_route(const Routes* a, const Routes* b, int sets, int pairs) noexcept nogil:
    """Of two parts of a hand, to so many sets and pairs between them."""
    cdef Route total = no_route()
    cdef const Route* own
    cdef const Route* other
    cdef int own_sets, own_pairs
    for own_pairs in range(pairs + 1):
        for own_sets in range(sets + 1):
            own = &a.to[own_pairs][own_sets]
            other = &b.to[pairs - own_pairs][sets - own_sets]
            if own.lack + other.lack < min(total.lack + 2, <int>FAR):
                add_route(&total, both_routes(own, other))
    return total


cdef inline float weight_of(const Supply* supply, int kind, int taken) noexcept nogil:
    """Of one more copy of a kind, after so many."""
    return max(supply.unseen[kind] - taken, 0) * supply.per_copy[kind] + supply.by_fly


cdef inline int digit(uint64_t digits, int rank) noexcept nogil:
    return digits >> 4 * rank & 15


cdef inline uint64_t nonzero_digits(uint64_t digits) noexcept nogil:
    """Of digits below eight."""
    return (digits | digits >> 1 | digits >> 2) & 0x111111111ULL


cdef inline Route route_to(const Target* target, int suit) noexcept nogil:
    return Route(<uint64_t>target.ranks << RANKS * suit, target.weight, 0, target.lack)


cdef inline void note_target(SuitRoutes* routes, const Target* target, int suit) noexcept nogil:
    cdef Route route = route_to(target, suit)
    cdef uint64_t spare = nonzero_digits(target.spare) | ONE << 4 * RANKS
    while spare:
        add_route(&routes.without[pop_bit(&spare) >> 2].to[target.pair > 0][target.sets], route)


cdef inline void take_tile(const SuitSearch* search, Target* target, int rank) noexcept nogil:
    cdef int taken = digit(target.lacking, rank)
    if digit(target.spare, rank):
        target.spare -= ONE << 4 * rank
        target.ahead -= PLACE_VALUE[rank]
        return
    target.weight *= weight_of(search.supply, RANKS * search.suit + rank, taken)
    if taken:
        target.weight /= taken + 1
    target.lacking += ONE << 4 * rank
    target.ranks |= 1 << rank
    target.lack += 1


cdef inline void add_group(
    SuitSearch* search, const Target* before, int rank, int size, int stride
) noexcept nogil:
    """Goes on with a pair or a pung at this rank, or with a stride of 1, a chow from it."""
    cdef Target target = before[0]
    cdef int place, claimed = rank
    for place in range(size):
        if not digit(target.spare, rank + stride * place):
            claimed = rank + stride * place
        take_tile(search, &target, rank + stride * place)
    if size == 2:
        target.pair = rank + 1
    else:
        target.sets += 1
        target.pungs |= (1 - stride) << rank
        if target.lack > before.lack:
            target.weight *= search.supply.by_claim[stride][RANKS * search.suit + claimed]
    target.may_be_fresh &= target.lack - before.lack < size
    if target.weight > 0 and target.lack <= search.reach[target.pair > 0][target.sets]:
        grow(search, &target, rank, stride)


cdef inline bint may_grow(const SuitSearch* search, const Target* target) noexcept nogil:
    """Whether, by the shanten tables, more groups can make it a target that is kept."""
    cdef const Lacks* lacks = &search.tables.lacks[search.tables.class_of[target.ahead]]
    cdef uint64_t spent = EACH_BYTE * (target.lack + 1), shift = 8 * target.sets
    cdef uint64_t room = (search.too_far.to[target.pair > 0] >> shift | TOP_BITS) - spent
    cdef uint64_t within = (room - lacks.to[0]) >> 8
    if not target.pair:
        within |= (search.too_far.to[1] >> shift | TOP_BITS) - spent - lacks.to[1]
    return within & TOP_BITS != 0


cdef inline void grow(SuitSearch* search, Target* target, int first, bint in_chows) noexcept nogil:
    """Keeps a target, and tries each further group.

    Groups come by rank, and within one the pair or the pung comes before the chows.
    """
    cdef int pairs = target.pair > 0, fresh = target.may_be_fresh, rank, held, lacking
    if target.lack <= search.most_lack[pairs][target.sets]:
        keep_target(search, target)
    if not may_grow(search, target):
        return
    cdef int for_set = min(search.reach[pairs][target.sets + 1] - target.lack, 2 + fresh)
    cdef int for_pair = -1 if pairs else min(search.reach[1][target.sets] - target.lack, 1 + fresh)
    cdef uint64_t kinds = search.supply.kinds >> RANKS * search.suit
    cdef uint64_t present = nonzero_digits(target.spare)
    for rank in range(first, ranks_in(search.suit)):
        held = digit(target.spare, rank)
        if kinds >> rank & 1 and (rank > first or not in_chows):
            if max(2 - held, 0) <= for_pair:
                add_group(search, target, rank, 2, 0)
            if max(3 - held, 0) <= for_set:
                add_group(search, target, rank, 3, 0)
        if search.with_chows and rank < RANKS - 2 and kinds >> rank & 7 == 7:
            lacking = 3 - digit((present >> 4 * rank & 0x111) * 0x111, 2)
            if lacking <= for_set:
                add_group(search, target, rank, 3, 1)
        target.ahead -= held * PLACE_VALUE[rank]
        if held and not may_grow(search, target):
            return


cdef inline void keep_target(SuitSearch* search, const Target* target) noexcept nogil:
    if search.suit == HONOURS:
        if search.count < MOST_HONOUR_TARGETS:
            search.listed[search.count] = target[0]
            search.count += 1
        return
    note_target(search.found, target, search.suit)
    if search.without_pungs and not target.pungs:
        note_target(search.without_pungs, target, search.suit)


cdef inline void clear_routes(SuitRoutes* routes, uint64_t held) noexcept nogil:
    cdef uint64_t ranks = nonzero_digits(held) | ONE << 4 * RANKS
    cdef Routes* cleared
    cdef int sets
    while ranks:
        cleared = &routes.without[pop_bit(&ranks) >> 2]
        for sets in range(MOST_SETS + 1):
            cleared.to[0][sets] = cleared.to[1][sets] = no_route()


cdef inline void search_suit(SuitSearch* search, const uint8_t* counts) noexcept nogil:
    """Finds the targets within ``most_lack``, which the caller has set."""
    cdef Target empty = Target(
        0, 0, state_of(search.suit, 0), 1, 0, 0, 0, 0, 0, search.supply.by_fly > 0
    )
    cdef int rank, sets, pairs, most
    for rank in range(ranks_in(search.suit)):
        empty.spare |= <uint64_t>counts[RANKS * search.suit + rank] << 4 * rank
        empty.ahead += counts[RANKS * search.suit + rank] * PLACE_VALUE[rank]
    search.too_far.to[0] = search.too_far.to[1] = search.count = 0
    search.reach[0][MOST_SETS + 1] = search.reach[1][MOST_SETS + 1] = -1
    for pairs in range(1, -1, -1):
        for sets in range(MOST_SETS, -1, -1):
            most = search.most_lack[pairs][sets]
            search.too_far.to[pairs] |= <uint64_t>max(most + 1, 0) << 8 * sets
            search.reach[pairs][sets] = max(most, search.reach[pairs][sets + 1])
            search.reach[0][sets] = search.reach[pairs][sets] if pairs else max(
                search.reach[0][sets], search.reach[1][sets]
            )
    if search.suit != HONOURS:
        clear_routes(search.found, empty.spare)
        if search.without_pungs:
            clear_routes(search.without_pungs, empty.spare)
    grow(search, &empty, 0, False)
