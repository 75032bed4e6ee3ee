# Which moves are open: to the seat in turn, and to the others when a tile is offered.
#
# Each move that a seat has the tiles for is judged once. It is listed, or else the rule against it
# goes into the log, for the refusal.

from libc.stdint cimport uint8_t, uint64_t

from common.rules cimport COPIES, FIRST_HONOUR, FLY, RANKS, ROW_BYTES
from common.words cimport ONE, pop_bit
from readings.groups cimport CHOW, KONG, PUNG, Group, face, starts_chow
from shanten.distance cimport shanten_of
from shanten.packing cimport add_tile, remove_tile
from simd.simd cimport PackedHand
from table.hands cimport count_faces, tile_in, tiles_held, waits_without
from table.log cimport (
    ALLOWED, CHOW_FROM, DECLARE_READY, DISCARDED_TILE, DRAW_FIRST, EMPTY_WALL, FIFTH_COPY,
    FLY_AS_BONUS, FLY_CLAIM, FLY_DISCARD, KONG_FROM_LEFT, LAST_DISCARD_CLAIMS, LOCKED, MINIMUM,
    NOT_READY, NOTHING_OFFERED, OUT_OF_PLAY, PASSED_TILE, PASSED_WIN, ROBBING, SWAP_CALLING,
    TWO_FLY_PUNG, WIN_AFTER_EXPOSED_KONG, Denials, Log, deny,
)
from table.moves cimport (
    ADDED_KONG, CLAIM_CHOW, CLAIM_KONG, CLAIM_PUNG, CONCEALED_KONG, DISCARD, LAY_FLY, LAY_FLY_MOVE,
    NO_MOVE, ONE_FLY, PASS, PASS_MOVE, READY, SWAP_CHOW, TWO_FLIES, WIN, WIN_MOVE, Move, claim_of,
    fly_count, move_of, set_of, stood_for, tile_of, verb_of,
)
from table.rules cimport TableRules, seat_after
from table.state cimport MOST_SEATS, NOTHING, SELF_DRAW, Own, Public, Shown, State, has_option
from table.wins cimport judge_offered, judge_self_draw


cdef inline void ask_nobody(State* state) noexcept nogil:
    cdef int seat
    state.pending = 0
    for seat in range(MOST_SEATS):
        state.first_option[seat] = state.option_count[seat] = 0
        state.answers[seat] = NO_MOVE


cdef inline void rule_on(
    State* state, Denials* denials, int seat, Move move, int rule
) noexcept nogil:
    if not rule:
        state.options[state.first_option[seat] + state.option_count[seat]] = move
        state.option_count[seat] += 1
    elif denials:
        deny(denials, seat, move, rule)


cdef inline int ask_seat_in_turn(const TableRules* rules, State* state, Log* log) except -1 nogil:
    """Leaves the table waiting for the seat in turn."""
    cdef Denials* denials = &log.in_turn if log else NULL
    cdef int seat = state.table.turn
    ask_nobody(state)
    state.pending = 1 << seat
    if denials:
        denials.count = 0
    if state.drawn != NOTHING and judge_self_draw(rules, state):
        rule_on(state, denials, seat, WIN_MOVE, against_win(rules, state, seat))
    list_own_sets(rules, state, denials)
    list_discards(rules, state, denials)
    return 0


cdef inline void list_own_sets(
    const TableRules* rules, State* state, Denials* denials
) noexcept nogil:
    """The kongs, the laying of a Fly and the swaps that the seat has the tiles for."""
    cdef int index, seat = state.table.turn
    cdef const Own* own = &state.own[seat]
    cdef const Shown* shown = &state.table.seats[seat]
    cdef uint64_t fours = own.hand.above[COPIES - 1]
    cdef Group group
    cdef Move swap
    while fours:
        rule_on_own_set(rules, state, denials, move_of(CONCEALED_KONG, pop_bit(&fours), 0))
    for index in range(shown.set_count):
        group = shown.sets[index]
        if group.form == PUNG and not group.flies and own.tiles.counts[group.kind]:
            rule_on_own_set(rules, state, denials, move_of(ADDED_KONG, group.kind, 0))
    if own.hand.flies:
        rule_on_own_set(rules, state, denials, LAY_FLY_MOVE)
    for index in range(shown.set_count if own.tiles.in_sets[FLY] else 0):
        group = shown.sets[index]
        swap = move_of(SWAP_CHOW + group.form - CHOW, group.kind, group.flies)
        if group.flies and own.tiles.counts[stood_for(group)] and not has_option(state, seat, swap):
            rule_on_own_set(rules, state, denials, swap)


cdef inline void rule_on_own_set(
    const TableRules* rules, State* state, Denials* denials, Move move
) noexcept nogil:
    cdef int rule = against_verb_in_turn(rules, state, verb_of(move))
    rule_on(state, denials, state.table.turn, move, rule or against_own_set(rules, state, move))


cdef inline int against_own_set(
    const TableRules* rules, const State* state, Move move
) noexcept nogil:
    cdef const Shown* shown = &state.table.seats[state.table.turn]
    cdef int index, verb = verb_of(move)
    cdef PackedHand hand
    if verb == LAY_FLY:
        return ALLOWED
    if verb == ADDED_KONG or verb == CONCEALED_KONG:
        # A kong would make a Fly in another of the seat's sets a fifth copy.
        for index in range(0 if rules.play.fifth_copy else shown.set_count):
            if shown.sets[index].flies and stood_for(shown.sets[index]) == tile_of(move):
                return FIFTH_COPY
        return ALLOWED
    hand = state.own[state.table.turn].hand
    remove_tile(&hand, stood_for(set_of(move)))
    add_tile(&hand, FLY)
    return ALLOWED if may_discard(&hand, just_called(rules, state)) else SWAP_CALLING


cdef inline void list_discards(
    const TableRules* rules, State* state, Denials* denials
) noexcept nogil:
    cdef int tile, rule, seat = state.table.turn
    cdef Own* own = &state.own[seat]
    cdef bint locked = state.table.seats[seat].ready, near
    cdef uint64_t held = tiles_held(&own.hand), tiles = held
    cdef uint64_t allowed = may_discard(&own.hand, just_called(rules, state))
    if locked:
        allowed = ONE << state.drawn if state.drawn != NOTHING else 0
    elif rules.play.declare_ready:
        near = shanten_of(rules.rules, &own.hand, NULL, rules.rules.shapes) <= 0
        while tiles:
            tile = pop_bit(&tiles)
            rule = against_discard(allowed, tile, locked)
            if not rule and not (near and waits_without(rules, own, tile)):
                rule = NOT_READY
            rule_on(state, denials, seat, move_of(READY, tile, 0), rule)
    cdef Move* option = state.options + state.option_count[seat]
    tiles = held & allowed
    while tiles:
        option[0] = move_of(DISCARD, pop_bit(&tiles), 0)
        option += 1
    state.option_count[seat] = option - state.options
    tiles = held & ~allowed if denials else 0
    while tiles:
        tile = pop_bit(&tiles)
        deny(denials, seat, move_of(DISCARD, tile, 0), against_discard(allowed, tile, locked))


cdef inline int against_discard(uint64_t allowed, int tile, bint locked) noexcept nogil:
    if allowed >> tile & 1:
        return ALLOWED
    return LOCKED if locked else FLY_DISCARD if tile == FLY else SWAP_CALLING


cdef inline uint64_t may_discard(const PackedHand* hand, uint64_t called) noexcept nogil:
    """A Fly goes only when the concealed tiles are all Fly."""
    return hand.above[0] & ~called if hand.above[0] else tiles_held(hand)


cdef inline uint64_t just_called(const TableRules* rules, const State* state) noexcept nogil:
    """The kinds that the seat in turn may not discard, because of the set that it just claimed."""
    cdef const Public* table = &state.table
    cdef const Shown* shown = &table.seats[table.turn]
    if state.drawn != NOTHING or rules.play.swap_calling:
        return 0
    return called_kinds(shown.sets[shown.set_count - 1], table.discarded[table.discarded_count - 1])


cdef inline uint64_t called_kinds(Group group, int claimed) noexcept nogil:
    """The claimed kind, and any other that would have made a chow with the same two tiles."""
    if group.form == CHOW and claimed == group.kind and claimed % RANKS < RANKS - 3:
        return ONE << claimed | ONE << claimed + 3
    if group.form == CHOW and claimed == group.kind + 2 and group.kind % RANKS:
        return ONE << claimed | ONE << claimed - 3
    return ONE << claimed


cdef inline int against_verb_in_turn(
    const TableRules* rules, const State* state, int verb
) noexcept nogil:
    """What forbids the seat in turn every move of a verb, whatever it holds."""
    cdef bint replaced = verb == ADDED_KONG or verb == CONCEALED_KONG or verb == LAY_FLY
    if CLAIM_CHOW <= verb <= CLAIM_KONG or verb == PASS:
        return NOTHING_OFFERED
    if verb == LAY_FLY and not rules.play.fly_as_bonus:
        return FLY_AS_BONUS
    if verb == READY and not rules.play.declare_ready:
        return DECLARE_READY
    if state.table.seats[state.table.turn].ready and verb != WIN and verb != DISCARD:
        return LOCKED
    if state.drawn == NOTHING and (verb == WIN or replaced):
        return DRAW_FIRST
    return EMPTY_WALL if replaced and not state.table.tiles_left else ALLOWED


cdef inline int against_verb_on_offer(
    const TableRules* rules, const Public* table, int seat, int verb, Move offer, int giver
) noexcept nogil:
    """What forbids a seat every chow, pung, kong or win with this tile, whatever it holds."""
    cdef bint from_left = seat_after(rules, giver, 1) == seat
    if verb_of(offer) != DISCARD:
        return ALLOWED if verb == WIN else ROBBING
    if tile_of(offer) == FLY:
        return FLY_CLAIM
    if verb == CLAIM_CHOW:
        if not (from_left if rules.play.chow_from_left else seat_after(rules, seat, 1) == giver):
            return CHOW_FROM
    elif verb == CLAIM_KONG and from_left and not rules.play.kong_from_left:
        return KONG_FROM_LEFT
    return LOCKED if table.seats[seat].ready and verb != WIN else ALLOWED


cdef inline int against_win(const TableRules* rules, const State* state, int seat) noexcept nogil:
    cdef bint self_draw = state.wins[seat].circumstances & SELF_DRAW
    if state.own[seat].passed_waits and (rules.play.passed_win_bars_self_draws or not self_draw):
        return PASSED_WIN
    if self_draw and state.replacement == CLAIM_KONG and not rules.play.win_after_exposed_kong:
        return WIN_AFTER_EXPOSED_KONG
    return ALLOWED if state.wins[seat].fan >= rules.minimum else MINIMUM


cdef inline int list_barred(
    const TableRules* rules, const Own* own, const Shown* shown, int verb, uint8_t* tiles
) noexcept nogil:
    """The kinds on which a seat may not now WIN or CLAIM_PUNG, and how many they are."""
    cdef int index, count = 0, own_discard = NOTHING
    if rules.play.own_discard_is_barred:
        own_discard = shown.last_discard
    if rules.play.passed_tile_bars_win if verb == WIN else rules.play.passed_tile_bars_pung:
        for index in range(own.passed_count):
            if own.passed_tiles[index] != own_discard:
                tiles[count] = own.passed_tiles[index]
                count += 1
    tiles[count] = own_discard
    return count + (own_discard != NOTHING)


cdef inline int against_offered_tile(
    const TableRules* rules, const State* state, int seat, int verb
) noexcept nogil:
    cdef const Shown* shown = &state.table.seats[seat]
    cdef uint8_t barred[ROW_BYTES]
    cdef int index
    for index in range(list_barred(rules, &state.own[seat], shown, verb, barred)):
        if barred[index] == state.offered:
            if rules.play.own_discard_is_barred and shown.last_discard == state.offered:
                return DISCARDED_TILE
            return PASSED_TILE
    return ALLOWED


cdef inline int ask_opponents(const TableRules* rules, State* state, Log* log) except -1 nogil:
    """Leaves the table waiting for each seat that may take the tile; there may be none."""
    cdef Denials* denials = &log.on_offer if log else NULL
    cdef bint complete, concealed = state.table.offer == CONCEALED_KONG
    cdef int robbers = rules.play.shapes_that_rob_concealed_kongs, step, seat, rule, listed = 0
    ask_nobody(state)
    if denials:
        denials.count = 0
    if concealed and not robbers:
        return 0
    for step in range(1, rules.seats):
        seat = seat_after(rules, state.table.turn, step)
        state.first_option[seat] = listed
        complete = judge_offered(rules, state, seat)
        if complete and (not concealed or state.wins[seat].shape & robbers):
            rule = against_offered_tile(rules, state, seat, WIN) or against_win(rules, state, seat)
            rule_on(state, denials, seat, WIN_MOVE, rule)
        if state.table.offer == DISCARD and state.offered != FLY:
            list_chows(rules, state, denials, seat)
            list_pungs_and_kong(rules, state, denials, seat)
        if state.option_count[seat] or state.table.ask_everyone:
            rule_on(state, denials, seat, PASS_MOVE, ALLOWED)
            state.pending |= 1 << seat
        listed += state.option_count[seat]
    return 0


cdef inline bint may_claim(
    const TableRules* rules, const State* state, int seat, int verb
) noexcept nogil:
    cdef Move offer = move_of(DISCARD, state.offered, 0)
    return not against_verb_on_offer(rules, &state.table, seat, verb, offer, state.table.turn)


cdef inline void list_chows(
    const TableRules* rules, State* state, Denials* denials, int seat
) noexcept nogil:
    cdef const PackedHand* hand = &state.own[seat].hand
    cdef int low, place, tile = state.offered
    cdef uint64_t held = hand.above[0] | ONE << tile
    if tile >= FIRST_HONOUR or not may_claim(rules, state, seat, CLAIM_CHOW):
        return
    for low in range(max(tile - 2, 0), tile + 1):
        if held >> low & 7 == 7 and starts_chow(low):
            rule_on_claim(rules, state, denials, seat, Group(CHOW, low, 0, True))
    for low in range(max(tile - 2, 0), tile + 1 if hand.flies else 0):
        if starts_chow(low):
            for place in range(2, -1, -1):
                if low + place != tile and (held >> low | 1 << place) & 7 == 7:
                    rule_on_claim(rules, state, denials, seat, Group(CHOW, low, 1 << place, True))


cdef inline void list_pungs_and_kong(
    const TableRules* rules, State* state, Denials* denials, int seat
) noexcept nogil:
    cdef const PackedHand* hand = &state.own[seat].hand
    cdef int tile = state.offered, alike = state.own[seat].tiles.counts[tile]
    if alike + hand.flies < 2:
        return
    if may_claim(rules, state, seat, CLAIM_PUNG):
        if alike >= 2:
            rule_on_claim(rules, state, denials, seat, Group(PUNG, tile, 0, True))
        if alike and hand.flies:
            rule_on_claim(rules, state, denials, seat, Group(PUNG, tile, ONE_FLY, True))
        if hand.flies >= 2:
            rule_on_claim(rules, state, denials, seat, Group(PUNG, tile, TWO_FLIES, True))
    if alike == COPIES - 1 and may_claim(rules, state, seat, CLAIM_KONG):
        rule_on_claim(rules, state, denials, seat, Group(KONG, tile, 0, True))


cdef inline void rule_on_claim(
    const TableRules* rules, State* state, Denials* denials, int seat, Group group
) noexcept nogil:
    rule_on(state, denials, seat, claim_of(group), against_claim(rules, state, seat, group))


cdef inline int against_claim(
    const TableRules* rules, const State* state, int seat, Group group
) noexcept nogil:
    cdef int place, rule, tile = state.offered
    cdef PackedHand hand
    if not state.table.tiles_left:
        if not rules.play.last_discard_claims:
            return LAST_DISCARD_CLAIMS
        if group.form == KONG:
            return EMPTY_WALL
    if group.form == PUNG:
        rule = against_offered_tile(rules, state, seat, CLAIM_PUNG)
        if rule:
            return rule
    if group.form != KONG and not rules.play.swap_calling:
        hand = state.own[seat].hand
        add_tile(&hand, tile)
        for place in range(3):
            remove_tile(&hand, tile_in(group, place))
        if not may_discard(&hand, called_kinds(group, tile)):
            return SWAP_CALLING
    if not rules.rules.supply[stood_for(group)]:
        return OUT_OF_PLAY
    if group.flies == TWO_FLIES and not rules.play.two_fly_pung:
        return TWO_FLY_PUNG
    if rules.play.fifth_copy or within_copies(&state.own[seat], tile, group):
        return ALLOWED
    return FIFTH_COPY


cdef inline bint within_copies(const Own* own, int claimed, Group group) noexcept nogil:
    cdef uint8_t faces[ROW_BYTES]
    cdef int place
    count_faces(own, faces)
    faces[claimed] += 1
    faces[stood_for(group)] += fly_count(group)
    for place in range(3):
        if own.tiles.counts[face(group, place)] + faces[face(group, place)] > COPIES:
            return False
    return True
