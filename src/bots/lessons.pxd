# Plays hands for bench/fit_expert.py, and notes each network's inputs beside the right answers.

from libc.math cimport logf
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from bots.chance cimport below, fraction, shuffle
from bots.expert cimport Expert
from bots.luck cimport apply_with_luck
from bots.network cimport logistic
from bots.policy cimport Weighed, chance_to_shoot, chance_to_win, forced_move, weigh_moves
from bots.prospects cimport Prospect
from bots.threats cimport (
    CAN_WIN, SEAT_INPUTS, STAGES, TILE_INPUTS, UNDER_MINIMUM, Threats, describe_seat, describe_tile,
    may_be_waited_on, read_threats, winning_kinds,
)
from common.rules cimport FLY, KINDS
from shanten.distance cimport shanten_of
from table.dealing cimport deal
from table.hands cimport flies_held
from table.moves cimport CLAIM_CHOW, CLAIM_PUNG, PASS, Move, verb_of
from table.players cimport choose_simple
from table.rules cimport TableRules
from table.state cimport (
    MOST_OPTIONS, MOST_OWN_DISCARDS, MOST_SEATS, MOST_WALL, NOTHING, Public, SeatView, Shown, State,
    next_to_move, options_of,
)
from table.views cimport view_of


cdef enum:
    MOST_LESSONS = 400  # of each kind, from one hand
    MOVES_A_LOOK = 12  # at the other seats' hands
    LOOKS_A_LAPSE = 6

cdef struct HandLesson:
    Prospect after
    float luck  # its seat's, since the deal
    float outcome[3]  # its worth, and whether it wins and shoots
    float expected[3]  # the same, as the best move of the decision promised
    int seat  # -1 if the hand never came about, because another seat won on the move's tile

cdef struct SeatLesson:
    float inputs[SEAT_INPUTS]
    float stage, more_fan, flies, unseen_flies

cdef struct TileLesson:
    float inputs[TILE_INPUTS]
    float wins

cdef struct Lessons:
    uint64_t stream
    float noise  # in the choice of moves, so that the worse ones are seen too
    float trust  # in what happened, against the next decision's estimate: the lambda of TD
    float luck[MOST_SEATS]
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


cdef inline int look_at_others(
    Lessons* lessons, const Expert* expert, const State* state, SeatView view
) except -1 nogil:
    cdef const TableRules* rules = expert.rules
    cdef Threats threats
    cdef SeatLesson* lesson
    cdef uint64_t wins
    cdef int seat, kind
    if not below(&lessons.stream, LOOKS_A_LAPSE):
        forget_discards(&lessons.stream, &view.table, rules.seats)
    read_threats(&threats, expert, &view)
    for seat in range(rules.seats):
        if seat == view.seat or lessons.seat_count == MOST_LESSONS:
            continue
        lesson = &lessons.seats[lessons.seat_count]
        lessons.seat_count += 1
        describe_seat(&threats, seat, lesson.inputs)
        wins = winning_kinds(rules, &state.table, seat, &state.own[seat], &lesson.more_fan)
        lesson.more_fan -= threats.of[seat].least_fan
        lesson.flies, lesson.unseen_flies = state.own[seat].hand.flies, threats.unseen[FLY]
        lesson.stage = CAN_WIN if wins else min(STAGES - 1, UNDER_MINIMUM + shanten_of(
            rules.rules, &state.own[seat].hand, &state.own[seat].caps, rules.rules.shapes
        ))
        for kind in range(KINDS if wins else 0):
            if may_be_waited_on(&threats, seat, kind) and lessons.tile_count < MOST_LESSONS:
                describe_tile(&threats, seat, kind, lessons.tiles[lessons.tile_count].inputs)
                lessons.tiles[lessons.tile_count].wins = wins >> kind & 1
                lessons.tile_count += 1
    return 0


cdef inline int try_a_move(
    Lessons* lessons, const Expert* expert, const SeatView* view, const Move* moves, int count
) except -1 nogil:
    """The expert's choice, with noise."""
    cdef Weighed weighed[MOST_OPTIONS]
    cdef int chosen = forced_move(moves, count), index
    if chosen >= 0:
        return chosen
    cdef const Weighed* best = &weighed[weigh_moves(expert, view, moves, count, weighed)]
    cdef float noise = lessons.noise * (1 if below(&lessons.stream, 16) else 10), worth, most = 0
    for index in range(count):
        worth = weighed[index].worth - noise * logf(-logf(fraction(&lessons.stream) + <float>1e-9))
        if not index or worth > most:
            chosen, most = index, worth
    # The discard that follows a claim notes the hand that it leaves.
    if verb_of(moves[chosen]) in (CLAIM_CHOW, CLAIM_PUNG) or lessons.hand_count == MOST_LESSONS:
        return chosen
    cdef HandLesson* lesson = &lessons.hands[lessons.hand_count]
    lessons.hand_count += 1
    lesson.after, lesson.seat = weighed[chosen].after, view.seat
    lesson.luck = lessons.luck[view.seat]
    lesson.expected[:] = [best.worth, chance_to_win(best), chance_to_shoot(best)]
    return chosen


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
    cdef int seat, other, count, noted, chosen, flies
    lessons.hand_count = lessons.seat_count = lessons.tile_count = 0
    memcpy(wall, rules.wall.tiles, rules.wall.size)
    shuffle(&lessons.stream, wall, rules.wall.size)
    deal(rules, state, wall, 0, 0, 0, False, NULL)
    for seat in range(rules.seats):
        last_verb[seat], before[seat] = PASS, 0
    while not state.table.finished:
        seat = next_to_move(state)
        moves, count, noted = options_of(state, seat), state.option_count[seat], lessons.hand_count
        view_of(state, seat, &view)
        if not below(&lessons.stream, MOVES_A_LOOK):
            look_at_others(lessons, expert, state, view)
        if experts >> seat & 1:
            chosen = try_a_move(lessons, expert, &view, moves, count)
        else:
            chosen = choose_simple(rules, &view, moves, count, NULL)
        last_verb[seat] = verb_of(moves[chosen]) if lessons.hand_count > noted else PASS
        for other in range(rules.seats):
            before[other] = state.gains[other]
        apply_with_luck(expert, state, seat, moves[chosen], lessons.luck)
    for seat in range(rules.seats):
        for other in range(rules.seats):  # No choice changes what the Fly collect.
            flies = flies_held(&state.own[other]) + state.table.seats[other].laid_flies
            before[seat] += rules.prices.fly * flies * (rules.seats - 1 if other == seat else -1)
        look_back(
            lessons, state, seat, (state.gains[seat] - before[seat]) / expert.scale, last_verb[seat]
        )
    return 0
