//! `rejoin mesh pod`

use std::net::IpAddr;
use std::time::{Duration, Instant};

use rejoin_mesh::Ports;
use rejoin_mesh::driver::SocketPod;
use rejoin_mesh::pod::{Config, Event};
use rejoin_mesh::reference::{Checker, STATES_PER_SECOND, State};
use rejoin_mesh::wire::Phase;

use super::{Interrupt, PortArgs, port, say};

const IDLE: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// This machine's IP address, as eggs name it
    #[arg(long)]
    address: IpAddr,
    #[command(flatten)]
    ports: PortArgs,
    /// The port on which pods listen for each other; the same on all of them
    #[arg(long, value_name = "PORT", default_value_t = Ports::default().pods, value_parser = port())]
    pod_port: u16,
}

#[derive(Default)]
struct Game {
    started: Option<Instant>,
    sent: u32,
    received: u64,
    checker: Checker,
}

pub fn run(args: &Args, interrupt: &Interrupt) -> anyhow::Result<()> {
    let ports = Ports { console: args.ports.console_port, pods: args.pod_port };
    let mut pod = SocketPod::open(Config { ports, ..Config::at(args.address) })?;
    say(format_args!("pod {} waits for a console on port {}", args.address, ports.console));
    let mut game = Game::default();
    while !(interrupt.has_come() && pod.phase() == Phase::Lobby) {
        if interrupt.has_come() {
            pod.leave();
        }
        let until_next_state = game.send_state(&mut pod);
        if let Some(event) = pod.wait(until_next_state) {
            game.handle(&mut pod, &event)?;
        }
    }
    Ok(())
}

impl Game {
    /// If one is due. Returns how long until the next.
    fn send_state(&mut self, pod: &mut SocketPod) -> Duration {
        let (Some(started), Some(host)) = (self.started, pod.host()) else { return IDLE };
        let due = |sent: u32| Duration::from_secs(sent.into()) / STATES_PER_SECOND;
        if started.elapsed() >= due(self.sent) {
            if let Err(why) = pod.broadcast(State::new(host, self.sent).message()) {
                say(why);
            }
            self.sent += 1;
        }
        due(self.sent).saturating_sub(started.elapsed())
    }

    fn handle(&mut self, pod: &mut SocketPod, event: &Event) -> anyhow::Result<()> {
        match (event, pod.egg().zip(pod.host())) {
            (Event::Packet(packet), _) => {
                self.received += 1;
                if let Err(fault) = self.checker.check(packet) {
                    pod.note_damage();
                    say(fault);
                }
            }
            (Event::Egg, Some((egg, host))) => {
                *self = Self::default();
                let map = egg.values("mission", "map").next().unwrap_or_default();
                say(format_args!("{event}: host {host} of {}, map {map:?}", egg.pods().len()));
            }
            (Event::Lobby, _) => {
                say(format_args!("{event}: {} states sent, {} received", self.sent, self.received));
            }
            _ => say(event),
        }
        match event {
            Event::Load => pod.loaded()?,
            Event::Run => self.started = Some(Instant::now()),
            Event::End => self.started = None,
            _ => {}
        }
        Ok(())
    }
}
