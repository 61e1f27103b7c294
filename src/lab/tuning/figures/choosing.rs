//! What is picked, and what each rule for picking costs.

use super::{Measurements, SCORE, TRUTH, candidates_axis, study};
use crate::figure::prelude::*;
use crate::lab::tuning::{Tuning, names};
use crate::tally::order_of;

const ONE_SE: Ink = Ink::Tight;
const RULES: [&str; 2] = ["Lowest score", "⟦One-standard-error rule⟧"];

pub fn picks(context: &Context) -> Option<Figure> {
    let (study, measured) = (study(context), Measurements::of(context)?);
    let mut panel = Panel::new(candidates_axis(study), Axis::linear("").percent().including(0.0));
    let (quantities, mut summary) = ([names::PICKED, names::PICKED_ONE_SE], Vec::new());
    let best = Tuning::best_fixed(context.main()?.tally());
    panel.add(Mark::upright(best as f64, TRUTH).dashed().label("best on average"));
    for (rule, (ink, side)) in [(SCORE, -0.4), (ONE_SE, 0.4)].into_iter().enumerate() {
        let shares = measured.series(quantities[rule]);
        for (place, (x, share)) in shares.iter().enumerate() {
            let (middle, height) = (x + side / 2.0, share.position().unwrap_or(0.0));
            let bar = Mark::block([x + side / 16.0, 0.0], [x + side, height], ink).label(RULES[rule]);
            panel.add(if rule == 0 { bar } else { bar.opacity(0.55) });
            let whisker =
                share.interval().map(|(low, high)| vec![[middle, low.max(0.0)], [middle, high.min(1.0)]]);
            panel.marks.extend(whisker.map(|whisker| Mark::line(whisker, Ink::Text).size(1.2)));
            let tip = |formatter: &Formatter| {
                format!("{}\n{}: {}", RULES[rule], study.name_of(place), formatter.percent(share))
            };
            panel.add(Mark::tip([middle, height], Formatter::noted(tip)));
        }
        let usual = order_of(shares.iter().map(|it| -it.1.position().unwrap_or(0.0))).next()?;
        let (name, share) = (study.name_of(usual), context.formatter.percent(&shares[usual].1));
        summary.push(format!("{}: {name} is picked most so far, in {share} of ⟦trials⟧.", RULES[rule]));
    }
    Some(Figure::of(panel, summary.join(" ")).with_table(measured.table(study, &quantities)))
}

pub fn rules(context: &Context) -> Option<Figure> {
    let (run, formatter) = (context.main()?, &context.formatter);
    let (get, best) =
        (|name| run.estimates().get(name), study(context).name_of(Tuning::best_fixed(run.tally())));
    let always = format!("Always {best}");
    let rows = [
        (RULES[0], names::ERROR_PICKED, SCORE),
        (if context.is_narrow() { "One-SE rule" } else { RULES[1] }, names::ERROR_ONE_SE, ONE_SE),
        (&always, names::ERROR_FIXED, Ink::Muted),
        ("The ⟦oracle⟧", names::ERROR_ORACLE, TRUTH),
    ];
    let x = Axis::linear("⟦True error⟧ of the model that is shipped").including(0.0);
    let mut panel = Panel::rows(x, Mark::bar, rows.map(|(name, quantity, ink)| (name, get(quantity), ink)));
    panel.add_behind(get(names::ERROR_ORACLE).position().map(|least| Mark::upright(least, TRUTH).dashed()));
    let gain = get(names::GAIN_FIXED);
    panel.note = match Outcome::of(run, gain, 0.0) {
        _ if study(context).tuned.candidates.len() == 1 => "With one candidate there is no choice".to_owned(),
        Outcome::Above => format!("{always} beats choosing, by {}", formatter.say(gain)),
        Outcome::Below => {
            format!("Choosing beats every fixed value, by {}", formatter.say(&gain.scaled(-1.0)))
        }
        outcome => outcome.undecided(&format!("Choosing against {best}")) + &formatter.heed(gain),
    };
    Some(Figure::of_rows(context, panel))
}
