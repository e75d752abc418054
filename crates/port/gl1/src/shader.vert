#version 300 es
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 vertex_surface;
layout(location = 2) in vec4 vertex_color;
out vec4 surface;
out vec4 color;

void main() {
    gl_Position = position;
    surface = vertex_surface;
    color = vertex_color;
}
