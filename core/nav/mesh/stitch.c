// Joins faces to their neighbours. Sides with the same ends are paired through a hash table. Those
// left over may still overlap in part, as at the border of two tiles; they are split where they do.
#include "base/hash.h"
#include "nav/mesh/mesh.h"

// A stretch of one side that lies along another. Contacts 2i and 2i + 1 are each other's.
typedef struct contact {
  double from, to;  // distances along the side
  wits_vec ends[2]; // in the side's direction
  uint32_t next;    // the side's next contact
  wits_corner made; // the side that it becomes
} contact;

typedef struct loose_side {
  wits_corner at;
  wits_vec ends[2];
  double length;
  uint32_t first_contact;
} loose_side;

typedef struct stitcher {
  wits_mesh *mesh;
  wits_fabric *fabric;
  WITS_ARRAY(loose_side) loose; // in the order of the sides
  WITS_ARRAY(contact) contacts;
  wits_bins bins;
  wits_sides split;
  uint32_t *moved; // where each side is in `split`
} stitcher;

static uint64_t hash_of_end(wits_vec end) {
  return wits_mix(wits_hash_word(wits_mix(wits_bits_of(end.x)), wits_bits_of(end.y)));
}

static bool coincide(const wits_fabric *fabric, wits_vec a, wits_vec b) {
  return a.x == b.x && a.y == b.y && fabs(a.z - b.z) <= fabric->step;
}

static void join(wits_side *sides, wits_corner a, wits_corner b) {
  sides[a.side] = (wits_side){sides[a.side].corner, b.side, b.face};
  sides[b.side] = (wits_side){sides[b.side].corner, a.side, a.face};
}

// The table holds each side that has yet to find its twin, with its number plus 1.
static void pair_side(wits_fabric *fabric, wits_corner *table, size_t mask, wits_corner own) {
  wits_side *sides = fabric->sides.items;
  wits_vec from = sides[own.side].corner;
  wits_vec to = wits_side_end(fabric, &fabric->faces.items[own.face], own.side);
  size_t slot = (hash_of_end(from) + hash_of_end(to)) & mask;
  for (; table[slot].side; slot = (slot + 1) & mask) {
    wits_corner other = {table[slot].face, table[slot].side - 1};
    if (sides[other.side].twin != WITS_NO_NODE || !coincide(fabric, sides[other.side].corner, to))
      continue;
    if (!coincide(fabric, wits_side_end(fabric, &fabric->faces.items[other.face], other.side),
                  from))
      continue;
    join(sides, own, other);
    return;
  }
  table[slot] = (wits_corner){own.face, own.side + 1};
}

static bool pair_equal_sides(wits_fabric *fabric, const wits_allocator *allocator) {
  size_t size = 1;
  while (size <= fabric->sides.count + (size_t)fabric->sides.count / 4) size *= 2;
  wits_corner *table = wits_allocate(allocator, size, sizeof *table);
  if (!table) return false;
  for (uint32_t face = 0; face < fabric->faces.count; face++) {
    for (uint32_t side = fabric->faces.items[face].first; side < fabric->faces.items[face].end;
         side++) {
      if (fabric->sides.items[side].twin == WITS_NO_NODE)
        pair_side(fabric, table, size - 1, (wits_corner){face, side});
    }
  }
  wits_free(allocator, table);
  return true;
}

static bool list_loose_sides(stitcher *s) {
  const wits_fabric *fabric = s->fabric;
  for (uint32_t index = 0; index < fabric->faces.count; index++) {
    const wits_face *face = &fabric->faces.items[index];
    for (uint32_t side = face->first; side < face->end; side++) {
      if (fabric->sides.items[side].twin != WITS_NO_NODE) continue;
      wits_vec from = fabric->sides.items[side].corner, to = wits_side_end(fabric, face, side);
      loose_side loose = {{index, side}, {from, to}, wits_flat_distance(from, to), WITS_NO_NODE};
      if (loose.length > fabric->seam && !WITS_PUSH(&s->mesh->allocator, s->loose, loose))
        return false;
    }
  }
  return true;
}

static wits_bounds loose_bounds(const void *context, uint32_t index) {
  const stitcher *s = context;
  return wits_bounds_grow(wits_bounds_of(s->loose.items[index].ends, 2), s->fabric->seam);
}

// The part of `own` that `other` lies beside. An end that is inside `own` is the other's corner.
static contact overlap_on(const loose_side *own, const loose_side *other) {
  contact c = {.from = 0, .to = own->length, .ends = {own->ends[0], own->ends[1]}};
  for (int end = 0; end < 2; end++) {
    wits_vec corner = other->ends[!end];
    double along = wits_along(own->ends[0], own->ends[1], corner) / own->length;
    if (end ? along >= c.to : along <= c.from) continue;
    *(end ? &c.to : &c.from) = along;
    c.ends[end] = corner;
  }
  return c;
}

static bool lies_along(const stitcher *s, const loose_side *side, const contact *c) {
  double seam = s->fabric->seam;
  return c->to - c->from > seam &&
         wits_gap_to_segment(c->ends[0], side->ends[0], side->ends[1]) <= seam * seam &&
         wits_gap_to_segment(c->ends[1], side->ends[0], side->ends[1]) <= seam * seam;
}

// The link in the side's list at which the contact belongs, or NULL if that stretch is taken.
static uint32_t *room_for(stitcher *s, loose_side *side, const contact *c) {
  uint32_t *link = &side->first_contact;
  double seam = s->fabric->seam;
  while (*link != WITS_NO_NODE && s->contacts.items[*link].to <= c->from + seam) {
    link = &s->contacts.items[*link].next;
  }
  return *link == WITS_NO_NODE || s->contacts.items[*link].from >= c->to - seam ? link : NULL;
}

static bool are_level(const stitcher *s, loose_side *const pair[2], const contact *c) {
  wits_vec middle = wits_between(c->ends[0], c->ends[1], 0.5);
  return fabs(wits_face_height(s->mesh, pair[0]->at.face, middle) -
              wits_face_height(s->mesh, pair[1]->at.face, middle)) <= s->fabric->step;
}

// There is room for two more contacts.
static void try_contact(stitcher *s, loose_side *const pair[2]) {
  contact both[2];
  uint32_t *links[2];
  for (int i = 0; i < 2; i++) {
    both[i] = overlap_on(pair[i], pair[!i]);
    if (!lies_along(s, pair[0], &both[i]) || !lies_along(s, pair[1], &both[i])) return;
    if (!(links[i] = room_for(s, pair[i], &both[i]))) return;
  }
  if (pair[0]->at.face == pair[1]->at.face || !are_level(s, pair, both)) return;
  for (int i = 0; i < 2; i++) {
    both[i].next = *links[i];
    *links[i] = s->contacts.count;
    s->contacts.items[s->contacts.count++] = both[i];
  }
}

static bool find_contacts(stitcher *s) {
  const wits_allocator *allocator = &s->mesh->allocator;
  if (!wits_bins_build(&s->bins, s->loose.count, loose_bounds, s, allocator)) return false;
  for (uint32_t own = 0; own < s->loose.count; own++) {
    wits_bins_scan scan = wits_bins_begin(&s->bins, loose_bounds(s, own));
    for (uint32_t other = 0; wits_bins_next(&scan, &other);) {
      if (!WITS_RESERVE(allocator, s->contacts, (size_t)s->contacts.count + 2)) return false;
      if (other > own)
        try_contact(s, (loose_side *[]){&s->loose.items[own], &s->loose.items[other]});
    }
  }
  return true;
}

static void start_side(stitcher *s, uint32_t face, wits_vec corner) {
  corner.z = wits_face_height(s->mesh, face, corner);
  s->split.items[s->split.count++] = (wits_side){corner, WITS_NO_NODE, WITS_NO_NODE};
}

// Its first part is in `split` already.
static void split_side(stitcher *s, const loose_side *side) {
  double reached = 0, seam = s->fabric->seam;
  for (uint32_t index = side->first_contact; index != WITS_NO_NODE;) {
    contact *c = &s->contacts.items[index];
    if (c->from > reached + seam) start_side(s, side->at.face, c->ends[0]);
    c->made = (wits_corner){side->at.face, s->split.count - 1};
    reached = c->to;
    index = c->next;
    if (index != WITS_NO_NODE || reached < side->length - seam)
      start_side(s, side->at.face, c->ends[1]);
  }
}

static void split_faces(stitcher *s) {
  uint32_t loose = 0;
  for (uint32_t index = 0; index < s->fabric->faces.count; index++) {
    wits_face *face = &s->fabric->faces.items[index];
    for (uint32_t side = face->first; side < face->end; side++) {
      s->moved[side] = s->split.count;
      s->split.items[s->split.count++] = s->fabric->sides.items[side];
      if (loose < s->loose.count && s->loose.items[loose].at.side == side)
        split_side(s, &s->loose.items[loose++]);
    }
    face->first = s->moved[face->first];
    face->end = s->split.count;
  }
}

// Searches take the corners round a vertex to be one point, as seen from above.
static void weld(wits_fabric *fabric, wits_corner first) {
  wits_side *sides = fabric->sides.items;
  for (int clockwise = 0; clockwise < 2; clockwise++) {
    for (wits_corner at = first;
         sides[wits_corner_exit(fabric, at, clockwise)].across != WITS_NO_NODE;) {
      at = wits_corner_turn(fabric, at, clockwise);
      if (at.side == first.side) return;
      sides[at.side].corner.x = sides[first.side].corner.x;
      sides[at.side].corner.y = sides[first.side].corner.y;
    }
  }
}

static bool join_contacts(stitcher *s) {
  wits_sides old = s->fabric->sides;
  s->moved = wits_allocate(&s->mesh->allocator, old.count, sizeof *s->moved);
  if (!s->moved ||
      !WITS_RESERVE(&s->mesh->allocator, s->split, old.count + 2 * (size_t)s->contacts.count)) {
    return false;
  }
  split_faces(s);
  wits_side *sides = s->split.items;
  for (uint32_t i = 0; i < s->split.count; i++) {
    if (sides[i].across != WITS_NO_NODE) sides[i].twin = s->moved[sides[i].twin];
  }
  s->fabric->sides = s->split;
  s->split = old;
  const contact *contacts = s->contacts.items;
  for (uint32_t i = 0; i < s->contacts.count; i += 2)
    join(sides, contacts[i].made, contacts[i + 1].made);
  for (uint32_t i = 0; i < s->contacts.count; i++) weld(s->fabric, contacts[i].made);
  return true;
}

bool wits_mesh_stitch(wits_mesh *mesh) {
  const wits_allocator *allocator = &mesh->allocator;
  stitcher s = {mesh, .fabric = &mesh->fabric};
  bool done = pair_equal_sides(s.fabric, allocator) && list_loose_sides(&s) && find_contacts(&s) &&
              (s.contacts.count == 0 || join_contacts(&s));
  wits_free(allocator, s.loose.items);
  wits_free(allocator, s.contacts.items);
  wits_bins_free(&s.bins, allocator);
  wits_free(allocator, s.split.items);
  wits_free(allocator, s.moved);
  return done;
}
