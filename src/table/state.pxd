# Everything that changes during a hand. Nothing here is a pointer, so a copy is an assignment.
#
# Seats are numbers, from East as 0. A State is what everyone sees, what each seat alone knows, and
# the referee's secrets. A SeatView has the first and one of the second, and so holds no secret.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

from common.rules cimport KINDS, MOST_SETS, ROW_BYTES
from readings.groups cimport Group, Tiles
from shanten.caps cimport Caps
from simd.simd cimport PackedHand
from table.moves cimport Move


cdef enum:
    NOTHING = 255  # In place of a tile, a seat or a verb.
    MOST_SEATS = 4
    FIRST_BONUS = 35  # A set of bonus tiles has bit i for tile FIRST_BONUS + i.
    EIGHT_FLOWERS = 0xFF
    MOST_WALL = 160
    MOST_DISCARDED = 144
    MOST_OWN_DISCARDS = 64
    MOST_OPTIONS = 56  # The legal moves of all seats together.

cdef enum:  # What a declaration of a ready hand earns.
    UNDECLARED, DECLARED, EARTHLY, HEAVENLY

cdef enum:  # The circumstances of a win, a bit each.
    SELF_DRAW = 1
    KONG_REPLACEMENT = 2
    DOUBLE_KONG = 4
    BONUS_REPLACEMENT = 8
    ROBBED_KONG = 16
    LAST_TILE = 32
    FIRST_TURN = 64
    ROBBED_FLOWER = 128


cdef struct Shown:
    # What everyone sees of one seat.
    uint8_t concealed, concealed_kongs, laid_flies, has_played, ready
    uint8_t last_discard  # Of its latest turn, taken or not.
    uint16_t bonus
    uint8_t set_count, feeder_count, discard_count
    uint8_t fed_by[MOST_SETS]
    Group sets[MOST_SETS]  # The exposed ones, oldest first.
    uint8_t discards[MOST_OWN_DISCARDS]  # Those that nobody took, oldest first.


cdef struct Public:
    int32_t streak
    uint8_t round, door, ask_everyone, finished
    uint8_t turn  # While a tile is on offer, the seat that played it.
    uint8_t offer  # DISCARD, ADDED_KONG, CONCEALED_KONG or NOTHING.
    uint8_t tiles_left, kongs_this_turn, discarded_count
    # Copies in the unclaimed discards and the exposed sets, and the Fly laid down.
    uint8_t in_sight[ROW_BYTES]
    Shown seats[MOST_SEATS]
    uint8_t discarded[MOST_DISCARDED]  # Every discard before the one on offer, claimed or not.


cdef struct Own:
    # What one seat alone knows. `hand` and `caps` are `tiles` again, for the shanten kernels.
    PackedHand hand
    Tiles tiles  # Its sets are the concealed kongs, rising, and then the exposed ones.
    Caps caps
    uint64_t kongs  # A bit for each kind of which it has a concealed kong.
    uint64_t passed_waits  # While there are any, it is barred from winning.
    uint8_t passed_count
    uint8_t passed_tiles[KINDS]  # The kinds that it let pass since its last turn, in order.


cdef struct Win:
    int64_t fan
    uint8_t limit_hands
    uint8_t shape  # Its bit, or 0 for a win without one.
    uint8_t tile  # NOTHING for a win without a shape.
    uint8_t circumstances
    uint8_t binds  # Whether the winning tile itself makes its discarder pay for all.


cdef struct State:
    uint8_t head, tail  # The wall still to come is wall[head:tail].
    uint8_t drawn  # NOTHING after a chow or pung, and while a tile is on offer.
    uint8_t replacement  # What the draw replaced: LAY_FLY for any bonus tile, or a kong's verb.
    uint8_t offered
    uint8_t pending  # A bit for each seat that must move.
    # A seat that was asked has options[first_option[seat]:][:option_count[seat]].
    uint8_t first_option[MOST_SEATS]
    uint8_t option_count[MOST_SEATS]
    Move answers[MOST_SEATS]
    Move options[MOST_OPTIONS]
    Public table
    Own own[MOST_SEATS]
    uint8_t wall[MOST_WALL]
    Win wins[MOST_SEATS]  # Of each seat that may win now, or has won.
    uint8_t winner_count, shooter
    uint8_t winners[MOST_SEATS]  # In order of priority.
    int64_t gains[MOST_SEATS]  # Since the deal, or since the view from which it was laid out.


cdef struct SeatView:
    uint8_t seat  # NOTHING for a spectator, whose `own` is empty.
    uint8_t drawn  # Its own draw, while it is to move.
    uint8_t offered  # NOTHING too for a concealed kong that it may not rob.
    uint8_t after_claim, replacement
    Move answer
    Public table
    Own own


cdef struct Hidden:
    # What a view hides. The entries of the view's own seat are not read.
    uint8_t counts[MOST_SEATS][ROW_BYTES]  # The concealed tiles.
    uint64_t kongs[MOST_SEATS]  # As in Own.
    uint8_t drawn  # The draw of another seat that is in turn; it is among its counts.
    uint8_t offered  # The tile on offer, shown or not; it is in nobody's counts.
    uint8_t wall_size
    uint8_t wall[MOST_WALL]  # With the undrawn tail, and the bonus tiles still to come.


cdef inline int next_to_move(const State* state) noexcept nogil:
    """The first pending seat in order of play. The hand must not be over."""
    cdef int seat = state.table.turn
    while not state.pending >> seat & 1:
        seat = (seat + 1) % MOST_SEATS
    return seat


cdef inline const Move* options_of(const State* state, int seat) noexcept nogil:
    """Its option_count[seat] moves: a win first, and a pass last."""
    return state.options + state.first_option[seat]


cdef inline bint has_option(const State* state, int seat, int move) noexcept nogil:
    cdef const Move* options = options_of(state, seat)
    cdef int index
    for index in range(state.option_count[seat]):
        if options[index] == move:
            return True
    return False


cdef inline bint is_legal(const State* state, int seat, int move) noexcept nogil:
    return state.pending >> seat & 1 and has_option(state, seat, move)
