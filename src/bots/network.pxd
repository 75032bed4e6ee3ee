# The fitted models: networks with two hidden layers. bench/fit_expert.py finds their weights.
#
# Each layer has a row of weights for each of its inputs, and then a row of biases. Inlined with
# constant sizes, the sums stay in vector registers. Every path adds in the same order, so the CPU
# changes no move.

from libc.stdint cimport int32_t
from libc.string cimport memcpy


cdef enum:
    MOST_UNITS = 64
    LANES = 40  # the kinds, and some to fill the last vector

ctypedef float Lanes[LANES]

cdef extern from * nogil:
    # Cython makes a bare 1 a double, which keeps a loop out of the vectors.
    const float WHOLE "1.0f"


cdef inline float rectified(float value) noexcept nogil:
    cdef float zero = 0
    return value if value > zero else zero


cdef inline const float* apply_layer(
    const float* weights, const float* inputs, int count, float* outputs, int width, bint is_hidden
) noexcept nogil:
    """Returns the weights of the next layer."""
    cdef float sums[MOST_UNITS]
    cdef int row, column
    for column in range(width):
        sums[column] = weights[count * width + column]
    for row in range(count):
        for column in range(width):
            sums[column] += inputs[row] * weights[row * width + column]
    for column in range(width):
        outputs[column] = rectified(sums[column]) if is_hidden else sums[column]
    return weights + (count + 1) * width


cdef inline const float* apply_layer_to_lanes(
    const float* weights, const Lanes* inputs, int count, Lanes* outputs, int width, bint is_hidden
) noexcept nogil:
    """The same, for a case in each lane."""
    cdef Lanes sums
    cdef int row, column, lane
    for column in range(width):
        for lane in range(LANES):
            sums[lane] = weights[count * width + column]
        for row in range(count):
            for lane in range(LANES):
                sums[lane] += inputs[row][lane] * weights[row * width + column]
        for lane in range(LANES):
            outputs[column][lane] = rectified(sums[lane]) if is_hidden else sums[lane]
    return weights + (count + 1) * width


cdef inline void apply_network(
    const float* weights, const float* inputs, int count, int units, float* outputs, int width
) noexcept nogil:
    """The second hidden layer has half the units of the first."""
    cdef float first[MOST_UNITS]
    cdef float second[MOST_UNITS]
    weights = apply_layer(weights, inputs, count, first, units, True)
    weights = apply_layer(weights, first, units, second, units // 2, True)
    apply_layer(weights, second, units // 2, outputs, width, False)


cdef inline void apply_network_to_lanes(
    const float* weights, const Lanes* inputs, int count, int units, Lanes* outputs, int width
) noexcept nogil:
    cdef Lanes first[MOST_UNITS]
    cdef Lanes second[MOST_UNITS]
    weights = apply_layer_to_lanes(weights, inputs, count, first, units, True)
    weights = apply_layer_to_lanes(weights, first, units, second, units // 2, True)
    apply_layer_to_lanes(weights, second, units // 2, outputs, width, False)


cdef inline float clipped(float value, float low, float high) noexcept nogil:
    value = value if value > low else low
    return value if value < high else high


cdef inline float quick_log(float value) noexcept nogil:
    """Of a positive number, to within 0.006: the exponent, and a parabola over the mantissa."""
    cdef int32_t bits
    memcpy(&bits, &value, 4)
    cdef float part = (bits & 0x7FFFFF) * <float>(1.0 / 0x800000)
    return <float>0.693147 * ((bits >> 23) - 127 + part * (<float>1.3448 - <float>0.3448 * part))


cdef inline float quick_exp(float value) noexcept nogil:
    """To within 0.02%: a power of two, and a cubic for what is left."""
    cdef float power = clipped(value, -60, 60) * <float>1.442695 + <float>127, whole
    cdef int32_t bits = <int32_t>power
    cdef float part = power - bits
    bits <<= 23
    memcpy(&whole, &bits, 4)
    part *= <float>0.69583 + part * (<float>0.22607 + <float>0.0781 * part)
    return whole * (WHOLE + part)


cdef inline float logistic(float log_odds) noexcept nogil:
    return WHOLE / (WHOLE + quick_exp(-log_odds))
