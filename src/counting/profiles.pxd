# A profile is all that the rest of a hand needs to know of some of its suits, in one word.
# States of a suit with the same profile are counted, listed and sampled together.
#
# From the top: the size, the Fly among it, the Census, and the standard shape's part. Every field
# but the last adds up over suits. Seeded wins are drawn in the order of these words.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from common.rules cimport (
    EIGHT_PAIRS, FLY, SEVEN_PAIRS, SIXTEEN_UNRELATED, STANDARD, THIRTEEN_WONDERS, Rules,
)
from common.word_map cimport WordMap, free_map, map_add, map_entry, new_map
from common.words cimport EACH_BYTE, ONE, bytes_of_bits, pop_bit
from counting.arrays cimport refuse_as_too_large
from shanten.lacks cimport ALL_UNREACHABLE, Lacks, join_lacks, lack_to
from shanten.special cimport Census, pairs_begun, pairs_made, special_shapes, special_use


cdef enum Detail:
    # What a profile tells, besides the size.
    NO_SHAPE
    # Only hands that a win could use whole: wins, or with 3k+1 tiles ready hands. The standard
    # part has a bit for each target (8 * pairs + sets) that holds every tile and can be filled up.
    FITS
    # Any hand. The standard part is the number of a class.
    LACKS

cdef enum:
    STANDARD_PART = 0xFFFF
    TARGETS = 0x3F3F
    AT_KINDS = 16
    AT_PAIRS = 22
    AT_TRIPLETS = 27
    AT_QUADS = 31
    AT_WONDERS = 35
    AT_WONDER_PAIRS = 39
    AT_UNRELATED = 41
    AT_UNRELATED_PAIRS = 46
    AT_FLIES = 48
    AT_SIZE = 56

cdef enum:
    MOST_DRAWN = 40  # the fields have room for so many tiles
    REMEMBERED_CLASSES = 1024
    STEPS_BETWEEN_SIGNALS = 1 << 22

cdef extern from * nogil:
    const uint64_t DEAD "UINT64_MAX"  # no hand that is sought has these suits


cdef struct Query:
    const Rules* rules
    Detail detail
    bint with_useful  # useful tiles are wanted, so a shape matters even where it only ties
    int size  # of the concealed tiles, Fly included
    int sets  # that they must make
    int specials
    int slack  # with FITS: the most tiles that a win may add to the real ones
    # With LACKS: the classes met so far, and one more than the join of two, if it is known.
    WordMap classes
    uint16_t* joined
    size_t steps


cdef inline int start_query(
    Query* query, const Rules* rules, Detail detail, bint with_useful, int size, int sets
) except -1 nogil:
    query.rules, query.detail, query.with_useful = rules, detail, with_useful
    query.size, query.sets = size, sets
    query.specials = 0 if detail == NO_SHAPE else special_shapes(rules, min(size, 3 * sets + 2))
    query.slack = rules.supply[FLY] + 3 * sets + 2 - size
    query.classes = new_map(sizeof(Lacks) // 8, 0)
    return 0


cdef inline void free_query(Query* query) noexcept nogil:
    free_map(&query.classes)
    free(query.joined)


cdef inline int take_steps(Query* query, size_t steps) except -1 nogil:
    """Answers Ctrl-C now and then."""
    query.steps += steps
    if query.steps > STEPS_BETWEEN_SIGNALS:
        query.steps = 0
        with gil:
            PyErr_CheckSignals()
    return 0


cdef inline int size_of(uint64_t profile) noexcept nogil:
    return <int>(profile >> AT_SIZE)


cdef inline int flies_in(uint64_t profile) noexcept nogil:
    return profile >> AT_FLIES & 15


cdef inline int real_tiles(uint64_t profile) noexcept nogil:
    return size_of(profile) - flies_in(profile)


cdef inline Census census_in(uint64_t profile) noexcept nogil:
    cdef Census census
    census.above[0], census.above[1] = profile >> AT_KINDS & 63, profile >> AT_PAIRS & 31
    census.above[2], census.above[3] = profile >> AT_TRIPLETS & 15, profile >> AT_QUADS & 15
    census.wonders, census.wonder_pairs = profile >> AT_WONDERS & 15, profile >> AT_WONDER_PAIRS & 3
    census.unrelated = profile >> AT_UNRELATED & 31
    census.unrelated_pairs = profile >> AT_UNRELATED_PAIRS & 3
    return census


cdef inline uint64_t census_fields(const Census* census) noexcept nogil:
    return (
        <uint64_t>census.above[0] << AT_KINDS | <uint64_t>census.above[1] << AT_PAIRS
        | <uint64_t>census.above[2] << AT_TRIPLETS | <uint64_t>census.above[3] << AT_QUADS
        | <uint64_t>census.wonders << AT_WONDERS
        | <uint64_t>(census.wonder_pairs > 0) << AT_WONDER_PAIRS
        | <uint64_t>census.unrelated << AT_UNRELATED
        | <uint64_t>(census.unrelated_pairs > 0) << AT_UNRELATED_PAIRS
    )


cdef inline int number_class(Query* query, Lacks lacks) except -1 nogil:
    """Targets with more sets than the hand needs are left out, so that classes merge."""
    cdef uint64_t kept = (ONE << 8 * query.sets + 8) - 1
    cdef int pairs
    for pairs in range(2):
        lacks.to[pairs] = lacks.to[pairs] & kept | ALL_UNREACHABLE & ~kept
    if query.classes.count == STANDARD_PART:
        refuse_as_too_large()
    return <int>map_add(&query.classes, lacks.to, sizeof(Lacks) // 8)


cdef inline Lacks lacks_in(const Query* query, uint64_t profile) noexcept nogil:
    if query.detail == LACKS:
        return (<const Lacks*>map_entry(&query.classes, profile & STANDARD_PART))[0]
    cdef Lacks lacks
    cdef uint64_t fitting, room
    cdef int pairs
    for pairs in range(2):
        fitting = bytes_of_bits(profile >> 8 * pairs) * 63
        # Three tiles a set. The 64 keeps a target that is too small from borrowing.
        room = 0x0F0C09060300ULL + EACH_BYTE * (64 + 2 * pairs - real_tiles(profile))
        lacks.to[pairs] = room & fitting | ALL_UNREACHABLE & ~(fitting << 1)
    return lacks


cdef inline int standard_lack_in(const Query* query, uint64_t profile) noexcept nogil:
    cdef Lacks lacks = lacks_in(query, profile)
    return lack_to(&lacks, query.sets, 1)


cdef inline bint shape_matters(
    const Query* query, uint64_t profile, const Census* census, int shape
) noexcept nogil:
    """Whether a hand with these suits may be nearest to this shape."""
    if not query.specials & shape:
        return False
    cdef int used = special_use(query.rules, census, shape), least_lack
    if query.detail == LACKS:
        least_lack = max(query.rules.hand_size - used - (query.size - size_of(profile)), 0)
        return least_lack < standard_lack_in(query, profile) + query.with_useful
    if used < real_tiles(profile):
        return False
    if shape & (THIRTEEN_WONDERS | SIXTEEN_UNRELATED):
        return True
    cdef int unpaired = (
        pairs_begun(census, query.rules.quads) - pairs_made(census, query.rules.quads)
    )
    return unpaired <= query.slack + (shape == EIGHT_PAIRS)


cdef inline uint64_t simplified(const Query* query, uint64_t profile) noexcept nogil:
    """Without what can no longer matter, so that profiles merge. It may be DEAD."""
    cdef Census census = census_in(profile)
    cdef uint64_t fields = 0
    cdef int begun, made
    if query.specials:
        # Zeros use no tile, so a shape that is out of reach stays so.
        if not shape_matters(query, profile, &census, query.specials & (SEVEN_PAIRS | EIGHT_PAIRS)):
            memset(census.above, 0, sizeof(census.above))
        elif query.detail == LACKS and query.specials & SEVEN_PAIRS:
            begun = pairs_begun(&census, query.rules.quads)
            made = pairs_made(&census, query.rules.quads)
            memset(census.above, 0, sizeof(census.above))
            census.above[0], census.above[1] = min(begun, 7), min(made, 7)
        if not shape_matters(query, profile, &census, THIRTEEN_WONDERS):
            census.wonders = census.wonder_pairs = 0
        if not shape_matters(query, profile, &census, SIXTEEN_UNRELATED):
            census.unrelated = census.unrelated_pairs = 0
        fields = census_fields(&census)
    if query.detail == FITS and not fields and not profile & STANDARD_PART:
        return DEAD
    return profile >> AT_FLIES << AT_FLIES | fields | profile & STANDARD_PART


cdef inline uint64_t targets_within_reach(const Query* query, int size) noexcept nogil:
    """The targets with room for this many real tiles, and no more room than can be filled."""
    cdef uint64_t targets = 0
    cdef int room
    for room in range(size, min(size + query.slack, 3 * query.sets + 2) + 1):
        if room % 3 != 1:
            targets |= ONE << 4 * (room % 3) + room // 3
    return targets


cdef inline uint64_t targets_holding(const Lacks* lacks, int size, uint64_t targets) noexcept nogil:
    cdef uint64_t holding = 0
    cdef int target, sets, pairs
    while targets:
        target = pop_bit(&targets)
        sets, pairs = target & 7, target >> 3
        holding |= <uint64_t>(lack_to(lacks, sets, pairs) == 3 * sets + 2 * pairs - size) << target
    return holding


cdef inline uint64_t join_fitting(const Query* query, uint64_t a, uint64_t b) noexcept nogil:
    """As join_profiles, with FITS. It leaves the query alone, so threads may share one."""
    cdef uint64_t own = a & STANDARD_PART, others = b & STANDARD_PART, standard = 0
    cdef uint64_t added = a - own + b - others
    cdef int target
    while own:
        target = pop_bit(&own)
        # Adds this target to each of the others' that leaves at most five sets.
        standard |= (others & EACH_BYTE * (63 >> (target & 7))) << target & TARGETS
    return added | standard & targets_within_reach(query, real_tiles(added))


cdef inline int join_new_classes(Query* query, size_t a, size_t b) except -1 nogil:
    cdef Lacks own = lacks_in(query, a), others = lacks_in(query, b)
    cdef int joined = number_class(query, join_lacks(&own, &others))
    if not query.joined:
        query.joined = <uint16_t*>calloc(REMEMBERED_CLASSES * REMEMBERED_CLASSES, sizeof(uint16_t))
    if query.joined and a | b < REMEMBERED_CLASSES:
        query.joined[a * REMEMBERED_CLASSES + b] = joined + 1
    return joined


cdef inline uint64_t join_profiles(Query* query, uint64_t a, uint64_t b) except? DEAD nogil:
    """Of two groups of suits together, not yet simplified. The hand must have room for both."""
    if query.detail != LACKS:
        return join_fitting(query, a, b) if query.detail == FITS else a + b
    cdef size_t own = a & STANDARD_PART, others = b & STANDARD_PART
    cdef int joined = -1
    if query.joined and own | others < REMEMBERED_CLASSES:
        joined += query.joined[own * REMEMBERED_CLASSES + others]
    if joined < 0:
        joined = join_new_classes(query, own, others)
    return a - own + b - others + joined


cdef inline int fitting_shapes(const Query* query, uint64_t profile) noexcept nogil:
    """With FITS, the shapes that use every real tile of a whole hand."""
    cdef Census census = census_in(profile)
    cdef int shape = SEVEN_PAIRS, shapes = STANDARD * (profile >> 8 + query.sets & 1)
    while shape <= query.specials:
        if query.specials & shape:
            shapes |= shape * (special_use(query.rules, &census, shape) == real_tiles(profile))
        shape <<= 1
    return shapes


cdef inline int lack_in(const Query* query, uint64_t profile) noexcept nogil:
    """Of a whole hand, to its nearest shape."""
    cdef Census census = census_in(profile)
    cdef int lack = standard_lack_in(query, profile)
    if query.specials:
        return min(lack, query.rules.hand_size - special_use(query.rules, &census, query.specials))
    return lack


cdef inline int outcome_of(const Query* query, uint64_t profile) noexcept nogil:
    """Of a whole hand: with LACKS, its shanten plus one, and with FITS, its fitting shapes."""
    if query.detail == LACKS:
        return max(lack_in(query, profile) - flies_in(profile), 0)
    return fitting_shapes(query, profile) if query.detail == FITS else 0
