// When many are sent to one place, the first gets there and the others settle round it: each stops
// once it is held up beside one that has settled nearer. They stay settled only while that holds,
// so when those in front leave, those behind move up.
#include "nav/plane.h"
#include "nodes/movement.h"

// Seconds held up. The first is too short for it to have begun to insist, and by the second anyone
// who could make way has.
static const double SETTLE_AFTER = 0.25, ACCEPT_AFTER = 1.5;
// In its own radii: the gap between two bodies within which it settles, and stays settled.
// The first grows as it is held up.
static const double BESIDE = 0.5, STILL_BESIDE = 3;
// It first tries to get further in, unless others cover so much of the ground ahead. What it asks
// falls to nothing over these seconds, since a queue in a corridor never covers much.
static const double PACKED = 0.5, PACK_FOR = 4;
static const double LARGEST_OTHER = 4; // the same, for the radius of one that it looks for

typedef struct throng {
  const wits_movement *movement;
  const wits_agents *agents;
  uint32_t row;
  double range;
  double cover; // the sum of the squares of radii
} throng;

static bool has_settled_for(const wits_motion *motion, wits_vec goal, double radius) {
  return motion && motion->settled && wits_vec_distance(motion->query.to, goal) <= radius;
}

static bool keeps_it_out(void *context, uint32_t other) {
  const throng *t = context;
  const wits_agents *agents = t->agents;
  const wits_motion *own = agents->motions[t->row];
  wits_vec goal = t->movement->target_position, position = t->movement->position;
  wits_vec at = agents->positions[other];
  double radius = agents->radii[t->row], touch = radius + agents->radii[other];
  if (other == t->row || agents->dead[other]) return false;
  double beside =
      touch + radius * (own->settled ? STILL_BESIDE : BESIDE * wits_lesser(1 + own->stalled, 5));
  if (wits_vec_distance(position, at) > beside) return false;
  double own_gap = wits_flat_distance(position, goal), gap = wits_flat_distance(at, goal);
  bool stands_on_it =
      gap + t->range < touch && wits_vec_equal(agents->velocities[other], (wits_vec){0});
  bool counts = has_settled_for(agents->motions[other], goal, radius)
                    ? gap < own_gap || (own->settled && own_gap <= t->range + beside)
                    : stands_on_it && (own->settled || own->stalled >= ACCEPT_AFTER);
  return counts && (!t->movement->map || wits_map_line_clear(t->movement->map, NULL, position, at));
}

// It accepts none, and so is shown all.
static bool add_cover(void *context, uint32_t other) {
  throng *t = context;
  double radius = t->agents->radii[other];
  if (other != t->row && !t->agents->dead[other]) t->cover += radius * radius;
  return false;
}

// How much of the ground that is nearer to the goal others stand on.
static double density_ahead(throng *t) {
  wits_vec goal = t->movement->target_position;
  double gap = wits_vec_distance(t->movement->position, goal);
  wits_neighbours_nearest(&t->movement->world->neighbours, goal, gap, add_cover, t);
  return t->cover / (gap * gap - t->range * t->range);
}

bool wits_movement_is_crowded_out(const wits_movement *movement, double range) {
  wits_world *world = movement->world;
  throng t = {movement, &world->state.agents, movement->run->mind->row, range, 0};
  const wits_motion *motion = t.agents->motions[t.row];
  double radius = t.agents->radii[t.row];
  bool is_held_up = movement->own->order && motion->order == movement->own->order &&
                    motion->stalled >= SETTLE_AFTER;
  if (movement->target.type == WITS_AGENT) return false;
  if (!is_held_up && !has_settled_for(motion, movement->target_position, radius)) return false;
  double reach = radius * (1 + STILL_BESIDE + LARGEST_OTHER);
  if (wits_world_index_agents(world, NULL) != WITS_OK) return false;
  uint32_t other =
      wits_neighbours_nearest(&world->neighbours, movement->position, reach, keeps_it_out, &t);
  if (other == WITS_NO_NEIGHBOUR) return false;
  bool may_get_in =
      !motion->settled && t.agents->motions[other] && t.agents->motions[other]->settled;
  return !may_get_in || density_ahead(&t) >= PACKED * (1 - motion->stalled / PACK_FOR);
}
