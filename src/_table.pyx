"""The referee of one table, and the rules that it and the other table kernels play by."""

cimport cython
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from common.rules cimport COPIES, FLY, KINDS, ROW_BYTES, rules_of
from common.words cimport ONE, count_bits
from readings.fan cimport scorer_of
from readings.groups cimport Tiles
from shanten.tables cimport with_useful_tables
from table.dealing cimport deal
from table.legality cimport against_verb_in_turn, against_verb_on_offer
from table.log cimport (
    EARNED_FOR_KONG, MOST_EVENTS, Event, Log, Record, list_moves, record_move, rule_denying,
    start_log,
)
from table.moves cimport CONCEALED_KONG, NO_MOVE, Move, claim_of, move_of, verb_of
from table.playing cimport apply
from table.rules cimport TableRules, WinPrice, seat_after
from table.state cimport (
    FIRST_BONUS, MOST_WALL, NOTHING, Hidden, Public, SeatView, Shown, State, Win, is_legal,
    options_of,
)
from table.views cimport count_unseen, lay_out, view_of

# The rules against a move, by their numbers in log.pxd.
cdef tuple DENIALS = (
    None, "nothing_offered", "minimum", "draw_first", "empty_wall", "chow_from", "robbing",
    "passed_win", "passed_tile", "discarded_tile", "fly_discard", "fly_claim", "two_fly_pung",
    "fifth_copy", "fly_as_bonus", "declare_ready", "not_ready", "locked", "kong_from_left",
    "win_after_exposed_kong", "swap_calling", "last_discard_claims", "tiles",
)


@cython.final
cdef class CompiledRules:
    """The mappings are the structs of rules.pxd, and are trusted.

    `price(fan, limit_hands)` returns a WinPrice. `judge`, for rules with own items, takes what
    `Referee.wins` lists of a win, and returns its fan, limit hands, shape and `binds`, or None.
    """

    cdef TableRules own
    cdef object scorer, price, judge
    cdef readonly object rules, capsule
    cdef readonly int rulings

    def __cinit__(self, rules, int rulings, *, scorer, play, wall, prices, price, judge):
        self.rules, self.rulings = rules, rulings
        self.scorer, self.price, self.judge = scorer, price, judge
        self.own.rules, self.own.scorer = with_useful_tables(rules_of(rules)), scorer_of(scorer)
        self.own.seats = len(rules.seats)
        self.own.minimum, self.own.limit = rules.options["minimum"], rules.options["limit"] or -1
        self.own.play, self.own.wall, self.own.prices = play, wall, prices
        self.own.owner, self.own.ask_price = <void*>self, ask_price
        if judge is not None:
            self.own.ask_worth = ask_worth
        self.capsule = PyCapsule_New(&self.own, b"mjfast.TableRules", NULL)

    @property
    def stakes_fit(self):
        """Whether the kernel can price every hand that has no streak."""
        return self.own.prices.fit

    @property
    def has_own_items(self):
        return self.judge is not None


cdef int ask_price(
    const TableRules* rules, int64_t fan, int limit_hands, WinPrice* price
) except -1 nogil:
    with gil:
        price[0] = (<CompiledRules>rules.owner).price(fan, limit_hands)
    return 0


cdef int ask_worth(
    const TableRules* rules, const Public* table, int seat, const Tiles* tiles, Win* win
) except -1 nogil:
    with gil:
        worth = (<CompiledRules>rules.owner).judge(describe_win(table, seat, tiles, win))
        if worth is None:
            return 0
        win.fan, win.limit_hands, win.shape, win.binds = worth
    return 1


cdef tuple describe_hand(const Tiles* tiles, const Shown* shown):
    """Its counts, the claim that names each set with whether it is concealed, and its bonus."""
    cdef int index
    sets = [
        (claim_of(tiles.sets[index]), not tiles.sets[index].claimed)
        for index in range(tiles.set_count)
    ]
    return tiles.counts[:FLY + 1], sets, shown.bonus


cdef tuple describe_win(const Public* table, int seat, const Tiles* tiles, const Win* win):
    """The fields of mjfast.table.wins.Facts."""
    cdef const Shown* shown = &table.seats[seat]
    return (
        describe_hand(tiles, shown), None if win.tile == NOTHING else win.tile, win.circumstances,
        seat, table.round, table.door, table.streak, shown.laid_flies, shown.ready,
    )


@cython.final
cdef class Referee:
    """One position, with how it came about. It never changes: a move makes another.

    So a move that raises halfway leaves nothing behind. Seats are numbers, and moves are codes.
    """

    cdef readonly CompiledRules compiled
    cdef const TableRules* rules
    cdef State state
    cdef Log log
    cdef Record record
    cdef Event events[MOST_EVENTS]

    def __cinit__(self, CompiledRules compiled not None):
        self.compiled, self.rules = compiled, &compiled.own
        start_log(&self.log, self.events)

    @staticmethod
    def deal(
        CompiledRules compiled not None, bytes wall not None, int round, int door, int streak,
        bint ask_everyone,
    ):
        cdef Referee dealt = Referee(compiled)
        if bytes(sorted(wall)) != compiled.own.wall.tiles[:compiled.own.wall.size]:
            raise ValueError("the wall does not have just the game's tiles")
        deal(
            dealt.rules, &dealt.state, wall, dealt.checked(round), dealt.checked(door), streak,
            ask_everyone, &dealt.log,
        )
        return dealt

    @staticmethod
    def lay_out(
        CompiledRules compiled not None, bytes packed not None, hands, kongs, drawn, offered,
        bytes wall not None,
    ):
        """The position with a packed view and what it hides; None if play could not come there.

        `hands` and `kongs` have a list of tiles for each seat.
        """
        cdef Referee laid = Referee(compiled)
        cdef SeatView view
        cdef Hidden hidden
        cdef int seat, tile
        if len(packed) != sizeof(SeatView) or len(wall) > MOST_WALL:
            raise ValueError("expected a packed view and a wall")
        memcpy(&view, <const char*>packed, sizeof(SeatView))
        memset(&hidden, 0, sizeof(Hidden))
        for seat in range(laid.rules.seats):
            for tile in hands[seat][:ROW_BYTES]:
                hidden.counts[seat][below(tile, FLY + 1)] += 1
            for tile in kongs[seat]:
                hidden.kongs[seat] |= ONE << below(tile, KINDS)
        hidden.drawn = NOTHING if drawn is None else below(drawn, FLY + 1)
        hidden.offered = NOTHING if offered is None else below(offered, FLY + 1)
        hidden.wall_size = len(wall)
        memcpy(hidden.wall, <const char*>wall, len(wall))
        if not completes(laid.rules, &view, &hidden):
            raise ValueError("these are not the tiles that the view hides")
        return laid if lay_out(laid.rules, &view, &hidden, &laid.state, &laid.log) else None

    def after(self, int seat, int move):
        """The position after a move; None if it is not legal."""
        if not is_legal(&self.state, self.checked(seat), move):
            return None
        cdef Referee moved = Referee(self.compiled)
        moved.state, moved.log, moved.record.count = self.state, self.log, self.record.count
        moved.log.events = moved.events
        memcpy(moved.events, self.events, self.log.event_count * sizeof(Event))
        memcpy(moved.record.moves, self.record.moves, self.record.count * sizeof(uint16_t))
        record_move(&moved.record, seat, move)
        apply(self.rules, &moved.state, seat, move, &moved.log)
        return moved

    cdef int checked(self, int seat) except -1:
        return below(seat, self.rules.seats)

    @property
    def finished(self):
        return <bint>self.state.table.finished

    @property
    def tiles_left(self):
        return self.state.table.tiles_left

    @property
    def wall(self):
        return self.state.wall[self.state.head:self.state.tail]

    @property
    def event_count(self):
        return self.log.event_count

    @property
    def discarded(self):
        return self.state.table.discarded[:self.state.table.discarded_count]

    def pending(self, tuple names not None):
        """The names of the seats that must move, in order of play."""
        cdef int step, seat
        cdef list seats = []
        for step in range(min(self.rules.seats, len(names))):
            seat = seat_after(self.rules, self.state.table.turn, step)
            if self.state.pending >> seat & 1:
                seats.append(names[below(seat, len(names))])
        return tuple(seats)

    def options(self, int seat, actions):
        """A seat's legal moves, looked up in `actions` by their codes."""
        cdef const Move* options = options_of(&self.state, self.checked(seat))
        cdef int index, count = self.state.option_count[seat] * (self.state.pending >> seat & 1)
        return tuple([actions[options[index]] for index in range(count)])

    def moves(self):
        """Each seat and move, in the order made."""
        return list_moves(&self.record)

    def events_from(self, int first, bint only_earnings=False):
        """The fields of each Event of log.pxd."""
        cdef Event* event
        cdef int index
        cdef list events = []
        for index in range(max(first, 0), self.log.event_count):
            event = &self.events[index]
            if event.kind >= EARNED_FOR_KONG or not only_earnings:
                events.append(
                    (event.kind, event.seat, event.tile, event.source, event.detail, event.before)
                )
        return events

    def view(self, seat):
        """The packed view of a seat, or of None."""
        cdef SeatView view
        memset(&view, 0, sizeof(SeatView))
        view_of(&self.state, NOTHING if seat is None else self.checked(seat), &view)
        return (<const char*>&view)[:sizeof(SeatView)]

    def hand(self, int seat):
        return describe_hand(
            &self.state.own[self.checked(seat)].tiles, &self.state.table.seats[seat]
        )

    def laid_flies(self, int seat):
        return self.state.table.seats[self.checked(seat)].laid_flies

    def fed_by(self, int seat):
        cdef const Shown* shown = &self.state.table.seats[self.checked(seat)]
        return shown.fed_by[:shown.feeder_count]

    def wins(self):
        """The shooter or None, and what there is to say of each win, in order of priority."""
        cdef int index, seat
        cdef Tiles tiles
        cdef list wins = []
        for index in range(self.state.winner_count):
            seat = self.state.winners[index]
            tiles = self.state.own[seat].tiles
            if index:  # The first winner has the tile.
                tiles.counts[self.state.wins[seat].tile] += 1
            wins.append(describe_win(&self.state.table, seat, &tiles, &self.state.wins[seat]))
        return None if self.state.shooter == NOTHING else self.state.shooter, wins

    @property
    def offer(self):
        """The seat and move that put a tile on offer, or None."""
        cdef const Public* table = &self.state.table
        if table.offer == NOTHING:
            return None
        return table.turn, move_of(table.offer, self.state.offered, 0)

    @property
    def lapsed(self):
        """The same of an offer that nobody took, until the next move in turn."""
        return None if self.log.lapsed == NO_MOVE else (self.log.lapsed_seat, self.log.lapsed)

    def against_in_turn(self, Move move):
        """The rule against a move by the seat in turn, unless it only lacks the tiles."""
        return DENIALS[
            against_verb_in_turn(self.rules, &self.state, verb_of(move))
            or rule_denying(&self.log.in_turn, self.state.table.turn, move)
        ]

    def against_verb_on_offer(self, int seat, Move move, int giver, Move offer):
        """The rule against every such way to take that tile, whatever the seat holds."""
        return DENIALS[against_verb_on_offer(
            self.rules, &self.state.table, self.checked(seat), verb_of(move), offer,
            self.checked(giver),
        )]

    def against_taking(self, int seat, Move move):
        """The rule against a win or claim that the seat had the tiles for, at the latest offer."""
        return DENIALS[rule_denying(&self.log.on_offer, self.checked(seat), move)]


cdef int below(int number, int stop) except -1:
    if not 0 <= number < stop:
        raise ValueError(f"expected a number from 0 to {stop - 1}, not {number}")
    return number


cdef bint completes(const TableRules* rules, const SeatView* view, const Hidden* hidden) noexcept:
    """Whether the hidden tiles are among those that the view lacks, as `lay_out` needs."""
    cdef int lacking[256]
    cdef uint8_t unseen[ROW_BYTES]
    cdef const Shown* shown
    cdef int seat, tile, place, size, turn = view.table.turn
    memset(lacking, 0, sizeof(lacking))
    count_unseen(rules, view, unseen)
    for tile in range(FLY + 1):
        lacking[tile] = unseen[tile]
    for place in range(rules.wall.size):
        lacking[rules.wall.tiles[place]] += rules.wall.tiles[place] > FLY
    for place in range(hidden.wall_size):
        lacking[hidden.wall[place]] -= 1
    if view.table.offer != NOTHING:
        if view.offered == NOTHING:
            lacking[hidden.offered] -= 1
        elif view.offered != hidden.offered:
            return False
    for seat in range(rules.seats):
        shown = &view.table.seats[seat]
        size = 0
        for tile in range(16):
            lacking[FIRST_BONUS + tile] -= shown.bonus >> tile & 1
        if seat != view.seat:
            for tile in range(FLY + 1):
                size += hidden.counts[seat][tile]
                lacking[tile] -= hidden.counts[seat][tile]
                lacking[tile] -= COPIES * (hidden.kongs[seat] >> tile & 1)
            if size != shown.concealed or count_bits(hidden.kongs[seat]) != shown.concealed_kongs:
                return False
    for tile in range(256):
        if lacking[tile] < 0:
            return False
    if hidden.wall_size != view.table.tiles_left + rules.play.undrawn:
        return False
    if turn == view.seat or view.table.finished or view.after_claim:
        return True
    if view.table.offer == NOTHING:
        return hidden.drawn != NOTHING and hidden.counts[turn][hidden.drawn]
    return view.table.offer != CONCEALED_KONG or hidden.counts[turn][hidden.offered] == COPIES - 1
