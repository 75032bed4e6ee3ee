# One seat's tiles, kept at once in the forms that shanten and scoring each want.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from common.rules cimport FLY, ROW_BYTES
from common.words cimport ONE, pop_bit
from readings.groups cimport KONG, Group, face, group_size, lay_down
from shanten.caps cimport set_caps
from shanten.packing cimport Useful, add_tile, remove_tile
from shanten.useful cimport useful_tiles
from simd.simd cimport PackedHand
from table.rules cimport TableRules
from table.state cimport Own, Shown, State


cdef inline void take_in(Own* own, int tile) noexcept nogil:
    own.tiles.counts[tile] += 1
    add_tile(&own.hand, tile)


cdef inline void give_up(Own* own, int tile) noexcept nogil:
    own.tiles.counts[tile] -= 1
    remove_tile(&own.hand, tile)


cdef inline void conceal(State* state, int seat, int tile) noexcept nogil:
    take_in(&state.own[seat], tile)
    state.table.seats[seat].concealed += 1


cdef inline void release(State* state, int seat, int tile) noexcept nogil:
    give_up(&state.own[seat], tile)
    state.table.seats[seat].concealed -= 1


cdef inline int tile_in(Group group, int place) noexcept nogil:
    """The physical tile in this place of a set."""
    return FLY if group.flies >> place & 1 else face(group, place)


cdef inline void count_faces(const Own* own, uint8_t* faces) noexcept nogil:
    """How often each kind is in the declared sets, really or as what a Fly stands for."""
    cdef int index, place
    memset(faces, 0, ROW_BYTES)
    for index in range(own.tiles.set_count):
        for place in range(group_size(own.tiles.sets[index])):
            faces[face(own.tiles.sets[index], place)] += 1


cdef inline void lay_sets(const TableRules* rules, Own* own, const Shown* shown) noexcept nogil:
    """Brings `tiles` and `caps` into line with `own.kongs` and `shown.sets`."""
    cdef uint8_t faces[ROW_BYTES]
    cdef uint64_t kongs = own.kongs
    cdef int index
    own.tiles.set_count = 0
    memset(own.tiles.in_sets, 0, ROW_BYTES)
    while kongs:
        lay_down(&own.tiles, Group(KONG, pop_bit(&kongs), 0, False))
    for index in range(shown.set_count):
        lay_down(&own.tiles, shown.sets[index])
    count_faces(own, faces)
    set_caps(rules.rules, faces, &own.caps)


cdef inline uint64_t tiles_held(const PackedHand* hand) noexcept nogil:
    """A bit for each concealed kind, and for Fly."""
    return hand.above[0] | <uint64_t>(hand.flies > 0) << FLY


cdef inline int flies_held(const Own* own) noexcept nogil:
    return own.tiles.counts[FLY] + own.tiles.in_sets[FLY]


cdef inline uint64_t waits_of(const TableRules* rules, const Own* own) noexcept nogil:
    """Of 3k+1 tiles: a bit for each tile that completes them, and of which a copy is elsewhere."""
    cdef Useful useful = useful_tiles(rules.rules, &own.hand, &own.caps)
    cdef uint64_t waits = 0
    cdef int tile
    while useful.tiles and useful.lack == own.hand.flies + 1:
        tile = pop_bit(&useful.tiles)
        if own.tiles.counts[tile] + own.tiles.in_sets[tile] < rules.rules.supply[tile]:
            waits |= ONE << tile
    return waits


cdef inline uint64_t waits_without(const TableRules* rules, Own* own, int tile) noexcept nogil:
    give_up(own, tile)
    cdef uint64_t waits = waits_of(rules, own)
    take_in(own, tile)
    return waits
