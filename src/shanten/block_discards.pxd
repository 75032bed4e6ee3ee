# The shanten and outs after each discard, for the rows of a Block.
#
# The discards of one suit are listed for all the rows and then weighed in one loop, which has no
# branch that depends on a hand. The other three suits are joined beforehand, once for each row.

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.rules cimport COPIES, RANKS, SEVEN_PAIRS, SUITS, THIRTEEN_WONDERS, Rules
from common.words cimport ONE, all_if, pop_bit, prefetch
from shanten.block_useful cimport (
    Suits, has_suit, join_columns, lacks_of_halves, locate_suits, rows_within,
)
from shanten.blocks cimport Column, rows_marked
from shanten.discards cimport LIST_SLACK, list_half, rank_in
from shanten.packing cimport Useful
from shanten.played cimport Left, Played, count_outs, left_beside, left_in
from shanten.special cimport COMMON_SHAPES, Rival, after_discard, nearer_of, rival_of
from shanten.tables cimport (
    MOST_CLASSES, MOST_SUIT_CLASSES, OWNER_SHIFT, PLACE_BITS, Draws, UsefulTables, tables_of,
    useful_tables_of,
)
from shanten.useful cimport draws_at
from simd.simd cimport BLOCK_ROWS, Block, kinds_above


cdef enum:
    AHEAD = 12  # how many discards ahead their masks are fetched
    MOST_LISTED = BLOCK_ROWS * RANKS + AHEAD

cdef struct Joins:
    Suits suits
    Column pairs[6]  # see pair_without
    int32_t reach[BLOCK_ROWS]  # no discard leaves a greater lack to the standard shape

cdef struct Row:
    # Of 128 bytes, which is quick to index.
    int8_t* shanten
    int16_t* outs
    Left left
    Rival rivals[2]

cdef struct Lookups:
    # Each row's part of the tables, for each suit or pair of suits.
    const uint16_t* joined[6][BLOCK_ROWS]
    const uint8_t* picks[SUITS][BLOCK_ROWS]
    const uint16_t* ranks[SUITS][BLOCK_ROWS]
    # For the suit that discards, by its class afterwards.
    const uint8_t* own_picks[BLOCK_ROWS]
    const uint8_t* lacks[BLOCK_ROWS]
    Column high_base, low_base  # see list_suit
    int8_t filled[BLOCK_ROWS]  # lack less shanten
    Row rows[BLOCK_ROWS]

cdef struct Results:
    int8_t* shanten
    int16_t* outs
    size_t width


cdef inline int pair_without(int suit, int other) noexcept nogil:
    """The number of the pair of the two remaining suits. Those of 0 and 1 are 0, and 2 and 3, 1."""
    return 2 * ((suit ^ other) - 1) + (suit == 0 or other == 0)


cdef inline void join_block(const Rules* rules, const Block* block, Joins* joins) noexcept nogil:
    cdef Suits* suits = &joins.suits
    cdef int a, b, pair
    cdef size_t i
    locate_suits(rules, block, suits)
    for a in range(SUITS):
        for b in range(a):
            pair = pair_without(a, b) ^ 1
            join_columns(rules, suits.number[a], suits.number[b], joins.pairs[pair])
    lacks_of_halves(rules, suits, joins.pairs[0], joins.pairs[1], joins.reach)
    for i in range(BLOCK_ROWS):
        joins.reach[i] += 1


cdef inline void point_at_tables(
    const Rules* rules, const Joins* joins, Lookups* at
) noexcept nogil:
    cdef const uint16_t* joined = &tables_of(rules).joined[0][0]
    cdef const Suits* suits = &joins.suits
    cdef const UsefulTables* useful
    cdef int pair, suit
    cdef size_t i
    for pair in range(6):
        for i in range(BLOCK_ROWS):
            at.joined[pair][i] = joined + <uint32_t>(joins.pairs[pair][i] * MOST_CLASSES)
    for suit in range(SUITS):
        useful = useful_tables_of(rules, suit)
        for i in range(BLOCK_ROWS):
            at.picks[suit][i] = &useful.picks[0][0][0] + <uint32_t>(
                (suits.sets[i] * MOST_SUIT_CLASSES + suits.number[suit][i]) * MOST_CLASSES
            )
            at.ranks[suit][i] = <const uint16_t*>(<const char*>useful.stored + suits.place[suit][i])


cdef inline void point_at_suit(
    const Rules* rules, const Joins* joins, int suit, Lookups* at
) noexcept nogil:
    cdef const UsefulTables* useful = useful_tables_of(rules, suit)
    cdef const uint8_t* picks = &useful.picks[0][0][0]
    cdef const uint8_t* lacks = &tables_of(rules).joined_lack[0][0][0]
    cdef const uint32_t* sets = &joins.suits.sets[0]
    cdef Column others
    cdef uint32_t i, low_place
    join_columns(rules, joins.pairs[suit < 2], joins.suits.number[suit ^ 1], others)
    for i in range(BLOCK_ROWS):
        at.own_picks[i] = picks + <uint32_t>(sets[i] * MOST_SUIT_CLASSES * MOST_CLASSES + others[i])
        at.lacks[i] = lacks + <uint32_t>((sets[i] * MOST_CLASSES + others[i]) * MOST_CLASSES)
    for i in range(BLOCK_ROWS):
        low_place = useful.low_place[joins.suits.low[suit][i]] & PLACE_BITS
        at.high_base[i] = low_place | i << OWNER_SHIFT
        at.low_base[i] = joins.suits.place[suit][i] - low_place | i << OWNER_SHIFT


cdef inline void weigh_rows(
    bint avx2, const Rules* rules, const Suits* suits, Lookups* at, int suit, int rivals,
    uint64_t rows,
) noexcept nogil:
    """``suit`` and ``rivals`` are constants, which give each case a loop of its own."""
    cdef const UsefulTables* tables = useful_tables_of(rules, suit)
    cdef uint32_t listed[MOST_LISTED]
    cdef uint32_t* end = listed
    cdef size_t i, tile, number, pick
    cdef int other, rival
    cdef const Draws* draws
    cdef Row* row
    cdef Useful useful
    while rows:
        i = pop_bit(&rows)
        end = list_half(&tables.low_discards[suits.low[suit][i]], 4, at.low_base[i], end)
        end = list_half(
            &tables.high_discards[suits.high[suit][i]], LIST_SLACK, at.high_base[i], end
        )
    cdef const uint32_t* word = listed
    memset(end, 0, AHEAD * sizeof(uint32_t))
    while word < end:
        prefetch(&draws_at(tables, word[AHEAD]).number)
        i, draws = word[0] >> OWNER_SHIFT, draws_at(tables, word[0])
        row = &at.rows[i]
        number = draws.number
        pick = at.own_picks[i][number * MOST_CLASSES]
        useful.tiles = <uint64_t>draws.ranks[pick] << RANKS * suit
        useful.lack = at.lacks[i][number]
        for other in range(SUITS):
            if other != suit and has_suit(rules, other):
                pick = at.picks[other][i][at.joined[pair_without(suit, other)][i][number]]
                useful.tiles |= <uint64_t>at.ranks[other][i][pick] << RANKS * other
        tile = RANKS * suit + rank_in(word[0])
        for rival in range(rivals):
            useful = nearer_of(useful, after_discard(&row.rivals[rival], ONE << tile))
        row.outs[tile] = count_outs(avx2, useful.tiles, &row.left)
        row.shanten[tile] = useful.lack - at.filled[i]
        word += 1


cdef inline void weigh_suit(
    bint avx2, const Rules* rules, const Joins* joins, Lookups* at, int suit,
    const uint64_t* by_rivals,
) noexcept nogil:
    if has_suit(rules, suit):
        point_at_suit(rules, joins, suit, at)
        weigh_rows(avx2, rules, &joins.suits, at, suit, 0, by_rivals[0])
        weigh_rows(avx2, rules, &joins.suits, at, suit, 1, by_rivals[1])
        weigh_rows(avx2, rules, &joins.suits, at, suit, 2, by_rivals[2])


cdef inline void note_rivals(
    bint avx2, const Rules* rules, int shape, uint64_t rows, uint64_t second, const uint8_t* counts,
    size_t width, Lookups* at,
) noexcept nogil:
    """``second``: the rows that have a rival already."""
    cdef uint64_t above[COPIES]
    cdef size_t i
    cdef int level
    while rows:
        i = pop_bit(&rows)
        for level in range(COPIES):
            above[level] = (
                kinds_above(avx2, counts + i * width, level) if level < 3 or rules.quads else 0
            )
        at.rows[i].rivals[second >> i & 1] = rival_of(rules, above, shape)


cdef inline uint64_t block_discards(
    bint avx2, const Rules* shared, const Block* block, const Joins* joins, const uint8_t* counts,
    size_t width, const Played* played, uint64_t rows, Results results,
) noexcept nogil:
    """Of these rows of 3k+2 tiles, whose caps do not matter. Returns those that it answered."""
    cdef Rules own_rules = shared[0]  # which no store can alias
    cdef const Rules* rules = &own_rules
    cdef Lookups at
    cdef uint8_t has_real_tiles[BLOCK_ROWS]
    cdef uint64_t by_rivals[3]
    cdef uint64_t pairs = rows_within(block.pairs_lack, joins.reach)
    cdef uint64_t rare = rows_within(block.rare_lack, joins.reach)
    cdef size_t i
    for i in range(BLOCK_ROWS):
        has_real_tiles[i] = block.size[i] > block.flies[i]
        at.filled[i] = block.flies[i] + 1
    rows &= rows_marked(has_real_tiles) & ~joins.suits.unstored
    rows &= ~(rare & all_if(rules.shapes & ~COMMON_SHAPES != 0))
    for i in range(BLOCK_ROWS):
        at.rows[i].shanten = results.shanten + i * results.width
        at.rows[i].outs = results.outs + i * results.width
        at.rows[i].left = (
            left_in(avx2, played, i) if played
            else left_beside(avx2, rules, counts + i * width, block.flies[i])
        )
    note_rivals(avx2, rules, SEVEN_PAIRS, rows & pairs, 0, counts, width, &at)
    note_rivals(avx2, rules, THIRTEEN_WONDERS, rows & rare, pairs, counts, width, &at)
    by_rivals[0] = rows & ~(pairs | rare)
    by_rivals[1] = rows & (pairs ^ rare)
    by_rivals[2] = rows & pairs & rare
    point_at_tables(rules, joins, &at)
    weigh_suit(avx2, rules, joins, &at, 0, by_rivals)
    weigh_suit(avx2, rules, joins, &at, 1, by_rivals)
    weigh_suit(avx2, rules, joins, &at, 2, by_rivals)
    weigh_suit(avx2, rules, joins, &at, 3, by_rivals)
    return rows
