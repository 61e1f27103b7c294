//! The rules for choosing a candidate: what each one looks at, what it chooses, and how good that is.

use super::{Measurements, SCORE, TRAINING, TRUTH, candidates_axis, growing, note, scene, study};
use crate::figure::prelude::*;
use crate::lab::tuning::{Fit, Tuning, names};
use crate::metric::Loss;
use crate::tally::argmin;

struct ChoiceRule {
    name: &'static str,
    ink: Ink,
    picked: Quantity,
    error: Quantity,
}

const RULES: [ChoiceRule; 4] = [
    ChoiceRule { name: "Lowest-score rule", ink: SCORE, picked: names::PICKED, error: names::ERROR_PICKED },
    ChoiceRule {
        name: "⟦One-standard-error rule⟧",
        ink: Ink::Tight,
        picked: names::PICKED_ONE_SE,
        error: names::ERROR_ONE_SE,
    },
    ChoiceRule { name: "⟦AIC⟧", ink: Ink::Holdout, picked: names::PICKED_AIC, error: names::ERROR_AIC },
    ChoiceRule { name: "⟦BIC⟧", ink: Ink::Bound, picked: names::PICKED_BIC, error: names::ERROR_BIC },
];

/// Those that the run's learner allows.
fn measured_rules(run: &Run) -> impl Iterator<Item = &'static ChoiceRule> {
    RULES.iter().filter(|rule| run.estimates().get(rule.error).position().is_some())
}

pub fn picks(context: &Context) -> Option<Figure> {
    let (study, run, measured) = (study(context), context.main()?, Measurements::of(context)?);
    let y = Axis::linear("Share of ⟦trials⟧").percent().including(0.0);
    let (mut panel, mut summary) = (Panel::new(candidates_axis(study), y).with_legend(), Vec::new());
    panel.add(Mark::upright(Tuning::best_fixed(run.tally()) as f64, TRUTH).dashed().label("best on average"));
    for rule in measured_rules(run) {
        let shares = measured.series(rule.picked);
        let usual = argmin(shares.iter().map(|it| -it.1.position().unwrap_or(0.0)));
        let (name, share) = (study.name_of(usual), context.formatter.percent(&shares[usual].1));
        summary.push(format!("{}: the most common choice is {name}, in {share} of ⟦trials⟧.", rule.name));
        panel.add(Mark::curve(shares, rule.ink).bold().label(rule.name));
    }
    let quantities: Vec<_> = measured_rules(run).map(|rule| rule.picked).collect();
    Some(Figure::of(panel, summary.join(" ")).with_table(measured.table(study, &quantities)))
}

pub fn rules(context: &Context) -> Option<Figure> {
    let (run, formatter) = (context.main()?, &context.formatter);
    let (get, best) =
        (|name| run.estimates().get(name), study(context).name_of(Tuning::best_fixed(run.tally())));
    let always = format!("Always {best}");
    let rows = measured_rules(run).map(|rule| (rule.name, rule.error, rule.ink));
    let rows = rows.chain([
        (&*always, names::ERROR_FIXED, Ink::Muted),
        ("⟦Best in each trial|oracle⟧", names::ERROR_ORACLE, TRUTH),
    ]);
    let x = Axis::linear("⟦True error⟧ of the chosen model").including(0.0);
    let mut panel = Panel::rows(x, Mark::bar, rows.map(|(name, quantity, ink)| (name, get(quantity), ink)));
    panel.add_behind(get(names::ERROR_ORACLE).position().map(|least| Mark::upright(least, TRUTH).dashed()));
    let gain = get(names::GAIN_FIXED);
    let finding = match Outcome::of(run, gain, 0.0) {
        _ if study(context).tuned.candidates.len() == 1 => {
            "With one candidate there is nothing to choose.".to_owned()
        }
        _ if gain.pair().is_some_and(|(gain, se)| gain == 0.0 && se == 0.0) => {
            format!("Choosing gives the same true error as always using {best}.")
        }
        Outcome::Above => format!(
            "Always using {best} is better than choosing by the lowest CV score, by {}.",
            formatter.say(gain)
        ),
        Outcome::Below => format!(
            "Choosing by the lowest CV score is better than any fixed value, by {}.",
            formatter.say(&gain.scaled(-1.0))
        ),
        outcome => {
            outcome.undecided(&format!("Whether choosing by CV is better than always using {best}"))
                + &formatter.footnote_mark(gain)
                + "."
        }
    };
    Some(Figure::of_rows(context, panel).with_finding(finding))
}

pub fn criteria(context: &Context) -> Option<Figure> {
    let (study, (number, scene)) = (study(context), scene(context)?);
    let Some([(aic, by_aic), (bic, by_bic)]) = &scene.criteria else {
        return note(
            "AIC and BIC are defined here only when ridge, lasso, forward selection or nearest neighbours predict a number.",
        );
    };
    let of_fits = |value: fn(&Fit) -> f64| scene.fits.iter().map(value).collect::<Vec<_>>();
    let (training, scores) = (of_fits(|fit| fit.training), of_fits(|fit| fit.score));
    let lines = [
        ("CV score", SCORE, &scores, scene.pick),
        (RULES[2].name, RULES[2].ink, aic, *by_aic),
        (RULES[3].name, RULES[3].ink, bic, *by_bic),
    ];
    // The axis follows the valley, where the rules differ.
    let lowest = lines.iter().map(|line| line.2[line.3]).fold(0.0, f64::max);
    let highest = lines.iter().flat_map(|line| line.2).copied().fold(0.0, f64::max).min(2.5 * lowest);
    let y = Axis::linear("Mean squared error")
        .including(highest)
        .including(training[training.len() - 1].min(aic[*by_aic]));
    let mut panel = Panel::new(candidates_axis(study), y);
    let mut table =
        Table::of_numbers([&study.grid.param.label], study.grid.values.iter().map(|&value| [value]));
    let line = |values: &[f64], ink| Mark::line(growing(context, values.iter().copied()), ink).loose();
    // With another metric, the training error and the CV score are not squared errors.
    let is_squared = matches!(study.loss(), Loss::Squared);
    panel.marks.extend(is_squared.then(|| line(&training, TRAINING).dotted().label("⟦Training error⟧")));
    for (name, ink, values, pick) in lines {
        table.columns.push(name.to_owned());
        table.rows.iter_mut().zip(values).for_each(|(row, &value)| row.push(value.into()));
        if is_squared || ink != SCORE {
            let points = growing(context, values.iter().copied());
            panel.add(line(values, ink).size(2.4).label(name));
            panel.add(Mark::rings(points.get(pick).copied().into_iter().collect(), ink).size(7.0).loose());
            panel.add(Mark::dots(points, ink).size(2.6).loose());
        }
    }
    let [cv, aic, bic] = lines.map(|line| study.name_of(line.3));
    let finding = format!(
        "In ⟦trial⟧ {number}, cross-validation chooses {cv}, AIC chooses {aic}, and BIC chooses {bic}."
    );
    Some(
        Figure::of(panel, "Three rules score the same candidates.".to_owned())
            .with_finding(finding)
            .with_table(table),
    )
}
