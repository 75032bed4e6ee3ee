# Fills the TargetTable of simd/layout.h.
#
# The totals of a suit's tiles up to each rank never fall, so a state has a number in the
# combinatorial number system. It needs no table of states, and the smallest states come first.

from libc.stdint cimport uint8_t, uint32_t

from common.rules cimport RANKS
from shanten.lacks cimport Lacks, lack_to
from shanten.targets cimport RankMasks
from simd.simd cimport (
    MOST_STORED_TILES, NUMBER_PLACES, TARGETS, TERM_BASE, TERM_DIGITS, SuitTargets, TargetTable,
)


cdef inline void fill_terms(TargetTable* table) noexcept nogil:
    """The term of a rank is C(total + rank, rank + 1)."""
    cdef int total, rank, digit, term, rest
    for total in range(MOST_STORED_TILES + 1):
        term = 1
        for rank in range(RANKS):
            rest = term = term * (total + rank) // (rank + 1)
            table.whole_terms[rank][total] = term
            for digit in range(TERM_DIGITS):
                table.terms[rank][digit][total], rest = rest % TERM_BASE, rest // TERM_BASE


cdef inline void fill_targets(
    TargetTable* table, const uint8_t* counts, int ranks, const Lacks* lacks,
    const RankMasks* useful,
) noexcept nogil:
    """Of one state, into zeros."""
    cdef uint32_t place = 0 if ranks == RANKS else NUMBER_PLACES
    cdef int rank, target, sets, pairs, mask, step, total = 0, steps = 0, ninths = 0
    for rank in range(ranks):
        total += counts[rank]
        place += table.whole_terms[rank][total]
    cdef SuitTargets* entry = &table.of[place]
    for target in range(1, TARGETS):
        sets, pairs = target >> 1, target & 1
        mask = useful.to[pairs] >> RANKS * sets & 511
        step = lack_to(lacks, sets, pairs) - lack_to(lacks, sets - 1 + pairs, 0)
        entry.ranks[target - 1] = <uint8_t>mask
        ninths |= mask >> 8 << target
        steps |= step << 2 * target
    entry.ninths[:] = [<uint8_t>ninths, ninths >> 8]
    entry.steps[:] = [<uint8_t>steps, <uint8_t>(steps >> 8), steps >> 16]
