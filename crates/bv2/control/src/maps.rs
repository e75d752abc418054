//! The maps that all sessions share: built in, from the content folder, and uploaded.

use std::collections::BTreeMap;
use std::sync::Arc;

use bv2_game::{Setup, SetupError, check_map};
use bv2_map::{MapFile, MapLibrary, MapName};
use store::Store;
use tracing::warn;

use crate::content::Content;
use crate::sessions::{Settings, read_settings};
use crate::{Control, Error, PlannedMatch};

const MAX_UPLOADS: usize = 1000;

/// Where a map comes from. A later variant shadows an earlier one of the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MapOrigin {
    /// It is part of the program.
    BuiltIn,
    /// It is in `main/maps` of the `--content` folder.
    Content,
    /// An operator has uploaded it, and the database keeps it.
    Uploaded,
}

/// Each library shares its maps with the one before it, so a change copies none.
type Uploads = BTreeMap<MapName, Arc<MapFile>>;

#[derive(Debug)]
pub(crate) struct Maps {
    uploads: Uploads,
    /// In a cluster, the edition of each upload that this node has read.
    editions: Vec<(String, i64)>,
    pub library: Arc<MapLibrary>,
}

impl Maps {
    pub async fn load(content: &Content, store: &Store) -> Result<Self, Error> {
        let editions = if store.is_sqlite() { Vec::new() } else { store.map_editions().await? };
        let uploads = store.maps().await?.into_iter().filter_map(read).collect();
        Ok(Self { library: library(content, &uploads), uploads, editions })
    }
}

fn read(store::Map { name, bvm }: store::Map) -> Option<(MapName, Arc<MapFile>)> {
    let read = || anyhow::Ok(MapFile::from_bvm(name.parse()?, bvm)?);
    let file = read().inspect_err(|why| warn!("skipping the map {name}: {why}; upload it again"));
    file.ok().map(|file| (file.name().clone(), Arc::new(file)))
}

fn library(content: &Content, uploads: &Uploads) -> Arc<MapLibrary> {
    let mut library = MapLibrary::clone(&content.maps);
    uploads.values().for_each(|file| library.insert(Arc::clone(file)));
    Arc::new(library)
}

impl Control {
    /// Says where a file of [`Control::maps`] comes from. It goes by identity, not by name.
    pub fn map_origin(&self, file: &Arc<MapFile>) -> MapOrigin {
        let is_in = |maps: &MapLibrary| {
            maps.get(file.name().as_str()).is_some_and(|own| Arc::ptr_eq(own, file))
        };
        if is_in(&MapLibrary::built_in()) {
            MapOrigin::BuiltIn
        } else if is_in(&self.content().maps) {
            MapOrigin::Content
        } else {
            MapOrigin::Uploaded
        }
    }

    /// Adds a map, or replaces one. A game in progress finishes on the old one.
    pub async fn upload_map(&self, file: Arc<MapFile>) -> Result<(), Error> {
        if file.map().spawns().is_empty() {
            return Err(SetupError::NoSpawns(file.name().clone()).into());
        }
        let _changing = self.changing.lock().await;
        let mut uploads = self.maps.lock().uploads.clone();
        uploads.insert(file.name().clone(), Arc::clone(&file));
        if uploads.len() > MAX_UPLOADS {
            return Err(Error::TooMany { what: "uploaded maps", limit: MAX_UPLOADS });
        }
        self.check_successor(file.name(), Some(&file)).await?;
        let stored = store::Map { name: file.name().to_string(), bvm: file.bvm().into() };
        self.store.put_map(&stored).await?;
        self.share_maps(uploads).await;
        Ok(())
    }

    /// Deletes an upload, which brings back any map that it shadows.
    pub async fn delete_map(&self, name: &MapName) -> Result<(), Error> {
        let _changing = self.changing.lock().await;
        let mut uploads = self.maps.lock().uploads.clone();
        uploads.remove(name).ok_or_else(|| Error::NoSuchUpload(name.clone()))?;
        self.check_successor(name, self.content().maps.get(name.as_str())).await?;
        self.store.delete_map(name.as_str()).await?;
        self.share_maps(uploads).await;
        Ok(())
    }

    /// Reads the stored uploads that have changed, and shares them with the sessions.
    pub(crate) async fn read_maps(&self) -> Result<(), Error> {
        let _changing = self.changing.lock().await;
        let (editions, mut uploads) = (self.store.map_editions().await?, Uploads::new());
        let known = self.maps.lock().editions.clone();
        let library = self.maps();
        for edition @ (name, _) in &editions {
            match library.get(name).filter(|_| known.contains(edition)) {
                Some(file) => drop(uploads.insert(file.name().clone(), Arc::clone(file))),
                None => uploads.extend(self.store.map(name).await?.and_then(read)),
            }
        }
        self.maps.lock().editions = editions;
        self.share_maps(uploads).await;
        Ok(())
    }

    /// Refuses to put `successor` in the place of the map `name` if that would take a map out of
    /// some session's rotation or match, on any node.
    async fn check_successor(
        &self,
        name: &MapName,
        successor: Option<&Arc<MapFile>>,
    ) -> Result<(), Error> {
        let Some(present) = self.maps().get(name.as_str()).cloned() else { return Ok(()) };
        let check = |session: &str, setup: &Setup, planned: Option<&PlannedMatch>| {
            let to_play =
                planned.map(|it| (&it.plan.maps[it.plan.winners.len()..], it.plan.game_type));
            let mut uses =
                [(&setup.rotation[..], setup.variables.game_type)].into_iter().chain(to_play);
            uses.try_for_each(|(maps, game_type)| {
                match successor.map(|file| check_map(file, game_type)) {
                    _ if !maps.contains(name) => Ok(()),
                    None => Err(Error::MapInUse { map: name.clone(), session: session.into() }),
                    Some(Err(why)) if check_map(&present, game_type).is_ok() => {
                        Err(Error::MapNeeded { session: session.into(), why })
                    }
                    Some(_) => Ok(()),
                }
            })
        };
        for here in self.sessions() {
            check(here.id.as_str(), &here.setup, here.planned.as_deref())?;
        }
        for stored in self.store.sessions().await?.iter().filter(|it| self.session(&it.id).is_err())
        {
            let Settings { setup, planned, .. } = read_settings(stored)?;
            check(&stored.id, &setup, planned.as_ref())?;
        }
        Ok(())
    }

    /// The maps as they would be with other content.
    pub(crate) fn maps_with(&self, content: &Content) -> Arc<MapLibrary> {
        library(content, &self.maps.lock().uploads)
    }

    /// Lays the uploads over content that has been read anew.
    pub(crate) async fn share_maps_again(&self) {
        let uploads = self.maps.lock().uploads.clone();
        self.share_maps(uploads).await;
    }

    async fn share_maps(&self, uploads: Uploads) {
        self.maps.lock().library = library(&self.content(), &uploads);
        self.maps.lock().uploads = uploads;
        for handle in self.sessions().into_iter().filter_map(|session| session.running) {
            let maps = self.maps();
            handle.with(|arena| arena.session_mut().set_maps(maps)).await;
        }
    }
}
