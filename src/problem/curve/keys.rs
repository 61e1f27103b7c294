//! The keys that say what the curve and its noise are.

use super::shape::SINE;
use super::{Curve, Noise, Shape, Tails, survey};
use crate::problem::{Needs, Sampling};
use crate::scenario::params::{DF, F, NOISE, OUTLIERS, SD, SHIFT, TAILS};
use crate::scenario::{Form, Group, Input, Param, choices};
use std::sync::Arc;

/// The formulas that the page offers as thumbnails, with their names.
pub const SHAPES: [(&str, &str); 5] =
    [("x", "Line"), (SINE, "Sine"), ("sin(3*pi*x)", "Wiggly"), ("sign(x)", "Step"), ("2*abs(x)-1", "Kink")];

const CONSTANT: &str = "1";
const DEVIATIONS: [(&str, &str); 3] = [
    (CONSTANT, "The same everywhere"),
    ("1+x", "Growing from left to right"),
    ("2*abs(x)", "Largest at both ends"),
];

const STUDENT_DF: Param = DF
    .described("Degrees of freedom", "Fewer degrees of freedom give Student’s t distribution heavier tails.")
    .group(Group::More)
    .real(5.0, 3.0, 1e6)
    .stops(&[3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 15.0, 30.0, 100.0])
    .sweep(&[3.0, 5.0, 10.0, 30.0, 100.0]);

pub fn curve(form: &mut Form, needs: &Needs) -> Curve {
    let deviation = form.number(NOISE);
    let truth = truth(form);
    let sd = formula(form, SD, &DEVIATIONS, CONSTANT, |sd| match sd.extremes[0] {
        (x, lowest) if lowest < -1e-12 * sd.bound() => {
            Err(format!("must not be negative, but at x = {} it is", survey::place(x)))
        }
        _ => Ok(()),
    });
    let options =
        [("uniform", "Uniform (bounded)"), ("gaussian", "Gaussian"), ("t", "Student’s t (heavy tails)")];
    let tails = match form.choice(TAILS, &options) {
        0 => Tails::Uniform,
        1 => Tails::Gaussian,
        _ => Tails::Student(form.within(TAILS.key, |form| form.number(STUDENT_DF))),
    };
    let outliers = form.number(OUTLIERS);
    let noise = Noise::new(deviation, Some(sd).filter(|sd| sd.formula.text != CONSTANT), tails, outliers);
    // The papers assume that old and new examples come from one distribution.
    let shift = if needs.sampling == Sampling::Independent { 0.0 } else { form.number(SHIFT) };
    Curve { shift, ..Curve::new(truth, noise) }
}

pub fn truth(form: &mut Form) -> Arc<Shape> {
    formula(form, F, &SHAPES, SINE, |_| Ok(()))
}

fn formula(
    form: &mut Form,
    param: Param,
    suggestions: &[(&str, &str)],
    default: &str,
    check: fn(&Shape) -> Result<(), String>,
) -> Arc<Shape> {
    let typed =
        form.parsed(param, |typed| Shape::read(typed).and_then(|shape| check(&shape).map(|()| shape)));
    let shape = typed.unwrap_or_else(|| Shape::read(default).expect("the default is a good formula"));
    let text = &shape.formula.text;
    form.record(param, text.clone(), Input::Text(choices(suggestions)), text == default);
    shape
}
