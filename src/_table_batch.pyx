"""Many tables stepped together, and runs of whole hands, both without the GIL."""

cimport cython
from libc.stdint cimport int8_t, int16_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from common.buffers cimport borrow_input, borrow_output, data_of
from common.words cimport prefetch
from table.log cimport Record, list_moves, record_move
from table.moves cimport MOVE_CODES, WIN_MOVE, Move
from table.observation cimport COLUMNS, Row, observation_rows, observe
from table.players cimport Policy, choose_randomly, choose_simple, move_by, play_on, policy_of
from table.playing cimport apply
from table.rules cimport TableRules, table_rules_of
from table.seeds cimport (
    SEED_WORDS, Seed, add_text, deal_seeded, derive, digest, for_purpose, start_seed,
)
from table.state cimport (
    MOST_OPTIONS, MOST_SEATS, NOTHING, SELF_DRAW, SeatView, State, next_to_move, options_of,
)
from table.twister cimport Twister, seed_twister
from table.views cimport view_of

from threading import Lock


cdef enum:
    MOST_ACTIONS = 512
    CACHE_LINE = 64


cdef struct HandInPlay:
    # All that a copy takes. The hand is that of the seed derived for "table {table} hand {deal}".
    State state
    uint64_t table, deal
    Record record


cdef struct BatchRow:
    # What stays at one index of a batch.
    uint64_t deals, chance
    # The numbers of the legal moves, where a caller cannot write; none once the hand is over.
    uint16_t count
    uint16_t legal[MOST_OPTIONS]


cdef void* zeroed(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(max(count, <size_t>1), size)
    if not memory:
        raise MemoryError
    return memory


cdef void fetch(const State* state) noexcept nogil:
    cdef size_t line
    for line in range(sizeof(State) // CACHE_LINE + 1):
        prefetch(<const char*>state + CACHE_LINE * line)


cdef Policy policy_for(player) except *:
    """Of "simple", "random", which wants a context, or a capsule."""
    if player == "simple":
        return Policy(choose_simple, NULL)
    if player == "random":
        return Policy(choose_randomly, NULL)
    return policy_of(player)[0]


@cython.final
cdef class Tables:
    """`moves` are the codes of the actions, by number. The arrays are kept up to date in place.

    Call it inside `with`, which admits one caller. Only its calls on ranges that do not overlap may
    then run at once.
    """

    cdef const TableRules* rules
    cdef HandInPlay* hands
    cdef BatchRow* rows
    cdef size_t count, action_count, observation_size
    cdef Seed seed
    cdef Move move_at[MOST_ACTIONS]
    cdef int16_t number_of[MOVE_CODES]
    cdef int8_t* seats
    cdef uint8_t* masks
    cdef uint8_t* observations
    cdef tuple kept_alive
    cdef object busy

    def __cinit__(self, compiled, bytes seed not None, moves, seats, masks, observations):
        cdef size_t index
        self.rules, self.count, self.action_count = table_rules_of(compiled), len(seats), len(moves)
        self.observation_size = observation_rows(self.rules) * COLUMNS
        if len(moves) > MOST_ACTIONS or max(moves) >= MOVE_CODES:
            raise ValueError("there are no such moves")
        for index in range(self.action_count):
            self.move_at[index] = moves[index]
            self.number_of[self.move_at[index]] = index
        seats = borrow_output(seats, self.count, 1)
        masks = borrow_output(masks, self.count * self.action_count, 1)
        observations = borrow_output(observations, self.count * self.observation_size, 1)
        self.kept_alive = compiled, seats, masks, observations
        self.busy = Lock()
        self.seats, self.masks = <int8_t*>data_of(seats), data_of(masks)
        self.observations = data_of(observations)
        self.hands = <HandInPlay*>zeroed(self.count, sizeof(HandInPlay))
        self.rows = <BatchRow*>zeroed(self.count, sizeof(BatchRow))
        start_seed(&self.seed, seed)
        for index in range(self.count):
            self.hands[index].state.table.finished = True
            digest(for_purpose(&self.seed, b"random ", index), &self.rows[index].chance, 1)

    def __dealloc__(self):
        free(self.hands)
        free(self.rows)

    def __enter__(self):
        # Compiled, so that Ctrl-C cannot come between taking the lock and the `with`.
        if not self.busy.acquire(False):
            raise RuntimeError("a TableBatch takes one call at a time")
        return self

    def __exit__(self, *error):
        self.busy.release()

    cdef int check_range(self, size_t start, size_t stop) except -1:
        if not start <= stop <= self.count:
            raise IndexError("there are no such tables")
        return 0

    cdef object indices_of(self, array):
        """A borrowed array of int64, each the index of a table."""
        cdef size_t at, count = len(array)
        borrowed = borrow_input(array, count, 8)
        for at in range(count):
            if (<uint64_t*>data_of(borrowed))[at] >= self.count:
                raise IndexError("there is no such table")
        return borrowed

    def deal(self, indices):
        indices = self.indices_of(indices)
        cdef const int64_t* chosen = <const int64_t*>data_of(indices)
        cdef size_t at, count = len(indices)
        with nogil:
            for at in range(count):
                self.deal_anew(chosen[at])
                self.show(chosen[at])

    cdef Seed seed_of(self, uint64_t table, uint64_t deal) noexcept nogil:
        cdef Seed seed = for_purpose(&self.seed, b"table ", table)
        return derive(for_purpose(&seed, b" hand ", deal))

    cdef int deal_anew(self, size_t index) except -1 nogil:
        """Changes nothing if it raises."""
        cdef HandInPlay* hand = &self.hands[index]
        cdef uint64_t deal = self.rows[index].deals
        cdef State state
        cdef Seed seed
        while True:
            seed = self.seed_of(index, deal)
            deal_seeded(self.rules, &state, &seed)
            if not state.table.finished:
                break
            deal += 1
        hand.state, hand.table, hand.deal, hand.record.count = state, index, deal, 0
        self.rows[index].deals = deal + 1
        return 0

    cdef void show(self, size_t index) noexcept nogil:
        """Writes a table's rows of the arrays."""
        cdef const State* state = &self.hands[index].state
        cdef BatchRow* row = &self.rows[index]
        cdef uint8_t* mask = self.masks + index * self.action_count
        cdef uint8_t* observation = self.observations + index * self.observation_size
        cdef int option, number, seat
        cdef SeatView view
        memset(mask, 0, self.action_count)
        if state.table.finished:
            self.seats[index], row.count = -1, 0
            memset(observation, 0, self.observation_size)
            return
        self.seats[index] = seat = next_to_move(state)
        row.count = state.option_count[seat]
        for option in range(row.count):
            number = self.number_of[options_of(state, seat)[option]]
            mask[number], row.legal[option] = True, number
        view_of(state, seat, &view)
        observe(self.rules, &view, <Row*>observation)

    cdef bint takes(self, size_t index, uint64_t number) noexcept nogil:
        cdef const BatchRow* row = &self.rows[index]
        cdef int option
        cdef bint taken = not row.count
        for option in range(row.count):
            taken |= row.legal[option] == number
        return taken

    def first_refused(self, numbers):
        """The first table whose number is no legal move, or None."""
        numbers = borrow_input(numbers, self.count, 8)
        cdef size_t index
        for index in range(self.count):
            if not self.takes(index, (<const uint64_t*>data_of(numbers))[index]):
                return index
        return None

    def step(self, size_t start, size_t stop, numbers, rewards, done, bint redeal):
        """`rewards` and `done` start as zeros. A table whose move raises is left as it was."""
        self.check_range(start, stop)
        numbers = borrow_input(numbers, self.count, 8)
        rewards = borrow_output(rewards, self.count * self.rules.seats, 8)
        done = borrow_output(done, self.count, 1)
        cdef const uint64_t* chosen = <const uint64_t*>data_of(numbers)
        cdef int64_t* gains = <int64_t*>data_of(rewards)
        cdef uint8_t* ended = data_of(done)
        cdef size_t index = start
        try:
            with nogil:
                for index in range(start, stop):
                    if index + 1 < stop:
                        fetch(&self.hands[index + 1].state)
                    ended[index] = self.move(
                        index, chosen[index], gains + index * self.rules.seats, redeal
                    )
                    self.show(index)
        except BaseException:
            self.replay(index)
            raise

    cdef int replay(self, size_t index) except -1:
        """Mends a state that a move left half made. Copying each state first would cost more."""
        cdef HandInPlay* hand = &self.hands[index]
        cdef Seed seed = self.seed_of(hand.table, hand.deal)
        self.rows[index].count, hand.state.table.finished = 0, True  # if this raises too
        cdef State state
        deal_seeded(self.rules, &state, &seed)
        for seat, move in list_moves(&hand.record):
            apply(self.rules, &state, seat, move, NULL)
        hand.state = state
        self.show(index)
        return 0

    cdef int move(self, size_t index, uint64_t number, int64_t* gains, bint redeal) except -1 nogil:
        """Returns whether the hand is over."""
        cdef HandInPlay* hand = &self.hands[index]
        cdef int seat
        if not self.takes(index, number):
            raise ValueError("that number is no legal move")
        if hand.state.table.finished:
            if redeal:
                self.deal_anew(index)
            return 1
        seat = next_to_move(&hand.state)
        apply(self.rules, &hand.state, seat, self.move_at[number], NULL)
        cdef bint finished = hand.state.table.finished
        if finished:
            memcpy(gains, hand.state.gains, self.rules.seats * sizeof(int64_t))
        if finished and redeal:
            self.deal_anew(index)
        else:
            record_move(&hand.record, seat, self.move_at[number])
        return finished

    def choose(self, size_t start, size_t stop, player, numbers):
        """Writes the number of the player's move at each table, or -1 at a finished one."""
        self.check_range(start, stop)
        numbers = borrow_output(numbers, self.count, 8)
        cdef int64_t* chosen = <int64_t*>data_of(numbers)
        cdef Policy policy = policy_for(player)
        cdef const State* state
        cdef size_t index
        with nogil:
            for index in range(start, stop):
                state = &self.hands[index].state
                if not self.rows[index].count:
                    chosen[index] = -1
                elif policy.choose == choose_randomly:
                    chosen[index] = any_number(&self.rows[index], self.number_of[WIN_MOVE])
                else:
                    chosen[index] = self.number_of[
                        move_by(self.rules, state, next_to_move(state), &policy)
                    ]

    def copy(self, sources, targets):
        """Each target becomes what its source was before the call."""
        sources, targets = self.indices_of(sources), self.indices_of(targets)
        cdef const int64_t* source = <const int64_t*>data_of(sources)
        cdef const int64_t* target = <const int64_t*>data_of(targets)
        cdef size_t at, count = min(len(sources), len(targets))
        cdef HandInPlay* copies = <HandInPlay*>zeroed(count, sizeof(HandInPlay))
        with nogil:
            for at in range(count):
                copies[at] = self.hands[source[at]]
            for at in range(count):
                self.hands[target[at]] = copies[at]
                self.show(target[at])
        free(copies)

    def history(self, size_t index):
        """The table and the deal that name its seed, and each seat and move so far."""
        self.check_range(index, index + 1)
        cdef const HandInPlay* hand = &self.hands[index]
        return hand.table, hand.deal, list_moves(&hand.record)

    def snapshot(self):
        return (
            (<const char*>self.hands)[:self.count * sizeof(HandInPlay)],
            (<const char*>self.rows)[:self.count * sizeof(BatchRow)],
        )

    def restore(self, bytes hands not None, bytes rows not None):
        """Back to this batch's own snapshot."""
        cdef size_t index
        if <size_t>len(hands) + len(rows) != self.count * (sizeof(HandInPlay) + sizeof(BatchRow)):
            raise ValueError("that is no snapshot of these tables")
        memcpy(self.hands, <const char*>hands, self.count * sizeof(HandInPlay))
        memcpy(self.rows, <const char*>rows, self.count * sizeof(BatchRow))
        for index in range(self.count):
            self.show(index)


cdef int any_number(BatchRow* row, int win) noexcept nogil:
    """The random player's, on a SplitMix64 stream: a Twister for each table would outweigh it."""
    row.chance += 0x9E3779B97F4A7C15ULL
    cdef uint64_t word = (row.chance ^ row.chance >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    word = (word ^ word >> 31) >> 32
    return win if row.legal[0] == win else row.legal[word * row.count >> 32]


cdef struct Outcome:
    int64_t gains[MOST_SEATS]
    int64_t fan[MOST_SEATS]
    uint8_t winners[MOST_SEATS]
    uint8_t winner_count, shooter, self_draw


def play_hands(compiled, bytes seed not None, numbers, players, bint with_moves):
    """Plays the hands of these numbers, with a player for each seat as `policy_for` takes it.

    Returns, for each, the fields of mjfast.table.runs.Outcome, with the moves or None as the last.
    """
    cdef const TableRules* rules = table_rules_of(compiled)
    cdef size_t at, count = len(numbers)
    cdef Policy policies[MOST_SEATS]
    cdef Seed run
    cdef int seat
    for seat in range(rules.seats):
        policies[seat] = policy_for(players[seat])
    start_seed(&run, seed)
    cdef uint64_t* hands = NULL
    cdef Outcome* outcomes = NULL
    cdef Record* records = NULL
    try:
        hands = <uint64_t*>zeroed(count, sizeof(uint64_t))
        outcomes = <Outcome*>zeroed(count, sizeof(Outcome))
        if with_moves:
            records = <Record*>zeroed(count, sizeof(Record))
        for at in range(count):
            hands[at] = numbers[at]
        with nogil:
            for at in range(count):
                play_hand(
                    rules, derive(for_purpose(&run, b"hand ", hands[at])), policies, outcomes + at,
                    records + at if records else NULL,
                )
        return [
            describe(rules, outcomes + at, records + at if records else NULL) for at in range(count)
        ]
    finally:
        free(hands)
        free(outcomes)
        free(records)


cdef int play_hand(
    const TableRules* rules, Seed seed, Policy* policies, Outcome* outcome, Record* record
) except -1 nogil:
    cdef const char* names = b"E\0S\0W\0N"
    cdef Twister twisters[MOST_SEATS]
    cdef uint64_t words[SEED_WORDS]
    cdef State state
    cdef Seed own
    cdef int seat
    for seat in range(rules.seats):
        if policies[seat].choose == choose_randomly:
            own = seed
            add_text(&own, names + 2 * seat)
            digest(own, words, SEED_WORDS)
            seed_twister(twisters + seat, words, SEED_WORDS)
            policies[seat].context = twisters + seat
    deal_seeded(rules, &state, &seed)
    play_on(rules, &state, policies, record)
    outcome.gains, outcome.winners = state.gains, state.winners
    outcome.winner_count, outcome.shooter = state.winner_count, state.shooter
    for seat in range(state.winner_count):
        outcome.fan[seat] = state.wins[state.winners[seat]].fan
        outcome.self_draw = state.wins[state.winners[seat]].circumstances & SELF_DRAW
    return 0


cdef tuple describe(const TableRules* rules, const Outcome* outcome, const Record* record):
    cdef int seat
    return (
        tuple([outcome.gains[seat] for seat in range(rules.seats)]),
        tuple(outcome.winners[:outcome.winner_count]),
        tuple([outcome.fan[seat] for seat in range(outcome.winner_count)]),
        outcome.self_draw != 0,
        None if outcome.shooter == NOTHING else outcome.shooter,
        list_moves(record) if record else None,
    )
