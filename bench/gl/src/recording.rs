//! A frame's calls, as JSON.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use serde_json::{Deserializer, Value};

/// Each call is an array: the function's name, then its arguments.
#[derive(Debug)]
pub struct Recording {
    /// Width and height, in pixels.
    pub size: [u32; 2],
    /// The number for each symbolic name in the calls.
    pub enums: Value,
    /// Run once, to make the textures, lists and state that the frame needs.
    pub setup: Vec<Value>,
    /// Run for every frame.
    pub frame: Vec<Value>,
}

impl Recording {
    /// Reads a `.jsonl.gz` file, which must be a whole `gl1-frame` of version 1.
    pub fn read(path: &Path) -> Result<Self> {
        let text = BufReader::new(GzDecoder::new(File::open(path)?));
        let mut lines = Deserializer::from_reader(text).into_iter::<Value>();
        let header = lines.next().context("the file is empty")??;
        ensure!(
            header["format"] == "gl1-frame" && header["version"] == 1,
            "this is not a gl1-frame of version 1"
        );
        let number =
            |key: &str| header[key].as_u64().with_context(|| format!("the header lacks {key}"));
        let setup =
            lines.by_ref().take(number("setup_calls")? as usize).collect::<Result<_, _>>()?;
        let frame: Vec<Value> = lines.collect::<Result<_, _>>()?;
        ensure!(frame.len() as u64 == number("frame_calls")?, "the file is cut short");
        Ok(Self {
            size: [number("width")? as u32, number("height")? as u32],
            enums: header["enums"].clone(),
            setup,
            frame,
        })
    }

    /// The frame's `glBegin` and `glDrawArrays`, with those in the lists it calls and GLU's strips.
    pub fn draw_calls(&self) -> u64 {
        let mut in_list = std::collections::HashMap::new();
        let mut open = None;
        for call in &self.setup {
            match call[0].as_str() {
                Some("glNewList") => open = call[1].as_u64(),
                Some("glEndList") => open = None,
                Some("glBegin" | "glDrawArrays") => *in_list.entry(open).or_insert(0) += 1,
                _ => {}
            }
        }
        let mut base = 0;
        let draws = self.setup.iter().chain(&self.frame).map(|call| match call[0].as_str() {
            Some("glBegin" | "glDrawArrays") => 1,
            Some("gluSphere") => call[4].as_u64().unwrap_or(0),
            Some("glCallLists") => {
                let offsets = call[3].as_array().into_iter().flatten().filter_map(Value::as_u64);
                offsets.filter_map(|offset| in_list.get(&Some(base + offset))).sum()
            }
            Some("glListBase") => {
                base = call[1].as_u64().unwrap_or(0);
                0
            }
            _ => 0,
        });
        draws.collect::<Vec<u64>>()[self.setup.len()..].iter().sum()
    }
}
