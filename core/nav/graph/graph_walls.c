// The walls of a graph that was made from a grid or from polygons.
#include "nav/graph/graph.h"
#include "nav/walls.h"

// Waypoints stand exactly at the clearance, so rounding must not put them inside it.
static const double SHORT_OF = 0.999;

typedef struct sight {
  const wits_graph *graph;
  wits_segment line;
  double margin;
} sight;

static wits_segment wall_of(const void *graph, uint32_t wall) {
  return ((const wits_graph *)graph)->walls.items[wall];
}

bool wits_walls_index(wits_graph *graph) {
  return wits_box_tree_build(&graph->wall_tree, graph->walls.count, wall_of, graph,
                             &graph->allocator);
}

static bool blocks(const void *context, uint32_t index) {
  const sight *s = context;
  wits_segment wall = wall_of(s->graph, index);
  double gap = wits_gap_between_segments(s->line.a, s->line.b, wall.a, wall.b);
  if (gap > s->margin * s->margin * SHORT_OF) return false;
  return gap <= SHORT_OF * wits_lesser(wits_gap_to_segment(s->line.a, wall.a, wall.b),
                                       wits_gap_to_segment(s->line.b, wall.a, wall.b));
}

uint32_t wits_walls_in_the_way(const wits_graph *graph, wits_segment line, double margin,
                               uint32_t likely) {
  sight s = {graph, line, margin};
  if (likely != WITS_NO_NODE && blocks(&s, likely)) return likely;
  return wits_box_tree_find(&graph->wall_tree, line, margin + 1e-6, blocks, &s);
}

static bool is_near(const void *context, uint32_t index) {
  const sight *s = context;
  wits_segment wall = wall_of(s->graph, index);
  return wits_gap_to_segment(s->line.a, wall.a, wall.b) < s->margin * s->margin * SHORT_OF;
}

bool wits_walls_are_near(const wits_graph *graph, wits_vec point, double distance) {
  sight s = {graph, {point, point}, distance};
  return wits_box_tree_find(&graph->wall_tree, s.line, distance, is_near, &s) != WITS_NO_NODE;
}

typedef struct survey {
  const wits_graph *graph;
  wits_wall_list *list;
} survey;

// These walls have floor on both sides.
static bool offer(const void *context, uint32_t index) {
  const survey *s = context;
  wits_segment wall = wall_of(s->graph, index);
  wits_wall_list_offer(s->list, wall.a, wall.b);
  if (wits_turn(wall.a, wall.b, s->list->point) < 0) wits_wall_list_offer(s->list, wall.b, wall.a);
  return false;
}

void wits_graph_walls(const wits_view *view, uint32_t node, wits_wall_list *list) {
  (void)node;
  survey s = {wits_view_graph(view), list};
  wits_box_tree_find(&s.graph->wall_tree, (wits_segment){list->point, list->point}, list->reach,
                     offer, &s);
}
