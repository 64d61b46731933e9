/* SPDX-License-Identifier: MIT */

/* OpenGL contexts without a window, on the target that the environment names. */

#ifndef TOOLS_GL_H
#define TOOLS_GL_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include "shader_file.h"

/* What a context offers. */
struct gl_features {
   unsigned gl_version, glsl_version; /* in hundredths; 0 if there is no such context */
   const char *extensions;            /* each between spaces */
};

/* Makes this API's context current, and checks the renderer. The context is
 * created on first use. Returns NULL if the driver lacks the API.
 */
const struct gl_features *gl_use(enum api api);

/* Destroys the contexts and the screen. */
void gl_shut_down(void);

void *gl_function(const char *name);

/* The first requirement that is not met, or NULL. */
const char *gl_unmet_requirement(void *mem, const struct gl_features *offered,
                                 const struct requirements *needs);

#endif
