# The tiles, the shapes and the Rules struct. rules.h documents each name.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "common/rules.h" nogil:
    enum:
        KINDS, FLY, RANKS, SUITS, HONOURS, FIRST_HONOUR
        COPIES, MOST_FLIES, MOST_SETS, MOST_TILES, ROW_BYTES

    enum:
        STANDARD, SEVEN_PAIRS, THIRTEEN_WONDERS, EIGHT_PAIRS, SIXTEEN_UNRELATED, SHAPE_COUNT

    const uint64_t ALL_KINDS
    const uint64_t WONDERS

    ctypedef struct Rules:
        uint8_t supply[ROW_BYTES]
        uint64_t kinds
        uint64_t scarce
        uint64_t tabled
        uint32_t sizes
        int hand_size
        int shapes
        bint quads
        bint capped
        bint roomy
        int path
        const uint16_t (*apart)[512]
        void* tables
        void* useful_tables
        const uint8_t* class_of[SUITS]
        const void* useful_of[SUITS]
        int (*build_tables)(Rules* rules, int useful_too) except -1 nogil


cdef inline const Rules* rules_of(ruleset) except NULL:
    """The struct of a Ruleset. It is never freed, and any thread may use it."""
    capsule = getattr(ruleset, "_compiled_rules", None)
    if capsule is None:
        raise TypeError(f"expected a mjfast.Ruleset, not {type(ruleset).__name__}")
    return <const Rules*>PyCapsule_GetPointer(capsule, b"mjfast.Rules")


cdef inline int suit_of(int kind) noexcept nogil:
    return <unsigned int>kind // RANKS


cdef inline int ranks_in(int suit) noexcept nogil:
    return KINDS - FIRST_HONOUR if suit == HONOURS else RANKS


cdef inline uint64_t in_suit(uint64_t kinds, int suit) noexcept nogil:
    """Of a bit for each kind, those of one suit, from its first rank."""
    return kinds >> RANKS * suit & (127 if suit == HONOURS else 511)


cdef inline int width_of(const Rules* rules) noexcept nogil:
    """The columns of a result by tile: 34, or 35 with Fly."""
    return KINDS + (rules.supply[FLY] > 0)
