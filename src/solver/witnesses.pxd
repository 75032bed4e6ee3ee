# Settles what the relaxation leaves in doubt, by listing the wins near a hand and scoring them.
#
# A pattern is chosen for each suit, then the places of the Fly, and then the winning tile. The
# relaxation cuts off every choice that has no completion within reach.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.rules cimport FLY, KINDS, RANKS, ROW_BYTES, SHAPE_COUNT, SUITS, ranks_in
from common.words cimport ONE, pop_bit
from readings.fan cimport Worth
from readings.features cimport SEVERAL, whole
from readings.waits cimport count_waits
from solver.goal cimport ON_A_LONE_WAIT, FlyCase, Hand, Player, judge, patterns_of, score_win
from solver.patterns cimport Block, PatternClass, Patterns, class_at, copies_in
from solver.relaxation cimport (
    AT_CLASS, MISSING_BITS, Gap, GapSearch, Prefix, block_for, block_gaps, complete, count_missing,
    extended, no_suits, start_gap_search, try_shape,
)
from solver.work cimport spend


cdef enum:
    RUN = 512  # Patterns measured at once.

cdef extern from *:
    const uint64_t ANY_TILE "UINT64_C(0x7FFFFFFFF)"

cdef struct Witnesses:
    GapSearch search
    int distance
    uint64_t candidates  # The tiles that might be useful.
    uint64_t useful
    bint one_is_enough
    uint8_t win[ROW_BYTES]
    uint64_t features  # Of its reading,
    bint needs_lone_wait  # and the verdict on them.


cdef inline uint64_t useful_by_witness(
    Player* player, const Hand* hand, const FlyCase* case, int distance, uint64_t candidates,
    bint one_is_enough,
) except? 0 nogil:
    """The tiles that lead to a win so many draws from 3k+1 tiles, if no win is nearer."""
    cdef int limit = distance + hand.packed.flies, shape_index
    cdef Witnesses found
    found.distance, found.candidates, found.one_is_enough = distance, candidates, one_is_enough
    found.useful = found.features = found.needs_lone_wait = 0
    memset(found.win, 0, ROW_BYTES)
    start_gap_search(player, hand, case, &found.search)
    for shape_index in range(SHAPE_COUNT):
        if try_shape(player, &found.search, shape_index, limit):
            if choose_class(player, &found, no_suits(player, shape_index), limit):
                break
    return found.useful


# Each of the following returns 1 once there is nothing more to find.

cdef inline int choose_class(
    Player* player, Witnesses* found, Prefix prefix, int limit
) except -1 nogil:
    cdef const GapSearch* search = &found.search
    cdef int size, missing
    cdef const PatternClass* chosen
    cdef const Block* block
    cdef size_t start, index
    cdef Prefix longer
    cdef Gap rest
    if prefix.step == SUITS:
        return choose_flies(player, found, whole(prefix.features, 1 << search.shape_index))
    cdef int suit = player.order[prefix.step]
    cdef const Patterns* patterns = patterns_of(player.goal, suit)
    for size in range(prefix.size_left + 1):
        block = block_for(patterns, search, prefix, size, limit)
        if not block:
            continue
        start = block_gaps(player, search, patterns, suit, size)
        spend(&player.work, 30)
        for index in range(block.classes):
            missing = player.gaps[start + index] & MISSING_BITS
            if missing > limit:
                break
            chosen = class_at(patterns, player.gaps[start + index] >> AT_CLASS)
            longer = extended(prefix, block, chosen, size)
            complete(player, search, longer, limit - missing, &rest)
            if missing + rest.missing <= limit:
                if choose_pattern(player, found, chosen, longer, limit, rest.missing):
                    return 1
    return 0


cdef inline int choose_pattern(
    Player* player, Witnesses* found, const PatternClass* chosen, Prefix longer, int limit,
    int later,
) except -1 nogil:
    cdef int suit = player.order[longer.step - 1], rank
    cdef const Patterns* patterns = patterns_of(player.goal, suit)
    cdef size_t first = chosen.first, stop = chosen.first + chosen.count, count, index
    cdef uint8_t missing[2 * RUN]
    while first < stop:
        count = min(stop - first, <size_t>RUN)
        count_missing(player, &found.search, suit, first, count, missing)
        for index in range(count):
            if missing[index] + later <= limit:
                for rank in range(ranks_in(suit)):
                    found.win[suit * RANKS + rank] = copies_in(patterns, first + index, rank)
                if choose_class(player, found, longer, limit - missing[index]):
                    return 1
        first += count
    return 0


cdef inline int choose_flies(Player* player, Witnesses* found, uint64_t features) except -1 nogil:
    cdef const FlyCase* case = found.search.case
    cdef const uint8_t* held = &found.search.hand.counts[0]
    cdef uint64_t kinds = 0, missing = ONE << FLY
    cdef int kind, flies, verdict, draws = 0
    for kind in range(KINDS):
        kinds |= <uint64_t>(found.win[kind] > 0) << kind
        missing |= <uint64_t>(found.win[kind] > held[kind]) << kind
        draws += max(found.win[kind] - held[kind], 0)
    spend(&player.work, 60)
    if not missing & found.candidates & ~found.useful and found.useful:
        return 0
    if case.most_flies and player.goal.scorer.with_waits and features != found.features:
        verdict = judge(player, case, features, found.search.may_win_on_fly)
        found.features, found.needs_lone_wait = features, verdict == ON_A_LONE_WAIT
        player.work.done += 900
    for flies in range(max(case.fewest_flies, <int>held[FLY]), case.most_flies + 1):
        found.win[FLY] = flies
        if place_flies(player, found, kinds, flies, draws + flies - held[FLY], ANY_TILE):
            return 1
    return 0


cdef inline int place_flies(
    Player* player, Witnesses* found, uint64_t kinds, int flies, int draws, uint64_t winners
) except -1 nogil:
    """Lets the Fly stand for tiles of these kinds. Each can save one of the draws."""
    if draws - flies > found.distance or not winners:
        return 0
    if not kinds:
        return 0 if flies else choose_winning_tile(player, found, draws, winners)
    cdef int kind = pop_bit(&kinds), copies = found.win[kind], placed, saved, done = 0
    cdef int missing = max(copies - found.search.hand.counts[kind], 0)
    player.work.done += 8
    for placed in range(max(copies - player.supply[kind], 0), min(copies, flies) + 1):
        found.win[kind], saved = copies - placed, min(placed, missing)
        # A kind that a Fly stands for is a wait as well, unless the hand has all its copies.
        if placed == 1 and found.needs_lone_wait and copies <= player.supply[kind]:
            winners &= ONE << kind | (ONE << FLY if winners == ANY_TILE else 0)
        done = place_flies(player, found, kinds, flies - placed, draws - saved, winners)
        if done:
            break
    found.win[kind] = copies
    return done


cdef inline int may_count(Player* player, const Witnesses* found, int tile) except -1 nogil:
    """With Fly, a second wait is far quicker to find than the best reading."""
    cdef int shape = 1 << found.search.shape_index
    if not found.needs_lone_wait:
        return True
    memcpy(player.tiles.counts, found.win, ROW_BYTES)
    spend(&player.work, 1500)
    return count_waits(player.goal.scorer.reading, &player.tiles, tile, shape) < SEVERAL


cdef inline int choose_winning_tile(
    Player* player, Witnesses* found, int draws, uint64_t winners
) except -1 nogil:
    cdef const uint8_t* held = &found.search.hand.counts[0]
    cdef uint64_t missing = 0, useful
    cdef Worth worth
    cdef int tile
    for tile in range(FLY + 1):
        missing |= <uint64_t>(found.win[tile] > held[tile]) << tile
    while winners:
        tile = pop_bit(&winners)
        # To win on a tile that it has already, the hand must give it up and draw it again.
        if not found.win[tile] or draws + (not missing >> tile & 1) > found.distance:
            continue
        if tile == FLY and not missing >> FLY & 1:
            continue
        useful = missing
        if found.distance > 1 and found.win[tile] == held[tile] + 1:
            useful ^= ONE << tile  # It has to come last.
        if useful & ~found.useful and may_count(player, found, tile):
            if score_win(player, found.win, tile, found.search.case.situation, &worth):
                found.useful |= useful
                if found.one_is_enough or not found.candidates & ~found.useful:
                    return 1
    return spend(&player.work, 60)
