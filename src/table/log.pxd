# What a Table remembers beside its state: what happened, and why moves were denied.
#
# Tables in a batch and play-outs keep no log, and pass NULL. With a log the kernel prices nothing:
# it notes what is to be paid for, and Python prices that, at any stake.

from libc.stdint cimport uint8_t, uint16_t

from table.moves cimport MOVE_BITS, NO_MOVE, VERB_COUNT, Move
from table.state cimport MOST_OPTIONS, NOTHING


cdef enum:  # The kinds of event that are no verb.
    DEALT = VERB_COUNT
    DREW, REPLACED, SHOWED_BONUS, EARNED_FOR_KONG, EARNED_FOR_BONUS

cdef enum:  # The rules against a move, in the order of DENIALS in _table.pyx.
    ALLOWED, NOTHING_OFFERED, MINIMUM, DRAW_FIRST, EMPTY_WALL, CHOW_FROM, ROBBING, PASSED_WIN
    PASSED_TILE, DISCARDED_TILE, FLY_DISCARD, FLY_CLAIM, TWO_FLY_PUNG, FIFTH_COPY, FLY_AS_BONUS
    DECLARE_READY, NOT_READY, LOCKED, KONG_FROM_LEFT, WIN_AFTER_EXPOSED_KONG, SWAP_CALLING
    LAST_DISCARD_CLAIMS, OUT_OF_PLAY

cdef enum:  # Every move or event uses up part of the wall, so no hand comes near these.
    MOST_EVENTS = 512
    MOST_MOVES = 800


cdef struct Event:
    uint8_t kind, seat, tile
    uint8_t source  # The discarder.
    # The claim that names the set, or the verb of a kong that earned; or the bonus tiles now held
    # and those that were paid for before, with a `tile` of NOTHING if they were all dealt.
    uint16_t detail, before


cdef struct Denials:
    # The moves that a seat has the tiles for but may not make.
    int count
    uint16_t moves[MOST_OPTIONS]  # With the seat, as in a Record.
    uint8_t rules[MOST_OPTIONS]


cdef struct Log:
    Denials in_turn, on_offer
    # The offer that nobody took, until the next move in turn: a late claim deserves its reason.
    Move lapsed
    uint8_t lapsed_seat
    int event_count
    Event* events


cdef struct Record:
    int count
    uint16_t moves[MOST_MOVES]  # Each with its seat above MOVE_BITS, in the order made.


cdef inline void start_log(Log* log, Event* events) noexcept nogil:
    log.in_turn.count = log.on_offer.count = log.event_count = log.lapsed_seat = 0
    log.lapsed, log.events = NO_MOVE, events


cdef inline void note_in_full(Log* log, Event event) noexcept nogil:
    if log and log.event_count < MOST_EVENTS:
        log.events[log.event_count] = event
        log.event_count += 1


cdef inline void note(Log* log, int kind, int seat, int tile) noexcept nogil:
    note_in_full(log, Event(kind, seat, tile, NOTHING, NO_MOVE, 0))


cdef inline void deny(Denials* denials, int seat, Move move, int rule) noexcept nogil:
    if denials.count < MOST_OPTIONS:
        denials.moves[denials.count], denials.rules[denials.count] = seat << MOVE_BITS | move, rule
        denials.count += 1


cdef inline int rule_denying(const Denials* denials, int seat, Move move) noexcept nogil:
    cdef int index
    for index in range(denials.count):
        if denials.moves[index] == seat << MOVE_BITS | move:
            return denials.rules[index]
    return ALLOWED


cdef inline void record_move(Record* record, int seat, Move move) noexcept nogil:
    if record.count < MOST_MOVES:
        record.moves[record.count] = seat << MOVE_BITS | move
        record.count += 1


cdef inline list list_moves(const Record* record):
    """Each seat and move."""
    cdef const uint16_t* made = &record.moves[0]
    cdef int at
    return [(made[at] >> MOVE_BITS, made[at] % (1 << MOVE_BITS)) for at in range(record.count)]
