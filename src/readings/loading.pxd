# Checks a hand that Python passes in, so that the kernels can trust it.

from cpython.long cimport PyLong_AsLongAndOverflow

from common.rules cimport KINDS, MOST_SETS, Rules
from readings.groups cimport CHOW, KONG, Group, Tiles, lay_down, start_tiles, starts_chow


cdef inline int read_tiles(
    const Rules* rules, tuple counts, tuple declared, Tiles* tiles
) except -1:
    """Check a hand into `tiles`; 1 if its size can win."""
    cdef int kind, size = 3 * len(declared)
    bounded(len(declared), 0, MOST_SETS, "the number of declared sets")
    bounded(len(counts), KINDS + 1, KINDS + 1, "the length of counts")
    start_tiles(tiles)
    for kind in range(KINDS + 1):
        tiles.counts[kind] = bounded(counts[kind], 0, rules.supply[kind], "a count")
        size += tiles.counts[kind]
    if size > rules.hand_size:
        raise ValueError(f"a hand has at most {rules.hand_size} tiles, not {size}")
    for group in declared:
        lay_down(tiles, read_declared(group))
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


cdef inline Group read_declared(declared) except *:
    cdef Group group
    form, kind, flies, claimed = declared
    group.form = bounded(form, CHOW, KONG, "the form of a declared set")
    group.kind = bounded(kind, 0, KINDS - 1, "the kind of a declared set")
    group.flies = bounded(flies, 0, 0 if group.form == KONG else 0b110, "a set's Fly mask")
    group.claimed = bool(claimed)
    if group.form == CHOW and not starts_chow(group.kind):
        raise ValueError(f"no chow starts at tile {kind}")
    return group
