varying vec3 colour;
varying vec4 ring;
varying vec3 local;

void main() {
  // 1 at the block's rounded edge, falling to 0 a ring's width inside it.
  float outward = 1.0 + (length(max(abs(local.xy) - 1.0 + local.z, 0.0)) - local.z) / 0.28;
  vec3 ringed = mix(colour, ring.rgb, ring.a * (0.12 + 0.88 * smoothstep(0.42, 0.56, outward)));
  // A dark edge keeps a gold ring apart from a gold plate.
  ringed *= 1.0 - 0.55 * ring.a * smoothstep(0.8, 0.92, outward);
  gl_FragColor = vec4(ringed, 1.0);
}
