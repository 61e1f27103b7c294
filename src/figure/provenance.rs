//! Where an exported figure came from: how many trials are behind it, and the link that makes it again.

use super::{Context, FigureKind};
use crate::scenario::grouped;
use crate::schedule::View;
use crate::tally::Formatter;

pub struct Provenance {
    /// The fewest and the most trials in any run that the figure reads. None if it reads no run, as a
    /// picture of one trial may not, or if nothing is simulated.
    pub trials: Option<[u64; 2]>,
    /// A whole link if the page's address is known, and otherwise only the scenario.
    pub link: String,
    pub has_address: bool,
}

impl Provenance {
    /// `page` is an address or a link. Only a web address is kept: a file's path would open for nobody else.
    pub fn of(kind: &FigureKind, context: &Context, page: &str) -> Provenance {
        // A view of its own records the runs of this figure alone.
        let mut view = View::new(context.view.schedule);
        view.out_of_sight = context.view.out_of_sight;
        (kind.build)(&Context { view: &view, formatter: Formatter::default(), ..*context });
        let trials = view.trials_seen();

        let address = page.trim().split(['?', '#']).next().unwrap_or_default();
        let has_address = (address.starts_with("https://") || address.starts_with("http://"))
            && address.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"<>".contains(&byte));
        let scenario = context.address(kind);
        Provenance {
            trials,
            link: if has_address { format!("{address}#{scenario}") } else { scenario },
            has_address,
        }
    }

    /// Such as "1,000 trials", or "200 to 1,000 trials per run".
    pub fn trials_in_words(&self) -> Option<String> {
        self.trials.map(|[fewest, most]| match fewest == most {
            true => crate::scenario::counted(most, "trial"),
            false => format!("{} to {} trials per run", grouped(fewest), grouped(most)),
        })
    }
}
