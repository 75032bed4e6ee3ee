"""The distance to a win that counts, and the chance of getting there.

A hand is its 35 concealed counts and its declared sets, as a Reader takes them. A situation is
packed as for a CompiledScorer.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from common.rules cimport FLY, ROW_BYTES, SUITS, Rules, rules_of
from common.word_map cimport free_map, new_map
from readings.fan cimport scorer_of
from readings.groups cimport Tiles
from readings.loading cimport read_tiles
from shanten.packing cimport pack_hand
from shanten.tables cimport with_useful_tables
from solver.bonus cimport (
    MOST_DRAWS, MOST_GRADES, MOST_TYPES, Bonus, Holdings, follow_bonus, free_bonus,
)
from solver.distance cimport (
    Choices, Reach, distance_of, find_choices, find_reach, has_won, is_plain, shape_distance,
)
from solver.goal cimport (
    NO_ITEM, UNREACHABLE, Goal, Hand, Level, Player, end_player, start_level, start_player,
)
from solver.graph cimport (
    Graph, bytes_needed, clear_graph, find_easiest_levels, forget_hands, sum_unseen, work_of_a_turn,
)
from solver.growth cimport grow
from solver.guided cimport Guide, grow_guided
from solver.moves cimport Growth
from solver.outcomes cimport Outcomes, follow_turn, free_outcomes, start_play
from solver.outlines cimport may_use_outlines
from solver.patterns cimport Patterns, free_patterns
from solver.prizes cimport Prizes
from solver.promise cimport distance_as_held
from solver.sampling cimport clear_sampling
from solver.twins cimport find_twins
from solver.values cimport (
    BONUS, FOLLOW, Values, evaluate_part, free_values, start_values, value_discards,
)
from solver.work cimport spend

from functools import partial

from mjfast._util.threads import run_tasks

GRADES_AT_MOST = MOST_GRADES

cdef enum:
    WORK_OF_A_PART = 300_000  # Less would not pay for starting a thread.
    PARTS_A_THREAD = 3


@cython.final
cdef class SuitPatterns:
    """Keeps the patterns of one scorer's suits, which all its goals share."""

    cdef object scorer
    cdef void* suits[SUITS]

    def __cinit__(self, scorer):
        self.scorer = scorer

    def __dealloc__(self):
        cdef int suit
        for suit in range(SUITS):
            free_patterns(<Patterns*>self.suits[suit])


@cython.final
cdef class Wins:
    """Those worth `fan` that have the item of that number. Without patterns, every shape.

    `fly_steps` has a bit for each number of Fly that may score otherwise than one fewer.
    """

    cdef Goal goal
    cdef SuitPatterns patterns

    def __cinit__(self, rules, SuitPatterns patterns, int64_t fan, item, int fly_steps):
        self.goal.rules, self.patterns = with_useful_tables(rules_of(rules)), patterns
        self.goal.item = NO_ITEM
        if patterns is not None:
            self.goal.scorer, self.goal.patterns = scorer_of(patterns.scorer), patterns.suits
            self.goal.fan, self.goal.fly_steps = fan, fly_steps
            if item is not None:
                self.goal.item = range(self.goal.scorer.item_count).index(item)


@cython.final
cdef class Distances:
    """How far one hand is from some wins. It remembers what it works out, so one thread owns it.

    Past `most_work`, every call raises RulesError.
    """

    cdef Wins wins
    cdef Player player
    cdef Hand hand

    def __cinit__(
        self, Wins wins not None, tuple counts not None, bytes declared not None, int64_t most_work
    ):
        cdef const Rules* rules = wins.goal.rules
        cdef Tiles tiles
        read_tiles(rules, counts, declared, &tiles)
        memcpy(self.hand.counts, tiles.counts, ROW_BYTES)
        if not pack_hand(rules, self.hand.counts, FLY + 1, &self.hand.packed):
            raise ValueError("a hand has 3k+1 or 3k+2 tiles")
        cdef int size = self.hand.packed.size // 3 * 3 + 2
        if wins.goal.scorer and size + 3 * tiles.set_count != rules.hand_size:
            raise ValueError("only a whole hand is scored")
        self.wins = wins
        start_player(&self.player, &wins.goal, &tiles, size)
        self.player.work.limit = most_work

    def __dealloc__(self):
        end_player(&self.player)

    cdef int check_size(self, int remainder) except -1:
        if self.hand.packed.size % 3 != remainder:
            raise ValueError(f"this needs 3k+{remainder} tiles")
        return 0

    def needs_only_shape(self, uint64_t situation):
        """Whether every complete shape is known to count."""
        cdef Level level
        start_level(&self.player, situation, &level)
        return is_plain(&level)

    def shanten(self, uint64_t situation):
        cdef Level level
        cdef int distance = 0
        with nogil:
            start_level(&self.player, situation, &level)
            if self.hand.packed.size % 3 == 1 or not has_won(&self.player, &level, &self.hand):
                distance = distance_of(&self.player, &level, &self.hand)
        return None if distance == UNREACHABLE else distance - 1

    def useful(self, uint64_t situation):
        """A bit for each useful tile."""
        cdef Level level
        cdef Reach reach
        cdef int guess = shape_distance(&self.player, &self.hand)
        self.check_size(1)
        with nogil:
            start_level(&self.player, situation, &level)
            find_reach(&self.player, &level, &self.hand, guess, False, &reach)
        return reach.useful

    def discards(self, uint64_t situation):
        """The tile, shanten and useful tiles of each discard that leaves any hope."""
        cdef Level level
        cdef Choices choices
        cdef int i, distance
        self.check_size(2)
        with nogil:
            start_level(&self.player, situation, &level)
            distance = distance_of(&self.player, &level, &self.hand)
            find_choices(&self.player, &level, &self.hand, distance, False, &choices)
        return [
            (choices.discards[i], choices.reaches[i].distance - 1, choices.reaches[i].useful)
            for i in range(choices.count)
            if choices.reaches[i].distance != UNREACHABLE
        ]


@cython.final
cdef class Search:
    """The graph of one player's hands, and the best play through it.

    `unseen` is 35 counts. A grade is (situation, level, context, fan), `types` the unseen bonus
    tiles of each type, and `holdings` the grade of each holding; see solver/bonus.pxd.
    `pay(fan, limit_hands)` is what a win gains. It sets the `most_work` of `distances` anew.
    """

    cdef Distances distances
    cdef object pay
    cdef public object threads
    cdef Bonus bonus
    cdef Graph graph
    cdef Guide guide
    cdef Prizes prizes
    cdef Values values
    cdef Outcomes outcomes
    cdef public size_t most_bytes
    cdef bint is_grown

    def __cinit__(
        self, Distances distances not None, *, unseen, int draws, grades, types,
        bytes holdings not None, pay, bint for_points, int64_t most_work, size_t most_bytes,
    ):
        cdef Graph* graph = &self.graph
        cdef int tile
        self.distances, self.pay, self.most_bytes = distances, pay, most_bytes
        self.threads = 1
        graph.player, graph.bonus, graph.first = &distances.player, &self.bonus, distances.hand
        for tile in range(FLY + 1):
            spare = distances.player.supply[tile] - distances.hand.counts[tile]
            graph.unseen[tile] = range(spare + 1).index(unseen[tile])
        sum_unseen(graph)
        graph.draws = range(min(graph.unseen_count, <int>MOST_DRAWS) + 1).index(draws)
        self.read_grades(grades)
        self.read_holdings(types, holdings)
        distances.player.work.limit = most_work
        if pay is not None and distances.wins.goal.scorer:
            self.prizes.pay, self.prizes.are_the_aim = <void*>pay, for_points
            self.prizes.can_wait = distances.player.supply[FLY] and not for_points
        self.prizes.payments = new_map(1, 1)
        self.prizes.known = new_map(self.bonus.grade_count, 0)
        clear_graph(graph)

    def __dealloc__(self):
        clear_graph(&self.graph)
        free_bonus(&self.bonus)
        clear_sampling(&self.guide.sampling)
        free_map(&self.prizes.payments)
        free_map(&self.prizes.known)
        free_values(&self.values)
        free_outcomes(&self.outcomes)

    cdef int read_grades(self, grades) except -1:
        cdef Graph* graph = &self.graph
        cdef int number, level
        self.bonus.grade_count = range(MOST_GRADES + 1).index(len(grades))
        for number in range(self.bonus.grade_count):
            situation, level, context, fan = grades[number]
            level = range(self.bonus.level_count + 1).index(level)
            self.bonus.grades[number] = dict(
                situation=situation, level=level, context=context, fan=fan
            )
            if level == self.bonus.level_count:
                self.bonus.level_count += 1
                start_level(graph.player, situation, graph.levels + level)
                with nogil:
                    graph.first_distance[level] = distance_of(
                        graph.player, graph.levels + level, &graph.first
                    )
        return 0

    cdef int read_holdings(self, types, bytes grades) except -1:
        cdef Holdings holdings
        cdef int number
        holdings.type_count, holdings.count = range(MOST_TYPES + 1).index(len(types)), 1
        for number in range(holdings.type_count):
            holdings.tiles[number] = range(9).index(types[number])
            holdings.count *= holdings.tiles[number] + 1
        if <size_t>len(grades) != holdings.count or max(grades) >= self.bonus.grade_count:
            raise ValueError("every holding needs a grade")
        holdings.grade = grades
        self.graph.first_level = self.bonus.grades[holdings.grade[0]].level
        with nogil:
            follow_bonus(&self.bonus, &holdings, self.graph.unseen_count, self.graph.draws)
        find_easiest_levels(&self.graph)
        find_twins(&self.graph)
        return 0

    @property
    def work(self):
        return self.distances.player.work.done

    @property
    def for_points(self):
        return self.prizes.are_the_aim

    @property
    def spare_draws(self):
        """The most detours that leave time to win. Each takes a draw, unless the goal can move."""
        if self.bonus.level_count > 1:
            return 2 * self.graph.draws + 1
        return max(self.graph.draws - self.graph.first_distance[0], 0)

    @property
    def fly_lead(self):
        """By how much the wins that need more Fly are nearer than others that are in time."""
        cdef int level = self.graph.first_level, distance
        with nogil:
            distance = distance_as_held(&self.graph, level)
        return distance - self.graph.first_distance[level] if distance <= self.graph.draws else 0

    @property
    def levels(self):
        return self.bonus.level_count

    @property
    def memory(self):
        return bytes_needed(&self.graph)

    def grow(self, int detours, int64_t most_work, bint exact=False):
        """Makes the graph afresh; False if `work` would pass `most_work`, or memory its limit.

        With `exact`, it takes none of the short cuts of solver/outlines.pxd.
        """
        cdef Growth growth = Growth(
            graph=&self.graph, prizes=&self.prizes, detours=detours, most_work=most_work,
            most_bytes=self.most_bytes, stopped=False,
            by_outline=not exact and may_use_outlines(&self.graph, &self.prizes, detours),
        )
        self.is_grown, self.values.must_keep = False, not detours
        with nogil:
            grow(&growth)
        self.is_grown = not growth.stopped
        return self.is_grown

    def grow_guided(self, int64_t work):
        """Makes the graph afresh, with about so much more work; see solver/guided.pxd."""
        self.is_grown = self.values.must_keep = False
        with nogil:
            grow_guided(&self.guide, &self.graph, work)
        self.is_grown = True

    cdef int take_stage(self, int turn, int stage) except -1:
        cdef size_t part, threads = min(work_of_a_turn(&self.graph) // WORK_OF_A_PART, self.threads)
        if threads > 1 and not self.prizes.are_the_aim:
            parts = PARTS_A_THREAD * threads
            run_tasks(partial((<object>self).take_part, turn, stage, parts), parts + 1, threads)
        else:
            for part in range(2):
                self.take_part(turn, stage, 1, part)
        return 0

    cpdef int take_part(self, int turn, int stage, size_t parts, size_t part) except -1:
        """Parts count from 1. Part 0 follows the turn before, while they choose for this one."""
        with nogil:
            if stage != FOLLOW and part:
                evaluate_part(&self.graph, &self.prizes, &self.values, turn, stage, part - 1, parts)
            elif stage == FOLLOW and part and turn < self.graph.draws:
                value_discards(&self.values, turn, True, part - 1, parts)
            elif stage == FOLLOW and not part and turn:
                follow_turn(&self.graph, &self.prizes, &self.values, &self.outcomes, turn - 1)
        return 0

    def play(self):
        """For each first discard: its tile, the wins on each draw, `ready` and `points`."""
        cdef int start, turn, stage
        if not self.is_grown:
            raise ValueError("the graph has not been grown to the end")
        forget_hands(&self.graph)
        with nogil:
            start_values(&self.graph, &self.values)
            start_play(&self.graph, &self.outcomes)
        for turn in reversed(range(self.graph.draws)):
            for stage in range(BONUS + (self.bonus.level_count > 1)):
                self.take_stage(turn, stage)
            spend(&self.graph.player.work, work_of_a_turn(&self.graph))
        for turn in range(self.graph.draws + 1):
            self.take_stage(turn, FOLLOW)
        return [
            (
                self.graph.start_tiles[start] if self.graph.first.packed.size % 3 == 2 else None,
                [self.outcomes.wins[turn][start] for turn in range(self.graph.draws)],
                self.outcomes.ready[start],
                self.outcomes.points[start],
            )
            for start in range(self.graph.start_count)
        ]
