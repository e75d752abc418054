//! The two framings: their exact bytes, any split, and the original client's fragile reader.

use bv2_wire::framing::{
    Frames, FramingError, Greeting, Link, MAX_PAYLOAD_BYTES, MAX_WRITE_BYTES, Pace, Packet,
    batch_tag,
};
use proptest::collection::vec;
use proptest::prelude::*;

type Owned = (u16, Vec<u8>);

const SEED: u32 = 10150;

fn server(pace: Pace) -> Link {
    Link::babonet_server(Greeting::new(1, SEED), pace)
}

/// A server that has written its greeting.
fn greeted_server(pace: Pace) -> Link {
    let mut link = server(pace);
    write(&mut link);
    link
}

fn send(link: &mut Link, packets: &[Owned]) {
    for (kind, payload) in packets {
        link.send(Frames::default().of_packet(Packet { kind: *kind, payload }));
    }
}

fn write(link: &mut Link) -> Vec<u8> {
    let bytes = link.next_write().to_vec();
    link.written(bytes.len());
    bytes
}

fn all_writes(link: &mut Link) -> Vec<Vec<u8>> {
    std::iter::repeat_with(|| write(link)).take_while(|bytes| !bytes.is_empty()).collect()
}

fn read(link: &mut Link, mut input: &[u8]) -> Result<Vec<Owned>, FramingError> {
    let mut packets = Vec::new();
    while let Some(packet) = link.next_packet(&mut input)? {
        packets.push((packet.kind, packet.payload.to_vec()));
    }
    assert!(input.is_empty());
    Ok(packets)
}

fn without_fillers(mut packets: Vec<Owned>) -> Vec<Owned> {
    packets.retain(|(kind, _)| *kind != 0);
    packets
}

/// A client's frame, masked with zeros.
fn client_frame(first_byte: u8, content: &[u8]) -> Vec<u8> {
    [&[first_byte, 0x80 | content.len() as u8, 0, 0, 0, 0], content].concat()
}

fn packets() -> impl Strategy<Value = Vec<Owned>> {
    let size = prop_oneof![4 => 0..6_usize, 2 => 0..260_usize, 1 => 0..=MAX_PAYLOAD_BYTES];
    let packet = (1..=u16::MAX, size, any::<u8>()).prop_map(|(kind, size, first)| {
        (kind, (0..size).map(|i| first.wrapping_add(i as u8)).collect())
    });
    vec(packet, 1..40)
}

#[test]
fn tags_are_the_originals() {
    for (counter, tag) in
        [(1, b"4a28"), (2, b"8e2d"), (10151, b"3537"), (10152, b"09c7"), (32000, b"0478")]
    {
        assert_eq!([batch_tag(counter), batch_tag(counter)], [*tag; 2], "the second is remembered");
    }
}

#[test]
fn the_first_write_matches_a_capture_of_the_original_server() {
    let mut link = server(Pace::PerTick);
    send(&mut link, &[(101, vec![0, 0, 0, 0, 1, 0, 0, 0]), (116, vec![0x6c, 0x52, 0, 0])]);

    let expected: [&[u8]; 6] = [
        b"\x01\0\0\0\0",
        &[b'0'; 28],
        b"\xa6\x27\0\0",
        b"RND13537\x02",
        b"\x08\0\x65\0\0\0\0\0\x01\0\0\0",
        b"\x04\0\x74\0\x6c\x52\0\0",
    ];
    assert_eq!(write(&mut link), expected.concat());
    assert_eq!(link.queued_bytes(), 0);
}

#[test]
fn a_seed_stays_in_the_originals_range() {
    assert_eq!(Greeting::new(1, u32::MAX).to_bytes()[33..], 23_295_u32.to_le_bytes());
}

#[test]
fn a_short_last_packet_gets_a_filler_in_a_game_only() {
    let (mut game, mut list) = (greeted_server(Pace::PerTick), greeted_server(Pace::AtOnce));
    send(&mut game, &[(106, vec![7])]);
    send(&mut list, &[(1002, vec![0, 0])]);

    assert_eq!(write(&mut game), b"RND13537\x02\x01\0\x6a\0\x07\x04\0\0\0\0\0\0\0");
    assert_eq!(write(&mut list), b"RND13537\x01\x02\0\xea\x03\0\0");
}

#[test]
fn a_map_goes_out_at_eight_chunks_a_tick_and_a_game_list_at_once() {
    let (mut game, mut list) = (greeted_server(Pace::PerTick), greeted_server(Pace::AtOnce));
    send(&mut game, &vec![(210, vec![0; 252]); 20]);
    send(&mut list, &vec![(997, vec![0; 134]); 100]);

    let sizes: Vec<_> = all_writes(&mut game).iter().map(Vec::len).collect();
    assert_eq!(sizes, [2066, 2066, 1033]);
    assert_eq!(all_writes(&mut list).len(), 1);
}

#[test]
fn a_flood_of_empty_packets_does_not_overflow_a_batchs_count() {
    let (mut link, flood) = (server(Pace::PerTick), vec![(9, vec![]); 2000]);
    send(&mut link, &flood);
    let stream = all_writes(&mut link).concat();

    let received = read(&mut Link::babonet_client(Pace::PerTick), &stream).unwrap();
    assert_eq!(without_fillers(received), flood);
}

#[test]
fn a_client_holds_its_packets_until_it_is_greeted() {
    let mut client = Link::babonet_client(Pace::AtOnce);
    send(&mut client, &[(999, b"2.11\0".to_vec())]);
    assert_eq!(write(&mut client), b"");

    read(&mut client, &Greeting::new(1, SEED).to_bytes()).unwrap();

    assert_eq!(write(&mut client), b"RND13537\x01\x05\0\xe7\x032.11\0");
}

#[test]
fn magic_and_tag_are_read_in_any_case() {
    let stream = b"rnd13537\x01\0\0\x01\0Rnd109C7\x01\0\0\x02\0";
    assert_eq!(read(&mut server(Pace::PerTick), stream), Ok(vec![(1, vec![]), (2, vec![])]));
}

#[test]
fn a_broken_batch_is_named() {
    let error = |stream: &[u8]| read(&mut server(Pace::PerTick), stream).unwrap_err().to_string();

    assert_eq!(error(b"\x1b[2Jhello"), r#"a batch starts with "\x1b[2J" instead of "RND1""#);
    assert_eq!(error(b"RND109c7\x01"), r#"a batch has the tag "09c7" instead of "3537""#);
    assert_eq!(error(b"RND13537\0"), "a batch announces no packets");
    assert_eq!(
        error(b"RND13537\x01\xff\xff\x01\0"),
        "a payload of 65535 bytes is over the limit of 1024"
    );
}

#[test]
fn a_websocket_packet_is_one_binary_frame() {
    let mut link = Link::websocket_server();
    send(&mut link, &[(106, vec![7]), (210, vec![1; 252])]);

    let expected: [&[u8]; 3] = [b"\x82\x05\x6a\0\0\0\x07", b"\x82\x7e\x01\0\xd2\0\0\0", &[1; 252]];
    assert_eq!(write(&mut link), expected.concat());
}

#[test]
fn a_ping_between_fragments_is_answered() {
    let mut link = Link::websocket_server();
    let frames =
        [client_frame(0x02, b"\x01\0"), client_frame(0x89, b"hi"), client_frame(0x80, b"\0\0\x07")];

    assert_eq!(read(&mut link, &frames.concat()), Ok(vec![(1, vec![7])]));
    assert_eq!(write(&mut link), b"\x8a\x02hi");
}

#[test]
fn a_close_is_answered_once_and_nothing_follows_it() {
    let mut link = Link::websocket_server();
    assert_eq!(read(&mut link, &client_frame(0x88, b"\x03\xe8")), Err(FramingError::Closed));

    send(&mut link, &[(106, vec![7])]);
    link.close();

    assert_eq!(write(&mut link), b"\x88\x02\x03\xe8");
}

#[test]
fn our_close_follows_what_was_sent() {
    let mut link = Link::websocket_server();
    send(&mut link, &[(106, vec![7])]);
    link.close();
    assert_eq!(write(&mut link), b"\x82\x05\x6a\0\0\0\x07\x88\x02\x03\xe8");
}

#[test]
fn a_websocket_message_that_is_no_packet_is_refused() {
    let error = |stream: &[u8]| read(&mut Link::websocket_server(), stream).unwrap_err();

    assert_eq!(error(&client_frame(0x81, b"hello")), FramingError::NotBinary);
    assert_eq!(error(&client_frame(0x82, b"\x01\0")), FramingError::Runt(2));
    assert_eq!(error(b"\x82\xfe\xff\xff\0\0\0\0"), FramingError::Oversized(65531));
    assert!(error(b"\x82\x04\x01\0\0\0").to_string().contains("unmasked"));
}

/// The original client's reader, as far as its faults go.
mod original_client {
    #[derive(Debug, PartialEq)]
    pub enum Fault {
        Disconnects,
        LosesItsPlace,
        GarblesPayload,
    }

    /// Reads `stream`, which is whole batches, in reads that end at the offsets `cuts`.
    pub fn read(stream: &[u8], cuts: &[usize]) -> Result<(), Fault> {
        let cuts_within = |start: usize, size: usize| {
            cuts.iter().copied().filter(move |&cut| start < cut && cut < start + size)
        };
        let read_after = |cut: usize| {
            cuts.iter().copied().find(|&next| next > cut).unwrap_or(stream.len()) - cut
        };

        let mut at = 0;
        while at < stream.len() {
            if cuts_within(at, 9).any(|cut| read_after(cut) < 9) {
                return Err(Fault::Disconnects);
            }
            let count = stream[at + 8];
            at += 9;
            for _ in 0..count {
                if cuts_within(at, 4).any(|cut| read_after(cut) < 4) {
                    return Err(Fault::LosesItsPlace);
                }
                let size = usize::from(u16::from_le_bytes([stream[at], stream[at + 1]]));
                if cuts_within(at + 4, size).count() > 1 {
                    return Err(Fault::GarblesPayload);
                }
                at += 4 + size;
            }
        }
        assert_eq!(at, stream.len(), "the stream ends inside a batch");
        Ok(())
    }
}

#[test]
fn the_model_of_the_original_client_fails_on_streams_that_ignore_the_rules() {
    use original_client::{Fault, read};
    let unpaced = |packet: Owned| {
        let mut link = greeted_server(Pace::AtOnce);
        send(&mut link, &[packet]);
        write(&mut link)
    };

    assert_eq!(read(&unpaced((106, vec![7])), &[8]), Err(Fault::Disconnects));
    assert_eq!(read(&unpaced((106, vec![7])), &[12]), Err(Fault::LosesItsPlace));
    assert_eq!(read(&unpaced((210, vec![0; 252])), &[20, 40]), Err(Fault::GarblesPayload));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn the_original_client_survives_a_cut_at_any_byte_of_any_write(packets in packets()) {
        let mut link = greeted_server(Pace::PerTick);
        send(&mut link, &packets);

        for write in all_writes(&mut link) {
            prop_assert!(write.len() <= MAX_WRITE_BYTES);
            for cut in 0..write.len() {
                prop_assert_eq!(original_client::read(&write, &[cut]), Ok(()));
            }
        }
    }

    #[test]
    fn the_original_client_survives_the_backlog_of_a_stall(ticks in vec(packets(), 1..8)) {
        let mut link = greeted_server(Pace::PerTick);
        let mut backlog = Vec::new();
        for packets in &ticks {
            send(&mut link, packets);
            backlog.extend(write(&mut link));
        }

        let full_reads: Vec<_> = (0..backlog.len()).step_by(MAX_WRITE_BYTES).collect();
        prop_assert_eq!(original_client::read(&backlog, &full_reads), Ok(()));
    }

    #[test]
    fn a_write_cut_short_is_finished_before_anything_new(
        ticks in vec((packets(), any::<prop::sample::Index>()), 1..8),
    ) {
        let mut link = greeted_server(Pace::PerTick);
        for (packets, cut) in &ticks {
            send(&mut link, packets);
            let offered = link.next_write().to_vec();
            let taken = cut.index(offered.len());
            link.written(taken);

            send(&mut link, packets);

            prop_assert_eq!(&write(&mut link), &offered[taken..]);
            prop_assert_eq!(original_client::read(&offered, &[taken]), Ok(()));
        }
    }

    #[test]
    fn packets_cross_in_both_directions_however_the_stream_is_split(
        packets in packets(),
        piece_sizes in vec(prop_oneof![1..12_usize, 1..4000_usize], 1..20),
        websocket: bool,
    ) {
        let (mut from, mut to) = if websocket {
            (Link::websocket_server(), Link::websocket_client())
        } else {
            (server(Pace::PerTick), Link::babonet_client(Pace::PerTick))
        };
        for _direction in 0..2 {
            send(&mut from, &packets);
            let mut received = Vec::new();
            for &size in piece_sizes.iter().cycle() {
                let offered = from.next_write();
                let piece = &offered[..size.min(offered.len())];
                if piece.is_empty() {
                    break;
                }
                received.extend(read(&mut to, piece).unwrap());
                let taken = piece.len();
                from.written(taken);
            }
            prop_assert_eq!(&without_fillers(received), &packets);
            std::mem::swap(&mut from, &mut to);
        }
    }

    #[test]
    fn noise_yields_an_error_or_packets_within_the_limit(noise in vec(any::<u8>(), 0..2000)) {
        let batch = [b"RND13537\xff".as_slice(), &noise].concat();
        let results =
            [read(&mut server(Pace::PerTick), &batch), read(&mut Link::websocket_server(), &noise)];
        for (_, payload) in results.into_iter().flatten().flatten() {
            prop_assert!(payload.len() <= MAX_PAYLOAD_BYTES);
        }
    }
}
