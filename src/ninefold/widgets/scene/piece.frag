varying vec3 colour, facing, toEye;
varying vec4 local;
varying float style;

// How far a point on the tile is from the middle of the piece's stroke.
float fromStroke(vec2 point) {
  if (local.z > 0.5) return abs(length(point) - 0.255);
  point = abs(point);
  return length(point - 0.5 * min(point.x + point.y, 0.424));
}

void main() {
  if (local.w > 0.0) {
    vec2 awayFromLight = (vec4(0.03, -0.03, 0.0, 0.0) * viewMatrix).xz;
    float cover = 1.0 - smoothstep(0.03, 0.17, fromStroke(local.xy - awayFromLight));
    gl_FragColor = vec4(0.02, 0.03, 0.1, local.w * cover);
    return;
  }
  vec3 paint = colour;
  if (is(style, IMAGINED)) {
    float stripe = smoothstep(-0.3, 0.3, sin(local.x * 46.0));
    paint = mix(colour, vec3(1.0), 0.62 * stripe);
  }
  float gloss = is(style, SOLID) ? 0.8 : 0.1;
  gl_FragColor = vec4(lit(paint, normalize(facing), normalize(toEye), gloss), 1.0);
}
