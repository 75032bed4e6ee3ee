/* The standard shape on planes. Target number 2s + p is s sets and p pairs, so numbers add as suits
   are joined. A tile is useful if it lowers its suit's lack to a target that a nearest win gives it. */

typedef struct {
    Vector lack, ninths; /* the ninths as in Kinds */
    Vector ranks[3];     /* the useful ones of each of its suits */
} Target;

/* One suit, or several that are joined. */
typedef struct {
    Target to[TARGETS];
} Suits;

/* With fixed bounds, so that every compiler unrolls them. A part has the pair only if the whole has. */
#define FOR_TARGETS(t, last) UNROLLED for (int t = 0; t < TARGETS; t++) if (t <= (last))
#define FOR_PARTS(part, whole) FOR_TARGETS(part, whole) if (part % 2 <= (whole) % 2)

/* From planes of the bytes of SuitTargets. */
PART void unpack_suit(const Vector *bytes, int suit, int last, int with_ranks, Suits *unpacked) {
    const Vector *steps = bytes + offsetof(SuitTargets, steps), *ninths = bytes + offsetof(SuitTargets, ninths);
    Target *to = unpacked->to;
    FOR_TARGETS(t, last) {
        const Vector two_steps = t % 4 < 2 ? steps[t / 4] : shift_down(steps[t / 4], 4);
        const Vector step = both(t % 2 ? shift_down(two_steps, 2) : two_steps, each_byte(3));
        to[t].lack = t ? add_bytes(to[t - 2 + t % 2].lack, step) : NO_BYTES;
        if (!with_ranks) continue;
        const Vector four_ninths = t % 8 < 4 ? ninths[t / 8] : shift_down(ninths[t / 8], 4);
        to[t].ninths = only_where(each_byte(1 << suit), both(four_ninths, each_byte(1 << t % 4)));
        to[t].ranks[0] = t ? bytes[t - 1] : NO_BYTES;
    }
}

/* Finished sets, of three tiles each. They lack nothing to their own target, and can meet no other. */
PART void hold_sets(Vector tiles, int last, Suits *sets) {
    FOR_TARGETS(t, last) {
        const Vector fits = t % 2 ? NO_BYTES : equal_bytes(tiles, each_byte(t / 2 * 3));
        sets->to[t].lack = but_not(each_byte(UNREACHABLE), fits);
        sets->to[t].ninths = sets->to[t].ranks[0] = NO_BYTES;
    }
}

/* Where it is best, adds those of so many suits, from this place on. */
PART void add_ranks(Target *total, int first, Vector is_best, const Target *part, int suits) {
    if (suits) total->ninths = either(total->ninths, both(is_best, part->ninths));
    UNROLLED for (int i = 0; i < 3; i++)
        if (i < suits) total->ranks[first + i] = either(total->ranks[first + i], both(is_best, part->ranks[i]));
}

/* A min-plus convolution. It keeps the useful ranks of so many suits of each side, in that order. */
PART void join(const Suits *a, int of_a, const Suits *b, int of_b, int last, Suits *joined) {
    FOR_TARGETS(t, last) {
        Target best = {each_byte(UNREACHABLE), NO_BYTES, {NO_BYTES, NO_BYTES, NO_BYTES}};
        FOR_PARTS(own, t) best.lack = least_bytes(best.lack, add_bytes(a->to[own].lack, b->to[t - own].lack));
        joined->to[t].lack = best.lack;
        if (!of_b) continue;
        FOR_PARTS(own, t) {
            const Vector is_best = equal_bytes(best.lack, add_bytes(a->to[own].lack, b->to[t - own].lack));
            if (own > 0) add_ranks(&best, 0, is_best, &a->to[own], of_a);
            if (own < t) add_ranks(&best, of_a, is_best, &b->to[t - own], of_b);
        }
        joined->to[t] = best;
    }
}

/* Sets the lack of a suit with the three others, and adds its useful ranks, and perhaps theirs. They
   are its partner in its half, and then the other half. */
PART void add_nearest_wins(const Vector *bytes, const Target *own, int suit, const Suits *others, int with_theirs,
                           int last, Needed *needed) {
    Vector totals[TARGETS], lack = each_byte(UNREACHABLE), ranks = NO_BYTES, best_bits[2] = {NO_BYTES, NO_BYTES};
    Target theirs = {NO_BYTES, NO_BYTES, {NO_BYTES, NO_BYTES, NO_BYTES}};
    FOR_TARGETS(t, last) {
        totals[t] = t ? add_bytes(own[t].lack, others->to[last - t].lack) : others->to[last].lack;
        lack = least_bytes(lack, totals[t]);
    }
    FOR_TARGETS(rest, last) {
        const int t = last - rest;
        const Vector is_best = equal_bytes(totals[t], lack);
        best_bits[t / 8] = subtract_bytes(add_bytes(best_bits[t / 8], best_bits[t / 8]), is_best);
        if (t) ranks = either(ranks, both(is_best, bytes[t - 1]));
        if (rest && with_theirs) add_ranks(&theirs, 0, is_best, &others->to[rest], 3);
    }
    const Vector *ninths = bytes + offsetof(SuitTargets, ninths);
    const Vector no_ninth = equal_bytes(either(both(best_bits[0], ninths[0]), both(best_bits[1], ninths[1])), NO_BYTES);
    Vector *useful = needed->useful.of;
    needed->lack = lack;
    useful[suit] = ranks;
    useful[NINTHS] = either(either(useful[NINTHS], theirs.ninths), but_not(each_byte(1 << suit), no_ninth));
    UNROLLED for (int i = 0; i < 3; i++)
        if (with_theirs) useful[i ? 2 * (suit < 2) + i - 1 : suit ^ 1] = theirs.ranks[i];
}
