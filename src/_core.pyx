"""Compiles rules, builds their tables, chooses the instruction set and answers batches."""

from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free

from common.buffers cimport borrow, borrow_input, borrow_output, data_of, view_of
from common.locks cimport Lock, acquire_lock, published, release_lock
from common.rules cimport (
    ALL_KINDS, COPIES, EIGHT_PAIRS, FLY, HONOURS, KINDS, MOST_FLIES, SEVEN_PAIRS,
    SIXTEEN_UNRELATED, STANDARD, THIRTEEN_WONDERS, Rules, in_suit, ranks_in, rules_of, suit_of,
    width_of,
)
from common.words cimport count_bits
from shanten.batch cimport answer_rows
from shanten.batch_discards cimport best_discard
from shanten.job cimport DISCARDS, OUTS, SHANTEN, USEFUL_TILES, WAITS, WAYS, WINS, Job, is_weighed
from shanten.packing cimport keys_below, state_of
from shanten.played cimport WIDTH, Played, start_played
from shanten.rows cimport Source, describe_source
from shanten.special cimport fill_apart
from shanten.tables cimport Tables, with_tables, with_useful_tables
from shanten.walls cimport Store, give_tables, give_useful_tables
from simd.simd cimport AVX2, PATH_COUNT, PORTABLE, Weighing, cpu_has_path, flat_void, tuned_void

from enum import IntEnum

from mjfast import _capi


cdef extern from "simd/flatten.h":
    pass

cdef extern from *:
    """extern const unsigned long mjfast_fingerprint;"""
    const unsigned long mjfast_fingerprint

cdef struct CompiledRules:
    Rules rules
    uint16_t apart[HONOURS][512]

# Of the sources that this was built from: see mjfast/_compiled.py.
INTERFACE = mjfast_fingerprint
_C_API = _capi.C_API

cdef tuple PATH_NAMES = ("portable", "ssse3", "neon", "avx2")
cdef int path_in_use = PORTABLE
# Each combination of options is compiled once and never freed, so a pointer to it stays good.
cdef dict compiled = {}
cdef Store stores[2]  # by whether copies are capped
cdef Lock building

Question = IntEnum("Question", module=__name__, names={
    "WINS": WINS, "SHANTEN": SHANTEN, "WAITS": WAITS, "USEFUL_TILES": USEFUL_TILES,
    "DISCARDS": DISCARDS, "WAYS": WAYS, "OUTS": OUTS,
})


def code_paths():
    """The code paths that this CPU has, the fastest last."""
    return tuple([PATH_NAMES[path] for path in range(PATH_COUNT) if cpu_has_path(path)])


def use_simd(name):
    """Takes one of ``code_paths()``."""
    global path_in_use
    if name not in code_paths():
        raise ValueError(f"this CPU has no code path {name!r}")
    path_in_use = PATH_NAMES.index(name)
    for capsule in compiled.copy().values():
        (<Rules*>PyCapsule_GetPointer(capsule, b"mjfast.Rules")).path = path_in_use


def simd():
    """The code path in use: ``"avx2"``, ``"ssse3"``, ``"neon"`` or ``"portable"``."""
    return PATH_NAMES[path_in_use]


cdef int build_tables(Rules* rules, int useful_too) except -1 nogil:
    # Only whole tables are published, so a fork in the middle leaves nothing to repair.
    acquire_lock(&building)
    try:
        if not rules.tables:
            give_tables(&stores[rules.capped], rules)
        if useful_too and not rules.useful_tables:
            give_useful_tables(&stores[rules.capped], rules)
    finally:
        release_lock(&building)
    return 0


cdef int take_supply(Rules* rules, bytes supply) except -1:
    cdef uint64_t whole = 0
    cdef int tile, suit
    if len(supply) != KINDS + 1 or max(supply[:KINDS]) > COPIES or supply[FLY] > MOST_FLIES:
        raise ValueError("a supply has 34 kinds, at most four of each, and then at most eight Fly")
    for tile in range(KINDS + 1):
        rules.supply[tile] = supply[tile]
        rules.kinds |= <uint64_t>(rules.supply[tile] > 0) << tile
        whole |= <uint64_t>(rules.supply[tile] == COPIES) << tile
    rules.scarce = ALL_KINDS & ~whole
    # Four sets and a pair hold two copies of at most seven kinds, so an eighth can give a pung.
    rules.roomy = count_bits(ALL_KINDS & whole) >= 8
    # No held tile can join an absent honour or suit, and a new set can be made elsewhere.
    for tile in range(KINDS * rules.roomy):
        suit = suit_of(tile)
        if not rules.supply[tile] and (suit == HONOURS or not in_suit(rules.kinds, suit)):
            rules.scarce ^= <uint64_t>1 << tile
    return 0


cdef int fit_shapes(Rules* rules, uint16_t (*apart)[512]) except -1:
    """The special shapes are measured as if the wall could always complete them."""
    cdef int suit, kinds = count_bits(rules.kinds & ALL_KINDS)
    cdef int kinds_for_pairs = 4 if rules.quads else 7
    if rules.shapes != STANDARD and rules.kinds & rules.scarce:
        raise ValueError("special shapes need all or none of each kind")
    if rules.shapes & (SEVEN_PAIRS | EIGHT_PAIRS):
        if kinds < kinds_for_pairs + (rules.shapes & EIGHT_PAIRS != 0):
            raise ValueError("the wall has too few kinds for a hand of pairs")
    if rules.shapes & SIXTEEN_UNRELATED:
        for suit in range(HONOURS):
            fill_apart(in_suit(rules.kinds, suit), apart[suit])
        if in_suit(~rules.kinds, HONOURS) or not (apart[0][0] and apart[1][0] and apart[2][0]):
            raise ValueError("the wall lacks kinds that sixteen unrelated needs")
    rules.apart = apart
    return 0


def compile_rules(int hand_size, bytes supply not None, int shapes, bint quads, bint capped):
    """The capsule of the Rules struct. ``supply`` has the wall's copies of each of 35 tiles."""
    capped = capped or not any(supply[FLY:])
    options = hand_size, supply, shapes, quads, capped
    if options in compiled:
        return compiled[options]
    allowed = {14: SEVEN_PAIRS | THIRTEEN_WONDERS, 17: EIGHT_PAIRS | SIXTEEN_UNRELATED}
    if hand_size not in allowed or shapes & ~allowed[hand_size] != STANDARD:
        raise ValueError("the shapes do not fit the hand size")
    cdef CompiledRules* made = <CompiledRules*>calloc(1, sizeof(CompiledRules))
    if not made:
        raise MemoryError
    cdef Rules* rules = &made.rules
    rules.hand_size, rules.shapes, rules.quads, rules.capped = hand_size, shapes, quads, capped
    rules.sizes = sum([1 << size for size in range(hand_size + 1) if size % 3])
    rules.path, rules.build_tables = path_in_use, build_tables
    try:
        take_supply(rules, supply)
        fit_shapes(rules, made.apart)
    except ValueError:
        free(made)
        raise
    return compiled.setdefault(options, PyCapsule_New(rules, b"mjfast.Rules", NULL))


def suit_lacks(ruleset, bint honours):
    """The class of every state, and 16 bytes of lacks for each class, for the tests to check."""
    cdef const Tables* built = <Tables*>published(&with_tables(rules_of(ruleset)).tables)
    cdef int suit = HONOURS if honours else 0
    classes = (built.class_of + state_of(suit, 0))[:keys_below(ranks_in(suit))]
    lacks = b"".join([
        built.lacks[number].to[pairs].to_bytes(8, "little")
        for number in range(built.suit_classes)
        for pairs in range(2)
    ])
    return classes, lacks


cdef tuned_void answer_rows_tuned(
    const Job* job, const Source* source, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t* bad_row
) noexcept nogil:
    bad_row[0] = answer_rows(True, job, source, start, stop)


cdef flat_void answer_rows_plainly(
    const Job* job, const Source* source, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t* bad_row
) noexcept nogil:
    bad_row[0] = answer_rows(False, job, source, start, stop)


cdef uint8_t* keep(list borrowed, array, Py_ssize_t size, bint to_write=False) except? NULL:
    """The bytes of an optional array, for as long as the list lives."""
    if array is None:
        return NULL
    borrowed.append(borrow_output(array, size, 1) if to_write else borrow_input(array, size, 1))
    return data_of(borrowed[len(borrowed) - 1])


def answer_batch(
    ruleset, int question, int shapes, hands, Py_ssize_t start, Py_ssize_t stop, out, outs=None,
    *, declared=None, in_sets=None, seen=None, bad=None,
):
    """Answers rows ``start`` to ``stop`` of ``hands``. Every other array holds just those rows.

    ``shapes`` is 0 for all of the ruleset's. ``declared``, ``in_sets`` and ``seen`` are rows of 35
    bytes. ``declared`` counts each Fly as what it stands for, and ends on the number of sets.
    ``in_sets`` has the physical tiles, and is needed only if they differ. ``seen`` may be one row
    for all. Returns the index of the first bad row, or -1. If ``bad`` is given, it marks such rows
    there instead, and goes on.
    """
    cdef const Rules* rules = with_tables(rules_of(ruleset))
    cdef Source source
    cdef Played played
    cdef Weighing weighing
    cdef Rules standard_only
    cdef Py_ssize_t bad_row, count = stop - start
    cdef const uint8_t* seen_by_all = NULL
    cdef list borrowed = [borrow(hands)]
    if not describe_source(view_of(borrowed[0]), &source) or not 0 <= start <= stop <= source.rows:
        raise ValueError("expected rows of 34 or 35 integers")
    if not WINS <= question <= OUTS:
        raise ValueError("no such question")
    if in_sets is not None and declared is None:
        raise ValueError("in_sets needs declared")
    if is_weighed(question):
        with_useful_tables(rules)
    if shapes == STANDARD:
        # As rules with no other shape, so that whole blocks can be answered.
        standard_only = rules[0]
        standard_only.shapes = STANDARD
        rules = &standard_only

    cdef size_t item_size = 8 if question == WAYS else 2 if question == OUTS else 1
    cdef size_t items = (
        width_of(rules) if question in (WAITS, USEFUL_TILES, DISCARDS) else 1
    )
    result = borrow_output(out, count * items, item_size)
    cdef Job job = Job(
        rules, question, shapes or rules.shapes, items * item_size, data_of(result), NULL, NULL,
        &weighing, keep(borrowed, bad, count, True),
    )
    if question == DISCARDS:
        second_result = borrow_output(outs, count * items, sizeof(int16_t))
        job.outs = <int16_t*>data_of(second_result)
    elif question != OUTS:
        seen = None
    if declared is not None or seen is not None or question == OUTS or rules.scarce & rules.kinds:
        if seen is not None and borrow(seen).ndim == 1:
            seen_by_all, seen = keep(borrowed, seen, WIDTH), None
        played.declared = keep(borrowed, declared, count * WIDTH)
        played.in_sets = keep(borrowed, in_sets, count * WIDTH)
        played.seen = keep(borrowed, seen, count * WIDTH)
        start_played(rules, seen_by_all, question in (WINS, SHANTEN), &played)
        job.played = &played
    with nogil:
        if rules.path == AVX2:
            answer_rows_tuned(&job, &source, start, stop, &bad_row)
        else:
            answer_rows_plainly(&job, &source, start, stop, &bad_row)
    return bad_row


def best_discards(shanten, outs, Py_ssize_t rows, int width, best):
    """Fills ``best`` with the first discard in rank of each row of a batch's two results."""
    borrowed = (
        borrow_input(shanten, rows * width, 1), borrow_input(outs, rows * width, sizeof(int16_t)),
        borrow_output(best, rows, 1),
    )
    cdef const int8_t* shanten_rows = <const int8_t*>data_of(borrowed[0])
    cdef const int16_t* outs_rows = <const int16_t*>data_of(borrowed[1])
    cdef int8_t* found = <int8_t*>data_of(borrowed[2])
    cdef Py_ssize_t row
    with nogil:
        for row in range(rows):
            found[row] = best_discard(shanten_rows + row * width, outs_rows + row * width, width)
