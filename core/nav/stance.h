// One agent on a map, for the length of a step. Worker threads may take a stance once the map has
// accepted its filter, and until the next edit.
#ifndef WITS_NAV_STANCE_H
#define WITS_NAV_STANCE_H

#include "nav/kind.h"

// In place of a node that has yet to be looked up.
#define WITS_UNKNOWN_NODE (WITS_NO_NODE - 1)

typedef struct wits_stance {
  wits_view view;
  wits_vec position;
  uint32_t node;    // WITS_NO_NODE off the floor
  double clearance; // that its centre keeps from the view's walls
} wits_stance;

// False if the map does not accept the filter.
bool wits_stance_take(wits_stance *stance, wits_map *map, const wits_filter *filter,
                      wits_vec position, uint32_t node);

// As wits_map_walls and wits_map_slide.
uint32_t wits_stance_walls(const wits_stance *stance, double reach, wits_wall *walls);
wits_vec wits_stance_slide(const wits_stance *stance, wits_vec to);
// For a line that is known to be clear: its end, on the floor.
wits_vec wits_stance_tread(const wits_stance *stance, wits_vec to);
// Whether its centre could go straight there, however its body might brush the walls.
bool wits_stance_glimpses(const wits_stance *stance, wits_vec to);

static inline bool wits_stance_sees(const wits_stance *stance, wits_vec to) {
  return stance->view.kind->line_clear(&stance->view, stance->position, to);
}

// The factor on its speed.
static inline double wits_stance_pace(const wits_stance *stance) {
  const wits_view *view = &stance->view;
  return view->kind->pace && stance->node != WITS_NO_NODE ? view->kind->pace(view, stance->node)
                                                          : 1;
}

// The link that a leg takes, or NULL if it is walked.
static inline const wits_mesh_link *wits_stance_link(const wits_stance *stance,
                                                     const wits_vec leg[2]) {
  const wits_view *view = &stance->view;
  return view->kind->leaps ? view->kind->leaps(view, leg[0], leg[1]) : NULL;
}

#endif
