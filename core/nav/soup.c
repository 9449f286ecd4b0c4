// A convex face becomes a fan of triangles. Any other has its ears clipped (Meisters, 1975).
#include "nav/soup.h"

#include <string.h>

#include "base/error.h"
#include "nav/convex.h"
#include "nav/faces.h"

typedef struct cutter {
  wits_soup *soup;
  uint32_t face, count;
  wits_vec *corners;
  wits_vec *flat; // the same, as seen from the face's front
  bool failed;
} cutter;

static void add_triangle(cutter *c, uint32_t a, uint32_t b, uint32_t d) {
  wits_triangle t = {{c->corners[a], c->corners[b], c->corners[d]}, c->face};
  wits_bounds bounds = wits_bounds_of(t.corners, 3);
  wits_vec extent = wits_vec_sub(bounds.max, bounds.min);
  if (wits_vec_length(wits_triangle_normal(t.corners)) <= 1e-12 * wits_vec_dot(extent, extent))
    return;
  c->failed |= !WITS_PUSH(&c->soup->allocator, c->soup->triangles, t);
}

static void flatten(cutter *c) {
  wits_vec normal = {0};
  for (uint32_t i = 2; i < c->count; i++) {
    normal = wits_vec_add(normal, wits_triangle_normal((wits_vec[]){
                                      c->corners[0], c->corners[i - 1], c->corners[i]}));
  }
  wits_vec aside = fabs(normal.z) > fabs(normal.x) ? (wits_vec){1, 0, 0} : (wits_vec){0, 0, 1};
  wits_vec across = wits_vec_cross(normal, aside), up = wits_vec_cross(normal, across);
  for (uint32_t i = 0; i < c->count; i++) {
    wits_vec offset = wits_vec_sub(c->corners[i], c->corners[0]);
    c->flat[i] = (wits_vec){wits_vec_dot(offset, across), wits_vec_dot(offset, up), 0};
  }
}

static bool is_ear(const cutter *c, wits_vec a, wits_vec b, wits_vec d) {
  if (wits_turn(a, b, d) < 0) return false;
  for (uint32_t i = 0; i < c->count; i++) {
    wits_vec p = c->flat[i];
    if (wits_turn(a, b, p) > 0 && wits_turn(b, d, p) > 0 && wits_turn(d, a, p) >= 0) return false;
  }
  return true;
}

// An outline that crosses itself may run out of ears, and what is left of it becomes a fan.
static void clip_ears(cutter *c) {
  for (uint32_t at = 0, misses = 0; c->count > 3 && misses < c->count; at %= c->count) {
    uint32_t before = (at + c->count - 1) % c->count, after = (at + 1) % c->count;
    if (!is_ear(c, c->flat[before], c->flat[at], c->flat[after])) {
      misses++;
      at++;
      continue;
    }
    add_triangle(c, before, at, after);
    size_t tail = (--c->count - at) * sizeof(wits_vec);
    memmove(c->corners + at, c->corners + at + 1, tail);
    memmove(c->flat + at, c->flat + at + 1, tail);
    misses = 0;
  }
}

static void cut_face(cutter *c) {
  uint32_t before = c->soup->triangles.count;
  if (c->count > 3) flatten(c);
  if (c->count > 3 && wits_find_dent(c->flat, c->count, 0) < c->count) clip_ears(c);
  for (uint32_t i = 2; i < c->count; i++) add_triangle(c, 0, i - 1, i);
  c->soup->skipped += c->soup->triangles.count == before;
}

static bool cut_faces(wits_soup *soup, const wits_faces *level) {
  wits_vec *room = wits_allocate(&soup->allocator, WITS_MAX_FACE_CORNERS, 2 * sizeof *room);
  if (!room) return false;
  cutter c = {soup, .corners = room, .flat = room + WITS_MAX_FACE_CORNERS};
  const uint32_t *corner = level->corners;
  for (; c.face < level->face_count && !c.failed; c.face++) {
    c.count = wits_face_size(level, c.face);
    for (uint32_t i = 0; i < c.count; i++) c.corners[i] = level->vertices[*corner++];
    cut_face(&c);
  }
  wits_free(&soup->allocator, room);
  return !c.failed;
}

static wits_bounds bounds_of_triangle(const void *soup, uint32_t index) {
  return wits_bounds_of(((const wits_soup *)soup)->triangles.items[index].corners, 3);
}

wits_result wits_soup_fill(wits_soup *soup, const wits_faces *level, wits_error *error) {
  WITS_TRY(wits_faces_check(level, "face", error));
  if (!cut_faces(soup, level) || !wits_bins_build(&soup->bins, soup->triangles.count,
                                                  bounds_of_triangle, soup, &soup->allocator)) {
    return WITS_FAIL_MEMORY(error);
  }
  if (soup->triangles.count > 0) return WITS_OK;
  return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "the level has no face with an area, of %u faces",
                   level->face_count);
}

void wits_soup_free(wits_soup *soup) {
  wits_free(&soup->allocator, soup->triangles.items);
  wits_bins_free(&soup->bins, &soup->allocator);
}

// The ends are on two sides of its plane, and the line passes all its edges on the same hand.
static bool lies_across(const wits_vec t[3], wits_vec from, wits_vec to) {
  wits_vec normal = wits_triangle_normal(t);
  double start = wits_vec_dot(normal, wits_vec_sub(from, t[0])),
         end = wits_vec_dot(normal, wits_vec_sub(to, t[0]));
  if (start * end > 0 || start == end) return false;
  for (int i = 0; i < 3; i++) {
    double hand = wits_vec_dot(wits_triangle_normal((wits_vec[]){from, t[i], t[(i + 1) % 3]}),
                               wits_vec_sub(to, from));
    if (hand * (end - start) < 0) return false;
  }
  return true;
}

bool wits_soup_blocks(const wits_soup *soup, wits_vec from, wits_vec to) {
  wits_bins_scan scan = wits_bins_begin(&soup->bins, wits_bounds_of((wits_vec[]){from, to}, 2));
  for (uint32_t index = 0; wits_bins_next(&scan, &index);) {
    if (lies_across(soup->triangles.items[index].corners, from, to)) return true;
  }
  return false;
}
