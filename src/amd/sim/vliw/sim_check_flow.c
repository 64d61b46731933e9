/* SPDX-License-Identifier: MIT */

/*
 * The rules of control flow. One walk in program order tracks the stack; a branch is sound if the
 * frames that it leaves on the stack are the very ones that the walk has at its target. So every
 * path is balanced, and the deepest point of the walk is the deepest that any wave can get.
 */

#include "sim_program.h"

#define NO_FRAME UINT32_MAX

/* A frame is known by the instruction that pushes it. */
struct frame {
   uint32_t below, loop;
   uint16_t loops, pushes;
   uint16_t whole_quad_pushes; /* of those, the ones that take a whole entry */
};

struct walk {
   struct sim_program *program;
   struct sim_device *dev;
   struct frame *frames;
   uint32_t *top_before; /* for each instruction */
   uint32_t top;
};

static struct frame
frame_at(const struct walk *w, uint32_t index)
{
   return index == NO_FRAME ? (struct frame){NO_FRAME, NO_FRAME} : w->frames[index];
}

static unsigned
index_of(const struct walk *w, const struct sim_cf *cf)
{
   return cf - w->program->cf;
}

static unsigned
stack_elements(const struct sim_chip *chip, struct frame frame)
{
   unsigned plain_pushes = frame.pushes - frame.whole_quad_pushes;
   unsigned reserve = chip->gen == SIM_CAYMAN      ? 2
                      : !plain_pushes              ? 0
                      : chip->gen == SIM_EVERGREEN ? 1
                                                   : 2;
   return (frame.loops + frame.whole_quad_pushes) * chip->stack_entry_size + plain_pushes + reserve;
}

static void
require_stack(struct walk *w, unsigned elements)
{
   if (DIV_ROUND_UP(elements, 4) > w->program->stack_size) {
      w->program->stack_size = DIV_ROUND_UP(elements, 4);
      w->program->deepest_site = w->dev->site;
   }
}

static void
push(struct walk *w, const struct sim_cf *cf)
{
   struct frame frame = frame_at(w, w->top);
   if (frame.loops + frame.pushes == SIM_STACK_FRAMES)
      sim_fatal(w->dev, "stack-size", "no STACK_SIZE can hold this depth");

   frame.below = w->top;
   w->top = index_of(w, cf);
   if (cf->op == SIM_CF_LOOP_START) {
      frame.loop = w->top;
      frame.loops++;
   } else {
      frame.pushes++;
      frame.whole_quad_pushes += cf->whole_quad_mode;
   }
   w->frames[w->top] = frame;
   require_stack(w, stack_elements(w->dev->chip, frame));
}

static uint32_t
after_pops(const struct walk *w, uint32_t top, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      if (top == NO_FRAME || w->frames[top].loop == top)
         sim_fatal(w->dev, "branches", "there is no push for it to undo");
      top = w->frames[top].below;
   }
   return top;
}

static void
check_push_before(const struct walk *w, const struct sim_cf *cf)
{
   const struct sim_chip *chip = w->dev->chip;
   struct frame frame = w->frames[w->top];
   unsigned elements = stack_elements(chip, frame);

   if (sim_chip_has(chip, SIM_PUSH_BEFORE_AT_ENTRY_EDGE) && elements % chip->stack_entry_size < 2)
      sim_violation(w->dev, "push-before", "it fails with %u stack elements in use", elements);
   if (sim_chip_has(chip, SIM_PUSH_BEFORE_IN_NESTED_LOOPS) && frame.loops > 1)
      sim_violation(w->dev, "push-before", "it fails inside nested loops");
   if (cf != w->program->cf && cf[-1].op == SIM_CF_ALU_EXTENDED)
      sim_violation(w->dev, "push-before-extended", "it fails after ALU_EXTENDED");
}

static void
end_loop(struct walk *w, const struct sim_cf *cf)
{
   if (w->top == NO_FRAME || w->frames[w->top].loop != w->top)
      sim_fatal(w->dev, "branches", "the top of the stack is not a loop");
   if (cf->address != w->top + 1 || w->program->cf[w->top].address != index_of(w, cf) + 1)
      sim_fatal(w->dev, "branches", "a loop's start and end must point just past each other");
   w->top = w->frames[w->top].below;
}

static void
check_loop_exit(const struct walk *w, const struct sim_cf *cf)
{
   uint32_t loop = frame_at(w, w->top).loop;
   if (loop == NO_FRAME)
      sim_fatal(w->dev, "branches", "it is outside any loop");
   if (!sim_cf_is_alu(cf) && cf->address + 1 != w->program->cf[loop].address)
      sim_fatal(w->dev, "branches", "it must point at its LOOP_END");
}

/* ALU_ELSE_AFTER, ALU_BREAK and ALU_CONTINUE use the stack for a moment. */
static void
check_compound_alu(struct walk *w, const struct sim_cf *cf)
{
   struct frame frame = frame_at(w, w->top);
   if (cf->op == SIM_CF_ALU_ELSE_AFTER) {
      after_pops(w, w->top, 1);
      frame.pushes += w->dev->chip->gen == SIM_EVERGREEN;
   } else {
      check_loop_exit(w, cf);
      frame.pushes++;
   }
   require_stack(w, stack_elements(w->dev->chip, frame));
   if (sim_chip_has(w->dev->chip, SIM_PUSH_BEFORE_AT_ENTRY_EDGE))
      sim_violation(w->dev, "push-before", "it shares the fault of ALU_PUSH_BEFORE on this chip");
}

static void
walk_instruction(struct walk *w, const struct sim_cf *cf)
{
   switch (cf->op) {
   case SIM_CF_ALU_PUSH_BEFORE:
      push(w, cf);
      check_push_before(w, cf);
      break;
   case SIM_CF_PUSH:
   case SIM_CF_LOOP_START:
      push(w, cf);
      break;
   case SIM_CF_ALU_POP_AFTER:
   case SIM_CF_POP:
      w->top = after_pops(w, w->top, cf->pop_count);
      break;
   case SIM_CF_ELSE:
      after_pops(w, w->top, 1);
      break;
   case SIM_CF_ALU_ELSE_AFTER:
   case SIM_CF_ALU_BREAK:
   case SIM_CF_ALU_CONTINUE:
      check_compound_alu(w, cf);
      break;
   case SIM_CF_LOOP_END:
      end_loop(w, cf);
      break;
   case SIM_CF_LOOP_BREAK:
   case SIM_CF_LOOP_CONTINUE:
      check_loop_exit(w, cf);
      break;
   case SIM_CF_CALL_FS:
      require_stack(w, 1);
      break;
   case SIM_CF_ALU_EXTENDED:
      if (!sim_cf_is_alu(cf + 1))
         sim_fatal(w->dev, "kcache", "no ALU instruction follows it");
      break;
   default:
      break;
   }
}

static void
check_target(const struct walk *w, const struct sim_cf *cf)
{
   bool jumps = cf->op == SIM_CF_JUMP || cf->op == SIM_CF_ELSE;
   if (!jumps && cf->op != SIM_CF_PUSH && cf->op != SIM_CF_POP && cf->op != SIM_CF_LOOP_START)
      return;

   if (cf->address >= w->program->num_cf)
      sim_fatal(w->dev, "branches", "its target is beyond the program's end");
   if (!jumps)
      return;

   unsigned index = index_of(w, cf);
   if (cf->address <= index || w->program->cf[cf->address - 1].op == SIM_CF_ALU_EXTENDED)
      sim_fatal(w->dev, "branches", "its target is not the start of a later instruction");
   if (after_pops(w, w->top_before[index], cf->pop_count) != w->top_before[cf->address])
      sim_fatal(w->dev, "branches", "with %u pops it reaches dword %u with the wrong stack",
                cf->pop_count, 2 * cf->address);
}

static void
check_end(const struct walk *w, const struct sim_cf *cf)
{
   sim_at_cf(w->program, cf);
   if (w->program->key.fetch_shader != (cf->op == SIM_CF_RETURN))
      sim_fatal(w->dev, "program-end", "fetch shaders end in RETURN, and no others do");
   if (cf->end_of_program && w->dev->chip->gen == SIM_CAYMAN)
      sim_violation(w->dev, "program-end", "Cayman has no END_OF_PROGRAM bit, only CF_END");

   bool moves_on = cf->op >= SIM_CF_LOOP_START && cf->op <= SIM_CF_CALL_FS;
   if (moves_on)
      sim_fatal(w->dev, "program-end", "END_OF_PROGRAM hangs here; it needs a NOP of its own");
   if (w->top != NO_FRAME)
      sim_fatal(w->dev, "branches", "the program ends with frames on the stack");
}

void
sim_check_flow(struct sim_program *program)
{
   void *temporary = ralloc_context(program);
   struct walk w = {
      .program = program,
      .dev = program->dev,
      .frames = ralloc_array(temporary, struct frame, program->num_cf),
      .top_before = ralloc_array(temporary, uint32_t, program->num_cf),
      .top = NO_FRAME,
   };

   sim_foreach_cf (cf, program) {
      struct frame frame = frame_at(&w, w.top);
      cf->depth = frame.loops + frame.pushes;
      w.top_before[index_of(&w, cf)] = w.top;
      sim_at_cf(program, cf);
      walk_instruction(&w, cf);
   }
   check_end(&w, &program->cf[program->num_cf - 1]);

   sim_foreach_cf (cf, program) {
      sim_at_cf(program, cf);
      check_target(&w, cf);
   }
   ralloc_free(temporary);
}
