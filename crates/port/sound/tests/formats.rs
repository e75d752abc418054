//! Sound files, whole and otherwise.
#![cfg(feature = "files")]

use port_sound::{Error, Mixer, Pan, Playback, Sample};

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

fn format(tag: u16, channels: u16, bits: u16) -> Vec<u8> {
    [tag, channels, 8000, 0, 0, 0, channels * bits / 8, bits]
        .into_iter()
        .flat_map(u16::to_le_bytes)
        .collect()
}

fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
    riff(&[chunk(b"fmt ", format), chunk(b"data", data)])
}

fn record(sample: &Sample, frames: usize) -> Vec<f32> {
    let mut mixer = Mixer::new(sample.defaults.frequency.unsigned_abs(), 1);
    mixer.play_with(sample, Playback { pan: Pan::Stereo, ..sample.defaults });
    let mut out = vec![0.0; 2 * frames];
    mixer.mix(&mut out);
    out
}

#[test]
fn every_width_of_pcm_gives_the_same_sound() {
    let pcm_guid = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let extensible =
        [format(0xFFFE, 2, 16), vec![22, 0, 16, 0, 3, 0, 0, 0], pcm_guid.into()].concat();
    for file in [
        wav(&format(1, 2, 8), &[0xC0, 0]),
        wav(&format(1, 2, 16), &[0, 0x40, 0, 0x80]),
        wav(&format(1, 2, 24), &[0, 0, 0x40, 0, 0, 0x80]),
        wav(&format(1, 2, 32), &[0, 0, 0, 0x40, 0, 0, 0, 0x80]),
        wav(&format(3, 2, 32), &[0.5f32, -1.0].map(f32::to_le_bytes).concat()),
        wav(&extensible, &[0, 0x40, 0, 0x80]),
    ] {
        assert_eq!(record(&Sample::decode(&file).unwrap(), 2), [0.5, -1.0, 0.0, 0.0], "{file:?}");
    }
}

#[test]
fn other_chunks_and_a_missing_pad_byte_do_no_harm() {
    let (junk, data) = (chunk(b"JUNK", b"odd"), chunk(b"data", &[0xC0]));
    let file = riff(&[
        chunk(b"fmt ", &format(1, 1, 8)),
        junk,
        vec![0],
        data,
        chunk(b"LIST", b"misaligned"),
    ]);
    assert_eq!(record(&Sample::decode(&file).unwrap(), 2), [0.5, 0.5, 0.0, 0.0]);
}

#[test]
fn a_wrong_total_length_byte_rate_or_block_size_does_no_harm() {
    for (at, wrong) in [(4, 0), (4, 20), (4, 200), (28, 7), (32, 0), (32, 1), (32, 4)] {
        let mut file = wav(&format(1, 1, 16), &[0, 0x40].repeat(3000));
        file[at..at + 2].copy_from_slice(&[wrong, 0]);
        let sample = Sample::decode(&file).unwrap();
        assert!(sample.frames() == 3000 && record(&sample, 3000) == [0.5; 6000], "{wrong} at {at}");
    }
}

#[test]
fn no_damaged_byte_of_a_wav_causes_a_panic() {
    let file = wav(&format(1, 2, 16), &[1; 40]);
    let damaged = (0..file.len()).flat_map(|at| [0, 1, 3, 0xff].map(|byte| (at, byte)));
    let played = damaged.filter(|&(at, byte)| {
        let mut file = file.clone();
        file[at] = byte;
        Sample::decode(&file).is_ok()
    });
    assert!(played.count() >= 160);
}

#[test]
fn a_wav_cut_anywhere_is_refused() {
    let file = wav(&format(1, 1, 16), &[0; 20]);
    for length in 0..file.len() {
        assert_eq!(Sample::decode(&file[..length]).unwrap_err(), Error::Truncated, "{length}");
    }
}

#[test]
fn a_wav_that_cannot_be_played_says_why() {
    let error = |file: &[u8]| Sample::decode(file).unwrap_err();
    for format in [format(2, 1, 4), format(1, 0, 16), format(1, 6, 16), format(1, 1, 0)] {
        assert!(matches!(error(&wav(&format, &[0; 24])), Error::Unsupported(_)));
    }
    assert_eq!(error(&wav(&format(1, 2, 16), &[0; 2])), Error::Empty);
    assert!(matches!(error(&riff(&[chunk(b"data", &[0])])), Error::Damaged(_)));
    assert_eq!(error(b"ID3 and so on"), Error::UnknownFormat);
    assert!(matches!(Sample::from_pcm(0, 1, [0.0]), Err(Error::Unsupported(_))));
}

mod ogg {
    use std::f64::consts::TAU;

    use port_sound::{Looping, STREAM_PRIORITY};

    use super::*;

    /// Sines at half level, 440 Hz on the left and 660 Hz on the right, through `oggenc -q 4`.
    const FIFTH: &[u8] = include_bytes!("fifth.ogg");
    const RATE: u32 = 22_050;
    const FRAMES: usize = 33_075;

    #[test]
    fn vorbis_gives_back_what_was_encoded() {
        let sample = Sample::decode(FIFTH).unwrap();
        assert_eq!((sample.frames(), sample.defaults.frequency), (FRAMES as u64, RATE as i32));
        let ideal = (0..FRAMES).flat_map(|at| {
            [440.0, 660.0].map(|hz| (TAU * hz * at as f64 / f64::from(RATE)).sin() / 2.0)
        });
        let error: f64 = ideal
            .zip(record(&sample, FRAMES))
            .map(|(ideal, heard)| (ideal - f64::from(heard)).abs())
            .sum();
        assert!(error / (2.0 * FRAMES as f64) < 0.01, "{error}");
    }

    #[test]
    fn a_stream_sounds_like_the_sample_and_loops_without_a_gap() {
        let whole = record(&Sample::decode(FIFTH).unwrap(), FRAMES);
        let mut stream = Sample::stream(FIFTH).unwrap();
        assert_eq!((stream.defaults.priority, stream.frames()), (STREAM_PRIORITY, FRAMES as u64));
        assert!(record(&stream, FRAMES + 5) == [&whole[..], &[0.0; 10]].concat());
        stream.defaults.looping = Looping::Forward;
        assert!(record(&stream, 2 * FRAMES) == whole.repeat(2));

        let (mut mixer, mut heard) = (Mixer::new(RATE, 1), [0.0; 8]);
        let channel = mixer.play(&stream).unwrap();
        mixer.seek(channel, 5000);
        mixer.mix(&mut heard);
        assert_eq!(heard, whole[10_000..10_008]);
    }

    #[test]
    fn an_ogg_cut_anywhere_is_refused() {
        for length in 0..FIFTH.len() {
            assert_eq!(Sample::stream(&FIFTH[..length]).unwrap_err(), Error::Truncated, "{length}");
        }
    }

    #[test]
    fn a_damaged_ogg_is_refused_or_plays_what_is_left() {
        let mut refused = 0;
        for at in (0..120).chain((120..FIFTH.len()).step_by(397)) {
            let mut file = FIFTH.to_vec();
            file[at] ^= 0x55;
            match Sample::stream(&file) {
                Ok(mut stream) => {
                    stream.defaults.looping = Looping::Forward;
                    assert!(record(&stream, FRAMES + 1).iter().any(|&value| value != 0.0), "{at}");
                }
                Err(_) => refused += 1,
            }
        }
        assert!(refused >= 120, "{refused}");
    }
}
