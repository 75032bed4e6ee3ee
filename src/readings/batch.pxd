# Scores rows of hands, each in its own circumstances.
#
# Whether circumstances suit a hand is Python's to say. It is asked once for each distinct question:
# the unusual circumstances, with those facts of the hand that a refusal can rest on.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

from common.rules cimport FLY, KINDS, MOST_FLIES, MOST_SETS
from common.word_map cimport WordMap, map_at
from common.words cimport bytes_above, load_word
from hands.parts cimport BONUS_TILES, MELD_BYTES
from readings.fan cimport (
    AT_BONUS, AT_BONUS_REPLACEMENT, AT_DOOR, AT_DOUBLE_KONG, AT_FIRST_TURN, AT_FLIES_HELD,
    AT_KONG_REPLACEMENT, AT_LAID_FLIES, AT_READY, AT_ROBBED_KONG, AT_SEAT, AT_SEAT_WIND,
    AT_SELF_DRAW, Scorer, Worth, best_worth, win_at_once,
)
from readings.features cimport between, field, put
from readings.groups cimport KONG, Tiles, group_of_meld, lay_down, start_tiles


cdef enum:
    NOT_ASKED, SUITED, REFUSED


cdef struct ScoredRows:
    const Scorer* scorer
    size_t count, set_slots
    # As in Hands, and then the winning tile and the circumstances as they were given.
    const uint8_t* counts
    const uint8_t* melds
    const uint8_t* bonus
    const uint8_t* wins
    const uint64_t* stated
    int players
    void* check  # Python's check(row, question), which says if the circumstances suit the hand.
    WordMap answers
    # The results, which start as zeros. `item_fan` has a run of rows for each item.
    uint8_t* bad
    int32_t* uncapped_fan
    uint8_t* limit_hands
    int32_t* item_fan


cdef inline int score_row(ScoredRows* rows, size_t row) except -1 nogil:
    """0 if `score` would refuse it."""
    cdef Tiles tiles
    cdef Worth worth
    cdef int item, win = rows.wins[row]
    if not (load_row(rows, row, &tiles) and win <= FLY and tiles.counts[win]):
        return 0
    cdef const uint8_t* flags = rows.bonus + BONUS_TILES * row
    cdef uint64_t bonus = put(bytes_above(load_word(flags), 0), AT_BONUS)
    bonus |= put(bytes_above(load_word(flags + 8), 0), AT_BONUS + 8)
    cdef uint64_t situation = rows.stated[row] | bonus
    cdef int wind = field(situation, AT_SEAT, 2) - field(situation, AT_DOOR, 2)
    situation |= put(wind + rows.players if wind < 0 else wind, AT_SEAT_WIND)
    situation |= put(field(situation, AT_DOUBLE_KONG, 1), AT_KONG_REPLACEMENT)
    situation |= put(tiles.counts[FLY] + tiles.in_sets[FLY], AT_FLIES_HELD)
    if not (
        check_row(rows, row, &tiles, situation)
        and best_worth(rows.scorer, &tiles, win, situation, &worth)
    ):
        return 0
    rows.uncapped_fan[row], rows.limit_hands[row] = <int32_t>worth.uncapped_fan, worth.limit_hands
    for item in range(rows.scorer.item_count):
        if worth.times[item]:
            rows.item_fan[item * rows.count + row] = worth.times[item] * rows.scorer.values[item]
    return 1


cdef inline bint load_row(const ScoredRows* rows, size_t row, Tiles* tiles) noexcept nogil:
    """False unless it has the size of a win."""
    cdef const uint8_t* meld = rows.melds + MELD_BYTES * rows.set_slots * row
    cdef int kind, size = 0
    cdef size_t _
    start_tiles(tiles)
    memcpy(tiles.counts, rows.counts + (KINDS + 1) * row, KINDS + 1)
    for kind in range(KINDS + 1):
        size += tiles.counts[kind]
    for _ in range(rows.set_slots):
        if not meld[0]:
            break
        if tiles.set_count == MOST_SETS or meld[1] >= KINDS:
            return False
        lay_down(tiles, group_of_meld(meld))
        meld += MELD_BYTES
    size += 3 * tiles.set_count
    return size == rows.scorer.reading.rules.hand_size and tiles.counts[FLY] <= MOST_FLIES


cdef inline int check_row(
    ScoredRows* rows, size_t row, const Tiles* tiles, uint64_t situation
) except -1 nogil:
    """1 if the circumstances suit the hand."""
    cdef uint64_t question[2]
    cdef uint64_t facts = 0, unusual = situation & between(AT_READY, 63)
    cdef int win = rows.wins[row]
    if not field(situation, AT_SELF_DRAW, 1):
        facts = (win_at_once(rows.scorer, situation) > 0) | (win == FLY) << 1
    if unusual:
        facts |= facts_behind(tiles, win, situation) << 2
        unusual |= situation & put(1, AT_SELF_DRAW)
    elif not facts:  # Any hand can have been won in any seat, either way.
        return 1
    question[0], question[1] = unusual, facts
    cdef uint64_t* answer = map_at(&rows.answers, question, 2)
    if answer[0] == NOT_ASKED:
        with gil:
            answer[0] = SUITED if (<object>rows.check)(row, (unusual, facts)) else REFUSED
    return answer[0] == SUITED


cdef inline uint64_t facts_behind(const Tiles* tiles, int win, uint64_t situation) noexcept nogil:
    """For each unusual circumstance that is stated, what its check reads of the hand."""
    cdef uint64_t facts = 0, kongs = 0, claimed = 0
    cdef int index
    for index in range(tiles.set_count):
        kongs += tiles.sets[index].form == KONG
        claimed |= tiles.sets[index].claimed
    if field(situation, AT_BONUS_REPLACEMENT, 1):
        facts |= field(situation, AT_BONUS, 16) != 0
    if field(situation, AT_ROBBED_KONG, 1):
        facts |= put(tiles.counts[win] + tiles.in_sets[win] > 1, 1)
    if field(situation, AT_FIRST_TURN, 1) or field(situation, AT_READY, 2):
        facts |= put(field(situation, AT_SEAT, 2) == 0, 2) | put(claimed, 3)
    if field(situation, AT_FIRST_TURN, 1) or field(situation, AT_KONG_REPLACEMENT, 1):
        facts |= put(kongs, 4)
    if field(situation, AT_LAID_FLIES, 4):
        facts |= put(field(situation, AT_FLIES_HELD, 4), 8)
    return facts
