//! How the games tell their own packets from ours.

use lobby_core::nat::{Key, Packet};
use lobby_thug::{encode, passes_for_game_data};

#[test]
fn the_game_never_takes_our_packets_for_its_own() {
    let accident = [&b"RJN1"[..], &[0; 18], &[0xd0, 0xca]].concat();
    assert!(
        passes_for_game_data(&[0xf5, 0x4d, 0xf4, 0xf7, 0xf6, 0xf1])
            && passes_for_game_data(&accident)
    );

    let mut respelled = 0;
    for number in 0..300_000u128 {
        let packet = Packet::Punch(Key(number.to_le_bytes()));
        let bytes = encode(packet);
        assert!(!passes_for_game_data(&bytes) && Packet::decode(&bytes) == Some(packet));
        respelled += u32::from(bytes[23] != 0);
    }
    assert!(respelled > 0);
}
