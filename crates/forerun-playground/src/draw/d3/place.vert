uniform mat4 u_camera;
uniform mat4 u_placement;

in vec3 a_position;
in vec3 a_normal;
in vec4 a_colour;

out vec3 v_position;
out vec3 v_normal;
out vec4 v_colour;

void main() {
    vec4 position = u_placement * vec4(a_position, 1.0);
    v_position = position.xyz;
    // Only boxes and cylinders are stretched, and only along or evenly across their normals.
    v_normal = normalize(mat3(u_placement) * a_normal);
    v_colour = a_colour;
    gl_Position = u_camera * position;
}
