// SPDX-License-Identifier: MIT
// Bends a unit grid into a floor, a ball or a tube round a torus knot.
#version 130

const float TAU = 6.2831853;
const int FLOOR = 0, BALL = 1;

uniform int shape;
uniform vec4 placement; // centre and scale
uniform mat4 world_to_clip;
uniform mat4 world_to_shadow;

in vec2 grid;
out vec3 position;
out vec3 normal;
out vec2 uv;
out vec3 shadow_position;

vec3 knot(float t)
{
   float radius = 1.0 + 0.42 * cos(3.0 * t);
   return vec3(radius * sin(2.0 * t), radius * cos(2.0 * t), 0.55 * sin(3.0 * t));
}

void main()
{
   vec2 angle = grid * TAU;
   vec3 local;

   if (shape == FLOOR) {
      local = vec3(grid.y * 2.0 - 1.0, 0.0, grid.x * 2.0 - 1.0);
      normal = vec3(0.0, 1.0, 0.0);
      uv = local.xz * placement.w * 0.22;
   } else if (shape == BALL) {
      float ring = sin(angle.y * 0.5);
      local = vec3(ring * cos(angle.x), cos(angle.y * 0.5), ring * sin(angle.x));
      normal = local;
      uv = grid;
   } else {
      vec3 ahead = knot(angle.x + 0.05), behind = knot(angle.x - 0.05);
      vec3 side = normalize(cross(ahead - behind, ahead + behind));
      vec3 up = normalize(cross(side, ahead - behind));
      normal = cos(angle.y) * side + sin(angle.y) * up;
      local = knot(angle.x) + 0.27 * normal;
      uv = grid;
   }

   position = placement.xyz + local * placement.w;
   shadow_position = (world_to_shadow * vec4(position + 0.03 * normal, 1.0)).xyz * 0.5 + 0.5;
   gl_Position = world_to_clip * vec4(position, 1.0);
}
