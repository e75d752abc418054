//! The sounds that Babo Violent 2 ships.

use std::path::Path;
use std::{env, fs};

use port_sound::{Mixer, Sample};

#[test]
#[ignore = "needs the original's files in REJOIN_BV2_CONTENT"]
fn every_shipped_sound_plays() {
    let folder = Path::new(&env::var_os("REJOIN_BV2_CONTENT").unwrap()).join("sounds");
    let mut played = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("wav") || kind == "ogg") {
            let sample = Sample::stream(&fs::read(&path).unwrap())
                .unwrap_or_else(|error| panic!("{path:?}: {error}"));
            let (mut mixer, mut heard) = (Mixer::new(22_050, 1), vec![0.0; 4 * 22_050]);
            mixer.play(&sample);
            mixer.mix(&mut heard);
            assert!(heard.iter().any(|&value| value != 0.0), "{path:?}");
            played += 1;
        }
    }
    assert!(played > 40, "{played}");
}
