//! The lines between a classifier's regions.

use crate::figure::chart::Xy;

fn trace(class_at: impl Fn(Xy) -> usize) -> Vec<Xy> {
    crate::problem::table::boundary::trace(&|places| places.iter().map(|&at| class_at(at) as f64).collect())
}

#[test]
fn a_disc_has_one_closed_boundary_on_its_circle() {
    let radius = |[x, y]: Xy| (x - 0.5).hypot(y - 0.4);
    let paths = trace(|at| usize::from(radius(at) < 0.3));
    let (gap, path) = paths.split_last().unwrap();
    assert!(gap[0].is_nan() && path.len() > 50 && path.first() == path.last());
    assert!(path.iter().all(|&at| (radius(at) - 0.3).abs() < 1e-3));
    assert!(trace(|_| 1).is_empty());
}

#[test]
fn a_square_corner_is_not_cut() {
    let path = trace(|[x, y]| usize::from(x < 0.305 && y < 0.64));
    assert!(path.iter().any(|[x, y]| (x - 0.305).hypot(y - 0.64) < 1e-3));
}
