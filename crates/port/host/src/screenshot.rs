//! Saves the picture to a file.

use std::fs::File;
use std::io::BufWriter;

use port_gl1::Gl;

use crate::Error;

/// Saves the picture as a PNG, without the alpha that a window would not show.
pub fn save_screenshot(gl: &mut Gl, path: &str) -> Result<(), Error> {
    let ([width, height], pixels) = (gl.size(), gl.screenshot());
    let colours: Vec<u8> = pixels.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    let save = || {
        let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&colours)?;
        writer.finish()
    };
    save().map_err(|why| Error::Screenshot(path.to_owned(), why.to_string()))
}
