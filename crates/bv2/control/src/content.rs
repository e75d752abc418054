//! What sessions are made from: maps, `bv2.cfg` and launch scripts. Nothing here is ever written.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use bv2_game::bans::{self, Ban};
use bv2_game::{Setup, Variables, script};
use bv2_map::{MAX_FILE_BYTES, MapFile, MapLibrary};
use tracing::{info, warn};

use crate::files;

/// The size of one record of `main/banlist`.
const BAN_BYTES: usize = 48;
/// This is room for some 40,000 bans.
const MAX_BAN_LIST_BYTES: usize = 2 << 20;

/// The built-in maps and the `--content` folder, as read at one moment.
#[derive(Debug)]
pub struct Content {
    /// The maps without the uploads, which [`Control::maps`](crate::Control::maps) adds.
    pub maps: Arc<MapLibrary>,
    /// The bans of the original's `main/banlist`.
    pub bans: Vec<Ban>,
    /// The `main` folder of an original game.
    main: Option<PathBuf>,
    /// The variables as its `bv2.cfg` leaves them.
    configured: Option<Variables>,
}

impl Content {
    /// Loads the built-in maps, and whatever an original game's `folder` adds.
    pub fn load(folder: Option<&Path>) -> anyhow::Result<Self> {
        let main = folder.map(main_folder).transpose()?;
        let in_main = |name| files::find(main.as_ref()?, name);

        let mut maps = MapLibrary::built_in();
        if let Some(folder) = in_main("maps") {
            add_maps(&folder, &mut maps)?;
        }
        let configured = in_main("bv2.cfg").map(|path| read_config(&path)).transpose()?;
        let bans = in_main("banlist").map(|path| read_bans(&path)).transpose()?.unwrap_or_default();
        Ok(Self { maps: Arc::new(maps), bans, main, configured })
    }

    /// What a session starts from when no script describes it.
    pub fn base_variables(&self) -> Variables {
        self.configured.clone().unwrap_or_else(Variables::pro)
    }

    /// Runs the launch script at `path` over `bv2.cfg`, and logs its warnings.
    pub fn launch(&self, path: &Path, maps: &Arc<MapLibrary>) -> anyhow::Result<Setup> {
        let launch = self.rehearse(path, maps)?;
        for warning in launch.warnings {
            warn!("{warning}");
        }
        Ok(launch.setup?)
    }

    /// Whether the launch script at `path` runs without a complaint, with no uploaded map.
    pub fn suffices_for(&self, path: &Path) -> bool {
        self.rehearse(path, &self.maps).is_ok_and(|it| it.setup.is_ok() && it.warnings.is_empty())
    }

    pub(crate) fn rehearse(
        &self,
        path: &Path,
        maps: &Arc<MapLibrary>,
    ) -> anyhow::Result<script::Launch> {
        let bytes = files::read(path, script::MAX_BYTES)
            .with_context(|| format!("cannot read the launch script {}", path.display()))?;
        let base = self.configured.clone().unwrap_or_default();
        let mut include = |name: &str| self.include(Some(path), name);
        Ok(script::launch(&path.to_string_lossy(), &bytes, base, maps, &mut include))
    }

    /// The script that `execute NAME` means in the script at `from`.
    pub(crate) fn include(&self, from: Option<&Path>, name: &str) -> io::Result<(String, Vec<u8>)> {
        let file = format!("{name}.cfg");
        let beside = || files::find(from?.parent()?, &file);
        let shipped = || files::find(&files::find(self.main.as_ref()?, "LaunchScript")?, &file);
        let path = beside().or_else(shipped).ok_or_else(|| {
            let message =
                "it is neither beside the session's script nor in main/LaunchScript of --content";
            io::Error::new(ErrorKind::NotFound, message)
        })?;
        Ok((path.display().to_string(), files::read(&path, script::MAX_BYTES)?))
    }
}

fn main_folder(content: &Path) -> anyhow::Result<PathBuf> {
    let check = |folder: &Path| {
        let context = || format!("cannot read the content folder {}", folder.display());
        files::list(folder).with_context(context)
    };
    check(content)?;
    if let Some(main) = files::find(content, "main") {
        check(&main)?;
        return Ok(main);
    }
    // People also name `main` itself.
    if ["maps", "bv2.cfg"].iter().all(|name| files::find(content, name).is_none()) {
        let shown = content.display();
        warn!("{shown} adds nothing: --content should name the folder that holds main/maps");
    }
    Ok(content.to_owned())
}

fn read_config(path: &Path) -> anyhow::Result<Variables> {
    let bytes = files::read(path, script::MAX_BYTES)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let mut variables = Variables::default();
    for warning in script::read_config(&path.to_string_lossy(), &bytes, &mut variables)? {
        warn!("{warning}");
    }
    Ok(variables)
}

fn read_bans(path: &Path) -> anyhow::Result<Vec<Ban>> {
    let bytes = files::read(path, MAX_BAN_LIST_BYTES)
        .with_context(|| format!("cannot read {}", path.display()))?;
    // Each record ends in NUL. Text cut into records could ban a part of an address that it names.
    let is_text = |text: &str| !text.contains('\0') && !text.is_empty();
    if is_text(&encoding_rs::UTF_8.decode(&bytes).0) {
        let shown = path.display();
        warn!("skipping {shown}: it is text, not the original's format; add its bans with `banip`");
        return Ok(Vec::new());
    }
    if !bytes.len().is_multiple_of(BAN_BYTES) {
        warn!("{}: its last ban is cut short, and is skipped; add it with `banip`", path.display());
    }
    let records = bans::read_original(&bytes).zip(1..).filter_map(|(record, number)| {
        record.inspect_err(|why| warn!("{}: skipping ban {number}: {why}", path.display())).ok()
    });
    Ok(records.collect())
}

fn add_maps(folder: &Path, maps: &mut MapLibrary) -> anyhow::Result<()> {
    let paths = files::list(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut count = 0;
    for path in paths {
        match read_map(&path) {
            Ok(Some(map)) => {
                maps.insert(map);
                count += 1;
            }
            Ok(None) => {}
            Err(why) => warn!("skipping the map {}: {why}; fix or remove it", path.display()),
        }
    }
    info!(count, "loaded the maps in {}", folder.display());
    Ok(())
}

/// Reads a map, or returns `None` for a file that does not claim to be one.
fn read_map(path: &Path) -> anyhow::Result<Option<MapFile>> {
    let has_extension = |wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let is_text = has_extension("map");
    if !is_text && !has_extension("bvm") {
        return Ok(None);
    }
    if !path.is_file() {
        bail!("it is not a file");
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy().parse()?;
    Ok(Some(match is_text {
        true => MapFile::from_text(name, &files::read_text(path, MAX_FILE_BYTES)?)?,
        false => MapFile::from_bvm(name, files::read(path, MAX_FILE_BYTES)?)?,
    }))
}
