# Gives each suit of a wall its tables. Whole suits and the honours share one set.
#
# A suit that lacks some ranks gets a set of its own. If the wall is roomy, a wholly new set or pair
# may as well be made in that suit, and its states then mostly fall into the usual classes. Where
# they do not, its absent kinds stay with caps.pxd, which is slower.

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free

from common.locks cimport publish
from common.rules cimport HONOURS, RANKS, SUITS, Rules, in_suit
from shanten.building cimport classify_short_suit, make_tables
from shanten.tables cimport ALL_HIGH_STATES, HIGH_STATES, Tables, UsefulTables
from shanten.useful_building cimport make_useful_tables


cdef enum:
    MOST_SHORT_SUITS = 16  # whose tables a process keeps, at 9 MB each

cdef struct ShortSuit:
    bint tried
    uint8_t* class_of
    UsefulTables* useful  # NULL if it has no tables

cdef struct Store:
    # All that is built for one cap on copies. Its user holds a lock.
    void* tables
    void* useful_tables
    ShortSuit short_suits[1 << RANKS]  # by the ranks in the wall
    int short_suits_kept


cdef inline const ShortSuit* short_suit(Store* store, bint capped, int ranks) except NULL nogil:
    cdef ShortSuit* kept = &store.short_suits[ranks]
    cdef uint8_t* class_of = NULL
    if kept.tried or store.short_suits_kept == MOST_SHORT_SUITS:
        return kept
    try:
        class_of = classify_short_suit(<Tables*>store.tables, capped, ranks)
        if class_of:
            kept.class_of = class_of
            kept.useful = make_useful_tables(<Tables*>store.tables, class_of, HIGH_STATES)
    finally:
        if not kept.useful:
            free(class_of)
    kept.tried = True
    store.short_suits_kept += kept.useful != NULL
    return kept


cdef inline int give_tables(Store* store, Rules* rules) except -1 nogil:
    cdef const ShortSuit* own
    cdef uint64_t absent
    cdef int suit
    if not store.tables:
        publish(&store.tables, make_tables(rules.capped))
    for suit in range(SUITS):
        rules.class_of[suit] = (<Tables*>store.tables).class_of
        absent = in_suit(rules.scarce, suit)
        if suit != HONOURS and rules.roomy and absent and not absent & in_suit(rules.kinds, suit):
            own = short_suit(store, rules.capped, <int>in_suit(rules.kinds, suit))
            if own.useful:
                rules.class_of[suit], rules.useful_of[suit] = own.class_of, own.useful
                rules.tabled |= absent << RANKS * suit
    publish(&rules.tables, store.tables)
    return 0


cdef inline int give_useful_tables(Store* store, Rules* rules) except -1 nogil:
    cdef const Tables* tables = <Tables*>store.tables
    cdef int suit
    if not store.useful_tables:
        publish(&store.useful_tables, make_useful_tables(tables, tables.class_of, ALL_HIGH_STATES))
    if not store.useful_tables:
        with gil:
            raise SystemError("more masks than the tables have room for")
    for suit in range(SUITS):
        if not in_suit(rules.tabled, suit):
            rules.useful_of[suit] = store.useful_tables
    publish(&rules.useful_tables, store.useful_tables)
    return 0
