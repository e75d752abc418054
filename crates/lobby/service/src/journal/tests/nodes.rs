//! Several nodes on one journal, on a pretend clock. `REJOIN_SEED=N` repeats one run of each test.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use lobby_core::api::PlayerId;
use lobby_core::hub::{Activity, Chatter, Ending, Guise, Hub, NatPort, Newcomer, Profile};
use lobby_core::nat::Key;
use lobby_core::room::{Act, Audience, Charter, Manner, Place};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, from_value, json};
use tokio::sync::oneshot::Receiver;

use super::memory::MemoryJournal;
use crate::commands::*;
use crate::journal::news::hint;
use crate::journal::{Follower, Replica};

struct Node {
    replica: Arc<Replica>,
    follower: Follower<MemoryJournal>,
}

struct Cluster {
    journal: MemoryJournal,
    nodes: Vec<Node>,
    rng: Pcg64,
}

impl Node {
    async fn start(journal: &MemoryJournal, id: u64) -> Self {
        let hub = Arc::new(Hub::new(lobby_thug::title()).into());
        let replica = Replica::new(hub, id, Some(NatPort { host: None, port: id as u16 }));
        let rules = SetTitle { title: lobby_thug::title(), motd: "Hello.".into() };
        // A start gives up at the first lost query, and takes too many to succeed by luck.
        let loss = std::mem::take(&mut journal.database().loss);
        let follower = Follower::start(journal.clone(), replica.clone(), rules).await.unwrap();
        journal.database().loss = loss;
        Self { replica, follower }
    }

    fn send(&self, command: impl Into<AnyCommand>) -> Option<Receiver<AnyAnswer>> {
        self.replica.enqueue(command.into()).ok()
    }

    fn motd(&self) -> String {
        self.replica.hub.lock().motd.clone()
    }
}

impl Cluster {
    async fn start(seed: u64) -> Self {
        let (journal, mut nodes) = (MemoryJournal::new(seed), Vec::new());
        for id in 1..=3 {
            nodes.push(Node::start(&journal, id).await);
        }
        Self { journal, nodes, rng: Pcg64::seed_from_u64(!seed) }
    }

    /// Lets a second pass, in which each node has a round at the same time as the others.
    async fn second(&mut self) {
        self.journal.database().elapsed += Duration::from_secs(1);
        let rounds = self.nodes.drain(..).map(|mut node| {
            tokio::spawn(async move {
                node.follower.round(true).await;
                node
            })
        });
        for round in rounds.collect::<Vec<_>>() {
            self.nodes.push(round.await.unwrap());
        }
    }

    async fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.second().await;
        }
    }

    /// Has every node read to the end of the journal, and returns the state that all must then have.
    async fn agreed_state(&mut self) -> Value {
        self.journal.database().loss = 0.0;
        self.second().await;
        let mut states = Vec::new();
        for node in &mut self.nodes {
            node.replica.look_ahead();
            assert!(node.follower.round(false).await);
            states.push(json!(*node.replica.hub.lock()));
        }
        assert!(states.iter().all(|state| *state == states[0]), "the nodes differ");
        states.remove(0)
    }

    async fn sign_in(&mut self, node: usize, name: &str) -> PlayerId {
        let newcomer = Newcomer::guest(name, Key(self.rng.random()), Key(self.rng.random()));
        let answer = self.nodes[node].send(SignIn { newcomer }).unwrap();
        self.second().await;
        *answer.await.unwrap().unwrap().downcast().unwrap()
    }

    /// Has some player do something at some node. Refusals are expected.
    fn act(&mut self) {
        let (node, rng) = (self.nodes.choose(&mut self.rng).unwrap(), &mut self.rng);
        let mut hub = node.replica.hub.lock();
        let players = Vec::from_iter(BTreeSet::from_iter(hub.players().map(|(id, _)| id)));
        let [player, other] = [(); 2].map(|()| players.choose(rng).copied().unwrap_or(0));
        let (lobby, text) = (*[1, 439, 440].choose(rng).unwrap(), "hi".to_owned());
        match rng.random_range(0..12) {
            0 | 1 => {
                let id = rng.random_range(0..12);
                let profile = (id > 0).then(|| Profile { id, ..Profile::default() });
                let guest = Newcomer::guest("P", Key(rng.random()), Key(rng.random()));
                let nat_port = node.replica.work.lock().port.clone();
                let chatter =
                    Chatter { nick: format!("n{}", rng.random::<u8>()), ..Chatter::default() };
                let guises =
                    [None, Some(Guise::Chatter(chatter)), Some(Guise::Buddy(Activity::default()))];
                let guise = guises.choose(rng).unwrap().clone();
                node.send(SignIn { newcomer: Newcomer { profile, nat_port, guise, ..guest } })
            }
            2 | 3 if hub.player(player).is_ok_and(|it| it.chatter().is_some()) => {
                let place =
                    [Place::Lobby(lobby), Place::Room("#room".into())].choose(rng).unwrap().clone();
                let charter = Charter { is_ruled: true, is_secret: false, max_players: 8 };
                node.send(ActInChat {
                    player,
                    act: Act::Enter { place, password: text, charter },
                    rating: 0,
                })
            }
            2 | 3 => node.send(EnterLobby { player, lobby, rating: 0 }),
            4 => node.send(Chat { player, text }),
            5 => {
                let place =
                    hub.rooms_of(player).next().map_or(Place::Lobby(lobby), |it| it.place());
                let act = Act::Say { to: Audience::Room(place), manner: Manner::Speech, text };
                node.send(ActInChat { player, act, rating: 0 })
            }
            6 => node.send(AddHomie { player, homie: other % 12, name: text }),
            7 => {
                let report = json!({"name": "G", "mode": "m", "level": "l", "max_players": 4});
                node.send(ReportGame { host: player, report: from_value(report).unwrap() })
            }
            8 => node.send(Hold { player, node: node.replica.node }),
            9 => node.send(SignOut::of(player, Ending::Kicked, "out")),
            // Reading changes this node's mailboxes before the others hear of it.
            _ => {
                let after = hub.unread(player, 0).map_or(0, |unread| unread.next);
                let _ = hub.begin_wait(player, after);
                node.replica.note_reading(&hub, player, after);
                None
            }
        };
    }
}

fn for_each_seed(story: impl AsyncFn(Cluster) + std::panic::RefUnwindSafe) {
    let count = if std::env::var_os("REJOIN_FULL").is_some() { 100 } else { 5 };
    let one = std::env::var("REJOIN_SEED").map(|seed| seed.parse().unwrap());
    for seed in one.map_or(0..count, |seed| seed..seed + 1) {
        let outcome = std::panic::catch_unwind(|| {
            let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
            runtime.block_on(async { story(Cluster::start(seed).await).await });
        });
        outcome.unwrap_or_else(|_| panic!("REJOIN_SEED={seed}"));
    }
}

#[test]
fn nodes_agree_and_lose_nothing_acknowledged_through_lost_queries_stalls_and_restarts() {
    for_each_seed(async |mut cluster| {
        let (mut lines, mut stalled) = (Vec::new(), None);
        cluster.journal.database().loss = 0.03;
        for second in 0..330 {
            (0..4).for_each(|_| cluster.act());
            if second % 5 == 0 {
                let (node, text) =
                    (cluster.nodes.choose(&mut cluster.rng).unwrap(), second.to_string());
                lines.push((text.clone(), node.send(Say { lobby: 695, text })));
            }
            match second {
                // The journal forgets this node's place meanwhile.
                20 => stalled = cluster.nodes.pop(),
                250 => cluster.nodes.extend(stalled.take()),
                _ if cluster.rng.random_ratio(1, 60) => {
                    cluster.nodes[0] = Node::start(&cluster.journal, 10 + second).await;
                }
                _ => {}
            }
            cluster.second().await;
            if second % 10 == 0 {
                // A look at the end alone would miss a difference that a checkpoint has mended.
                cluster.agreed_state().await;
                cluster.journal.database().loss = 0.03;
            }
        }

        let state = cluster.agreed_state().await;
        let chat = state["recent_chat"].as_array().unwrap();
        assert!(cluster.journal.database().entries[0].0.position > 0, "nothing was forgotten");
        let mut acknowledged = 0;
        for (text, answer) in lines {
            let copies = chat.iter().filter(|line| line["text"] == text).count();
            let is_acknowledged = answer.is_some_and(|mut it| matches!(it.try_recv(), Ok(Ok(_))));
            assert!(copies == 1 || (copies == 0 && !is_acknowledged), "{text} came {copies} times");
            acknowledged += u32::from(is_acknowledged);
        }
        assert!(acknowledged > 30, "only {acknowledged} lines were acknowledged");
    });
}

#[test]
fn a_node_reads_chat_at_once_only_if_one_of_its_players_hears_it() {
    for_each_seed(async |mut cluster| {
        let mut players = Vec::new();
        for (name, lobby) in [("Ada", 1), ("Bob", 1), ("Cy", 439)] {
            let player = cluster.sign_in(0, name).await;
            cluster.nodes[0].send(EnterLobby { player, lobby, rating: 0 });
            players.push(player);
        }
        cluster.agreed_state().await;
        let (&[ada, bob, cy], [here, there, _]) = (&players[..], &mut cluster.nodes[..]) else {
            panic!("there are three of each")
        };
        let mut lines_there_after = async |reader, second_speaker| {
            there.replica.hub.lock().note_reader(reader);
            here.send(Chat { player: ada, text: "hi".into() });
            assert!(here.follower.round(false).await);
            let position = here.replica.applied.lock().position;
            there.replica.work.lock().news.note(position, &hint([Some(ada), second_speaker]));
            assert!(there.follower.round(false).await);
            there.replica.hub.lock().recent_chat().count()
        };

        assert_eq!(lines_there_after(cy, Some(ada)).await, 0, "Cy is in another lobby");
        assert_eq!(lines_there_after(cy, None).await, 2, "the entry has more than chat");
        assert_eq!(lines_there_after(cy, Some(ada)).await, 2);
        assert_eq!(lines_there_after(bob, Some(ada)).await, 4, "Bob hears Ada");
    });
}

#[test]
fn nodes_that_differ_agree_again_after_the_next_checkpoint() {
    for_each_seed(async |mut cluster| {
        let (spoilt, other) = (cluster.rng.random_range(0..3), cluster.rng.random_range(0..3));
        let player = cluster.sign_in(other, "Ada").await;
        cluster.nodes[other].send(Hold { player, node: other as u64 + 1 });
        cluster.nodes[spoilt].replica.hub.lock().motd = "Spoilt.".into();
        cluster.wait(50).await;
        assert_eq!(BTreeSet::from_iter(cluster.nodes.iter().map(Node::motd)).len(), 2);

        for _ in 0..15 {
            cluster.sign_in(other, "Bob").await;
        }

        assert_eq!(cluster.agreed_state().await["players"].as_object().unwrap().len(), 16);
    });
}

#[test]
fn a_node_skips_a_line_that_it_cannot_read_and_takes_its_effect_from_a_node_that_could() {
    for_each_seed(async |mut cluster| {
        // The last node stands for a newer version. Only it reads a command that it knows.
        let mut newer = cluster.nodes.pop().unwrap();
        let known = r#"{"Say":{"lobby":1,"text":"still heard"}}"#;
        cluster
            .journal
            .database()
            .append(&format!("{}\n{known}", r#"{"SetMotd":{"motd":"New."}}"#));
        assert!(newer.follower.round(true).await);
        for (_, body) in &mut cluster.journal.database().entries {
            *body = body.replace("SetMotd", "FromTheFuture");
        }
        cluster.nodes.push(newer);

        cluster.sign_in(0, "Ada").await;
        assert_eq!(cluster.nodes[0].replica.hub.lock().recent_chat().count(), 1);
        assert_eq!(
            Vec::from_iter(cluster.nodes.iter().map(Node::motd)),
            ["Hello.", "Hello.", "New."]
        );

        cluster.wait(65).await;
        assert_eq!(cluster.agreed_state().await["motd"], "New.");
    });
}

#[test]
fn nodes_that_have_all_skipped_a_line_still_take_snapshots() {
    for_each_seed(async |mut cluster| {
        cluster.journal.database().append(r#"{"FromTheFuture":{}}"#);
        cluster.wait(110).await;
        assert!(cluster.journal.database().snapshot.1.is_empty());

        cluster.wait(15).await;
        assert!(!cluster.journal.database().snapshot.1.is_empty());
    });
}

#[test]
fn a_node_that_cannot_read_the_snapshot_goes_on_with_its_own_hub() {
    for_each_seed(async |mut cluster| {
        cluster.agreed_state().await;
        cluster
            .nodes
            .iter()
            .for_each(|it| it.replica.hub.lock().motd = it.replica.node.to_string());
        while cluster.journal.database().snapshot.1.is_empty() {
            cluster.nodes[0].follower.round(true).await;
            cluster.journal.database().elapsed += Duration::from_secs(1);
        }
        cluster.journal.database().snapshot.1 = b"{\"from\": \"the future\"}".into();
        cluster.wait(5).await;

        cluster.sign_in(1, "Ada").await;
        assert_eq!(cluster.nodes[1].motd(), "2");
    });
}
