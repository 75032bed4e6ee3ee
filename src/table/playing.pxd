# Carrying out a legal move.
#
# Python may raise halfway: an own item, or Ctrl-C while the scorer asks about a new case. The state
# is then of no use, so a caller that must survive keeps a copy, or the moves.

from common.rules cimport COPIES, FLY
from common.words cimport ONE
from readings.groups cimport CHOW, KONG, PUNG, Group, group_size
from table.dealing cimport draw
from table.hands cimport conceal, lay_sets, release, tile_in, waits_of, waits_without
from table.ledger cimport end_hand, end_won, pay_kong
from table.legality cimport ask_opponents, ask_seat_in_turn
from table.log cimport Event, Log, note, note_in_full
from table.moves cimport (
    ADDED_KONG, CLAIM_CHOW, CLAIM_KONG, CLAIM_PUNG, DISCARD, LAY_FLY, NO_MOVE,
    ONE_FLY, PASS_MOVE, READY, SWAP_CHOW, SWAP_PUNG, TWO_FLIES, WIN, WIN_MOVE, Move, claim_of,
    fly_count, move_of, set_of, stood_for, tile_of, verb_of,
)
from table.rules cimport NEAREST_WINS, THREE_WIN, TableRules, seat_after
from table.state cimport (
    DECLARED, EARTHLY, HEAVENLY, MOST_DISCARDED, MOST_OWN_DISCARDS, NOTHING, Own,
    Public, Shown, State, options_of,
)
from table.wins cimport feeding_binds


cdef inline int apply(
    const TableRules* rules, State* state, int seat, Move move, Log* log
) except -1 nogil:
    """Makes a legal move, and plays on until some seat has to decide or the hand is over."""
    cdef int verb = verb_of(move)
    if state.table.offer != NOTHING:
        state.answers[seat] = move
        state.pending &= ~(1 << seat)
        return 0 if state.pending else resolve(rules, state, log)
    if log:
        log.lapsed = NO_MOVE
    if verb == WIN:
        return end_won(rules, state, seat, NOTHING, log)
    if verb == SWAP_CHOW or verb == SWAP_PUNG:
        return swap(rules, state, set_of(move), log)
    if verb == LAY_FLY:
        release(state, seat, FLY)
        state.table.seats[seat].laid_flies += 1
        state.table.in_sight[FLY] += 1
        note(log, LAY_FLY, seat, FLY)
        return draw(rules, state, LAY_FLY, log)
    return offer(rules, state, verb, tile_of(move), log)


cdef inline int offer(
    const TableRules* rules, State* state, int verb, int tile, Log* log
) except -1 nogil:
    cdef int seat = state.table.turn
    note(log, verb, seat, tile)
    if verb == READY:
        verb, state.table.seats[seat].ready = DISCARD, kind_of_ready(rules, &state.table)
    if verb == DISCARD:
        note_discard(rules, state, tile)
    release(state, seat, tile)
    state.drawn, state.table.offer, state.offered = NOTHING, verb, tile
    ask_opponents(rules, state, log)
    return 0 if state.pending else lapse(rules, state, log)


cdef inline int kind_of_ready(const TableRules* rules, const Public* table) noexcept nogil:
    """What a declaration with the next discard earns."""
    cdef int seat
    for seat in range(rules.seats):
        if table.seats[seat].set_count or table.seats[seat].concealed_kongs:
            return DECLARED
    if table.discarded_count >= rules.play.early_ready_discards:
        return DECLARED
    return EARTHLY if table.discarded_count else HEAVENLY


cdef inline void note_discard(const TableRules* rules, State* state, int tile) noexcept nogil:
    cdef int seat = state.table.turn
    cdef Own* own = &state.own[seat]
    if rules.play.passed_win_bars_every_win:
        if options_of(state, seat)[0] == WIN_MOVE:
            own.passed_waits = waits_without(rules, own, state.drawn)
        if not own.passed_waits >> tile & 1:
            own.passed_waits = 0
    state.table.seats[seat].last_discard = tile
    state.table.seats[seat].has_played = True


cdef inline void replace_set(
    const TableRules* rules, State* state, Group old, Group new
) noexcept nogil:
    cdef Shown* shown = &state.table.seats[state.table.turn]
    cdef int index
    for index in range(shown.set_count):
        if claim_of(shown.sets[index]) == claim_of(old):
            shown.sets[index] = new
            break
    lay_sets(rules, &state.own[state.table.turn], shown)


cdef inline int swap(const TableRules* rules, State* state, Group group, Log* log) except -1 nogil:
    cdef int seat = state.table.turn, tile = stood_for(group)
    cdef Group mended = group
    mended.flies = ONE_FLY if group.flies == TWO_FLIES else 0
    replace_set(rules, state, group, mended)
    release(state, seat, tile)
    conceal(state, seat, FLY)
    state.table.in_sight[tile] += 1
    state.table.in_sight[FLY] -= 1
    if state.drawn == tile and not state.own[seat].tiles.counts[tile]:
        state.drawn = FLY
    note_in_full(log, Event(SWAP_CHOW, seat, tile, NOTHING, claim_of(mended), 0))
    return ask_seat_in_turn(rules, state, log)


cdef inline int resolve(const TableRules* rules, State* state, Log* log) except -1 nogil:
    """Acts on the answers. They are taken in order of play, whatever order they came in."""
    cdef int step, seat, claimant = NOTHING
    cdef Move answer
    for seat in range(rules.seats):
        if state.answers[seat] == WIN_MOVE:
            return win_offered(rules, state, log)
    for step in range(1, rules.seats):
        seat = seat_after(rules, state.table.turn, step)
        answer = state.answers[seat]
        if answer != NO_MOVE:
            note_pass(rules, state, seat)
            if answer != PASS_MOVE:
                if claimant == NOTHING or rank_of(answer) < rank_of(state.answers[claimant]):
                    claimant = seat
    if claimant == NOTHING:
        return lapse(rules, state, log)
    return claim(rules, state, claimant, state.answers[claimant], log)


cdef inline int rank_of(Move claim) noexcept nogil:
    """Lowest first: a pung or kong before a chow, then the fewest Fly."""
    return COPIES * (verb_of(claim) == CLAIM_CHOW) + fly_count(set_of(claim))


cdef inline void note_pass(const TableRules* rules, State* state, int seat) noexcept nogil:
    cdef Own* own = &state.own[seat]
    cdef const Move* options = options_of(state, seat)
    cdef int index, answer = verb_of(state.answers[seat])
    cdef bint barred = options[0] == WIN_MOVE and rules.play.passed_tile_bars_win
    if options[0] == WIN_MOVE and rules.play.passed_win_bars_every_win:
        own.passed_waits = waits_of(rules, own)
    if rules.play.passed_tile_bars_pung and answer != CLAIM_PUNG and answer != CLAIM_KONG:
        for index in range(state.option_count[seat]):
            barred |= verb_of(options[index]) == CLAIM_PUNG
    for index in range(own.passed_count):
        barred &= own.passed_tiles[index] != state.offered
    if barred:
        own.passed_tiles[own.passed_count] = state.offered
        own.passed_count += 1


cdef inline int win_offered(const TableRules* rules, State* state, Log* log) except -1 nogil:
    cdef int step, seat, later, several = rules.play.several_winners
    cdef bint comes_first
    for later in range(2):
        for step in range(1, rules.seats):
            seat = seat_after(rules, state.table.turn, step)
            comes_first = state.wins[seat].shape & rules.play.shapes_that_win_first != 0
            if state.answers[seat] == WIN_MOVE and comes_first != later:
                state.winners[state.winner_count] = seat
                state.winner_count += 1
    if several == NEAREST_WINS or several == THREE_WIN and state.winner_count < 3:
        state.winner_count = 1
    state.shooter = state.table.turn
    conceal(state, state.winners[0], state.offered)
    return end_hand(rules, state, log)


cdef inline int claim(
    const TableRules* rules, State* state, int seat, Move move, Log* log
) except -1 nogil:
    cdef Shown* shown = &state.table.seats[seat]
    cdef Group group = set_of(move)
    cdef int place, tile = state.offered, discarder = state.table.turn
    if group.form != CHOW and feeding_binds(rules, &state.table, seat, tile):
        shown.fed_by[shown.feeder_count] = discarder
        shown.feeder_count += 1
    conceal(state, seat, tile)
    for place in range(group_size(group)):
        release(state, seat, tile_in(group, place))
        state.table.in_sight[tile_in(group, place)] += 1
    shown.sets[shown.set_count] = group
    shown.set_count += 1
    shown.has_played = True
    lay_sets(rules, &state.own[seat], shown)
    note_in_full(log, Event(verb_of(move), seat, tile, discarder, move, 0))
    end_offer(state)
    begin_turn(state, seat)
    if group.form == KONG:
        return finish_kong(rules, state, CLAIM_KONG, discarder, log)
    return ask_seat_in_turn(rules, state, log)


cdef inline int lapse(const TableRules* rules, State* state, Log* log) except -1 nogil:
    """Nobody took the tile: a discard stays on the table, and a kong stands."""
    cdef int _, seat = state.table.turn, verb = state.table.offer, tile = state.offered
    cdef Shown* shown = &state.table.seats[seat]
    if log:
        log.lapsed, log.lapsed_seat = move_of(verb, tile, 0), seat
    end_offer(state)
    if verb == DISCARD:
        if shown.discard_count < MOST_OWN_DISCARDS:
            shown.discards[shown.discard_count] = tile
            shown.discard_count += 1
        state.table.in_sight[tile] += 1
        begin_turn(state, seat_after(rules, seat, 1))
        return draw(rules, state, NOTHING, log)
    if verb == ADDED_KONG:
        replace_set(rules, state, Group(PUNG, tile, 0, True), Group(KONG, tile, 0, True))
        state.table.in_sight[tile] += 1
        if rules.play.added_kong_lifts_pass:
            state.own[seat].passed_waits = 0
    else:
        for _ in range(COPIES - 1):
            release(state, seat, tile)
        state.own[seat].kongs |= ONE << tile
        shown.concealed_kongs += 1
        lay_sets(rules, &state.own[seat], shown)
    return finish_kong(rules, state, verb, NOTHING, log)


cdef inline void end_offer(State* state) noexcept nogil:
    cdef Public* table = &state.table
    if table.offer == DISCARD and table.discarded_count < MOST_DISCARDED:
        table.discarded[table.discarded_count] = state.offered
        table.discarded_count += 1
    table.offer = state.offered = NOTHING


cdef inline void begin_turn(State* state, int seat) noexcept nogil:
    state.table.turn, state.table.kongs_this_turn = seat, 0
    state.table.seats[seat].last_discard = NOTHING
    while state.own[seat].passed_count:
        state.own[seat].passed_count -= 1
        state.own[seat].passed_tiles[state.own[seat].passed_count] = 0


cdef inline int finish_kong(
    const TableRules* rules, State* state, int verb, int discarder, Log* log
) except -1 nogil:
    pay_kong(rules, state, state.table.turn, verb, discarder, log)
    state.table.kongs_this_turn += 1
    return draw(rules, state, verb, log)
