/* A part of draws.h: each row's lowest rank in a suit is discarded, then each row's next, until no
   row has one left. */

typedef struct {
    Vector left[TILE_COLUMNS], flies_left;
    Kinds held, spare; /* a spare discard leaves the lack as it is */
    Vector lack, outs[TILE_COLUMNS];
} Findings;

typedef struct {
    int count;
    Discard discards[RANKS];
    Places places[RANKS];
} Turns;

PART void list_turns(const TargetTable *table, const Hands *hands, const Kinds *held, int suit, Turns *turns) {
    Vector ranks = held->of[suit], ninth = both(held->of[NINTHS], each_byte(1 << suit));
    for (turns->count = 0; !is_zero(either(ranks, ninth)); turns->count++) {
        const Vector rank = both(ranks, subtract_bytes(NO_BYTES, ranks));
        const Discard lowest = {rank, both(ninth, equal_bytes(ranks, NO_BYTES)), suit};
        ranks = differing(ranks, lowest.rank), ninth = differing(ninth, lowest.ninth);
        turns->discards[turns->count] = lowest;
        find_places(table, hands->totals[suit], suit, &lowest, &turns->places[turns->count]);
    }
}

/* Its long run of arithmetic hides the wait for the entries that are wanted next. */
PART Vector count_outs(const Findings *found, const Kinds *useful, const TargetTable *table, const Places *next) {
    Vector outs = found->flies_left;
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        const Vector *left = found->left + RANKS * suit;
        expect(table, next->of + LANES * suit, LANES);
        outs = add_bytes(outs, sum_where(left, useful->of[suit]));
        if (suit != HONOURS)
            outs = add_bytes(outs, only_where(left[8], both(useful->of[NINTHS], each_byte(1 << suit))));
    }
    return outs;
}

PART void note_outs(const Discard *discard, Vector outs, Vector is_spare, Findings *found) {
    Vector *of_suit = found->outs + RANKS * discard->suit, *spare = found->spare.of;
    spare[discard->suit] = either(spare[discard->suit], both(discard->rank, is_spare));
    spare[NINTHS] = either(spare[NINTHS], both(discard->ninth, is_spare));
    UNROLLED for (int rank = 0; rank < 8; rank++)
        of_suit[rank] = either(of_suit[rank], both(outs, equal_bytes(discard->rank, each_byte(1 << rank))));
    of_suit[8] = either(of_suit[8], only_where(outs, discard->ninth));
}

PART void weigh_suit(const Rules *rules, const TargetTable *table, int suit, int last, const Hands *hands,
                     Findings *found) {
    Turns turns;
    Suits others, after;
    list_turns(table, hands, &found->held, suit, &turns);
    if (turns.count) expect(table, turns.places[0].of, PLANE_ROWS);
    join(&hands->suits[suit ^ 1], 1, &hands->halves[suit < 2], 2, last, &others);
    for (int turn = 0; turn < turns.count; turn++) {
        const Discard discard = {turns.discards[turn].rank, turns.discards[turn].ninth, suit};
        Vector bytes[sizeof(SuitTargets)];
        Needed needed = {NO_BYTES, NO_KINDS};
        load_targets(table, &turns.places[turn], bytes);
        unpack_suit(bytes, suit, last, 0, &after);
        add_nearest_wins(bytes, after.to, suit, &others, 1, last, &needed);
        add_rivals(rules->shapes, &hands->census, &discard, &needed);
        const Vector outs = count_outs(found, &needed.useful, table, &turns.places[turn + (turn + 1 < turns.count)]);
        note_outs(&discard, outs, equal_bytes(needed.lack, found->lack), found);
    }
}

PART void start_findings(const Rules *rules, Weighing *job, int row, int last, const Hands *hands, Findings *found) {
    if (job->left) load_planes(job->left + row * (KINDS + 1), KINDS + 1, found->left);
    for (int tile = 0; tile <= FLY && !job->left; tile++)
        found->left[tile] = subtract_bytes(load_bytes(job->supply[tile]), hands->counts[tile]);
    found->flies_left = found->left[FLY];
    found->left[FLY] = NO_BYTES; /* It is where an eighth honour would be. */
    found->held = kinds_where(hands->counts, ALL_KINDS, COUNTS(~NONE));
    UNROLLED for (int tile = 0; tile < TILE_COLUMNS; tile++) found->outs[tile] = NO_BYTES;

    Needed whole = {each_byte(UNREACHABLE), NO_KINDS};
    found->spare = whole.useful;
    FOR_TARGETS(t, last) FOR_PARTS(own, t) { /* Only one of the halves may bring the declared sets. */
        const Vector half = add_bytes(hands->suits[2].to[own].lack, hands->suits[3].to[t - own].lack);
        whole.lack = least_bytes(whole.lack, add_bytes(half, hands->halves[0].to[last - t].lack));
    }
    store_lanes(job->lack + row, add_bytes(whole.lack, each_byte(1)));
    add_rivals(rules->shapes, &hands->census, NULL, &whole);
    found->lack = whole.lack;
}

PART void find_discards(const Rules *rules, Weighing *job, int row, int last, const Hands *hands) {
    Findings found;
    start_findings(rules, job, row, last, hands, &found);
    for (int suit = 0; suit < SUITS; suit++)
        if (has_suit(rules, suit)) weigh_suit(rules, job->tables[suit], suit, last, hands, &found);

    const Vector raised = subtract_bytes(found.lack, hands->counts[FLY]);
    Vector shanten[TILE_COLUMNS];
    UNROLLED for (int kind = 0; kind < KINDS; kind++) {
        const Vector after = add_bytes(raised, has_kind(&found.spare, kind));
        const Vector absent = equal_bytes(hands->counts[kind], NO_BYTES);
        shanten[kind] = either(but_not(after, absent), both(each_byte(NOT_A_DISCARD), absent));
    }
    shanten[FLY] = each_byte(NOT_A_DISCARD);
    store_planes(shanten, job->out_width, 1, (uint8_t *)(job->shanten + row * job->out_width));
    store_planes(found.outs, job->out_width, 2, (uint8_t *)(job->outs + row * job->out_width));
}
