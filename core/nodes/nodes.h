#ifndef WITS_NODES_NODES_H
#define WITS_NODES_NODES_H

#include "decide/toolkit.h"
#include "world/world.h"

extern const wits_kind wits_move_to_kind, wits_flee_kind, wits_wander_kind, wits_cross_kind;
extern const wits_kind wits_steer_kind, wits_host_task_kind;
extern const wits_function wits_world_functions[], wits_link_functions[];

static inline wits_agents *wits_agents_of(const wits_run *run) {
  return &wits_world_of(run->runtime)->state.agents;
}

static inline wits_vec wits_own_position(const wits_run *run) {
  return wits_agents_of(run)->positions[run->mind->row];
}

#endif
