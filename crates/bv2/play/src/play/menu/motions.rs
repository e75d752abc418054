//! Choosing what to call a vote on.

use bv2_player::Client;
use bv2_wire::GameType;

use super::Choice;
use crate::play::names;
use crate::play::vote::Voting;
use crate::ui::{List, ROW, Style, Ui, capitalised};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Topic {
    #[default]
    Map,
    GameType,
    Kick,
}

#[derive(Debug, Default)]
pub struct Motions {
    topic: Topic,
    list: List,
}

impl Motions {
    pub fn frame(&mut self, ui: &mut Ui, client: &Client, voting: &Voting) -> Option<Choice> {
        let mut area = ui.dialog("Call a vote", 480.0, 480.0);
        let topics = [(Topic::Map, "Map"), (Topic::GameType, "Game type"), (Topic::Kick, "Kick")];
        for (place, (topic, text)) in area.row(ROW).columns::<3>(8.0).into_iter().zip(topics) {
            if ui.option(place, text, self.topic == topic) {
                *self = Self { topic, list: List::default() };
            }
        }
        let [back, call] = area.cut_bottom(ROW).columns(10.0);
        ui.label(area.cut_bottom(34.0), "Each server chooses which votes it allows.", Style::NOTE);

        let motions = self.motions(client, voting);
        ui.prefer(area);
        let entered = ui.list(area, &mut self.list, motions.len(), 28.0, |ui, row, at| {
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

    /// Returns what can be voted on, each as it is shown and as a command.
    fn motions(&self, client: &Client, voting: &Voting) -> Vec<(String, String)> {
        let world = client.world();
        match self.topic {
            Topic::Map => {
                let maps = voting.maps.iter().map(|map| (map.clone(), format!("changemap {map}")));
                [("The next map".into(), "changemap".into())].into_iter().chain(maps).collect()
            }
            Topic::GameType => (GameType::ALL.into_iter().filter(|&it| it != world.game_type))
                .map(|it| (capitalised(it.label()), format!("set sv_gameType {}", it.code())))
                .collect(),
            Topic::Kick => (world.players().filter(|it| Some(it.slot) != client.slot()))
                .map(|it| (names::player(it, world), format!("kickid {}", it.slot.index())))
                .collect(),
        }
    }
}
