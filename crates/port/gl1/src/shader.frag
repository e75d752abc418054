// device.rs puts the version first, and defines ENVIRONMENT, FOG and ALPHA_TEST once a game uses them.
precision highp float;
uniform sampler2D image;
uniform vec4 settings[4]; // Fragment, in device.rs
in vec4 surface; // s, t, whether textured, and the fog term
in vec4 color;
out vec4 result;

void main() {
    vec4 modes = settings[0];
    vec4 sampled = texture(image, surface.xy);
    vec4 texel = surface.z > 0.5 ? sampled : vec4(1.0);
    vec4 mixed = color * texel;
#ifdef ENVIRONMENT
    if (modes.x == 1.0) mixed = vec4(mix(color.rgb, texel.rgb, texel.a), color.a);
    if (modes.x > 1.0) {
        vec4 combined = modes.x == 2.0 ? mix(color, settings[2], texel) : min(color + texel, 1.0);
        mixed = vec4(combined.rgb, modes.w > 0.0 ? combined.a : mixed.a);
    }
#endif
#ifdef FOG
    float clear = modes.y < 2.0 ? surface.w : exp(modes.y == 2.0 ? -surface.w : -surface.w * surface.w);
    if (modes.y > 0.0) mixed.rgb = mix(settings[3].rgb, mixed.rgb, clamp(clear, 0.0, 1.0));
#endif
#ifdef ALPHA_TEST
    vec4 test = settings[1];
    float alpha = floor(mixed.a * 255.0 + 0.5);
    if ((alpha < test.w ? test.x : alpha > test.w ? test.z : test.y) == 0.0) discard;
#endif
    result = max(mixed, modes.z);
}
