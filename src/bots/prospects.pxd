# What a hand of 3k+1 tiles can expect from the rest of the play, in units of Expert.scale.
#
# It is a sum of stakes, each times a chance. The stakes follow from the rules: what each tier of
# win pays over the one below, what staying concealed adds, what kongs may pay, and what another
# seat's win costs. A network gives the chances, as corrections to a rough guess from the routes.

from libc.stdint cimport uint64_t

from bots.expert cimport Expert, average_gain, collected, fan_of, payment
from bots.network cimport apply_network, clipped, logistic, quick_exp, quick_log
from bots.outlook cimport Outlook, find_supply, look_out, sum_over
from bots.plans cimport ANY_SHAPE, BASE, TIERS, Survey, find_tiers, plainest_features, take_survey
from bots.routes cimport FAR, Route, Supply
from bots.threats cimport CAN_WIN, CLAIMS, UNDER_MINIMUM, Threats
from common.rules cimport FLY, KINDS
from common.words cimport count_bits, pop_bit
from readings.fan cimport AT_FLIES_HELD, AT_SELF_DRAW
from readings.features cimport AT_CLAIMED, field, put
from readings.groups cimport PUNG, Group
from shanten.packing cimport remove_tile
from simd.simd cimport AVX2, PackedHand, tuned_void
from table.rules cimport AS_SHOOTER, FOR_SELF_DRAW, seat_after, wind_of
from table.state cimport MOST_SEATS, Own, Public


cdef extern from * nogil:
    const uint64_t STARTS_CHOW "UINT64_C(0x1FCFE7F)"  # the kinds from one to seven
    const uint64_t HONOUR_KINDS "UINT64_C(0x3F8000000)"

cdef enum:  # The stakes after those of the tiers.
    IF_CONCEALED = TIERS, BY_KONGS, TO_OTHERS, BY_SPEED, STAKES

cdef enum:
    OTHERS = MOST_SEATS - 1

cdef enum:  # The network's other outputs. The last are what each other seat's claim would change.
    TO_WIN = STAKES, TO_SHOOT, BY_CLAIM, HAND_OUTPUTS = BY_CLAIM + OTHERS

cdef enum:  # Where each part of the inputs starts.
    OF_TABLE = 0
    OF_HOLDING = 14
    OF_HAND = 26
    OF_SAFETY = 44
    OF_MOVE = 53
    OF_TIERS = 56
    HAND_INPUTS = OF_TIERS + 4 * TIERS
    HAND_UNITS = 64

cdef struct Prospect:
    float inputs[HAND_INPUTS]
    float guesses[STAKES]  # log odds
    float stakes[STAKES]
    float claims[OTHERS]  # the chance that each seat, in order of play, claims the discard
    float worth
    float win, shot  # the log odds that it wins, and that it later gives the winning tile
    int outs  # the copies that win at once

cdef struct Decision:
    # What all the hands of one decision have in common.
    Outlook outlook
    Supply supply
    Survey survey
    Prospect shared


cdef inline void look_round(Decision* decision) noexcept nogil:
    """Describes the table, from the threats."""
    cdef const Threats* threats = &decision.outlook.threats
    cdef const Expert* expert = threats.expert
    cdef const Public* table = &threats.view.table
    cdef float* inputs = decision.shared.inputs + OF_TABLE
    cdef float ready = 0, readiest = 0, near = 0, cost = 0, weights = 0, weight
    cdef int step, seat, seats = expert.rules.seats
    look_out(&decision.outlook)
    inputs[13] = 0
    for step in range(1, seats):
        seat = seat_after(expert.rules, threats.view.seat, step)
        weight = threats.of[seat].stages[CAN_WIN]
        ready += weight
        readiest = max(readiest, weight)
        near += threats.of[seat].stages[UNDER_MINIMUM + 1]
        weight += <float>0.1 / (1 + threats.of[seat].shortfall)
        cost += weight * threats.of[seat].otherwise
        weights += weight
        inputs[10 + step] = threats.of[seat].steps / 2 - 1
    decision.shared.stakes[TO_OTHERS] = -2 * cost / weights
    decision.shared.stakes[BY_SPEED] = cost / weights
    inputs[0] = threats.turns / 8
    inputs[1] = table.tiles_left * <float>0.08 / seats
    inputs[2] = 2 / (1 + <float>table.tiles_left / seats)
    inputs[3] = ready
    inputs[4] = readiest
    inputs[5] = near
    inputs[6] = expert.deal_steps / 2 - 2
    inputs[7] = decision.outlook.drawn[FLY] * <float>0.25
    inputs[8] = threats.view.seat == 0
    inputs[9] = expert.rules.minimum > 0
    inputs[10] = quick_log(<float>0.02 + ready) / 2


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


cdef inline int hold(Decision* decision, const Own* own, uint64_t situation) except -1 nogil:
    """Surveys a hand, whose discards are then to be judged."""
    cdef const Threats* threats = &decision.outlook.threats
    cdef const Expert* expert = threats.expert
    cdef const Public* table = &threats.view.table
    cdef Survey* survey = &decision.survey
    cdef float* inputs = decision.shared.inputs + OF_HOLDING
    cdef float* stakes = decision.shared.stakes
    cdef float bonus_to_come[3]
    cdef float prizes[TIERS]
    cdef uint64_t features, self_draw = put(1, AT_SELF_DRAW)
    cdef int seat, tier, fan, by_self_draw, flies = own.hand.flies
    cdef int bonus = expert.scoring_bonus[wind_of(expert.rules, table, threats.view.seat)]
    find_supply(&decision.outlook, flies, &decision.supply)
    situation |= put(flies + own.tiles.in_sets[FLY], AT_FLIES_HELD)
    take_survey(survey, expert, &decision.supply, own, situation)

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
    fan = survey.fan[BASE]
    inputs[10] = clipped(
        collected(expert, table, threats.view.seat, fan + by_self_draw, FOR_SELF_DRAW) / unit, 0, 3
    ) - 2
    inputs[11] = clipped(payment(expert, table, fan, AS_SHOOTER, True) / unit, 0, 2)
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


cdef inline float claimable(
    const Outlook* outlook, const Route* route, const PackedHand* hand
) noexcept nogil:
    """The route's outs that other seats may give."""
    if route.lack - hand.flies <= 1:
        return sum_over(outlook.offered, route.tiles)
    cdef uint64_t for_pung = route.tiles & hand.above[0 if hand.flies else 1]
    return sum_over(outlook.offered, for_pung) + sum_over(
        outlook.offered_for_chow, route.tiles & chowable(hand.above[0]) & ~for_pung
    )


cdef inline float describe_tier(
    const Outlook* outlook, const Route* route, const PackedHand* hand, float* inputs
) noexcept nogil:
    """Returns the rough log odds of such a win."""
    cdef int steps = max(route.lack - hand.flies, 1)
    cdef float outs = outlook.drawn[FLY], breadth, guess = -9
    if route.lack < FAR:
        outs += sum_over(outlook.drawn, route.tiles) + claimable(outlook, route, hand)
        outs *= <float>(25 if steps == 1 else 50) / (outlook.threats.pool + 1)
        breadth = (outs / 2 if steps == 1 else route.nearest) + <float>0.04 * route.further
        guess = <float>0.6 * quick_log(breadth + <float>1e-4) - <float>1.8 * steps + <float>0.1
    inputs[0] = clipped(guess, -9, 2) / 3 + 1
    inputs[1] = steps == 1
    inputs[2] = min(steps, 7) * <float>0.33 - 1
    inputs[3] = quick_log(1 + outs) / 2 - 1 if route.lack < FAR else -1
    return guess


cdef inline uint64_t isolated(const PackedHand* hand) noexcept nogil:
    """The kinds held once, with no other within two ranks."""
    cdef uint64_t held = hand.above[0], next_up = STARTS_CHOW | STARTS_CHOW << 1
    cdef uint64_t close = held & held >> 1 & next_up, apart = held & held >> 2 & STARTS_CHOW
    return held & ~(hand.above[1] | close | close << 1 | apart | apart << 2)


cdef inline void describe_safety(
    const Outlook* outlook, const PackedHand* hand, float* inputs
) noexcept nogil:
    """What its later discards would risk, as the other seats are and once they are ready."""
    cdef uint64_t held = hand.above[0], kinds = held
    cdef uint64_t runs = held & held >> 1 & held >> 2 & STARTS_CHOW
    cdef uint64_t loose = held & ~hand.above[1] & ~(runs | runs << 1 | runs << 2)
    cdef float risk = 0, exposure = 0, least = 0.2, second = 0.2, least_exposure = 0.4
    cdef int kind, count = max(count_bits(held), 1)
    while kinds:
        kind = pop_bit(&kinds)
        risk += outlook.risk[kind]
        exposure += outlook.exposure[kind]
        second = min(second, max(least, outlook.risk[kind]))
        least = min(least, outlook.risk[kind])
        least_exposure = min(least_exposure, outlook.exposure[kind])
    inputs[0] = 10 * risk / count
    inputs[1] = 20 * least
    inputs[2] = 20 * second
    inputs[3] = 5 * sum_over(outlook.risk, loose)
    inputs[4] = 20 * sum_over(outlook.risk, isolated(hand))
    inputs[5] = 5 * exposure / count
    inputs[6] = 10 * least_exposure
    inputs[7] = sum_over(outlook.exposure, loose)
    inputs[8] = 4 * sum_over(outlook.exposure, isolated(hand))


cdef inline float kong_stake(
    const Threats* threats, const Own* own, const PackedHand* hand
) noexcept nogil:
    cdef const Expert* expert = threats.expert
    cdef float kongs = copies_of(threats, hand.above[2]) * (
        expert.concealed_kong + expert.kong_of_discard
    ) + count_bits(hand.above[3]) * 4 * expert.concealed_kong
    cdef Group group
    cdef int index
    for index in range(own.tiles.set_count):
        group = own.tiles.sets[index]
        if group.form == PUNG:
            kongs += expert.added_kong * (
                threats.unseen[group.kind] // (1 + group.flies)
                + 4 * (hand.above[0] >> group.kind & 1)
            )
    return kongs / 2


cdef inline void describe_hand(
    const Outlook* outlook, const PackedHand* hand, const Route* tiers, float* inputs
) noexcept nogil:
    cdef uint64_t held = hand.above[0], pairs = hand.above[1] & ~hand.above[2]
    cdef const Route* main = &tiers[BASE if tiers[BASE].lack < FAR else ANY_SHAPE]
    cdef float drawn = sum_over(outlook.drawn, main.tiles), share = 100
    share /= outlook.threats.pool + 1
    inputs[0] = count_bits(hand.above[2]) * <float>0.5
    inputs[1] = count_bits(pairs) * <float>0.33
    inputs[2] = sum_over(outlook.drawn, held & ~hand.above[1] & HONOUR_KINDS) * <float>0.1
    inputs[3] = sum_over(outlook.offered, main.tiles & hand.above[1]) * <float>0.07
    inputs[4] = sum_over(outlook.offered_for_chow, main.tiles & chowable(held)) * <float>0.08
    inputs[5] = count_bits(tiers[ANY_SHAPE].tiles) == 1
    inputs[6] = tiers[BASE].lack - hand.flies == 2
    inputs[7] = tiers[BASE].lack - hand.flies == 3
    inputs[8] = quick_log(1 + main.nearest) / 3 - 1
    inputs[9] = quick_log(1 + main.further) / 3 - 1
    inputs[10] = quick_log(1 + tiers[ANY_SHAPE].further) / 3 - 1
    inputs[11] = quick_log(<float>0.2 + main.nearest / (1 + drawn)) / 2
    inputs[12] = sum_over(outlook.offered, pairs) * <float>0.07
    inputs[13] = quick_log(1 + share * drawn) - 2
    inputs[14] = quick_log(1 + share * claimable(outlook, main, hand)) - 2
    inputs[15] = share * drawn * (main.lack - hand.flies <= 1) / 8
    inputs[16] = count_bits(isolated(hand)) * <float>0.5
    inputs[17] = sum_over(outlook.drawn, chowable(held) & ~main.tiles) * <float>0.05


cdef inline tuned_void apply_hand_network_tuned(
    const float* weights, const float* inputs, float* outputs
) noexcept nogil:
    apply_network(weights, inputs, HAND_INPUTS, HAND_UNITS, outputs, HAND_OUTPUTS)


cdef inline void find_worth(const Expert* expert, Prospect* prospect) noexcept nogil:
    cdef float outputs[HAND_OUTPUTS]
    cdef int index
    if expert.rules.rules.path == AVX2:
        apply_hand_network_tuned(expert.hand_network, prospect.inputs, outputs)
    else:
        apply_network(
            expert.hand_network, prospect.inputs, HAND_INPUTS, HAND_UNITS, outputs, HAND_OUTPUTS
        )
    prospect.win, prospect.shot = prospect.guesses[BASE] + outputs[TO_WIN], outputs[TO_SHOOT]
    prospect.worth = 0
    for index in range(STAKES):
        outputs[index] = logistic(prospect.guesses[index] + outputs[index])
    for index in range(STAKES):
        prospect.worth += prospect.stakes[index] * outputs[index]
    for index in range(OTHERS):
        prospect.worth += (
            prospect.stakes[BY_SPEED] * prospect.claims[index] * outputs[BY_CLAIM + index]
        )


cdef inline int judge_hand(
    const Decision* decision, int discard, int draws_first, Prospect* prospect
) except -1 nogil:
    """Of the hand that is held, less a discard unless that is FLY.

    ``draws_first`` other seats are to draw before it does.
    """
    cdef const Outlook* outlook = &decision.outlook
    cdef const Threats* threats = &outlook.threats
    cdef const Expert* expert = threats.expert
    cdef PackedHand hand = decision.survey.own.hand
    cdef Route tiers[TIERS]
    cdef float* inputs = prospect.inputs + OF_MOVE
    cdef int tier, index
    prospect[0] = decision.shared
    find_tiers(&decision.survey, discard, tiers)
    inputs[0] = draws_first * <float>0.33
    inputs[1] = draws_first == 0
    inputs[2] = draws_first == expert.rules.seats - 1
    prospect.claims[OTHERS - 1] = 0
    for index in range(expert.rules.seats - 1):
        prospect.claims[index] = threats.of[
            seat_after(expert.rules, threats.view.seat, index + 1)
        ].uses[CLAIMS][discard]
    if discard < KINDS:
        remove_tile(&hand, discard)
    describe_hand(outlook, &hand, tiers, prospect.inputs + OF_HAND)
    describe_safety(outlook, &hand, prospect.inputs + OF_SAFETY)
    prospect.stakes[BY_KONGS] = kong_stake(threats, decision.survey.own, &hand)
    prospect.outs = copies_of(threats, tiers[BASE].tiles * (tiers[BASE].lack <= hand.flies + 1))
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
            prospect.guesses[tier] = describe_tier(outlook, &tiers[tier], &hand, inputs)
        inputs += 4
    prospect.guesses[IF_CONCEALED] = prospect.guesses[ANY_SHAPE] - 2
    prospect.guesses[BY_KONGS] = -2
    prospect.guesses[TO_OTHERS] = 0
    prospect.guesses[BY_SPEED] = prospect.guesses[BASE] + 1
    find_worth(expert, prospect)
    return 0
