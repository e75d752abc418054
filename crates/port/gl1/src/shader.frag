#version 300 es
precision highp float;
uniform sampler2D image;
uniform vec4 settings[4]; // Fragment, in device.rs
in vec4 surface; // s, t, whether textured, and the fog term
in vec4 color;
out vec4 result;

void main() {
    vec4 modes = settings[0];
    vec4 alpha_test = settings[1];
    vec4 texel = surface.z > 0.5 ? texture(image, surface.xy) : vec4(1.0);
    vec4 mixed = color * texel;

    // A software rasteriser runs both sides of a branch, but leaves a loop. So the rare work is a loop.
    for (float rare = modes.w; rare > 0.0; rare -= 1.0) {
        if (modes.x == 1.0) mixed = vec4(mix(color.rgb, texel.rgb, texel.a), color.a);
        if (modes.x == 2.0) mixed.rgb = mix(color.rgb, settings[2].rgb, texel.rgb);
        if (modes.x == 3.0) mixed.rgb = min(color.rgb + texel.rgb, 1.0);

        float clear = modes.y < 2.0 ? surface.w : exp(modes.y == 2.0 ? -surface.w : -surface.w * surface.w);
        if (modes.y > 0.0) mixed.rgb = mix(settings[3].rgb, mixed.rgb, clamp(clear, 0.0, 1.0));
    }

    float alpha = floor(mixed.a * 255.0 + 0.5);
    if ((alpha < alpha_test.w ? alpha_test.x : alpha > alpha_test.w ? alpha_test.z : alpha_test.y) == 0.0) discard;
    result = max(mixed, modes.z);
}
