//! The player's own maps, which are `maps/NAME.bvm`.

use bv2_map::{BvmError, MAX_FILE_BYTES, Map, MapFile, MapLibrary, MapName, NameError};
use port_files::Files;
use port_host::File;

/// A library is held in memory, so it stops growing here.
const LIBRARY_BYTES: usize = 32 * MAX_FILE_BYTES;

#[derive(Debug, thiserror::Error)]
pub enum ShelfError {
    #[error("Choose another name: {0}.")]
    Name(#[from] NameError),
    #[error("Choose another name: a file's name cannot contain {0}")]
    Unsuitable(char),
    #[error("Choose another name: {0} is a built-in map.")]
    BuiltIn(MapName),
    #[error("{0} is over 1 MiB, which no map is. Replace it, or delete it.")]
    TooLarge(String),
    #[error("{0} is damaged: {fault}. Replace it, or delete it.", fault = .1.fault)]
    Damaged(String, BvmError),
    #[error("{0} cannot be opened: {1}.")]
    Foreign(String, String),
    #[error("{0} cannot be used: {1}.")]
    Io(String, std::io::Error),
}

/// Returns the built-in maps, and the player's own from `maps/*.bvm`. Damaged ones are left out.
pub fn library(files: &mut Files) -> MapLibrary {
    let (mut library, mut bytes) = (MapLibrary::built_in(), 0);
    for name in own_names(files) {
        match open(files, &name) {
            Ok(_) if bytes > LIBRARY_BYTES => break,
            Ok(file) => {
                bytes += file.bvm().len();
                library.insert(file);
            }
            Err(why) => log::warn!("skipping the map {name}. {why}"),
        }
    }
    library
}

pub fn own_names(files: &Files) -> Vec<String> {
    let entries = files.find("maps/*.bvm").unwrap_or_default().into_iter();
    let name = |file: String| Some(file.rsplit_once('.')?.0.to_owned());
    entries.filter(|entry| !entry.metadata.is_folder).filter_map(|entry| name(entry.name)).collect()
}

pub fn path(name: &str) -> String {
    format!("maps/{name}.bvm")
}

pub fn exists(files: &Files, name: &str) -> bool {
    files.stat(&path(name)).is_ok()
}

/// Returns `stem`, with a number if that is taken.
pub fn unused_name(files: &Files, stem: &str) -> String {
    let numbered = (2..100).map(|number| format!("{stem}-{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| !exists(files, name)).unwrap_or_else(|| stem.to_owned())
}

/// Checks a map's name. The same names are refused on every system, so that a map can be passed on.
pub fn check_name(name: &str) -> Result<MapName, ShelfError> {
    let parsed: MapName = name.parse()?;
    if let Some(character) = name.chars().find(|&it| "*?\"<>|".contains(it)) {
        Err(ShelfError::Unsuitable(character))
    } else if MapLibrary::built_in().get(name).is_some() {
        Err(ShelfError::BuiltIn(parsed))
    } else {
        Ok(parsed)
    }
}

pub fn open(files: &Files, name: &str) -> Result<MapFile, ShelfError> {
    MapFile::from_bvm(name.parse()?, read(files, &path(name))?)
        .map_err(|why| ShelfError::Damaged(path(name), why))
}

pub fn save(files: &mut Files, name: &str, map: &Map) -> Result<(), ShelfError> {
    check_name(name)?;
    files.write(&path(name), &map.to_bvm()).map_err(|why| ShelfError::Io(path(name), why))
}

pub fn delete(files: &mut Files, name: &str) -> Result<(), ShelfError> {
    files.remove(&path(name)).map_err(|why| ShelfError::Io(path(name), why))
}

/// Reads a map from outside the shelf, and gives it the file's name if a map may have that.
pub fn import(files: &Files, File { name, bytes }: File) -> Result<(String, Map), ShelfError> {
    let read = bytes.and_then(|bytes| match bytes.len() {
        ..=MAX_FILE_BYTES => Map::from_bvm(&bytes).map_err(|why| why.fault.to_string()),
        _ => Err("it is over 1 MiB, which no map is".into()),
    });
    let map = read.map_err(|why| ShelfError::Foreign(name.clone(), why))?;
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    Ok((check_name(stem).map_or_else(|_| unused_name(files, "My-Map"), |_| stem.to_owned()), map))
}

pub fn read(files: &Files, path: &str) -> Result<Vec<u8>, ShelfError> {
    if files.stat(path).is_ok_and(|file| file.bytes > MAX_FILE_BYTES as u64) {
        return Err(ShelfError::TooLarge(path.to_owned()));
    }
    files.read(path).map_err(|why| ShelfError::Io(path.to_owned(), why))
}
