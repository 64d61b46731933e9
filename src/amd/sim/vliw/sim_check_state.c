/* SPDX-License-Identifier: MIT */

/* The rules that hold a program against the registers of a draw. Those named here are at the same
 * address on all families, unless their use is limited to one.
 */

#include "r600/evergreend.h"

#include "sim_wave.h"

#define DYNAMIC_GPRS_ENABLE BITFIELD_BIT(8)
#define DYNAMIC_GPR_LIMIT   (240 / 8)

#define R600_STACK_SHARES 0x8c10

/* Fields of CB_COLOR_CONTROL before Evergreen. */
#define R600_MULTIWRITE BITFIELD_BIT(1)
#define R600_SPECIAL_OP BITFIELD_RANGE(4, 3)

static void
check_declarations(const struct sim_shader *shader, uint32_t resources)
{
   const struct sim_program *program = shader->program;
   struct sim_device *dev = program->dev;

   if (program->num_gprs > shader->info.num_gprs) {
      dev->site = program->highest_gpr_site;
      sim_violation(dev, "gpr-count", "it uses R%u, but NUM_GPRS is %u", program->num_gprs - 1,
                    shader->info.num_gprs);
   }
   if (program->stack_size > G_028844_STACK_SIZE(resources)) {
      dev->site = program->deepest_site;
      sim_violation(dev, "stack-size", "it needs a STACK_SIZE of %u, but has %u",
                    program->stack_size, G_028844_STACK_SIZE(resources));
   }

   sim_at(program, 0, NULL);
   if (shader->info.num_gprs + program->key.clause_temps > SIM_CORE_GPRS)
      sim_violation(dev, "gpr-count", "NUM_GPRS of %u overlaps the clause temporaries",
                    shader->info.num_gprs);
}

static void
check_dynamic_gprs(const struct sim_shader *shader)
{
   struct sim_device *dev = shader->program->dev;
   if (shader->program->key.stage == SIM_CORE_HS)
      sim_violation(dev, "gpr-budget", "tessellation needs dynamic register allocation off");

   uint32_t limits = sim_reg(dev, R_028838_SQ_DYN_GPR_RESOURCE_LIMIT_1);
   for (unsigned stage = 0; stage <= SIM_CORE_LS; stage++) {
      if (sim_field(limits, 5 * stage, 5) != DYNAMIC_GPR_LIMIT)
         sim_violation(dev, "gpr-budget", "the dynamic register limit of %s is not 240",
                       sim_stage_name(stage));
   }
}

static unsigned
last_stage(const struct sim_device *dev)
{
   return sim_is_evergreen(dev) ? SIM_CORE_LS : SIM_CORE_ES;
}

/* Each register from `first` on has the shares of two stages, in the order of their enum. */
static unsigned
stage_share(const struct sim_device *dev, unsigned first, unsigned stage, unsigned bits)
{
   return sim_field(sim_reg(dev, first + 4 * (stage / 2)), 16 * (stage % 2), bits);
}

static void
check_gpr_shares(const struct sim_shader *shader)
{
   const struct sim_program *program = shader->program;
   struct sim_device *dev = program->dev;
   unsigned own_stage = MIN2(program->key.stage, SIM_CORE_LS);
   unsigned total = 2 * program->key.clause_temps;

   for (unsigned stage = 0; stage <= last_stage(dev); stage++) {
      unsigned share = stage_share(dev, R_008C04_SQ_GPR_RESOURCE_MGMT_1, stage, 8);
      if (stage == own_stage && shader->info.num_gprs > share)
         sim_violation(dev, "gpr-budget", "NUM_GPRS is %u, but the stage's share is %u",
                       shader->info.num_gprs, share);
      total += share;
   }
   if (total > dev->chip->gpr_pool)
      sim_violation(dev, "gpr-budget", "the shares add up to %u registers of %u", total,
                    dev->chip->gpr_pool);
}

/* Cayman has one stack for all stages; the others divide it. Drivers run geometry shaders with a
 * share of 0, so that is taken for no limit. */
static void
check_stack_shares(const struct sim_shader *shader, uint32_t resources)
{
   struct sim_device *dev = shader->program->dev;
   unsigned first = sim_is_evergreen(dev) ? R_008C20_SQ_STACK_RESOURCE_MGMT_1 : R600_STACK_SHARES;
   unsigned own_stage = MIN2(shader->program->key.stage, SIM_CORE_LS), total = 0;

   for (unsigned stage = 0; stage <= last_stage(dev); stage++) {
      unsigned share = stage_share(dev, first, stage, 12);
      if (stage == own_stage && share && G_028844_STACK_SIZE(resources) > share)
         sim_violation(dev, "stack-budget", "STACK_SIZE is %u, but the stage's share is %u",
                       G_028844_STACK_SIZE(resources), share);
      total += share;
   }
   if (total > dev->chip->stack_entries)
      sim_violation(dev, "stack-budget", "the shares add up to %u entries of %u", total,
                    dev->chip->stack_entries);
}

/* A bit for each target that has a channel in a mask of four bits a target. */
static unsigned
targets_of(uint32_t channels)
{
   unsigned targets = 0;
   for (unsigned target = 0; target < SIM_CORE_COLORS; target++)
      targets |= (sim_field(channels, 4 * target, 4) != 0) << target;
   return targets;
}

static void
check_color_exports(const struct sim_shader *shader)
{
   struct sim_device *dev = shader->program->dev;
   unsigned declared = targets_of(sim_reg(dev, R_02823C_CB_SHADER_MASK));
   unsigned exported = shader->info.color_mask;
   uint32_t control = sim_is_evergreen(dev) ? 0 : sim_reg(dev, R_028808_CB_COLOR_CONTROL);

   /* With MULTIWRITE one export serves whichever targets there are. */
   if (declared != BITFIELD_MASK(util_last_bit(declared)) && !(control & R600_MULTIWRITE))
      sim_violation(dev, "pixel-gaps", "CB_SHADER_MASK has gaps: targets 0x%x", declared);

   if (sim_is_evergreen(dev)) {
      if (util_last_bit(exported) != util_last_bit(declared))
         sim_violation(dev, "pixel-exports", "it exports targets 0x%x, but CB_SHADER_MASK has 0x%x",
                       exported, declared);
   } else if (!(control & (R600_MULTIWRITE | R600_SPECIAL_OP))) {
      unsigned enabled = declared & targets_of(sim_reg(dev, R_028238_CB_TARGET_MASK));
      if (enabled & ~exported)
         sim_violation(dev, "pixel-exports", "it exports targets 0x%x, but 0x%x are enabled",
                       exported, enabled);
   }
}

static void
check_pixel_state(const struct sim_shader *shader, uint32_t resources)
{
   struct sim_device *dev = shader->program->dev;
   check_color_exports(shader);

   if (sim_is_evergreen(dev) && (!sim_reg(dev, R_0286E0_SPI_BARYC_CNTL) ||
                                 !G_0286CC_NUM_INTERP(sim_reg(dev, R_0286CC_SPI_PS_IN_CONTROL_0))))
      sim_violation(dev, "pixel-state", "at least one interpolator must be enabled");
   if (sim_chip_has(dev->chip, SIM_UNCACHED_FIRST_INST) && !G_028844_UNCACHED_FIRST_INST(resources))
      sim_violation(dev, "pixel-state", "this chip needs UNCACHED_FIRST_INST");
}

void
sim_check_state(const struct sim_shader *shader, uint32_t resources)
{
   struct sim_device *dev = shader->program->dev;
   enum sim_core_stage stage = shader->program->key.stage;
   check_declarations(shader, resources);

   /* Cayman always allocates registers dynamically, with no limits to set. */
   if (dev->chip->gen == SIM_EVERGREEN &&
       (sim_reg(dev, R_008D8C_SQ_DYN_GPR_CNTL_PS_FLUSH_REQ) & DYNAMIC_GPRS_ENABLE))
      check_dynamic_gprs(shader);
   else if (dev->chip->gen != SIM_CAYMAN)
      check_gpr_shares(shader);
   if (dev->chip->gen != SIM_CAYMAN)
      check_stack_shares(shader, resources);

   if (stage == SIM_CORE_PS)
      check_pixel_state(shader, resources);
}
