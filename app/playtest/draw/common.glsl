// What the 3D shaders share: placing a vertex, and the sky. Places are relative to the eye, so that a level far from
// the origin is drawn as steadily as any.
uniform mat3 view;   // rows: right, up, forward
uniform vec3 lens;   // x and y scale, and the near plane
uniform vec3 sun;
uniform vec4 murk;   // under water: its colour, and how thick it is

varying vec3 local, local_normal, place, normal;

#ifdef VERTEX
uniform mat4 model;
attribute vec3 VertexNormal;

vec4 project(vec4 vertex) {
  local = vertex.xyz;
  local_normal = VertexNormal;
  place = (model * vertex).xyz;
  normal = normalize(mat3(model) * VertexNormal);
  vec3 seen = view * place;
  return vec4(seen.xy * lens.xy, seen.z - 2.0 * lens.z, seen.z);
}
#endif

const vec3 HORIZON = vec3(0.84, 0.89, 0.94), ZENITH = vec3(0.33, 0.54, 0.83), NADIR = vec3(0.55, 0.63, 0.73);

vec3 haze(vec3 color, float distance) {
  color = mix(color, HORIZON, 0.85 * distance / (distance + 260.0));
  return mix(color, murk.rgb, murk.a * (0.35 + 0.65 * distance / (distance + 6.0)));
}
