/* SPDX-License-Identifier: MIT */

/* A family whose hooks build calls that are named for what was asked, such as
 * @in(0, 2) for IN[0].z and @out(1, 0, value) for OUT[1].x.
 */

#ifndef MOCK_FAMILY_H
#define MOCK_FAMILY_H

#define MOCK_FLATTEN_LIMIT 8
#define MOCK_UNROLL_LIMIT  200

/* Translates TGSI text with the verifier on. Returns the IR followed by the
 * flow tree, or "error: " and the message. It belongs to `mem_ctx`.
 */
char *mock_translate(void *mem_ctx, const char *text);

#endif
