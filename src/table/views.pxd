# From a state to what one seat may know of it, and back again with a guess at the rest.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from common.rules cimport FLY, ROW_BYTES
from table.dealing cimport clear_state
from table.hands cimport lay_sets, take_in
from table.legality cimport ask_opponents, ask_seat_in_turn, rule_on
from table.log cimport ALLOWED, Log
from table.moves cimport CONCEALED_KONG, NO_MOVE, PASS_MOVE, WIN_MOVE
from table.rules cimport TableRules, seat_after
from table.state cimport (
    FIRST_TURN, MOST_OPTIONS, NOTHING, SELF_DRAW, Hidden, Own, SeatView, State, Win, has_option,
)
from table.wins cimport judge_instant


cdef inline void view_of(const State* state, int seat, SeatView* view) noexcept nogil:
    """For a spectator, `seat` is NOTHING."""
    cdef bint has_drawn = state.drawn != NOTHING
    view.seat, view.table = seat, state.table
    view.drawn = state.drawn if seat == state.table.turn else NOTHING
    view.replacement = state.replacement if has_drawn else NOTHING
    view.after_claim = not (has_drawn or state.table.offer != NOTHING or state.table.finished)
    view.offered = state.offered
    if state.table.offer == CONCEALED_KONG and seat != state.table.turn:
        if seat == NOTHING or not has_option(state, seat, WIN_MOVE):
            view.offered = NOTHING
    if seat == NOTHING:
        memset(&view.own, 0, sizeof(Own))
        view.answer = NO_MOVE
    else:
        view.own, view.answer = state.own[seat], state.answers[seat]


cdef inline void count_unseen(
    const TableRules* rules, const SeatView* view, uint8_t* unseen
) noexcept nogil:
    """Writes ROW_BYTES: the copies of each kind, and of Fly, that the seat cannot see."""
    cdef int index, tile
    for tile in range(ROW_BYTES):
        unseen[tile] = (
            rules.rules.supply[tile] - view.table.in_sight[tile] - view.own.tiles.counts[tile]
        )
    for index in range(view.own.tiles.set_count):
        if not view.own.tiles.sets[index].claimed:
            unseen[view.own.tiles.sets[index].kind] = 0
    if view.offered != NOTHING:
        unseen[view.offered] -= 1


cdef inline int lay_out(
    const TableRules* rules, const SeatView* view, const Hidden* hidden, State* state, Log* log
) except -1 nogil:
    """The state with these hidden tiles, in which the others have passed nothing.

    They must be among those that the view lacks, with as many in each place as it shows. Returns
    whether play could have come here with nothing that the view would have shown.
    """
    cdef int seat, tile, _
    clear_state(state)
    state.table, state.replacement, state.tail = view.table, view.replacement, hidden.wall_size
    memcpy(state.wall, hidden.wall, hidden.wall_size)
    for seat in range(rules.seats):
        if seat == view.seat:
            state.own[seat] = view.own
            continue
        for tile in range(FLY + 1):
            for _ in range(hidden.counts[seat][tile]):
                take_in(&state.own[seat], tile)
        state.own[seat].kongs = hidden.kongs[seat]
        lay_sets(rules, &state.own[seat], &state.table.seats[seat])
    if view.table.finished:
        return 1
    if view.table.offer != NOTHING:
        state.offered = hidden.offered
        reopen_offer(rules, view, state, log)
    else:
        if not view.after_claim:
            state.drawn = view.drawn if view.table.turn == view.seat else hidden.drawn
        ask_seat_in_turn(rules, state, log)
        if not state.option_count[view.table.turn]:
            return 0
    return fits(rules, view, state)


cdef inline int reopen_offer(
    const TableRules* rules, const SeatView* view, State* state, Log* log
) except -1 nogil:
    cdef int step, seat
    ask_opponents(rules, state, log)
    if view.answer != NO_MOVE:
        state.answers[view.seat] = view.answer
        state.pending &= ~(1 << view.seat)
    # The table is waiting for somebody. If no other guessed hand can claim, they have only to pass.
    for step in range(1, 0 if state.pending else rules.seats):
        seat = seat_after(rules, state.table.turn, step)
        if seat != view.seat:
            state.first_option[seat] = MOST_OPTIONS - step
            rule_on(state, NULL, seat, PASS_MOVE, ALLOWED)
            state.pending |= 1 << seat
    return 0


cdef inline int fits(
    const TableRules* rules, const SeatView* view, const State* state
) except -1 nogil:
    cdef int seat
    cdef Win win
    for seat in range(rules.seats):
        if seat == view.seat:
            if view.answer != NO_MOVE and not has_option(state, seat, view.answer):
                return 0
            if view.offered != state.offered and has_option(state, seat, WIN_MOVE):
                return 0
        elif state.own[seat].hand.flies and not state.table.seats[seat].has_played:
            if judge_instant(rules, state, seat, SELF_DRAW | FIRST_TURN, &win):
                return 0
    return 1
