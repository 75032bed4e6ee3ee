# From named tiles and their punctuation to a hand, as in mjfast/notation/sections.py.
#
# Each function that takes items returns the first that it did not use, or NULL to decline.

from libc.stdint cimport uint32_t, uint64_t

from common.rules cimport FLY
from common.words cimport ONE, lowest_bit
from hands.parts cimport (
    BONUS_TILES, CHOW, CONCEALED_KONG, KONG, MOST_HELD, PUNG, WIDTH, HandParts, add_meld, is_meld,
    within_copies,
)
from hands.spelling cimport (
    BAR, CLOSER, COLON, EQUALS, LABEL, NOTHING, OPENER, PLUS, QUOTE, TILE, Symbol,
)


cdef enum:
    ANY_KIND = 0
    BONUS_LABEL = 4  # each label before it is one less than its kind of set


cdef inline bint add_loose(HandParts* hand, int tile, int* playing) noexcept nogil:
    """A concealed or bonus tile. ``playing`` counts the concealed ones."""
    if tile < WIDTH:
        hand.counts[tile] += 1
        playing[0] += 1
        return playing[0] <= MOST_HELD  # more could wrap a count around
    cdef uint32_t bit = <uint32_t>1 << (tile - WIDTH)
    if tile >= WIDTH + BONUS_TILES or hand.bonus & bit:
        return False
    hand.bonus |= bit
    return True


cdef inline int count_tiles(const Symbol* item) noexcept nogil:
    cdef int count = 0
    while item[count].kind == TILE:
        count += 1
    return count


cdef inline bint add_set(
    HandParts* hand, const Symbol* tiles, int size, const Symbol* stands_for, int named,
    bint concealed, int wanted,
) noexcept nogil:
    """Adds the one set that the tiles can be, with ``named`` tiles for their Fly."""
    cdef uint64_t kinds = 0, run
    cdef int i, first, kind, flies = 0, places = 0, readings = 0, lowest
    if size not in (3, 4):
        return False
    for i in range(size):
        kinds |= ONE << tiles[i].value
        flies += tiles[i].value == FLY
    kinds &= ~(ONE << FLY)
    if not kinds or kinds >> FLY or named > flies:
        return False
    first = lowest = lowest_bit(kinds)
    if kinds == ONE << first:
        kind = PUNG if size == 3 else CONCEALED_KONG if concealed else KONG
        places = (1 << flies) - 1
        for i in range(named):
            if stands_for[i].value != first:
                return False
    elif size == 4:
        return False
    else:
        kind, run = CHOW, kinds >> first
        if not flies and run != 0b111:
            return False
        if flies:
            for i in range(max(lowest - 1, 0), lowest + 1):
                run = kinds >> i
                if run < 8 and is_meld(CHOW, i, 0) and (
                    not named or stands_for.value == i + lowest_bit(~run)
                ):
                    first, places = i, <int>(run ^ 0b111)
                    readings += 1
            if readings != 1:
                return False
    if concealed != (kind == CONCEALED_KONG) or wanted not in (ANY_KIND, kind):
        return False
    return add_meld(hand, kind, first, places)


cdef inline const Symbol* read_bracketed(HandParts* hand, const Symbol* opener) noexcept nogil:
    cdef int size = count_tiles(opener + 1), named = 0
    cdef const Symbol* end = opener + 1 + size
    if end.kind == EQUALS:
        named = count_tiles(end + 1)
        end += named + (named > 0)
    if end.kind != CLOSER or end.value != opener.value:
        return NULL
    if not add_set(hand, opener + 1, size, end - named, named, opener.value, ANY_KIND):
        return NULL
    return end + 1


cdef inline const Symbol* read_labelled(
    HandParts* hand, const Symbol* label, bint barred
) noexcept nogil:
    """The tiles after a word such as 碰: one set, or after a bar any number."""
    cdef const Symbol* tiles = label + 1 + (label[1].kind == COLON)
    cdef int count = count_tiles(tiles), named = 0, kind = label.value + 1
    cdef const Symbol* end = tiles + count
    cdef int i, held = 0, sets = 0, size = 4 if kind >= KONG else 3
    cdef Symbol pending[4]
    if end.kind == EQUALS and label.value != BONUS_LABEL:
        named = count_tiles(end + 1)
        end += named + (named > 0)
    for i in range(count):
        if tiles[i].value >= WIDTH:
            if not add_loose(hand, tiles[i].value, &held):
                return NULL
            continue
        if label.value == BONUS_LABEL:
            return NULL
        pending[held] = tiles[i]
        held += 1
        if held == size:
            if not add_set(hand, pending, size, end - named, named, kind == CONCEALED_KONG, kind):
                return NULL
            held, sets = 0, sets + 1
    if label.value == BONUS_LABEL:
        return end if count else NULL
    return end if not held and (sets == 1 or (sets and barred and not named)) else NULL


cdef inline bint read_names(HandParts* hand, const Symbol* opener) noexcept nogil:
    """A whole text such as ["1m","2m"]."""
    cdef const Symbol* item = opener + 1
    cdef int playing = 0
    while item.kind == QUOTE and item[1].kind == TILE and item[2].kind == QUOTE:
        if not add_loose(hand, item[1].value, &playing):
            return False
        item += 3
    return item.kind == CLOSER and item[1].kind == NOTHING and not (opener.value | item.value)


cdef inline bint gather(const Symbol* item, HandParts* hand) noexcept nogil:
    """Fills a cleared hand from items that end in NOTHING."""
    cdef int playing = 0, before_plus = -1
    cdef bint barred = False
    if item.kind == OPENER and item[1].kind == QUOTE:
        return read_names(hand, item) and within_copies(hand)
    while item.kind != NOTHING:
        if item.kind == TILE:
            if not add_loose(hand, item.value, &playing):
                return False
            item += 1
            continue
        if item.kind == OPENER:
            item = read_bracketed(hand, item)
        elif item.kind == LABEL:
            item = read_labelled(hand, item, barred)
        elif item.kind == BAR and item[1].kind == LABEL:
            barred = True
            item += 1
        elif item.kind == PLUS and before_plus < 0 and playing | hand.meld_count | hand.bonus:
            before_plus = playing
            item += 1
        else:
            return False
        if not item:
            return False
    return (before_plus < 0 or playing == before_plus + 1) and within_copies(hand)
