//! The messages that are only text and arguments, as most are. Filling one in needs no resolver.

use fluent_bundle::{FluentResource, FluentValue};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use rustc_hash::FxHashMap;

use crate::Argument;

/// Most sentences fit, with room for the next one that is joined on.
const USUAL_BYTES: usize = 80;

pub struct Template(Vec<Piece>);

enum Piece {
    Text(String),
    Argument(String),
}

impl Template {
    pub fn all_in(resource: &FluentResource) -> FxHashMap<String, Self> {
        let patterns = patterns_by_key(resource.entries()).into_iter();
        let templates = patterns.filter_map(|(key, pattern)| Some((key, Self::of(pattern)?)));
        templates.collect()
    }

    fn of(pattern: &Pattern<&str>) -> Option<Self> {
        let piece = |element: &PatternElement<&str>| match element {
            PatternElement::TextElement { value } => Some(Piece::Text((*value).to_owned())),
            PatternElement::Placeable {
                expression: Expression::Inline(InlineExpression::VariableReference { id }),
            } => Some(Piece::Argument(id.name.to_owned())),
            PatternElement::Placeable { .. } => None,
        };
        let pieces: Option<_> = pattern.elements.iter().map(piece).collect();
        pieces.map(Self)
    }

    /// `None` if an argument is missing, or is a number, which a language has its own way to write.
    pub fn fill(&self, arguments: &[Argument<'_>]) -> Option<String> {
        let mut filled = String::with_capacity(USUAL_BYTES);
        for piece in &self.0 {
            filled += match piece {
                Piece::Text(text) => text,
                Piece::Argument(wanted) => {
                    match arguments.iter().find(|(name, _)| name == wanted)? {
                        (_, FluentValue::String(text)) => text.as_ref(),
                        _ => return None,
                    }
                }
            };
        }
        Some(filled)
    }
}

/// Each message and attribute. An attribute's key is its message's, a full stop, and its own name.
pub fn patterns_by_key<'a, 'source>(
    entries: impl IntoIterator<Item = &'a Entry<&'source str>>,
) -> Vec<(String, &'a Pattern<&'source str>)> {
    let mut patterns = Vec::new();
    for entry in entries {
        let Entry::Message(message) = entry else {
            continue;
        };
        let id = message.id.name;
        if let Some(value) = &message.value {
            patterns.push((id.to_owned(), value));
        }
        for attribute in &message.attributes {
            patterns.push((format!("{id}.{}", attribute.id.name), &attribute.value));
        }
    }
    patterns
}
