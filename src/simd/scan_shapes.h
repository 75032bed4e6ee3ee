/* A part of scan.h: how many of a whole hand's tiles each special shape can use. special.pxd says
   the same of one hand. */

/* Two things counted in one byte: one in units and one in sixteens. */
PART Vector used_by(Vector bytes, int most_units, int most_sixteens) {
    const Vector sum = sum_of_four(bytes);
    return add_lanes(least_bytes(both(sum, each_lane(15)), each_lane(most_units)),
                     least_bytes(shift_down(sum, 4), each_lane(most_sixteens)));
}

#define ONE_PAIR_A_KIND BY_COUNT(0, 1, 17, 17, 17)

/* The pairs that a count begins, and in sixteens those that it makes. */
PART Vector pairs_by_count(const Rules *rules) { return rules->quads ? BY_COUNT(0, 1, 17, 18, 34) : ONE_PAIR_A_KIND; }

PART Vector seven_pairs_use(const Rules *rules, const Columns *c) {
    return used_by(look_up_all(pairs_by_count(rules), c), 7, 7);
}

PART Vector wonders_use(const Columns *c) {
    const Vector characters_and_dots = either(either(both(c->me, each_lane(0xFFFF)), shift_up(c->m1, 24)),
                                              shift_up(shift_down(c->p8, 8), 16));
    const Vector first_bamboo = look_up(ONE_PAIR_A_KIND, shift_up(c->s1, 24));
    const Vector others = look_up_three(ONE_PAIR_A_KIND, characters_and_dots, c->se, c->z4);
    return used_by(add_bytes(first_bamboo, others), 13, 1);
}

/* Each byte becomes the greatest of those up to it. */
PART Vector running_most(Vector bytes) {
    bytes = most_bytes(bytes, shift_up(bytes, 8));
    return most_bytes(bytes, shift_up(bytes, 16));
}

/* The four bytes of a lane try a kind held once, twice, thrice and four times as the triplet. */
PART Vector eight_pairs_use(const Rules *rules, const Columns *c) {
    const Vector odd = sum_of_four(look_up_all(BY_COUNT(0, 1, 0, 32, 0), c));
    const Vector even = sum_of_four(look_up_all(BY_COUNT(0, 0, 1, 0, 16), c));
    const Vector by_count = either(both(either(odd, shift_up(odd, 11)), FOUR_BYTES(31, 0, 7, 0)),
                                   both(either(shift_up(even, 8), shift_up(even, 20)), FOUR_BYTES(0, 15, 0, 7)));
    const Vector begun_by = rules->quads ? FOUR_BYTES(1, 1, 2, 2) : FOUR_BYTES(1, 1, 1, 1);
    const Vector made_by = rules->quads ? FOUR_BYTES(0, 1, 1, 2) : FOUR_BYTES(0, 1, 1, 1);
    const Vector begun = weigh(by_count, begun_by, 1, 1), made = weigh(by_count, made_by, 1, 1);
    const Vector seven = FOUR_BYTES(7, 7, 7, 7);
    const Vector with_triplet = add_three(least_bytes(excess_bytes(running_most(begun), begun_by), seven),
                                          least_bytes(excess_bytes(running_most(made), made_by), seven),
                                          FOUR_BYTES(1, 2, 3, 3));
    const Vector is_held = look_up(BY_COUNT(0, 127, 0, 0, 0), least_bytes(by_count, FOUR_BYTES(1, 1, 1, 1)));
    const Vector pairs_alone = add_bytes(least_bytes(begun, seven), least_bytes(made, seven));
    return shift_down(running_most(most_bytes(both(with_triplet, is_held), pairs_alone)), 24);
}

/* Ranks three apart are one from each third of a suit, none earlier in its third than the one
   before. The third byte of the result has the greatest weight of such ranks. */
PART Vector best_apart(Vector low, Vector middle, Vector high) {
    return running_most(add_bytes(running_most(add_bytes(running_most(low), middle)), high));
}

PART Vector best_apart_from_first(Vector first, Vector fifth, Vector edge) {
    return best_apart(first, either(shift_down(first, 24), shift_up(fifth, 8)),
                      either(shift_down(fifth, 16), shift_up(edge, 16)));
}

/* On a wall with every kind. A kind weighs sixteen, and one more if it is doubled. */
PART Vector unrelated_use(const Columns *c) {
    const Vector weights = BY_COUNT(0, 16, 17, 17, 17);
    const Vector me = look_up(weights, c->me), p4 = look_up(weights, c->p4), se = look_up(weights, c->se);
    const Vector suits = add_three(
        best_apart_from_first(look_up(weights, c->m1), look_up(weights, c->m5), me),
        best_apart(shift_down(me, 8), p4, either(shift_down(p4, 24), shift_up(look_up(weights, c->p8), 8))),
        best_apart_from_first(look_up(weights, c->s1), look_up(weights, c->s5), se));
    const Vector bytes = add_three(both(suits, each_lane(0xFF0000)), shift_down(se, 8), look_up(weights, c->z4));
    return used_by(bytes, 1, 16);
}

/* The best of the shapes other than seven pairs. */
PART Vector rare_use(const Rules *rules, const Columns *c) {
    if (rules->shapes & THIRTEEN_WONDERS) return wonders_use(c);
    Vector used = each_lane(0);
    if (rules->shapes & EIGHT_PAIRS) used = eight_pairs_use(rules, c);
    if (rules->shapes & SIXTEEN_UNRELATED) used = most_bytes(used, unrelated_use(c));
    return used;
}
