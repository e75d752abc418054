//! What each tool does to a plan.

use bv2_game::BABO_RADIUS;
use bv2_map::{MAX_SPAWNS, cell_of, cells_between};
use bv2_wire::Flag;
use glam::{BVec2, IVec2, Vec2, Vec3};

use super::plan::Plan;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Wall,
    /// Takes away walls, spawn points and flags.
    Eraser,
    Dirt,
    Spawn,
    Flag(Flag),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Mirror {
    #[strum(serialize = "No mirror")]
    Off,
    #[strum(serialize = "Left and right")]
    LeftRight,
    #[strum(serialize = "Top and bottom")]
    TopBottom,
    #[strum(serialize = "Four ways")]
    FourWays,
    #[strum(serialize = "Half turn")]
    HalfTurn,
}

impl Mirror {
    /// Returns the axes that each image is flipped along. The original is first, and its opposite
    /// last.
    fn flips(self) -> &'static [[bool; 2]] {
        match self {
            Self::Off => &[[false; 2]],
            Self::LeftRight => &[[false; 2], [true, false]],
            Self::TopBottom => &[[false; 2], [false, true]],
            Self::FourWays => &[[false; 2], [true, false], [false, true], [true; 2]],
            Self::HalfTurn => &[[false; 2], [true; 2]],
        }
    }
}

/// A rectangle of cells, with both corners in it.
pub type Patch = [IVec2; 2];

#[derive(Debug, Clone, Copy)]
pub struct Brush {
    pub tool: Tool,
    pub height: u8,
    pub dirt_percent: u8,
    /// The number of cells along its side.
    pub size: i32,
    pub fills_rectangles: bool,
    pub mirror: Mirror,
}

impl Default for Brush {
    fn default() -> Self {
        let (tool, mirror) = (Tool::Wall, Mirror::Off);
        Self { tool, height: 2, dirt_percent: 100, size: 1, fills_rectangles: false, mirror }
    }
}

impl Brush {
    /// Returns whether it covers an area, rather than marking a point.
    pub fn paints(&self) -> bool {
        matches!(self.tool, Tool::Wall | Tool::Eraser | Tool::Dirt)
    }

    /// Returns how far the tool's grid lies from that of the cells. Dirt lies on the corners of
    /// cells, so its grid is half a cell off.
    pub fn offset(&self) -> f32 {
        if self.tool == Tool::Dirt { -0.5 } else { 0.0 }
    }

    /// Returns what it covers when held at a point of the floor.
    pub fn dab(&self, at: Vec2) -> Patch {
        let size = if self.paints() && !self.fills_rectangles { self.size } else { 1 };
        let first = self.cell_at(at - (size - 1) as f32 / 2.0);
        [first, first + size - 1]
    }

    pub fn rectangle(&self, from: Vec2, to: Vec2) -> Patch {
        [self.cell_at(from.min(to)), self.cell_at(from.max(to))]
    }

    fn cell_at(&self, at: Vec2) -> IVec2 {
        (at - self.offset()).floor().as_ivec2().clamp(IVec2::splat(-999), IVec2::splat(999))
    }

    /// Returns the patch itself, and its mirror images on a map of that size.
    pub fn images(&self, [first, last]: Patch, size: IVec2) -> impl Iterator<Item = Patch> {
        let end = if self.tool == Tool::Dirt { size } else { size - 1 };
        self.mirror.flips().iter().map(move |&flip| {
            let flip = BVec2::from(flip);
            [IVec2::select(flip, end - last, first), IVec2::select(flip, end - first, last)]
        })
    }

    /// Applies the tool to a patch. With `removes`, it takes away what it would otherwise put
    /// there.
    pub fn apply(&self, plan: &mut Plan, patch: Patch, removes: bool) {
        for (image, [first, last]) in self.images(patch, plan.size()).enumerate() {
            for at in cells_between(first.max(IVec2::ZERO), last.min(plan.size() - 1)) {
                match self.tool {
                    Tool::Wall | Tool::Eraser | Tool::Dirt => self.paint(plan, at, removes),
                    _ if removes => {}
                    Tool::Spawn => place_spawn(plan, at),
                    Tool::Flag(flag) if image == 0 => place_flag(plan, flag, at),
                    Tool::Flag(flag) if image + 1 == self.mirror.flips().len() => {
                        place_flag(plan, flag.other(), at);
                    }
                    Tool::Flag(_) => {}
                }
            }
            if self.tool == Tool::Eraser || removes && !self.paints() {
                let is_covered = |point| cell_of(point).clamp(first, last) == cell_of(point);
                plan.places.spawns.retain(|&spawn| !is_covered(spawn));
                plan.places.pods =
                    plan.places.pods.map(|at| if is_covered(at) { Vec3::ZERO } else { at });
            }
        }
    }

    fn paint(&self, plan: &mut Plan, at: IVec2, removes: bool) {
        let is_interior = plan.is_interior(at);
        let Some(cell) = plan.cell_mut(at) else { return };
        match self.tool {
            Tool::Dirt if removes => cell.dirt = 0,
            Tool::Dirt => cell.dirt = (u32::from(self.dirt_percent) * 255 / 100) as u8,
            Tool::Wall if !removes => cell.wall = Some(self.height),
            // A gap in the border would only be an invisible wall.
            _ if is_interior => cell.wall = None,
            _ => {}
        }
    }
}

fn is_floor(plan: &Plan, at: IVec2) -> bool {
    plan.is_interior(at) && plan.cell(at).is_some_and(|cell| cell.wall.is_none())
}

fn place_spawn(plan: &mut Plan, at: IVec2) {
    let is_taken = plan.places.spawns.iter().any(|&spawn| cell_of(spawn) == at);
    if is_floor(plan, at) && !is_taken && plan.places.spawns.len() < MAX_SPAWNS {
        plan.places.spawns.push((at.as_vec2() + 0.5).extend(BABO_RADIUS));
    }
}

fn place_flag(plan: &mut Plan, flag: Flag, at: IVec2) {
    if is_floor(plan, at) && cell_of(plan.places.pods[flag.other().index()]) != at {
        plan.places.pods[flag.index()] = (at.as_vec2() + 0.5).extend(0.0);
    }
}
