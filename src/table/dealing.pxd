# Tiles leaving the wall: the deal, draws, bonus tiles, and the wins that these bring at once.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from common.rules cimport FLY
from common.words cimport count_bits
from table.hands cimport conceal, lay_sets
from table.ledger cimport end_hand, end_won, pay_bonus
from table.legality cimport ask_nobody, ask_seat_in_turn
from table.log cimport DEALT, DREW, REPLACED, SHOWED_BONUS, Log, note
from table.moves cimport LAY_FLY
from table.rules cimport NEVER_ROBBED, ROBBED_WHEN_DRAWN, TableRules
from table.state cimport (
    EIGHT_FLOWERS, FIRST_BONUS, FIRST_TURN, MOST_SEATS, NOTHING, ROBBED_FLOWER, SELF_DRAW, Public,
    State, Win,
)
from table.wins cimport judge_instant, judge_self_draw


cdef inline void clear_table(Public* table) noexcept nogil:
    cdef int seat
    memset(table, 0, sizeof(Public))
    table.offer = NOTHING
    for seat in range(MOST_SEATS):
        table.seats[seat].last_discard = NOTHING


cdef inline void clear_state(State* state) noexcept nogil:
    memset(state, 0, sizeof(State))
    clear_table(&state.table)
    ask_nobody(state)
    state.drawn = state.replacement = state.offered = state.shooter = NOTHING


cdef inline int deal(
    const TableRules* rules, State* state, const uint8_t* wall, int round, int door, int streak,
    bint ask_everyone, Log* log,
) except -1 nogil:
    """Deals all the game's tiles, replaces the bonus ones seat by seat, and leaves East to move."""
    cdef Public* table = &state.table
    cdef int index, seat, tile, last_flower = NOTHING
    clear_state(state)
    memcpy(state.wall, wall, rules.wall.size)
    table.round, table.door, table.streak, table.ask_everyone = round, door, streak, ask_everyone
    state.head, state.tail = rules.wall.dealt, rules.wall.size
    table.tiles_left = state.tail - state.head - rules.play.undrawn
    for seat in range(rules.seats):
        lay_sets(rules, &state.own[seat], &table.seats[seat])
        note(log, DEALT, seat, NOTHING)
    for seat in range(rules.seats):
        for index in range(rules.wall.dealt):
            if rules.wall.deal_order[index] == seat:
                receive(state, seat, wall[index], log)
        pay_bonus(rules, state, seat, 0, True, log)
    for index in range(rules.wall.dealt):
        if is_flower(wall[index]):
            last_flower = rules.wall.deal_order[index]
    state.drawn = wall[rules.wall.dealt - 1]
    for seat in range(rules.seats):
        while table.seats[seat].concealed < rules.rules.hand_size - (seat > 0):
            tile = take(rules, state, seat, True, log)
            if is_flower(tile):
                last_flower = seat
            if seat == 0:
                state.drawn, state.replacement = tile, LAY_FLY
    for seat in range(rules.seats):
        if wins_at_once(rules, state, seat, log):
            return 0
    if not flower_is_robbed(rules, state, last_flower, log):
        ask_seat_in_turn(rules, state, log)
    return 0


cdef inline int draw(
    const TableRules* rules, State* state, int replacement, Log* log
) except -1 nogil:
    """Gives the seat in turn a playing tile and leaves it to move, unless the hand ends first."""
    cdef int tile, seat = state.table.turn
    while state.table.tiles_left:
        tile = take(rules, state, seat, replacement != NOTHING, log)
        state.drawn, state.replacement = tile if tile <= FLY else NOTHING, replacement
        if tile > FLY or not state.table.seats[seat].has_played:
            if wins_at_once(rules, state, seat, log):
                return 0
        if tile <= FLY:
            return ask_seat_in_turn(rules, state, log)
        if is_flower(tile) and flower_is_robbed(rules, state, seat, log):
            return 0
        replacement = LAY_FLY
    return end_hand(rules, state, log)


cdef inline bint is_flower(int tile) noexcept nogil:
    return tile >= FIRST_BONUS and EIGHT_FLOWERS >> tile - FIRST_BONUS & 1


cdef inline int take(
    const TableRules* rules, State* state, int seat, bint from_tail, Log* log
) noexcept nogil:
    cdef int tile, paid = state.table.seats[seat].bonus
    if from_tail:
        state.tail -= 1
        tile = state.wall[state.tail]
    else:
        tile = state.wall[state.head]
        state.head += 1
    state.table.tiles_left -= 1
    note(log, REPLACED if from_tail else DREW, seat, tile)
    receive(state, seat, tile, log)
    if tile > FLY:
        pay_bonus(rules, state, seat, paid, False, log)
    return tile


cdef inline void receive(State* state, int seat, int tile, Log* log) noexcept nogil:
    if tile > FLY:
        state.table.seats[seat].bonus |= 1 << tile - FIRST_BONUS
        note(log, SHOWED_BONUS, seat, tile)
    else:
        conceal(state, seat, tile)


cdef inline int wins_at_once(
    const TableRules* rules, State* state, int seat, Log* log
) except -1 nogil:
    cdef int circumstances = SELF_DRAW | FIRST_TURN * (not state.table.seats[seat].has_played)
    cdef Win* whole = &state.wins[seat]
    cdef Win instant
    if not judge_instant(rules, state, seat, circumstances, &instant):
        return 0
    # The seat has no say in this win, so it must not lose what a complete hand would have earned.
    if not (
        seat == state.table.turn and state.drawn != NOTHING and judge_self_draw(rules, state)
        and whole.fan >= rules.minimum
        and (
            whole.fan > instant.fan
            or whole.fan == instant.fan and whole.limit_hands > instant.limit_hands
        )
    ):
        state.wins[seat] = instant
    end_won(rules, state, seat, NOTHING, log)
    return 1


cdef inline int flower_is_robbed(
    const TableRules* rules, State* state, int last_taker, Log* log
) except -1 nogil:
    cdef int seat, held, robber = NOTHING, robbed = NOTHING
    for seat in range(rules.seats):
        held = count_bits(state.table.seats[seat].bonus & EIGHT_FLOWERS)
        if held == 7:
            robber = seat
        elif held == 1:
            robbed = seat
    if rules.play.robbed_flower == NEVER_ROBBED or robber == NOTHING or robbed == NOTHING:
        return 0
    if rules.play.robbed_flower == ROBBED_WHEN_DRAWN and last_taker != robbed:
        return 0
    if not judge_instant(rules, state, robber, ROBBED_FLOWER, &state.wins[robber]):
        return 0
    end_won(rules, state, robber, robbed, log)
    return 1
