// act.wander: strolls from one random place to the next, for ever.
#include "base/numerics.h"
#include "base/vec.h"
#include "nav/guide.h"
#include "nodes/movement.h"

enum { DRAWS = 4, WIDENINGS = 12 };

static const double DEFAULT_RADIUS = 6, LARGEST_RADIUS = 1e9;
static const double GIVE_UP_AFTER = 1.5; // seconds held up: any other place is as good

typedef struct stroll {
  const wits_movement *movement;
  wits_map *map;
  wits_filter filter;
  wits_random *random;
  wits_vec centre;
  double radius;
} stroll;

static wits_vec draw_in_the_open(const stroll *s) {
  double angle = wits_random_unit(s->random) * 2 * WITS_PI;
  double reach = sqrt(wits_random_unit(s->random)) * s->radius;
  return wits_vec_add(s->centre, (wits_vec){wits_cos(angle) * reach, wits_sin(angle) * reach, 0});
}

static bool is_elsewhere(const stroll *s, wits_vec place) {
  return !wits_vec_equal(place, s->movement->position);
}

// It prefers a place in sight: one behind a wall may be a long walk away.
static wits_vec draw_node(const stroll *s, double radius) {
  wits_vec place = s->centre;
  for (int i = 0; i < DRAWS; i++) {
    wits_map_random_point(s->map, &s->filter, &s->centre, radius, s->random, &place);
    if (is_elsewhere(s, place) && wits_map_line_clear(s->map, &s->filter, s->centre, place)) break;
  }
  return place;
}

// Waypoints may lie farther apart than the radius. Only an agent with no `around` goes beyond it.
static wits_vec draw_on_links(const stroll *s) {
  wits_vec place = draw_node(s, s->radius);
  int widenings = s->movement->options->target ? 0 : WIDENINGS;
  for (int i = 1; i <= widenings && !is_elsewhere(s, place); i++) {
    place = draw_node(s, s->radius * (1 << i));
  }
  return place;
}

static wits_vec draw_on_the_floor(const stroll *s) {
  for (int i = 0; i < DRAWS; i++) {
    wits_vec place = draw_in_the_open(s);
    if (wits_map_has_room(s->map, &s->filter, s->centre, place)) return place;
  }
  return draw_node(s, s->radius);
}

static wits_move_error draw_on_the_map(stroll *s, wits_vec *place) {
  const wits_movement *movement = s->movement;
  wits_move_error error =
      wits_motion_footing(movement->world, movement->run->mind->row, &s->filter);
  if (error) return error;
  wits_map_nearest(s->map, &s->filter, s->centre, &s->centre);
  wits_vec origin = wits_motion_origin(movement->world, movement->run->mind->row, &s->filter);
  if (!wits_map_connected(s->map, &s->filter, origin, s->centre)) {
    return WITS_MOVE_UNREACHABLE;
  }
  *place = wits_map_keeps_to_links(s->map, &s->filter) ? draw_on_links(s) : draw_on_the_floor(s);
  return WITS_MOVE_FINE;
}

static wits_status choose_place(wits_movement *movement) {
  double range = movement->range;
  stroll s = {.movement = movement,
              .map = movement->map,
              .filter = wits_movement_filter(movement),
              .random = &movement->run->mind->random,
              .centre = movement->options->target ? movement->target_position : movement->position,
              .radius = isnan(range) ? DEFAULT_RADIUS : fmin(fmax(range, 0), LARGEST_RADIUS)};
  wits_vec place = s.map ? s.centre : draw_in_the_open(&s);
  wits_move_error error = s.map ? draw_on_the_map(&s, &place) : WITS_MOVE_FINE;
  if (error) return wits_movement_end(movement, error);
  wits_movement_head_for(movement, place, 0);
  return WITS_RUNNING;
}

static wits_status tick(wits_run *run, const wits_node *node, bool starting) {
  (void)starting;
  wits_movement movement;
  wits_status status = wits_movement_begin(&movement, run, node);
  if (status == WITS_RUNNING) status = wits_movement_take_charge(&movement);
  if (status == WITS_RUNNING) status = wits_movement_check_search(&movement);
  if (status != WITS_RUNNING) return status;
  const wits_motion *motion = movement.motion;
  bool is_strolling = wits_movement_has_plan(&movement) && wits_motion_is_under_way(motion) &&
                      motion->stalled < GIVE_UP_AFTER;
  return is_strolling || wits_motion_is_astray(movement.world, run->mind->row)
             ? WITS_RUNNING
             : choose_place(&movement);
}

const wits_kind wits_wander_kind = {.name = "act.wander", WITS_MOVEMENT, .tick = tick};
