/* SPDX-License-Identifier: MIT */

/* The if/loop tree of a translated shader, carried across LLVM's passes, which
 * therefore must keep the CFG.
 *
 * The tree is the list of all basic blocks in program order, each with the
 * construct that follows it. Every if has an else block, so no edge is
 * critical. A block that nothing reaches is still listed, and ends in
 * `unreachable` or in its usual branch.
 */

#ifndef R600X_LLVM_FLOW_H
#define R600X_LLVM_FLOW_H

#include <llvm-c/Core.h>

enum r600x_flow {
   R600X_FLOW_IF, /* a conditional branch to the next block or to the else block */
   R600X_FLOW_ELSE,
   R600X_FLOW_ENDIF,
   R600X_FLOW_LOOP, /* the next block is the header */
   R600X_FLOW_ENDLOOP,
   R600X_FLOW_END,
};

/* A block with a jump is followed by ELSE, ENDIF or ENDLOOP. */
enum r600x_jump {
   R600X_JUMP_NONE,
   R600X_JUMP_BREAK,
   R600X_JUMP_CONTINUE,
};

struct r600x_flow_block {
   LLVMBasicBlockRef block;
   enum r600x_jump jump;
   enum r600x_flow next;
};

#endif
