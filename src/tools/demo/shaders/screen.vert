// SPDX-License-Identifier: MIT
// Stretches a unit grid over the far plane.
#version 130

in vec2 grid;
out vec2 screen;

void main()
{
   screen = grid * 2.0 - 1.0;
   gl_Position = vec4(screen, 0.99999, 1.0);
}
