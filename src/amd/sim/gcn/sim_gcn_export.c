/* SPDX-License-Identifier: MIT */

/* Exports and messages: what a wave hands to the next stage, and how it says that it has finished.
 * A stage that waits for a signal which never comes hangs the card.
 */

#include "amdgfxregs.h"

#include "sim_gcn_wave.h"

enum message {
   MESSAGE_GS = 2,
   MESSAGE_GS_DONE = 3,
   MESSAGE_CUT = 1 << 4,
   MESSAGE_EMIT = 1 << 5,
};

/* Where an export goes, and the mask that records it. */
struct destination {
   struct sim_export *export;
   uint32_t *mask;
   unsigned bit;
   enum gcn_event event;
};

static struct destination
begin_pixel_export(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   struct sim_gcn_wave *base = &wave->base;
   struct sim_device *dev = wave->dev;
   const unsigned target = instr->export.target;
   const enum radeon_family family = dev->chip->family;

   if (!sim_reg(dev, R_028714_SPI_SHADER_COL_FORMAT) && !sim_reg(dev, R_028710_SPI_SHADER_Z_FORMAT))
      sim_violation(dev, "export-memory", "the state allocates no export memory");
   if (instr->export.done && !instr->export.valid_mask)
      sim_violation(dev, "export-done", "the last pixel export must set VM");
   if (target == GCN_EXPORT_DEPTH && !(instr->export.enable & 1) && family != CHIP_OLAND &&
       family != CHIP_HAINAN)
      sim_violation(dev, "export-depth", "this chip drops a depth export that does not enable X");

   if (instr->export.valid_mask)
      base->valid = wave->launched & wave->lanes;
   if (target == GCN_EXPORT_NULL)
      return (struct destination){.event = GCN_EVENT_PIXEL_EXPORT};

   base->compressed_mask |= instr->export.compressed << target;
   if (target == GCN_EXPORT_DEPTH)
      return (struct destination){&base->depth, NULL, 0, GCN_EVENT_PIXEL_EXPORT};
   return (struct destination){&base->color[target], &base->color_mask, target,
                               GCN_EVENT_PIXEL_EXPORT};
}

static struct destination
begin_vertex_export(struct gcn_wave *wave, unsigned target)
{
   struct sim_gcn_wave *base = &wave->base;

   if (target < GCN_EXPORT_PARAM) {
      const unsigned index = target - GCN_EXPORT_POSITION;
      return (struct destination){&base->position[index], &base->position_mask, index,
                                  GCN_EVENT_POSITION_EXPORT};
   }

   const unsigned index = target - GCN_EXPORT_PARAM;
   const unsigned last = G_0286C4_VS_EXPORT_COUNT(sim_reg(wave->dev, R_0286C4_SPI_VS_OUT_CONFIG));
   if (index > last) {
      sim_violation(wave->dev, "export-memory",
                    "it exports parameter %u, but the state allocates %u", index, last + 1);
   }
   return (struct destination){&base->param[index], &base->param_mask, index,
                               GCN_EVENT_PARAM_EXPORT};
}

static struct destination
begin_export(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const enum sim_core_stage stage = wave->program->stage;
   const unsigned target = instr->export.target;

   if (target < GCN_EXPORT_PARAM) {
      if (wave->done)
         sim_violation(wave->dev, "export-done", "it follows the export with DONE");
      wave->done |= instr->export.done;
   }

   if (stage == SIM_CORE_PS && target <= GCN_EXPORT_NULL)
      return begin_pixel_export(wave, instr);
   if (stage == SIM_CORE_VS &&
       (target >= GCN_EXPORT_PARAM || target - GCN_EXPORT_POSITION < SIM_CORE_POSITIONS))
      return begin_vertex_export(wave, target);
   sim_fatal(wave->dev, "export-target", "this stage has no export target %u", target);
}

void
gcn_run_export(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const struct destination to = begin_export(wave, instr);

   gcn_issue(wave, instr, to.event);
   if (!to.export)
      return;

   union sim_vec *channels = (union sim_vec *)to.export->chan;
   const bool is_first = to.mask ? !(*to.mask >> to.bit & 1) : !to.export->written;
   const bool covers_wave = !(wave->launched & ~wave->lanes);

   if (to.mask)
      *to.mask |= BITFIELD_BIT(to.bit);
   to.export->written = (is_first ? 0 : to.export->written) | instr->export.enable;
   for (unsigned c = 0; c < 4; c++) {
      if (is_first && !(instr->src[c].dwords && covers_wave))
         gcn_fill_registers(&channels[c], 1, SIM_GARBAGE);
      if (instr->src[c].dwords)
         gcn_write_lanes(wave, &channels[c], gcn_vgpr(wave, instr->src[c]));
   }
}

void
gcn_run_message(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const struct sim_gcn_io *io = &wave->base.io;
   const unsigned message = instr->literal, type = sim_field(message, 0, 4);

   if (wave->program->stage != SIM_CORE_GS || (type != MESSAGE_GS && type != MESSAGE_GS_DONE))
      sim_fatal(wave->dev, "unknown", "message 0x%x is not modelled in this stage", message);
   if (wave->s[GCN_M0] != io->gs_wave_id) {
      sim_violation(wave->dev, "m0", "M0 is 0x%x, and not the wave's ID, 0x%x", wave->s[GCN_M0],
                    io->gs_wave_id);
   }
   if (wave->done)
      sim_violation(wave->dev, "gs-done", "it follows GS_DONE");

   if ((message & (MESSAGE_EMIT | MESSAGE_CUT)) && (gcn_exec(wave) & wave->launched)) {
      io->emit(io->data, sim_field(message, 8, 2), gcn_exec(wave) & wave->launched,
               message & MESSAGE_EMIT, message & MESSAGE_CUT);
   }
   wave->done = type == MESSAGE_GS_DONE;
}

static uint32_t
allocated_positions(const struct sim_device *dev)
{
   uint32_t mask = 0;
   for (unsigned i = 0; i < SIM_CORE_POSITIONS; i++)
      mask |= (sim_field(sim_reg(dev, R_02870C_SPI_SHADER_POS_FORMAT), 4 * i, 4) != 0) << i;
   return mask;
}

void
gcn_check_end(struct gcn_wave *wave)
{
   const enum sim_core_stage stage = wave->program->stage;
   const uint32_t positions = wave->base.position_mask;

   if (stage == SIM_CORE_GS && !wave->done)
      sim_violation(wave->dev, "gs-done", "the wave ends without GS_DONE");
   if ((stage == SIM_CORE_PS || positions) && !wave->done)
      sim_violation(wave->dev, "export-done", "the wave ends without an export with DONE");
   if (positions && positions != allocated_positions(wave->dev)) {
      sim_violation(wave->dev, "export-memory",
                    "the wave exports positions 0x%x, but the state allocates 0x%x", positions,
                    allocated_positions(wave->dev));
   }
}
