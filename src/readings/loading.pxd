# Checks a hand that Python passes in, so that the kernels can trust it.

from cpython.long cimport PyLong_AsLongAndOverflow
from libc.stdint cimport uint8_t

from common.rules cimport KINDS, MOST_SETS, Rules
from hands.parts cimport MELD_BYTES, is_meld
from readings.groups cimport Tiles, group_of_meld, lay_down, start_tiles


cdef inline int read_tiles(
    const Rules* rules, tuple counts, bytes melds, Tiles* tiles
) except -1:
    """Check a hand into `tiles`; 1 if its size can win."""
    cdef const uint8_t* meld = melds
    cdef int kind, at, size = len(melds)  # A set has a byte for each tile that it counts as.
    if size % MELD_BYTES or size > MELD_BYTES * MOST_SETS:
        raise ValueError(f"{size} bytes are no number of declared sets")
    bounded(len(counts), KINDS + 1, KINDS + 1, "the length of counts")
    start_tiles(tiles)
    for kind in range(KINDS + 1):
        tiles.counts[kind] = bounded(counts[kind], 0, rules.supply[kind], "a count")
        size += tiles.counts[kind]
    if size > rules.hand_size:
        raise ValueError(f"a hand has at most {rules.hand_size} tiles, not {size}")
    for at in range(0, len(melds), MELD_BYTES):
        if not is_meld(meld[at], meld[at + 1], meld[at + 2]):
            raise ValueError(f"{melds[at : at + MELD_BYTES]} is no declared set")
        lay_down(tiles, group_of_meld(meld + at))
    for kind in range(KINDS + 1):
        if tiles.counts[kind] + tiles.in_sets[kind] > rules.supply[kind]:
            raise ValueError(f"the wall has fewer of tile {kind} than the hand")
    return size % 3 == 2


cdef inline int bounded(value, int least, int most, str what) except -1:
    if not isinstance(value, int):
        raise TypeError(f"{what} must be an integer, not {type(value).__name__}")
    cdef int overflow = 0
    cdef long number = PyLong_AsLongAndOverflow(value, &overflow)
    if overflow or not least <= number <= most:
        raise ValueError(f"{what} must be from {least} to {most}, not {value}")
    return number
