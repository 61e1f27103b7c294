//! Opening one of the user's tables.

use super::{Session, Setup};
use crate::lab::evaluate;
use crate::sample::Task;
use crate::scenario::Query;
use crate::scenario::params::{DATA, GAPS, SEED, TARGET, TEXT};
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::table::{Ambiguity, Usage, split_key};

/// Any other target can be chosen once the table is open.
const MOST_OFFERED: usize = 4;

impl Session {
    /// Sets what later scenarios may name.
    pub fn supply(&mut self, supplied: &Supplied) {
        self.experiment.supplied = supplied.clone();
        self.schedule.supplied = supplied.clone();
    }

    /// Runs the same link afresh, because a table that it names has been supplied or taken away.
    pub fn reread(&mut self) -> Setup<'_> {
        let link = self.link();
        self.forget_runs();
        let experiment = self.read(&link);
        self.memory.opened(&experiment);
        self.enter(experiment, &link);
        self.setup(Vec::new())
    }

    /// Moves to the supplied table `key`: in this lab if it takes tables and `rank` is false, or else in Your table.
    /// A refusal changes nothing, and offers the columns that would do as the `target`.
    pub fn open_table(
        &mut self,
        key: &str,
        rank: bool,
        target: Option<&str>,
    ) -> Result<Setup<'_>, Ambiguity> {
        let table = self.experiment.supplied.table(key).ok_or("The table has not been read.")?.clone();
        let moves =
            self.experiment.lab.name != evaluate::LAB.name && (rank || !self.experiment.lab_takes_tables());
        let other_lab = moves.then(|| self.memory.visit(evaluate::LAB.name, &self.experiment.supplied));
        let from = other_lab.as_ref().unwrap_or(&self.experiment);
        let linked = split_key(from.scenario.text(DATA.key)).map(|(_, fingerprint)| fingerprint);

        let mut edit = table.reading.onto(Query::from_pairs([(DATA.key, key)]));
        if moves {
            edit = edit.with(SEED.key, self.experiment.scenario.text(SEED.key));
        }
        // A first file is used in full. A later one is used as the last was.
        for (param, in_full) in [(TEXT, "use"), (GAPS, "fill")] {
            let value = linked.map_or(in_full, |_| from.scenario.text(param.key));
            edit.pairs.extend((!value.is_empty()).then(|| (param.key.to_owned(), value.to_owned())));
        }
        let predicting = |name: &str| edit.clone().with(TARGET.key, name);
        let mut next =
            self.memory.edit(from, &target.map_or(edit.clone(), predicting)).map_err(|refusal| {
                let targets = table.targets(&Usage { text: true, ..Usage::plain(Task::Either) });
                // A target usually comes last or first.
                let offered = targets.iter().skip(1).rev().take(MOST_OFFERED - 1).chain(targets.first());
                let names = offered.map(|&at| &table.columns[at].name);
                let works = |name: &&String| from.edited_all(&predicting(name)).is_ok();
                let offer = |refusal: Ambiguity, name: &String| {
                    refusal.offer(&format!("Predict “{name}”"), TARGET, name)
                };
                names.filter(works).fold(refusal.message.into(), offer)
            })?;

        next.scenario.notices.retain(|_| !moves);
        if from.awaited_file().is_some()
            && linked.is_some_and(|it| !it.eq_ignore_ascii_case(&table.fingerprint))
        {
            let notice = "This file’s numbers differ from those of the file that the link was made with.";
            next.scenario.notices.insert(0, notice.to_owned());
        }
        if from.awaited_file().is_some() {
            // Only now is it known which of the link's keys are defaults, and what each belongs to.
            self.memory.opened(&next);
        }
        let screen = if moves { Query::default() } else { self.link_beside(&next) };
        self.leave();
        // A file with the same values may have other names, and a run that waited for it has yet to start.
        self.forget_runs();
        self.leave_page();
        self.enter(next, &screen);
        Ok(self.setup(Vec::new()))
    }

    fn forget_runs(&mut self) {
        self.unpin();
        self.schedule.restart();
        self.schedule.forget_scene();
        self.replay_asked = false;
    }

    pub(super) fn read(&self, query: &Query) -> Experiment {
        Experiment::read(query, &self.experiment.supplied)
    }
}
