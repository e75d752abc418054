//! `rejoin bv2 map`: checks, converts and draws maps.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use bv2_map::{MAX_FILE_BYTES, Map, MapLibrary, MapName};

use bv2_control::files;

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Maps to check: .bvm files, .map files or names of built-in maps
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,
    /// Convert or draw the map instead, to a .bvm, .map, .svg or .png file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Describe maps and report what is wrong with them
    #[command(after_help = "Example:\n  rejoin bv2 map check DM-Kiln My-Kiln.map")]
    Check {
        /// A .bvm file, a .map file or the name of a built-in map
        #[arg(value_name = "MAP", required = true)]
        maps: Vec<PathBuf>,
    },
    /// Write a map as a .bvm or .map file
    #[command(after_help = "Example:\n  rejoin bv2 map convert DM-Kiln My-Kiln.map")]
    Convert(Export),
    /// Draw a map as an .svg or .png picture
    #[command(after_help = "Example:\n  rejoin bv2 map draw DM-Kiln kiln.png")]
    Draw(Export),
}

#[derive(Debug, clap::Args)]
struct Export {
    /// A .bvm file, a .map file or the name of a built-in map
    map: PathBuf,
    /// The file to write; its extension chooses the format
    file: PathBuf,
}

#[derive(Clone, Copy)]
enum Format {
    Bvm,
    Text,
    Svg,
    Png,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "bvm" => Some(Self::Bvm),
            "map" => Some(Self::Text),
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match (args.action, args.maps.as_slice(), args.output) {
        (Some(Action::Check { maps }), ..) => check(&maps),
        (Some(Action::Convert(it) | Action::Draw(it)), ..) => export(&it.map, &it.file),
        (None, maps, None) => check(maps),
        (None, [map], Some(file)) => export(map, &file),
        (None, maps, Some(_)) => bail!("--output takes one map, not {}", maps.len()),
    }
}

/// Goes on after a bad map, so that one run covers a whole folder.
fn check(sources: &[PathBuf]) -> anyhow::Result<()> {
    let mut failed = Vec::new();
    for source in sources {
        match load(source) {
            Ok(map) => {
                report(source, &map).context("cannot print the report")?;
                if map.game_types().is_empty() {
                    failed.push(source.display().to_string());
                }
            }
            Err(error) if sources.len() == 1 => return Err(error),
            Err(error) => {
                eprintln!("error: {error:#}");
                failed.push(source.display().to_string());
            }
        }
    }
    ensure!(failed.is_empty(), "{} cannot be played", failed.join(", "));
    Ok(())
}

fn report(source: &Path, map: &Map) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let (width, height, area, spawns) = (map.width(), map.height(), map.area(), map.spawns().len());
    let plural = if spawns == 1 { "" } else { "s" };
    let source_name = source.display();
    writeln!(out, "{source_name}: {width} x {height}, area {area}, {spawns} spawn point{plural}")?;
    match map.game_types() {
        [] => writeln!(out, "  game types: none")?,
        game_types => writeln!(out, "  game types: {}", game_types.join(", "))?,
    }
    if let Some(warning) = name_warning(source) {
        writeln!(out, "  warning: {warning}")?;
    }
    map.check().iter().try_for_each(|finding| writeln!(out, "  {}: {finding}", finding.severity()))
}

fn export(source: &Path, target: &Path) -> anyhow::Result<()> {
    let map = load(source)?;
    let cannot_write = || format!("cannot write {}", target.display());
    if is_same_file(source, target) {
        bail!("{}: it is the map being read; choose another name", cannot_write());
    }
    let bytes = match Format::of(target) {
        Some(Format::Bvm) => map.to_bvm(),
        Some(Format::Text) => map.to_text().into_bytes(),
        Some(Format::Svg) => map.to_svg().into_bytes(),
        Some(Format::Png) => map.to_png(),
        None => bail!("{}: its name must end in .bvm, .map, .svg or .png", cannot_write()),
    };
    write_atomically(target, &bytes).with_context(cannot_write)?;
    if let Some(warning) = name_warning(target) {
        eprintln!("warning: {}: {warning}", target.display());
    }
    Ok(())
}

/// Unlike a server, this takes a file of any name.
fn load(source: &Path) -> anyhow::Result<Map> {
    let read = || match Format::of(source) {
        Some(Format::Bvm | Format::Text) if !source.try_exists()? => {
            bail!("there is no such file; check its name and folder")
        }
        Some(Format::Bvm | Format::Text) if !source.is_file() => {
            bail!("it is not a file; name the maps inside it")
        }
        Some(Format::Bvm) => {
            Map::from_bvm(&files::read(source, MAX_FILE_BYTES)?).map_err(|error| {
                anyhow!("{error}; get a fresh copy, or save it again in a map editor")
            })
        }
        Some(Format::Text) => Ok(Map::from_text(&files::read_text(source, MAX_FILE_BYTES)?)?),
        _ => built_in(&source.to_string_lossy()),
    };
    read().with_context(|| format!("cannot read {}", source.display()))
}

fn built_in(name: &str) -> anyhow::Result<Map> {
    MapLibrary::built_in().get(name).map(|file| file.map().clone()).with_context(|| {
        let names: Vec<_> = MapLibrary::built_in_names().map(String::from).collect();
        format!("it is neither a .bvm or .map file nor a built-in map ({})", names.join(", "))
    })
}

/// Servers name a map after its file.
fn name_warning(path: &Path) -> Option<String> {
    let (Format::Bvm | Format::Text) = Format::of(path)? else { return None };
    let why = path.file_stem()?.to_string_lossy().parse::<MapName>().err()?;
    Some(format!("a server will skip this file until it is renamed: {why}"))
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// A full disk or a crash leaves the old file, never half of the new one.
fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_file_name(format!(".rejoin-{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        // The first failure is the one to report.
        let _ = fs::remove_file(&draft);
    })
}
