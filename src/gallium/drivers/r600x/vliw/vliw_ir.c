/* SPDX-License-Identifier: MIT */

/* Making and editing the IR. In SSA form these functions keep use counts exact. */

#include "vliw_ir.h"

#define RELEASE_LEVELS 16

/* A construct whose end has not been seen. */
struct open_construct {
   struct vliw_block *head;    /* the block before it */
   struct vliw_block *pending; /* blocks that branch to its end, linked through succs[1] */
   struct open_construct *outer, *loop;
};

static void
branch_to_end(struct open_construct *construct, struct vliw_block *block)
{
   block->succs[1] = construct->pending;
   construct->pending = block;
}

static void
close_construct(struct open_construct *construct, struct vliw_block *end)
{
   for (struct vliw_block *block = construct->pending, *next; block; block = next) {
      next = block->succs[1];
      block->succs[0] = end;
      block->succs[1] = NULL;
   }
}

static struct open_construct *
follow_flow(struct vliw_shader *shader, struct vliw_block *block, struct open_construct *open)
{
   struct vliw_block *next = block + 1;

   assert(!block->jump || open->loop);
   assert(open->head || block->next == R600X_FLOW_IF || block->next == R600X_FLOW_LOOP ||
          block->next == R600X_FLOW_END);
   if (block->jump == R600X_JUMP_BREAK)
      branch_to_end(open->loop, block);
   else if (block->jump == R600X_JUMP_CONTINUE)
      block->succs[0] = open->loop->head + 1;

   switch (block->next) {
   case R600X_FLOW_IF:
   case R600X_FLOW_LOOP: {
      struct open_construct *inner = linear_zalloc(shader->mem, struct open_construct);

      inner->head = block;
      inner->outer = open;
      inner->loop = block->next == R600X_FLOW_LOOP ? inner : open->loop;
      block->succs[0] = next;
      return inner;
   }
   case R600X_FLOW_ELSE:
      if (!block->jump)
         branch_to_end(open, block);
      open->head->succs[1] = next;
      return open;
   case R600X_FLOW_ENDIF:
      if (!block->jump)
         branch_to_end(open, block);
      close_construct(open, next);
      return open->outer;
   case R600X_FLOW_ENDLOOP:
      if (!block->jump)
         block->succs[0] = open->head + 1;
      open->head[1].loop_end = block;
      close_construct(open, next);
      return open->outer;
   default:
      return open;
   }
}

static void
set_nesting(struct vliw_block *block)
{
   const struct vliw_block *prev = block - 1;
   int loops = (prev->next == R600X_FLOW_LOOP) - (prev->next == R600X_FLOW_ENDLOOP);
   int ifs = (prev->next == R600X_FLOW_IF) - (prev->next == R600X_FLOW_ENDIF);

   block->depth = prev->depth + loops + ifs;
   block->loop_depth = prev->loop_depth + loops;
   if (block->loop_depth)
      block->loop = prev->loop ? prev->loop : block;
}

static void
collect_preds(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      for (unsigned i = 0; i < 2 && block->succs[i]; i++)
         block->succs[i]->num_preds++;
   }
   vliw_foreach_block (block, shader) {
      block->preds = linear_alloc_array(shader->mem, struct vliw_block *, block->num_preds);
      block->num_preds = 0;
   }
   vliw_foreach_block (block, shader) {
      if (block->succs[0])
         block->pred_index = block->succs[0]->num_preds;
      for (unsigned i = 0; i < 2 && block->succs[i]; i++)
         block->succs[i]->preds[block->succs[i]->num_preds++] = block;
   }
}

static void
find_dominated(struct vliw_shader *shader)
{
   struct vliw_block **last_at_depth =
      linear_alloc_array(shader->mem, struct vliw_block *, shader->num_blocks);

   vliw_foreach_block_rev (block, shader) {
      if (block->next != R600X_FLOW_IF && block->next != R600X_FLOW_LOOP)
         last_at_depth[block->depth] = block;
      block->last_dominated = last_at_depth[block->depth];
   }
}

struct vliw_shader *
vliw_shader_create(void *mem_ctx, const struct vliw_chip *chip, const struct vliw_options *options,
                   const struct r600x_flow_block *flow, unsigned num_blocks)
{
   struct vliw_shader *shader = rzalloc(mem_ctx, struct vliw_shader);
   struct open_construct top = {0}, *open = &top;

   shader->chip = chip;
   shader->options = options;
   shader->mem = linear_context_with_opts(shader, &(linear_opts){.min_buffer_size = 32768});
   shader->ssa = true;
   shader->num_blocks = num_blocks;
   shader->blocks = linear_zalloc_array(shader->mem, struct vliw_block, num_blocks);
   util_dynarray_init(&shader->regs, shader);
   util_dynarray_init(&shader->arrays, shader);
   util_dynarray_init(&shader->uniforms, shader);
   util_dynarray_init(&shader->uniform_layout, shader);

   for (unsigned i = 0; i < num_blocks; i++) {
      struct vliw_block *block = &shader->blocks[i];

      block->index = i;
      block->jump = flow[i].jump;
      block->next = flow[i].next;
      list_inithead(&block->instrs);
      list_inithead(&block->clauses);
      if (i)
         set_nesting(block);
      open = follow_flow(shader, block, open);
   }
   collect_preds(shader);
   find_dominated(shader);
   return shader;
}

struct vliw_reg *
vliw_new_reg(struct vliw_shader *shader)
{
   struct vliw_reg *reg = linear_alloc(shader->mem, struct vliw_reg);

   *reg = (struct vliw_reg){
      .index = vliw_num_regs(shader),
      .gpr = VLIW_UNSET,
      .chan = VLIW_UNSET,
      .preferred_chan = VLIW_UNSET,
   };
   util_dynarray_append(&shader->regs, struct vliw_reg *, reg);
   return reg;
}

struct vliw_array *
vliw_new_array(struct vliw_shader *shader, unsigned length)
{
   struct vliw_array *array = linear_zalloc(shader->mem, struct vliw_array);

   array->index = vliw_num_arrays(shader);
   array->length = length;
   util_dynarray_append(&shader->arrays, struct vliw_array *, array);
   return array;
}

struct vliw_cursor
vliw_at_end(struct vliw_shader *shader, struct vliw_block *block)
{
   return (struct vliw_cursor){shader, block,
                               block->next == R600X_FLOW_IF ? block->instrs.prev : &block->instrs};
}

struct vliw_cursor
vliw_after_phis(struct vliw_shader *shader, struct vliw_block *block)
{
   vliw_foreach_instr (instr, block) {
      if (instr->kind != VLIW_PHI)
         return vliw_before(shader, instr);
   }
   return vliw_at_end(shader, block);
}

struct vliw_instr *
vliw_insert(struct vliw_cursor at, enum vliw_kind kind, unsigned op, unsigned num_srcs)
{
   /* Three sources at least, so that any arithmetic can become another. */
   size_t size = sizeof(struct vliw_instr) + MAX2(num_srcs, 3) * sizeof(struct vliw_src);
   struct vliw_instr *instr = linear_zalloc_child(at.shader->mem, size);

   instr->block = at.block;
   instr->kind = kind;
   instr->op = op;
   instr->src = (struct vliw_src *)(instr + 1);
   instr->num_srcs = num_srcs;
   list_addtail(&instr->link, at.before);
   return instr;
}

struct vliw_reg *
vliw_new_dst(struct vliw_shader *shader, struct vliw_instr *instr, unsigned which)
{
   struct vliw_reg *reg = vliw_new_reg(shader);

   reg->def = instr;
   reg->chan = (int8_t)vliw_dst_chan(shader->chip, instr, which);
   instr->dst[which] = reg;
   return reg;
}

struct vliw_instr *
vliw_insert_alu(struct vliw_cursor at, unsigned op, const struct vliw_src *src)
{
   struct vliw_instr *instr = vliw_insert(at, VLIW_ALU, op, vliw_op_num_srcs(op));

   for (unsigned i = 0; i < instr->num_srcs; i++)
      vliw_set_src(&instr->src[i], src[i]);
   if (!vliw_has_effect(instr))
      vliw_new_dst(at.shader, instr, 0);
   return instr;
}

struct vliw_instr *
vliw_insert_move(struct vliw_cursor at, struct vliw_reg *dst, struct vliw_src src)
{
   struct vliw_instr *instr = vliw_insert(at, VLIW_ALU, ALU_OP1_MOV, 1);

   vliw_set_src(&instr->src[0], src);
   instr->dst[0] = dst;
   dst->def = instr;
   return instr;
}

void
vliw_set_src(struct vliw_src *slot, struct vliw_src src)
{
   if (src.reg)
      src.reg->uses++;
   if (slot->reg)
      slot->reg->uses--;
   *slot = src;
}

/* Lets go of a use, and of the arithmetic that this leaves dead, a few levels
 * deep: patterns that want a single use then match without a vliw_dce().
 */
static void
release(struct vliw_reg *reg, unsigned levels)
{
   struct vliw_instr *def = reg->def;

   if (--reg->uses || !def || def->kind > VLIW_DOT || !levels)
      return;

   list_del(&def->link);
   vliw_foreach_reg_src (src, def)
      release(src->reg, levels - 1);
}

void
vliw_replace_src(struct vliw_src *slot, struct vliw_src src)
{
   if (src.reg)
      src.reg->uses++;
   if (slot->reg)
      release(slot->reg, RELEASE_LEVELS);
   *slot = src;
}

void
vliw_rewrite(struct vliw_instr *instr, unsigned op, const struct vliw_src *src)
{
   unsigned count = vliw_op_num_srcs(op);

   for (unsigned i = 0; i < count; i++) {
      if (src[i].reg)
         src[i].reg->uses++;
   }
   vliw_foreach_reg_src (old, instr)
      release(old->reg, RELEASE_LEVELS);

   memcpy(instr->src, src, count * sizeof(*src));
   instr->kind = VLIW_ALU;
   instr->op = op;
   instr->num_srcs = count;
}

/* Makes arithmetic yield `src`. If that is new and unread, it does the work of its definition. */
void
vliw_take_over(struct vliw_instr *instr, struct vliw_src src)
{
   struct vliw_instr *def = vliw_def(src);

   if (!def || src.reg->uses) {
      vliw_become(instr, ALU_OP1_MOV, src);
      return;
   }

   vliw_foreach_reg_src (old, instr)
      release(old->reg, RELEASE_LEVELS);
   instr->kind = def->kind;
   instr->op = def->op;
   instr->src = def->src;
   instr->num_srcs = def->num_srcs;
   list_del(&def->link);
}

void
vliw_move_instr(struct vliw_cursor at, struct vliw_instr *instr)
{
   list_del(&instr->link);
   list_addtail(&instr->link, at.before);
   instr->block = at.block;
}

/* Renames merged registers, and drops the copies that this makes idle. */
void
vliw_apply_merges(struct vliw_shader *shader)
{
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr_safe (instr, block) {
         vliw_foreach_reg_src (src, instr)
            src->reg = vliw_resolve(src->reg);
         vliw_foreach_dst (dst, instr)
            *dst = vliw_resolve(*dst);
         if (vliw_is_copy(instr) && instr->src[0].reg == instr->dst[0])
            list_del(&instr->link);
      }
   }
}

/* It must run even if no result is used. */
bool
vliw_has_effect(const struct vliw_instr *instr)
{
   switch (instr->kind) {
   case VLIW_ALU:
      return (vliw_op_flags(instr->op) & (AF_PRED | AF_KILL)) || instr->op == ALU_OP0_GROUP_BARRIER;
   case VLIW_LDS:
      return instr->op != LDS_OP1_LDS_READ_RET;
   case VLIW_FETCH:
      return r600_isa_fetch(instr->op)->flags & FF_GDS;
   case VLIW_ARRAY_WRITE:
   case VLIW_WRITE:
   case VLIW_STORE:
   case VLIW_CONTROL:
      return true;
   default:
      return false;
   }
}

/* The channel that a destination has to be in, or VLIW_UNSET. */
int
vliw_dst_chan(const struct vliw_chip *chip, const struct vliw_instr *instr, unsigned which)
{
   bool fixed = instr->kind == VLIW_BUNDLE || instr->kind == VLIW_INTERP ||
                (instr->kind == VLIW_LOAD && chip->level == R600);

   return fixed ? (int)which : VLIW_UNSET;
}

/* Element n of its vectors has to be in channel n, for want of a swizzle. */
bool
vliw_vector_is_fixed(const struct vliw_chip *chip, const struct vliw_instr *instr)
{
   return vliw_clause_op(chip, instr) == CF_OP_NOP && !vliw_is_export(instr);
}

/* The kind of clause that an instruction runs in, as in struct vliw_clause. */
unsigned
vliw_clause_op(const struct vliw_chip *chip, const struct vliw_instr *instr)
{
   unsigned vertex_clause = chip->level == CAYMAN ? CF_OP_TEX : CF_OP_VTX;

   if (vliw_runs_in_alu(instr))
      return CF_OP_ALU;
   if (instr->kind == VLIW_LOAD)
      return chip->level == R600 ? CF_OP_NOP : vertex_clause;
   if (instr->kind != VLIW_FETCH)
      return CF_OP_NOP;

   unsigned flags = r600_isa_fetch(instr->op)->flags;
   if (flags & FF_GDS)
      return CF_OP_GDS;
   if ((flags & FF_VTX) && !(chip->level == EVERGREEN && instr->fetch->vtx.use_tc))
      return vertex_clause;
   return CF_OP_TEX;
}

/* How many instructions of a fetch clause it takes. */
unsigned
vliw_fetch_length(const struct vliw_instr *instr)
{
   unsigned length = 1;

   for (unsigned i = 1; i < vliw_num_vectors(instr); i++)
      length += !vliw_vector_is_empty(vliw_vector(instr, i));
   return length;
}

/* It must not run for helper or killed pixels. */
bool
vliw_needs_valid_pixels(const struct vliw_instr *instr)
{
   return (instr->kind == VLIW_FETCH && instr->fetch->valid_pixel_mode) ||
          (instr->kind == VLIW_WRITE && instr->write->valid_pixel_mode);
}
