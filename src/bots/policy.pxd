# The expert's choice: each move is worth the hand that it leaves, less the risk of its discard.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from bots.expert cimport Expert, average_gain, fan_of
from bots.network cimport logistic
from bots.plans cimport plainest_features
from bots.prospects cimport Decision, Prospect, hold, judge_hand, look_round
from bots.uses cimport read_table
from common.rules cimport FLY
from common.words cimport ONE, pop_bit
from readings.fan cimport AT_LAID_FLIES, AT_READY
from readings.features cimport put
from readings.groups cimport KONG, PUNG, Group, group_size, lay_down
from table.hands cimport give_up, take_in, tile_in
from table.moves cimport (
    ADDED_KONG, CLAIM_CHOW, CLAIM_KONG, CLAIM_PUNG, CONCEALED_KONG, DISCARD, LAY_FLY, PASS, READY,
    SWAP_CHOW, SWAP_PUNG, WIN, Move, set_of, tile_of, verb_of,
)
from table.rules cimport TableRules
from table.state cimport DECLARED, MOST_OPTIONS, Own, SeatView
from table.wins cimport situation_of


cdef enum:
    OUTS_TO_DECLARE = 4  # With fewer, the wait is worth improving.

cdef struct Weighed:
    float worth  # of the move
    float risk  # that another seat wins on its tile
    Prospect after  # the hand that it leaves; for a chow or a pung, after the best discard


cdef inline float chance_to_win(const Weighed* weighed) noexcept nogil:
    return (1 - weighed.risk) * logistic(weighed.after.win)


cdef inline float chance_to_shoot(const Weighed* weighed) noexcept nogil:
    return weighed.risk + (1 - weighed.risk) * logistic(weighed.after.shot)


cdef inline void take_risk(const Decision* decision, int tile, Weighed* weighed) noexcept nogil:
    weighed.risk = decision.outlook.risk[tile]
    weighed.worth = (1 - weighed.risk) * weighed.worth - decision.outlook.cost[tile]


cdef inline void make_set(Own* own, Move move, int offered) noexcept nogil:
    """As the claim or the kong leaves the hand, but for its caps, which hardly matter here."""
    cdef Group group = set_of(move)
    cdef int place
    if verb_of(move) == ADDED_KONG:
        give_up(own, group.kind)
        for place in range(own.tiles.set_count):
            if own.tiles.sets[place].form == PUNG and own.tiles.sets[place].kind == group.kind:
                own.tiles.sets[place].form = KONG
                return
    if verb_of(move) != CONCEALED_KONG:
        take_in(own, offered)
    for place in range(group_size(group)):
        give_up(own, tile_in(group, place))
    lay_down(&own.tiles, group)


cdef inline int weigh_discard(const Decision* decision, int tile, Weighed* weighed) except -1 nogil:
    judge_hand(decision, tile, decision.outlook.threats.expert.rules.seats - 1, &weighed.after)
    weighed.worth = weighed.after.worth
    take_risk(decision, tile, weighed)
    return 0


cdef inline int weigh_declaring(const Decision* decision, Weighed* weighed) except -1 nogil:
    """Adds what declaring ready gains over the same discard: its fan, against the freedom lost."""
    cdef const Expert* expert = decision.outlook.threats.expert
    cdef const SeatView* view = decision.outlook.threats.view
    cdef int fan = decision.survey.standing, declared = fan_of(
        expert, plainest_features(&decision.survey, True),
        decision.survey.situation | put(DECLARED, AT_READY),
    )
    cdef float gain = (
        average_gain(expert, &view.table, view.seat, declared, declared)
        - average_gain(expert, &view.table, view.seat, fan, fan)
    )
    cdef bint is_wide = weighed.after.outs >= OUTS_TO_DECLARE or fan < expert.rules.minimum
    weighed.worth += gain / 8 if gain > 0 and is_wide else <float>-0.05
    return 0


cdef inline int weigh_set(
    Decision* decision, Move move, uint64_t situation, Weighed* weighed
) except -1 nogil:
    """Of a claim, a kong, or a Fly laid down."""
    cdef const Expert* expert = decision.outlook.threats.expert
    cdef const SeatView* view = decision.outlook.threats.view
    cdef int verb = verb_of(move), tile = tile_of(move)
    cdef Own own = view.own
    cdef Weighed option
    cdef uint64_t discards
    if verb == LAY_FLY:
        give_up(&own, FLY)
        situation += put(1, AT_LAID_FLIES)
    else:
        make_set(&own, move, view.offered)
    hold(decision, &own, situation)
    if verb == CLAIM_CHOW or verb == CLAIM_PUNG:
        # The claimed kind is not thrown straight back, which some tables forbid.
        discards = own.hand.above[0] & ~(ONE << view.offered) or own.hand.above[0] or ONE << FLY
        weighed.worth = -INFINITY
        while discards:
            weigh_discard(decision, pop_bit(&discards), &option)
            if option.worth > weighed.worth:
                weighed[0] = option
        return 0
    judge_hand(decision, FLY, 0, &weighed.after)
    weighed.worth = weighed.after.worth
    if verb == ADDED_KONG:
        weighed.worth += expert.added_kong
        take_risk(decision, tile, weighed)
    elif verb != LAY_FLY:
        weighed.worth += expert.kong_of_discard if verb == CLAIM_KONG else expert.concealed_kong
    return 0


cdef inline bint is_always_taken(Move move) noexcept nogil:
    return verb_of(move) in (WIN, SWAP_CHOW, SWAP_PUNG)


cdef inline int weigh_moves(
    const Expert* expert, const SeatView* view, const Move* moves, int count, Weighed* weighed
) except -1 nogil:
    """Returns the index of the best. A win or a swap, which is always taken, is worth infinity."""
    cdef uint64_t situation = situation_of(expert.rules, &view.table, view.seat, 0)
    cdef int index, verb, seats = expert.rules.seats, best = 0
    cdef Decision decision
    read_table(&decision.outlook.threats, expert, view)
    look_round(&decision)
    hold(&decision, &view.own, situation)
    for index in range(count):
        verb, weighed[index].risk = verb_of(moves[index]), 0
        if verb == PASS:
            judge_hand(
                &decision, FLY, (view.seat + seats - 1 - view.table.turn) % seats,
                &weighed[index].after,
            )
            weighed[index].worth = weighed[index].after.worth
        elif verb == DISCARD or verb == READY:
            weigh_discard(&decision, tile_of(moves[index]), &weighed[index])
            if verb == READY:
                weigh_declaring(&decision, &weighed[index])
    for index in range(count):  # These survey other hands.
        if is_always_taken(moves[index]):
            weighed[index].worth = INFINITY
        elif verb_of(moves[index]) not in (PASS, DISCARD, READY):
            weigh_set(&decision, moves[index], situation, &weighed[index])
        if weighed[index].worth > weighed[best].worth:
            best = index
    return best


cdef inline int forced_move(const Move* moves, int count) noexcept nogil:
    """The index of a move that needs no thought, or -1."""
    cdef int index
    for index in range(count):
        if count == 1 or is_always_taken(moves[index]):
            return index
    return -1


cdef inline int choose_expert(
    const TableRules* rules, const SeatView* view, const Move* moves, int count, void* context
) except -1 nogil:
    cdef Weighed weighed[MOST_OPTIONS]
    cdef int forced = forced_move(moves, count)
    if forced >= 0:
        return forced
    return weigh_moves(<const Expert*>context, view, moves, count, weighed)
