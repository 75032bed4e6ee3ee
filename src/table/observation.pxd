# A view as rows of small numbers, for a learner. docs/reference/observation.md is the contract.

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.rules cimport FLY, ROW_BYTES
from common.words cimport pop_bit
from readings.groups cimport CHOW, Group, group_size
from table.hands cimport tile_in
from table.legality cimport list_barred
from table.moves cimport (
    ADDED_KONG, CLAIM_KONG, CLAIM_PUNG, DISCARD, LAY_FLY, NO_MOVE, WIN, fly_count, stood_for,
)
from table.rules cimport TableRules, seat_after, wind_of
from table.state cimport NOTHING, Public, SeatView, Shown
from table.views cimport count_unseen


cdef enum:
    COLUMNS = FLY + 1
    LARGEST = 127

cdef enum:  # The first rows.
    HAND, DRAWN, OFFERED, UNSEEN, OWN_KONGS, PASSED_WAITS, BARRED_WINS, BARRED_PUNGS, TABLE
    OWN_ROWS

cdef enum:  # Then these, for each seat in order of play from the viewer.
    SETS, STOOD_FOR, DISCARDS, DISCARD_ORDER, SEAT, SEAT_ROWS

cdef enum:  # The columns of TABLE.
    TILES_LEFT, STREAK, DISCARDED, KONGS_THIS_TURN, AFTER_CLAIM, PASSED_WIN, ANSWERED, FINISHED
    OWN_SEAT
    OWN_WIND = OWN_SEAT + 4
    ROUND = OWN_WIND + 4
    OFFER = ROUND + 4
    REPLACEMENT = OFFER + 3

cdef enum:  # The columns of SEAT, after one for each bonus tile.
    CONCEALED = 16
    CONCEALED_KONGS, CHOWS, PUNGS, KONGS, LAID_FLIES, HAS_PLAYED, IN_TURN, LAST_DISCARD, READINESS
    FED_BY = READINESS + 3

ctypedef int8_t[COLUMNS] Row


cdef inline int observation_rows(const TableRules* rules) noexcept nogil:
    return OWN_ROWS + SEAT_ROWS * rules.seats


cdef inline void observe(const TableRules* rules, const SeatView* view, Row* rows) noexcept nogil:
    cdef uint8_t tiles[ROW_BYTES]
    cdef int step, viewer = 0 if view.seat == NOTHING else view.seat
    memset(rows, 0, observation_rows(rules) * COLUMNS)
    memcpy(rows[HAND], view.own.tiles.counts, COLUMNS)
    count_unseen(rules, view, tiles)
    memcpy(rows[UNSEEN], tiles, COLUMNS)
    mark(rows[DRAWN], view.drawn)
    mark(rows[OFFERED], view.offered)
    mark_all(rows[OWN_KONGS], view.own.kongs)
    mark_all(rows[PASSED_WAITS], view.own.passed_waits)
    if view.seat != NOTHING:
        for step in range(list_barred(rules, &view.own, &view.table.seats[viewer], WIN, tiles)):
            mark(rows[BARRED_WINS], tiles[step])
        for step in range(
            list_barred(rules, &view.own, &view.table.seats[viewer], CLAIM_PUNG, tiles)
        ):
            mark(rows[BARRED_PUNGS], tiles[step])
    observe_table(rules, view, rows[TABLE])
    for step in range(rules.seats):
        observe_seat(rules, &view.table, viewer, step, rows + OWN_ROWS + SEAT_ROWS * step)


cdef inline void mark(int8_t* row, int column) noexcept nogil:
    if column != NOTHING:
        row[column] = 1


cdef inline void mark_all(int8_t* row, uint64_t columns) noexcept nogil:
    while columns:
        row[pop_bit(&columns)] = 1


cdef inline void observe_table(
    const TableRules* rules, const SeatView* view, int8_t* row
) noexcept nogil:
    cdef const Public* table = &view.table
    cdef int replaced
    row[TILES_LEFT] = min(table.tiles_left, <int>LARGEST)
    row[STREAK] = min(table.streak, <int>LARGEST)
    row[DISCARDED] = min(table.discarded_count, <int>LARGEST)
    row[KONGS_THIS_TURN], row[AFTER_CLAIM] = table.kongs_this_turn, view.after_claim
    row[PASSED_WIN], row[ANSWERED] = view.own.passed_waits != 0, view.answer != NO_MOVE
    row[FINISHED] = table.finished
    row[ROUND + table.round] = 1
    if view.seat != NOTHING:
        row[OWN_SEAT + view.seat] = row[OWN_WIND + wind_of(rules, table, view.seat)] = 1
    if table.offer != NOTHING:
        row[OFFER + (0 if table.offer == DISCARD else 1 + table.offer - ADDED_KONG)] = 1
    if view.replacement != NOTHING:
        replaced = 0 if view.replacement == LAY_FLY else 1 + view.replacement - CLAIM_KONG
        row[REPLACEMENT + replaced] = 1


cdef inline void observe_seat(
    const TableRules* rules, const Public* table, int viewer, int step, Row* rows
) noexcept nogil:
    cdef int index, place, seat = seat_after(rules, viewer, step)
    cdef const Shown* shown = &table.seats[seat]
    cdef int8_t* row = rows[SEAT]
    cdef Group group
    for index in range(shown.set_count):
        group = shown.sets[index]
        for place in range(group_size(group)):
            rows[SETS][tile_in(group, place)] += 1
        rows[STOOD_FOR][stood_for(group)] += fly_count(group)
        row[CHOWS + group.form - CHOW] += 1
    for index in range(shown.discard_count):
        place = shown.discards[index]
        rows[DISCARDS][place] += 1
        rows[DISCARD_ORDER][place] = index + 1
    mark_all(row, shown.bonus)
    row[CONCEALED], row[CONCEALED_KONGS] = shown.concealed, shown.concealed_kongs
    row[LAID_FLIES], row[HAS_PLAYED] = shown.laid_flies, shown.has_played
    row[IN_TURN] = seat == table.turn
    row[LAST_DISCARD] = 0 if shown.last_discard == NOTHING else shown.last_discard + 1
    if shown.ready:
        row[READINESS + shown.ready - 1] = 1
    for index in range(shown.feeder_count):
        row[FED_BY + seat_after(rules, shown.fed_by[index], rules.seats - viewer)] += 1
