/* Seven pairs and thirteen wonders on planes, after a discard. special.pxd says the same of one hand. */

typedef struct {
    Vector too_short; /* UNREACHABLE for a hand with declared sets */
    Kinds single, paired, fresh; /* as in Pairs */
    Vector begun, made;
    Kinds wonders, missing, once, twice;
    Vector held, doubled;
} Census;

PART void take_census(const Rules *rules, const Vector *counts, Vector in_sets, int with_discards, Census *census) {
    const int quads = rules->quads;
    census->too_short = only_where(each_byte(UNREACHABLE), in_sets);
    if (rules->shapes & SEVEN_PAIRS) {
        const Vector pairs = tally(counts, ALL_KINDS, pairs_by_count(rules));
        census->begun = both(pairs, each_byte(15));
        census->made = both(shift_down(pairs, 4), each_byte(15));
        census->single = kinds_where(counts, ALL_KINDS, quads ? COUNTS(ONCE | THRICE) : COUNTS(ONCE));
        census->fresh = kinds_where(counts, ALL_KINDS, quads ? COUNTS(NONE | TWICE) : COUNTS(NONE));
        if (with_discards)
            census->paired = kinds_where(counts, ALL_KINDS, quads ? COUNTS(TWICE | FOUR_TIMES) : COUNTS(TWICE));
    }
    if (rules->shapes & THIRTEEN_WONDERS) {
        const Vector kinds = tally(counts, WONDERS, ONE_PAIR_A_KIND);
        const Kinds wonders = {{each_byte(1), each_byte(1), each_byte(1), each_byte(127), each_byte(7)}};
        census->held = both(kinds, each_byte(15));
        census->doubled = both(shift_down(kinds, 4), each_byte(15));
        census->wonders = wonders;
        census->missing = kinds_where(counts, WONDERS, COUNTS(NONE));
        if (!with_discards) return;
        census->once = kinds_where(counts, WONDERS, COUNTS(ONCE));
        census->twice = kinds_where(counts, WONDERS, COUNTS(TWICE));
    }
}

/* A count of these kinds, after the discard. It adds the discard to `changed` if it is one of them. */
PART Vector count_after(Vector count, const Kinds *kinds, const Discard *discard, Discard *changed) {
    if (!discard) return count;
    const Vector rank = both(kinds->of[discard->suit], discard->rank), ninth = both(kinds->of[NINTHS], discard->ninth);
    changed->rank = either(changed->rank, rank);
    changed->ninth = either(changed->ninth, ninth);
    return subtract_bytes(count, least_bytes(either(rank, ninth), each_byte(1)));
}

PART Vector in_plane(const Discard *discard, int plane) {
    return plane == NINTHS ? discard->ninth : plane == discard->suit ? discard->rank : NO_BYTES;
}

PART Needed toward_seven_pairs(const Census *census, const Discard *discard) {
    Discard changed = {NO_BYTES, NO_BYTES, discard ? discard->suit : 0};
    const Vector begun = least_bytes(count_after(census->begun, &census->single, discard, &changed), each_byte(7));
    const Vector made = count_after(census->made, &census->paired, discard, &changed);
    const Vector all_begun = equal_bytes(begun, each_byte(7));
    Needed needed;
    needed.lack = either(subtract_bytes(each_byte(14), add_bytes(begun, made)), census->too_short);
    UNROLLED for (int plane = 0; plane <= NINTHS; plane++) {
        const Vector fresh = either(census->fresh.of[plane], in_plane(&changed, plane));
        needed.useful.of[plane] =
            either(differing(census->single.of[plane], in_plane(&changed, plane)), but_not(fresh, all_begun));
    }
    return needed;
}

PART Needed toward_wonders(const Census *census, const Discard *discard) {
    Discard lost = {NO_BYTES, NO_BYTES, discard ? discard->suit : 0}, halved = lost;
    const Vector held = count_after(census->held, &census->once, discard, &lost);
    const Vector no_pair = equal_bytes(count_after(census->doubled, &census->twice, discard, &halved), NO_BYTES);
    Needed needed;
    needed.lack = either(subtract_bytes(each_byte(13), add_bytes(held, no_pair)), census->too_short);
    UNROLLED for (int plane = 0; plane <= NINTHS; plane++)
        needed.useful.of[plane] =
            either(either(census->missing.of[plane], in_plane(&lost, plane)), both(census->wonders.of[plane], no_pair));
    return needed;
}

PART void keep_nearer(Needed *best, Needed other) {
    const Vector lack = least_bytes(best->lack, other.lack);
    const Vector stays = equal_bytes(lack, best->lack), joins = equal_bytes(lack, other.lack);
    UNROLLED for (int plane = 0; plane <= NINTHS; plane++)
        best->useful.of[plane] = either(both(best->useful.of[plane], stays), both(other.useful.of[plane], joins));
    best->lack = lack;
}

PART void add_rivals(int shapes, const Census *census, const Discard *discard, Needed *best) {
    if (shapes & SEVEN_PAIRS) keep_nearer(best, toward_seven_pairs(census, discard));
    if (shapes & THIRTEEN_WONDERS) keep_nearer(best, toward_wonders(census, discard));
}
