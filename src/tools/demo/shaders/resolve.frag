// SPDX-License-Identifier: MIT
// Averages four pixels into one, and darkens the corners.
#version 130

uniform sampler2D scene;

in vec2 screen;
out vec4 result;

void main()
{
   vec3 colour = texture(scene, screen * 0.5 + 0.5).rgb;

   result = vec4(colour * (1.0 - 0.14 * dot(screen, screen)), 1.0);
}
