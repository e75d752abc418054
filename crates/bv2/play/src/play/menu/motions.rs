//! Choosing what to call a vote on.

use bv2_player::{Client, Player};
use bv2_wire::{GameType, Votable};

use super::Choice;
use crate::play::names;
use crate::play::vote::Voting;
use crate::ui::{List, ROW, Style, Ui, capitalised};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Map,
    GameType,
    Kick,
}

/// Returns what a vote can be called on, each with its name. That is everything on a server that
/// does not say.
pub fn topics(voting: &Voting) -> Vec<(Topic, &'static str)> {
    let allows = |test: fn(Votable) -> bool| voting.votable.is_none_or(test);
    let topics = [
        allows(|it| it.map).then_some((Topic::Map, "Map")),
        allows(|it| it.game_type).then_some((Topic::GameType, "Game type")),
        allows(|it| it.kick_by_slot || it.kick_by_name).then_some((Topic::Kick, "Kick")),
    ];
    topics.into_iter().flatten().collect()
}

#[derive(Debug, Default)]
pub struct Motions {
    /// Which of the topics is shown.
    page: usize,
    list: List,
}

impl Motions {
    pub fn frame(&mut self, ui: &mut Ui, client: &Client, voting: &Voting) -> Option<Choice> {
        let topics = topics(voting);
        let Some(&(topic, _)) = topics.get(self.page) else { return Some(Choice::Close) };
        let mut area = ui.dialog("Call a vote", 480.0, 480.0);
        for (page, (place, (_, text))) in
            area.row(ROW).columns::<3>(8.0).into_iter().zip(topics).enumerate()
        {
            if ui.option(place, text, self.page == page) {
                *self = Self { page, list: List::default() };
            }
        }
        let [back, call] = area.cut_bottom(ROW).columns(10.0);
        let note = match voting.votable {
            Some(_) => "More than half of those who play must say yes.",
            None => "This server does not say which votes it allows.",
        };
        ui.label(area.cut_bottom(30.0), note, Style::NOTE);

        let motions = motions(topic, client, voting);
        ui.prefer(area);
        let entered = ui.list(area, &mut self.list, motions.len(), 30.0, |ui, row, at| {
            ui.label(row, &motions[at].0, Style::BODY);
        });
        if ui.button(back, "Back") {
            return Some(Choice::Close);
        }
        let Some((_, command)) = motions.get(self.list.selected) else {
            ui.disabled_button(call, "Call the vote");
            return None;
        };
        (ui.main_button(call, "Call the vote") || entered)
            .then(|| Choice::Vote(command.as_str().into()))
    }
}

/// Returns what can be voted on, each as it is shown and as a command.
fn motions(topic: Topic, client: &Client, voting: &Voting) -> Vec<(String, String)> {
    let world = client.world();
    let kick = |player: &Player| match voting.votable {
        Some(Votable { kick_by_slot: false, .. }) => format!("kick {}", player.name),
        _ => format!("kickid {}", player.slot.index()),
    };
    match topic {
        Topic::Map => {
            let maps = voting.maps.iter().map(|map| (map.clone(), format!("changemap {map}")));
            [("The next map".into(), "changemap".into())].into_iter().chain(maps).collect()
        }
        Topic::GameType => (GameType::ALL.into_iter().filter(|&it| it != world.game_type))
            .map(|it| (capitalised(it.label()), format!("set sv_gameType {}", it.code())))
            .collect(),
        Topic::Kick => (world.players().filter(|it| Some(it.slot) != client.slot()))
            .map(|it| (names::player(it, world), kick(it)))
            .collect(),
    }
}
