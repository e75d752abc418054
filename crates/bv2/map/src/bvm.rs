//! The game's own map format: little-endian, with no padding, magic number or checksum.
//!
//! ```text
//! 10010   grid
//! 10011   grid, places
//! 20201   theme, weather, grid, places
//! 20202   author, theme, weather, grid, spawns, one section for each of four game types
//! ```
//!
//! Clients load a download without checking anything, so the checks here protect them too.

use bytes::{BufMut, Bytes};
use glam::{Vec3, ivec2};
use strum::VariantArray;

use crate::grid::{Cell, Grid};
use crate::map::Places;
use crate::{MAX_AUTHOR_BYTES, MAX_FILE_BYTES, MAX_SIDE, MAX_SPAWNS, MIN_SIDE};
use crate::{Map, Theme, Weather};

const GRID_ONLY: u32 = 10010;
const WITH_PLACES: u32 = 10011;
const WITH_THEME: u32 = 20201;
const WITH_SECTIONS: u32 = 20202;

const DEATHMATCH: i16 = 0;
const TEAM_DEATHMATCH: i16 = 1;
const CAPTURE_THE_FLAG: i16 = 2;
const BOMB: i16 = 3;
const SECTIONS: usize = 4;

/// Why some bytes are not a `.bvm` file, and where that shows.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("at byte {offset}: {fault}")]
pub struct BvmError {
    /// Where the faulty field starts.
    pub offset: usize,
    /// What is wrong with that field.
    pub fault: BvmFault,
}

/// What is wrong with a `.bvm` file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum BvmFault {
    #[error("the file is longer than the limit of {MAX_FILE_BYTES} bytes")]
    TooLarge,
    #[error("the file is cut short in {0}")]
    CutShort(&'static str),
    #[error("this is not a .bvm map: version {0} is none of 10010, 10011, 20201 and 20202")]
    Version(u32),
    #[error("theme {0} is not in the range 0 to {last}", last = Theme::VARIANTS.len() - 1)]
    Theme(i16),
    #[error("a side of {0} cells is not in the range {MIN_SIDE} to {MAX_SIDE}")]
    Side(i16),
    #[error("a count of {0} spawn points is not in the range 0 to {MAX_SPAWNS}")]
    SpawnCount(i16),
    #[error("{what} at {point} is not on the grid")]
    OffGrid { what: &'static str, point: Vec3 },
    #[error("a section is for game type {0}, which is not in the range 0 to 3")]
    Section(i16),
}

impl Map {
    /// Reads any of the four versions. Bytes after the map's end are ignored.
    ///
    /// A flag pod or a point of the bomb mode that lies off the grid counts as not set.
    pub fn from_bvm(bytes: &[u8]) -> Result<Self, BvmError> {
        Self::sharing(&Bytes::copy_from_slice(bytes))
    }

    /// Reads a map as [`Map::from_bvm`] does, but leaves the cells in `bytes`.
    pub(crate) fn sharing(bytes: &Bytes) -> Result<Self, BvmError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(BvmError { offset: MAX_FILE_BYTES, fault: BvmFault::TooLarge });
        }
        let mut file = Reader { bytes, field: 0, next: 0 };
        let version = file.version()?;
        let author = if version >= WITH_SECTIONS { file.author()? } else { Vec::new() };
        let (theme, weather) =
            if version >= WITH_THEME { file.scenery()? } else { Default::default() };
        let grid = file.grid()?;
        let places = match version {
            GRID_ONLY => Places::default(),
            WITH_SECTIONS => file.places_in_sections(&grid)?,
            _ => file.places(&grid)?,
        };
        Ok(Self { author, theme, weather, grid, places })
    }

    /// Writes the map as a `.bvm` file of version 20202.
    pub fn to_bvm(&self) -> Vec<u8> {
        let mut file = WITH_SECTIONS.to_le_bytes().to_vec();
        file.put_slice(&self.author);
        file.put_bytes(0, MAX_AUTHOR_BYTES + 1 - self.author.len());
        file.put_i16_le(self.theme as i16);
        file.put_i16_le(self.weather as i16);
        file.put_i16_le(self.width() as i16);
        file.put_i16_le(self.height() as i16);
        file.put_slice(&self.grid.bytes);
        put_spawns(&mut file, self.spawns());
        file.put_i16_le(DEATHMATCH);
        file.put_i16_le(TEAM_DEATHMATCH);
        file.put_i16_le(CAPTURE_THE_FLAG);
        put_points(&mut file, &self.pods());
        file.put_i16_le(BOMB);
        put_points(&mut file, &self.places.objectives);
        for team in &self.places.team_spawns {
            put_spawns(&mut file, team);
        }
        file
    }
}

struct Reader<'a> {
    bytes: &'a Bytes,
    /// Where the field last read starts.
    field: usize,
    next: usize,
}

impl Reader<'_> {
    fn error(&self, fault: BvmFault) -> BvmError {
        BvmError { offset: self.field, fault }
    }

    fn take<const N: usize>(&mut self, what: &'static str) -> Result<[u8; N], BvmError> {
        self.field = self.next;
        let field = self.bytes[self.field..].first_chunk();
        let field = field.ok_or_else(|| self.error(BvmFault::CutShort(what)))?;
        self.next += N;
        Ok(*field)
    }

    fn number(&mut self, what: &'static str) -> Result<i16, BvmError> {
        self.take(what).map(i16::from_le_bytes)
    }

    fn version(&mut self) -> Result<u32, BvmError> {
        match u32::from_le_bytes(self.take("the version")?) {
            known @ (GRID_ONLY | WITH_PLACES | WITH_THEME | WITH_SECTIONS) => Ok(known),
            unknown => Err(self.error(BvmFault::Version(unknown))),
        }
    }

    fn author(&mut self) -> Result<Vec<u8>, BvmError> {
        let [text @ .., _terminator] = self.take::<{ MAX_AUTHOR_BYTES + 1 }>("the author")?;
        Ok(text.into_iter().take_while(|&byte| byte != 0).collect())
    }

    fn scenery(&mut self) -> Result<(Theme, Weather), BvmError> {
        let number = self.number("the theme")?;
        let theme = Theme::from_repr(number).ok_or(self.error(BvmFault::Theme(number)))?;
        // Clients never look at the weather, so a strange one is no reason to refuse a map.
        let weather = Weather::from_repr(self.number("the weather")?).unwrap_or_default();
        Ok((theme, weather))
    }

    fn side(&mut self, what: &'static str) -> Result<i32, BvmError> {
        let side = self.number(what)?;
        match side.into() {
            cells @ MIN_SIDE..=MAX_SIDE => Ok(cells),
            _ => Err(self.error(BvmFault::Side(side))),
        }
    }

    fn grid(&mut self) -> Result<Grid, BvmError> {
        let size = ivec2(self.side("the width")?, self.side("the height")?);
        let start = self.next;
        for _ in 0..size.element_product() {
            self.take::<{ Cell::BYTES }>("the grid")?;
        }
        Ok(Grid { size, bytes: self.bytes.slice(start..self.next) })
    }

    fn point(&mut self, what: &'static str) -> Result<Vec3, BvmError> {
        let bytes = self.take::<12>(what)?;
        let (axes, _) = bytes.as_chunks();
        Ok(Vec3::from_array([0, 1, 2].map(|axis| f32::from_le_bytes(axes[axis]))))
    }

    /// Reads two flag pods or objectives. Editors leave these behind when a map is made smaller,
    /// and most game types never use them.
    fn pair(&mut self, grid: &Grid, what: &'static str) -> Result<[Vec3; 2], BvmError> {
        let pair = [self.point(what)?, self.point(what)?];
        Ok(pair.map(|point| if grid.contains(point) { point } else { Vec3::ZERO }))
    }

    fn spawn_count(&mut self) -> Result<usize, BvmError> {
        let count = self.number("a count of spawn points")?;
        let allowed = usize::try_from(count).ok().filter(|&count| count <= MAX_SPAWNS);
        allowed.ok_or(self.error(BvmFault::SpawnCount(count)))
    }

    /// Reads the spawn points that every game type uses.
    fn spawns(&mut self, grid: &Grid) -> Result<Vec<Vec3>, BvmError> {
        let what = "a spawn point";
        (0..self.spawn_count()?)
            .map(|_| match self.point(what)? {
                point if grid.contains(point) => Ok(point),
                point => Err(self.error(BvmFault::OffGrid { what, point })),
            })
            .collect()
    }

    fn team_spawns(&mut self, grid: &Grid) -> Result<[Vec<Vec3>; 2], BvmError> {
        let mut teams = [Vec::new(), Vec::new()];
        for team in &mut teams {
            for _ in 0..self.spawn_count()? {
                team.push(self.point("a spawn point")?);
            }
            team.retain(|&point| grid.contains(point));
        }
        Ok(teams)
    }

    fn places(&mut self, grid: &Grid) -> Result<Places, BvmError> {
        Ok(Places {
            pods: self.pair(grid, "a flag pod")?,
            objectives: self.pair(grid, "an objective")?,
            spawns: self.spawns(grid)?,
            team_spawns: self.team_spawns(grid)?,
        })
    }

    fn places_in_sections(&mut self, grid: &Grid) -> Result<Places, BvmError> {
        let mut places = Places { spawns: self.spawns(grid)?, ..Places::default() };
        for _ in 0..SECTIONS {
            match self.number("a section's game type")? {
                DEATHMATCH | TEAM_DEATHMATCH => {}
                CAPTURE_THE_FLAG => places.pods = self.pair(grid, "a flag pod")?,
                BOMB => {
                    places.objectives = self.pair(grid, "an objective")?;
                    places.team_spawns = self.team_spawns(grid)?;
                }
                unknown => return Err(self.error(BvmFault::Section(unknown))),
            }
        }
        Ok(places)
    }
}

fn put_points(file: &mut Vec<u8>, points: &[Vec3]) {
    file.extend(points.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
}

fn put_spawns(file: &mut Vec<u8>, spawns: &[Vec3]) {
    file.put_i16_le(spawns.len() as i16);
    put_points(file, spawns);
}
