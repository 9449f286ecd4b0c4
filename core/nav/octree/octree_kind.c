// The octree as a kind of map. Its nodes are the centres of its open cubes.
#include "nav/components.h"
#include "nav/octree/octree.h"

static const wits_octree *tree_of(const wits_view *view) {
  return view->map->body;
}

static wits_bounds bounds(const void *body) {
  const wits_octree *tree = body;
  wits_vec cells = {tree->cells[0], tree->cells[1], tree->cells[2]};
  return (wits_bounds){tree->origin,
                       wits_vec_add(tree->origin, wits_vec_scale(cells, tree->cell_size))};
}

static uint64_t hash(const void *body) {
  return ((const wits_octree *)body)->hash;
}

static uint32_t outline(const void *body, uint32_t node, wits_vec *corners, uint32_t capacity) {
  const wits_octree *tree = body;
  if (node >= tree->cubes.count) return 0;
  wits_bounds box = wits_cube_bounds(tree, tree->cubes.items[node]);
  for (uint32_t i = 0; i < 4 && i < capacity; i++) {
    corners[i] = (wits_vec){i == 1 || i == 2 ? box.max.x : box.min.x,
                            i >= 2 ? box.max.y : box.min.y, box.min.z};
  }
  return 4;
}

static wits_result open_view(wits_view *view, wits_error *error) {
  (void)error;
  view->layer = NULL;
  view->size = 0;
  view->runs_are_clear = false;
  view->node_count = tree_of(view)->cubes.count;
  view->margin = view->link_margin = view->reach = 0;
  wits_view_set_rates(view, 1, true, 1);
  return WITS_OK;
}

static bool is_open(const wits_view *view, uint32_t node) {
  return node != WITS_NO_NODE && wits_access_allows(view->access, 0, 0);
}

static uint32_t locate(const wits_view *view, wits_vec point) {
  const wits_octree *tree = tree_of(view);
  wits_vec in_cells = wits_vec_divide(wits_vec_sub(point, tree->origin), tree->cell_size);
  wits_vec cell =
      wits_bounds_closest(wits_bounds_around((wits_vec){0}, 2 * WITS_MAX_OCTREE_SIDE), in_cells);
  uint32_t node = wits_octree_find(
      tree, (int32_t[]){(int32_t)floor(cell.x), (int32_t)floor(cell.y), (int32_t)floor(cell.z)});
  return is_open(view, node) ? node : WITS_NO_NODE;
}

static wits_vec position(const wits_view *view, uint32_t node) {
  wits_bounds box = wits_cube_bounds(tree_of(view), tree_of(view)->cubes.items[node]);
  return wits_between(box.min, box.max, 0.5);
}

static double rate(const wits_view *view, uint32_t node) {
  (void)node;
  return view->least_rate;
}

static double distance(const wits_view *view, uint32_t from, uint32_t to) {
  wits_cube a = tree_of(view)->cubes.items[from], b = tree_of(view)->cubes.items[to];
  double growth = (b.size - a.size) / 2.0;
  wits_vec apart = {b.at[0] - a.at[0] + growth, b.at[1] - a.at[1] + growth,
                    b.at[2] - a.at[2] + growth};
  return wits_vec_length(apart) * tree_of(view)->cell_size;
}

static bool next_link(const wits_view *view, uint32_t node, bool inward, uint32_t *cursor,
                      wits_link *link) {
  (void)inward;
  const uint32_t *firsts = tree_of(view)->first_neighbours.items + node;
  if (firsts[0] + *cursor >= firsts[1] || !is_open(view, node)) return false;
  link->node = tree_of(view)->neighbours.items[firsts[0] + (*cursor)++];
  link->cost = distance(view, node, link->node) * view->least_rate;
  return true;
}

typedef struct look {
  const wits_view *view;
  wits_vec point;
  uint32_t from, best;
  double distance; // to the best
} look;

// The part on the point's side of each axis comes first.
static void look_in(look *l, uint32_t branch, wits_cube cube) {
  const wits_octree *tree = tree_of(l->view);
  wits_bounds box = wits_cube_bounds(tree, cube);
  double gap = wits_vec_distance(l->point, wits_bounds_closest(box, l->point));
  if (branch == WITS_SOLID || (gap >= l->distance && l->best != WITS_NO_NODE)) return;
  if (!wits_branch_is_split(branch)) {
    if (wits_components_lead_to(l->view, l->from, branch & ~WITS_OPEN))
      *l = (look){l->view, l->point, l->from, branch & ~WITS_OPEN, gap};
    return;
  }
  wits_vec centre = wits_between(box.min, box.max, 0.5);
  unsigned first =
      (l->point.x > centre.x) + 2U * (l->point.y > centre.y) + 4U * (l->point.z > centre.z);
  for (unsigned i = 0; i < 8; i++)
    look_in(l, tree->branches.items[branch + (first ^ i)], wits_cube_part(cube, first ^ i));
}

static uint32_t nearest(const wits_view *view, wits_vec point, uint32_t from) {
  look l = {view, point, from, WITS_NO_NODE, INFINITY};
  look_in(&l, tree_of(view)->branches.items[0], wits_octree_root(tree_of(view)));
  return l.best;
}

static uint32_t catch_point(const wits_view *view, wits_vec *point, wits_random *random) {
  (void)random;
  return locate(view, *point);
}

static double line_cost(const wits_view *view, wits_vec from, wits_vec to) {
  return wits_vec_distance(from, to) * view->least_rate;
}

// Its smoothing needs every cube on the way, and does what Theta* would.
static const wits_method *method(const wits_view *view, const wits_query *query) {
  (void)view;
  return query->algorithm == WITS_THETA ? &wits_best_first : NULL;
}

const wits_map_kind wits_octree_kind = {
    .name = "octree",
    .destroy = wits_octree_destroy,
    .bounds = bounds,
    .hash = hash,
    .outline = outline,
    .write = wits_octree_write,
    .read = wits_octree_read,
    .open = open_view,
    .label = wits_components_label,
    .check = wits_components_check,
    .locate = locate,
    .position = position,
    .is_open = is_open,
    .rate = rate,
    .link = next_link,
    .distance = distance,
    .reaches = wits_components_reach,
    .nearest = nearest,
    .draw = wits_components_draw,
    .line_clear = wits_octree_line_clear,
    .line_cost = line_cost,
    .method = method,
    .closest = wits_octree_closest,
    .catch_point = catch_point,
    .finish = wits_octree_finish,
};
