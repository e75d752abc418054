//! Operators' accounts. `tests/admin` of the program has the stories that pass through the API.

use identity::{Browser, Error, Operators};
use store::{Identity, Role, Store};

fn browser(device_key: Option<&str>) -> Browser {
    Browser { address: [192, 0, 2, 1].into(), device_key: device_key.map(Into::into) }
}

#[tokio::test]
async fn a_name_is_taken_in_every_spelling() {
    let folder = tempfile::tempdir().unwrap();
    let operators = Operators::new(Store::open(folder.path(), None).await.unwrap(), None);
    let account = operators.create_account(" é ", Role::Owner, "").await.unwrap();

    for name in ["É", "e\u{301}"] {
        let twin = operators.create_account(name, Role::Viewer, "").await;
        assert!(matches!(twin, Err(Error::Store(store::Error::Duplicate))), "{name}");
        assert_eq!(operators.account_named(name).await.unwrap().as_ref(), Some(&account));
    }
    assert_eq!(operators.account_named("e").await.unwrap(), None);
}

#[tokio::test]
async fn an_account_without_a_password_knows_its_browsers_until_it_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let operators = Operators::new(Store::open(folder.path(), None).await.unwrap(), None);
    let ada = operators.create_account("Ada", Role::Owner, "").await.unwrap();
    let bind = async |subject| {
        let link = operators.new_link(Some(&ada)).await.unwrap();
        let identity = Identity { issuer: "https://id.example", subject };
        operators.single_sign_on(identity, None, Some(&link)).await.unwrap();
        operators.sign_in(&ada).await.unwrap().device_key
    };
    let (thiefs, laptop) = (bind("thief").await, bind("ada").await);
    let phone = operators.sign_in(&ada).await.unwrap().device_key;

    // The thief is a stranger now, and uses up only the address's allowance.
    while operators.count_attempt(&browser(Some(&thiefs))).await.is_ok() {}

    assert!(matches!(operators.count_attempt(&browser(None)).await, Err(Error::TooMany(_))));
    for key in [laptop, phone] {
        operators.count_attempt(&browser(Some(&key))).await.unwrap();
    }
}
