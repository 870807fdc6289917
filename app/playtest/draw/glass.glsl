// Things that can be seen through: water, which ripples, volumes, and the navmesh.
varying vec3 corner;

#ifdef VERTEX
vec4 position(mat4 unused, vec4 vertex) {
  corner = vec3(equal(ivec3(love_VertexID % 3), ivec3(0, 1, 2)));
  return project(vertex);
}
#endif

#ifdef PIXEL
uniform vec4 ripples; // the eye's x and z, the time, and how strong they are
uniform float edges;  // how dark the edges of triangles are

vec4 effect(vec4 color, Image unused, vec2 uv, vec2 screen) {
  vec2 at = place.xz + ripples.xy;
  float t = ripples.z, distance = length(place);
  vec2 slope = sin(at * vec2(3.1, 3.7) + t * vec2(1.3, -1.1) + 1.5 * sin(at.yx * vec2(1.7, 1.3) + t));
  vec3 n = normalize(vec3(slope.x * 0.06, 1.0, slope.y * 0.06));
  float graze = pow(1.0 - abs(dot(n, place)) / distance, 3.0) * ripples.w;
  float glint = pow(max(dot(reflect(place / distance, n), sun), 0.0), 60.0) * ripples.w;
  vec3 tint = mix(color.rgb * (1.0 + 0.07 * ripples.w * slope.x * slope.y), HORIZON, graze * 0.7) + glint * 0.6;
  vec3 inward = corner / (fwidth(corner) + 1e-6);
  float edge = edges * clamp(1.0 - min(inward.x, min(inward.y, inward.z)), 0.0, 1.0);
  return vec4(haze(tint * (1.0 - edge), distance), mix(color.a, 0.9, max(graze, edge)));
}
#endif
