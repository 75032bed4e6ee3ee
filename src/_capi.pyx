"""The calls for compiled code: those of mjfast/include/mjfast.h, and those of mjfast.numba."""

from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport uint8_t, uint32_t, uint64_t

cimport mjfast.capi as capi
from capi.played cimport (
    DISCARDS, FIRST_FAULT, MUST_DISCARD, MUST_DRAW, SHANTEN, UNPREPARED_RULES, USEFUL_TILES, WINS,
    WRONG_MELD, WRONG_SIZE, WRONG_WIDTH, is_width, played_outcome,
)
from common.locks cimport publish, published
from common.rules cimport ALL_KINDS, FLY, Rules, rules_of
from shanten.caps cimport Caps, set_caps
from shanten.distance cimport is_win, shanten_of
from shanten.packing cimport pack_hand
from shanten.special cimport COMMON_SHAPES
from shanten.tables cimport with_useful_tables
from simd.simd cimport AVX2, PackedHand, pack_counts

from _thread import allocate_lock

from mjfast.errors import RulesError


cdef extern from "simd/flatten.h":
    pass

cdef extern from *:
    """
    /* Inlined, these two would have every call save registers that only they need. */
    #if defined(__GNUC__)
    __attribute__((noinline)) static int refusal(const Rules *, const uint8_t *, size_t);
    __attribute__((noinline)) static int plain_outcome(int, const Rules *, const uint8_t *, size_t);
    #endif
    MJ_TUNED static int tuned_wins(const Rules *, const uint8_t *, size_t);
    MJ_TUNED static int tuned_shanten(const Rules *, const uint8_t *, size_t);
    """
    void* PyGILState_GetThisThreadState() nogil
    int PyErr_WarnEx(object category, const char* message, Py_ssize_t stack_level) except -1

cdef enum:
    LASTING_NUMBERS = 1 << 13
    NUMBERS = 1 << 16

cdef void* BY_NUMBER[NUMBERS]
cdef dict other_numbers = {}  # by the address of the rules, in the order of binding
cdef object numbering = allocate_lock()


cdef int refusal "refusal"(const Rules* rules, const uint8_t* counts, size_t width) noexcept nogil:
    cdef size_t tile
    for tile in range(width):
        if counts[tile] > rules.supply[tile]:
            return FIRST_FAULT - <int>tile
    return FIRST_FAULT - WRONG_SIZE


cdef int tuned_wins "tuned_wins"(
    const Rules* rules, const uint8_t* counts, size_t width
) noexcept nogil:
    cdef PackedHand hand
    if not pack_counts(True, rules, counts, <int>width, &hand):
        return refusal(rules, counts, width)
    return is_win(rules, &hand, NULL)


cdef int tuned_shanten "tuned_shanten"(
    const Rules* rules, const uint8_t* counts, size_t width
) noexcept nogil:
    cdef PackedHand hand
    if not pack_counts(True, rules, counts, <int>width, &hand):
        return refusal(rules, counts, width)
    # As a constant, this leaves out the code of the other shapes and keeps the hand in registers.
    return shanten_of(rules, &hand, NULL, COMMON_SHAPES)


cdef int plain_outcome "plain_outcome"(
    int question, const Rules* rules, const uint8_t* counts, size_t width
) noexcept nogil:
    cdef PackedHand hand
    cdef Caps caps
    if not pack_hand(rules, counts, <int>width, &hand):
        return refusal(rules, counts, width)
    set_caps(rules, NULL, &caps)
    if question == WINS:
        return is_win(rules, &hand, &caps)
    return shanten_of(rules, &hand, &caps, rules.shapes)


cdef inline int outcome_of(
    int question, const Rules* rules, const uint8_t* counts, size_t width
) noexcept nogil:
    if not is_width(width):
        return FIRST_FAULT - WRONG_WIDTH
    if rules.path == AVX2 and rules.scarce == rules.tabled:
        if question == WINS:
            return tuned_wins(rules, counts, width)
        if not rules.shapes & ~COMMON_SHAPES:
            return tuned_shanten(rules, counts, width)
    return plain_outcome(question, rules, counts, width)


cdef inline int status_of(int outcome, int* answer) noexcept nogil:
    cdef int fault = FIRST_FAULT - outcome
    if outcome > FIRST_FAULT:
        answer[0] = outcome
        return capi.MJFAST_OK
    return (
        capi.MJFAST_BAD_WIDTH if fault == WRONG_WIDTH
        else capi.MJFAST_BAD_SIZE if fault == WRONG_SIZE
        else capi.MJFAST_BAD_MELD if fault == WRONG_MELD
        else capi.MJFAST_MUST_DRAW if fault == MUST_DRAW
        else capi.MJFAST_MUST_DISCARD if fault == MUST_DISCARD
        else capi.MJFAST_BAD_COUNT
    )


cdef inline int answer_with_status(
    int question, const capi.mjfast_rules* rules, const uint8_t* counts, size_t width,
    int* answer,
) noexcept nogil:
    if not rules or not counts or not answer:
        return capi.MJFAST_NULL_ARGUMENT
    return status_of(outcome_of(question, <const Rules*>rules, counts, width), answer)


cdef int answer_played(
    int question, const capi.mjfast_rules* rules, const capi.mjfast_hand* hand,
    capi.mjfast_useful* useful, int* answer,
) noexcept nogil:
    if not (rules and hand and hand.counts and useful and answer):
        return capi.MJFAST_NULL_ARGUMENT
    if hand.meld_count and not hand.melds:
        return capi.MJFAST_NULL_ARGUMENT
    return status_of(played_outcome(question, <const Rules*>rules, hand, useful), answer)


cdef const capi.mjfast_rules* api_get_rules(ruleset) except NULL:
    if <PyObject*>ruleset == NULL:
        raise TypeError("expected a mjfast.Ruleset, not NULL")
    return <const capi.mjfast_rules*>with_useful_tables(rules_of(ruleset))


cdef int api_is_win(
    const capi.mjfast_rules* rules, const uint8_t* counts, size_t width, int* answer
) noexcept nogil:
    return answer_with_status(WINS, rules, counts, width, answer)


cdef int api_shanten(
    const capi.mjfast_rules* rules, const uint8_t* counts, size_t width, int* answer
) noexcept nogil:
    return answer_with_status(SHANTEN, rules, counts, width, answer)


cdef int api_hand_shanten(
    const capi.mjfast_rules* rules, const capi.mjfast_hand* hand, int* answer
) noexcept nogil:
    cdef capi.mjfast_useful unused
    return answer_played(SHANTEN, rules, hand, &unused, answer)


cdef int api_useful_tiles(
    const capi.mjfast_rules* rules, const capi.mjfast_hand* hand, capi.mjfast_useful* answer
) noexcept nogil:
    cdef int count
    return answer_played(USEFUL_TILES, rules, hand, answer, &count)


cdef int api_discard_options(
    const capi.mjfast_rules* rules, const capi.mjfast_hand* hand, capi.mjfast_useful* options,
    int* count,
) noexcept nogil:
    return answer_played(DISCARDS, rules, hand, options, count)


cdef const char* api_status_text(int status) noexcept nogil:
    if status == capi.MJFAST_OK:
        return "no error"
    if status == capi.MJFAST_NULL_ARGUMENT:
        return "the rules, the counts or the answer is NULL"
    if status == capi.MJFAST_BAD_WIDTH:
        return "counts are 34 numbers, or 35 with Fly"
    if status == capi.MJFAST_BAD_COUNT:
        return "the hand has more copies of a tile than the ruleset has"
    if status == capi.MJFAST_BAD_SIZE:
        return "a hand has 3k+1 or 3k+2 tiles, and no more than a full hand"
    if status == capi.MJFAST_BAD_MELD:
        return "a declared set is its kind, its lowest face and the places of its Fly"
    if status == capi.MJFAST_MUST_DRAW:
        return "a hand discards from 3k+2 tiles; this one must draw"
    if status == capi.MJFAST_MUST_DISCARD:
        return "a hand waits with 3k+1 tiles; this one must discard"
    return "unknown status"


cdef capi.mjfast_api API
API.version = capi.MJFAST_API_VERSION
API.get_rules = api_get_rules
API.is_win = api_is_win
API.shanten = api_shanten
API.status_text = api_status_text
API.hand_shanten = api_hand_shanten
API.useful_tiles = api_useful_tiles
API.discard_options = api_discard_options
C_API = PyCapsule_New(&API, capi.MJFAST_CAPSULE_NAME, NULL)


cdef int lasting_number(const Rules* rules) noexcept:
    """The same in every process and release, as code that Numba cached with 0.1 holds it unchecked.

    It tells walls apart only by whether these two groups of kinds are absent. Others get -1.
    """
    cdef uint64_t absent = ALL_KINDS & ~rules.kinds, first = 511 | 511 << 18, second = 1 << 30
    if rules.scarce or absent not in (0, first, second, first | second) or rules.supply[FLY] > 7:
        return -1
    return (
        rules.shapes | rules.quads << 5 | rules.capped << 6 | rules.supply[FLY] << 7
        | (rules.hand_size == 17) << 10 | (absent & first != 0) << 11 | (absent & second != 0) << 12
    )


def prepare_rules(ruleset):
    """Builds the tables that the calls by number read, and returns the number."""
    cdef Rules* rules = <Rules*>api_get_rules(ruleset)
    cdef int number = lasting_number(rules)
    if number < 0:
        with numbering:
            number = other_numbers.setdefault(<size_t>rules, LASTING_NUMBERS + len(other_numbers))
    if number >= NUMBERS:
        raise RulesError(f"a process can bind at most {NUMBERS - LASTING_NUMBERS} unusual walls")
    publish(&BY_NUMBER[number], rules)
    return number


cdef inline const Rules* rules_numbered(uint32_t number) noexcept nogil:
    """NULL if the number came from Numba's cache, before this process has bound those rules."""
    return <Rules*>published(&BY_NUMBER[number]) if number < NUMBERS else NULL


cdef inline int outcome_by_number(
    int question, uint32_t number, const uint8_t* counts, size_t width
) noexcept nogil:
    cdef const Rules* rules = rules_numbered(number)
    return outcome_of(question, rules, counts, width) if rules else FIRST_FAULT - UNPREPARED_RULES


cdef int played_by_number(
    uint32_t number, int question, const uint8_t* counts, size_t width, const uint8_t* melds,
    size_t meld_count, size_t meld_width, const uint8_t* seen, size_t seen_width,
    capi.mjfast_useful* answers,
) noexcept nogil:
    cdef const Rules* rules = rules_numbered(number)
    cdef capi.mjfast_hand hand = [counts, width, melds, meld_count, seen, seen_width]
    if meld_count and meld_width != 3:
        return FIRST_FAULT - WRONG_MELD
    if not rules:
        return FIRST_FAULT - UNPREPARED_RULES
    return played_outcome(question, rules, &hand, answers)


def ask_by_number(
    uint32_t number, int question, bytes counts not None, bytes melds not None, size_t meld_width,
    bytes seen,
):
    """The outcome and the answers of a played hand, for calls outside compiled code."""
    cdef capi.mjfast_useful answers[capi.MJFAST_MOST_DISCARDS]
    cdef const uint8_t* seen_counts = NULL
    if seen is not None:
        seen_counts = seen
    cdef int outcome = played_by_number(
        number, question, counts, len(counts), melds, len(melds) // max(meld_width, 1), meld_width,
        seen_counts, len(seen or b""), answers,
    )
    return outcome, [
        (answers[i].discard, answers[i].shanten, answers[i].outs, answers[i].tiles)
        for i in range(outcome if question in (USEFUL_TILES, DISCARDS) else 0)
    ]


cdef int is_win_by_number(uint32_t number, const uint8_t* counts, size_t width) noexcept nogil:
    return outcome_by_number(WINS, number, counts, width)


cdef int shanten_by_number(uint32_t number, const uint8_t* counts, size_t width) noexcept nogil:
    return outcome_by_number(SHANTEN, number, counts, width)


cdef void warn_if_lost(const char* message, bint in_prange) noexcept nogil:
    """A function called from a prange loop can tell only by being on one of Numba's threads."""
    if in_prange or not PyGILState_GetThisThreadState():
        with gil:
            warn_of_lost_error(message)


cdef void warn_of_lost_error(const char* message) noexcept:
    text = (
        f"{message.decode()}. Numba drops an exception that leaves the body of a prange loop, "
        "and skips the rest of that thread's share"
    ).encode()
    PyErr_WarnEx(RuntimeWarning, text, 1)


def outcomes_for_numba():
    """The outcomes that are no answer: too many copies of each tile, and the others by name."""
    faults = {
        "unprepared": UNPREPARED_RULES, "size": WRONG_SIZE, "width": WRONG_WIDTH,
        "meld": WRONG_MELD, "must_draw": MUST_DRAW, "must_discard": MUST_DISCARD,
    } | {tile: tile for tile in range(FLY + 1)}
    return {name: FIRST_FAULT - fault for name, fault in faults.items()}


def calls_for_numba():
    return {
        "is_win": <size_t>&is_win_by_number,
        "shanten": <size_t>&shanten_by_number,
        "played": <size_t>&played_by_number,
        "warn_if_lost": <size_t>&warn_if_lost,
    }
