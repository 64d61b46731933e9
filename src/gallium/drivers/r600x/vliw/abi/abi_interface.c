/* SPDX-License-Identifier: MIT */

/* Sums up a shader for abi_key.c, which runs at every draw and never sees TGSI. */

#include "abi_key.h"

#include "util/u_math.h"

unsigned
abi_slot(const struct r600x_tgsi_io *io)
{
   const gl_varying_slot slot = r600x_tgsi_slot(io);

   if (slot == NUM_TOTAL_VARYING_SLOTS)
      return ABI_NO_SLOT;
   if (slot == VARYING_SLOT_TESS_LEVEL_OUTER || slot == VARYING_SLOT_TESS_LEVEL_INNER)
      return slot == VARYING_SLOT_TESS_LEVEL_OUTER ? ABI_PATCH_OUTER : ABI_PATCH_INNER;
   return slot >= VARYING_SLOT_PATCH0 ? slot - VARYING_SLOT_PATCH0 + ABI_PATCH_GENERIC : slot;
}

static void
add_varying(struct abi_interface *interface, const struct r600x_tgsi_io *io, unsigned mask,
            struct abi_layout *layout, struct abi_channels *channels)
{
   unsigned slot = abi_slot(io);

   if (slot == ABI_NO_SLOT) {
      if (io->declared)
         interface->error = "a varying's semantic is unknown or past the last of its kind";
   } else if (abi_is_patch(io)) {
      layout->patch |= BITFIELD64_BIT(slot);
   } else {
      layout->vertex |= BITFIELD64_BIT(slot);
      u_foreach_bit (chan, mask)
         channels->slots[chan] |= BITFIELD64_BIT(slot);
   }
}

static void
describe_inputs(const struct r600x_tgsi *tgsi, struct abi_interface *interface)
{
   for (unsigned i = 0; i < tgsi->file_size[TGSI_FILE_INPUT]; i++) {
      const struct r600x_tgsi_io *io = &tgsi->inputs[i];
      unsigned mask = io->read_mask | (io->at_centroid || io->at_offset ? io->usage_mask : 0);

      /* A geometry shader gets its primitive's number from the hardware. */
      if (tgsi->stage != PIPE_SHADER_GEOMETRY || io->semantic != TGSI_SEMANTIC_PRIMID)
         add_varying(interface, io, mask, &interface->inputs, &interface->reads);
   }
   if (tgsi->stage == PIPE_SHADER_FRAGMENT &&
       tgsi->system_values_read & BITFIELD64_BIT(TGSI_SEMANTIC_PRIMID))
      interface->error = "a fragment shader takes PRIMID as an input, not as a system value";
}

static void
describe_outputs(const struct r600x_tgsi *tgsi, struct abi_interface *interface)
{
   for (unsigned i = 0; i < tgsi->file_size[TGSI_FILE_OUTPUT]; i++) {
      const struct r600x_tgsi_io *io = &tgsi->outputs[i];

      if (tgsi->stage != PIPE_SHADER_FRAGMENT)
         add_varying(interface, io, io->write_mask, &interface->outputs, &interface->writes);
      else if (io->semantic == TGSI_SEMANTIC_COLOR && io->semantic_index >= PIPE_MAX_COLOR_BUFS)
         interface->error = "the shader writes more than 8 colours";
      else if (io->semantic == TGSI_SEMANTIC_COLOR && io->write_mask)
         interface->colors = MAX2(interface->colors, io->semantic_index + 1);
   }
}

/* The number of the texture coordinate in a register, or -1. */
static int
texcoord_of(const struct r600x_tgsi_io *io)
{
   return io->semantic == TGSI_SEMANTIC_TEXCOORD && io->semantic_index < ABI_NUM_TEXCOORDS
             ? io->semantic_index
             : -1;
}

static void
find_projections(const struct r600x_tgsi *tgsi, struct abi_interface *interface)
{
   for (unsigned i = 0; i < tgsi->num_instructions; i++) {
      const struct tgsi_src_register *reg = &tgsi->instructions[i].Src[0].Register;

      if (tgsi->instructions[i].Instruction.Opcode == TGSI_OPCODE_TXP &&
          reg->File == TGSI_FILE_INPUT && !reg->Indirect &&
          texcoord_of(&tgsi->inputs[reg->Index]) >= 0)
         interface->projected |= BITFIELD_BIT(texcoord_of(&tgsi->inputs[reg->Index]));
   }
}

static enum abi_q_source
source_of_w(const struct r600x_tgsi *tgsi, const struct tgsi_full_instruction *instr)
{
   const struct tgsi_src_register *reg = &instr->Src[0].Register;

   if (instr->Instruction.Opcode != TGSI_OPCODE_MOV || reg->Negate || reg->Indirect)
      return ABI_Q_UNKNOWN;
   if (reg->File == TGSI_FILE_IMMEDIATE && tgsi->immediates[reg->Index][reg->SwizzleW] == fui(1))
      return ABI_Q_ONE;
   if (reg->File == TGSI_FILE_INPUT && reg->SwizzleW == TGSI_SWIZZLE_W &&
       reg->Index < PIPE_MAX_ATTRIBS)
      return ABI_Q_ATTRIBUTE + reg->Index;
   return ABI_Q_UNKNOWN;
}

/* Without control flow, the last write decides. */
static void
find_q_sources(const struct r600x_tgsi *tgsi, struct abi_interface *interface)
{
   if (tgsi->uses_opcode[TGSI_OPCODE_ENDIF] || tgsi->uses_opcode[TGSI_OPCODE_ENDLOOP] ||
       tgsi->indirect_files & BITFIELD_BIT(TGSI_FILE_OUTPUT))
      return;

   for (unsigned i = 0; i < tgsi->num_instructions; i++) {
      const struct tgsi_full_instruction *instr = &tgsi->instructions[i];
      const struct tgsi_dst_register *reg = &instr->Dst[0].Register;

      if (reg->File == TGSI_FILE_OUTPUT && reg->WriteMask & TGSI_WRITEMASK_W &&
          texcoord_of(&tgsi->outputs[reg->Index]) >= 0)
         interface->q_sources[texcoord_of(&tgsi->outputs[reg->Index])] = source_of_w(tgsi, instr);
   }
}

static void
add_counters(struct abi_interface *interface, const struct r600x_tgsi_range *range)
{
   for (unsigned offset = range->first; offset <= range->last; offset++) {
      if (!abi_add_counter(interface->counters, &interface->num_counters,
                           (struct abi_counter){range->dimension, offset}) ||
          range->dimension >= ABI_MAX_COUNTERS) {
         interface->error = "the shader uses more than 8 atomic counters or counter buffers";
         return;
      }
   }
}

static bool
queries_image_layers(const struct r600x_tgsi *tgsi)
{
   for (unsigned i = 0; i < tgsi->num_instructions; i++) {
      const struct tgsi_full_instruction *instr = &tgsi->instructions[i];

      if (instr->Instruction.Memory && instr->Memory.Texture == TGSI_TEXTURE_CUBE_ARRAY)
         return true;
   }
   return false;
}

static void
describe_resources(const struct r600x_tgsi *tgsi, struct abi_interface *interface)
{
   unsigned images = tgsi->file_size[TGSI_FILE_IMAGE];
   unsigned buffers = tgsi->file_size[TGSI_FILE_BUFFER];

   for (unsigned i = 0; i < tgsi->num_ranges; i++) {
      if (tgsi->ranges[i].file == TGSI_FILE_HW_ATOMIC)
         add_counters(interface, &tgsi->ranges[i]);
   }
   if (images + buffers > 8) {
      interface->error = "the shader uses more than 8 images and storage buffers together";
      return;
   }
   interface->images = (1u << images) - 1;
   interface->uses_buffers = buffers > 0;
   interface->views = tgsi->file_size[TGSI_FILE_SAMPLER];
   interface->queries_image_layers = images && queries_image_layers(tgsi);
}

void
abi_describe(const struct r600x_tgsi *tgsi, struct abi_interface *interface)
{
   const unsigned *properties = tgsi->properties;

   *interface = (struct abi_interface){
      .error = tgsi->error,
      .stage = tgsi->stage,
      .next_stage = properties[TGSI_PROPERTY_NEXT_SHADER],
      .reads_vertex_id = tgsi->system_values_read & BITFIELD64_BIT(TGSI_SEMANTIC_VERTEXID),
      .broadcasts_color = properties[TGSI_PROPERTY_FS_COLOR0_WRITES_ALL_CBUFS],
      .reads_sample_mask = tgsi->system_values_read & BITFIELD64_BIT(TGSI_SEMANTIC_SAMPLEMASK),
      .reads_adjacent_triangles =
         properties[TGSI_PROPERTY_GS_INPUT_PRIM] == MESA_PRIM_TRIANGLES_ADJACENCY,
      .tess_primitive = properties[TGSI_PROPERTY_TES_PRIM_MODE],
      .vertices_out = properties[TGSI_PROPERTY_TCS_VERTICES_OUT],
   };
   if (tgsi->error)
      return;

   if (tgsi->stage != PIPE_SHADER_VERTEX)
      describe_inputs(tgsi, interface);
   describe_outputs(tgsi, interface);
   describe_resources(tgsi, interface);
   if (tgsi->stage == PIPE_SHADER_FRAGMENT && tgsi->uses_opcode[TGSI_OPCODE_TXP])
      find_projections(tgsi, interface);
   if (tgsi->stage == PIPE_SHADER_VERTEX && interface->outputs.vertex & VARYING_BITS_TEX_ANY)
      find_q_sources(tgsi, interface);
}
