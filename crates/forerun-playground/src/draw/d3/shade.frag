const int GROUND = 1;
const int GHOST = 2;
const int UNLIT = 3;

uniform int u_surface;
uniform vec4 u_colour; // With premultiplied alpha.
uniform vec3 u_eye;
uniform vec4 u_fog; // Its colour, and the metres at which it is thick.
uniform vec3 u_towards_sun;
uniform mat4 u_sun;
uniform float u_texel_metres;
uniform highp sampler2DShadow u_shadow_map;

in vec3 v_position;
in vec3 v_normal;
in vec4 v_colour;

out vec4 f_colour;

// How much of the sun reaches this point, from 0 to 1.
float sunlight(vec3 normal) {
    // Looking from just off the surface keeps it from shading itself.
    vec3 lifted = v_position + normal * 2.5 * u_texel_metres;
    vec3 seen = (u_sun * vec4(lifted, 1.0)).xyz;
    vec3 at = seen * 0.5 + 0.5;
    float blur = 0.6 / float(textureSize(u_shadow_map, 0).x);
    float lit = texture(u_shadow_map, at + vec3(blur, blur, 0.0))
        + texture(u_shadow_map, at + vec3(blur, -blur, 0.0))
        + texture(u_shadow_map, at + vec3(-blur, blur, 0.0))
        + texture(u_shadow_map, at + vec3(-blur, -blur, 0.0));
    float outwards = max(max(abs(seen.x), abs(seen.y)), abs(seen.z));
    return mix(lit / 4.0, 1.0, smoothstep(0.85, 1.0, outwards));
}

// 1 on the lines of a grid, fading where they crowd together.
float grid(float metres) {
    vec2 cell = v_position.xz / metres;
    vec2 pixel = max(fwidth(cell), 1e-6);
    vec2 line = 1.0 - min(abs(fract(cell - 0.5) - 0.5) / pixel, 1.0);
    line *= 1.0 - smoothstep(0.05, 0.35, pixel);
    return max(line.x, line.y);
}

void main() {
    vec4 colour = u_colour * v_colour;
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 to_eye = normalize(u_eye - v_position);
    float rim = pow(1.0 - min(abs(dot(normal, to_eye)), 1.0), 2.0);

    if (u_surface == GHOST) {
        colour *= 0.75 + 0.25 * dot(normal, u_towards_sun) + 1.4 * rim;
    } else if (u_surface != UNLIT) {
        float sun = max(dot(normal, u_towards_sun), 0.0) * sunlight(normal);
        vec3 sky = mix(vec3(0.36, 0.37, 0.44), vec3(0.52, 0.56, 0.66), normal.y * 0.5 + 0.5);
        colour.rgb *= sky + sun * vec3(0.62, 0.56, 0.46);
        if (u_surface == GROUND) {
            colour.rgb *= 1.0 + max(normal.y, 0.0) * (0.16 * grid(1.0) + 0.2 * grid(5.0));
        } else {
            float glint = pow(max(dot(normal, normalize(to_eye + u_towards_sun)), 0.0), 40.0);
            colour.rgb += 0.18 * glint * sun + 0.06 * rim;
        }
    }

    float thickness = distance(u_eye, v_position) / u_fog.a;
    float fog = 1.0 - exp(-thickness * thickness);
    f_colour = vec4(mix(colour.rgb, u_fog.rgb * colour.a, fog), colour.a);
}
