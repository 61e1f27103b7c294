//! What the Python package needs of the engine, as text, bytes and numbers. Nothing here depends on Python.

mod estimator;
mod session;
mod tables;

pub use crate::schedule::VERSION;
pub use estimator::{Examples, FittedModel, Fitter};
pub use session::Session;

use crate::cli::data;
use crate::scenario::{Query, params};
use crate::schedule::Job;
use crate::study::Experiment;
use crate::supplied::Supplied;
use estimator::{EstimatorSpec, JobContext};
use serde_json::json;
use std::sync::Arc;

/// The keys and values of a scenario or a link.
pub fn parse(scenario: &str) -> Result<Vec<(String, String)>, String> {
    Ok(Query::parse(scenario)?.pairs)
}

/// A file as the text that the page reads.
pub fn text_of(bytes: &[u8]) -> Result<String, String> {
    crate::table::file_text(bytes)
}

/// Whether an estimator may have this name, and a hyperparameter with this key.
pub fn accepts(name: &str, key: &str) -> bool {
    Supplied::default().add_learner(EstimatorSpec::named(name, key).learner(0, Arc::default())).is_ok()
}

/// A scenario with its table and its estimators. The caller and each of its workers make one from the same values.
pub struct Inputs {
    query: Query,
    tables: Supplied,
    estimators: Vec<EstimatorSpec>,
    /// What the table's reader had to assume.
    assumptions: Vec<String>,
}

impl Inputs {
    /// `file` is a table's name and its bytes. `estimators` is a list of descriptions, as JSON.
    pub fn new(
        pairs: Vec<(String, String)>,
        file: Option<(&str, &[u8])>,
        estimators: &str,
    ) -> Result<Self, String> {
        let (mut query, mut tables, mut assumptions) = (Query { pairs }, Supplied::default(), Vec::new());
        if let Some((name, bytes)) = file {
            let table = data::from_bytes(name, bytes, &query)?;
            assumptions = data::assumptions(&table, &query);
            query = table.reading.onto(query).with(params::DATA.key, &tables.add_table(table));
        }
        let estimators = serde_json::from_str(estimators).map_err(|error| error.to_string())?;
        Ok(Self { query, tables, estimators, assumptions })
    }

    /// The rows and the columns of the table.
    pub fn shape(&self) -> Option<(usize, usize)> {
        self.tables.tables().first().map(|table| (table.rows, table.columns.len()))
    }

    fn supplied(&self, context: &Arc<JobContext>) -> Result<Supplied, String> {
        let mut supplied = self.tables.clone();
        for (index, estimator) in self.estimators.iter().enumerate() {
            supplied.add_learner(estimator.learner(index, context.clone()))?;
        }
        Ok(supplied)
    }

    /// What an estimator's examples mean in a job of this scenario, as JSON.
    pub fn setting(&self, scenario: &str) -> Result<String, String> {
        let experiment = Experiment::parse(scenario, &self.supplied(&Arc::default())?)?;
        let setting = json!({
            "classes": experiment.study.subject().map_or(0, |subject| subject.problem.classes()),
            "needs_probabilities": session::needs_probabilities(&experiment),
            "scores_every_metric": experiment.study.evaluation().is_some(),
            "table": experiment.rows().map(tables::roles),
        });
        Ok(setting.to_string())
    }

    /// The columns of this scenario's table as they were read, as JSON.
    pub fn columns(&self, scenario: &str) -> Result<String, String> {
        let experiment = Experiment::parse(scenario, &self.supplied(&Arc::default())?)?;
        Ok(json!(experiment.rows().map(|rows| tables::columns(&rows.table))).to_string())
    }

    /// Does one of a session's jobs, and gives the reply for it to accept. The caller must drop the reply if the
    /// fitter or one of its models has failed.
    pub fn work(&self, job: &str, fitter: Arc<dyn Fitter>) -> Result<Vec<u8>, String> {
        let (job, context): (Job, _) =
            (serde_json::from_str(job).map_err(|error| error.to_string())?, Arc::default());
        let mut experiment = Experiment::parse(&job.scenario, &self.supplied(&context)?)?;
        context.open(fitter, &experiment);
        postcard::to_allocvec(&job.work_on(&mut experiment)?).map_err(|error| error.to_string())
    }
}
