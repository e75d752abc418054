//! A connection to the legacy list on port 28900.

use std::sync::Arc;

use edge::{Peer, Rejection};
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio::task::coop::consume_budget;
use tokio::time::timeout;

use super::list::HOSTS_PER_BATCH;
use super::{GameSpy, tcp};
use crate::addresses::Vantage;
use crate::filter::Filter;
use crate::games::GameId;
use crate::master::random_letters;
use crate::wire::enctype_2;
use crate::wire::legacy::{self, Form, Request};
use crate::wire::proof::proof_for_enctype_2;

impl GameSpy {
    pub(super) async fn serve_legacy(
        self: Arc<Self>,
        mut stream: TcpStream,
        peer: Peer,
    ) -> Result<(), Rejection> {
        let vantage = self.vantage_of(&peer)?;
        if self.ban_reason(vantage.player).is_some() {
            return Err(Rejection::because("its address is banned"));
        }
        let challenge = random_letters(&mut rand::rng());
        let ask = async {
            stream.write_all(&legacy::greeting(challenge)).await?;
            let mut unread = Vec::with_capacity(legacy::MAX_REQUEST_BYTES);
            loop {
                if let Some(request) = legacy::decode(&unread).map_err(Rejection::because)? {
                    return self.answer_legacy(&request, challenge, vantage, &peer).await;
                }
                if stream.read_buf(&mut unread).await? == 0 {
                    return Err(Rejection::Left);
                }
            }
        };
        let reply = timeout(self.handshake_time, ask).await??;
        tcp::limit_send_buffer(&stream);
        tcp::write(&mut stream, &reply).await??;
        stream.shutdown().await?;
        // Closing with a late `\queryid\` unread would reset the connection, and cut the list short.
        let mut rest = stream.take(legacy::MAX_REQUEST_BYTES as u64);
        let _ = timeout(self.handshake_time, copy(&mut rest, &mut sink())).await;
        Ok(())
    }

    async fn answer_legacy(
        &self,
        request: &Request<'_>,
        challenge: [u8; 6],
        vantage: Vantage,
        peer: &Peer,
    ) -> Result<Vec<u8>, Rejection> {
        // Only the cipher needs the asking game, which is often a tool and no game at all.
        let asking = if request.is_encrypted { request.asking_game } else { request.listed_game };
        let [asking, listed] = self
            .admit_list(vantage, [asking, request.listed_game])
            .ok_or_else(|| Rejection::because("its address asks for too many lists"))?;
        let filter = self.read_filter(request.filter, peer.address);
        let list = self.legacy_list(listed, request.form, &filter, vantage).await;
        if !request.is_encrypted {
            return Ok(list);
        }
        // Where the lists disagree on a game's key, the proof shows which one this client has.
        let keys = asking.map_or(&[][..], |game| &self.games[game].keys);
        let is_clients = |key: &&String| {
            proof_for_enctype_2(key.as_bytes(), &challenge).as_bytes() == request.proof
        };
        match keys.iter().find(is_clients).or(keys.first()) {
            Some(key) => Ok(enctype_2::encrypt(key.as_bytes(), rand::random(), &list)),
            None => {
                Err(Rejection::because("it wants enctype 2, for a game whose key is not known"))
            }
        }
    }

    /// This protocol has no errors, so an unknown game has an empty list.
    async fn legacy_list(
        &self,
        game: Option<GameId>,
        form: Form,
        filter: &Filter,
        vantage: Vantage,
    ) -> Vec<u8> {
        if form == Form::Groups {
            let groups = game.map(|game| self.groups(game)).unwrap_or_default();
            return legacy::groups(
                groups.iter().map(|group| &group.keys).filter(|keys| filter.matches(keys)),
            );
        }
        let (hosts, mut wanted) =
            (game.map(|game| self.hosts(game)).unwrap_or_default(), Vec::new());
        for batch in hosts.chunks(HOSTS_PER_BATCH) {
            wanted.extend(batch.iter().filter(|host| filter.matches(&host.keys)));
            consume_budget().await;
        }
        legacy::hosts(form, wanted.iter().map(|host| (host.address_for(vantage), &host.keys)))
    }
}
