//! One text as a launch script, as `bv2.cfg`, as console lines and as a ban list.
#![no_main]

use bv2_game::command::SYNTAX;
use bv2_game::variables::VARIABLES;
use bv2_game::{Command, Issuer, Session, Variables, bans, script};
use bv2_wire::Text;
use rejoin_fuzz::{Duel, MAPS, sow};

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let mut variables = Variables::pro();
    let _ = script::read_config("bv2.cfg", input, &mut variables);

    let mut include = |name: &str| Ok((name.into(), input[..input.len().min(64)].into()));
    let launch = script::launch("a.cfg", input, variables, &MAPS, &mut include);
    if let Ok(setup) = launch.setup {
        Session::new(&setup, MAPS.clone(), 7).unwrap().tick();
    }

    let mut duel = None;
    for line in input.split(|&byte| byte == b'\n').take(16).map(Text::from_bytes) {
        let Ok(command) = Command::parse(&line).map_err(|error| error.to_string()) else { continue };
        command.summary(&line);
        let duel = duel.get_or_insert_with(|| Duel::new(2, false));
        let _ = duel.session.execute(Issuer::Operator, command);
        duel.play(8);
    }

    for ban in bans::read_original(input).flatten() {
        assert_eq!(ban.subject.to_string().parse(), Ok(ban.subject));
    }
});

fn seeds() -> Vec<String> {
    let arguments = ["", "0", "Yard", "Ann 30m why", "1 1", "0 1.5 2.5 0 10", "192.0.2.0/24 7d"];
    let commands = SYNTAX.iter().flat_map(|it| arguments.map(|rest| format!("{} {rest}", it.word)));
    let settings = VARIABLES.iter().map(|variable| {
        format!("set {} {}\r\ndedicate Yard", variable.name, variable.value(&Variables::pro()))
    });
    let bans =
        ["192.0.2.7", "::ffff:0:0/96"].map(|address| format!("{:\0<32}{address:\0<16}", "Ann"));
    let script = "\u{feff}// a comment\nsv_gameName \"^4Café\"\nexecute b\nendscript".to_owned();
    commands.chain(settings).chain(bans).chain([script]).collect()
}
