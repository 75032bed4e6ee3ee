# The fewest tiles that a hand is missing from a reading that may count.
#
# Features add up over suits, so this is a shortest path: a class of patterns for each suit in turn,
# and a verdict on their sum. The best completion of the suits so far is remembered, for the hands
# of one search share most of their suits. The answer is a lower bound, and says when it is exact.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

from common.rules cimport (
    FLY, MOST_TILES, RANKS, SHAPE_COUNT, STANDARD, SUITS, THIRTEEN_WONDERS, ranks_in,
)
from common.word_map cimport map_add, map_at, map_values, resized
from readings.fan cimport AT_SELF_DRAW
from readings.features cimport joined, whole
from shanten.distance cimport shanten_of
from shanten.lacks cimport Lacks, lack_to
from shanten.packing cimport state_of
from shanten.tables cimport Tables, tables_of
from solver.goal cimport ALWAYS, NEVER, UNREACHABLE, FlyCase, Hand, Player, judge, patterns_of
from solver.patterns cimport Block, PatternClass, Patterns, class_at, copies_in, count_beyond
from solver.work cimport spend


cdef struct Gap:
    # What lies between a hand and the nearest of some wins.
    uint64_t wanted  # The kinds that one of them is missing.
    uint64_t spare  # The kinds that one of them can do without.
    int missing
    int fifth_copies  # The most tiles in one of them that only a Fly can be.
    bint doubtful  # One of them may not count after all.
    bint bare_pung  # One of them misses three alike, which may be a pung.

cdef struct GapSearch:
    const Hand* hand
    const FlyCase* case
    bint may_win_on_fly  # And that could score otherwise.
    int shape_index
    int held_from[SUITS + 1]  # The real tiles from each step on.
    uint64_t suits_from[SUITS + 1]  # The same as a key, but for the first step.
    # From the shanten tables: of each step's suit, and of all the suits after it.
    const Lacks* lacks[SUITS]
    const Lacks* lacks_after[SUITS]

cdef struct Prefix:
    # The suits that have their class.
    uint64_t features
    int step, size_left
    bint has_head

cdef enum:  # A class's Gap and its number in one word. Most of it is filled in on first need.
    MISSING_BITS = 0xFF
    AT_WANTED = 8
    AT_SPARE = 17
    AT_FIFTH_COPIES = 26
    AT_BARE_PUNG = 29
    FILLED_IN = 1 << 30
    AT_CLASS = 32

cdef enum:
    FAR = MOST_TILES + 1


cdef inline Gap no_gap(int missing) noexcept nogil:
    return Gap(wanted=0, spare=0, missing=missing, fifth_copies=0, doubtful=False, bare_pung=False)


cdef inline void keep_nearer(Gap* best, const Gap* other) noexcept nogil:
    if other.missing < best.missing:
        best[0] = other[0]
    elif other.missing == best.missing:
        best.wanted |= other.wanted
        best.spare |= other.spare
        best.fifth_copies = max(best.fifth_copies, other.fifth_copies)
        best.doubtful |= other.doubtful
        best.bare_pung |= other.bare_pung


cdef inline void start_gap_search(
    const Player* player, const Hand* hand, const FlyCase* case, GapSearch* search
) noexcept nogil:
    cdef const Tables* tables = tables_of(player.goal.rules)
    cdef int step, suit, rank, own, after = 0
    search.hand, search.case = hand, case
    search.may_win_on_fly = hand.packed.flies < case.most_flies and (
        player.goal.scorer.with_waits or not case.situation >> AT_SELF_DRAW & 1
    )
    search.held_from[SUITS] = search.suits_from[SUITS] = 0
    for step in range(SUITS - 1, -1, -1):
        suit = player.order[step]
        search.held_from[step] = search.held_from[step + 1]
        for rank in range(ranks_in(suit)):
            search.held_from[step] += hand.counts[suit * RANKS + rank]
        search.suits_from[step] = search.suits_from[step + 1] << 21 | hand.packed.key[suit]
        own = tables.class_of[state_of(suit, hand.packed.key[suit])]
        search.lacks[step] = &tables.lacks[own]
        search.lacks_after[step] = &tables.lacks[after]
        after = own if step == SUITS - 1 else tables.joined[after][own]


cdef inline bint try_shape(
    const Player* player, GapSearch* search, int shape_index, int limit
) noexcept nogil:
    """Turns the search to a shape, unless no hand of that shape is within the limit."""
    cdef const Hand* hand = search.hand
    search.shape_index = shape_index
    if not player.shapes >> shape_index & 1:
        return False
    cdef int shanten = shanten_of(player.goal.rules, &hand.packed, &player.caps, 1 << shape_index)
    return shanten + hand.packed.flies < limit


cdef inline Prefix no_suits(const Player* player, int shape_index) noexcept nogil:
    """Only thirteen wonders has tiles in a suit that the wall lacks."""
    cdef int step = 0 if 1 << shape_index == THIRTEEN_WONDERS else player.absent_suits
    return Prefix(player.declared_features, step=step, size_left=player.size, has_head=False)


cdef inline int relaxed_gap(
    Player* player, const Hand* hand, const FlyCase* case, int limit, Gap* best
) except -1 nogil:
    """The gap if it is within the limit, and else one that is beyond it."""
    cdef GapSearch search
    cdef Gap gap
    cdef int shape_index
    start_gap_search(player, hand, case, &search)
    best[0] = no_gap(limit + 1)
    for shape_index in range(SHAPE_COUNT):
        if try_shape(player, &search, shape_index, limit):
            complete(player, &search, no_suits(player, shape_index), limit, &gap)
            keep_nearer(best, &gap)
            limit = min(limit, best.missing)
    # Three Fly alone are no pung.
    best.doubtful |= best.fifth_copies > min(case.most_flies, 2)
    return spend(&player.work, 100)


cdef inline int complete(
    Player* player, const GapSearch* search, Prefix prefix, int limit, Gap* gap
) except -1 nogil:
    """The gap of the suits that are left, as `relaxed_gap` gives it."""
    cdef uint64_t key[3]
    cdef uint64_t* known
    cdef Py_ssize_t number
    if prefix.step <= player.absent_suits:
        return search_suit(player, search, prefix, limit, gap)
    if prefix.step == SUITS:
        prefix.features = whole(prefix.features, 1 << search.shape_index)
    key[0], key[1] = prefix.features, search.suits_from[prefix.step]
    key[2] = search.case.number << 16 | prefix.size_left << 8 | prefix.step << 2
    key[2] |= prefix.has_head << 1 | search.may_win_on_fly
    number = map_add(&player.completions, key, 3)
    known = map_values(&player.completions, number)
    player.work.done += 20
    # Only an exact gap has the highest bit; otherwise `missing` is a lower bound.
    if known[0] >> 63 or <int>(known[0] >> 40 & 0xFF) > limit:
        gap.wanted, gap.missing = known[0] & 0xFFFFFFFFFFULL, known[0] >> 40 & 0xFF
        gap.spare, gap.fifth_copies = known[1] & 0xFFFFFFFFFFULL, known[1] >> 40 & 0xFF
        gap.doubtful, gap.bare_pung = known[1] >> 63, known[1] >> 62 & 1
        return 0
    if prefix.step == SUITS:
        verdict = judge(player, search.case, prefix.features, search.may_win_on_fly)
        gap[0] = no_gap(UNREACHABLE if verdict == NEVER else 0)
        gap.doubtful = verdict != ALWAYS
        spend(&player.work, 900 if player.goal.scorer.with_waits else 200)
    else:
        search_suit(player, search, prefix, limit, gap)
    known = map_values(&player.completions, number)
    known[0] = gap.wanted | <uint64_t>gap.missing << 40 | <uint64_t>(gap.missing <= limit) << 63
    known[1] = gap.spare | <uint64_t>gap.fifth_copies << 40 | <uint64_t>gap.doubtful << 63
    known[1] |= <uint64_t>gap.bare_pung << 62
    return 0


cdef inline int least_missing(
    const GapSearch* search, const Lacks* lacks, int held, int size
) noexcept nogil:
    """From any pattern of that size, whatever it scores."""
    if 1 << search.shape_index != STANDARD:
        return max(size - held, 0)
    return <int>UNREACHABLE if size % 3 == 1 else lack_to(lacks, size // 3, size % 3 // 2)


cdef inline int least_missing_after(
    const GapSearch* search, Prefix prefix, int size
) noexcept nogil:
    cdef int held = search.held_from[prefix.step + 1]
    return least_missing(search, search.lacks_after[prefix.step], held, prefix.size_left - size)


cdef inline const Block* block_for(
    const Patterns* patterns, const GapSearch* search, Prefix prefix, int size, int limit
) noexcept nogil:
    """The patterns of this size, or NULL if none of them can be within the limit."""
    cdef const Block* block = &patterns.blocks[search.shape_index][size]
    cdef int held = search.held_from[prefix.step] - search.held_from[prefix.step + 1]
    if not block.count or block.has_head and prefix.has_head:
        return NULL
    if prefix.step == SUITS - 1 and size != prefix.size_left:
        return NULL
    cdef int missing = least_missing(search, search.lacks[prefix.step], held, size)
    return block if missing + least_missing_after(search, prefix, size) <= limit else NULL


cdef inline Prefix extended(
    Prefix prefix, const Block* block, const PatternClass* chosen, int size
) noexcept nogil:
    return Prefix(
        features=joined(prefix.features, chosen.features),
        step=prefix.step + 1,
        size_left=prefix.size_left - size,
        has_head=prefix.has_head or block.has_head,
    )


cdef inline int search_suit(
    Player* player, const GapSearch* search, Prefix prefix, int limit, Gap* best
) except -1 nogil:
    cdef int suit = player.order[prefix.step], size, missing, later
    cdef const Patterns* patterns = patterns_of(player.goal, suit)
    cdef const PatternClass* chosen
    cdef const Block* block
    cdef size_t start, index
    cdef uint64_t packed
    cdef Gap gap
    best[0] = no_gap(limit + 1)
    for size in range(prefix.size_left * (prefix.step == SUITS - 1), prefix.size_left + 1):
        block = block_for(patterns, search, prefix, size, limit)
        if not block:
            continue
        start = block_gaps(player, search, patterns, suit, size)
        later = least_missing_after(search, prefix, size)
        spend(&player.work, 30)
        for index in range(block.classes):
            missing = player.gaps[start + index] & MISSING_BITS
            if missing + later > limit:
                break
            chosen = class_at(patterns, player.gaps[start + index] >> AT_CLASS)
            complete(
                player, search, extended(prefix, block, chosen, size), limit - missing, &gap
            )
            if missing + gap.missing > limit:
                continue
            if not player.gaps[start + index] & FILLED_IN:
                player.gaps[start + index] |= fill_in(player, search, suit, chosen, missing)
            packed = player.gaps[start + index]
            gap.missing += missing
            gap.wanted |= <uint64_t>(packed >> AT_WANTED & 511) << suit * RANKS
            gap.spare |= <uint64_t>(packed >> AT_SPARE & 511) << suit * RANKS
            gap.fifth_copies += packed >> AT_FIFTH_COPIES & 7
            gap.bare_pung |= packed >> AT_BARE_PUNG & 1
            keep_nearer(best, &gap)
            limit = best.missing
    return 0


cdef inline void count_missing(
    Player* player, const GapSearch* search, int suit, size_t first, size_t count,
    uint8_t* missing,
) noexcept nogil:
    """For each of a run of patterns; UNREACHABLE where declared sets rule it out.

    `missing` has room for twice as many.
    """
    cdef const Patterns* patterns = <const Patterns*>player.goal.patterns[suit]
    cdef uint8_t flies = 0 if player.goal.rules.capped else player.supply[FLY]
    cdef uint8_t* fifth_copies = missing + count
    cdef size_t index
    count_beyond(
        patterns, first, count, search.hand.counts + suit * RANKS, ranks_in(suit), missing
    )
    player.work.done += 30 + count // 2
    if player.lowered_suits >> suit & 1:
        count_beyond(
            patterns, first, count, player.usable + suit * RANKS, ranks_in(suit), fifth_copies
        )
        for index in range(count):
            missing[index] = <uint8_t>UNREACHABLE if fifth_copies[index] > flies else missing[index]


cdef inline Py_ssize_t block_gaps(
    Player* player, const GapSearch* search, const Patterns* patterns, int suit, int size
) except -1 nogil:
    """Where in `player.gaps` those of a block's classes start. They are sorted, nearest first."""
    cdef const Block* block = &patterns.blocks[search.shape_index][size]
    cdef uint64_t key = search.hand.packed.key[suit]
    key = key << 16 | suit << 12 | search.shape_index << 8 | size
    cdef uint64_t* end = map_at(&player.blocks, &key, 1)
    cdef const PatternClass* each
    cdef uint32_t starts[FAR + 2]
    cdef size_t index
    if end[0]:
        return end[0] - block.classes
    if player.scratch_room < 2 * block.count:
        player.scratch = <uint8_t*>resized(player.scratch, 2 * block.count)
        player.scratch_room = 2 * block.count
    if player.gaps_room < player.gaps_used + block.classes:
        index = 2 * (player.gaps_used + block.classes) + 1024
        player.gaps = <uint64_t*>resized(player.gaps, index * sizeof(uint64_t))
        player.gaps_room = index
    cdef uint8_t* least = player.scratch
    count_missing(player, search, suit, block.first, block.count, player.scratch)
    memset(starts, 0, sizeof(starts))
    for index in range(block.classes):
        each = class_at(patterns, block.first_class + index)
        least[index] = min(least_of(least + (each.first - block.first), each.count), <uint8_t>FAR)
        starts[least[index] + 1] += 1
    for index in range(FAR):
        starts[index + 1] += starts[index]
    for index in range(block.classes):
        player.gaps[player.gaps_used + starts[least[index]]] = (
            <uint64_t>(block.first_class + index) << AT_CLASS
            | (least[index] if least[index] < FAR else <int>UNREACHABLE)
        )
        starts[least[index]] += 1
    player.gaps_used += block.classes
    player.work.done += 60 + 6 * block.classes
    end[0] = player.gaps_used
    return end[0] - block.classes


cdef inline uint8_t least_of(const uint8_t* values, size_t count) noexcept nogil:
    cdef uint8_t least = values[0]
    cdef size_t index
    for index in range(1, count):
        least = min(least, values[index])
    return least


cdef inline uint32_t fill_in(
    Player* player, const GapSearch* search, int suit, const PatternClass* chosen, int missing
) noexcept nogil:
    cdef const Patterns* patterns = <const Patterns*>player.goal.patterns[suit]
    cdef const uint8_t* held = search.hand.counts + suit * RANKS
    cdef const uint8_t* usable = player.usable + suit * RANKS
    cdef uint32_t packed = FILLED_IN
    cdef int rank, copies, fifth_copies, most_fifth_copies = 0
    cdef uint8_t* scratch = player.scratch
    count_missing(player, search, suit, chosen.first, chosen.count, scratch)
    cdef uint8_t* nearest = <uint8_t*>memchr(scratch, missing, chosen.count)
    while nearest:
        fifth_copies = 0
        for rank in range(ranks_in(suit)):
            copies = copies_in(patterns, chosen.first + (nearest - scratch), rank)
            packed |= (min(copies, <int>usable[rank]) > held[rank]) << AT_WANTED + rank
            packed |= (copies < held[rank]) << AT_SPARE + rank
            packed |= (copies - held[rank] >= 3) << AT_BARE_PUNG
            fifth_copies += max(copies - usable[rank], 0)
        most_fifth_copies = max(most_fifth_copies, fifth_copies)
        player.work.done += 30
        nearest = <uint8_t*>memchr(nearest + 1, missing, scratch + chosen.count - nearest - 1)
    return packed | min(most_fifth_copies, 7) << AT_FIFTH_COPIES
