//! A plan, its history, and whether it is saved.

use std::collections::VecDeque;

use bv2_map::{Finding, Map};

use super::plan::Plan;

/// Each step is a whole plan, which is 200 KB for the largest map.
pub const UNDO_STEPS: usize = 100;

#[derive(Debug)]
pub struct Document {
    plan: Plan,
    /// The plan as the stroke that is under way found it.
    before_stroke: Option<Plan>,
    past: VecDeque<Plan>,
    future: Vec<Plan>,
    /// The plan as it was opened or last saved. A recovered draft has none.
    saved: Option<Plan>,
    /// The name of the player's own file that it came from or went to.
    file: Option<String>,
    revision: u64,
    map: Map,
    findings: Vec<Finding>,
    is_unsaved: bool,
}

impl Document {
    pub fn new(plan: Plan) -> Self {
        let map = plan.to_map();
        Self {
            saved: Some(plan.clone()),
            plan,
            before_stroke: None,
            past: VecDeque::new(),
            future: Vec::new(),
            file: None,
            revision: 0,
            findings: map.check(),
            map,
            is_unsaved: false,
        }
    }

    /// Starts on another plan, with no history.
    pub fn open(&mut self, plan: Plan) {
        *self = Self { revision: self.revision + 1, ..Self::new(plan) };
    }

    pub fn recover(&mut self, draft: Plan) {
        self.open(draft);
        (self.saved, self.is_unsaved) = (None, true);
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Returns what is amiss with the map, the worst first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Returns a number that grows with every change, and with saving.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Returns whether the file with the plan's name, which holds `stored`, is the one that the
    /// plan came from, and nobody has changed it since.
    pub fn owns(&self, stored: &Map) -> bool {
        self.file.as_ref().is_some_and(|file| file.eq_ignore_ascii_case(&self.plan.name))
            && self.saved.as_ref().is_some_and(|saved| saved.to_map() == *stored)
    }

    pub fn mark_saved(&mut self) {
        self.file = Some(self.plan.name.clone());
        self.forget_changes();
    }

    /// Notes that a file is gone. If the plan came from it, that is now the only copy.
    pub fn lose_file(&mut self, name: &str) {
        if self.file.take_if(|file| file.eq_ignore_ascii_case(name)).is_some() {
            (self.saved, self.is_unsaved) = (None, true);
            self.revision += 1;
        }
    }

    /// Counts the changes as saved, because the player does not want them kept.
    pub fn forget_changes(&mut self) {
        (self.saved, self.is_unsaved) = (Some(self.plan.clone()), false);
        self.revision += 1;
    }

    /// Changes the plan. All changes until [`Self::end_stroke`] are undone together.
    pub fn change(&mut self, change: impl FnOnce(&mut Plan)) {
        let before = self.plan.clone();
        change(&mut self.plan);
        if self.plan != before {
            self.before_stroke.get_or_insert(before);
            self.refresh();
        }
    }

    pub fn end_stroke(&mut self) {
        if let Some(before) = self.before_stroke.take() {
            if self.past.len() == UNDO_STEPS {
                self.past.pop_front();
            }
            self.past.push_back(before);
            self.future.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.before_stroke.is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty() && self.before_stroke.is_none()
    }

    pub fn undo(&mut self) {
        self.end_stroke();
        if let Some(plan) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.plan, plan));
            self.refresh();
        }
    }

    pub fn redo(&mut self) {
        self.end_stroke();
        if let Some(plan) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.plan, plan));
            self.refresh();
        }
    }

    fn refresh(&mut self) {
        self.map = self.plan.to_map();
        self.findings = self.map.check();
        self.is_unsaved = self.saved.as_ref() != Some(&self.plan);
        self.revision += 1;
    }
}
