// The sky, on a ball about the eye.
#ifdef VERTEX
vec4 position(mat4 unused, vec4 vertex) {
  vec4 at = project(vertex);
  return vec4(at.xy, at.w * 0.9999999, at.w);
}
#endif

#ifdef PIXEL
vec4 effect(vec4 color, Image unused, vec2 uv, vec2 screen) {
  vec3 way = normalize(place);
  vec3 sky = mix(HORIZON, way.y > 0.0 ? ZENITH : NADIR, 1.0 - 1.0 / (1.0 + 4.5 * abs(way.y)));
  float glow = max(dot(way, sun), 0.0);
  sky += vec3(0.3, 0.24, 0.12) * (pow(glow, 24.0) + 3.0 * smoothstep(0.9992, 0.9996, glow));
  return vec4(mix(sky, murk.rgb, murk.a * 0.7), 1.0);
}
#endif
