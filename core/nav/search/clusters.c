// Builds the clusters of HPA*, with one search inside a cluster for each of its doors. After an
// edit only the clusters that it touches are built again.
#include "nav/search/clusters.h"

#include "base/error.h"
#include "nav/plane.h"

enum { USUAL_NODES = 1024, MOST_CLUSTERS = 1 << 20, MOST_HOPS = 1 << 26 };

static void release(wits_cache *cache, const wits_allocator *allocator) {
  wits_clusters *clusters = (wits_clusters *)cache;
  for (uint32_t i = 0; clusters->all && i < clusters->count; i++) {
    wits_free(allocator, clusters->all[i].doors.items);
    wits_free(allocator, clusters->all[i].exits.items);
    wits_free(allocator, clusters->all[i].costs.items);
    wits_free(allocator, clusters->all[i].hops.items);
  }
  wits_free(allocator, clusters->all);
  wits_free(allocator, clusters->of_node);
  wits_free(allocator, clusters->members);
  *clusters = (wits_clusters){.cache = *cache};
}

static void deal_out_nodes(wits_clusters *clusters, const wits_view *view) {
  for (uint32_t node = 0; node < view->node_count; node++) {
    uint32_t index = wits_tiling_cluster(&clusters->tiling, view->kind->position(view, node));
    clusters->of_node[node] = (wits_membership){index, clusters->all[index].node_count++};
  }
  for (uint32_t i = 0, first = 0; i < clusters->count; first += clusters->all[i++].node_count) {
    clusters->all[i].first_node = first;
    clusters->all[i].stale = true;
  }
  for (uint32_t node = 0; node < view->node_count; node++) {
    wits_membership member = clusters->of_node[node];
    clusters->members[clusters->all[member.cluster].first_node + member.place] = node;
  }
}

static bool lay_out(wits_clusters *clusters, const wits_view *view, wits_tiling tiling) {
  const wits_allocator *allocator = &view->map->allocator;
  release(&clusters->cache, allocator);
  clusters->tiling = tiling;
  clusters->count = tiling.columns * tiling.rows;
  clusters->node_count = view->node_count;
  clusters->all = wits_allocate(allocator, clusters->count, sizeof *clusters->all);
  clusters->of_node = wits_allocate(allocator, view->node_count, sizeof *clusters->of_node);
  clusters->members = wits_allocate(allocator, view->node_count, sizeof *clusters->members);
  if (!clusters->all || !clusters->of_node || !clusters->members) return false;
  deal_out_nodes(clusters, view);
  return true;
}

static void mark_stale(void *context, uint32_t node) {
  wits_clusters *clusters = context;
  clusters->all[clusters->of_node[node].cluster].stale = true;
}

static void summarise(wits_cluster *cluster) {
  double least = INFINITY, most = 0, sum = 0, count = 0;
  for (uint32_t i = 0; i < cluster->doors.count * cluster->doors.count; i++) {
    double cost = cluster->costs.items[i];
    if (cost == 0 || cost == INFINITY) continue;
    least = wits_lesser(least, cost);
    most = wits_greater(most, cost);
    sum += cost;
    count++;
  }
  cluster->summary[WITS_CLUSTER_MINIMUM] = least;
  cluster->summary[WITS_CLUSTER_MAXIMUM] = most;
  cluster->summary[WITS_CLUSTER_AVERAGE] = sum / wits_greater(count, 1);
}

static void note_ways_to_door(const wits_clusters *clusters, wits_cluster *cluster, uint32_t door,
                              const wits_frontier *ways) {
  uint16_t *hops = cluster->hops.items + (size_t)door * cluster->node_count;
  for (uint32_t place = 0; place < cluster->node_count; place++) {
    bool reached = wits_frontier_has_seen(ways, place);
    hops[place] = (uint16_t)(reached ? ways->records[place].parent : WITS_NO_HOP);
  }
  for (uint32_t from = 0; from < cluster->doors.count; from++) {
    uint32_t place = clusters->of_node[cluster->doors.items[from].node].place;
    cluster->costs.items[from * cluster->doors.count + door] =
        wits_frontier_has_seen(ways, place) ? (float)ways->records[place].cost : INFINITY;
  }
}

static bool measure(const wits_clusters *clusters, wits_cluster *cluster, wits_interior *interior) {
  const wits_allocator *allocator = &interior->frontier.allocator;
  size_t doors = cluster->doors.count;
  if (!WITS_RESERVE(allocator, cluster->costs, doors * doors) ||
      !WITS_RESERVE(allocator, cluster->hops, doors * cluster->node_count)) {
    return false;
  }
  for (uint32_t door = 0; door < doors; door++) {
    uint32_t place = clusters->of_node[cluster->doors.items[door].node].place;
    if (!wits_interior_flood(interior, place)) return false;
    note_ways_to_door(clusters, cluster, door, &interior->frontier);
  }
  cluster->two_way = wits_interior_is_two_way(interior);
  summarise(cluster);
  return true;
}

static wits_result rebuild(wits_clusters *clusters, uint32_t index, const wits_view *view,
                           wits_interior *interior, wits_error *error) {
  wits_cluster *cluster = &clusters->all[index];
  bool fits = cluster->node_count < WITS_NO_HOP;
  if (fits && !wits_cluster_find_doors(clusters, index, view)) return WITS_FAIL_MEMORY(error);
  if (!fits || (uint64_t)cluster->doors.count * cluster->node_count > MOST_HOPS) {
    return WITS_FAIL(error, WITS_ERROR_ARGUMENT,
                     "a cluster of %u nodes is too large; try a cluster size below %g",
                     cluster->node_count, clusters->tiling.size);
  }
  if (!wits_interior_load(interior, clusters, index, view) ||
      !measure(clusters, cluster, interior)) {
    return WITS_FAIL_MEMORY(error);
  }
  cluster->stale = false;
  return WITS_OK;
}

static wits_result rebuild_stale(wits_clusters *clusters, const wits_view *view,
                                 wits_error *error) {
  wits_interior interior = {.frontier.allocator = view->map->allocator};
  wits_result result = WITS_OK;
  clusters->door_count = 0;
  for (uint32_t i = 0; i < clusters->count && result == WITS_OK; i++) {
    if (clusters->all[i].stale) result = rebuild(clusters, i, view, &interior, error);
    clusters->all[i].first_door = clusters->door_count;
    clusters->door_count += clusters->all[i].doors.count;
  }
  wits_interior_free(&interior);
  return result;
}

static wits_result catch_up(wits_clusters *clusters, const wits_view *view, wits_tiling tiling,
                            wits_error *error) {
  const wits_map *map = view->map;
  bool repairable = wits_journal_can_repair(map, clusters->revision) &&
                    clusters->node_count == view->node_count &&
                    wits_tiling_equal(clusters->tiling, tiling);
  if (!repairable && !lay_out(clusters, view, tiling)) return WITS_FAIL_MEMORY(error);
  for (uint64_t revision = clusters->revision; repairable && revision < map->revision; revision++) {
    // One step further than the links that change, since entrances depend on both sides.
    wits_bounds edit = wits_journal_after(map, revision, 2 * view->reach);
    view->kind->each_node(view, edit, mark_stale, clusters);
  }
  WITS_TRY(rebuild_stale(clusters, view, error));
  clusters->revision = map->revision;
  return WITS_OK;
}

wits_result wits_clusters_update(const wits_view *view, const wits_query *query, const void **index,
                                 wits_error *error) {
  wits_map *map = view->map;
  wits_tiling tiling;
  double usual_count = wits_greater((double)view->node_count / USUAL_NODES, 4);
  WITS_TRY(wits_tiling_make(&tiling, view, query->cluster_size, usual_count, MOST_CLUSTERS, error));
  uint64_t key = wits_tiling_key(view, query->cluster_size);
  wits_clusters *clusters =
      wits_cache_find(&map->caches, release, key, sizeof *clusters, &map->allocator);
  if (!clusters) return WITS_FAIL_MEMORY(error);
  *index = clusters;
  return clusters->revision == map->revision ? WITS_OK : catch_up(clusters, view, tiling, error);
}
