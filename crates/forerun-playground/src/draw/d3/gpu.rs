//! The OpenGL objects that the renderer needs.

#![allow(unsafe_code, reason = "every OpenGL call is unsafe")]

use eframe::egui_glow::ShaderVersion;
use eframe::glow::{self, Context, HasContext as _};

use super::mesh::Triangles;

pub(super) const SHADOW_MAP_PIXELS: i32 = 2048;
const ATTRIBUTES: [&str; 3] = ["a_position", "a_normal", "a_colour"];

/// Builds a program from the shared vertex shader and `fragment`.
pub(super) fn program(gl: &Context, fragment: &str) -> Result<glow::Program, String> {
    let version = ShaderVersion::get(gl).version_declaration();
    let stages = [
        (glow::VERTEX_SHADER, include_str!("place.vert")),
        (glow::FRAGMENT_SHADER, fragment),
    ];
    // SAFETY: each object is made here, in the context that it is used with.
    unsafe {
        let program = gl.create_program()?;
        for (stage, source) in stages {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(
                shader,
                &format!("{version}precision highp float;\n{source}"),
            );
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(gl.get_shader_info_log(shader));
            }
            gl.attach_shader(program, shader);
        }
        for (index, name) in (0..).zip(ATTRIBUTES) {
            gl.bind_attrib_location(program, index, name);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(gl.get_program_info_log(program));
        }
        Ok(program)
    }
}

/// A depth texture, and a framebuffer that draws into it and is left bound.
pub(super) fn shadow_map(gl: &Context) -> Result<(glow::Texture, glow::Framebuffer), String> {
    // SAFETY: each object is made here, and the texture is given no pixels to read.
    unsafe {
        let texture = gl.create_texture()?;
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::DEPTH_COMPONENT24 as i32,
            SHADOW_MAP_PIXELS,
            SHADOW_MAP_PIXELS,
            0,
            glow::DEPTH_COMPONENT,
            glow::UNSIGNED_INT,
            glow::PixelUnpackData::Slice(None),
        );
        for (name, value) in [
            (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
            (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
            (glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE),
        ] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32);
        }
        let (target, attachment) = (glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT);
        let framebuffer = gl.create_framebuffer()?;
        gl.bind_framebuffer(target, Some(framebuffer));
        gl.framebuffer_texture_2d(target, attachment, glow::TEXTURE_2D, Some(texture), 0);
        gl.draw_buffers(&[glow::NONE]);
        gl.read_buffer(glow::NONE);
        Ok((texture, framebuffer))
    }
}

/// Triangles in the graphics card's memory.
#[derive(Debug)]
pub(super) struct Mesh {
    layout: glow::VertexArray,
    buffer: glow::Buffer,
    corners: i32,
}

impl Mesh {
    pub(super) fn new(gl: &Context, triangles: &Triangles) -> Result<Self, String> {
        let attributes = [
            (3, glow::FLOAT, false, 0),
            (3, glow::FLOAT, false, Triangles::NORMAL_OFFSET),
            (4, glow::UNSIGNED_BYTE, true, Triangles::COLOUR_OFFSET),
        ];
        let stride = Triangles::CORNER_BYTES;
        // SAFETY: the attributes lie within a corner, and `corners` counts whole ones.
        unsafe {
            let (layout, buffer) = (gl.create_vertex_array()?, gl.create_buffer()?);
            gl.bind_vertex_array(Some(layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &triangles.0, glow::STATIC_DRAW);
            for (index, (size, kind, is_normalised, offset)) in (0..).zip(attributes) {
                gl.enable_vertex_attrib_array(index);
                gl.vertex_attrib_pointer_f32(index, size, kind, is_normalised, stride, offset);
            }
            Ok(Self {
                layout,
                buffer,
                corners: triangles.0.len() as i32 / stride,
            })
        }
    }

    pub(super) fn draw(&self, gl: &Context) {
        // SAFETY: the buffer holds this many corners, and lives until `delete` takes `self`.
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            gl.draw_arrays(glow::TRIANGLES, 0, self.corners);
        }
    }

    pub(super) fn delete(self, gl: &Context) {
        // SAFETY: nothing else holds these objects.
        unsafe {
            gl.delete_vertex_array(self.layout);
            gl.delete_buffer(self.buffer);
        }
    }
}
