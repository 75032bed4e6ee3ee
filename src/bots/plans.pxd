# How far a hand is from a win of each size, and how many ways lead there.
#
# A plan is a kind of hand for the number suits: any groups, chows alone or pungs alone, over all
# suits or in one. With a choice of honour groups it fixes the fan, which the scorer tells. A survey
# finds each suit's routes once, and then joins them for any discard.

from libc.stdint cimport uint64_t

from bots.expert cimport Expert, fan_of
from bots.routes cimport (
    FAR, MOST_HONOUR_TARGETS, Route, Routes, SuitRoutes, SuitSearch, Supply, Target, add_route,
    both_routes, joint_route, no_route, nonzero_digits, route_to, search_suit, weight_of,
)
from common.rules cimport (
    FIRST_HONOUR, FLY, HONOURS, KINDS, MOST_SETS, RANKS, SIXTEEN_UNRELATED, STANDARD,
    SUITS, THIRTEEN_WONDERS, WONDERS, Rules, in_suit, suit_of,
)
from common.words cimport ONE, count_bits, pop_bit
from readings.features cimport (
    AT_CHOWS, AT_CLAIMED, AT_FINISH, AT_HONOUR_PAIR, AT_HONOURS, AT_NOT_GREEN, AT_PUNGS, AT_SIMPLES,
    AT_SUITS, AT_UNCLAIMED_PUNGS, AT_WAITS, SEVERAL, TWO_SIDED, between, field, joined, of_group,
    of_groups, put, whole,
)
from readings.groups cimport PAIR, PUNG, Group
from shanten.distance cimport shanten_of
from shanten.lacks cimport Lacks, lack_to
from shanten.packing cimport Useful, remove_tile, state_of
from shanten.special cimport add_special_shapes, special_lack, special_shapes
from shanten.tables cimport Tables, tables_of
from simd.simd cimport PackedHand
from table.state cimport Own


cdef enum:  # A plan is one of these three, and FLUSH more if it keeps to one suit.
    ANY_GROUPS, CHOWS_ONLY, PUNGS_ONLY, FLUSH, PLANS = 6

cdef enum:  # The sizes of win: any shape, one fan under `base`, `base`, and five above it.
    ANY_SHAPE, NEARLY, BASE, TIERS = 8

cdef enum:
    HONOUR_RANKS = KINDS - FIRST_HONOUR
    MOST_CHOICES = 32

cdef struct HonourChoice:
    # The honour targets that leave the other suits the same to do, for the same fan.
    int sets, pairs  # left to the other suits
    uint64_t tiers  # a byte for each plan: how many tiers it reaches
    Route without[HONOUR_RANKS + 1]

cdef struct Survey:
    const Expert* expert
    const Supply* supply
    const Own* own
    uint64_t situation
    uint64_t declared  # the features of the declared sets
    int sets  # still to be made
    int lack  # of the nearest standard win, or one more than the Fly if that is more
    int standing  # the fan of the plainest win with the pungs of honours that it holds
    int fan[TIERS]  # the least of each tier
    int plans  # a bit for each that is near enough to count
    int flush_suit
    bint chows_need_two_waits
    SuitRoutes suits[FLUSH][HONOURS]
    Routes others[FLUSH][HONOURS]  # of the two other number suits, together
    int choice_count
    HonourChoice choices[MOST_CHOICES]


cdef inline uint64_t plan_features(
    const Survey* survey, uint64_t groups, int plan, int sets, bint open_hand, int waits
) noexcept nogil:
    """Of a win with these groups, and so many more sets in the number suits."""
    cdef int pungs = 0
    if plan % FLUSH == PUNGS_ONLY:
        pungs = sets
        groups += put(
            min(count_bits(survey.own.hand.above[2] & between(0, FIRST_HONOUR)), sets),
            AT_UNCLAIMED_PUNGS,
        )
    elif plan % FLUSH == ANY_GROUPS and sets:
        pungs = not field(groups, AT_PUNGS, 3)
    groups += put(pungs, AT_PUNGS) + put(sets - pungs, AT_CHOWS)
    groups += put(open_hand and not field(groups, AT_CLAIMED, 3), AT_CLAIMED)
    if sets or not field(groups, AT_HONOUR_PAIR, 3):  # Some group is left to the number suits.
        groups &= ~between(AT_SUITS, AT_HONOURS)
        groups |= put(1, AT_NOT_GREEN) | put(1, AT_SIMPLES)
        groups |= put(0b11 if plan < FLUSH else 1, AT_SUITS)
    groups = whole(groups, STANDARD) + put(1 + waits, AT_WAITS)
    return groups + put(TWO_SIDED if waits > 1 else 0, AT_FINISH)


cdef inline uint64_t with_honours(const Survey* survey, uint64_t pungs, int pair) noexcept nogil:
    """The features of the declared sets, with pungs of these ranks and a pair, as in Target."""
    cdef uint64_t groups = survey.declared, group
    while pungs:
        group = of_group(
            survey.expert.rules.scorer.reading, Group(PUNG, FIRST_HONOUR + pop_bit(&pungs), 0, 0)
        )
        groups = joined(groups, group & ~put(1, AT_UNCLAIMED_PUNGS))
    if pair:
        group = of_group(
            survey.expert.rules.scorer.reading, Group(PAIR, FIRST_HONOUR + pair - 1, 0, 0)
        )
        groups = joined(groups, group)
    return groups


cdef inline int suits_in_play(const Rules* rules) noexcept nogil:
    cdef int suit, count = 0
    for suit in range(HONOURS):
        count += in_suit(rules.kinds, suit) != 0
    return count


cdef inline bint has_broken_suit(const Rules* rules) noexcept nogil:
    cdef int suit
    for suit in range(HONOURS):
        if in_suit(rules.kinds, suit) not in (0, (1 << RANKS) - 1):
            return True
    return False


cdef inline uint64_t plainest_features(const Survey* survey, bint open_hand) noexcept nogil:
    cdef uint64_t pungs = in_suit(survey.own.hand.above[2], HONOURS)
    return plan_features(
        survey, with_honours(survey, pungs, 0) | put(1, AT_HONOURS),
        ANY_GROUPS if suits_in_play(survey.expert.rules.rules) > 1 else FLUSH,
        survey.sets - count_bits(pungs), open_hand, SEVERAL,
    )


cdef inline int tiers_reached(const Survey* survey, int fan) noexcept nogil:
    cdef int tier, count = 1
    for tier in range(1, TIERS):
        count += fan >= survey.fan[tier]
    return count


cdef inline int lack_in_pungs(const Survey* survey) noexcept nogil:
    cdef const uint64_t* above = &survey.own.hand.above[0]
    cdef int groups = survey.sets + 1
    return 3 * survey.sets + 2 - (
        min(count_bits(above[0]), groups) + min(count_bits(above[1]), groups)
        + min(count_bits(above[2]), survey.sets)
    )


cdef inline int choose_plans(Survey* survey, const size_t* classes) except -1 nogil:
    """Keeps the plans that the declared sets allow, that are near, and that add fan."""
    cdef const Rules* rules = survey.expert.rules.rules
    cdef int declared_suits = field(survey.declared, AT_SUITS, 3), suit, lack, nearest = FAR
    cdef int forms = 1 << ANY_GROUPS, plain = FLUSH * (suits_in_play(rules) < 2)
    cdef int fan[3]
    survey.flush_suit = 0
    for suit in range(HONOURS):
        lack = tables_of(rules).joined_lack[survey.sets][classes[suit]][classes[HONOURS]]
        if not declared_suits & ~(1 << suit) and in_suit(rules.kinds, suit) and lack < nearest:
            survey.flush_suit, nearest = suit, lack
    survey.chows_need_two_waits = False
    if not field(survey.declared, AT_PUNGS, 3):
        for lack in range(3):  # Any groups, and then chows on one wait and on two.
            fan[lack] = fan_of(survey.expert, plan_features(
                survey, survey.declared, plain + (lack > 0), survey.sets, True, lack or SEVERAL
            ), survey.situation)
        forms |= (fan[2] > fan[0]) << CHOWS_ONLY
        survey.chows_need_two_waits = fan[2] > fan[1]
    if not field(survey.declared, AT_CHOWS, 3) and lack_in_pungs(survey) <= survey.lack + 2:
        forms |= 1 << PUNGS_ONLY
    survey.plans = forms << plain
    if nearest <= survey.lack + 3:
        survey.plans |= forms << FLUSH
    return 0


cdef inline void limit_search(
    SuitSearch* search, const Survey* survey, const size_t* classes
) noexcept nogil:
    """Keeps the targets of wins that are at most one tile further than the nearest.

    Larger wins may be further still, so the suit's own nearest targets toward them are kept too.
    """
    cdef const Tables* tables = tables_of(survey.expert.rules.rules)
    cdef int suit = search.suit, sets, pairs, own, others, most
    cdef size_t rest = tables.joined[classes[suit ^ 1]][classes[suit ^ 2]]
    cdef const Lacks* rest_lacks = &tables.lacks[tables.joined[rest][classes[suit ^ 3]]]
    cdef bint in_flush = survey.plans >> FLUSH and suit in (survey.flush_suit, HONOURS)
    cdef const Lacks* partner = &tables.lacks[classes[
        survey.flush_suit if suit == HONOURS else HONOURS
    ]]
    for pairs in range(2):
        for sets in range(MOST_SETS + 1):
            search.most_lack[pairs][sets] = -1
        for sets in range(survey.sets + 1):
            own = lack_to(&tables.lacks[classes[suit]], sets, pairs)
            others = lack_to(rest_lacks, survey.sets - sets, 1 - pairs)
            most = survey.lack + 1 - others
            if suit == HONOURS:
                most += survey.lack - survey.own.hand.flies <= 3
            elif own + others <= survey.lack + 2:
                most = max(most, own)
            if in_flush:
                others = lack_to(partner, survey.sets - sets, 1 - pairs)
                if own + others <= survey.lack + 3:
                    most = max(most, own)
            if most >= own:
                search.most_lack[pairs][sets] = most


cdef inline void limit_to_pungs(SuitSearch* search, const Survey* survey) noexcept nogil:
    """Keeps the targets that take the suit's largest kinds, or all but one tile of them."""
    cdef const uint64_t* above = &survey.own.hand.above[0]
    cdef int sets, pairs, level, used
    for pairs in range(2):
        for sets in range(MOST_SETS + 1):
            used = 0
            for level in range(3):
                used += min(
                    count_bits(in_suit(above[level], search.suit)), sets + pairs * (level < 2)
                )
            used = min(3 * sets + 2 * pairs - used + 1, survey.lack + 2)
            search.most_lack[pairs][sets] = used if sets <= survey.sets else -1


cdef inline void search_number_suit(
    Survey* survey, SuitSearch* search, const size_t* classes
) noexcept nogil:
    cdef int forms = survey.plans | survey.plans >> FLUSH, suit = search.suit
    search.with_chows, search.found = True, &survey.suits[ANY_GROUPS][suit]
    search.without_pungs = &survey.suits[CHOWS_ONLY][suit] if forms >> CHOWS_ONLY & 1 else NULL
    limit_search(search, survey, classes)
    search_suit(search, survey.own.tiles.counts)
    if forms >> PUNGS_ONLY & 1:
        search.with_chows, search.found = False, &survey.suits[PUNGS_ONLY][suit]
        search.without_pungs = NULL
        limit_to_pungs(search, survey)
        search_suit(search, survey.own.tiles.counts)


cdef inline int add_honour_target(Survey* survey, const Target* target) except -1 nogil:
    cdef uint64_t groups = with_honours(survey, target.pungs, target.pair), tiers = 0
    cdef uint64_t plans = survey.plans, spare
    cdef int sets = survey.sets - target.sets, pairs = not target.pair, plan, index, rank
    cdef HonourChoice* choice
    while plans:
        plan = pop_bit(&plans)
        if plan % FLUSH != CHOWS_ONLY or not target.pungs:
            tiers |= <uint64_t>tiers_reached(survey, fan_of(
                survey.expert, plan_features(survey, groups, plan, sets, True, SEVERAL),
                survey.situation,
            )) << 8 * plan
    for index in range(survey.choice_count):
        choice = &survey.choices[index]
        if choice.tiers == tiers and choice.sets == sets and choice.pairs == pairs:
            break
    else:
        if survey.choice_count == MOST_CHOICES:
            return 0
        choice = &survey.choices[survey.choice_count]
        survey.choice_count += 1
        choice.sets, choice.pairs, choice.tiers = sets, pairs, tiers
        for rank in range(HONOUR_RANKS + 1):
            choice.without[rank] = no_route()
    spare = nonzero_digits(target.spare) | ONE << 4 * HONOUR_RANKS
    while spare:
        add_route(&choice.without[pop_bit(&spare) >> 2], route_to(target, HONOURS))
    return 0


cdef inline int take_survey(
    Survey* survey, const Expert* expert, const Supply* supply, const Own* own, uint64_t situation
) except -1 nogil:
    """Of 3k+1 or 3k+2 tiles. The survey keeps its three pointers."""
    cdef const Tables* tables = tables_of(expert.rules.rules)
    cdef Target targets[MOST_HONOUR_TARGETS]
    cdef size_t classes[SUITS]
    cdef SuitSearch search
    cdef int suit, tier, form, sets, pairs, index, base
    survey.expert, survey.supply, survey.own, survey.situation = expert, supply, own, situation
    survey.declared = of_groups(
        expert.rules.scorer.reading, own.tiles.sets, own.tiles.set_count, False
    )
    survey.sets = own.hand.size // 3
    for suit in range(SUITS):
        classes[suit] = tables.class_of[state_of(suit, own.hand.key[suit])]
    survey.lack = max(own.hand.flies + 1, <int>tables.joined_lack[survey.sets][
        tables.joined[classes[0]][classes[1]]
    ][tables.joined[classes[2]][classes[3]]])
    if has_broken_suit(expert.rules.rules):  # The classes then promise too much.
        survey.lack = max(survey.lack, 1 + own.hand.flies + shanten_of(
            expert.rules.rules, &own.hand, &own.caps, STANDARD
        ))
    survey.standing = fan_of(expert, plainest_features(survey, True), situation)
    base = max(survey.standing, <int>expert.rules.minimum)
    for tier in range(TIERS):
        survey.fan[tier] = base + tier - BASE + 2 * (tier == TIERS - 1)
        if expert.rules.limit > 0:
            survey.fan[tier] = min(survey.fan[tier], <int>expert.rules.limit)
    survey.fan[ANY_SHAPE] = min(survey.fan[ANY_SHAPE], survey.standing)
    choose_plans(survey, classes)

    search.tables, search.supply = tables, supply
    for suit in range(HONOURS):
        search.suit = suit
        if suit == survey.flush_suit or survey.plans % (1 << FLUSH):
            search_number_suit(survey, &search, classes)
    for form in range(FLUSH):
        for suit in range(HONOURS * (survey.plans >> form & 1) if own.hand.size % 3 == 2
                          else survey.plans >> form & 1):
            for pairs in range(2):
                for sets in range(survey.sets + 1):
                    survey.others[form][suit].to[pairs][sets] = joint_route(
                        &survey.suits[form][(suit + 1) % HONOURS].without[RANKS],
                        &survey.suits[form][(suit + 2) % HONOURS].without[RANKS], sets, pairs,
                    )

    search.suit, search.with_chows, search.listed = HONOURS, False, targets
    limit_search(&search, survey, classes)
    search_suit(&search, own.tiles.counts)
    survey.choice_count = 0
    for index in range(search.count):
        add_honour_target(survey, &targets[index])
    return 0


cdef inline Route route_to_shape(
    const Survey* survey, const PackedHand* hand, int shape
) noexcept nogil:
    """The kinds that the shape must have, and then any of its other useful tiles."""
    cdef Useful useful = add_special_shapes(survey.expert.rules.rules, hand, shape, Useful(0, FAR))
    cdef uint64_t needed = WONDERS if shape == THIRTEEN_WONDERS else 0
    cdef float ways[KINDS]  # to take so many of the other useful tiles
    cdef float weight = 1
    cdef int kind, count, dead = 0
    if shape == SIXTEEN_UNRELATED:
        needed = between(FIRST_HONOUR, KINDS)
    needed &= ~hand.above[0]
    cdef int free = useful.lack - count_bits(needed)
    cdef uint64_t others = useful.tiles & ~needed & survey.supply.kinds
    while needed:
        kind = pop_bit(&needed)
        dead += not survey.supply.unseen[kind]
        weight *= weight_of(survey.supply, kind, 0)
    for count in range(free + 1):
        ways[count] = count == 0
    while others:
        kind = pop_bit(&others)
        for count in range(free, 0, -1):
            ways[count] += ways[count - 1] * weight_of(survey.supply, kind, 0)
    weight *= ways[free]
    if dead > hand.flies or not weight:
        return no_route()
    return Route(useful.tiles & between(0, KINDS), weight, 0, useful.lack)


cdef inline int add_special_routes(const Survey* survey, int discard, Route* tiers) except -1 nogil:
    cdef const Rules* rules = survey.expert.rules.rules
    cdef uint64_t shapes = special_shapes(rules, survey.own.hand.size), features
    cdef PackedHand hand = survey.own.hand
    cdef Route route
    cdef int shape, suit, tier
    if shapes and discard < KINDS:
        remove_tile(&hand, discard)
    while shapes:
        shape = 1 << pop_bit(&shapes)
        if special_lack(rules, hand.above, shape) > survey.lack + 1 + (shape == THIRTEEN_WONDERS):
            continue
        route = route_to_shape(survey, &hand, shape)
        features = put(1, AT_NOT_GREEN) | put(shape != THIRTEEN_WONDERS, AT_SIMPLES)
        for suit in range(SUITS):
            features |= put(in_suit(hand.above[0], suit) != 0, AT_SUITS + suit)
        features = whole(features, shape) + put(1 + SEVERAL, AT_WAITS)
        for tier in range(tiers_reached(survey, fan_of(survey.expert, features, survey.situation))):
            add_route(&tiers[tier], route)
    return 0


cdef inline int find_tiers(const Survey* survey, int discard, Route* tiers) except -1 nogil:
    """The route to each size of win after a discard, or for FLY, as the hand is."""
    cdef int suit = suit_of(discard) if discard < FIRST_HONOUR else 0
    cdef int rank = discard % RANKS if discard < FIRST_HONOUR else RANKS
    cdef int honour = discard - FIRST_HONOUR if FIRST_HONOUR <= discard < FLY else HONOUR_RANKS
    cdef int flush_rank = rank if suit == survey.flush_suit else RANKS
    cdef int ready = survey.own.hand.flies + 1, index, plan, form, tier, low, high
    cdef int reached[PLANS]
    cdef int found[FLUSH]  # a bit for each entry of `joint` that is filled in
    cdef Routes joint[FLUSH]
    cdef Route route
    cdef const Route* numbers
    cdef const HonourChoice* choice
    found[0] = found[1] = found[2] = 0
    for tier in range(TIERS):
        tiers[tier] = no_route()
    for index in range(survey.choice_count):
        choice = &survey.choices[index]
        if choice.without[honour].lack == FAR:
            continue
        for plan in range(PLANS):
            # A plan's wins are among those of the wider plans, so it adds only to higher tiers.
            form, high = plan % FLUSH, choice.tiers >> 8 * plan & 255
            low = max(reached[plan - form] if form else 0, reached[form] if plan >= FLUSH else 0)
            reached[plan] = max(low, high)
            if high <= low:
                continue
            if plan >= FLUSH:
                numbers = &survey.suits[form][survey.flush_suit].without[flush_rank].to[
                    choice.pairs][choice.sets]
            else:
                numbers = &joint[form].to[choice.pairs][choice.sets]
                if not found[form] >> 2 * choice.sets + choice.pairs & 1:
                    found[form] |= 1 << 2 * choice.sets + choice.pairs
                    joint[form].to[choice.pairs][choice.sets] = joint_route(
                        &survey.suits[form][suit].without[rank], &survey.others[form][suit],
                        choice.sets, choice.pairs,
                    )
            if numbers.lack == FAR:
                continue
            route = both_routes(numbers, &choice.without[honour])
            for tier in range(low, high):
                add_route(&tiers[tier], route)
    add_special_routes(survey, discard, tiers)
    if survey.chows_need_two_waits and tiers[0].lack <= ready and count_bits(tiers[0].tiles) == 1:
        for tier in range(tiers_reached(survey, survey.standing), TIERS):
            if tiers[tier].lack <= ready and survey.plans >> FLUSH == 0:
                tiers[tier] = Route(tiers[tier].tiles, tiers[tier].further + 1, 0, ready + 1)
    return 0
