//! Every variable with its name, default and range. The first 72 are in the state dump's order.

use bv2_wire::{GameType, Text};

use super::value::Typed;
use super::{Kind, Variable};

macro_rules! variables {
    ($(#[doc = $help:literal] $name:literal $field:ident: $type:ty = $default:expr, $kind:ident $(($range:expr))?;)*) => {
        /// A session's settings. `Default` gives the original's built-in values.
        #[derive(Debug, Clone, PartialEq)]
        pub struct Variables {
            $(#[doc = $help] pub $field: $type),*
        }

        impl Default for Variables {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        /// Every variable. The first 72 are in the order of the state dump.
        pub static VARIABLES: [Variable; [$($name),*].len()] = [$(Variable {
            name: $name,
            kind: Kind::$kind $(($range))?,
            help: $help,
            get: |variables| variables.$field.load(),
            set: |variables, value| variables.$field.store(value),
        }),*];
    };
}

variables! {
    /// Teammates can hurt each other.
    "sv_friendlyFire" friendly_fire: bool = false, Bool;
    /// Damage aimed at a teammate hits the attacker.
    "sv_reflectedDamage" reflected_damage: bool = false, Bool;
    /// Seconds between a death and the next spawn.
    "sv_timeToSpawn" time_to_spawn: f32 = 5.0, Float(0.0..=60.0);
    /// The camera looks straight down instead of at a slant.
    "sv_topView" top_view: bool = true, Bool;
    /// Ticks between position updates; one more for every 8 players.
    "sv_minSendInterval" min_send_interval: u8 = 2, Int(0..=5);
    /// Players respawn without clicking.
    "sv_forceRespawn" force_respawn: bool = false, Bool;
    /// Has no effect.
    "sv_baboStats" babo_stats: bool = false, Bool;
    /// Seconds in a Champion round; 0 for no rounds.
    "sv_roundTimeLimit" round_time_limit: f32 = 180.0, Float(0.0..=f32::MAX);
    /// Seconds on each map; 0 for no limit. Setting it restarts the clock.
    "sv_gameTimeLimit" game_time_limit: f32 = 1800.0, Float(0.0..=f32::MAX);
    /// The score that ends a deathmatch or team deathmatch; 0 for no limit.
    "sv_scoreLimit" score_limit: i32 = 50, Int(0..=i32::MAX);
    /// The captures that end capture the flag; 0 for no limit.
    "sv_winLimit" win_limit: i32 = 7, Int(0..=i32::MAX);
    /// 0 deathmatch, 1 team deathmatch, 2 capture the flag, 3 Champion. A change restarts the game.
    "sv_gameType" game_type: GameType = GameType::TeamDeathmatch, Int(0..=3);
    /// Weapon rules: 0 Normal, 1 Pro. The damage variables need Pro.
    "sv_serverType" server_type: u8 = 0, Int(0..=1);
    /// 1 starts capture the flag with each team at its own flag.
    "sv_spawnType" spawn_type: u8 = 0, Int(0..=1);
    /// 0 ordinary, 1 instagib, 2 random weapon.
    "sv_subGameType" sub_game_type: u8 = 0, Int(0..=2);
    /// Has no effect.
    "sv_bombTime" bomb_time: f32 = 60.0, Float(10.0..=f32::MAX);
    /// The name in the game list.
    "sv_gameName" game_name: Text = "Babo Violent 2 - Server".into(), Text;
    /// The game's port, read when the session starts.
    "sv_port" port: u16 = 3333, Int(1024..=65535);
    /// Slots, spectators included.
    "sv_maxPlayer" max_players: u8 = 16, Int(1..=32);
    /// The most players on teams; 0 for no limit.
    "sv_maxPlayerInGame" max_players_in_game: u8 = 0, Int(0..=32);
    /// Needed to join, unless empty. Up to 15 characters, in any letter case.
    "sv_password" password: Text = Text::default(), Text;
    /// Allows the submachine gun.
    "sv_enableSMG" enable_smg: bool = true, Bool;
    /// Allows the shotgun.
    "sv_enableShotgun" enable_shotgun: bool = true, Bool;
    /// Allows the sniper rifle.
    "sv_enableSniper" enable_sniper: bool = true, Bool;
    /// Allows the dual machine gun.
    "sv_enableDualMachineGun" enable_dual_machine_gun: bool = true, Bool;
    /// Allows the chain gun.
    "sv_enableChainGun" enable_chain_gun: bool = true, Bool;
    /// Allows the bazooka.
    "sv_enableBazooka" enable_bazooka: bool = true, Bool;
    /// Allows the photon rifle.
    "sv_enablePhotonRifle" enable_photon_rifle: bool = true, Bool;
    /// Allows the flame thrower.
    "sv_enableFlameThrower" enable_flame_thrower: bool = true, Bool;
    /// The shotgun pauses to reload after six shots.
    "sv_enableShotgunReload" shotgun_reloads: bool = true, Bool;
    /// Ice is slippery on snow maps.
    "sv_slideOnIce" slide_on_ice: bool = false, Bool;
    /// Players see their enemies' names.
    "sv_showEnemyTag" show_enemy_names: bool = false, Bool;
    /// Allows secondary weapons at all.
    "sv_enableSecondary" enable_secondary: bool = true, Bool;
    /// Allows knives.
    "sv_enableKnives" enable_knives: bool = true, Bool;
    /// Allows the nuke bot.
    "sv_enableNuclear" enable_nuke: bool = true, Bool;
    /// Allows the shield.
    "sv_enableShield" enable_shield: bool = true, Bool;
    /// Allows the minibot.
    "sv_enableMinibot" enable_minibot: bool = true, Bool;
    /// Moves a player when the teams differ by two or more.
    "sv_autoBalance" auto_balance: bool = true, Bool;
    /// Seconds of warning before that move.
    "sv_autoBalanceTime" auto_balance_time: u8 = 4, Int(1..=15);
    /// Shows the game in game lists.
    "sv_gamePublic" public: bool = true, Bool;
    /// A label that is only passed on to clients.
    "sv_matchcode" match_code: Text = Text::default(), Text;
    /// A number that is only passed on to clients.
    "sv_matchmode" match_mode: i32 = 0, Int(0..=i32::MAX);
    /// Milliseconds of ping above which a player is made a spectator after 5 s; 0 for no limit.
    "sv_maxPing" max_ping: i32 = 1000, Int(0..=1000);
    /// Pro: how far a pellet may stray from the aim line before it stops.
    "sv_shottyDropRadius" shotgun_drop_radius: f32 = 0.4, Float(0.0..=2.0);
    /// Normal: the reach of the middle pellet.
    "sv_shottyRange" shotgun_range: f32 = 6.75, Float(1.0..=24.0);
    /// Allows molotovs.
    "sv_enableMolotov" enable_molotov: bool = true, Bool;
    /// The flame thrower's reach at the start of a burst.
    "sv_ftMaxRange" flame_max_range: f32 = 8.0, Float(1.0..=24.0);
    /// The reach that a long burst shrinks to.
    "sv_ftMinRange" flame_min_range: f32 = 1.0, Float(0.0..=24.0);
    /// Scales the photon rifle's damage curve.
    "sv_photonDamageCoefficient" photon_coefficient: f32 = 0.5, Float(-100.0..=100.0);
    /// Pro: firing again detonates a rocket in flight.
    "sv_zookaRemoteDet" rocket_remote: bool = true, Bool;
    /// Damage of a submachine gun bullet; a full life is 1.
    "sv_smgDamage" smg_damage: f32 = 0.1, Float(-100.0..=100.0);
    /// Damage of the flame thrower at point-blank range.
    "sv_ftDamage" flame_damage: f32 = 0.12, Float(-100.0..=100.0);
    /// Damage of a dual machine gun bullet.
    "sv_dmgDamage" dual_machine_gun_damage: f32 = 0.14, Float(-100.0..=100.0);
    /// Damage of a chain gun bullet.
    "sv_cgDamage" chain_gun_damage: f32 = 0.16, Float(-100.0..=100.0);
    /// Damage of each of the shotgun's five pellets.
    "sv_shottyDamage" shotgun_damage: f32 = 0.21, Float(-100.0..=100.0);
    /// Damage of each of the sniper rifle's two rays, or three when zoomed.
    "sv_sniperDamage" sniper_damage: f32 = 0.2, Float(-100.0..=100.0);
    /// Damage at the centre of a rocket's blast.
    "sv_zookaDamage" rocket_damage: f32 = 0.85, Float(-100.0..=100.0);
    /// The photon rifle's damage by distance: 0 flat, 1 arctangent, 2 inverse, 3 bell.
    "sv_photonType" photon_type: u8 = 1, Int(0..=3);
    /// The radius of a rocket's blast with the remote trigger on; otherwise it is 3.
    "sv_zookaRadius" rocket_radius: f32 = 2.0, Float(1.0..=8.0);
    /// The radius of a nuke's blast.
    "sv_nukeRadius" nuke_radius: f32 = 6.0, Float(4.0..=16.0);
    /// Seconds of a nuke's fuse.
    "sv_nukeTimer" nuke_timer: f32 = 3.0, Float(0.0..=12.0);
    /// Seconds between a player's nukes.
    "sv_nukeReload" nuke_reload: f32 = 12.0, Float(0.0..=48.0);
    /// A script's rotation prefers maps with at least this many open cells a player.
    "sv_minTilesPerBabo" min_tiles_per_babo: f32 = 55.0, Float(0.0..=250.0);
    /// A script's rotation prefers maps with at most this many; 0 for no limit.
    "sv_maxTilesPerBabo" max_tiles_per_babo: f32 = 80.0, Float(0.0..=500.0);
    /// How quickly the photon curve changes with distance.
    "sv_photonDistMult" photon_distance_multiplier: f32 = 0.25, Float(-100.0..=100.0);
    /// Added to the photon curve.
    "sv_photonVerticalShift" photon_vertical_shift: f32 = 0.325, Float(-100.0..=100.0);
    /// The distance at the middle of the photon curve.
    "sv_photonHorizontalShift" photon_horizontal_shift: f32 = 5.0, Float(-100.0..=100.0);
    /// The private greeting for each newcomer.
    "sv_joinMessage" join_message: Text = "Welcome to the server!".into(), Text;
    /// Sends that greeting.
    "sv_sendJoinMessage" send_join_message: bool = true, Bool;
    /// Seconds of fire in which the flame shrinks to nothing; 0 for never.
    "sv_ftExpirationTimer" flame_burst_time: f32 = 1.5, Float(0.0..=30.0);
    /// A flame thrower that is fired for longer than that explodes.
    "sv_explodingFT" exploding_flame_thrower: bool = false, Bool;
    /// Allows votes on the commands named by `voteon`.
    "sv_enableVote" enable_vote: bool = true, Bool;
    /// Has no effect: each map download runs at about 50 kB/s.
    "sv_maxUploadRate" max_upload_rate: f32 = 8.0, Float(0.0..=f32::MAX);
    /// Logs every kill.
    "sv_showKills" show_kills: bool = false, Bool;
    /// Has no effect: the ladder that took match reports is gone.
    "sv_report" report: bool = false, Bool;
    /// Makes spectators of players who stay dead.
    "sv_autoSpectateWhenIdle" bench_idle_players: bool = true, Bool;
    /// Seconds before that happens.
    "sv_autoSpectateIdleMaxTime" max_idle_time: i32 = 180, Int(60..=i32::MAX);
    /// If false, a player who raises the camera without a sniper rifle is dropped.
    "sv_beGoodServer" allow_raised_camera: bool = true, Bool;
    /// Drops a player who asks for a weapon that does not exist. If false, they get a default.
    "sv_validateWeapons" validate_weapons: bool = true, Bool;
    /// Seconds of protection after a spawn, of which the last 0.3 do not count.
    "sv_spawnImmunityTime" spawn_immunity_time: f32 = 2.0, Float(0.0..=3.0);
    /// The name for the in-game `admin` login, which is off unless this and the password are set.
    "zsv_adminUser" admin_user: Text = Text::default(), Text;
    /// The password for that login.
    "zsv_adminPass" admin_password: Text = Text::default(), Text;
}
