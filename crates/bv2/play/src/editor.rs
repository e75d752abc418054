//! The map editor.
//!
//! A `plan` is a map that can be changed, by a `brush`. The `document` adds undo, and the `shelf`
//! and the `draft` keep it in files. None of those draws: the `canvas`, the `panels` and the
//! `dialogs` do.

mod brush;
mod canvas;
mod dialogs;
mod document;
mod draft;
mod forms;
mod panels;
mod plan;
mod shelf;
#[cfg(test)]
mod tests;
mod trial;

use bv2_map::Theme;
use glam::IVec2;

use self::brush::Brush;
use self::canvas::Canvas;
use self::dialogs::Dialog;
use self::document::Document;
use self::draft::Draft;
use self::plan::Plan;
pub use self::shelf::library;
use crate::screen::{Context, Next, Screen};
use crate::stage::Stage;
use crate::ui::{Colour, Ui, palette};

const FIRST_SIZE: IVec2 = IVec2::new(25, 19);
/// A page can vanish without warning, so the draft is also kept this often.
const DRAFT_TICKS: u32 = 5 * bv2_game::TICKS_PER_SECOND;
const NOTICE_TICKS: u32 = 8 * bv2_game::TICKS_PER_SECOND;

/// The screen on which a map is drawn, checked, tried and saved.
#[derive(Debug)]
pub struct Editor {
    document: Document,
    brush: Brush,
    canvas: Canvas,
    stage: Stage,
    dialog: Option<Dialog>,
    shows_findings: bool,
    first_finding: usize,
    notice: Option<Notice>,
    draft: Option<Draft>,
    /// The revision that the draft file is up to date with.
    drafted: u64,
    ticks: u32,
}

#[derive(Debug)]
struct Notice {
    text: String,
    colour: Colour,
    since: u32,
}

impl Editor {
    /// Starts on a blank map, or offers a draft if there is one.
    pub fn new(context: &mut Context) -> Self {
        let document = Document::new(blank(context, FIRST_SIZE, Theme::default()));
        let mut editor = Self {
            canvas: Canvas::showing(FIRST_SIZE),
            draft: None,
            drafted: document.revision(),
            document,
            brush: Brush::default(),
            stage: Stage::new(context.dice.seed()),
            dialog: None,
            shows_findings: false,
            first_finding: 0,
            notice: None,
            ticks: 0,
        };
        editor.offer_draft(context);
        editor
    }

    fn offer_draft(&mut self, context: &Context) {
        for found in Draft::all(&context.files) {
            match found {
                Ok((draft, plan)) => {
                    self.canvas = Canvas::showing(plan.size());
                    self.document.recover(plan);
                    self.drafted = self.document.revision();
                    (self.draft, self.dialog) = (Some(draft), Some(Dialog::Draft));
                    return;
                }
                Err(why) => self.tell(format!("A draft cannot be opened. {why}"), palette::BAD),
            }
        }
    }

    fn tell(&mut self, text: impl ToString, colour: Colour) {
        self.notice = Some(Notice { text: text.to_string(), colour, since: self.ticks });
    }

    /// Keeps the draft file while the work is unsaved, and removes it otherwise. Returns whether
    /// that succeeded.
    fn keep_draft(&mut self, Context { files, .. }: &mut Context) -> bool {
        let revision = self.document.revision();
        let is_current = std::mem::replace(&mut self.drafted, revision) == revision
            && self.draft.as_ref().is_none_or(|draft| draft.is_intact(files));
        let kept = if is_current {
            Ok(())
        } else if self.document.is_unsaved() {
            Draft::write(files, self.draft.as_ref(), self.document.plan())
                .map(|draft| self.draft = Some(draft))
        } else {
            self.draft.take().map_or(Ok(()), |draft| draft.remove(files))
        };
        kept.inspect_err(|why| self.tell(format!("No draft could be kept. {why}"), palette::BAD))
            .is_ok()
    }
}

fn blank(context: &Context, size: IVec2, theme: Theme) -> Plan {
    let mut plan = Plan::new(size, theme);
    (plan.name, plan.author) =
        (shelf::unused_name(&context.files, "My-Map"), context.settings.player_name());
    plan
}

impl Screen for Editor {
    fn tick(&mut self, context: &mut Context) {
        self.ticks += 1;
        self.notice.take_if(|notice| self.ticks - notice.since > NOTICE_TICKS);
        if self.ticks.is_multiple_of(DRAFT_TICKS) {
            self.keep_draft(context);
        }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        if let Some(file) = ui.file.take() {
            self.receive(context, file);
        }
        if self.dialog.is_none() {
            let is_free = !self.is_over_a_panel(ui.pointer);
            self.canvas.work(ui, is_free, &self.brush, &mut self.document);
        }
        let revision = self.document.revision();
        self.stage.draw_map(&mut context.gl, self.document.map(), revision, &self.canvas.view);
        self.canvas.draw(ui, &self.brush, self.document.plan());

        let had_dialog = self.dialog.as_ref().map(std::mem::discriminant);
        let next = match self.dialog.take() {
            Some(dialog) => self.converse(context, ui, dialog),
            None => self.panels(context, ui),
        };
        if had_dialog != self.dialog.as_ref().map(std::mem::discriminant) {
            ui.forget_focus();
            self.canvas.let_go(&mut self.document);
        }
        self.show_notice(ui);
        next
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn can_be_compact(&self) -> bool {
        false
    }

    fn close(&mut self, context: &mut Context) {
        self.keep_draft(context);
        self.stage.close(&mut context.gl);
    }
}
