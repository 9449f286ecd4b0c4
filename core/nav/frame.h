// What the files of navigation have around their content: a mark of eight bytes and a version in
// front, and a checksum behind.
#ifndef WITS_NAV_FRAME_H
#define WITS_NAV_FRAME_H

#include "base/stream.h"

bool wits_frame_has_mark(const void *bytes, size_t size, const char *mark);
// Gives the stream to write the content to.
wits_stream wits_frame_open(wits_buffer *output, const char *mark, uint32_t version);
// `start` is the size that the buffer had before the frame was opened.
wits_result wits_frame_close(wits_buffer *output, size_t start, wits_error *error);
// Gives a stream of the content, which has failed if the frame is wrong. `what` names the file.
wits_stream wits_frame_read(const void *bytes, size_t size, const char *mark, uint32_t version,
                            const char *what);

#endif
