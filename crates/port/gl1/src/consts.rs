//! OpenGL's constants, without their `GL_` prefix.

#![allow(missing_docs, non_upper_case_globals, reason = "OpenGL defines these names")]

include!(concat!(env!("OUT_DIR"), "/consts.rs"));
