# Random draws. They use only the raw 64-bit stream of a NumPy bit generator, which NumPy keeps
# the same for a seed on every platform and in every version.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint32_t, uint64_t

from counting.wide cimport Wide, is_below, times_word


cdef struct BitGenerator:
    # The start of NumPy's bitgen_t.
    void* state
    uint64_t (*next_word)(void* state) noexcept nogil


cdef inline BitGenerator* open_generator(bit_generator) except NULL:
    return <BitGenerator*>PyCapsule_GetPointer(bit_generator.capsule, b"BitGenerator")


cdef inline uint32_t draw_small(BitGenerator* generator, uint32_t bound) noexcept nogil:
    """Exactly uniform below the bound, by Lemire's multiply and reject."""
    cdef uint64_t product
    while True:
        product = (generator.next_word(generator.state) >> 32) * bound
        if <uint32_t>product >= bound or <uint32_t>product >= (0U - bound) % bound:
            return <uint32_t>(product >> 32)


cdef inline uint64_t draw_word(BitGenerator* generator, uint64_t bound) noexcept nogil:
    """As draw_small."""
    cdef Wide product
    while True:
        product = times_word(generator.next_word(generator.state), bound)
        if product.low >= bound or product.low >= (0 - bound) % bound:
            return product.high


cdef inline Wide draw_wide(BitGenerator* generator, Wide bound) noexcept nogil:
    cdef Wide number = bound
    if not bound.high:
        return Wide(draw_word(generator, bound.low), 0)
    while not is_below(number, bound):
        number.high = draw_word(generator, bound.high + 1)
        number.low = generator.next_word(generator.state)
    return number
