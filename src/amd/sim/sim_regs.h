/* SPDX-License-Identifier: MIT */

/* Register names for the command processor and the pipeline. Most are the same on all generations,
 * and come from Evergreen's header; it cannot be included together with that of R600.
 */

#ifndef SIM_REGS_H
#define SIM_REGS_H

#include "r600/evergreend.h"

/* Reads a field through the S_ macro that sets it, since many fields have no G_ macro. */
#define FIELD(value, set) (((value) & set(~0u)) / set(1))

#define R600_CP_STRMOUT_CNTL             0x008490
#define R600_PA_SC_AA_SAMPLE_LOCS_2S     0x008B40
#define R600_SPI_VS_OUT_ID_0             0x028614
#define R600_SQ_ESGS_RING_ITEMSIZE       0x0288A8
#define R600_SQ_GSVS_RING_ITEMSIZE       0x0288AC
#define R600_SQ_GS_VERT_ITEMSIZE         0x0288C8
#define R600_PA_SC_MODE_CNTL             0x028A4C
#define R600_VGT_STRMOUT_EN              0x028AB0
#define R600_VGT_STRMOUT_BUFFER_EN       0x028B20
#define R600_PA_SC_AA_MASK               0x028C48
#define R600_DB_HTILE_SURFACE            0x028D24
#define R600_PA_SU_POLY_OFFSET_DB_FORMAT 0x028DF8
#define R600_PA_CL_UCP0_X                0x028E20

#define R600_MSAA_ENABLE          (1u << 0)
#define R600_LINE_STIPPLE_ENABLE  (1u << 2)
#define R600_PS_ITER_SAMPLE       (1u << 17)
#define R700_VPORT_SCISSOR_ENABLE (1u << 22)
#define R600_INPUT_SEL_SAMPLE     (1u << 18)
#define SI_DYNAMIC_HS             (1u << 8)

#endif
