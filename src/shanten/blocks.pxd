# Answers for a Block. Each step is taken for all its rows before the next, so that cache misses
# overlap and the arithmetic between lookups is vectorised.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.binomials cimport CHOOSE
from common.rules cimport FLY, HONOURS, Rules, in_suit
from common.words cimport bytes_above, load_word, pop_bit
from shanten.packing cimport sets_of, state_of
from shanten.tables cimport MOST_CLASSES, Tables, completeness, tables_of
from simd.simd cimport BLOCK_ROWS, Block


ctypedef uint32_t Column[BLOCK_ROWS]


cdef inline void look_up(
    const void* table, size_t entry_size, const uint32_t* indices, uint32_t* found
) noexcept nogil:
    cdef size_t i, j
    for i in range(0, <size_t>BLOCK_ROWS, 8):
        for j in range(8):
            if entry_size == 1:
                found[i + j] = (<const uint8_t*>table)[indices[i + j]]
            else:
                found[i + j] = (<const uint16_t*>table)[indices[i + j]]


cdef inline uint64_t rows_marked(const uint8_t* marks) noexcept nogil:
    """A bit for each row that has a 1."""
    cdef uint64_t rows = 0
    cdef size_t i
    for i in range(0, <size_t>BLOCK_ROWS, 8):
        rows |= bytes_above(load_word(marks + i), 0) << i
    return rows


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
            rules.class_of[suit] + state_of(suit, 0), 1, block.key[suit],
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
        out[i] = <int8_t>(
            min(<int>lacks[i], block.pairs_lack[i], block.rare_lack[i]) - block.flies[i] - 1
        )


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
