//! The runs behind a table's ranking. Each contender has its own, so that a change to one refits no other.

use super::{Run, View};
use crate::lab::evaluate::{BothWays, Contender, Evaluate, Placing, Ranking, Round, Warning, warnings};
use crate::study::Experiment;
use crate::table::Finding;
use serde::Serialize;
use std::cell::Ref;

/// What a Result of `lab=evaluate` adds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Evaluation {
    #[serde(flatten)]
    pub ranking: Ranking,
    pub warnings: Vec<Warning>,
    /// Every fit is in.
    pub complete: bool,
}

fn placing(run: &Run, contender: usize, of: &Evaluate) -> Option<Placing> {
    let study = run.experiment.study_as::<Evaluate>().filter(|_| run.is_complete())?;
    Some(Placing::new(&of.setup, contender, study.score(run.tally(), of.setup.metric)?))
}

impl Run {
    /// In `lab=evaluate`, the rounds of folds that are whole.
    pub fn rounds(&self) -> Option<Ref<'_, [Round]>> {
        Some(self.experiment.study_as::<Evaluate>()?.rounds(self.tally()))
    }

    /// In `lab=evaluate`, the model that this run cross-validates.
    pub fn contender(&self) -> Option<&Contender> {
        Some(self.experiment.study_as::<Evaluate>()?.setup.chosen())
    }
}

impl<'a> View<'a> {
    /// Empty in any other lab.
    pub fn contenders(&self, experiment: &Experiment) -> Vec<Option<&'a Run>> {
        let Some(study) = experiment.study_as::<Evaluate>() else { return Vec::new() };
        let rivals = study.setup.contenders[1..]
            .iter()
            .map(|rival| self.full(&study.setup.query_for(rival, &experiment.scenario)));
        [self.detailed(&experiment.scenario.run_query())].into_iter().chain(rivals).collect()
    }

    pub fn ranking(&self, experiment: &Experiment) -> Option<Ranking> {
        let study = experiment.study_as::<Evaluate>()?;
        let runs = self.contenders(experiment).into_iter().enumerate();
        Some(Ranking::of(runs.filter_map(|(at, run)| placing(run?, at, study)).collect(), &study.setup))
    }

    /// The run of the contender that is described in detail: the one that the user has picked, or else the leader.
    pub fn in_detail(&self, experiment: &Experiment) -> Option<&'a Run> {
        let leader = || Some(self.ranking(experiment)?.placings.first()?.contender);
        let contender = experiment.study_as::<Evaluate>()?.setup.detail.or_else(leader)?;
        self.contenders(experiment)[contender]
    }

    pub fn evaluation(&self, experiment: &Experiment) -> Option<Evaluation> {
        let (ranking, warnings) = (self.ranking(experiment)?, self.warnings(experiment));
        Some(Evaluation { complete: ranking.is_complete && self.is_served(), ranking, warnings })
    }

    pub fn warnings(&self, experiment: &Experiment) -> Vec<Warning> {
        let Some((study, ranking)) = experiment.study_as::<Evaluate>().zip(self.ranking(experiment)) else {
            return Vec::new();
        };
        let setup = &study.setup;
        let baseline =
            setup.contenders.iter().zip(self.contenders(experiment)).find(|pair| pair.0.is_baseline());
        let findings =
            baseline.and_then(|pair| pair.1).map_or(Vec::new(), |run| Evaluate::findings(run.tally()));
        let group = findings
            .iter()
            .find_map(|found| if let Finding::Groups(column) = found { Some(*column) } else { None });
        let best = ranking
            .placings
            .iter()
            .find(|placing| ranking.is_complete && setup.contenders[placing.contender].learns());
        let both_ways = group.zip(best).and_then(|(column, best)| {
            let contender = &setup.contenders[best.contender];
            let grouped = setup.grouped_by(column, setup.query_for(contender, &experiment.scenario));
            let grouped = placing(self.full(&grouped)?, best.contender, study)?.estimate;
            Some(BothWays { learner: contender.in_words(), split: &best.estimate, grouped })
        });
        let rounds = self.contenders(experiment)[0].filter(|run| run.is_complete()).and_then(Run::rounds);
        warnings(setup, &findings, rounds.as_deref().unwrap_or_default(), both_ways)
    }
}
