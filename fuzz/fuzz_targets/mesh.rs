//! The first part is an egg. Each other is a read by a pod and by a console, after a byte that picks
//! the link and the time that passes. It is also a nub's command, with that byte as the function.
#![no_main]

use std::collections::VecDeque;
use std::io::{self, Read};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use rejoin_fuzz::{joined, parts, sow};
use rejoin_mesh::console::{self, Console};
use rejoin_mesh::net::{Handle, Net};
use rejoin_mesh::nub::{NUB_BUFFER_SIZE, Nub, NubBlock, NubEndpoint};
use rejoin_mesh::pod::{self, Pod};
use rejoin_mesh::reference::{Checker, State};
use rejoin_mesh::wire::{Control, LinkState, LinkStatus, Packet, Phase, Status};
use rejoin_mesh::{Egg, Ports};

const EGG: &[u8] = include_bytes!("../../crates/mesh/examples/two-pods.egg");

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let mut parts = parts(input);
    let egg = Egg::parse(parts.next().unwrap()).map_err(|error| error.to_string());
    let egg = egg.or_else(|_| Egg::parse(EGG)).unwrap();
    assert!(egg.pods().iter().all(|&pod| egg.pods()[egg.host_at(pod).unwrap() as usize - 1] == pod));

    let ([mut pod_net, mut console_net], mut now) = <([Pretend; 2], Duration)>::default();
    let mut pod = Pod::open(&mut pod_net, pod::Config::at([127, 0, 0, 2].into())).unwrap();
    let mut console = Console::new(console::Config::default());
    let _ = console.start(&mut console_net, egg, 1, now);
    let mut nub = Nub::open(None).unwrap();

    for (&choice, bytes) in parts.filter_map(<[u8]>::split_first) {
        frame(bytes);
        command(&mut nub, choice.into(), bytes);
        now += Duration::from_millis(u64::from(choice / 2).pow(2));
        for net in [&mut pod_net, &mut console_net] {
            net.arrived[usize::from(choice % 2)].extend(bytes);
        }
        while let Some(event) = pod.pump(&mut pod_net, now) {
            if event == pod::Event::Load {
                let _ = pod.loaded(&mut pod_net, now);
            }
        }
        while console.pump(&mut console_net, now).is_some() {}
    }
    drop((console.report(), console.hold_ups()));
});

fn frame(bytes: &[u8]) {
    let Ok(Some((packet, size))) = Packet::decode(bytes) else { return };
    assert_eq!(Packet::decode(&bytes[..size - 1]), Ok(None));
    let _ = Checker::default().check(&packet);
    // A refusal's text may grow as it is made harmless, and is then cut.
    if let Some(control) = Control::decode(&packet).filter(|it| !matches!(it, Control::Refusal(_)))
    {
        let (again, _) = Packet::decode(&control.frame(1, 1, Duration::ZERO)).unwrap().unwrap();
        assert_eq!(Control::decode(&again), Some(control));
    }
}

fn command(nub: &mut Nub, function: u32, request: &[u8]) {
    // A sound request to dial or listen would open a socket.
    if request.len() != size_of::<NubEndpoint>() {
        let length = request.len() as u32;
        let mut block = NubBlock { function, status: 0, length, buffer: [0; NUB_BUFFER_SIZE] };
        block.buffer.iter_mut().zip(request).for_each(|(to, from)| *to = *from);
        nub.command(&mut block);
    }
}

/// Two links: a pod's to the console and to the second pod, or a console's to both pods.
#[derive(Default)]
struct Pretend {
    arrived: [VecDeque<u8>; 2],
    accepted: [bool; 2],
    dialled: Vec<IpAddr>,
}

impl Net for Pretend {
    fn listen(&mut self, port: u16) -> io::Result<Handle> {
        Ok(Handle((port == Ports::default().pods).into()))
    }

    fn accept(&mut self, Handle(link): Handle) -> Option<(Handle, IpAddr)> {
        let calls = !self.arrived[link].is_empty() && !self.accepted[link];
        self.accepted[link] |= calls;
        calls.then(|| (Handle(link), [127, 0, 0, [1, 3][link]].into()))
    }

    fn dial(&mut self, to: SocketAddr) -> io::Result<Handle> {
        self.dialled.push(to.ip());
        Ok(Handle(self.dialled.len() - 1))
    }

    fn answered(&mut self, Handle(link): Handle) -> io::Result<Option<IpAddr>> {
        Ok(Some(self.dialled[link]))
    }

    fn read(&mut self, Handle(link): Handle, buffer: &mut [u8]) -> io::Result<usize> {
        self.arrived[link % 2].read(buffer)
    }

    fn write(&mut self, _: Handle, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn close(&mut self, _: Handle) {}
}

/// A mission as a pod hears it, and as a console does.
fn seeds() -> [Vec<u8>; 2] {
    use {Control::*, Phase::*};

    let part = |link: u8, from, control: &Control| {
        [vec![link], control.frame(1, from, Duration::ZERO)].concat()
    };
    let egg = EggPart { total: EGG.len() as u32, bytes: EGG.into() };
    let orders = [(0, Hello), (0, egg), (1, Hello), (1, Ping(1)), (0, Load), (0, Run), (0, End)];
    let mut pod: Vec<_> =
        orders.iter().map(|(link, it)| part(*link, 2 * *link as u32, it)).collect();
    pod.insert(6, [vec![1], State::new(2, 0).message().frame(1, 2, Duration::ZERO)].concat());

    let link = LinkStatus { state: LinkState::Up, round_trip: None, sent: 1, delivered: 1 };
    let status = |phase| Control::Status(self::Status { phase, damaged: 0, links: vec![link; 2] });
    let news =
        [Welcome, AcknowledgeEgg].into_iter().chain([Meshing, Loaded, Running, Ended].map(status));
    let console = news.flat_map(|it| [part(0, 1, &it), part(1, 2, &it)]).collect();
    [pod, console].map(|reads| joined([vec![EGG.into()], reads].concat()))
}
