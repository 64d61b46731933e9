/* SPDX-License-Identifier: MIT */

/* The mode-setting ioctls. They refuse what the kernel would, such as a framebuffer that runs off
 * its buffer or is smaller than the mode.
 */

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "util/macros.h"

#include <drm_fourcc.h>
#include <radeon_drm.h>

#include "sim_display.h"

#define MAX_SIZE         8192
#define MAX_FRAMEBUFFERS 64
#define REFRESH_RATE     60
#define CONNECTED        1

enum object_id {
   CRTC = 1,
   ENCODER,
   CONNECTOR,
   FIRST_FRAMEBUFFER,
};

/* A free one has no width. */
static struct framebuffer {
   uint32_t width, height;
} framebuffers[MAX_FRAMEBUFFERS];

static uint32_t shown_framebuffer, flips;

static struct drm_mode_modeinfo
only_mode(void)
{
   const char *size = getenv("R600X_SIM_DISPLAY");
   uint16_t width = 1024, height = 768;

   if (size)
      sscanf(size, "%hux%hu", &width, &height);

   struct drm_mode_modeinfo mode = {
      .clock = (uint64_t)width * height * REFRESH_RATE / 1000,
      .hdisplay = width,
      .hsync_start = width,
      .hsync_end = width,
      .htotal = width,
      .vdisplay = height,
      .vsync_start = height,
      .vsync_end = height,
      .vtotal = height,
      .vrefresh = REFRESH_RATE,
      .type = DRM_MODE_TYPE_DRIVER | DRM_MODE_TYPE_PREFERRED,
   };
   snprintf(mode.name, sizeof(mode.name), "%ux%u", width, height);
   return mode;
}

/* A caller asks twice: for the count, and then with room for the list. */
static void
list_one(uint64_t list, uint32_t *count, uint32_t id)
{
   if (*count)
      *(uint32_t *)(uintptr_t)list = id;
   *count = 1;
}

static int
get_resources(int fd, void *arg)
{
   struct drm_mode_card_res *card = arg;

   list_one(card->crtc_id_ptr, &card->count_crtcs, CRTC);
   list_one(card->encoder_id_ptr, &card->count_encoders, ENCODER);
   list_one(card->connector_id_ptr, &card->count_connectors, CONNECTOR);
   card->count_fbs = 0;
   card->min_width = card->min_height = 1;
   card->max_width = card->max_height = MAX_SIZE;
   return 0;
}

static int
get_connector(int fd, void *arg)
{
   struct drm_mode_get_connector *connector = arg;

   if (connector->connector_id != CONNECTOR)
      return ENOENT;
   if (connector->count_modes)
      *(struct drm_mode_modeinfo *)(uintptr_t)connector->modes_ptr = only_mode();
   connector->count_modes = 1;
   list_one(connector->encoders_ptr, &connector->count_encoders, ENCODER);
   connector->count_props = 0;
   connector->encoder_id = ENCODER;
   connector->connector_type = DRM_MODE_CONNECTOR_VIRTUAL;
   connector->connector_type_id = 1;
   connector->connection = CONNECTED;
   return 0;
}

static int
get_encoder(int fd, void *arg)
{
   struct drm_mode_get_encoder *encoder = arg;

   if (encoder->encoder_id != ENCODER)
      return ENOENT;
   *encoder =
      (struct drm_mode_get_encoder){ENCODER, DRM_MODE_ENCODER_VIRTUAL, CRTC, .possible_crtcs = 1};
   return 0;
}

static int
get_crtc(int fd, void *arg)
{
   struct drm_mode_crtc *crtc = arg;

   if (crtc->crtc_id != CRTC)
      return ENOENT;
   *crtc = (struct drm_mode_crtc){.crtc_id = CRTC, .fb_id = shown_framebuffer};
   if (shown_framebuffer) {
      crtc->mode_valid = true;
      crtc->mode = only_mode();
   }
   return 0;
}

static struct framebuffer *
find_framebuffer(uint32_t id)
{
   const uint32_t index = id - FIRST_FRAMEBUFFER;

   return index < MAX_FRAMEBUFFERS && framebuffers[index].width ? &framebuffers[index] : NULL;
}

static int
show(uint32_t crtc, uint32_t id)
{
   const struct framebuffer *framebuffer = find_framebuffer(id);
   const struct drm_mode_modeinfo mode = only_mode();

   if (crtc != CRTC || !framebuffer)
      return ENOENT;
   if (framebuffer->width < mode.hdisplay || framebuffer->height < mode.vdisplay)
      return ENOSPC;
   shown_framebuffer = id;
   return 0;
}

static int
set_crtc(int fd, void *arg)
{
   const struct drm_mode_crtc *crtc = arg;

   if (crtc->fb_id || crtc->crtc_id != CRTC)
      return show(crtc->crtc_id, crtc->fb_id);
   shown_framebuffer = 0;
   return 0;
}

static int
flip(int fd, void *arg)
{
   const struct drm_mode_crtc_page_flip *request = arg;
   const int error = shown_framebuffer ? show(request->crtc_id, request->fb_id) : EBUSY;
   struct timespec now;

   if (error || !(request->flags & DRM_MODE_PAGE_FLIP_EVENT))
      return error;

   clock_gettime(CLOCK_MONOTONIC, &now);
   const struct drm_event_vblank event = {
      .base = {DRM_EVENT_FLIP_COMPLETE, sizeof(event)},
      .user_data = request->user_data,
      .tv_sec = now.tv_sec,
      .tv_usec = now.tv_nsec / 1000,
      .sequence = ++flips,
      .crtc_id = CRTC,
   };
   return write(fd, &event, sizeof(event)) < 0 ? errno : 0;
}

/* The card maps no more than a buffer holds. */
static int
check_buffer(int fd, uint32_t handle, uint64_t size)
{
   struct drm_radeon_gem_mmap map = {.handle = handle, .size = size};

   if (ioctl(fd, DRM_IOCTL_RADEON_GEM_MMAP, &map))
      return ENOENT;

   void *data = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, (off_t)map.addr_ptr);
   if (data == MAP_FAILED)
      return EINVAL;
   munmap(data, size);
   return 0;
}

static int
add_framebuffer(int fd, void *arg)
{
   struct drm_mode_fb_cmd *request = arg;

   if (!request->width || request->width > MAX_SIZE || !request->height ||
       request->height > MAX_SIZE || request->pitch < (uint64_t)request->width * request->bpp / 8)
      return EINVAL;

   const int error = check_buffer(fd, request->handle, (uint64_t)request->pitch * request->height);
   for (unsigned i = 0; !error && i < MAX_FRAMEBUFFERS; i++) {
      if (!framebuffers[i].width) {
         framebuffers[i] = (struct framebuffer){request->width, request->height};
         request->fb_id = FIRST_FRAMEBUFFER + i;
         return 0;
      }
   }
   return error ? error : ENOMEM;
}

static int
add_framebuffer_by_format(int fd, void *arg)
{
   struct drm_mode_fb_cmd2 *request = arg;
   struct drm_mode_fb_cmd plain = {
      .width = request->width,
      .height = request->height,
      .pitch = request->pitches[0],
      .bpp = request->pixel_format == DRM_FORMAT_RGB565 ? 16 : 32,
      .handle = request->handles[0],
   };

   if (request->flags & DRM_MODE_FB_MODIFIERS || request->handles[1] || request->offsets[0])
      return EINVAL;

   const int error = add_framebuffer(fd, &plain);
   request->fb_id = plain.fb_id;
   return error;
}

static int
remove_framebuffer(int fd, void *arg)
{
   const uint32_t id = *(const uint32_t *)arg;
   struct framebuffer *framebuffer = find_framebuffer(id);

   if (!framebuffer)
      return ENOENT;
   framebuffer->width = 0;
   if (shown_framebuffer == id)
      shown_framebuffer = 0;
   return 0;
}

static int
get_capability(int fd, void *arg)
{
   struct drm_get_cap *cap = arg;

   if (cap->capability == DRM_CAP_PRIME)
      cap->value = DRM_PRIME_CAP_IMPORT | DRM_PRIME_CAP_EXPORT;
   else
      cap->value = cap->capability == DRM_CAP_TIMESTAMP_MONOTONIC ||
                   cap->capability == DRM_CAP_ASYNC_PAGE_FLIP;
   return 0;
}

static int
agree(int fd, void *arg)
{
   return 0;
}

static int
decline(int fd, void *arg)
{
   return EOPNOTSUPP;
}

sim_display_handler *
sim_display_find_handler(unsigned long request)
{
   static const struct {
      unsigned long request;
      sim_display_handler *handler;
   } handlers[] = {
      {DRM_IOCTL_GET_CAP, get_capability},
      {DRM_IOCTL_SET_MASTER, agree},
      {DRM_IOCTL_DROP_MASTER, agree},
      {DRM_IOCTL_SET_CLIENT_CAP, decline},
      {DRM_IOCTL_MODE_GETPLANERESOURCES, decline},
      {DRM_IOCTL_MODE_GETRESOURCES, get_resources},
      {DRM_IOCTL_MODE_GETCONNECTOR, get_connector},
      {DRM_IOCTL_MODE_GETENCODER, get_encoder},
      {DRM_IOCTL_MODE_GETCRTC, get_crtc},
      {DRM_IOCTL_MODE_SETCRTC, set_crtc},
      {DRM_IOCTL_MODE_PAGE_FLIP, flip},
      {DRM_IOCTL_MODE_ADDFB, add_framebuffer},
      {DRM_IOCTL_MODE_ADDFB2, add_framebuffer_by_format},
      {DRM_IOCTL_MODE_RMFB, remove_framebuffer},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(handlers); i++) {
      if (handlers[i].request == request)
         return handlers[i].handler;
   }
   return NULL;
}
