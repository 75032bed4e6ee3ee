# The digit in [234p3] that says who gave the tile, as in mjfast/notation/givers.py.

from hands.spelling cimport (
    CLOSER, DIGIT, NOTHING, OPENER, SUIT_OR_HONOUR, TILE, Symbol, is_rank, is_suit,
)


cdef inline int plain_set(Symbol* first, Symbol** after) noexcept nogil:
    """The tiles of one run such as 234p, or of one word repeated; 0 for anything else."""
    cdef int size = 0
    after[0] = first
    if is_rank(first):
        while first[size].kind == first.kind:
            size += 1
        if not is_suit(first + size):
            return 0
        after[0] += size + 1
    elif first.kind in (TILE, SUIT_OR_HONOUR):
        while first[size].kind == first.kind and first[size].value == first.value:
            size += 1
        after[0] += size
    return size


cdef inline bint is_square(const Symbol* bracket, int kind) noexcept nogil:
    return bracket.kind == kind and not bracket.value


cdef inline bint is_giver(const Symbol* digit, int size) noexcept nogil:
    return digit.kind == DIGIT and is_square(digit + 1, CLOSER) and (
        size in (3, 4) and 1 <= digit.value <= 3 or size == 4 and 5 <= digit.value <= 7
    )


cdef inline bint drop_givers(Symbol* symbol) noexcept nogil:
    """Takes them out. False if there are none, or if some kong lacks one."""
    cdef Symbol* kept = symbol
    cdef Symbol* giver = NULL
    cdef Symbol* after
    cdef int size
    while symbol.kind != NOTHING:
        if is_square(symbol, OPENER):
            size = plain_set(symbol + 1, &after)
            if size == 4 and is_square(after, CLOSER):
                return False
            if is_giver(after, size):
                giver = after
        if symbol != giver:
            kept[0] = symbol[0]
            kept += 1
        symbol += 1
    kept.kind = NOTHING
    return giver != NULL
