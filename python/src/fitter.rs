//! Fits and predictions that Python makes. Arrays cross as the bytes of 64-bit floats.

use kfold_engine::host::{Examples, FittedModel, Fitter};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use std::sync::{Arc, OnceLock};

/// The first exception of a job. After it, nothing more is asked of Python.
#[derive(Clone, Default)]
struct Raised(Arc<OnceLock<PyErr>>);

impl Raised {
    fn call<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
        if self.0.get().is_some() {
            return None;
        }
        Python::attach(|py| call(py).map_err(|error| self.0.set(error)).ok())
    }
}

fn array<'py>(py: Python<'py>, numbers: &[f64]) -> Bound<'py, PyByteArray> {
    PyByteArray::new(py, bytemuck::cast_slice(numbers))
}

fn examples<'py>(py: Python<'py>, x: &Examples) -> (&'static str, Bound<'py, PyByteArray>, usize) {
    (x.kind, array(py, &x.cells), x.width)
}

pub struct PythonFitter {
    fit: Py<PyAny>,
    raised: Raised,
}

impl PythonFitter {
    pub fn new(fit: Py<PyAny>) -> Self {
        Self { fit, raised: Raised::default() }
    }

    /// Passes the exception on, if there was one.
    pub fn raise(&self) -> PyResult<()> {
        self.raised.0.get().map_or(Ok(()), |error| Err(Python::attach(|py| error.clone_ref(py))))
    }
}

impl Fitter for PythonFitter {
    fn fit(
        &self,
        estimator: usize,
        value: Option<f64>,
        seed: u32,
        x: &Examples,
        y: &[f64],
    ) -> Option<Box<dyn FittedModel>> {
        let predict = self
            .raised
            .call(|py| self.fit.call1(py, (estimator, value, seed, examples(py, x), array(py, y))))?;
        Some(Box::new(PythonModel { predict, raised: self.raised.clone() }))
    }
}

struct PythonModel {
    predict: Py<PyAny>,
    raised: Raised,
}

impl FittedModel for PythonModel {
    fn predict(&self, x: &Examples) -> Option<Vec<f64>> {
        self.raised.call(|py| {
            let answer = self.predict.bind(py).call1((examples(py, x),))?.cast_into::<PyBytes>()?;
            Ok(answer.as_bytes().as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)).collect())
        })
    }
}
