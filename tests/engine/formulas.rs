//! Formulas: what they mean, how they travel in links, and what a bad one is told.

use super::{checked, experiment, seeded};
use crate::problem::curve::Shape;
use crate::problem::formula::{Formula, Scratch};
use proptest::prelude::*;
use std::f64::consts::{E, PI};

fn value(text: &str, x: f64) -> f64 {
    Formula::parse(text).unwrap_or_else(|why| panic!("{text} {why}")).at(x, &mut Scratch::default())
}

#[test]
fn formulas_read_as_they_do_on_paper() {
    let x = 0.3f64;
    for (text, expected) in [
        ("-x^2", -x * x),
        ("2^x^2", 2f64.powf(x * x)),
        ("2**-x", 2f64.powf(-x)),
        ("2x", 2.0 * x),
        ("2x^2", 2.0 * x * x),
        ("1-x-x/2/4", 1.0 - x - x / 8.0),
        ("sin(2 pi x)", (2.0 * PI * x).sin()),
        ("SIN(2PIX)", (2.0 * PI * x).sin()),
        ("(x+1)(x-1)", x * x - 1.0),
        ("x sin(x)^2", x * x.sin().powi(2)),
        ("1e-3+1E2x+.5", 0.501 + 100.0 * x),
        ("2e", 2.0 * E),
        ("2e + 1", 2.0 * E + 1.0),
        ("2exp(x)", 2.0 * x.exp()),
        ("e x pi", E * x * PI),
        ("min(x, 0.1, 2) + max(x, -1)", 0.1 + x),
        ("sign(-x) + sign(0) + abs(-x) + sqrt(x)", x - 1.0 + x.sqrt()),
        ("tanh(x) + tan(x) + cos(x) + log(x)", x.tanh() + x.tan() + x.cos() + x.ln()),
        ("y = 3x² − π", 3.0 * x * x - PI),
        ("through(-1, 1)", x),
        // 1 − 1.5x² + 0.5|x|³ has no bend at ±1.
        ("through(0, 1, 0)", 1.0 - 1.5 * x * x + 0.5 * x.powi(3)),
    ] {
        let tidied = Formula::parse(text).unwrap().text;
        for text in [text, &tidied] {
            assert!((value(text, x) - expected).abs() < 1e-13, "{text}: {}", value(text, x));
        }
    }
}

#[test]
fn a_spline_passes_through_its_values_without_a_kink() {
    let values = [0.3, -1.0, 2.0, 0.5, 0.0, 4.0];
    let at = |x| value("through(0.3,-1,2,1/2,0,4)", x);
    for (index, expected) in values.into_iter().enumerate() {
        let x = 0.4 * index as f64 - 1.0;
        assert!((at(x) - expected).abs() < 1e-12);
        let bend = (at(x + 1e-5) - 2.0 * at(x) + at(x - 1e-5)) / 1e-10;
        assert!(bend.abs() < if index % 5 == 0 { 0.01 } else { 200.0 }, "{bend} at {x}");
    }
}

#[test]
fn a_plus_in_a_link_is_a_plus() {
    for link in
        ["f=2x+1", "f=2x%2B1", "f=2x%20+%201", "f=2x+%2B+1", "F=2X+1", "k=5\nf = 2x + 1", "f%3D2x%2B1"]
    {
        let scenario = experiment(link).scenario;
        assert_eq!(scenario.text("f"), "2x+1", "{link}");
        assert_eq!(experiment(&scenario.to_string()).scenario.text("f"), "2x+1");
    }
    assert_eq!(experiment("sd=1+x").scenario.text("sd"), "1+x");
    assert_eq!(
        experiment("f=sin(pi x)&sd=1&tails=uniform").scenario.to_string(),
        experiment("").scenario.to_string()
    );
}

#[test]
fn a_bad_formula_is_told_where_it_went_wrong() {
    let deep = |depth: usize| format!("{}x{}", "(".repeat(depth), ")".repeat(depth));
    let long = |length: usize| format!("x+{}", "0".repeat(length - 2));
    let spline = |count: usize| format!("through({})", vec!["1"; count].join(","));
    for good in [deep(50), long(500), spline(2), spline(17), "sqrt(1-x^2)".into(), "abs(x-0.3)^0.1".into()] {
        assert!(Shape::read(&good).is_ok(), "{good}");
    }
    for (text, place) in [
        ("sin(x", "character 6"),
        ("2*foo(x)", "character 3"),
        ("sinh(x)", "character 1"),
        ("x+*2", "character 3"),
        ("x)", "character 2"),
        ("0,5x", "character 2"),
        ("x 2", "character 3"),
        ("sin x", "character 5"),
        ("1.2.3", "character 1"),
        ("x;alert(1)", "character 2"),
        ("through(1,x)", "character 11"),
        ("max(x)", "character 6"),
        ("", "character 1"),
        (&deep(51), "50"),
        (&"x^".repeat(60), "50"),
        (&long(501), "500"),
        (&spline(1), "17"),
        (&spline(18), "17"),
        ("1/x", "x = 0 "),
        ("log(x+1)", "x = −1 "),
        ("sqrt(x)", "x = −1 "),
        ("1/(x-0.3)", "x = 0.3 "),
        ("1e-9/(x*x-0.5)", "0.7071 "),
        ("1/(x-0.3)^2", "x = 0.3 "),
        ("log(abs(x^2-0.5))", "0.7071 "),
        ("tan(2x)", "0.7854 "),
        ("1/(1+cos(4x))", "0.7854 "),
        ("min(1,sqrt(x-0.5))", "x = −1 "),
        ("exp(1000x)", "x = 0.7"),
        ("sin(1e6x)", "quickly"),
    ] {
        let complaint = Shape::read(text).expect_err(text);
        assert!(complaint.contains(place), "{text}: {complaint}");
    }
    assert!(checked("sd=x").is_err_and(|message| message.contains("x = −1")));
    assert!(checked("sd=x^2-2x+1").is_ok());
}

#[test]
fn a_refused_edit_keeps_the_last_good_curve() {
    let mut session = crate::session::Session::default();
    let good = session.edit("f", "abs(x)").scenario;
    let refused = session.edit("f", "abs(x");
    assert!(good.contains("f=abs") && refused.scenario == good && refused.errors.len() == 1);
}

fn well_formed() -> impl Strategy<Value = String> {
    let pick = |options: &'static [&'static str]| prop::sample::select(options);
    let leaf = pick(&["x", "x", "X", "pi", "e", "2", "0.3", "1e-1", "(x-0.3)", "through(0,1,-1,2)"]);
    leaf.prop_map(String::from).prop_recursive(4, 16, 2, move |inner| {
        let (signs, functions) = (
            pick(&["+", " - ", "*", " ", "/", "^", "**", "*-"]),
            pick(&["sin", "cos", "tan", "exp", "log", "sqrt", "abs", "sign", "tanh", "", "-"]),
        );
        prop_oneof![
            (inner.clone(), signs, inner.clone()).prop_map(|(a, sign, b)| format!("{a}{sign}{b}")),
            (functions, inner.clone()).prop_map(|(name, a)| format!("{name}({a})")),
            (pick(&["min", "max"]), inner.clone(), inner)
                .prop_map(|(name, a, b)| format!("{name}({a}, {b})")),
        ]
    })
}

/// Whatever is accepted must survive its own link, and must print as nothing but arithmetic.
fn assert_is_sound(text: &str) {
    let Ok(formula) = Formula::parse(text) else { return };
    let again =
        Formula::parse(&formula.text).unwrap_or_else(|why| panic!("{text} as {} {why}", formula.text));
    assert_eq!((&again.text, again.in_python()), (&formula.text, formula.in_python()), "{text}");
    assert!(formula.text.chars().count() <= text.chars().count(), "{text}");
    let code = formula.in_python().replace("bc_type=\"natural\"", "");
    let known =
        "np x e pi sin cos tan exp log sqrt abs sign tanh minimum maximum full len CubicSpline linspace";
    assert!(code.chars().all(|it| it.is_ascii_alphanumeric() || " .,+-*/()[]".contains(it)), "{code}");
    let mut words = code.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    assert!(words.all(|word| known.split(' ').any(|it| it == word)), "{code}");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_makes_the_parser_panic(
        scraps in prop::collection::vec(prop_oneof![
            8 => prop::sample::select(&["x", "e", "E", "p", "pi", "π", "2", "1", ".", " ", " ", "+", "-", "−", "*", "/", "^", "²",
                "(", ")", ",", "=", "y", "sin(", "max(", "through("][..]).prop_map(String::from),
            1 => any::<char>().prop_map(String::from),
        ], 0..9)
    ) {
        assert_is_sound(&scraps.concat());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_accepted_curve_matches_its_formula(text in well_formed(), x in -1.0..1.0f64) {
        assert_is_sound(&text);
        if let Ok(shape) = Shape::read(&text) {
            let (drawn, typed) = (shape.at(x), value(&text, x));
            prop_assert!((drawn - typed).abs() <= 1e-8 * shape.bound() + 1e-13, "{text}: {drawn} and {typed}");
            prop_assert!(shape.variance.is_finite());
        }
    }
}

#[test]
fn the_editor_shows_all_of_a_curve_and_keeps_a_dragged_one_s_points() {
    use crate::session::Sketch;
    let shapes = crate::problem::curve::keys::SHAPES.map(|shape| shape.0);
    for text in shapes.into_iter().chain(["0", "7", "1000+x", "exp(9x)", "x/1e9", "through(1,-2,2.5)"]) {
        let Sketch { points, handles, range: [low, high] } = Sketch::of(text).unwrap();
        assert!(low < high && points.iter().all(|point| (low..=high).contains(&point[1])), "{text}");
        assert!(handles.iter().all(|&[x, y]| (value(text, x) - y).abs() < 1e-9 * (high - low)), "{text}");
    }
    assert_eq!(Sketch::of("through(1,-2,2.5)").unwrap().handles, [[-1.0, 1.0], [0.0, -2.0], [1.0, 2.5]]);
}
