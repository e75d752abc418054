//! One side of a NAT negotiation.

use std::net::{Ipv4Addr, SocketAddrV4, UdpSocket};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::packets::{self, MAGIC};
use crate::{PATIENCE, ipv4, receive, socket};

const REPEAT_INTERVAL: Duration = Duration::from_millis(300);
/// The SDK gives up on the other side after about this long.
const TIME_TO_PING: Duration = Duration::from_secs(6);

/// Negotiates for the `game` socket, with the `servers` that `natneg1` to `natneg3` name. Returns where
/// the other side has been heard from, or `None` if it has not.
pub fn negotiate(
    game: &UdpSocket,
    servers: [Ipv4Addr; 3],
    cookie: u32,
    side: u8,
) -> Result<Option<SocketAddrV4>> {
    let private = ipv4(game.local_addr()?)?;
    let (own, servers) =
        (socket(*private.ip())?, servers.map(|server| SocketAddrV4::new(server, 27901)));
    let mut peer = None;
    repeat(
        &own,
        PATIENCE,
        || {
            game.send_to(&packets::init(3, cookie, 0, side, private), servers[0])?;
            (1..).zip(servers).try_for_each(|(slot, server)| {
                own.send_to(&packets::init(3, cookie, slot, side, private), server).map(drop)
            })?;
            Ok(())
        },
        |datagram, from| {
            ensure!(
                servers.contains(&from) && (datagram.len() > 20 || datagram[7] == 5),
                "the SDK would drop {datagram:?}"
            );
            match datagram[7] {
                2 => _ = own.send_to(&packets::test_ack(datagram), from)?,
                5 => peer = Some(packets::peer_of(datagram).context("there is no partner")?),
                _ => {}
            }
            Ok(peer.is_some())
        },
    )?;
    let peer = peer.context("no Connect came")?;
    own.send_to(&packets::natneg(3, 6, cookie, &[0, side, 0, 0, 0, 0, 0, 0, 0]), servers[0])?;

    let mut heard = None;
    let ping = || Ok(game.send_to(&packets::ping(cookie, false), peer).map(drop)?);
    repeat(game, TIME_TO_PING, ping, |datagram, from| {
        let is_ping = datagram[..datagram.len().min(12)] == packets::ping(cookie, false)[..12];
        if is_ping {
            game.send_to(&packets::ping(cookie, true), from)?;
            heard = Some(from).filter(|_| datagram[18] == 1);
        }
        Ok(heard.is_some())
    })?;
    let report = || {
        Ok(own.send_to(&packets::report(cookie, side, heard.is_some()), servers[0]).map(drop)?)
    };
    ensure!(
        repeat(&own, PATIENCE, report, |datagram, _| Ok(datagram[7] == 14))?,
        "the Report got no answer"
    );
    Ok(heard)
}

/// Calls `send` again and again until `take` is content with a datagram. Returns whether it was.
fn repeat(
    socket: &UdpSocket,
    time: Duration,
    send: impl Fn() -> Result<()>,
    mut take: impl FnMut(&[u8], SocketAddrV4) -> Result<bool>,
) -> Result<bool> {
    let (began, mut is_content) = (Instant::now(), false);
    socket.set_read_timeout(Some(REPEAT_INTERVAL))?;
    while !is_content && began.elapsed() < time {
        send()?;
        while !is_content && let Ok((datagram, from)) = receive(socket) {
            is_content = datagram.starts_with(&MAGIC) && take(&datagram, from)?;
            if began.elapsed() >= time {
                break;
            }
        }
    }
    socket.set_read_timeout(Some(PATIENCE))?;
    Ok(is_content)
}
