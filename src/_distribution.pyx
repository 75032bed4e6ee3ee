"""Counts every concealed win by its fan and its items, without listing the wins.

Each method that takes `part` and `parts` does that share of its work, without the GIL.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from common.rules cimport FLY, HONOURS, RANKS, SUITS, Rules
from common.word_map cimport (
    ANY_LENGTH, WordMap, free_map, map_at, map_entry, map_key, map_key_length, map_values, new_map,
)
from readings.fan cimport MOST_ITEMS, Scorer, Worth, scorer_of, worth_of
from readings.features cimport field
from readings.holdings cimport Suit, fill_sets, find_fits, start_suit, summarise
from readings.joining cimport FlyCase, Join, Valued, join_all, keep_needing, narrow
from readings.summaries cimport free_builder


cdef (size_t, size_t) share(uint64_t count, size_t part, size_t parts) except *:
    if part >= parts:
        raise ValueError(f"there is no part {part} of {parts}")
    return <size_t>(count * part // parts), <size_t>(count * (part + 1) // parts)


cdef uint64_t* zeros(size_t count) except NULL:
    cdef uint64_t* words = <uint64_t*>calloc(count, sizeof(uint64_t))
    if not words:
        raise MemoryError
    return words


@cython.final
cdef class SuitHoldings:
    """Every holding of one suit. Nine gates is told from other hands only `with_gates`."""

    cdef Suit suit
    cdef object table
    cdef int index

    def __cinit__(self, table, int suit, bint with_gates):
        cdef const Scorer* scorer = scorer_of(table)
        if not 0 <= suit < SUITS:
            raise ValueError(f"there is no suit {suit}")
        self.table, self.index = table, suit
        start_suit(&self.suit, scorer.reading, suit)
        self.suit.with_gates = with_gates
        if scorer.with_waits:
            self.suit.fits = zeros(len(self))
        cdef const Rules* rules = &scorer.reading.rules
        cdef bint must_search = suit == HONOURS or rules.capped or scorer.reading.fly_pungs
        if rules.supply[FLY] and len(self) > 1 and not must_search:
            self.suit.sets.entries = zeros(len(self))
            with nogil:
                fill_sets(&self.suit)

    def __dealloc__(self):
        free(self.suit.fits)
        free(self.suit.sets.entries)

    def __len__(self):
        return self.suit.steps[RANKS]

    def stands_for(self, int suit, /):
        """Whether its summaries serve that suit too."""
        cdef int rank
        if not (0 <= suit < HONOURS and self.index < HONOURS):
            return suit == self.index
        for rank in range(RANKS):
            if (
                self.suit.reading.rules.supply[RANKS * suit + rank]
                != self.suit.reading.rules.supply[self.suit.first + rank]
            ):
                return False
        return suit == self.index or not field(self.suit.reading.green, RANKS * suit, RANKS)

    def prepare(self, part, parts, /):
        """Every part must be prepared before any is summarised."""
        start, stop = share(len(self), part, parts)
        if self.suit.fits:
            with nogil:
                find_fits(&self.suit, <int>start, <int>stop)

    def summarise(self, Summaries into not None, part, parts, /):
        start, stop = share(len(self), part, parts)
        into.suit = self.index
        with nogil:
            summarise(&self.suit, <int>start, <int>stop, &into.map)


@cython.final
cdef class Summaries:
    """The ways to hold some suits, by summary. Those that are joined must be of one case."""

    cdef object table
    cdef const Scorer* scorer
    cdef WordMap map
    cdef FlyCase case
    cdef int suit

    def __cinit__(self, table):
        self.table, self.scorer = table, scorer_of(table)
        self.map = new_map(ANY_LENGTH, 1)

    def __dealloc__(self):
        free_map(&self.map)

    def __len__(self):
        return self.map.count

    def absorb(self, Summaries other not None, /):
        """Add the ways that another thread found."""
        cdef size_t index
        cdef uint64_t* ways
        self.case, self.suit = other.case, other.suit
        for index in range(other.map.count if other is not self else 0):
            ways = map_at(&self.map, map_key(&other.map, index), map_key_length(&other.map, index))
            ways[0] += map_values(&other.map, index)[0]

    def narrow(self, int suit, int flies, bint fly_wins, /):
        """As `suit` in one case: the wins with so many Fly, won on a Fly or on a real tile."""
        cdef Summaries found = Summaries(self.table)
        cdef Join join
        if not (fly_wins <= flies <= self.scorer.reading.rules.supply[FLY] and 0 <= suit < SUITS):
            raise ValueError(f"there is no case of {flies} Fly in suit {suit}")
        found.case = FlyCase(
            self.scorer.reading.rules.hand_size - flies, flies, fly_wins, self.scorer.with_waits
        )
        start_join(&join, found.case, &found.map)
        try:
            with nogil:
                narrow(&self.map, &join, suit != self.suit)
        finally:
            free_builder(&join.builder)
        return found

    def needing(self, int fewest, int most, /):
        """Those that need just `fewest` Fly, without what they can do with more than `most`."""
        cdef Summaries found = Summaries(self.table)
        cdef Join join
        if not 0 <= fewest <= most <= self.case.flies:
            raise ValueError(f"there is no case of {fewest} to {most} Fly")
        found.case = self.case
        start_join(&join, self.case, &found.map)
        try:
            with nogil:
                keep_needing(&self.map, &join, fewest, most)
        finally:
            free_builder(&join.builder)
        return found

    def join(self, Summaries other not None, Summaries into not None, part, parts, /):
        """Add the summaries of these suits and the other one together."""
        cdef Join join
        if into is self or into is other:
            raise ValueError("a join cannot add to one of its sides")
        into.case = self.case
        start_join(&join, self.case, &into.map)
        self.run(other, part, parts, &join)

    def count_wins(self, Summaries other not None, uint64_t situation, part, parts, /):
        """With the other's suits, which complete the hand: {fan: ways}, and each item's ways."""
        cdef WordMap valued = new_map(1, 2)
        cdef uint64_t by_item[MOST_ITEMS]
        cdef const Valued* entry
        cdef Join join
        cdef Worth worth
        cdef size_t index
        cdef int item
        cdef dict by_fan = {}
        memset(by_item, 0, sizeof(by_item))
        start_join(&join, self.case, &valued)
        join.scorer, join.situation = self.scorer, situation
        try:
            self.run(other, part, parts, &join)
            for index in range(valued.count):
                entry = <Valued*>map_entry(&valued, index)
                if entry.ways:
                    worth_of(self.scorer, entry.features, situation, &worth)
                    by_fan[worth.fan] = by_fan.get(worth.fan, 0) + entry.ways
                    for item in range(self.scorer.item_count):
                        by_item[item] += entry.ways if worth.times[item] else 0
        finally:
            free_map(&valued)
        return by_fan, [by_item[item] for item in range(self.scorer.item_count)]

    cdef int run(self, Summaries other, part, parts, Join* join) except -1:
        start, stop = share(self.map.count, part, parts)
        try:
            with nogil:
                join_all(&self.map, start, stop, &other.map, join)
        finally:
            free_builder(&join.builder)
        return 0


cdef void start_join(Join* join, FlyCase case, WordMap* results) noexcept:
    memset(join, 0, sizeof(Join))
    join.case, join.results = case, results
