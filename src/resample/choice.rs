//! The keys that choose schemes, and the keys of those schemes.

use super::{Key, SCHEMES, SchemeKind, SchemeScope};
use crate::scenario::{Form, listed_words, params};

/// Only those that suit are offered. To name another is a mistake, whose message says what it lacks.
pub fn choose_schemes(form: &mut Form, scope: &SchemeScope) -> Vec<&'static SchemeKind> {
    let lacking = |word: &str| {
        let kind = SCHEMES.iter().find(|kind| kind.name.eq_ignore_ascii_case(word))?;
        Some(format!("cannot include {} here: it needs {}", kind.name, (kind.lacks)(scope)?))
    };
    let typed = form.typed(params::SCHEMES.key).unwrap_or_default();
    listed_words(typed).filter_map(lacking).for_each(|why| form.refuse(params::SCHEMES.key, &why));

    let suiting: Vec<_> = SCHEMES.iter().copied().filter(|kind| (kind.lacks)(scope).is_none()).collect();
    let options: Vec<_> = suiting.iter().map(|kind| (kind.name, kind.label)).collect();
    let usual: Vec<_> = (0..suiting.len()).filter(|&index| (suiting[index].is_usual)(scope)).collect();
    let chosen = form.set(params::SCHEMES, &options, &usual, |word| lacking(word).is_some());
    chosen.into_iter().map(|index| suiting[index]).collect()
}

/// Declares each key once, and puts its value in `scope`. A limit below a key's default lowers that too.
pub fn scheme_keys(form: &mut Form, kinds: &[&SchemeKind], scope: &mut SchemeScope) {
    let keys = || kinds.iter().flat_map(|kind| kind.keys);
    for &Key { mut param, .. } in keys() {
        if scope.value(param).is_some() {
            continue;
        }
        let name = param.key;
        for key in keys().filter(|key| key.param.key == name) {
            let most = (key.most)(scope);
            if most < param.max {
                param = param.at_most(most, key.because);
            }
        }
        scope.values.push((name, form.number(param)));
    }
}
