// SPDX-License-Identifier: MIT
// The evening sky, and the tone curve. Linked into the programs that show them.
#version 130

uniform vec3 sun;

vec3 sky(vec3 direction)
{
   float height = max(direction.y, 0.0);
   float towards_sun = max(dot(direction, sun), 0.0);
   vec3 colour = mix(vec3(0.035, 0.09, 0.30), vec3(1.15, 0.55, 0.30), exp(-7.0 * height));

   return colour + vec3(1.0, 0.62, 0.30) * (0.7 * pow(towards_sun, 6.0) +
                                            9.0 * pow(towards_sun, 90.0));
}

vec4 to_display(vec3 light)
{
   return vec4(pow(1.0 - exp(-1.35 * light), vec3(1.0 / 2.0)), 1.0);
}
