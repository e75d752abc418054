//! What the service offers to a wire that holds connections.

use std::future::poll_fn;
use std::net::IpAddr;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use lobby_core::Kind;
use lobby_core::api::{Credentials, SignIn, SignInRequest, SignedIn};
use lobby_core::event::Event;
use lobby_core::hub::{Chatter, Mail};
use lobby_core::ratings::MonthlyBest;
use lobby_core::room::{Act, Audience, Charter, Handle, Manner, Place};
use lobby_service::{
    Config, Connection, Directory, FollowerChange, GameAccounts, GameLogin, Keyring, Node, Peer,
    PlayerHandle, Proven, Result, Service,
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
    accounts: GameAccounts,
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
        let keys = Keyring::open(&folder.path().join("keys")).unwrap();
        let accounts = GameAccounts::new(Arc::clone(&service), keys.into());
        Self { service, accounts, node, _folder: folder }
    }

    async fn register(&self, name: &str) -> Proven {
        let (directory, email) = (Directory::default(), format!("{name}@example.org"));
        self.accounts.register(PEER, directory, [&email, name, ""], b"secret").await.unwrap();
        self.accounts.prove(PEER, directory, GameLogin::Email(&email), |_| true).await.unwrap()
    }

    async fn chatter(&self, nick: &str, proven: Option<&Proven>) -> Connection {
        let chatter = Chatter { nick: nick.into(), ..Chatter::default() };
        self.accounts.sign_in_chatter(PEER, "thug", (nick, chatter), proven, 0).await.unwrap()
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
    let events = |mail: Mail, _: &_| Vec::from_iter(mail.iter().map(|it| it.event.clone()));
    poll_fn(|task| match connection.read(Some(task.waker()), events) {
        Ok(events) if events.is_empty() => Poll::Pending,
        read => Poll::Ready(read),
    })
    .await
}

fn entry(lobby: u32) -> Act {
    Act::Enter { place: Place::Lobby(lobby), password: String::new(), charter: Charter::default() }
}

fn speech(to: Audience, text: &str) -> Act {
    Act::Say { to, manner: Manner::Speech, text: text.into() }
}

#[track_caller]
fn refusal<T: std::fmt::Debug>(outcome: Result<T>) -> (Kind, &'static str) {
    let refusal = outcome.unwrap_err().0;
    (refusal.kind, refusal.code)
}

#[tokio::test]
async fn a_connection_is_pushed_each_event_once_and_its_end_signs_the_player_out() {
    let lobby = Lobby::start().await;
    let (mut adas, bobs) = (lobby.chatter("Ada", None).await, lobby.chatter("Bob", None).await);
    bobs.player.act(entry(439)).await.unwrap();
    adas.player.act(entry(439)).await.unwrap();
    next(&mut adas).await.unwrap();

    let by = Handle { id: bobs.player.id(), nick: "Bob".into(), profile: None };
    let act = speech(Audience::Room(Place::Lobby(439)), "hi");
    let (heard, said) = tokio::join!(biased; next(&mut adas), bobs.player.act(act.clone()));
    said.unwrap();
    assert_eq!(heard.unwrap(), [Event::Acted { by: by.clone(), act }]);
    assert_eq!(lobby.service.open_connections(), 2);

    drop(bobs);
    assert_eq!(
        next(&mut adas).await.unwrap(),
        [Event::Acted { by, act: Act::Quit { why: String::new() } }]
    );
    assert_eq!(lobby.service.open_connections(), 1);

    let kick = lobby.service.titles()[0].kick(1, "enough");
    let (heard, _) = tokio::join!(biased; next(&mut adas), kick);
    assert_eq!(refusal(heard), (Kind::SignedOut, "kicked"));
}

#[tokio::test]
async fn a_ported_player_sees_a_renamed_chatter_come_back_with_their_rating() {
    let lobby = Lobby::start().await;
    let proven = lobby.register("Ada").await;
    let ada = lobby.chatter("Ada", Some(&proven)).await;
    let (bob, _) = lobby.sign_in("Bob", None).await.unwrap();
    ada.player.act(entry(439)).await.unwrap();
    bob.enter_lobby(439).await.unwrap();
    let (profile, name, level) = (proven.profile.id, "Ada".into(), "load_nj".into());
    let best = MonthlyBest { profile, name, level, month: 0, games: 1, points: [100, 100] };
    lobby.service.titles()[0].hub().ratings.add(best);

    ada.player.act(Act::Rename { nick: "Ace".into(), name: "Ace".into() }).await.unwrap();

    let last = bob.read_events(0, Duration::ZERO, |it| it.letters.last().unwrap().event.clone());
    let Event::PlayerJoined { player } = last.await.unwrap() else { panic!("nobody has come") };
    assert_eq!((&*player.name, player.rating), ("Ace", 210));
}

#[tokio::test]
async fn a_private_message_reaches_one_player_and_yields_to_a_block_and_a_mute() {
    let lobby = Lobby::start().await;
    let (adas_profile, bobs_profile) = (lobby.register("Ada").await, lobby.register("Bob").await);
    let ada = lobby.chatter("Ada", Some(&adas_profile)).await;
    let mut bob = lobby.chatter("Bob", Some(&bobs_profile)).await;
    let (mut gus, title) = (lobby.chatter("Gus", None).await, &lobby.service.titles()[0]);
    let whisper = |to: &str, text| speech(Audience::Player(to.into()), text);

    ada.player.act(whisper("BOB", "psst \\")).await.unwrap();
    let by = title.hub().handle(ada.player.id()).unwrap();
    assert_eq!(next(&mut bob).await.unwrap(), [Event::Acted { by, act: whisper("Bob", "psst ?") }]);
    assert_eq!(gus.read(None, |mail, _| mail.len()).unwrap(), 0);
    assert_eq!(title.hub().recent_chat().count(), 0);

    assert_eq!(refusal(ada.player.act(whisper("Nobody", "psst")).await).1, "no_such_player");
    bob.player.change_follower(adas_profile.profile.id, FollowerChange::Block).await.unwrap();
    assert_eq!(refusal(ada.player.act(whisper("Bob", "psst")).await).1, "blocked");
    title.mute(gus.player.id(), store::FOR_EVER).await.unwrap();
    assert_eq!(refusal(gus.player.act(whisper("Bob", "psst")).await).1, "muted");
}

#[tokio::test]
async fn guesses_lock_out_their_address_but_neither_the_owner_nor_the_neighbours() {
    let lobby = Lobby::start().await;
    let profiles = [lobby.register("Ada").await, lobby.register("Bob").await].map(|it| it.profile);
    let [ada, bob] = profiles.each_ref().map(|it| GameLogin::Email(&it.email));
    let attempt = async |from: u8, login, is_right| {
        let address = [203, 0, 113, from].into();
        let peer = Peer { address, neighbourhood: Some(address), confidential: false };
        let proven = lobby.accounts.prove(peer, Directory::default(), login, |_| is_right);
        proven.await.map_or_else(|error| error.0.code, |_| "ok")
    };
    assert_eq!(attempt(200, ada, true).await, "ok");
    let from_a_host = GameLogin::Id(profiles[0].id);
    assert_eq!(attempt(201, from_a_host, true).await, "ok");

    for _ in 0..10 {
        assert_eq!(attempt(1, ada, false).await, "wrong_password");
    }
    assert_eq!(attempt(1, ada, true).await, "rate_limited");
    assert_eq!(attempt(1, bob, true).await, "ok");

    let mut judged = 10;
    for from in (2..40).flat_map(|from| [from; 5]) {
        judged += usize::from(attempt(from, ada, false).await == "wrong_password");
    }
    assert!((100..110).contains(&judged), "{judged} guesses from many addresses were judged");
    assert_eq!(attempt(200, ada, true).await, "ok");
}

#[tokio::test]
async fn an_address_ban_drops_guests_and_spares_profiles() {
    let lobby = Lobby::start().await;
    let (ada, _) = lobby.sign_in("Ada", Some("ada")).await.unwrap();
    let (gus, _) = lobby.sign_in("Gus", None).await.unwrap();
    ada.enter_lobby(1).await.unwrap();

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
    ada.enter_lobby(1).await.unwrap();
    assert_eq!(refusal(ada.join_game(1, Default::default()).await).0, Kind::Draining);
    assert_eq!(refusal(lobby.sign_in("Bob", None).await).0, Kind::Draining);

    *lobby.node.0.lock() = "cut off";
    assert_eq!(refusal(lobby.service.authenticate(&token).await).0, Kind::CutOff);
    assert_eq!(refusal(lobby.sign_in("Bob", None).await).0, Kind::CutOff);
}

#[tokio::test]
async fn a_handle_does_not_pass_to_the_player_who_gets_its_id_in_a_hub_that_began_anew() {
    let lobby = Lobby::start().await;
    let mut connection = lobby.chatter("Ada", None).await;
    let ada = connection.player.clone();
    lobby.service.titles()[0].hub().restore(&[]).unwrap();
    let (bob, bobs) = lobby.sign_in("Bob", None).await.unwrap();
    bob.enter_lobby(1).await.unwrap();
    bob.chat("private".into()).await.unwrap();
    assert_eq!(ada.id(), bobs.player_id);

    assert_eq!(refusal(next(&mut connection).await).0, Kind::SignedOut);
    assert_eq!(refusal(ada.chat("I am Bob".into()).await).0, Kind::SignedOut);
    drop(connection);
    tokio::task::yield_now().await;
    assert!(bob.lobbies().await.is_ok());
}

#[tokio::test]
async fn a_handle_does_not_read_anothers_events_once_a_repair_has_changed_its_id() {
    let lobby = Lobby::start().await;
    let mut connection = lobby.chatter("Ada", None).await;
    let ids = [connection.player.id(), lobby.sign_in("Bob", None).await.unwrap().1.player_id];
    {
        let mut hub = lobby.service.titles()[0].hub();
        hub.tell(ids[0], Event::Resync);
        let players = json!(*hub)["players"].take();
        let [hers, his] = ids.map(|it| players[it.to_string()]["token"].to_string());
        let snapshot = String::from_utf8(hub.snapshot()).unwrap();
        let swapped = snapshot.replace(&hers, "HIS").replace(&his, &hers).replace("HIS", &his);
        hub.restore(swapped.as_bytes()).unwrap();
    }

    assert_eq!(refusal(next(&mut connection).await).0, Kind::SignedOut);
}
