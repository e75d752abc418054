//! What the service offers to a wire that holds connections.

use std::net::IpAddr;
use std::sync::Arc;

use lobby_core::Kind;
use lobby_core::api::{Credentials, SignIn, SignInRequest, SignedIn};
use lobby_core::event::Event;
use lobby_service::{
    Config, Connection, FollowerChange, Node, Peer, PlayerHandle, Result, Service,
};
use parking_lot::Mutex;
use serde_json::json;

const PEER: Peer = Peer {
    address: IpAddr::V4(std::net::Ipv4Addr::LOCALHOST),
    neighbourhood: None,
    confidential: true,
};

#[derive(Clone, Default)]
struct Switches(Arc<Mutex<&'static str>>);

impl Node for Switches {
    fn ban_reason(&self, _: IpAddr) -> Option<String> {
        (*self.0.lock() == "banned").then(|| "spam".into())
    }

    fn is_draining(&self) -> bool {
        *self.0.lock() == "draining"
    }

    fn is_cut_off(&self) -> bool {
        *self.0.lock() == "cut off"
    }
}

struct Lobby {
    service: Arc<Service>,
    node: Switches,
    _folder: tempfile::TempDir,
}

impl Lobby {
    async fn start() -> Self {
        let (folder, node) = (tempfile::tempdir().unwrap(), Switches::default());
        let config = Config {
            titles: vec![lobby_thug::title()],
            bind: Some(PEER.address),
            public_host: None,
            nat_port: 0,
            relay_ports: 0..=0,
            encode_packet: lobby_thug::encode,
        };
        let store = store::Store::open(folder.path(), None).await.unwrap();
        let service = Service::start(config, store, Box::new(node.clone())).await.unwrap();
        Self { service, node, _folder: folder }
    }

    async fn sign_in(&self, name: &str, login: Option<&str>) -> Result<(PlayerHandle, SignedIn)> {
        let (login, password) = (login.map(String::from), login.map(|_| "secret".to_owned()));
        if let Some((login, password)) = login.clone().zip(password.clone()) {
            self.service.create_profile(PEER, Credentials { login, password }).await?;
        }
        let sign_in = SignIn { title: "thug".into(), name: name.into(), login, password };
        self.service.sign_in(PEER, "localhost", SignInRequest { sign_in, device_key: None }).await
    }
}

async fn next(connection: &mut Connection) -> Result<Vec<Event>> {
    connection.next_events(|new| new.letters.map(|it| it.event.clone()).collect()).await
}

#[track_caller]
fn refusal<T: std::fmt::Debug>(outcome: Result<T>) -> (Kind, &'static str) {
    let refusal = outcome.unwrap_err().0;
    (refusal.kind, refusal.code)
}

#[tokio::test]
async fn a_connection_is_pushed_each_event_once_and_its_end_signs_the_player_out() {
    let lobby = Lobby::start().await;
    let (ada, _) = lobby.sign_in("Ada", None).await.unwrap();
    let (bob, SignedIn { player_id: id, .. }) = lobby.sign_in("Bob", None).await.unwrap();
    let (mut adas, bobs) = (ada.hold().await.unwrap(), bob.hold().await.unwrap());
    bob.enter_lobby(439, true).await.unwrap();
    for room in [439, 1] {
        ada.enter_lobby(room, true).await.unwrap();
    }

    let (heard, said) = tokio::join!(biased; next(&mut adas), bob.chat(Some(439), "hi".into()));
    said.unwrap();
    let line = Event::Chat { lobby: 439, player_id: id, name: "Bob".into(), text: "hi".into() };
    assert_eq!(heard.unwrap(), [line]);

    drop(bobs);
    assert_eq!(
        next(&mut adas).await.unwrap(),
        [Event::PlayerLeft { lobby: 439, id, name: "Bob".into() }]
    );

    let kick = lobby.service.titles()[0].kick(1, "enough");
    let (heard, _) = tokio::join!(biased; next(&mut adas), kick);
    assert_eq!(refusal(heard), (Kind::SignedOut, "kicked"));
}

#[tokio::test]
async fn a_private_message_reaches_one_player_and_yields_to_a_block_and_a_mute() {
    let lobby = Lobby::start().await;
    let (ada, adas) = lobby.sign_in("Ada", Some("ada")).await.unwrap();
    let (bob, bobs) = lobby.sign_in("Bob", Some("bob")).await.unwrap();
    let (gus, _) = lobby.sign_in("Gus", None).await.unwrap();
    let mut connection = bob.hold().await.unwrap();
    let title = &lobby.service.titles()[0];

    ada.whisper(bobs.player_id, "psst \\".into()).await.unwrap();
    let (name, text) = ("Ada".into(), "psst ?".into());
    let message = Event::PrivateMessage { player_id: adas.player_id, name, text };
    assert_eq!(next(&mut connection).await.unwrap(), [message]);
    assert_eq!(gus.read_events(0, Default::default(), |new| new.next).await.unwrap(), 0);
    assert_eq!(title.hub().recent_chat().count(), 0);

    assert_eq!(refusal(ada.whisper(99, "psst".into()).await).1, "no_such_player");
    bob.change_follower(adas.profile_id.unwrap(), FollowerChange::Block).await.unwrap();
    assert_eq!(refusal(ada.whisper(bobs.player_id, "psst".into()).await).1, "blocked");
    title.mute(3, store::FOR_EVER).await.unwrap();
    assert_eq!(refusal(gus.whisper(bobs.player_id, "psst".into()).await).1, "muted");
}

#[tokio::test]
async fn an_address_ban_drops_guests_and_spares_profiles() {
    let lobby = Lobby::start().await;
    let (ada, _) = lobby.sign_in("Ada", Some("ada")).await.unwrap();
    let (gus, _) = lobby.sign_in("Gus", None).await.unwrap();
    ada.enter_lobby(1, false).await.unwrap();

    *lobby.node.0.lock() = "banned";
    lobby.service.enforce_ban(|address| address == PEER.address).await;

    assert_eq!(ada.games().await.unwrap(), []);
    assert_eq!(refusal(gus.lobbies().await), (Kind::SignedOut, "banned"));
    assert_eq!(refusal(lobby.sign_in("Gus", None).await), (Kind::Forbidden, "banned"));
}

#[tokio::test]
async fn a_draining_node_takes_no_newcomers_and_one_that_is_cut_off_takes_nobody() {
    let lobby = Lobby::start().await;
    let (_, SignedIn { token, .. }) = lobby.sign_in("Ada", None).await.unwrap();

    *lobby.node.0.lock() = "draining";
    let ada = lobby.service.authenticate(&token).await.unwrap();
    ada.enter_lobby(1, false).await.unwrap();
    assert_eq!(refusal(ada.join_game(1, Default::default()).await).0, Kind::Draining);
    assert_eq!(refusal(lobby.sign_in("Bob", None).await).0, Kind::Draining);

    *lobby.node.0.lock() = "cut off";
    assert_eq!(refusal(lobby.service.authenticate(&token).await).0, Kind::CutOff);
    assert_eq!(refusal(lobby.sign_in("Bob", None).await).0, Kind::CutOff);
}

#[tokio::test]
async fn a_handle_does_not_pass_to_the_player_who_gets_its_id_in_a_hub_that_began_anew() {
    let lobby = Lobby::start().await;
    let (ada, adas) = lobby.sign_in("Ada", None).await.unwrap();
    let mut connection = ada.hold().await.unwrap();
    lobby.service.titles()[0].hub().restore(&[]).unwrap();
    let (bob, bobs) = lobby.sign_in("Bob", None).await.unwrap();
    bob.enter_lobby(1, false).await.unwrap();
    bob.chat(None, "private".into()).await.unwrap();
    assert_eq!(adas.player_id, bobs.player_id);

    assert_eq!(refusal(next(&mut connection).await).0, Kind::SignedOut);
    assert_eq!(refusal(ada.chat(None, "I am Bob".into()).await).0, Kind::SignedOut);
    drop(connection);
    tokio::task::yield_now().await;
    assert!(bob.lobbies().await.is_ok());
}

#[tokio::test]
async fn a_handle_does_not_read_anothers_events_once_a_repair_has_changed_its_id() {
    let lobby = Lobby::start().await;
    let (ada, adas) = lobby.sign_in("Ada", None).await.unwrap();
    let (_, bobs) = lobby.sign_in("Bob", None).await.unwrap();
    let mut connection = ada.hold().await.unwrap();
    {
        let mut hub = lobby.service.titles()[0].hub();
        hub.tell(adas.player_id, Event::Resync);
        let players = json!(*hub)["players"].take();
        let [hers, his] =
            [adas, bobs].map(|it| players[it.player_id.to_string()]["token"].to_string());
        let snapshot = String::from_utf8(hub.snapshot()).unwrap();
        let swapped = snapshot.replace(&hers, "HIS").replace(&his, &hers).replace("HIS", &his);
        hub.restore(swapped.as_bytes()).unwrap();
    }

    assert_eq!(refusal(next(&mut connection).await).0, Kind::SignedOut);
}
