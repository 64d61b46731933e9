/* SPDX-License-Identifier: MIT */

/* Writes the control-flow program, sizes its stack, and lays the clauses out
 * behind it.
 *
 *    ALU_PUSH_BEFORE ... PRED_SET       LOOP_START_DX10 @end
 *    JUMP @else                      top:  ...
 *       ...                             LOOP_BREAK @last
 *  else: ELSE @end, pop 1           last: LOOP_END @top
 *       ALU_POP_AFTER, or POP        end:
 *  end:
 */

#include "vliw_encode.h"
#include "vliw_passes.h"

#define MAX_STACK_SIZE   255
#define MAX_SCRATCH_SIZE 4096

struct cf {
   unsigned op;
   const struct vliw_clause *clause;
   uint32_t words[2]; /* of a write */
   uint32_t target;
   uint8_t pop_count, count;
   bool valid_pixel_mode;
};

/* An if or a loop that is open. */
struct frame {
   uint32_t start; /* its JUMP, ELSE or LOOP_START */
   uint32_t exits; /* the latest break or continue, each targeting the one before */
   struct frame *outer, *loop;
};

struct emitter {
   struct vliw_shader *shader;
   const struct vliw_chip *chip;
   struct vliw_binary *binary;
   struct util_dynarray cfs;

   struct frame *frame;
   unsigned loops, pushes;
   bool unacknowledged; /* a store to scratch may be in flight */
   uint32_t last_export[3];
};

static unsigned
next_address(const struct emitter *e)
{
   return util_dynarray_num_elements(&e->cfs, struct cf);
}

static struct cf *
cf_at(struct emitter *e, unsigned address)
{
   return util_dynarray_element(&e->cfs, struct cf, address);
}

static struct cf *
append(struct emitter *e, unsigned op)
{
   util_dynarray_append(&e->cfs, struct cf, (struct cf){.op = op});
   return util_dynarray_top_ptr(&e->cfs, struct cf);
}

/* In elements, of which a stack entry holds four whatever a loop takes. */
static unsigned
loop_frame_size(const struct vliw_chip *chip)
{
   return chip->wave_size == 64 ? 4 : 8;
}

static unsigned
stack_elements(const struct emitter *e)
{
   unsigned reserve = e->chip->level == EVERGREEN ? 1 : 2;

   if (!e->pushes && e->chip->level != CAYMAN)
      reserve = 0;
   return e->loops * loop_frame_size(e->chip) + e->pushes + reserve;
}

static void
note_stack(struct emitter *e)
{
   e->binary->stack = MAX2(e->binary->stack, DIV_ROUND_UP(stack_elements(e), 4));
}

static bool
may_push_before(const struct emitter *e, const struct vliw_clause *clause)
{
   if (clause->kcache.count > 2 || (e->chip->level == CAYMAN && e->loops > 1))
      return false;
   return !e->chip->push_before_entry_bug || stack_elements(e) % loop_frame_size(e->chip) > 1;
}

static void
emit_alu(struct emitter *e, const struct vliw_clause *clause, bool branches)
{
   unsigned op = CF_OP_ALU;

   if (branches) {
      e->pushes++;
      note_stack(e);
      if (may_push_before(e, clause)) {
         op = CF_OP_ALU_PUSH_BEFORE;
      } else {
         struct cf *push = append(e, CF_OP_PUSH);
         push->target = next_address(e);
      }
   }
   if (clause->kcache.count > 2)
      append(e, CF_OP_ALU_EXT)->clause = clause;
   append(e, op)->clause = clause;

   list_for_each_entry (struct vliw_group, group, &clause->groups, link) {
      e->binary->alu_groups++;
      e->binary->alu_slots += util_bitcount(group->mask);
   }
}

/* Exports of consecutive registers to consecutive targets are one instruction. */
static bool
extend_burst(struct emitter *e, const uint32_t words[2], unsigned block_start)
{
   if (next_address(e) == block_start)
      return false;

   struct cf *last = cf_at(e, next_address(e) - 1);
   uint32_t step[2] = {0};

   vliw_set(e->chip, step, VLIW_WRITE_GPR, last->count + 1);
   vliw_set(e->chip, step, VLIW_WRITE_ARRAY_BASE, last->count + 1);
   if (last->op != CF_OP_EXPORT || last->count + 1 == VLIW_MAX_BURST ||
       words[0] != last->words[0] + step[0] || words[1] != last->words[1])
      return false;

   last->count++;
   return true;
}

static void
emit_write(struct emitter *e, const struct vliw_instr *instr, unsigned block_start)
{
   uint32_t words[2] = {0};

   vliw_encode_write(e->shader, instr, words);
   if (!vliw_is_export(instr) || !extend_burst(e, words, block_start)) {
      struct cf *cf = append(e, instr->kind == VLIW_WRITE ? instr->op : CF_OP_MEM_SCRATCH);

      memcpy(cf->words, words, sizeof(words));
   }
   if (vliw_is_export(instr))
      e->last_export[instr->write->type] = next_address(e);
   e->unacknowledged |= instr->kind == VLIW_STORE;
}

static void
emit_outside_alu(struct emitter *e, const struct vliw_clause *clause, unsigned block_start)
{
   const struct vliw_instr *instr = clause->instrs[0];

   for (unsigned i = 0; i < clause->num_instrs; i++) {
      if (clause->instrs[i]->kind == VLIW_LOAD && e->unacknowledged && e->chip->level > R600) {
         append(e, CF_OP_WAIT_ACK);
         e->unacknowledged = false;
      }
   }

   if (clause->op != CF_OP_NOP) {
      append(e, clause->op)->clause = clause;
      e->binary->fetches += clause->length;
   } else if (instr->kind == VLIW_CONTROL) {
      append(e, instr->op)->count = instr->stream;
   } else {
      emit_write(e, instr, block_start);
   }

   if (!vliw_needs_valid_pixels(instr))
      return;

   /* Helper pixels would wait for ever on a result that they never get. */
   cf_at(e, next_address(e) - 1)->valid_pixel_mode = true;
   for (struct frame *loop = e->frame->loop; loop; loop = loop->outer->loop)
      cf_at(e, loop->start)->valid_pixel_mode = true;
}

static void
open_frame(struct emitter *e, unsigned op)
{
   struct frame *frame = linear_alloc(e->shader->mem, struct frame);

   *frame = (struct frame){next_address(e), 0, e->frame, op == CF_OP_JUMP ? e->frame->loop : frame};
   e->frame = frame;
   append(e, op);
}

static void
emit_endif(struct emitter *e, unsigned block_start)
{
   struct cf *last = cf_at(e, next_address(e) - 1);

   if (next_address(e) > block_start && last->op == CF_OP_ALU && !last->clause->kills) {
      last->op = CF_OP_ALU_POP_AFTER;
   } else {
      struct cf *pop = append(e, CF_OP_POP);

      pop->pop_count = 1;
      pop->target = next_address(e);
   }

   cf_at(e, e->frame->start)->target = next_address(e);
   cf_at(e, e->frame->start)->pop_count = 1;
   e->frame = e->frame->outer;
   e->pushes--;
}

static void
emit_endloop(struct emitter *e)
{
   for (uint32_t exit = e->frame->exits, earlier; exit; exit = earlier) {
      earlier = cf_at(e, exit)->target;
      cf_at(e, exit)->target = next_address(e);
   }
   append(e, CF_OP_LOOP_END)->target = e->frame->start + 1;
   cf_at(e, e->frame->start)->target = next_address(e);
   e->frame = e->frame->outer;
   e->loops--;
}

static bool
is_idle_else(const struct vliw_block *block)
{
   return block->next == R600X_FLOW_ENDIF && block[-1].next == R600X_FLOW_ELSE && !block->jump &&
          list_is_empty(&block->clauses);
}

static void
emit_flow(struct emitter *e, const struct vliw_block *block, unsigned block_start)
{
   bool falls_to_top = block->jump == R600X_JUMP_CONTINUE && block->next == R600X_FLOW_ENDLOOP;

   if (block->jump && !falls_to_top) {
      assert(e->frame->loop);
      append(e, block->jump == R600X_JUMP_BREAK ? CF_OP_LOOP_BREAK : CF_OP_LOOP_CONTINUE)->target =
         e->frame->loop->exits;
      e->frame->loop->exits = next_address(e) - 1;
   }

   switch (block->next) {
   case R600X_FLOW_IF:
      open_frame(e, CF_OP_JUMP);
      break;
   case R600X_FLOW_ELSE:
      if (is_idle_else(block + 1)) {
         emit_endif(e, block_start);
      } else {
         cf_at(e, e->frame->start)->target = next_address(e);
         e->frame->start = next_address(e);
         append(e, CF_OP_ELSE);
      }
      break;
   case R600X_FLOW_ENDIF:
      if (!is_idle_else(block))
         emit_endif(e, block_start);
      break;
   case R600X_FLOW_LOOP:
      open_frame(e, CF_OP_LOOP_START_DX10);
      e->loops++;
      e->binary->loops++;
      note_stack(e);
      break;
   case R600X_FLOW_ENDLOOP:
      emit_endloop(e);
      break;
   default:
      break;
   }
}

static void
emit_block(struct emitter *e, const struct vliw_block *block)
{
   unsigned start = next_address(e);

   e->unacknowledged = block->index;
   list_for_each_entry (struct vliw_clause, clause, &block->clauses, link) {
      if (clause->op == CF_OP_ALU)
         emit_alu(e, clause, block->next == R600X_FLOW_IF && clause->link.next == &block->clauses);
      else
         emit_outside_alu(e, clause, start);
   }
   emit_flow(e, block, start);
}

/* R600 and R700 are known to misbehave unless a vertex program ends in an ALU clause. */
static void
emit_closing_nop(struct emitter *e)
{
   struct vliw_clause *clause = linear_zalloc(e->shader->mem, struct vliw_clause);
   struct vliw_group *group = linear_zalloc(e->shader->mem, struct vliw_group);

   group->mask = 0x1;
   group->slots[0].op = ALU_OP0_NOP;
   clause->op = CF_OP_ALU;
   clause->length = 1;
   list_inithead(&clause->groups);
   list_add(&group->link, &clause->groups);
   emit_alu(e, clause, false);
}

static void
emit_end(struct emitter *e)
{
   for (unsigned type = 0; type < ARRAY_SIZE(e->last_export); type++) {
      if (e->last_export[type])
         cf_at(e, e->last_export[type] - 1)->op = CF_OP_EXPORT_DONE;
   }
   if (e->shader->options->hardware_vs && e->chip->level <= R700)
      emit_closing_nop(e);

   /* The end-of-program bit is safe on a write, and on a NOP. */
   unsigned last = next_address(e) ? cf_at(e, next_address(e) - 1)->op : CF_OP_ALU;
   if (e->chip->level == CAYMAN)
      append(e, CF_OP_CF_END);
   else if (!(r600_isa_cf(last)->flags & (CF_EXP | CF_MEM)))
      append(e, CF_OP_NOP);
}

static void
encode_alu_cf(const struct vliw_chip *chip, const struct cf *cf, uint32_t *words)
{
   assert(cf->clause);
   const struct vliw_kcache *kcache = &cf->clause->kcache;
   unsigned first = cf->op == CF_OP_ALU_EXT ? 2 : 0;

   /* ALU_EXTENDED has the third and fourth set where the others have the first two. */
   for (unsigned i = 0; i < 2 && first + i < kcache->count; i++) {
      vliw_set(chip, words, VLIW_CLAUSE_BANK0 + i, kcache->sets[first + i].buffer);
      vliw_set(chip, words, VLIW_CLAUSE_MODE0 + i, kcache->sets[first + i].lines);
      vliw_set(chip, words, VLIW_CLAUSE_LINE0 + i, kcache->sets[first + i].line);
   }
   vliw_set(chip, words, VLIW_CLAUSE_INST, r600_isa_cf_opcode(vliw_isa_class(chip), cf->op));
   if (cf->op != CF_OP_ALU_EXT) {
      vliw_set(chip, words, VLIW_CLAUSE_ADDR, cf->target);
      vliw_set(chip, words, VLIW_CLAUSE_COUNT, cf->clause->length - 1);
      vliw_set(chip, words, VLIW_CLAUSE_WATERFALL, cf->clause->loads_ar && !chip->ar_through_gpr);
   }
}

static void
encode_cf(const struct vliw_chip *chip, const struct cf *cf, uint32_t *words)
{
   unsigned flags = r600_isa_cf(cf->op)->flags;
   unsigned count = cf->clause ? cf->clause->length - 1 : cf->count;

   memcpy(words, cf->words, sizeof(cf->words));
   vliw_set(chip, words, VLIW_CF_BARRIER, 1);
   if (flags & CF_ALU) {
      encode_alu_cf(chip, cf, words);
      return;
   }

   vliw_set(chip, words, VLIW_CF_INST, r600_isa_cf_opcode(vliw_isa_class(chip), cf->op));
   vliw_set(chip, words, VLIW_CF_VALID_PIXEL_MODE, cf->valid_pixel_mode);
   if (flags & (CF_EXP | CF_MEM)) {
      vliw_set(chip, words, VLIW_WRITE_BURST, count);
   } else {
      vliw_set(chip, words, VLIW_CF_ADDR, cf->target);
      vliw_set(chip, words, VLIW_CF_POP_COUNT, cf->pop_count);
      vliw_set(chip, words, VLIW_CF_COUNT, count);
      vliw_set(chip, words, VLIW_CF_COUNT_3, count >> 3);
   }
}

static bool
has_code(const struct cf *cf)
{
   return cf->clause && cf->op != CF_OP_ALU_EXT;
}

static void
assemble(struct emitter *e)
{
   struct vliw_binary *binary = e->binary;
   uint32_t address = binary->cf = next_address(e); /* in units of two dwords */

   util_dynarray_foreach (&e->cfs, struct cf, cf) {
      if (has_code(cf)) {
         unsigned size = cf->clause->op == CF_OP_ALU ? 1 : 2;

         cf->target = ALIGN_POT(address, size);
         address = cf->target + size * cf->clause->length;
      }
   }

   binary->dwords = 2 * address;
   binary->code = calloc(1, vliw_binary_size(binary));
   if (!binary->code) {
      e->shader->error = "out of memory";
      return;
   }

   if (binary->preshader_size)
      memcpy(binary->code + binary->dwords, e->shader->preshader, binary->preshader_size);

   uint32_t *words = binary->code;
   util_dynarray_foreach (&e->cfs, struct cf, cf) {
      encode_cf(e->chip, cf, words);
      if (has_code(cf))
         vliw_encode_clause(e->shader, cf->clause, &binary->code[2 * (size_t)cf->target]);
      words += 2;
   }
   if (e->chip->level < CAYMAN)
      vliw_set(e->chip, words - 2, VLIW_CF_END_OF_PROGRAM, 1);
}

void
vliw_emit(struct vliw_shader *shader, struct vliw_binary *binary)
{
   struct frame outermost = {0};
   struct emitter e = {
      .shader = shader, .chip = shader->chip, .binary = binary, .frame = &outermost};

   *binary = (struct vliw_binary){
      .gprs = shader->num_gprs,
      .scratch = shader->scratch_size,
      .spills = shader->spills,
      .fills = shader->fills,
      .preshader_size = shader->preshader_size,
      .preshader_steps = shader->preshader ? shader->preshader->num_steps : 0,
      .min_alu_groups = shader->min_alu_groups,
   };
   util_dynarray_init(&e.cfs, shader);

   if (shader->options->call_fetch_shader) {
      append(&e, CF_OP_CALL_FS);
      binary->stack = 1;
   }
   vliw_foreach_block (block, shader)
      emit_block(&e, block);
   emit_end(&e);

   if (binary->stack > MAX_STACK_SIZE) {
      shader->error =
         ralloc_asprintf(shader, "control flow needs %u stack entries, the limit is %u",
                         binary->stack, MAX_STACK_SIZE);
   } else if (binary->scratch > MAX_SCRATCH_SIZE) {
      shader->error = ralloc_asprintf(shader, "it needs %u vectors of scratch, the limit is %u",
                                      binary->scratch, MAX_SCRATCH_SIZE);
   } else {
      assemble(&e);
   }
}
