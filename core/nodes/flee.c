// act.flee: gets a distance away from a threat. It runs straight away where it can. Otherwise it
// takes the best of the places that it can go straight to and of those that a short search finds.
#include "base/numerics.h"
#include "base/vec.h"
#include "nav/guide.h"
#include "nodes/movement.h"

enum { DIRECTIONS = 16, HALVINGS = 4 };

static const double DEFAULT_DISTANCE = 10;
static const double LONGEST_DASH = 1000, LEAST_LOOK_AHEAD = 4;
static const double LEAST_GAIN = 0.25; // in distance from the threat, for a move to be worth it
static const double SECONDS_ON_COURSE = 0.25, SECONDS_CORNERED = 0.5; // between two looks

typedef struct flight {
  const wits_movement *movement;
  wits_map *map;
  wits_escape escape;
  wits_vec away; // a unit vector
  double dash;   // how far it looks in a straight line
  wits_refuge best;
} flight;

static void consider(flight *plan, wits_refuge refuge) {
  if (refuge.distance > plan->best.distance) plan->best = refuge;
}

static bool is_safe(const flight *plan) {
  return plan->best.distance >= plan->escape.wanted;
}

static void look_along(flight *plan, double turn) {
  double sine = wits_sin(turn);
  double cosine = wits_cos(turn);
  wits_vec away = plan->away;
  wits_vec direction = {away.x * cosine - away.y * sine, away.x * sine + away.y * cosine, 0};
  const wits_escape *escape = &plan->escape;
  for (int i = 0; i <= HALVINGS; i++) {
    wits_vec place = wits_vec_add(escape->from, wits_vec_scale(direction, plan->dash / (1 << i)));
    if (plan->map && !wits_map_has_room(plan->map, &escape->filter, escape->from, place)) continue;
    consider(plan, (wits_refuge){place, wits_vec_distance(place, escape->threat)});
    return;
  }
}

// Straight away first, then further and further to each side, as far as square to the threat.
static void look_around(flight *plan) {
  look_along(plan, 0);
  for (int i = 1; i <= DIRECTIONS / 4 && !is_safe(plan); i++) {
    look_along(plan, 2 * WITS_PI * i / DIRECTIONS);
    look_along(plan, -2 * WITS_PI * i / DIRECTIONS);
  }
}

static void look_round_corners(flight *plan) {
  wits_search *search = plan->movement->world->searches[WITS_DECIDING_LANE];
  wits_refuge refuge;
  if (wits_search_escape(search, plan->map, &plan->escape, &refuge)) consider(plan, refuge);
}

static wits_vec away_from_threat(const wits_movement *movement) {
  wits_vec away = wits_vec_sub(movement->position, movement->target_position);
  away.z = 0;
  double length = wits_vec_length(away);
  if (length > WITS_ARRIVED) return wits_vec_divide(away, length);
  double angle = wits_random_unit(&movement->run->mind->random) * 2 * WITS_PI;
  return (wits_vec){wits_cos(angle), wits_sin(angle), 0};
}

static bool find_refuge(const wits_movement *movement, double distance, double wanted,
                        wits_vec *heading) {
  wanted = fmin(wanted, distance + LONGEST_DASH);
  double bar = distance + fmin(LEAST_GAIN, (wanted - distance) / 2);
  double look_ahead = fmax(LEAST_LOOK_AHEAD, 2 * wits_movement_stride(movement));
  flight plan = {.movement = movement,
                 .map = movement->map,
                 .escape = {movement->position, movement->target_position, wanted, look_ahead,
                            wits_movement_filter(movement)},
                 .away = away_from_threat(movement),
                 .dash = wanted - distance + 1,
                 .best = {movement->position, bar}};
  if (!plan.map || !wits_map_keeps_to_links(plan.map, &plan.escape.filter)) look_around(&plan);
  if (plan.map && !is_safe(&plan)) look_round_corners(&plan);
  *heading = plan.best.heading;
  return plan.best.distance > bar;
}

static bool is_time_to_look(const wits_movement *movement) {
  const wits_runtime *runtime = movement->run->runtime;
  const wits_movement_state *own = movement->own;
  if (movement->motion->crossing.stage) return false;
  if (!wits_movement_has_plan(movement)) return true;
  int64_t since = runtime->tick - own->looked_at;
  if (own->cornered) return since >= wits_runtime_ticks(runtime, SECONDS_CORNERED);
  const wits_motion *motion = movement->motion;
  if (!wits_motion_is_under_way(motion)) return true;
  return since >= wits_runtime_ticks(runtime, SECONDS_ON_COURSE) && !motion->request &&
         !wits_motion_is_astray(movement->world, movement->run->mind->row);
}

static wits_status look_for_a_way(wits_movement *movement, double distance, double wanted) {
  wits_filter filter = wits_movement_filter(movement);
  wits_move_error error = wits_motion_footing(movement->world, movement->run->mind->row, &filter);
  if (error) return wits_movement_end(movement, error);
  movement->position = wits_motion_origin(movement->world, movement->run->mind->row, &filter);
  wits_vec heading;
  bool found = find_refuge(movement, distance, wanted, &heading);
  if (!found && movement->options->give_up) return wits_movement_end(movement, WITS_MOVE_CORNERED);
  movement->own->looked_at = movement->run->runtime->tick;
  movement->own->cornered = !found;
  if (found) {
    wits_movement_head_for(movement, heading, 0);
  } else {
    wits_movement_stand(movement);
  }
  return WITS_RUNNING;
}

static wits_status tick(wits_run *run, const wits_node *node, bool starting) {
  (void)starting;
  wits_movement movement;
  wits_status status = wits_movement_begin(&movement, run, node);
  if (status != WITS_RUNNING) return status;
  double wanted = isnan(movement.range) ? DEFAULT_DISTANCE : movement.range;
  double distance = wits_vec_distance(movement.position, movement.target_position);
  if (distance >= wanted) return wits_movement_end(&movement, WITS_MOVE_FINE);
  status = wits_movement_take_charge(&movement);
  if (status == WITS_RUNNING) status = wits_movement_check_search(&movement);
  if (status != WITS_RUNNING || !is_time_to_look(&movement)) return status;
  return look_for_a_way(&movement, distance, wanted);
}

const wits_kind wits_flee_kind = {.name = "act.flee", WITS_MOVEMENT, .tick = tick};
