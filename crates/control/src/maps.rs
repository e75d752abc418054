//! The maps that all sessions share: built in, from the content folder, and uploaded.

use std::collections::BTreeMap;
use std::sync::Arc;

use bv2_game::SetupError;
use bv2_map::{MapFile, MapLibrary, MapName};
use store::Store;
use tracing::warn;

use crate::content::Content;
use crate::sessions::read_setup;
use crate::{Control, Error, lock};

const MAX_UPLOADS: usize = 1000;

/// A later one shadows an earlier one of the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MapOrigin {
    /// Part of the program.
    BuiltIn,
    /// From `main/maps` of the `--content` folder.
    Content,
    /// From an operator, and kept in the database.
    Uploaded,
}

#[derive(Debug)]
pub(crate) struct Maps {
    uploads: BTreeMap<MapName, MapFile>,
    pub library: Arc<MapLibrary>,
}

impl Maps {
    pub async fn load(content: &Content, store: &Store) -> Result<Self, Error> {
        let mut uploads = BTreeMap::new();
        for store::Map { name, bvm } in store.maps().await? {
            let read = || anyhow::Ok(MapFile::from_bvm(name.parse()?, bvm)?);
            match read() {
                Ok(file) => drop(uploads.insert(file.name().clone(), file)),
                Err(why) => warn!("skipping the uploaded map {name}: {why}; upload it again"),
            }
        }
        Ok(Self::new(content, uploads))
    }

    fn new(content: &Content, uploads: BTreeMap<MapName, MapFile>) -> Self {
        let mut library = MapLibrary::clone(&content.maps);
        uploads.values().for_each(|file| library.insert(file.clone()));
        Self { uploads, library: Arc::new(library) }
    }
}

impl Control {
    /// For a file of [`Control::maps`]. It goes by identity, not by name.
    pub fn map_origin(&self, file: &Arc<MapFile>) -> MapOrigin {
        let is_in = |maps: &MapLibrary| {
            maps.get(file.name().as_str()).is_some_and(|own| Arc::ptr_eq(own, file))
        };
        if is_in(&MapLibrary::built_in()) {
            MapOrigin::BuiltIn
        } else if is_in(&self.content.maps) {
            MapOrigin::Content
        } else {
            MapOrigin::Uploaded
        }
    }

    /// Adds a map, or replaces one. A game in progress finishes on the old one.
    pub async fn upload_map(&self, file: MapFile) -> Result<(), Error> {
        if file.map().spawns().is_empty() {
            return Err(SetupError::NoSpawns(file.name().clone()).into());
        }
        let _changing = self.changing.lock().await;
        let mut uploads = lock(&self.maps).uploads.clone();
        uploads.insert(file.name().clone(), file.clone());
        if uploads.len() > MAX_UPLOADS {
            return Err(Error::TooMany { what: "uploaded maps", limit: MAX_UPLOADS });
        }
        self.store
            .put_map(&store::Map { name: file.name().to_string(), bvm: file.bvm().into() })
            .await?;
        self.share_maps(uploads).await;
        Ok(())
    }

    /// Deletes an upload, unless a rotation names it and no other map has that name.
    pub async fn delete_map(&self, name: &MapName) -> Result<(), Error> {
        let _changing = self.changing.lock().await;
        let mut uploads = lock(&self.maps).uploads.clone();
        uploads.remove(name).ok_or_else(|| Error::NoSuchUpload(name.clone()))?;
        if self.content.maps.get(name.as_str()).is_none()
            && let Some(session) = self.session_that_plays(name).await?
        {
            return Err(Error::MapInUse { map: name.clone(), session });
        }
        self.store.delete_map(name.as_str()).await?;
        self.share_maps(uploads).await;
        Ok(())
    }

    /// Takes the store's uploads for ours.
    pub(crate) async fn read_maps(&self) -> Result<(), Error> {
        let _changing = self.changing.lock().await;
        self.share_maps(Maps::load(&self.content, &self.store).await?.uploads).await;
        Ok(())
    }

    async fn session_that_plays(&self, map: &MapName) -> Result<Option<String>, Error> {
        if let Some(here) = self.sessions().iter().find(|it| it.setup.rotation.contains(map)) {
            return Ok(Some(here.id.to_string()));
        }
        let mut elsewhere = self.store.sessions().await?;
        elsewhere.retain(|stored| self.session(&stored.id).is_err());
        let plays = |it: &store::Session| read_setup(it).is_ok_and(|it| it.rotation.contains(map));
        Ok(elsewhere.into_iter().find(plays).map(|stored| stored.id))
    }

    async fn share_maps(&self, uploads: BTreeMap<MapName, MapFile>) {
        *lock(&self.maps) = Maps::new(&self.content, uploads);
        for handle in self.sessions().into_iter().filter_map(|session| session.running) {
            let maps = self.maps();
            handle.with(|arena| arena.session_mut().set_maps(maps)).await;
        }
    }
}
