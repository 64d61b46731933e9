/* SPDX-License-Identifier: MIT */

#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

#include "r600/evergreend.h"
#include "util/ralloc.h"

#include "assembler.h"
#include "command/sim_command.h"
#include "sim_memory.h"
#include "sim_pipe.h"
#include "surface/sim_surface.h"
#include "vliw/sim_stage_regs.h"

#define BANK_DWORDS 256

struct setup {
   enum sim_core_stage stage;
   bool bind_only;
   uint32_t stream[64];
   unsigned stream_dwords;
};

static const struct sim_stage_regs *
stage_regs(const struct sim_device *dev, enum sim_core_stage stage)
{
   return sim_is_evergreen(dev) ? &sim_evergreen_stage_regs[stage] : &sim_r600_stage_regs[stage];
}

static void
upload(struct bench *bench, enum sim_core_stage stage, const char *source)
{
   const char *exports = stage == SIM_CORE_PS   ? "EXPORT_DONE R1.xyzw"
                         : stage == SIM_CORE_VS ? "EXPORT_DONE R1.xyzw type=1 base=60;"
                                                  "EXPORT_DONE R1.xyzw type=2"
                                                : "";
   const char *end = bench->dev->chip->gen == SIM_CAYMAN ? "CF_END" : "CF_NOP end";
   char *text = strstr(source, " end") ? ralloc_strdup(bench, source)
                                       : ralloc_asprintf(bench, "%s;%s;%s", source, exports, end);
   assemble(bench->dev->chip, text, (uint32_t *)bench->code->data);
}

static void
set_stage(struct bench *bench, enum sim_core_stage stage)
{
   struct sim_device *dev = bench->dev;
   const struct sim_stage_regs *regs = stage_regs(dev, stage);
   bench->code = sim_buffer_create(dev, 4 * MAX_ASSEMBLED_DWORDS, 0, NULL);
   upload(bench, stage, "");
   sim_reg_write(dev, regs->start, bench->code->address >> 8);
   sim_reg_write(dev, regs->resources,
                 S_028844_NUM_GPRS(16) | S_028844_STACK_SIZE(4) | S_028844_DX10_CLAMP(1));

   for (unsigned bank = 0; bank < 2; bank++) {
      struct sim_buffer *buffer = sim_buffer_create(dev, 4 * BANK_DWORDS, 0, NULL);
      for (unsigned i = 0; i < BANK_DWORDS; i++)
         ((float *)buffer->data)[i] = 1000 * bank + i;
      sim_reg_write(dev, regs->constant_cache + 4 * bank, buffer->address >> 8);
      sim_reg_write(dev, regs->constant_size + 4 * bank, 4 * BANK_DWORDS / 256);
   }

   struct sim_buffer *scratch = sim_buffer_create(dev, 4096, 0, NULL);
   sim_reg_write(dev, regs->scratch_base, scratch->address >> 8);
   sim_reg_write(dev, regs->scratch_size, scratch->size >> 8);
   sim_reg_write(dev, regs->scratch_item_size, 16);
}

static void
ignore_emit(void *data, unsigned stream, uint64_t lanes, bool emit, bool cut)
{
}

static struct sim_wave *
create_wave(struct bench *bench)
{
   struct sim_wave *wave = sim_wave_create();
   wave->io = (struct sim_wave_io){
      .num_params = ARRAY_SIZE(bench->params),
      .ring[0] = {(uint8_t *)bench->ring, sizeof(bench->ring), 1},
      .emit = ignore_emit,
      .lds = bench->lds,
      .lds_dwords = BENCH_LDS_DWORDS,
   };
   for (unsigned quad = 0; quad < ARRAY_SIZE(wave->io.quad_params); quad++)
      wave->io.quad_params[quad] = bench->params;
   return wave;
}

struct bench *
bench_create(const char *chip)
{
   struct sim_device *dev = sim_card_create(sim_chip_by_name(chip));
   struct bench *bench = rzalloc(dev, struct bench);
   bench->dev = dev;
   dev->waive_stock = false;
   dev->trap = &bench->trap;

   for (unsigned i = 0; i < ARRAY_SIZE(bench->waves); i++)
      bench->waves[i] = create_wave(bench);
   for (unsigned i = 0; i < 4 * ARRAY_SIZE(bench->params); i++) {
      unsigned param = i / 4, chan = i % 4;
      bench->params[param].p0[chan] = 100 * param + chan;
      bench->params[param].p10[chan] = 2;
      bench->params[param].p20[chan] = 3;
   }

   uint32_t shares = S_008C04_NUM_PS_GPRS(20) | S_008C04_NUM_VS_GPRS(20);
   sim_reg_write(dev, R_008C04_SQ_GPR_RESOURCE_MGMT_1, shares | S_008C04_NUM_CLAUSE_TEMP_GPRS(4));
   sim_reg_write(dev, R_008C08_SQ_GPR_RESOURCE_MGMT_2, shares);
   sim_reg_write(dev, R_008C0C_SQ_GPR_RESOURCE_MGMT_3, shares);
   for (unsigned i = 0; i < 3; i++) {
      sim_reg_write(dev,
                    (sim_is_evergreen(dev) ? R_008C20_SQ_STACK_RESOURCE_MGMT_1 : 0x8c10) + 4 * i,
                    S_008C20_NUM_PS_STACK_ENTRIES(16) | S_008C20_NUM_VS_STACK_ENTRIES(16));
   }
   sim_reg_write(dev, R_02823C_CB_SHADER_MASK, 0xf);
   sim_reg_write(dev, R_0286E0_SPI_BARYC_CNTL, S_0286E0_PERSP_CENTER_ENA(1));
   sim_reg_write(dev, R_0286CC_SPI_PS_IN_CONTROL_0, S_0286CC_NUM_INTERP(2));
   set_stage(bench, SIM_CORE_VS);

   struct sim_buffer *fetch_shader = sim_buffer_create(dev, 4 * MAX_ASSEMBLED_DWORDS, 0, NULL);
   assemble(dev->chip, (char[]){"RETURN"}, (uint32_t *)fetch_shader->data);
   sim_reg_write(dev, stage_regs(dev, SIM_CORE_VS)->fetch_start, fetch_shader->address >> 8);
   return bench;
}

void
bench_destroy(struct bench *bench)
{
   for (unsigned i = 0; i < ARRAY_SIZE(bench->waves); i++)
      sim_wave_destroy(bench->waves[i]);
   ralloc_free(bench->dev);
}

static void
add_packet(struct setup *setup, const char *text)
{
   uint32_t *header = &setup->stream[setup->stream_dwords++];
   char *rest;
   unsigned opcode = strtoul(text, &rest, 0), size = 0;

   for (; *rest != ';'; size++)
      setup->stream[setup->stream_dwords++] = strtoul(rest, &rest, 0);
   *header = 3u << 30 | (size - 1) << 16 | opcode << 8;
}

static bool
apply_directive(struct bench *bench, struct setup *setup, const char *text)
{
   static const char *const stages[SIM_CORE_STAGES] = {"PS;", "VS;", "GS;", "ES;",
                                                       "HS;", "LS;", "CS;"};
   for (unsigned stage = 0; stage < SIM_CORE_STAGES; stage++) {
      if (strncmp(text, stages[stage], 3) == 0) {
         setup->stage = stage;
         set_stage(bench, stage);
         return true;
      }
   }

   char *rest;
   if (strncmp(text, "RESOURCES ", 10) == 0) {
      sim_reg_write(bench->dev, stage_regs(bench->dev, setup->stage)->resources,
                    strtoul(text + 10, NULL, 0));
   } else if (strncmp(text, "SET ", 4) == 0) {
      unsigned reg = strtoul(text + 4, &rest, 0);
      sim_reg_write(bench->dev, reg, strtoul(rest, NULL, 0));
   } else if (strncmp(text, "PACKET ", 7) == 0) {
      add_packet(setup, text + 7);
   } else if (strncmp(text, "BIND;", 5) == 0) {
      setup->bind_only = true;
   } else {
      return false;
   }
   return true;
}

static void
run_source(struct bench *bench, const char *source)
{
   struct setup setup = {.stage = SIM_CORE_VS};
   while (apply_directive(bench, &setup, source += strspn(source, " ")))
      source = strchr(source, ';') + 1;
   upload(bench, setup.stage, source);

   if (setup.stream_dwords) {
      const struct sim_stream stream = {setup.stream, setup.stream + setup.stream_dwords};
      sim_relocate(bench->dev, stream, &bench->code, 1);
      sim_execute(bench->dev, stream);
      return;
   }

   sim_surface_begin(bench->dev);
   const struct sim_shader *shader = sim_shader_bind(bench->dev->core, setup.stage);
   if (setup.bind_only)
      return;

   unsigned count = setup.stage == SIM_CORE_CS ? 2 : 1;
   for (unsigned i = 0; i < count; i++) {
      sim_wave_begin(bench->waves[i], shader, BITFIELD_MASK(BENCH_LANES));
      union sim_channel *input = sim_wave_input(bench->waves[i], 0);
      for (unsigned lane = 0; lane < BENCH_LANES; lane++)
         input[1].f[lane] = input[0].u[lane] = i * BENCH_LANES + lane;
   }
   sim_wave_run_group(bench->waves, count);
}

const char *
bench_run(struct bench *bench, const char *source)
{
   unsigned host_mode = util_fpstate_get();
   if (setjmp(bench->trap.jump)) {
      util_fpstate_set(host_mode);
      return bench->trap.rule;
   }
   run_source(bench, source);
   return "none";
}
