//! The picture as PNG.

use tiny_skia::{FillRule, Mask, Paint, Path, PathBuilder, Pixmap, Transform};

use super::{Layer, Shape, layers};
use crate::Map;

const MAX_CELL_PIXELS: i32 = 32;
const MAX_SIDE_PIXELS: i32 = 1600;

impl Map {
    /// Returns the picture of [`to_svg`](Self::to_svg) with 32 pixels to a cell, or as many as keep
    /// the longer side within 1600.
    pub fn to_png(&self) -> Vec<u8> {
        let cell_pixels = (MAX_SIDE_PIXELS / self.grid.size.max_element()).min(MAX_CELL_PIXELS);
        let size = (self.grid.size * cell_pixels).as_uvec2();
        let mut canvas = Pixmap::new(size.x, size.y).expect("a map is never empty");
        for layer in layers(self) {
            paint(&mut canvas, &layer, cell_pixels as f32);
        }
        canvas.encode_png().expect("encoding into memory cannot fail")
    }
}

fn paint(canvas: &mut Pixmap, layer: &Layer, scale: f32) {
    let Some(path) = path_of(&layer.shapes) else { return };
    let to_pixels = Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, canvas.height() as f32);
    let [red, green, blue] = layer.colour.0;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (layer.opacity * 255.0).round() as u8);

    if layer.blur > 0.0 {
        let mut mask = Mask::new(canvas.width(), canvas.height()).expect("a map is never empty");
        mask.fill_path(&path, FillRule::Winding, false, to_pixels);
        blur(&mut mask, (layer.blur * scale).round() as usize);
        let everything =
            tiny_skia::Rect::from_xywh(0.0, 0.0, mask.width() as f32, mask.height() as f32);
        let everything = everything.expect("a map is never empty");
        canvas.fill_rect(everything, &paint, Transform::identity(), Some(&mask));
    } else {
        canvas.fill_path(&path, &paint, FillRule::Winding, to_pixels, None);
    }
}

fn path_of(shapes: &[Shape]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for shape in shapes {
        match shape {
            Shape::Polygon(corners) => {
                let (first, rest) = corners.split_first()?;
                path.move_to(first.x, first.y);
                rest.iter().for_each(|corner| path.line_to(corner.x, corner.y));
                path.close();
            }
            Shape::Disc { centre, radius } => path.push_circle(centre.x, centre.y, *radius),
        }
    }
    path.finish()
}

/// Blurs a mask. Three box blurs of some radius come close to a Gaussian blur with that standard
/// deviation.
fn blur(mask: &mut Mask, radius: usize) {
    let (width, height) = (mask.width() as usize, mask.height() as usize);
    let mut turned = vec![0; width * height];
    for _ in 0..3 {
        blur_rows_into_columns(mask.data(), &mut turned, width, radius);
        blur_rows_into_columns(&turned, mask.data_mut(), height, radius);
    }
}

/// Blurs along one axis. Turning the image as it goes lets a second call blur the other axis and
/// turn it back.
fn blur_rows_into_columns(from: &[u8], to: &mut [u8], width: usize, radius: usize) {
    let height = from.len() / width;
    for (y, row) in from.chunks(width).enumerate() {
        let mut sum: usize = row.iter().take(radius).map(|&value| usize::from(value)).sum();
        for x in 0..width {
            if x + radius < width {
                sum += usize::from(row[x + radius]);
            }
            to[x * height + y] = (sum / (2 * radius + 1)) as u8;
            if x >= radius {
                sum -= usize::from(row[x - radius]);
            }
        }
    }
}
