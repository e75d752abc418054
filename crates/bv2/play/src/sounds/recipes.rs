//! What each sound is made of, how loud it is, and how much it matters.

use super::synth::Wave::{self, *};
use super::synth::{Layer, render};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    Detail,
    Weapon,
    Blast,
    /// What happens to the player, and the state of the game.
    News,
    Interface,
}

macro_rules! effects {
    ($($rank:ident { $($name:ident $level:literal $drive:literal $layers:expr,)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Effect {
            $($($name,)*)*
        }

        impl Effect {
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            pub fn rank(self) -> Rank {
                match self {
                    $($(Self::$name)|* => Rank::$rank,)*
                }
            }

            /// Returns the effect's peak from close by.
            pub fn level(self) -> f32 {
                match self {
                    $($(Self::$name => $level,)*)*
                }
            }

            pub fn render(self) -> Vec<f32> {
                match self {
                    $($(Self::$name => render(&$layers, $drive),)*)*
                }
            }
        }
    };
}

// Each effect is a name, a level, a drive and its layers.
effects! {
    Detail {
        Ricochet 0.10 0.0 [Hiss.sweep(5200.0, 2400.0, 0.04, 1.0), Sine.sweep(3300.0, 1700.0, 0.11, 0.3)],
        Thud 0.22 1.0 [Sine.sweep(260.0, 90.0, 0.08, 1.0), Hiss.tone(1100.0, 0.04, 0.6)],
        Bounce 0.25 0.0 [Metal.tone(1150.0, 0.11, 0.7), Sine.sweep(320.0, 180.0, 0.05, 1.0)],
        Fire 0.22 0.5 [Rumble.tone(420.0, 0.9, 0.5).swell(0.25), Crackle.tone(2300.0, 0.9, 1.0).swell(0.3)],
        Rocket 0.14 0.5 [Hiss.tone(900.0, 0.4, 1.0).swell(0.1), Rumble.tone(250.0, 0.4, 0.8).swell(0.1)],
    }
    Weapon {
        Smg 0.42 2.5 [
            Hiss.sweep(4200.0, 1300.0, 0.09, 1.0),
            Sine.sweep(330.0, 80.0, 0.09, 1.0),
            Rumble.sweep(1400.0, 400.0, 0.2, 0.25),
        ],
        DualMachineGun 0.42 3.0 [
            Hiss.sweep(2300.0, 700.0, 0.1, 1.0),
            Reed.sweep(420.0, 110.0, 0.08, 0.8),
            Hiss.tone(5000.0, 0.025, 0.5).after(0.045),
            Rumble.sweep(900.0, 300.0, 0.22, 0.25),
        ],
        ChainGun 0.46 4.0 [
            Rumble.sweep(2600.0, 300.0, 0.14, 1.0),
            Brass.sweep(150.0, 52.0, 0.16, 1.0),
            Metal.tone(1900.0, 0.05, 0.25).after(0.05),
        ],
        Shotgun 0.75 4.0 [
            Rumble.sweep(6000.0, 260.0, 0.42, 1.0),
            Sine.sweep(170.0, 38.0, 0.28, 1.3),
            Hiss.sweep(1500.0, 2400.0, 0.06, 0.14).after(0.42),
            Hiss.sweep(2600.0, 1200.0, 0.07, 0.18).after(0.55),
        ],
        Sniper 0.8 4.0 [
            Hiss.sweep(8000.0, 2200.0, 0.08, 1.5),
            Sine.sweep(520.0, 48.0, 0.17, 1.2),
            Rumble.sweep(2800.0, 220.0, 1.1, 0.4),
            Hiss.sweep(2400.0, 800.0, 0.3, 0.12).after(0.19),
            Metal.tone(1500.0, 0.06, 0.07).after(0.8),
        ],
        Bazooka 0.65 2.5 [
            Sine.sweep(150.0, 42.0, 0.25, 1.4),
            Rumble.sweep(1800.0, 300.0, 0.15, 0.8),
            Hiss.sweep(450.0, 2600.0, 0.75, 0.6).swell(0.1),
        ],
        PhotonRifle 0.65 1.5 [
            Brass.sweep(2300.0, 90.0, 0.5, 0.8),
            Metal.sweep(1500.0, 420.0, 0.9, 0.5),
            Sine.sweep(130.0, 45.0, 0.45, 1.0),
            Hiss.sweep(7000.0, 2500.0, 0.2, 0.4),
        ],
        FlameThrower 0.3 1.0 [
            Rumble.sweep(450.0, 900.0, 0.36, 1.0).swell(0.06),
            Hiss.tone(3200.0, 0.3, 0.25).swell(0.05),
            Crackle.tone(1800.0, 0.3, 0.5),
        ],
        Minibot 0.28 1.0 [Reed.sweep(1700.0, 420.0, 0.09, 0.8), Hiss.tone(4500.0, 0.035, 0.6)],
        Throw 0.3 0.0 [Metal.tone(2500.0, 0.05, 0.5), Hiss.sweep(450.0, 1900.0, 0.3, 1.0).swell(0.11)],
        Knives 0.45 0.5 [
            Hiss.sweep(1800.0, 7000.0, 0.16, 1.0).swell(0.04),
            Metal.sweep(2700.0, 3000.0, 0.4, 0.45).after(0.04),
            Hiss.sweep(5000.0, 1500.0, 0.16, 0.6).swell(0.05).after(0.17),
        ],
        Shield 0.4 0.5 [
            Brass.sweep(110.0, 330.0, 0.7, 1.0).swell(0.08),
            Brass.sweep(113.0, 336.0, 0.7, 0.8).swell(0.08),
            Bell.sweep(880.0, 1320.0, 0.9, 0.4).swell(0.15),
        ],
        Deploy 0.32 0.5 [
            Sine.sweep(220.0, 90.0, 0.08, 1.0),
            Reed.sweep(300.0, 900.0, 0.18, 0.5).swell(0.1),
            Reed.tone(1400.0, 0.08, 0.5).after(0.2),
        ],
        Overheat 0.38 0.5 [Metal.tone(620.0, 0.15, 0.8), Hiss.sweep(6500.0, 3000.0, 1.1, 0.8).swell(0.05)],
        PhotonCharge 0.34 0.5 [
            Reed.sweep(180.0, 1900.0, 0.62, 0.7).swell(0.5),
            Sine.sweep(272.0, 2860.0, 0.62, 0.5).swell(0.5),
        ],
        Spawn 0.28 0.0 [
            Sine.sweep(220.0, 880.0, 0.3, 1.0).swell(0.1),
            Hiss.sweep(1200.0, 6000.0, 0.35, 0.3).swell(0.15),
            Bell.note(15, 0.35, 0.5).after(0.16),
        ],
        LifePack 0.32 0.0 tune(Bell, &[3, 7, 10, 15], 0.055, 0.3),
        TakeWeapon 0.4 1.5 [
            Hiss.sweep(1400.0, 2600.0, 0.06, 1.0),
            Metal.tone(760.0, 0.09, 0.8).after(0.1),
            Sine.sweep(240.0, 110.0, 0.07, 1.0).after(0.1),
        ],
        TakeGrenade 0.3 0.0 [Metal.tone(1300.0, 0.06, 1.0), Metal.tone(1750.0, 0.12, 1.0).after(0.06)],
    }
    Blast {
        Explosion 0.95 4.0 [
            Hiss.sweep(4000.0, 700.0, 0.12, 0.8),
            Rumble.sweep(2000.0, 70.0, 1.3, 1.0),
            Sine.sweep(115.0, 30.0, 0.7, 1.4),
            Crackle.sweep(2200.0, 900.0, 0.9, 0.22).after(0.12),
        ],
        Nuke 1.0 6.0 [
            Hiss.sweep(6000.0, 400.0, 0.5, 0.9),
            Sine.sweep(90.0, 26.0, 2.0, 1.4),
            Rumble.sweep(1300.0, 50.0, 3.4, 1.0).swell(0.2),
            Crackle.sweep(1600.0, 500.0, 2.4, 0.2).after(0.4),
        ],
        NukeAlarm 0.36 0.5 [Reed.tone(990.0, 0.16, 1.0), Reed.tone(1047.0, 0.16, 0.5)],
        Molotov 0.6 1.0 [
            Hiss.tone(6500.0, 0.12, 1.0),
            Metal.tone(3100.0, 0.16, 0.5),
            Metal.tone(4150.0, 0.14, 0.4).after(0.04),
            Crackle.tone(5200.0, 0.35, 1.0),
            Rumble.sweep(220.0, 1000.0, 0.9, 0.9).swell(0.16),
        ],
        Death 0.55 2.0 [
            Sine.sweep(520.0, 55.0, 0.2, 1.2),
            Hiss.sweep(2000.0, 280.0, 0.3, 0.8),
            Sine.sweep(250.0, 700.0, 0.06, 0.3).after(0.13),
            Sine.sweep(330.0, 900.0, 0.05, 0.2).after(0.21),
        ],
    }
    News {
        Hurt 0.5 3.0 [Sine.sweep(190.0, 55.0, 0.16, 1.3), Rumble.sweep(1100.0, 250.0, 0.1, 0.8)],
        OwnDeath 0.4 1.0 [Brass.sweep(330.0, 62.0, 1.0, 1.0).swell(0.03), Sine.sweep(165.0, 40.0, 1.0, 0.8)],
        Hit 0.24 0.0 [Bell.tone(1980.0, 0.06, 1.0)],
        Kill 0.42 0.0 tune(Bell, &[15, 22], 0.07, 0.5),
        WeTookFlag 0.38 0.0 tune(Brass, &[-2, 3, 7], 0.09, 0.4),
        TheyTookFlag 0.38 0.0 tune(Reed, &[6, 0, 6, 0], 0.13, 0.25),
        FlagDropped 0.34 0.0 tune(Bell, &[3, -2], 0.11, 0.35),
        FlagReturned 0.36 0.0 tune(Bell, &[10, 7, 15], 0.1, 0.5),
        WeCaptured 0.5 0.0 fanfare(&[-2, 3, 7], &[3, 10, 15], 0.1),
        TheyCaptured 0.42 0.0 fanfare(&[1, -2], &[-18, -9, -6], 0.15),
        Victory 0.5 0.0 fanfare(&[-9, -5, -2, 3, -2, 3], &[-9, -2, 7, 15], 0.13),
        Defeat 0.42 0.0 fanfare(&[-2, -4, -6, -7], &[-21, -14, -9, -6], 0.22),
        RoundOver 0.42 0.0 fanfare(&[-4, -2], &[-9, -2, 3], 0.18),
        Chat 0.18 0.0 tune(Sine, &[12, 17], 0.05, 0.14),
        Vote 0.3 0.0 tune(Bell, &[5, 5, 12], 0.13, 0.4),
        VotePassed 0.3 0.0 tune(Bell, &[5, 9, 12, 17], 0.07, 0.35),
        VoteFailed 0.26 0.0 tune(Reed, &[-7, -13], 0.14, 0.3),
    }
    Interface {
        Move 0.12 0.0 [Sine.sweep(900.0, 1050.0, 0.04, 1.0)],
        Choose 0.2 0.0 tune(Bell, &[3, 10], 0.04, 0.12),
    }
}

fn tune(wave: Wave, notes: &[i8], beat: f32, ring: f32) -> Vec<Layer> {
    let note = |(at, &note)| wave.note(note, ring, 1.0).after(at as f32 * beat);
    notes.iter().enumerate().map(note).collect()
}

/// Returns a run of notes that lands on a chord.
fn fanfare(run: &[i8], chord: &[i8], beat: f32) -> Vec<Layer> {
    let end = run.len() as f32 * beat;
    let held = chord.iter().map(|&note| Brass.note(note, 1.4, 0.55).swell(0.03).after(end));
    tune(Brass, run, beat, 3.0 * beat).into_iter().chain(held).collect()
}
