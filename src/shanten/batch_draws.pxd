# The waits, useful tiles and outs of a batch, and the blocks that simd/draws.h answers.

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.rules cimport ALL_KINDS, FIRST_HONOUR, FLY, HONOURS, RANKS, SUITS, Rules
from common.words cimport all_if, prefetch
from shanten.blocks cimport rows_marked
from shanten.job cimport DISCARDS, OUTS, WAITS, Job, Rows
from shanten.played cimport (
    NONE_LEFT, WIDTH, Left, Needs, count_outs, declared_in, left_in, overdrawn_rows,
)
from shanten.special cimport COMMON_SHAPES
from shanten.tables cimport useful_tables_of
from simd.simd cimport BLOCK_ROWS, PORTABLE, Block, Weighing, kinds_above, store_flags, weigh_block


cdef inline void write_draws(
    bint avx2, const Job* job, Rows rows, size_t start, size_t count, const uint64_t* useful,
    const int32_t* lacks, const uint8_t* flies,
) noexcept nogil:
    """The waits, useful tiles or outs of so many rows."""
    cdef uint64_t tiles[BLOCK_ROWS]
    cdef uint64_t kinds = job.rules.kinds & ALL_KINDS
    cdef size_t i, width = job.answer_size
    cdef uint8_t* out = job.out + (rows.first + start) * width
    cdef const uint8_t* copies
    cdef Left left
    for i in range(count):
        tiles[i] = useful[i] & kinds
    if job.question == OUTS:
        for i in range(count):
            left = left_in(avx2, job.played, start + i)
            (<int16_t*>out)[i] = count_outs(avx2, tiles[i], &left)
        return
    if job.played:
        for i in range(count):
            copies = job.played.left + (start + i) * WIDTH
            tiles[i] = tiles[i] & kinds_above(avx2, copies, 0) | <uint64_t>(copies[FLY] > 0) << FLY
    elif job.rules.supply[FLY]:
        for i in range(count):
            tiles[i] |= <uint64_t>(flies[i] < job.rules.supply[FLY]) << FLY
    if job.question == WAITS:
        for i in range(count):
            tiles[i] &= all_if(lacks[i] == flies[i] + 1)
    for i in range(count):
        store_flags(avx2, out + i * width, tiles[i], width)


cdef inline void start_weighing(const Job* job) noexcept nogil:
    cdef int suit, tile
    for suit in range(SUITS):
        job.weighing.tables[suit] = &useful_tables_of(job.rules, suit).for_blocks
    for tile in range(FLY + 1):
        memset(job.weighing.supply[tile], job.rules.supply[tile], sizeof(job.weighing.supply[tile]))
    job.weighing.left = &job.played.left[0] if job.played else NULL
    job.weighing.out_width, job.weighing.outs = job.answer_size, NULL


cdef inline void gather_useful(const Weighing* found, uint64_t* tiles) noexcept nogil:
    cdef uint32_t numbers
    cdef size_t i
    cdef int suit
    for i in range(BLOCK_ROWS):
        numbers = found.useful[SUITS][i] * 0x1010100 & 0x4020100  # the ninths
        for suit in range(HONOURS):
            numbers |= found.useful[suit][i] << RANKS * suit
        tiles[i] = <uint64_t>found.useful[HONOURS][i] << FIRST_HONOUR | numbers


cdef inline bint needs_a_scan(const Job* job) noexcept nogil:
    """Whether `weigh` reads its Block."""
    return job.rules.path != PORTABLE and (
        declared_in(job.played, 0) != NULL or job.rules.shapes & ~COMMON_SHAPES != 0
    )


cdef inline uint64_t weigh(bint avx2, const Job* job, Rows rows, const Block* block) noexcept nogil:
    """Of draws or of discards. Returns the rows still to be answered: all, if one is bad."""
    cdef const Rules* rules = job.rules
    cdef Weighing* found = job.weighing
    cdef uint8_t* out = job.out + rows.first * job.answer_size
    cdef Needs needs
    cdef size_t i
    found.counts, found.width = rows.counts, rows.width
    for i in range(job.answer_size):
        prefetch(out + i * BLOCK_ROWS)
    if job.question == DISCARDS:
        found.shanten, found.outs = <int8_t*>out, job.outs + rows.first * job.answer_size
    if not weigh_block(rules, found):
        return all_if(True)
    for i in range(BLOCK_ROWS):
        needs.lack[i] = found.lack[i]
    if job.question != DISCARDS:
        gather_useful(found, needs.tiles)
        write_draws(avx2, job, rows, 0, BLOCK_ROWS, needs.tiles, needs.lack, found.flies)
    if rules.shapes & ~COMMON_SHAPES:
        for i in range(BLOCK_ROWS):
            found.redo[i] |= block.rare_lack[i] <= needs.lack[i]
    if not (rules.capped and declared_in(job.played, 0)):
        return rows_marked(found.redo)
    for i in range(BLOCK_ROWS):
        needs.tiles[i] = ALL_KINDS if job.question == DISCARDS else (
            needs.tiles[i] | kinds_above(avx2, job.played.taken + i * WIDTH, NONE_LEFT)
        )
    return rows_marked(found.redo) | overdrawn_rows(
        avx2, rules, job.played, rows.first, block, &needs
    )
