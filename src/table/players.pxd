# Compiled players, and the loop that seats them. A player is given a view, and so cannot cheat.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint8_t, uint64_t

from common.rules cimport FLY, ROW_BYTES
from common.words cimport ONE, pop_bit
from readings.groups cimport Group, group_size
from shanten.caps cimport Caps, set_caps
from shanten.discards cimport Discards, find_discards
from shanten.distance cimport shanten_of
from shanten.packing cimport add_tile, remove_tile
from simd.simd cimport PackedHand
from table.hands cimport tile_in
from table.log cimport Record, record_move
from table.moves cimport (
    ADDED_KONG, CLAIM_CHOW, CLAIM_KONG, CONCEALED_KONG, DISCARD, PASS, SWAP_CHOW, SWAP_PUNG,
    WIN_MOVE, Move, set_of, tile_of, verb_of,
)
from table.playing cimport apply
from table.rules cimport TableRules
from table.state cimport SeatView, State, next_to_move, options_of
from table.twister cimport Twister, next_chance
from table.views cimport count_unseen, view_of

# Returns the place of its choice among the seat's legal moves.
ctypedef int (*Choose)(
    const TableRules* rules, const SeatView* view, const Move* moves, int count, void* context
) except -1 nogil


cdef struct Policy:
    Choose choose
    void* context


cdef inline const Policy* policy_of(capsule) except NULL:
    """Another module's player, which any thread may call. The caller must keep it alive."""
    return <const Policy*>PyCapsule_GetPointer(capsule, b"mjfast.Policy")


cdef inline int move_by(
    const TableRules* rules, const State* state, int seat, const Policy* policy
) except -1 nogil:
    cdef const Move* moves = options_of(state, seat)
    cdef SeatView view
    view_of(state, seat, &view)
    return moves[policy.choose(rules, &view, moves, state.option_count[seat], policy.context)]


cdef inline int play_on(
    const TableRules* rules, State* state, const Policy* by_seat, Record* record
) except -1 nogil:
    """To the end of the hand. The record may be NULL."""
    cdef int seat, move
    while not state.table.finished:
        seat = next_to_move(state)
        move = move_by(rules, state, seat, by_seat + seat)
        if record:
            record_move(record, seat, move)
        apply(rules, state, seat, move, NULL)
    return 0


cdef inline int choose_randomly(
    const TableRules* rules, const SeatView* view, const Move* moves, int count, void* twister
) except -1 nogil:
    """As RandomPlayer."""
    return 0 if moves[0] == WIN_MOVE else <int>(next_chance(<Twister*>twister) * count)


cdef inline int choose_simple(
    const TableRules* rules, const SeatView* view, const Move* moves, int count, void* context
) except -1 nogil:
    """See simple_player."""
    cdef uint8_t place_of[FLY + 1]
    cdef uint64_t tiles = 0
    cdef int index, verb
    if moves[0] == WIN_MOVE or count == 1:
        return 0
    for index in range(count):
        verb = verb_of(moves[index])
        if verb == DISCARD:
            tiles |= ONE << tile_of(moves[index])
            place_of[tile_of(moves[index])] = index
        elif verb == SWAP_CHOW or verb == SWAP_PUNG or verb == PASS:
            return index
        elif CLAIM_CHOW <= verb <= CONCEALED_KONG and is_worth_it(rules, view, moves[index]):
            return index
    cdef int best = best_discard(rules, view, tiles) if tiles else -1
    return place_of[best] if best >= 0 else count - 1


cdef inline bint is_worth_it(
    const TableRules* rules, const SeatView* view, Move move
) noexcept nogil:
    """By the concealed tiles alone: a chow or pung must lower shanten, and a kong not raise it."""
    cdef PackedHand hand = view.own.hand
    cdef Group group = set_of(move)
    cdef int place, verb = verb_of(move)
    cdef Caps caps
    set_caps(rules.rules, NULL, &caps)
    cdef int before = shanten_of(rules.rules, &hand, &caps, rules.rules.shapes)
    if verb <= CLAIM_KONG:
        add_tile(&hand, view.offered)
    for place in range(1 if verb == ADDED_KONG else group_size(group)):
        remove_tile(&hand, tile_in(group, place))
    return shanten_of(rules.rules, &hand, &caps, rules.rules.shapes) < before + (verb >= CLAIM_KONG)


cdef inline int best_discard(
    const TableRules* rules, const SeatView* view, uint64_t allowed
) noexcept nogil:
    """The lowest tile of those that leave the least shanten, and then the most outs; or -1."""
    cdef uint8_t unseen[ROW_BYTES]
    cdef Discards discards
    cdef int index, outs, best = -1, least = ROW_BYTES, most = -1
    cdef uint64_t useful
    find_discards(rules.rules, &view.own.hand, &view.own.caps, &discards)
    count_unseen(rules, view, unseen)
    for index in range(discards.count):
        if allowed >> discards.tiles[index] & 1:
            least = min(least, discards.useful[index].lack)
    for index in range(discards.count):
        if allowed >> discards.tiles[index] & 1 and discards.useful[index].lack == least:
            useful, outs = discards.useful[index].tiles, 0
            while useful:
                outs += unseen[pop_bit(&useful)]
            if outs > most:
                best, most = discards.tiles[index], outs
    return best
