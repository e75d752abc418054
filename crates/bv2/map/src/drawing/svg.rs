//! The picture as SVG.

use std::fmt::{self, Display, Formatter};

use glam::Vec2;

use super::{Layer, Shape, layers};
use crate::Map;

impl Map {
    /// Returns a picture from above, as players see the map. The view box is `0 0 width height`,
    /// and the game's point (x, y) is at (x, height - y) in it.
    ///
    /// It holds no script, style or text, so a page with a strict content security policy can show it.
    pub fn to_svg(&self) -> String {
        Svg(self).to_string()
    }
}

struct Svg<'a>(&'a Map);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.0.width(), self.0.height());
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">"#)?;
        // Unlike the outer one, an inner viewport also clips when it is shown in another shape.
        writeln!(f, r#"<svg width="{width}" height="{height}">"#)?;
        writeln!(f, r#"<g transform="matrix(1 0 0 -1 0 {height})">"#)?;
        for (index, layer) in layers(self.0).iter().enumerate() {
            write_layer(f, index, layer)?;
        }
        writeln!(f, "</g></svg></svg>")
    }
}

fn write_layer(f: &mut Formatter<'_>, index: usize, layer: &Layer) -> fmt::Result {
    let Layer { shapes, colour, opacity, blur } = layer;
    if *blur > 0.0 {
        // The default region hugs the shapes, and would cut a small one's blur short.
        write!(f, r#"<filter id="b{index}" filterUnits="userSpaceOnUse">"#)?;
        write!(f, r#"<feGaussianBlur stdDeviation="{blur}"/></filter>"#)?;
        write!(f, r#"<path filter="url(#b{index})""#)?;
    } else {
        write!(f, "<path")?;
    }
    let [red, green, blue] = colour.0;
    write!(f, r##" fill="#{red:02x}{green:02x}{blue:02x}""##)?;
    if *opacity < 1.0 {
        write!(f, r#" opacity="{}""#, round(*opacity))?;
    }
    write!(f, r#" d=""#)?;
    for shape in shapes {
        match shape {
            Shape::Polygon(corners) => write_polygon(f, corners)?,
            Shape::Disc { centre, radius } => write_disc(f, *centre, *radius)?,
        }
    }
    writeln!(f, r#""/>"#)
}

fn write_polygon(f: &mut Formatter<'_>, corners: &[Vec2]) -> fmt::Result {
    let mut last = None;
    for corner in corners {
        let (x, y) = (round(corner.x), round(corner.y));
        match last.replace((x, y)) {
            None => write!(f, "M{x} {y}"),
            Some((_, last_y)) if last_y == y => write!(f, "H{x}"),
            Some((last_x, _)) if last_x == x => write!(f, "V{y}"),
            Some(_) => write!(f, "L{x} {y}"),
        }?;
    }
    write!(f, "z")
}

fn write_disc(f: &mut Formatter<'_>, centre: Vec2, radius: f32) -> fmt::Result {
    write!(f, "M{} {}", round(centre.x - radius), round(centre.y))?;
    for across in [2.0 * radius, -2.0 * radius] {
        write!(f, "a{radius} {radius} 0 0 1 {across} 0")?;
    }
    Ok(())
}

fn round(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
