"""Between a View and its packed form, the SeatView that compiled code reads.

A View may have come from anywhere, so packing refuses any that the kernels could not survive.
"""

cimport cython
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.buffers cimport borrow_output, data_of
from common.rules cimport COPIES, FLY, KINDS, MOST_SETS, ROW_BYTES
from common.words cimport ONE, pop_bit
from hands.parts cimport MELD_BYTES, HandParts, add_meld, clear_parts, is_meld
from readings.groups cimport CHOW, KONG, Group, group_size
from table.dealing cimport clear_table
from table.hands cimport lay_sets, take_in, tile_in
from table.legality cimport list_barred
from table.moves cimport (
    ADDED_KONG, CLAIM_CHOW, CLAIM_KONG, CLAIM_PUNG, CONCEALED_KONG, DISCARD, LAY_FLY, NO_MOVE,
    READY, WIN, Move, set_of, verb_of,
)
from table.observation cimport COLUMNS, Row, observation_rows, observe
from table.players cimport choose_simple
from table.rules cimport TableRules, table_rules_of
from table.state cimport (
    FIRST_BONUS, MOST_DISCARDED, MOST_OPTIONS, MOST_OWN_DISCARDS, MOST_WALL, NOTHING, Public,
    SeatView, Shown,
)

cdef tuple TILES
cdef object FrozenMap, Hand, HandError, assemble_hand, meld_of

from functools import cache

from mjfast._hands import assemble_hand
from mjfast._util.frozen import FrozenMap
from mjfast.errors import HandError
from mjfast.hand import Hand
from mjfast.melds import meld_of
from mjfast.tiles import TILES

cdef object new_object = object.__new__, set_attribute = object.__setattr__
cdef tuple READINESS = (None, "declared", "earthly", "heavenly")
cdef dict OFFERS = {DISCARD: "discard", ADDED_KONG: "added_kong", CONCEALED_KONG: "concealed_kong"}
cdef dict REPLACEMENTS = {
    NOTHING: None, LAY_FLY: "bonus", CLAIM_KONG: "kong", ADDED_KONG: "added_kong",
    CONCEALED_KONG: "concealed_kong",
}


@cython.final
cdef class ViewMaker:
    """Makes instances of these classes, and looks up `actions` by their codes."""

    cdef object view_class, shown_class, make_offer, actions

    def __cinit__(self, view_class, shown_class, offer_class, actions):
        self.view_class, self.shown_class = view_class, shown_class
        self.make_offer, self.actions = cache(offer_class), actions

    def unpack(self, compiled, bytes packed not None, rules, ledger, result):
        """The View that a Referee packed."""
        cdef const TableRules* own = table_rules_of(compiled)
        cdef tuple names = compiled.rules.seats
        cdef SeatView view
        cdef int seat
        load(packed, &view)
        cdef const Public* table = &view.table
        offer = None
        if table.offer != NOTHING:
            tile = tile_or_none(view.offered)
            offer = self.make_offer(OFFERS[table.offer], names[table.turn], tile)
        seats = {
            names[seat]: filled(self.shown_class, shown_fields(&table.seats[seat], names))
            for seat in range(own.seats)
        }
        return filled(self.view_class, {
            "rules": rules,
            "seat": None if view.seat == NOTHING else names[view.seat],
            "round": names[table.round],
            "streak": table.streak,
            "turn": names[table.turn],
            "tiles_left": table.tiles_left,
            "hand": own_hand(&view),
            "drawn": tile_or_none(view.drawn),
            "offer": offer,
            "seats": FrozenMap(seats),
            "passed_win": view.own.passed_waits != 0,
            "barred_wins": barred_tiles(own, &view, WIN),
            "barred_pungs": barred_tiles(own, &view, CLAIM_PUNG),
            "ledger": ledger,
            "result": result,
            "discarded": tiles_of(table.discarded, table.discarded_count),
            "after_claim": <bint>view.after_claim,
            "replacement": REPLACEMENTS[view.replacement],
            "kongs_this_turn": table.kongs_this_turn,
            "passed_waits": tiles_in(view.own.passed_waits),
            "answer": None if view.answer == NO_MOVE else self.actions[view.answer],
            "ask_everyone": <bint>table.ask_everyone,
            "door": names[table.door],
            "rulings": compiled.rulings,
        })


cdef int load(bytes packed, SeatView* view) except -1:
    if len(packed) != sizeof(SeatView):
        raise ValueError("expected a packed view")
    memcpy(view, <const char*>packed, sizeof(SeatView))
    return 0


cdef object filled(cls, dict fields):
    """As cls(**fields), whose frozen fields would take most of the time of a view."""
    made = new_object(cls)
    set_attribute(made, "__dict__", fields)
    return made


cdef object tile_or_none(int tile):
    return None if tile == NOTHING else TILES[tile]


cdef tuple tiles_of(const uint8_t* tiles, int count):
    cdef tuple listed = PyTuple_New(count)
    cdef int index
    for index in range(count):
        tile = TILES[tiles[index]]
        Py_INCREF(tile)
        PyTuple_SET_ITEM(listed, index, tile)
    return listed


cdef tuple tiles_in(uint64_t mask):
    cdef uint8_t tiles[64]
    cdef int count = 0
    while mask:
        tiles[count] = pop_bit(&mask)
        count += 1
    return tiles_of(tiles, count)


cdef tuple barred_tiles(const TableRules* rules, const SeatView* view, int verb):
    cdef uint8_t tiles[ROW_BYTES]
    if view.seat == NOTHING:
        return ()
    return tiles_of(tiles, list_barred(rules, &view.own, &view.table.seats[view.seat], verb, tiles))


cdef int meld_kind(Group group) noexcept:
    """As in Hands.melds."""
    return 1 + group.form - CHOW + (not group.claimed)


cdef dict shown_fields(const Shown* shown, tuple names):
    cdef int at
    return {
        "concealed": shown.concealed,
        "concealed_kongs": shown.concealed_kongs,
        "melds": tuple([
            meld_of(meld_kind(shown.sets[at]), shown.sets[at].kind, shown.sets[at].flies)
            for at in range(shown.set_count)
        ]),
        "bonus": tiles_in(<uint64_t>shown.bonus << FIRST_BONUS),
        "laid_flies": shown.laid_flies,
        "discards": tiles_of(shown.discards, shown.discard_count),
        "has_played": <bint>shown.has_played,
        "last_discard": tile_or_none(shown.last_discard),
        "fed_by": tuple([names[shown.fed_by[at]] for at in range(shown.feeder_count)]),
        "ready": READINESS[shown.ready],
    }


cdef object own_hand(const SeatView* view):
    cdef uint64_t bonus = 0 if view.seat == NOTHING else view.table.seats[view.seat].bonus
    cdef HandParts ordered
    cdef Group group
    cdef int at
    clear_parts(&ordered)
    for at in range(view.own.tiles.set_count):
        group = view.own.tiles.sets[at]
        add_meld(&ordered, meld_kind(group), group.kind, group.flies)
    melds = tuple([
        meld_of(ordered.melds[at], ordered.melds[at + 1], ordered.melds[at + 2])
        for at in range(0, MELD_BYTES * ordered.meld_count, MELD_BYTES)
    ])
    counts = tuple(view.own.tiles.counts[:FLY + 1])
    return assemble_hand(Hand, counts, melds, tiles_in(bonus << FIRST_BONUS))


cdef int within(value, int least, int most, str name) except -1:
    cdef int overflow = 0
    cdef long number = PyLong_AsLongAndOverflow(value, &overflow)
    if overflow or not least <= number <= most:
        raise impossible(f"its {name} is out of range")
    return number


cdef object impossible(str reason):
    return HandError(f"no position has this view: {reason}")


cdef int number_of(value, tuple options, str name) except -1:
    cdef int place
    for place in range(len(options)):
        if options[place] is value:
            return place
    if value not in options:
        raise impossible(f"its {name} is not one that these rules have")
    return options.index(value)


cdef int key_of(value, dict options, str name) except -1:
    for key, option in options.items():
        if option == value:
            return key
    raise impossible(f"its {name} is not one that these rules have")


cdef int pack_tile(tile, str name) except -1:
    return NOTHING if tile is None else within(tile, 0, FLY, name)


cdef int pack_tiles(tiles, uint8_t* packed, int most, str name) except -1:
    cdef int count = 0
    for tile in tiles:
        if count == most:
            raise impossible(f"its {name} are too many")
        packed[count] = within(tile, 0, FLY, name)
        count += 1
    return count


cdef Group pack_meld(meld) except *:
    cdef int kind, tile, flies
    kind, tile, flies = meld._numbers
    if not is_meld(kind, tile, flies):
        raise impossible("it has a set that is none")
    return Group(min(CHOW + kind - 1, KONG), tile, flies, CHOW + kind - 1 <= KONG)


cdef int pack_shown(
    const TableRules* rules, shown, tuple names, Shown* packed, int* in_sight
) except -1:
    cdef Group group
    cdef int place
    packed.concealed = within(shown.concealed, 0, rules.rules.hand_size, "concealed")
    packed.concealed_kongs = within(shown.concealed_kongs, 0, MOST_SETS, "concealed_kongs")
    packed.laid_flies = within(shown.laid_flies, 0, rules.rules.supply[FLY], "laid_flies")
    in_sight[FLY] += packed.laid_flies
    packed.has_played = bool(shown.has_played)
    packed.ready = number_of(shown.ready, READINESS, "ready")
    packed.last_discard = pack_tile(shown.last_discard, "last_discard")
    for tile in shown.bonus:
        packed.bonus |= 1 << within(tile, FIRST_BONUS, FIRST_BONUS + 15, "bonus") - FIRST_BONUS
    packed.discard_count = pack_tiles(
        shown.discards, packed.discards, MOST_OWN_DISCARDS, "discards"
    )
    for place in range(packed.discard_count):
        in_sight[packed.discards[place]] += 1
    for meld in shown.melds:
        group = pack_meld(meld)
        if packed.set_count == MOST_SETS or not group.claimed:
            raise impossible("a seat cannot show those sets")
        packed.sets[packed.set_count] = group
        packed.set_count += 1
        for place in range(group_size(group)):
            in_sight[tile_in(group, place)] += 1
    if packed.concealed + 3 * (packed.set_count + packed.concealed_kongs) > rules.rules.hand_size:
        raise impossible("a seat has too many tiles")
    for name in shown.fed_by:
        if packed.feeder_count == packed.set_count:
            raise impossible("a seat was fed more sets than it has")
        packed.fed_by[packed.feeder_count] = number_of(name, names, "fed_by")
        packed.feeder_count += 1
    return 0


cdef int pack_table(const TableRules* rules, view, tuple names, Public* table, int* seen) except -1:
    cdef int seat, tile
    clear_table(table)
    table.streak = within(view.streak, 0, 0x7FFFFFFF, "streak")
    table.round = number_of(view.round, names, "round")
    table.door = number_of(view.door, names, "door")
    table.turn = number_of(view.turn, names, "turn")
    table.ask_everyone, table.finished = bool(view.ask_everyone), view.result is not None
    table.tiles_left = within(view.tiles_left, 0, MOST_WALL, "tiles_left")
    table.kongs_this_turn = within(view.kongs_this_turn, 0, MOST_SETS, "kongs_this_turn")
    table.discarded_count = pack_tiles(view.discarded, table.discarded, MOST_DISCARDED, "discarded")
    if view.offer is not None:
        table.offer = key_of(view.offer.kind, OFFERS, "offer")
    seats = dict(view.seats.items())
    for seat in range(rules.seats):
        pack_shown(rules, seats[names[seat]], names, &table.seats[seat], seen)
    for tile in range(FLY + 1):
        table.in_sight[tile] = seen[tile]
    return 0


cdef int pack_own(const TableRules* rules, view, SeatView* packed, int* seen) except -1:
    cdef const Shown* shown = &packed.table.seats[packed.seat]
    cdef uint8_t barred[KINDS]
    cdef tuple counts = view.hand.counts
    cdef int tile, _, kongs = 0
    cdef Group group
    for tile in range(min(len(counts), FLY + 1)):
        for _ in range(within(counts[tile], 0, rules.rules.supply[tile], "hand")):
            take_in(&packed.own, tile)
            seen[tile] += 1
    for meld in view.hand.melds:
        group = pack_meld(meld)
        if not group.claimed:
            packed.own.kongs |= ONE << group.kind
            seen[group.kind] += COPIES
            kongs += 1
    if packed.own.hand.size != shown.concealed or kongs != shown.concealed_kongs:
        raise impossible(f"{view.seat} shows another hand")
    lay_sets(rules, &packed.own, shown)
    for wait in view.passed_waits:
        packed.own.passed_waits |= ONE << within(wait, 0, FLY, "passed_waits")
    cdef uint64_t listed = ONE << FLY
    if rules.play.own_discard_is_barred and shown.last_discard != NOTHING:
        listed |= ONE << shown.last_discard
    for tile in barred[:pack_tiles(view.barred_pungs, barred, KINDS, "barred_pungs")]:
        if not listed >> tile & 1:
            listed |= ONE << tile
            packed.own.passed_tiles[packed.own.passed_count] = tile
            packed.own.passed_count += 1
    return 0


cdef int pack(compiled, view, SeatView* packed) except -1:
    cdef const TableRules* rules = table_rules_of(compiled)
    cdef tuple names = compiled.rules.seats
    cdef int seen[FLY + 1]
    cdef int tile
    memset(packed, 0, sizeof(SeatView))
    memset(seen, 0, sizeof(seen))
    pack_table(rules, view, names, &packed.table, seen)
    packed.seat = NOTHING if view.seat is None else number_of(view.seat, names, "seat")
    packed.drawn = pack_tile(view.drawn, "drawn")
    packed.offered = NOTHING if view.offer is None else pack_tile(view.offer.tile, "offer")
    packed.after_claim = bool(view.after_claim)
    packed.replacement = key_of(view.replacement, REPLACEMENTS, "replacement")
    packed.answer = NO_MOVE
    if view.answer is not None:
        packed.answer = within(view.answer._code, 0, NO_MOVE - 1, "answer")
    if packed.seat != NOTHING:
        pack_own(rules, view, packed, seen)
    if packed.offered != NOTHING:
        seen[packed.offered] += 1
    for tile in range(FLY + 1):
        if seen[tile] > rules.rules.supply[tile]:
            raise impossible(f"it shows more copies of {TILES[tile]} than there are")
    if packed.drawn != NOTHING and not packed.own.tiles.counts[packed.drawn]:
        raise impossible("the drawn tile is not in the hand")
    return 0


def pack_view(compiled, view):
    """The bytes of a SeatView, equal to those that the view's table packed."""
    cdef SeatView packed
    pack(compiled, view, &packed)
    return (<const char*>&packed)[:sizeof(SeatView)]


def observation_shape(compiled):
    return observation_rows(table_rules_of(compiled)), COLUMNS


def write_observation(compiled, view, array):
    cdef const TableRules* rules = table_rules_of(compiled)
    cdef SeatView packed
    pack(compiled, view, &packed)
    array = borrow_output(array, observation_rows(rules) * COLUMNS, 1)
    observe(rules, &packed, <Row*>data_of(array))


cdef bint has_tiles_for(const SeatView* view, Move move) noexcept:
    cdef int place, verb = verb_of(move), size = view.own.hand.size
    cdef int counts[64]
    cdef Group group = set_of(move)
    memset(counts, 0, sizeof(counts))
    for place in range(FLY + 1):
        counts[place] = view.own.tiles.counts[place]
    if verb > CONCEALED_KONG:
        return True
    if CLAIM_CHOW <= verb <= CLAIM_KONG:
        if view.offered == NOTHING:
            return False
        counts[view.offered] += 1
        size += 1
    for place in range(1 if verb in (DISCARD, READY, ADDED_KONG) else group_size(group)):
        counts[tile_in(group, place) & 63] -= 1
        if counts[tile_in(group, place) & 63] < 0:
            return False
    return size % 3 == 2 and (verb <= READY or size > 2 or verb == ADDED_KONG)


cdef int read_moves(const SeatView* view, actions, Move* moves) except -1:
    cdef int count = 0
    for action in actions:
        if count == MOST_OPTIONS:
            raise ValueError("no seat has so many moves")
        moves[count] = within(action._code, 0, NO_MOVE - 1, "move")
        if not has_tiles_for(view, moves[count]):
            raise ValueError(f"{action} is not a move of the seat with this view")
        count += 1
    if not count:
        raise ValueError("there is no move to choose from: this seat is not pending")
    return count


def pack_moves(bytes packed not None, actions):
    """The bytes of their Moves, if there are some and the packed view has the tiles for them."""
    cdef SeatView view
    cdef Move moves[MOST_OPTIONS]
    load(packed, &view)
    return (<const char*>moves)[:read_moves(&view, actions, moves) * sizeof(Move)]


def simple_choice(compiled, view, actions):
    """The place among `actions` of the simple player's move."""
    cdef SeatView packed
    cdef Move moves[MOST_OPTIONS]
    pack(compiled, view, &packed)
    cdef int count = read_moves(&packed, actions, moves)
    return choose_simple(table_rules_of(compiled), &packed, moves, count, NULL)
