//! Writes the GL layer's constants, exports and headers from Khronos's registry.
//!
//! [`VERSION`] and [`EXTENSIONS`] say what the layer has, and everything else follows from them. An
//! extension that is added there does not compile until each of its functions exists.
//!
//! ```
//! let registry = port_registry::Registry::read();
//! assert!(registry.constants().contains("pub const TRIANGLES: u32 = 0x0004;"));
//! assert!(registry.gl_h().contains("glVertex3f(GLfloat, GLfloat, GLfloat);"));
//! ```

mod exports;
mod headers;

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Document, Node};

/// The version of OpenGL that the layer has.
pub const VERSION: &str = "1.3";

/// The extensions that the layer has.
pub const EXTENSIONS: &str = "\
    GL_ARB_multisample GL_ARB_multitexture GL_ARB_point_parameters GL_ARB_point_sprite \
    GL_ARB_texture_border_clamp GL_ARB_texture_compression GL_ARB_texture_cube_map \
    GL_ARB_texture_env_add GL_ARB_texture_env_combine GL_ARB_texture_env_crossbar \
    GL_ARB_texture_env_dot3 GL_ARB_texture_mirrored_repeat GL_ARB_texture_non_power_of_two \
    GL_ARB_transpose_matrix GL_ARB_vertex_buffer_object GL_ARB_window_pos GL_EXT_abgr GL_EXT_bgra \
    GL_EXT_blend_color GL_EXT_blend_func_separate GL_EXT_blend_minmax GL_EXT_blend_subtract \
    GL_EXT_compiled_vertex_array GL_EXT_draw_range_elements GL_EXT_fog_coord \
    GL_EXT_multi_draw_arrays GL_EXT_packed_pixels GL_EXT_point_parameters GL_EXT_rescale_normal \
    GL_EXT_secondary_color GL_EXT_separate_specular_color GL_EXT_stencil_wrap GL_EXT_texture3D \
    GL_EXT_texture_cube_map GL_EXT_texture_edge_clamp GL_EXT_texture_env_add \
    GL_EXT_texture_env_combine GL_EXT_texture_filter_anisotropic GL_EXT_texture_lod_bias \
    GL_EXT_texture_object GL_NV_blend_square GL_NV_texgen_reflection GL_SGIS_generate_mipmap \
    GL_SGIS_texture_edge_clamp GL_SGIS_texture_lod";

/// A version or an extension, with the names that it adds.
#[derive(Debug)]
struct Section {
    name: String,
    /// A version's number, such as "1.1".
    number: Option<String>,
    constants: Vec<String>,
    commands: Vec<String>,
}

/// A function or one of its parameters.
#[derive(Debug)]
struct Declaration {
    name: String,
    /// The type in C, such as `const GLfloat *`.
    kind: String,
}

#[derive(Debug)]
struct Command {
    result: String,
    parameters: Vec<Declaration>,
    /// Its name in the version that took it over from an extension.
    alias: Option<String>,
}

/// Desktop OpenGL, as Khronos describes it.
#[derive(Debug)]
pub struct Registry {
    /// The versions in order, and then the extensions.
    sections: Vec<Section>,
    values: BTreeMap<String, String>,
    commands: BTreeMap<String, Command>,
}

fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn name(node: Node) -> String {
    node.attribute("name").unwrap_or_default().to_owned()
}

fn is_desktop(node: &Node) -> bool {
    let apis = node.attribute("api").or(node.attribute("supported"));
    apis.is_none_or(|apis| apis.split('|').any(|api| api == "gl"))
}

fn declaration(node: Node) -> Declaration {
    let (name, kind): (Vec<_>, Vec<_>) = node.children().partition(|it| it.has_tag_name("name"));
    let text = |parts: Vec<Node>| parts.iter().filter_map(Node::text).collect::<String>();
    Declaration { name: text(name), kind: text(kind).trim().to_owned() }
}

fn command(node: Node) -> Option<(String, Command)> {
    let Declaration { name: called, kind } = declaration(children(node, "proto").next()?);
    let parameters = children(node, "param").map(declaration).collect();
    let alias = children(node, "alias").next().map(name);
    Some((called, Command { result: kind, parameters, alias }))
}

fn section(node: Node) -> Section {
    let required = |tag| {
        let blocks = children(node, "require").filter(is_desktop);
        blocks.flat_map(move |block| children(block, tag)).map(name).collect()
    };
    Section {
        name: name(node),
        number: node.attribute("number").map(str::to_owned),
        constants: required("enum"),
        commands: required("command"),
    }
}

impl Section {
    fn is_within(&self, version: &str) -> bool {
        self.number.as_deref().is_some_and(|number| number <= version)
    }

    fn is_among(&self, extensions: &str) -> bool {
        extensions.split(' ').any(|extension| extension == self.name)
    }
}

impl Registry {
    /// Reads the copy of the registry that the crate `khronos_api` holds.
    pub fn read() -> Self {
        let text = std::str::from_utf8(khronos_api::GL_XML).expect("the registry is UTF-8");
        let document = Document::parse(text).expect("the registry is XML");
        let root = document.root_element();
        let within = |list, tag| children(root, list).flat_map(move |it| children(it, tag));
        let value = |node: Node| Some((name(node), node.attribute("value")?.to_owned()));
        let sections = children(root, "feature").chain(within("extensions", "extension"));
        Self {
            sections: sections.filter(is_desktop).map(section).collect(),
            values: within("enums", "enum").filter(is_desktop).filter_map(value).collect(),
            commands: within("commands", "command").filter_map(command).collect(),
        }
    }

    /// Returns the functions that the layer exports. Those of an extension are also there under the
    /// names that later versions gave them. Of 1.4, only depth textures are missing, which have none.
    fn exported(&self) -> BTreeSet<&String> {
        let ours = self.sections.iter().filter(|it| it.is_within("1.4") || it.is_among(EXTENSIONS));
        let names = ours.flat_map(|section| &section.commands);
        names.flat_map(|name| self.commands[name].alias.iter().chain([name])).collect()
    }

    /// Returns Rust's constants, without their prefix. Version 3.0 has those that ES 3 needs too.
    pub fn constants(&self) -> String {
        let known =
            self.sections.iter().filter(|it| it.is_within("3.0") || it.is_among(EXTENSIONS));
        let names: BTreeSet<_> = known.flat_map(|section| &section.constants).collect();
        let constant = |name: &String| {
            let keep = if name.as_bytes()[3].is_ascii_digit() { 0 } else { "GL_".len() };
            format!("pub const {}: u32 = {};\n", &name[keep..], self.values[name])
        };
        names.into_iter().map(constant).collect()
    }

    /// Returns a Rust slice of each enum's value and its oldest name, in the order of the values.
    /// Small values have too many names to choose from.
    pub fn names(&self) -> String {
        let mut names = BTreeMap::new();
        for name in self.sections.iter().flat_map(|section| &section.constants) {
            let digits = self.values[name].strip_prefix("0x").filter(|digits| digits.len() == 4);
            if let Some(Ok(value @ 0x100..)) = digits.map(|it| u16::from_str_radix(it, 16)) {
                names.entry(value).or_insert(name);
            }
        }
        format!("&{:?}", Vec::from_iter(names))
    }
}
