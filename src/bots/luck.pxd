# The luck of a ready hand's draw: what it brought, less what it would bring on average.
#
# Self-draws cause most of the spread of a hand's points. Luck has a mean of exactly zero, so taking
# it off an outcome leaves the same mean with less noise: it is a control variate.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from bots.expert cimport Expert, payment
from common.rules cimport FLY
from common.words cimport pop_bit
from readings.fan cimport Worth, best_worth
from table.hands cimport give_up, waits_of
from table.moves cimport Move
from table.playing cimport apply
from table.rules cimport FOR_SELF_DRAW, TableRules
from table.state cimport NOTHING, SELF_DRAW, Own, State
from table.wins cimport situation_of


cdef inline int apply_with_luck(
    const Expert* expert, State* state, int seat, Move move, float* luck
) except -1 nogil:
    """Makes a move, and adds to each seat's luck, in units of Expert.scale, if a draw follows."""
    cdef int tiles_left = state.table.tiles_left
    apply(expert.rules, state, seat, move, NULL)
    if state.table.tiles_left < tiles_left and state.drawn != NOTHING and not state.table.finished:
        add_luck(expert, state, luck)
    return 0


cdef inline int add_luck(const Expert* expert, const State* state, float* luck) except -1 nogil:
    cdef const TableRules* rules = expert.rules
    cdef int drawer = state.table.turn, index, tile, seat, possible = 1
    cdef Own own = state.own[drawer]
    cdef uint8_t copies[256]
    cdef float surprise, paid
    cdef Worth worth
    give_up(&own, state.drawn)
    cdef uint64_t waits = waits_of(rules, &own)
    if not waits:
        return 0
    cdef uint64_t situation = situation_of(rules, &state.table, drawer, SELF_DRAW)
    memset(copies, 0, sizeof(copies))
    copies[state.drawn] = 1
    for index in range(state.head, state.tail):
        copies[state.wall[index]] += 1
        possible += state.wall[index] <= FLY
    while waits:
        tile = pop_bit(&waits)
        own.tiles.counts[tile] += 1
        if copies[tile] and best_worth(rules.scorer, &own.tiles, tile, situation, &worth):
            # A hand that misses now may yet win later, so only a part of the win is luck.
            surprise = <float>0.75 * ((tile == state.drawn) - <float>copies[tile] / possible)
            for seat in range(rules.seats):
                paid = payment(
                    expert, &state.table, worth.fan, FOR_SELF_DRAW, not (seat and drawer)
                )
                luck[seat] -= surprise * paid
                luck[drawer] += surprise * paid
        own.tiles.counts[tile] -= 1
    return 0
