//! How often C chooses B, and how seldom B is then the better estimate.

use super::variants::{HOLDOUT, Variants, with_own};
use super::{INK_A, INK_B, INK_C, contest};
use crate::figure::prelude::*;
use crate::lab::nfl::analysis::right_reasons;
use crate::lab::nfl::printed::{TABLE, TABLE_COLUMNS, TABLE_TRIALS};

pub fn kinds() -> [FigureKind; 2] {
    let of_shares = "The better estimate is the one that is closer to the true centre. If A was better, the validation \
        points favoured B only by chance.";
    let of_counts = "⟦Cross-validation⟧ (C) chooses between the estimators A and B. “B is better” counts the ⟦trials⟧ \
        in which B is closer to the true centre. A perfect choice would put all three lines together.";
    [
        FigureKind::new("reasons", Place::Aside, "When C chooses B, is B really better?", of_shares, shares),
        FigureKind::new(
            "table",
            Place::Aside,
            "How often C chooses B, and how often B is better",
            of_counts,
            counts,
        ),
    ]
}

pub fn sentence(context: &Context, run: &Run) -> Option<String> {
    let share = context.formatter.rounded_percent(&right_reasons(run.estimates(), run.trials())?)?;
    Some(format!("When C chooses B, B is really the better estimate {share} of the time."))
}

fn shares(context: &Context) -> Option<Figure> {
    let run = context.main()?;
    let Some(right) = right_reasons(run.estimates(), run.trials()) else {
        let why = format!("C has not chosen B in {}.", counted(run.trials(), "trial"));
        return Some(Figure::empty(Panel::diagram(), why));
    };
    let rows = [("A was better", Estimate::exact(1.0).minus(&right), INK_A), ("B was better", right, INK_B)];
    let x = Axis::linear("Share of the ⟦trials⟧ in which C chose B").range(0.0, 1.0).percent();
    Some(Figure::of_rows(context, Panel::rows(x, Mark::bar, rows)))
}

fn counts(context: &Context) -> Option<Figure> {
    let sizes = with_own(&TABLE.map(|row| row.0), context.experiment.scenario.number("k"));
    let sweep =
        Variants::new(context, &[HOLDOUT, ("k", "8")], 0.1).along("k", "Validation points, k", &sizes);
    let is_printed = contest(&sweep.runs.last()?.1.experiment).is_counterexample();
    let mut panel = sweep.panel(Axis::log("Count in 10,000 ⟦trials⟧"));
    for (column, (quantity, heading)) in TABLE_COLUMNS.into_iter().enumerate() {
        let (ink, ours) =
            ([INK_C, INK_B, INK_A][column], |run: &Run| run.estimates().get(quantity).scaled(TABLE_TRIALS));
        panel.add(Mark::curve(sweep.series_of(ours), ink).bold().label(heading));
        let printed = TABLE.map(|(k, counts)| [k, counts[column]]);
        panel.marks.extend(is_printed.then(|| Mark::rings(printed.into(), ink).size(6.0)));
    }
    let mut figure = Figure::of_curves(context, "The counts in 10,000 trials", panel);
    let mut table = figure.table();
    if is_printed {
        figure.finding = "The rings are the paper’s counts, which come from one short run.".to_owned();
        table.columns.extend(TABLE_COLUMNS.map(|column| format!("{}, in the paper", column.1)));
        for row in &mut table.rows {
            let printed = TABLE.into_iter().find(|printed| row[0] == printed.0.into());
            row.extend([0, 1, 2].map(|column| Cell::from(printed.map(|printed| printed.1[column]))));
        }
    }
    Some(figure.with_table(table))
}
