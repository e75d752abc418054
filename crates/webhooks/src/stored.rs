//! The webhooks in the database, where they are one named value.

use store::Store;

use crate::{Delivery, Error, Result, Webhook};

pub(crate) const MAX_WEBHOOKS: usize = 20;
const KEY: &str = "webhooks";

pub(crate) async fn read(store: &Store) -> Result<Vec<Webhook>> {
    decode(store.value(KEY).await?)
}

pub(crate) async fn add(store: &Store, webhook: Webhook) -> Result<()> {
    change(store, |all| {
        if all.iter().any(|other| other.subscription.url == webhook.subscription.url) {
            return Err(Error::Duplicate);
        }
        if all.len() >= MAX_WEBHOOKS {
            return Err(Error::TooMany);
        }
        all.push(webhook);
        Ok(())
    })
    .await
}

pub(crate) async fn remove(store: &Store, id: &str) -> Result<Webhook> {
    change(store, |all| Ok(all.remove(position(all, id)?))).await
}

pub(crate) async fn note(store: &Store, id: &str, delivery: Delivery) -> Result<()> {
    change(store, |all| {
        let index = position(all, id)?;
        all[index].last_delivery = Some(delivery);
        Ok(())
    })
    .await
}

pub(crate) fn position(all: &[Webhook], id: &str) -> Result<usize> {
    all.iter().position(|webhook| webhook.id == id).ok_or(Error::NoSuchWebhook)
}

async fn change<T>(store: &Store, edit: impl FnOnce(&mut Vec<Webhook>) -> Result<T>) -> Result<T> {
    let edit = |old| {
        let mut all = decode(old)?;
        let outcome = edit(&mut all)?;
        Ok((serde_json::to_vec(&all).expect("a webhook is plain data"), outcome))
    };
    store.change_value(KEY, edit).await
}

fn decode(value: Option<Vec<u8>>) -> Result<Vec<Webhook>> {
    // The parser's own words may quote a URL.
    value.map_or(Ok(Vec::new()), |json| serde_json::from_slice(&json).or(Err(Error::Unreadable)))
}
