//! The command block, on real sockets.
#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use rejoin_mesh::nub::NubFunction::*;
use rejoin_mesh::nub::*;
use zerocopy::{FromBytes, IntoBytes};

struct Bridge(Nub);

impl Bridge {
    fn at(address: [u8; 4]) -> Self {
        Self(Nub::open(Some(address.into())).unwrap())
    }

    fn call(&mut self, function: NubFunction, parts: &[&[u8]]) -> (NubStatus, Vec<u8>) {
        let (request, mut buffer) = (parts.concat(), [0; NUB_BUFFER_SIZE]);
        buffer[..request.len()].copy_from_slice(&request);
        let mut block = NubBlock {
            function: function as u32,
            status: 99,
            length: request.len() as u32,
            buffer,
        };
        let status = self.0.command(&mut block);
        assert_eq!(block.status, status as u32);
        (status, block.buffer[..block.length as usize].to_vec())
    }

    fn handle(&mut self, function: NubFunction, address: [u8; 4], port: u16) -> u32 {
        let endpoint = NubEndpoint { address, port: port.into() };
        u32::read_from_bytes(&self.call(function, &[endpoint.as_bytes()]).1).unwrap()
    }

    fn settled(&mut self, handle: u32) -> (NubStatus, Vec<u8>) {
        eventually(|| {
            Some(self.call(Check, &[handle.as_bytes()])).filter(|it| it.0 != NubStatus::Pending)
        })
    }

    /// A handle, and a plain socket at its other end.
    fn connection(&mut self) -> (u32, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let handle = self.handle(Open, [127, 0, 0, 1], listener.local_addr().unwrap().port());
        assert_eq!(self.settled(handle), (NubStatus::Ok, vec![127, 0, 0, 1]));
        (handle, listener.accept().unwrap().0)
    }

    fn send(&mut self, handle: u32, data: &[u8]) -> NubStatus {
        self.call(Send, &[handle.as_bytes(), data]).0
    }

    fn receive(&mut self) -> Vec<(u32, Vec<u8>)> {
        let reply =
            eventually(|| Some(self.call(MultipleReceive, &[]).1).filter(|it| !it.is_empty()));
        let (mut rest, mut records) = (&reply[..], Vec::new());
        while let Ok((NubRecord { handle, length }, data)) = NubRecord::read_from_prefix(rest) {
            records.push((handle, data[..length as usize].to_vec()));
            rest = &data[length.next_multiple_of(4) as usize..];
        }
        records
    }
}

fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    std::iter::repeat_with(&mut attempt)
        .take_while(|_| started.elapsed() < Duration::from_secs(30))
        .flatten()
        .next()
        .unwrap()
}

#[test]
fn listens_take_callers_in_order_and_say_who_they_are() {
    let home = [127, 67, std::process::id() as u8, 1];
    let mut pod = Bridge::at(home);
    let listens = [(); 2].map(|()| pod.handle(Listen, [0; 4], 1502));
    assert_eq!(pod.send(listens[0], b"x"), NubStatus::Pending);

    for (listen, address) in listens.into_iter().zip([[127, 0, 0, 9], [127, 0, 0, 8]]) {
        let mut caller = Bridge::at(address);
        let dial = caller.handle(Open, home, 1502);
        assert_eq!(
            (caller.settled(dial).1, pod.settled(listen).1),
            (home.to_vec(), address.to_vec())
        );
        assert_eq!(caller.send(dial, b"hello"), NubStatus::Ok);
        assert_eq!(caller.call(Close, &[dial.as_bytes()]).0, NubStatus::Ok);
        assert_eq!(caller.send(dial, b"x"), NubStatus::BadHandle);

        assert_eq!(
            [pod.receive(), pod.receive()],
            [[(listen, b"hello".to_vec())], [(listen, vec![])]]
        );
        assert_eq!(pod.send(listen, b"x"), NubStatus::Disconnected);
    }
    let unanswered = pod.handle(Open, home, 1503);
    assert_eq!(pod.settled(unanswered).0, NubStatus::Disconnected);
}

#[test]
fn a_receive_takes_1600_bytes_from_each_of_ten_connections_in_turn() {
    let mut pod = Bridge::at([127, 0, 0, 1]);
    let mut peers = [(); 12].map(|()| pod.connection());
    peers.iter_mut().for_each(|(_, peer)| peer.write_all(&[7; 3200]).unwrap());

    let mut order = Vec::new();
    while order.len() < 24 {
        let records = pod.receive();
        assert!(records.len() <= 10 && records.iter().all(|(_, data)| *data == [7; 1600]));
        order.extend(records.into_iter().map(|(handle, _)| handle));
    }
    assert!(order.into_iter().eq((1..=12).chain(1..=12)));
}

#[test]
fn a_send_that_would_wait_is_dumped_whole_and_a_close_still_delivers_the_rest() {
    let mut pod = Bridge::at([127, 0, 0, 1]);
    let [(slow, mut slow_peer), (quick, mut quick_peer)] = [(); 2].map(|()| pod.connection());
    pod.call(SetSwitches, &[0u32.as_bytes()]);
    let (mut taken, mut handles) = (0, [0; 10]);
    handles[..3].copy_from_slice(&[slow, quick, 77]);
    while pod.send(slow, &[taken as u8; NUB_MAX_SEND]) == NubStatus::Ok {
        taken += 1;
    }
    let destinations = NubDestinations { count: 3, handles };
    let (status, reply) =
        pod.call(MultipleSend, &[destinations.as_bytes(), &[taken as u8; NUB_MAX_SEND]]);
    let statuses = NubDestinations::read_from_bytes(&reply).unwrap().handles;
    assert_eq!(
        (status, &statuses[1..3]),
        (NubStatus::BadHandle, &[0, NubStatus::BadHandle as u32][..])
    );
    // The system may have made more room meanwhile.
    taken += usize::from(statuses[0] != NubStatus::DataDumped as u32);
    quick_peer.read_exact(&mut [0; NUB_MAX_SEND]).unwrap();

    pod.call(Close, &[slow.as_bytes()]);
    let reader = std::thread::spawn(move || {
        let mut all = Vec::new();
        slow_peer.read_to_end(&mut all).map(|_| all).unwrap()
    });
    eventually(|| {
        (pod.call(MultipleReceive, &[]).0 == NubStatus::Ok && reader.is_finished()).then_some(())
    });
    let expected: Vec<_> = (0..taken).flat_map(|number| [number as u8; NUB_MAX_SEND]).collect();
    assert!(reader.join().unwrap() == expected);
}

#[test]
fn a_close_with_bytes_unread_still_delivers_what_was_taken() {
    let mut pod = Bridge::at([127, 0, 0, 1]);
    let (handle, mut peer) = pod.connection();
    pod.call(SetSwitches, &[0u32.as_bytes()]);
    let taken = (0..).take_while(|_| pod.send(handle, &[0; NUB_MAX_SEND]) == NubStatus::Ok).count();
    peer.write_all(b"unread").unwrap();
    pod.call(Close, &[handle.as_bytes()]);

    let reader = std::thread::spawn(move || std::io::copy(&mut peer, &mut std::io::sink()));
    eventually(|| {
        (pod.call(MultipleReceive, &[]).0 == NubStatus::Ok && reader.is_finished()).then_some(())
    });
    assert_eq!(reader.join().unwrap().unwrap(), (taken * NUB_MAX_SEND) as u64);
}

#[test]
fn a_blocking_send_waits_instead() {
    let mut pod = Bridge::at([127, 0, 0, 1]);
    let (handle, mut peer) = pod.connection();
    let reader = std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(500));
        std::io::copy(&mut peer, &mut std::io::sink()).unwrap()
    });
    assert!((0..10_000).all(|_| pod.send(handle, &[0; NUB_MAX_SEND]) == NubStatus::Ok));
    drop(pod);
    assert_eq!(reader.join().unwrap(), 15_960_000);
}

#[test]
fn a_request_of_the_wrong_size_is_refused() {
    let mut pod = Bridge::at([127, 0, 0, 1]);
    let (handle, _peer) = pod.connection();
    assert_eq!(pod.send(handle, &[0; NUB_MAX_SEND + 1]), NubStatus::BadLength);
    let eleven = NubDestinations { count: 11, handles: [handle; 10] };
    assert_eq!(pod.call(MultipleSend, &[eleven.as_bytes()]).0, NubStatus::BadLength);
    assert_eq!(pod.call(Open, &[b"short"]).0, NubStatus::BadLength);
    let mut block = NubBlock { function: Send as u32, status: 0, length: u32::MAX, buffer: [0; _] };
    assert_eq!(pod.0.command(&mut block), NubStatus::BadLength);
}
