//! What a host hears when a game calls `FSOUND_*`.

use std::ptr::{null, null_mut};

use port_files::{Files, Memory};
use rejoin_port::sound::{self, *};

const FREE: i32 = -1;
const LOOP_NORMAL: u32 = 0x2;
const FLAT: u32 = 0x2000;
const RAW_UNSIGNED_BYTES: u32 = 0x1_0088;

/// The two sides in percent, once any ramp is over.
fn levels() -> Option<[i32; 2]> {
    let mut out = [0.0; 400];
    sound::with(|mixer| mixer.mix(&mut out))?;
    out.last_chunk().map(|frame| frame.map(|value| (value * 100.0).round() as i32))
}

#[test]
#[allow(unsafe_code)]
fn rain_is_heard_from_where_it_falls_as_the_listener_moves() {
    let mut assets = Memory::default();
    assets.insert("sounds.pak", [0, 0, 0xC0, 0xC0, 0]);
    rejoin_port::files::install(Files::new(Box::new(assets), Box::new(Memory::default())));
    rejoin_port::settings::set("host", "headless");
    assert_eq!(levels(), None);
    assert_eq!(FSOUND_Init(22_050, 16, 0), 1);
    FSOUND_3D_SetDistanceFactor(64.0);

    // SAFETY: the path ends in NUL, and each vector has three floats.
    unsafe {
        let rain = FSOUND_Sample_Load(
            FREE,
            c"Sounds.PAK".as_ptr(),
            LOOP_NORMAL | RAW_UNSIGNED_BYTES,
            2,
            2,
        );
        let play_on_the_right = || {
            let channel = FSOUND_PlaySoundEx(FREE, rain, null_mut(), 1);
            FSOUND_3D_SetMinMaxDistance(channel, 5.0, 1e7);
            FSOUND_3D_SetAttributes(channel, [10.0, 0.0, 0.0].as_ptr(), null());
            assert_eq!(levels(), Some([0, 0]));
            FSOUND_SetPaused(channel, 0);
            channel
        };
        let channel = play_on_the_right();
        assert_eq!(levels(), Some([0, 25]));

        FSOUND_3D_Listener_SetAttributes(
            [35.0, 0.0, 0.0].as_ptr(),
            null(),
            0.0,
            0.0,
            1.0,
            0.0,
            1.0,
            0.0,
        );
        assert_eq!(levels(), Some([0, 25]));
        FSOUND_Update();
        assert_eq!(levels(), Some([10, 0]));
        FSOUND_3D_SetRolloffFactor(0.0);
        assert_eq!(levels(), Some([50, 0]));
        FSOUND_SetSFXMasterVolume(51);
        assert_eq!(levels(), Some([10, 0]));

        FSOUND_StopSound(channel);
        FSOUND_Sample_SetMode(rain, FLAT);
        play_on_the_right();
        assert_eq!(levels(), Some([7, 7]), "it is now in the centre, and still loops");
    }
    FSOUND_Close();
    assert_eq!(levels(), None);
}
