// Which nodes reach which, for any kind of map, from its links alone.
#ifndef WITS_NAV_COMPONENTS_H
#define WITS_NAV_COMPONENTS_H

#include "nav/kind.h"

// A kind's `label`, `check`, `reaches` and `draw`.
bool wits_components_label(const wits_view *view);
wits_result wits_components_check(const wits_view *view, wits_error *error);
bool wits_components_reach(const wits_view *view, uint32_t from, uint32_t to);
uint32_t wits_components_draw(const wits_view *view, const wits_draw *draw, wits_random *random);

// False wherever wits_components_reach has to guess.
bool wits_components_surely_reach(const wits_view *view, uint32_t from, uint32_t to);
// Whether the node is open and, unless `from` is WITS_NO_NODE, sure to be reached from there.
bool wits_components_lead_to(const wits_view *view, uint32_t from, uint32_t node);
// Gives an open node that another cannot reach, and the other in `from`. WITS_NO_NODE if all reach
// each other; then `from` is WITS_NO_NODE too unless some node is open.
uint32_t wits_components_find_cut_off(const wits_view *view, uint32_t *from);

#endif
