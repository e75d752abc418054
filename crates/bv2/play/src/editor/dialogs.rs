//! The editor's dialogs, the map switches that lead to them, and what their answers do.

use bv2_map::{MapLibrary, Severity, Theme};
use port_host::File;

use super::canvas::Canvas;
use super::forms::{Form, Pick, TO_A_SERVER, choose_map, choose_trial, question};
use super::panels::sentence;
use super::plan::Plan;
use super::trial::Trial;
use super::{Editor, FIRST_SIZE, blank, shelf};
use crate::play::Play;
use crate::screen::{Context, Next};
use crate::ui::palette::*;
use crate::ui::{Errand, List, SCREEN, Ui};

/// Something that takes the place of the map at hand.
#[derive(Debug, Clone)]
pub enum MapSwitch {
    New,
    Open,
    /// A map from a file that was chosen or dropped.
    Import(Box<Plan>),
    Leave,
}

#[derive(Debug)]
pub enum Dialog {
    Draft,
    Unsaved(MapSwitch),
    Unplayable(Option<MapSwitch>),
    Overwrite(Option<MapSwitch>),
    Delete(String),
    New(Form),
    Details(Form),
    /// The maps to choose from, each with whether it is the player's own.
    Open(Vec<(String, bool)>, List),
    Try(Trial),
}

impl Editor {
    pub(super) fn ask_before(&mut self, context: &mut Context, switch: MapSwitch) -> Next {
        if self.document.is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(switch));
            return Next::Stay;
        }
        self.run(context, switch)
    }

    /// Starts a switch. The map at hand stays until another takes its place.
    fn run(&mut self, context: &mut Context, switch: MapSwitch) -> Next {
        // It would cover the next dialog's buttons.
        self.notice = None;
        self.dialog = Some(match switch {
            MapSwitch::New => Dialog::New(Form::of(&blank(context, FIRST_SIZE, Theme::default()))),
            MapSwitch::Open => {
                let own = shelf::own_names(&context.files).into_iter().map(|name| (name, true));
                let built_in = MapLibrary::built_in_names().map(|name| (name.into(), false));
                Dialog::Open(own.chain(built_in).collect(), List::default())
            }
            MapSwitch::Import(plan) => {
                self.canvas = Canvas::showing(plan.size());
                self.document.recover(*plan);
                self.dialog = None;
                return Next::Stay;
            }
            MapSwitch::Leave => {
                if self.document.is_unsaved() {
                    self.document.forget_changes();
                }
                return Next::Back;
            }
        });
        Next::Stay
    }

    /// Opens a file from outside the shelf. It counts as unsaved until it is put there.
    pub(super) fn receive(&mut self, context: &mut Context, file: File) {
        match shelf::import(&context.files, file) {
            Ok((name, map)) => {
                let switch = MapSwitch::Import(Box::new(Plan::of(&name, &map)));
                // On the way to that dialog, the player was asked about unsaved changes.
                match self.dialog {
                    Some(Dialog::Open(..)) => self.run(context, switch),
                    _ => self.ask_before(context, switch),
                };
            }
            Err(why) => self.tell(why, BAD),
        }
    }

    pub(super) fn save(&mut self, context: &mut Context, then: Option<MapSwitch>) -> Next {
        if self.document.findings().iter().any(|finding| finding.severity() == Severity::Error) {
            self.dialog = Some(Dialog::Unplayable(then));
            return Next::Stay;
        }
        self.save_as_it_is(context, then)
    }

    fn save_as_it_is(&mut self, context: &mut Context, then: Option<MapSwitch>) -> Next {
        let name = &self.document.plan().name;
        let is_ours =
            shelf::open(&context.files, name).is_ok_and(|file| self.document.owns(file.map()));
        if shelf::exists(&context.files, name) && !is_ours {
            self.dialog = Some(Dialog::Overwrite(then));
            return Next::Stay;
        }
        self.write(context, then)
    }

    fn write(&mut self, context: &mut Context, then: Option<MapSwitch>) -> Next {
        let name = &self.document.plan().name;
        if let Err(why) = shelf::save(&mut context.files, name, self.document.map()) {
            self.tell(format!("Not saved. {why}"), BAD);
            return Next::Stay;
        }
        self.tell(format!("Saved as {}\n{TO_A_SERVER}", shelf::path(name)), GOOD);
        self.document.mark_saved();
        self.keep_draft(context);
        then.map_or(Next::Stay, |switch| self.run(context, switch))
    }

    fn start_on(&mut self, plan: Plan) {
        self.canvas = Canvas::showing(plan.size());
        self.document.open(plan);
    }

    /// Opens a map, and returns whether that was possible.
    fn open(&mut self, context: &Context, name: &str, is_own: bool) -> bool {
        if let Some(file) = MapLibrary::built_in().get(name).filter(|_| !is_own) {
            let stem = format!("My-{}", name.rsplit('-').next().unwrap_or(name));
            self.start_on(Plan::of(&shelf::unused_name(&context.files, &stem), file.map()));
            return true;
        }
        match shelf::open(&context.files, name) {
            Ok(file) => {
                self.start_on(Plan::of(name, file.map()));
                self.document.mark_saved();
                true
            }
            Err(why) => {
                self.tell(why, BAD);
                false
            }
        }
    }

    /// Runs a frame of a dialog. The dialog has been taken out of the editor, and is put back
    /// unless it is done.
    pub(super) fn converse(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        mut dialog: Dialog,
    ) -> Next {
        ui.fill(SCREEN, faded(SHADOW, 0.6));
        self.answer(context, ui, &mut dialog).unwrap_or_else(|| {
            self.dialog = Some(dialog);
            Next::Stay
        })
    }

    fn answer(&mut self, context: &mut Context, ui: &mut Ui, dialog: &mut Dialog) -> Option<Next> {
        let name = self.document.plan().name.clone();
        match dialog {
            Dialog::Draft => {
                let text = format!("{name} was not saved when you last worked on it.");
                if question(ui, "Carry on?", &text, ["Discard it", "Carry on"], 1)? == 0 {
                    self.start_on(blank(context, FIRST_SIZE, Theme::default()));
                    if self.keep_draft(context) {
                        self.offer_draft(context);
                    }
                }
            }
            Dialog::Unsaved(switch) => {
                let text = format!("{name} has changes that are not saved.");
                match question(ui, "Save first?", &text, ["Cancel", "Discard", "Save"], 0)? {
                    0 => {}
                    1 => return Some(self.run(context, switch.clone())),
                    _ => return Some(self.save(context, Some(switch.clone()))),
                }
            }
            Dialog::Unplayable(then) => {
                let fault = self.document.findings().first().map(sentence).unwrap_or_default();
                let text = format!("{name} cannot be played as it is. {fault}");
                match question(ui, "Save it anyway?", &text, ["Save anyway", "Go on editing"], 1)? {
                    0 => return Some(self.save_as_it_is(context, then.take())),
                    _ => self.shows_findings = true,
                }
            }
            Dialog::Delete(name) => {
                let text = format!("{name} will be gone for good.");
                if question(ui, "Delete it?", &text, ["Delete", "Keep it"], 1)? == 0 {
                    match shelf::delete(&mut context.files, name) {
                        Ok(()) => self.document.lose_file(name),
                        Err(why) => {
                            self.tell(why, BAD);
                            return Some(Next::Stay);
                        }
                    }
                }
                return Some(self.run(context, MapSwitch::Open));
            }
            Dialog::Overwrite(then) => {
                let text = format!("You have a map called {name} already.");
                match question(ui, "Replace it?", &text, ["Cancel", "Replace", "Rename"], 0)? {
                    0 => {}
                    1 => return Some(self.write(context, then.take())),
                    _ => self.dialog = Some(Dialog::Details(Form::of(self.document.plan()))),
                }
            }
            Dialog::New(form) => {
                if let Ok(size) = form.ask(ui, "New map", "Create")? {
                    let mut plan = Plan::new(size, form.theme);
                    form.fill_in(&mut plan, size);
                    self.start_on(plan);
                }
            }
            Dialog::Details(form) => {
                if let Ok(size) = form.ask(ui, "Map details", "Apply")? {
                    if size != self.document.plan().size() {
                        self.canvas = Canvas::showing(size);
                    }
                    self.document.change(|plan| form.fill_in(plan, size));
                    self.document.end_stroke();
                }
            }
            Dialog::Open(maps, list) => match choose_map(ui, maps, list)? {
                Pick::Cancel => {}
                Pick::FromDisk => {
                    ui.errand = Some(Errand::ChooseFile("bvm"));
                    return None;
                }
                Pick::Delete(name) => self.dialog = Some(Dialog::Delete(name.to_owned())),
                Pick::Open { name, is_own } => self.open(context, name, is_own).then_some(())?,
            },
            Dialog::Try(trial) => {
                if choose_trial(ui, trial, self.document.map().has_pods())? {
                    match trial.destination(&self.document) {
                        Ok(game) => return Some(Next::open(Play::start(context, game))),
                        Err(why) => self.tell(why, BAD),
                    }
                }
            }
        }
        Some(Next::Stay)
    }
}
