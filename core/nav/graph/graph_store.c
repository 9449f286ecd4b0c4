// A graph as bytes: its waypoints, the links out of each, and its walls. An edited graph is saved
// whole, and the original is kept as bytes for a save that has no edits.
#include "base/buffer.h"
#include "base/hash.h"
#include "nav/graph/graph.h"
#include "nav/plane.h"

// Adding zero turns -0 into 0, which compares equal and so must hash and store alike.
static uint64_t hash_real(uint64_t hash, double value) {
  return wits_hash_word(hash, wits_bits_of(value + 0.0));
}

static uint64_t hash_point(uint64_t hash, wits_vec point) {
  return hash_real(hash_real(hash_real(hash, point.x), point.y), point.z);
}

static uint64_t hash_vertex(uint64_t hash, const wits_vertex *vertex) {
  wits_terrain terrain = vertex->waypoint.terrain;
  uint64_t traits = (uint64_t)terrain.flags << 16 | (uint64_t)terrain.area << 8 | terrain.wall;
  hash = hash_real(hash_point(hash, vertex->waypoint.position), terrain.cost);
  hash = wits_hash_word(hash, traits << 32 | vertex->edges[0].count);
  for (uint32_t i = 0; i < vertex->edges[0].count; i++) {
    wits_edge edge = vertex->edges[0].items[i];
    hash = hash_real(wits_hash_word(hash, edge.node), edge.weight);
  }
  return hash;
}

uint64_t wits_graph_hash(const void *body) {
  const wits_graph *graph = body;
  uint64_t hash = hash_real(wits_mix(graph->vertices.count), graph->clearance);
  for (uint32_t node = 0; node < graph->vertices.count; node++) {
    hash = hash_vertex(hash, &graph->vertices.items[node]);
  }
  for (uint32_t wall = 0; wall < graph->walls.count; wall++) {
    hash = hash_point(hash_point(hash, graph->walls.items[wall].a), graph->walls.items[wall].b);
  }
  return hash;
}

static void stream_point(wits_stream *stream, wits_vec *point) {
  *point = (wits_vec){point->x + 0.0, point->y + 0.0, point->z + 0.0};
  wits_stream_point(stream, point);
  wits_stream_require(stream, wits_point_is_in_range(*point), "a position");
}

static void stream_waypoint(wits_stream *stream, wits_waypoint *waypoint) {
  stream_point(stream, &waypoint->position);
  wits_stream_terrain(stream, &waypoint->terrain);
}

static void stream_edge(wits_stream *stream, wits_edge *edge) {
  wits_stream_bounded(stream, &edge->node, WITS_MAX_WAYPOINTS);
  wits_stream_real(stream, &edge->weight);
  wits_stream_require(stream, edge->weight == 0 || wits_cost_is_valid(edge->weight), "a weight");
}

static void stream_wall(wits_stream *stream, wits_segment *wall) {
  stream_point(stream, &wall->a);
  stream_point(stream, &wall->b);
}

static void write_count(wits_stream *stream, uint64_t count) {
  wits_stream_uint(stream, &count);
}

void wits_graph_write(const void *body, wits_stream *stream) {
  const wits_graph *graph = body;
  write_count(stream, graph->vertices.count);
  for (uint32_t node = 0; node < graph->vertices.count; node++) {
    wits_waypoint waypoint = graph->vertices.items[node].waypoint;
    stream_waypoint(stream, &waypoint);
  }
  for (uint32_t node = 0; node < graph->vertices.count; node++) {
    const wits_edges *edges = &graph->vertices.items[node].edges[0];
    write_count(stream, edges->count);
    for (uint32_t i = 0; i < edges->count; i++) {
      wits_edge edge = edges->items[i];
      stream_edge(stream, &edge);
    }
  }
  double clearance = graph->clearance;
  wits_stream_finite(stream, &clearance);
  write_count(stream, graph->walls.count);
  for (uint32_t i = 0; i < graph->walls.count; i++) {
    wits_segment wall = graph->walls.items[i];
    stream_wall(stream, &wall);
  }
}

static void read_waypoints(wits_graph *graph, wits_stream *stream) {
  uint32_t count = 0;
  wits_stream_count(stream, &count, WITS_MAX_WAYPOINTS);
  for (uint32_t node = 0; node < count && wits_stream_ok(stream); node++) {
    wits_waypoint waypoint = {0};
    stream_waypoint(stream, &waypoint);
    wits_stream_allocated(stream, wits_graph_append(graph, waypoint));
  }
}

static void read_links(wits_graph *graph, uint32_t from, wits_stream *stream) {
  uint32_t count = 0;
  wits_stream_count(stream, &count, WITS_MAX_WAYPOINTS);
  for (uint32_t least = 0; count-- > 0;) {
    wits_edge edge = {0};
    stream_edge(stream, &edge);
    bool sound = edge.node >= least && edge.node < graph->vertices.count && edge.node != from;
    if (!wits_stream_require(stream, sound, "a link")) return;
    least = edge.node + 1;
    wits_graph_link link = {from, edge.node, edge.weight, .one_way = true};
    wits_stream_allocated(stream, wits_graph_connect(graph, link));
  }
}

static void read_walls(wits_graph *graph, wits_stream *stream) {
  uint32_t count = 0;
  wits_stream_finite(stream, &graph->clearance);
  wits_stream_require(stream, graph->clearance >= 0 && graph->clearance <= WITS_MAX_COORDINATE,
                      "a radius");
  wits_stream_count(stream, &count, INT32_MAX);
  for (uint32_t i = 0; i < count && wits_stream_ok(stream); i++) {
    wits_segment wall = {0};
    stream_wall(stream, &wall);
    wits_stream_allocated(stream, WITS_PUSH(&graph->allocator, graph->walls, wall));
  }
  if (wits_stream_ok(stream)) wits_stream_allocated(stream, wits_walls_index(graph));
}

static wits_graph *unless_failed(wits_graph *graph, const wits_stream *stream) {
  if (wits_stream_ok(stream)) return graph;
  if (graph) wits_graph_destroy(graph);
  return NULL;
}

static wits_graph *read_content(wits_stream *stream, wits_allocator allocator) {
  wits_graph *graph = wits_graph_allocate(allocator);
  wits_stream_allocated(stream, graph);
  if (!graph) return NULL;
  read_waypoints(graph, stream);
  for (uint32_t node = 0; node < graph->vertices.count; node++) read_links(graph, node, stream);
  read_walls(graph, stream);
  return unless_failed(graph, stream);
}

bool wits_graph_keep_original(wits_graph *graph) {
  wits_stream stream = wits_stream_writer(&graph->original);
  wits_graph_write(graph, &stream);
  graph->original_hash = wits_graph_hash(graph);
  return wits_stream_ok(&stream);
}

void *wits_graph_read(wits_stream *stream, wits_allocator allocator) {
  wits_graph *graph = read_content(stream, allocator);
  if (graph) wits_stream_allocated(stream, wits_graph_keep_original(graph));
  return unless_failed(graph, stream);
}

void wits_graph_write_edits(const void *body, wits_stream *stream) {
  const wits_graph *graph = body;
  bool edited = wits_graph_hash(graph) != graph->original_hash;
  wits_stream_bool(stream, &edited);
  if (edited) wits_graph_write(graph, stream);
}

void *wits_graph_read_edits(const void *body, wits_stream *stream) {
  const wits_graph *current = body;
  bool edited = false;
  wits_stream_bool(stream, &edited);
  wits_stream original = wits_stream_reader(current->original.data, current->original.size);
  wits_graph *graph = read_content(edited ? stream : &original, current->allocator);
  if (graph) {
    wits_buffer_append(&graph->original, current->original.data, current->original.size);
    graph->original_hash = current->original_hash;
  }
  wits_stream_allocated(stream, graph && !graph->original.failed);
  return unless_failed(graph, stream);
}
