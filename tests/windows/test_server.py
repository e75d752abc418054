"""The Windows server, as an operator uses it."""
import http.client
import io
import os
import pty
import re
import select
import ssl
import subprocess
import tarfile

from trial import BUILT, ON_LINUX, PATIENCE, REJOIN, Browser, Trial, eventually, windows_path

CTRL_BREAK, CLOSE, SHUT_DOWN = 1, 2, 6
SCRIPT = 'set sv_gameName "Friday"\r\nset sv_port 3333\r\nrecord true\r\ndedicate CTF-Sluice\r\n'


def owner_of(server):
    owner = Browser()
    owner.enter("/links", secret=server.says(r"owner:\s+http\S+/(\S+)")[1])
    return owner


def signed_in():
    owner = Browser()
    owner.enter("/sign-in")
    return owner


class Server(Trial):
    def send_bots(self, server, address, *flags):
        def joins():
            return len(re.findall(r"joined in slot \d+ from", server.output()))
        expected = joins() + 2
        bots = self.start(REJOIN, "bv2", "bots", address, "--count", "2", *flags)
        eventually(lambda: joins() == expected, bots.output)
        return bots

    def stop(self, server):
        server.ctrl_c()
        self.assertNotRegex(server.ends(), "WARN|ERROR")

    def test_a_first_start_serves_its_pages_and_a_restart_keeps_the_data(self):
        server = self.serve()
        for path in ["/", "/admin", "/play", "/matches", "/ladder", "/account"]:
            self.assertIn(b"<html", Browser().page(path), path)
        self.assertEqual(Browser().page("/bv2.db")[:6], b"SQLite")
        owner_of(server).api("/sessions", {"name": "Friday flags", "port": 3334, "bots": 2})
        self.assertIn("in use by another rejoin", self.start(REJOIN, "serve").ends(1))
        self.assertIn("in use by another program",
                      self.start(REJOIN, "serve", "--data", "other").ends(1))
        self.stop(server)
        self.assertFalse((self.folder / "rejoin-data/rejoin.db-wal").exists())

        server = self.serve()
        self.assertIn('"Friday flags"', server.output())
        signed_in().api("/sessions", {"name": "Saturday", "port": 3335})
        server.child.kill()
        server.child.wait()
        self.assertIn('"Saturday"', self.serve().output())

    def test_a_match_is_played_backed_up_and_restored_on_windows_and_on_linux(self):
        (self.folder / "Fête.cfg").write_text(SCRIPT)
        script = windows_path(self.folder / "Fête.cfg")
        (self.folder / "rejoin.toml").write_text(f"script = ['{script}']\r\n", "utf-8-sig")
        server = self.serve("--backup-folder", r"rejoin-data\old\backups")
        owner = owner_of(server)
        sockets = server.says(r"WebSocket +(\S+)")[1]
        visitors = [self.send_bots(server, to, "--seconds", "15") for to in ["127.0.0.1", sockets]]
        for bots in visitors:
            self.assertEqual(bots.ends().count("kills"), 2)
        session = sockets.rsplit("/", 1)[1]
        owner.api(f"/sessions/{session}/console", {"line": "changemap CTF-Orchard"})
        demo = server.says(r"recorded (.*\.demo)")[1]
        result = self.start(REJOIN, "bv2", "replay", demo).ends()
        demo = min(self.folder.glob("rejoin-data/demos/*.demo"))
        self.assertEqual(self.start(ON_LINUX, "bv2", "replay", demo).ends(), result)

        self.assertIn("demo", self.start(REJOIN, "backup", "copy é.tar.gz").ends())
        self.assertIn("in use", self.start(REJOIN, "restore", "copy é.tar.gz", "--force").ends(1))
        self.stop(server)
        self.assertEqual(len(list(self.folder.glob("rejoin-data/old/backups/*.tar.gz"))), 1)

        for name in ["Fête.cfg", "rejoin.toml"]:
            (self.folder / name).unlink()
        for program, data in [(REJOIN, "rejoin-data"), (ON_LINUX, "moved")]:
            self.start(program, "restore", "copy é.tar.gz", "--data", data, "--force").ends()
            server = self.serve("--config", f"{data}/setup/rejoin.toml", program=program)
            self.assertIn('"Friday"', server.output())
            self.assertTrue(signed_in().page("/admin/api/matches/1/demo").startswith(b"rejoin demo"))
            self.stop(server)

    def test_it_serves_https(self):
        self.start("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=service",
                   "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out", "cert.pem").ends()
        self.serve("--tls-cert", "cert.pem", "--tls-key", "key.pem")
        trust = ssl.create_default_context(cafile=self.folder / "cert.pem")
        visitor = http.client.HTTPSConnection("127.0.0.1", 8080, timeout=PATIENCE, context=trust)
        self.addCleanup(visitor.close)
        visitor.request("GET", "/")
        self.assertIn(b"</html>", visitor.getresponse().read())

    def test_a_backup_goes_through_a_pipe(self):
        self.stop(self.serve())
        def run(*words, **more):
            return subprocess.run(["wine", REJOIN, *words], cwd=self.folder, check=True,
                                  stdout=subprocess.PIPE, timeout=PATIENCE, **more).stdout
        self.assertIn(b"Restored", run("restore", "-", "--data", "new", input=run("backup", "-")))

    def test_a_restore_refuses_names_that_mean_something_else_on_windows(self):
        self.stop(self.serve())
        for name in ["demos/Z:outside", "setup/Z:/outside", "demos/a:stream", "demos/nul",
                     "demos/COM1.demo", "demos/dot.", r"demos/..\..\..\outside"]:
            with self.subTest(name):
                with tarfile.open(self.folder / "odd.tar.gz", "w:gz") as archive:
                    archive.add(self.folder / "rejoin-data/rejoin.db", "rejoin.db")
                    archive.addfile(tarfile.TarInfo(name), io.BytesIO())
                restore = self.start(REJOIN, "restore", "odd.tar.gz", "--data", "new", "--force")
                self.assertRegex(restore.ends(1), "no file name on Windows|does not belong")
                self.assertFalse((self.folder / "outside").exists())

    def stop_by(self, event, *flags):
        """Returns the log of a server that gets the event in the middle of a match."""
        line = subprocess.list2cmdline([windows_path(REJOIN), "serve", *flags])
        server = self.start(BUILT / "console.exe", line)
        server.says("Ctrl-C stops the server")
        self.send_bots(server, "127.0.0.1")
        server.child.stdin.write(b"%d\n" % event)
        server.child.stdin.flush()
        log = server.ends()
        self.assertFalse((self.folder / "rejoin-data/rejoin.db-wal").exists())
        return log

    def test_ctrl_break_stops_it_as_ctrl_c_does(self):
        self.assertIn("waiting up to", self.stop_by(CTRL_BREAK, "--stop-wait-seconds", "2"))

    def test_it_waits_for_no_match_when_windows_is_about_to_end_it(self):
        for event in [CLOSE, SHUT_DOWN]:
            self.assertNotIn("waiting up to", self.stop_by(event, "--stop-wait-seconds", "600"))

    def test_its_console_takes_commands(self):
        ours, its = pty.openpty()
        self.addCleanup(os.close, ours)
        server = subprocess.Popen(["setsid", "--ctty", "wine", REJOIN, "serve"], cwd=self.folder,
                                  stdin=its, stdout=its, stderr=its)
        self.addCleanup(server.kill)
        self.addCleanup(os.close, its)
        screen = bytearray()

        def shows(pattern):
            while select.select([ours], [], [], 0)[0]:
                screen.extend(os.read(ours, 4096))
            return re.search(pattern, screen)

        eventually(lambda: shows(b"commands"), screen.decode)
        os.write(ours, b"sessions\r")
        eventually(lambda: shows(b"playing"), screen.decode)
        os.write(ours, b"quit\r")
        eventually(lambda: shows(b"stopping") and server.poll() is not None, screen.decode)
        self.assertEqual(server.returncode, 0)
