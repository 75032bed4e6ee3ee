# A game's rules of play and its prices, as data. mjfast/table/compiled.py fills them in.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from common.rules cimport Rules
from readings.fan cimport Scorer
from readings.groups cimport Tiles
from table.state cimport MOST_SEATS, MOST_WALL, Public, Win


cdef enum:
    MOST_DEALT = 65
    MOST_THROW = 18
    MOST_BONUS_PRICES = 8
    PRICED_FAN = 128  # Prices are remembered for less fan, and for up to PRICED_LIMIT_HANDS.
    PRICED_LIMIT_HANDS = 16

cdef enum:
    NEAREST_WINS, ALL_WIN, THREE_WIN

cdef enum:
    NEVER_ROBBED, ROBBED_WHEN_DRAWN, ROBBED_WHENEVER

cdef enum:  # Why a loser pays.
    FOR_SELF_DRAW, AS_SHOOTER, AS_BYSTANDER, ROLES


cdef struct Play:
    # As in mjfast.games.definition.Play, with shapes as bits.
    int dice, undrawn, early_ready_discards, several_winners, robbed_flower
    int shapes_that_win_first, shapes_that_rob_concealed_kongs
    bint chow_from_left, fly_as_bonus, kong_from_left, win_after_exposed_kong, swap_calling
    bint last_discard_claims, declare_ready, fifth_copy, two_fly_pung
    bint passed_win_bars_every_win, passed_win_bars_self_draws, added_kong_lifts_pass
    bint passed_tile_bars_pung, passed_tile_bars_win, own_discard_is_barred
    bint claim_ends_first_turn, kong_ends_first_turn, first_turn_from_dealer


cdef struct Wall:
    int size, dealt
    uint8_t tiles[MOST_WALL]  # Sorted.
    uint8_t deal_order[MOST_DEALT]  # The seat that takes each tile.
    uint8_t break_at[MOST_THROW + 1]
    uint8_t door_at[MOST_THROW + 1]


cdef struct BonusPrice:
    uint16_t tiles  # 0 ends the list.
    int64_t later, dealt  # From each opponent.


cdef struct WinPrice:
    # What a loser pays, by role.
    int64_t plain[ROLES]
    int64_t with_dealer[ROLES]
    int64_t per_streak[ROLES]  # More, with the dealer.


cdef struct PayingForAll:
    bint applies, full_flush, all_terminals
    uint64_t last_pungs[2]  # Kinds of which one must not feed the last pung.
    int warning_sets, fresh_tile_draws


cdef struct Prices:
    bint fit  # In 64 bits, with no streak. If they do not, every amount here is 0.
    int64_t kong_from_discarder
    int64_t kongs[3]  # From each other opponent: of a discard, added, and concealed.
    BonusPrice bonus[MOST_SEATS][MOST_BONUS_PRICES + 1]  # By seat wind.
    int64_t fly, losers, losers_minimum
    int shapes_paid_as_self_draw
    PayingForAll paying_for_all


cdef struct TableRules:
    const Rules* rules  # With its tables of useful tiles built.
    const Scorer* scorer
    int seats
    int64_t minimum, limit  # The limit is -1 if there is none.
    Play play
    Wall wall
    Prices prices
    # Python's part: the price of each win when it first comes up, and hands under own items.
    void* owner
    # One thread claims a row of prices, fills it, and then makes it known.
    WinPrice win_prices[PRICED_FAN + PRICED_LIMIT_HANDS]
    void* claimed_prices[PRICED_FAN + PRICED_LIMIT_HANDS]
    void* known_prices[PRICED_FAN + PRICED_LIMIT_HANDS]
    int (*ask_price)(const TableRules*, int64_t fan, int limit_hands, WinPrice*) except -1 nogil
    int (*ask_worth)(const TableRules*, const Public*, int seat, const Tiles*, Win*) except -1 nogil


cdef inline const TableRules* table_rules_of(compiled) except NULL:
    """The struct of a CompiledRules, which the caller must keep alive."""
    return <const TableRules*>PyCapsule_GetPointer(compiled.capsule, b"mjfast.TableRules")


cdef inline int seat_after(const TableRules* rules, int seat, int steps) noexcept nogil:
    """For steps from 0 to the number of seats."""
    return seat + steps - (rules.seats if seat + steps >= rules.seats else 0)


cdef inline int wind_of(const TableRules* rules, const Public* table, int seat) noexcept nogil:
    """The wind that a seat scores as its own."""
    return seat_after(rules, seat, rules.seats - table.door)
