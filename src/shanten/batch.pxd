# The loops over many hands. A whole block of good rows takes the fast way, and any other goes row
# by row through the calls on one hand.

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.binomials cimport CHOOSE
from common.rules cimport ALL_KINDS, FLY, KINDS, ROW_BYTES, Rules
from common.words cimport all_if, pop_bit
from shanten.batch_discards cimport discards_of_row
from shanten.batch_draws cimport needs_a_scan, start_weighing, weigh, write_draws
from shanten.blocks cimport block_shanten, block_ways, block_wins
from shanten.caps cimport Caps, set_caps
from shanten.distance cimport is_win, shanten_of
from shanten.job cimport DISCARDS, SHANTEN, WAYS, WINS, Job, Rows, is_weighed, pack_row
from shanten.packing cimport Useful, count_of
from shanten.played cimport WIDTH, Needs, count_left, declared_in, hold_counts, overdrawn_rows
from shanten.rows cimport Source, fetch_rows
from shanten.useful cimport useful_tiles
from simd.simd cimport (
    BLOCK_ROWS, FOR_SHANTEN, FOR_WAYS, FOR_WINS, Block, PackedHand, Purpose, scan_block,
    scan_knows_shapes,
)


cdef enum:
    STAGING_BYTES = BLOCK_ROWS * ROW_BYTES


cdef inline bint answer_row(bint avx2, const Job* job, Rows rows, int i) noexcept nogil:
    """Returns False if the row is bad."""
    cdef const Rules* rules = job.rules
    cdef PackedHand hand
    cdef Caps caps
    cdef Useful useful
    cdef int32_t lack
    cdef uint8_t flies
    cdef int64_t ways = 1
    cdef int tile
    if not pack_row(avx2, job, rows, i, &hand):
        return False
    set_caps(rules, declared_in(job.played, rows.first + i), &caps)
    if job.question == WINS:
        job.out[rows.first + i] = is_win(rules, &hand, &caps)
    elif job.question == SHANTEN:
        job.out[rows.first + i] = <uint8_t>shanten_of(rules, &hand, &caps, job.shapes)
    elif job.question == WAYS:
        for tile in range(KINDS + 1):
            ways *= CHOOSE[rules.supply[tile]][count_of(&hand, tile)]
        (<int64_t*>job.out)[rows.first + i] = ways
    elif job.question == DISCARDS:
        discards_of_row(avx2, job, rows, i, &hand, &caps)
    else:
        useful = useful_tiles(rules, &hand, &caps)
        lack, flies = useful.lack, hand.flies
        write_draws(avx2, job, rows, i, 1, &useful.tiles, &lack, &flies)
    return True


cdef inline bint sets_fit(const Job* job, Rows rows, const Block* block) noexcept nogil:
    cdef const uint8_t* declared = declared_in(job.played, rows.first)
    cdef uint32_t faults = 0
    cdef int i
    if declared:
        for i in range(BLOCK_ROWS):
            faults |= block.size[i] + 3 * declared[i * WIDTH + FLY] > job.rules.hand_size
    return not faults


cdef inline uint64_t answer_block(bint avx2, const Job* job, Rows rows) noexcept nogil:
    """Returns the rows still to be answered: all, if one is bad."""
    cdef const Rules* rules = job.rules
    cdef int8_t* out = <int8_t*>job.out + rows.first * job.answer_size
    cdef bint has_caps = rules.capped and declared_in(job.played, 0)
    cdef Purpose purpose = FOR_WAYS if job.question == WAYS else FOR_SHANTEN
    cdef Needs needs
    cdef Block block
    cdef uint64_t redo = 0
    cdef int i
    if rules.scarce & ~rules.tabled or job.shapes != rules.shapes:
        return all_if(True)
    if not scan_knows_shapes(rules) and job.question != WAYS:
        return all_if(True)
    if is_weighed(job.question) and not needs_a_scan(job):
        return weigh(avx2, job, rows, NULL)
    if job.question == WINS and not rules.supply[FLY] and not job.played:
        purpose = FOR_WINS
    if not scan_block(rules, rows.counts, rows.width, purpose, &block):
        return all_if(True)

    if purpose == FOR_WINS:
        block_wins(rules, &block, <uint8_t*>out)
    elif not sets_fit(job, rows, &block):
        return all_if(True)
    elif purpose == FOR_WAYS:
        block_ways(rules, &block, <int64_t*>out)
    elif is_weighed(job.question):
        redo = weigh(avx2, job, rows, &block)
    else:
        block_shanten(rules, &block, out)
        if has_caps and (job.question == SHANTEN or rules.supply[FLY]):
            for i in range(BLOCK_ROWS):
                needs.tiles[i], needs.lack[i] = ALL_KINDS, out[i] + block.flies[i] + 1
            redo = overdrawn_rows(avx2, rules, job.played, rows.first, &block, &needs)
        if job.question == WINS:
            for i in range(BLOCK_ROWS):
                out[i] = out[i] < 0
    return redo


cdef inline void mark_bad(const Job* job, Py_ssize_t row) noexcept nogil:
    job.bad[row] = True
    memset(job.out + row * job.answer_size, 0, job.answer_size)
    if job.outs:
        memset(job.outs + row * job.answer_size, 0, job.answer_size * sizeof(int16_t))


cdef inline Py_ssize_t answer_rows(
    bint avx2, const Job* job, const Source* source, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """Returns the index of the bad row at which it stopped, or -1."""
    cdef uint8_t staging[STAGING_BYTES]
    cdef Rows rows
    cdef uint64_t unanswered
    cdef bint supplied
    cdef int count, i
    if is_weighed(job.question):
        start_weighing(job)
    rows.first = 0
    while rows.first < stop - start:
        count = <int>min(stop - start - rows.first, <Py_ssize_t>BLOCK_ROWS)
        rows.counts = fetch_rows(source, start + rows.first, count, staging)
        rows.width, supplied = source.width, True
        if job.played:
            hold_counts(job.played, rows.counts, rows.width, count)
            rows.counts, rows.width = job.played.counts, WIDTH
            supplied = count_left(job.played, rows.first, 0, count)
        unanswered = all_if(True) >> BLOCK_ROWS - count
        if supplied and count == BLOCK_ROWS:
            unanswered = answer_block(avx2, job, rows)
        while unanswered:
            i = pop_bit(&unanswered)
            if (supplied or count_left(job.played, rows.first, i, i + 1)) and (
                answer_row(avx2, job, rows, i)
            ):
                continue
            if not job.bad:
                return start + rows.first + i
            mark_bad(job, rows.first + i)
        rows.first += count
    return -1
