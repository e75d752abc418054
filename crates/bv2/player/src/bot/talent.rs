//! What sets the three skills apart. None knows more than another, or moves or fires faster.

use bv2_game::Skill;

#[derive(Debug)]
pub(super) struct Talent {
    /// The time from noticing an enemy to turning on them.
    pub reaction_ticks: u32,
    /// How far the aim strays to either side.
    pub error_degrees: f32,
    pub turn_degrees_per_tick: f32,
    /// How far ahead of a moving enemy it aims. What a client shows is about 0.1 s old.
    pub lead_seconds: f32,
    /// The share of a fight that it spends moving sideways.
    pub strafing: f32,
    /// The odds of taking an opening for a throw or a secondary, at each look.
    pub cunning: f32,
    /// How long a grenade or a flame has been there before it steps away.
    pub alarm_ticks: u32,
}

impl Talent {
    pub fn of(skill: Skill) -> &'static Self {
        match skill {
            Skill::Easy => &Self {
                reaction_ticks: 20,
                error_degrees: 14.0,
                turn_degrees_per_tick: 8.0,
                lead_seconds: -0.05,
                strafing: 0.4,
                cunning: 0.04,
                alarm_ticks: 42,
            },
            Skill::Normal => &Self {
                reaction_ticks: 12,
                error_degrees: 8.0,
                turn_degrees_per_tick: 14.0,
                lead_seconds: 0.04,
                strafing: 0.8,
                cunning: 0.08,
                alarm_ticks: 25,
            },
            Skill::Hard => &Self {
                reaction_ticks: 6,
                error_degrees: 3.5,
                turn_degrees_per_tick: 24.0,
                lead_seconds: 0.1,
                strafing: 1.0,
                cunning: 0.1,
                alarm_ticks: 12,
            },
        }
    }
}
