/* SPDX-License-Identifier: MIT */

/* What a chip, as the state layer sets it up, has to share among its stages. */

#include "abi_context.h"

/* A register for each thread of a wave, less the clause temporaries. */
#define MAX_GPRS 124
/* The limit of a stage under Evergreen's dynamic allocation. */
#define MAX_STAGE_GPRS 240
/* Enough to compute anything, with spilling. */
#define WORKING_GPRS 8
/* In vectors: what a write can address, less room to spill more beside other stages. */
#define MAX_SCRATCH        4096
#define MAX_LINKED_SCRATCH (MAX_SCRATCH - 2 * MAX_GPRS)
#define MAX_THREADS        1024
#define MAX_PATCH_VERTICES 32
/* The stack entries of the stages before and of the geometry shader, where R600 has the fewest. */
#define R600_ES_STACK 16
#define R600_GS_STACK 32

unsigned
abi_gpr_pool(const struct vliw_chip *chip)
{
   switch (chip->family) {
   case CHIP_R600:
   case CHIP_RV710:
      return 248;
   case CHIP_RV670:
      return 184;
   case CHIP_RV770:
      return 186;
   default:
      return chip->level < EVERGREEN ? 120 : 247;
   }
}

/* In entries, as the state layer shares them out. */
static unsigned
stack_limit(const struct vliw_chip *chip, enum pipe_shader_type stage, bool writes_ring)
{
   if (chip->level == R600 && stage == PIPE_SHADER_GEOMETRY)
      return R600_GS_STACK;
   if (chip->level == R600 && writes_ring)
      return R600_ES_STACK;

   switch (chip->family) {
   case CHIP_CAYMAN:
   case CHIP_ARUBA:
      return 255;
   case CHIP_JUNIPER:
   case CHIP_CYPRESS:
   case CHIP_HEMLOCK:
   case CHIP_SUMO2:
   case CHIP_BARTS:
      return 85;
   default:
      return chip->level == EVERGREEN                           ? 42
             : chip->level == R700 || chip->family == CHIP_R600 ? 128
                                                                : 40;
   }
}

unsigned
abi_waves_in_group(const struct vliw_chip *chip, const struct r600x_tgsi *tgsi)
{
   const unsigned *size = &tgsi->properties[TGSI_PROPERTY_CS_FIXED_BLOCK_WIDTH];
   unsigned threads = size[0] * size[1] * size[2];

   if (tgsi->stage != PIPE_SHADER_COMPUTE)
      return 1;
   return DIV_ROUND_UP(threads ? MIN2(threads, MAX_THREADS) : MAX_THREADS, chip->wave_size);
}

void
abi_budget_gprs(struct abi_context *ctx)
{
   /* All the waves of a compute group must fit at once. */
   unsigned most = MIN3(MAX_GPRS, abi_gpr_pool(ctx->chip) - WORKING_GPRS,
                        MAX_STAGE_GPRS / abi_waves_in_group(ctx->chip, ctx->tgsi));
   unsigned least = MIN2(ctx->options.preloaded_gprs + WORKING_GPRS, most);

   ctx->program->min_gprs = least;
   ctx->options.max_gprs = ctx->key->max_gprs ? CLAMP(ctx->key->max_gprs, least, most) : most;
}

/* In bytes, for the largest input patch. The state layer counts slots in fours. */
static unsigned
patch_size(unsigned input_slots, unsigned output_slots, unsigned patch_slots, unsigned vertices_out)
{
   return 16 * (MAX_PATCH_VERTICES * align(input_slots, 4) + vertices_out * align(output_slots, 4) +
                align(patch_slots, 4));
}

static void
check_patch(struct abi_context *ctx)
{
   const struct abi_layout *outputs = &ctx->key->outputs;
   unsigned size =
      patch_size(util_bitcount64(ctx->interface->inputs.vertex), util_bitcount64(outputs->vertex),
                 util_bitcount64(outputs->patch), ctx->interface->vertices_out);

   if (size > ABI_LDS_SIZE) {
      r600x_llvm_fail(ctx->ll, "a patch needs up to %u bytes of local memory, and the chip has %u",
                      size, ABI_LDS_SIZE);
   }
}

void
abi_check_limits(struct abi_context *ctx)
{
   const struct vliw_binary *binary = &ctx->program->binary;
   unsigned stack = stack_limit(ctx->chip, ctx->tgsi->stage, ctx->key->target == ABI_TARGET_RING);

   if (binary->stack > stack) {
      r600x_llvm_fail(ctx->ll, "control flow needs %u stack entries, and the stage has %u",
                      binary->stack, stack);
   }
   if (!ctx->key->max_gprs && binary->scratch > MAX_LINKED_SCRATCH) {
      r600x_llvm_fail(ctx->ll, "it needs %u vectors of scratch, the limit is %u", binary->scratch,
                      MAX_LINKED_SCRATCH);
   }
   if (ctx->tgsi->stage == PIPE_SHADER_TESS_CTRL)
      check_patch(ctx);
}

static unsigned
nesting_depth(const struct r600x_tgsi *tgsi)
{
   unsigned depth = 0, deepest = 0;

   for (unsigned i = 0; i < tgsi->num_instructions; i++) {
      enum tgsi_opcode opcode = tgsi->instructions[i].Instruction.Opcode;

      depth +=
         opcode == TGSI_OPCODE_IF || opcode == TGSI_OPCODE_UIF || opcode == TGSI_OPCODE_BGNLOOP;
      depth -= opcode == TGSI_OPCODE_ENDIF || opcode == TGSI_OPCODE_ENDLOOP;
      deepest = MAX2(deepest, depth);
   }
   return deepest;
}

bool
abi_may_exceed_limits(const struct vliw_chip *chip, const struct r600x_tgsi *tgsi)
{
   const unsigned *sizes = tgsi->file_size;
   unsigned emitted = tgsi->properties[TGSI_PROPERTY_GS_MAX_OUTPUT_VERTICES];
   bool writes_ring = tgsi->properties[TGSI_PROPERTY_NEXT_SHADER] == PIPE_SHADER_GEOMETRY;
   uint32_t indexed_resources =
      BITFIELD_BIT(TGSI_FILE_SAMPLER) | BITFIELD_BIT(TGSI_FILE_SAMPLER_VIEW);

   /* A loop takes two stack entries at most, and the ABI adds a little of its own. */
   return 2 * nesting_depth(tgsi) + 4 > stack_limit(chip, tgsi->stage, writes_ring) ||
          sizes[TGSI_FILE_TEMPORARY] + tgsi->num_instructions > MAX_LINKED_SCRATCH ||
          patch_size(sizes[TGSI_FILE_INPUT], sizes[TGSI_FILE_OUTPUT], sizes[TGSI_FILE_OUTPUT] + 2,
                     tgsi->properties[TGSI_PROPERTY_TCS_VERTICES_OUT]) > ABI_LDS_SIZE ||
          sizes[TGSI_FILE_INPUT] + ABI_NUM_INPUT_KINDS > ABI_MAX_PARAMS ||
          sizes[TGSI_FILE_OUTPUT] > ABI_MAX_PARAMS ||
          4 * emitted * (sizes[TGSI_FILE_OUTPUT] + ABI_MAX_STREAMS) > ABI_MAX_RING_ITEM ||
          MAX_STAGE_GPRS / abi_waves_in_group(chip, tgsi) < 2 * WORKING_GPRS ||
          (chip->level < EVERGREEN && tgsi->indirect_files & indexed_resources);
}
