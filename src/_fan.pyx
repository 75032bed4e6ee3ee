"""A game's scoring items, in the form that values a win for Python and for other kernels."""

cimport cython
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport INT64_MAX, int32_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from common.buffers cimport borrow_input, borrow_output, data_of
from common.rules cimport FLY, KINDS
from common.word_map cimport free_map, new_map, resized
from hands.parts cimport BONUS_TILES
from readings.batch cimport ScoredRows, score_row
from readings.decisions cimport free_tree
from readings.fan cimport (
    ALL_OF_IT, AT_ANY_BONUS, AT_BONUS, AT_BONUS_REPLACEMENT, AT_DOOR, AT_DOUBLE_KONG,
    AT_FIRST_TURN, AT_FLIES_HELD, AT_KONG_REPLACEMENT, AT_LAID_FLIES, AT_LAST_TILE, AT_READY,
    AT_ROBBED_FLOWER, AT_ROBBED_KONG, AT_ROUND, AT_SEAT, AT_SEAT_WIND, AT_SELF_DRAW, AT_WHOLE_FOURS,
    MOST_ITEMS, Replacement, Scorer, Worth, add_up, best_worth, times_of, win_at_once,
)
from readings.groups cimport Tiles, reading_rules_of
from readings.loading cimport bounded, read_tiles
from readings.standing cimport standing_fan

# The start and the bits of each field of a packed situation.
FIELDS = {
    "bonus": (AT_BONUS, 16),
    "whole_fours": (AT_WHOLE_FOURS, 4),
    "has_bonus": (AT_ANY_BONUS, 1),
    "flies": (AT_FLIES_HELD, 4),
    "self_draw": (AT_SELF_DRAW, 1),
    "seat": (AT_SEAT, 2),
    "round": (AT_ROUND, 2),
    "door": (AT_DOOR, 2),
    "seat_wind": (AT_SEAT_WIND, 2),
    "ready": (AT_READY, 2),
    "laid_flies": (AT_LAID_FLIES, 4),
    "kong_replacement": (AT_KONG_REPLACEMENT, 1),
    "bonus_replacement": (AT_BONUS_REPLACEMENT, 1),
    "robbed_kong": (AT_ROBBED_KONG, 1),
    "last_tile": (AT_LAST_TILE, 1),
    "first_turn": (AT_FIRST_TURN, 1),
    "double_kong": (AT_DOUBLE_KONG, 1),
    "robbed_flower": (AT_ROBBED_FLOWER, 1),
}


@cython.no_gc_clear
cdef class ItemTable:
    """Items, each known by its place in `values`.

    `ask(item, features, situation)` returns the (start, bits) of each field that the item's test
    read, those of the situation starting from 64, and how often the item is earned. A replacement
    is (item, other, how many of the other go for each of the item, or None for all).

    A worth is (fan, limit hands, uncapped fan, the (item, times) of each line of the breakdown).
    """

    cdef Scorer own
    cdef object ask
    cdef readonly object reader, capsule

    def set_items(
        self, *, reader, bint with_waits, ask, values, scopes, replacements, limit_hands, limit
    ):
        """Call this once, before any other method."""
        cdef int index
        items = range(bounded(len(values), 0, MOST_ITEMS, "the number of items"))
        self.reader, self.ask = reader, ask
        self.own.reading, self.own.with_waits = reading_rules_of(reader), with_waits
        self.own.item_count, self.own.ask = len(items), <void*>ask
        self.own.limit = limit or INT64_MAX
        for index in items:
            self.own.values[index] = <unsigned int>values[index]
            self.own.scopes[index] = scopes[index]
            self.own.stands_alone[index] = index in limit_hands
        self.own.replacements = <Replacement*>resized(
            self.own.replacements, (len(replacements) + 1) * sizeof(Replacement)
        )
        for index, (item, other, times) in enumerate(replacements):
            self.own.replacements[index] = Replacement(
                items.index(item), items.index(other), ALL_OF_IT if times is None else times
            )
        self.own.replacement_count = len(replacements)
        self.capsule = PyCapsule_New(&self.own, b"mjfast.Scorer", NULL)

    def __dealloc__(self):
        cdef int index
        for index in range(MOST_ITEMS):
            free_tree(self.own.trees[index])
        free(self.own.replacements)

    def times(self, item, uint64_t features, uint64_t situation, /):
        """How often an item is earned, before any replacement."""
        cdef uint64_t unused[2]
        unused[0] = unused[1] = 0
        cdef int place = bounded(item, 0, self.own.item_count - 1, "an item")
        return times_of(&self.own, place, features, situation, unused)

    def win_at_once(self, uint64_t situation, /):
        """The first item by which a player wins without a shape, or None."""
        cdef int found = win_at_once(&self.own, situation)
        return found - 1 if found else None

    def worth(self, dict earned not None, /):
        """The worth of `{item: times}`."""
        cdef Worth worth
        memset(worth.times, 0, sizeof(worth.times))
        for item, times in earned.items():
            worth.times[bounded(item, 0, self.own.item_count - 1, "an item")] = <uint16_t>times
        add_up(&self.own, &worth)
        return self.unpacked(&worth)

    def best_worth(
        self, tuple counts not None, bytes melds not None, win, uint64_t situation, /
    ):
        """The features of a hand's best reading, and their worth; None if it is no win."""
        cdef Tiles tiles
        cdef Worth worth
        cdef int tile = bounded(win, 0, FLY, "the winning tile")
        if read_tiles(&self.own.reading.rules, counts, melds, &tiles) and tiles.counts[tile]:
            if best_worth(&self.own, &tiles, tile, situation, &worth):
                return worth.features, self.unpacked(&worth)
        return None

    def standing_fan(self, tuple counts not None, bytes melds not None, uint64_t situation, /):
        """The uncapped fan of the bonus tiles and honour pungs of a hand, whole or not."""
        cdef Tiles tiles
        read_tiles(&self.own.reading.rules, counts, melds, &tiles)
        return standing_fan(&self.own, &tiles, situation)

    cdef tuple unpacked(self, const Worth* worth):
        cdef int item
        cdef list lines = []
        for item in range(self.own.item_count):
            if worth.times[item]:
                lines.append((item, worth.times[item]))
        return worth.fan, worth.limit_hands, worth.uncapped_fan, tuple(lines)

    def score_rows(
        self, size_t start, size_t stop, *, counts, melds, bonus, wins, stated, int players, check,
        bad, uncapped_fan, limit_hands, item_fan,
    ):
        """Score the rows from `start` that are not `bad`, and mark those that `score` refuses.

        The arguments are the fields of ScoredRows.
        """
        cdef ScoredRows rows
        cdef size_t row
        rows.scorer, rows.count, rows.set_slots = &self.own, len(counts), melds.shape[1]
        if stop > rows.count:
            raise ValueError("there is no such row")
        counts = borrow_input(counts, (KINDS + 1) * rows.count, 1)
        melds = borrow_input(melds, 3 * rows.set_slots * rows.count, 1)
        bonus = borrow_input(bonus, BONUS_TILES * rows.count, 1)
        wins, stated = borrow_input(wins, rows.count, 1), borrow_input(stated, rows.count, 8)
        bad = borrow_output(bad, rows.count, 1)
        uncapped_fan = borrow_output(uncapped_fan, rows.count, 4)
        limit_hands = borrow_output(limit_hands, rows.count, 1)
        item_fan = borrow_output(item_fan, self.own.item_count * rows.count, 4)
        rows.counts, rows.melds, rows.bonus = data_of(counts), data_of(melds), data_of(bonus)
        rows.wins, rows.stated = data_of(wins), <uint64_t*>data_of(stated)
        rows.players, rows.check = players, <void*>check
        rows.bad, rows.uncapped_fan = data_of(bad), <int32_t*>data_of(uncapped_fan)
        rows.limit_hands, rows.item_fan = data_of(limit_hands), <int32_t*>data_of(item_fan)
        rows.answers = new_map(2, 1)
        try:
            with nogil:
                for row in range(start, stop):
                    rows.bad[row] = rows.bad[row] or not score_row(&rows, row)
        finally:
            free_map(&rows.answers)
