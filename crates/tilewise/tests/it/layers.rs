//! Holds the source to its layout: a module uses only those below it, and none in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Lowest first. Modules in one layer do not use each other.
const LIBRARY: &str =
    "base run tables flip|slide puzzle notations picture|check|generate game input output verbs";
const COMMAND: &str = "console flags session|input answers|judge|play commands";

type Name = Vec<String>;

/// What one file mentions.
#[derive(Default)]
struct Module {
    paths: Vec<Name>,
    /// The names that `use` brings in, through which other modules may reach further.
    imports: BTreeMap<String, Name>,
    strings: Vec<String>,
}

impl Module {
    fn new(source: &str) -> Self {
        let mut module = Self::default();
        module.scan(source.parse().unwrap(), &[], false);
        module
    }

    fn scan(&mut self, tokens: TokenStream, prefix: &[String], mut in_use: bool) {
        let (mut tokens, mut path) = (tokens.into_iter().peekable(), prefix.to_vec());
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Ident(word) if word == "use" => {
                    // `use<'a>` names lifetimes, and imports nothing.
                    in_use = tokens.peek().is_some_and(|next| next.to_string() != "<");
                }
                // In a module inside the file, `super` is the file itself.
                TokenTree::Ident(word) if word == "mod" => {
                    if let Some(TokenTree::Group(body)) = tokens.nth(1) {
                        let inner =
                            Self::new(&body.stream().to_string().replace("super ::", "self ::"));
                        self.paths.extend(inner.paths);
                        self.strings.extend(inner.strings);
                    }
                }
                TokenTree::Ident(word) => {
                    path.push(word.to_string());
                    if tokens.next_if(|next| next.to_string() == ":").is_some()
                        && tokens.next_if(|next| next.to_string() == ":").is_some()
                    {
                        continue;
                    }
                    let path = std::mem::replace(&mut path, prefix.to_vec());
                    if in_use {
                        let renamed = tokens.next_if(|next| next.to_string() == "as");
                        let alias = renamed.and_then(|_| tokens.next()).map(|it| it.to_string());
                        let last = path.iter().rfind(|name| *name != "self").cloned();
                        self.imports.extend(alias.or(last).map(|name| (name, path.clone())));
                    }
                    self.paths.extend((path.len() > 1).then_some(path));
                }
                TokenTree::Group(group) if group.stream().to_string() == "cfg (test)" => {
                    let ends_item = |token: TokenTree| match token {
                        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
                        token => token.to_string() == ";",
                    };
                    tokens.by_ref().any(ends_item);
                }
                TokenTree::Group(group) if is_no_use(&group.stream().to_string()) => {}
                TokenTree::Group(group) => {
                    let path = std::mem::replace(&mut path, prefix.to_vec());
                    self.scan(group.stream(), if in_use { &path } else { &[] }, in_use);
                }
                TokenTree::Literal(text) => self.strings.push(text.to_string()),
                TokenTree::Punct(mark) => {
                    in_use &= mark.as_char() != ';';
                    path = prefix.to_vec();
                }
            }
        }
    }
}

/// Whether a group is a doc comment, or the reach of a `pub(in path)`.
fn is_no_use(group: &str) -> bool {
    group.starts_with("doc =") || group.starts_with("in ")
}

/// A crate's modules by their paths, without its tests.
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn named(name: &str) -> Self {
        let mut modules = Self(BTreeMap::new());
        let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        modules.add(&crates.join(name).join("src"), &[]);
        modules
    }

    fn add(&mut self, folder: &Path, parent: &[String]) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let name = match stem {
                "tests" | "main" => continue,
                "mod" | "lib" => parent.to_vec(),
                _ => [parent, &[stem.to_owned()]].concat(),
            };
            if path.is_dir() {
                self.add(&path, &name);
            } else if path.extension().is_some_and(|end| end == "rs") {
                self.0.insert(name, Module::new(&std::fs::read_to_string(path).unwrap()));
            }
        }
    }

    /// The module that defines what `path` names in `from`, past all re-exports.
    fn resolve(&self, from: &[String], path: &[String]) -> Name {
        let mut at = from.to_vec();
        for name in path {
            let child = [&at, std::slice::from_ref(name)].concat();
            at = match (name.as_str(), self.0[&at].imports.get(name)) {
                ("crate", _) => Vec::new(),
                ("super", _) => at[..at.len().saturating_sub(1)].to_vec(),
                ("self", _) => at,
                _ if self.0.contains_key(&child) => child,
                (_, Some(import)) if import[0] != *name => self.resolve(&at, import),
                _ => break,
            };
        }
        at
    }

    fn uses(&self) -> BTreeSet<(Name, Name)> {
        let of_each = self.0.iter().flat_map(|(name, module)| {
            module.paths.iter().map(|path| (name.clone(), self.resolve(name, path)))
        });
        of_each.filter(|(from, to)| from != to).collect()
    }

    fn against_layers(&self, layers: &str) -> Vec<String> {
        let layer = |name: &Name| {
            let Some(top) = name.first() else { return usize::MAX };
            let found = layers.split(' ').position(|layer| layer.split('|').any(|it| it == top));
            found.unwrap_or_else(|| panic!("{top} is in no layer"))
        };
        let is_wrong =
            |(from, to): &(Name, Name)| from.first() != to.first() && layer(to) >= layer(from);
        self.uses().into_iter().filter(is_wrong).map(describe).collect()
    }

    /// The uses that lie on a circle.
    fn circles(&self) -> Vec<String> {
        let uses = self.uses();
        let leads_back = |(from, to): &(Name, Name)| {
            let (mut reached, mut open) = (BTreeSet::new(), vec![to]);
            while let Some(at) = open.pop() {
                let onward = uses.range((at.clone(), Vec::new())..).take_while(|it| it.0 == *at);
                open.extend(onward.map(|it| &it.1).filter(|next| reached.insert(*next)));
            }
            reached.contains(from)
        };
        uses.iter().filter(|it| leads_back(it)).cloned().map(describe).collect()
    }

    fn flags_named(&self) -> Vec<&String> {
        let names_flag = |text: &&String| {
            let is_flag = |word: &str| {
                word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase))
            };
            text.split([' ', '"', '\'', '`', '(']).any(is_flag)
        };
        self.0.values().flat_map(|module| &module.strings).filter(names_flag).collect()
    }
}

fn describe((from, to): (Name, Name)) -> String {
    format!("{} uses {}", from.join("::"), to.join("::"))
}

#[test]
fn modules_use_only_the_layers_below_them() {
    assert_eq!(Crate::named("tilewise").against_layers(LIBRARY), [""; 0]);
    assert_eq!(Crate::named("cli").against_layers(COMMAND), [""; 0]);
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    for name in ["tilewise", "cli", "python", "wasm"] {
        assert_eq!(Crate::named(name).circles(), [""; 0], "in {name}");
    }
}

#[test]
fn the_library_names_no_flag() {
    assert_eq!(Crate::named("tilewise").flags_named(), [""; 0]);
}

#[test]
fn each_kind_of_fault_is_found() {
    let files = [
        ("", "mod high; mod low; pub use high::{inner::{Top as Peak}};"),
        ("high", "/// Not --this.\nuse crate::low; #[cfg(test)] mod tests { use super::*; }"),
        ("high inner", "pub struct Top(super::low::Base);"),
        ("low", r#"fn base() { crate::Peak::new("give --size"); }"#),
    ];
    let name = |path: &str| path.split_whitespace().map(String::from).collect();
    let modules = Crate(files.map(|(path, source)| (name(path), Module::new(source))).into());
    assert_eq!(modules.against_layers("low high"), ["low uses high::inner"]);
    assert_eq!(modules.circles(), ["high::inner uses low", "low uses high::inner"]);
    assert_eq!(modules.flags_named(), [r#""give --size""#]);
}
