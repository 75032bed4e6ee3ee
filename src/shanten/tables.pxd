# The tables over all states of a suit. They are filled on first use, and from then on they are
# never changed or freed.
#
# States that lack the same to every target form a class: 123m and 789p are in one, 12m and 57s
# in another. Two million states fall into about two hundred classes. Two classes together are a
# class again, so a hand's lack takes four lookups of a class and three of a join.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from common.locks cimport published
from common.rules cimport HONOURS, MOST_SETS, RANKS, Rules
from common.words cimport store_word
from shanten.lacks cimport Lacks
from shanten.packing cimport ALL_STATES, state_of
from shanten.targets cimport RankMasks
from simd.simd cimport TargetTable


cdef enum:
    MOST_CLASSES = 384
    MOST_SUIT_CLASSES = 208
    STATE_WORDS = (ALL_STATES + 63) >> 6
    # A key splits into its low four digits and its high five.
    LOW_STATES = 625
    HIGH_STATES = 3125
    ALL_HIGH_STATES = HIGH_STATES + 125  # those of a suit of numbers, then those of the honours
    STORED_STATES = 143255 + LOW_STATES  # with room for the place of any state that is not stored
    MOST_MASKS = RANKS
    # A place in ``stored`` is in bytes, and is the sum of a part for each half of the key. Above
    # it, the two parts add up the tiles so that one too many sets the top bit.
    PLACE_BITS = (1 << 22) - 1
    SIZE_SHIFT = 26
    UNSTORED_SHIFT = 31
    # Above the place in a list of discards: see list_suit.
    RANK_SHIFT = 22
    OWNER_SHIFT = 26
    ODD_AND_TWOS = 162  # see Block

cdef struct Half:
    uint64_t counts  # a byte a digit
    uint64_t above  # as PackedHand.above, each level in 16 bits
    int size

cdef struct Tables:
    uint8_t class_of[ALL_STATES]  # of whole suits, and then the honours
    Lacks lacks[MOST_CLASSES]  # the classes of single suits come first
    uint16_t joined[MOST_CLASSES][MOST_CLASSES]
    # The lack of two classes together to so many sets and a pair.
    uint8_t joined_lack[MOST_SETS + 1][MOST_CLASSES][MOST_CLASSES]
    RankMasks parity[MOST_SUIT_CLASSES]  # see parity_of
    int classes, suit_classes
    # A bit for each state that is all sets, or sets and a pair: small enough to stay in cache.
    uint64_t complete[STATE_WORDS]
    Half halves[HIGH_STATES]
    int64_t ways[ODD_AND_TWOS]
    # The rare way round the tables is compiled only once, and has a cache: see caps.pxd.
    void* within_caps
    void* capped_suits

cdef struct Draws:
    uint16_t ranks[MOST_MASKS]  # each a mask of useful ranks: see useful.pxd
    uint8_t number  # of the state's class

cdef struct HalfDiscards:
    # For each rank that a half of a key holds, rising: the half's part of the place of the state
    # without one copy of it, and the rank. The last word is how many there are.
    uint32_t after[8]

cdef struct UsefulTables:
    TargetTable for_blocks
    # Low halves are ranked by size, so the small states of one high half form a run.
    Draws stored[STORED_STATES]
    uint32_t high_place[ALL_HIGH_STATES]
    uint32_t low_place[LOW_STATES]
    HalfDiscards high_discards[ALL_HIGH_STATES]
    HalfDiscards low_discards[LOW_STATES]
    # Which mask holds, by sets, the suit's class and that of the other three.
    uint8_t picks[MOST_SETS + 1][MOST_SUIT_CLASSES][MOST_CLASSES]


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


cdef inline const UsefulTables* useful_tables_of(const Rules* rules, size_t suit) noexcept nogil:
    return <const UsefulTables*>rules.useful_of[suit]


cdef inline int standard_lack(const Rules* rules, const uint32_t* key, size_t sets) noexcept nogil:
    """Of four suits, to so many sets and a pair."""
    cdef const Tables* tables = tables_of(rules)
    cdef size_t honours = rules.class_of[HONOURS][state_of(HONOURS, key[HONOURS])]
    cdef size_t left = tables.joined[rules.class_of[0][key[0]]][rules.class_of[1][key[1]]]
    cdef size_t right = tables.joined[rules.class_of[2][key[2]]][honours]
    return tables.joined_lack[sets][left][right]


cdef inline uint64_t completeness(const Tables* tables, uint32_t state) noexcept nogil:
    """In the lowest bit. Only the tables of capped rules have it."""
    return tables.complete[state >> 6] >> (state & 63)


cdef inline void unpack_key(const Tables* tables, uint32_t key, uint8_t* counts) noexcept nogil:
    """Writes nine counts."""
    cdef uint64_t high = tables.halves[key // LOW_STATES].counts
    store_word(counts, tables.halves[key % LOW_STATES].counts | high << 32)
    counts[8] = <uint8_t>(high >> 32)
