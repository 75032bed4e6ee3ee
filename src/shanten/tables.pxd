# The tables over all states of a suit. building.pxd fills them on first use, and from then on
# they are never changed or freed.
#
# States that lack the same to every target form a class: 123m and 789p are in one, 12m and 57s
# in another. Two million states fall into about two hundred classes. Two classes together are a
# class again, so a hand's lack takes four lookups of a class and three of a join.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from common.locks cimport published
from common.rules cimport HONOURS, MOST_SETS, Rules
from common.words cimport store_word
from shanten.lacks cimport Lacks
from shanten.packing cimport ALL_STATES, state_of
from simd.simd cimport RankMasks


cdef enum:
    MOST_CLASSES = 384
    MOST_SUIT_CLASSES = 208
    STATE_WORDS = (ALL_STATES + 63) >> 6
    # A key splits into its low four digits and its high five.
    LOW_STATES = 625
    HIGH_STATES = 3125
    ALL_HIGH_STATES = HIGH_STATES + 125  # those of a suit of numbers, then those of the honours
    # Larger suits are rare, and their useful ranks are worked out when they come.
    MOST_STORED_TILES = 10
    STORED_STATES = 90000
    RUN_LENGTH = 1023
    RUN_START_SHIFT = 10
    TARGET_SETS = 4096  # of twelve targets
    ODD_AND_TWOS = 162  # see Block

cdef struct Half:
    uint64_t counts  # a byte a digit
    uint64_t above  # as PackedHand.above, each level in 16 bits
    int size

cdef struct Tables:
    uint8_t class_of[ALL_STATES]
    Lacks lacks[MOST_CLASSES]  # the classes of single suits come first
    uint16_t joined[MOST_CLASSES][MOST_CLASSES]
    # The lack of two classes together to so many sets and a pair.
    uint8_t joined_lack[MOST_SETS + 1][MOST_CLASSES][MOST_CLASSES]
    int classes, suit_classes
    # A bit for each state that is all sets, or sets and a pair: small enough to stay in cache.
    uint64_t complete[STATE_WORDS]
    Half halves[HIGH_STATES]
    int64_t ways[ODD_AND_TWOS]
    # The rare way round the tables is compiled only once, and has a cache: see caps.pxd.
    void* within_caps
    void* capped_suits

cdef struct HalfDiscards:
    # For each rank that a half of a key holds, rising: the rank, and the half's part of the
    # place in ``stored``, in bytes, of the state without one copy of it.
    uint32_t places[5]
    uint32_t count
    uint64_t ranks  # a byte each

cdef struct UsefulTables:
    # Low halves are ranked by size, so the small states of one high half form a run.
    RankMasks stored[STORED_STATES]
    uint32_t runs[ALL_HIGH_STATES]  # each its start and its length
    uint16_t low_rank[LOW_STATES]
    HalfDiscards high_discards[ALL_HIGH_STATES]
    HalfDiscards low_discards[LOW_STATES]
    # By sets, the suit's class and that of the other three: where in target_sets the suit's best
    # targets are, in bytes. Each entry there has all nine ranks of each of its targets.
    uint16_t best_targets[MOST_SETS + 1][MOST_SUIT_CLASSES][MOST_CLASSES]
    RankMasks target_sets[TARGET_SETS]
    RankMasks parity[MOST_SUIT_CLASSES]  # see parity_of


cdef inline const Rules* with_tables(const Rules* rules) except NULL:
    """The rules, fit for wins and shanten."""
    if not published(&rules.tables):
        with nogil:
            rules.build_tables(<Rules*>rules, False)
    return rules


cdef inline const Rules* with_useful_tables(const Rules* rules) except NULL:
    """The rules, fit for useful tiles and discards too."""
    if not published(&rules.useful_tables):
        with nogil:
            rules.build_tables(<Rules*>rules, True)
    return rules


cdef inline const Tables* tables_of(const Rules* rules) noexcept nogil:
    return <const Tables*>rules.tables


cdef inline const UsefulTables* useful_tables_of(const Rules* rules) noexcept nogil:
    return <const UsefulTables*>rules.useful_tables


cdef inline int standard_lack(
    const Tables* tables, const uint32_t* key, size_t sets
) noexcept nogil:
    """Of four suits, to so many sets and a pair."""
    cdef const uint8_t* class_of = &tables.class_of[0]
    cdef size_t left = tables.joined[class_of[key[0]]][class_of[key[1]]]
    cdef size_t right = tables.joined[class_of[key[2]]][class_of[state_of(HONOURS, key[3])]]
    return tables.joined_lack[sets][left][right]


cdef inline uint64_t completeness(const Tables* tables, uint32_t state) noexcept nogil:
    """In the lowest bit. Only the tables of capped rules have it."""
    return tables.complete[state >> 6] >> (state & 63)


cdef inline void unpack_key(const Tables* tables, uint32_t key, uint8_t* counts) noexcept nogil:
    """Writes nine counts."""
    cdef uint64_t high = tables.halves[key // LOW_STATES].counts
    store_word(counts, tables.halves[key % LOW_STATES].counts | high << 32)
    counts[8] = <uint8_t>(high >> 32)
