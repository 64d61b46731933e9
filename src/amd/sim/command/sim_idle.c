/* SPDX-License-Identifier: MIT */

/* Rules about when and where a register may be written. On a real card a draw goes on running after
 * its packet, until a later packet waits for it.
 */

#include "sim_command.h"
#include "sim_pipe.h"
#include "sim_regs.h"

#define GRBM_GFX_INDEX      0x802c
#define ENGINE_INDEX(value) (((value) >> 16) & 0x3fff)
#define ALL_ENGINES         (1u << 31)

static bool
divides_registers(const struct sim_device *dev, unsigned reg)
{
   return reg >= R_008C04_SQ_GPR_RESOURCE_MGMT_1 &&
          reg <= (sim_is_evergreen(dev) ? R_008C0C_SQ_GPR_RESOURCE_MGMT_3
                                        : R_008C08_SQ_GPR_RESOURCE_MGMT_2);
}

/* Each ring has a base and then a size. */
static bool
places_scratch_ring(const struct sim_device *dev, unsigned reg)
{
   return (reg >= R_008C50_SQ_ESTMP_RING_BASE && reg <= R_008C6C_SQ_PSTMP_RING_SIZE) ||
          (sim_is_evergreen(dev) && reg >= R_008E10_SQ_LSTMP_RING_BASE &&
           reg <= R_008E1C_SQ_HSTMP_RING_SIZE);
}

/* The register file holds what the engine before was given. */
static void
check_own_ring(struct sim_device *dev, unsigned reg, uint32_t base)
{
   const struct sim_pipe *pipe = dev->pipe;
   if (dev->chip->shader_engines > 1 &&
       (!pipe->one_engine || (pipe->engine > 0 && base == sim_reg(dev, reg))))
      sim_violation(dev, "scratch-per-engine", "two shader engines get the ring at 0x%x00", base);
}

void
sim_check_config_write(struct sim_device *dev, unsigned reg, uint32_t value)
{
   struct sim_pipe *pipe = dev->pipe;
   bool ring = places_scratch_ring(dev, reg);

   if (reg == R_008040_WAIT_UNTIL && FIELD(value, S_008040_WAIT_3D_IDLE))
      pipe->drawing = pipe->dispatching = false;
   if (reg == GRBM_GFX_INDEX) {
      pipe->one_engine = !(value & ALL_ENGINES);
      pipe->engine = ENGINE_INDEX(value);
   }

   if (ring && reg % 8 == 0)
      check_own_ring(dev, reg, value);
   if ((ring || divides_registers(dev, reg)) && value != sim_reg(dev, reg) &&
       (pipe->drawing || pipe->dispatching))
      sim_violation(dev, "busy-state", "register 0x%x changes while shaders may be running", reg);
}
