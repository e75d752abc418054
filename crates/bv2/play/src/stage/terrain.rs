//! A map's floor and walls, lit once and kept in chunks.

use bv2_map::{Map, Theme};
use glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec2};
use port_gl1::{self as gl, Gl};

use super::materials::SPAN;
use super::mesh::{Mesh, paint, ramp, rgb};
use super::shadows::Shadows;
use super::themes::{Decor, decor};
use super::view::Lens;

const CHUNK: i32 = 8;
/// From higher up, dirt and trim are too small to be worth their vertices.
const DETAIL_HEIGHT: f32 = 100.0;
/// The way that each side of a wall faces, and how bright it is.
const SIDES: [(IVec2, f32); 4] =
    [(IVec2::NEG_Y, 0.68), (IVec2::X, 0.58), (IVec2::Y, 0.9), (IVec2::NEG_X, 1.0)];

/// Returns how high a cell is drawn. Tall walls are squashed, so that none hides the fight or the
/// camera.
pub fn wall_top(map: &Map, x: i32, y: i32) -> f32 {
    let inside = (0..map.width()).contains(&x) && (0..map.height()).contains(&y);
    if !inside || !map.is_wall(x, y) {
        return 0.0;
    }
    let height = f32::from(map.wall_height(x, y));
    (3.2 * height / (height + 3.0)).max(0.2)
}

/// A theme's textures.
#[derive(Debug)]
struct Surfaces {
    theme: Theme,
    floor: u32,
    dirt: u32,
    side: u32,
    cap: u32,
    sea: u32,
}

impl Surfaces {
    fn new(gl: &mut Gl, theme: Theme) -> Self {
        let Decor { floor, dirt, side, cap, sea, .. } = decor(theme);
        Self {
            theme,
            floor: floor.upload(gl, 512),
            dirt: dirt.upload(gl, 256),
            side: side.upload(gl, 256),
            cap: cap.upload(gl, 512),
            sea: sea.upload(gl, 256),
        }
    }

    fn close(self, gl: &mut Gl) {
        gl.delete_textures(&[self.floor, self.dirt, self.side, self.cap, self.sea]);
    }
}

#[derive(Debug)]
pub struct Terrain {
    surfaces: Surfaces,
    shadows: Shadows,
    size: Vec2,
    chunks: Vec<Chunk>,
    scratch: Mesh,
}

impl Terrain {
    /// Builds the terrain, and takes over the textures of the one before if they fit.
    pub fn new(gl: &mut Gl, map: &Map, before: Option<Self>) -> Self {
        let mut kept = before.map(|before| {
            gl.delete_textures(&[before.shadows.texture]);
            before.surfaces
        });
        if let Some(stale) = kept.take_if(|surfaces| surfaces.theme != map.theme()) {
            stale.close(gl);
        }
        let starts = |side: i32| (0..side).step_by(CHUNK as usize);
        let corners =
            starts(map.height()).flat_map(|y| starts(map.width()).map(move |x| ivec2(x, y)));
        Self {
            surfaces: kept.unwrap_or_else(|| Surfaces::new(gl, map.theme())),
            shadows: Shadows::bake(gl, map),
            size: ivec2(map.width(), map.height()).as_vec2(),
            chunks: corners.map(|corner| Chunk::new(map, corner)).collect(),
            scratch: Mesh::default(),
        }
    }

    pub fn could_be_of(&self, map: &Map) -> bool {
        self.surfaces.theme == map.theme()
            && self.size == ivec2(map.width(), map.height()).as_vec2()
    }

    pub fn close(self, gl: &mut Gl) {
        gl.delete_textures(&[self.shadows.texture]);
        self.surfaces.close(gl);
    }

    /// Draws the sea, the floor and its dirt. Like all that is flat, they need no depth test.
    pub fn draw_ground(&mut self, gl: &mut Gl, lens: &Lens, seconds: f32) {
        let (least, most) = (lens.least, lens.most);
        let (start, end) = (least.max(Vec2::ZERO).min(most), most.min(self.size).max(least));
        let swell = vec2(libm::sinf(seconds * 0.4), libm::cosf(seconds * 0.3)) * 0.03;
        let around = [
            [least, most.with_y(start.y)],
            [least.with_y(end.y), most],
            [least.with_y(start.y), end.with_x(start.x)],
            [start.with_x(end.x), most.with_y(end.y)],
        ];
        // A larger map is seen from farther off, so it gets larger waves.
        let span = (self.size.max_element() / 4.0).max(2.0 * SPAN);
        for area in around {
            self.scratch.slab(area, 0.0, Vec3::splat(0.85).extend(1.0), |at| at / span + swell);
        }
        gl.disable(gl::BLEND);
        gl.bind_texture(gl::TEXTURE_2D, self.surfaces.sea);
        self.scratch.flush(gl);
        self.scratch.slab([start, end], 0.0, Vec4::ONE, |at| at / SPAN);
        gl.bind_texture(gl::TEXTURE_2D, self.surfaces.floor);
        self.scratch.flush(gl);
        gl.enable(gl::BLEND);
        if lens.eye.z < DETAIL_HEIGHT {
            gl.bind_texture(gl::TEXTURE_2D, self.surfaces.dirt);
            self.in_view(lens).for_each(|chunk| chunk.dirt.draw(gl));
        }
    }

    pub fn draw_shadows(&mut self, gl: &mut Gl, lens: &Lens) {
        self.shadows.draw(gl, lens, &mut self.scratch);
    }

    pub fn draw_walls(&self, gl: &mut Gl, lens: &Lens) {
        gl.disable(gl::BLEND);
        gl.bind_texture(gl::TEXTURE_2D, self.surfaces.cap);
        self.in_view(lens).for_each(|chunk| chunk.caps.draw(gl));
        gl.bind_texture(gl::TEXTURE_2D, self.surfaces.side);
        self.in_view(lens).for_each(|chunk| chunk.sides.draw(gl));
        gl.enable(gl::BLEND);
        if lens.eye.z < DETAIL_HEIGHT {
            gl.disable(gl::TEXTURE_2D);
            gl.depth_mask(false);
            self.in_view(lens).for_each(|chunk| chunk.trim.draw(gl));
            gl.depth_mask(true);
            gl.enable(gl::TEXTURE_2D);
        }
    }

    fn in_view(&self, lens: &Lens) -> impl Iterator<Item = &Chunk> {
        self.chunks.iter().filter(|chunk| lens.sees(chunk.centre, CHUNK as f32 / 2.0))
    }
}

#[derive(Debug, Default)]
struct Chunk {
    centre: Vec3,
    dirt: Mesh,
    sides: Mesh,
    caps: Mesh,
    trim: Mesh,
}

impl Chunk {
    fn new(map: &Map, corner: IVec2) -> Self {
        let centre = (corner + CHUNK / 2).as_vec2().extend(0.0);
        let (mut chunk, trim) = (Self { centre, ..Self::default() }, rgb(decor(map.theme()).trim));
        for y in corner.y..(corner.y + CHUNK).min(map.height()) {
            for x in corner.x..(corner.x + CHUNK).min(map.width()) {
                if map.is_wall(x, y) {
                    chunk.add_wall(map, ivec2(x, y), trim);
                } else {
                    chunk.add_dirt(map, ivec2(x, y));
                }
            }
        }
        chunk
    }

    /// Adds a cell's dirt. A cell's dirt lies at its south-west corner.
    fn add_dirt(&mut self, map: &Map, cell: IVec2) {
        let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|step| cell + step);
        let cover = corners.map(|at| ramp(60.0, 200.0, map.dirt(at.x, at.y).into()));
        if cover != [0.0; 4] {
            for (at, cover) in corners.map(|at| at.as_vec2()).into_iter().zip(cover) {
                self.dirt.corner(at.extend(0.0), at / SPAN, Vec4::splat(cover));
            }
        }
    }

    fn add_wall(&mut self, map: &Map, cell: IVec2, trim: Vec3) {
        let top_of = |cell: IVec2| wall_top(map, cell.x, cell.y);
        let (top, least) = (top_of(cell), cell.as_vec2());
        for step in [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y] {
            // A corner is darker at the foot of a taller wall.
            let touching =
                [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|back| cell + step - back);
            let overlooked = touching.into_iter().any(|other| top_of(other) > top);
            let light = (0.84 + 0.1 * top).min(1.0) * if overlooked { 0.68 } else { 1.0 };
            let at = least + step.as_vec2();
            self.caps.corner(at.extend(top), at / SPAN, Vec3::splat(light).extend(1.0));
        }
        for (facing, light) in SIDES {
            let foot = top_of(cell + facing);
            if foot >= top {
                continue;
            }
            let (out, along) = (facing.as_vec2(), facing.perp().as_vec2());
            let [left, right] = [-0.5, 0.5].map(|side| least + 0.5 + 0.5 * out + side * along);
            for (at, z, light) in [
                (left, foot, 0.55 * light),
                (right, foot, 0.55 * light),
                (right, top, light),
                (left, top, light),
            ] {
                let colour =
                    Vec3::splat(light).lerp(Vec3::Z * 0.2 + light, 1.0 - light).extend(1.0);
                self.sides.corner(at.extend(z), vec2(at.dot(along), z) / SPAN, colour);
            }
            let edge = paint(trim * (0.35 + 0.65 * light), 0.9);
            for (width, outer, inner) in [(0.045, edge, edge), (0.2, edge * 0.25, Vec4::ZERO)] {
                let inset = out * width;
                for (at, colour) in
                    [(left, outer), (right, outer), (right - inset, inner), (left - inset, inner)]
                {
                    self.trim.corner(at.extend(top + 0.01), Vec2::ZERO, colour);
                }
            }
        }
    }
}
