"""Hands between Python and the kernels: the notation, the base of Hand, and the rows of Hands."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_New
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.buffers cimport borrow, borrow_input, borrow_output, data_of, view_of
from common.rules cimport COPIES, FLY, MOST_FLIES, RANKS, ROW_BYTES, SUITS, ranks_in
from common.words cimport pop_bit
from hands.counts cimport find_zero, read_plain_counts
from hands.parts cimport (
    BONUS_TILES, MELD_BYTES, MOST_HELD, WIDTH, HandParts, add_meld, add_melds, clear_parts,
    load_bonus, store_row, within_copies,
)
from hands.spelling cimport Spelling, fill_spelling
from hands.text cimport parse_text
from shanten.rows cimport Source, describe_source, narrow_row, row_address

cdef object meld_of
cdef tuple TILES

from mjfast.melds import meld_of
from mjfast.notation import spellings
from mjfast.tiles import TILES

cdef Spelling SPELLING
fill_spelling(&SPELLING, spellings)
cdef size_t ZERO = find_zero()


cdef class HandBase:
    """The parts of a Hand, both as Python objects and as the kernels want them."""

    cdef readonly tuple counts
    cdef readonly tuple melds
    cdef readonly tuple bonus
    cdef HandParts parts

    @property
    def _meld_bytes(self):
        """The declared sets, three bytes each, as in Hands.melds."""
        return (<const char*>self.parts.melds)[:MELD_BYTES * self.parts.meld_count]


cdef object new_base = HandBase.__new__


cdef tuple tiles_in(uint64_t mask):
    cdef list tiles = []
    while mask:
        tiles.append(TILES[pop_bit(&mask)])
    return tuple(tiles)


cdef tuple tuple_of(const uint8_t* counts):
    cdef tuple numbers = PyTuple_New(WIDTH)
    cdef int tile
    cdef object number
    for tile in range(WIDTH):
        number = counts[tile]
        Py_INCREF(number)
        PyTuple_SET_ITEM(numbers, tile, number)
    return numbers


cdef HandBase with_objects(HandBase hand):
    cdef const uint8_t* meld = hand.parts.melds
    cdef int i
    hand.counts = tuple_of(hand.parts.counts)
    hand.melds = tuple([
        meld_of(meld[i], meld[i + 1], meld[i + 2])
        for i in range(0, MELD_BYTES * hand.parts.meld_count, MELD_BYTES)
    ])
    hand.bonus = tiles_in(<uint64_t>hand.parts.bonus << WIDTH)
    return hand


cdef const HandParts* parts_of(given, HandParts* room) noexcept:
    """A hand's own parts, or text or plain counts read into ``room``. NULL for all else."""
    if isinstance(given, HandBase):
        return &(<HandBase>given).parts
    if isinstance(given, str):
        return room if parse_text(&SPELLING, given, room) else NULL
    clear_parts(room)
    return room if read_plain_counts(given, ZERO, room.counts) and within_copies(room) else NULL


READER = PyCapsule_New(<void*>parts_of, b"mjfast.PartsReader", NULL)


def read_hand(type cls not None, given):
    """The hand that text or plain counts stand for, or None."""
    cdef HandBase hand = new_base(cls)
    return with_objects(hand) if parts_of(given, &hand.parts) == &hand.parts else None


def plain_counts(given):
    """The 35 counts of a list, tuple, bytes or array of plain, legal ones, or None."""
    cdef HandParts hand
    clear_parts(&hand)
    if read_plain_counts(given, ZERO, hand.counts) and within_copies(&hand):
        return tuple_of(hand.counts)
    return None


def assemble_hand(type cls not None, tuple counts not None, tuple melds not None, tuple bonus):
    """A hand of parts that are already checked and in order."""
    cdef HandBase hand = new_base(cls)
    cdef int tile
    if len(counts) != WIDTH or not read_plain_counts(counts, ZERO, hand.parts.counts):
        raise ValueError("a hand has 35 counts")
    for meld in melds:
        kind, first, flies = meld._numbers
        if not add_meld(&hand.parts, kind, first, flies):
            raise ValueError("a hand cannot have these sets")
    for tile in bonus:
        hand.parts.bonus |= 1 << (tile - WIDTH & BONUS_TILES - 1)
    hand.counts, hand.melds, hand.bonus = counts, melds, bonus
    return hand


cdef class Rows:
    """The arrays of a Hands, borrowed: counts (n, 35), melds (n, m, 3) and bonus (n, 16)."""

    cdef tuple borrowed
    cdef uint8_t* counts
    cdef uint8_t* melds
    cdef uint8_t* bonus
    cdef Py_ssize_t length, slots

    def __cinit__(self, counts, melds, bonus, bint writable=False):
        self.length, self.slots, _ = melds.shape
        self.borrowed = tuple([
            borrow_output(array, self.length * width, 1) if writable
            else borrow_input(array, self.length * width, 1)
            for array, width in [
                (counts, WIDTH), (melds, self.slots * MELD_BYTES), (bonus, BONUS_TILES)
            ]
        ])
        self.counts = data_of(self.borrowed[0])
        self.melds = data_of(self.borrowed[1])
        self.bonus = data_of(self.borrowed[2])

    cdef inline uint8_t* melds_at(self, Py_ssize_t row) noexcept nogil:
        return self.melds + row * self.slots * MELD_BYTES

    cdef inline bint load(self, Py_ssize_t row, HandParts* hand) noexcept nogil:
        """Whether the row is a hand."""
        clear_parts(hand)
        memcpy(hand.counts, self.counts + row * WIDTH, WIDTH)
        return (
            add_melds(hand, self.melds_at(row), self.slots)
            and load_bonus(hand, self.bonus + row * BONUS_TILES)
            and within_copies(hand)
        )

    cdef inline void store(self, Py_ssize_t row, const HandParts* hand) noexcept nogil:
        store_row(
            hand, self.counts + row * WIDTH, self.melds_at(row), self.bonus + row * BONUS_TILES
        )


def hand_in_row(type cls not None, counts, melds, bonus, Py_ssize_t row):
    """One row of the arrays of a Hands, as a hand."""
    cdef Rows rows = Rows(counts, melds, bonus)
    cdef HandBase hand = new_base(cls)
    if not 0 <= row < rows.length or not rows.load(row, &hand.parts):
        raise IndexError("there is no hand in that row")
    return with_objects(hand)


def read_cells(list cells not None, counts, melds, bonus):
    """Fills zeroed rows from hands, text and counts. Returns the rows that it left for Python."""
    cdef Rows rows = Rows(counts, melds, bonus, True)
    cdef HandParts parsed
    cdef const HandParts* hand
    cdef Py_ssize_t row
    cdef list declined = []
    for row, cell in enumerate(cells):
        if row == rows.length:
            break
        if not row % 4096:
            PyErr_CheckSignals()
        hand = parts_of(cell, &parsed)
        if hand and hand.meld_count <= rows.slots:
            rows.store(row, hand)
        else:
            declined.append(row)
    return declined


def distinct_cells(list cells not None, which):
    """The distinct cells of a list that nobody else holds. `which` gets each row's place."""
    cdef Py_ssize_t row
    cdef list distinct = []
    cdef dict places = None, by_type = {}  # True equals 1 and 1.0, which may be read otherwise.
    which = borrow_output(which, len(cells), sizeof(Py_ssize_t))
    last_type = None
    for row, cell in enumerate(cells):
        if type(cell) is not last_type:
            last_type = type(cell)
            places = by_type.setdefault(last_type, {})
        key = cell
        try:
            place = places.get(key)
        except TypeError:
            key = (None, id(cell))
            place = places.get(key)
        if place is None:
            place = places[key] = len(distinct)
            distinct.append(cell)
        (<Py_ssize_t*>data_of(which))[row] = place
    return distinct


def read_count_rows(list cells not None, counts):
    """As read_cells, for counts alone, which are not yet validated."""
    cdef Py_ssize_t row, length = len(cells)
    borrowed = borrow_output(counts, length * WIDTH, 1)
    return [
        row for row in range(length)
        if not read_plain_counts(cells[row], ZERO, data_of(borrowed) + row * WIDTH)
    ]


def check_rows(counts, melds, bonus):
    """Puts each row's sets in order, and returns the rows that are no hand."""
    cdef Rows rows = Rows(counts, melds, bonus, True)
    cdef HandParts hand
    cdef Py_ssize_t row
    cdef list bad = []
    for row in range(rows.length):
        if not row % 4096:
            PyErr_CheckSignals()
        if rows.load(row, &hand):
            memset(rows.melds_at(row), 0, rows.slots * MELD_BYTES)
            rows.store(row, &hand)
        else:
            bad.append(row)
    return bad


def format_rows(counts):
    """The text of each row of 34 or 35 integers, or None if one is more than any wall has."""
    borrowed = borrow(counts)
    cdef Source source
    cdef uint8_t copies[ROW_BYTES]
    cdef char text[MOST_HELD + MOST_FLIES + SUITS + 1]
    cdef bytes suits = "".join(spellings.SUITS).encode()
    cdef const char* letters = suits
    cdef int suit, rank, first, count, length, suit_start, surplus, most
    cdef Py_ssize_t row
    cdef list texts = []
    if not describe_source(view_of(borrowed), &source):
        raise ValueError("expected rows of 34 or 35 integers")
    copies[FLY] = 0
    for row in range(source.rows):
        PyErr_CheckSignals()
        narrow_row(&source, row_address(&source, row), copies)
        length = surplus = 0
        for suit in range(SUITS + 1):
            first, suit_start = min(suit * RANKS, FLY), length
            most = COPIES if suit < SUITS else MOST_FLIES
            for rank in range(ranks_in(suit) if suit < SUITS else 1):
                count = copies[first + rank]
                surplus |= count > most
                memset(text + length, c"1" + rank, MOST_FLIES)
                length += min(count, most)
            text[length] = letters[suit]
            length += length > suit_start
        texts.append(text[:length].decode("ascii") if not surplus else None)
    return texts


def count_sets(counts, melds, bonus, declared, in_sets):
    """Writes each row's sets as two rows of 35: their faces, and their physical tiles.

    The faces have no use for the Fly's column, which gets the number of sets. Returns the most
    that any row has: physical copies of each tile, faces of each kind, and tiles in all.
    """
    cdef Rows rows = Rows(counts, melds, bonus)
    first = borrow_output(declared, rows.length * WIDTH, 1)
    second = borrow_output(in_sets, rows.length * WIDTH, 1)
    cdef HandParts hand
    cdef uint8_t most_copies[ROW_BYTES]
    cdef uint8_t most_faces[ROW_BYTES]
    cdef uint8_t copies
    cdef Py_ssize_t row
    cdef int tile, size, most_tiles = 0
    memset(most_copies, 0, ROW_BYTES)
    memset(most_faces, 0, ROW_BYTES)
    with nogil:
        for row in range(rows.length):
            if row % 65536 == 65535:
                with gil:
                    PyErr_CheckSignals()
            rows.load(row, &hand)
            size = 3 * hand.meld_count
            for tile in range(ROW_BYTES):
                copies = hand.counts[tile] + hand.in_sets[tile]
                most_copies[tile] = max(most_copies[tile], copies)
                most_faces[tile] = max(most_faces[tile], hand.faces[tile])
                size += hand.counts[tile]
            most_tiles = max(most_tiles, size)
            hand.faces[FLY] = hand.meld_count
            memcpy(data_of(first) + row * WIDTH, hand.faces, WIDTH)
            memcpy(data_of(second) + row * WIDTH, hand.in_sets, WIDTH)
    return tuple_of(most_copies), tuple_of(most_faces), most_tiles
