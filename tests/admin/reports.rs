//! Moderating after the fact.

use crate::gamer::*;
use crate::server::*;

#[test]
fn a_report_reaches_moderators_with_the_chat_and_they_ban_somebody_who_has_left() {
    let server = Server::behind_a_proxy("");
    let (_, moderator, viewer) = (
        server.person("Oz", "owner"),
        server.person("Mo", "moderator"),
        server.person("Val", "viewer"),
    );
    let (victim, mut troll) =
        (Gamer::join(&server, "Ada"), Gamer::join_from(&server, "203.0.113.66", "Nice"));
    troll.rename("Ünkind");
    troll.say("<b>you stink</b>");
    victim.hears("you stink");
    drop(troll);

    victim.say("!report");
    victim.hears("Say who and what");
    victim.say("!report he keeps at it");
    victim.hears("gone to the moderators");

    let report = eventually(|| moderator.get("/reports")["reports"].get(0).cloned());
    assert_eq!((&report["reporter"], &report["text"]), (&"Ada".into(), &"he keeps at it".into()));
    let last = report["chat"].as_array().unwrap().last().unwrap();
    assert!(
        last["author"] == "Nice"
            && last["text"].as_str().unwrap().ends_with("Ünkind : <b>you stink</b>"),
        "{last}"
    );
    assert_eq!([&moderator, &viewer].map(|it| it.get("/overview")["open_reports"].take()), [1, 0]);
    assert!(!viewer.frame("default").to_string().contains("keeps at it"));

    let visit = moderator.get("/visits?search=%C3%BCNKIND")["visits"][0].take();
    let ban = moderator.ok("POST", &format!("/visits/{}/ban", visit["id"]), json!({"seconds": 60}));
    assert_eq!((&ban["subject"], &ban["name"]), (&"203.0.113.66".into(), &"Ünkind".into()));
    moderator.ok("PATCH", &format!("/reports/{}", report["id"]), json!({"closed": true}));
    assert_eq!(moderator.get("/reports")["reports"][0]["closed_by"], "Mo");
}

#[test]
fn an_address_cannot_flood_the_moderators_by_reconnecting() {
    let server = Server::start();
    for answer in ["gone to the moderators"; 5].into_iter().chain(["too many reports"]) {
        let gamer = Gamer::join(&server, "Eve");
        gamer.say("!report everybody");
        gamer.hears(answer);
    }
}

#[tokio::test]
async fn visits_go_with_their_addresses_and_reports_after_ninety_days() {
    let folder = tempfile::tempdir().unwrap();
    let store = store::Store::open(folder.path(), None).await.unwrap();
    let (name, address) = ("Ada".to_owned(), "203.0.113.1".to_owned());
    let visit = store::visits::Visit {
        id: 0,
        at: 100,
        session: "default".into(),
        name,
        profile_id: Some(9),
        address,
    };
    store.add_visits(&[visit]).await.unwrap();
    store
        .add_report(&store::reports::Report { at: 100, ..Default::default() }, "receipt")
        .await
        .unwrap();

    for (now, addresses_before, left) in
        [(200, 100, (1, 1)), (200, 101, (0, 1)), (101 + 90 * 86_400, 101, (0, 0))]
    {
        store.expire(now, addresses_before).await.unwrap();
        assert_eq!(
            (store.visits("", None, 9).await.unwrap().len(), store.open_reports().await.unwrap()),
            left
        );
    }
}
