//! Saves the picture to a file.

use std::fs::File;
use std::io::BufWriter;

use port_gl1::Gl;

use crate::Error;

/// Saves the picture as a PNG, without the alpha that a window would not show.
pub fn save_screenshot(gl: &mut Gl, path: &str) -> Result<(), Error> {
    save(gl.size(), &gl.screenshot(), path)
}

fn save([width, height]: [u32; 2], pixels: &[u8], path: &str) -> Result<(), Error> {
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

/// The latest picture that was presented, which is saved when this is dropped.
///
/// Each one is copied, since nothing tells beforehand which is the last, and by the time that a
/// game exits it may have drawn again, or the driver may have gone.
pub(crate) struct LastFrame {
    path: String,
    picture: Option<([u32; 2], Vec<u8>)>,
}

impl LastFrame {
    pub fn new(path: String) -> Self {
        Self { path, picture: None }
    }

    pub fn copy(&mut self, gl: &mut Gl) {
        self.picture = Some((gl.size(), gl.screenshot()));
    }
}

impl Drop for LastFrame {
    fn drop(&mut self) {
        match self.picture.take().map(|(size, pixels)| save(size, &pixels, &self.path)) {
            None => log::error!("cannot save {}: the game presented no frame", self.path),
            Some(Err(why)) => log::error!("{why}"),
            Some(Ok(())) => {}
        }
    }
}
