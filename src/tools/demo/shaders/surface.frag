// SPDX-License-Identifier: MIT
// Sunlight with a filtered shadow, and reflections of the sky and the floor.
#version 130

uniform vec3 eye;
uniform vec3 sun;
uniform vec4 paint; // colour, and how metallic
uniform bool tiled;
uniform sampler2D tiles;
uniform sampler2DShadow shadow_map;

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec3 shadow_position;
out vec4 result;

vec3 sky(vec3 direction);
vec4 to_display(vec3 light);

float sunlit_share()
{
   vec2 texel = 1.3 / vec2(textureSize(shadow_map, 0));
   float sum = 0.0;

   for (int i = 0; i < 4; i++) {
      vec2 corner = vec2(i & 1, i >> 1) - 0.5;
      sum += texture(shadow_map, shadow_position + vec3(corner * 2.0 * texel, -0.002));
   }
   return sum / 4.0;
}

vec3 surroundings(vec3 ray)
{
   float descent = max(-ray.y, 0.02);
   vec2 hit = position.xz + ray.xz * (position.y / descent);
   vec3 ground = textureLod(tiles, hit * 0.22, 2.5).rgb;

   return mix(ground * ground * vec3(0.8, 0.62, 0.52), sky(ray), smoothstep(-0.22, 0.0, ray.y));
}

void main()
{
   vec3 n = normalize(normal);
   vec3 ray = normalize(position - eye);
   vec3 texel = texture(tiles, uv).rgb;
   vec3 colour = tiled ? texel * texel : paint.rgb;

   vec3 sunlight = vec3(2.3, 1.7, 1.15) * max(dot(n, sun), 0.0) * sunlit_share();
   vec3 ambient = mix(vec3(0.16, 0.11, 0.09), vec3(0.13, 0.18, 0.32), n.y * 0.5 + 0.5);
   float glint = pow(max(dot(n, normalize(sun - ray)), 0.0), 70.0);
   float grazing = pow(clamp(1.0 + dot(n, ray), 0.0, 1.0), 5.0);
   vec3 reflectance = mix(mix(vec3(0.04), colour, paint.a), vec3(0.8), grazing * 0.7);

   vec3 light = colour * (1.0 - 0.8 * paint.a) * (sunlight + ambient) +
                reflectance * (surroundings(reflect(ray, n)) + 9.0 * glint * sunlight);
   float haze = smoothstep(9.0, 42.0, distance(position, eye));

   result = to_display(mix(light, sky(ray), haze));
}
