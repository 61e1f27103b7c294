//! `kfold_lab._engine`: passes the engine's `host` module on to Python. `_engine.pyi` has its types.

mod fitter;

use fitter::PythonFitter;
use kfold_engine::host;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The shortest time between two calls back to Python, each of which waits for the GIL.
const QUIET: Duration = Duration::from_millis(50);

/// Runs the engine without the GIL. A panic becomes an ordinary exception.
fn released<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| {
        catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
            let why =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            PyRuntimeError::new_err(format!("This is a fault in kfold-lab: {}", why.unwrap_or("it panicked")))
        })
    })
}

#[pyclass(frozen)]
struct Inputs(host::Inputs);

#[pymethods]
impl Inputs {
    #[new]
    fn new(
        py: Python,
        pairs: Vec<(String, String)>,
        file: Option<(String, &[u8])>,
        estimators: &str,
    ) -> PyResult<Self> {
        let file = file.as_ref().map(|(name, bytes)| (name.as_str(), *bytes));
        released(py, || host::Inputs::new(pairs, file, estimators))?.map(Self).map_err(PyValueError::new_err)
    }

    fn shape(&self) -> Option<(usize, usize)> {
        self.0.shape()
    }

    fn setting(&self, py: Python, scenario: &str) -> PyResult<String> {
        released(py, || self.0.setting(scenario))?.map_err(PyRuntimeError::new_err)
    }

    fn columns(&self, py: Python, scenario: &str) -> PyResult<String> {
        released(py, || self.0.columns(scenario))?.map_err(PyRuntimeError::new_err)
    }

    fn work(&self, py: Python, job: &str, fit: Py<PyAny>) -> PyResult<Vec<u8>> {
        let fitter = Arc::new(PythonFitter::new(fit));
        let reply = released(py, || self.0.work(job, fitter.clone()));
        fitter.raise()?;
        reply?.map_err(PyRuntimeError::new_err)
    }
}

struct Movable(host::Session);

// SAFETY: a session is not `Send` only because it holds `Rc`s, and boxes that may hold them. Every clone of those lives
// inside the same session, since it lends out only text and numbers, so they all move together.
unsafe impl Send for Movable {}

#[pyclass(frozen)]
struct Session(Mutex<Movable>);

impl Session {
    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut host::Session) -> T + Send) -> PyResult<T> {
        released(py, || work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).0))
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new(py: Python, inputs: &Inputs) -> PyResult<Self> {
        let session = released(py, || host::Session::new(&inputs.0).map(Movable))?;
        session.map(|session| Self(Mutex::new(session))).map_err(PyValueError::new_err)
    }

    fn outline(&self, py: Python) -> PyResult<String> {
        self.with(py, |session| session.outline())
    }

    fn want_figure(&self, py: Python, name: Option<&str>) -> PyResult<(&'static str, String)> {
        self.with(py, |session| session.want_figure(name))?.map_err(PyValueError::new_err)
    }

    fn plan(&self, py: Python) -> PyResult<bool> {
        self.with(py, host::Session::plan)
    }

    /// Ctrl-C stops it, and so does an exception in `watch`.
    fn work(&self, py: Python, threads: usize, watch: Py<PyAny>) -> PyResult<()> {
        let (mut last, mut raised) = (Instant::now(), None);
        let outcome = self.with(py, |session| {
            session.work(threads, &mut |done| {
                if last.elapsed() >= QUIET {
                    raised =
                        Python::attach(|py| py.check_signals().and_then(|()| watch.call1(py, (done,)))).err();
                    last = Instant::now();
                }
                raised.is_none()
            })
        });
        raised.map_or_else(|| outcome?.map_err(PyRuntimeError::new_err), Err)
    }

    fn next_job(&self, py: Python, millis: f64) -> PyResult<Option<(String, bool)>> {
        self.with(py, |session| session.next_job(millis))
    }

    fn accept(&self, py: Python, reply: &[u8]) -> PyResult<()> {
        self.with(py, |session| session.accept(reply))?.map_err(PyRuntimeError::new_err)
    }

    fn give_up(&self, py: Python, job: u64) -> PyResult<()> {
        self.with(py, |session| session.give_up(job))
    }

    fn progress(&self, py: Python) -> PyResult<f64> {
        self.with(py, |session| session.progress())
    }

    fn stop(&self, py: Python) -> PyResult<()> {
        self.with(py, host::Session::stop)
    }

    fn end_here(&self, py: Python) -> PyResult<()> {
        self.with(py, host::Session::end_here)?.map_err(PyRuntimeError::new_err)
    }

    fn results(&self, py: Python) -> PyResult<String> {
        self.with(py, |session| session.results())
    }

    fn svg(&self, py: Python, dark: bool) -> PyResult<String> {
        self.with(py, |session| session.svg(dark))?.map_err(PyValueError::new_err)
    }

    fn held_out_csv(&self, py: Python) -> PyResult<Option<String>> {
        self.with(py, |session| session.held_out_csv())
    }
}

#[pyfunction]
fn parse(scenario: &str) -> PyResult<Vec<(String, String)>> {
    host::parse(scenario).map_err(PyValueError::new_err)
}

#[pyfunction]
fn text_of(py: Python, bytes: &[u8]) -> PyResult<String> {
    released(py, || host::text_of(bytes))?.map_err(PyValueError::new_err)
}

#[pyfunction]
fn accepts(name: &str, key: &str) -> bool {
    host::accepts(name, key)
}

#[pyfunction]
fn command_line(py: Python, arguments: Vec<OsString>, site: PathBuf) -> PyResult<u8> {
    released(py, || kfold_engine::command_line(arguments, Some(&site)))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{Inputs, Session, accepts, command_line, parse, text_of};

    #[pymodule_export]
    const VERSION: &str = kfold_engine::host::VERSION;
}
