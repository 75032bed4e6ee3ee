# What a reading is made of: groups of tiles, and the hand and rules from which they are read.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from common.rules cimport FIRST_HONOUR, FLY, KINDS, MOST_SETS, RANKS, ROW_BYTES, Rules
from hands.parts cimport CONCEALED_KONG


cdef enum:  # The forms of a group. A triplet is the three alike among eight pairs.
    SINGLE, PAIR, TRIPLET, CHOW, PUNG, KONG, FORM_COUNT


cdef struct Group:
    uint8_t form
    uint8_t kind  # The lowest.
    uint8_t flies  # A bit for each place that a Fly fills.
    uint8_t claimed


cdef struct Tiles:
    uint8_t counts[ROW_BYTES]  # Concealed: the kinds, then Fly, then zeros.
    uint8_t in_sets[ROW_BYTES]  # The physical tiles of the declared sets.
    int set_count
    Group sets[MOST_SETS]


cdef struct ReadingRules:
    Rules rules
    bint dead_waits  # A kind counts as a wait even if the hand holds every copy.
    bint fly_pungs  # Three Fly may be a pung, since the wall may have no chow left for them.
    uint8_t room[ROW_BYTES]  # How many tiles, Fly included, may stand for each kind.
    uint64_t group_features[FORM_COUNT][KINDS]
    uint64_t green  # A bit for each kind that all green may hold.
    uint64_t gates  # The tiles of nine gates: a hexadecimal digit for each rank.
    int gates_size


cdef inline const ReadingRules* reading_rules_of(reader) except NULL:
    """The struct of a Reader, which the caller must keep alive."""
    return <const ReadingRules*>PyCapsule_GetPointer(reader.capsule, b"mjfast.ReadingRules")


cdef inline int group_size(Group group) noexcept nogil:
    return 1 if group.form == SINGLE else 2 if group.form == PAIR else 3 + (group.form == KONG)


cdef inline int face(Group group, int place) noexcept nogil:
    """The kind that the tile in this place is, or stands for."""
    return group.kind + place if group.form == CHOW else group.kind


cdef inline bint starts_chow(int kind) noexcept nogil:
    return kind < FIRST_HONOUR and <unsigned int>kind % RANKS < RANKS - 2


cdef inline bint is_simple(int kind) noexcept nogil:
    return kind < FIRST_HONOUR and 0 < kind % RANKS < RANKS - 1


cdef inline void start_tiles(Tiles* tiles) noexcept nogil:
    memset(tiles, 0, sizeof(Tiles))


cdef inline Group group_of_meld(const uint8_t* meld) noexcept nogil:
    """From the three bytes of hands/parts.pxd, whose kinds of set run from 1 for a chow."""
    return Group(min(CHOW - 1 + meld[0], KONG), meld[1], meld[2], meld[0] != CONCEALED_KONG)


cdef inline void lay_down(Tiles* tiles, Group group) noexcept nogil:
    """Add a declared set."""
    cdef int place
    tiles.sets[tiles.set_count] = group
    tiles.set_count += 1
    for place in range(group_size(group)):
        tiles.in_sets[FLY if group.flies >> place & 1 else face(group, place)] += 1
