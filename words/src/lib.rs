//! Every sentence that a player reads or hears, from the Fluent files in `locales`.

mod template;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

pub use fluent_bundle::FluentValue;
use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use rustc_hash::FxHashMap;
use unicode_bidi::{BidiClass, bidi_class};

use self::template::Template;

/// Words a message: `say!(words, "joined", nick = name)`. A key may name an attribute: `"ship-5.the"`.
#[macro_export]
macro_rules! say {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.format(&$key, &mut [$((stringify!($name), $crate::FluentValue::from($value))),*])
    };
}

/// An argument's name, and its value.
pub type Argument<'a> = (&'static str, FluentValue<'a>);

/// A language that the game speaks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Language {
    code: &'static str,
    source: &'static str,
}

impl Language {
    pub const ALL: &[Self] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

    /// The language of a tag such as `fr`, `IT-ch` or `fr_FR.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.trim().split(['-', '_', '.', '@', ';']).next()?;
        Self::ALL
            .iter()
            .copied()
            .find(|language| language.code.eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        self.code
    }

    /// Its messages, which are parsed on first use and then shared.
    pub fn words(self) -> &'static Words {
        static PARSED: [OnceLock<Words>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        PARSED[self.index()].get_or_init(|| Words::new(self))
    }

    /// The same, for a browser. A name in Arabic or Hebrew is isolated, or it would reorder its sentence.
    pub fn isolating_words(self) -> &'static Words {
        static PARSED: [OnceLock<Words>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        PARSED[self.index()].get_or_init(|| Words {
            isolates: true,
            ..self.words().clone()
        })
    }

    /// Its place in [`Language::ALL`].
    pub fn index(self) -> usize {
        let index = Self::ALL.iter().position(|known| known.code == self.code);
        index.expect("every language comes from the list")
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::from_tag("en").expect("English is built in")
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code)
    }
}

/// The messages of one language.
#[derive(Clone)]
pub struct Words {
    language: Language,
    bundle: Arc<FluentBundle<FluentResource>>,
    templates: Arc<FxHashMap<String, Template>>,
    /// Whether an argument that runs from right to left gets isolation marks.
    isolates: bool,
}

impl Words {
    /// Parses them afresh. For a passing use, that saves keeping 700 kB of a language that nobody reads.
    pub fn new(language: Language) -> Self {
        let mut bundle = FluentBundle::new_concurrent(language.code.parse().into_iter().collect());
        // Terminals and braille displays show the isolation marks as junk.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(language.source.to_owned());
        let resource = resource.unwrap_or_else(|(readable_part, _)| readable_part);
        let templates = Arc::new(Template::all_in(&resource));
        bundle.add_resource_overriding(resource);
        Self {
            language,
            bundle: Arc::new(bundle),
            templates,
            isolates: false,
        }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// What [`say!`] calls. A missing message or argument shows as its name, and fails any test.
    pub fn format(&self, key: &str, arguments: &mut [Argument<'_>]) -> String {
        if self.isolates {
            arguments.iter_mut().for_each(|(_, value)| isolate(value));
        }
        let filled = self.templates.get(key).and_then(|it| it.fill(arguments));
        filled.unwrap_or_else(|| self.resolve(key, arguments))
    }

    fn resolve(&self, key: &str, arguments: &[Argument<'_>]) -> String {
        let (id, attribute) = key
            .split_once('.')
            .map_or((key, None), |(id, name)| (id, Some(name)));
        let pattern = self
            .bundle
            .get_message(id)
            .and_then(|message| match attribute {
                Some(name) => message
                    .get_attribute(name)
                    .map(|attribute| attribute.value()),
                None => message.value(),
            });
        let arguments: FluentArgs<'_> = arguments.iter().cloned().collect();
        let mut faults = Vec::new();
        let format = |pattern| {
            self.bundle
                .format_pattern(pattern, Some(&arguments), &mut faults)
        };
        let text = pattern.map(format);
        debug_assert!(
            text.is_some() && faults.is_empty(),
            "{:?} {key}: {faults:?}",
            self.language
        );
        text.map_or_else(|| key.to_owned(), Into::into)
    }

    /// The lines of a message that holds a list, such as the jokes.
    pub fn list(&self, key: &str) -> Vec<String> {
        say!(self, key).lines().map(str::to_owned).collect()
    }
}

fn isolate(value: &mut FluentValue<'_>) {
    let is_leftward = |c| matches!(bidi_class(c), BidiClass::R | BidiClass::AL | BidiClass::AN);
    if let FluentValue::String(text) = value
        && !text.is_ascii()
        && text.contains(is_leftward)
    {
        *text = format!("\u{2068}{text}\u{2069}").into();
    }
}
