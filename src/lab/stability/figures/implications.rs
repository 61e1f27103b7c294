//! Lemmas 1 and 2 as a diagram that carries the measured numbers.

use super::model;
use crate::figure::prelude::*;
use crate::lab::stability::{Notion, Tail, VACUOUS, is_vacuous};
use crate::tally::names;

/// The δ at which Lemma 2 is tried.
const ALLOWED: f64 = 0.1;
const COLUMNS: [[f64; 2]; 2] = [[0.0, 0.465], [0.535, 1.0]];
const ROWS: [[f64; 2]; 3] = [[1.0, 0.725], [0.635, 0.365], [0.275, 0.0]];

pub fn kind() -> FigureKind {
    let caption = "An arrow means “implies”. Lemma 1 turns a weak (⟦β⟧, δ) into mean-square stability β² + M²δ or Mβ + M²δ, \
                   where M is the largest possible ⟦loss⟧; each is shown at its best δ. A bound over a thousand times what is measured, or above M², is marked vacuous. \
                   Lemma 2 is Chebyshev's inequality.";
    FigureKind::new("implications", Place::Below, "Which notion implies which", caption, build)
}

/// A weak notion at the δ that gives Lemma 1's best bound, and that bound.
fn weak(formatter: &Formatter, run: &Run, notion: Notion, loss_bound: Option<f64>) -> String {
    let largest = loss_bound.unwrap_or(1.0);
    let Some((delta, beta, bound)) = Tail::of(run.tally(), notion).best_bound(notion, largest) else {
        return "needs more ⟦trials⟧".to_owned();
    };
    // Where M²δ dwarfs the measured part, its error would ask for digits that nobody needs.
    let is_sharp = bound.pair().is_some_and(|(value, se)| se < 0.002 * value);
    let said =
        || is_sharp.then(|| formatter.rounded(&bound)).flatten().unwrap_or_else(|| formatter.say(&bound));
    let is_vacuous = is_vacuous(&bound, run.estimates().get(names::BETA), largest);
    let follows = match loss_bound {
        None => "no M: Lemma 1 does not apply".to_owned(),
        Some(_) => format!("so ⟦β⟧ ≤ {}{}", said(), if is_vacuous { ": vacuous" } else { "" }),
    };
    format!("{} at δ = {}%\n{follows}", formatter.say(&beta), significant(100.0 * delta, 2))
}

fn build(context: &Context) -> Option<Figure> {
    let (run, theory) = (context.main()?, model(context.experiment).theory());
    let (formatter, estimates) = (&context.formatter, run.estimates());
    let seen = estimates.get(names::UNIFORM_LOWER_BOUND).position().filter(|&seen| seen > 0.0);
    let proven = theory.uniform_stability.map_or("none proven".to_owned(), |bound| {
        let is_vacuous = seen.is_some_and(|seen| bound > VACUOUS * seen);
        format!("proven ≤ {}{}", significant(bound, 2), if is_vacuous { ": vacuous" } else { "" })
    });
    let weak_error = estimates.get(names::BETA).position().map_or("undefined".to_owned(), |beta| {
        let (threshold, beyond) = Tail::of(run.tally(), Notion::Error).chebyshev(beta, ALLOWED);
        let measured = formatter.percent(&beyond);
        format!("δ ≤ {}% at {}\nmeasured {measured}", 100.0 * ALLOWED, significant(threshold, 2))
    });
    let say = |quantity| formatter.say(estimates.get(quantity));
    let cards = [
        ("Uniform", format!("{}\n{proven}", say(names::UNIFORM_LOWER_BOUND)), Ink::Bound),
        ("Weak hypothesis", weak(formatter, run, Notion::Hypothesis, theory.loss_bound), Ink::Holdout),
        ("Weak L1", weak(formatter, run, Notion::L1, theory.loss_bound), Ink::Ideal),
        ("Mean-square", format!("⟦β⟧ = {}", say(names::BETA)), Ink::Fold),
        ("⟦Loss⟧", format!("⟦γ⟧ = {}\nnever above ⟦β⟧", say(names::GAMMA)), Ink::Tight),
        ("Weak error", weak_error, Ink::Muted),
    ];

    let mut panel = Panel::diagram();
    for (index, (title, text, ink)) in cards.iter().enumerate() {
        let ([left, right], [top, bottom]) = (COLUMNS[index % 2], ROWS[index / 2]);
        panel.add(Mark::card([left, top], [right, bottom], format!("{title}\n{text}"), *ink));
    }
    let middle = |ends: [f64; 2]| (ends[0] + ends[1]) / 2.0;
    let across = |row: usize| [[COLUMNS[0][1], middle(ROWS[row])], [COLUMNS[1][0], middle(ROWS[row])]];
    let down = |row: usize| [[middle(COLUMNS[1]), ROWS[row][1]], [middle(COLUMNS[1]), ROWS[row + 1][0]]];
    let slant = [[COLUMNS[1][0], ROWS[1][1]], [COLUMNS[0][1], ROWS[2][0]]];
    let bounded = theory.loss_bound.is_some();
    for (ends, holds) in
        [(across(0), true), (down(0), bounded), (across(1), bounded), (down(1), true), (slant, true)]
    {
        panel.add(Mark::new(Shape::Arrow(ends), if holds { Ink::Text } else { Ink::Rule }));
    }
    for (row, lemma) in ["Lemma 1", "Lemma 2"].into_iter().enumerate() {
        let at = [middle(COLUMNS[1]), middle(down(row).map(|end| end[1]))];
        panel.add(Mark::text(at, Align::Left, [10.0, 0.0], lemma, Ink::Muted));
    }
    let facts = cards.map(|(title, text, _)| (title, text.replace('\n', "; ")));
    let summary = facts.iter().map(|(title, text)| format!("{title}: {text}.")).collect::<Vec<_>>().join(" ");
    let table = Table::keyed(&["Notion", "Measured"], facts.map(|(title, text)| (title, [text])));
    Some(Figure::of(panel, summary).with_table(table))
}
