# Whether a seat has a win and what it is worth: its circumstances, handed to the scorer.

from libc.stdint cimport int64_t, uint64_t

from common.rules cimport FIRST_HONOUR, FLY
from common.words cimport ONE
from readings.fan cimport (
    AT_BONUS, AT_BONUS_REPLACEMENT, AT_DOOR, AT_DOUBLE_KONG, AT_FIRST_TURN, AT_FLIES_HELD,
    AT_KONG_REPLACEMENT, AT_LAID_FLIES, AT_LAST_TILE, AT_READY, AT_ROBBED_FLOWER, AT_ROBBED_KONG,
    AT_ROUND, AT_SEAT, AT_SEAT_WIND, AT_SELF_DRAW, Worth, best_worth, instant_worth,
)
from readings.features cimport AT_HONOURS, AT_SHAPE, AT_SIMPLES, AT_SUITS, field, put
from readings.groups cimport KONG, PUNG, Group, Tiles, lay_down, start_tiles
from readings.standing cimport pungs_at, standing_fan
from shanten.distance cimport is_win
from shanten.packing cimport add_tile
from simd.simd cimport PackedHand
from table.hands cimport flies_held
from table.moves cimport DISCARD, LAY_FLY
from table.rules cimport PayingForAll, TableRules, wind_of
from table.state cimport (
    BONUS_REPLACEMENT, DOUBLE_KONG, EIGHT_FLOWERS, FIRST_TURN, KONG_REPLACEMENT, LAST_TILE, NOTHING,
    ROBBED_FLOWER, ROBBED_KONG, SELF_DRAW, Public, Shown, State, Win,
)


cdef inline uint64_t winds_and_bonus(
    const TableRules* rules, const Public* table, int seat
) noexcept nogil:
    return (
        put(table.seats[seat].bonus, AT_BONUS) | put(seat, AT_SEAT) | put(table.round, AT_ROUND)
        | put(table.door, AT_DOOR) | put(wind_of(rules, table, seat), AT_SEAT_WIND)
    )


cdef inline uint64_t packed(int circumstances) noexcept nogil:
    return (
        put(circumstances & SELF_DRAW != 0, AT_SELF_DRAW)
        | put(circumstances & KONG_REPLACEMENT != 0, AT_KONG_REPLACEMENT)
        | put(circumstances & DOUBLE_KONG != 0, AT_DOUBLE_KONG)
        | put(circumstances & BONUS_REPLACEMENT != 0, AT_BONUS_REPLACEMENT)
        | put(circumstances & ROBBED_KONG != 0, AT_ROBBED_KONG)
        | put(circumstances & LAST_TILE != 0, AT_LAST_TILE)
        | put(circumstances & FIRST_TURN != 0, AT_FIRST_TURN)
        | put(circumstances & ROBBED_FLOWER != 0, AT_ROBBED_FLOWER)
    )


cdef inline uint64_t situation_of(
    const TableRules* rules, const Public* table, int seat, int circumstances
) noexcept nogil:
    """As `best_worth` takes it."""
    cdef const Shown* shown = &table.seats[seat]
    return (
        winds_and_bonus(rules, table, seat) | packed(circumstances)
        | put(shown.laid_flies, AT_LAID_FLIES) | put(shown.ready, AT_READY)
    )


cdef inline bint in_first_turn(
    const TableRules* rules, const Public* table, int seat
) noexcept nogil:
    cdef const Shown* shown = &table.seats[seat]
    cdef int other, index
    if shown.has_played or shown.set_count or shown.concealed_kongs or not table.tiles_left:
        return False
    for other in range(rules.seats):
        shown = &table.seats[other]
        if rules.play.claim_ends_first_turn and shown.set_count:
            return False
        if rules.play.kong_ends_first_turn:
            if shown.concealed_kongs:
                return False
            for index in range(shown.set_count):
                if shown.sets[index].form == KONG:
                    return False
    return True


cdef inline int judge_self_draw(const TableRules* rules, State* state) except -1 nogil:
    """Whether the seat in turn, which has drawn, has a complete hand. Fills in its Win."""
    cdef const Public* table = &state.table
    cdef int seat = table.turn, circumstances = SELF_DRAW
    # The counts alone refuse nearly every hand; the sets matter only where Fly are capped.
    if not is_win(rules.rules, &state.own[seat].hand, NULL):
        return 0
    if state.replacement == LAY_FLY:
        circumstances |= BONUS_REPLACEMENT
    elif state.replacement != NOTHING:
        circumstances |= KONG_REPLACEMENT | DOUBLE_KONG * (table.kongs_this_turn >= 2)
    circumstances |= LAST_TILE * (not table.tiles_left)
    circumstances |= FIRST_TURN * in_first_turn(rules, table, seat)
    state.wins[seat].tile, state.wins[seat].circumstances = state.drawn, circumstances
    return judge(rules, table, seat, &state.own[seat].tiles, &state.wins[seat])


cdef inline int judge_offered(const TableRules* rules, State* state, int seat) except -1 nogil:
    """Whether the tile on offer completes the seat's hand. Fills in its Win."""
    cdef const Public* table = &state.table
    cdef PackedHand hand = state.own[seat].hand
    cdef int circumstances = ROBBED_KONG
    add_tile(&hand, state.offered)
    if state.offered == FLY or not is_win(rules.rules, &hand, NULL):
        return 0
    if table.offer == DISCARD:
        circumstances = LAST_TILE * (not table.tiles_left)
        if not (table.discarded_count and rules.play.first_turn_from_dealer):
            circumstances |= FIRST_TURN * in_first_turn(rules, table, seat)
    cdef Tiles tiles = state.own[seat].tiles
    tiles.counts[state.offered] += 1
    state.wins[seat].tile, state.wins[seat].circumstances = state.offered, circumstances
    return judge(rules, table, seat, &tiles, &state.wins[seat])


cdef inline int judge(
    const TableRules* rules, const Public* table, int seat, const Tiles* tiles, Win* win
) except -1 nogil:
    """Fills in the rest of a Win that has its tile and circumstances; 0 if the hand is none."""
    cdef Worth worth
    if rules.ask_worth:
        return rules.ask_worth(rules, table, seat, tiles, win)
    cdef uint64_t situation = situation_of(rules, table, seat, win.circumstances)
    if not best_worth(rules.scorer, tiles, win.tile, situation, &worth):
        return 0
    win.fan, win.limit_hands, win.binds = worth.fan, worth.limit_hands, False
    win.shape = <int>(worth.features >> AT_SHAPE)
    if rules.prices.paying_for_all.applies and not win.circumstances & SELF_DRAW:
        win.binds = winning_tile_binds(rules, table, seat, win.tile, worth.features)
    return 1


cdef inline int judge_instant(
    const TableRules* rules, const State* state, int seat, int circumstances, Win* win
) except -1 nogil:
    """Whether the seat has a win that needs no shape."""
    cdef Worth worth
    cdef uint64_t situation = winds_and_bonus(rules, &state.table, seat) | packed(circumstances)
    situation |= put(flies_held(&state.own[seat]), AT_FLIES_HELD)
    if circumstances & ROBBED_FLOWER:
        situation |= put(EIGHT_FLOWERS, AT_BONUS)
    if not instant_worth(rules.scorer, situation, &worth):
        return 0
    win[0] = Win(
        fan=worth.fan, limit_hands=worth.limit_hands, shape=0, tile=NOTHING,
        circumstances=circumstances, binds=False,
    )
    return 1


cdef inline int64_t fan_standing(
    const TableRules* rules, const State* state, int seat
) except -1 nogil:
    """What a loser has."""
    cdef uint64_t situation = winds_and_bonus(rules, &state.table, seat)
    situation |= put(state.table.seats[seat].laid_flies, AT_LAID_FLIES)
    return standing_fan(rules.scorer, &state.own[seat].tiles, situation)


cdef inline int shown_pungs(const Shown* shown, int honour) noexcept nogil:
    cdef int index, pungs = 0
    for index in range(shown.set_count):
        pungs += shown.sets[index].kind == honour
    return pungs


cdef inline int feeding_binds(
    const TableRules* rules, const Public* table, int seat, int tile
) except -1 nogil:
    """Whether one who gives the seat a new pung of this tile may have to pay for all."""
    cdef const Shown* shown = &table.seats[seat]
    cdef uint64_t kinds = 0
    cdef int index
    cdef Tiles tiles
    if not rules.prices.paying_for_all.applies or tile < FIRST_HONOUR:
        return 0
    start_tiles(&tiles)
    for index in range(shown.set_count):
        kinds |= ONE << shown.sets[index].kind
        lay_down(&tiles, shown.sets[index])
    for index in range(2):
        if rules.prices.paying_for_all.last_pungs[index] & ~kinds == ONE << tile:
            return 1
    cdef uint64_t situation = winds_and_bonus(rules, table, seat)
    if kinds >> tile & 1 or standing_fan(rules.scorer, &tiles, situation) >= rules.limit:
        return 0
    lay_down(&tiles, Group(PUNG, tile, 0, True))
    return standing_fan(rules.scorer, &tiles, situation) >= rules.limit


cdef inline int winning_tile_binds(
    const TableRules* rules, const Public* table, int seat, int tile, uint64_t features
) except -1 nogil:
    cdef const PayingForAll* binding = &rules.prices.paying_for_all
    cdef const Shown* shown = &table.seats[seat]
    if shown.set_count >= binding.warning_sets and not field(features, AT_HONOURS, 1):
        if binding.full_flush and field(features, AT_SUITS, 3) == 1:
            return 1
        if binding.all_terminals and not field(features, AT_SIMPLES, 1):
            return 1
    if tile < FIRST_HONOUR:
        return 0
    # The winning tile is a real copy, so the seat has no concealed kong of it.
    cdef int pungs = field(features, pungs_at(tile), 3)
    return pungs > shown_pungs(shown, tile) and feeding_binds(rules, table, seat, tile)
