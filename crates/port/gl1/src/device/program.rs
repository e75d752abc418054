//! Writes the shaders for one state. Each has only what that state needs: a software rasteriser
//! runs both sides of every branch, and a `discard` rules out early depth tests.

use std::fmt::Write;

use glam::Vec4;
use zerocopy::{Immutable, IntoBytes};

use super::{EXTRA, GUIDE, SLOTS, UNIT_SLOTS};
use crate::consts::*;
use crate::limits::UNITS;

/// The names that the shaders give to the slots of a corner.
const SLOT_NAMES: [&str; SLOTS] =
    ["position", "primary", "at0", "extra", "at1", "at2", "at3", "guide"];

/// What triangles stand for, where that shows in their fragments.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Solid,
    StippledPolygon,
    /// The guide holds the distances across and along from the middle, half the length, and the
    /// place in the stipple.
    Line {
        smooth: bool,
        stippled: bool,
    },
    /// The guide holds x and y from the middle, and the radius.
    SmoothPoint,
    /// The guide holds coordinates in the image, which gives the colour.
    Image,
    /// The image's red, green and blue are the bytes of the depth.
    DepthImage,
}

/// How `COMBINE` makes the colour or the alpha.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Combiner {
    pub function: u32,
    pub sources: [u32; 3],
    pub operands: [u32; 3],
    pub scale: f32,
}

/// What one texture unit does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stage {
    pub target: u32,
    pub format: u32,
    pub mode: u32,
    pub combiners: Option<[Combiner; 2]>,
    pub border: Option<Border>,
    pub biased: bool,
}

/// ES has no border colour, so the shader mixes it in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Border {
    /// `CLAMP` or `CLAMP_TO_BORDER`, on each axis that has a border.
    pub wraps: [Option<u32>; 3],
    /// Whether magnifying and minifying are linear, and whether there are mipmaps.
    pub filters: [bool; 3],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Program {
    pub shape: Shape,
    /// Whether a 2D texture modulates those corners that have r = 1. That is the common case, in
    /// which untextured triangles can share a draw call.
    pub plain: bool,
    pub stages: [Option<Stage>; UNITS],
    /// Whether some q is not 1.
    pub projected: bool,
    pub color_sum: bool,
    pub fog: Option<u32>,
    pub alpha_test: Option<u32>,
    /// The colour that a logic operation blends with: `SET` for white, or `COPY_INVERTED`.
    pub logic: Option<u32>,
}

/// The shaders' `settings`. What a program does not use is zero, so that it parts no batches.
#[derive(Clone, Copy, Default, PartialEq, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct Settings {
    pub fog_color: [f32; 4],
    /// The fog term is the first plus the second times the distance.
    pub fog: [f32; 2],
    /// This is out of 255.
    pub alpha_reference: f32,
    pub unused: f32,
    /// Half the width, the pixels in a bit of the stipple, and the stipple.
    pub line: [f32; 4],
    pub biases: [f32; UNITS],
    pub constants: [[f32; 4]; UNITS],
    pub borders: [[f32; 4]; UNITS],
}

const _: () = assert!(size_of::<Settings>() == 12 * size_of::<Vec4>());

fn constant(unit: usize) -> String {
    format!("settings[{}]", 4 + unit)
}

impl Stage {
    fn sample(&self, unit: usize, projected: bool) -> String {
        let axes = match self.target {
            TEXTURE_1D => format!("vec2(place{unit}.x, 0.5)"),
            TEXTURE_2D => format!("place{unit}.xy"),
            _ => format!("place{unit}"),
        };
        let divided = projected && self.target != TEXTURE_CUBE_MAP;
        let divisor = if divided { format!(" / at{unit}.w") } else { String::new() };
        let bias = if self.biased { format!(", settings[3][{unit}]") } else { String::new() };
        let mut text = format!(
            "vec3 place{unit} = at{unit}.xyz{divisor};\nvec4 texel{unit} = texture(image{unit}, {axes}{bias});\n"
        );
        if let Some(Border { wraps, filters: [magnified, minified, mipmapped] }) = self.border {
            let size = match self.target {
                TEXTURE_1D => format!("textureSize(image{unit}, 0).x, 0, 0"),
                TEXTURE_2D => format!("textureSize(image{unit}, 0), 0"),
                _ => format!("textureSize(image{unit}, 0)"),
            };
            let [s, t, r] = wraps.map(|wrap| wrap == Some(CLAMP_TO_BORDER));
            let shares = (0..3).filter(|&axis| wraps[axis].is_some());
            let share: String = shares.map(|axis| format!(" * inside{unit}[{axis}]")).collect();
            _ = writeln!(
                text,
                "vec3 inside{unit} = inside(place{unit}, vec3({size}), bvec3({magnified}, {minified}, {mipmapped}), bvec3({s}, {t}, {r}));\n\
                 texel{unit} = mix(settings[{}], texel{unit}, 1.0{share});",
                4 + UNITS + unit
            );
        }
        text
    }

    /// Returns the colour and the alpha under a mode other than `COMBINE`. A texture is white where
    /// it has no channel.
    fn blend(&self, unit: usize) -> [String; 2] {
        let (texel, constant) = (format!("texel{unit}"), constant(unit));
        let has_alpha = !matches!(self.format, LUMINANCE | RGB);
        let whole = match self.mode {
            REPLACE => texel.clone(),
            DECAL => format!("mix(color, {texel}, {texel}.a)"),
            BLEND => format!("mix(color, {constant}, {texel})"),
            ADD => format!("min(color + {texel}, 1.0)"),
            _ => format!("(color * {texel})"),
        };
        let alpha = match self.mode {
            DECAL => "color.a".to_owned(),
            _ if self.format == INTENSITY || self.mode == REPLACE && has_alpha => {
                format!("{whole}.a")
            }
            _ => format!("color.a * {texel}.a"),
        };
        [if self.format == ALPHA { "color.rgb".to_owned() } else { format!("{whole}.rgb") }, alpha]
    }
}

impl Program {
    /// Returns how many slots of each corner it reads.
    pub fn slots(&self) -> usize {
        let guided = !matches!(self.shape, Shape::Solid | Shape::StippledPolygon);
        let last_stage = self.stages.iter().rposition(Option::is_some).unwrap_or(0);
        let extra = if self.color_sum || self.fog.is_some() { EXTRA } else { 0 };
        1 + if guided { GUIDE } else { UNIT_SLOTS[last_stage].max(extra) }
    }

    /// Returns a combiner's result, or `None` if it names a unit without a texture.
    fn combine(&self, unit: usize, combiner: Combiner) -> Option<String> {
        let argument = |index: usize| {
            let source = match combiner.sources[index] {
                CONSTANT => constant(unit),
                PRIMARY_COLOR => "base".to_owned(),
                PREVIOUS => "color".to_owned(),
                named => {
                    let unit = if named == TEXTURE { unit } else { (named - TEXTURE0) as usize };
                    match self.stages[unit]?.format {
                        ALPHA => format!("vec4(0.0, 0.0, 0.0, texel{unit}.a)"),
                        _ => format!("texel{unit}"),
                    }
                }
            };
            Some(match combiner.operands[index] {
                SRC_COLOR => source,
                ONE_MINUS_SRC_COLOR => format!("(1.0 - {source})"),
                SRC_ALPHA => format!("vec4({source}.a)"),
                _ => format!("vec4(1.0 - {source}.a)"),
            })
        };
        let (first, second) = (argument(0)?, || argument(1));
        let result = match combiner.function {
            REPLACE => first,
            MODULATE => format!("{first} * {}", second()?),
            ADD => format!("{first} + {}", second()?),
            ADD_SIGNED => format!("{first} + {} - 0.5", second()?),
            SUBTRACT => format!("{first} - {}", second()?),
            INTERPOLATE => format!("mix({}, {first}, {})", second()?, argument(2)?),
            _ => format!("vec4(4.0 * dot({first}.rgb - 0.5, {}.rgb - 0.5))", second()?),
        };
        Some(format!("clamp(({result}) * {:?}, 0.0, 1.0)", combiner.scale))
    }

    fn texture(&self, unit: usize, stage: &Stage) -> Option<String> {
        let [color, alpha] = match stage.combiners {
            None => stage.blend(unit),
            Some([color, alpha]) => {
                let alpha = if color.function == DOT3_RGBA {
                    Combiner { scale: alpha.scale, ..color }
                } else {
                    alpha
                };
                [self.combine(unit, color)? + ".rgb", self.combine(unit, alpha)? + ".a"]
            }
        };
        Some(format!("color = vec4({color}, {alpha});\n"))
    }

    fn body(&self) -> String {
        let stages =
            || self.stages.iter().enumerate().filter_map(|(unit, it)| Some((unit, it.as_ref()?)));
        let mut body = String::new();
        let mut add = |when: bool, text: &str| body.extend(when.then_some(text));
        add(true, "vec4 base = primary;\n");
        add(self.shape == Shape::Image, "base = texture(image4, guide.xy);\n");
        add(true, "vec4 color = base;\n");
        let place = if self.projected { "at0.xy / at0.w" } else { "at0.xy" };
        add(
            self.plain,
            &format!("vec4 texel = texture(image0, {place});\nif (at0.z > 0.5) color *= texel;\n"),
        );
        stages().for_each(|(unit, stage)| add(true, &stage.sample(unit, self.projected)));
        stages()
            .filter_map(|(unit, stage)| self.texture(unit, stage))
            .for_each(|text| add(true, &text));
        add(self.color_sum, "color.rgb = min(color.rgb + extra.rgb, 1.0);\n");
        if let Some(mode) = self.fog {
            add(true, "float fog = settings[1].x + settings[1].y * extra.w;\n");
            add(mode == EXP2, "fog *= fog;\n");
            add(mode != LINEAR, "fog = exp(-fog);\n");
            add(true, "color.rgb = mix(settings[0].rgb, color.rgb, clamp(fog, 0.0, 1.0));\n");
        }
        match self.shape {
            Shape::Solid | Shape::Image => {}
            Shape::StippledPolygon => add(true, "if (!is_in_polygon_stipple()) discard;\n"),
            // The guide comes multiplied by w, so that it runs evenly across the screen.
            Shape::Line { smooth, stippled } => {
                add(true, "vec4 line = guide * gl_FragCoord.w;\n");
                add(stippled, "if (!is_set(settings[2].z, line.w / settings[2].y)) discard;\n");
                add(
                    smooth,
                    "vec2 covered = clamp(vec2(settings[2].x, line.z) - abs(line.xy), 0.0, 1.0);\n",
                );
                add(smooth, "color.a *= covered.x * covered.y;\n");
            }
            Shape::SmoothPoint => {
                add(true, "float covered = guide.z + 0.5 - length(guide.xy);\n");
                add(true, "if (covered <= 0.0) discard;\ncolor.a *= min(covered, 1.0);\n");
            }
            Shape::DepthImage => {
                add(true, "vec3 bytes = round(texture(image4, guide.xy).rgb * 255.0);\n");
                add(true, "gl_FragDepth = dot(bytes, vec3(65536.0, 256.0, 1.0)) / 16777215.0;\n");
            }
        }
        if let Some(function) = self.alpha_test {
            // A comparison's low bits say whether less, equal and greater pass.
            add(true, "float excess = floor(color.a * 255.0 + 0.5) - settings[1].z;\n");
            for (bit, outcome) in ["<", "==", ">"].iter().enumerate() {
                add(function >> bit & 1 == 0, &format!("if (excess {outcome} 0.0) discard;\n"));
            }
        }
        add(self.logic == Some(SET), "color = vec4(1.0);\n");
        add(self.logic == Some(COPY_INVERTED), "color = 1.0 - color;\n");
        body
    }

    /// Returns the vertex shader and the fragment shader. Unit 4 holds the image that is drawn.
    pub fn sources(&self) -> [String; 2] {
        let [mut vertex, mut fragment] =
            [(); 2].map(|()| "#version 300 es\nprecision highp float;\n".to_owned());
        let mut passing = "gl_Position = given0;\n".to_owned();
        vertex += "layout(location = 0) in vec4 given0;\n";
        for (slot, name) in SLOT_NAMES.iter().enumerate().take(self.slots()).skip(1) {
            _ = writeln!(
                vertex,
                "layout(location = {slot}) in vec4 given{slot};\nout vec4 {name};"
            );
            _ = writeln!(passing, "{name} = given{slot};");
            _ = writeln!(fragment, "in vec4 {name};");
        }
        for unit in 0..=UNITS {
            let kind = match self.stages.get(unit).copied().flatten().map(|stage| stage.target) {
                Some(TEXTURE_3D) => "3D",
                Some(TEXTURE_CUBE_MAP) => "Cube",
                _ => "2D",
            };
            _ = writeln!(fragment, "uniform mediump sampler{kind} image{unit};");
        }
        [
            format!("{vertex}void main() {{\n{passing}}}\n"),
            format!(
                "{fragment}{}void main() {{\n{}result = color;\n}}\n",
                include_str!("shader.frag"),
                self.body()
            ),
        ]
    }
}
