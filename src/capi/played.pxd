# The questions that compiled callers ask about a hand with declared sets and seen tiles.
#
# Each gives an outcome: an answer, which is -1 or more, or else FIRST_FAULT minus a fault.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.rules cimport KINDS, MOST_TILES, ROW_BYTES, Rules
from hands.parts cimport HandParts, add_melds, clear_parts
from mjfast.capi cimport mjfast_hand, mjfast_useful
from shanten.caps cimport Caps, set_caps
from shanten.distance cimport shanten_of
from shanten.options cimport Option, option_of, ranked_options
from shanten.packing cimport Useful, pack_hand
from shanten.useful cimport useful_tiles
from simd.simd cimport PackedHand


cdef enum:
    # Numba's caches hold all these numbers. Faults 0 to 34 name a tile with too many copies.
    FIRST_FAULT = -2
    WRONG_SIZE = 35
    WRONG_WIDTH = 36
    UNPREPARED_RULES = 37
    WRONG_MELD = 38
    MUST_DRAW = 39
    MUST_DISCARD = 40

cdef enum:
    WINS, SHANTEN, USEFUL_TILES, DISCARDS

cdef enum:
    NO_FAULT = -1

cdef struct Position:
    PackedHand hand
    Caps caps
    uint64_t unheld  # the tiles of which the hand does not hold every copy
    uint8_t left[ROW_BYTES]  # the copies neither held nor seen


cdef inline bint is_width(size_t width) noexcept nogil:
    return width in (KINDS, KINDS + 1)


cdef inline int read_position(
    const Rules* rules, const mjfast_hand* given, Position* position
) noexcept nogil:
    """Returns a fault, or NO_FAULT."""
    cdef HandParts parts
    cdef uint8_t seen[ROW_BYTES]
    cdef int tile, held, supply
    if not is_width(given.width) or given.seen and not is_width(given.seen_width):
        return WRONG_WIDTH
    clear_parts(&parts)
    memcpy(parts.counts, given.counts, given.width)
    memset(seen, 0, ROW_BYTES)
    if given.seen:
        memcpy(seen, given.seen, given.seen_width)
    if not add_melds(&parts, given.melds, given.meld_count):
        return WRONG_MELD
    position.unheld = 0
    for tile in range(KINDS + 1):
        held, supply = parts.counts[tile] + parts.in_sets[tile], rules.supply[tile]
        if held + seen[tile] > supply:
            return tile
        if parts.faces[tile] > supply and (rules.capped or not supply):
            return tile
        position.unheld |= <uint64_t>(held < supply) << tile
        position.left[tile] = supply - held - seen[tile]
    if not pack_hand(rules, parts.counts, KINDS + 1, &position.hand):
        return WRONG_SIZE
    set_caps(rules, parts.faces, &position.caps)
    return WRONG_SIZE if position.hand.size + 3 * parts.meld_count > rules.hand_size else NO_FAULT


cdef inline int played_outcome(
    int question, const Rules* rules, const mjfast_hand* hand, mjfast_useful* answers
) noexcept nogil:
    """The answer to USEFUL_TILES and DISCARDS is how many ``answers`` were written."""
    cdef Position position
    cdef Option options[MOST_TILES]
    cdef Useful useful
    cdef int i, shanten, count = 1, fault = read_position(rules, hand, &position)
    if fault != NO_FAULT:
        return FIRST_FAULT - fault
    if question in (WINS, SHANTEN):
        shanten = shanten_of(rules, &position.hand, &position.caps, rules.shapes)
        return shanten < 0 if question == WINS else shanten
    if position.hand.size % 3 != (2 if question == DISCARDS else 1):
        return FIRST_FAULT - (MUST_DRAW if question == DISCARDS else MUST_DISCARD)
    if question == DISCARDS:
        count = ranked_options(
            rules, &position.hand, &position.caps, position.unheld, position.left, options
        )
    else:
        useful = useful_tiles(rules, &position.hand, &position.caps)
        options[0] = option_of(&position.hand, -1, useful, position.unheld, position.left)
    for i in range(count):
        answers[i] = mjfast_useful(
            options[i].discard, options[i].shanten, options[i].outs, options[i].useful
        )
    return count
