"""The expert, what it infers of the other seats, and its play-outs. See src/bots/."""

from cpython.pycapsule cimport PyCapsule_New
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from bots.chance cimport shuffle, stream_for
from bots.expert cimport PRICED_STEPS, Expert, Stake
from bots.guesses cimport Guesser, guess_table, start_guesser
from bots.lessons cimport (
    HandLesson, Lessons, SeatLesson, TileLesson, has_shot, has_won, play_for_lessons,
)
from bots.luck cimport apply_with_luck
from bots.policy cimport Weighed, chance_to_shoot, chance_to_win, choose_expert, weigh_moves
from bots.prospects cimport HAND_INPUTS, HAND_OUTPUTS, HAND_UNITS
from bots.threats cimport (
    CAN_WIN, SEAT_INPUTS, SEAT_OUTPUTS, SEAT_UNITS, UNDER_MINIMUM, USES, WINS_ON, Threat,
)
from bots.uses cimport TILE_INPUTS, TILE_UNITS
from common.rules cimport FLY
from common.words cimport ONE
from shanten.distance cimport shanten_of
from table.hands cimport lay_sets, take_in
from table.moves cimport Move
from table.players cimport Policy, move_by
from table.rules cimport ROLES, TableRules, table_rules_of
from table.state cimport (
    MOST_OPTIONS, MOST_SEATS, MOST_WALL, NOTHING, Hidden, Own, SeatView, Shown, State, is_legal,
    next_to_move,
)

cdef enum:
    SAMPLED_DEALS = 256

FAN_STEPS = PRICED_STEPS
# The inputs, the units of each hidden layer and the outputs of each network.
NETWORKS = {
    "seat": (SEAT_INPUTS, SEAT_UNITS, SEAT_UNITS // 2, SEAT_OUTPUTS),
    "tile": (TILE_INPUTS, TILE_UNITS, TILE_UNITS // 2, USES),
    "hand": (HAND_INPUTS, HAND_UNITS, HAND_UNITS // 2, HAND_OUTPUTS),
}


cdef const float* network_of(name, bytes weights) except NULL:
    sizes = NETWORKS[name]
    count = sum([(inputs + 1) * outputs for inputs, outputs in zip(sizes, sizes[1:])])
    if len(weights) != count * sizeof(float):
        raise ValueError(f"these are not the weights of the {name} network")
    return <const float*><const char*>weights


cdef float steps_from_a_deal(const TableRules* rules) noexcept:
    cdef uint8_t wall[MOST_WALL]
    cdef uint64_t stream = 0
    cdef int _, index, size = 0, total = 0
    cdef Shown shown
    cdef Own own
    shown.set_count = 0
    while size < rules.wall.size and rules.wall.tiles[size] <= FLY:
        size += 1
    memcpy(wall, rules.wall.tiles, size)
    for _ in range(SAMPLED_DEALS):
        shuffle(&stream, wall, size)
        memset(&own, 0, sizeof(Own))
        lay_sets(rules, &own, &shown)
        for index in range(rules.rules.hand_size - 1):
            take_in(&own, wall[index])
        total += 1 + shanten_of(rules.rules, &own.hand, &own.caps, rules.rules.shapes)
    return <float>total / SAMPLED_DEALS


cdef int read_view(bytes packed, SeatView* view) except -1:
    if len(packed) != sizeof(SeatView):
        raise ValueError("this is not a packed view")
    memcpy(view, <const char*>packed, sizeof(SeatView))
    return 0


cdef int read_moves(bytes packed, Move* moves) except -1:
    """Returns how many there are."""
    if not sizeof(Move) <= <size_t>len(packed) <= MOST_OPTIONS * sizeof(Move):
        raise ValueError("these are not packed moves")
    memcpy(moves, <const char*>packed, len(packed))
    return len(packed) // sizeof(Move)


cdef struct Ending:
    double gain  # less its luck
    bint won, shot


cdef int try_out(
    const Policy* policy, State state, int seat, Move move, Ending* ending
) except -1 nogil:
    """Makes a move and plays to the end. Returns how many moves that took."""
    cdef const Expert* expert = <const Expert*>policy.context
    cdef float luck[MOST_SEATS]
    cdef int mover, moves = 1
    memset(luck, 0, sizeof(luck))
    if not is_legal(&state, seat, move):
        raise ValueError("the move cannot be made at the guessed table")
    apply_with_luck(expert, &state, seat, move, luck)
    while not state.table.finished:
        mover = next_to_move(&state)
        apply_with_luck(expert, &state, mover, move_by(expert.rules, &state, mover, policy), luck)
        moves += 1
    ending[0] = Ending(
        state.gains[seat] - luck[seat] * expert.scale, has_won(&state, seat), has_shot(&state, seat)
    )
    return moves


cdef class CompiledExpert:
    """The expert of one ruleset. ``capsule`` holds its Policy, while this object lives.

    ``stakes`` has, for each fan from the minimum and each role, the three amounts of a Stake. They
    and ``kongs`` are in units of ``scale`` points.
    """

    cdef Expert expert
    cdef Policy policy
    cdef object compiled_rules, weights
    cdef readonly object capsule, scale

    def __init__(self, compiled_rules, weights, scale, stakes, kongs, scoring_bonus):
        cdef Expert* expert = &self.expert
        cdef int step, role, wind
        self.compiled_rules, self.weights, self.scale = compiled_rules, dict(weights), scale
        expert.rules, expert.scale = table_rules_of(compiled_rules), scale
        expert.seat_network = network_of("seat", weights["seat"])
        expert.tile_network = network_of("tile", weights["tile"])
        expert.hand_network = network_of("hand", weights["hand"])
        for step in range(PRICED_STEPS):
            for role in range(ROLES):
                plain, with_dealer, per_streak = stakes[step][role]
                expert.stakes[step][role] = Stake(plain, with_dealer, per_streak)
        expert.kong_of_discard, expert.added_kong, expert.concealed_kong = kongs
        for wind in range(expert.rules.seats):
            expert.scoring_bonus[wind] = scoring_bonus[wind]
        expert.deal_steps = steps_from_a_deal(expert.rules)
        self.policy = Policy(choose_expert, expert)
        self.capsule = PyCapsule_New(&self.policy, b"mjfast.Policy", NULL)

    def choose(self, packed_view, packed_moves):
        """The place of its choice among the moves."""
        cdef Move moves[MOST_OPTIONS]
        cdef SeatView view
        read_view(packed_view, &view)
        cdef int count = read_moves(packed_moves, moves)
        return choose_expert(self.expert.rules, &view, moves, count, &self.expert)

    def take_lessons(self, uint64_t seed, int experts, float noise, float trust):
        """Plays a hand. Returns the gains less their luck, and the lessons as bytes."""
        cdef Lessons lessons
        cdef State state
        memset(lessons.luck, 0, sizeof(lessons.luck))
        lessons.stream, lessons.noise, lessons.trust = stream_for(seed, 0), noise, trust
        with nogil:
            play_for_lessons(&lessons, &self.expert, experts, &state)
        return (
            [gain - luck * self.scale for gain, luck in zip(state.gains, lessons.luck)],
            (<char*>lessons.hands)[:lessons.hand_count * sizeof(HandLesson)],
            (<char*>lessons.seats)[:lessons.seat_count * sizeof(SeatLesson)],
            (<char*>lessons.tiles)[:lessons.tile_count * sizeof(TileLesson)],
        )


cdef class Inference:
    """What the expert makes of one view."""

    cdef CompiledExpert compiled
    cdef readonly object packed_view, scale
    cdef SeatView view
    cdef Guesser guesser

    def __init__(self, CompiledExpert compiled not None, packed_view):
        self.compiled, self.packed_view, self.scale = compiled, packed_view, compiled.scale
        read_view(packed_view, &self.view)
        start_guesser(&self.guesser, &compiled.expert, &self.view)

    def threat(self, int seat):
        """Another seat's chances to be ready, to be ready for a win that counts, and then to win on
        each kind."""
        cdef Threat* threat = &self.guesser.threats.of[seat]
        cdef float* stages = threat.stages
        return stages[CAN_WIN] + stages[UNDER_MINIMUM], stages[CAN_WIN], threat.uses[WINS_ON]

    def reveal(self, int seat, tiles, kongs):
        """Fixes a seat's concealed tiles and kongs, which must be among the unseen ones."""
        self.guesser.known |= 1 << seat
        for tile in tiles:
            self.guesser.given.counts[seat][<int>tile] += 1
        for tile in kongs:
            self.guesser.given.kongs[seat] |= ONE << <int>tile

    def guess(self, uint64_t seed):
        """Each seat's counts and kongs, the drawn and the offered tile, and the wall; or None."""
        cdef Hidden hidden
        cdef State state
        if not guess_table(&self.guesser, stream_for(seed, 0), &hidden, &state):
            return None
        return (
            [hidden.counts[seat][:FLY + 1] for seat in range(self.compiled.expert.rules.seats)],
            hidden.kongs,
            None if hidden.drawn == NOTHING else hidden.drawn,
            None if hidden.offered == NOTHING else hidden.offered,
            hidden.wall[:hidden.wall_size],
        )

    def estimates(self, packed_moves):
        """For each move, the expert's points and its chances to win and to shoot; or None for a
        move that it always takes."""
        cdef Weighed weighed[MOST_OPTIONS]
        cdef Move moves[MOST_OPTIONS]
        cdef int index, count = read_moves(packed_moves, moves)
        weigh_moves(&self.compiled.expert, &self.view, moves, count, weighed)
        return [
            None if weighed[index].worth == INFINITY else (
                weighed[index].worth * self.compiled.expert.scale, chance_to_win(&weighed[index]),
                chance_to_shoot(&weighed[index]),
            )
            for index in range(count)
        ]

    def play_out(self, uint64_t seed, uint64_t number, packed_moves):
        """Plays each move on the guessed table of that number, with the expert in every seat.

        Returns the decisions that this took, and for each move the seat's gain and whether it won
        and shot.
        """
        cdef const Policy* policy = &self.compiled.policy
        cdef Move moves[MOST_OPTIONS]
        cdef Ending endings[MOST_OPTIONS]
        cdef int index, count = read_moves(packed_moves, moves), decisions = 0
        cdef Hidden hidden
        cdef State state
        with nogil:
            if not guess_table(&self.guesser, stream_for(seed, number), &hidden, &state):
                raise ValueError("the unseen tiles cannot be dealt to fit the view")
            for index in range(count):
                decisions += try_out(policy, state, self.view.seat, moves[index], &endings[index])
        return decisions, [
            (endings[index].gain, endings[index].won, endings[index].shot) for index in range(count)
        ]
