//! Reads the snapshots of release 0.1.0, so that an upgrade signs nobody out.

use std::collections::BTreeMap;

use serde_json::{Map, Result, Value, from_slice, from_str, from_value, json};

use crate::api::PlayerId;

type Object = Map<String, Value>;
/// The queued events as JSON text, and each player's positions among them.
type Mail = (Vec<String>, Vec<(PlayerId, Vec<usize>)>);

/// Version 1 wrote these parts as an array, in this order.
const PARTS: &str =
    "title motd players farewells lobbies games matches recent_chat ports last_id mail";
const RENAMED: [(&str, &str); 3] =
    [("last_poll", "last_seen"), ("crowd", "group"), ("errands", "requests")];

/// Returns the JSON of today's snapshot.
pub(super) fn upgrade(snapshot: &[u8]) -> Result<Value> {
    let parts: Vec<Value> = from_slice(snapshot)?;
    let mut hub = Value::from_iter(PARTS.split(' ').zip(parts));
    let mut players: BTreeMap<PlayerId, Object> = from_value(hub["players"].take())?;
    let (events, queues): Mail = from_value(hub["mail"].take())?;

    let mut mailboxes = BTreeMap::new();
    for (id, queue) in queues {
        let Some(player) = players.get_mut(&id) else { continue };
        let mut take = |field| player.remove(field).unwrap_or_default();
        let (mailbox, lobby) = (take("mailbox"), take("lobby"));
        let renamed = RENAMED.map(|(old, new)| (new.to_owned(), take(old)));
        let posted = mailbox["passed"].as_u64().and_then(|it| it.checked_add(queue.len() as u64));
        player.extend(renamed);
        player.insert("mailbox".into(), json!({"posted": posted}));
        player.insert("lobbies".into(), json!(Vec::from_iter(lobby.as_u64())));
        mailboxes.insert(id, json!({"read": mailbox["read"], "events": queue}));
    }
    (hub["players"], hub["guest_mutes"], hub["nodes"]) = (json!(players), json!({}), json!({}));
    let events = events.iter().map(|event| upgrade_event(event)).collect::<Result<Vec<_>>>()?;
    Ok(json!({"hub": hub, "events": events, "mailboxes": mailboxes}))
}

/// Version 1 kept an event as `/v1` sends it, which nests nothing.
fn upgrade_event(event: &str) -> Result<Object> {
    let mut event: Object = from_str(event)?;
    let flat = json!(event);
    event.extend([("player".into(), flat.clone()), ("introduction".into(), flat)]);
    Ok(event)
}
