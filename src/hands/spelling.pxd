# From characters to symbols, by the table in mjfast/notation/spellings.py.

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from hands.parts cimport WIDTH


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

# As spellings.Kind. NOTHING stands for an unknown character, and for both ends of the text.
cdef enum:
    NOTHING, INVISIBLE, GAP, DIGIT, NUMERAL, SUIT, SUIT_OR_HONOUR, RED_MARK, TILE
    OPENER, CLOSER, EQUALS, PLUS, BAR, LABEL, COLON, QUOTE

cdef enum:
    MAX_TEXT_LENGTH = 1000
    SLOT_BITS = 11
    SLOTS = 1 << SLOT_BITS
    NO_TILE = 63
    SUIT_BITS = 7  # of a suit's value
    NEVER_FIRST = 8  # also set there, for the words of spellings.NEVER_FIRST

cdef struct Symbol:
    uint8_t kind
    uint8_t value
    uint8_t after_gap
    uint8_t begins_pair  # whether some word of two characters begins with this one

cdef struct Entry:
    uint64_t key  # a character, or two as pair_key has them; 0 in a free slot
    uint32_t ordinary  # the character that this one is a form of
    Symbol symbol

# The states of an automaton for text such as 123m11z. It reads backwards, so that it knows each
# digit's suit, whose number is added to the last two.
cdef enum:
    DECLINED = 0
    START = 1
    AFTER_SUIT = 2
    AMONG_DIGITS = AFTER_SUIT + 8
    STATES = AMONG_DIGITS + 8
    NOT_COUNTED = WIDTH  # the padding of a row of counts

cdef struct Step:
    uint8_t state
    uint8_t tile

cdef struct Spelling:
    Step steps[STATES][128]
    Symbol ascii[128]
    uint8_t tile_of[8][16]  # by suit and written rank
    uint8_t honour_of[8]  # what a suit's capital is where it touches no digits
    Entry entries[SLOTS]


cdef inline bint is_rank(const Symbol* symbol) noexcept nogil:
    return symbol.kind in (DIGIT, NUMERAL)


cdef inline bint is_suit(const Symbol* symbol) noexcept nogil:
    return symbol.kind in (SUIT, SUIT_OR_HONOUR)


cdef inline uint64_t pair_key(uint64_t first, uint64_t second) noexcept nogil:
    return first << 32 | second


cdef inline size_t slot_of(const Spelling* spelling, uint64_t key) noexcept nogil:
    """Where the key is, or else a free slot, whose symbol is NOTHING."""
    cdef size_t slot = (key * 0x9E3779B97F4A7C15ULL) >> (64 - SLOT_BITS)
    while spelling.entries[slot].key != key and spelling.entries[slot].key:
        slot = (slot + 1) % SLOTS
    return slot


cdef inline Entry* entry_for(Spelling* spelling, str word) except NULL:
    cdef uint64_t key = ord(word[0]) if len(word) == 1 else pair_key(ord(word[0]), ord(word[1]))
    cdef Entry* entry = &spelling.entries[slot_of(spelling, key)]
    entry.key = key
    entry.ordinary = ord(word[0])
    return entry


cdef inline Step step_from(const Spelling* spelling, int state, Symbol symbol) noexcept nogil:
    cdef int suit = (state - AFTER_SUIT) & SUIT_BITS
    if symbol.kind == SUIT and (state == START or state >= AMONG_DIGITS):
        return Step(AFTER_SUIT + (symbol.value & SUIT_BITS), NOT_COUNTED)
    if symbol.kind == DIGIT and state >= AFTER_SUIT and (
        spelling.tile_of[suit][symbol.value] < WIDTH
    ):
        return Step(AMONG_DIGITS + suit, spelling.tile_of[suit][symbol.value])
    return Step(DECLINED, NOT_COUNTED)


cdef inline int fill_spelling(Spelling* spelling, spellings) except -1:
    """Fills a zeroed struct from the module of spellings."""
    cdef Entry* entry
    cdef Entry ordinary
    cdef int code, state
    if (
        3 * len(spellings.SYMBOLS) + len(spellings.ORDINARY_FORMS) >= SLOTS
        or spellings.MAX_TEXT_LENGTH != MAX_TEXT_LENGTH
    ):
        raise ImportError("the spellings do not fit the compiled parser")
    for word, (kind, value) in spellings.SYMBOLS.items():
        entry = entry_for(spelling, word)
        entry.symbol.kind = kind
        entry.symbol.value = value | NEVER_FIRST * (word in spellings.NEVER_FIRST)
        if len(word) == 2:
            entry_for(spelling, word[0]).symbol.begins_pair = True
            entry_for(spelling, word[1])
    for form, word in spellings.ORDINARY_FORMS.items():
        ordinary = spelling.entries[slot_of(spelling, ord(word))]
        entry = entry_for(spelling, form)
        entry.ordinary, entry.symbol = ord(word), ordinary.symbol
    for code in range(128):
        spelling.ascii[code] = spelling.entries[slot_of(spelling, code)].symbol
    memset(spelling.tile_of, NO_TILE, sizeof(spelling.tile_of))
    for suit, letter in enumerate(spellings.SUITS):
        spelling.honour_of[suit] = spellings.SUIT_OR_HONOUR.get(letter.upper(), NO_TILE)
        for rank, tile in spellings.TILES_BY_SUIT[letter].items():
            spelling.tile_of[suit][rank] = tile
    for state in range(STATES):
        for code in range(128):
            spelling.steps[state][code] = step_from(spelling, state, spelling.ascii[code])
    return 0


cdef inline int scan_ascii(
    const Spelling* spelling, const uint8_t* text, int length, Symbol* symbols, uint32_t* kinds
) noexcept nogil:
    """As scan, with no branch: ASCII has no word of two characters, and nothing invisible."""
    cdef uint32_t found = 0
    cdef int at, kind, count = 0
    cdef bint after_gap = False
    for at in range(length):
        kind = spelling.ascii[text[at]].kind
        symbols[count] = spelling.ascii[text[at]]
        symbols[count].after_gap = after_gap
        found |= 1 << kind
        after_gap = kind == GAP
        count += not after_gap
    kinds[0] = found
    return count


cdef inline int scan(
    const Spelling* spelling, text, int length, Symbol* symbols, uint32_t* kinds
) noexcept:
    """Writes the symbols that mean something, and returns their number.

    ``kinds`` gets a bit for each kind among them.
    """
    cdef void* data = PyUnicode_DATA(text)
    if PyUnicode_IS_ASCII(text):
        return scan_ascii(spelling, <const uint8_t*>data, length, symbols, kinds)
    cdef int width = PyUnicode_KIND(text), at, count = 0
    cdef const Entry* entry
    cdef Symbol pair
    cdef uint32_t first = 0  # the character before, if a word may go on from it
    cdef bint after_gap = False
    for at in range(length):
        entry = &spelling.entries[slot_of(spelling, PyUnicode_READ(width, data, at))]
        if entry.symbol.kind in (INVISIBLE, GAP):
            after_gap |= entry.symbol.kind == GAP
            continue
        pair.kind = NOTHING
        if first:
            pair = spelling.entries[slot_of(spelling, pair_key(first, entry.ordinary))].symbol
        if pair.kind != NOTHING:
            symbols[count - 1].kind, symbols[count - 1].value = pair.kind, pair.value
            first = 0
        else:
            symbols[count] = entry.symbol
            symbols[count].after_gap = after_gap
            count += 1
            first = entry.ordinary if entry.symbol.begins_pair else 0
        after_gap = False
    kinds[0] = 0
    for at in range(count):
        kinds[0] |= 1 << symbols[at].kind
    return count
