# What the other seats show: how near each is to a win, and for how much.
#
# A network reads a seat's sets and discards, and gives the chance of each stage.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from bots.expert cimport Expert, fan_of, payment
from bots.network cimport Lanes, apply_network, clipped, logistic, quick_exp, quick_log
from common.rules cimport (
    ALL_KINDS, FIRST_HONOUR, FLY, KINDS, RANKS, ROW_BYTES, STANDARD, SUITS, suit_of,
)
from common.words cimport ONE, count_bits, pop_bit
from readings.features cimport (
    AT_CHOWS, AT_CLAIMED, AT_HONOURS, AT_NOT_GREEN, AT_PUNGS, AT_SIMPLES, AT_SUITS, AT_WAITS,
    SEVERAL, between, field, of_groups, put, whole,
)
from readings.groups cimport Tiles
from table.hands cimport waits_of
from table.moves cimport fly_count
from table.rules cimport AS_BYSTANDER, AS_SHOOTER, FOR_SELF_DRAW, TableRules, wind_of
from table.state cimport MOST_SEATS, Own, Public, SeatView, Shown, Win
from table.wins cimport judge, situation_of


cdef enum:  # A seat's stage. Past these it is its shanten and one, up to the last.
    CAN_WIN, UNDER_MINIMUM, STAGES = 6

cdef enum:  # The other outputs for a seat: the fan of its win over the least, and its Fly.
    MORE_FAN = STAGES, FLIES_HELD, SEAT_OUTPUTS

cdef enum:
    SEAT_INPUTS = 28
    SEAT_UNITS = 32

cdef enum:  # What a seat does with a kind: see uses.pxd.
    WINS_ON, CLAIMS, HOLDS, THROWS, USES

cdef struct Threat:
    float stages[STAGES]
    float steps  # the mean of its stage
    float fly_share  # the chance that it holds any one unseen Fly
    int least_fan
    float as_shooter, otherwise  # what its win would cost the viewer
    float shortfall  # the fan that it has yet to show to reach the minimum
    int suits  # a bit for each suit among its sets, honours included
    float only_pungs, flush
    Lanes thrown  # how lately it discarded each kind: 0 for never, and 1 for last
    float thrown_of_suit[SUITS]  # as a share of its discards
    Lanes uses[USES]

cdef struct Threats:
    const Expert* expert
    const SeatView* view
    uint8_t unseen[ROW_BYTES]
    int pool  # the unseen tiles
    float turns  # that each seat has played
    Lanes passed  # how lately anybody discarded each kind, from 0 to 1
    Threat of[MOST_SEATS]


cdef inline float centrality(int kind) noexcept nogil:
    """0 for an honour, then from a third for a one or a nine up to 1 for three to seven."""
    if kind >= FIRST_HONOUR:
        return 0
    return min(kind % RANKS + 1, RANKS - kind % RANKS, 3) * <float>(1.0 / 3)


cdef inline int discards_made(const TableRules* rules, const Public* table) noexcept nogil:
    """About so many, judged by the wall: a position that was typed in may not list them all."""
    cdef int made = rules.wall.size - rules.wall.dealt - rules.play.undrawn - table.tiles_left, seat
    for seat in range(rules.seats):
        made += table.seats[seat].set_count - count_bits(table.seats[seat].bonus)
    return max(made, 0)


cdef inline int shown_fan(const Threats* threats, int seat, uint64_t sets) except -1 nogil:
    """Of the plainest win with a seat's exposed sets and bonus tiles."""
    cdef const Expert* expert = threats.expert
    cdef uint64_t kinds = expert.rules.rules.kinds
    cdef int suit
    sets |= put(1, AT_NOT_GREEN) | put(1, AT_SIMPLES) | put(1, AT_HONOURS)
    sets += put(not field(sets, AT_PUNGS, 3), AT_PUNGS) + put(1, AT_CHOWS)
    sets = sets & ~put(7, AT_CLAIMED) | put(1, AT_CLAIMED)
    for suit in range(SUITS - 1):
        sets |= put(kinds & between(RANKS * suit, RANKS * suit + RANKS) != 0, AT_SUITS + suit)
    return fan_of(
        expert, whole(sets, STANDARD) + put(1 + SEVERAL, AT_WAITS),
        situation_of(expert.rules, &threats.view.table, seat, 0),
    )


cdef inline int describe_seat(Threats* threats, int seat, float* inputs) except -1 nogil:
    """Fills in what the seat shows, and the inputs of its network."""
    cdef const Expert* expert = threats.expert
    cdef const Public* table = &threats.view.table
    cdef const Shown* shown = &table.seats[seat]
    cdef Threat* threat = &threats.of[seat]
    cdef uint64_t sets = of_groups(expert.rules.scorer.reading, shown.sets, shown.set_count, False)
    cdef int fan = shown_fan(threats, seat, sets), index, kind, flies = 0, repeats = 0
    cdef int count = shown.set_count + shown.concealed_kongs, thrown = shown.discard_count
    cdef float lately = 1, central = 0, lately_central = 0, share = <float>1 / max(thrown, 1)
    memset(threat, 0, sizeof(Threat))
    threat.least_fan = max(fan, <int>expert.rules.minimum)
    threat.shortfall = threat.least_fan - fan
    threat.suits = field(sets, AT_SUITS, SUITS)
    threat.only_pungs = 0 if field(sets, AT_CHOWS, 3) else count * <float>0.33
    threat.flush = count * <float>0.33 if count_bits(threat.suits & 7) == 1 else 0
    for index in range(thrown - 1, -1, -1):
        kind = shown.discards[index]
        if kind < KINDS:
            repeats += threat.thrown[kind] > 0
            threat.thrown[kind] = max(threat.thrown[kind], lately)
            threat.thrown_of_suit[suit_of(kind)] += share
        central += centrality(kind) * share
        lately_central += centrality(kind) * lately * lately
        lately *= <float>0.85
    if shown.last_discard < KINDS:
        threat.thrown[shown.last_discard] = 1
    for index in range(shown.set_count):
        flies += fly_count(shown.sets[index])
    inputs[0] = threats.turns / 8
    inputs[1] = quick_log(<float>0.5 + threats.turns) / 2
    inputs[2] = (thrown + 1) / (threats.turns + 1)
    inputs[3] = count * <float>0.5
    inputs[4] = count == 0
    inputs[5] = shown.concealed < 3
    inputs[6] = threat.only_pungs
    inputs[7] = threat.flush
    inputs[8] = 0 if field(sets, AT_PUNGS, 3) else count * <float>0.33
    inputs[9] = threat.shortfall > 0
    inputs[10] = min(threat.shortfall, 6) / 3
    inputs[11] = min(fan - <int>expert.rules.minimum + threat.shortfall, 4) / 3
    inputs[12] = shown.bonus == 0
    inputs[13] = threats.unseen[FLY] * <float>0.25
    inputs[14] = flies
    inputs[15] = central
    inputs[16] = lately_central / 2
    inputs[17] = centrality(shown.last_discard)
    inputs[18] = threat.thrown_of_suit[SUITS - 1]
    inputs[19] = min(threat.thrown_of_suit[0], threat.thrown_of_suit[1], threat.thrown_of_suit[2])
    inputs[20] = repeats * <float>0.5
    inputs[21] = expert.deal_steps / 2 - 2
    inputs[22] = shown.has_played == 0
    inputs[23] = (seat - table.turn + expert.rules.seats - 1) % expert.rules.seats * <float>0.33
    inputs[24] = count_bits(shown.bonus & expert.scoring_bonus[
        wind_of(expert.rules, table, seat)
    ]) * <float>0.33
    inputs[25] = expert.rules.minimum > 0
    inputs[26] = centrality(shown.discards[thrown - 2]) if thrown > 1 else 0
    inputs[27] = shown.last_discard < KINDS and threats.unseen[shown.last_discard] == 3
    return 0


cdef inline int judge_seat(Threats* threats, int seat) except -1 nogil:
    cdef const Expert* expert = threats.expert
    cdef const SeatView* view = threats.view
    cdef Threat* threat = &threats.of[seat]
    cdef float inputs[SEAT_INPUTS]
    cdef float outputs[SEAT_OUTPUTS]
    cdef float costs[3]
    cdef float total = 0, more
    cdef const Shown* shown = &view.table.seats[seat]
    cdef int stage, role, fan, most_shanten = 0 if shown.ready else 2 * (shown.concealed // 3)
    describe_seat(threats, seat, inputs)
    apply_network(expert.seat_network, inputs, SEAT_INPUTS, SEAT_UNITS, outputs, SEAT_OUTPUTS)
    outputs[CAN_WIN] -= max(threat.shortfall - 6, 0)  # beyond what the network has seen
    for stage in range(STAGES):
        threat.stages[stage] = quick_exp(outputs[stage])
        if stage > UNDER_MINIMUM + most_shanten:
            threat.stages[stage] = 0
    threat.stages[UNDER_MINIMUM] *= threat.shortfall > 0
    for stage in range(STAGES):
        total += threat.stages[stage]
    for stage in range(STAGES):
        threat.stages[stage] /= total
        threat.steps += threat.stages[stage] * max(stage - UNDER_MINIMUM, 0)
    threat.fly_share = logistic(outputs[FLIES_HELD])
    more = clipped(outputs[MORE_FAN], 0, 8)
    fan = threat.least_fan + <int>more
    more -= <int>more
    for role in range(3):
        costs[role] = (
            (1 - more) * payment(expert, &view.table, fan, role, not (seat and view.seat))
            + more * payment(expert, &view.table, fan + 1, role, not (seat and view.seat))
        )
    threat.as_shooter = costs[AS_SHOOTER]
    threat.otherwise = (
        costs[FOR_SELF_DRAW] + costs[AS_SHOOTER] + (expert.rules.seats - 2) * costs[AS_BYSTANDER]
    ) / expert.rules.seats
    return 0


cdef inline int64_t winning_kinds(
    const TableRules* rules, const Public* table, int seat, const Own* own, float* mean_fan
) except -1 nogil:
    """A bit for each discard on which 3k+1 tiles make a win that reaches the minimum."""
    cdef uint64_t waits = waits_of(rules, own) & ALL_KINDS, kinds = 0
    cdef Tiles tiles = own.tiles
    cdef float total = 0
    cdef Win win
    while waits:
        win.tile, win.circumstances = pop_bit(&waits), 0
        tiles.counts[win.tile] += 1
        if judge(rules, table, seat, &tiles, &win) and win.fan >= rules.minimum:
            kinds |= ONE << win.tile
            total += win.fan
        tiles.counts[win.tile] -= 1
    mean_fan[0] = total / max(count_bits(kinds), 1)
    return kinds
