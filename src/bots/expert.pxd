# What the expert knows of a ruleset: its fitted networks, the stakes, and the fan of a plan.

from libc.stdint cimport int64_t, uint16_t, uint64_t

from common.locks cimport publish, published
from readings.fan cimport Worth, worth_of
from table.rules cimport AS_BYSTANDER, AS_SHOOTER, FOR_SELF_DRAW, ROLES, TableRules
from table.state cimport MOST_SEATS, Public


cdef enum:
    PRICED_STEPS = 24  # More fan than so many over the minimum is taken to pay no more.
    KNOWN_FAN = 1 << 14
    FAN_BITS = 10

cdef struct Stake:
    # What a loser pays for a win, in units of Expert.scale.
    float plain, with_dealer, per_streak

cdef struct Expert:
    const TableRules* rules
    const float* seat_network
    const float* tile_network
    const float* hand_network
    double scale  # points
    Stake stakes[PRICED_STEPS][ROLES]
    float kong_of_discard, added_kong, concealed_kong  # what each collects at once
    uint16_t scoring_bonus[MOST_SEATS]  # by seat wind, the bonus tiles that earn fan
    float deal_steps  # how far a dealt hand is from a win, on average
    void* known_fan[KNOWN_FAN]  # each a hash of a question, with the fan in its low bits


cdef inline int fan_of(const Expert* expert, uint64_t features, uint64_t situation) except -1 nogil:
    """The fan of a win with these features. Threads share the answers, a word at a time."""
    cdef uint64_t key = features * 0x9E3779B97F4A7C15ULL
    key = (key ^ key >> 29 ^ situation) * 0xBF58476D1CE4E5B9ULL
    key = (key ^ key >> 32) * 0x94D049BB133111EBULL
    cdef void** place = <void**>expert.known_fan + (key >> 40) % KNOWN_FAN
    cdef size_t known = <size_t>published(place), tag = <size_t>key << FAN_BITS
    cdef Worth worth
    if known >> FAN_BITS << FAN_BITS != tag:
        worth_of(expert.rules.scorer, features, situation, &worth)
        known = tag | min(worth.fan, <int64_t>(1 << FAN_BITS) - 1)
        publish(place, <void*>known)
    return known & ((1 << FAN_BITS) - 1)


cdef inline float payment(
    const Expert* expert, const Public* table, int fan, int role, bint with_dealer
) noexcept nogil:
    """What one loser pays; nothing for fan under the minimum."""
    cdef int step = fan - <int>expert.rules.minimum
    if step < 0:
        return 0
    cdef const Stake* stake = &expert.stakes[min(step, PRICED_STEPS - 1)][role]
    return stake.with_dealer + stake.per_streak * table.streak if with_dealer else stake.plain


cdef inline float collected(
    const Expert* expert, const Public* table, int seat, int fan, int role
) noexcept nogil:
    """What a winner would collect if every loser paid in this role."""
    cdef float from_dealer = payment(expert, table, fan, role, True)
    cdef float from_another = payment(expert, table, fan, role, False) if seat else from_dealer
    return from_dealer + (expert.rules.seats - 2) * from_another


cdef inline float average_gain(
    const Expert* expert, const Public* table, int seat, int fan, int self_drawn_fan
) noexcept nogil:
    """Of a win whose last tile is as likely to come from any seat."""
    return (
        collected(expert, table, seat, self_drawn_fan, FOR_SELF_DRAW)
        + collected(expert, table, seat, fan, AS_SHOOTER)
        + collected(expert, table, seat, fan, AS_BYSTANDER) * (expert.rules.seats - 2)
    ) / expert.rules.seats
