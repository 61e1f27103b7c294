//! k folds of one kind, for a lab that cross-validates in just one way: the keys `scheme` and `k`.

use super::{SCHEMES, Scheme, SchemeKind, SchemeScope, forward, grouped, kfold};
use crate::scenario::params::{K, SCHEME};
use crate::scenario::{Form, Param, option_named};

pub struct Folding {
    pub kind: &'static SchemeKind,
    pub k: usize,
    /// Whether it splits up rows that depend on each other.
    pub leaks: bool,
}

impl Folding {
    /// `k` is `params::K` with the lab's own default. By default the folds respect groups, or else time.
    pub fn keys(form: &mut Form, scope: &SchemeScope, k: Param) -> Self {
        let is_offered = |kind: &&SchemeKind| kind.folds.is_some() && (kind.lacks)(scope).is_none();
        let kinds: Vec<_> = SCHEMES.iter().copied().filter(is_offered).collect();
        let place = |wanted: &SchemeKind| kinds.iter().position(|kind| kind.name == wanted.name);
        let usual = [&grouped::KIND, &forward::KIND, &kfold::KIND].into_iter().find_map(place).unwrap_or(0);
        let options: Vec<_> = kinds.iter().map(|kind| (kind.name, kind.title)).collect();
        let find = |typed: &str| {
            let named =
                SCHEMES.iter().find(|kind| kind.folds.is_some() && kind.name.eq_ignore_ascii_case(typed));
            match named.and_then(|kind| (kind.lacks)(scope)) {
                Some(needs) => Err(format!("cannot be {typed} here: it needs {needs}")),
                None => option_named(&options, typed),
            }
        };
        let param = Param { optional: scope.is_independent(), ..SCHEME };
        let chosen = form.within_dependence(|form| form.choice_by(param, &options, usual, find));
        let kind = kinds[chosen];
        let limit =
            kind.keys.iter().find(|key| key.param.key == K.key).expect("a scheme with folds has the key k");
        let any = k.at_most(scope.examples as f64, "there cannot be more folds than the m examples");
        let k = form.count_narrowed(any, (limit.most)(scope), limit.because);
        let suits_independent_rows =
            (kind.lacks)(&SchemeScope { groups: None, is_ordered: false, ..scope.clone() }).is_none();
        Self { kind, k, leaks: suits_independent_rows && !scope.is_independent() }
    }

    /// The same kind of scheme with any number of folds.
    pub fn scheme(&self, k: usize) -> Box<dyn Scheme> {
        self.kind.folds.expect("only a scheme with folds is offered")(k)
    }
}
