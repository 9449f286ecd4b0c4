#include "nav/frame.h"

#include "base/buffer.h"
#include "base/error.h"
#include "base/hash.h"

enum { MARK_SIZE = 8, CHECKSUM_SIZE = 8 };

bool wits_frame_has_mark(const void *bytes, size_t size, const char *mark) {
  return size >= MARK_SIZE && memcmp(bytes, mark, MARK_SIZE) == 0;
}

wits_stream wits_frame_open(wits_buffer *output, const char *mark, uint32_t version) {
  wits_buffer_append(output, mark, MARK_SIZE);
  wits_stream stream = wits_stream_writer(output);
  wits_stream_bounded(&stream, &version, UINT32_MAX);
  return stream;
}

wits_result wits_frame_close(wits_buffer *output, size_t start, wits_error *error) {
  if (output->failed) return WITS_FAIL_MEMORY(error);
  uint64_t checksum = wits_hash_bytes(0, output->data + start, output->size - start);
  wits_stream stream = wits_stream_writer(output);
  wits_stream_word(&stream, &checksum);
  return output->failed ? WITS_FAIL_MEMORY(error) : WITS_OK;
}

static bool is_whole(const uint8_t *bytes, size_t size) {
  return size >= MARK_SIZE + CHECKSUM_SIZE && wits_hash_bytes(0, bytes, size - CHECKSUM_SIZE) ==
                                                  wits_load_word(bytes + size - CHECKSUM_SIZE);
}

wits_stream wits_frame_read(const void *bytes, size_t size, const char *mark, uint32_t version,
                            const char *what) {
  wits_stream stream = wits_stream_reader("", 0);
  if (!wits_frame_has_mark(bytes, size, mark)) {
    wits_stream_fail(&stream, WITS_ERROR_FORMAT, "the data is not a Wits %s", what);
  } else if (!is_whole(bytes, size)) {
    wits_stream_fail(&stream, WITS_ERROR_FORMAT,
                     "the %s is damaged or cut short: its checksum is wrong", what);
  } else {
    stream = wits_stream_reader((const char *)bytes + MARK_SIZE, size - MARK_SIZE - CHECKSUM_SIZE);
  }
  uint32_t found = 0;
  wits_stream_bounded(&stream, &found, UINT32_MAX);
  if (found > version) {
    wits_stream_fail(&stream, WITS_ERROR_FORMAT,
                     "the %s was written by a newer Wits (format %u; this reads format %u)", what,
                     found, version);
  }
  wits_stream_require(&stream, found == version, "its version");
  return stream;
}
