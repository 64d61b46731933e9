/* SPDX-License-Identifier: MIT */

/* A monitor for programs that set a mode themselves: one connector, encoder and CRTC, with one mode
 * of the size in R600X_SIM_DISPLAY. As with the radeon kernel driver, there is no atomic interface.
 * Nothing is scanned out, and a flip completes at once.
 *
 * It is a library of its own, preloaded ahead of the card, which it reaches as any program does.
 */

#ifndef SIM_DISPLAY_H
#define SIM_DISPLAY_H

/* Takes the card's file and the ioctl's argument, and returns 0 or an errno value. */
typedef int sim_display_handler(int fd, void *arg);

/* NULL if the request is not the display's. */
sim_display_handler *sim_display_find_handler(unsigned long request);

#endif
