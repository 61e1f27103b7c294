//! The TypeScript types are those of the Rust that makes the data. `tools/dev types` writes them again.

#[path = "../../src/web/data.rs"]
mod web;

use crate::{figure, marking, python, schedule, session, table, tally};
use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

const START: &str = "// Written from the Rust types by `tools/dev types`.\n";
const END: &str = "// End of the written types.\n";

/// By name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Counts cross as plain numbers.
        let config = Config::new().with_large_int("number");
        if T::output_path().is_none() {
            return;
        }
        let mut declaration = T::decl(&config);
        if T::inline(&config).starts_with('{')
            && !["} |", "} &"].iter().any(|join| declaration.contains(join))
        {
            declaration = declaration.replacen("type", "interface", 1).replacen(" = ", " ", 1);
        }
        let declaration = format!("{}export {declaration}\n\n", T::docs().unwrap_or_default());
        match self.0.insert(T::ident(&config), declaration.clone()) {
            None => T::visit_dependencies(self),
            Some(earlier) => assert_eq!(earlier, declaration, "two types have one name"),
        }
    }
}

/// These types and all that they hold.
macro_rules! declarations {
    ($($kind:ty),* $(,)?) => {{
        let mut declarations = Declarations::default();
        $(declarations.visit::<$kind>();)*
        declarations.0
    }};
}

/// What Prettier leaves alone.
fn without_layout(text: &str) -> String {
    let text: String = text.chars().filter(|c| !c.is_whitespace() && !",;\"()".contains(*c)).collect();
    text.replace("=|", "=").replace(":|", ":").replace("&|", "&")
}

fn assert_current(file: &str, declarations: &BTreeMap<String, String>) {
    let path = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap();
    let (head, rest) = text.split_once(START).unwrap();
    let (written, tail) = rest.split_once(END).unwrap();
    let wanted: String = declarations.values().map(String::as_str).collect();
    if std::env::var_os("WRITE_TYPES").is_some() {
        std::fs::write(path, format!("{head}{START}\n{wanted}{END}{tail}")).unwrap();
    } else {
        assert!(without_layout(written) == without_layout(&wanted), "{file} is stale: run `tools/dev types`");
    }
}

#[test]
fn the_types_are_those_of_the_rust() {
    let public = declarations![schedule::Report, tally::Estimate];
    let mut private = declarations![
        figure::Headline,
        marking::Assessment,
        python::Script,
        schedule::Job,
        session::pictures::Description,
        session::pictures::Grip,
        session::pictures::Look,
        session::setup::Numbers,
        session::pictures::Probe,
        session::Setup,
        session::Sketch,
        session::Status,
        table::Ambiguity,
        figure::reading::Reading,
        figure::reading::ReadingRequest,
        web::Screen,
        web::Standing,
        web::ClassMarks,
        web::Tab,
        web::TableFile,
    ];
    private.retain(|name, _| !public.contains_key(name));
    assert_current("www/kfold-lab.d.ts", &public);
    assert_current("www/engine/data.d.ts", &private);
}
