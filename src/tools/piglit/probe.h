/* SPDX-License-Identifier: MIT */

#ifndef PIGLIT_PROBE_H
#define PIGLIT_PROBE_H

#include "gl.h"

/* Asks a process under the applied target what its contexts offer. Ends the
 * program if the driver does not load or is not the one asked for.
 */
void probe_features(void *mem, struct gl_features features[API_COUNT]);

#endif
