# The useful tiles of a Block, as in useful.pxd but a column at a time.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.rules cimport (
    COPIES, FIRST_HONOUR, HONOURS, RANKS, STANDARD, SUITS, THIRTEEN_WONDERS, Rules,
    in_suit,
)
from common.words cimport all_if, pop_bit
from shanten.blocks cimport Column, look_up, rows_marked
from shanten.packing cimport Useful, sets_of, state_of
from shanten.special cimport (
    COMMON_SHAPES, Pairs, add_special_shapes, pairs_among, toward_seven_pairs,
)
from shanten.tables cimport (
    LOW_STATES, MOST_CLASSES, MOST_SUIT_CLASSES, PLACE_BITS, UNSTORED_SHIFT, UsefulTables,
    tables_of, useful_tables_of,
)
from simd.simd cimport BLOCK_ROWS, Block, PackedHand, kinds_above


cdef struct Needs:
    uint64_t tiles[BLOCK_ROWS]  # the useful ones, which may include absent kinds but not the Fly
    int32_t lack[BLOCK_ROWS]

cdef struct Suits:
    Column high[SUITS]  # the halves of its state
    Column low[SUITS]
    Column place[SUITS]  # of its Draws
    Column number[SUITS]  # of its class
    Column sets
    uint64_t unstored  # the rows with a suit too large, whose other entries here mean nothing


cdef inline bint has_suit(const Rules* rules, int suit) noexcept nogil:
    return suit == HONOURS or in_suit(rules.kinds, suit)


cdef inline void locate_suits(const Rules* rules, const Block* block, Suits* suits) noexcept nogil:
    cdef const UsefulTables* useful
    cdef Column places
    cdef uint8_t too_large[BLOCK_ROWS]
    cdef uint32_t state
    cdef size_t i, j
    cdef int suit
    for i in range(BLOCK_ROWS):
        suits.sets[i], too_large[i] = sets_of(block.size[i]), False
    for suit in range(SUITS):
        useful = useful_tables_of(rules, suit)
        if not has_suit(rules, suit):
            state = useful.stored[0].number
            for i in range(BLOCK_ROWS):
                suits.place[suit][i], suits.number[suit][i] = 0, state
            continue
        for i in range(BLOCK_ROWS):
            state = state_of(suit, block.key[suit][i])
            suits.high[suit][i] = state // LOW_STATES
            suits.low[suit][i] = state - state // LOW_STATES * LOW_STATES
        for i in range(0, <size_t>BLOCK_ROWS, 8):
            for j in range(8):
                places[i + j] = (
                    useful.high_place[suits.high[suit][i + j]]
                    + useful.low_place[suits.low[suit][i + j]]
                )
        for i in range(BLOCK_ROWS):
            too_large[i] |= places[i] >> UNSTORED_SHIFT
            suits.place[suit][i] = places[i] & PLACE_BITS
        look_up(&useful.stored[0].number, 1, suits.place[suit], suits.number[suit])
    suits.unstored = rows_marked(too_large)


cdef inline void join_columns(
    const Rules* rules, const uint32_t* a, const uint32_t* b, uint32_t* joined
) noexcept nogil:
    cdef Column cells
    cdef size_t i
    for i in range(BLOCK_ROWS):
        cells[i] = a[i] * MOST_CLASSES + b[i]
    look_up(tables_of(rules).joined, 2, cells, joined)


cdef inline void lacks_of_halves(
    const Rules* rules, const Suits* suits, const uint32_t* a, const uint32_t* b, int32_t* lacks
) noexcept nogil:
    cdef Column cells
    cdef size_t i
    for i in range(BLOCK_ROWS):
        cells[i] = (suits.sets[i] * MOST_CLASSES + a[i]) * MOST_CLASSES + b[i]
    look_up(tables_of(rules).joined_lack, 1, cells, <uint32_t*>lacks)


cdef inline void find_useful_ranks(
    const Rules* rules, const Suits* suits, int suit, const uint32_t* other_half, uint32_t* ranks
) noexcept nogil:
    cdef const UsefulTables* useful = useful_tables_of(rules, suit)
    cdef const uint16_t* joined = &tables_of(rules).joined[0][0]
    cdef const uint16_t* masks = &useful.stored[0].ranks[0]
    cdef const uint8_t* picks = &useful.picks[0][0][0]
    cdef Column others, own, first_mask
    cdef uint32_t at
    cdef size_t i, j
    for i in range(BLOCK_ROWS):
        others[i] = other_half[i] * MOST_CLASSES + suits.number[suit ^ 1][i]
        own[i] = (suits.sets[i] * MOST_SUIT_CLASSES + suits.number[suit][i]) * MOST_CLASSES
        first_mask[i] = suits.place[suit][i] >> 1
    for i in range(0, <size_t>BLOCK_ROWS, 8):
        for j in range(8):
            at = own[i + j] + joined[others[i + j]]
            at = first_mask[i + j] + picks[at]
            ranks[i + j] = masks[at]


cdef inline uint64_t rows_within(const int32_t* lacks, const int32_t* reach) noexcept nogil:
    cdef uint8_t within[BLOCK_ROWS]
    cdef size_t i
    for i in range(BLOCK_ROWS):
        within[i] = lacks[i] <= reach[i]
    return rows_marked(within)


cdef inline void add_pairs_to(
    bint avx2, bint quads, uint64_t rows, const Block* block, const uint8_t* counts, size_t width,
    Needs* needs,
) noexcept nogil:
    """Of rows that are no nearer to any other shape than to seven pairs."""
    cdef uint64_t above[COPIES]
    cdef Pairs pairs
    cdef size_t i
    cdef int level
    while rows:
        i = pop_bit(&rows)
        for level in range(COPIES):
            above[level] = kinds_above(avx2, counts + i * width, level) if quads or level < 2 else 0
        pairs = pairs_among(above, quads)
        needs.tiles[i] = (
            needs.tiles[i] & all_if(needs.lack[i] == block.pairs_lack[i])
            | toward_seven_pairs(&pairs, 0).tiles
        )
        needs.lack[i] = block.pairs_lack[i]


cdef inline void add_shapes_to(
    bint avx2, const Rules* rules, int shapes, uint64_t rows, const uint8_t* counts, size_t width,
    Needs* needs,
) noexcept nogil:
    """Constant ``shapes`` leave out the code of the others."""
    cdef PackedHand hand
    cdef Useful useful
    cdef size_t i
    cdef int level
    while rows:
        i = pop_bit(&rows)
        for level in range(COPIES):
            hand.above[level] = kinds_above(avx2, counts + i * width, level)
        useful = add_special_shapes(rules, &hand, shapes, Useful(needs.tiles[i], needs.lack[i]))
        needs.tiles[i], needs.lack[i] = useful.tiles, useful.lack


cdef inline uint64_t block_useful(
    bint avx2, const Rules* shared, const Block* block, const uint8_t* counts, int width,
    bint only_waits, bint with_lacks, Needs* needs,
) noexcept nogil:
    """Of rows of 3k+1 tiles. Returns the rows that it could not answer."""
    cdef Rules own_rules = shared[0]  # which no store can alias
    cdef const Rules* rules = &own_rules
    cdef Suits suits
    cdef Column halves[2]
    cdef Column ranks[SUITS]
    cdef int32_t reach[BLOCK_ROWS]
    cdef uint64_t rows
    cdef size_t i
    cdef int suit
    locate_suits(rules, block, &suits)
    join_columns(rules, suits.number[0], suits.number[1], halves[0])
    join_columns(rules, suits.number[2], suits.number[3], halves[1])
    for suit in range(SUITS):
        if has_suit(rules, suit):
            find_useful_ranks(rules, &suits, suit, halves[suit < 2], ranks[suit])
        else:
            memset(ranks[suit], 0, sizeof(Column))
    for i in range(BLOCK_ROWS):
        needs.tiles[i] = (
            <uint64_t>ranks[HONOURS][i] << FIRST_HONOUR
            | <uint32_t>(ranks[0][i] | ranks[1][i] << RANKS | ranks[2][i] << 2 * RANKS)
        )
    if with_lacks or rules.shapes != STANDARD:
        lacks_of_halves(rules, &suits, halves[0], halves[1], needs.lack)
    if rules.shapes == STANDARD:
        return suits.unstored
    for i in range(BLOCK_ROWS):
        reach[i] = min(block.flies[i] + 1, needs.lack[i]) if only_waits else needs.lack[i]
    rows = rows_within(block.pairs_lack, reach)
    if rules.quads:
        add_pairs_to(avx2, True, rows, block, counts, width, needs)
    else:
        add_pairs_to(avx2, False, rows, block, counts, width, needs)
    rows = rows_within(block.rare_lack, reach)
    if rules.shapes & THIRTEEN_WONDERS:
        add_shapes_to(avx2, rules, THIRTEEN_WONDERS, rows, counts, width, needs)
    else:
        add_shapes_to(avx2, rules, rules.shapes & ~COMMON_SHAPES, rows, counts, width, needs)
    return suits.unstored
