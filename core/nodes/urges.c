#include "nodes/urges.h"

#include "base/numerics.h"
#include "nav/plane.h"
#include "world/body.h"

enum { MOST_POINTS = 1 << 16 };

#define TOUCHING (-1.0) // as a default: both radii for an agent, and nothing for a place
#define NO_END WITS_LARGEST_SETTING

typedef struct config {
  const wits_expr *target, *points, *weight;
  const wits_expr *first, *second; // its settings, as wits_urge_kind has them
  bool loop;
} config;

static const wits_option OPTIONS[] = {WITS_OPTION(config, target, WATCHED, OPTIONAL),
                                      WITS_OPTION(config, points, EXPR, OPTIONAL),
                                      WITS_OPTION(config, weight, EXPR, OPTIONAL),
                                      WITS_OPTION(config, first, EXPR, OPTIONAL),
                                      WITS_OPTION(config, second, EXPR, OPTIONAL),
                                      WITS_OPTION(config, loop, FLAG, OPTIONAL),
                                      {0}};

typedef struct behavior {
  wits_kind kind; // first, so that a node's kind leads back to this
  wits_urge_kind urge;
  double defaults[2];
} behavior;

static void explain(const wits_run *run, const wits_node *node, wits_buffer *text);

#define BEHAVIOR(word, urge_kind, first, second)                                                   \
  {                                                                                                \
    {"steer." word,                                                                                \
     WITS_ROLE_STEERING,                                                                           \
     .parts = WITS_URGE_##urge_kind <= WITS_URGE_PRIORITY ? WITS_ACCEPTS(STEERING) : 0,            \
     WITS_CONFIG(config, OPTIONS),                                                                 \
     .note_size = sizeof(wits_move_error),                                                         \
     .explain = explain},                                                                          \
        WITS_URGE_##urge_kind, {                                                                   \
      first, second                                                                                \
    }                                                                                              \
  }

static const behavior BEHAVIORS[] = {
    BEHAVIOR("blend", BLEND, 0, 0),
    BEHAVIOR("priority", PRIORITY, 0, 0),
    BEHAVIOR("seek", SEEK, TOUCHING, 0),
    BEHAVIOR("flee", FLEE, NO_END, 0),
    BEHAVIOR("arrive", ARRIVE, TOUCHING, 1),
    BEHAVIOR("depart", DEPART, 10, 1),
    BEHAVIOR("pursue", PURSUE, TOUCHING, 3),
    BEHAVIOR("evade", EVADE, NO_END, 1),
    BEHAVIOR("wander", WANDER, WITS_PI / 2, 1),
    BEHAVIOR("match_velocity", MATCH, 0, 0),
    BEHAVIOR("custom", MATCH, 0, 0),
    BEHAVIOR("align", ALIGN, 0, 0),
    BEHAVIOR("face", FACE, 0, 0),
    BEHAVIOR("look_where_going", LOOK, 0, 0),
    BEHAVIOR("follow_path", PATH, 1, 0),
    BEHAVIOR("follow_lane", LANE, 1, 0),
    BEHAVIOR("follow_flow", FLOW, TOUCHING, 1),
    BEHAVIOR("avoid_obstacles", AVOID_OBSTACLES, 0.75, 0),
    BEHAVIOR("avoid_walls", AVOID_WALLS, 1, 0),
    BEHAVIOR("separation", SEPARATION, 2, 0),
    BEHAVIOR("cohesion", COHESION, 5, 0),
    BEHAVIOR("alignment", ALIGNMENT, 5, 0),
    BEHAVIOR("formation", FORMATION, 1.5, WITS_WEDGE),
};

wits_result wits_add_steering_kinds(wits_runtime *runtime, wits_error *error) {
  for (size_t i = 0; i < WITS_COUNT(BEHAVIORS); i++) {
    WITS_TRY(
        wits_runtime_add_kinds(runtime, (const wits_kind *[]){&BEHAVIORS[i].kind, NULL}, error));
  }
  return WITS_OK;
}

// One part being read.
typedef struct reading {
  wits_run *run;
  const config *options;
  const behavior *behavior;
  wits_steering *steering;
  uint32_t old_points; // the number that the steering had
  wits_urge urge;
  bool same_points;
} reading;

static wits_move_error read_target(reading *r) {
  const wits_expr *option = r->options->target;
  if (!option) return WITS_MOVE_FINE;
  wits_value target = wits_evaluate(r->run, option);
  bool found = wits_locate(r->run, target, &r->urge.place) && wits_is_in_reach(r->urge.place);
  if (!found || target.type == WITS_AGENT) r->urge.place = (wits_vec){0};
  if (found && target.type == WITS_AGENT) r->urge.agent = target.as.agent;
  if (r->urge.kind == WITS_URGE_FORMATION)
    found &= r->urge.agent && r->urge.agent != r->run->mind->id;
  return found ? WITS_MOVE_FINE : WITS_MOVE_NO_TARGET;
}

static double touching(const reading *r) {
  const wits_mind *other =
      r->urge.agent ? wits_runtime_living(r->run->runtime, r->urge.agent) : NULL;
  const double *radii = wits_agents_of(r->run)->radii;
  return other ? radii[r->run->mind->row] + radii[other->row] : 0;
}

static bool read_number(const reading *r, const wits_expr *option, bool is_signed, double *value) {
  double number = option ? wits_evaluate_number(r->run, option) : *value;
  if (!isnan(number)) *value = wits_confine(number, is_signed ? -NO_END : 0, NO_END);
  return !isnan(number);
}

static wits_move_error read_settings(reading *r) {
  const config *options = r->options;
  double *settings = r->urge.settings;
  if (settings[0] == TOUCHING) settings[0] = touching(r);
  bool sound = read_number(r, options->first, r->urge.kind == WITS_URGE_ALIGN, &settings[0]) &&
               read_number(r, options->second, r->urge.kind == WITS_URGE_LANE, &settings[1]) &&
               read_number(r, options->weight, false, &r->urge.weight);
  return sound ? WITS_MOVE_FINE : WITS_MOVE_NO_SETTING;
}

static wits_move_error read_points(reading *r) {
  wits_steering *steering = r->steering;
  if (!r->options->points) return WITS_MOVE_FINE;
  wits_value list = wits_pin(r->run, wits_evaluate(r->run, r->options->points));
  size_t count = list.type == WITS_OBJECT ? wits_list_length(r->run, list) : 0;
  uint32_t first = steering->points.count;
  if (count == 0 || count > MOST_POINTS) return WITS_MOVE_NO_POINTS;
  if (!WITS_RESERVE(&r->run->runtime->allocator, steering->points, first + count))
    return WITS_MOVE_NO_MEMORY;
  for (uint32_t i = 0; i < count; i++) {
    wits_vec point;
    if (!wits_locate(r->run, wits_list_item(r->run, list, i + 1), &point) ||
        !wits_is_in_reach(point))
      return WITS_MOVE_NO_POINTS;
    r->same_points &=
        first + i < r->old_points && wits_vec_equal(steering->points.items[first + i], point);
    steering->points.items[first + i] = point;
  }
  r->urge.first_point = first;
  steering->points.count += r->urge.point_count = (uint32_t)count;
  return WITS_MOVE_FINE;
}

// A place on a track belongs to that track, and a slot to one leader and one shape.
static void remember(reading *r, const wits_urge *old) {
  wits_urge *urge = &r->urge;
  urge->memory = urge->kind == WITS_URGE_PATH || urge->kind == WITS_URGE_LANE ? -1 : 0;
  if (!old || old->kind != urge->kind) return;
  urge->last = old->last;
  if (!r->same_points || old->point_count != urge->point_count) return;
  urge->memory = old->memory;
  if (old->agent != urge->agent || old->settings[1] != urge->settings[1]) return;
  urge->slot = old->slot;
  urge->followers = old->followers;
}

typedef struct renewal {
  const wits_movement *movement;
  uint32_t old_urges, old_points;
} renewal;

static wits_move_error renew_parts(const renewal *work, const wits_node *parent);

static wits_move_error renew(const renewal *work, const wits_node *part) {
  const wits_movement *movement = work->movement;
  const behavior *own = (const behavior *)part->kind;
  reading r = {movement->run,    part->config,       own, &movement->motion->steering,
               work->old_points, .same_points = true};
  r.urge = (wits_urge){own->urge, part->order_end - part->order, .weight = 1,
                       .settings = {own->defaults[0], own->defaults[1]}, .loop = r.options->loop};
  wits_move_error error = read_target(&r);
  if (!error) error = read_settings(&r);
  if (!error) error = read_points(&r);
  if (part->child_count) {
    wits_move_error of_parts = renew_parts(work, part);
    error = error ? error : of_parts;
  }
  uint32_t index = part->order - movement->node->order;
  remember(&r, index < work->old_urges ? &r.steering->urges.items[index] : NULL);
  if (error) r.urge.weight = 0;
  r.steering->urges.items[index] = r.urge;
  *(wits_move_error *)wits_note_of(r.run, part) = error;
  wits_trace(r.run, part, error ? WITS_FAILURE : WITS_RUNNING);
  return error;
}

static wits_move_error renew_parts(const renewal *work, const wits_node *parent) {
  wits_move_error first = WITS_MOVE_FINE;
  bool works = false;
  WITS_EACH_CHILD(part, parent) {
    wits_move_error error = renew(work, part);
    works |= !error;
    first = first ? first : error;
  }
  return works ? WITS_MOVE_FINE : first;
}

wits_move_error wits_urges_renew(const wits_movement *movement) {
  wits_steering *steering = &movement->motion->steering;
  uint32_t count = movement->node->order_end - movement->node->order;
  if (!WITS_RESERVE(&movement->run->runtime->allocator, steering->urges, count))
    return WITS_MOVE_NO_MEMORY;
  renewal work = {movement, steering->urges.count, steering->points.count};
  steering->points.count = 0;
  wits_move_error error = renew_parts(&work, movement->node);
  steering->urges.items[0] = (wits_urge){WITS_URGE_BLEND, count, .weight = 1};
  steering->urges.count = count;
  return error;
}

static const wits_urge *urge_of(const wits_run *run, const wits_node *part) {
  const wits_node *owner = part;
  while (owner->kind->role == WITS_ROLE_STEERING) owner = owner->parent;
  const wits_motion *motion = wits_agents_of(run)->motions[run->mind->row];
  const wits_movement_state *state = wits_state_of(run, owner);
  uint32_t index = part->order - owner->order;
  bool is_own = motion && motion->order == state->order && index < motion->steering.urges.count;
  return is_own ? &motion->steering.urges.items[index] : NULL;
}

static void explain_urge(const wits_urge *urge, wits_buffer *text) {
  if (urge->slot)
    wits_buffer_print(text, ", slot %u of %u%s", urge->slot, urge->followers,
                      urge->squeezed ? ", in file" : "");
  if (urge->weight != 1) wits_buffer_print(text, ", weight %.3g", urge->weight);
  wits_buffer_print(text, urge->last.moves || urge->last.turns ? ": wants" : ": no opinion");
  if (urge->last.moves) wits_buffer_print(text, " velocity ");
  if (urge->last.moves) wits_value_print(text, wits_vector(urge->last.velocity));
  if (urge->last.turns) wits_buffer_print(text, " facing %.3g", urge->last.facing);
}

static void explain(const wits_run *run, const wits_node *node, wits_buffer *text) {
  const wits_expr *target = ((const config *)node->config)->target;
  wits_move_error error = *(const wits_move_error *)wits_note_of(run, node);
  const wits_urge *urge = urge_of(run, node);
  if (target && target->op != WITS_OP_CONSTANT) wits_buffer_print(text, " %s", target->text);
  if (target) wits_watch_print(run, target, text);
  if (error) {
    wits_buffer_print(text, ": %s", wits_move_error_text(error));
  } else if (urge) {
    explain_urge(urge, text);
  }
}
