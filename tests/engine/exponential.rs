//! The engine's own exponential.

#[test]
fn it_agrees_with_libm() {
    let exp = |x| crate::sample::exp(wide::f64x4::splat(x)).to_array()[1];
    for x in (-70_000..=70_000).map(|step| f64::from(step) / 100.0) {
        assert!((exp(x) / libm::exp(x) - 1.0).abs() < 2e-14, "{x}");
    }
    assert_eq!([0.0, f64::MIN].map(exp), [1.0, exp(-700.0)]);
}
