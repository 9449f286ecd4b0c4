// Formations: where each follower stands, as seen by the leader, who is at the origin and faces
// along x.
#ifndef WITS_FORMATION_H
#define WITS_FORMATION_H

#include <wits/base.h>

// Saves store these numbers.
typedef enum wits_formation_shape {
  WITS_LINE,   // abreast, to each side in turn
  WITS_COLUMN, // one behind the other
  WITS_WEDGE,  // with the leader at its tip
  WITS_CIRCLE, // round the leader
  WITS_CUSTOM, // the given slots, and then a column behind the last of them
} wits_formation_shape;

typedef struct wits_formation {
  wits_formation_shape shape;
  double spacing; // between neighbours; for custom slots, their scale
  const wits_vec *slots;
  uint32_t slot_count;
} wits_formation;

// Slot `index` of `count`. Fewer followers fill the first slots, so the ranks close after a loss.
WITS_API wits_vec wits_formation_slot(const wits_formation *formation, uint32_t index,
                                      uint32_t count);
// Gives each of `count` places one of as many slots, such that no swap between two would shorten
// the sum of the squares of their ways. So no two ways cross head on. O(count^2).
WITS_API void wits_formation_assign(const wits_vec *places, const wits_vec *slots, uint32_t count,
                                    uint32_t *assigned);

#endif
