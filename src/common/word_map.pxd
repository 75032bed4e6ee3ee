# A hash map from runs of 64-bit words to a few more words, which start at zero. Entries are
# numbered in the order in which they were added, and pointers into them last until the next add.
# It needs no GIL, and has no lock of its own.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free, qsort, realloc
from libc.string cimport memcpy, memset

from common.words cimport prefer_huge_pages


cdef enum:
    ANY_LENGTH = 0

cdef struct WordMap:
    # An entry is its key and then its values. Keys of ANY_LENGTH lie in ``long_keys``, and one
    # word of the entry has the start and the length.
    uint64_t* entries
    uint64_t* long_keys
    uint32_t* slots  # an entry's number plus one, or 0; twice as many as there is room for
    size_t count, room, long_keys_used, long_keys_room
    size_t key_words, stride


cdef inline WordMap new_map(size_t key_words, size_t value_words) noexcept nogil:
    """It holds no memory until the first add."""
    cdef WordMap map
    memset(&map, 0, sizeof(WordMap))
    map.key_words, map.stride = key_words, max(key_words, <size_t>1) + value_words
    return map


cdef inline void free_map(WordMap* map) noexcept nogil:
    """Leaves it empty and fit for use. A zeroed map may be freed too."""
    free(map.entries)
    free(map.long_keys)
    free(map.slots)
    map.entries = map.long_keys = NULL
    map.slots = NULL
    map.count = map.room = map.long_keys_used = map.long_keys_room = 0


cdef inline uint64_t* map_entry(const WordMap* map, size_t number) noexcept nogil:
    """A key of fixed length and then its values, to be cast to a struct."""
    return <uint64_t*>map.entries + number * map.stride


cdef inline const uint64_t* map_key(const WordMap* map, size_t number) noexcept nogil:
    cdef const uint64_t* entry = map_entry(map, number)
    return entry if map.key_words else map.long_keys + (entry[0] >> 24)


cdef inline size_t map_key_length(const WordMap* map, size_t number) noexcept nogil:
    return map.key_words if map.key_words else map_entry(map, number)[0] & 0xFFFFFF


cdef inline uint64_t* map_values(const WordMap* map, size_t number) noexcept nogil:
    return map_entry(map, number) + max(map.key_words, <size_t>1)


cdef inline Py_ssize_t map_find(
    const WordMap* map, const uint64_t* key, size_t length
) noexcept nogil:
    """The number of the entry with this key, or -1. A constant ``length`` unrolls the loops."""
    return <Py_ssize_t>slot_of(map, key, length)[0] - 1 if map.room else -1


cdef inline Py_ssize_t map_add(WordMap* map, const uint64_t* key, size_t length) except -1 nogil:
    """The number of the entry with this key, which is added if it is new."""
    if map.count == map.room:
        grow_map(map)
    cdef uint32_t* slot = slot_of(map, key, length)
    cdef uint64_t* entry = map_entry(map, map.count)
    if not slot[0]:
        memset(entry, 0, map.stride * 8)
        if map.key_words:
            memcpy(entry, key, length * 8)
        else:
            entry[0] = <uint64_t>keep_long_key(map, key, length) << 24 | length
        map.count += 1
        slot[0] = <uint32_t>map.count
    return slot[0] - 1


cdef inline uint64_t* map_at(WordMap* map, const uint64_t* key, size_t length) except NULL nogil:
    """The values of this key, which is added if it is new."""
    return map_values(map, map_add(map, key, length))


cdef inline void sort_map(WordMap* map) noexcept nogil:
    """Orders keys of fixed length by their first word, which renumbers the entries."""
    if map.count:
        qsort(map.entries, map.count, map.stride * 8, compare_words)
        memset(map.slots, 0, 2 * map.room * sizeof(uint32_t))
        fill_slots(map)


cdef inline void* resized(void* block, size_t size) except NULL nogil:
    """As realloc, but raises MemoryError."""
    cdef void* larger = realloc(block, size)
    if not larger:
        with gil:
            raise MemoryError
    prefer_huge_pages(larger, size)
    return larger


cdef inline uint32_t* slot_of(
    const WordMap* map, const uint64_t* key, size_t length
) noexcept nogil:
    cdef uint64_t mixed = 0, difference
    cdef const uint64_t* other
    cdef size_t i, slot, wrap = 2 * map.room - 1
    for i in range(length):
        mixed = (mixed ^ (mixed >> 32) ^ key[i]) * 0x9E3779B97F4A7C15ULL
    slot = ((mixed ^ (mixed >> 32)) * 0x9E3779B97F4A7C15ULL >> 32) & wrap
    while map.slots[slot]:
        if map.key_words or map_key_length(map, map.slots[slot] - 1) == length:
            other, difference = map_key(map, map.slots[slot] - 1), 0
            for i in range(length):
                difference |= other[i] ^ key[i]
            if not difference:
                break
        slot = (slot + 1) & wrap
    return <uint32_t*>map.slots + slot


cdef inline void fill_slots(WordMap* map) noexcept nogil:
    """The slots must all be free."""
    cdef size_t number
    for number in range(map.count):
        slot_of(map, map_key(map, number), map_key_length(map, number))[0] = <uint32_t>number + 1


cdef inline int grow_map(WordMap* map) except -1 nogil:
    cdef size_t room = 2 * map.room if map.room else 64
    cdef uint32_t* slots = NULL
    if room < 0x80000000U:
        map.entries = <uint64_t*>resized(map.entries, room * map.stride * 8)
        slots = <uint32_t*>calloc(2 * room, sizeof(uint32_t))
    if not slots:
        with gil:
            raise MemoryError
    free(map.slots)
    map.slots, map.room = slots, room
    fill_slots(map)
    return 0


cdef inline Py_ssize_t keep_long_key(
    WordMap* map, const uint64_t* key, size_t length
) except -1 nogil:
    """Returns where in ``long_keys`` it starts."""
    cdef size_t start = map.long_keys_used, room = 2 * (start + length) + 1
    if start + length >= map.long_keys_room:
        map.long_keys = <uint64_t*>resized(map.long_keys, room * 8)
        map.long_keys_room = room
    memcpy(map.long_keys + start, key, length * 8)
    map.long_keys_used += length
    return start


cdef inline int compare_words(const void* left, const void* right) noexcept nogil:
    cdef uint64_t a = (<const uint64_t*>left)[0], b = (<const uint64_t*>right)[0]
    return (a > b) - (a < b)
