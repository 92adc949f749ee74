// The theme's colours. The browser sets them, like every uniform, before it draws.
uniform vec3 xColour, oColour, gold, slab, plate, tile, litTile;

bool is(float value, float wanted) {
  return abs(value - wanted) < 0.5;
}

// A key light over the viewer's left shoulder and a soft sky, so every angle is lit alike.
vec3 lit(vec3 colour, vec3 facing, vec3 toEye, float gloss) {
  vec3 up = viewMatrix[1].xyz;
  vec3 key = normalize(up + vec3(-0.6, 0.25, 0.35));
  float direct = max(dot(facing, key), 0.0) / dot(up, key);
  float sky = 0.5 + 0.5 * dot(facing, up);
  float shine = max(dot(facing, normalize(key + toEye)), 0.0);
  shine *= shine;
  shine *= shine;
  shine *= shine;
  shine *= shine;
  return colour * (0.34 + 0.3 * sky + 0.36 * direct) + gloss * shine * (0.16 + 0.5 * shine * shine);
}
