use super::assert_references;

#[test]
fn every_variance_reference_case_agrees() {
    assert_references(include_str!("../fixtures/variance.json"), 0.25);
}
