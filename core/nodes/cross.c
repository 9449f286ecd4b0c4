// Taking over the crossing of off-mesh links: the `cross` children of act.move_to, act.cross, and
// the functions that tell them where the link leads.
#include "nodes/movement.h"

static uint32_t links_of(const wits_node *node, uint32_t child) {
  wits_value bits = ((const wits_movement_config *)node->config)->crosses.items[child].constant;
  return bits.type == WITS_INTEGER ? (uint32_t)(bits.as.integer & UINT8_MAX) : 0;
}

uint32_t wits_links_taken_by(const wits_node *node) {
  uint32_t links = 0;
  for (uint32_t i = 0; i < node->child_count; i++) links |= links_of(node, i);
  return links;
}

static const wits_node *child_for(const wits_node *node, wits_link_kind kind) {
  for (uint32_t i = 0; i < node->child_count; i++) {
    if (links_of(node, i) >> kind & 1) return &node->children[i];
  }
  return NULL;
}

wits_status wits_movement_cross(wits_movement *movement) {
  wits_run *run = movement->run;
  wits_motion *motion = movement->motion;
  wits_crossing *crossing = &motion->crossing;
  const wits_node *node = movement->node;
  const wits_node *child = crossing->held ? child_for(node, crossing->kind) : NULL;
  wits_status status =
      wits_node_switch(run, child, node->child_count ? wits_running_child(run, node) : NULL);
  if (motion->order != movement->own->order)
    return wits_movement_end(movement, WITS_MOVE_TAKEN_OVER);
  if (!crossing->held || status == WITS_RUNNING) return WITS_RUNNING;
  if (child && status == WITS_FAILURE) return wits_movement_end(movement, WITS_MOVE_NOT_CROSSED);
  if (child) {
    wits_crossing_land(movement->world, run->mind->row);
    movement->position = wits_own_position(run);
  } else { // a reload has removed it
    *crossing = (wits_crossing){WITS_UNDER_WAY, crossing->kind, .from = crossing->from,
                                crossing->to, crossing->speed};
  }
  return WITS_RUNNING;
}

static wits_crossing *crossing_of(const wits_run *run) {
  wits_motion *motion = wits_agents_of(run)->motions[run->mind->row];
  return motion && motion->crossing.stage ? &motion->crossing : NULL;
}

typedef struct config {
  const wits_expr *speed;
} config;

static const wits_option OPTIONS[] = {WITS_OPTION(config, speed, EXPR, OPTIONAL), {0}};

static wits_status tick(wits_run *run, const wits_node *node, bool starting) {
  (void)starting;
  const wits_expr *option = ((const config *)node->config)->speed;
  wits_act(run);
  double speed = option ? wits_evaluate_number(run, option) : 1;
  wits_crossing *crossing = crossing_of(run);
  wits_move_error *error = wits_note_of(run, node);
  *error = !crossing || !crossing->held ? WITS_MOVE_NO_LINK
           : speed > 0                  ? WITS_MOVE_FINE
                                        : WITS_MOVE_NO_SPEED;
  if (!crossing || *error) return WITS_FAILURE;
  if (wits_crossing_is_over(wits_world_of(run->runtime), run->mind->row)) return WITS_SUCCESS;
  if (option) crossing->speed = fmin(speed, WITS_LARGEST_SETTING);
  crossing->stage = WITS_UNDER_WAY;
  return WITS_RUNNING;
}

static void stop(wits_run *run, const wits_node *node, wits_status how) {
  (void)node;
  (void)how;
  wits_crossing *crossing = crossing_of(run);
  if (crossing && crossing->held) crossing->stage = WITS_WAITING;
}

static void explain(const wits_run *run, const wits_node *node, wits_buffer *text) {
  wits_move_error error = *(const wits_move_error *)wits_note_of(run, node);
  if (wits_traced(run, node) == WITS_FAILURE && error)
    wits_buffer_print(text, ": %s", wits_move_error_text(error));
}

const wits_kind wits_cross_kind = {
    .name = "act.cross",
    WITS_CONFIG(config, OPTIONS),
    .note_size = sizeof(wits_move_error),
    .tick = tick,
    .stop = stop,
    .explain = explain,
};

static wits_value link_from(const wits_run *run, const wits_value *in, uint32_t count) {
  (void)in;
  (void)count;
  return crossing_of(run) ? wits_vector(crossing_of(run)->from) : wits_nil();
}

static wits_value link_to(const wits_run *run, const wits_value *in, uint32_t count) {
  (void)in;
  (void)count;
  return crossing_of(run) ? wits_vector(crossing_of(run)->to) : wits_nil();
}

const wits_function wits_link_functions[] = {
    {"link_from", .result = WITS_VEC, .call = link_from},
    {"link_to", .result = WITS_VEC, .call = link_to},
    {0},
};
