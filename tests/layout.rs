//! Dependencies point one way: no files of the crate import each other in a cycle.
//!
//! A file imports another if it names an item that the other defines. Re-exports are followed to
//! the definition, and neither `mod x;`, `pub use` nor code under `cfg(test)` is an import.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const DEFINING_KEYWORDS: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];

/// The segments of a path. A module is known by its path from the crate's root.
type Path = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    defined: BTreeSet<String>,
    /// What each name from a `use` stands for, and the modules from which `*` is taken.
    aliases: BTreeMap<String, Path>,
    globs: Vec<Path>,
    mentioned: BTreeSet<Path>,
}

struct Crate<'a> {
    read: &'a dyn Fn(&str) -> Option<String>,
    modules: BTreeMap<Path, Module>,
}

impl Crate<'_> {
    fn load(&mut self, module: &[String]) {
        let stem = format!("src/{}", module.join("/"));
        let (file, text) = [
            format!("{stem}.rs"),
            format!("{stem}/mod.rs"),
            format!("{stem}lib.rs"),
        ]
        .into_iter()
        .find_map(|file| Some((file.clone(), (self.read)(&file)?)))
        .unwrap_or_else(|| panic!("{stem} has no file"));
        self.modules.entry(module.to_vec()).or_default().file = file;
        self.scan(module, text.parse().unwrap());
    }

    /// Works on tokens, not on syntax, so as to see the paths inside macros too.
    fn scan(&mut self, at: &[String], tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let (mut rest, mut is_public, mut is_member) = (&tokens[..], false, false);
        while let [first, after @ ..] = rest {
            let module = self.modules.get_mut(at).unwrap();
            rest = match (first, after) {
                (_, [TokenTree::Group(attribute), ..])
                    if is(first, "#")
                        && attribute.to_string().replace(' ', "") == "[cfg(test)]" =>
                {
                    let end = after
                        .iter()
                        .position(|token| is(token, ";") || is_braces(token));
                    end.map_or(&[], |end| &after[end + 1..])
                }
                (TokenTree::Ident(word), [TokenTree::Ident(name), body, after @ ..])
                    if word == "mod" =>
                {
                    let (child, file) = ([at, &[name.to_string()]].concat(), module.file.clone());
                    if let TokenTree::Group(body) = body {
                        self.modules.entry(child.clone()).or_default().file = file;
                        self.scan(&child, body.stream());
                    } else {
                        self.load(&child);
                    }
                    after
                }
                (TokenTree::Ident(word), [TokenTree::Group(_scope), after @ ..])
                    if word == "pub" =>
                {
                    after
                }
                (TokenTree::Ident(word), _) if word == "use" => {
                    read_paths(Vec::new(), after, &mut |mut path, name| {
                        if name == "*" {
                            path.pop();
                            module.globs.push(path.clone());
                        } else if path.len() > 1 {
                            module.aliases.insert(name, path.clone());
                        }
                        module.mentioned.extend((!is_public).then_some(path));
                    })
                }
                (TokenTree::Ident(word), _) if !is_member => {
                    if DEFINING_KEYWORDS.iter().any(|keyword| word == keyword) {
                        module
                            .defined
                            .extend(after.first().map(ToString::to_string));
                    }
                    read_paths(Vec::new(), rest, &mut |path, _| {
                        // A lone word is a local name, unless a `use` brought it in.
                        if path.len() > 1 || module.aliases.contains_key(&path[0]) {
                            module.mentioned.insert(path);
                        }
                    })
                }
                (TokenTree::Group(group), _) => {
                    self.scan(at, group.stream());
                    after
                }
                _ => after,
            };
            is_public = is(first, "pub");
            is_member = is(first, ".");
        }
    }

    /// The module that defines what `path` names in the module `at`, if that is in the crate.
    fn resolve(&self, at: &[String], path: &[String]) -> Option<Path> {
        let [name, rest @ ..] = path else {
            return Some(at.to_vec());
        };
        let (module, child) = (&self.modules[at], [at, &path[..1]].concat());
        let alias = module.aliases.get(name);
        let inside = |module: &[String]| self.resolve(module, rest).or(Some(module.to_vec()));
        match name.as_str() {
            "crate" => inside(&[]),
            "self" => inside(at),
            "super" => inside(&at[..at.len() - 1]),
            _ if self.modules.contains_key(&child) && (alias.is_none() || !rest.is_empty()) => {
                inside(&child)
            }
            // As in `use memchr::memchr`, an alias may hide the crate that it comes from.
            _ if alias.is_some_and(|alias| alias[0] != *name || rest.is_empty()) => {
                self.resolve(at, &[alias?, rest].concat())
            }
            _ if module.defined.contains(name) => Some(at.to_vec()),
            _ => (module.globs.iter().filter(|glob| glob[0] != *name))
                .filter_map(|glob| self.resolve(at, glob))
                .find_map(|source| self.resolve(&source, path)),
        }
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Reads `a::b` or `a::{b, c as d}`, visits each path with its local name, and gives what follows.
fn read_paths<'a>(
    mut path: Path,
    tokens: &'a [TokenTree],
    visit: &mut dyn FnMut(Path, String),
) -> &'a [TokenTree] {
    let [first, rest @ ..] = tokens else {
        return tokens;
    };
    if let TokenTree::Group(list) = first {
        let list: Vec<TokenTree> = list.stream().into_iter().collect();
        for item in list.split(|token| is(token, ",")) {
            read_paths(path.clone(), item, visit);
        }
        return rest;
    }
    if path.is_empty() || !is(first, "self") {
        path.push(first.to_string());
    }
    let name = match rest {
        [one, two, rest @ ..] if is(one, ":") && is(two, ":") => {
            return read_paths(path, rest, visit);
        }
        [word, name, ..] if is(word, "as") => name.to_string(),
        _ => path[path.len() - 1].clone(),
    };
    visit(path, name);
    rest
}

/// The shortest cycle through each file that is on one, as `a -> b -> a`.
fn cycles(read: &dyn Fn(&str) -> Option<String>) -> BTreeSet<String> {
    let mut source = Crate {
        read,
        modules: BTreeMap::new(),
    };
    source.load(&[]);
    let mut imports: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (at, module) in &source.modules {
        let files = (module.mentioned.iter())
            .filter_map(|path| Some(source.modules[&source.resolve(at, path)?].file.as_str()))
            .filter(|file| *file != module.file);
        imports.entry(&module.file).or_default().extend(files);
    }
    let cycle_through = |&start: &&str| {
        let (mut routes, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(mut route) = routes.pop_front() {
            let next = &imports[route[route.len() - 1]];
            if next.contains(start) {
                let least = (0..route.len()).min_by_key(|&index| route[index])?;
                route.rotate_left(least);
                return Some(format!("{} -> {}", route.join(" -> "), route[0]));
            }
            let unseen = next.iter().filter(|&&file| seen.insert(file));
            routes.extend(unseen.map(|&file| [&route[..], &[file]].concat()));
        }
        None
    };
    imports.keys().filter_map(cycle_through).collect()
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let cycles =
        cycles(&|file| fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).ok());
    assert!(cycles.is_empty(), "import cycles: {cycles:#?}");
}

#[test]
fn a_cycle_is_named_however_its_import_is_spelled() {
    let cycles_with = |leaf: &str| {
        let files = BTreeMap::from([
            ("src/lib.rs", "mod a; mod b; pub use a::*;"),
            ("src/a/mod.rs", "mod top; pub use top::Top;"),
            ("src/a/top.rs", "use crate::b::Leaf; pub struct Top(Leaf);"),
            ("src/b.rs", leaf),
        ]);
        Vec::from_iter(cycles(&|file| files.get(file).map(|&text| text.to_owned())))
    };
    for leaf in [
        "use crate::Top;",
        "use super::{a::{self, Top as Other}};",
        "use crate::a; fn f() { g!(a::Top::new()) }",
        "mod inner { fn f(_: super::super::a::top::Top) {} }",
    ] {
        assert_eq!(
            cycles_with(leaf),
            ["src/a/top.rs -> src/b.rs -> src/a/top.rs"],
            "{leaf}"
        );
    }
    for leaf in [
        "pub(crate) use crate::Top;",
        "/// [`crate::Top`]\n struct Leaf;",
        "#[cfg(test)] mod tests { use crate::Top; }",
    ] {
        assert!(cycles_with(leaf).is_empty(), "{leaf}");
    }
}
