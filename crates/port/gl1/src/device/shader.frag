// program.rs puts the inputs before this, and the body of main after it.
uniform vec4 settings[12]; // Settings, in program.rs
uniform vec4 stipple[16];
out vec4 result;

bool is_set(float pattern, float place) {
    return (int(pattern) >> (int(floor(place)) & 15) & 1) == 1;
}

bool is_in_polygon_stipple() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) & 31;
    return is_set(stipple[pixel.y / 2][pixel.y % 2 * 2 + pixel.x / 16], gl_FragCoord.x);
}

// Returns how much of a sample is of the image along each axis, and not of the border's colour.
// `filters` says whether magnifying and minifying are linear, and whether there are mipmaps.
vec3 inside(vec3 at, vec3 size, bvec3 filters, bvec3 to_border) {
    float scale = max(length(dFdx(at) * size), length(dFdy(at) * size));
    bool linear = scale > 1.0 ? filters.y : filters.x;
    vec3 texels = filters.z ? max(size / max(scale, 1.0), 1.0) : size;
    vec3 reach = min(at, 1.0 - at);
    reach = mix(max(reach, 0.0), reach, to_border);
    return linear ? clamp(0.5 + reach * texels, 0.0, 1.0) : step(0.0, reach);
}

