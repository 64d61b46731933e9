/* SPDX-License-Identifier: MIT */

/* Turns every shader of the state tracker into TGSI, for any driver that asks.
 *
 * A driver asks by returning the result of glsl_to_tgsi_init_nir_options() from
 * get_compiler_options and calling glsl_to_tgsi_init_screen(). Its create_*_state
 * functions then get PIPE_SHADER_IR_TGSI, with tokens that live until they return.
 * It fails a link by setting pipe_shader_state::error_message (from malloc) when
 * report_compile_error is set, or by returning NULL.
 *
 * The TGSI is that of Gallium's tgsi.rst, cut down as follows.
 *
 * Opcodes
 *   float     MOV ADD MUL MAD DIV LRP DP2 DP3 DP4 MIN MAX FRC FLR CEIL TRUNC ROUND SSG
 *             SLT SGE SEQ SNE FSLT FSGE FSEQ FSNE DDX DDY DDX_FINE DDY_FINE
 *   of .x     RCP RSQ SQRT EX2 LG2 POW SIN COS
 *   integer   UADD UMUL UMUL_HI IMUL_HI UDIV IDIV UMOD MOD INEG IABS ISSG UMIN UMAX IMIN IMAX
 *             SHL USHR ISHR AND OR XOR NOT USEQ USNE USLT USGE ISLT ISGE UCMP UARL
 *   convert   F2I F2U I2F U2F PK2H UP2H
 *   bitfield  UBFE IBFE BFI BREV POPC LSB UMSB IMSB, with has_bitfield_ops
 *   double    DADD DMUL DMAD DNEG DABS DMIN DMAX DSLT DSGE DSEQ DSNE F2D D2F, with has_doubles
 *   flow      UIF ELSE ENDIF BGNLOOP ENDLOOP BRK CONT KILL KILL_IF EMIT ENDPRIM BARRIER END
 *   texture   TEX TXP TXB TXL TXD TXF TEX2 TXB2 TXL2 TG4 LODQ TXQ TXQS
 *   input     INTERP_CENTROID INTERP_SAMPLE INTERP_OFFSET
 *   memory    LOAD STORE RESQ MEMBAR ATOM{UADD,XCHG,CAS,AND,OR,XOR,UMIN,UMAX,IMIN,IMAX}
 *   by caps   CLOCK DEMOTE READ_HELPER FBFETCH VOTE_* BALLOT READ_* ATOMFADD ATOM*_WRAP
 *
 * Values
 *  - Booleans are 0 or ~0, and UCMP turns them into numbers. Immediates are UINT32 bits.
 *  - Negate and absolute appear only on MOV and on 32-bit float operands, and always
 *    act on floats. Saturate appears only on 32-bit float results.
 *  - MAD and DMAD may be fused or not. Precise marks what `precise` or `invariant` covers.
 *  - A double instruction computes one value: doubles are read from .xy after the swizzle
 *    and written to .xy, 32-bit operands and results use .x. There are no 64-bit integers.
 *  - ARB programs carry LEGACY_MATH_RULES: zero times anything is zero.
 *
 * Indexing
 *  - UARL loads ADDR[0].x for a register index, ADDR[1].x for a second dimension and
 *    ADDR[2].x for a sampler, image, buffer or counter.
 *  - An indexed temporary is a declared range with an ArrayID, which all its operands
 *    carry. Its UsageMask names the channels in use: x alone for an array of scalars.
 *  - CONST is always 2D: buffer 0 holds the uniforms and buffer n + 1 uniform block n.
 *  - Inputs are indexed only in the geometry and tessellation stages, outputs only in the
 *    control stage. The index runs over registers with consecutive semantic indices.
 *
 * Inputs and outputs
 *  - Each register has a declaration of its own, whose UsageMask holds the channels
 *    accessed. Vertex input n is vertex element n, so unused ones leave gaps.
 *  - Per-vertex inputs and control stage outputs are 2D in operands: IN[vertex][register].
 *    Outputs are read only in the control stage.
 *  - Position, face and point coordinate are inputs or system values as the caps say. The
 *    FACE input is positive for front faces. Depth is written to .z, stencil to .y.
 *  - PRIMID is an input without a vertex index in the geometry and fragment stages, and a
 *    system value in tessellation. The evaluation stage reads TESSOUTER and TESSINNER as
 *    system values. Cull distances follow the clip distances in CLIPDIST[0..1].
 *  - The second source of dual blending is COLOR[1].
 *  - pipe_stream_output::register_index is an OUT index.
 *
 * Resources
 *  - SAMP[n] goes with SVIEW[n]. There is at most one texel offset: an immediate, or for
 *    TG4 also a temporary. Only the fragment stage has implicit derivatives; elsewhere
 *    TEX and TXP read level 0. TXF has the level or the sample in .w, and TXQ returns the
 *    number of levels in .w. TG4 takes the component, or the reference of a shadow cube
 *    array, from src1.x.
 *  - If the driver turns the bindless_texture cap on again, a temporary outside any array,
 *    with a handle in .xy, may stand for a sampler or an image.
 *  - BUFFER and MEMORY[0] (shared) take byte offsets. A multisample image has the sample in
 *    .w of its coordinate, and RESQ returns the number of samples in .w.
 *  - HWATOMIC[binding][counter] takes LOAD and ATOM*, with a zero offset operand. Each
 *    declaration is one range of counters, and an indexed access carries its ArrayID.
 */

#ifndef GLSL_TO_TGSI_H
#define GLSL_TO_TGSI_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct nir_shader;
struct nir_shader_compiler_options;
struct pipe_context;
struct pipe_screen;
struct pipe_shader_state;
struct pipe_stream_output_info;
struct tgsi_token;

enum glsl_to_tgsi_copy_prop {
   /* Runs in every stage. Reads of outputs stay put in the control stage alone. */
   GLSL_TO_TGSI_COPY_PROP_DEFAULT,
   /* Does not run in the two tessellation stages. */
   GLSL_TO_TGSI_COPY_PROP_NO_TESS,
   /* Runs in every stage, and reads of outputs stay put in all of them. */
   GLSL_TO_TGSI_COPY_PROP_NO_OUTPUTS,
   /* Wrong on purpose, for tests: treats the control stage's outputs as private. */
   GLSL_TO_TGSI_COPY_PROP_UNSAFE_TCS,
};

struct glsl_to_tgsi_options {
   enum glsl_to_tgsi_copy_prop copy_prop;
   /* Without it, doubles are computed with 32-bit integers. */
   bool has_doubles;
   bool has_bitfield_ops;
   /* Without it, a GLSL 1.10 or ES 1.00 link fails if unrolling leaves a sampler indexed. */
   bool has_indexed_samplers;
   /* Fragment inputs arrive interpolated, at no cost in instructions. */
   bool has_interpolator;
   /* Fragment outputs that hold integers are declared with CONSTANT interpolation. */
   bool marks_integer_outputs;
   /* May be NULL. Says, in text from malloc, why a new compute shader cannot run. */
   char *(*check_compute)(struct pipe_context *pipe, void *shader);
};

/* Fills all of `nir_options`, which serve every stage and keep a pointer to `options`. */
void glsl_to_tgsi_init_nir_options(struct nir_shader_compiler_options *nir_options,
                                   const struct glsl_to_tgsi_options *options);

/* Sets finalize_nir and the caps that decide which NIR the state tracker builds. */
void glsl_to_tgsi_init_screen(struct pipe_screen *screen);

/* For the front end, once it has made the NIR of a shader. */
void glsl_to_tgsi_prepare(struct nir_shader *nir);

/* For the linker: why the shader with `main`, or its copy of a stage, is too large, or NULL. */
const char *glsl_to_tgsi_check_size(struct nir_shader *nir, bool is_copy);

/* For the linker: a copy of the only shader of a stage, if possible with its calls inlined. */
struct nir_shader *glsl_to_tgsi_inline(struct nir_shader *source);

/* For the linker, once it has lowered the inputs and outputs of the last two stages. Uniforms are
 * copied to the consumer by name, if it stays within `max_uniform_components`.
 */
void glsl_to_tgsi_link_varyings(struct nir_shader *producer, struct nir_shader *consumer,
                                unsigned max_uniform_components);

/* Translates and frees `nir`, whose options come from glsl_to_tgsi_init_nir_options().
 * Returns tokens to free(), or NULL with a message to free() in `error`.
 */
struct tgsi_token *glsl_to_tgsi(struct nir_shader *nir,
                                struct pipe_stream_output_info *stream_output, char **error);

/* Translates and frees the NIR in `state`, and returns the driver's shader for it. If there is a
 * `blob`, from ralloc, what the driver was given is appended at the next multiple of four bytes.
 */
void *glsl_to_tgsi_create_shader(struct pipe_context *pipe, struct pipe_shader_state *state,
                                 void **blob, size_t *blob_size);

/* Creates the same shader again from that, for a program from the cache or a binary. */
void *glsl_to_tgsi_restore_shader(struct pipe_context *pipe, const void *appended);

/* Returns `stock`, unless R600X_TGSI=1 asks to try this module on softpipe. */
const struct nir_shader_compiler_options *
glsl_to_tgsi_override_options(struct pipe_screen *screen,
                              const struct nir_shader_compiler_options *stock);

#ifdef __cplusplus
}
#endif

#endif
