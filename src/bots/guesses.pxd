# Deals what a view hides, as likely as the play so far makes it.
#
# Each other seat is given a stage, by its threat. A ready hand is built backwards from its wait, as
# `danger` weighs them: each group is drawn by the ways in which the tiles still unseen can make it.
# Any other is dealt, and then improved as in play until it is at its stage.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from bots.chance cimport below, fraction, shuffle, weighted
from bots.expert cimport Expert
from bots.threats cimport (
    CAN_WIN, HOLDS, STAGES, UNDER_MINIMUM, WINS_ON, Threat, Threats, winning_kinds,
)
from bots.uses cimport read_table
from common.rules cimport (
    ALL_KINDS, COPIES, FIRST_HONOUR, FLY, HONOURS, KINDS, MOST_TILES, RANKS, ROW_BYTES, Rules,
)
from common.words cimport ONE, count_bits, lowest_bit, pop_bit
from readings.features cimport between
from readings.groups cimport starts_chow
from shanten.discards cimport Discards, find_discards
from shanten.distance cimport shanten_of
from shanten.packing cimport Useful
from shanten.ranking cimport discard_rank
from shanten.useful cimport useful_tiles
from table.hands cimport count_faces, give_up, lay_sets, take_in, waits_of
from table.moves cimport CONCEALED_KONG
from table.rules cimport TableRules
from table.state cimport FIRST_BONUS, NOTHING, Hidden, Own, SeatView, Shown, State
from table.views cimport lay_out


cdef enum:
    TRIES_FOR_A_STAGE = 48
    TRIES_FOR_A_WAIT = 12
    MOST_IDLE_DRAWS = 3
    TRIES_FOR_A_TABLE = 1000  # Nearly every first guess fits.

cdef struct Guesser:
    Threats threats
    int known  # a bit for each seat that is not guessed
    Hidden given  # the tiles of those seats; nothing for the viewer

cdef struct Draft:
    # A hand that is being built.
    uint64_t* stream
    uint64_t kinds  # of which its groups may be
    const float* holds  # how likely its seat is to hold a copy of each kind
    uint8_t pool[ROW_BYTES]  # the tiles that nobody has yet
    uint8_t tiles[MOST_TILES + 3]
    int size


cdef inline int start_guesser(
    Guesser* guesser, const Expert* expert, const SeatView* view
) except -1 nogil:
    read_table(&guesser.threats, expert, view)
    memset(&guesser.given, 0, sizeof(Hidden))
    guesser.known = 0 if view.seat == NOTHING else 1 << view.seat
    return 0


cdef inline void add(Draft* draft, int tile) noexcept nogil:
    draft.pool[tile] -= 1
    draft.tiles[draft.size] = tile
    draft.size += 1


cdef inline void put_back(Draft* draft, int index) noexcept nogil:
    draft.size -= 1
    draft.pool[draft.tiles[index]] += 1
    draft.tiles[index] = draft.tiles[draft.size]


cdef inline int pick(Draft* draft, uint64_t kinds) noexcept nogil:
    """One of these kinds, or -1 if the pool has none."""
    cdef float copies[KINDS]
    cdef int kind
    for kind in range(KINDS):
        copies[kind] = draft.pool[kind] * (kinds >> kind & 1) * draft.holds[kind]
    return weighted(draft.stream, copies, KINDS)


cdef inline void add_any(Draft* draft) noexcept nogil:
    """A Fly comes only when nothing else is left, since the seat's Fly were dealt first."""
    cdef int kind = pick(draft, ALL_KINDS)
    add(draft, kind if kind >= 0 else FLY)


cdef inline void add_group(Draft* draft, int size) noexcept nogil:
    """A pair or a set, if the pool has one."""
    cdef float ways[KINDS + FIRST_HONOUR]  # tiles alike, and then chows
    cdef const uint8_t* pool = draft.pool
    cdef int kind, place
    memset(ways, 0, sizeof(ways))
    for kind in range(KINDS):
        if draft.kinds >> kind & 1:
            ways[kind] = pool[kind] * (pool[kind] - 1) * (pool[kind] - 2 if size == 3 else 3) // 6
            if size == 3 and starts_chow(kind):
                ways[KINDS + kind] = pool[kind] * pool[kind + 1] * pool[kind + 2]
    kind = weighted(draft.stream, ways, KINDS + FIRST_HONOUR)
    for place in range(size if kind >= 0 else 0):
        add(draft, kind if kind < KINDS else kind - KINDS + place)


cdef inline int add_wait(Draft* draft, const Threats* threats, int kind, int sets) noexcept nogil:
    """The other tiles of a group that this kind completes. Returns its size, or 0 for none."""
    cdef const uint8_t* pool = draft.pool
    cdef float ways[5]  # the place of the kind in a chow, then a pung, then the pair
    cdef int place, low, other, _
    for place in range(3):
        low, ways[place] = kind - place, 0
        if sets and kind % RANKS >= place and starts_chow(low):
            ways[place] = pool[low + (place == 0)] * pool[low + 2 - (place == 2)]
            other = kind + 3 - 3 * place  # the far end of a two-sided wait, which is preferred
            if place != 1 and 0 <= kind % RANKS + 3 - 3 * place < RANKS:
                ways[place] *= 2 * (1 - threats.passed[other])
    ways[3] = pool[kind] * (pool[kind] - 1) // 2 if sets else 0
    ways[4] = pool[kind] / <float>COPIES
    place = weighted(draft.stream, ways, 5)
    if place < 0:
        return 0
    for other in range(3 if place < 3 else 0):
        if other != place:
            add(draft, kind - place + other)
    for _ in range(5 - place if place >= 3 else 0):
        add(draft, kind)
    return 2 if place == 4 else 3


cdef inline void draft_ready_hand(
    Draft* draft, const Threats* threats, int seat, int kind, int size
) noexcept nogil:
    """Of 3k+1 tiles that wait on a kind, less those that Fly will stand for."""
    cdef int sets = threats.view.table.seats[seat].concealed // 3, _
    cdef int begun = add_wait(draft, threats, kind, sets) if kind >= 0 else 0
    if begun != 2:
        add_group(draft, 2)
    for _ in range(sets - (begun == 3)):
        add_group(draft, 3)
    while draft.size > size:
        put_back(draft, below(draft.stream, draft.size))


cdef inline int widest_discard(
    const Rules* rules, const Draft* draft, const Own* own
) noexcept nogil:
    cdef Discards discards
    cdef int index, outs, rank, best = 0, best_rank = -1
    cdef uint64_t useful
    find_discards(rules, &own.hand, &own.caps, &discards)
    for index in range(discards.count):
        useful, outs = discards.useful[index].tiles, 0
        while useful:
            outs += draft.pool[pop_bit(&useful)]
        rank = discard_rank(discards.useful[index].lack, outs)
        if not index or rank < best_rank:
            best, best_rank = discards.tiles[index], rank
    return best


cdef inline void improve(
    const Threats* threats, Draft* draft, Own* own, int shanten
) noexcept nogil:
    """Draws useful tiles until it is so near, and then a few idle ones, which may widen it."""
    cdef const Rules* rules = threats.expert.rules.rules
    cdef Useful useful = useful_tiles(rules, &own.hand, &own.caps)
    cdef int steps = useful.lack - own.hand.flies - 1 - shanten, step, kind, index
    cdef int idle = min(<int>threats.turns // 2, <int>MOST_IDLE_DRAWS)
    for step in range(steps + idle if steps >= 0 else 0):
        kind = pick(draft, useful.tiles if step < steps else ~useful.tiles)
        if kind < 0:
            return
        add(draft, kind)
        take_in(own, kind)
        kind, index = widest_discard(rules, draft, own), 0
        while draft.tiles[index] != kind:
            index += 1
        put_back(draft, index)
        give_up(own, kind)
        useful = useful_tiles(rules, &own.hand, &own.caps)


cdef inline int misfit(
    const Threats* threats, int seat, int stage, const Own* own, uint64_t* waits
) except -1 nogil:
    """0 if the hand is at this stage, 1 if it is ready for the wrong fan, and else more."""
    cdef const TableRules* rules = threats.expert.rules
    cdef int shanten = shanten_of(rules.rules, &own.hand, &own.caps, rules.rules.shapes)
    cdef float fan
    waits[0] = 0
    if stage > UNDER_MINIMUM or shanten:
        return 2 * abs(min(shanten, STAGES - 1 - UNDER_MINIMUM) - max(stage - UNDER_MINIMUM, 0))
    waits[0] = waits_of(rules, own) & ALL_KINDS
    if not threats.of[seat].shortfall:
        return 0
    cdef uint64_t winning = winning_kinds(rules, &threats.view.table, seat, own, &fan)
    waits[0] = winning or waits[0]
    return (winning != 0) != (stage == CAN_WIN)


cdef inline int guess_flies(
    const Threats* threats, int seat, int stage, uint64_t* stream
) noexcept nogil:
    """A hand that is nearer than expected is likelier to have them."""
    cdef const Threat* threat = &threats.of[seat]
    cdef float share = threat.fly_share * (1 + (threat.steps - max(stage - UNDER_MINIMUM, 0)) / 2)
    cdef int flies = 0, _
    for _ in range(threats.unseen[FLY]):
        flies += fraction(stream) < share
    return flies


cdef inline int guess_hand(
    const Guesser* guesser, int seat, uint64_t kongs, Draft* start
) except -1 nogil:
    """Adds the seat's tiles, but for any that it has just drawn, to an empty draft."""
    cdef const Threats* threats = &guesser.threats
    cdef const Shown* shown = &threats.view.table.seats[seat]
    cdef int stage = weighted(start.stream, threats.of[seat].stages, STAGES)
    cdef int size = shown.concealed - (shown.concealed % 3 == 2), suits = threats.of[seat].suits & 7
    cdef int flies = guess_flies(threats, seat, stage, start.stream)
    cdef int attempt, index, least = 1000, error = 0, wait = -1, _
    cdef uint64_t waits
    cdef Draft draft, best
    cdef Own bare, own
    flies = min(flies, size, <int>start.pool[FLY])
    memset(&bare, 0, sizeof(Own))
    bare.kongs = kongs
    lay_sets(threats.expert.rules, &bare, shown)
    for attempt in range(TRIES_FOR_A_STAGE):
        draft, own = start[0], bare
        # Fan that are this hard to come by are likeliest in a flush.
        if least == 1 and stage == CAN_WIN and 2 * attempt > TRIES_FOR_A_STAGE:
            index = lowest_bit(suits) if suits else below(start.stream, HONOURS)
            draft.kinds = between(RANKS * index, RANKS * (index + 1)) | between(FIRST_HONOUR, KINDS)
        if stage <= UNDER_MINIMUM:
            # A wait is kept until some hand fits, or those with easy fan would come too often.
            if not error or attempt % TRIES_FOR_A_WAIT == 0:
                wait = weighted(start.stream, threats.of[seat].uses[WINS_ON], KINDS)
            draft_ready_hand(&draft, threats, seat, wait, size - flies)
        for _ in range(flies):
            add(&draft, FLY)
        while draft.size < size:
            add_any(&draft)
        for index in range(size):
            take_in(&own, draft.tiles[index])
        if UNDER_MINIMUM < stage < STAGES - 1:
            improve(threats, &draft, &own, stage - UNDER_MINIMUM)
        error = misfit(threats, seat, stage, &own, &waits)
        if error <= least:
            best, least = draft, error
        # A hand comes once for each of its waits, so all but one of those times are let go.
        if not error and not below(start.stream, count_bits(waits)):
            break
    start[0] = best
    return 0


cdef inline int kong_kind(const Guesser* guesser, int seat, Draft* draft) noexcept nogil:
    """Takes four alike from the pool; -1 if it has none."""
    cdef const TableRules* rules = guesser.threats.expert.rules
    cdef float fits[KINDS]
    cdef uint8_t faces[ROW_BYTES]
    cdef Own own
    cdef int kind
    own.kongs = 0
    lay_sets(rules, &own, &guesser.threats.view.table.seats[seat])
    count_faces(&own, faces)
    for kind in range(KINDS):
        fits[kind] = draft.pool[kind] == COPIES and (rules.play.fifth_copy or not faces[kind])
    kind = weighted(draft.stream, fits, KINDS)
    if kind >= 0:
        draft.pool[kind] = 0
    return kind


cdef inline bint deal_kongs(const Guesser* guesser, Draft* draft, Hidden* hidden) noexcept nogil:
    """The concealed kongs, and the three tiles behind one that is on offer."""
    cdef const SeatView* view = guesser.threats.view
    cdef int seat, kind, _, turn = view.table.turn
    hidden.offered = view.offered
    if view.table.offer == CONCEALED_KONG and turn != view.seat:
        if view.offered == NOTHING:
            kind = kong_kind(guesser, turn, draft)
        else:
            kind = view.offered if draft.pool[view.offered] == COPIES - 1 else -1
        if kind < 0 or view.table.seats[turn].concealed < COPIES - 1:
            return False
        hidden.offered, draft.pool[kind], hidden.counts[turn][kind] = kind, 0, COPIES - 1
    for seat in range(guesser.threats.expert.rules.seats):
        for _ in range(0 if guesser.known >> seat & 1 else view.table.seats[seat].concealed_kongs):
            kind = kong_kind(guesser, seat, draft)
            if kind < 0:
                return False
            hidden.kongs[seat] |= ONE << kind
    return True


cdef inline void build_wall(
    const Guesser* guesser, const Draft* draft, Hidden* hidden
) noexcept nogil:
    cdef const TableRules* rules = guesser.threats.expert.rules
    cdef int tile, index, size = 0, shown = 0
    for tile in range(FLY + 1):
        memset(hidden.wall + size, tile, draft.pool[tile])
        size += draft.pool[tile]
    for index in range(rules.seats):
        shown |= guesser.threats.view.table.seats[index].bonus
    for index in range(rules.wall.size):
        tile = rules.wall.tiles[index]
        if tile >= FIRST_BONUS and not shown >> tile - FIRST_BONUS & 1:
            hidden.wall[size] = tile
            size += 1
    shuffle(draft.stream, hidden.wall, size)
    # A view that lists only some of the discards leaves tiles over, which are out of play.
    hidden.wall_size = min(size, guesser.threats.view.table.tiles_left + rules.play.undrawn)


cdef inline int deal_hidden(
    const Guesser* guesser, uint64_t* stream, Hidden* hidden
) except -1 nogil:
    """Returns 0 if this deal runs out of kongs or of playing tiles."""
    cdef const SeatView* view = guesser.threats.view
    cdef int seats = guesser.threats.expert.rules.seats, first = below(stream, seats)
    cdef int step, seat, tile, index, held, left
    cdef Draft draft
    hidden[0] = guesser.given
    hidden.drawn, draft.stream = NOTHING, stream
    memcpy(draft.pool, guesser.threats.unseen, ROW_BYTES)
    for seat in range(seats):
        for tile in range(FLY + 1):
            draft.pool[tile] -= hidden.counts[seat][tile]
            draft.pool[tile] -= COPIES * (hidden.kongs[seat] >> tile & 1)
    if not deal_kongs(guesser, &draft, hidden):
        return 0
    for step in range(seats):
        seat, draft.size, draft.kinds = (first + step) % seats, 0, ALL_KINDS
        draft.holds = &guesser.threats.of[seat].uses[HOLDS][0]
        if guesser.known >> seat & 1:
            continue
        held = COPIES - 1 if view.table.offer == CONCEALED_KONG and seat == view.table.turn else 0
        left = 0
        for tile in range(FLY + 1):
            left += draft.pool[tile]
        if held + left < view.table.seats[seat].concealed:
            return 0
        if not held:
            guess_hand(guesser, seat, hidden.kongs[seat], &draft)
        while held + draft.size < view.table.seats[seat].concealed:
            add_any(&draft)
        for index in range(draft.size):
            hidden.counts[seat][draft.tiles[index]] += 1
        if seat == view.table.turn and draft.size:
            hidden.drawn = draft.tiles[draft.size - 1]
    build_wall(guesser, &draft, hidden)
    return 1


cdef inline int guess_table(
    const Guesser* guesser, uint64_t stream, Hidden* hidden, State* state
) except -1 nogil:
    """A state with the view, in which its seat has the same moves. Returns 0 if none is found."""
    cdef int _
    for _ in range(TRIES_FOR_A_TABLE):
        if deal_hidden(guesser, &stream, hidden) and lay_out(
            guesser.threats.expert.rules, guesser.threats.view, hidden, state, NULL
        ):
            return 1
    return 0
