# The notation: characters become symbols, ranks get their suits, and the tiles are gathered.
#
# This only declines. mjfast/notation/parser.py reads the same language, and says what is wrong.

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GetLength
from libc.stdint cimport uint8_t, uint32_t

from hands.givers cimport drop_givers
from hands.parts cimport MOST_HELD, HandParts, clear_parts, within_copies
from hands.sections cimport gather
from hands.spelling cimport (
    AMONG_DIGITS, DECLINED, MAX_TEXT_LENGTH, NEVER_FIRST, NO_TILE, NOT_COUNTED, NOTHING, RED_MARK,
    START, SUIT, SUIT_BITS, TILE, PyUnicode_IS_ASCII, Spelling, Step, Symbol, is_rank, is_suit,
    scan,
)


# Where a run of ranks finds its suit, counted in symbols.
cdef enum:
    SUIT_LAST = 1
    SUIT_FIRST = -1

# What naming the tiles in one style came to, as bits.
cdef enum:
    MISFIT = 1  # some ranks have no suit, or some suit has no ranks
    DOUBTFUL = 2  # an S, P or F taken as an honour touches ranks, and could be their suit
    MIXED = 4  # and those ranks have a gap, as in "S123 456m"

cdef enum:
    MARKED_AFTER_RANK = 1
    MARKED_AFTER_SUIT = 2


cdef inline bint takes_ranks(const Symbol* suit, int style) noexcept nogil:
    """Whether this suit or capital can be the suit of its neighbour in that style."""
    cdef const Symbol* later = suit if style == SUIT_LAST else suit + 1
    return is_rank(suit - style) and (suit.kind == SUIT or not later.after_gap)


cdef inline bint has_gap(const Symbol* end, int step) noexcept nogil:
    """Whether there is a gap inside the run of ranks that goes on from here in that direction."""
    while end[step].kind == end.kind:
        if end[step > 0].after_gap:
            return True
        end += step
    return False


cdef inline bint is_tile_by_tile(const Symbol* symbol) noexcept nogil:
    """Whether every rank has a suit of its own, as in 4m5mr6m."""
    while symbol.kind != NOTHING:
        if is_rank(symbol) and is_rank(symbol + 1):
            return False
        symbol += 1
    return True


cdef inline int mark_red_fives(Symbol* symbols) noexcept nogil:
    """Takes out each r, and makes its five red. Returns where they stood, or -1 for a stray."""
    cdef Symbol* kept = symbols
    cdef Symbol* five
    cdef bint tile_by_tile = is_tile_by_tile(symbols)
    cdef int marks = 0
    while symbols.kind != NOTHING:
        if symbols.kind == RED_MARK:
            five = kept - 1 - is_suit(kept - 1)
            if not is_rank(five) or five.value != 5:
                return -1
            if five != kept - 1 and is_rank(symbols + 1) and (
                symbols.after_gap or not (symbols[1].after_gap or tile_by_tile)
            ):
                return -1
            five.value = 0
            marks |= MARKED_AFTER_RANK if five == kept - 1 else MARKED_AFTER_SUIT
        else:
            kept[0] = symbols[0]
            kept += 1
        symbols += 1
    kept.kind = NOTHING
    return marks


cdef inline int name_tiles(
    const Spelling* spelling, const Symbol* symbol, int style, Symbol* item
) noexcept nogil:
    """Writes the tiles and punctuation, and then NOTHING. Returns the bits of any doubt."""
    cdef const Symbol* end
    cdef const Symbol* suit
    cdef int outcome = 0
    while symbol.kind != NOTHING:
        if is_rank(symbol):
            end = symbol + 1
            while end.kind == symbol.kind:
                end += 1
            suit = end if style == SUIT_LAST else symbol - 1
            if not is_suit(suit) or not takes_ranks(suit, style):
                return MISFIT
            while symbol < end:
                item.kind, item.value = TILE, spelling.tile_of[suit.value & SUIT_BITS][symbol.value]
                item += 1
                symbol += 1
            if style == SUIT_FIRST and suit.value & NEVER_FIRST:
                (item - 1).value = NO_TILE
            symbol += style == SUIT_LAST
            continue
        if not is_suit(symbol):
            item[0] = symbol[0]
            item += 1
        elif not takes_ranks(symbol, style):
            if symbol.kind == SUIT:
                return MISFIT
            if takes_ranks(symbol, -style):
                outcome |= MIXED if has_gap(symbol + style, style) else DOUBTFUL
            item.kind, item.value = TILE, spelling.honour_of[symbol.value & SUIT_BITS]
            item += 1
        symbol += 1
    item.kind = NOTHING
    return outcome


cdef inline bint read_digits_and_suits(
    const Spelling* spelling, const uint8_t* text, int length, HandParts* hand
) noexcept nogil:
    """A short cut for ASCII such as 123m11z, by the automaton in ``spelling.steps``."""
    cdef const Step* step
    cdef size_t state = START
    cdef Py_ssize_t at
    for at in range(length - 1, -1, -1):
        step = &spelling.steps[state][text[at]]
        state = step.state
        if state == DECLINED:
            return False
        hand.counts[step.tile] += 1
    hand.counts[NOT_COUNTED] = 0
    return state >= AMONG_DIGITS and within_copies(hand)


cdef inline bint read_symbols(
    const Spelling* spelling, const Symbol* symbols, int marks, HandParts* hand
) noexcept nogil:
    """Finds the one style that fits, and gathers the tiles."""
    cdef Symbol items[MAX_TEXT_LENGTH + 1]
    cdef int outcome = name_tiles(spelling, symbols, SUIT_LAST, items)
    if outcome == MISFIT:
        outcome = name_tiles(spelling, symbols, SUIT_FIRST, items)
        if outcome & (MISFIT | MIXED) or marks & MARKED_AFTER_SUIT:
            return False
    elif outcome & MIXED or marks & MARKED_AFTER_RANK:
        return False
    elif outcome == DOUBTFUL:
        if name_tiles(spelling, symbols, SUIT_FIRST, items) != MISFIT:
            return False
        name_tiles(spelling, symbols, SUIT_LAST, items)
    clear_parts(hand)
    return gather(items, hand)


cdef inline bint parse_text(const Spelling* spelling, text, HandParts* hand) noexcept:
    """Whether the str is a hand, in any spelling."""
    # One more at each end, so that every symbol has two neighbours.
    cdef Symbol padded[MAX_TEXT_LENGTH + 2]
    cdef Symbol* symbols = padded + 1
    cdef uint32_t kinds
    cdef Py_ssize_t length = PyUnicode_GetLength(text)
    if length > MAX_TEXT_LENGTH:
        return False
    if PyUnicode_IS_ASCII(text) and 0 < length <= MOST_HELD:
        clear_parts(hand)
        if read_digits_and_suits(spelling, <uint8_t*>PyUnicode_DATA(text), <int>length, hand):
            return True
    cdef int count = scan(spelling, text, <int>length, symbols, &kinds)
    padded[0] = symbols[count] = Symbol(NOTHING, 0, 0, 0)
    if kinds & 1 << NOTHING:
        return False
    cdef int marks = mark_red_fives(symbols) if kinds & 1 << RED_MARK else 0
    if marks < 0:
        return False
    # A set that names its giver reads as no set, so other text need not be searched for one.
    return read_symbols(spelling, symbols, marks, hand) or (
        drop_givers(symbols) and read_symbols(spelling, symbols, marks, hand)
    )
