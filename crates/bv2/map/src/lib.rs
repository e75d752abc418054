//! Babo Violent 2 maps: the game's `.bvm` files, a text format to write them in, the geometry of
//! their walls, checks, pictures and a built-in set. Nothing here does I/O.
//!
//! A [`Map`] is a grid of cells with spawn points and flag pods on it. One cell is one unit; x grows
//! to the right of the screen, y to its top, and z towards the camera. A [`MapFile`] adds a name and
//! the bytes that clients download, and a [`MapLibrary`] finds one by name.
//!
//! ```
//! use bv2_map::MapFile;
//! use glam::{Vec3, vec3};
//!
//! let file = MapFile::from_text(
//!     "DM-Hedge".parse()?,
//!     "theme: grass
//!
//!      [grid]
//!      ## # # # # # #
//!      ## * . 1 . * #
//!      ## # # # # # #",
//! )?;
//! let map = file.map();
//! let [west, east] = *map.spawns() else { unreachable!() };
//!
//! // The hedge stops a bullet, but not what flies above it.
//! assert_eq!(map.cast(west, east).unwrap().point, vec3(3.0, 1.5, 0.25));
//! assert!(map.is_clear(west + Vec3::Z, east + Vec3::Z));
//!
//! assert_eq!(bv2_map::Map::from_bvm(file.bvm())?, *map);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bvm;
mod check;
mod drawing;
mod file;
mod grid;
mod library;
mod map;
mod movement;
mod name;
mod ray;
mod regions;
mod scenery;
mod text;

pub use bvm::{BvmError, BvmFault};
pub use check::{Finding, Flag, Severity};
pub use file::MapFile;
pub use grid::{Cell, cell_of, cells_between};
pub use library::MapLibrary;
pub use map::{Map, Places};
pub use name::{MapName, NameError};
pub use ray::Hit;
pub use scenery::{Theme, Weather};
pub use text::{TextError, TextFault};

/// The largest `.bvm` or `.map` file. Every valid map fits, in either format.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The shortest side. Clients index the cells around an interior one, so there has to be one.
pub const MIN_SIDE: i32 = 3;
/// The longest side. The protocol names a cell with one byte per axis.
pub const MAX_SIDE: i32 = 255;
/// The tallest wall, in cells.
pub const MAX_WALL_HEIGHT: u8 = 127;
/// The most points in each of a map's three spawn lists.
pub const MAX_SPAWNS: usize = 1024;
/// Champion gives each player this many spawn points in a row.
const GROUP_SIZE: usize = 5;
/// The longest author, in bytes of game text.
pub const MAX_AUTHOR_BYTES: usize = 24;
