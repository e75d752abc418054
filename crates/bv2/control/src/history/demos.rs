//! The demos of stored matches. Each is a file on the node that played its match.

use std::fs;
use std::path::{Path, PathBuf};

use store::{Match, off_thread};

use crate::Control;

/// The host prunes the demo folder itself and none inside it, while a backup takes them all.
const KEPT: &str = "kept";

impl Control {
    /// Returns a match's demo, if this node has it.
    pub async fn demo_file(&self, played: &Match) -> Option<PathBuf> {
        let places = self.demo_places(played)?;
        off_thread(|| places.into_iter().find(|path| path.is_file())).await
    }

    /// Returns whether a match's demo is here, or may be on another node.
    pub async fn has_demo(&self, played: &Match) -> bool {
        let has_other_nodes = self.cluster().roster().is_some_and(|roster| roster.nodes.len() > 1);
        (has_other_nodes && played.demo.is_some()) || self.demo_file(played).await.is_some()
    }

    /// Saves a demo that is on this node from automatic deletion, or gives it up to that again.
    pub async fn keep_demo(&self, played: &Match, is_kept: bool) -> store::Result<()> {
        let places = self.demo_file(played).await.zip(self.demo_places(played));
        let (from, [ordinary, kept]) = places.ok_or(store::Error::NotFound)?;
        let to = if is_kept { kept } else { ordinary };
        off_thread(move || {
            let folder = to.parent().expect("a demo is in a folder");
            let moved = fs::create_dir_all(folder).and_then(|()| fs::rename(from, &to));
            moved.map_err(|cause| store::Error::File { path: to, cause })
        })
        .await?;
        self.store.note_demo_kept(played.id, is_kept).await
    }

    /// Takes a match's demo from it, and deletes the file if it is on this node.
    pub async fn delete_demo(&self, played: &Match) -> store::Result<()> {
        if let Some(path) = self.demo_file(played).await {
            off_thread(|| {
                fs::remove_file(&path).map_err(|cause| store::Error::File { path, cause })
            })
            .await?;
        }
        self.store.forget_demo(played.id).await
    }

    /// Returns where the demo is ordinarily, and where it is while it is kept.
    fn demo_places(&self, played: &Match) -> Option<[PathBuf; 2]> {
        let name = Path::new(played.demo.as_ref()?).file_name()?;
        let folder = self.host.config().demos.as_ref()?;
        Some([folder.join(name), folder.join(KEPT).join(name)])
    }
}
