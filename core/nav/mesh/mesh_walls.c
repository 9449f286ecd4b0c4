// The walls of a mesh near a point, found by spreading over the floor: those of other floors, and
// those that only a detour would lead to, are never met.
#include "nav/mesh/mesh.h"
#include "nav/walls.h"

enum { MOST_FACES = 128 };

typedef struct spread {
  uint32_t faces[MOST_FACES], count;
} spread;

static void include(spread *s, uint32_t face) {
  for (uint32_t i = 0; i < s->count; i++) {
    if (s->faces[i] == face) return;
  }
  if (s->count < MOST_FACES) s->faces[s->count++] = face;
}

void wits_mesh_walls(const wits_view *view, uint32_t face, wits_wall_list *list) {
  const wits_fabric *fabric = wits_view_fabric(view);
  const wits_side *sides = fabric->sides.items;
  double most = list->reach * list->reach;
  spread s; // too large to clear
  s.count = 0;
  include(&s, face);
  for (uint32_t i = 0; i < s.count; i++) {
    const wits_face *at = &fabric->faces.items[s.faces[i]];
    for (uint32_t to = at->first, from = at->end - 1; to < at->end; from = to++) {
      wits_vec a = sides[from].corner, b = sides[to].corner;
      double turn = wits_turn(a, b, list->point);
      if (turn * turn > most * wits_flat_distance_squared(a, b)) continue;
      if (!wits_face_is_open(view, sides[from].across)) {
        wits_wall_list_offer(list, a, b);
      } else if (wits_gap_to_segment(list->point, a, b) <= most) {
        include(&s, sides[from].across);
      }
    }
  }
}
