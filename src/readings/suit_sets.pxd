# Every way for each holding of a suit of numbers to make sets, and perhaps the pair, with Fly.
#
# A search would meet some hundred arrangements for each holding. But a tile lies in one of a dozen
# groups, and what that group leaves is a smaller holding, which is already in the table. This
# needs the groups to be independent, which they are if a Fly may be a fifth copy.
#
# An entry has a bit for each number of Fly and of pungs. The chows and the pair follow from those
# and the size.

from libc.stdint cimport int8_t, uint8_t, uint64_t

from common.rules cimport FLY, RANKS, STANDARD
from common.words cimport ONE, all_if
from readings.features cimport (
    AT_CHOWS, AT_FLIES_USED, AT_HEADS, AT_NOT_GREEN, AT_PUNGS, AT_SHAPE, AT_SIMPLES, AT_SUITS,
    AT_UNCLAIMED_PUNGS, IN_PUNG, PLAINLY, TWO_SIDED, finish_at, put,
)
from readings.fits cimport fit
from readings.groups cimport CHOW, Group, ReadingRules


cdef enum:
    FLY_STEP = 6  # A bit for each number of pungs.
    NO_CHOW = -1


cdef struct SetTable:
    uint64_t* entries  # By the holding's number.
    const int* steps  # What a tile of each rank adds to the number.
    int hand_size, flies
    int8_t chow_finish[RANKS][3]  # For a tile of that rank, in that place of a chow.


cdef inline void start_table(
    SetTable* table, const ReadingRules* reading, int first, const int* steps, bint with_waits
) noexcept nogil:
    """Fills in the empty holding, whose groups are all Fly. The entries must be zeros."""
    cdef const uint8_t* supply = &reading.rules.supply[first]
    cdef int rank, place, low, flies
    cdef bint has_chow = False
    table.steps, table.hand_size = steps, reading.rules.hand_size
    table.flies = reading.rules.supply[FLY]
    for rank in range(RANKS):
        for place in range(3):
            low, table.chow_finish[rank][place] = rank - place, NO_CHOW
            if 0 <= low < RANKS - 2 and supply[low] and supply[low + 1] and supply[low + 2]:
                has_chow = True
                table.chow_finish[rank][place] = finish_at(
                    reading, Group(CHOW, first + low, 0, False), place, with_waits
                )
    for flies in range(table.flies + 1):
        if flies % 3 != 1 and (has_chow or flies < 3):
            table.entries[0] |= ONE << FLY_STEP * flies


cdef inline uint64_t with_tile(
    const SetTable* table, const uint8_t* real, int number, int size, int rank, uint64_t* by_finish
) noexcept nogil:
    """The entry of a holding with one more tile; and its parts, by how that tile came last."""
    cdef const uint64_t* entry = table.entries + number
    cdef int place, finish, a, b, step = table.steps[rank]
    cdef uint64_t alone = entry[0], with_one = less(entry, step, real[rank] > 0)
    cdef uint64_t allowed = (ONE << FLY_STEP * min(table.flies + 1, table.hand_size - size)) - 1
    by_finish[IN_PUNG] = allowed & (
        alone << 2 * FLY_STEP | with_one << FLY_STEP | less(entry, 2 * step, real[rank] > 1)
    ) << 1
    by_finish[PLAINLY] = allowed & (
        (alone & without_pair(size)) << FLY_STEP | with_one & without_pair(size + 2)
    )
    by_finish[TWO_SIDED] = 0
    for place in range(3):
        finish = table.chow_finish[rank][place]
        if finish != NO_CHOW:
            a, b = rank - place + (place == 0), rank - place + 2 - (place == 2)
            with_one = less(entry, table.steps[a], real[a]) | less(entry, table.steps[b], real[b])
            by_finish[finish] |= allowed & (
                alone << 2 * FLY_STEP | with_one << FLY_STEP
                | less(entry, table.steps[a] + table.steps[b], (real[a] > 0) & (real[b] > 0))
            )
    return by_finish[PLAINLY] | by_finish[IN_PUNG] | by_finish[TWO_SIDED]


cdef inline uint64_t less(const uint64_t* entry, int step, int is_held) noexcept nogil:
    """The entry of the holding without some tiles, or none if it lacks them."""
    return (entry - (step if is_held else 0))[0] & all_if(is_held > 0)


cdef inline uint64_t without_pair(unsigned int size) noexcept nogil:
    """The bits whose Fly bring a holding to a multiple of three."""
    return 0x3F000FC003FULL << FLY_STEP * (2 * size % 3)


cdef inline uint64_t fits_of_entry(uint64_t entry, int size) noexcept nogil:
    cdef uint64_t fits = 0
    cdef unsigned int flies = 0
    while entry:
        fits |= fit(STANDARD, (size + flies) % 3 == 2, flies) & all_if(entry & 63 != 0)
        entry, flies = entry >> FLY_STEP, flies + 1
    return fits


cdef inline uint64_t features_of_bit(unsigned int bit, int suit, int size) noexcept nogil:
    """For a holding that is neither all green, nor all terminals, nor part of nine gates."""
    cdef unsigned int flies = bit // FLY_STEP, pungs = bit % FLY_STEP, faces = size + flies
    return (
        put(STANDARD, AT_SHAPE) + put(flies, AT_FLIES_USED) + put(faces % 3 == 2, AT_HEADS)
        + put(1, AT_SUITS + suit) + put(1, AT_SIMPLES) + put(1, AT_NOT_GREEN)
        + put(pungs, AT_PUNGS) + put(pungs, AT_UNCLAIMED_PUNGS) + put(faces // 3 - pungs, AT_CHOWS)
    )
