//! The exported functions, for `port-gl`.
//!
//! Each one calls the method that has its name in snake case, less the letters for its vendor and
//! its type. So `glColor3ub` and `glColor4fv` both call `color`, and `glFogCoordfEXT` `fog_coord`.

use heck::ToSnakeCase;

use crate::{Declaration, Registry};

/// The letters that end a function's name, and the type that they stand for.
const SUFFIXES: [(&str, &str); 12] = [
    ("Boolean", "u8"),
    ("Integer", "i32"),
    ("Float", "f32"),
    ("Double", "f64"),
    ("ub", "u8"),
    ("us", "u16"),
    ("ui", "u32"),
    ("b", "i8"),
    ("s", "i16"),
    ("i", "i32"),
    ("f", "f32"),
    ("d", "f64"),
];

/// The calls that take one short vector, each with the function that converts its components.
const VECTORS: [(&str, &str); 10] = [
    ("Vertex", "numbers"),
    ("TexCoord", "numbers"),
    ("MultiTexCoord", "numbers"),
    ("RasterPos", "numbers"),
    ("WindowPos", "numbers"),
    ("FogCoord", "numbers"),
    ("Index", "numbers"),
    ("Color", "fractions"),
    ("SecondaryColor", "fractions"),
    ("Normal", "fractions"),
];

fn rust_type(kind: &str) -> String {
    if let Some(target) = kind.strip_suffix('*').map(str::trim) {
        let constant = target.strip_suffix("const").or(target.strip_prefix("const "));
        let access = if constant.is_some() { "const" } else { "mut" };
        return format!("*{access} {}", rust_type(constant.unwrap_or(target).trim()));
    }
    match kind.trim_start_matches("const ").trim_end_matches("ARB") {
        "void" => "c_void",
        "GLbyte" => "i8",
        "GLubyte" | "GLboolean" => "u8",
        "GLshort" => "i16",
        "GLushort" => "u16",
        "GLint" | "GLsizei" => "i32",
        "GLuint" | "GLenum" | "GLbitfield" => "u32",
        "GLfloat" | "GLclampf" => "f32",
        "GLdouble" | "GLclampd" => "f64",
        "GLintptr" | "GLsizeiptr" => "isize",
        "void *" => "*const c_void",
        other => panic!("the type {other} is unknown"),
    }
    .to_owned()
}

/// Returns a name without its letters for the type, if it has any. They tell its last parameter's.
fn untyped<'a>(name: &'a str, parameters: &[Declaration]) -> Option<&'a str> {
    let last = rust_type(&parameters.last()?.kind);
    let name = name.strip_suffix('v').unwrap_or(name);
    SUFFIXES
        .iter()
        .find_map(|(letters, kind)| name.strip_suffix(letters).filter(|_| last.ends_with(kind)))
}

/// Returns the call of a method that a function comes to.
fn call(name: &str, parameters: &[Declaration]) -> String {
    let name = name["gl".len()..].trim_end_matches("ARB").trim_end_matches("EXT");
    let names: Vec<_> = parameters.iter().map(|it| format!("r#{}", it.name)).collect();
    let invoke = |method: &str, plain: usize, last: &str| {
        let converted = names[..plain].iter().map(|name| format!("{name}.convert(), "));
        let method = method.replace("1D", "_1d").replace("2D", "_2d").replace("3D", "_3d");
        format!("gl.{}({}{last})", method.to_snake_case(), converted.collect::<String>())
    };
    let Some(stem) = untyped(name, parameters) else {
        return match parameters {
            [red, ..] if red.name == "red" => {
                invoke(name, 0, &format!("[{}].map(Convert::convert)", names.join(", ")))
            }
            _ => invoke(name, names.len(), ""),
        };
    };
    let (count, is_pointer) = (names.len(), name.ends_with('v'));
    let (last, family) = (&names[count - 1], stem.trim_end_matches(char::is_numeric));
    if let Some((_, convert)) = VECTORS.iter().find(|(known, _)| *known == family) {
        let size = stem[family.len()..].parse().unwrap_or(1);
        return match is_pointer {
            true => invoke(family, count - 1, &format!("{convert}(read::<_, {size}>({last})?)")),
            false => invoke(
                family,
                count - size,
                &format!("{convert}([{}])", names[count - size..].join(", ")),
            ),
        };
    }
    let names_a_parameter = count > 1 && parameters[count - 2].name == "pname";
    match (names_a_parameter, is_pointer) {
        (true, _) if stem.starts_with("Get") => {
            format!("answer({last}, {})", invoke(stem, count - 1, ""))
        }
        (true, true) => invoke(stem, count - 1, &format!("&parameters(r#pname, {last})?")),
        (true, false) => invoke(stem, count - 1, &format!("&[{last}.number()]")),
        (false, true) => invoke(&format!("{stem}V"), count, ""),
        (false, false) => invoke(stem, count, ""),
    }
}

impl Registry {
    /// Returns the use of the macro `exports!` for every function of the layer.
    pub fn exports(&self) -> String {
        let export = |name: &String| {
            let command = &self.commands[name];
            let typed = |it: &Declaration| format!("r#{}: {}", it.name, rust_type(&it.kind));
            let parameters: Vec<_> = command.parameters.iter().map(typed).collect();
            let result =
                if command.result == "void" { "()".to_owned() } else { rust_type(&command.result) };
            let call = call(name, &command.parameters);
            format!("    {name}({}) -> {result} => {call};\n", parameters.join(", "))
        };
        // It has an answer even without a context, so it is written by hand.
        let (by_hand, generated): (Vec<_>, Vec<_>) =
            self.exported().into_iter().partition(|name| *name == "glGetString");
        let names: String =
            by_hand.iter().chain(&generated).map(|name| format!("{name} ")).collect();
        let exports: String = generated.into_iter().map(export).collect();
        format!("exports! {{ gl;\n{exports}}}\naddresses! {{ {names}}}\n")
    }
}
