# The hands that a search has met, and the moves between them.
#
# A waiting node (3k+1 tiles) has an edge for each draw that it may keep, and a drawn node (3k+2)
# one for each discard. A hand is open if it has a detour left, or bonus tiles may yet change its
# goal, and then has a node of its own. Any other hand can only come nearer, so all that matters of
# it is where its edges lead. Those that agree in that share a node, which leaves few of them.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy, memset

from common.rules cimport (
    COPIES, FIRST_HONOUR, FLY, HONOURS, MOST_TILES, RANKS, ROW_BYTES, SUITS, ranks_in, suit_of,
)
from common.word_map cimport WordMap, resized
from common.words cimport pop_bit
from shanten.packing cimport PLACE_VALUE, pack_hand
from solver.bonus cimport MOST_GRADES, Bonus
from solver.goal cimport Hand, Level, Player
from solver.node_index cimport Key, NodeIndex, Slot, clear_index, find_node, note_node


cdef enum:
    COPY_BITS = 8  # A draw's edge is its node, and under that the copies in the wall.
    MOST_COPIES = 255
    DEAD_END = 0  # The first node of each sort, which has no edges.
    MOST_EDGES = FLY + 1 + MOST_GRADES

cdef enum:  # The high word of a hand's key starts with its honours.
    AT_FLIES = 20
    AT_TAG = 24

cdef struct Node:
    uint32_t first_edge
    uint32_t prize  # See prizes.pxd.
    uint32_t open_hand  # Its number in Graph.open_hands.
    uint32_t by_sole_discard  # The drawn node that has no edge but one to this, if there is one.
    uint8_t edge_count
    uint8_t links  # Edges before `first_edge`: the same hand at each later level.
    uint8_t outs  # The copies that win.
    uint8_t level, is_ready
    uint8_t keeps_fly  # The last edge is the draw of a Fly, which cannot be let go.

cdef struct Nodes:
    Node* at
    size_t count, room
    NodeIndex by_edges, by_hand

cdef struct OpenHand:
    Key key
    uint64_t useful
    uint32_t node
    uint8_t distance, new_tiles

cdef struct Graph:
    Player* player
    const Bonus* bonus
    Level levels[MOST_GRADES]
    int first_distance[MOST_GRADES]
    int easiest[MOST_GRADES]  # Of each level and those that can follow it.
    int first_level
    Hand first
    uint8_t unseen[ROW_BYTES]
    uint8_t unseen_among[SUITS][1 << RANKS]  # By suit and a bit for each rank; Fly is an honour.
    uint64_t unseen_kinds
    int unseen_count, draws
    uint64_t twins[FLY + 1]  # See twins.pxd.
    Nodes waiting, drawn
    OpenHand* open_hands
    size_t open_count, open_room
    uint32_t* edges
    size_t edge_count, edge_room
    # The first discards, or the first hand itself.
    int start_count
    uint8_t start_tiles[MOST_TILES]
    uint32_t starts[MOST_TILES]


cdef inline void clear_nodes(Nodes* nodes) noexcept nogil:
    free(nodes.at)
    clear_index(&nodes.by_edges)
    clear_index(&nodes.by_hand)
    nodes.at, nodes.count, nodes.room = NULL, 0, 0


cdef inline void clear_graph(Graph* graph) noexcept nogil:
    clear_nodes(&graph.waiting)
    clear_nodes(&graph.drawn)
    free(graph.open_hands)
    free(graph.edges)
    graph.open_hands, graph.open_count, graph.open_room = NULL, 0, 0
    graph.edges, graph.edge_count, graph.edge_room = NULL, 0, 0
    graph.start_count = 0


cdef inline void forget_hands(Graph* graph) noexcept nogil:
    """Frees what only a growing graph needs."""
    clear_index(&graph.waiting.by_edges)
    clear_index(&graph.waiting.by_hand)
    clear_index(&graph.drawn.by_edges)
    clear_index(&graph.drawn.by_hand)


cdef inline void find_easiest_levels(Graph* graph) noexcept nogil:
    cdef uint64_t later
    cdef int level, other
    for level in range(graph.bonus.level_count):
        graph.easiest[level], later = level, graph.bonus.later[level]
        while later:
            other = pop_bit(&later)
            if graph.first_distance[other] <= graph.first_distance[graph.easiest[level]]:
                graph.easiest[level] = other


cdef inline size_t bytes_of_map(const WordMap* map) noexcept nogil:
    return 8 * (map.count * map.stride + map.room + map.long_keys_used)


cdef inline size_t bytes_needed(const Graph* graph) noexcept nogil:
    """The indexes go before the values come, one for each turn and a few to work with."""
    cdef const Player* player = graph.player
    cdef size_t slots = graph.waiting.by_edges.room + graph.waiting.by_hand.room
    slots += graph.drawn.by_edges.room + graph.drawn.by_hand.room
    cdef size_t values = graph.waiting.count * (graph.draws + 10 + 2 * graph.start_count)
    values += 4 * graph.drawn.count + graph.edge_count // 2  # See Values and Outcomes.
    return (
        max(slots * sizeof(Slot), values * sizeof(double))
        + (graph.waiting.count + graph.drawn.count) * sizeof(Node)
        + graph.open_count * sizeof(OpenHand) + 4 * graph.edge_count + 8 * player.gaps_used
        + bytes_of_map(&player.completions) + bytes_of_map(&player.blocks)
        + bytes_of_map(&player.reaches)
    )


cdef inline int64_t work_of_a_turn(const Graph* graph) noexcept nogil:
    return graph.edge_count + 6 * graph.waiting.count + 3 * graph.drawn.count


cdef inline uint32_t link_of(const Graph* graph, const Node* node, int index) noexcept nogil:
    return graph.edges[node.first_edge - node.links + index]


cdef inline Key key_of(const Hand* hand, int tag) noexcept nogil:
    cdef const uint32_t* suits = &hand.packed.key[0]
    return Key(
        suits[0] | <uint64_t>suits[1] << 21 | <uint64_t>suits[2] << 42,
        suits[HONOURS] | hand.packed.flies << AT_FLIES | tag << AT_TAG,
    )


cdef inline Key key_after(const Hand* hand, int tile, int copies, int tag) noexcept nogil:
    """The key that the hand would have with so many more of a tile."""
    cdef Key key = key_of(hand, tag)
    if tile < FIRST_HONOUR:
        key.low += <uint64_t>(copies * <int64_t>PLACE_VALUE[tile]) << 21 * suit_of(tile)
    else:
        key.high += copies * (1 << AT_FLIES if tile == FLY else PLACE_VALUE[tile])
    return key


cdef inline void unpack_hand(const Graph* graph, const OpenHand* entry, Hand* hand) noexcept nogil:
    cdef uint32_t digits, honours = entry.key.high % (1 << AT_FLIES)
    cdef int suit, rank
    memset(hand.counts, 0, ROW_BYTES)
    for suit in range(SUITS):
        digits = honours if suit == HONOURS else entry.key.low >> 21 * suit & 0x1FFFFF
        for rank in range(ranks_in(suit)):
            hand.counts[suit * RANKS + rank], digits = digits % 5, digits // 5
    hand.counts[FLY] = entry.key.high % (1 << AT_TAG) >> AT_FLIES
    pack_hand(graph.player.goal.rules, hand.counts, FLY + 1, &hand.packed)


cdef inline int copies_left(const Graph* graph, const Hand* hand, int tile) noexcept nogil:
    """The model: tiles that were drawn and thrown away are taken to be of kinds never wanted."""
    return graph.unseen[tile] - max(hand.counts[tile] - graph.first.counts[tile], 0)


cdef inline uint64_t forced_draws(const Graph* graph, const Hand* hand) noexcept nogil:
    """A Fly must be kept, useful or not, unless the hand has nothing else to discard."""
    return <uint64_t>(hand.packed.above[0] and copies_left(graph, hand, FLY) > 0) << FLY


cdef inline int outs_of(const Graph* graph, const Hand* hand, uint64_t tiles) noexcept nogil:
    """The sum of `copies_left`."""
    cdef int outs = 0, index
    cdef uint64_t drawn
    for index in range(SUITS):
        outs += graph.unseen_among[index][tiles >> RANKS * index & (1 << RANKS) - 1]
    for index in range(COPIES):
        drawn = tiles & hand.packed.above[index] & ~graph.first.packed.above[index]
        while drawn:
            outs, drawn = outs - 1, drawn & drawn - 1
    return outs - (tiles >> FLY & 1) * max(hand.counts[FLY] - graph.first.counts[FLY], 0)


cdef inline void sum_unseen(Graph* graph) noexcept nogil:
    cdef uint8_t* sums
    cdef int tile, ranks, bit
    for tile in range(FLY + 1):
        sums, bit = graph.unseen_among[tile // RANKS], 1 << tile % RANKS
        for ranks in range(bit):
            sums[bit + ranks] = sums[ranks] + graph.unseen[tile]
        graph.unseen_count += graph.unseen[tile]
        graph.unseen_kinds |= <uint64_t>(graph.unseen[tile] > 0) << tile


cdef inline void* with_room(
    void* items, size_t needed, size_t* room, size_t size
) except NULL nogil:
    if needed >= room[0]:
        items, room[0] = resized(items, (2 * needed + 64) * size), 2 * needed + 64
    return items


cdef inline Py_ssize_t add_edges(Graph* graph, const uint32_t* edges, size_t count) except -1 nogil:
    cdef size_t first = graph.edge_count
    graph.edges = <uint32_t*>with_room(graph.edges, first + count, &graph.edge_room, 4)
    memcpy(graph.edges + first, edges, count * sizeof(uint32_t))
    graph.edge_count += count
    return first


cdef inline Py_ssize_t add_node(
    Graph* graph, Nodes* nodes, Node node, const uint32_t* edges
) except -1 nogil:
    nodes.at = <Node*>with_room(nodes.at, nodes.count, &nodes.room, sizeof(Node))
    node.first_edge = add_edges(graph, edges, node.edge_count)
    nodes.at[nodes.count] = node
    nodes.count += 1
    return nodes.count - 1


cdef inline Node new_node(int level) noexcept nogil:
    cdef Node node
    memset(&node, 0, sizeof(Node))
    node.level = level
    return node


cdef inline int start_graph(Graph* graph) except -1 nogil:
    clear_graph(graph)
    add_node(graph, &graph.waiting, new_node(0), graph.starts)
    add_node(graph, &graph.drawn, new_node(0), graph.starts)
    return 0


cdef inline Py_ssize_t add_open_hand(Graph* graph, Node node, OpenHand entry) except -1 nogil:
    """Returns its node, whose edges are to come."""
    node.open_hand = graph.open_count
    entry.node = add_node(graph, &graph.waiting, node, graph.starts)
    graph.open_hands = <OpenHand*>with_room(
        graph.open_hands, graph.open_count, &graph.open_room, sizeof(OpenHand)
    )
    graph.open_hands[graph.open_count] = entry
    graph.open_count += 1
    return entry.node


cdef inline Py_ssize_t shared_node(
    Graph* graph, Nodes* nodes, Node node, const uint32_t* edges
) except -1 nogil:
    """The node that is like this one and has these edges, which must be sorted.

    Only a node without edges has a prize.
    """
    cdef Key key = Key(node.prize, node.outs | node.level << 8 | node.is_ready << 14)
    cdef Py_ssize_t number
    cdef int index
    # Up to two edges fit the key. More are hashed, and compared; a clash moves on to another key.
    key.high |= node.keeps_fly << 15 | node.edge_count << 16
    for index in range(node.edge_count):
        if node.edge_count > 2:
            key.low = (key.low ^ key.low >> 29) * 0x9E3779B97F4A7C15ULL + edges[index]
        else:
            key.low = key.low << 32 | edges[index]
    while True:
        number = find_node(&nodes.by_edges, key)
        if number < 0:
            return note_node(&nodes.by_edges, key, add_node(graph, nodes, node, edges))
        if node.edge_count <= 2 or not memcmp(
            graph.edges + nodes.at[number].first_edge, edges, node.edge_count * sizeof(uint32_t)
        ):
            return number
        key.low += 1


cdef inline void add_draw(
    Node* node, uint32_t* edges, uint32_t to, int copies, bint is_forced
) noexcept nogil:
    """A forced draw comes last."""
    if is_forced:
        edges[node.edge_count], node.keeps_fly = to << COPY_BITS | copies, True
        node.edge_count += 1
    else:
        insert_edge(node, edges, to, copies)


cdef inline void insert_edge(Node* node, uint32_t* edges, uint32_t to, int copies) noexcept nogil:
    """Keeps them sorted, with one for each node. Discards have no copies."""
    cdef int shift = COPY_BITS if copies else 0, place = 0, index
    while place < node.edge_count and edges[place] >> shift < to:
        place += 1
    if place < node.edge_count and edges[place] >> shift == to:
        edges[place] += copies
        return
    for index in range(node.edge_count, place, -1):
        edges[index] = edges[index - 1]
    edges[place] = to << shift | copies
    node.edge_count += 1
