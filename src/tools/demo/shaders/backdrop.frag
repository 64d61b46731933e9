// SPDX-License-Identifier: MIT
#version 130

uniform mat3 screen_to_ray;

in vec2 screen;
out vec4 result;

vec3 sky(vec3 direction);
vec4 to_display(vec3 light);

void main()
{
   result = to_display(sky(normalize(screen_to_ray * vec3(screen, 1.0))));
}
