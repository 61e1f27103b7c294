//! Reads which schemes a scenario asks for, and their keys.

use super::{Key, SCHEMES, SchemeKind, Setting};
use crate::scenario::{Reader, params};

/// Only those that suit are offered. To name another is a mistake, whose message says what it lacks.
pub fn read_kinds(reader: &mut Reader, setting: &Setting) -> Vec<&'static SchemeKind> {
    let suiting: Vec<_> = SCHEMES.iter().copied().filter(|kind| (kind.lacks)(setting).is_none()).collect();
    let options: Vec<_> = suiting.iter().map(|kind| (kind.name, kind.label)).collect();
    let usual: Vec<_> =
        suiting.iter().filter(|kind| (kind.is_usual)(setting)).map(|kind| kind.name).collect();
    let chosen = reader.set(params::SCHEMES, &options, &usual.join(","));

    let typed = reader.typed(params::SCHEMES.key).unwrap_or_default();
    let is_named = |name| typed.split([',', ';', ' ']).any(|word| word.eq_ignore_ascii_case(name));
    let unsuited = SCHEMES.iter().filter(|kind| is_named(kind.name)).filter_map(|kind| {
        Some(format!("schemes cannot include {} here: it needs {}.", kind.name, (kind.lacks)(setting)?))
    });
    let unsuited: Vec<_> = unsuited.collect();
    if let Some(mistake) = reader.scenario.mistakes.last_mut().filter(|_| !unsuited.is_empty()) {
        mistake.message = unsuited.join(" ");
    }
    chosen.into_iter().map(|index| suiting[index]).collect()
}

/// Each key once, into `setting`. A limit below a key's default lowers that too.
pub fn read_keys(reader: &mut Reader, kinds: &[&SchemeKind], setting: &mut Setting) {
    let keys = || kinds.iter().flat_map(|kind| kind.keys);
    for &Key { mut param, .. } in keys() {
        if setting.value(param).is_some() {
            continue;
        }
        let name = param.key;
        for key in keys().filter(|key| key.param.key == name) {
            let most = (key.most)(setting);
            if most < param.max {
                param = param.max(most).default(param.default.min(most)).because(key.because);
            }
        }
        setting.values.push((name, reader.number(param)));
    }
}
