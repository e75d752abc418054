//! Where a connection that carries packets is going, and the ports that lead there.

use std::sync::Arc;
use std::time::Duration;

use bv2_wire::framing::{Framing, Link};
use bv2_wire::{Cause, ServerMessage};
use cluster::{Cluster, Tunnel};
use edge::{
    Arrival, BoxFuture, Edge, Listener, Protocol, Rejection, Route, Site, Socket, WebSockets,
};

use crate::config::Framings;
use crate::framing::{hears_refusals, sniff};
use crate::list::{GameList, Via};
use crate::remote::Channel;
use crate::sessions::SessionHandle;

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    Session(SessionHandle, Arc<Cluster>),
    OtherNode(Tunnel),
    GameList(Arc<GameList>, Via),
}

impl Destination {
    /// Leads every connection at a game port or the master port here, in either framing.
    pub async fn serve_port(
        self,
        edge: Edge,
        listener: Listener,
        framings: Framings,
        sniff_wait: Duration,
    ) {
        let site = Arc::new(Site { websockets: vec![Arc::new(self.clone())], ..Site::default() });
        edge.serve(listener, |edge, stream, mut peer| {
            let (destination, site) = (self.clone(), Arc::clone(&site));
            async move {
                let framing = match framings {
                    Framings::Both => sniff(&stream, sniff_wait).await?,
                    Framings::Only(framing) => framing,
                };
                if framing == Framing::WebSocket {
                    return edge.serve_websocket(stream, peer, &site).await;
                }
                // baboNet has no headers, so a proxy can only speak for itself.
                if edge.config().trusts(peer.address.ip()) {
                    peer.speak_for(peer.address.ip())?;
                }
                let arrival =
                    Arrival { socket: Socket::Plain(stream), peer, early_bytes: Vec::new() };
                Box::pin(destination.receive(arrival, framing)).await
            }
        })
        .await;
    }

    async fn receive(self, arrival: Arrival, framing: Framing) -> Result<(), Rejection> {
        match self {
            Self::Session(_, cluster) if cluster.is_draining() => {
                if hears_refusals(framing) {
                    let (game, reason) = Default::default();
                    let mut channel =
                        Channel::new(arrival.socket, Link::websocket_server(), arrival.early_bytes);
                    channel.send(&ServerMessage::Farewell {
                        cause: Cause::Restarting,
                        game,
                        reason,
                    });
                    channel.close().await;
                }
                return Err(Rejection::because("this node is being drained"));
            }
            Self::Session(session, _) => session.table.seat(arrival.into_polled()?, framing),
            Self::OtherNode(tunnel) => tunnel.carry(arrival).await?,
            Self::GameList(list, via) => list.serve(arrival, framing, via).await?,
        }
        Ok(())
    }
}

impl Protocol for Destination {
    fn clients(&self) -> &'static str {
        "Babo Violent 2 clients"
    }

    fn serve(self: Box<Self>, arrival: Arrival) -> BoxFuture<'static, Result<(), Rejection>> {
        Box::pin(self.receive(arrival, Framing::WebSocket))
    }
}

/// On a port of its own it is at every path, since openbv may ask for any.
impl WebSockets for Destination {
    fn route<'a>(&'a self, _path: &'a str) -> Option<BoxFuture<'a, Route>> {
        Some(Box::pin(async { Route::To(Box::new(self.clone())) }))
    }
}
