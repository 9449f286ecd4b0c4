#include <wits/formation.h>

#include "move/mover.h"

enum { MOST_ROUNDS = 32 };

static wits_vec custom_slot(const wits_formation *formation, uint32_t index) {
  if (index < formation->slot_count) return formation->slots[index];
  double rear = 0;
  for (uint32_t i = 0; i < formation->slot_count; i++)
    rear = wits_lesser(rear, formation->slots[i].x);
  return (wits_vec){rear - (index - formation->slot_count + 1), 0, 0};
}

static wits_vec circle_slot(uint32_t index, uint32_t count) {
  double radius = count > 6 ? 0.5 / wits_sin(WITS_PI / count) : 1;
  return wits_vec_scale(wits_heading(WITS_PI * (1 + 2.0 * index / count)), radius);
}

static wits_vec unit_slot(const wits_formation *formation, uint32_t index, uint32_t count) {
  uint32_t pair = index / 2;
  double rank = pair + 1, side = index % 2 ? 1 : -1;
  switch (formation->shape) {
  case WITS_LINE: return (wits_vec){0, side * rank, 0};
  case WITS_COLUMN: return (wits_vec){-1.0 - index, 0, 0};
  case WITS_WEDGE: return (wits_vec){-rank / WITS_SQRT2, side * rank / WITS_SQRT2, 0};
  case WITS_CIRCLE: return circle_slot(index, count);
  default: return custom_slot(formation, index);
  }
}

wits_vec wits_formation_slot(const wits_formation *formation, uint32_t index, uint32_t count) {
  return wits_vec_scale(unit_slot(formation, index, count), formation->spacing);
}

// Two would be better off swapped if the step from one to the other opposes that between their
// slots.
static bool swap_where_better(const wits_vec *places, const wits_vec *slots, uint32_t count,
                              uint32_t *assigned) {
  bool swapped = false;
  for (uint32_t a = 0; a < count; a++) {
    for (uint32_t b = a + 1; b < count; b++) {
      wits_vec between_slots = wits_vec_sub(slots[assigned[a]], slots[assigned[b]]);
      if (wits_vec_dot(wits_vec_sub(places[a], places[b]), between_slots) >= -1e-9) continue;
      uint32_t slot = assigned[a];
      assigned[a] = assigned[b];
      assigned[b] = slot;
      swapped = true;
    }
  }
  return swapped;
}

void wits_formation_assign(const wits_vec *places, const wits_vec *slots, uint32_t count,
                           uint32_t *assigned) {
  for (uint32_t i = 0; i < count; i++) assigned[i] = i;
  for (int round = 0; round < MOST_ROUNDS; round++) {
    if (!swap_where_better(places, slots, count, assigned)) return;
  }
}
