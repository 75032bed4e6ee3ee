# What a hand of 3k+1 tiles can expect from the rest of the play, in units of Expert.scale.
#
# It is a sum of stakes, each times a chance. The stakes follow from the rules: what each tier of
# win pays over the one below, what staying concealed adds, what kongs may pay, and what another
# seat's win costs. A network gives the chances, as corrections to a rough guess from the routes.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from bots.expert cimport Expert, average_gain, fan_of
from bots.network cimport apply_network, clipped, logistic, quick_exp, quick_log
from bots.plans cimport ANY_SHAPE, BASE, TIERS, Survey, find_tiers, plainest_features, take_survey
from bots.routes cimport FAR, Route, Supply
from bots.threats cimport CAN_WIN, UNDER_MINIMUM, Threats, centrality, wait_chance
from common.rules cimport FIRST_HONOUR, FLY, KINDS, RANKS
from common.words cimport ONE, count_bits, pop_bit
from readings.fan cimport AT_FLIES_HELD, AT_SELF_DRAW
from readings.features cimport AT_CLAIMED, field, put
from readings.groups cimport PUNG, Group
from shanten.packing cimport remove_tile
from simd.simd cimport PackedHand
from table.rules cimport TableRules, seat_after, wind_of
from table.state cimport Own, Public


cdef extern from * nogil:
    const uint64_t STARTS_CHOW "UINT64_C(0x1FCFE7F)"  # the kinds from one to seven
    const uint64_t HONOUR_KINDS "UINT64_C(0x3F8000000)"

cdef enum:  # The stakes after those of the tiers.
    IF_CONCEALED = TIERS, BY_KONGS, TO_OTHERS, BY_SPEED, STAKES

cdef enum:  # The network's other outputs, padded for the vector unit.
    TO_WIN = STAKES, TO_SHOOT, HAND_OUTPUTS = 16

cdef enum:  # Where each part of the inputs starts.
    OF_TABLE = 0
    OF_HOLDING = 10
    OF_HAND = 20
    OF_MOVE = 39
    OF_TIERS = 45
    HAND_INPUTS = OF_TIERS + 4 * TIERS
    HAND_UNITS = 32

cdef struct Prospect:
    float inputs[HAND_INPUTS]
    float guesses[STAKES]  # log odds
    float stakes[STAKES]
    float worth
    float win, shot  # the log odds that it wins, and that it later gives the winning tile
    int outs  # the copies that win at once

cdef struct Outlook:
    # What all the hands of one decision have in common.
    Threats threats
    float risk[FLY + 1]  # the chance that somebody wins on each kind held
    float cost[FLY + 1]  # that, times what it would cost
    Supply supply
    Survey survey
    Prospect shared


cdef inline void weigh_risks(Outlook* outlook) noexcept nogil:
    cdef const Threats* threats = &outlook.threats
    cdef uint64_t kinds = threats.view.own.hand.above[0] | ONE << FLY
    cdef int kind, seat
    cdef float chance
    while kinds:
        kind = pop_bit(&kinds)
        outlook.risk[kind] = outlook.cost[kind] = 0
        for seat in range(threats.expert.rules.seats):
            if seat != threats.view.seat and threats.of[seat].stages[CAN_WIN] > <float>0.01:
                chance = threats.of[seat].stages[CAN_WIN] * wait_chance(threats, seat, kind)
                chance *= 1 - outlook.risk[kind]
                outlook.risk[kind] += chance
                outlook.cost[kind] += chance * threats.of[seat].as_shooter


cdef inline void look_round(Outlook* outlook) noexcept nogil:
    """Describes the table, from the threats."""
    cdef const Threats* threats = &outlook.threats
    cdef const Expert* expert = threats.expert
    cdef const Public* table = &threats.view.table
    cdef float* inputs = outlook.shared.inputs + OF_TABLE
    cdef float ready = 0, readiest = 0, near = 0, cost = 0, weights = 0, weight
    cdef int seat, seats = expert.rules.seats
    weigh_risks(outlook)
    for seat in range(seats):
        if seat != threats.view.seat:
            weight = threats.of[seat].stages[CAN_WIN]
            ready += weight
            readiest = max(readiest, weight)
            near += threats.of[seat].stages[UNDER_MINIMUM + 1]
            weight += <float>0.1 / (1 + threats.of[seat].shortfall)
            cost += weight * threats.of[seat].otherwise
            weights += weight
    outlook.shared.stakes[TO_OTHERS] = -2 * cost / weights
    outlook.shared.stakes[BY_SPEED] = cost / weights
    inputs[0] = threats.turns / 8
    inputs[1] = table.tiles_left * <float>0.08 / seats
    inputs[2] = 2 / (1 + <float>table.tiles_left / seats)
    inputs[3] = ready
    inputs[4] = readiest
    inputs[5] = near
    inputs[6] = expert.deal_steps / 2 - 2
    inputs[7] = threats.unseen[FLY] * <float>0.25
    inputs[8] = threats.view.own.passed_waits != 0
    inputs[9] = expert.rules.minimum > 0


cdef inline float prize_of(
    const Threats* threats, int fan, int by_self_draw, const float* bonus_to_come
) noexcept nogil:
    """The gain from a win of so many fan, before the bonus tiles that may yet come."""
    cdef float prize = 0
    cdef int more
    for more in range(3 if fan >= 0 else 0):
        prize += bonus_to_come[more] * average_gain(
            threats.expert, &threats.view.table, threats.view.seat, fan + more,
            fan + more + by_self_draw,
        )
    return prize


cdef inline int hold(Outlook* outlook, const Own* own, uint64_t situation) except -1 nogil:
    """Surveys a hand, whose discards are then to be judged."""
    cdef const Threats* threats = &outlook.threats
    cdef const Expert* expert = threats.expert
    cdef const Public* table = &threats.view.table
    cdef Survey* survey = &outlook.survey
    cdef float* inputs = outlook.shared.inputs + OF_HOLDING
    cdef float* stakes = outlook.shared.stakes
    cdef float bonus_to_come[3]
    cdef float prizes[TIERS]
    cdef uint64_t features, self_draw = put(1, AT_SELF_DRAW)
    cdef int seat, tier, fan, by_self_draw, flies = own.hand.flies
    cdef int bonus = expert.scoring_bonus[wind_of(expert.rules, table, threats.view.seat)]
    outlook.supply.unseen, outlook.supply.kinds = threats.unseen, expert.rules.rules.kinds
    outlook.supply.by_pung, outlook.supply.by_chow = expert.by_pung, expert.by_chow
    # A Fly may fill any place, so with some in hand every tile is easier to come by.
    outlook.supply.by_fly = flies / (flies + <float>3)
    outlook.supply.per_copy = (1 - outlook.supply.by_fly) * count_bits(
        outlook.supply.kinds
    ) / max(threats.pool, 1)
    situation |= put(flies + own.tiles.in_sets[FLY], AT_FLIES_HELD)
    take_survey(survey, expert, &outlook.supply, own, situation)

    for seat in range(expert.rules.seats):
        bonus &= ~table.seats[seat].bonus
    cdef float expected = count_bits(bonus) * min(
        <float>(survey.lack - flies + 2) / (table.tiles_left + 1), <float>1 / expert.rules.seats
    )
    bonus_to_come[0] = quick_exp(-expected)
    bonus_to_come[1] = bonus_to_come[0] * expected
    bonus_to_come[2] = max(1 - bonus_to_come[0] - bonus_to_come[1], 0)
    features = plainest_features(survey, True)
    by_self_draw = fan_of(expert, features, situation | self_draw) - survey.standing
    for tier in range(TIERS):
        prizes[tier] = prize_of(threats, survey.fan[tier], by_self_draw, bonus_to_come)
        stakes[tier] = 2 * (prizes[tier] - (prizes[tier - 1] if tier else 0))
    stakes[IF_CONCEALED] = 0
    if not field(survey.declared, AT_CLAIMED, 3):
        features = plainest_features(survey, False)
        fan = fan_of(expert, features, situation)
        stakes[IF_CONCEALED] = 2 * (
            prize_of(
                threats, fan, fan_of(expert, features, situation | self_draw) - fan, bonus_to_come
            ) - prize_of(threats, survey.standing, by_self_draw, bonus_to_come)
        )
    cdef float unit = prizes[BASE] + <float>1e-3
    inputs[0] = flies * <float>0.5
    inputs[1] = own.tiles.set_count * <float>0.33
    inputs[2] = not field(survey.declared, AT_CLAIMED, 3)
    inputs[3] = table.seats[threats.view.seat].bonus == 0
    inputs[4] = expected
    inputs[5] = min(survey.fan[BASE] - survey.standing, 4) * <float>0.5
    inputs[6] = clipped(quick_log(unit / (stakes[BY_SPEED] + <float>1e-3)) - 1, -2, 2)
    inputs[7] = clipped(prizes[BASE + 2] / unit - 1, 0, 4) / 2
    inputs[8] = clipped(stakes[IF_CONCEALED] / unit, 0, 2)
    inputs[9] = survey.sets == 0
    return 0


cdef inline int copies_of(const Threats* threats, uint64_t kinds) noexcept nogil:
    cdef int copies = 0
    while kinds:
        copies += threats.unseen[pop_bit(&kinds)]
    return copies


cdef inline uint64_t chowable(uint64_t held) noexcept nogil:
    """The kinds that make a chow with two of these."""
    return (
        held >> 1 & held >> 2 & STARTS_CHOW | (held & held >> 2 & STARTS_CHOW) << 1
        | (held & held >> 1 & STARTS_CHOW) << 2
    )


cdef inline float describe_tier(
    const Threats* threats, const Route* route, const PackedHand* hand, float* inputs
) noexcept nogil:
    """Returns the rough log odds of such a win."""
    cdef const Expert* expert = threats.expert
    cdef uint64_t kinds = route.tiles
    cdef int steps = max(route.lack - hand.flies, 1), kind
    cdef uint64_t from_any = kinds if steps == 1 else hand.above[0 if hand.flies else 1]
    cdef uint64_t from_one = chowable(hand.above[0]) & ~from_any
    cdef float outs = threats.unseen[FLY], breadth, guess = -9
    if route.lack < FAR:
        while kinds:
            kind = pop_bit(&kinds)
            outs += threats.unseen[kind] * (1 + expert.thrown[kind] * (
                <int>(from_any >> kind & 1) * (expert.rules.seats - 1) + <int>(from_one >> kind & 1)
            ))
        outs *= <float>(25 if steps == 1 else 50) / (threats.pool + 1)
        breadth = (outs / 2 if steps == 1 else route.nearest) + <float>0.04 * route.further
        guess = <float>0.6 * quick_log(breadth + <float>1e-4) - <float>1.8 * steps + <float>0.1
    inputs[0] = clipped(guess, -9, 2) / 3 + 1
    inputs[1] = steps == 1
    inputs[2] = min(steps, 7) * <float>0.33 - 1
    inputs[3] = quick_log(1 + outs) / 2 - 1 if route.lack < FAR else -1
    return guess


cdef inline void describe_outs(
    const Threats* threats, uint64_t kinds, float* inputs
) noexcept nogil:
    """How many they are, and what hints at whether other seats keep them or let them go."""
    cdef float copies = 0, central = 0, passed = 0
    cdef float honours = copies_of(threats, kinds & HONOUR_KINDS)
    cdef int kind
    while kinds:
        kind = pop_bit(&kinds)
        copies += threats.unseen[kind]
        central += threats.unseen[kind] * centrality(kind)
        passed += threats.unseen[kind] * threats.passed[kind]
    inputs[0] = quick_log(1 + copies) - 2
    inputs[1] = 2 * central / max(copies, 1) - 1
    inputs[2] = 2 * passed / max(copies, 1)
    inputs[3] = 2 * honours / max(copies, 1)


cdef inline void describe_hand(
    const Outlook* outlook, const PackedHand* hand, const Route* tiers, Prospect* prospect
) noexcept nogil:
    cdef const Threats* threats = &outlook.threats
    cdef const Expert* expert = threats.expert
    cdef const Own* own = outlook.survey.own
    cdef float* inputs = prospect.inputs + OF_HAND
    cdef uint64_t held = hand.above[0], kinds = held
    cdef uint64_t runs = held & held >> 1 & held >> 2 & STARTS_CHOW
    cdef uint64_t loose = held & ~hand.above[1] & ~(runs | runs << 1 | runs << 2)
    cdef const Route* main = &tiers[BASE if tiers[BASE].lack < FAR else ANY_SHAPE]
    cdef float total = 0, least = 1, of_loose = 0, kongs
    cdef int kind, index
    cdef Group group
    while kinds:
        kind = pop_bit(&kinds)
        total += outlook.risk[kind]
        least = min(least, outlook.risk[kind])
        of_loose += outlook.risk[kind] * (loose >> kind & 1)
    kongs = copies_of(threats, hand.above[2]) * (expert.concealed_kong + expert.kong_of_discard)
    kongs += count_bits(hand.above[3]) * 4 * expert.concealed_kong
    for index in range(own.tiles.set_count):
        group = own.tiles.sets[index]
        if group.form == PUNG:
            kongs += expert.added_kong * (
                threats.unseen[group.kind] // (1 + group.flies) + 4 * (held >> group.kind & 1)
            )
    prospect.stakes[BY_KONGS] = kongs / 2
    inputs[0] = 10 * total / max(count_bits(held), 1)
    inputs[1] = 10 * least if held else 0
    inputs[2] = 5 * of_loose
    inputs[3] = count_bits(hand.above[2]) * <float>0.5
    inputs[4] = count_bits(hand.above[1] & ~hand.above[2]) * <float>0.33
    inputs[5] = count_bits(held & ~hand.above[1] & HONOUR_KINDS) * <float>0.33
    inputs[6] = copies_of(threats, main.tiles & hand.above[1]) * <float>0.2
    inputs[7] = copies_of(threats, main.tiles & chowable(held)) * <float>0.08
    inputs[8] = count_bits(tiers[ANY_SHAPE].tiles) == 1
    inputs[9] = tiers[BASE].lack - hand.flies == 2
    inputs[10] = quick_log(1 + main.nearest) / 3 - 1
    inputs[11] = quick_log(1 + main.further) / 3 - 1
    inputs[12] = quick_log(1 + tiers[ANY_SHAPE].further) / 3 - 1
    inputs[13] = tiers[BASE].lack - hand.flies == 3
    inputs[14] = copies_of(threats, hand.above[1] & ~hand.above[2]) * <float>0.2
    describe_outs(threats, main.tiles, inputs + 15)
    prospect.outs = copies_of(threats, tiers[BASE].tiles) * (tiers[BASE].lack <= hand.flies + 1)


cdef inline void describe_discard(const Threats* threats, int kind, float* inputs) noexcept nogil:
    """How readily another seat could claim it, and so get nearer to a win."""
    cdef const TableRules* rules = threats.expert.rules
    cdef const float* thrown = threats.of[
        seat_after(rules, threats.view.seat, 1 if rules.play.chow_from_left else rules.seats - 1)
    ].thrown
    memset(inputs, 0, 5 * sizeof(float))
    if kind < KINDS:
        inputs[0] = 80 * threats.ways[kind][2]
        inputs[1] = 15 * (threats.ways[kind][0] + threats.ways[kind][1])
        inputs[2] = inputs[0] * threats.passed[kind]
        inputs[3] = inputs[0] * centrality(kind)
        inputs[4] = inputs[1] * max(
            threats.passed[kind], thrown[kind - 1] if kind % RANKS else 0,
            thrown[kind + 1] if kind % RANKS < RANKS - 1 and kind < FIRST_HONOUR else 0,
        )


cdef inline int judge_hand(
    const Outlook* outlook, int discard, int draws_first, Prospect* prospect
) except -1 nogil:
    """Of the hand that is held, less a discard unless that is FLY.

    ``draws_first`` other seats are to draw before it does.
    """
    cdef const Threats* threats = &outlook.threats
    cdef PackedHand hand = outlook.survey.own.hand
    cdef Route tiers[TIERS]
    cdef float outputs[HAND_OUTPUTS]
    cdef float* inputs
    cdef int tier, index
    prospect[0] = outlook.shared
    find_tiers(&outlook.survey, discard, tiers)
    prospect.inputs[OF_MOVE] = draws_first * <float>0.33
    describe_discard(threats, discard, prospect.inputs + OF_MOVE + 1)
    if discard < KINDS:
        remove_tile(&hand, discard)
    describe_hand(outlook, &hand, tiers, prospect)
    inputs = prospect.inputs + OF_TIERS
    for tier in range(TIERS):
        if tier and tiers[tier].nearest == tiers[tier - 1].nearest and (
            tiers[tier].further == tiers[tier - 1].further
            and tiers[tier].lack == tiers[tier - 1].lack
        ):
            prospect.guesses[tier] = prospect.guesses[tier - 1]
            for index in range(4):
                inputs[index] = inputs[index - 4]
        else:
            prospect.guesses[tier] = describe_tier(threats, &tiers[tier], &hand, inputs)
        inputs += 4
    prospect.guesses[IF_CONCEALED] = prospect.guesses[ANY_SHAPE] - 2
    prospect.guesses[BY_KONGS] = -2
    prospect.guesses[TO_OTHERS] = 0
    prospect.guesses[BY_SPEED] = prospect.guesses[BASE] + 1
    apply_network(
        threats.expert.hand_network, prospect.inputs, HAND_INPUTS, HAND_UNITS, outputs, HAND_OUTPUTS
    )
    prospect.win, prospect.shot = prospect.guesses[BASE] + outputs[TO_WIN], outputs[TO_SHOOT]
    prospect.worth = 0
    for index in range(STAKES):
        if prospect.stakes[index]:
            prospect.worth += prospect.stakes[index] * logistic(
                prospect.guesses[index] + outputs[index]
            )
    return 0
