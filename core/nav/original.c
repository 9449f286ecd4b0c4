#include "nav/original.h"

#include "base/error.h"
#include "nav/kind.h"

// What `write_edits` of every kind gives for a map that has none.
static const uint8_t NO_EDITS[] = {0};

wits_result wits_map_serialize_original(const wits_map *map, wits_buffer *output,
                                        wits_error *error) {
  if (!map->kind->read_edits) return wits_map_serialize(map, output, error);
  wits_stream stream = wits_stream_reader(NO_EDITS, sizeof NO_EDITS);
  wits_map original = *map;
  original.body = map->kind->read_edits(map->body, &stream);
  if (!original.body) return WITS_FAIL(error, stream.error.code, "%s", stream.error.message);
  wits_result result = wits_map_serialize(&original, output, error);
  map->kind->destroy(original.body);
  return result;
}
