# What each kind means to the viewer, from what the other seats do with it: how it may come, and
# what its discard risks.

from libc.math cimport sqrtf
from libc.stdint cimport uint64_t

from bots.network cimport LANES, WHOLE, Lanes
from bots.routes cimport Supply
from bots.threats cimport CAN_WIN, HOLDS, THROWS, WINS_ON, Threat, Threats
from bots.uses cimport chow_taker
from common.rules cimport FLY, KINDS
from common.words cimport count_bits, pop_bit


cdef struct Outlook:
    Threats threats
    Lanes risk  # the chance that somebody wins on it
    Lanes cost  # that, times what it would cost
    Lanes exposure  # the risk if every seat were ready
    Lanes ease  # how likely an unseen copy is to be in the wall, 1 on average
    # The unseen copies, each by how readily it is drawn, discarded, or discarded for a chow.
    Lanes drawn, offered, offered_for_chow


cdef inline void look_out(Outlook* outlook) noexcept nogil:
    """From its threats."""
    cdef const Threats* threats = &outlook.threats
    cdef const Threat* threat
    cdef int kind, seat
    cdef float chance, in_wall = 1e-3
    for kind in range(LANES):
        outlook.risk[kind] = outlook.cost[kind] = outlook.exposure[kind] = 0
        outlook.ease[kind], outlook.offered[kind] = 1, 0
    for seat in range(threats.expert.rules.seats):
        if seat == threats.view.seat:
            continue
        threat = &threats.of[seat]
        for kind in range(LANES):
            chance = threat.stages[CAN_WIN] * threat.uses[WINS_ON][kind]
            chance *= WHOLE - outlook.risk[kind]
            outlook.risk[kind] += chance
            outlook.cost[kind] += chance * threat.as_shooter
            outlook.exposure[kind] += threat.uses[WINS_ON][kind]
            outlook.ease[kind] -= threat.uses[HOLDS][kind]
            outlook.offered[kind] += threat.uses[THROWS][kind] * threats.unseen[kind]
        if chow_taker(threats.expert.rules, seat) == threats.view.seat:
            for kind in range(LANES):
                outlook.offered_for_chow[kind] = threat.uses[THROWS][kind] * threats.unseen[kind]
    for kind in range(FLY + 1):
        outlook.ease[kind] = max(outlook.ease[kind], <float>0.1)
        in_wall += outlook.ease[kind] * threats.unseen[kind]
    for kind in range(FLY + 1):
        outlook.ease[kind] *= threats.pool / in_wall
        outlook.drawn[kind] = outlook.ease[kind] * threats.unseen[kind]


cdef inline void find_supply(const Outlook* outlook, int flies, Supply* supply) noexcept nogil:
    cdef const Threats* threats = &outlook.threats
    cdef int kind
    cdef float drawn
    supply.unseen = &threats.unseen[0]
    supply.kinds = threats.expert.rules.rules.kinds
    # A Fly may fill any place, so with some in hand every tile is easier to come by.
    supply.by_fly = flies / (flies + <float>3)
    cdef float per_copy = (1 - supply.by_fly) * count_bits(supply.kinds) / max(threats.pool, 1)
    for kind in range(KINDS):
        supply.per_copy[kind] = per_copy * outlook.ease[kind]
        # The root is because a hand's last tile may be claimed from anybody in any case.
        drawn = outlook.drawn[kind] + <float>1e-3
        supply.by_claim[0][kind] = sqrtf(WHOLE + outlook.offered[kind] / drawn)
        supply.by_claim[1][kind] = sqrtf(WHOLE + outlook.offered_for_chow[kind] / drawn)


cdef inline float sum_over(const float* values, uint64_t kinds) noexcept nogil:
    cdef float total = 0
    while kinds:
        total += values[pop_bit(&kinds)]
    return total
