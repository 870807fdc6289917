// Solid things: sunlight with shadows, a blob under each character, and a grid of one metre.
#ifdef VERTEX
vec4 position(mat4 unused, vec4 vertex) { return project(vertex); }
#endif

#ifdef PIXEL
uniform DepthImage shadow_map;
uniform mat4 to_shadow;
uniform float shadow_texel; // metres
uniform vec4 blobs[3];      // a place on the ground, and a radius
uniform vec4 grid;          // where the mesh's origin is on the grid, and the grid's strength
uniform vec4 belt;          // a conveyor's way, and how far it has run
uniform vec3 upward;        // the player's up
uniform float hatching;     // 1 on what is one-way

float sunlight(vec3 n) {
  vec3 at = (to_shadow * vec4(place + n * shadow_texel * 2.2, 1.0)).xyz;
  float inside = clamp((1.0 - max(abs(at.x), abs(at.y))) * 8.0, 0.0, 1.0);
  at = at * 0.5 + 0.5;
  vec3 step = vec3(1.0, 0.45, 0.0) / vec3(textureSize(shadow_map, 0), 1.0), across = vec3(-step.y, step.x, 0.0);
  float lit = Texel(shadow_map, at + step) + Texel(shadow_map, at - step);
  lit += Texel(shadow_map, at + across) + Texel(shadow_map, at - across);
  return mix(1.0, lit * 0.25, inside);
}

float blob(vec4 shape) {
  vec3 offset = (place - shape.xyz) / shape.w;
  return 1.0 - 0.42 * (1.0 - smoothstep(0.0, 1.0, dot(offset, offset)));
}

// 1 on a line, fading out where the lines would crowd together.
float lines(vec2 at, vec2 pixel, float width) {
  vec2 cover = clamp((width - abs(fract(at + 0.5) - 0.5)) / pixel + 0.75, 0.0, 1.0);
  cover *= clamp(1.0 - pixel * 3.0, 0.0, 1.0);
  return max(cover.x, cover.y);
}

// 1 on every other band.
float bands(float at) { return clamp((0.25 - abs(fract(at) - 0.5)) / (fwidth(at) + 1e-5) + 0.5, 0.0, 1.0); }

// Zigzags that run with a conveyor, and stripes across what is one-way.
vec3 paint_marks(vec3 color) {
  float aside = dot(local, cross(belt.xyz, local_normal));
  float zigzags = bands(dot(local, belt.xyz) - belt.w + abs(fract(aside + 0.5) - 0.5)) * dot(belt.xyz, belt.xyz);
  return mix(color, vec3(0.95, 0.8, 0.25), 0.7 * zigzags) * (1.0 - 0.25 * hatching * bands(dot(local, vec3(3.0))));
}

vec3 paint_grid(vec3 color, vec3 n) {
  vec3 at = local + grid.xyz, facing = abs(local_normal);
  vec2 flat_at = facing.y > 0.5 ? at.xz : facing.x > facing.z ? at.zy : at.xy;
  vec2 pixel = fwidth(flat_at) + 1e-5;
  float chequer = mod(floor(flat_at.x) + floor(flat_at.y), 2.0) - 0.5;
  color *= 1.0 + 0.045 * chequer * clamp(1.0 - (pixel.x + pixel.y) * 2.0, 0.0, 1.0);
  color *= 1.0 - 0.17 * lines(flat_at, pixel, 0.006) - 0.16 * lines(flat_at * 0.2, pixel * 0.2, 0.003);
  float level = dot(n, upward);
  if (level > 0.1 && level < 0.7) color *= vec3(1.05, 0.74, 0.72); // steeper than 45 degrees
  return color * blob(blobs[0]) * blob(blobs[1]) * blob(blobs[2]);
}

vec4 effect(vec4 color, Image unused, vec2 uv, vec2 screen) {
  vec3 n = normalize(normal), albedo = color.rgb;
  if (grid.w > 0.0) {
    n = dot(n, place) > 0.0 ? -n : n;
    albedo = paint_grid(paint_marks(albedo), n);
  }
  // Each axis gets its own share of the sky, so that corners show even in the shade.
  vec3 light = vec3(0.56, 0.57, 0.62) + vec3(0.15, 0.18, 0.21) * dot(n, upward);
  light *= 1.0 + 0.09 * n.x * n.x + 0.06 * n.z;
  light += vec3(0.48, 0.42, 0.3) * max(dot(n, sun), 0.0) * sunlight(n);
  float distance = length(place), rim = 1.0 - abs(dot(n, place)) / distance;
  if (grid.w == 0.0) light += 0.18 + 0.35 * rim * rim * rim;
  return vec4(haze(albedo * light, distance), color.a);
}
#endif
