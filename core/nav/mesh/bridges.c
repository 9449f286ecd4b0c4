// Finds the sides that are the only way between two parts of a mesh (Tarjan, "A note on finding the
// bridges of a graph", 1974), in linear time. It takes every face as open and every leap as
// two-way, so what it finds holds for any filter.
#include "nav/mesh/mesh.h"

// A face on the stack of a depth-first walk.
typedef struct call {
  uint32_t face, cursor;
  uint32_t entry; // the face's own side by which it was entered, or WITS_NO_NODE
  uint32_t low;   // the least order that its subtree has another way to
} call;

typedef struct walk {
  wits_fabric *fabric;
  call *stack;
  uint32_t depth, next_order;
} walk;

// The faces across its sides and then at the far ends of its leaps, until there are none.
static bool next_neighbour(const wits_fabric *fabric, call *at, uint32_t *face, uint32_t *entry) {
  const wits_face *own = &fabric->faces.items[at->face];
  while (own->first + at->cursor < own->end) {
    uint32_t side = own->first + at->cursor++;
    *face = fabric->sides.items[side].across;
    *entry = fabric->sides.items[side].twin;
    if (*face != WITS_NO_NODE && side != at->entry) return true;
  }
  *entry = WITS_NO_NODE;
  uint32_t skipped = at->cursor++ - (own->end - own->first);
  for (int inward = 0; own->has_leaps && inward < 2; inward++) {
    wits_leaps leaps = wits_leaps_of(fabric, at->face, inward);
    if (skipped < leaps.end - leaps.next) {
      *face = fabric->leaps.items[leaps.next[skipped]].faces[!inward];
      return true;
    }
    skipped -= (uint32_t)(leaps.end - leaps.next);
  }
  return false;
}

static void enter(walk *w, uint32_t face, uint32_t entry) {
  w->fabric->faces.items[face].order = w->next_order;
  w->stack[w->depth++] = (call){face, 0, entry, w->next_order++};
}

static void leave(walk *w) {
  call done = w->stack[--w->depth];
  if (w->depth > 0 && done.low < w->stack[w->depth - 1].low) w->stack[w->depth - 1].low = done.low;
  uint32_t first = w->fabric->faces.items[done.face].order;
  if (done.entry == WITS_NO_NODE || done.low < first) return;
  wits_beyond *beyond = w->fabric->beyond.items;
  beyond[w->fabric->sides.items[done.entry].twin] = (wits_beyond){first, w->next_order - first};
  beyond[done.entry] = (wits_beyond){w->next_order, first - w->next_order};
}

static void walk_from(walk *w, uint32_t root) {
  enter(w, root, WITS_NO_NODE);
  while (w->depth > 0) {
    call *top = &w->stack[w->depth - 1];
    uint32_t face = 0, entry = 0;
    if (!next_neighbour(w->fabric, top, &face, &entry)) {
      leave(w);
    } else if (w->fabric->faces.items[face].order == WITS_NO_NODE) {
      enter(w, face, entry);
    } else if (w->fabric->faces.items[face].order < top->low) {
      top->low = w->fabric->faces.items[face].order;
    }
  }
}

bool wits_mesh_find_bridges(wits_mesh *mesh) {
  wits_fabric *fabric = &mesh->fabric;
  if (!WITS_RESERVE(&mesh->allocator, fabric->beyond, fabric->sides.count)) return false;
  walk w = {fabric, wits_allocate(&mesh->allocator, fabric->faces.count + 1, sizeof(call)), 0, 0};
  if (!w.stack) return false;
  for (uint32_t side = 0; side < fabric->sides.count; side++) {
    fabric->beyond.items[side] = (wits_beyond){0, 0};
  }
  for (uint32_t face = 0; face < fabric->faces.count; face++) {
    fabric->faces.items[face].order = WITS_NO_NODE;
  }
  for (uint32_t face = 0; face < fabric->faces.count; face++) {
    if (fabric->faces.items[face].order == WITS_NO_NODE) walk_from(&w, face);
  }
  wits_free(&mesh->allocator, w.stack);
  return true;
}
