"""Counts, lists and samples hands."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from common.buffers cimport borrow_input, borrow_output, data_of
from common.rules cimport (
    COPIES, HONOURS, KINDS, MOST_FLIES, MOST_SETS, MOST_TILES, SUITS, Rules, rules_of, width_of,
)
from counting.arrays cimport Array, free_array
from counting.boxes cimport Box, Buckets, Space, fill_buckets, next_box, write_hand, write_patterns
from counting.convolution cimport Node, Pool, Tree, free_tree, node_at, weigh_suit
from counting.dealing cimport Dealer, deal_hand, free_dealer, prepare_dealer
from counting.measures cimport OUTCOMES, Count, count_hands, free_count
from counting.polynomials cimport Term
from counting.profiles cimport (
    FITS, LACKS, MOST_DRAWN, NO_SHAPE, Detail, Query, flies_in, size_of, start_query,
)
from counting.random cimport BitGenerator, draw_small, open_generator
from counting.suits cimport Suit, free_suit, group_states
from counting.waits cimport count_waits
from counting.wide cimport Wide, as_int
from shanten.caps cimport Caps, set_caps
from shanten.tables cimport with_tables

from enum import IntEnum

# How much a count must know of shapes: see profiles.pxd.
Shapes = IntEnum("Shapes", module=__name__, names={"NONE": NO_SHAPE, "FITS": FITS, "LACKS": LACKS})
MOST_CELLS = (<object>2) ** 64 // OUTCOMES


@cython.final
cdef class SuitStates:
    """One suit's part in hands of ``size`` concealed tiles, which must make ``sets`` and a pair.

    ``faces`` has the copies of 34 kinds in declared sets, or is None where no cap can matter.
    """

    cdef Suit suit

    def __cinit__(
        self, ruleset, int shapes, bint with_useful, int size, int sets, int suit, bytes faces
    ):
        cdef const Rules* rules = with_tables(rules_of(ruleset))
        cdef Caps caps
        if not (
            NO_SHAPE <= shapes <= LACKS and 0 <= size <= MOST_DRAWN and 0 <= sets <= MOST_SETS
            and 0 <= suit <= HONOURS and (faces is None or len(faces) == KINDS)
        ):
            raise ValueError("no such suit")
        start_query(&self.suit.query, rules, <Detail>shapes, with_useful, size, sets)
        self.suit.number = suit
        caps.lowered = 0
        if faces is not None:
            set_caps(rules, faces, &caps)
        with nogil:
            group_states(&self.suit, &caps)

    def __dealloc__(self):
        free_suit(&self.suit)


cdef const Query* common_query(tuple suits) except NULL:
    """Of three suits of numbers and the honours, which must have been made for the same one."""
    if len(suits) != SUITS or not all([isinstance(suit, SuitStates) for suit in suits]):
        raise TypeError("expected four SuitStates")
    cdef const Query* query = &(<SuitStates>suits[0]).suit.query
    cdef const Suit* other
    cdef int number
    for number in range(SUITS):
        other = &(<SuitStates>suits[number]).suit
        if (
            other.query.rules != query.rules or other.query.detail != query.detail
            or other.query.with_useful != query.with_useful or other.query.size != query.size
            or (other.number == HONOURS) != (number == HONOURS)
        ):
            raise ValueError("the suits do not belong together")
    return query


cdef int fill_pool(Pool* pool, const Rules* rules, held, left, room) except -1:
    cdef int tile
    for tile in range(KINDS + 1):
        pool.held[tile], pool.left[tile], pool.room[tile] = held[tile], left[tile], room[tile]
        if not pool.held[tile] + pool.left[tile] <= pool.room[tile] <= rules.supply[tile]:
            raise ValueError("more tiles than the supply has")
    return 0


@cython.final
cdef class Draws:
    """The ways to add tiles that are ``left`` to those ``held``. ``room`` has each tile's copies
    outside declared sets.

    Only one thread may use it at a time. A count that needs too much memory is an OverflowError.
    """

    cdef tuple suits
    cdef Tree tree

    def __cinit__(self, tuple suits not None, held, left, room, bint by_pattern=False):
        cdef const Query* query = common_query(suits)
        cdef const Suit* suit
        cdef int number
        self.suits = suits
        start_query(
            &self.tree.query, query.rules, query.detail, query.with_useful, query.size, query.sets
        )
        fill_pool(&self.tree.pool, query.rules, held, left, room)
        self.tree.pool.by_pattern = by_pattern
        for number in range(SUITS):
            suit = &(<SuitStates>suits[number]).suit
            with nogil:
                weigh_suit(&self.tree, number, suit)

    def __dealloc__(self):
        free_tree(&self.tree)

    def complete_states(self, int suit):
        """With FITS, ``{(sets, pairs): ways}`` of one suit's complete states, without Fly."""
        if not 0 <= suit <= HONOURS:
            raise ValueError("no such suit")
        cdef const Node* node
        cdef dict terms = {}
        cdef int sets, pairs, size
        for number in range(self.tree.suits[suit].nodes.count):
            node = node_at(&self.tree.suits[suit].nodes, number)
            size = size_of(node.profile)
            sets, pairs = size // 3, size % 3 // 2
            if size % 3 == 1 or flies_in(node.profile):
                continue
            if node.profile >> 8 * pairs + sets & 1:
                terms[sets, pairs] = terms.get((sets, pairs), 0) + node.ways.low
        return terms

    def waits(self):
        """With FITS and useful tiles, the ready hands that wait on each of 35 tiles."""
        cdef Wide waits[KINDS + 1]
        if self.tree.query.detail != FITS or not self.tree.query.with_useful:
            raise ValueError("the suits are not those of ready hands")
        memset(waits, 0, sizeof(waits))
        with nogil:
            count_waits(&self.tree, waits)
        return [as_int(waits[tile]) for tile in range(KINDS + 1)]


@cython.final
cdef class Counted:
    """Iterates over ``(cell, hands)``, in no order: see Steps in measures.pxd.

    No hand's steps may add up to ``cells``. Many cells, whose count is foreseen to take more
    than ``most_work``, are an OverflowError.
    """

    cdef Count count
    cdef Array terms

    def __cinit__(
        self, Draws draws not None, uint64_t cells=1, held=(), suits=(), uint64_t out=0,
        uint64_t useful=0, bint with_outcome=True, double most_work=0,
    ):
        cdef int tile, copies, suit
        if not 0 < cells <= MOST_CELLS:
            raise ValueError("too many cells")
        self.count.tree, self.count.steps.cells = &draws.tree, cells
        self.count.steps.out, self.count.steps.useful = out, useful
        self.count.steps.outcome, self.count.most_work = cells * with_outcome, most_work
        for tile in range(min(len(held), KINDS + 1)):
            for copies in range(min(len(held[tile]), MOST_FLIES + 1)):
                self.count.steps.held[tile][copies] = held[tile][copies]
        for suit in range(min(len(suits), SUITS)):
            self.count.steps.suit[suit] = suits[suit]
        try:
            with nogil:
                count_hands(&self.count, &self.terms)
        finally:
            free_count(&self.count)

    def __dealloc__(self):
        free_array(&self.terms)

    def __iter__(self):
        cdef size_t i
        for i in range(self.terms.count):
            yield (<Term*>self.terms.items)[i].cell, as_int((<Term*>self.terms.items)[i].ways)


@cython.final
cdef class Deals:
    """Those draws whose outcome has its bit set: see outcome_of in profiles.pxd."""

    cdef Draws draws
    cdef Dealer dealer

    def __cinit__(self, Draws draws not None, uint64_t outcomes):
        if draws.tree.query.size > MOST_TILES:
            raise ValueError("no such hand size")
        self.draws, self.dealer.tree = draws, &draws.tree
        with nogil:
            prepare_dealer(&self.dealer, outcomes)

    def __dealloc__(self):
        free_dealer(&self.dealer)

    @property
    def hands(self):
        return as_int(self.dealer.hands)

    def deal(self, bit_generator, Py_ssize_t rows, out):
        """Fills rows, each exactly uniform over the physical hands."""
        cdef BitGenerator* generator = open_generator(bit_generator)
        cdef int width = width_of(self.dealer.tree.query.rules)
        result = borrow_output(out, rows * width, 1)
        cdef uint8_t* counts = data_of(result)
        cdef Py_ssize_t row
        if not self.dealer.starts.count:
            raise ValueError("nothing to draw from")
        with bit_generator.lock, nogil:
            for row in range(rows):
                deal_hand(&self.dealer, generator, counts + row * width)


@cython.final
cdef class WinSpace:
    """The buckets of every suit. Read-only, so walks in several threads may share one."""

    cdef tuple suits
    cdef Space space
    cdef Buckets owned[SUITS]

    def __cinit__(self, tuple suits not None):
        cdef const Suit* suit
        cdef int number, twin
        self.suits, self.space.query = suits, common_query(suits)
        if self.space.query.detail != FITS:
            raise ValueError("the suits are not those of wins")
        for number in range(SUITS):
            suit, twin = &(<SuitStates>suits[number]).suit, suits.index(suits[number])
            if twin == number:
                with nogil:
                    fill_buckets(suit, &self.owned[number])
            self.space.suits[number] = self.owned[twin]

    def __dealloc__(self):
        for suit in range(SUITS):
            free(self.owned[suit].first)
            free(self.owned[suit].members)


@cython.final
cdef class Walk:
    """One pass, forwards only, over the boxes. Patterns and hands are numbered in this order.

    Only one thread may use it at a time.
    """

    cdef WinSpace wins
    cdef Box box
    cdef uint64_t patterns_before, hands_before, boxes

    def __cinit__(self, WinSpace wins not None):
        self.wins = wins

    cdef int step(self) except -1 nogil:
        self.patterns_before += self.box.patterns
        self.hands_before += self.box.hands
        self.boxes += 1
        if not next_box(&self.wins.space, &self.box):
            with gil:
                raise IndexError("past the last win")
        if self.boxes % 65536 == 0:
            with gil:
                PyErr_CheckSignals()
        return 0

    def write_patterns(self, uint64_t start, Py_ssize_t rows, out):
        """The patterns numbered from ``start``."""
        cdef int width = width_of(self.wins.space.query.rules)
        result = borrow_output(out, rows * width, 1)
        cdef uint8_t* target = data_of(result)
        cdef uint64_t run, stop = start + rows
        with nogil:
            while start < stop:
                while start - self.patterns_before >= self.box.patterns:
                    self.step()
                run = min(stop, self.patterns_before + self.box.patterns) - start
                write_patterns(&self.box, start - self.patterns_before, run, target, width)
                target += run * width
                start += run

    def write_hands(self, numbers, Py_ssize_t rows, out):
        """The patterns of the physical hands with these ascending uint64 numbers."""
        cdef int width = width_of(self.wins.space.query.rules)
        wanted = borrow_input(numbers, rows, 8)
        result = borrow_output(out, rows * width, 1)
        cdef uint8_t* target = data_of(result)
        cdef uint64_t number
        cdef Py_ssize_t i
        with nogil:
            for i in range(rows):
                number = (<uint64_t*>data_of(wanted))[i]
                while number - self.hands_before >= self.box.hands:
                    self.step()
                write_hand(&self.box, number - self.hands_before, target + i * width, width)


def draw_numbers(bit_generator, uint64_t bound, Py_ssize_t count, out):
    """Fills uint64s, exactly uniform below the bound."""
    cdef BitGenerator* generator = open_generator(bit_generator)
    result = borrow_output(out, count, 8)
    cdef uint64_t word, biased
    cdef Py_ssize_t i = 0
    if not bound:
        raise ValueError("nothing to draw from")
    biased = (0 - bound) % bound
    with bit_generator.lock, nogil:
        while i < count:
            word = generator.next_word(generator.state)
            (<uint64_t*>data_of(result))[i] = word % bound
            i += word >= biased


def deal_hands(ruleset, bit_generator, tuple left not None, int draws, Py_ssize_t rows, out):
    """Adds to each row the first steps of a Fisher-Yates shuffle of the tiles that are left."""
    cdef BitGenerator* generator = open_generator(bit_generator)
    cdef const Rules* rules = rules_of(ruleset)
    cdef int width = width_of(rules)
    result = borrow_output(out, rows * width, 1)
    cdef uint8_t* counts = data_of(result)
    cdef uint8_t fresh[COPIES * KINDS + MOST_FLIES]
    cdef uint8_t wall[COPIES * KINDS + MOST_FLIES]
    cdef int tile, undrawn, drawn, tiles = 0
    cdef uint8_t copies
    cdef Py_ssize_t row
    for tile in range(width):
        copies = left[tile]
        if copies > rules.supply[tile]:
            raise ValueError("more tiles than the supply has")
        memset(fresh + tiles, tile, copies)
        tiles += copies
    if not 0 <= draws <= tiles:
        raise ValueError("no such hand size")
    with bit_generator.lock, nogil:
        for row in range(rows):
            memcpy(wall, fresh, tiles)
            for undrawn in range(tiles, tiles - draws, -1):
                drawn = draw_small(generator, undrawn)
                counts[row * width + wall[drawn]] += 1
                wall[drawn] = wall[undrawn - 1]
