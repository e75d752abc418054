//! What lies around the map: the bar, the tools, the findings and the status line.

use bv2_map::{Finding, Severity};
use bv2_wire::Flag;
use glam::{Vec2, vec2};
use port_host::Button;
use strum::VariantArray;

use super::Editor;
use super::brush::{Mirror, Tool};
use super::canvas::{Canvas, TALLEST_WALL};
use super::dialogs::{Dialog, MapSwitch};
use super::forms::Form;
use super::trial::Trial;
use crate::screen::{Context, Next};
use crate::ui::palette::*;
use crate::ui::{ROW, Rect, SCREEN, Style, Ui, capitalised};

const BAR: Rect = Rect::new(0.0, 0.0, SCREEN.width, 50.0);
const STATUS: Rect = Rect::new(0.0, 574.0, SCREEN.width, 26.0);
const TOOLBOX: Rect = Rect::new(10.0, 60.0, 196.0, 504.0);
pub const WORKSPACE: Rect = Rect::new(216.0, 60.0, 840.0, 504.0);
const FINDING_HEIGHT: f32 = 76.0;
const FINDINGS_SHOWN: usize = 5;

const TOOLS: [(Tool, Button, &str, Colour); 6] = [
    (Tool::Wall, Button::DIGIT_1, "Wall", MUTED),
    (Tool::Eraser, Button::DIGIT_2, "Eraser", [240, 160, 200, 255]),
    (Tool::Dirt, Button::DIGIT_3, "Dirt", [176, 128, 80, 255]),
    (Tool::Spawn, Button::DIGIT_4, "Spawn point", GOOD),
    (Tool::Flag(Flag::Blue), Button::DIGIT_5, "Blue flag", BLUE),
    (Tool::Flag(Flag::Red), Button::DIGIT_6, "Red flag", RED),
];

impl Editor {
    pub(super) fn is_over_a_panel(&self, pointer: Vec2) -> bool {
        [BAR, STATUS, TOOLBOX].iter().any(|panel| panel.contains(pointer))
            || self.shows_findings && self.findings_panel().contains(pointer)
    }

    pub(super) fn panels(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        self.toolbox(ui);
        if self.shows_findings {
            self.findings(ui);
        }
        self.status(ui);
        self.bar(context, ui)
    }

    fn bar(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        ui.fill(BAR, PANEL);
        let mut room = BAR.inset(10.0, 8.0);
        let mut slot = |width: f32, gap: f32| Rect { width, ..room.cut_left(width + gap) };
        let shift = ui.holds_shift();
        let [z, y, s] =
            [Button::KEY_Z, Button::KEY_Y, Button::KEY_S].map(|key| ui.take_shortcut(key));
        let button = |ui: &mut Ui, area, text, is_enabled: bool| {
            if !is_enabled {
                ui.disabled_button(area, text);
            }
            is_enabled && ui.button(area, text)
        };

        let leaves = ui.button(slot(66.0, 18.0), "Back") | ui.take_back();
        let switches = [
            (leaves, MapSwitch::Leave),
            (ui.button(slot(62.0, 6.0), "New"), MapSwitch::New),
            (ui.button(slot(66.0, 6.0), "Open"), MapSwitch::Open),
        ];
        if ui.button(slot(62.0, 6.0), "Save") || s {
            self.save(context, None);
        }
        if ui.button(slot(78.0, 18.0), "Details") {
            self.dialog = Some(Dialog::Details(Form::of(self.document.plan())));
        }
        let size = self.document.plan().size();
        if button(ui, slot(66.0, 6.0), "Undo", self.document.can_undo()) || z && !shift {
            self.document.undo();
        }
        if button(ui, slot(66.0, 12.0), "Redo", self.document.can_redo()) || y || z && shift {
            self.document.redo();
        }
        if self.document.plan().size() != size {
            self.canvas = Canvas::showing(self.document.plan().size());
        }

        let mark = if self.document.is_unsaved() { " \u{7}(unsaved)" } else { "" };
        let title = format!("{}{mark}", self.document.plan().name);
        ui.label(slot(250.0, 12.0), &title, Style::LABEL.centred());
        let findings = self.document.findings();
        let (worst, count) = (findings.iter().map(Finding::severity).max(), findings.len());
        let check = slot(112.0, 6.0);
        self.shows_findings ^= ui.tile(check, self.shows_findings).clicked;
        ui.disc(vec2(check.x + 16.0, check.centre().y), 5.0, colour_of(worst));
        let text = if count == 0 { "Check".to_owned() } else { format!("Check ({count})") };
        ui.label(check.inset(14.0, 0.0).moved(vec2(9.0, 0.0)), &text, Style::LABEL.centred());
        if ui.main_button(room, "Try with bots") {
            if worst == Some(Severity::Error) {
                self.shows_findings = true;
                self.tell(sentence(&self.document.findings()[0]), BAD);
            } else {
                self.dialog = Some(Dialog::Try(Trial::suiting(&self.document)));
            }
        }

        match switches.into_iter().find(|(is_chosen, _)| *is_chosen) {
            Some((_, switch)) => self.ask_before(context, switch),
            None => Next::Stay,
        }
    }

    fn toolbox(&mut self, ui: &mut Ui) {
        ui.panel(TOOLBOX);
        let (mut room, brush) = (TOOLBOX.inset(10.0, 12.0), &mut self.brush);
        for (number, (tool, key, name, colour)) in (1..).zip(TOOLS) {
            let area = room.cut_top(ROW + 4.0).inset(0.0, 2.0);
            if ui.tile(area, brush.tool == tool).clicked || ui.pressed(key) {
                brush.tool = tool;
            }
            let mut inside = area.inset(10.0, 0.0);
            icon(ui, tool, inside.cut_left(18.0).centre(), colour);
            ui.label(inside, &number.to_string(), Style::NOTE.right());
            ui.label(inside.inset(10.0, 0.0), name, Style::LABEL);
        }
        room.cut_top(10.0);
        ui.choice(room.row(ROW), "", &mut brush.mirror, Mirror::VARIANTS, Mirror::to_string);
        if brush.paints() {
            ui.toggle(room.row(ROW), "Rectangles", &mut brush.fills_rectangles);
        }
        if brush.paints() && !brush.fills_rectangles {
            let step = |key| i32::from(ui.pressed(key));
            let size = brush.size + step(Button::BRACKET_RIGHT) - step(Button::BRACKET_LEFT);
            brush.size = size.clamp(1, 7);
            let name = |size: &i32| format!("{size} × {size}");
            ui.choice(room.row(ROW), "Brush", &mut brush.size, &[1, 2, 3, 4, 5, 6, 7], name);
        }
        let help = match brush.tool {
            Tool::Wall => {
                let heights: Vec<_> = (0..=TALLEST_WALL).collect();
                ui.choice(room.row(ROW), "Height", &mut brush.height, &heights, u8::to_string);
                match brush.height {
                    0 => "Stops babos, but not bullets.",
                    1 => "Stops bullets. Grenades fly over it.",
                    2 | 3 => "Stops bullets and grenades.",
                    _ => "Players look down from 7, so tall walls block their view.",
                }
            }
            Tool::Dirt => {
                let (amounts, name) = ([0, 25, 50, 75, 100], |it: &u8| format!("{it} %"));
                ui.choice(room.row(ROW), "Amount", &mut brush.dirt_percent, &amounts, name);
                "On snow, dirt above 50 % can be ice."
            }
            Tool::Eraser => "Takes away walls, spawn points and flags. The border stays.",
            Tool::Spawn => "Players appear here. Spread a dozen or so around the map.",
            Tool::Flag(_) => "Capture the flag needs both. With a mirror, one click places both.",
        };
        ui.paragraph(room.inset(4.0, 2.0), help, Style::NOTE);
    }

    fn findings_panel(&self) -> Rect {
        let rows = self.document.findings().len().clamp(1, FINDINGS_SHOWN);
        Rect::new(796.0, 60.0, 260.0, 46.0 + rows as f32 * FINDING_HEIGHT)
    }

    fn findings(&mut self, ui: &mut Ui) {
        let (panel, findings) = (self.findings_panel(), self.document.findings());
        ui.panel(panel);
        let mut room = panel.inset(10.0, 8.0);
        let heading = room.cut_top(30.0).inset(4.0, 0.0);
        let scroll = if panel.contains(ui.pointer) { -ui.wheel.round() as isize } else { 0 };
        let hidden = findings.len().saturating_sub(FINDINGS_SHOWN);
        self.first_finding = self.first_finding.saturating_add_signed(scroll).min(hidden);
        if findings.is_empty() {
            ui.label(heading, "Nothing is amiss", Style::LABEL.colour(GOOD));
            let text = format!("It can host {}.", self.document.map().game_types().join(", "));
            ui.paragraph(room.inset(4.0, 0.0), &text, Style::BODY);
            return;
        }
        ui.label(heading, "To look at", Style::LABEL);
        if hidden > 0 {
            ui.label(heading, &format!("Scroll for {hidden} more"), Style::NOTE.right());
        }
        for finding in findings.iter().skip(self.first_finding).take(FINDINGS_SHOWN) {
            let area = room.cut_top(FINDING_HEIGHT).inset(0.0, 2.0);
            match place_of(finding) {
                Some(place) if ui.tile(area, self.canvas.beacon == Some(place)).clicked => {
                    self.canvas.point_at(place);
                }
                Some(_) => {}
                None => ui.round(area, 7.0, WELL),
            }
            let mut inside = area.inset(8.0, 0.0);
            let colour = colour_of(Some(finding.severity()));
            ui.disc(inside.cut_left(16.0).centre() - vec2(3.0, 0.0), 4.0, colour);
            let (text, style) = (sentence(finding), Style::NOTE.colour(TEXT));
            let height = ui.wrap(&text, inside.width, style).len() as f32 * style.line_height();
            ui.paragraph(inside.inset(0.0, (inside.height - height) / 2.0), &text, style);
        }
    }

    fn status(&self, ui: &mut Ui) {
        ui.fill(STATUS, PANEL);
        let (room, plan) = (STATUS.inset(14.0, 0.0), self.document.plan());
        let keys = "\u{8}Left\u{7} paints    \u{8}Right\u{7} removes    \u{8}Wheel\u{7} zooms    \
                    \u{8}WASD\u{7} or \u{8}Space\u{7} + drag pans    \u{8}F\u{7} shows all    \
                    \u{8}Ctrl+Z\u{7} undoes";
        ui.label(room, keys, Style::NOTE);
        let cell = self.canvas.cell().filter(|&at| plan.cell(at).is_some());
        let cell = cell.map_or(String::new(), |at| format!("Cell {}, {}      ", at.x, at.y));
        let (size, spawns) = (plan.size(), plan.places.spawns.len());
        let facts = format!("{cell}Size {} × {}      Spawn points {spawns}", size.x, size.y);
        ui.label(room, &facts, Style::NOTE.right());
    }

    pub(super) fn show_notice(&self, ui: &mut Ui) {
        if let Some(notice) = &self.notice {
            let style = Style::LABEL.centred().colour(notice.colour);
            let width = (ui.width_of(&notice.text, style) + 40.0).min(WORKSPACE.width);
            let lines = ui.wrap(&notice.text, width - 24.0, style).len();
            let height = lines as f32 * style.line_height() + 18.0;
            let area =
                Rect::around(vec2(WORKSPACE.centre().x, 561.0 - height / 2.0), width, height);
            ui.panel(area);
            ui.paragraph(area.inset(12.0, 9.0), &notice.text, style);
        }
    }
}

fn icon(ui: &mut Ui, tool: Tool, at: Vec2, colour: Colour) {
    match tool {
        Tool::Wall => ui.round(Rect::around(at, 15.0, 15.0), 2.0, colour),
        Tool::Eraser => ui.outline(Rect::around(at, 15.0, 15.0), 3.0, 2.0, colour),
        Tool::Dirt => [(-3.0, 2.0, 5.5), (4.0, -4.0, 3.5), (6.0, 5.0, 2.2)]
            .into_iter()
            .for_each(|(x, y, radius)| ui.disc(at + vec2(x, y), radius, colour)),
        Tool::Spawn => {
            ui.disc(at, 7.5, TEXT);
            ui.disc(at, 3.5, colour);
        }
        Tool::Flag(_) => {
            ui.triangle(
                [vec2(-5.0, -9.0), vec2(9.0, -3.5), vec2(-5.0, 2.0)].map(|it| at + it),
                colour,
            );
            ui.line(at + vec2(-5.0, -9.0), at + vec2(-5.0, 9.0), 2.0, TEXT);
        }
    }
}

fn colour_of(severity: Option<Severity>) -> Colour {
    match severity {
        None | Some(Severity::Note) => GOOD,
        Some(Severity::Warning) => ACCENT,
        Some(Severity::Error) => BAD,
    }
}

pub fn sentence(finding: &Finding) -> String {
    capitalised(&format!("{finding}."))
}

fn place_of(finding: &Finding) -> Option<Vec2> {
    match *finding {
        Finding::PodInWall(_, at)
        | Finding::SpawnInWall(at)
        | Finding::SpawnsCutOff { first: at, .. }
        | Finding::NotConnected { first: at, .. } => Some(at.truncate()),
        Finding::OpenBorder { first, .. } => Some(first.as_vec2() + 0.5),
        _ => None,
    }
}
