//! Two frames recorded from the original client, against the pictures that Mesa drew of them.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use gl_bench::{Player, Recording, Through, agreement};

fn replays_as_mesa_drew_it(name: &str) {
    let folder = PathBuf::from(
        std::env::var_os("REJOIN_GL_FRAMES").expect("REJOIN_GL_FRAMES names the frames' folder"),
    );
    let recording = Recording::read(&folder.join(format!("{name}.jsonl.gz"))).unwrap();
    let file = BufReader::new(File::open(folder.join(format!("{name}.png"))).unwrap());
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let mut expected = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut expected).unwrap();

    let mut player = Player::open(&recording, Through::Layer).unwrap();
    player.frame();

    let share = agreement(player.picture().chunks(4), expected.chunks(3));
    println!("{name}: {:.3}% of pixels agree", share * 100.0);
    assert!(share >= 0.99);
    assert!(!player.answers().is_empty());
    for (ours, recorded) in player.answers() {
        assert!(
            (ours - recorded).abs() <= 1e-4 * recorded.abs().max(1.0),
            "a query gave {ours}, not {recorded}"
        );
    }
    let gl = player.layer().unwrap();
    assert_eq!(gl.get_error(), port_gl1::NO_ERROR);
    assert!(
        gl.draw_calls() * 3 <= recording.draw_calls(),
        "{} draws for {}",
        gl.draw_calls(),
        recording.draw_calls()
    );
}

#[test]
#[ignore = "needs Mesa, and the recorded frames in $REJOIN_GL_FRAMES"]
fn the_recorded_menu() {
    replays_as_mesa_drew_it("menu");
}

#[test]
#[ignore = "needs Mesa, and the recorded frames in $REJOIN_GL_FRAMES"]
fn the_recorded_game() {
    replays_as_mesa_drew_it("game");
}
