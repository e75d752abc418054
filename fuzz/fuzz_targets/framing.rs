//! Either end of either framing. The first byte picks which, and the other parts are the reads.
#![no_main]

use bv2_wire::framing::{Frames, FramingError, Greeting, Link, MAX_PAYLOAD_BYTES, Pace, Packet};
use rejoin_fuzz::{joined, parts, sow};

libfuzzer_sys::fuzz_target!(init: sow((0..4).map(seed)), |input: &[u8]| {
    let Some((&end, input)) = input.split_first() else { return };
    let reads: Vec<_> = parts(input).collect();
    let stream = reads.concat();

    let whole = read(end, [&stream[..]]);
    assert_eq!(read(end, reads), whole);
    assert_eq!(read(end, stream.chunks(1)), whole);

    let (again, error) = read(end, [&written_to(end, &whole.0)[..]]);
    assert_eq!((again, error), (whole.0, None));
});

type Packets = Vec<(u16, Vec<u8>)>;

/// Ends that differ in their lowest bit talk to each other.
fn link(end: u8) -> Link {
    match end % 4 {
        0 => Link::babonet_server(Greeting::new(1, 7), Pace::AtOnce),
        1 => Link::babonet_client(Pace::AtOnce),
        2 => Link::websocket_server(),
        _ => Link::websocket_client(),
    }
}

fn read<'a>(end: u8, reads: impl IntoIterator<Item = &'a [u8]>) -> (Packets, Option<FramingError>) {
    let (mut link, mut packets) = (link(end), Vec::new());
    for mut bytes in reads {
        while let Some(packet) = link.next_packet(&mut bytes).transpose() {
            let Ok(Packet { kind, payload }) = packet else { return (packets, packet.err()) };
            assert!(payload.len() <= MAX_PAYLOAD_BYTES);
            packets.push((kind, payload.to_vec()));
        }
        assert!(bytes.is_empty());
    }
    (packets, None)
}

fn written_to(end: u8, packets: &Packets) -> Vec<u8> {
    let mut peer = link(end ^ 1);
    assert_eq!(peer.next_packet(&mut link(end).next_write()), Ok(None));
    for (kind, payload) in packets {
        peer.send(Frames::default().of_packet(Packet { kind: *kind, payload }));
    }
    peer.next_write().to_vec()
}

fn seed(end: u8) -> Vec<u8> {
    let packets = [0, 4, 130, 1024, 1].map(|size| (size, vec![7; size.into()]));
    [vec![end], joined(written_to(end, &packets.into()).chunks(100))].concat()
}
