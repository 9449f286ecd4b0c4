// The steering behaviors as parts of an act.steer node, and how each becomes an urge.
#ifndef WITS_NODES_URGES_H
#define WITS_NODES_URGES_H

#include "nodes/movement.h"

wits_result wits_add_steering_kinds(wits_runtime *runtime, wits_error *error);

// Renews the agent's steering from the node's descendants, and keeps what each remembers. Gives why
// none of them can work, or WITS_MOVE_FINE.
wits_move_error wits_urges_renew(const wits_movement *movement);

#endif
