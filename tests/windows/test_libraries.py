"""Games that are built with MinGW on the installed libraries, as a porter builds them."""
import itertools
import json
import os
import shutil
import subprocess

from trial import BUILT, PATIENCE, REJOIN, ROOT, WEB, Trial, windows_path

MINGW = "x86_64-w64-mingw32-gcc"
STRICT = ["-Wall", "-Wextra", "-Werror"]
INSTALLED = BUILT / "windows"
ADAPTERS, EXAMPLES = INSTALLED / "share/rejoin/adapter", INSTALLED / "share/rejoin/examples"
BY_MACRO = ["-include", "rejoin_redirect.h"]
BY_LINKER = ["-x", "c", ADAPTERS / "wrap_files.c", "-x", "none", f"-Wl,@{ADAPTERS}/wrap_files.args"]
ORBS, PORT_TESTS = ROOT / "examples/orbs", ROOT / "crates/port/ffi/tests"


def pkg_config(library, *flags, prefix=INSTALLED):
    file = prefix / f"lib/pkgconfig/rejoin-{library}.pc"
    command = ["pkg-config", "--cflags", "--libs", *flags, file]
    return subprocess.check_output(command, text=True).split()


def build(library, source, *more, static=False):
    """Returns a program that needs none of MinGW's DLLs, and has ours beside it unless it is static."""
    program = (BUILT if static else INSTALLED / "bin") / f"{source.stem}.exe"
    compiler = MINGW if source.suffix == ".c" else MINGW.replace("gcc", "g++")
    shared = ["-Wl,-Bdynamic", *pkg_config(library), "-Wl,-Bstatic"]
    words = [source, *more, "-static", *(pkg_config(library, "--static") if static else shared)]
    subprocess.run([compiler, *STRICT, *words, "-o", program], check=True)
    return program


class Networking(Trial):
    def test_two_players_finish_a_ranked_match(self):
        shared = build("lobby", EXAMPLES / "match.c", "-lws2_32")
        static = build("lobby", EXAMPLES / "match.c", static=True)
        self.serve()
        host = self.start(shared, WEB, "host", "Tony")
        host.says("hosting")
        joiner = self.start(static, WEB, "join", "Bam")
        self.assertRegex(joiner.ends(), "(?s)<Bam> Hello!.*path direct.*rating 210")
        self.assertIn("rating 10", host.ends())

    def test_a_pod_in_c_and_a_reference_pod_finish_a_mission(self):
        pod, egg = build("mesh", EXAMPLES / "pod.c"), windows_path(EXAMPLES / "two-pods.egg")
        # The console comes first, so that it has to dial again.
        console = self.start(REJOIN, "mesh", "console", "--json", "--connect-wait", "60", egg)
        reference = self.start(REJOIN, "mesh", "pod", "--address", "127.0.0.3")
        reference.says("the egg has arrived")
        in_c = self.start(pod, "127.0.0.2")
        report = json.loads(console.ends().splitlines()[-1])
        self.assertEqual([report[key] for key in ["links", "lost", "damaged"]], [1, 0, 0])
        self.assertGreater(report["delivered"], 0)
        in_c.says("host 1 of 2 on canyon")
        reference.ctrl_c()
        reference.ends()

    def test_babonet_hosts_and_joins_and_its_database_keeps_a_change(self):
        game = build("bv2", ROOT / "crates/bv2/ffi/tests/network/stories.cpp")
        def tell(*story, **settings):
            return self.start(game, *story, **settings).ends()
        for story in [("hosted", "3399"), ("mistakes",), ("lan",)]:
            tell(*story)
        self.serve()
        for transport in ["tcp", "ws"]:
            tell("browse", REJOIN_PORT_TRANSPORT=transport, REJOIN_PORT_MASTER="127.0.0.1:10207")
        tell("database", "Update LauncherSettings Set Value = 'changed'")
        self.assertIn("[changed]", tell("database", "Select Value From LauncherSettings"))


class Content(Trial):
    """Each of these games makes its own checks."""

    def setUp(self):
        super().setUp()
        self.main = self.folder / "assets/main"
        (self.main / "maps").mkdir(parents=True)
        for name in ["maps/Zoo.BVM", "maps/arena.bvm", "maps/notes.txt", "../../private"]:
            (self.main / name).write_text("untouched")
        (self.main / "game.cfg").write_bytes(b"volume 255\r\nname A\rB\r\n")

    def test_file_calls_reach_the_layer_in_both_ways_and_with_both_stores(self):
        large = ["-O2", "-D_FILE_OFFSET_BITS=64"]
        games = [(ROOT / "tests/windows/files.c", []), (ROOT / "tests/windows/files.c", large),
                 (PORT_TESTS / "files/streams.cpp", [])]
        for (source, flags), way in itertools.product(games, [BY_MACRO, BY_LINKER]):
            with self.subTest(source.name, flags=flags, way=way[:2]):
                game = build("port", source, *flags, *way)
                for store in ["memory", "saves"]:
                    self.start(game, REJOIN_PORT_ASSETS="assets", REJOIN_PORT_STORE=store).ends()
                shutil.rmtree(self.folder / "saves")
                self.assertEqual(sorted(os.listdir(self.folder)), ["assets", "private"])

    def test_sounds_and_streams_play(self):
        shutil.copy(ROOT / "crates/port/sound/tests/fifth.ogg", self.main / "music.ogg")
        for name in ["game.c", "streams.c"]:
            self.start(build("port", PORT_TESTS / "sound" / name), REJOIN_PORT_ASSETS="assets",
                       REJOIN_PORT_HOST="headless", REJOIN_PORT_GL="null").ends()


class Orbs(Trial):
    @classmethod
    def setUpClass(cls):
        sources, cls.on_linux = sorted(ORBS.glob("*.c")), BUILT / "orbs"
        cls.shared = build("port", *sources, *BY_LINKER)
        cls.static = BUILT / "static/orbs.exe"
        linux = pkg_config("port", prefix=BUILT / "linux")
        for command in [
            ["cc", *sources, *BY_LINKER, *linux, "-o", cls.on_linux],
            ["cmake", "-S", ORBS, "-B", cls.static.parent, f"-DCMAKE_PREFIX_PATH={INSTALLED}",
             "-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_C_COMPILER={MINGW}",
             "-DCMAKE_BUILD_TYPE=Release", f"-DCMAKE_C_FLAGS={' '.join(STRICT)}"],
            ["cmake", "--build", cls.static.parent],
        ]:
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def setUp(self):
        super().setUp()
        shutil.copytree(ORBS / "assets", self.folder / "assets")
        shutil.copy(ORBS / "demo.txt", self.folder)

    def play(self, program, store):
        return self.start(
            program, REJOIN_PORT_HOST="headless", REJOIN_PORT_GL="null", REJOIN_PORT_FRAMES="240",
            REJOIN_PORT_SCRIPT="demo.txt", REJOIN_PORT_ASSETS="assets", REJOIN_PORT_STORE=store,
        ).ends()

    def test_it_plays_as_on_linux_and_keeps_its_best_score(self):
        first, second = (self.play(self.on_linux, "linux") for _ in range(2))
        self.assertRegex(first, "(?s)score 3, best 0.*video=.*audio=")
        self.assertIn("best 3", second)
        for program, store in [(self.shared, "shared"), (self.static, "é и")]:
            self.assertEqual([self.play(program, store) for _ in range(2)], [first, second])
        self.assertEqual(self.play(self.static, "memory"), first)

    def test_it_plays_in_a_window(self):
        game = self.start(self.static, REJOIN_PORT_ASSETS="assets", SDL_AUDIODRIVER="dummy")
        # It holds D until the ball has had ample time to reach an orb.
        find = "search --sync --onlyvisible --name Orbs"
        keys = "windowfocus mousemove 600 400 sleep 1 keydown d sleep 5 keyup d key Escape"
        subprocess.run(f"xdotool {find} sleep 2 {find} {keys}".split(), check=True, timeout=PATIENCE)
        self.assertRegex(game.ends(), "score [1-9]")
