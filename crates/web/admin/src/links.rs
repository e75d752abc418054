//! One-time links, through which every password is first chosen.

use bv2_control::now;
use store::{Account, Credential, CredentialKind, Role, Store, secrets};

const LIFETIME_SECONDS: i64 = 24 * 3600;

/// While there is no account: a path at which to create the owner. Earlier ones stop working.
pub async fn first_owner_link(store: &Store) -> Result<Option<String>, store::Error> {
    if store.accounts().await?.is_empty() {
        revoke_links(store, None).await?;
    }
    another_owner_link(store).await
}

/// The same, but the links that other nodes have printed go on working.
pub async fn another_owner_link(store: &Store) -> Result<Option<String>, store::Error> {
    if !store.accounts().await?.is_empty() {
        return Ok(None);
    }
    link(store, None).await.map(Some)
}

/// A path at which to choose a new password for `account`. Earlier ones stop working.
pub async fn password_link(store: &Store, account: &Account) -> Result<String, store::Error> {
    revoke_links(store, Some(account)).await?;
    link(store, Some(account)).await
}

async fn revoke_links(store: &Store, account: Option<&Account>) -> Result<(), store::Error> {
    for earlier in
        store.credentials(CredentialKind::Link, account.map(|account| &*account.id)).await?
    {
        store.delete_credential(&earlier.id).await?;
    }
    Ok(())
}

async fn link(store: &Store, account: Option<&Account>) -> Result<String, store::Error> {
    let (secret, _) =
        issue(store, CredentialKind::Link, account, "", Role::Owner, Some(LIFETIME_SECONDS))
            .await?;
    // After the `#` it reaches no proxy's log and no Referer.
    Ok(format!("/admin#/{}/{secret}", if account.is_some() { "password" } else { "welcome" }))
}

/// Makes a secret, and stores only its digest.
pub(crate) async fn issue(
    store: &Store,
    kind: CredentialKind,
    account: Option<&Account>,
    label: &str,
    role: Role,
    seconds: Option<i64>,
) -> Result<(String, Credential), store::Error> {
    let secret = secrets::new_secret();
    let credential = Credential {
        id: secrets::new_id(),
        kind,
        digest: secrets::digest(&secret),
        account_id: account.map(|account| account.id.clone()),
        label: label.into(),
        role,
        created_at: now(),
        expires_at: seconds.map(|seconds| now() + seconds),
        last_used_at: None,
    };
    store.add_credential(&credential).await?;
    Ok((secret, credential))
}
