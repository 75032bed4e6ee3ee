"""The distance to a win that counts, and the chance of getting there.

A hand is its 35 concealed counts and its declared sets, as a Reader takes them. A situation is
packed as for a CompiledScorer.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from common.rules cimport FLY, ROW_BYTES, SUITS, Rules, rules_of
from common.word_map cimport free_map, new_map
from readings.fan cimport scorer_of
from readings.groups cimport Tiles
from readings.loading cimport read_tiles
from shanten.packing cimport pack_hand
from shanten.tables cimport with_useful_tables
from solver.bonus cimport MOST_GRADES, MOST_TYPES, Bonus, Holdings, follow_bonus, free_bonus
from solver.distance cimport (
    Choices, Reach, distance_of, find_choices, find_reach, has_won, is_plain, shape_distance,
)
from solver.goal cimport (
    NO_ITEM, UNREACHABLE, Goal, Hand, Level, Pursuit, end_pursuit, start_level, start_pursuit,
)
from solver.graph cimport Graph, bytes_needed, clear_graph, find_easiest_levels, forget_hands
from solver.growth cimport grow
from solver.moves cimport Growth
from solver.outcomes cimport MOST_DRAWS, Outcomes, follow_play, free_outcomes
from solver.outlines cimport may_use_outlines
from solver.patterns cimport Patterns, free_patterns
from solver.prizes cimport Prizes
from solver.twins cimport find_twins
from solver.values cimport Values, evaluate

GRADES_AT_MOST = MOST_GRADES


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
cdef class Player:
    """One hand in pursuit of some wins. It remembers what it works out, so one thread owns it."""

    cdef Wins wins
    cdef Pursuit pursuit
    cdef Hand hand

    def __cinit__(self, Wins wins not None, tuple counts not None, bytes declared not None):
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
        start_pursuit(&self.pursuit, &wins.goal, &tiles, size)

    def __dealloc__(self):
        end_pursuit(&self.pursuit)

    cdef int check_size(self, int remainder) except -1:
        if self.hand.packed.size % 3 != remainder:
            raise ValueError(f"this needs 3k+{remainder} tiles")
        return 0

    def needs_only_shape(self, uint64_t situation):
        """Whether every complete shape is known to count."""
        cdef Level level
        start_level(&self.pursuit, situation, &level)
        return is_plain(&level)

    def shanten(self, uint64_t situation):
        cdef Level level
        cdef int distance = 0
        with nogil:
            start_level(&self.pursuit, situation, &level)
            if self.hand.packed.size % 3 == 1 or not has_won(&self.pursuit, &level, &self.hand):
                distance = distance_of(&self.pursuit, &level, &self.hand)
        return None if distance == UNREACHABLE else distance - 1

    def useful(self, uint64_t situation):
        """A bit for each useful tile."""
        cdef Level level
        cdef Reach reach
        cdef int guess = shape_distance(&self.pursuit, &self.hand)
        self.check_size(1)
        with nogil:
            start_level(&self.pursuit, situation, &level)
            find_reach(&self.pursuit, &level, &self.hand, guess, False, &reach)
        return reach.useful

    def discards(self, uint64_t situation):
        """The tile, shanten and useful tiles of each discard that leaves any hope."""
        cdef Level level
        cdef Choices choices
        cdef int i, distance
        self.check_size(2)
        with nogil:
            start_level(&self.pursuit, situation, &level)
            distance = distance_of(&self.pursuit, &level, &self.hand)
            find_choices(&self.pursuit, &level, &self.hand, distance, False, &choices)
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
    `pay(fan, limit_hands)` is what a win gains.
    """

    cdef Player player
    cdef object pay
    cdef Bonus bonus
    cdef Graph graph
    cdef Prizes prizes
    cdef Values values
    cdef Outcomes outcomes
    cdef public size_t most_bytes
    cdef bint is_grown

    def __cinit__(
        self, Player player not None, *, unseen, int draws, grades, types,
        bytes holdings not None, pay, bint for_points, size_t most_bytes,
    ):
        cdef Graph* graph = &self.graph
        cdef int tile
        self.player, self.pay, self.most_bytes = player, pay, most_bytes
        graph.pursuit, graph.bonus, graph.first = &player.pursuit, &self.bonus, player.hand
        for tile in range(FLY + 1):
            spare = player.pursuit.supply[tile] - player.hand.counts[tile]
            graph.unseen[tile] = range(spare + 1).index(unseen[tile])
            graph.unseen_count += graph.unseen[tile]
            graph.unseen_kinds |= <uint64_t>(graph.unseen[tile] > 0) << tile
        graph.draws = range(min(graph.unseen_count, <int>MOST_DRAWS) + 1).index(draws)
        self.read_grades(grades)
        self.read_holdings(types, holdings)
        if pay is not None and player.wins.goal.scorer:
            self.prizes.pay, self.prizes.are_the_aim = <void*>pay, for_points
            self.prizes.can_wait = player.pursuit.supply[FLY] and not for_points
        self.prizes.payments = new_map(1, 1)
        self.prizes.known = new_map(self.bonus.grade_count, 0)
        clear_graph(graph)

    def __dealloc__(self):
        clear_graph(&self.graph)
        free_bonus(&self.bonus)
        free_map(&self.prizes.payments)
        free_map(&self.prizes.known)
        free(self.values.table)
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
                start_level(graph.pursuit, situation, graph.levels + level)
                with nogil:
                    graph.first_distance[level] = distance_of(
                        graph.pursuit, graph.levels + level, &graph.first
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
        return self.player.pursuit.work.done

    @property
    def memory(self):
        return bytes_needed(&self.graph)

    def grow(self, int detours, most_kinds, int64_t most_work, bint by_outline=True):
        """Makes the graph afresh; False if `work` would pass `most_work`, or memory its limit.

        With `most_kinds`, it follows one discard and so many kinds of draw from each hand.
        For `by_outline`, see solver/outlines.pxd.
        """
        cdef Growth growth = Growth(
            graph=&self.graph, prizes=&self.prizes, detours=detours, pruned=most_kinds is not None,
            most_kinds=most_kinds or 0, most_work=most_work, most_bytes=self.most_bytes,
            by_outline=by_outline and may_use_outlines(&self.graph, &self.prizes, detours),
            stopped=False,
        )
        clear_graph(&self.graph)
        self.is_grown, self.values.must_keep = False, not detours
        with nogil:
            grow(&growth)
        self.is_grown = not growth.stopped
        return self.is_grown

    def play(self):
        """For each first discard: its tile, the wins on each draw, `ready` and `points`."""
        cdef int start, turn
        if not self.is_grown:
            raise ValueError("the graph has not been grown to the end")
        with nogil:
            forget_hands(&self.graph)
            evaluate(&self.graph, &self.prizes, &self.values)
            follow_play(&self.graph, &self.prizes, &self.values, &self.outcomes)
        return [
            (
                self.graph.start_tiles[start] if self.graph.first.packed.size % 3 == 2 else None,
                [self.outcomes.wins[turn][start] for turn in range(self.graph.draws)],
                self.outcomes.ready[start],
                self.outcomes.points[start],
            )
            for start in range(self.graph.start_count)
        ]
