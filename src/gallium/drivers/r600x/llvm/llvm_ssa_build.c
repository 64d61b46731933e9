/* SPDX-License-Identifier: MIT */

/* Names the definition that every operand reads, in one walk of the if/loop
 * tree. A slot is one channel of a register. Writes to slots are logged, so
 * that a side of an if is undone in time that depends only on what it wrote.
 */

#include "llvm_ssa.h"

#include "util/ralloc.h"
#include "util/u_dynarray.h"

struct binding {
   uint32_t slot;
   uint32_t def;
};

struct builder {
   struct ssa *ssa;
   const struct r600x_tgsi *shader;
   struct util_dynarray defs, picks, merges, edges, refs;
   unsigned num_operands;

   unsigned first_slot[TGSI_FILE_COUNT];
   unsigned first_count_slot;
   uint32_t *current;
   /* What each write replaced. */
   struct util_dynarray log;
   /* A stack of lists of bindings, each without a repeated slot. */
   struct util_dynarray lists;
   /* One past a slot's place in `lists`, if it is in the topmost list. */
   uint32_t *place;

   unsigned parent;
   /* The innermost loop: its header, and the start of its list. */
   unsigned loop_merge;
   unsigned loop_list;
};

#define COUNT(array, type) ((unsigned)util_dynarray_num_elements(&(array), type))

struct ssa_array *
ssa_find_array(const struct ssa *ssa, const struct tgsi_full_src_register *reg)
{
   if (!ssa->array_of || reg->Register.File != TGSI_FILE_TEMPORARY)
      return NULL;
   if (!reg->Register.Indirect)
      return ssa->array_of[reg->Register.Index];
   return ssa->array_of
      [r600x_tgsi_indexed_range(ssa->shader, TGSI_FILE_TEMPORARY, reg->Indirect.ArrayID).first];
}

bool
ssa_tracks(const struct ssa *ssa, const struct tgsi_full_src_register *reg)
{
   switch (reg->Register.File) {
   case TGSI_FILE_TEMPORARY: {
      const struct ssa_array *array = ssa_find_array(ssa, reg);
      return !array || !array->in_memory;
   }
   case TGSI_FILE_OUTPUT:
      return ssa->shader->stage != PIPE_SHADER_TESS_CTRL;
   default:
      return reg->Register.File == TGSI_FILE_ADDRESS;
   }
}

static unsigned
slot_of(const struct builder *b, enum tgsi_file_type file, unsigned index, unsigned chan)
{
   return b->first_slot[file] + 4 * index + chan;
}

static uint32_t
add_defs(struct builder *b, enum ssa_kind kind, unsigned owner, unsigned count)
{
   const uint32_t first = COUNT(b->defs, struct ssa_def);
   struct ssa_def *defs = util_dynarray_grow(&b->defs, struct ssa_def, count);

   for (unsigned i = 0; i < count; i++)
      defs[i] = (struct ssa_def){.kind = kind, .owner = owner};
   return first;
}

static uint32_t
add_pick(struct builder *b, struct ssa_pick pick)
{
   util_dynarray_append(&b->picks, struct ssa_pick, pick);
   return add_defs(b, SSA_PICK, COUNT(b->picks, struct ssa_pick) - 1, 1);
}

static void
bind(struct builder *b, unsigned slot, uint32_t def)
{
   const struct binding old = {slot, b->current[slot]};

   util_dynarray_append(&b->log, struct binding, old);
   b->current[slot] = def;
}

static struct r600x_tgsi_range
reachable_range(const struct builder *b, const struct tgsi_full_src_register *reg)
{
   const struct r600x_tgsi_range one = {.first = reg->Register.Index, .last = reg->Register.Index};

   if (reg->Register.Indirect)
      return r600x_tgsi_indexed_range(b->shader, reg->Register.File, reg->Indirect.ArrayID);
   return one;
}

static uint32_t
read_address(const struct builder *b, const struct tgsi_ind_register *address)
{
   return b->current[slot_of(b, address->File, address->Index, address->Swizzle)];
}

static struct ssa_operand *
add_operand(struct builder *b, const struct tgsi_full_src_register *reg)
{
   struct ssa_operand *operand = &b->ssa->operands[b->num_operands++];

   if (reg->Register.Indirect)
      operand->index = read_address(b, &reg->Indirect);
   if (reg->Register.Dimension && reg->Dimension.Indirect)
      operand->dimension = read_address(b, &reg->DimIndirect);
   return operand;
}

static void
read_source(struct builder *b, const struct tgsi_full_src_register *reg)
{
   struct ssa_operand *operand = add_operand(b, reg);

   if (!ssa_tracks(b->ssa, reg))
      return;

   const struct r600x_tgsi_range range = reachable_range(b, reg);
   const uint32_t *defs = &b->current[slot_of(b, reg->Register.File, 0, 0)];

   memcpy(operand->chan, &defs[4 * range.first], sizeof(operand->chan));
   for (int i = range.first + 1; i <= range.last; i++) {
      u_foreach_bit (chan, r600x_tgsi_swizzle_mask(&reg->Register, TGSI_WRITEMASK_XYZW)) {
         operand->chan[chan] =
            add_pick(b, (struct ssa_pick){operand->index, i - reg->Register.Index,
                                          defs[4 * i + chan], operand->chan[chan]});
      }
   }
}

static void
write_destination(struct builder *b, const struct tgsi_full_src_register *reg, unsigned mask,
                  uint32_t index, uint32_t result)
{
   const struct r600x_tgsi_range range = reachable_range(b, reg);

   for (int i = range.first; i <= range.last; i++) {
      u_foreach_bit (chan, mask) {
         const unsigned slot = slot_of(b, reg->Register.File, i, chan);
         const struct ssa_pick pick = {index, i - reg->Register.Index, result + chan,
                                       b->current[slot]};

         bind(b, slot, reg->Register.Indirect ? add_pick(b, pick) : result + chan);
      }
   }
}

static unsigned
count_slot(const struct builder *b, const struct tgsi_full_instruction *inst)
{
   return b->first_count_slot + r600x_tgsi_stream(b->shader, inst);
}

static uint32_t
save_outputs(struct builder *b)
{
   const uint32_t first = COUNT(b->refs, uint32_t);
   const unsigned count = 4 * b->shader->file_size[TGSI_FILE_OUTPUT];

   for (unsigned i = 0; i < count; i++)
      util_dynarray_append(&b->refs, uint32_t, b->current[b->first_slot[TGSI_FILE_OUTPUT] + i]);
   return first;
}

static void
visit_operands(struct builder *b, unsigned index)
{
   const struct tgsi_full_instruction *inst = &b->shader->instructions[index];
   const struct tgsi_full_src_register dst = r600x_tgsi_dst_as_src(&inst->Dst[0]);
   const enum tgsi_opcode opcode = inst->Instruction.Opcode;
   struct ssa_instr *instr = &b->ssa->instrs[index];

   instr->parent = b->parent;
   instr->first_operand = b->num_operands;
   instr->first_def = COUNT(b->defs, struct ssa_def);

   for (unsigned i = 0; i < inst->Instruction.NumSrcRegs; i++)
      read_source(b, &inst->Src[i]);
   const uint32_t dst_index = add_operand(b, &dst)->index;
   if (inst->Texture.NumOffsets) {
      const struct tgsi_full_src_register offset = r600x_tgsi_offset_as_src(inst->TexOffsets);
      read_source(b, &offset);
   }

   const bool has_result = inst->Instruction.NumDstRegs || opcode == TGSI_OPCODE_EMIT;
   instr->result = add_defs(b, SSA_RESULT, index, has_result ? 4 : 0);
   if (ssa_tracks(b->ssa, &dst))
      write_destination(b, &dst, inst->Dst[0].Register.WriteMask, dst_index, instr->result);
   instr->end_def = COUNT(b->defs, struct ssa_def);

   if (opcode == TGSI_OPCODE_EMIT || opcode == TGSI_OPCODE_END)
      instr->outputs = save_outputs(b);
   if (opcode == TGSI_OPCODE_EMIT) {
      b->ssa->operands[b->num_operands++].chan[0] = b->current[count_slot(b, inst)];
      bind(b, count_slot(b, inst), instr->result);
   }
}

static struct binding *
entry_at(const struct builder *b, unsigned place)
{
   return util_dynarray_element(&b->lists, struct binding, place);
}

/* Puts a slot and what it holds into the topmost list, which starts at `list`. */
static void
list_slot(struct builder *b, unsigned list, unsigned slot)
{
   const unsigned end = COUNT(b->lists, struct binding);
   const unsigned place = b->place[slot];

   if (place > list && place <= end && entry_at(b, place - 1)->slot == slot)
      return;
   util_dynarray_append(&b->lists, struct binding, ((struct binding){slot, b->current[slot]}));
   b->place[slot] = end + 1;
}

static void
undo(struct builder *b, unsigned log_size)
{
   while (b->log.size > log_size) {
      const struct binding old = util_dynarray_pop(&b->log, struct binding);
      b->current[old.slot] = old.def;
   }
}

static void
list_writes(struct builder *b, unsigned list, unsigned log_size)
{
   const struct binding *log = b->log.data;

   for (unsigned i = log_size / sizeof(*log); i < b->log.size / sizeof(*log); i++)
      list_slot(b, list, log[i].slot);
}

static struct ssa_merge *
merge_at(const struct builder *b, unsigned merge)
{
   return util_dynarray_element(&b->merges, struct ssa_merge, merge);
}

static unsigned
add_merge(struct builder *b, unsigned instr, unsigned num_phis)
{
   const unsigned index = COUNT(b->merges, struct ssa_merge);
   const struct ssa_merge merge = {
      .instr = instr,
      .first_phi = add_defs(b, SSA_PHI, index, num_phis),
      .num_phis = num_phis,
   };

   b->ssa->max_phis = MAX2(b->ssa->max_phis, num_phis);
   util_dynarray_append(&b->merges, struct ssa_merge, merge);
   return index;
}

/* The edge brings what the slots in `list` hold now. */
static uint32_t
add_edge(struct builder *b, unsigned merge_index, unsigned instr, unsigned list)
{
   struct ssa_merge *merge = merge_at(b, merge_index);
   const struct ssa_edge edge = {instr, merge->last_edge, COUNT(b->refs, uint32_t)};

   for (unsigned i = 0; i < merge->num_phis; i++)
      util_dynarray_append(&b->refs, uint32_t, b->current[entry_at(b, list + i)->slot]);
   merge->last_edge = COUNT(b->edges, struct ssa_edge);
   util_dynarray_append(&b->edges, struct ssa_edge, edge);
   return merge->last_edge;
}

static void
bind_phis(struct builder *b, unsigned merge_index, unsigned list)
{
   const struct ssa_merge *merge = merge_at(b, merge_index);

   for (unsigned i = 0; i < merge->num_phis; i++)
      bind(b, entry_at(b, list + i)->slot, merge->first_phi + i);
}

static void
bind_list(struct builder *b, unsigned begin, unsigned end)
{
   for (unsigned i = begin; i < end; i++)
      bind(b, entry_at(b, i)->slot, entry_at(b, i)->def);
}

static bool visit_span(struct builder *b, struct ssa_span span, unsigned parent);

static bool
visit_if(struct builder *b, unsigned index)
{
   const unsigned log_size = b->log.size;
   const unsigned list = COUNT(b->lists, struct binding);

   const bool then_falls = visit_span(b, ssa_first_span(b->ssa, index), index);
   if (then_falls)
      list_writes(b, list, log_size);
   undo(b, log_size);
   const unsigned then_end = COUNT(b->lists, struct binding);

   const bool else_falls = visit_span(b, ssa_else_span(b->ssa, index), index);
   const bool joins = then_falls && else_falls;
   if (joins) {
      /* Nested constructs have used the places since. */
      for (unsigned i = list; i < then_end; i++)
         b->place[entry_at(b, i)->slot] = i + 1;
      list_writes(b, list, log_size);
   }

   const unsigned merge = add_merge(b, index, joins ? COUNT(b->lists, struct binding) - list : 0);
   b->ssa->instrs[index].merge = merge;
   if (else_falls)
      merge_at(b, merge)->edges[1] = add_edge(b, merge, index, list);
   if (then_falls) {
      undo(b, log_size);
      bind_list(b, list, then_end);
      merge_at(b, merge)->edges[0] = add_edge(b, merge, index, list);
   }
   if (joins) {
      undo(b, log_size);
      bind_phis(b, merge, list);
   }

   b->lists.size = list * sizeof(struct binding);
   return then_falls || else_falls;
}

static void
list_loop_writes(struct builder *b, unsigned list, struct ssa_span body)
{
   for (unsigned i = body.begin; i < body.end; i++) {
      const struct tgsi_full_instruction *inst = &b->shader->instructions[i];
      const struct tgsi_full_src_register dst = r600x_tgsi_dst_as_src(&inst->Dst[0]);

      if (inst->Instruction.Opcode == TGSI_OPCODE_EMIT)
         list_slot(b, list, count_slot(b, inst));
      if (!ssa_tracks(b->ssa, &dst))
         continue;

      const struct r600x_tgsi_range range = reachable_range(b, &dst);
      for (unsigned reg = range.first; reg <= range.last; reg++) {
         u_foreach_bit (chan, inst->Dst[0].Register.WriteMask)
            list_slot(b, list, slot_of(b, dst.Register.File, reg, chan));
      }
   }
}

static void
visit_loop(struct builder *b, unsigned index)
{
   const struct ssa_span body = ssa_first_span(b->ssa, index);
   const unsigned outer_merge = b->loop_merge, outer_list = b->loop_list;
   const unsigned log_size = b->log.size;
   const unsigned list = COUNT(b->lists, struct binding);

   list_loop_writes(b, list, body);
   const unsigned num_phis = COUNT(b->lists, struct binding) - list;
   const unsigned header = add_merge(b, index, num_phis);
   const unsigned exit = add_merge(b, index, num_phis);

   b->ssa->instrs[index].merge = header;
   merge_at(b, header)->edges[0] = add_edge(b, header, index, list);
   bind_phis(b, header, list);

   b->loop_merge = header;
   b->loop_list = list;
   if (visit_span(b, body, index)) {
      const uint32_t edge = add_edge(b, header, index, list);
      merge_at(b, header)->edges[1] = edge;
   }
   b->loop_merge = outer_merge;
   b->loop_list = outer_list;

   undo(b, log_size);
   bind_phis(b, exit, list);
   b->lists.size = list * sizeof(struct binding);
}

/* Returns whether control reaches the end of the span. */
static bool
visit_span(struct builder *b, struct ssa_span span, unsigned parent)
{
   for (unsigned i = span.begin; i < span.end; i = ssa_next(b->ssa, i)) {
      const enum tgsi_opcode opcode = b->shader->instructions[i].Instruction.Opcode;

      b->parent = parent;
      visit_operands(b, i);

      if (opcode == TGSI_OPCODE_BGNLOOP) {
         visit_loop(b, i);
      } else if (opcode == TGSI_OPCODE_IF || opcode == TGSI_OPCODE_UIF) {
         if (!visit_if(b, i))
            return false;
      } else if (opcode == TGSI_OPCODE_BRK || opcode == TGSI_OPCODE_CONT) {
         b->ssa->instrs[i].edge =
            add_edge(b, b->loop_merge + (opcode == TGSI_OPCODE_BRK), i, b->loop_list);
         return false;
      }
   }
   return true;
}

static unsigned
count_operands(const struct r600x_tgsi *shader)
{
   unsigned count = 0;

   for (unsigned i = 0; i < shader->num_instructions; i++)
      count += shader->instructions[i].Instruction.NumSrcRegs + 2;
   return count;
}

static unsigned
lay_out_slots(struct builder *b)
{
   static const enum tgsi_file_type files[] = {TGSI_FILE_TEMPORARY, TGSI_FILE_OUTPUT,
                                               TGSI_FILE_ADDRESS};

   for (unsigned i = 0; i < ARRAY_SIZE(files); i++) {
      b->first_slot[files[i]] = b->first_count_slot;
      b->first_count_slot += 4 * b->shader->file_size[files[i]];
   }
   return b->first_count_slot + PIPE_MAX_VERTEX_STREAMS;
}

void
ssa_build(struct ssa *ssa)
{
   const struct r600x_tgsi *shader = ssa->shader;
   struct builder b = {.ssa = ssa, .shader = shader};
   const unsigned num_slots = lay_out_slots(&b);

   struct util_dynarray *arrays[] = {&b.defs, &b.picks, &b.merges, &b.edges,
                                     &b.refs, &b.log,   &b.lists};
   for (unsigned i = 0; i < ARRAY_SIZE(arrays); i++)
      util_dynarray_init(arrays[i], ssa);

   b.current = rzalloc_array(ssa, uint32_t, 2 * num_slots);
   b.place = b.current + num_slots;
   ssa->instrs = rzalloc_array(ssa, struct ssa_instr, shader->num_instructions);
   ssa->operands = rzalloc_array(ssa, struct ssa_operand, count_operands(shader));

   add_defs(&b, SSA_NOTHING, 0, 1);
   util_dynarray_append(&b.edges, struct ssa_edge, (struct ssa_edge){0});
   visit_span(&b, (struct ssa_span){0, shader->num_instructions}, SSA_NO_INSTR);

   ssa->defs = b.defs.data;
   ssa->num_defs = COUNT(b.defs, struct ssa_def);
   ssa->picks = b.picks.data;
   ssa->merges = b.merges.data;
   ssa->edges = b.edges.data;
   ssa->refs = b.refs.data;
}
