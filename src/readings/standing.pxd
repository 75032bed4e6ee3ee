# The fan that a hand has before it wins: that of its bonus tiles and honour pungs.

from libc.stdint cimport int64_t, uint64_t

from common.rules cimport FIRST_HONOUR, FLY, KINDS
from readings.fan cimport BONUS_ITEMS, PUNG_ITEMS, Scorer, Worth, worth_within
from readings.features cimport AT_HONOUR_PUNGS, field, put
from readings.groups cimport Tiles


cdef inline int64_t standing_fan(
    const Scorer* scorer, const Tiles* tiles, uint64_t situation
) except -1 nogil:
    """Uncapped, with the concealed Fly where they earn most."""
    cdef uint64_t pungs = 0
    cdef int index
    for index in range(tiles.set_count):
        if tiles.sets[index].kind >= FIRST_HONOUR:
            pungs += put(1, pungs_at(tiles.sets[index].kind))
    return spend_flies(scorer, tiles, situation, FIRST_HONOUR, tiles.counts[FLY], pungs)


cdef inline int pungs_at(int honour) noexcept nogil:
    return AT_HONOUR_PUNGS + 3 * (honour - FIRST_HONOUR)


cdef inline int64_t spend_flies(
    const Scorer* scorer, const Tiles* tiles, uint64_t situation, int kind, int flies,
    uint64_t pungs,
) except -1 nogil:
    """The most that `pungs` are worth with those that `flies` complete from `kind` on."""
    cdef Worth worth
    cdef int64_t best = 0
    if kind == KINDS:
        worth_within(scorer, BONUS_ITEMS | PUNG_ITEMS, pungs, situation, &worth)
        return worth.uncapped_fan
    cdef int more, real = tiles.counts[kind], at = pungs_at(kind)
    cdef int most = min(real, (real + flies) // 3)  # Each pung takes a real tile.
    if scorer.reading.rules.capped:
        most = min(most, <int>(not field(pungs, at, 3)))
    for more in range(min(real // 3, most), most + 1):
        best = max(best, spend_flies(
            scorer, tiles, situation, kind + 1, flies - max(3 * more - real, 0),
            pungs + put(more, at),
        ))
    return best
