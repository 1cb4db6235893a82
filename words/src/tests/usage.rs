//! The messages, against the code that uses them. Tests and comments do not count as a use.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use super::messages;
use crate::Language;

const EVERY_FOLDER: &[&str] = &[
    "play/src",
    "client/src",
    "server/src",
    "web/src",
    "web/page",
    "web/app",
];

/// Each file of messages, and the folders that it is for.
const AUDIENCES: [(&str, &[&str]); 5] = [
    ("captains.ftl", EVERY_FOLDER),
    ("play.ftl", EVERY_FOLDER),
    ("tournament.ftl", EVERY_FOLDER),
    ("terminal.ftl", &["client/src"]),
    ("web.ftl", &["server/src", "web/src", "web/page", "web/app"]),
];

/// Other programs' words that look like our keys.
const LOOKALIKES: &[&str] = &["read-write"];

/// A file of the product, without its tests and its lines of comment.
struct SourceFile {
    path: PathBuf,
    code: String,
}

impl SourceFile {
    fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//"));
        Self {
            code: code.collect::<Vec<_>>().join("\n"),
            path,
        }
    }

    fn is_html(&self) -> bool {
        self.path.extension() == Some("html".as_ref())
    }

    /// Each text that could be a key: whole in quotes, or in HTML in double braces.
    fn literals(&self) -> BTreeSet<&str> {
        let (open, close) = if self.is_html() {
            ("{{", "}}")
        } else {
            ("\"", "\"")
        };
        let mut found = BTreeSet::new();
        for (start, _) in self.code.match_indices(open) {
            let rest = &self.code[start + open.len()..];
            let is_in_a_key = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
            let after = rest.trim_start_matches(is_in_a_key);
            if after.len() < rest.len() && after.starts_with(close) {
                found.insert(&rest[..rest.len() - after.len()]);
            }
        }
        found
    }

    /// An attribute is used where its message is named, and its own name ends a literal.
    fn uses(&self, key: &str) -> bool {
        let names = |id| self.code.contains(id) && self.literals().contains(id);
        match key.split_once('.') {
            None => names(key),
            Some((id, attribute)) => {
                let is_appended = self.code.contains(&format!(".{attribute}\""));
                self.code.contains(&format!("\"{key}\"")) || (names(id) && is_appended)
            }
        }
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn sources(folders: &[&str]) -> Vec<SourceFile> {
    let mut unvisited: Vec<PathBuf> = folders.iter().map(|it| root().join(it)).collect();
    let mut files = Vec::new();
    while let Some(path) = unvisited.pop() {
        let extension = path.extension().unwrap_or_default();
        if path.file_stem() == Some("tests".as_ref()) {
            continue;
        } else if path.is_dir() {
            unvisited.extend(fs::read_dir(path).unwrap().map(|it| it.unwrap().path()));
        } else if extension == "rs" || extension == "html" || extension == "js" {
            files.push(SourceFile::read(path));
        }
    }
    files
}

fn keys_in(file: &str) -> BTreeSet<String> {
    let source = fs::read_to_string(root().join("words/locales/en").join(file)).unwrap();
    messages(&source).into_keys().collect()
}

fn every_key() -> BTreeSet<String> {
    messages(Language::default().source).into_keys().collect()
}

/// What comes before a key's first hyphen.
fn family(key: &str) -> Option<&str> {
    key.split_once('-').map(|(family, _)| family)
}

#[test]
fn every_message_and_attribute_is_used_by_the_code_that_it_is_for() {
    let mut unused = every_key();
    for (file, folders) in AUDIENCES {
        let sources = sources(folders);
        for key in keys_in(file) {
            if sources.iter().any(|source| source.uses(&key)) {
                unused.remove(&key);
            }
        }
    }
    assert!(unused.is_empty(), "never used: {unused:?}");
}

#[test]
fn the_code_names_no_message_that_is_missing() {
    let keys = every_key();
    let families: BTreeSet<&str> = keys.iter().filter_map(|key| family(key)).collect();
    let mut missing = Vec::new();
    for source in sources(EVERY_FOLDER) {
        let is_rust = source.path.extension() == Some("rs".as_ref());
        for text in source.literals() {
            let is_said = source.code.contains(&format!("words, \"{text}\""));
            let has_a_family = family(text).is_some_and(|family| families.contains(family));
            let is_a_key = source.is_html() || (is_rust && (is_said || has_a_family));
            if is_a_key && !keys.contains(text) && !LOOKALIKES.contains(&text) {
                missing.push(format!("{text} in {}", source.path.display()));
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn play_uses_no_front_ends_message() {
    let shared = ["play.ftl", "tournament.ftl", "captains.ftl"]
        .into_iter()
        .flat_map(keys_in)
        .collect();
    let sources = sources(&["play/src"]);
    assert!(!sources.is_empty());
    for key in every_key().difference(&shared) {
        for source in &sources {
            assert!(!source.uses(key), "{key} in {}", source.path.display());
        }
    }
}
