//! `GL/gl.h` and `GL/glext.h`, divided as a desktop's are: games declare pointers of their own for
//! whatever they do not expect in the first.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::{EXTENSIONS, Registry, Section, VERSION};

/// What games use only if a driver has it, but name in their source all the same.
const OPTIONAL_VERSION: &str = "2.1";
const OPTIONAL_EXTENSIONS: &str = "\
    GL_ARB_depth_texture GL_ARB_fragment_program GL_ARB_fragment_shader GL_ARB_framebuffer_object \
    GL_ARB_occlusion_query GL_ARB_shader_objects GL_ARB_shadow GL_ARB_texture_rectangle \
    GL_ARB_vertex_program GL_ARB_vertex_shader GL_EXT_framebuffer_blit \
    GL_EXT_framebuffer_multisample GL_EXT_framebuffer_object GL_EXT_packed_depth_stencil \
    GL_EXT_paletted_texture GL_EXT_shared_texture_palette GL_EXT_texture_compression_s3tc \
    GL_EXT_texture_env_dot3 GL_NV_fog_distance \
    GL_NV_multisample_filter_hint GL_NV_texture_rectangle GL_S3_s3tc";

const GL_TYPES: &str = "\
#ifndef GLAPIENTRY
#ifdef _WIN32
#define GLAPIENTRY __stdcall
#else
#define GLAPIENTRY
#endif
#endif
#ifndef APIENTRY
#define APIENTRY GLAPIENTRY
#endif
#ifndef APIENTRYP
#define APIENTRYP APIENTRY *
#endif
#ifndef GLAPI
#define GLAPI extern
#endif

typedef void GLvoid;
typedef signed char GLbyte;
typedef unsigned char GLubyte, GLboolean;
typedef short GLshort;
typedef unsigned short GLushort;
typedef int GLint, GLsizei;
typedef unsigned int GLuint, GLenum, GLbitfield;
typedef float GLfloat, GLclampf;
typedef double GLdouble, GLclampd;
";

const GLEXT_TYPES: &str = "\
#include <stddef.h>

typedef ptrdiff_t GLintptr, GLsizeiptr, GLintptrARB, GLsizeiptrARB;
typedef char GLchar, GLcharARB;
typedef unsigned int GLhandleARB;
";

fn is_in_gl_h(section: &Section) -> bool {
    section.is_within(VERSION) || section.name == "GL_ARB_multitexture"
}

fn header(guard: &str, body: &str, ending: &str) -> String {
    format!(
        "/* Written from Khronos's OpenGL registry, which is under Apache-2.0, by `cargo run -p port-registry`.\n \
         * docs/port-gl.md says what rejoin's platform layer has.\n \
         * SPDX-License-Identifier: MIT OR Apache-2.0 */\n\n\
         #ifndef {guard}\n#define {guard}\n\n#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{body}\n\
         #ifdef __cplusplus\n}}\n#endif\n{ending}\n#endif\n"
    )
}

impl Registry {
    /// Returns the text of `GL/gl.h`.
    pub fn gl_h(&self) -> String {
        let extensions = "\n#ifndef GL_GLEXT_LEGACY\n#include \"glext.h\"\n#endif\n";
        header("__gl_h_", &(GL_TYPES.to_owned() + &self.declare(true)), extensions)
    }

    /// Returns the text of `GL/glext.h`.
    pub fn glext_h(&self) -> String {
        header("__gl_glext_h_", &(GLEXT_TYPES.to_owned() + &self.declare(false)), "")
    }

    fn declare(&self, for_gl_h: bool) -> String {
        let declared = self.sections.iter().filter(|it| {
            it.is_within(OPTIONAL_VERSION)
                || it.is_among(EXTENSIONS)
                || it.is_among(OPTIONAL_EXTENSIONS)
        });
        let (exported, mut seen, mut text) = (self.exported(), BTreeSet::new(), String::new());
        for section in declared {
            let (mut lines, mut prototypes) =
                (format!("\n#define {} 1\n", section.name), String::new());
            for name in section.constants.iter().filter(|&name| seen.insert(name)) {
                _ = writeln!(lines, "#define {name} {}", self.values[name]);
            }
            for name in section.commands.iter().filter(|&name| seen.insert(name)) {
                let (command, upper) = (&self.commands[name], name.to_uppercase());
                // Parameters have no names here, since Windows makes macros of `near` and `far`.
                let kinds: Vec<_> = command.parameters.iter().map(|it| it.kind.as_str()).collect();
                let kinds = if kinds.is_empty() { "void".to_owned() } else { kinds.join(", ") };
                let result = &command.result;
                if !section.is_within("1.1") {
                    _ = writeln!(lines, "typedef {result} (GLAPIENTRY *PFN{upper}PROC)({kinds});");
                }
                if exported.contains(name) {
                    _ = writeln!(prototypes, "GLAPI {result} GLAPIENTRY {name}({kinds});");
                }
            }
            if !for_gl_h && !prototypes.is_empty() {
                prototypes = format!("#ifdef GL_GLEXT_PROTOTYPES\n{prototypes}#endif\n");
            }
            if is_in_gl_h(section) == for_gl_h {
                text += &(lines + &prototypes);
            }
        }
        text
    }
}
