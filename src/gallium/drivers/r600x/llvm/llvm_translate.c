/* SPDX-License-Identifier: MIT */

/* The translator's entry point, and the way of one instruction: its picks, its
 * operation, its destination. Only live channels are built.
 */

#include "llvm_translator.h"

#include "tgsi/tgsi_info.h"
#include "tgsi/tgsi_strings.h"

bool
llvm_unsupported(struct translator *t)
{
   r600x_llvm_fail(t->ll, "this chip cannot run this %s in a %s shader",
                   tgsi_get_opcode_name(t->opcode), tgsi_processor_type_names[t->shader->stage]);
   return false;
}

static void
emit_picks(struct translator *t, uint32_t begin, uint32_t end)
{
   for (uint32_t def = begin; def < end; def++) {
      if (!t->ssa->defs[def].live)
         continue;

      const struct ssa_pick *pick = &t->ssa->picks[t->ssa->defs[def].owner];
      LLVMValueRef index = t->values[pick->index];
      LLVMValueRef equal = t->values[pick->equal], other = t->values[pick->other];
      uint32_t element;

      if (r600x_llvm_get_bits(t->ll, index, &element)) {
         t->values[def] = (int32_t)element == pick->element ? equal : other;
      } else if (equal && other) {
         LLVMValueRef chosen =
            r600x_llvm_icmp(t->ll, LLVMIntEQ, index, r600x_llvm_int(t->ll, pick->element));
         t->values[def] = r600x_llvm_select(t->ll, chosen, equal, other);
      } else {
         t->values[def] = equal ? equal : other;
      }
   }
}

void
llvm_focus(struct translator *t, unsigned index)
{
   t->inst = &t->shader->instructions[index];
   t->operands = ssa_operands(t->ssa, index);
   t->opcode = t->inst->Instruction.Opcode;
   t->precise = t->inst->Instruction.Precise || t->always_precise;
   emit_picks(t, t->ssa->instrs[index].first_def, t->ssa->instrs[index].result);
}

static void
emit_kill(struct translator *t)
{
   struct r600x_llvm *ll = t->ll;
   LLVMValueRef condition = llvm_unit(ll)->bools[t->opcode == TGSI_OPCODE_KILL];

   if (t->opcode == TGSI_OPCODE_KILL_IF) {
      LLVMValueRef src[4];

      llvm_read(t, 0, 0, src);
      for (unsigned chan = 0; chan < 4; chan++) {
         if (chan == 0 || src[chan] != src[chan - 1])
            condition = r600x_llvm_binary(ll, LLVMOr, condition,
                                          r600x_llvm_fcmp(ll, LLVMRealOLT, src[chan], NULL));
      }
   }
   for (const struct llvm_guard *guard = t->guard; guard; guard = guard->outer) {
      condition = r600x_llvm_binary(ll, LLVMAnd, condition,
                                    guard->inverted ? r600x_llvm_not(ll, guard->condition)
                                                    : guard->condition);
   }

   if (condition != llvm_unit(ll)->bools[false] && HAS_HOOK(t, kill))
      t->stage->kill(t->stage, condition);
}

static void
emit_derivative(struct translator *t, unsigned mask, LLVMValueRef result[4])
{
   LLVMValueRef src[4];

   llvm_read(t, 0, mask, src);
   u_foreach_bit (chan, mask)
      src[chan] = r600x_llvm_as_float(t->ll, src[chan]);
   if (HAS_HOOK(t, derivative))
      t->stage->derivative(t->stage, t->opcode, src, result);
}

static void
emit_interpolation(struct translator *t, unsigned mask, LLVMValueRef result[4])
{
   LLVMValueRef at[4] = {0};

   if (t->shader->stage != PIPE_SHADER_FRAGMENT) {
      llvm_unsupported(t);
      return;
   }
   if (t->opcode != TGSI_OPCODE_INTERP_CENTROID)
      llvm_read(t, 1, mask, at);
   if (t->opcode == TGSI_OPCODE_INTERP_SAMPLE)
      at[0] = r600x_llvm_as_int(t->ll, at[0]);
   for (unsigned i = 0; t->opcode == TGSI_OPCODE_INTERP_OFFSET && i < 2; i++)
      at[i] = r600x_llvm_as_float(t->ll, at[i]);
   llvm_read_interpolated(t, at, mask, result);
}

static void
emit_framebuffer_fetch(struct translator *t, unsigned mask, LLVMValueRef result[4])
{
   LLVMValueRef color[4] = {0};

   if (HAS_HOOK(t, fetch_framebuffer))
      t->stage->fetch_framebuffer(t->stage, color);
   u_foreach_bit (chan, mask)
      result[chan] = color[r600x_tgsi_swizzle(&t->inst->Src[0].Register, chan)];
}

static void
emit_wave(struct translator *t, unsigned mask, LLVMValueRef result[4])
{
   LLVMValueRef src[2][4] = {0};

   for (unsigned i = 0; i < t->inst->Instruction.NumSrcRegs; i++) {
      llvm_read(t, i, mask, src[i]);
      u_foreach_bit (chan, r600x_tgsi_source_mask(t->inst, i, mask))
         src[i][chan] = r600x_llvm_as_int(t->ll, src[i][chan]);
   }
   if (HAS_HOOK(t, wave))
      t->stage->wave(t->stage, t->opcode, src[0], src[1][0], mask, result);
}

static void
emit_barrier(struct translator *t)
{
   LLVMValueRef src[4] = {0};
   uint32_t flags = 0;

   if (t->opcode == TGSI_OPCODE_MEMBAR)
      llvm_read(t, 0, 0, src);
   r600x_llvm_get_bits(t->ll, src[0], &flags);
   if (HAS_HOOK(t, barrier))
      t->stage->barrier(t->stage, t->opcode, flags);
}

static const struct r600x_llvm_output *
gather_outputs(struct translator *t, const struct ssa_instr *instr)
{
   const bool none = t->opcode == TGSI_OPCODE_END && t->shader->stage == PIPE_SHADER_GEOMETRY;

   for (unsigned i = 0; i < 4 * t->shader->file_size[TGSI_FILE_OUTPUT]; i++) {
      LLVMValueRef value = none ? NULL : t->values[t->ssa->refs[instr->outputs + i]];
      t->outputs[i / 4].chan[i % 4] = value ? r600x_llvm_as_float(t->ll, value) : NULL;
   }
   return t->outputs;
}

/* EMIT's result is the stream's new count of vertices. */
static void
emit_geometry(struct translator *t, const struct ssa_instr *instr)
{
   const unsigned stream = r600x_tgsi_stream(t->shader, t->inst);

   if (t->opcode == TGSI_OPCODE_ENDPRIM) {
      if (HAS_HOOK(t, end_primitive))
         t->stage->end_primitive(t->stage, stream);
   } else if (HAS_HOOK(t, emit_vertex)) {
      LLVMValueRef count = r600x_llvm_as_int(t->ll, t->values[t->operands[2].chan[0]]);

      t->stage->emit_vertex(t->stage, stream, count, gather_outputs(t, instr));
      if (instr->live_mask)
         t->values[instr->result] = r600x_llvm_binary_imm(t->ll, LLVMAdd, count, 1);
   }
}

static void
emit_operation(struct translator *t, const struct ssa_instr *instr, LLVMValueRef result[4])
{
   const unsigned mask = instr->live_mask;

   switch (r600x_tgsi_op_class(t->opcode)) {
   case R600X_OP_DOUBLE:
   case R600X_OP_INT64:
      llvm_emit_wide(t, mask, result);
      break;
   case R600X_OP_DERIVATIVE:
      emit_derivative(t, mask, result);
      break;
   case R600X_OP_INTERPOLATE:
      emit_interpolation(t, mask, result);
      break;
   case R600X_OP_TEXTURE:
      llvm_emit_texture(t, mask, result);
      break;
   case R600X_OP_MEMORY:
      llvm_emit_memory(t, mask, result);
      break;
   case R600X_OP_FRAMEBUFFER:
      emit_framebuffer_fetch(t, mask, result);
      break;
   case R600X_OP_WAVE:
      emit_wave(t, mask, result);
      break;
   case R600X_OP_KILL:
      emit_kill(t);
      break;
   case R600X_OP_EMIT:
      emit_geometry(t, instr);
      break;
   case R600X_OP_BARRIER:
      emit_barrier(t);
      break;
   case R600X_OP_FLOW:
      if (HAS_HOOK(t, finish))
         t->stage->finish(t->stage, gather_outputs(t, instr));
      break;
   default:
      llvm_emit_alu(t, mask, result);
      break;
   }
}

void
llvm_emit_instruction(struct translator *t, unsigned index)
{
   const struct ssa_instr *instr = &t->ssa->instrs[index];
   LLVMValueRef result[4] = {0};

   llvm_unit(t->ll)->wear++;
   llvm_focus(t, index);
   emit_operation(t, instr, result);
   if (!t->inst->Instruction.NumDstRegs || t->opcode == TGSI_OPCODE_STORE)
      return;

   /* Only a copy passes on "undefined", which lets a select or an export drop it. */
   u_foreach_bit (chan, instr->live_mask) {
      if (t->inst->Instruction.Saturate)
         result[chan] = llvm_saturate(t, result[chan]);
      else if (!result[chan] && t->opcode != TGSI_OPCODE_MOV)
         result[chan] = llvm_unit(t->ll)->zero;
      t->values[instr->result + chan] = result[chan];
   }
   llvm_store(t, result);
   emit_picks(t, instr->result + 4, instr->end_def);
}

static void
declare_arrays(struct translator *t)
{
   struct r600x_llvm_stage *stage = t->stage;

   t->array_names = linear_alloc_array(t->memory, unsigned, t->ssa->num_arrays);
   for (unsigned i = 0; i < t->ssa->num_arrays; i++) {
      const struct ssa_array *array = &t->ssa->arrays[i];

      if (!array->in_memory)
         continue;
      if (stage->declare_array && stage->load_array && stage->store_array)
         t->array_names[i] =
            stage->declare_array(stage, array->range.last - array->range.first + 1);
      else
         r600x_llvm_fail(t->ll, "this chip cannot index temporaries");
   }
}

static struct llvm_vector *
allocate_file(struct translator *t, enum tgsi_file_type file)
{
   return linear_zalloc_array(t->memory, struct llvm_vector, t->shader->file_size[file]);
}

/* TGSI from the state tracker marks what an invariant output depends on. Other TGSI may not. */
static bool
has_unmarked_invariance(const struct r600x_tgsi *shader)
{
   for (unsigned i = 0; i < shader->file_size[TGSI_FILE_OUTPUT]; i++) {
      if (shader->outputs[i].invariant)
         return !shader->uses_precise;
   }
   return false;
}

bool
r600x_llvm_translate(struct r600x_llvm *ll, const struct r600x_tgsi *shader,
                     struct r600x_llvm_stage *stage, struct r600x_llvm_alu *alu, uint32_t debug)
{
   if (shader->error)
      r600x_llvm_fail(ll, "%s", shader->error);
   if (ll->error[0])
      return false;

   struct translator t = {
      .ll = ll,
      .shader = shader,
      .ssa = ssa_analyse(ll->mem_ctx, shader, alu),
      .stage = stage,
      .alu = alu,
      .memory = linear_context(ll->mem_ctx),
      .legacy = shader->properties[TGSI_PROPERTY_LEGACY_MATH_RULES],
      .always_precise = has_unmarked_invariance(shader),
   };

   t.values = linear_zalloc_array(t.memory, LLVMValueRef, t.ssa->num_defs + t.ssa->max_phis);
   t.outputs =
      linear_alloc_array(t.memory, struct r600x_llvm_output, shader->file_size[TGSI_FILE_OUTPUT]);
   t.inputs = allocate_file(&t, TGSI_FILE_INPUT);
   t.system_values = allocate_file(&t, TGSI_FILE_SYSTEM_VALUE);
   t.immediates[0] = allocate_file(&t, TGSI_FILE_IMMEDIATE);
   t.immediates[1] = allocate_file(&t, TGSI_FILE_IMMEDIATE);
   declare_arrays(&t);
   if (ll->error[0])
      return false;

   llvm_emit_program(&t);
   llvm_close_function(ll);
   if (!ll->error[0])
      llvm_optimize(ll, shader->id, debug);
   return !ll->error[0];
}
