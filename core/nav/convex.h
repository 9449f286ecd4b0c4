// What a polygon that came from outside is, as seen from above.
#ifndef WITS_NAV_CONVEX_H
#define WITS_NAV_CONVEX_H

#include <wits/base.h>

// Twice its area: positive if it is wound from x towards y.
double wits_winding(const wits_vec *corners, uint32_t count);
// Whether it has no area to speak of.
bool wits_is_sliver(const wits_vec *corners, uint32_t count);
// A corner that lies more than `slack` inside the line between its neighbours, or at which the
// outline starts to go round a second time. `count` if the polygon is convex.
uint32_t wits_find_dent(const wits_vec *corners, uint32_t count, double slack);

#endif
