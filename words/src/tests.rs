use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use fluent_syntax::{
    ast::{Entry, Expression, InlineExpression, Pattern, PatternElement},
    parser::parse,
};

use super::*;

/// Each message and attribute, with the arguments that it reads.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<&'static str>> {
    let resource =
        parse(language.source).unwrap_or_else(|(_, faults)| panic!("{language:?}: {faults:?}"));
    let mut found = BTreeMap::new();
    for entry in resource.body {
        let Entry::Message(message) = entry else {
            continue;
        };
        let id = message.id.name;
        let attributes = message
            .attributes
            .iter()
            .map(|attribute| (format!("{id}.{}", attribute.id.name), &attribute.value));
        for (key, pattern) in message
            .value
            .iter()
            .map(|value| (id.to_owned(), value))
            .chain(attributes)
        {
            assert!(
                found.insert(key.clone(), arguments(pattern)).is_none(),
                "{language:?} has {key} twice"
            );
        }
    }
    found
}

fn arguments(pattern: &Pattern<&'static str>) -> BTreeSet<&'static str> {
    let mut names = BTreeSet::new();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else {
            continue;
        };
        let (Expression::Inline(read) | Expression::Select { selector: read, .. }) = expression;
        if let InlineExpression::VariableReference { id } = read {
            names.insert(id.name);
        }
        if let Expression::Select { variants, .. } = expression {
            names.extend(
                variants
                    .iter()
                    .flat_map(|variant| arguments(&variant.value)),
            );
        }
    }
    names
}

fn sources(folder: &Path) -> String {
    let read = |path: &Path| {
        if path.is_dir() {
            sources(path)
        } else {
            fs::read_to_string(path).unwrap()
        }
    };
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| read(&entry.unwrap().path()))
        .collect()
}

#[test]
fn every_language_has_every_message_with_the_same_arguments() {
    let english = messages(Language::default());
    for &language in Language::ALL {
        let other = messages(language);
        for key in english.keys().chain(other.keys()) {
            assert_eq!(other.get(key), english.get(key), "{language:?} {key}");
        }
    }
}

#[test]
fn the_programs_use_every_message_and_no_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let code = sources(&root.join("client/src")) + &sources(&root.join("server/src"));
    let english = messages(Language::default());
    // These families are named by `format!`, from lists that the client's own tests walk.
    let built = [
        "ship", "do", "flag", "value", "command", "setting", "level", "preset", "again", "rules",
    ];
    let family = |key: &str| {
        key.split_once('-')
            .map(|(family, _)| family.to_owned())
            .filter(|family| !built.contains(&family.as_str()))
    };
    for key in english
        .keys()
        .filter(|key| family(key).is_some() || !key.contains('-'))
    {
        assert!(code.contains(&format!("\"{key}\"")), "{key} is never used");
    }
    let families: BTreeSet<String> = english.keys().filter_map(|key| family(key)).collect();
    let looks_like_a_key = |text: &&str| {
        text.chars().all(|c| c.is_ascii_lowercase() || c == '-')
            && family(text).is_some_and(|family| families.contains(&family))
    };
    for key in code.split('"').filter(looks_like_a_key) {
        assert!(english.contains_key(key), "{key} is missing");
    }
}

#[test]
fn every_language_has_its_jokes_alphabet_and_command_words() {
    for &language in Language::ALL {
        let words = Words::new(language);
        assert!(
            words
                .list("jokes")
                .into_iter()
                .collect::<BTreeSet<_>>()
                .len()
                >= 12,
            "{language:?}"
        );
        let initials: String = say!(words, "alphabet")
            .split(' ')
            .filter_map(|word| word.chars().next())
            .collect();
        assert_eq!(initials, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "{language:?}");
        let typed: Vec<_> = messages(language)
            .into_keys()
            .filter(|key| key.ends_with(".word"))
            .map(|key| say!(words, key))
            .collect();
        assert_eq!(
            typed
                .iter()
                .filter(|word| !word.contains(' '))
                .collect::<BTreeSet<_>>()
                .len(),
            typed.len(),
            "{language:?}"
        );
    }
}

#[test]
fn plurals_follow_each_language() {
    let seconds = |tag, count: u8| {
        say!(
            Words::new(Language::from_tag(tag).unwrap()),
            "seconds",
            count = count
        )
    };
    assert_eq!(
        [0, 1, 2].map(|count| seconds("en-GB", count)),
        ["0 seconds", "1 second", "2 seconds"]
    );
    assert_eq!(
        [0, 1, 2].map(|count| seconds("fr_FR.UTF-8", count)),
        ["0 seconde", "1 seconde", "2 secondes"]
    );
    assert_eq!(
        [0, 1, 2].map(|count| seconds("IT", count)),
        ["0 secondi", "1 secondo", "2 secondi"]
    );
}
