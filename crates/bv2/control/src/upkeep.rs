//! Reloading the content, and bringing the games to an end before a stop.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bv2_game::command::Target;
use bv2_game::{Command, Issuer};
use bv2_host::SessionHandle;
use bv2_wire::Cause;

use crate::content::Content;
use crate::{Control, ManagedSession, Source};

const CLOSING_INTERVAL: Duration = Duration::from_millis(250);

pub(crate) async fn is_in_play(game: &SessionHandle) -> bool {
    game.with(|arena| arena.session().is_in_play()).await == Some(true)
}

impl Control {
    fn games(&self) -> Vec<SessionHandle> {
        self.sessions().into_iter().filter_map(|session| session.running).collect()
    }

    /// Says a line in every game on this node.
    pub async fn announce(&self, words: &str) {
        for game in self.games() {
            let say = Command::Say { to: Target::Everyone, text: words.into() };
            game.with(|arena| arena.session_mut().execute(Issuer::Operator, say)).await;
        }
    }

    /// Counts the games in which people are in the middle of a match. One that was set up counts from
    /// the start of its first map to the end of its last.
    pub async fn games_in_play(&self) -> usize {
        let mut count = 0;
        for game in self.games() {
            count += usize::from(is_in_play(&game).await);
        }
        count
    }

    /// From now on, closes each game as soon as it is not in play. It starts again with the server.
    pub fn close_when_over(self: &Arc<Self>) {
        let control = Arc::clone(self);
        self.spawn(async move {
            loop {
                for game in control.games() {
                    if !is_in_play(&game).await {
                        control.host.stop_session(game.id(), Cause::Restarting).await;
                    }
                }
                tokio::time::sleep(CLOSING_INTERVAL).await;
            }
        });
    }

    /// Counts the connections that the games have turned away, by cause.
    pub fn refused_joins(&self) -> Vec<(&'static str, u64)> {
        self.host.refused_joins()
    }

    /// Fails unless each of the scripts could start a session with `content` and the uploaded maps.
    pub fn check_scripts(&self, content: &Content, scripts: &[PathBuf]) -> anyhow::Result<()> {
        let maps = self.maps_with(content);
        scripts.iter().try_for_each(|path| Ok(content.rehearse(path, &maps)?.setup.map(drop)?))
    }

    /// Takes in the maps and `bv2.cfg` of `content`, and reads each script again. Returns a line for
    /// each script that has changed, which says whether its session has too.
    pub async fn reload_content(&self, content: Content) -> Vec<String> {
        let changing = self.changing.lock().await;
        *self.content.lock() = Arc::new(content);
        self.share_maps_again().await;
        drop(changing);
        let mut lines = Vec::new();
        for session in self.sessions() {
            lines.extend(self.reload_script(session).await);
        }
        lines
    }

    async fn reload_script(&self, session: ManagedSession) -> Option<String> {
        let ManagedSession { id, source: Source::Script(path), running, scripted_as, .. } = session
        else {
            return None;
        };
        let script = path.display();
        let outcome = match (self.read_script(&path), running) {
            (Ok(setup), _) if scripted_as.as_deref() == Some(&setup) => return None,
            (Ok(_), None) => return None,
            (Ok(_), Some(game)) if game.listing().players > 0 => {
                return Some(format!(
                    "{script} has changed; restart the session {id}, where people are playing"
                ));
            }
            (Ok(_), Some(_)) => self.restart_session(id.as_str()).await.map(drop),
            (Err(why), _) => Err(why),
        };
        Some(match outcome {
            Ok(()) => {
                format!("{script} has changed, and the empty session {id} was restarted with it")
            }
            Err(why) => format!("the session {id} stays as it is: {why}"),
        })
    }
}
