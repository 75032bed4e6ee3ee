"""The readings of one hand, and their features."""

cimport cython
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport uint64_t

from common.rules cimport COPIES, FLY, KINDS, MOST_FLIES, MOST_TILES, RANKS, SHAPE_COUNT, Rules
from common.words cimport ONE, lowest_bit
from readings.features cimport (
    AT_CHOWS, AT_CLAIMED, AT_FINISH, AT_HONOUR_PAIR, AT_HONOUR_PUNGS, AT_HONOURS, AT_KONGS,
    AT_NOT_GREEN, AT_NINE_GATES, AT_PUNGS, AT_SHAPE, AT_SIMPLES, AT_SUITS, AT_UNCLAIMED_PUNGS,
    AT_WAITS, PLAINLY, field, finish_at, put, work_out,
)
from readings.groups cimport FORM_COUNT, Group, ReadingRules, Tiles, face, group_size, starts_chow
from readings.loading cimport bounded, read_tiles
from readings.placing cimport place_flies
from readings.search cimport GroupSearch, run_search, start_search
from readings.wins cimport read_win

SHAPES = ("standard", "seven_pairs", "thirteen_wonders", "eight_pairs", "sixteen_unrelated")
FORMS = ("single", "pair", "triplet", "chow", "pung", "kong")
# The start and the bits of each field of packed features.
FIELDS = {
    "shape": (AT_SHAPE, SHAPE_COUNT),
    "chows": (AT_CHOWS, 3),
    "pungs": (AT_PUNGS, 3),
    "unclaimed_pungs": (AT_UNCLAIMED_PUNGS, 3),
    "kongs": (AT_KONGS, 3),
    "claimed": (AT_CLAIMED, 3),
    "suits": (AT_SUITS, 2),
    "has_honours": (AT_HONOURS, 1),
    "has_simples": (AT_SIMPLES, 1),
    "not_green": (AT_NOT_GREEN, 1),
    "nine_gates": (AT_NINE_GATES, 1),
    "won_in_pung": (AT_FINISH, 1),
    "two_sided": (AT_FINISH + 1, 1),
    "waits": (AT_WAITS, 2),
    "honour_pungs": (AT_HONOUR_PUNGS, 21),
    "honour_pair": (AT_HONOUR_PAIR, 3),
}


cdef int separate_chows(const Rules* rules) noexcept:
    """The most chows of the wall that share no kind."""
    cdef int kind = 0, chows = 0
    while kind < KINDS:
        if starts_chow(kind) and rules.kinds >> kind & 0b111 == 0b111:
            chows, kind = chows + 1, kind + 2
        kind += 1
    return chows


@cython.final
cdef class Reader:
    """Reads the hands of one wall.

    `counts` are 35 numbers of concealed tiles, and `melds` the three bytes of each declared set. A
    group is (form, lowest kind, Fly mask), the form an index into FORMS. `green` has the kinds of
    all green, and `gates` the copies of each rank in nine gates.
    """

    cdef ReadingRules own
    cdef readonly object capsule

    def __cinit__(
        self, *, hand_size, supply, shapes, bint quads, bint fifth_copy, bint dead_waits, green,
        gates,
    ):
        cdef Rules* rules = &self.own.rules
        cdef int kind, rank, form
        rules.hand_size = bounded(hand_size, 2, MOST_TILES, "hand_size")
        if hand_size % 3 != 2:
            raise ValueError(f"hand_size must be 3k+2, not {hand_size}")
        for kind in range(bounded(len(supply), KINDS, KINDS + 1, "the length of supply")):
            most = MOST_FLIES if kind == FLY else COPIES
            rules.supply[kind] = bounded(supply[kind], 0, most, "a supply")
            rules.kinds |= put(rules.supply[kind] > 0, kind)
        for shape in shapes:
            if shape not in SHAPES:
                raise ValueError(f"unknown shape {shape!r}")
            rules.shapes |= 1 << SHAPES.index(shape)
        rules.quads, rules.capped, self.own.dead_waits = quads, not fifth_copy, dead_waits
        # The rest of a concealed hand can use up so many kinds, each of which may stop one chow.
        cdef int used_up = 0 if fifth_copy else (rules.hand_size - 3) // COPIES
        self.own.fly_pungs = separate_chows(rules) <= used_up
        for tile in green:
            self.own.green |= ONE << bounded(tile, 0, KINDS - 1, "a kind")
        for rank in range(RANKS):
            self.own.gates += put(bounded(gates[rank], 0, COPIES, "a count"), 4 * rank)
        self.own.gates_size = sum(gates)
        for kind in range(KINDS):
            self.own.room[kind] = COPIES + MOST_FLIES * fifth_copy if rules.supply[kind] else 0
            for form in range(FORM_COUNT):
                self.own.group_features[form][kind] = work_out(
                    Group(form, kind, 0, False), self.own.green
                )
        self.capsule = PyCapsule_New(&self.own, b"mjfast.ReadingRules", NULL)

    cdef int load_win(self, Tiles* tiles, tuple counts, bytes melds, win) except -1:
        cdef int can_win = read_tiles(&self.own.rules, counts, melds, tiles)
        if not tiles.counts[bounded(win, 0, FLY, "the winning tile")]:
            raise ValueError(f"the winning tile {win} is not in the hand")
        return can_win

    def readings(self, tuple counts not None, bytes melds not None, /):
        """Every distinct reading, as its shape and its concealed groups."""
        cdef Tiles tiles
        cdef GroupSearch search
        cdef list found = []
        cdef bint can_win = read_tiles(&self.own.rules, counts, melds, &tiles)
        if can_win and start_search(&search, &self.own, &tiles):
            search.visit, search.context = note_readings, <void*>found
            run_search(&search, 0, KINDS)
        return found

    def placings(self, tuple counts not None, bytes melds not None, win, /):
        """(features, shape, groups, index) for each reading and group that can hold `win`."""
        return self.place(counts, melds, win, True, 0)

    def reading(
        self, tuple counts not None, bytes melds not None, win, bint with_waits, features, /
    ):
        """The first reading that has these features."""
        cdef list found = self.place(counts, melds, win, with_waits, features)
        if not found:
            raise ValueError(f"no reading has the features {features}")
        return found[0][1:3]

    cdef list place(self, tuple counts, bytes melds, win, bint with_waits, uint64_t only):
        cdef Tiles tiles
        cdef Placings placings
        cdef list found = []
        if self.load_win(&tiles, counts, melds, win):
            placings = Placings(win, with_waits, only, <void*>found)
            read_win(&self.own, &tiles, win, with_waits, note_placings, &placings)
        return found


cdef int note_readings(GroupSearch* search) except -1 nogil:
    with gil:
        for groups in place_flies(search):
            (<list>search.context).append((SHAPES[lowest_bit(search.shape)], groups))
    return 0


cdef struct Placings:
    int win
    bint with_waits
    uint64_t only  # If not 0, the search ends at the first placing with these features.
    void* found


cdef int note_placings(GroupSearch* search, uint64_t features, void* context) except -1 nogil:
    cdef const Placings* placings = <Placings*>context
    cdef Group group
    cdef int index
    if placings.only and features != placings.only:
        return 0
    with gil:
        for groups in place_flies(search):
            for index, (group.form, group.kind, group.flies) in enumerate(<tuple>groups):
                if finish_in(search, group, placings) == field(features, AT_FINISH, 2):
                    shape = SHAPES[lowest_bit(search.shape)]
                    (<list>placings.found).append((features, shape, groups, index))
                    if placings.only:
                        search.stopped = True
                        return 0
    return 0


cdef int finish_in(const GroupSearch* search, Group group, const Placings* placings) noexcept:
    """How the winning tile finished the group, or -1 if it is not there."""
    cdef int place
    if placings.win == FLY:
        return PLAINLY if group.flies else -1
    for place in range(group_size(group)):
        if face(group, place) == placings.win and not group.flies >> place & 1:
            return finish_at(search.reading, group, place, placings.with_waits)
    return -1
