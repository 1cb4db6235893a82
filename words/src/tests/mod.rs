//! The languages, against each other.

mod usage;

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::{
    ast::{Expression, InlineExpression, Pattern, PatternElement},
    parser::parse,
};

use super::*;

/// Arguments that a language reads only if its grammar needs them.
const GRAMMAR: [&str; 3] = ["gender", "column", "before"];

/// Each message and attribute in a Fluent text, with the arguments that it reads.
fn messages(source: &str) -> BTreeMap<String, BTreeSet<&str>> {
    let resource = parse(source).unwrap_or_else(|(_, faults)| panic!("{faults:?}"));
    let mut found = BTreeMap::new();
    for (key, pattern) in template::patterns_by_key(&resource.body) {
        assert!(!found.contains_key(&key), "{key} is there twice");
        found.insert(key, arguments(pattern));
    }
    found
}

fn arguments<'a>(pattern: &Pattern<&'a str>) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else {
            continue;
        };
        let (Expression::Inline(read) | Expression::Select { selector: read, .. }) = expression;
        if let InlineExpression::VariableReference { id } = read
            && !GRAMMAR.contains(&id.name)
        {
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

#[test]
fn every_language_has_every_message_with_the_same_arguments() {
    let english = messages(Language::default().source);
    for &language in Language::ALL {
        let other = messages(language.source);
        for key in english.keys().chain(other.keys()) {
            assert_eq!(other.get(key), english.get(key), "{language:?} {key}");
        }
    }
}

#[test]
fn every_language_has_its_jokes_alphabet_and_command_words() {
    for &language in Language::ALL {
        let words = language.words();
        for key in ["jokes", "cheers"] {
            let different: BTreeSet<String> = words.list(key).into_iter().collect();
            assert!(different.len() >= 12, "{language:?} {key}");
        }

        let alphabet = say!(words, "alphabet");
        let initials: String = alphabet
            .split(' ')
            .flat_map(|it| it.chars().next())
            .collect();
        assert_eq!(initials, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "{language:?}");

        let mut taken = BTreeSet::new();
        for key in messages(language.source).keys() {
            if key.ends_with(".word") {
                let word = say!(words, key);
                assert!(!word.contains(' '), "{language:?} {key} is not one word");
                assert!(taken.insert(word), "{language:?} {key} is another's word");
            }
        }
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

#[test]
fn only_a_browser_gets_marks_and_only_around_a_name_that_runs_from_right_to_left() {
    let english = Language::default();
    let score = |words: &Words| {
        say!(
            words,
            "score",
            nick = "דנה",
            wins = 1,
            other = "Zoë",
            losses = 2
        )
    };
    assert_eq!(score(english.words()), "Score: דנה 1, Zoë 2.");
    assert_eq!(
        score(english.isolating_words()),
        "Score: \u{2068}דנה\u{2069} 1, Zoë 2."
    );
}

#[test]
fn a_template_is_filled_in_as_fluent_would_word_it() {
    for &language in Language::ALL {
        let words = language.words();
        let all = messages(language.source);
        assert!(2 * words.templates.len() > all.len());
        for (key, template) in words.templates.iter() {
            let names = all[key].iter().chain(&GRAMMAR);
            let arguments: Vec<_> = names.map(|&it| (it, format!("<{it}>").into())).collect();
            assert_eq!(
                template.fill(&arguments),
                Some(words.resolve(key, &arguments))
            );
        }
    }
}
