# What each other seat does with each kind. One network reads all the kinds at once, and gives:
#
# WINS_ON  the chance that the seat wins on a discard of it, if it can win at all
# CLAIMS   the chance that the seat makes a set with the viewer's discard of it
# HOLDS    the chance that the seat holds any one unseen copy
# THROWS   how readily the seat discards an unseen copy, where 1 is as if by chance

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from bots.expert cimport Expert
from bots.network cimport (
    LANES, WHOLE, Lanes, apply_network_to_lanes, clipped, logistic, quick_exp, quick_log,
)
from bots.threats cimport (
    CAN_WIN, CLAIMS, HOLDS, THROWS, UNDER_MINIMUM, USES, WINS_ON, Threat, Threats, centrality,
    discards_made, judge_seat,
)
from common.rules cimport FIRST_HONOUR, FLY, HONOURS, KINDS, RANKS, suit_of
from readings.groups cimport face
from simd.simd cimport AVX2, tuned_void
from table.rules cimport TableRules, seat_after, wind_of
from table.state cimport NOTHING, Public, SeatView, Shown
from table.views cimport count_unseen


cdef enum:  # The inputs that are the same for every seat. The first three are shares of all waits.
    TWO_SIDED_WAYS, ONE_SIDED_WAYS, PUNG_WAYS, ALL_WAYS, UNSEEN, UNSEEN_NEXT, UNSEEN_BEYOND, PASSED
    JUST_PASSED, EVER_PASSED, IS_HONOUR, CENTRALITY, IS_TERMINAL, OF_SEAT

cdef enum:
    OF_WHOLE_SEAT = OF_SEAT + 11  # From here on, an input is the same for every kind.
    TILE_INPUTS = OF_WHOLE_SEAT + 11
    TILE_UNITS = 24


cdef inline int chow_taker(const TableRules* rules, int giver) noexcept nogil:
    return seat_after(rules, giver, 1 if rules.play.chow_from_left else rules.seats - 1)


cdef inline void add_neighbours(float* sums, const float* values, int gap) noexcept nogil:
    cdef int suit, kind
    for suit in range(HONOURS):
        for kind in range(RANKS * suit, RANKS * suit + RANKS - gap):
            sums[kind] += values[kind + gap]
        for kind in range(RANKS * suit, RANKS * suit + RANKS - gap):
            sums[kind + gap] += values[kind]


cdef inline void note_passed(Threats* threats) noexcept nogil:
    cdef const Public* table = &threats.view.table
    cdef float fading = 1 - <float>0.2 / threats.expert.rules.seats, lately = 1
    cdef int index, kind
    memset(threats.passed, 0, sizeof(Lanes))
    for index in range(table.discarded_count - 1, -1, -1):
        kind = table.discarded[index]
        if kind < KINDS:
            threats.passed[kind] = max(threats.passed[kind], lately)
        lately *= fading


cdef inline float count_ways(const Threats* threats, Lanes* ways) noexcept nogil:
    """Returns their sum. A two-sided wait counts for less if its other end was discarded lately."""
    cdef const uint8_t* unseen = &threats.unseen[0]
    cdef float total = 1, pairs
    cdef int kind, rank
    for kind in range(KINDS):
        rank = kind % RANKS
        ways[PUNG_WAYS][kind] = unseen[kind] * (unseen[kind] - 1) // 2
        if kind < FIRST_HONOUR and rank < RANKS - 2:
            ways[ONE_SIDED_WAYS][kind + 1] += unseen[kind] * unseen[kind + 2]
            pairs = unseen[kind + 1] * unseen[kind + 2]
            if rank == RANKS - 3:
                ways[ONE_SIDED_WAYS][kind] += pairs
            else:
                ways[TWO_SIDED_WAYS][kind] += pairs * (WHOLE - threats.passed[kind + 3])
            pairs = unseen[kind] * unseen[kind + 1]
            if rank == 0:
                ways[ONE_SIDED_WAYS][kind + 2] += pairs
            else:
                ways[TWO_SIDED_WAYS][kind + 2] += pairs * (WHOLE - threats.passed[kind - 1])
        total += (WHOLE - threats.passed[kind]) * (
            ways[TWO_SIDED_WAYS][kind] + ways[ONE_SIDED_WAYS][kind] + ways[PUNG_WAYS][kind]
        )
    return total


cdef inline void describe_kinds(const Threats* threats, Lanes* inputs) noexcept nogil:
    cdef int kind
    memset(inputs, 0, OF_SEAT * sizeof(Lanes))
    cdef float share = 1 / count_ways(threats, inputs)
    for kind in range(KINDS):
        inputs[ALL_WAYS][kind] = quick_log(<float>2e-4 + share * (
            inputs[TWO_SIDED_WAYS][kind] + inputs[ONE_SIDED_WAYS][kind] + inputs[PUNG_WAYS][kind]
            + threats.unseen[kind] * <float>0.25
        )) * <float>0.5 + <float>2
        inputs[TWO_SIDED_WAYS][kind] *= <float>20 * share
        inputs[ONE_SIDED_WAYS][kind] *= <float>20 * share
        inputs[PUNG_WAYS][kind] *= <float>80 * share
        inputs[UNSEEN][kind] = threats.unseen[kind] * <float>0.33
        inputs[PASSED][kind] = threats.passed[kind]
        inputs[JUST_PASSED][kind] = threats.passed[kind] > <float>0.84
        inputs[EVER_PASSED][kind] = threats.passed[kind] > 0
        inputs[IS_HONOUR][kind] = kind >= FIRST_HONOUR
        inputs[CENTRALITY][kind] = centrality(kind)
        inputs[IS_TERMINAL][kind] = kind < FIRST_HONOUR and kind % RANKS in (0, RANKS - 1)
    add_neighbours(inputs[UNSEEN_NEXT], inputs[UNSEEN], 1)
    add_neighbours(inputs[UNSEEN_BEYOND], inputs[UNSEEN], 2)


cdef inline void describe_kinds_for(const Threats* threats, int seat, Lanes* inputs) noexcept nogil:
    """The inputs after those of `describe_kinds`."""
    cdef const Threat* threat = &threats.of[seat]
    cdef const TableRules* rules = threats.expert.rules
    cdef const Shown* shown = &threats.view.table.seats[seat]
    cdef Lanes* own = inputs + OF_SEAT
    cdef float whole[TILE_INPUTS - OF_WHOLE_SEAT]
    cdef int kind, gap, index, place, viewer = threats.view.seat
    memset(own, 0, (OF_WHOLE_SEAT - OF_SEAT) * sizeof(Lanes))
    memcpy(own[0], threat.thrown, sizeof(Lanes))
    for kind in range(KINDS):
        own[1][kind] = threat.thrown[kind] > 0
        own[2][kind] = 2 * threat.thrown_of_suit[suit_of(kind)]
    for kind in range(FIRST_HONOUR if threat.flush else 0):
        own[3][kind] = threat.flush * (threat.suits >> suit_of(kind) & 1)
    for kind in range(FIRST_HONOUR + 4, KINDS):
        own[4][kind] = 1
    own[4][FIRST_HONOUR + wind_of(rules, &threats.view.table, seat)] = 1
    for index in range(shown.set_count):
        for place in range(3):
            own[5][face(shown.sets[index], place)] = 1
    for gap in range(1, 4):
        add_neighbours(own[5 + gap], own[0], gap)
    for gap in range(1, 3):
        add_neighbours(own[8 + gap], own[1], gap)
    whole[:] = [
        threat.flush, threat.only_pungs, min(threat.shortfall, 3) / 2,
        threats.unseen[FLY] * <float>0.25, shown.concealed < 3, shown.concealed * <float>0.1,
        threats.turns / 8, threat.stages[CAN_WIN] + threat.stages[UNDER_MINIMUM], threat.steps / 2,
        viewer != NOTHING and seat == chow_taker(rules, viewer),
        quick_log(<float>(shown.concealed + 1) / (threats.pool + 1)) + 2,
    ]
    for index in range(TILE_INPUTS - OF_WHOLE_SEAT):
        for kind in range(LANES):
            inputs[OF_WHOLE_SEAT + index][kind] = whole[index]


cdef inline bint may_be_waited_on(const Threats* threats, int seat, int kind) noexcept nogil:
    """Some rules bar a win on the seat's own last discard."""
    return threats.expert.rules.rules.kinds >> kind & 1 and not (
        threats.expert.rules.play.own_discard_is_barred
        and threats.view.table.seats[seat].last_discard == kind
    )


cdef inline void judge_uses(Threats* threats) noexcept nogil:
    cdef Lanes inputs[TILE_INPUTS]
    cdef Lanes* uses
    cdef int seat, use, kind
    describe_kinds(threats, inputs)
    for seat in range(threats.expert.rules.seats):
        if seat == threats.view.seat:
            continue
        uses = threats.of[seat].uses
        describe_kinds_for(threats, seat, inputs)
        apply_network_to_lanes(
            threats.expert.tile_network, inputs, TILE_INPUTS, TILE_UNITS, uses, USES
        )
        for use in range(THROWS):
            for kind in range(LANES):
                uses[use][kind] = logistic(uses[use][kind])
        for kind in range(LANES):
            uses[THROWS][kind] = quick_exp(clipped(uses[THROWS][kind], -9, 2))
        for kind in range(KINDS):
            uses[WINS_ON][kind] *= may_be_waited_on(threats, seat, kind)
        uses[WINS_ON][FLY] = uses[CLAIMS][FLY] = uses[THROWS][FLY] = 0
        uses[HOLDS][FLY] = threats.of[seat].fly_share


cdef inline tuned_void judge_uses_tuned(Threats* threats) noexcept nogil:
    judge_uses(threats)


cdef inline int read_table(
    Threats* threats, const Expert* expert, const SeatView* view
) except -1 nogil:
    cdef int kind, seat
    threats.expert, threats.view, threats.pool = expert, view, 0
    count_unseen(expert.rules, view, threats.unseen)
    for kind in range(FLY + 1):
        threats.pool += threats.unseen[kind]
    threats.turns = <float>discards_made(expert.rules, &view.table) / expert.rules.seats
    note_passed(threats)
    for seat in range(expert.rules.seats):
        if seat != view.seat:
            judge_seat(threats, seat)
    if expert.rules.rules.path == AVX2:
        judge_uses_tuned(threats)
    else:
        judge_uses(threats)
    return 0
