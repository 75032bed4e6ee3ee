# Useful ranks, from their definition. A tile lowers a hand's lack just when it lowers its own
# suit's lack to one of the targets that a nearest win gives that suit.
#
# So each state of a suit has a mask of useful ranks for each target. For 46m these are 4m and 6m
# toward a pair, 5m toward a set, and so on. Beside 11z only a set is wanted of it, so 5m is useful,
# and 4m and 6m are not.

from libc.stdint cimport uint64_t

from common.rules cimport MOST_SETS, RANKS
from shanten.lacks cimport Lacks, lack_to


cdef enum:
    TARGET_SETS = 4096  # of twelve targets

cdef struct RankMasks:
    # The mask for s sets and p pairs is at bit 9 * s of to[p].
    uint64_t to[2]


cdef inline RankMasks parity_of(const Lacks* lacks) noexcept nogil:
    """Whether each lack is odd. A draw lowers a lack by one or leaves it, so that tells which."""
    cdef RankMasks parity
    cdef int sets, pairs
    for pairs in range(2):
        parity.to[pairs] = 0
        for sets in range(MOST_SETS + 1):
            parity.to[pairs] |= <uint64_t>(lack_to(lacks, sets, pairs) & 1) << RANKS * sets
    return parity


cdef inline void mark_rank(
    RankMasks* useful, int rank, const RankMasks* parity, const RankMasks* parity_after
) noexcept nogil:
    useful.to[0] |= (parity.to[0] ^ parity_after.to[0]) << rank
    useful.to[1] |= (parity.to[1] ^ parity_after.to[1]) << rank


cdef inline int best_targets(
    const Lacks* own, const Lacks* others, int total, int lack
) noexcept nogil:
    """The targets that a nearest win gives a suit, with a bit at 6 * pairs + sets for each."""
    cdef int sets, pairs, targets = 0
    for pairs in range(2):
        for sets in range(total + 1):
            targets |= (
                lack_to(own, sets, pairs) + lack_to(others, total - sets, 1 - pairs) == lack
            ) << 6 * pairs + sets
    return targets


cdef inline RankMasks all_ranks_of(int targets) noexcept nogil:
    cdef RankMasks ranks
    cdef int target
    ranks.to[0] = ranks.to[1] = 0
    for target in range(12):
        ranks.to[target // 6] |= <uint64_t>(511 * (targets >> target & 1)) << RANKS * (target % 6)
    return ranks


cdef inline uint64_t wanted_ranks(const RankMasks* useful, const RankMasks* wanted) noexcept nogil:
    """The ranks that are useful toward any target that ``all_ranks_of`` has filled."""
    cdef uint64_t ranks = useful.to[0] & wanted.to[0] | useful.to[1] & wanted.to[1]
    ranks |= ranks >> 3 * RANKS
    return (ranks | ranks >> RANKS | ranks >> 2 * RANKS) & 511
