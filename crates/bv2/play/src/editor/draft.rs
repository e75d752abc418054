//! Unsaved work. Tabs and windows share their files, so each editor keeps its draft in a file of its
//! own, and leaves a file alone once another has changed it.

use bv2_map::{Map, MapName};
use port_files::Files;

use super::plan::Plan;
use super::shelf::{self, ShelfError};

/// The draft that one editor wrote or took over.
#[derive(Debug)]
pub struct Draft {
    path: String,
    /// The plan's name, a newline, and then a `.bvm` file.
    bytes: Vec<u8>,
}

impl Draft {
    /// Returns every draft that there is, and its plan.
    pub fn all(files: &Files) -> impl Iterator<Item = Result<(Self, Plan), ShelfError>> {
        let entries = files.find("editor*.draft").unwrap_or_default();
        entries.into_iter().map(|entry| Self::read(files, entry.name))
    }

    fn read(files: &Files, path: String) -> Result<(Self, Plan), ShelfError> {
        let bytes = shelf::read(files, &path)?;
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let map = Map::from_bvm(parts.next().unwrap_or_default())
            .map_err(|why| ShelfError::Damaged(path.clone(), why))?;
        let plan = Plan::of(name.parse::<MapName>()?.as_str(), &map);
        Ok((Self { path, bytes }, plan))
    }

    /// Writes a draft in place of `earlier` if that is intact, and to a new file otherwise.
    pub fn write(
        files: &mut Files,
        earlier: Option<&Self>,
        plan: &Plan,
    ) -> Result<Self, ShelfError> {
        let path = match earlier.filter(|earlier| earlier.is_intact(files)) {
            Some(earlier) => earlier.path.clone(),
            None => unused_path(files),
        };
        let bytes = [plan.name.as_bytes(), b"\n", &plan.to_map().to_bvm()].concat();
        match files.write(&path, &bytes) {
            Ok(()) => Ok(Self { path, bytes }),
            Err(why) => Err(ShelfError::Io(path, why)),
        }
    }

    /// Returns whether the file is as this editor left it. Another may have changed or removed it.
    pub fn is_intact(&self, files: &Files) -> bool {
        files.read(&self.path).is_ok_and(|bytes| bytes == self.bytes)
    }

    pub fn remove(self, files: &mut Files) -> Result<(), ShelfError> {
        if !self.is_intact(files) {
            return Ok(());
        }
        files.remove(&self.path).map_err(|why| ShelfError::Io(self.path, why))
    }
}

fn unused_path(files: &Files) -> String {
    let (mut path, mut number) = ("editor.draft".to_owned(), 1);
    while files.stat(&path).is_ok() {
        number += 1;
        path = format!("editor{number}.draft");
    }
    path
}
