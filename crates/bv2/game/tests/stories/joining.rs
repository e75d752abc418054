use crate::table::*;

#[test]
fn a_stranger_without_the_password_hears_nothing_and_is_not_seen() {
    let mut table = Table::new(&[]);
    let ann = table.join("Ann");
    table.run("set sv_password swordfish").unwrap();
    table.forget();
    let slot = table.connect();
    table.send(slot, C::Introduce { slot, name: "Eve".into(), mac: "".into() });
    table.send(ann, C::Chat { audience: Audience::Everyone, text: "secret plans".into() });

    let request = C::ChooseTeam { slot, team: Some(TeamChoice::Blue) };
    assert_eq!(table.try_send(slot, request), Err(Violation::NotAdmitted));
    table.wait(901);

    assert!(
        table.inbox[slot.index()].iter().all(|message| [101, 116, 106].contains(&message.kind()))
    );
    assert!(
        table.inbox[ann.index()].iter().all(|message| ![101, 104, 201].contains(&message.kind()))
    );
    assert_eq!(table.closed, [(slot, Dismissal::JoinTimeout)]);
}

#[test]
fn a_wrong_password_frees_the_slot_at_once() {
    let mut table = Table::new(&["set sv_password swordfish", "set sv_maxPlayer 1"]);
    let eve = table.connect();
    table.enter(eve, "Eve", "sword");
    assert_eq!(table.closed, [(eve, Dismissal::WrongPassword)]);

    let ann = table.connect();
    table.enter(ann, "Ann", "SwordFish");
    assert_eq!(table.session.listing().players, 1);
}

#[test]
fn no_secret_reaches_a_player() {
    let mut table = Table::new(&["set sv_password swordfish"]);
    let [ann, bob] = ["Ann", "Bob"].map(|name| {
        let slot = table.connect();
        table.enter(slot, name, "swordfish");
        slot
    });
    table.run("set sv_password marlin").unwrap();
    table.run("set zsv_adminPass marlin").unwrap();

    let mut bytes = Vec::new();
    table.inbox[ann.index()]
        .iter()
        .chain(&table.inbox[bob.index()])
        .for_each(|m| m.encode(&mut bytes));
    let sent = String::from_utf8_lossy(&bytes);
    assert!(sent.contains("set sv_password \"\""));
    for secret in ["swordfish", "marlin", "zsv_", "203.0.113.7", "02-00-5e"] {
        assert!(!sent.contains(secret), "{secret} was sent");
    }
}

#[test]
fn a_new_password_drops_nobody_at_the_next_dump() {
    let mut table = Table::new(&[]);
    let ann = table.join("Ann");
    table.run("set sv_password swordfish").unwrap();
    table.download(ann, "arena");
    table.ask_for_dump(ann).unwrap();
    assert_eq!(heard!(table, ann, S::ServerInfo { .. } => ()).len(), 2);
}

#[test]
fn asking_twice_for_the_map_gives_it_once_and_dumps_cannot_be_repeated() {
    let mut table = Table::new(&[]);
    let ann = table.join("Ann");
    assert!(table.ask_for_dump(ann).is_err());
    table.send(ann, C::RequestMap { name: "ARENA".into() });
    assert_eq!(table.download(ann, "arena"), arena("arena", true).bvm());
    table.ask_for_dump(ann).unwrap();
    assert!(table.ask_for_dump(ann).is_err());
}

#[test]
fn only_maps_of_the_library_are_served() {
    let mut table = Table::new(&[]);
    let ann = table.join("Ann");
    for name in ["../../bv2", "missing", ""] {
        let verdict = table.try_send(ann, C::RequestMap { name: name.into() });
        assert_eq!(verdict, Err(Violation::UnknownMap(name.into())));
    }
}

#[test]
fn a_visitor_during_a_download_leaves_no_ghost() {
    let mut table = Table::new(&[]);
    let ann = table.join("Ann");
    let bob = table.join("Bob");
    table.leave(bob);
    table.download(ann, "arena");
    table.forget();
    table.ask_for_dump(ann).unwrap();
    assert_eq!(heard!(table, ann, S::PlayerLeft { slot } => slot), [bob]);
}

#[test]
fn a_map_change_during_the_first_download_is_announced_after_the_dump() {
    let mut table = Table::new(&["changemap second"]);
    let ann = table.join("Ann");
    table.download(ann, "arena");
    table.wait(300);
    assert!(heard!(table, ann, S::MapChange { map, .. } => map).is_empty());

    table.ask_for_dump(ann).unwrap();
    assert_eq!(table.inbox[ann.index()].last().map(Message::kind), Some(123));
    table.forget();
    assert_eq!(table.download(ann, "second"), arena("second", true).bvm());
}

#[test]
fn a_dump_has_each_projectile_once_as_it_is_now() {
    let mut table = Table::new(&[]);
    let ann = table.fighter(Primary::Smg, 4.0);
    let bob = table.join("Bob");
    table.download(bob, "arena");
    table.throw(ann, Weapon::Grenade, ProjectileKind::Grenade).unwrap();
    table.wait(15);

    // Bob missed the throw while he had no map. Its lift is taken off, for his client adds it again.
    table.forget();
    table.ask_for_dump(bob).unwrap();
    assert_eq!(
        heard!(table, bob, S::Projectile { velocity, .. } => velocity),
        [Velocity([10, 0, -9])]
    );

    table.run("changemap").unwrap();
    table.wait(300);
    table.ask_to_spawn(ann, Primary::Smg, Secondary::Knives);
    table.forget();
    table.throw(ann, Weapon::Grenade, ProjectileKind::Grenade).unwrap();
    table.download(bob, "arena");
    table.ask_for_dump(bob).unwrap();
    assert_eq!(heard!(table, bob, S::Projectile { id, .. } => id).len(), 1);
}

#[test]
fn the_next_player_in_a_slot_is_not_blamed_for_a_missing_hash_reply() {
    let mut table = Table::new(&[]);
    let slot = table.connect();
    table.send(slot, C::Introduce { slot, name: "Rude".into(), mac: "".into() });
    table.send(slot, C::Ready { slot, password: "".into() });
    table.wait(290);
    table.leave(slot);
    assert_eq!(table.join("Ann"), slot);
    table.wait(60);
    assert!(table.closed.is_empty());
}

#[test]
fn only_our_client_gets_our_messages_and_a_private_game_is_not_named_in_them() {
    for (is_public, name) in [(true, "Den"), (false, "")] {
        let mut table =
            Table::new(&["set sv_gameName Den", &format!("set sv_gamePublic {is_public}")]);
        let (original, ours) = (table.join("Ann"), table.join("Bob"));
        table.send(ours, C::Hello);
        table.run("voteon changemap").unwrap();
        table.run("kick Ann").unwrap();
        table.run("kick Bob").unwrap();

        assert!(table.inbox[original.index()].iter().all(|message| message.kind() < 3000));
        assert_eq!(
            heard!(table, ours, S::Votable { motions } => motions),
            [Votable { map: true, ..Votable::default() }]
        );
        assert_eq!(
            heard!(table, ours, S::Farewell { cause, game, .. } => (cause, game)),
            [(Cause::Kicked, name.into())]
        );
    }
}
