//! What a player hears.

use port_sound::{Channel, Listener, Looping, Mixer, Pan, Playback, STREAM_PRIORITY, Sample, Vec3};

const RATE: u32 = 8000;

fn hum() -> Sample {
    let mut hum = Sample::from_pcm(RATE, 1, [1.0; 4]).unwrap();
    hum.defaults.looping = Looping::Forward;
    hum
}

/// Counts from 1 to 4, in eighths.
fn scale() -> Sample {
    let mut scale = Sample::from_pcm(RATE, 1, [0.125, 0.25, 0.375, 0.5]).unwrap();
    scale.defaults.pan = Pan::Stereo;
    scale
}

fn listen(mixer: &mut Mixer, frames: usize) -> Vec<f32> {
    let mut out = vec![9.0; 2 * frames];
    mixer.mix(&mut out);
    out
}

fn eighths(mixer: &mut Mixer, frames: usize) -> Vec<f32> {
    listen(mixer, frames).into_iter().step_by(2).map(|value| value * 8.0).collect()
}

fn scale_with(change: impl FnOnce(&mut Playback)) -> Vec<f32> {
    let mut mixer = Mixer::new(RATE, 1);
    let channel = mixer.play(&scale()).unwrap();
    change(mixer.playback_mut(channel).unwrap());
    eighths(&mut mixer, 9)
}

/// The two sides in percent, once any ramp is over.
fn levels(mixer: &mut Mixer) -> [i32; 2] {
    listen(mixer, 64).last_chunk().unwrap().map(|value| (value * 100.0).round() as i32)
}

fn hum_with(change: impl FnOnce(&mut Playback)) -> Mixer {
    let mut hum = hum();
    change(&mut hum.defaults);
    let mut mixer = Mixer::new(RATE, 1);
    mixer.play(&hum);
    mixer
}

fn hum_at(x: f32, y: f32, z: f32) -> Mixer {
    hum_with(|hum| hum.position = Some(Vec3::new(x, y, z)))
}

#[test]
fn a_sound_plays_once_and_gives_its_channel_back() {
    let mut mixer = Mixer::new(RATE, 1);
    let channel = mixer.play(&scale()).unwrap();
    assert_eq!(eighths(&mut mixer, 3), [1.0, 2.0, 3.0]);
    assert_eq!(mixer.frame(channel), Some(3));
    assert_eq!(eighths(&mut mixer, 3), [4.0, 0.0, 0.0]);
    assert!(!mixer.is_playing(channel));
}

#[test]
fn loops_run_forwards_backwards_or_both() {
    assert_eq!(
        scale_with(|it| it.looping = Looping::Forward),
        [1., 2., 3., 4., 1., 2., 3., 4., 1.]
    );
    assert_eq!(
        scale_with(|it| it.looping = Looping::BackAndForth),
        [1., 2., 3., 4., 3., 2., 1., 2., 3.]
    );
    assert_eq!(scale_with(|it| it.frequency = -8000), [4., 3., 2., 1., 0., 0., 0., 0., 0.]);
    let backwards = scale_with(|it| (it.frequency, it.looping) = (-8000, Looping::Forward));
    assert_eq!(backwards, [4., 3., 2., 1., 4., 3., 2., 1., 4.]);
}

#[test]
fn frequency_sets_the_pace() {
    assert_eq!(scale_with(|it| it.frequency = 4000), [1., 1.5, 2., 2.5, 3., 3.5, 4., 2., 0.]);
    assert_eq!(scale_with(|it| it.frequency = 16_000)[..3], [1., 3., 0.]);
}

#[test]
fn a_paused_sound_waits_and_a_muted_one_moves_on() {
    let (mut mixer, scale) = (Mixer::new(RATE, 2), scale());
    let paused = mixer.play_with(&scale, Playback { paused: true, ..scale.defaults }).unwrap();
    let muted = mixer.play_with(&scale, Playback { muted: true, ..scale.defaults }).unwrap();
    assert_eq!(eighths(&mut mixer, 2), [0.0; 2]);
    assert_eq!([paused, muted].map(|channel| mixer.frame(channel)), [Some(0), Some(2)]);

    assert!(mixer.seek(paused, 2) && !mixer.seek(paused, 4));
    mixer.playback_mut(paused).unwrap().paused = false;
    assert_eq!(eighths(&mut mixer, 2), [3.0, 4.0]);
}

#[test]
fn pan_keeps_the_power_constant() {
    let heard = [Pan::At(0), Pan::At(64), Pan::CENTRE, Pan::At(255), Pan::Stereo];
    let heard = heard.map(|pan| levels(&mut hum_with(|hum| hum.pan = pan)));
    assert_eq!(heard, [[100, 0], [87, 50], [71, 71], [0, 100], [100, 100]]);
}

#[test]
fn the_master_volume_scales_all_but_absolute_volumes() {
    for (absolute, expected) in [(false, 8), (true, 40)] {
        let mut mixer = hum_with(|hum| {
            (hum.pan, hum.volume, hum.absolute_volume) = (Pan::Stereo, 102, absolute)
        });
        mixer.master_volume = 51;
        assert_eq!(levels(&mut mixer), [expected; 2]);
    }
}

#[test]
fn a_change_of_volume_does_not_click() {
    let mut mixer = hum_with(|hum| hum.pan = Pan::Stereo);
    listen(&mut mixer, 1);
    mixer.master_volume = 0;
    let fade = eighths(&mut mixer, 40);
    assert!(
        fade[0] > 7.5 && fade[39] == 0.0 && fade.is_sorted_by(|a, b| (0.0..0.3).contains(&(a - b))),
        "{fade:?}"
    );
}

#[test]
fn loud_sounds_add_up_and_are_clipped() {
    let mut mixer = Mixer::new(RATE, 3);
    for _ in 0..3 {
        mixer.play(&scale());
    }
    assert_eq!(eighths(&mut mixer, 4), [3.0, 6.0, 8.0, 8.0]);
}

#[test]
fn a_new_sound_takes_the_oldest_channel_of_the_lowest_priority() {
    let (mut mixer, hum) = (Mixer::new(RATE, 3), hum());
    let mut play = |priority| mixer.play_with(&hum, Playback { priority, ..hum.defaults });
    let [music, older, newer] = [STREAM_PRIORITY, 100, 100].map(|priority| play(priority).unwrap());
    assert_eq!(play(99), None);
    assert_eq!(play(100).unwrap().index(), older.index());
    assert_eq!(play(255).unwrap().index(), newer.index());
    assert!((0..10).all(|_| play(255).unwrap().index() != music.index()));
    assert!(mixer.is_playing(music));
}

#[test]
fn the_handle_of_a_displaced_sound_does_nothing() {
    let mut mixer = Mixer::new(RATE, 1);
    let rain = mixer.play(&hum()).unwrap();
    let shot = mixer.play(&scale()).unwrap();
    assert!(!mixer.stop(rain) && mixer.playback_mut(rain).is_none() && !mixer.stop(Channel(7)));
    assert!(mixer.is_playing(shot));
    assert!(mixer.stop(Channel(0)), "a plain index means whatever is playing");
}

#[test]
fn handles_stay_positive_when_their_count_wraps() {
    let (mut mixer, hum) = (Mixer::new(RATE, 1), hum());
    assert!((0..=1 << 19).all(|_| (4096..1 << 31).contains(&mixer.play(&hum).unwrap().0)));
}

#[test]
fn a_sound_fades_between_its_minimum_and_maximum_distance() {
    let heard = |x, rolloff| {
        let mut mixer = hum_with(|hum| {
            (hum.position, hum.min_distance, hum.max_distance) = (Some(Vec3::X * x), 5.0, 50.0)
        });
        mixer.space.rolloff = rolloff;
        levels(&mut mixer)[1]
    };
    assert_eq!([1.0, 5.0, 10.0, 50.0, 5000.0].map(|x| heard(x, 1.0)), [100, 100, 50, 10, 10]);
    assert_eq!([0.0, 3.0].map(|rolloff| heard(10.0, rolloff)), [100, 25]);
}

#[test]
fn a_sound_comes_from_its_side_of_the_listener() {
    assert_eq!(levels(&mut hum_at(-1.0, 0.0, 0.0)), [100, 0]);
    assert_eq!(levels(&mut hum_at(0.0, 0.0, -2.0)), [35, 35]);
    assert_eq!(levels(&mut hum_at(0.0, 0.0, 0.0)), [71, 71]);
    assert_eq!(
        levels(&mut hum_with(|hum| (hum.position, hum.flat) = (Some(Vec3::X * 9.0), true))),
        [71, 71]
    );

    let mut mixer = hum_at(1.0, 0.0, 0.0);
    assert_eq!(levels(&mut mixer), [0, 100]);
    mixer.space.listener =
        Listener { forward: -Vec3::Z, position: -Vec3::X, ..Listener::AT_ORIGIN };
    assert_eq!(levels(&mut mixer), [50, 0]);
}

#[test]
fn an_approaching_sound_is_higher() {
    let long = Sample::from_pcm(RATE, 1, [0.0; 1000]).unwrap();
    for (units_per_metre, frames) in [(1.0, 200), (2.0, 133)] {
        let mut mixer = Mixer::new(RATE, 1);
        mixer.space.units_per_metre = units_per_metre;
        let car = Playback { position: Some(Vec3::Z), velocity: Vec3::Z * -170.0, ..long.defaults };
        let channel = mixer.play_with(&long, car).unwrap();
        listen(&mut mixer, 100);
        assert_eq!(mixer.frame(channel), Some(frames));
    }
}

#[test]
fn absurd_numbers_never_spoil_the_mix() {
    let absurd = [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, -1.0, 0.0, 1.0];
    for (one, other) in absurd.into_iter().flat_map(|one| absurd.map(|other| (one, other))) {
        let sample = Sample::from_pcm(RATE, 1, [one]).unwrap();
        let mut mixer = Mixer::new(0, usize::MAX);
        (mixer.space.rolloff, mixer.space.doppler, mixer.space.units_per_metre) = (one, other, one);
        mixer.space.listener.top = Vec3::splat(other);
        for frequency in [i32::MIN, 0, i32::MAX] {
            let (position, velocity) = (Some(Vec3::X * other), Vec3::splat(one));
            let odd = Playback {
                position,
                velocity,
                frequency,
                looping: Looping::BackAndForth,
                ..sample.defaults
            };
            mixer.play_with(&sample, Playback { min_distance: one, max_distance: other, ..odd });
        }
        assert!(listen(&mut mixer, 9).iter().all(|value| value.abs() <= 1.0), "{one} {other}");
    }
}

#[test]
fn the_mix_is_the_same_however_it_is_cut_into_blocks() {
    let record = |block| {
        let (mut mixer, scale) = (Mixer::new(22_050, 2), scale());
        mixer.play_with(
            &scale,
            Playback { looping: Looping::BackAndForth, frequency: 8013, ..scale.defaults },
        );
        listen(&mut mixer, 1);
        mixer.master_volume = 20;
        (0..700 / block).flat_map(|_| listen(&mut mixer, block)).collect::<Vec<_>>()
    };
    assert_eq!(record(7), record(700));
}
