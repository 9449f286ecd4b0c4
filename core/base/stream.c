#include "base/stream.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/hash.h"

enum { LONGEST_UINT = 10, RAW_REAL = 1 };
static const uint64_t ONE_NAN = UINT64_C(0x7ff8000000000000);

wits_stream wits_stream_writer(wits_buffer *output) {
  return (wits_stream){.output = output};
}

wits_stream wits_stream_reader(const void *bytes, size_t size) {
  const uint8_t *first = size ? bytes : (const void *)"";
  return (wits_stream){.next = first, .end = first + size};
}

void wits_stream_fail(wits_stream *stream, wits_result code, const char *format, ...) {
  if (!wits_stream_ok(stream)) return;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(stream->error.message, sizeof stream->error.message, format, arguments);
  va_end(arguments);
  stream->error.code = code;
  stream->next = stream->end;
}

bool wits_stream_require(wits_stream *stream, bool sound, const char *what) {
  if (!sound) wits_stream_fail(stream, WITS_ERROR_FORMAT, "the data is damaged: %s is wrong", what);
  return sound && wits_stream_ok(stream);
}

bool wits_stream_allocated(wits_stream *stream, bool allocated) {
  if (!allocated) wits_stream_fail(stream, WITS_ERROR_MEMORY, "not enough memory");
  return allocated;
}

static size_t left(const wits_stream *stream) {
  return (size_t)(stream->end - stream->next);
}

// Where `size` more bytes may be written, or NULL.
WITS_INLINE uint8_t *room(wits_stream *stream, size_t size) {
  wits_buffer *output = stream->output;
  if (WITS_UNLIKELY(output->capacity - output->size <= size) &&
      !wits_stream_allocated(stream, wits_buffer_reserve(output, size))) {
    return NULL;
  }
  return (uint8_t *)output->data + output->size;
}

WITS_INLINE void write_uint(wits_stream *stream, uint64_t value) {
  uint8_t *bytes = room(stream, LONGEST_UINT);
  if (!bytes) return;
  size_t size = 0;
  for (; value >= 0x80; value >>= 7) bytes[size++] = (uint8_t)(value | 0x80);
  bytes[size] = (uint8_t)value;
  stream->output->size += size + 1;
}

WITS_INLINE uint64_t read_uint(wits_stream *stream) {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && stream->next < stream->end; shift += 7) {
    uint8_t byte = *stream->next++;
    value |= (uint64_t)(byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  wits_stream_require(stream, false, "its length");
  return 0;
}

// Small magnitudes of either sign become small numbers.
static uint64_t zigzag(int64_t value) {
  return value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
}

static int64_t unzigzag(uint64_t code) {
  return code & 1 ? -(int64_t)(code >> 1) - 1 : (int64_t)(code >> 1);
}

void wits_stream_uint(wits_stream *stream, uint64_t *value) {
  if (stream->output) {
    write_uint(stream, *value);
  } else {
    *value = read_uint(stream);
  }
}

void wits_stream_int(wits_stream *stream, int64_t *value) {
  if (stream->output) {
    write_uint(stream, zigzag(*value));
  } else {
    *value = unzigzag(read_uint(stream));
  }
}

void wits_stream_bounded(wits_stream *stream, uint32_t *value, uint32_t most) {
  if (stream->output) {
    write_uint(stream, *value);
    return;
  }
  uint64_t read = read_uint(stream);
  *value = read <= most || wits_stream_require(stream, false, "a number") ? (uint32_t)read : 0;
}

void wits_stream_count(wits_stream *stream, uint32_t *count, uint32_t most) {
  wits_stream_bounded(stream, count, most);
  if (!stream->output && !wits_stream_require(stream, *count <= left(stream), "a count"))
    *count = 0;
}

void wits_stream_bool(wits_stream *stream, bool *value) {
  uint32_t number = stream->output && *value;
  wits_stream_bounded(stream, &number, 1);
  *value = number;
}

void wits_stream_word(wits_stream *stream, uint64_t *value) {
  if (stream->output) {
    uint8_t *bytes = room(stream, 8);
    if (!bytes) return;
    wits_store_word(bytes, *value);
    stream->output->size += 8;
  } else if (left(stream) >= 8) {
    *value = wits_load_word(stream->next);
    stream->next += 8;
  } else {
    *value = 0;
    wits_stream_require(stream, false, "its length");
  }
}

// Whole and half numbers, which most settings and all cell centres are, take a byte or two.
static void write_real(wits_stream *stream, double value) {
  int64_t halves = fabs(value) < 0x1p40 ? (int64_t)(value * 2) : 0;
  if (wits_bits_of((double)halves / 2) == wits_bits_of(value)) {
    write_uint(stream, zigzag(halves) << 1);
    return;
  }
  uint64_t bits = isnan(value) ? ONE_NAN : wits_bits_of(value);
  write_uint(stream, RAW_REAL);
  wits_stream_word(stream, &bits);
}

static double read_real(wits_stream *stream) {
  uint64_t code = read_uint(stream);
  if (code != RAW_REAL) return (double)unzigzag(code >> 1) / 2;
  wits_stream_word(stream, &code);
  return wits_from_bits(isnan(wits_from_bits(code)) ? ONE_NAN : code);
}

void wits_stream_real(wits_stream *stream, double *value) {
  if (stream->output) {
    write_real(stream, *value);
  } else {
    *value = read_real(stream);
  }
}

void wits_stream_finite(wits_stream *stream, double *value) {
  wits_stream_real(stream, value);
  if (stream->output || isfinite(*value)) return;
  *value = 0;
  wits_stream_require(stream, false, "a number");
}

void wits_stream_point(wits_stream *stream, wits_vec *finite) {
  wits_stream_finite(stream, &finite->x);
  wits_stream_finite(stream, &finite->y);
  wits_stream_finite(stream, &finite->z);
}

void wits_stream_bytes(wits_stream *stream, const char **bytes, size_t *size) {
  if (stream->output) {
    write_uint(stream, *size);
    wits_buffer_append(stream->output, *bytes, *size);
    wits_stream_allocated(stream, !stream->output->failed);
    return;
  }
  uint64_t length = read_uint(stream);
  *size = wits_stream_require(stream, length <= left(stream), "a length") ? (size_t)length : 0;
  *bytes = (const char *)stream->next;
  stream->next += *size;
}

uint32_t wits_stream_small(wits_stream *stream, uint32_t value, uint32_t most) {
  wits_stream_bounded(stream, &value, most);
  return value;
}

void wits_stream_int32(wits_stream *stream, int32_t *value) {
  int64_t wide = *value;
  wits_stream_int(stream, &wide);
  bool fits = wits_stream_require(stream, wide >= INT32_MIN && wide <= INT32_MAX, "a number");
  *value = fits ? (int32_t)wide : 0;
}
