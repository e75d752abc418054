//! A connection to the legacy list on port 28900.

use std::sync::Arc;

use edge::{Edge, Peer, Rejection};
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::GameSpy;
use super::list::TIME_TO_WRITE;
use crate::addresses::Vantage;
use crate::master::random_letters;
use crate::wire::enctype_2;
use crate::wire::legacy::{self, Form, Request};

impl GameSpy {
    pub(super) async fn serve_legacy(
        self: Arc<Self>,
        edge: Edge,
        mut stream: TcpStream,
        peer: Peer,
    ) -> Result<(), Rejection> {
        let vantage = self.vantage_of(&peer)?;
        if self.ban_reason(vantage.player).is_some() {
            return Err(Rejection::because("its address is banned"));
        }
        let greeting = legacy::greeting(random_letters(&mut rand::rng()));
        let ask = async {
            stream.write_all(&greeting).await?;
            let mut unread = Vec::with_capacity(legacy::MAX_REQUEST_BYTES);
            loop {
                if let Some(request) = legacy::decode(&unread).map_err(Rejection::because)? {
                    return self.legacy_list(&request, vantage, &peer);
                }
                if stream.read_buf(&mut unread).await? == 0 {
                    return Err(Rejection::Left);
                }
            }
        };
        let reply = timeout(edge.config().handshake_time, ask).await??;
        timeout(TIME_TO_WRITE, stream.write_all(&reply)).await??;
        stream.shutdown().await?;
        // Closing with a late `\queryid\` unread would reset the connection, and cut the list short.
        let mut rest = stream.take(legacy::MAX_REQUEST_BYTES as u64);
        let _ = timeout(edge.config().handshake_time, copy(&mut rest, &mut sink())).await;
        Ok(())
    }

    /// This protocol has no errors, so an unknown game has an empty list.
    fn legacy_list(
        &self,
        request: &Request<'_>,
        vantage: Vantage,
        peer: &Peer,
    ) -> Result<Vec<u8>, Rejection> {
        // Only the cipher needs the asking game, which is often a tool and no game at all.
        let asking = if request.is_encrypted { request.asking_game } else { request.listed_game };
        let [asking, listed] = self
            .admit_list(vantage, [asking, request.listed_game])
            .ok_or_else(|| Rejection::because("its address asks for too many lists"))?;
        let filter = self.read_filter(request.filter, peer.address);
        let list = if request.form == Form::Groups {
            let groups = listed.map(|game| self.groups(game)).unwrap_or_default();
            legacy::groups(
                groups.iter().map(|group| &group.keys).filter(|keys| filter.matches(keys)),
            )
        } else {
            let hosts = listed.map(|game| self.hosts(game)).unwrap_or_default();
            let wanted = hosts.iter().filter(|host| filter.matches(&host.keys));
            legacy::hosts(
                request.form,
                wanted.map(|host| (vantage.way_to(host.address), &host.keys)),
            )
        };
        match asking.and_then(|game| self.games[game].keys.first()) {
            _ if !request.is_encrypted => Ok(list),
            Some(key) => Ok(enctype_2::encrypt(key.as_bytes(), rand::random(), &list)),
            None => {
                Err(Rejection::because("it wants enctype 2, for a game whose key is not known"))
            }
        }
    }
}
