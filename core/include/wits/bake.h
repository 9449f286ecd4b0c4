// Bakes a level's geometry into a navmesh. Only wits_recast needs C++: it is all of libwits-bake,
// which a game that loads baked maps does not link.
#ifndef WITS_BAKE_H
#define WITS_BAKE_H

#include <wits/nav_mesh.h>
#include <wits/tasks.h>

enum { WITS_MAX_BAKE_CELLS = 1 << 26, WITS_MAX_BAKE_TERRAINS = 62 }; // the cells as seen from above

typedef struct wits_bake_job wits_bake_job;
typedef bool wits_tile_baker(wits_bake_job *job);

// It allocates through Recast, and its output may differ from one build of Recast to another.
WITS_API bool wits_recast(wits_bake_job *job);

typedef struct wits_bake_def {
  wits_tile_baker *baker; // set it to wits_recast
  wits_faces level;       // a floor is wound from x towards y, as seen from above
  wits_mesh_settings settings;
  wits_names names;
  // Called on the calling thread, between batches of tiles. False gives up. May be NULL.
  bool (*progress)(void *context, uint32_t done, uint32_t all);
  void *context;
  wits_tasks tasks;
  wits_allocator allocator;
} wits_bake_def;

WITS_API wits_bake_def wits_default_bake_def(void);
// The mesh is the same on any number of threads. It fails, with the likely cause, if it has no
// floor.
WITS_API wits_result wits_bake(const wits_bake_def *def, wits_map **map, wits_error *error);
// Bakes again the tiles that a change within `bounds` could affect, with the mesh's own settings,
// names and allocator. They lose their edits of terrain. On failure the mesh stays as it was.
WITS_API wits_result wits_rebake(const wits_bake_def *def, wits_map *map, wits_bounds bounds,
                                 wits_error *error);

#endif
