// Agents are counting-sorted into a grid that wraps round, so its size follows their number and not
// how far they are spread, and a row of cells is one run of memory.
#include "move/roster.h"

#include <string.h>

#include "base/vec.h"

enum { AGENTS_PER_TASK = 256, SAMPLES = 64 };

static const double USUAL_REACH = 4;

typedef struct roll_call {
  wits_roster *roster;
  const wits_crowd_agent *agents;
  wits_census by_worker[WITS_MAX_WORKERS];
} roll_call;

void wits_roster_free(wits_roster *roster) {
  wits_free(&roster->allocator, roster->spots.items);
  wits_free(&roster->allocator, roster->starts.items);
  wits_free(&roster->allocator, roster->unsorted.items);
  wits_free(&roster->allocator, roster->members.items);
  wits_free(&roster->allocator, roster->reaches.items);
}

static bool make_room(wits_roster *roster, uint32_t count) {
  const wits_allocator *allocator = &roster->allocator;
  size_t cell_count = 64;
  while (cell_count < (size_t)count * 2) cell_count *= 2;
  roster->cell_mask = (uint32_t)cell_count - 1;
  roster->row_stride = (uint32_t)((double)cell_count * 0.6180339887498949 + 0.5);
  if (!WITS_RESERVE(allocator, roster->spots, count) ||
      !WITS_RESERVE(allocator, roster->unsorted, count) ||
      !WITS_RESERVE(allocator, roster->members, count) ||
      !WITS_RESERVE(allocator, roster->reaches, count) ||
      !WITS_RESERVE(allocator, roster->starts, cell_count + 2)) {
    return false;
  }
  while (roster->reaches.count < count) roster->reaches.items[roster->reaches.count++] = 0;
  roster->starts.count = (uint32_t)cell_count + 2;
  return true;
}

// Cells as wide as the mean reach of a sample of the searches.
static void choose_cell_size(wits_roster *roster, uint32_t count) {
  double total = 0, samples = 0;
  for (uint32_t i = 0; i < count; i += count / SAMPLES + 1) {
    total += roster->reaches.items[i];
    samples += roster->reaches.items[i] > 0;
  }
  roster->cells_per_unit = total > 0 ? samples / total : 1 / USUAL_REACH;
}

static wits_member member_for(const wits_crowd_agent *agent) {
  const wits_avoidance *avoidance = agent->avoidance;
  bool avoids = avoidance->method != WITS_AVOID_NONE && !agent->unyielding;
  wits_flat wanted = wits_flat_of(agent->wanted);
  wits_push own = {wanted.x, wanted.y, avoidance->priority, agent->id, agent->party, 0};
  return (wits_member){.velocity = wits_flat_of(agent->velocity),
                       .wanted = wanted,
                       .radius = (float)agent->radius,
                       .z = (float)agent->position.z,
                       .height = (float)avoidance->height,
                       .priority = avoidance->priority,
                       .id = agent->id,
                       .meets = agent->meets,
                       .layers = avoidance->layers,
                       .avoids = avoids ? avoidance->avoids : 0,
                       .push = agent->insists && !agent->push.origin ? own : agent->push};
}

static void merge(wits_census *all, const wits_census *part) {
  all->largest_radius = wits_greaterf(all->largest_radius, part->largest_radius);
  all->lowest = wits_lesserf(all->lowest, part->lowest);
  all->highest = wits_greaterf(all->highest, part->highest);
  all->common_layers &= part->common_layers;
  all->pushing |= part->pushing;
}

static void enrol(void *data, uint32_t first, uint32_t end, uint32_t worker) {
  roll_call *call = data;
  const wits_roster *roster = call->roster;
  for (uint32_t i = first; i < end; i++) {
    const wits_crowd_agent *agent = &call->agents[i];
    wits_crowd_fetch_ahead(call->agents, i, end);
    wits_vec at = agent->position;
    roster->unsorted.items[i].index = WITS_LEFT_OUT;
    if (!agent->avoidance || !wits_vec_is_finite(at)) continue;
    wits_member member = roster->members.items[i] = member_for(agent);
    uint32_t cell =
        wits_roster_cell(roster, wits_roster_line(roster, at.x), wits_roster_line(roster, at.y));
    roster->unsorted.items[i] = (wits_spot){at.x, at.y, member.radius * member.radius, cell};
    wits_census own; // too large to clear
    own.largest_radius = member.radius;
    own.lowest = own.highest = member.z;
    own.common_layers = member.layers & agent->avoidance->avoids;
    own.pushing = member.push.origin != 0;
    merge(&call->by_worker[worker], &own);
  }
}

static void sort_by_cell(wits_roster *roster, uint32_t count) {
  uint32_t *starts = roster->starts.items;
  wits_spot *unsorted = roster->unsorted.items;
  memset(starts, 0, roster->starts.count * sizeof *starts);
  for (uint32_t i = 0; i < count; i++) {
    if (unsorted[i].index != WITS_LEFT_OUT) starts[unsorted[i].index + 2]++;
  }
  uint32_t total = 0;
  for (uint32_t i = 2, end = roster->starts.count; i < end; i++) starts[i] = total += starts[i];
  roster->spots.count = total;
  for (uint32_t i = 0; i < count; i++) {
    if (unsorted[i].index == WITS_LEFT_OUT) continue;
    unsorted[i].index = starts[unsorted[i].index + 1]++;
    wits_spot *spot = &roster->spots.items[unsorted[i].index];
    *spot = unsorted[i];
    spot->index = i;
  }
}

bool wits_roster_fill(wits_roster *roster, const wits_crowd_step *step) {
  if (!make_room(roster, step->count)) return false;
  choose_cell_size(roster, step->count);
  uint32_t workers = step->tasks.run ? step->tasks.workers : 1;
  wits_census *census = &roster->census;
  *census = (wits_census){.lowest = INFINITY, .highest = -INFINITY, .common_layers = UINT16_MAX};
  roll_call call; // too large to clear
  call.roster = roster;
  call.agents = step->agents;
  for (uint32_t i = 0; i < workers; i++) call.by_worker[i] = *census;
  wits_tasks_run(&step->tasks, enrol, &call, step->count, AGENTS_PER_TASK);
  for (uint32_t i = 0; i < workers; i++) merge(census, &call.by_worker[i]);
  roster->mixed = census->common_layers == 0 || census->lowest != census->highest;
  sort_by_cell(roster, step->count);
  return true;
}
