// Cuts obstacles out of polygons. An obstacle is the part of the plane behind a few lines, and each
// line in turn takes one convex piece off a polygon.
#include "base/error.h"
#include "base/numerics.h"
#include "nav/convex.h"
#include "nav/mesh/mesh.h"

enum { ROUND_SIDES = 8, MOST_LINES = 2 * WITS_MAX_OBSTACLE_CORNERS + ROUND_SIDES };

typedef struct line {
  wits_vec normal; // outward
  double offset;
} line;

typedef struct cutter {
  line lines[MOST_LINES];
  uint32_t count;
} cutter;

typedef struct piece {
  uint32_t first, end; // in the pool of sides
  uint32_t obstacle;
} piece;

typedef WITS_ARRAY(piece) pieces;

typedef struct carver {
  wits_mesh *mesh;
  wits_bins obstacles;
  WITS_ARRAY(uint32_t) near; // the obstacles at the polygon at hand, in order
  wits_sides pool;
  pieces before, after; // a cut
  wits_source source;
  bool failed;
} carver;

wits_result wits_obstacle_check(const wits_obstacle *obstacle, wits_error *error) {
  uint32_t count = obstacle->corner_count;
  if (count < 1 || count > WITS_MAX_OBSTACLE_CORNERS) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "an obstacle has %u corners, and must have 1 to %d", count,
                     WITS_MAX_OBSTACLE_CORNERS);
  }
  bool in_range = wits_point_is_in_range((wits_vec){obstacle->radius, obstacle->height, 0});
  for (uint32_t i = 0; i < count; i++) in_range &= wits_point_is_in_range(obstacle->corners[i]);
  if (!in_range || obstacle->radius < 0 || obstacle->height < 0) {
    return WITS_FAIL(
        error, WITS_ERROR_ARGUMENT,
        "an obstacle must lie within %g of the origin, with a radius and a height of 0 or more",
        WITS_MAX_COORDINATE);
  }
  bool is_flat = wits_is_sliver(obstacle->corners, count);
  if (is_flat && obstacle->radius == 0) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "an obstacle needs a radius, or corners with an area");
  }
  double slack = wits_seam_width(wits_bounds_of(obstacle->corners, count));
  uint32_t dent = is_flat ? count : wits_find_dent(obstacle->corners, count, slack);
  if (dent < count)
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "an obstacle is concave at corner %u", dent + 1);
  return wits_terrain_check(obstacle->terrain, "an obstacle", error);
}

static double growth_of(const wits_mesh *mesh, const wits_obstacle *obstacle) {
  return obstacle->radius + (obstacle->terrain.wall ? mesh->settings.radius : 0);
}

// A floor a little under it is blocked too, since nobody could stand up there.
wits_bounds wits_obstacle_bounds(const wits_mesh *mesh, const wits_obstacle *obstacle) {
  wits_bounds core = wits_bounds_of(obstacle->corners, obstacle->corner_count);
  wits_bounds bounds = wits_bounds_grow(core, 1.1 * growth_of(mesh, obstacle));
  bounds.min.z = core.min.z - mesh->settings.height / 2;
  bounds.max.z = core.min.z + obstacle->height + mesh->settings.cell_height;
  return bounds;
}

static void add_line(cutter *c, const wits_obstacle *obstacle, wits_vec normal, double growth) {
  double farthest = -INFINITY;
  for (uint32_t i = 0; i < obstacle->corner_count; i++) {
    farthest = wits_greater(farthest, wits_vec_dot(normal, obstacle->corners[i]));
  }
  if (c->count < MOST_LINES) c->lines[c->count++] = (line){normal, farthest + growth};
}

// Rounds off the corner that follows the line with this normal.
static void add_bevels(cutter *c, const wits_obstacle *obstacle, wits_vec normal, double turn,
                       double growth) {
  int parts = growth > 0 ? (int)ceil(turn * ROUND_SIDES / (2 * WITS_PI) - 1e-6) : 0;
  for (int i = 1; i < parts; i++) {
    double angle = wits_atan2(normal.y, normal.x) + turn * i / parts;
    add_line(c, obstacle, (wits_vec){wits_cos(angle), wits_sin(angle), 0}, growth);
  }
}

static uint32_t find_normals(const wits_obstacle *obstacle, wits_vec *normals) {
  uint32_t count = obstacle->corner_count, found = 0;
  bool backwards = wits_winding(obstacle->corners, count) < 0;
  for (uint32_t i = 0; i < count; i++) {
    wits_vec a = obstacle->corners[backwards ? count - 1 - i : i];
    wits_vec b = obstacle->corners[(backwards ? 2 * count - 2 - i : i + 1) % count];
    double length = wits_flat_distance(a, b);
    if (length > 0) normals[found++] = (wits_vec){(b.y - a.y) / length, (a.x - b.x) / length, 0};
  }
  if (found == 0) normals[found++] = (wits_vec){1, 0, 0};
  return found;
}

static void make_cutter(cutter *c, const wits_mesh *mesh, const wits_obstacle *obstacle) {
  wits_vec normals[WITS_MAX_OBSTACLE_CORNERS];
  uint32_t count = find_normals(obstacle, normals);
  double growth = growth_of(mesh, obstacle);
  c->count = 0;
  for (uint32_t i = 0; i < count; i++) add_line(c, obstacle, normals[i], growth);
  for (uint32_t i = 0; i < count; i++) {
    wits_vec own = normals[i], next = normals[(i + 1) % count];
    double turn = fabs(wits_atan2(wits_turn((wits_vec){0}, own, next), wits_vec_dot(own, next)));
    add_bevels(c, obstacle, own, count == 1 ? 2 * WITS_PI : turn, growth);
  }
}

static void add_side(carver *c, wits_vec corner, uint32_t twin) {
  c->failed |= !WITS_PUSH(&c->mesh->allocator, c->pool, (wits_side){corner, twin, WITS_NO_NODE});
}

// A corner that is near the line counts as on it, which leaves no side too short to stitch.
static double beyond(const carver *c, line cut, uint32_t side) {
  double distance = wits_vec_dot(cut.normal, c->pool.items[side].corner) - cut.offset;
  return fabs(distance) <= 4 * c->mesh->fabric.seam ? 0 : distance;
}

static wits_vec crossing_of(const carver *c, line cut, uint32_t from, uint32_t to) {
  double a = beyond(c, cut, from), b = beyond(c, cut, to);
  wits_vec point = wits_between(c->pool.items[from].corner, c->pool.items[to].corner, a / (a - b));
  point.z = wits_shape_height(c->mesh->content.tiles.items[c->source.tile].shape, c->source.polygon,
                              point);
  return point;
}

// The part of a piece on one side of a line: beyond it for a `sense` of 1. It may have no sides.
static piece part_of(carver *c, piece whole, line cut, double sense) {
  piece part = {c->pool.count, 0, whole.obstacle};
  bool has_area = false;
  for (uint32_t side = whole.first; side < whole.end; side++) {
    uint32_t next = side + 1 < whole.end ? side + 1 : whole.first;
    double here = sense * beyond(c, cut, side), there = sense * beyond(c, cut, next);
    uint32_t twin = c->pool.items[side].twin;
    has_area |= here > 0;
    if (here >= 0)
      add_side(c, c->pool.items[side].corner, here == 0 && there < 0 ? WITS_NO_NODE : twin);
    if (here * there < 0)
      add_side(c, crossing_of(c, cut, side, next), here > 0 ? WITS_NO_NODE : twin);
  }
  part.end = has_area && !c->failed ? c->pool.count : part.first;
  return part;
}

static bool is_empty(piece p) {
  return p.end - p.first < 3;
}

static bool is_level_with(const carver *c, piece p, wits_bounds bounds) {
  wits_bounds own = wits_empty_bounds();
  for (uint32_t i = p.first; i < p.end; i++) wits_bounds_include(&own, c->pool.items[i].corner);
  return own.min.z <= bounds.max.z && own.max.z >= bounds.min.z;
}

static void keep(carver *c, piece p) {
  if (!is_empty(p)) c->failed |= !WITS_PUSH(&c->mesh->allocator, c->after, p);
}

static void cut_piece(carver *c, piece whole, const cutter *shape, uint32_t index) {
  const wits_obstacle *obstacle = &c->mesh->content.obstacles.items[index];
  uint32_t kept = c->after.count, pooled = c->pool.count;
  piece inside = whole;
  for (uint32_t i = 0; i < shape->count && !is_empty(inside); i++) {
    keep(c, part_of(c, inside, shape->lines[i], 1));
    inside = part_of(c, inside, shape->lines[i], -1);
  }
  if (is_empty(inside) || !is_level_with(c, inside, wits_obstacle_bounds(c->mesh, obstacle))) {
    c->after.count = kept;
    c->pool.count = pooled;
    keep(c, whole);
  } else if (!obstacle->terrain.wall) {
    keep(c, (piece){inside.first, inside.end, index});
  }
}

static void swap_pieces(carver *c) {
  pieces made = c->after;
  c->after = c->before;
  c->after.count = 0;
  c->before = made;
}

static void cut_pieces(carver *c, uint32_t index) {
  cutter shape;
  make_cutter(&shape, c->mesh, &c->mesh->content.obstacles.items[index]);
  for (uint32_t i = 0; i < c->before.count; i++) cut_piece(c, c->before.items[i], &shape, index);
  swap_pieces(c);
}

static wits_bounds obstacle_bounds(const void *body, uint32_t index) {
  const wits_mesh *mesh = body;
  return wits_obstacle_bounds(mesh, &mesh->content.obstacles.items[index]);
}

static void find_near(carver *c, wits_bounds polygon) {
  c->near.count = 0;
  wits_bins_scan scan = wits_bins_begin(&c->obstacles, polygon);
  for (uint32_t index = 0; wits_bins_next(&scan, &index) && !c->failed;) {
    if (!wits_bounds_overlap(polygon, obstacle_bounds(c->mesh, index))) continue;
    c->failed = !WITS_PUSH(&c->mesh->allocator, c->near, index);
    for (uint32_t *at = c->near.items + c->near.count;
         !c->failed && --at > c->near.items && at[-1] > index;) {
      at[0] = at[-1];
      at[-1] = index;
    }
  }
}

static bool add_face(carver *c, piece p) {
  wits_fabric *fabric = &c->mesh->fabric;
  const wits_allocator *allocator = &c->mesh->allocator;
  wits_face face = {fabric->sides.count, .end = fabric->sides.count + p.end - p.first};
  if (face.end >= WITS_LEAP_GATE / 2 || !WITS_RESERVE(allocator, fabric->sides, face.end))
    return false;
  for (uint32_t i = p.first; i < p.end; i++)
    fabric->sides.items[fabric->sides.count++] = c->pool.items[i];
  c->source.obstacle = p.obstacle;
  return WITS_PUSH(allocator, fabric->faces, face) &&
         WITS_PUSH(allocator, fabric->sources, c->source);
}

static void carve_polygon(carver *c, const wits_shape *shape) {
  uint32_t polygon = c->source.polygon;
  c->pool.count = 0;
  for (uint32_t i = shape->first_corners[polygon]; i < shape->first_corners[polygon + 1]; i++) {
    add_side(c, wits_shape_corner(shape, i),
             shape->corners.items[i] & 1 ? WITS_SEALED : WITS_NO_NODE);
  }
  keep(c, (piece){0, c->pool.count, WITS_NO_NODE});
  swap_pieces(c);
  if (c->mesh->content.obstacles.count) find_near(c, wits_shape_polygon_bounds(shape, polygon));
  for (uint32_t i = 0; i < c->near.count; i++) cut_pieces(c, c->near.items[i]);
  for (uint32_t i = 0; i < c->before.count && !c->failed; i++)
    c->failed = !add_face(c, c->before.items[i]);
}

bool wits_mesh_carve(wits_mesh *mesh) {
  const wits_allocator *allocator = &mesh->allocator;
  carver c = {.mesh = mesh};
  mesh->fabric.sides.count = mesh->fabric.faces.count = mesh->fabric.sources.count = 0;
  c.failed = !wits_bins_build(&c.obstacles, mesh->content.obstacles.count, obstacle_bounds, mesh,
                              allocator);
  for (uint32_t tile = 0; tile < mesh->content.tiles.count; tile++) {
    const wits_shape *shape = mesh->content.tiles.items[tile].shape;
    for (uint32_t polygon = 0; polygon < shape->polygon_count && !c.failed; polygon++) {
      c.source = (wits_source){tile, .polygon = polygon};
      carve_polygon(&c, shape);
    }
  }
  wits_bins_free(&c.obstacles, allocator);
  wits_free(allocator, c.near.items);
  wits_free(allocator, c.pool.items);
  wits_free(allocator, c.before.items);
  wits_free(allocator, c.after.items);
  return !c.failed;
}
