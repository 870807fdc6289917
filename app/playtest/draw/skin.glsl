// A skinned model. Each row of `bones` is one bone's matrix, as three texels.
varying vec2 paint_at;

#ifdef VERTEX
uniform Image bones;
attribute vec4 VertexBones, VertexWeights;

mat4 bone(float row) {
  int y = int(row);
  return mat4(texelFetch(bones, ivec2(0, y), 0), texelFetch(bones, ivec2(1, y), 0), texelFetch(bones, ivec2(2, y), 0),
              vec4(0.0, 0.0, 0.0, 1.0));
}

vec4 position(mat4 unused, vec4 vertex) {
  mat4 rows = bone(VertexBones.x) * VertexWeights.x + bone(VertexBones.y) * VertexWeights.y +
              bone(VertexBones.z) * VertexWeights.z + bone(VertexBones.w) * VertexWeights.w;
  vec4 projected = project(vertex * rows);
  normal = mat3(model) * (vec4(VertexNormal, 0.0) * rows).xyz;
  paint_at = VertexTexCoord.xy;
  return projected;
}
#endif

#ifdef PIXEL
vec4 effect(vec4 color, Image paint, vec2 unused, vec2 screen) {
  // A model with no normals is flat shaded.
  vec3 flat_normal = normalize(cross(dFdx(place), dFdy(place)));
  vec3 n = dot(normal, normal) > 1e-12 ? normalize(normal) : faceforward(flat_normal, place, flat_normal);
  float rim = 1.0 - abs(dot(n, normalize(place)));
  float light = 0.62 + 0.16 * n.y + 0.42 * max(dot(n, sun), 0.0) + 0.3 * rim * rim * rim;
  return vec4(haze(color.rgb * Texel(paint, paint_at).rgb * light, length(place)), 1.0);
}
#endif
