"""The calls on one hand, and the compiled base of Ruleset.

Whatever is not plain, or is wrong, goes to Python, which reads it or says why not.
"""

from cpython.object cimport PyObject_GenericSetAttr, PyTypeObject
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.rules cimport MOST_TILES, ROW_BYTES, STANDARD, Rules
from common.words cimport ONE, bytes_above, load_word, pop_bit
from hands.admission cimport sets_fit, take_tiles
from hands.counts cimport find_zero, read_plain_counts
from hands.parts cimport WIDTH, HandParts, PartsReader
from shanten.caps cimport Caps, set_caps
from shanten.distance cimport is_win, shanten_of
from shanten.options cimport Option, ranked_options
from shanten.packing cimport Useful, pack_hand
from shanten.ranking cimport discard_rank
from shanten.special cimport special_shapes
from shanten.tables cimport with_tables, with_useful_tables
from shanten.useful cimport useful_tiles
from simd.simd cimport PackedHand


cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject* cls, Py_ssize_t items)

cdef tuple TILES

from mjfast import _hands
from mjfast._core import Question, compile_rules
from mjfast.tiles import TILES

cdef PartsReader parts_of = <PartsReader>PyCapsule_GetPointer(_hands.READER, b"mjfast.PartsReader")
cdef size_t ZERO = find_zero()

cdef struct Held:
    PackedHand hand
    Caps caps
    const HandParts* parts  # NULL for bare counts, which are in ``room``
    uint8_t left[ROW_BYTES]  # the copies outside the hand; not filled for bare counts
    HandParts room


cdef class Kernel:
    """The subclass supplies ``_admit`` and ``_shape_bit``: see mjfast.rules."""

    cdef const Rules* rules
    cdef uint32_t bonus
    cdef readonly object _compiled_rules

    def __cinit__(
        self, int hand_size, bytes supply not None, int shapes, bint quads, bint capped, bonus_tiles
    ):
        self._compiled_rules = compile_rules(hand_size, supply, shapes, quads, capped)
        self.rules = <Rules*>PyCapsule_GetPointer(self._compiled_rules, b"mjfast.Rules")
        self.bonus = sum([1 << (tile - WIDTH) for tile in bonus_tiles])

    def is_win(self, hand):
        """Whether the hand's shape is complete, whatever its fan. 3k+1 tiles are never a win."""
        cdef const Rules* rules = with_tables(self.rules)
        cdef Held held
        if not hold(self, hand, &held):
            hand = hold_admitted(self, hand, Question.WINS, None, &held)
        return is_win(rules, &held.hand, &held.caps)

    def shanten(self, hand, *, shape=None):
        """The fewest tiles to draw to a win, minus one: -1 for a win, 0 for a ready hand.

        ``shape`` measures to one of ``shapes`` alone.
        """
        cdef const Rules* rules = with_tables(self.rules)
        cdef int shapes = rules.shapes if shape is None else self._shape_bit(shape)
        cdef Held held
        if not hold(self, hand, &held) or not shapes & (
            STANDARD | special_shapes(rules, held.hand.size)
        ):
            hand = hold_admitted(self, hand, Question.SHANTEN, shape, &held)
        return shanten_of(rules, &held.hand, &held.caps, shapes)


cdef inline bint hold_parts(Kernel kernel, const HandParts* parts, Held* held) noexcept:
    cdef const Rules* rules = kernel.rules
    held.parts = parts
    set_caps(rules, parts.faces, &held.caps)
    return (
        pack_hand(rules, parts.counts, WIDTH, &held.hand)
        and take_tiles(rules.supply, parts, held.left)
        and sets_fit(rules, parts, held.hand.size)
        and not parts.bonus & ~kernel.bonus
    )


cdef inline bint hold(Kernel kernel, hand, Held* held) noexcept:
    """Whether the hand is plain and admitted. It must outlive ``held``, which may point into it."""
    cdef const HandParts* parts
    memset(held.room.counts, 0, ROW_BYTES)
    if not read_plain_counts(hand, ZERO, held.room.counts):
        parts = parts_of(hand, &held.room)
        return parts and hold_parts(kernel, parts, held)
    held.parts = NULL
    set_caps(kernel.rules, NULL, &held.caps)
    return pack_hand(kernel.rules, held.room.counts, WIDTH, &held.hand)


cdef object hold_admitted(Kernel kernel, hand, question, shape, Held* held):
    """Returns the Hand that Python makes of it, which must outlive ``held``."""
    admitted = kernel._admit(hand, question, shape)
    if not hold(kernel, admitted, held):
        raise SystemError("Python admitted a hand that the kernels refuse")
    return admitted


cdef object hold_for(Kernel kernel, hand, int remainder, Held* held):
    """As hold_admitted, for 3k+1 or 3k+2 tiles, and fills ``held.left``."""
    cdef int tile
    with_useful_tables(kernel.rules)
    if not hold(kernel, hand, held) or held.hand.size % 3 != remainder:
        question = Question.USEFUL_TILES if remainder == 1 else Question.DISCARDS
        hand = hold_admitted(kernel, hand, question, None, held)
    if not held.parts:
        for tile in range(ROW_BYTES):
            held.left[tile] = kernel.rules.supply[tile] - held.room.counts[tile]
    return hand


cdef inline uint64_t tiles_in(const uint8_t* copies) noexcept nogil:
    cdef uint64_t tiles = 0
    cdef int at
    for at in range(0, ROW_BYTES, 8):
        tiles |= bytes_above(load_word(copies + at), 0) << at
    return tiles


cdef bint take_seen(Kernel kernel, seen, Held* held) noexcept:
    """Takes plain seen tiles from those left. False for any other, or if they cannot be there."""
    if seen is None:
        return True
    cdef HandParts room
    cdef const HandParts* shown = parts_of(seen, &room)
    cdef uint32_t free_bonus = kernel.bonus & ~(held.parts.bonus if held.parts else 0)
    return shown and take_tiles(held.left, shown, held.left) and not shown.bonus & ~free_bonus


cdef dict copies_of(uint64_t tiles, const uint8_t* left):
    cdef dict copies = {}
    cdef int tile
    while tiles:
        tile = pop_bit(&tiles)
        copies[TILES[tile]] = left[tile]
    return copies


cdef inline object blank(cls):
    """An instance with no slot set."""
    if not isinstance(cls, type):
        raise TypeError("expected a class")
    return PyType_GenericAlloc(<PyTypeObject*>cls, 0)


def useful_items(uint64_t tiles, bytes left not None):
    """The mapping that ``discard_options`` put off building."""
    return copies_of(tiles & (ONE << min(len(left), WIDTH)) - 1, left)


def admits(Kernel kernel not None, hand):
    """Whether a Hand is of this wall and of a size that calls take."""
    cdef Held held
    return hold(kernel, hand, &held)


def wall_has(Kernel kernel not None, tiles):
    """Whether this wall has every tile of a Hand of any size."""
    cdef Held held
    held.parts = NULL
    memcpy(held.left, kernel.rules.supply, ROW_BYTES)
    return take_seen(kernel, tiles, &held)


def waits(Kernel kernel not None, hand):
    """The tiles that complete 3k+1 tiles."""
    cdef Held held
    hand = hold_for(kernel, hand, 1, &held)
    cdef Useful useful = useful_tiles(kernel.rules, &held.hand, &held.caps)
    if useful.lack != held.hand.flies + 1:
        return ()
    return tuple(copies_of(useful.tiles & tiles_in(held.left), held.left))


def useful_copies(Kernel kernel not None, hand, seen):
    """The copies left of each tile that lowers shanten. None if ``seen`` is not plain and right."""
    cdef Held held
    hand = hold_for(kernel, hand, 1, &held)
    cdef uint64_t unheld = tiles_in(held.left)
    if not take_seen(kernel, seen, &held):
        return None
    return copies_of(useful_tiles(kernel.rules, &held.hand, &held.caps).tiles & unheld, held.left)


def rank_of_discard(int shanten, int outs):
    """The key that sorts discards, best first. Among equals the lowest tile goes first."""
    return discard_rank(shanten, outs)


def discard_options(Kernel kernel not None, hand, seen, option_type, useful_type):
    """An option for each discard, best first; or None, as above. See mjfast.analysis.discards."""
    cdef Held held
    cdef Option ranked[MOST_TILES]
    cdef int i
    hand = hold_for(kernel, hand, 2, &held)
    cdef uint64_t unheld = tiles_in(held.left)
    if not take_seen(kernel, seen, &held):
        return None
    cdef bytes left = held.left[:WIDTH]
    cdef list options = []
    for i in range(ranked_options(kernel.rules, &held.hand, &held.caps, unheld, held.left, ranked)):
        # The classes' own __init__ would take longer than all the rest.
        useful = blank(useful_type)
        useful._tiles, useful._left = ranked[i].useful, left
        option = blank(option_type)
        PyObject_GenericSetAttr(option, "tile", TILES[ranked[i].discard])
        PyObject_GenericSetAttr(option, "shanten", ranked[i].shanten)
        PyObject_GenericSetAttr(option, "useful", useful)
        PyObject_GenericSetAttr(option, "outs", ranked[i].outs)
        options.append(option)
    return tuple(options)


cdef extern from *:
    """
    static PyObject *rebind_method(PyObject *subclass, PyObject *method) {
        if (!Py_IS_TYPE(method, &PyMethodDescr_Type)) return Py_NewRef(method);
        PyMethodDef *definition = ((PyMethodDescrObject *)method)->d_method;
        return PyDescr_NewMethod((PyTypeObject *)subclass, definition);
    }
    """
    object rebind_method(object subclass, object method)


def adopt_methods(type subclass not None):
    """Makes the hot methods the subclass's own.

    The interpreter takes its shortest route to a C method only on the type that defines it.
    """
    if not issubclass(subclass, Kernel):
        raise TypeError("expected a subclass of Kernel")
    for name in ("is_win", "shanten"):
        setattr(subclass, name, rebind_method(subclass, vars(Kernel)[name]))
