//! Paints a scene in four passes: shadows, solids, paths and ghosts.

#![allow(unsafe_code, reason = "every OpenGL call is unsafe")]

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use eframe::egui::{Color32, PaintCallbackInfo};
use eframe::egui_glow::Painter;
use eframe::glow::{self, Context, HasContext as _};
use forerun::d3::prelude::*;
use forerun::d3::rapier::glamx::Mat4;
use forerun::d3::rapier::glamx::camera::rh::{proj, view};

use super::gpu::{self, Mesh, SHADOW_MAP_PIXELS};
use super::mesh::Triangles;
use super::{Look, Scene};
use crate::theme;

const TOWARDS_SUN: Vector = Vector::new(0.36, 0.8, 0.48);
/// Shadows reach this many camera distances from the camera's target.
const SHADOW_REACH: f32 = 3.0;
/// The fog is thick at this many camera distances.
const FOG_REACH: f32 = 9.0;

/// The values of `u_surface` in the shader.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Solid,
    Ground,
    Ghost,
    Unlit,
}

thread_local! {
    /// The window has one context for life, and a browser's objects cannot leave their thread.
    static RENDERER: RefCell<Option<Result<Renderer, String>>> = const { RefCell::new(None) };
}

/// Why nothing can be painted, once that has been found out.
pub(super) fn failure() -> Option<String> {
    RENDERER.with_borrow(|renderer| renderer.as_ref()?.as_ref().err().cloned())
}

pub(super) fn paint(scene: &Scene, info: &PaintCallbackInfo, painter: &Painter) {
    RENDERER.with_borrow_mut(|slot| {
        let state = slot.get_or_insert_with(|| Renderer::new(painter.gl()));
        if let Ok(renderer) = state
            && let Err(error) = renderer.paint(scene, info, painter)
        {
            *state = Err(error);
        }
    });
}

struct Renderer {
    depth_only: glow::Program,
    shaded: glow::Program,
    shadow_map: glow::Texture,
    shadow_target: glow::Framebuffer,
    /// By the shape's address, which holding the shape keeps from being reused.
    meshes: HashMap<usize, (SharedShape, Mesh)>,
}

impl Renderer {
    fn new(gl: &Context) -> Result<Self, String> {
        let depth_only = gpu::program(gl, "void main() {}")?;
        let shaded = gpu::program(gl, include_str!("shade.frag"))?;
        let (shadow_map, shadow_target) = gpu::shadow_map(gl)?;
        Ok(Self {
            depth_only,
            shaded,
            shadow_map,
            shadow_target,
            meshes: HashMap::new(),
        })
    }

    /// Uploads the shapes that are new in `scene`, and frees those that no game has any more.
    fn update_meshes(&mut self, gl: &Context, scene: &Scene) -> Result<(), String> {
        for shape in scene.items.iter().map(|item| &item.shape) {
            if let Entry::Vacant(entry) = self.meshes.entry(address(shape)) {
                entry.insert((shape.clone(), Mesh::new(gl, &Triangles::of(&**shape))?));
            }
        }
        self.meshes
            .extract_if(|_, (shape, _)| Arc::strong_count(&shape.0) == 1)
            .for_each(|(_, (_, mesh))| mesh.delete(gl));
        Ok(())
    }

    fn paint(
        &mut self,
        scene: &Scene,
        info: &PaintCallbackInfo,
        painter: &Painter,
    ) -> Result<(), String> {
        let gl = &**painter.gl();
        self.update_meshes(gl, scene)?;
        let ribbons = Mesh::new(gl, &scene.ribbons)?;
        let sun = sun_matrix(scene);
        let area = info.viewport_in_pixels();
        // SAFETY: these calls set state with live objects of this context. egui sets its own again.
        unsafe {
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(glow::LEQUAL);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.shadow_target));
            gl.disable(glow::SCISSOR_TEST);
            gl.viewport(0, 0, SHADOW_MAP_PIXELS, SHADOW_MAP_PIXELS);
            gl.clear(glow::DEPTH_BUFFER_BIT);
            let shadows = Pass::start(gl, self.depth_only, sun);
            self.draw(&shadows, scene, Surface::Solid);

            gl.bind_framebuffer(glow::FRAMEBUFFER, painter.intermediate_fbo());
            gl.enable(glow::SCISSOR_TEST);
            let (left, bottom) = (area.left_px, area.from_bottom_px);
            gl.viewport(left, bottom, area.width_px, area.height_px);
            gl.clear(glow::DEPTH_BUFFER_BIT);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.shadow_map));
            let pass = Pass::start(gl, self.shaded, scene.camera.matrix(scene.area));
            pass.light(scene, sun);
            self.draw(&pass, scene, Surface::Solid);
            self.draw(&pass, scene, Surface::Ground);

            gl.depth_mask(false);
            pass.draw(&ribbons, Mat4::IDENTITY, Surface::Unlit, Color32::WHITE);
            gl.depth_mask(true);

            // Depth first, so that only a ghost's nearest surface shows.
            gl.color_mask(false, false, false, false);
            self.draw(&pass, scene, Surface::Ghost);
            gl.color_mask(true, true, true, true);
            self.draw(&pass, scene, Surface::Ghost);
        }
        ribbons.delete(gl);
        Ok(())
    }

    fn draw(&self, pass: &Pass<'_>, scene: &Scene, wanted: Surface) {
        for item in &scene.items {
            let (surface, colour) = match item.look {
                Look::Solid(colour) => (Surface::Solid, colour),
                Look::Ground(colour) => (Surface::Ground, colour),
                Look::Ghost(colour) => (Surface::Ghost, colour),
            };
            if surface == wanted {
                let (_, mesh) = &self.meshes[&address(&item.shape)];
                pass.draw(mesh, item.placement, surface, colour);
            }
        }
    }
}

/// A program in use, with the uniforms that change from shape to shape.
struct Pass<'a> {
    gl: &'a Context,
    program: glow::Program,
    per_shape: [Option<glow::UniformLocation>; 3],
}

impl<'a> Pass<'a> {
    fn start(gl: &'a Context, program: glow::Program, camera: Mat4) -> Self {
        // SAFETY: the program is linked and in use, and each value has its uniform's type.
        unsafe {
            gl.use_program(Some(program));
            let find = |name| gl.get_uniform_location(program, name);
            gl.uniform_matrix_4_f32_slice(find("u_camera").as_ref(), false, camera.as_ref());
            let per_shape = ["u_placement", "u_surface", "u_colour"].map(find);
            Self {
                gl,
                program,
                per_shape,
            }
        }
    }

    fn light(&self, scene: &Scene, sun: Mat4) {
        let (gl, camera) = (self.gl, &scene.camera);
        let [red, green, blue, _] = theme::HAZE.to_normalized_gamma_f32();
        let fog = [red, green, blue, camera.distance * FOG_REACH];
        // SAFETY: as in `start`.
        unsafe {
            let find = |name| gl.get_uniform_location(self.program, name);
            gl.uniform_matrix_4_f32_slice(find("u_sun").as_ref(), false, sun.as_ref());
            gl.uniform_3_f32_slice(find("u_towards_sun").as_ref(), TOWARDS_SUN.as_ref());
            gl.uniform_3_f32_slice(find("u_eye").as_ref(), camera.eye().as_ref());
            gl.uniform_4_f32_slice(find("u_fog").as_ref(), &fog);
            gl.uniform_1_f32(find("u_texel_metres").as_ref(), texel_metres(scene));
        }
    }

    fn draw(&self, mesh: &Mesh, placement: Mat4, surface: Surface, colour: Color32) {
        let gl = self.gl;
        let [u_placement, u_surface, u_colour] = self.per_shape.each_ref().map(Option::as_ref);
        // SAFETY: as in `start`.
        unsafe {
            gl.uniform_matrix_4_f32_slice(u_placement, false, placement.as_ref());
            gl.uniform_1_i32(u_surface, surface as i32);
            gl.uniform_4_f32_slice(u_colour, &colour.to_normalized_gamma_f32());
        }
        mesh.draw(gl);
    }
}

fn address(shape: &SharedShape) -> usize {
    Arc::as_ptr(&shape.0).addr()
}

fn texel_metres(scene: &Scene) -> f32 {
    2.0 * scene.camera.distance * SHADOW_REACH / SHADOW_MAP_PIXELS as f32
}

/// What the sun sees. It moves by whole texels, or the edges of shadows would crawl.
fn sun_matrix(scene: &Scene) -> Mat4 {
    let (reach, texel) = (scene.camera.distance * SHADOW_REACH, texel_metres(scene));
    let turn = view::look_at_mat4(Vector::ZERO, -TOWARDS_SUN, Vector::Y);
    let centre = (turn.transform_point3(scene.camera.target) / texel).round() * texel;
    proj::opengl::orthographic(-reach, reach, -reach, reach, -2.0 * reach, 2.0 * reach)
        * Mat4::from_translation(-centre)
        * turn
}
