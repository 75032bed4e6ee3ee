# The features of a reading: all that a scoring item may ask of it, in one word.
#
# Counts add up and flags are ORed, over groups or over suits, in any order. 123m is one chow with
# the flags for characters and simples. Joined with 555z, it gains an unclaimed pung, a pung of the
# fifth honour, and the flag for honours. Of readings that score alike, the lowest word is reported.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from common.rules cimport FIRST_HONOUR, RANKS, STANDARD, suit_of
from common.words cimport ONE, count_bits
from readings.groups cimport (
    CHOW, KONG, PAIR, PUNG, Group, ReadingRules, face, group_size, is_simple,
)
from readings.search cimport GroupSearch


cdef enum:  # Where each field starts.
    AT_FINISH = 0
    AT_WAITS = 2  # One more than the kinds waited on, or 0 if they were not counted.
    AT_NOT_GREEN = 4
    AT_CHOWS = 5
    AT_PUNGS = 8
    AT_UNCLAIMED_PUNGS = 11
    AT_KONGS = 14
    AT_CLAIMED = 17
    AT_SUITS = 20  # A flag for each suit; in a whole hand, their number.
    AT_HONOURS = 23
    AT_SIMPLES = 24
    AT_NINE_GATES = 25
    AT_HONOUR_PUNGS = 26  # Three bits a kind: with Fly there can be four pungs of one.
    AT_HONOUR_PAIR = 47  # The honour's rank, or 0; with room for the sum of seven pairs.
    AT_HEADS = 53  # These two say which parts of hands fit together, and a whole hand drops them.
    AT_FLIES_USED = 54
    AT_SHAPE = 58

cdef enum:  # How the winning tile finished its group.
    PLAINLY, IN_PUNG, TWO_SIDED, FINISH_COUNT

cdef enum:
    SEVERAL = 2  # Suits and waits are counted no further.


cdef inline uint64_t put(uint64_t value, int at) noexcept nogil:
    return value << at


cdef inline int field(uint64_t word, int at, int bits) noexcept nogil:
    return <int>(word >> at) & ((1 << bits) - 1)


cdef inline uint64_t between(int first, int stop) noexcept nogil:
    return (ONE << stop) - (ONE << first)


cdef inline uint64_t joined(uint64_t a, uint64_t b) noexcept nogil:
    cdef uint64_t flags = put(1, AT_NOT_GREEN) | between(AT_SUITS, AT_HONOUR_PUNGS)
    return a + b - (a & b & (flags | between(AT_SHAPE, 63)))


cdef inline uint64_t in_shape(uint64_t features, int shape) noexcept nogil:
    """Only a standard hand has one pair to name."""
    if shape != STANDARD:
        features &= ~between(AT_HONOUR_PAIR, AT_HEADS)
    return features | put(shape, AT_SHAPE)


cdef inline uint64_t whole(uint64_t features, int shape) noexcept nogil:
    """The features of a hand, from those of all its groups. The finish and the wait come after."""
    cdef uint64_t suits = min(count_bits(field(features, AT_SUITS, 3)), <int>SEVERAL)
    if suits > 1 or field(features, AT_HONOURS, 1):
        features &= ~put(1, AT_NINE_GATES)
    features &= ~(between(AT_SUITS, AT_HONOURS) | between(AT_HEADS, AT_SHAPE))
    return in_shape(features, shape) | put(suits, AT_SUITS)


cdef inline uint64_t work_out(Group group, uint64_t green) noexcept nogil:
    """The features of an unclaimed group, which ReadingRules keeps."""
    cdef uint64_t features = put(1, AT_SUITS + suit_of(group.kind))
    cdef int place, honour = group.kind - FIRST_HONOUR
    for place in range(group_size(group)):
        features |= put(is_simple(face(group, place)), AT_SIMPLES)
        features |= put(~green >> face(group, place) & 1, AT_NOT_GREEN)
    if group.form == CHOW:
        features += put(1, AT_CHOWS)
    elif group.form == PUNG or group.form == KONG:
        features += put(1, AT_PUNGS) + put(1, AT_UNCLAIMED_PUNGS)
        features += put(group.form == KONG, AT_KONGS)
        if honour >= 0:
            features += put(1, AT_HONOUR_PUNGS + 3 * honour)
    elif group.form == PAIR and honour >= 0:
        features += put(honour + 1, AT_HONOUR_PAIR)
    return features


cdef inline uint64_t of_group(const ReadingRules* reading, Group group) noexcept nogil:
    cdef uint64_t features = reading.group_features[group.form][group.kind]
    if group.claimed:
        return (features & ~put(1, AT_UNCLAIMED_PUNGS)) + put(1, AT_CLAIMED)
    return features


cdef inline uint64_t of_groups(
    const ReadingRules* reading, const Group* groups, int count, bint concealed_sets
) noexcept nogil:
    """The groups joined. Only `concealed_sets`, with a pair or not, can be nine gates."""
    cdef uint64_t features = 0
    cdef int index, suits
    for index in range(count):
        features = joined(features, of_group(reading, groups[index]))
    suits = field(features, AT_SUITS, 4)
    if concealed_sets and 3 * count >= reading.gates_size and suits in (1, 2, 4):
        features |= put(holds_gates(reading, groups, count), AT_NINE_GATES)
    return features


cdef inline uint64_t of_arrangement(const GroupSearch* search) noexcept nogil:
    cdef bint concealed_sets = search.shape == STANDARD and not search.declared
    return of_groups(search.reading, search.groups, search.count, concealed_sets)


cdef inline bint holds_gates(
    const ReadingRules* reading, const Group* groups, int count
) noexcept nogil:
    cdef uint64_t faces = 0, guards = 0x888888888ULL
    cdef int index
    cdef Group group
    for index in range(count):
        group = groups[index]
        faces += put(0x111 if group.form == CHOW else group_size(group), 4 * (group.kind % RANKS))
    # A digit that is too small borrows its guard bit. One of eight has that bit already.
    return (((faces | guards) - reading.gates) | faces) & guards == guards


cdef inline int finish_at(
    const ReadingRules* reading, Group group, int place, bint with_waits
) noexcept nogil:
    """A chow is two-sided only if the wall has the kind at its other end."""
    cdef const uint8_t* supply = &reading.rules.supply[0]
    if group.form == PUNG:
        return IN_PUNG
    if with_waits and group.form == CHOW:
        if place == 0 and group.kind % RANKS < RANKS - 3 and supply[group.kind + 3]:
            return TWO_SIDED
        if place == 2 and group.kind % RANKS and supply[group.kind - 1]:
            return TWO_SIDED
    return PLAINLY


cdef inline void find_finishes(
    const GroupSearch* search, bint with_waits, uint64_t* kinds
) noexcept nogil:
    """For each finish, a bit for each kind of which a real tile can have come last that way."""
    cdef int index, place, kind
    cdef Group group
    memset(kinds, 0, FINISH_COUNT * sizeof(uint64_t))
    for index in range(search.declared, search.count):
        group = search.groups[index]
        for place in range(3 if group.form == CHOW else 1):
            kind = group.kind + place
            kinds[finish_at(search.reading, group, place, with_waits)] |= put(
                group.form == PUNG or search.loose[kind] > 0, kind
            )
