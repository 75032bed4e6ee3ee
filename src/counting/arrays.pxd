# Arrays that grow, up to a limit that keeps all those of one count under a gibibyte.

from libc.stdlib cimport free

from common.word_map cimport resized


cdef enum:
    MOST_ARRAY_BYTES = 1 << 27

cdef struct Array:
    # Empty when zeroed.
    void* items
    size_t count, bytes


cdef inline int refuse_as_too_large() except -1 nogil:
    with gil:
        raise OverflowError("the count needs too much memory")


cdef inline void* extend(Array* array, size_t count, size_t item_size) except NULL nogil:
    """The first of so many new items, which are not set. Older pointers into the array lapse."""
    cdef size_t needed = (array.count + count) * item_size
    if needed >= array.bytes:
        if needed > MOST_ARRAY_BYTES:
            refuse_as_too_large()
        array.items = resized(array.items, needed + needed // 2 + 256)
        array.bytes = needed + needed // 2 + 256
    array.count += count
    return <char*>array.items + needed - count * item_size


cdef inline void free_array(Array* array) noexcept nogil:
    """Leaves it empty and fit for use."""
    free(array.items)
    array[0] = Array(NULL, 0, 0)
