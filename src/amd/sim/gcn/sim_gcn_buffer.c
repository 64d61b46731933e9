/* SPDX-License-Identifier: MIT */

/* Scalar loads and buffer instructions, scratch included.
 *
 * What lies beyond a descriptor's range reads as zero and is not written. The SGPR offset is added
 * after that check, as on the hardware. An access within range but outside every buffer stops the
 * run.
 */

#include <inttypes.h>

#include "sim_gcn_wave.h"
#include "sim_memory.h"

#define ADDRESS_BITS 48

/* The buffer that the last access fell in, which is nearly always that of the next. */
struct window {
   struct sim_device *dev;
   uint64_t address, size;
   uint8_t *data;
};

static void
move_window(struct window *window, uint64_t address, unsigned bytes)
{
   sim_map(window->dev, address, bytes, "a shader's access");
   const struct sim_buffer *buffer = sim_buffer_at(window->dev, address);
   *window = (struct window){window->dev, buffer->address, buffer->size, buffer->data};
}

static ALWAYS_INLINE uint8_t *
look_through(struct window *window, uint64_t address, unsigned bytes)
{
   address &= low_bits(ADDRESS_BITS);
   if (unlikely(address < window->address || address + bytes > window->address + window->size))
      move_window(window, address, bytes);
   return window->data + (address - window->address);
}

void
gcn_run_scalar_load(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const struct gcn_operand base = instr->src[GCN_RESOURCE], dst = instr->dst[0];
   const uint64_t offset =
      (instr->memory.offset + gcn_read(wave, instr, instr->src[GCN_OFFSET])) & ~3u;
   uint64_t address = gcn_pair(wave, base.reg) & low_bits(ADDRESS_BITS) & ~UINT64_C(3);
   unsigned dwords = dst.dwords;

   if (base.dwords == 4) {
      const struct gcn_buffer buffer = gcn_decode_buffer(&wave->s[base.reg]);
      const uint64_t size = (uint64_t)buffer.records * MAX2(buffer.stride, 1);
      dwords = offset < size ? MIN2(dwords, DIV_ROUND_UP(size - offset, 4)) : 0;
   }

   if (instr->op == GCN_OP_s_memtime) {
      gcn_set_pair(wave, dst.reg, wave->shader->gcn->clock + wave->executed);
   } else {
      const uint32_t *data =
         dwords ? sim_map(wave->dev, address + offset, 4 * dwords, "a scalar load") : NULL;
      for (unsigned i = 0; i < dst.dwords; i++)
         wave->s[dst.reg + i] = i < dwords ? data[i] : 0;
   }
   gcn_issue(wave, instr, GCN_EVENT_SCALAR_LOAD);
}

/* One instruction's view of a buffer. */
struct access {
   struct gcn_buffer buffer;
   struct window window;
   uint64_t base;
   const uint32_t *index, *offset; /* of each lane; the two halves of an address with ADDR64 */
   uint32_t constant;
   bool addr64, indexed;
   uint32_t scratch_bytes; /* for each lane; 0 if this is not scratch */
};

/* Only scratch is swizzled by lane with neither a stride nor a size. */
static bool
is_scratch(const struct gcn_buffer *buffer)
{
   return buffer->adds_lane && !buffer->stride && buffer->records == UINT32_MAX;
}

static uint32_t
check_scratch(struct gcn_wave *wave, const struct gcn_instr *instr, const struct gcn_buffer *buffer)
{
   const struct sim_gcn_shader *shader = wave->shader;
   const uint32_t bytes = shader->has_scratch ? shader->scratch_bytes / SIM_LANES : 0;

   if (!buffer->swizzled || buffer->element_size != 4 || buffer->index_stride != SIM_LANES) {
      sim_violation(wave->dev, "scratch-ring",
                    "scratch must be swizzled in elements of 4 bytes, over 64 lanes");
   }
   if (!bytes || (!instr->memory.offen && instr->memory.offset >= bytes)) {
      sim_fatal(wave->dev, "scratch-ring", "it reaches byte %u, but the state gives a lane %u",
                instr->memory.offset, bytes);
   }
   return bytes;
}

static struct access
begin_access(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   static const union sim_vec zeros;
   const bool idxen = instr->memory.idxen || instr->memory.addr64;
   const bool offen = instr->memory.offen || instr->memory.addr64;
   const union sim_vec *regs = idxen || offen ? gcn_vgpr(wave, instr->src[GCN_ADDRESS]) : &zeros;
   struct access access = {
      .buffer = gcn_decode_buffer(&wave->s[instr->src[GCN_RESOURCE].reg]),
      .window = {wave->dev},
      .index = idxen ? regs[0].u : zeros.u,
      .offset = offen ? regs[idxen].u : zeros.u,
      .constant = instr->memory.offset,
      .addr64 = instr->memory.addr64,
   };

   access.base = access.buffer.address + gcn_read(wave, instr, instr->src[GCN_OFFSET]);
   access.indexed = idxen || access.buffer.adds_lane;
   if (is_scratch(&access.buffer))
      access.scratch_bytes = check_scratch(wave, instr, &access.buffer);

   /* A descriptor without a format is empty, whatever the instruction. */
   if (!access.buffer.data_format && instr->encoding == GCN_MUBUF) {
      access.buffer.records = 0;
      access.addr64 = false;
   }
   return access;
}

/* The address of what lies `extra` bytes into a lane's element. Returns false if out of range. */
static ALWAYS_INLINE bool
locate(const struct access *access, unsigned lane, unsigned extra, uint64_t *address)
{
   const struct gcn_buffer *buffer = &access->buffer;

   if (access->addr64) {
      *address = access->base + access->constant + extra +
                 ((uint64_t)access->offset[lane] << 32 | access->index[lane]);
      return true;
   }

   const uint32_t index = access->index[lane] + (buffer->adds_lane ? lane : 0);
   const uint32_t start = access->offset[lane] + access->constant, offset = start + extra;
   uint32_t place = index * buffer->stride + offset;
   if (buffer->swizzled) {
      const uint32_t within = buffer->element_size - 1, among = buffer->index_stride - 1;
      place = (index & ~among) * buffer->stride + (offset & ~within) * buffer->index_stride +
              (index & among) * buffer->element_size + (offset & within);
   }
   *address = access->base + place;

   /* An array indexed out of bounds would reach another wave's scratch. */
   if (access->scratch_bytes)
      return offset < access->scratch_bytes;
   if (!buffer->stride)
      return place < buffer->records;
   return index < buffer->records && (!access->indexed || start < buffer->stride);
}

/* Untyped accesses ignore the low bits of an address. */
static ALWAYS_INLINE uint8_t *
find_untyped(struct access *access, unsigned lane, unsigned extra, unsigned bytes)
{
   uint64_t address;
   if (!locate(access, lane, extra, &address))
      return NULL;
   return look_through(&access->window, address & ~(uint64_t)(bytes - 1), bytes);
}

/* Several dwords at once, if they lie together and all in range. */
static ALWAYS_INLINE uint8_t *
find_run(struct access *access, unsigned lane, unsigned dwords)
{
   uint64_t first, last;
   if (access->buffer.swizzled || !locate(access, lane, 0, &first) ||
       !locate(access, lane, 4 * (dwords - 1), &last))
      return NULL;
   return look_through(&access->window, first & ~UINT64_C(3), 4 * dwords);
}

static ALWAYS_INLINE uint8_t *
find_typed(struct access *access, unsigned lane, const struct sim_format *format)
{
   const unsigned bits = format->channel[0].bits;
   const unsigned alignment = bits % 8 || format->channel[3].bits % 8 ? 4 : bits / 8;
   uint64_t address;

   if (!locate(access, lane, 0, &address))
      return NULL;
   if (unlikely(address & (alignment - 1))) {
      sim_violation(access->window.dev, "fetch-alignment",
                    "address 0x%" PRIx64 " is not a multiple of %u", address, alignment);
   }
   return look_through(&access->window, address, format->bytes);
}

void
gcn_check_store(struct gcn_wave *wave, unsigned bytes, bool glc)
{
   if (wave->program->stage == SIM_CORE_PS && (wave->lanes & ~wave->launched))
      sim_violation(wave->dev, "whole-quads", "it writes memory from helper lanes");
   if (bytes < 4 && !glc)
      sim_violation(wave->dev, "store-glc", "a store of %u bytes must set GLC", bytes);
}

static ALWAYS_INLINE void
load_untyped(struct gcn_wave *wave, struct gcn_operand dst, struct access *access, unsigned bytes)
{
   const uint32_t outside = access->scratch_bytes ? SIM_GARBAGE : 0;
   union sim_vec result[4];

   u_foreach_bit64 (lane, wave->lanes) {
      const uint8_t *run = dst.dwords > 1 ? find_run(access, lane, dst.dwords) : NULL;
      for (unsigned i = 0; i < dst.dwords; i++) {
         const uint8_t *element = run ? run + 4 * i : find_untyped(access, lane, 4 * i, bytes);
         uint32_t value = element ? 0 : outside;
         if (element)
            memcpy(&value, element, bytes);
         if (bytes == 4)
            result[i].u[lane] = value;
         else
            gcn_set_lane_value(result, lane, dst.type, value);
      }
   }
   for (unsigned i = 0; i < dst.dwords; i++)
      gcn_write_lanes(wave, gcn_vgpr(wave, dst) + i, &result[i]);
}

static ALWAYS_INLINE void
store_untyped(struct gcn_wave *wave, struct gcn_operand data, struct access *access, unsigned bytes)
{
   u_foreach_bit64 (lane, wave->lanes) {
      for (unsigned i = 0; i < data.dwords; i++) {
         uint8_t *element = find_untyped(access, lane, 4 * i, bytes);
         if (element)
            memcpy(element, &gcn_vgpr(wave, data)[i].u[lane], bytes);
      }
   }
}

static void
read_modify_write(struct gcn_wave *wave, const struct gcn_instr *instr, struct access *access)
{
   const bool compares = instr->value == SIM_ATOMIC_COMPARE_SWAP;
   const unsigned dwords = instr->src[GCN_DATA].dwords >> compares, bytes = 4 * dwords;
   union sim_vec *data = gcn_vgpr(wave, instr->src[GCN_DATA]);

   u_foreach_bit64 (lane, wave->lanes) {
      uint8_t *element = find_untyped(access, lane, 0, bytes);
      uint64_t old = 0;
      if (element) {
         old = gcn_atomic(instr->value, element, bytes, gcn_lane_value(data, lane, bytes),
                          gcn_lane_value(data + compares * dwords, lane, bytes));
      }
      if (instr->dst[0].dwords)
         gcn_set_lane_value(data, lane, instr->dst[0].type, old);
   }
}

/* Returns false if there is none. A typed instruction overrides the descriptor. */
static bool
take_format(const struct gcn_instr *instr, struct access *access, struct sim_format *format)
{
   struct gcn_buffer *buffer = &access->buffer;

   if (instr->encoding == GCN_MTBUF) {
      buffer->data_format = instr->memory.data_format;
      buffer->num_format = instr->memory.num_format;
      memcpy(buffer->select, (uint8_t[]){0, 1, 2, 3}, sizeof(buffer->select));
   }
   if (buffer->data_format)
      gcn_decode_buffer_format(access->window.dev, buffer->data_format, buffer->num_format, format);
   return buffer->data_format;
}

static void
load_typed(struct gcn_wave *wave, const struct gcn_instr *instr, struct access *access)
{
   union sim_vec words[4], channels[4], result[4];
   struct sim_format format;

   if (take_format(instr, access, &format)) {
      const unsigned num_words = sim_format_words(&format);
      gcn_fill_registers(words, num_words, 0);
      u_foreach_bit64 (lane, wave->lanes) {
         const uint8_t *element = find_typed(access, lane, &format);
         if (element && format.bytes < 4)
            memcpy(&words[0].u[lane], element, format.bytes);
         for (unsigned w = 0; element && w < format.bytes / 4; w++)
            memcpy(&words[w].u[lane], element + 4 * w, 4);
      }
      for (unsigned c = 0; c < format.num_channels; c++)
         sim_unpack_channel(format.channel[c], words, wave->width, &channels[c]);
      sim_select_channels(&format, access->buffer.select, channels, wave->width, result);
   } else {
      gcn_fill_registers(result, 4, 0);
   }

   for (unsigned i = 0; i < instr->dst[0].dwords; i++)
      gcn_write_lanes(wave, gcn_vgpr(wave, instr->dst[0]) + i, &result[i]);
}

void
gcn_pack_store(const struct sim_format *format, const uint8_t select[4],
               const union sim_vec *const values[4], unsigned count, union sim_vec words[4])
{
   static const union sim_vec zeros;
   const union sim_vec *channels[4] = {&zeros, &zeros, &zeros, &zeros};

   for (int c = 3; c >= 0; c--) {
      if (select[c] < 4)
         channels[select[c]] = values[c] ? values[c] : &zeros;
   }
   sim_pack(format, channels, count, words);
}

static void
store_typed(struct gcn_wave *wave, const struct gcn_instr *instr, struct access *access)
{
   const union sim_vec *values[4] = {0};
   union sim_vec words[4];
   struct sim_format format;

   if (!take_format(instr, access, &format))
      return;

   gcn_check_store(wave, format.bytes, instr->memory.glc);
   for (unsigned i = 0; i < instr->src[GCN_DATA].dwords; i++)
      values[i] = gcn_vgpr(wave, instr->src[GCN_DATA]) + i;
   gcn_pack_store(&format, access->buffer.select, values, wave->width, words);

   u_foreach_bit64 (lane, wave->lanes) {
      uint8_t *element = find_typed(access, lane, &format);
      for (unsigned w = 0; element && w < sim_format_words(&format); w++)
         memcpy(element + 4 * w, &words[w].u[lane], MIN2(format.bytes, 4));
   }
}

void
gcn_run_buffer(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const struct gcn_operand dst = instr->dst[0], data = instr->src[GCN_DATA];
   const unsigned bytes = gcn_type_bytes(data.dwords ? data.type : dst.type);
   struct access access = begin_access(wave, instr);

   if (data.dwords && instr->kind != GCN_KIND_FORMAT_STORE && !access.scratch_bytes)
      gcn_check_store(wave, bytes, instr->memory.glc);

   /* Dwords get loops of their own, in which the copies are plain moves. */
   if (instr->kind == GCN_KIND_BUFFER_LOAD && bytes >= 4)
      load_untyped(wave, dst, &access, 4);
   else if (instr->kind == GCN_KIND_BUFFER_LOAD)
      load_untyped(wave, dst, &access, bytes);
   else if (instr->kind == GCN_KIND_BUFFER_STORE && bytes >= 4)
      store_untyped(wave, data, &access, 4);
   else if (instr->kind == GCN_KIND_BUFFER_STORE)
      store_untyped(wave, data, &access, bytes);
   else if (instr->kind == GCN_KIND_BUFFER_ATOMIC)
      read_modify_write(wave, instr, &access);
   else if (instr->kind == GCN_KIND_FORMAT_LOAD)
      load_typed(wave, instr, &access);
   else
      store_typed(wave, instr, &access);
}
