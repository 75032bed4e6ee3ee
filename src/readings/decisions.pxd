# Remembers a pure Python function of two words as a decision tree, to answer without the GIL.
#
# The function reports which fields of the words it read, in order. Any input that agrees on those
# fields takes the same path through it, so one call teaches a whole branch. A test of the seat
# wind reads the seat and then the pungs of that wind: a dozen calls cover every hand there is.
#
# A tree only grows, by atomic swaps, so threads share it without a lock. A place in it is empty,
# or points to a Choice, or is odd and holds twice an answer.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

from common.locks cimport publish_over, published


cdef struct Choice:
    # A place for each value of the field follows.
    int at  # From 64 on, in the second word.
    int mask


cdef inline void** branch(void* node, const uint64_t* words) noexcept nogil:
    cdef Choice* choice = <Choice*>node
    return <void**>(choice + 1) + (words[choice.at >> 6] >> (choice.at & 63) & choice.mask)


cdef inline int recall(void* const* root, const uint64_t* words) noexcept nogil:
    """The answer, or -1 if it is not known yet."""
    cdef void* node = published(root)
    while not <size_t>node & 1:
        if not node:
            return -1
        node = published(branch(node, words))
    return <int>(<size_t>node >> 1)


cdef inline void note_reads(
    void* const* root, const uint64_t* words, uint64_t* read
) noexcept nogil:
    """Set in `read` the bits of the two words that a known answer rests on."""
    cdef Choice* choice = <Choice*>published(root)
    while not <size_t>choice & 1:
        read[choice.at >> 6] |= <uint64_t>choice.mask << (choice.at & 63)
        choice = <Choice*>published(branch(choice, words))


cdef inline int learn(void** place, const uint64_t* words, fields, size_t answer) except -1:
    """Note an answer, with the (start, bits) of each field that was read for it."""
    cdef Choice* choice
    cdef int at, bits
    for at, bits in fields:
        if not (0 < bits <= 8 and 0 <= at < 128):
            raise ValueError(f"there is no field of {bits} bits at {at}")
        choice = <Choice*>calloc(1, sizeof(Choice) + (sizeof(void*) << bits))
        if not choice:
            raise MemoryError
        choice.at, choice.mask = at, (1 << bits) - 1
        if not publish_over(place, NULL, choice):
            free(choice)
            choice = <Choice*>published(place)
        if <size_t>choice & 1 or choice.at != at or choice.mask != (1 << bits) - 1:
            raise RuntimeError("a scoring item read different fields of the same win")
        place = branch(choice, words)
    publish_over(place, NULL, <void*>(2 * answer + 1))
    return 0


cdef inline void free_tree(void* node) noexcept nogil:
    cdef int value
    if node and not <size_t>node & 1:
        for value in range((<Choice*>node).mask + 1):
            free_tree((<void**>(<Choice*>node + 1))[value])
        free(node)
