"""Declaring scenarios, finding them, and writing the content folder that each one needs."""
import importlib.util
import json
from collections.abc import Callable
from dataclasses import dataclass

from .bvm import Map

ADMIN_USER = "boss"
ADMIN_PASSWORD = "open-sesame"

# Set by every launch script, so that a server's own defaults matter in one scenario only.
# The weapon values are those of the bv2.cfg that comes with the game.
BASELINE = {
    "sv_gameName": "Conformance", "sv_gameType": 0, "sv_subGameType": 0, "sv_serverType": 1, "sv_spawnType": 0,
    "sv_maxPlayer": 16, "sv_maxPlayerInGame": 0, "sv_password": "", "sv_minSendInterval": 1, "sv_maxPing": 0,
    "sv_maxUploadRate": 8, "sv_timeToSpawn": 0, "sv_spawnImmunityTime": 0, "sv_forceRespawn": False,
    "sv_gameTimeLimit": 900, "sv_roundTimeLimit": 360, "sv_scoreLimit": 50, "sv_winLimit": 7, "sv_bombTime": 60,
    "sv_friendlyFire": False, "sv_reflectedDamage": False, "sv_autoBalance": False, "sv_autoBalanceTime": 4,
    "sv_minTilesPerBabo": 0, "sv_maxTilesPerBabo": 0, "sv_enableVote": True, "sv_validateWeapons": True,
    "sv_sendJoinMessage": False, "sv_joinMessage": "Hello", "sv_topView": True, "sv_baboStats": False,
    "sv_slideOnIce": False, "sv_showEnemyTag": False, "sv_matchcode": "", "sv_matchmode": 0,
    "sv_enableSMG": True, "sv_enableShotgun": True, "sv_enableSniper": True, "sv_enableDualMachineGun": True,
    "sv_enableChainGun": True, "sv_enableBazooka": True, "sv_enablePhotonRifle": True,
    "sv_enableFlameThrower": True, "sv_enableShotgunReload": True, "sv_enableMolotov": True,
    "sv_enableSecondary": True, "sv_enableKnives": True, "sv_enableNuclear": True, "sv_enableShield": True,
    "sv_enableMinibot": True,
    "sv_smgDamage": 0.1, "sv_dmgDamage": 0.14, "sv_cgDamage": 0.16, "sv_sniperDamage": 0.34,
    "sv_shottyDamage": 0.21, "sv_shottyDropRadius": 0.35, "sv_shottyRange": 6.75,
    "sv_ftDamage": 0.065, "sv_ftMaxRange": 8, "sv_ftMinRange": 1, "sv_ftExpirationTimer": 1.5,
    "sv_explodingFT": False, "sv_photonType": 1, "sv_photonDamageCoefficient": 0.65,
    "sv_photonVerticalShift": 0.5, "sv_photonDistMult": 0.65, "sv_photonHorizontalShift": 2,
    "sv_zookaDamage": 0.85, "sv_zookaRadius": 2, "sv_zookaRemoteDet": True,
    "sv_nukeRadius": 6, "sv_nukeTimer": 3, "sv_nukeReload": 12,
}


@dataclass
class Scenario:
    play: Callable
    maps: dict
    cvars: dict
    commands: list

    @property
    def group(self):
        return self.play.__module__

    @property
    def name(self):
        return f"{self.group}.{self.play.__name__}"

    def prepare(self, folder, port):
        """Write the maps and the launch script, and return the script's path."""
        (folder / "main/maps").mkdir(parents=True)
        for name, layout in self.maps.items():
            (folder / f"main/maps/{name}.bvm").write_bytes(layout.encode())
        cvars = dict(self.cvars, sv_port=port, sv_gamePublic=False,
                     zsv_adminUser=ADMIN_USER, zsv_adminPass=ADMIN_PASSWORD)
        lines = [f"set {name} {json.dumps(value)}" for name, value in cvars.items()]
        lines += [f"dedicate {next(iter(self.maps))}", *self.commands, "endscript"]
        script = folder / "main/LaunchScript/scenario.cfg"
        script.parent.mkdir()
        script.write_text("\n".join(lines) + "\n", encoding="latin-1")
        return script


def scenario(maps=None, commands=(), baseline=BASELINE, **cvars):
    """Turn `def name(game)` into a scenario of the group that its file is named after.

    The server starts on the first of `maps`; `commands` follow `dedicate` in the script.
    """
    return lambda play: Scenario(play, maps or {"arena": Map()}, baseline | cvars, list(commands))


def load(folder):
    found = []
    for path in sorted(folder.glob("*.py")):
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        found += [item for item in vars(module).values() if isinstance(item, Scenario)]
    return found
