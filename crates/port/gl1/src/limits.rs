//! The layer's limits. They are the same on every device, so that every device gets the same calls.

/// The picture's greatest width or height, in pixels.
pub const FRAMEBUFFER_SIDE: i32 = 8192;
/// A texture's greatest width or height at level 0, in texels.
pub const TEXTURE_SIDE: i32 = 4096;
/// How many lights there are, from `LIGHT0` on.
pub const LIGHTS: usize = 8;
/// The depth of each matrix stack, of each attribute stack, and of the name stack.
pub const STACK_DEPTH: usize = 64;
/// How deep lists may call lists. A deeper call is skipped without an error.
pub const LIST_NESTING: usize = 64;
/// The most calls in one display list, and the most that recursion may add to one `glCallList`.
pub const LIST_CALLS: usize = 1 << 22;
/// The most names that one call may ask for.
pub const NAMES: usize = 1 << 20;
/// The most vertices or indices in one draw.
pub const VERTICES: usize = 1 << 22;
/// The greatest line width and point size, in pixels.
pub const WIDTH: f32 = 255.0;
/// The most slices, stacks or loops of a quadric.
pub const DIVISIONS: i32 = 1024;
/// A 3D texture's greatest width, height or depth, in texels.
pub const VOLUME_SIDE: i32 = 256;
/// How many texture units there are.
pub const UNITS: usize = 4;
/// How many clip planes there are, from `CLIP_PLANE0` on.
pub const CLIP_PLANES: usize = 6;
/// The greatest bias of a texture's level of detail, up or down.
pub const LOD_BIAS: f32 = 16.0;
/// The greatest degree of anisotropic filtering. A driver may do less.
pub const ANISOTROPY: f32 = 16.0;
/// The most control points along one side of an evaluator's map.
pub const EVALUATOR_ORDER: i32 = 30;
/// The most entries in a pixel map.
pub const PIXEL_MAP: usize = 256;
/// The most bytes in one vertex buffer.
pub const BUFFER_BYTES: usize = 1 << 30;
/// The most mistakes that a context logs.
pub const LOGGED: usize = 256;
