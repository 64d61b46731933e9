/* SPDX-License-Identifier: MIT */

#include "bench.h"

#include <ctype.h>
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "amdgfxregs.h"
#include "util/ralloc.h"

#include "sim_memory.h"
#include "sim_pipe.h"

#define MAX_OBJECT_BYTES (1 << 18)
#define LINEAR_ALIGNED   8 /* an index of a tile mode */
#define IMAGE_PITCH      64

struct setup {
   enum sim_core_stage stage;
   unsigned waves;
   char chip[16];
   unsigned num_regs, reg[4], value[4];
   char *code;
};

uint32_t *
assemble(void *owner, const char *source, unsigned *dwords)
{
   const char *command = ralloc_asprintf(
      owner, LLVM_MC " -triple=amdgcn -mcpu=tahiti -filetype=obj -o - <<'END'\n%s\nEND", source);
   uint8_t *object = ralloc_size(owner, MAX_OBJECT_BYTES);
   FILE *output = popen(command, "r");

   if (!output || !fread(object, 1, MAX_OBJECT_BYTES, output) || pclose(output)) {
      fprintf(stderr, "%s did not assemble the test's program\n", LLVM_MC);
      exit(EXIT_FAILURE);
   }

   const Elf64_Shdr *section = (const void *)(object + ((const Elf64_Ehdr *)object)->e_shoff);
   while (!(section->sh_flags & SHF_EXECINSTR))
      section++;
   *dwords = section->sh_size / 4;
   return (uint32_t *)(object + section->sh_offset);
}

static struct setup
parse(void *owner, const char *source)
{
   struct setup setup = {SIM_CORE_CS, 1, "tahiti", .code = ralloc_strdup(owner, "")};
   char *rest = ralloc_strdup(owner, source);

   for (char *line; (line = strsep(&rest, ";"));) {
      line += strspn(line, " ");
      if (!isupper(line[0]))
         ralloc_asprintf_append(&setup.code, "%s\n", line);
      for (unsigned stage = 0; stage < SIM_CORE_STAGES; stage++)
         setup.stage = strcmp(line, sim_stage_name(stage)) ? setup.stage : stage;
      sscanf(line, "WAVES %u", &setup.waves);
      sscanf(line, "CHIP %15s", setup.chip);
      setup.num_regs +=
         sscanf(line, "SET %x %x", &setup.reg[setup.num_regs], &setup.value[setup.num_regs]) == 2;
   }
   ralloc_strcat(&setup.code, "s_endpgm");
   return setup;
}

static uint64_t
make_buffer(struct sim_device *dev, unsigned pages, uint32_t (*fill)(unsigned dword))
{
   struct sim_buffer *buffer = sim_buffer_create(dev, pages * SIM_PAGE_SIZE, 0, NULL);
   for (unsigned i = 0; fill && i < buffer->size / 4; i++)
      ((uint32_t *)buffer->data)[i] = fill(i);
   return buffer->address;
}

static uint32_t
buffer_dword(unsigned dword)
{
   return 1000 + dword;
}

static uint32_t
image_dword(unsigned dword)
{
   return 16 * (dword / IMAGE_PITCH) + dword % IMAGE_PITCH;
}

static void
set_descriptors(struct sim_device *dev, unsigned user_data)
{
   const uint32_t xyzw =
      S_008F0C_DST_SEL_X(V_008F0C_SQ_SEL_X) | S_008F0C_DST_SEL_Y(V_008F0C_SQ_SEL_Y) |
      S_008F0C_DST_SEL_Z(V_008F0C_SQ_SEL_Z) | S_008F0C_DST_SEL_W(V_008F0C_SQ_SEL_W);
   const uint32_t dwords = xyzw | S_008F0C_DATA_FORMAT(V_008F0C_BUF_DATA_FORMAT_32) |
                           S_008F0C_NUM_FORMAT(V_008F0C_BUF_NUM_FORMAT_UINT);
   const uint32_t words[16] = {
      [0] = make_buffer(dev, 1, buffer_dword),
      [2] = 256,
      [3] = dwords,

      [4] = make_buffer(dev, 2, NULL),
      [5] = S_008F04_SWIZZLE_ENABLE_GFX6(1),
      [6] = UINT32_MAX,
      [7] =
         dwords | S_008F0C_ELEMENT_SIZE(1) | S_008F0C_INDEX_STRIDE(3) | S_008F0C_ADD_TID_ENABLE(1),

      [8] = make_buffer(dev, 1, image_dword) >> 8,
      [9] = S_008F14_DATA_FORMAT(V_008F14_IMG_DATA_FORMAT_32) |
            S_008F14_NUM_FORMAT(V_008F14_IMG_NUM_FORMAT_UINT),
      [10] = S_008F18_WIDTH(3) | S_008F18_HEIGHT(3),
      [11] = xyzw | S_008F1C_TILING_INDEX(LINEAR_ALIGNED) | S_008F1C_TYPE(V_008F1C_SQ_RSRC_IMG_2D),
      [12] = S_008F20_PITCH(IMAGE_PITCH - 1),
   };
   memcpy(&dev->regs[user_data / 4], words, sizeof(words));
}

static void
set_state(struct sim_device *dev, const struct setup *setup)
{
   static const unsigned starts[SIM_CORE_STAGES] = {
      [SIM_CORE_PS] = R_00B020_SPI_SHADER_PGM_LO_PS, [SIM_CORE_VS] = R_00B120_SPI_SHADER_PGM_LO_VS,
      [SIM_CORE_GS] = R_00B220_SPI_SHADER_PGM_LO_GS, [SIM_CORE_HS] = R_00B420_SPI_SHADER_PGM_LO_HS,
      [SIM_CORE_CS] = R_00B830_COMPUTE_PGM_LO,
   };
   const bool compute = setup->stage == SIM_CORE_CS;
   const unsigned start = starts[setup->stage];
   const unsigned resources = compute ? R_00B848_COMPUTE_PGM_RSRC1 : start + 8;
   unsigned dwords;
   const uint32_t *code = assemble(dev, setup->code, &dwords);
   const uint64_t address = make_buffer(dev, 1, NULL);

   memcpy(sim_map(dev, address, 4 * dwords, "program"), code, 4 * dwords);
   sim_reg_write(dev, start, address >> 8);
   sim_reg_write(dev, resources,
                 S_00B028_VGPRS(7) | S_00B028_SGPRS(3) | S_00B028_DX10_CLAMP(1) |
                    S_00B028_FLOAT_MODE(V_00B028_FP_16_64_DENORMS));
   sim_reg_write(dev, resources + 4, S_00B02C_USER_SGPR(16) | S_00B02C_SCRATCH_EN(compute));
   set_descriptors(dev, compute ? R_00B900_COMPUTE_USER_DATA_0 : start + 16);

   sim_reg_write(dev, R_00B860_COMPUTE_TMPRING_SIZE, S_00B860_WAVES(2) | S_00B860_WAVESIZE(4));
   sim_reg_write(dev, R_0286CC_SPI_PS_INPUT_ENA, S_0286CC_PERSP_CENTER_ENA(1));
   sim_reg_write(dev, R_028714_SPI_SHADER_COL_FORMAT, V_028714_SPI_SHADER_32_ABGR);
   sim_reg_write(dev, R_02870C_SPI_SHADER_POS_FORMAT, V_02870C_SPI_SHADER_4COMP);
   for (unsigned i = 0; i < setup->num_regs; i++)
      sim_reg_write(dev, setup->reg[i], setup->value[i]);
}

static void
note_emit(void *data, unsigned stream, uint64_t lanes, bool emit, bool cut)
{
   if (emit)
      ((struct bench *)data)->emitted = lanes;
}

static struct sim_gcn_wave *
launch(struct bench *bench, const struct sim_gcn_shader *shader, unsigned number)
{
   struct sim_gcn_wave *wave = sim_gcn_wave_create(bench->dev->gcn);

   wave->io = (struct sim_gcn_io){
      .num_params = ARRAY_SIZE(bench->params),
      .prim_mask = number,
      .gs_wave_id = number,
      .emit = note_emit,
      .data = bench,
      .lds = bench->lds,
      .lds_dwords = ARRAY_SIZE(bench->lds),
   };
   sim_gcn_begin(wave, shader, BITFIELD64_MASK(BENCH_LANES));
   sim_gcn_push_sgpr(wave, number);
   for (unsigned lane = 0; lane < SIM_LANES; lane++) {
      wave->io.quad_params[lane / 4] = bench->params;
      sim_gcn_input_vgpr(wave, 0)->u[lane] = lane;
      sim_gcn_input_vgpr(wave, 1)->f[lane] = lane;
   }
   return wave;
}

struct bench *
bench_run(const char *source)
{
   struct bench *bench = rzalloc(NULL, struct bench);
   const struct setup setup = parse(bench, source);

   bench->dev = sim_card_create(sim_chip_by_name(setup.chip));
   ralloc_steal(bench, bench->dev);
   set_state(bench->dev, &setup);
   for (unsigned i = 0; i < 4 * ARRAY_SIZE(bench->params); i++) {
      const unsigned p = i / 4, c = i % 4;
      bench->params[p].p0[c] = 100 * p + c;
      bench->params[p].p10[c] = 2;
      bench->params[p].p20[c] = 3;
   }

   bench->dev->trap = &bench->trap;
   if (setjmp(bench->trap.jump)) {
      bench->rule = bench->trap.rule;
      return bench;
   }

   const struct sim_gcn_shader *shader = sim_gcn_bind(bench->dev->gcn, setup.stage);
   for (unsigned i = 0; i < setup.waves; i++)
      bench->waves[i] = launch(bench, shader, i);
   sim_gcn_run_group(bench->waves, setup.waves);
   bench->rule = "none";
   return bench;
}
