# Answers for a Block. Each step is taken for all its rows before the next, so that cache misses
# overlap and the arithmetic between lookups is vectorised.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.binomials cimport CHOOSE
from common.rules cimport COPIES, FLY, HONOURS, STANDARD, SUITS, Rules, in_suit
from common.words cimport bytes_above, load_word, pop_bit
from shanten.packing cimport Useful, sets_of, state_of
from shanten.special cimport COMMON_SHAPES, add_special_shapes
from shanten.tables cimport (
    LOW_STATES, MOST_CLASSES, RUN_LENGTH, RUN_START_SHIFT, Tables, UsefulTables, completeness,
    tables_of, useful_tables_of,
)
from shanten.useful cimport CLASS_BYTE, Suit, standard_useful
from simd.simd cimport BLOCK_ROWS, Block, PackedHand, RankMasks, kinds_above


ctypedef uint32_t Column[BLOCK_ROWS]


cdef inline void look_up(
    const void* table, size_t entry_size, const uint32_t* indices, uint32_t* found
) noexcept nogil:
    cdef size_t i, j
    for i in range(0, <size_t>BLOCK_ROWS, 8):
        for j in range(8):
            if entry_size == 1:
                found[i + j] = (<const uint8_t*>table)[indices[i + j]]
            elif entry_size == 2:
                found[i + j] = (<const uint16_t*>table)[indices[i + j]]
            else:
                found[i + j] = (<const uint32_t*>table)[indices[i + j]]


cdef inline void block_shanten(const Rules* rules, const Block* block, int8_t* out) noexcept nogil:
    cdef const Tables* tables = tables_of(rules)
    cdef Column halves[2]
    cdef Column classes, cells, lacks
    cdef int i, suit, found = 0
    # An absent suit offers only wholly new sets, for which a roomy wall always has a place.
    for suit in range(HONOURS, -1, -1):
        if suit != HONOURS and not in_suit(rules.kinds, suit):
            continue
        look_up(
            tables.class_of + state_of(suit, 0), 1, block.key[suit],
            &halves[found][0] if found < 2 else &classes[0],
        )
        if found >= 2:
            for i in range(BLOCK_ROWS):
                cells[i] = halves[found - 2][i] * MOST_CLASSES + classes[i]
            look_up(tables.joined, 2, cells, halves[found - 2])
        found += 1
    for i in range(BLOCK_ROWS):
        cells[i] = sets_of(block.size[i]) * MOST_CLASSES + halves[1][i]
        cells[i] = cells[i] * MOST_CLASSES + halves[0][i]
    look_up(tables.joined_lack, 1, cells, lacks)
    for i in range(BLOCK_ROWS):
        out[i] = <int8_t>(min(<int>lacks[i], block.special_lack[i]) - block.flies[i] - 1)


cdef inline void block_wins(const Rules* rules, const Block* block, uint8_t* out) noexcept nogil:
    cdef const Tables* tables = tables_of(rules)
    cdef uint64_t candidates = block.candidates, special_wins = block.special_wins
    cdef size_t i
    memset(out, False, BLOCK_ROWS)
    while candidates:
        i = pop_bit(&candidates)
        out[i] = (
            completeness(tables, block.key[0][i]) & completeness(tables, block.key[1][i])
            & completeness(tables, block.key[2][i]) & 1
        )
    while special_wins:
        out[pop_bit(&special_wins)] = True


cdef inline void block_ways(const Rules* rules, const Block* block, int64_t* out) noexcept nogil:
    cdef const int64_t* ways = &tables_of(rules).ways[0]
    cdef const uint8_t* fly_ways = CHOOSE[rules.supply[FLY]]
    cdef int i
    for i in range(BLOCK_ROWS):
        out[i] = ways[block.odd_and_twos[i]] * fly_ways[block.flies[i]]


cdef inline uint64_t locate_column(
    const UsefulTables* tables, const Block* block, int suit, uint32_t* places
) noexcept nogil:
    """Where in ``stored`` each row's masks are, in bytes. Returns the rows that have none there."""
    cdef Column runs, ranks, too_large
    cdef uint64_t unstored = 0
    cdef uint32_t state, any_unstored = 0
    cdef size_t i
    for i in range(BLOCK_ROWS):
        state = state_of(suit, block.key[suit][i])
        runs[i] = state // LOW_STATES
        ranks[i] = state - runs[i] * LOW_STATES
    look_up(tables.runs, 4, runs, runs)
    look_up(tables.low_rank, 2, ranks, ranks)
    for i in range(BLOCK_ROWS):
        too_large[i] = ranks[i] >= runs[i] & RUN_LENGTH
        any_unstored |= too_large[i]
        places[i] = 0 if too_large[i] else (runs[i] >> RUN_START_SHIFT) + ranks[i]
        places[i] *= sizeof(RankMasks)
    if any_unstored:
        for i in range(BLOCK_ROWS):
            unstored |= <uint64_t>too_large[i] << i
    return unstored


cdef inline uint64_t block_useful(
    bint avx2, const Rules* shared, const Block* block, const uint8_t* counts, int width,
    bint only_waits, Useful* useful,
) noexcept nogil:
    """Of rows of 3k+1 tiles. They may include absent kinds, and leave out the Fly.

    Returns the rows that it could not answer.
    """
    cdef Rules own_rules = shared[0]  # which no store can alias
    cdef const Rules* rules = &own_rules
    cdef const uint8_t* stored = <const uint8_t*>useful_tables_of(rules).stored
    cdef uint32_t places[SUITS][BLOCK_ROWS]
    cdef uint32_t classes[SUITS][BLOCK_ROWS]
    cdef uint8_t is_special[BLOCK_ROWS]
    cdef PackedHand hand
    cdef uint64_t special_rows = 0, unstored = 0
    cdef size_t i
    cdef int suit, level
    for suit in range(SUITS):
        if in_suit(rules.kinds, suit) or suit == HONOURS:
            unstored |= locate_column(useful_tables_of(rules), block, suit, places[suit])
            look_up(stored + CLASS_BYTE, 1, places[suit], classes[suit])
        else:
            for i in range(BLOCK_ROWS):
                places[suit][i], classes[suit][i] = 0, stored[CLASS_BYTE]
    for i in range(BLOCK_ROWS):
        useful[i] = standard_useful(
            avx2, rules, block.size[i],
            Suit(<const RankMasks*>(stored + places[0][i]), classes[0][i]),
            Suit(<const RankMasks*>(stored + places[1][i]), classes[1][i]),
            Suit(<const RankMasks*>(stored + places[2][i]), classes[2][i]),
            Suit(<const RankMasks*>(stored + places[3][i]), classes[3][i]),
        )
    if rules.shapes == STANDARD:
        return unstored
    for i in range(BLOCK_ROWS):
        is_special[i] = block.special_lack[i] <= (
            block.flies[i] + 1 if only_waits else useful[i].lack
        )
    for i in range(0, <size_t>BLOCK_ROWS, 8):
        special_rows |= bytes_above(load_word(is_special + i), 0) << i
    while special_rows:
        i = pop_bit(&special_rows)
        for level in range(COPIES):
            hand.above[level] = kinds_above(avx2, counts + i * width, level)
        useful[i] = add_special_shapes(rules, &hand, rules.shapes & COMMON_SHAPES, useful[i])
        useful[i].tiles &= ~hand.above[COPIES - 1]
    return unstored
