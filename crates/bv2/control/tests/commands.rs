//! Commands that reach beyond one session, on a real host and store.

use std::fs;
use std::net::{Ipv4Addr, TcpStream};
use std::sync::Arc;

use bv2_control::Control;
use bv2_control::content::Content;
use bv2_game::Command;
use bv2_host::{Config, Host, SessionHandle};
use bv2_map::MapFile;
use store::Store;
use tempfile::TempDir;

struct Server {
    control: Arc<Control>,
    session: SessionHandle,
    folder: TempDir,
}

impl Server {
    /// With these files in the `main` folder of its content.
    async fn start(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir_all(folder.path().join("main/LaunchScript")).unwrap();
        fs::create_dir_all(folder.path().join("main/maps")).unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join("main").join(name), bytes).unwrap();
        }
        Self::start_in(folder).await
    }

    async fn start_in(folder: TempDir) -> Self {
        let content = Content::load(Some(folder.path())).unwrap();
        let store = Store::open(&folder.path().join("data"), None).await.unwrap();
        let edge = edge::Config { bind: Some(Ipv4Addr::LOCALHOST.into()), ..Default::default() };
        let host = Host::new(Config::default(), edge::Edge::new(edge), Arc::default());
        let control = Control::start(host, content, store, 30).await.unwrap();
        let mut setup = control.default_setup();
        setup.variables.port = 0;
        let session = control.start_unstored(None, setup).await.unwrap().running.unwrap();
        Self { control, session, folder }
    }

    fn rotation(&self) -> Vec<String> {
        let session = self.control.session("default").unwrap();
        session.setup.rotation.iter().map(ToString::to_string).collect()
    }

    /// Plays a map without flags, and nothing else.
    async fn start_without_flags() -> Self {
        let server = Self::start(&[("maps/Plain.bvm", &map_without_flags())]).await;
        let changes = vec![Command::SetRotation(vec!["Plain".parse().unwrap()])];
        server.control.edit_session("default", None, changes).await.unwrap();
        server.control.restart_session("default").await.unwrap();
        server
    }

    async fn run(&self, line: &str) -> String {
        let answer = self
            .control
            .execute("Ada", self.session.id().as_str(), Command::parse(&line.into()).unwrap())
            .await;
        answer.map_or_else(|error| format!("error: {error}"), |lines| lines.join("\n"))
    }
}

fn upload(name: &str, bvm: &[u8]) -> Arc<MapFile> {
    Arc::new(MapFile::from_bvm(name.parse().unwrap(), bvm.to_vec()).unwrap())
}

/// An open square of 16 cells with one spawn point.
fn map_without_flags() -> Vec<u8> {
    let mut bvm = 10011u32.to_le_bytes().to_vec();
    bvm.extend([16, 0, 16, 0]);
    bvm.extend([0x80, 0].repeat(16 * 16));
    bvm.extend([0; 48]);
    bvm.extend([1, 0]);
    bvm.extend([8.0f32, 8.0, 0.25].into_iter().flat_map(f32::to_le_bytes));
    bvm.extend([0; 4]);
    bvm
}

fn ban_record(name: &[u8], address: &[u8]) -> Vec<u8> {
    let mut record = vec![0xcd; 48];
    record[..name.len()].copy_from_slice(name);
    record[32..][..address.len()].copy_from_slice(address);
    record
}

#[tokio::test]
async fn the_original_ban_list_is_imported_once_and_around_its_flaws() {
    let file = [
        ban_record(b"\x04Griefer\0", b"203.0.113.7\0"),
        ban_record(b"MANUAL-IP-BAN\0", b"not an address\0"),
        ban_record(b"MANUAL-IP-BAN\0", b"198.51.100.1\0"),
        b"half a record".to_vec(),
    ];
    let server = Server::start(&[("banlist", &file.concat())]).await;
    assert_eq!(
        server.run("banlist").await,
        "[00] 203.0.113.7 (Griefer): imported from main/banlist\n[01] 198.51.100.1: imported from main/banlist"
    );

    server.run("unban 0").await;
    server.control.stop().await;
    let server = Server::start_in(server.folder).await;
    assert_eq!(server.run("banlist").await, "[00] 198.51.100.1: imported from main/banlist");
}

#[tokio::test]
async fn bans_have_terms_and_numbers() {
    let server = Server::start(&[]).await;
    server.run("banip 203.0.113.9/24 1h first thoughts").await;
    server.run("banmac 02-00-5e-10-00-01").await;
    server.run("banip 203.0.113.0/24 7d wall hacks").await;

    let list = server.run("banlist").await;
    assert!(
        list.starts_with("[00] 02-00-5e-10-00-01\n[01] 203.0.113.0/24 until 2")
            && list.ends_with("UTC: wall hacks"),
        "{list}"
    );
    assert_eq!(server.run("unban 0").await, "lifted the ban on 02-00-5e-10-00-01");
    assert!(server.run("unban 1").await.starts_with("error: there is no such ban"));
}

#[tokio::test]
async fn a_stopped_session_frees_its_port_and_keeps_its_settings() {
    let server = Server::start(&[]).await;
    server.run("set sv_winLimit 3").await;
    server.run("disconnect").await;
    assert!(TcpStream::connect(server.session.address()).is_err());
    assert!(server.run("playerlist").await.contains("stopped"));
    assert!(server.run("dedicate Nowhere").await.contains("no map Nowhere"));

    server.run("dedicate ctf-sluice").await;
    assert!(server.run("mapinfos").await.starts_with("CTF-Sluice"));
    assert!(server.run("restart").await.ends_with(&server.session.address().port().to_string()));
    assert_eq!(server.run("get winlimit").await, "sv_winLimit = 3");
}

#[tokio::test]
async fn execute_runs_a_script_in_the_running_session() {
    let script = b"set sv_winLimit 4\naddmap Nowhere\nbanip 203.0.113.7\nset sv_scoreLimit 5";
    let server = Server::start(&[("LaunchScript/Rules.cfg", script)]).await;

    assert!(
        server.run("execute rules").await.contains("Rules.cfg:2: skipped: there is no map Nowhere")
    );
    assert_eq!(server.run("get sv_scoreLimit").await, "sv_scoreLimit = 5");
    assert_eq!(server.control.with_bans(<[_]>::len), 1);
    assert!(
        server.run("execute other").await.starts_with("error: cannot read the script \"other\"")
    );
}

#[tokio::test]
async fn a_game_type_that_only_the_map_in_play_suits_can_be_edited_and_restarted() {
    let server = Server::start_without_flags().await;
    server.run("changemap CTF-Sluice").await;
    assert_eq!(server.run("set sv_gameType 2").await, "sv_gameType = 2");

    server.control.edit_session("default", None, vec![Command::Record(false)]).await.unwrap();
    server.control.restart_session("default").await.unwrap();
    assert!(server.run("mapinfos").await.starts_with("CTF-Sluice"));
    assert_eq!(server.rotation(), ["Plain", "CTF-Sluice"]);
}

#[tokio::test]
async fn dedicate_starts_a_stopped_session_on_a_map_and_keeps_the_others() {
    let server = Server::start(&[]).await;
    let mut expected = server.rotation();
    expected.sort_by_key(|name| name != "CTF-Sluice");
    server.run("disconnect").await;
    server.run("dedicate ctf-sluice").await;
    assert!(expected.len() > 1);
    assert_eq!(server.rotation(), expected);
}

#[tokio::test]
async fn a_game_type_that_the_map_in_play_cannot_host_changes_the_map() {
    let server = Server::start_without_flags().await;
    let flags = Command::parse(&"set sv_gameType 2".into()).unwrap();
    assert!(server.control.edit_session("default", None, vec![flags.clone()]).await.is_err());

    let maps = ["Plain", "CTF-Sluice"].map(|name| name.parse().unwrap());
    let changes = vec![Command::SetRotation(maps.into()), flags];
    let session = server.control.edit_session("default", None, changes).await.unwrap();
    let playing = session.handle().unwrap().with(|arena| {
        (0..300).for_each(|_| arena.tick());
        arena.session().listing()
    });
    let playing = playing.await.unwrap();
    assert_eq!(
        (playing.map, bv2_control::game_type_key(playing.game_type)),
        ("CTF-Sluice".into(), "ctf")
    );
}

#[tokio::test]
async fn punctuation_hides_no_address_from_expiry() {
    let server = Server::start(&[]).await;
    let store = server.control.store();
    for (typed, lasting) in [
        ("banip 2001:db8:1::", "banip [address]"),
        ("2001:db8:1::: rude", "[address]: rude"),
        ("was 2001:db8:1::.", "was [address]."),
        ("was 10.9.9.9.", "was [address]."),
        ("was (10.9.9.0/24), ::1!", "was ([address]), [address]!"),
        ("10.9.9.8,10.9.9.9: both", "[address],[address]: both"),
        ("ip:10.9.9.8 10.9.9.9:3333", "ip:[address] [address]:3333"),
        ("card '02-00-5e-10-00-01'", "card '[address]'"),
        ("10.9.9.5-10.9.9.9 alt:10.9.9.8:3333", "[address]-[address] alt:[address]:3333"),
        ("http://10.9.9.9/x v2.11.0.4 1.2.3.4.5", "http://[address]/x v2.11.0.4 1.2.3.4.5"),
        ("default: 1.5 :: at 12:30.", "default: 1.5 :: at 12:30."),
        ("Version 2.11.0.4 on  10.9.9.9", "Version 2.11.0.4 on  [address]"),
    ] {
        let newest = async || store.audit_log("", None, 1).await.unwrap().remove(0).detail;
        server.control.audit("Ada", bv2_control::Deed::new("spoke", typed)).await.unwrap();
        assert_eq!(newest().await, typed);
        store.expire(0, i64::MAX).await.unwrap();
        assert_eq!(newest().await, lasting);
    }
    let deed = bv2_control::Deed::new("banned a player", "Patch (10.9.9.9)").at_address("10.9.9.9");
    server.control.audit("Ada", deed).await.unwrap();
    store.expire(0, i64::MAX).await.unwrap();
    assert_eq!(store.audit_log("", None, 1).await.unwrap()[0].detail, "Patch ([address])");
}

#[tokio::test]
async fn closed_teams_are_stored() {
    let server = Server::start(&[]).await;
    let open = server.run("listapprovedplayers").await;
    server.run("rejectallplayers").await;
    server.run("approveall 1").await;
    let half_open = server.run("listapprovedplayers").await;
    assert_ne!(half_open, open);

    server.run("restart").await;
    assert_eq!(server.run("listapprovedplayers").await, half_open);
    let stored = server.control.store().sessions().await.unwrap().remove(0).setup;
    let stored: bv2_game::Setup = serde_json::from_str(&stored).unwrap();
    assert_eq!(stored.closed_teams, [bv2_wire::Team::Blue]);
}

#[tokio::test]
async fn choosing_the_port_in_use_undoes_one_that_was_set_on_the_console() {
    let server = Server::start(&[]).await;
    let port = server.session.address().port();
    assert_eq!(server.run("set sv_port 1024").await, "sv_port = 1024");

    let session = server.control.edit_session("default", Some(port), Vec::new()).await.unwrap();
    assert_eq!(session.setup.variables.port, port);
    assert_eq!(server.run("restart").await, format!("default runs on port {port}"));
}

#[tokio::test]
async fn a_map_that_a_game_needs_is_not_replaced_or_unshadowed_by_one_without_flags() {
    let server = Server::start(&[("maps/Mine.bvm", &map_without_flags())]).await;
    let (control, name) = (&server.control, "Mine".parse().unwrap());
    control
        .upload_map(upload("Mine", control.maps().get("CTF-Sluice").unwrap().bvm()))
        .await
        .unwrap();
    let flags = Command::parse(&"set sv_gameType 2".into()).unwrap();
    let changes = vec![Command::SetRotation(vec!["Mine".parse().unwrap()]), flags];
    control.edit_session("default", None, changes).await.unwrap();

    let replaced = control.upload_map(upload("mine", &map_without_flags())).await;
    for refusal in [replaced, control.delete_map(&name).await] {
        let why = refusal.unwrap_err().to_string();
        assert!(why.contains("session default") && why.contains("flag"), "{why}");
    }
    control.restart_session("default").await.unwrap();
}

#[tokio::test]
async fn an_upload_copies_no_other_map() {
    let server = Server::start(&[]).await;
    let first = upload("First", &map_without_flags());
    server.control.upload_map(Arc::clone(&first)).await.unwrap();
    server.control.upload_map(upload("Second", &map_without_flags())).await.unwrap();
    assert!(Arc::ptr_eq(server.control.maps().get("First").unwrap(), &first));
}

#[tokio::test]
async fn a_game_type_must_also_suit_the_upload_that_has_replaced_the_map_in_play() {
    let server = Server::start(&[]).await;
    let playing = server.session.listing().map.to_string();
    server.control.upload_map(upload(&playing, &map_without_flags())).await.unwrap();
    assert!(server.run("set sv_gameType 2").await.contains("lacks a flag"));
}
