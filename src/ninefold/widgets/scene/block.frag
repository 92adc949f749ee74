varying vec3 colour;
varying vec4 ring;
varying vec2 local;

void main() {
  // 0 in the middle of the block, 1 at its rounded edge.
  float outward = length(max(abs(local) - 0.72, 0.0)) / 0.28;
  vec3 ringed = mix(colour, ring.rgb, ring.a * (0.12 + 0.88 * smoothstep(0.42, 0.56, outward)));
  // A dark edge keeps a gold ring apart from a gold plate.
  ringed *= 1.0 - 0.55 * ring.a * smoothstep(0.8, 0.92, outward);
  gl_FragColor = vec4(ringed, 1.0);
}
