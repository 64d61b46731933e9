/* SPDX-License-Identifier: MIT */

/* Numbers and declares the inputs and outputs, in order of location, from the
 * intrinsics that access them.
 */

#include "gtt_translate.h"

#include "nir_xfb_info.h"
#include "tgsi/tgsi_from_mesa.h"

static bool
is_fragment_output(const struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   return t->nir->info.stage == MESA_SHADER_FRAGMENT &&
          (intr->intrinsic == nir_intrinsic_store_output ||
           intr->intrinsic == nir_intrinsic_load_output);
}

/* The first location that the access can reach. */
unsigned
gtt_io_location(const struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   nir_io_semantics semantics = nir_intrinsic_io_semantics(intr);
   const nir_src *offset = nir_get_io_offset_src(intr);

   if (is_fragment_output(t, intr) && semantics.dual_source_blend_index)
      return FRAG_RESULT_DATA1;
   if (!nir_src_is_const(*offset))
      return semantics.location;
   return MIN2(semantics.location + nir_src_as_uint(*offset), VARYING_SLOT_TESS_MAX - 1);
}

unsigned
gtt_io_component(const struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   unsigned location = nir_intrinsic_io_semantics(intr).location;

   if (is_fragment_output(t, intr) && location == FRAG_RESULT_DEPTH)
      return TGSI_SWIZZLE_Z;
   if (is_fragment_output(t, intr) && location == FRAG_RESULT_STENCIL)
      return TGSI_SWIZZLE_Y;
   return nir_intrinsic_component(intr);
}

/* An access at the centroid has an opcode of its own, so the other locations come first. */
enum tgsi_interpolate_loc
gtt_declared_location(const struct gtt_io_slot *slot)
{
   if (slot->locations & BITFIELD_BIT(TGSI_INTERPOLATE_LOC_SAMPLE))
      return TGSI_INTERPOLATE_LOC_SAMPLE;
   if (slot->locations == BITFIELD_BIT(TGSI_INTERPOLATE_LOC_CENTROID))
      return TGSI_INTERPOLATE_LOC_CENTROID;
   return TGSI_INTERPOLATE_LOC_CENTER;
}

static void
record_interpolation(struct gtt_io_slot *slot, unsigned location, const nir_intrinsic_instr *load)
{
   const nir_intrinsic_instr *barycentric = nir_src_as_intrinsic(load->src[0]);
   bool is_color = location == VARYING_SLOT_COL0 || location == VARYING_SLOT_COL1 ||
                   location == VARYING_SLOT_BFC0 || location == VARYING_SLOT_BFC1;

   if (location == VARYING_SLOT_POS)
      slot->interpolate = TGSI_INTERPOLATE_LINEAR;
   else if (location != VARYING_SLOT_FACE)
      slot->interpolate = tgsi_get_interp_mode(nir_intrinsic_interp_mode(barycentric), is_color);

   if (barycentric->intrinsic == nir_intrinsic_load_barycentric_pixel)
      slot->locations |= BITFIELD_BIT(TGSI_INTERPOLATE_LOC_CENTER);
   else if (barycentric->intrinsic == nir_intrinsic_load_barycentric_centroid)
      slot->locations |= BITFIELD_BIT(TGSI_INTERPOLATE_LOC_CENTROID);
   else if (barycentric->intrinsic == nir_intrinsic_load_barycentric_sample)
      slot->locations |= BITFIELD_BIT(TGSI_INTERPOLATE_LOC_SAMPLE);
}

static void
record_access(struct gtt_translator *t, struct gtt_io_slot *slots, nir_intrinsic_instr *intr)
{
   nir_io_semantics semantics = nir_intrinsic_io_semantics(intr);
   bool is_store = nir_intrinsic_has_write_mask(intr);
   unsigned component = gtt_io_component(t, intr);
   unsigned mask = is_store ? nir_intrinsic_write_mask(intr) : BITFIELD_MASK(intr->num_components);
   unsigned first = gtt_io_location(t, intr);
   unsigned count = nir_src_is_const(*nir_get_io_offset_src(intr)) ? 1 : semantics.num_slots;

   for (unsigned i = first; i < MIN2(first + count, VARYING_SLOT_TESS_MAX); i++) {
      slots[i].mask |= mask << component;
      slots[i].invariant |= semantics.invariant;
      slots[i].is_integer |= is_store && nir_intrinsic_src_type(intr) != nir_type_float32;
      slots[i].streams |= (semantics.gs_streams & util_widen_mask(mask, 2)) << (2 * component);
      if (intr->intrinsic == nir_intrinsic_load_interpolated_input)
         record_interpolation(&slots[i], i, intr);
   }
}

static void
record_accesses(struct gtt_translator *t)
{
   nir_foreach_block (block, nir_shader_get_entrypoint(t->nir)) {
      nir_foreach_instr (instr, block) {
         if (instr->type != nir_instr_type_intrinsic)
            continue;

         nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
         switch (intr->intrinsic) {
         case nir_intrinsic_load_input:
         case nir_intrinsic_load_interpolated_input:
         case nir_intrinsic_load_per_vertex_input:
            record_access(t, t->inputs, intr);
            break;
         case nir_intrinsic_load_output:
         case nir_intrinsic_load_per_vertex_output:
         case nir_intrinsic_store_output:
         case nir_intrinsic_store_per_vertex_output:
            record_access(t, t->outputs, intr);
            break;
         case nir_intrinsic_load_primitive_id:
            if (t->nir->info.stage == MESA_SHADER_GEOMETRY)
               t->inputs[VARYING_SLOT_PRIMITIVE_ID].mask = TGSI_WRITEMASK_X;
            break;
         default:
            break;
         }
      }
   }
}

/* The state tracker makes a vertex element for each attribute in inputs_read, and two for one
 * that has more than two doubles.
 */
static void
declare_vertex_inputs(struct gtt_translator *t)
{
   const shader_info *info = &t->nir->info;
   unsigned element = 0;

   for (unsigned attrib = 0; attrib < VERT_ATTRIB_MAX; attrib++) {
      struct gtt_io_slot *slot = &t->inputs[attrib];
      unsigned count = info->dual_slot_inputs & BITFIELD64_BIT(attrib) ? 2 : 1;

      if (!slot->mask && !(info->inputs_read & BITFIELD64_BIT(attrib)))
         continue;

      slot->index = element;
      for (unsigned i = 0; i < count && slot->mask; i++)
         gtt_declare(t, TGSI_FILE_INPUT, element + i, 1);
      element += count;
   }
}

static void
declare_slots(struct gtt_translator *t, enum tgsi_file_type file, struct gtt_io_slot *slots)
{
   bool is_fragment = t->nir->info.stage == MESA_SHADER_FRAGMENT;
   unsigned count = 0;

   for (unsigned location = 0; location < VARYING_SLOT_TESS_MAX; location++) {
      struct gtt_io_slot *slot = &slots[location];
      unsigned name, index;

      if (!slot->mask)
         continue;
      if (count == MIN2(PIPE_MAX_SHADER_INPUTS, PIPE_MAX_SHADER_OUTPUTS)) {
         t->unsupported = "more than 80 inputs or outputs";
         return;
      }

      if (is_fragment && file == TGSI_FILE_OUTPUT)
         tgsi_get_gl_frag_result_semantic(location, &name, &index);
      else
         tgsi_get_gl_varying_semantic(location, true, &name, &index);

      slot->index = count++;
      struct tgsi_full_declaration *decl = gtt_declare(t, file, slot->index, 1);
      decl->Declaration.UsageMask = slot->mask;
      decl->Declaration.Invariant = slot->invariant;
      decl->Declaration.Semantic = true;
      decl->Declaration.Interpolate =
         is_fragment && (file == TGSI_FILE_INPUT ||
                         (slot->is_integer && t->nir->options->tgsi->marks_integer_outputs));
      decl->Interp.Interpolate = slot->interpolate;
      decl->Interp.Location = gtt_declared_location(slot);
      decl->Semantic = (struct tgsi_declaration_semantic){
         .Name = name,
         .Index = index,
         .StreamX = slot->streams & 3,
         .StreamY = slot->streams >> 2 & 3,
         .StreamZ = slot->streams >> 4 & 3,
         .StreamW = slot->streams >> 6,
      };
   }
}

/* Transform feedback may capture channels that the shader never writes. */
static void
record_captures(struct gtt_translator *t, const nir_xfb_info *xfb)
{
   for (unsigned i = 0; i < xfb->output_count; i++) {
      const nir_xfb_output_info *capture = &xfb->outputs[i];
      struct gtt_io_slot *slot = &t->outputs[capture->location];

      u_foreach_bit (chan, capture->component_mask & ~slot->mask)
         slot->streams |= xfb->buffer_to_stream[capture->buffer] << (2 * chan);
      slot->mask |= capture->component_mask;
   }
}

static void
describe_captures(struct gtt_translator *t, const nir_xfb_info *xfb,
                  struct pipe_stream_output_info *info)
{
   info->num_outputs = MIN2(xfb->output_count, PIPE_MAX_SO_OUTPUTS);
   for (unsigned i = 0; i < PIPE_MAX_SO_BUFFERS; i++)
      info->stride[i] = xfb->buffers[i].stride / 4;

   for (unsigned i = 0; i < info->num_outputs; i++) {
      const nir_xfb_output_info *capture = &xfb->outputs[i];

      info->output[i] = (struct pipe_stream_output){
         .register_index = t->outputs[capture->location].index,
         .start_component = capture->component_offset,
         .num_components = util_bitcount(capture->component_mask),
         .output_buffer = capture->buffer,
         .dst_offset = capture->offset / 4,
         .stream = xfb->buffer_to_stream[capture->buffer],
      };
   }
}

void
gtt_declare_io(struct gtt_translator *t, struct pipe_stream_output_info *stream_output)
{
   const nir_xfb_info *xfb = t->nir->xfb_info;

   record_accesses(t);
   if (xfb)
      record_captures(t, xfb);

   if (t->nir->info.stage == MESA_SHADER_VERTEX)
      declare_vertex_inputs(t);
   else
      declare_slots(t, TGSI_FILE_INPUT, t->inputs);
   declare_slots(t, TGSI_FILE_OUTPUT, t->outputs);

   memset(stream_output, 0, sizeof(*stream_output));
   if (xfb)
      describe_captures(t, xfb, stream_output);
}
