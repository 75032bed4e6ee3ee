# Plays hands for bench/fit_expert.py, and notes each network's inputs beside the right answers.

from libc.math cimport INFINITY, NAN, logf
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from bots.chance cimport below, fraction, shuffle
from bots.expert cimport Expert
from bots.luck cimport apply_with_luck
from bots.network cimport Lanes, logistic
from bots.policy cimport Weighed, chance_to_shoot, chance_to_win, forced_move, weigh_moves
from bots.prospects cimport OTHERS, Prospect
from bots.threats cimport (
    CAN_WIN, SEAT_INPUTS, STAGES, UNDER_MINIMUM, Threats, describe_seat, winning_kinds,
)
from bots.uses cimport TILE_INPUTS, describe_kinds, describe_kinds_for, may_be_waited_on, read_table
from common.rules cimport FLY, KINDS
from shanten.distance cimport shanten_of
from table.dealing cimport deal
from table.hands cimport flies_held
from table.moves cimport CLAIM_CHOW, CLAIM_PUNG, DISCARD, PASS, READY, Move, tile_of, verb_of
from table.players cimport choose_simple
from table.rules cimport TableRules, seat_after
from table.state cimport (
    MOST_OPTIONS, MOST_OWN_DISCARDS, MOST_SEATS, MOST_WALL, NOTHING, Public, SeatView, Shown, State,
    next_to_move, options_of,
)
from table.views cimport view_of


cdef enum:
    MOST_LESSONS = 400  # of each kind, from one hand
    MOVES_A_LOOK = 12  # at the other seats' hands
    LOOKS_A_LAPSE = 6
    KINDS_A_LOOK = 3  # and four times as many of a seat that can win
    DISCARDS_AHEAD = 4  # over which THROWS is counted

cdef struct HandLesson:
    Prospect after
    Prospect instead  # the hand after a second choice, made apart from the first
    float claimed[OTHERS]  # who then claimed its discard, as in Prospect
    float luck  # its seat's, since the deal
    float outcome[3]  # its worth, and whether it wins and shoots
    float expected[3]  # the same, as the best move of the decision promised
    int seat  # -1 if the hand never came about, because another seat won on the move's tile

cdef struct SeatLesson:
    float inputs[SEAT_INPUTS]
    float stage, more_fan, flies, unseen_flies

cdef struct TileLesson:
    float inputs[TILE_INPUTS]
    float wins, claimed  # each NaN if it was not put to the test
    float held, unseen  # copies
    float thrown, by_chance  # copies among the seat's next discards
    int seat, kind, discards_before

cdef struct Lessons:
    uint64_t stream
    float noise  # in the choice of moves, so that the worse ones are seen too
    float trust  # in what happened, against the next decision's estimate: the lambda of TD
    float luck[MOST_SEATS]
    uint8_t discards[MOST_SEATS][MOST_OWN_DISCARDS]  # claimed or not
    int discard_count[MOST_SEATS]
    # Where to note that each seat has claimed the last discard; NULL for nowhere.
    float* if_claimed[MOST_SEATS][2]
    Prospect instead_of_claim[MOST_SEATS]
    int hand_count, seat_count, tile_count
    HandLesson hands[MOST_LESSONS]
    SeatLesson seats[MOST_LESSONS]
    TileLesson tiles[MOST_LESSONS]


cdef inline bint has_won(const State* state, int seat) noexcept nogil:
    cdef int index
    for index in range(state.winner_count):
        if state.winners[index] == seat:
            return True
    return False


cdef inline bint has_shot(const State* state, int seat) noexcept nogil:
    return state.winner_count and state.shooter == seat


cdef inline void forget_discards(uint64_t* stream, Public* table, int seats) noexcept nogil:
    """Keeps some of each seat's discards, or none, as a person who types a position does."""
    cdef float share = 2 * fraction(stream) - 1
    cdef Shown* shown
    cdef int seat, index, kept, place
    for seat in range(seats):
        shown, kept = &table.seats[seat], 0
        for index in range(shown.discard_count):
            if fraction(stream) < share:
                shown.discards[kept] = shown.discards[index]
                kept += 1
            else:
                table.in_sight[shown.discards[index]] -= 1
        shown.discard_count, shown.last_discard = kept, NOTHING
    table.discarded_count = 0
    for place in range(MOST_OWN_DISCARDS, 0, -1):
        for seat in range(seats):
            shown = &table.seats[seat]
            if shown.discard_count >= place:
                table.discarded[table.discarded_count] = shown.discards[shown.discard_count - place]
                table.discarded_count += 1


cdef inline TileLesson* note_kind(
    Lessons* lessons, const Threats* threats, const State* state, int seat, int kind,
    const Lanes* inputs, uint64_t wins,
) noexcept nogil:
    """The last lesson is overwritten when there is no more room."""
    cdef TileLesson* lesson = &lessons.tiles[min(lessons.tile_count, MOST_LESSONS - 1)]
    cdef int index
    lessons.tile_count = lesson - lessons.tiles + 1
    for index in range(TILE_INPUTS):
        lesson.inputs[index] = inputs[index][kind]
    lesson.wins = lesson.claimed = NAN
    if wins and may_be_waited_on(threats, seat, kind):
        lesson.wins = wins >> kind & 1
    lesson.held, lesson.unseen = state.own[seat].tiles.counts[kind], threats.unseen[kind]
    lesson.thrown, lesson.by_chance = 0, lesson.unseen / threats.pool
    lesson.seat, lesson.kind, lesson.discards_before = seat, kind, lessons.discard_count[seat]
    return lesson


cdef inline int look_at_others(
    Lessons* lessons, const Expert* expert, const State* state, SeatView view, int discard
) except -1 nogil:
    """The viewer is about to make this discard, unless it is FLY."""
    cdef const TableRules* rules = expert.rules
    cdef Threats threats
    cdef Lanes inputs[TILE_INPUTS]
    cdef SeatLesson* lesson
    cdef TileLesson* offered
    cdef uint64_t wins
    cdef int seat, kind, _
    if not below(&lessons.stream, LOOKS_A_LAPSE):
        forget_discards(&lessons.stream, &view.table, rules.seats)
    read_table(&threats, expert, &view)
    describe_kinds(&threats, inputs)
    for seat in range(rules.seats):
        if seat == view.seat or lessons.seat_count == MOST_LESSONS:
            continue
        describe_kinds_for(&threats, seat, inputs)
        lesson = &lessons.seats[lessons.seat_count]
        lessons.seat_count += 1
        describe_seat(&threats, seat, lesson.inputs)
        wins = winning_kinds(rules, &state.table, seat, &state.own[seat], &lesson.more_fan)
        lesson.more_fan -= threats.of[seat].least_fan
        lesson.flies, lesson.unseen_flies = state.own[seat].hand.flies, threats.unseen[FLY]
        lesson.stage = CAN_WIN if wins else min(STAGES - 1, UNDER_MINIMUM + shanten_of(
            rules.rules, &state.own[seat].hand, &state.own[seat].caps, rules.rules.shapes
        ))
        for _ in range(KINDS_A_LOOK * (4 if wins else 1)):
            kind = FLY
            while kind == FLY or not rules.rules.kinds >> kind & 1:
                kind = below(&lessons.stream, KINDS)
            note_kind(lessons, &threats, state, seat, kind, inputs, wins)
        if discard < KINDS:
            offered = note_kind(lessons, &threats, state, seat, discard, inputs, wins)
            offered.claimed, lessons.if_claimed[seat][0] = 0, &offered.claimed
    return 0


cdef inline void count_throws(Lessons* lessons) noexcept nogil:
    cdef TileLesson* lesson
    cdef int index, ahead, later
    for index in range(lessons.tile_count):
        lesson = &lessons.tiles[index]
        ahead = min(lessons.discard_count[lesson.seat] - lesson.discards_before, DISCARDS_AHEAD)
        lesson.by_chance *= ahead
        for later in range(lesson.discards_before, lesson.discards_before + ahead):
            lesson.thrown += lessons.discards[lesson.seat][later] == lesson.kind


cdef inline int noisy_best(
    uint64_t* stream, const Weighed* weighed, int count, float noise
) noexcept nogil:
    cdef int index, chosen = 0
    cdef float worth, most = -INFINITY
    for index in range(count):
        worth = weighed[index].worth - noise * logf(-logf(fraction(stream) + <float>1e-9))
        if worth > most:
            chosen, most = index, worth
    return chosen


cdef inline int try_a_move(
    Lessons* lessons, const Expert* expert, const SeatView* view, const Move* moves, int count
) except -1 nogil:
    """The expert's choice, with noise."""
    cdef Weighed weighed[MOST_OPTIONS]
    cdef int chosen = forced_move(moves, count), index
    if chosen >= 0:
        return chosen
    cdef const Weighed* best = &weighed[weigh_moves(expert, view, moves, count, weighed)]
    cdef float noise = lessons.noise * (1 if below(&lessons.stream, 16) else 6)
    cdef int second = noisy_best(&lessons.stream, weighed, count, noise)
    cdef const Prospect* instead = &weighed[second].after
    chosen = noisy_best(&lessons.stream, weighed, count, noise)
    # The discard that follows a claim notes the hand that it leaves.
    if verb_of(moves[chosen]) in (CLAIM_CHOW, CLAIM_PUNG) or lessons.hand_count == MOST_LESSONS:
        lessons.instead_of_claim[view.seat] = instead[0]
        return chosen
    if view.after_claim:
        instead = &lessons.instead_of_claim[view.seat]
    cdef HandLesson* lesson = &lessons.hands[lessons.hand_count]
    lessons.hand_count += 1
    lesson.after, lesson.instead, lesson.seat = weighed[chosen].after, instead[0], view.seat
    lesson.luck = lessons.luck[view.seat]
    lesson.expected[:] = [best.worth, chance_to_win(best), chance_to_shoot(best)]
    lesson.claimed[:] = [0, 0, 0]
    for index in range(expert.rules.seats - 1 if view.table.offer == NOTHING else 0):
        lessons.if_claimed[seat_after(expert.rules, view.seat, index + 1)][1] = (
            &lesson.claimed[index]
        )
    return chosen


cdef inline void note_claim(Lessons* lessons, int seat) noexcept nogil:
    cdef int index
    for index in range(2):
        if lessons.if_claimed[seat][index]:
            lessons.if_claimed[seat][index][0] = 1


cdef inline void look_back(
    Lessons* lessons, const State* state, int seat, float gain, int last_verb
) noexcept nogil:
    """Works out the outcome of each of a seat's hands, from the last."""
    cdef float outcome[3]
    cdef float foreseen[3]
    cdef float later_luck = lessons.luck[seat]
    cdef HandLesson* lesson
    cdef int index, part
    cdef bint shot = has_shot(state, seat)
    outcome[:] = [gain, has_won(state, seat), shot]
    shot &= last_verb != PASS
    for index in range(lessons.hand_count - 1, -1, -1):
        lesson = &lessons.hands[index]
        if lesson.seat != seat:
            continue
        outcome[0] -= later_luck - lesson.luck
        later_luck = lesson.luck
        foreseen[:] = [lesson.after.worth, logistic(lesson.after.win), logistic(lesson.after.shot)]
        for part in range(3):
            lesson.outcome[part] = outcome[part]
            outcome[part] = lesson.expected[part] + (
                0 if shot else lessons.trust * (outcome[part] - foreseen[part])
            )
        if shot:
            lesson.seat, shot = -1, False


cdef inline int play_for_lessons(
    Lessons* lessons, const Expert* expert, int experts, State* state
) except -1 nogil:
    """One hand, with the expert in the seats that have a bit, and simple players in the rest."""
    cdef const TableRules* rules = expert.rules
    cdef uint8_t wall[MOST_WALL]
    cdef int last_verb[MOST_SEATS]  # PASS also for a move that was not noted
    cdef double before[MOST_SEATS]  # the gains before the last move
    cdef const Move* moves
    cdef SeatView view
    cdef int seat, other, count, noted, chosen, flies, discard
    lessons.hand_count = lessons.seat_count = lessons.tile_count = 0
    memcpy(wall, rules.wall.tiles, rules.wall.size)
    shuffle(&lessons.stream, wall, rules.wall.size)
    deal(rules, state, wall, 0, 0, 0, False, NULL)
    for seat in range(rules.seats):
        last_verb[seat], before[seat], lessons.discard_count[seat] = PASS, 0, 0
    while not state.table.finished:
        seat = next_to_move(state)
        moves, count, noted = options_of(state, seat), state.option_count[seat], lessons.hand_count
        view_of(state, seat, &view)
        if view.table.offer == NOTHING:
            memset(lessons.if_claimed, 0, sizeof(lessons.if_claimed))
        if experts >> seat & 1:
            chosen = try_a_move(lessons, expert, &view, moves, count)
        else:
            chosen = choose_simple(rules, &view, moves, count, NULL)
        discard = tile_of(moves[chosen]) if verb_of(moves[chosen]) in (DISCARD, READY) else FLY
        if not below(&lessons.stream, MOVES_A_LOOK):
            look_at_others(lessons, expert, state, view, discard)
        if discard < KINDS and lessons.discard_count[seat] < MOST_OWN_DISCARDS:
            lessons.discards[seat][lessons.discard_count[seat]] = discard
            lessons.discard_count[seat] += 1
        last_verb[seat] = verb_of(moves[chosen]) if lessons.hand_count > noted else PASS
        for other in range(rules.seats):
            before[other] = state.gains[other]
        apply_with_luck(expert, state, seat, moves[chosen], lessons.luck)
        for other in range(rules.seats):
            if state.table.seats[other].set_count > view.table.seats[other].set_count:
                note_claim(lessons, other)
    count_throws(lessons)
    for seat in range(rules.seats):
        for other in range(rules.seats):  # No choice changes what the Fly collect.
            flies = flies_held(&state.own[other]) + state.table.seats[other].laid_flies
            before[seat] += rules.prices.fly * flies * (rules.seats - 1 if other == seat else -1)
        look_back(
            lessons, state, seat, (state.gains[seat] - before[seat]) / expert.scale, last_verb[seat]
        )
    return 0
