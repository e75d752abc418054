//! The profiles of unpatched games, and the key of their passwords.

use std::fs;

use store::backup::{back_up, restore};
use store::*;

use crate::fixtures::{AWKWARD, Database, message, write};

on_both!(
    an_account_lasts_from_its_first_profile_to_its_last,
    a_taken_name_makes_nothing,
    messages_wait_in_order_up_to_their_limits,
    changes_to_a_record_take_turns_and_each_has_a_later_time,
);

const SHARED: Directory = Directory { partner: 0, namespace: 1 };

async fn ada(store: &Store) -> GameProfile {
    let names = ["Ada@Example.org", "Ada", "Ada900"];
    let id =
        store.create_game_profile(SHARED, GameOwner::New(b"\0sealed"), names, 1).await.unwrap();
    store.game_profiles(SHARED, GameLookup::Id(id), 1).await.unwrap().remove(0)
}

async fn ids(store: &Store, directory: Directory, lookup: GameLookup<'_>) -> Vec<u32> {
    store.game_profiles(directory, lookup, 9).await.unwrap().iter().map(|it| it.id).collect()
}

async fn an_account_lasts_from_its_first_profile_to_its_last(database: Database) {
    let store = database.open().await;
    let web = store.create_profile("ada@example.org", "hash", 1).await.unwrap();
    let first = ada(&store).await;
    let names = [&*first.email, "Second", ""];
    let second = store
        .create_game_profile(SHARED, GameOwner::Account(first.account), names, 1)
        .await
        .unwrap();

    assert_eq!((&*first.email, &*first.sealed_password), ("ada@example.org", &b"\0sealed"[..]));
    assert_eq!(store.profile_by_login("ada@example.org").await.unwrap().unwrap().id, web);
    assert_eq!(store.profiles_known_as("ADA@example.org").await.unwrap().len(), 3);
    assert_eq!(ids(&store, SHARED, GameLookup::Email("ADA@example.org")).await, [first.id, second]);
    assert_eq!(ids(&store, SHARED, GameLookup::UniqueNick("ada900")).await, [first.id]);
    for elsewhere in [Directory { partner: 1, ..SHARED }, Directory { namespace: 2, ..SHARED }] {
        assert_eq!(ids(&store, elsewhere, GameLookup::UniqueNick("ada900")).await, [0; 0]);
    }

    for (id, is_left) in [(first.id, true), (second, false)] {
        store.delete_profile(id).await.unwrap();
        assert_eq!(store.has_game_accounts().await.unwrap(), is_left);
    }
    assert!(ada(&store).await.id > second);
}

async fn a_taken_name_makes_nothing(database: Database) {
    let store = database.open().await;
    let first = ada(&store).await;
    for (owner, names) in [
        (GameOwner::New(b"x"), ["ada@example.org", "Other", ""]),
        (GameOwner::New(b"x"), ["bob@example.org", "Bob", "ADA900"]),
        (GameOwner::Account(first.account), ["ada@example.org", "ADA", ""]),
    ] {
        assert!(matches!(
            store.create_game_profile(SHARED, owner, names, 1).await,
            Err(Error::Duplicate)
        ));
    }
    assert_eq!(store.profiles_known_as("bob@example.org").await.unwrap(), []);
    assert_eq!(ids(&store, SHARED, GameLookup::Email("ada@example.org")).await, [first.id]);
}

async fn messages_wait_in_order_up_to_their_limits(database: Database) {
    let store = database.open().await;
    for login in ["a", "b", "c"] {
        store.create_profile(login, "hash", 1).await.unwrap();
    }
    let mut added = Vec::new();
    for from in [2, 2, 2, 3, 3] {
        added.push(store.add_message(&message(from, 1), 3, 2).await.unwrap());
    }
    assert_eq!(added, [true, true, false, true, false]);

    let waiting = store.messages_for(1, "karts").await.unwrap();
    store.delete_messages(1, "karts", waiting[0].0).await.unwrap();
    assert_eq!(store.messages_of(1).await.unwrap(), [message(2, 1), message(3, 1)]);
    store.block_profile(1, 2).await.unwrap();
    store.request_homie(&message(3, 1)).await.unwrap();
    assert_eq!(store.messages_of(1).await.unwrap(), [message(3, 1)]);
    assert_eq!(store.homie_requests_of(1).await.unwrap(), [message(3, 1)]);
}

async fn changes_to_a_record_take_turns_and_each_has_a_later_time(database: Database) {
    let store = database.open().await;
    let key = RecordKey {
        profile: ada(&store).await.id,
        game: AWKWARD.into(),
        is_public: true,
        slot: -1,
    };
    let append =
        || store.change_game_record(&key, 100, |data, _| Ok::<_, Error>([data, vec![0]].concat()));

    let (first, second, third) = tokio::join!(append(), append(), append());
    let another = RecordKey { slot: 0, ..key.clone() };
    let refused = store.change_game_record(&another, 100, |_, others| {
        Err(if others == [1, 1] { Error::Stale } else { Error::Timeout })
    });

    assert_eq!(first.unwrap() + second.unwrap() + third.unwrap(), 100 + 101 + 102);
    assert!(matches!(refused.await, Err(Error::Stale)));
    let record = GameRecord { data: vec![0; 3], changed_at: 102 };
    assert_eq!(store.game_records(key.profile).await.unwrap(), [(key, record)]);
}

#[test]
fn a_secret_opens_only_under_its_key_and_for_its_owner() {
    let folder = Database::sqlite();
    let [ours, theirs] =
        ["ours", "theirs"].map(|name| Keyring::open(&folder.beside(name)).unwrap());
    assert_eq!(ours.seal(b"ollie", "ada"), None);
    [&ours, &theirs].iter().for_each(|keys| keys.make_first().unwrap());

    let sealed = ours.seal(b"ollie", "ada").unwrap();
    assert_ne!(ours.seal(b"ollie", "ada").unwrap(), sealed);
    assert_eq!([ours.unseal(&sealed, "bob"), theirs.unseal(&sealed, "ada")], [None, None]);

    (0..2).for_each(|_| theirs.learn(&ours.lines()[0]).unwrap());
    let reopened = Keyring::open(theirs.path()).unwrap();
    assert_eq!(
        (reopened.lines().len(), reopened.unseal(&sealed, "ada").unwrap()),
        (2, b"ollie".into())
    );
}

#[test]
fn a_key_file_is_read_as_editors_save_it_or_refused_by_its_line() {
    let (folder, key) = (Database::sqlite(), "0a".repeat(32));
    let read = |text: String| {
        write(folder.beside("keys"), text);
        Keyring::open(&folder.beside("keys")).map(|keys| keys.lines()).map_err(|it| it.to_string())
    };
    assert_eq!(
        read(format!("\u{feff}\r\n  {} \r\n\r\n", key.to_uppercase())),
        Ok(vec![key.clone()])
    );
    assert!(read(format!("{key}\n{}\n", &key[1..])).unwrap_err().contains("line 2 is no key"));
}

#[tokio::test]
async fn a_backup_holds_the_key_and_a_restore_moves_the_one_before_aside() {
    let [saved, other] = [(); 2].map(|()| Database::sqlite());
    for (database, key) in [(&saved, "saved"), (&other, "other")] {
        database.open().await.close().await.unwrap();
        write(database.folder().join(KEY_FILE), key);
    }
    back_up(&saved.folder(), Vec::new(), &saved.beside("backup")).await.unwrap();

    let restored = restore(fs::File::open(saved.beside("backup")).unwrap(), &other.folder(), true)
        .await
        .unwrap();

    let keys = [other.folder(), restored.moved_aside.unwrap()]
        .map(|it| fs::read(it.join(KEY_FILE)).unwrap());
    assert_eq!(keys, [b"saved", b"other"]);
}
