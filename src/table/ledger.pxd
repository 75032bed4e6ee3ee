# Payments in 64 bits, from the prices that Python gave, and the end of a hand.
#
# With a log, nothing is priced here: see log.pxd.

from libc.stdint cimport int64_t, uint64_t

from common.locks cimport publish_over, published
from table.hands cimport flies_held
from table.log cimport EARNED_FOR_BONUS, EARNED_FOR_KONG, Event, Log, note_in_full
from table.moves cimport CLAIM_KONG, NO_MOVE
from table.rules cimport (
    AS_BYSTANDER, AS_SHOOTER, FOR_SELF_DRAW, PRICED_FAN, PRICED_LIMIT_HANDS, BonusPrice, TableRules,
    WinPrice, wind_of,
)
from table.state cimport MOST_SEATS, NOTHING, ROBBED_KONG, Shown, State, Win
from table.wins cimport fan_standing


cdef inline void transfer(State* state, int payer, int payee, uint64_t points) noexcept nogil:
    """Unsigned, because a long streak can pass 64 bits, and wrapping is then at least defined."""
    state.gains[payer] = <int64_t>(<uint64_t>state.gains[payer] - points)
    state.gains[payee] = <int64_t>(<uint64_t>state.gains[payee] + points)


cdef inline void collect_from_each(
    const TableRules* rules, State* state, int payee, int64_t points
) noexcept nogil:
    cdef int payer
    for payer in range(rules.seats):
        transfer(state, payer, payee, points)


cdef inline void pay_kong(
    const TableRules* rules, State* state, int seat, int verb, int discarder, Log* log
) noexcept nogil:
    cdef int payer
    if log:
        note_in_full(log, Event(EARNED_FOR_KONG, seat, NOTHING, discarder, verb, 0))
        return
    for payer in range(rules.seats):
        if payer == discarder:
            transfer(state, payer, seat, rules.prices.kong_from_discarder)
        else:
            transfer(state, payer, seat, rules.prices.kongs[verb - CLAIM_KONG])


cdef inline void pay_bonus(
    const TableRules* rules, State* state, int seat, int paid, bint dealt, Log* log
) noexcept nogil:
    """Pays for what the seat's bonus tiles earn beyond those in `paid`."""
    cdef const BonusPrice* price = rules.prices.bonus[wind_of(rules, &state.table, seat)]
    cdef int held = state.table.seats[seat].bonus
    while price.tiles:
        if not price.tiles & ~held and price.tiles & ~paid:
            if log:
                note_in_full(
                    log, Event(EARNED_FOR_BONUS, seat, NOTHING * dealt, NOTHING, held, paid)
                )
                return
            collect_from_each(rules, state, seat, price.dealt if dealt else price.later)
        price += 1


cdef inline int price_of(
    const TableRules* rules, int64_t fan, int limit_hands, WinPrice* price
) except -1 nogil:
    # A hand with limit hands always has the limit's fan.
    cdef int64_t row = PRICED_FAN + limit_hands - 1 if limit_hands else fan
    if row >= PRICED_FAN + (PRICED_LIMIT_HANDS if limit_hands else 0):
        return rules.ask_price(rules, fan, limit_hands, price)
    cdef TableRules* shared = <TableRules*>rules
    if published(&rules.known_prices[row]):
        price[0] = rules.win_prices[row]
        return 0
    rules.ask_price(rules, fan, limit_hands, price)
    if publish_over(&shared.claimed_prices[row], NULL, shared):
        shared.win_prices[row] = price[0]
        publish_over(&shared.known_prices[row], NULL, shared)
    return 0


cdef inline int liable_for(const TableRules* rules, const State* state, int seat) noexcept nogil:
    """The seat that pays for all of this seat's win, or NOTHING."""
    cdef const Shown* shown = &state.table.seats[seat]
    cdef const Win* win = &state.wins[seat]
    cdef int index
    if not rules.prices.paying_for_all.applies:
        return NOTHING
    if state.shooter == NOTHING:
        return shown.fed_by[shown.feeder_count - 1] if shown.feeder_count else NOTHING
    cdef bint fresh = (
        win.tile != NOTHING and not win.circumstances & ROBBED_KONG
        and state.table.tiles_left < rules.prices.paying_for_all.fresh_tile_draws
    )
    for index in range(state.table.discarded_count):
        fresh &= state.table.discarded[index] != win.tile
    for index in range(shown.feeder_count):
        if shown.fed_by[index] == state.shooter:
            return state.shooter
    return state.shooter if win.binds or fresh else NOTHING


cdef inline int pay_win(const TableRules* rules, State* state, int seat) except -1 nogil:
    cdef const Win* win = &state.wins[seat]
    cdef int payer, role, liable = liable_for(rules, state, seat)
    cdef uint64_t debt, streak = state.table.streak
    cdef WinPrice price
    price_of(rules, win.fan, win.limit_hands, &price)
    for payer in range(rules.seats):
        if payer == seat:
            continue
        role = AS_SHOOTER if payer == state.shooter else AS_BYSTANDER
        if state.shooter == NOTHING or win.shape & rules.prices.shapes_paid_as_self_draw:
            role = FOR_SELF_DRAW
        debt = price.plain[role]
        if payer == 0 or seat == 0:
            debt = price.with_dealer[role] + streak * price.per_streak[role]
        transfer(state, payer if liable == NOTHING else liable, seat, debt)
    return 0


cdef inline int compare_losers(const TableRules* rules, State* state) except -1 nogil:
    cdef int64_t fan[MOST_SEATS]
    cdef int seat, winner = state.winners[0], lower = NOTHING, higher = NOTHING
    if state.wins[winner].fan == rules.limit:
        return 0
    for seat in range(rules.seats):
        if seat != winner:
            fan[seat] = fan_standing(rules, state, seat)
            if lower == NOTHING or fan[seat] < fan[lower]:
                lower = seat
            if higher == NOTHING or fan[seat] >= fan[higher]:
                higher = seat
    if fan[lower] < rules.prices.losers_minimum <= fan[higher]:
        transfer(state, lower, higher, rules.prices.losers * (fan[higher] - fan[lower]))
    return 0


cdef inline int end_hand(const TableRules* rules, State* state, Log* log) except -1 nogil:
    """With the `winners` that the state has, each settled as if it were the only one."""
    cdef int seat, flies
    state.table.finished = True
    state.drawn = state.offered = state.table.offer = NOTHING
    state.pending = 0
    for seat in range(MOST_SEATS):
        state.option_count[seat], state.answers[seat] = 0, NO_MOVE
    if log or not rules.prices.fit:
        return 0
    for seat in range(state.winner_count):
        pay_win(rules, state, state.winners[seat])
    if state.winner_count == 1 and rules.prices.losers:
        compare_losers(rules, state)
    for seat in range(rules.seats):
        flies = flies_held(&state.own[seat]) + state.table.seats[seat].laid_flies
        collect_from_each(rules, state, seat, rules.prices.fly * flies)
    return 0


cdef inline int end_won(
    const TableRules* rules, State* state, int seat, int shooter, Log* log
) except -1 nogil:
    state.winner_count, state.winners[0], state.shooter = 1, seat, shooter
    return end_hand(rules, state, log)
