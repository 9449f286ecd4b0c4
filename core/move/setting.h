#ifndef WITS_MOVE_SETTING_H
#define WITS_MOVE_SETTING_H

#include "base/error.h"

// Fails by name for NaN too.
static inline wits_result wits_setting_check(const char *name, double value, double least,
                                             wits_error *error) {
  if (value >= least && value <= 1e6) return WITS_OK;
  return WITS_FAIL(error, WITS_ERROR_ARGUMENT, "%s must be from %g to 1e6, not %g", name, least,
                   value);
}

#endif
