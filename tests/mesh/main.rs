//! `rejoin mesh` as processes. Each test has a loopback range of its own, and so the real ports.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

const REJOIN: &str = env!("CARGO_BIN_EXE_rejoin");

struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    #[track_caller]
    fn says(&self, text: &str) {
        let next = || self.lines.recv_timeout(Duration::from_secs(60)).ok();
        assert!(std::iter::from_fn(next).any(|line| line.contains(text)), "nothing said {text:?}");
    }

    /// A console's JSON, which must agree with its exit status.
    fn report(mut self) -> Value {
        let report: Value = serde_json::from_str(&self.lines.iter().last().unwrap()).unwrap();
        assert_eq!(report["ok"], self.child.wait().unwrap().success());
        report
    }

    fn interrupt(&self) {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

struct Hall {
    range: u8,
    folder: tempfile::TempDir,
}

impl Hall {
    fn new(range: u8) -> Self {
        Self { range, folder: tempfile::tempdir().unwrap() }
    }

    fn at(&self, host: u8) -> String {
        format!("127.{}.{}.{host}", self.range, std::process::id() % 256)
    }

    fn pod(&self, host: u8) -> Process {
        Process::start(Command::new(REJOIN).args(["mesh", "pod", "--address", &self.at(host)]))
    }

    fn egg(&self, pods: u8, seconds: u32) -> PathBuf {
        let pods: String = (1..=pods).map(|host| format!("pod = {}\n", self.at(host))).collect();
        let path = self.folder.path().join("mission.egg");
        std::fs::write(
            &path,
            format!("[mission]\nmap = canyon\nseconds = {seconds}\n[pods]\n{pods}"),
        )
        .unwrap();
        path
    }

    fn console(&self, pods: u8, seconds: u32, flags: &[&str]) -> Process {
        let egg = self.egg(pods, seconds);
        Process::start(
            Command::new(REJOIN).args(["mesh", "console", "--json"]).args(flags).arg(egg),
        )
    }

    fn compile(&self, source: &str, link: &[&str]) -> Command {
        let (program, libraries) =
            (self.folder.path().join("c"), Path::new(REJOIN).with_file_name(""));
        let mut compiler = Command::new("cc");
        compiler.args("-std=c11 -Wall -Wextra -pedantic -Werror -Icrates/mesh/include".split(' '));
        compiler.arg(source).arg("-L").arg(&libraries).args(link).arg("-o").arg(&program);
        assert!(compiler.status().unwrap().success());
        let mut command = Command::new(program);
        command.env("LD_LIBRARY_PATH", libraries);
        command
    }
}

fn counts(report: &Value) -> [&Value; 4] {
    ["pods", "links", "lost", "damaged"].map(|key| &report[key])
}

#[test]
#[ignore = "needs the built C library; scripts/test runs it"]
fn sixteen_pods_one_of_them_in_c_form_120_links_for_two_missions() {
    let hall = Hall::new(61);
    let mut in_c = hall.compile("crates/mesh/examples/pod.c", &["-l:librejoin_mesh.a", "-lm"]);
    // The console is first, and the pods come in no order.
    let first = hall.console(16, 2, &[]);
    let hosts = [9, 2, 16, 5, 1, 12, 14, 3, 7, 15, 4, 11, 6, 13, 10];
    let pods = (hosts.map(|host| hall.pod(host)), Process::start(in_c.arg(hall.at(8))));

    for report in [first.report(), hall.console(16, 2, &[]).report()] {
        assert_eq!(
            (counts(&report), &report["problems"]),
            ([16, 120, 0, 0].map(Value::from).each_ref(), &json!([]))
        );
        assert!(report["delivered"].as_u64().unwrap() >= 240, "{report}");
        pods.1.says("host 8 of 16 on canyon");
        pods.0.iter().for_each(|pod| pod.says("back in the lobby"));
    }
}

#[test]
#[ignore = "needs the built C library; scripts/test runs it"]
fn the_shared_library_keeps_its_contract_with_c() {
    let hall = Hall::new(62);
    let mut checks = hall.compile("crates/mesh/tests/contract.c", &["-lrejoin_mesh"]);
    let mut checks = Process::start(checks.arg(hall.at(1)));
    assert_eq!(hall.console(1, 60, &[]).report()["damaged"], 1);
    assert!(checks.child.wait().unwrap().success());
}

#[test]
fn a_killed_pod_is_reported_to_all_the_others_and_they_finish() {
    let hall = Hall::new(63);
    let mut pods: Vec<_> = (1..=5).map(|host| hall.pod(host)).collect();
    let console = hall.console(5, 4, &[]);
    pods.iter().for_each(|pod| pod.says("running"));
    drop(pods.remove(2));

    for pod in &pods {
        pod.says(&format!("pod {} (host 3) disconnected", hall.at(3)));
        pod.says("back in the lobby");
    }
    let report = console.report();
    assert_eq!(counts(&report), [5, 10, 0, 0]);
    let [problem] = &report["problems"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!(problem.as_str().unwrap().starts_with(&format!("pod {} was lost", hall.at(3))));
    assert_eq!(hall.console(2, 0, &[]).report()["ok"], true);
}

#[test]
fn a_missing_pod_and_a_stranger_are_named() {
    let hall = Hall::new(64);
    let pod = hall.pod(1);
    pod.says("waits for a console");
    let report = hall.console(2, 1, &["--connect-wait", "2"]).report();
    let missing = format!("after 2 s, pod {} does not answer: Connection refused", hall.at(2));
    assert!(report["problems"][0].as_str().unwrap().starts_with(&missing), "{report}");

    let (_second, console) = (hall.pod(2), hall.console(2, 3, &[]));
    pod.says("running");
    let _ = TcpStream::connect((hall.at(1), 1502)).unwrap().write_all(&[0xff; 5000]);
    pod.says("refused 127.0.0.1 on the pods' port");
    assert_eq!(console.report()["ok"], true);
}

#[test]
fn a_pod_that_was_stopped_does_not_take_the_console_for_silent() {
    let hall = Hall::new(69);
    let (pod, console) = (hall.pod(1), hall.console(2, 0, &["--connect-wait", "60"]));
    pod.says("the egg has arrived");
    // It is to be stopped in its sleep.
    std::thread::sleep(Duration::from_millis(400));
    kill_process(Pid::from_child(&pod.child), Signal::STOP).unwrap();
    std::thread::sleep(Duration::from_secs(11));
    kill_process(Pid::from_child(&pod.child), Signal::CONT).unwrap();

    let _second = hall.pod(2);
    assert_eq!(console.report()["problems"], json!([]));
}

#[test]
fn ctrl_c_takes_a_pod_or_the_console_out_in_good_order() {
    let hall = Hall::new(65);
    let [mut leaver, stayer, _third] = [1, 2, 3].map(|host| hall.pod(host));
    let console = hall.console(3, 600, &[]);
    leaver.says("running");
    leaver.interrupt();
    stayer.says("it left the mission");
    assert!(leaver.child.wait().unwrap().success());

    console.interrupt();
    let report = console.report();
    assert_eq!(
        (&report["problems"], &report["lost"]),
        (&json!(["the console was interrupted"]), &json!(0))
    );
    stayer.says("back in the lobby");
}

#[test]
fn a_bad_egg_or_address_is_an_error_that_names_it() {
    let hall = Hall::new(66);
    let egg = hall.egg(1, 1);
    writeln!(std::fs::File::options().append(true).open(&egg).unwrap(), "pod = {}", hall.at(1))
        .unwrap();
    let pod = hall.pod(1);
    pod.says("waits for a console");
    for (args, expected) in [
        (
            ["console", "--json", egg.to_str().unwrap()],
            format!("mission.egg: line 6: {} is a duplicate", hall.at(1)),
        ),
        (["pod", "--address", &hall.at(1)], format!("cannot listen on {}:1501", hall.at(1))),
    ] {
        let output = Command::new(REJOIN).arg("mesh").args(args).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains(&expected), "{error}");
    }
}
