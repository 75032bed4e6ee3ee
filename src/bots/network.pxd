# The fitted models: networks with one hidden layer. bench/fit_expert.py finds their weights.

from libc.stdint cimport int32_t
from libc.string cimport memcpy


cdef enum:
    MOST_HIDDEN = 32

cdef struct Network:
    # Each layer has a row for each of its inputs, and then a row of biases.
    const float* hidden
    const float* output


cdef inline void apply_layer(
    const float* weights, const float* inputs, int count, float* outputs, int width
) noexcept nogil:
    """Inlined with a constant width, the sums stay in vector registers."""
    cdef float sums[MOST_HIDDEN]
    cdef int row, column
    for column in range(width):
        sums[column] = weights[count * width + column]
    for row in range(count):
        for column in range(width):
            sums[column] += inputs[row] * weights[row * width + column]
    for column in range(width):
        outputs[column] = sums[column]


cdef inline void apply_network(
    Network network, const float* inputs, int count, int hidden, float* outputs, int width
) noexcept nogil:
    cdef float units[MOST_HIDDEN]
    cdef int unit
    apply_layer(network.hidden, inputs, count, units, hidden)
    for unit in range(hidden):
        units[unit] = units[unit] if units[unit] > 0 else 0
    apply_layer(network.output, units, hidden, outputs, width)


cdef inline float clipped(float value, float low, float high) noexcept nogil:
    return low if value < low else high if value > high else value


cdef inline float quick_log(float value) noexcept nogil:
    """Of a positive number, to within 0.004: the exponent, and a parabola over the mantissa."""
    cdef int32_t bits
    memcpy(&bits, &value, 4)
    cdef float part = (bits & 0x7FFFFF) * <float>(1.0 / 0x800000)
    return <float>0.693147 * ((bits >> 23) - 127 + part * (<float>1.3448 - <float>0.3448 * part))


cdef inline float quick_exp(float value) noexcept nogil:
    """To within 0.02%: a power of two, and a cubic for what is left."""
    cdef float power = clipped(value, -60, 60) * <float>1.442695 + 127, whole
    cdef int32_t bits = <int32_t>power
    cdef float part = power - bits
    bits <<= 23
    memcpy(&whole, &bits, 4)
    return whole * (1 + part * (<float>0.69583 + part * (<float>0.22607 + <float>0.0781 * part)))


cdef inline float logistic(float log_odds) noexcept nogil:
    return 1 / (1 + quick_exp(-log_odds))
