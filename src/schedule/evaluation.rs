//! The runs behind a table's ranking. Each contender has its own, so that a change to one refits no other.

use super::{Run, View};
use crate::study::Experiment;
use crate::study::evaluate::{BothWays, Evaluate, Placing, Ranking, Warning, warnings};
use crate::table::Finding;
use serde::Serialize;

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
    let (score, estimate) = run
        .experiment
        .study_as::<Evaluate>()
        .filter(|_| run.is_complete())?
        .score(run.tally(), of.setup.metric)?;
    Some(Placing {
        name: of.setup.contenders[contender].name.clone(),
        contender,
        estimate,
        p_value: None,
        beaten: false,
        score,
    })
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
            Some(BothWays { learner: contender.in_words(), random: &best.estimate, grouped })
        });
        warnings(setup, &findings, both_ways)
    }
}
