//! OpenGL's constants, without their `GL_` prefix.
//!
//! Values and meanings are those of the OpenGL specification.
#![allow(missing_docs, reason = "OpenGL defines these names")]

// Errors
pub const NO_ERROR: u32 = 0x0000;
pub const INVALID_ENUM: u32 = 0x0500;
pub const INVALID_VALUE: u32 = 0x0501;
pub const INVALID_OPERATION: u32 = 0x0502;
pub const STACK_OVERFLOW: u32 = 0x0503;
pub const STACK_UNDERFLOW: u32 = 0x0504;
pub const OUT_OF_MEMORY: u32 = 0x0505;

// Types
pub const BYTE: u32 = 0x1400;
pub const UNSIGNED_BYTE: u32 = 0x1401;
pub const SHORT: u32 = 0x1402;
pub const UNSIGNED_SHORT: u32 = 0x1403;
pub const INT: u32 = 0x1404;
pub const UNSIGNED_INT: u32 = 0x1405;
pub const FLOAT: u32 = 0x1406;
pub const DOUBLE: u32 = 0x140A;

// Primitives
pub const POINTS: u32 = 0x0000;
pub const LINES: u32 = 0x0001;
pub const LINE_LOOP: u32 = 0x0002;
pub const LINE_STRIP: u32 = 0x0003;
pub const TRIANGLES: u32 = 0x0004;
pub const TRIANGLE_STRIP: u32 = 0x0005;
pub const TRIANGLE_FAN: u32 = 0x0006;
pub const QUADS: u32 = 0x0007;
pub const QUAD_STRIP: u32 = 0x0008;
pub const POLYGON: u32 = 0x0009;

// Arrays
pub const VERTEX_ARRAY: u32 = 0x8074;
pub const NORMAL_ARRAY: u32 = 0x8075;
pub const COLOR_ARRAY: u32 = 0x8076;
pub const TEXTURE_COORD_ARRAY: u32 = 0x8078;
pub const V2F: u32 = 0x2A20;
pub const V3F: u32 = 0x2A21;
pub const C4UB_V2F: u32 = 0x2A22;
pub const C4UB_V3F: u32 = 0x2A23;
pub const C3F_V3F: u32 = 0x2A24;
pub const N3F_V3F: u32 = 0x2A25;
pub const C4F_N3F_V3F: u32 = 0x2A26;
pub const T2F_V3F: u32 = 0x2A27;
pub const T4F_V4F: u32 = 0x2A28;
pub const T2F_C4UB_V3F: u32 = 0x2A29;
pub const T2F_C3F_V3F: u32 = 0x2A2A;
pub const T2F_N3F_V3F: u32 = 0x2A2B;
pub const T2F_C4F_N3F_V3F: u32 = 0x2A2C;
pub const T4F_C4F_N3F_V4F: u32 = 0x2A2D;

// Matrices
pub const MATRIX_MODE: u32 = 0x0BA0;
pub const MODELVIEW: u32 = 0x1700;
pub const PROJECTION: u32 = 0x1701;
pub const TEXTURE: u32 = 0x1702;
pub const MODELVIEW_MATRIX: u32 = 0x0BA6;
pub const PROJECTION_MATRIX: u32 = 0x0BA7;
pub const TEXTURE_MATRIX: u32 = 0x0BA8;
pub const MODELVIEW_STACK_DEPTH: u32 = 0x0BA3;
pub const PROJECTION_STACK_DEPTH: u32 = 0x0BA4;
pub const TEXTURE_STACK_DEPTH: u32 = 0x0BA5;
pub const VIEWPORT: u32 = 0x0BA2;
pub const DEPTH_RANGE: u32 = 0x0B70;
pub const NORMALIZE: u32 = 0x0BA1;
pub const RESCALE_NORMAL: u32 = 0x803A;

// Current values
pub const CURRENT_COLOR: u32 = 0x0B00;
pub const CURRENT_NORMAL: u32 = 0x0B02;
pub const CURRENT_TEXTURE_COORDS: u32 = 0x0B03;

// Rasterising
pub const POINT_SIZE: u32 = 0x0B11;
pub const POINT_SMOOTH: u32 = 0x0B10;
pub const LINE_WIDTH: u32 = 0x0B21;
pub const LINE_SMOOTH: u32 = 0x0B20;
pub const POLYGON_SMOOTH: u32 = 0x0B41;
pub const POINT: u32 = 0x1B00;
pub const LINE: u32 = 0x1B01;
pub const FILL: u32 = 0x1B02;
pub const CW: u32 = 0x0900;
pub const CCW: u32 = 0x0901;
pub const FRONT: u32 = 0x0404;
pub const BACK: u32 = 0x0405;
pub const FRONT_AND_BACK: u32 = 0x0408;
pub const POLYGON_MODE: u32 = 0x0B40;
pub const CULL_FACE: u32 = 0x0B44;
pub const CULL_FACE_MODE: u32 = 0x0B45;
pub const FRONT_FACE: u32 = 0x0B46;
pub const POLYGON_OFFSET_FACTOR: u32 = 0x8038;
pub const POLYGON_OFFSET_UNITS: u32 = 0x2A00;
pub const POLYGON_OFFSET_POINT: u32 = 0x2A01;
pub const POLYGON_OFFSET_LINE: u32 = 0x2A02;
pub const POLYGON_OFFSET_FILL: u32 = 0x8037;
pub const SCISSOR_BOX: u32 = 0x0C10;
pub const SCISSOR_TEST: u32 = 0x0C11;
pub const DITHER: u32 = 0x0BD0;

// Display lists
pub const COMPILE: u32 = 0x1300;
pub const COMPILE_AND_EXECUTE: u32 = 0x1301;
pub const LIST_BASE: u32 = 0x0B32;
pub const LIST_INDEX: u32 = 0x0B33;
pub const LIST_MODE: u32 = 0x0B30;

// Tests
pub const NEVER: u32 = 0x0200;
pub const LESS: u32 = 0x0201;
pub const EQUAL: u32 = 0x0202;
pub const LEQUAL: u32 = 0x0203;
pub const GREATER: u32 = 0x0204;
pub const NOTEQUAL: u32 = 0x0205;
pub const GEQUAL: u32 = 0x0206;
pub const ALWAYS: u32 = 0x0207;
pub const DEPTH_TEST: u32 = 0x0B71;
pub const DEPTH_FUNC: u32 = 0x0B74;
pub const DEPTH_WRITEMASK: u32 = 0x0B72;
pub const DEPTH_CLEAR_VALUE: u32 = 0x0B73;
pub const ALPHA_TEST: u32 = 0x0BC0;
pub const ALPHA_TEST_FUNC: u32 = 0x0BC1;
pub const ALPHA_TEST_REF: u32 = 0x0BC2;
pub const STENCIL_TEST: u32 = 0x0B90;

// Lighting
pub const LIGHTING: u32 = 0x0B50;
pub const LIGHT0: u32 = 0x4000;
pub const LIGHT1: u32 = 0x4001;
pub const LIGHT2: u32 = 0x4002;
pub const LIGHT3: u32 = 0x4003;
pub const LIGHT4: u32 = 0x4004;
pub const LIGHT5: u32 = 0x4005;
pub const LIGHT6: u32 = 0x4006;
pub const LIGHT7: u32 = 0x4007;
pub const AMBIENT: u32 = 0x1200;
pub const DIFFUSE: u32 = 0x1201;
pub const SPECULAR: u32 = 0x1202;
pub const POSITION: u32 = 0x1203;
pub const SPOT_DIRECTION: u32 = 0x1204;
pub const SPOT_EXPONENT: u32 = 0x1205;
pub const SPOT_CUTOFF: u32 = 0x1206;
pub const CONSTANT_ATTENUATION: u32 = 0x1207;
pub const LINEAR_ATTENUATION: u32 = 0x1208;
pub const QUADRATIC_ATTENUATION: u32 = 0x1209;
pub const EMISSION: u32 = 0x1600;
pub const SHININESS: u32 = 0x1601;
pub const AMBIENT_AND_DIFFUSE: u32 = 0x1602;
pub const LIGHT_MODEL_AMBIENT: u32 = 0x0B53;
pub const LIGHT_MODEL_LOCAL_VIEWER: u32 = 0x0B51;
pub const LIGHT_MODEL_TWO_SIDE: u32 = 0x0B52;
pub const SHADE_MODEL: u32 = 0x0B54;
pub const FLAT: u32 = 0x1D00;
pub const SMOOTH: u32 = 0x1D01;
pub const COLOR_MATERIAL: u32 = 0x0B57;
pub const COLOR_MATERIAL_FACE: u32 = 0x0B55;
pub const COLOR_MATERIAL_PARAMETER: u32 = 0x0B56;

// Fog
pub const FOG: u32 = 0x0B60;
pub const FOG_MODE: u32 = 0x0B65;
pub const FOG_DENSITY: u32 = 0x0B62;
pub const FOG_START: u32 = 0x0B63;
pub const FOG_END: u32 = 0x0B64;
pub const FOG_COLOR: u32 = 0x0B66;
pub const EXP: u32 = 0x0800;
pub const EXP2: u32 = 0x0801;

// Blending
pub const BLEND: u32 = 0x0BE2;
pub const BLEND_SRC: u32 = 0x0BE1;
pub const BLEND_DST: u32 = 0x0BE0;
pub const ZERO: u32 = 0x0000;
pub const ONE: u32 = 0x0001;
pub const SRC_COLOR: u32 = 0x0300;
pub const ONE_MINUS_SRC_COLOR: u32 = 0x0301;
pub const SRC_ALPHA: u32 = 0x0302;
pub const ONE_MINUS_SRC_ALPHA: u32 = 0x0303;
pub const DST_ALPHA: u32 = 0x0304;
pub const ONE_MINUS_DST_ALPHA: u32 = 0x0305;
pub const DST_COLOR: u32 = 0x0306;
pub const ONE_MINUS_DST_COLOR: u32 = 0x0307;
pub const SRC_ALPHA_SATURATE: u32 = 0x0308;

// Logic operations
pub const COLOR_LOGIC_OP: u32 = 0x0BF2;
pub const LOGIC_OP_MODE: u32 = 0x0BF0;
pub const CLEAR: u32 = 0x1500;
pub const COPY: u32 = 0x1503;
pub const NOOP: u32 = 0x1505;
pub const INVERT: u32 = 0x150A;
pub const SET: u32 = 0x150F;
pub const XOR: u32 = 0x1506;

// The framebuffer
pub const COLOR_CLEAR_VALUE: u32 = 0x0C22;
pub const COLOR_WRITEMASK: u32 = 0x0C23;
pub const READ_BUFFER: u32 = 0x0C02;
pub const DRAW_BUFFER: u32 = 0x0C01;
pub const FRONT_LEFT: u32 = 0x0400;
pub const BACK_LEFT: u32 = 0x0402;
pub const DOUBLEBUFFER: u32 = 0x0C32;
pub const RED_BITS: u32 = 0x0D52;
pub const GREEN_BITS: u32 = 0x0D53;
pub const BLUE_BITS: u32 = 0x0D54;
pub const ALPHA_BITS: u32 = 0x0D55;
pub const DEPTH_BITS: u32 = 0x0D56;
pub const STENCIL_BITS: u32 = 0x0D57;

// Pixels
pub const RED: u32 = 0x1903;
pub const GREEN: u32 = 0x1904;
pub const BLUE: u32 = 0x1905;
pub const ALPHA: u32 = 0x1906;
pub const RGB: u32 = 0x1907;
pub const RGBA: u32 = 0x1908;
pub const LUMINANCE: u32 = 0x1909;
pub const LUMINANCE_ALPHA: u32 = 0x190A;
pub const BGR: u32 = 0x80E0;
pub const BGRA: u32 = 0x80E1;
pub const BGR_EXT: u32 = 0x80E0;
pub const BGRA_EXT: u32 = 0x80E1;
pub const INTENSITY: u32 = 0x8049;
pub const ALPHA4: u32 = 0x803B;
pub const ALPHA8: u32 = 0x803C;
pub const ALPHA16: u32 = 0x803E;
pub const LUMINANCE4: u32 = 0x803F;
pub const LUMINANCE8: u32 = 0x8040;
pub const LUMINANCE16: u32 = 0x8042;
pub const LUMINANCE4_ALPHA4: u32 = 0x8043;
pub const LUMINANCE8_ALPHA8: u32 = 0x8045;
pub const LUMINANCE16_ALPHA16: u32 = 0x8048;
pub const INTENSITY4: u32 = 0x804A;
pub const INTENSITY8: u32 = 0x804B;
pub const INTENSITY16: u32 = 0x804D;
pub const R3_G3_B2: u32 = 0x2A10;
pub const RGB4: u32 = 0x804F;
pub const RGB5: u32 = 0x8050;
pub const RGB8: u32 = 0x8051;
pub const RGB16: u32 = 0x8054;
pub const RGBA2: u32 = 0x8055;
pub const RGBA4: u32 = 0x8056;
pub const RGB5_A1: u32 = 0x8057;
pub const RGBA8: u32 = 0x8058;
pub const RGBA16: u32 = 0x805B;
pub const UNPACK_ROW_LENGTH: u32 = 0x0CF2;
pub const UNPACK_SKIP_ROWS: u32 = 0x0CF3;
pub const UNPACK_SKIP_PIXELS: u32 = 0x0CF4;
pub const UNPACK_ALIGNMENT: u32 = 0x0CF5;
pub const PACK_ROW_LENGTH: u32 = 0x0D02;
pub const PACK_SKIP_ROWS: u32 = 0x0D03;
pub const PACK_SKIP_PIXELS: u32 = 0x0D04;
pub const PACK_ALIGNMENT: u32 = 0x0D05;

// Textures
pub const TEXTURE_2D: u32 = 0x0DE1;
pub const TEXTURE_BINDING_2D: u32 = 0x8069;
pub const TEXTURE_MAG_FILTER: u32 = 0x2800;
pub const TEXTURE_MIN_FILTER: u32 = 0x2801;
pub const TEXTURE_WRAP_S: u32 = 0x2802;
pub const TEXTURE_WRAP_T: u32 = 0x2803;
pub const TEXTURE_WIDTH: u32 = 0x1000;
pub const TEXTURE_HEIGHT: u32 = 0x1001;
pub const TEXTURE_INTERNAL_FORMAT: u32 = 0x1003;
pub const NEAREST: u32 = 0x2600;
pub const LINEAR: u32 = 0x2601;
pub const NEAREST_MIPMAP_NEAREST: u32 = 0x2700;
pub const LINEAR_MIPMAP_NEAREST: u32 = 0x2701;
pub const NEAREST_MIPMAP_LINEAR: u32 = 0x2702;
pub const LINEAR_MIPMAP_LINEAR: u32 = 0x2703;
pub const REPEAT: u32 = 0x2901;
pub const CLAMP: u32 = 0x2900;
pub const CLAMP_TO_EDGE: u32 = 0x812F;
pub const TEXTURE_ENV: u32 = 0x2300;
pub const TEXTURE_ENV_MODE: u32 = 0x2200;
pub const TEXTURE_ENV_COLOR: u32 = 0x2201;
pub const MODULATE: u32 = 0x2100;
pub const DECAL: u32 = 0x2101;
pub const REPLACE: u32 = 0x1E01;
pub const ADD: u32 = 0x0104;

// Hints
pub const PERSPECTIVE_CORRECTION_HINT: u32 = 0x0C50;
pub const POINT_SMOOTH_HINT: u32 = 0x0C51;
pub const LINE_SMOOTH_HINT: u32 = 0x0C52;
pub const POLYGON_SMOOTH_HINT: u32 = 0x0C53;
pub const FOG_HINT: u32 = 0x0C54;
pub const DONT_CARE: u32 = 0x1100;
pub const FASTEST: u32 = 0x1101;
pub const NICEST: u32 = 0x1102;

// The implementation
pub const VENDOR: u32 = 0x1F00;
pub const RENDERER: u32 = 0x1F01;
pub const VERSION: u32 = 0x1F02;
pub const EXTENSIONS: u32 = 0x1F03;
pub const MAX_LIGHTS: u32 = 0x0D31;
pub const MAX_TEXTURE_SIZE: u32 = 0x0D33;
pub const MAX_VIEWPORT_DIMS: u32 = 0x0D3A;
pub const MAX_LIST_NESTING: u32 = 0x0B31;
pub const MAX_ATTRIB_STACK_DEPTH: u32 = 0x0D35;
pub const MAX_CLIENT_ATTRIB_STACK_DEPTH: u32 = 0x0D3B;
pub const MAX_MODELVIEW_STACK_DEPTH: u32 = 0x0D36;
pub const MAX_PROJECTION_STACK_DEPTH: u32 = 0x0D38;
pub const MAX_TEXTURE_STACK_DEPTH: u32 = 0x0D39;
pub const ATTRIB_STACK_DEPTH: u32 = 0x0BB0;
pub const LINE_WIDTH_RANGE: u32 = 0x0B22;
pub const POINT_SIZE_RANGE: u32 = 0x0B12;

// Attribute groups and buffers
pub const CURRENT_BIT: u32 = 0x0001;
pub const POINT_BIT: u32 = 0x0002;
pub const LINE_BIT: u32 = 0x0004;
pub const POLYGON_BIT: u32 = 0x0008;
pub const PIXEL_MODE_BIT: u32 = 0x0020;
pub const LIGHTING_BIT: u32 = 0x0040;
pub const FOG_BIT: u32 = 0x0080;
pub const DEPTH_BUFFER_BIT: u32 = 0x0100;
pub const ACCUM_BUFFER_BIT: u32 = 0x0200;
pub const STENCIL_BUFFER_BIT: u32 = 0x0400;
pub const VIEWPORT_BIT: u32 = 0x0800;
pub const TRANSFORM_BIT: u32 = 0x1000;
pub const ENABLE_BIT: u32 = 0x2000;
pub const COLOR_BUFFER_BIT: u32 = 0x4000;
pub const HINT_BIT: u32 = 0x8000;
pub const LIST_BIT: u32 = 0x20000;
pub const TEXTURE_BIT: u32 = 0x40000;
pub const SCISSOR_BIT: u32 = 0x80000;
pub const ALL_ATTRIB_BITS: u32 = 0xFFFFFFFF;
pub const CLIENT_PIXEL_STORE_BIT: u32 = 0x0001;
pub const CLIENT_VERTEX_ARRAY_BIT: u32 = 0x0002;
pub const CLIENT_ALL_ATTRIB_BITS: u32 = 0xFFFFFFFF;

// Features that are refused with an error
pub const TEXTURE_1D: u32 = 0x0DE0;
pub const TEXTURE_GEN_S: u32 = 0x0C60;
pub const TEXTURE_GEN_T: u32 = 0x0C61;
pub const TEXTURE_GEN_MODE: u32 = 0x2500;
pub const S: u32 = 0x2000;
pub const T: u32 = 0x2001;
pub const OBJECT_LINEAR: u32 = 0x2401;
pub const EYE_LINEAR: u32 = 0x2400;
pub const SPHERE_MAP: u32 = 0x2402;
pub const OBJECT_PLANE: u32 = 0x2501;
pub const EYE_PLANE: u32 = 0x2502;
pub const CLIP_PLANE0: u32 = 0x3000;
pub const LINE_STIPPLE: u32 = 0x0B24;
pub const POLYGON_STIPPLE: u32 = 0x0B42;
pub const DEPTH_COMPONENT: u32 = 0x1902;
pub const KEEP: u32 = 0x1E00;
pub const INCR: u32 = 0x1E02;
pub const DECR: u32 = 0x1E03;
