//! Accounts and their credentials.

use store::CredentialKind::{Link, Login, Token};
use store::{Account, Credential, CredentialKind, Error, Role, Store, WayIn};

use crate::fixtures::Database;

on_both!(
    names_and_addresses_are_unique_in_any_case,
    an_owner_remains_however_two_race,
    a_credential_works_for_its_kind_until_it_expires,
    a_new_password_ends_logins_and_links_but_not_tokens,
    a_reset_link_works_once,
    only_one_first_owner_is_made,
);

const EXPIRY: i64 = 100;
const NEW_PASSWORD: WayIn = WayIn::PasswordHash("new hash");

fn account(name: &str, role: Role) -> Account {
    Account {
        id: name.into(),
        name: name.into(),
        role,
        password_hash: Some("old hash".into()),
        email: None,
        created_at: 1,
    }
}

/// Its name serves as id and digest.
async fn grant(store: &Store, name: &str, kind: CredentialKind, owner: Option<&str>) -> Credential {
    let credential = Credential {
        id: name.into(),
        digest: name.into(),
        account_id: owner.map(Into::into),
        label: "laptop".into(),
        role: Role::Moderator,
        created_at: 1,
        expires_at: (kind != Token).then_some(EXPIRY),
        last_used_at: None,
    };
    store.add_credential(kind, &credential).await.unwrap();
    credential
}

async fn with_ada_and_bo(database: &Database) -> Store {
    let store = database.open().await;
    store.add_account(&account("ada", Role::Owner), |_| false).await.unwrap();
    store.add_account(&account("bo", Role::Viewer), |_| false).await.unwrap();
    store
}

async fn names_and_addresses_are_unique_in_any_case(database: Database) {
    let store = with_ada_and_bo(&database).await;
    store.update_account("ada", Role::Owner, Some("Ada@example.org")).await.unwrap();
    let ada = store.account("ada").await.unwrap().unwrap();
    assert_eq!(ada.email.as_deref(), Some("Ada@example.org"));
    let unbound = store::Identity { issuer: "https://id.example", subject: "7" };
    assert_eq!(store.account_of(unbound, Some("ada@EXAMPLE.org")).await.unwrap().unwrap(), ada);
    assert!(!format!("{ada:?}").contains("hash"));

    let namesake = store.add_account(&account("Ada", Role::Viewer), |_| false).await;
    assert!(matches!(namesake, Err(Error::Duplicate)));
    let same_address = store.update_account("bo", Role::Viewer, Some("ada@example.org")).await;
    assert!(matches!(same_address, Err(Error::Duplicate)));
    assert!(matches!(store.update_account("cy", Role::Owner, None).await, Err(Error::NotFound)));

    store.add_account(&account("é", Role::Viewer), |_| false).await.unwrap();
    let namesake = store.add_account(&account("É", Role::Viewer), |name| name == "é").await;
    assert!(matches!(namesake, Err(Error::Duplicate)));
    let accounts = store.accounts().await.unwrap();
    assert!(accounts.iter().map(|account| &account.name).eq(["ada", "bo", "é"]));
}

async fn an_owner_remains_however_two_race(database: Database) {
    let (store, other_node) = (database.open().await, database.open().await);
    let mut owner = "founder".to_owned();
    store.add_account(&account(&owner, Role::Owner), |_| false).await.unwrap();
    for round in 0..20 {
        let rival = format!("rival {round}");
        store.add_account(&account(&rival, Role::Owner), |_| false).await.unwrap();

        let demotion = store.update_account(&owner, Role::Viewer, None);
        match tokio::join!(demotion, other_node.delete_account(&rival)) {
            (Ok(()), Err(Error::LastOwner)) => owner = rival,
            (Err(Error::LastOwner), Ok(())) => {}
            outcome => panic!("{outcome:?}"),
        }

        assert_eq!(store.account(&owner).await.unwrap().unwrap().role, Role::Owner);
    }
}

async fn a_credential_works_for_its_kind_until_it_expires(database: Database) {
    let store = with_ada_and_bo(&database).await;
    let login = grant(&store, "login", Login, Some("bo")).await;
    let token = grant(&store, "token", Token, None).await;
    store.touch_credential("login", 7).await.unwrap();

    let used = Credential { last_used_at: Some(7), ..login };
    let found = store.credential(Login, "login", EXPIRY - 1).await.unwrap();
    assert_eq!(found, Some((used.clone(), Some(account("bo", Role::Viewer)))));
    assert_eq!(store.credential(Login, "login", EXPIRY).await.unwrap(), None);
    assert_eq!(store.credential(Token, "login", 0).await.unwrap(), None);
    assert_eq!(store.credentials(Login, None).await.unwrap(), [used]);
    assert_eq!(store.credentials(Login, Some("ada")).await.unwrap(), []);

    store.expire(EXPIRY, 0).await.unwrap();
    assert_eq!(store.credentials(Login, None).await.unwrap(), []);
    assert_eq!(
        store.credential(Token, "token", EXPIRY).await.unwrap(),
        Some((token.clone(), None))
    );
    store.delete_credential("token").await.unwrap();
    assert_eq!(store.credential(Token, "token", 0).await.unwrap(), None);

    let orphan = Credential { account_id: Some("nobody".into()), ..token };
    assert!(matches!(store.add_credential(Token, &orphan).await, Err(Error::NotFound)));
}

async fn a_new_password_ends_logins_and_links_but_not_tokens(database: Database) {
    let store = with_ada_and_bo(&database).await;
    let adas_login = grant(&store, "ada's", Login, Some("ada")).await;
    grant(&store, "login", Login, Some("bo")).await;
    grant(&store, "link", Link, Some("bo")).await;
    let token = grant(&store, "token", Token, Some("bo")).await;

    store.set_password("bo", "new hash").await.unwrap();

    assert_eq!(store.credentials(Login, None).await.unwrap(), [adas_login]);
    assert_eq!(store.credentials(Link, None).await.unwrap(), []);
    assert_eq!(store.credentials(Token, Some("bo")).await.unwrap(), [token]);

    store.delete_account("bo").await.unwrap();
    assert_eq!(store.credentials(Token, None).await.unwrap(), []);
    assert!(matches!(store.set_password("bo", "hash").await, Err(Error::NotFound)));
}

async fn a_reset_link_works_once(database: Database) {
    let store = with_ada_and_bo(&database).await;
    grant(&store, "reset", Link, Some("bo")).await;
    grant(&store, "too late to be first", Link, None).await;
    grant(&store, "login", Login, Some("bo")).await;
    let unused = account("unused", Role::Owner);
    let redeem = |link, now| store.redeem_link(link, now, NEW_PASSWORD, Some(&unused));

    for (link, now) in [("reset", EXPIRY), ("login", 0), ("too late to be first", 0)] {
        assert!(matches!(redeem(link, now).await, Err(Error::NotFound)), "{link}");
    }
    let bo = redeem("reset", 0).await.unwrap();

    assert_eq!((&*bo.name, bo.password_hash.as_deref()), ("bo", Some("new hash")));
    assert_eq!(store.credentials(Login, None).await.unwrap(), []);
    assert!(matches!(redeem("reset", 0).await, Err(Error::NotFound)));
}

async fn only_one_first_owner_is_made(database: Database) {
    let store = database.open().await;
    let mut visitors = tokio::task::JoinSet::new();
    for link in ["a", "b", "c"] {
        grant(&store, link, Link, None).await;
    }
    for (link, name) in [("a", "ada"), ("a", "bo"), ("b", "cy")] {
        let (store, owner) = (store.clone(), account(name, Role::Owner));
        visitors.spawn(async move { store.redeem_link(link, 0, NEW_PASSWORD, Some(&owner)).await });
    }

    let owners: Vec<_> = visitors.join_all().await.into_iter().flatten().collect();

    assert_eq!(owners.len(), 1);
    assert_eq!(owners[0].password_hash.as_deref(), Some("new hash"));
    assert_eq!(store.accounts().await.unwrap(), owners);
    assert_eq!(store.credentials(Link, None).await.unwrap(), []);
}
