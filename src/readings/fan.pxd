# What a win is worth, without the GIL and from any thread.
#
# The items are Python's: each test is remembered as a decision tree over the features of a reading
# and the situation of the win, and is called only for a branch that is new. Their values, and what
# they replace, are data.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from common.rules cimport FLY
from readings.decisions cimport learn, note_reads, recall
from readings.features cimport between, field, put
from readings.groups cimport ReadingRules, Tiles
from readings.search cimport GroupSearch
from readings.wins cimport read_win


cdef enum:  # Where each field of a situation starts. Seats and winds count from East.
    AT_BONUS = 0  # A bit for each bonus tile.
    AT_WHOLE_FOURS = 16  # A bit for each four of them that is complete. Filled in here,
    AT_ANY_BONUS = 20  # as is this.
    AT_FLIES_HELD = 21
    AT_SELF_DRAW = 25
    AT_SEAT = 26
    AT_ROUND = 28
    AT_DOOR = 30
    AT_SEAT_WIND = 32
    AT_READY = 34  # None, declared, earthly or heavenly.
    AT_LAID_FLIES = 36
    AT_KONG_REPLACEMENT = 40
    AT_BONUS_REPLACEMENT = 41
    AT_ROBBED_KONG = 42
    AT_LAST_TILE = 43
    AT_FIRST_TURN = 44
    AT_DOUBLE_KONG = 45
    AT_ROBBED_FLOWER = 46

cdef enum:  # As Python's Scope.
    BONUS_ITEMS = 1
    PUNG_ITEMS = 2
    AT_ONCE_ITEMS = 4

cdef enum:
    MOST_ITEMS = 176  # The catalogue, and a user's own.
    ALL_OF_IT = 65535
    RECENT = 32


cdef struct Replacement:
    # For each time that `item` is earned, `other` is earned so many times fewer.
    uint8_t item, other
    uint16_t times


cdef struct Scorer:
    const ReadingRules* reading
    bint with_waits
    int item_count, replacement_count
    int64_t limit
    int64_t values[MOST_ITEMS]
    uint8_t scopes[MOST_ITEMS]
    uint8_t stands_alone[MOST_ITEMS]  # A limit hand that replaces all other fan.
    Replacement* replacements  # In the order in which they apply.
    void* trees[MOST_ITEMS]
    void* ask  # Python's ask(item, features, situation), which returns (fields read, times).


cdef struct Worth:
    int64_t fan, uncapped_fan
    uint64_t features  # Those that were valued.
    int limit_hands
    uint16_t times[MOST_ITEMS]  # The breakdown: how often each item counts.


cdef inline const Scorer* scorer_of(table) except NULL:
    """The struct of an ItemTable, which the caller must keep alive."""
    return <const Scorer*>PyCapsule_GetPointer(table.capsule, b"mjfast.Scorer")


cdef inline int worth_of(
    const Scorer* scorer, uint64_t features, uint64_t situation, Worth* worth
) except -1 nogil:
    """The worth of the features of a whole hand."""
    cdef uint64_t words[2]
    cdef int item, times
    words[0], words[1] = features, with_bonus_summary(situation)
    for item in range(scorer.item_count):
        times = recall(scorer.trees + item, words)
        worth.times[item] = times if times >= 0 else ask_python(scorer, item, words)
    worth.features = features
    add_up(scorer, worth)
    return 0


cdef inline int worth_within(
    const Scorer* scorer, int scopes, uint64_t features, uint64_t situation, Worth* worth
) except -1 nogil:
    """The worth of only the items of some scopes."""
    cdef uint64_t unused[2]
    cdef int item
    unused[0] = unused[1] = 0
    for item in range(scorer.item_count):
        worth.times[item] = 0
        if scorer.scopes[item] & scopes:
            worth.times[item] = times_of(scorer, item, features, situation, unused)
    worth.features = features
    add_up(scorer, worth)
    return 0


cdef inline int win_at_once(const Scorer* scorer, uint64_t situation) except -1 nogil:
    """One more than the first item by which a player wins without a shape; 0 if there is none."""
    cdef uint64_t unused[2]
    cdef int item
    unused[0] = unused[1] = 0
    for item in range(scorer.item_count):
        if scorer.scopes[item] == AT_ONCE_ITEMS and times_of(scorer, item, 0, situation, unused):
            return 1 + item
    return 0


cdef inline int instant_worth(
    const Scorer* scorer, uint64_t situation, Worth* worth
) except -1 nogil:
    """As `win_at_once`, with the worth of that win if there is one."""
    cdef int found = win_at_once(scorer, situation)
    if found:
        worth_within(scorer, AT_ONCE_ITEMS | BONUS_ITEMS, 0, situation, worth)
    return found


cdef inline int times_of(
    const Scorer* scorer, int item, uint64_t features, uint64_t situation, uint64_t* read
) except -1 nogil:
    """How often one item is earned, before replacements.

    Sets in read[0] and read[1] the bits of the features and the situation that this rests on.
    """
    cdef uint64_t words[2]
    words[0], words[1] = features, with_bonus_summary(situation)
    cdef int times = recall(scorer.trees + item, words)
    if times < 0:
        times = ask_python(scorer, item, words)
    note_reads(scorer.trees + item, words, read)
    return times


cdef inline uint64_t with_bonus_summary(uint64_t situation) noexcept nogil:
    """What saves a test from reading the bonus tiles one by one."""
    cdef uint64_t bonus = field(situation, AT_BONUS, 16)
    cdef uint64_t whole = bonus & bonus >> 1 & bonus >> 2 & bonus >> 3 & 0x1111
    # The product gathers bits 0, 4, 8 and 12.
    return situation | put(whole * 0x249 >> 9 & 15, AT_WHOLE_FOURS) | put(bonus != 0, AT_ANY_BONUS)


cdef inline int ask_python(const Scorer* scorer, int item, const uint64_t* words) except -1 nogil:
    cdef uint16_t times
    with gil:
        fields, times = (<object>scorer.ask)(item, words[0], words[1])
        learn(<void**>scorer.trees + item, words, fields, times)
    return times


cdef inline void add_up(const Scorer* scorer, Worth* worth) noexcept nogil:
    """Apply replacements and the limit to the items that were earned."""
    cdef uint16_t* times = worth.times
    cdef Replacement rule
    cdef int64_t total = 0
    cdef int index, limit_hands = 0
    for index in range(scorer.replacement_count):
        rule = scorer.replacements[index]
        if times[rule.item]:
            times[rule.other] = max(times[rule.other] - rule.times * times[rule.item], 0)
    for index in range(scorer.item_count):
        total += scorer.values[index] * times[index]
        limit_hands += scorer.stands_alone[index] & (times[index] > 0)
    if limit_hands:
        total = scorer.limit
        for index in range(scorer.item_count):
            times[index] *= scorer.stands_alone[index]
    worth.fan, worth.uncapped_fan, worth.limit_hands = min(total, scorer.limit), total, limit_hands


cdef inline uint64_t rank_of(const Worth* worth) noexcept nogil:
    """Orders worths by fan, then by limit hands, then by uncapped fan."""
    return put(worth.limit_hands, 56) + worth.uncapped_fan


cdef struct BestReading:
    const Scorer* scorer
    uint64_t situation, features
    Worth* worth
    uint64_t recent[RECENT]  # Fly give many arrangements the same features.


cdef inline int best_worth(
    const Scorer* scorer, const Tiles* tiles, int win, uint64_t situation, Worth* worth
) except -1 nogil:
    """The worth of a whole hand by its best reading, as `score` gives it; 0 if it is no win.

    It fills in the Fly held, and takes a winning Fly as self-drawn.
    """
    cdef BestReading best
    situation &= ~between(AT_FLIES_HELD, AT_SELF_DRAW)
    situation |= put(tiles.counts[FLY] + tiles.in_sets[FLY], AT_FLIES_HELD)
    best.scorer, best.situation = scorer, situation | put(win == FLY, AT_SELF_DRAW)
    best.features, best.worth = 0, worth
    memset(best.recent, 0, sizeof(best.recent))
    return read_win(scorer.reading, tiles, win, scorer.with_waits, keep_best, &best)


cdef inline int keep_best(GroupSearch* search, uint64_t features, void* context) except -1 nogil:
    cdef BestReading* best = <BestReading*>context
    cdef uint64_t* recent = best.recent + (features * 0x9E3779B97F4A7C15ULL >> 56) % RECENT
    cdef Worth worth
    if recent[0] == features:
        return 0
    recent[0] = features
    worth_of(best.scorer, features, best.situation, &worth)
    if not best.features or beats(rank_of(&worth), features, rank_of(best.worth), best.features):
        best.features, best.worth[0] = features, worth
    return 0


cdef inline bint beats(
    uint64_t rank, uint64_t features, uint64_t other_rank, uint64_t other_features
) noexcept nogil:
    return rank > other_rank or rank == other_rank and features < other_features
