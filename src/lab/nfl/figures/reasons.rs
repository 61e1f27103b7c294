//! Why C takes B: a picture of how seldom the reason is good, and the paper's table of it.

use super::survey::{HOLDOUT, Survey};
use super::{INK_B, INK_C, contest};
use crate::figure::prelude::*;
use crate::lab::nfl::analysis::right_reasons;
use crate::lab::nfl::names::{B_BETTER, PREFERS_B};
use crate::lab::nfl::printed::{TABLE, TABLE_COLUMNS, TABLE_TRIALS};

const COLUMNS: usize = 50;
const DOTS: usize = 1000;

pub fn picture() -> FigureKind {
    let caption = "The reason is right if B really is nearer the truth than A. Otherwise the validation points just \
                   happened to favour it.";
    FigureKind::new("reasons", Place::Below, "Of every 1,000 times that C takes B", caption, build_picture)
}

pub fn table() -> FigureKind {
    let caption = "Each row gives C a different number of validation points, k. The counts are scaled to 10,000 ⟦trials⟧.";
    FigureKind::new("table", Place::Below, "Counts in 10,000 trials", caption, build_table)
}

/// Of a thousand times that C takes B, those in which B is the better.
fn rightly(run: &Run) -> Option<Estimate> {
    Some(right_reasons(run.estimates(), run.trials())?.scaled(DOTS as f64))
}

pub fn headline(context: &Context, run: &Run) -> Option<Headline> {
    let rightly = context.formatter.rounded(&rightly(run)?)?;
    let [takes, better] =
        [PREFERS_B, B_BETTER].map(|share| context.formatter.percent(run.estimates().get(share)));
    Some(Headline::new(
        format!("Of 1,000 times that C takes B, the reason is right in {rightly}."),
        format!("C takes B in {takes} of ⟦trials⟧, and B is the better one in {better}."),
    ))
}

fn build_picture(context: &Context) -> Option<Figure> {
    let (run, mut panel) = (context.main()?, Panel::diagram());
    let Some(rightly) = rightly(run) else {
        return Some(Figure::empty(
            panel,
            format!("C has not taken B once in {}.", counted(run.trials(), "trial")),
        ));
    };
    let wrongly = Estimate::exact(DOTS as f64).minus(&rightly);
    let across = |dot: usize| ((dot % COLUMNS) as f64 + 0.5) / COLUMNS as f64;
    let place = |dot: usize| [across(dot), 1.0 - ((dot / COLUMNS) as f64 + 0.5) / (DOTS / COLUMNS) as f64];
    let (right, radius) = (rightly.position()?.round() as usize, (context.width / 150.0).min(3.6));
    let labels = [("Right", &rightly), ("Wrong", &wrongly)]
        .map(|(kind, count)| format!("{kind} reason: {}", context.formatter.say(count)));
    panel.add(Mark::dots((0..right).map(place).collect(), INK_C).size(radius + 0.6).label(&labels[0]));
    panel.add(
        Mark::dots((right..DOTS).map(place).collect(), INK_B).size(radius).opacity(0.45).label(&labels[1]),
    );
    let rows = [vec!["Right".into(), (&rightly).into()], vec!["Wrong".into(), (&wrongly).into()]];
    Some(Figure::of(panel, labels.join(". ") + ".").with_table(Table::new(&["Reason", "Of 1,000"], rows)))
}

fn build_table(context: &Context) -> Option<Figure> {
    let survey = Survey::new(context, &[HOLDOUT, ("k", "8")], 0.1);
    let runs = TABLE.map(|(k, _)| survey.run(&[("k", &k.to_string())]));
    let printed =
        runs.iter().flatten().next_back().map(|run| contest(&run.experiment).is_counterexample())?;
    let (mut panel, size) = (Panel::diagram(), (context.width / 36.0).clamp(11.0, 16.0));
    let height = |row: f64| 1.0 - (row + 0.5) / (TABLE.len() + 2) as f64;
    let edges = |column: usize| [0.18, 0.29].map(|edge| 0.075 + 0.31 * column as f64 + edge);
    let cell = |x: f64, row: f64, text: &str, ink| {
        Mark::text([x, height(row)], Align::Right, [0.0; 2], text, ink).size(size)
    };
    let mut table = Table::new(&["k"], []);

    panel.add(cell(0.05, 1.0, "k", Ink::Muted));
    for (column, (_, heading)) in TABLE_COLUMNS.into_iter().enumerate() {
        let [ours, theirs] = edges(column);
        panel.add(cell(if printed { theirs } else { ours }, 0.2, heading, Ink::Text).bold());
        panel.add(cell(ours, 1.0, "live", INK_C));
        panel.marks.extend(printed.then(|| cell(theirs, 1.0, "paper", Ink::Muted)));
        table.columns.push(heading.to_owned());
        table.columns.extend(printed.then(|| format!("{heading}, in the paper")));
    }
    for (index, ((k, counts), run)) in TABLE.into_iter().zip(runs).enumerate() {
        let (row, mut cells) = (index as f64 + 2.0, vec![Cell::from(f64::from(k))]);
        if contest(context.experiment).k() == k as usize {
            panel.add(Mark::block([0.0, height(row - 0.5)], [1.0, height(row + 0.5)], INK_C).opacity(0.1));
        }
        panel.add(Mark::level(height(row - 0.5), Ink::Rule).size(1.0));
        panel.add(cell(0.05, row, &k.to_string(), Ink::Text).bold());
        for (column, (name, _)) in TABLE_COLUMNS.into_iter().enumerate() {
            let ([ours, theirs], count) =
                (edges(column), run.map(|run| run.estimates().get(name).scaled(TABLE_TRIALS)));
            panel
                .marks
                .extend(count.as_ref().map(|count| cell(ours, row, &context.formatter.say(count), INK_C)));
            panel.marks.extend(printed.then(|| cell(theirs, row, &counts[column].to_string(), Ink::Muted)));
            cells.push(count.as_ref().into());
            cells.extend(printed.then(|| counts[column].into()));
        }
        table.rows.push(cells);
    }
    let summary =
        "For k from 1 to 21: how often C takes B, how often B is better, and how often both happen.";
    let [first, .., last] = runs;
    let trend = first.zip(last).map_or(String::new(), |(first, last)| {
        let [first, last] = [first, last].map(|run| (run, run.estimates().get(PREFERS_B)));
        Outcome::between(last, first).sentence(
            "Whether more validation points change how often C takes B",
            "With more validation points, C takes B more often.",
            "With more validation points, C takes B less often.",
        )
    });
    let source = if printed { " The paper’s counts come from a single run of that length." } else { "" };
    Some(Figure::of(panel, summary.to_owned()).with_table(table).with_finding(trend + source))
}
