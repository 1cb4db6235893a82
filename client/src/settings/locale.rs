//! The language that the system asks for, when no flag or setting names one.

use std::env;

use battleship_words::Language;

pub fn system_language() -> Option<Language> {
    let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
    // These two keep the player's choice in their own settings, which only `LC_ALL` overrides.
    let has_own_setting = cfg!(any(windows, target_os = "macos"));
    if has_own_setting && variable("LC_ALL").is_none() {
        return sys_locale::get_locales().find_map(|tag| Language::from_tag(&tag));
    }
    from_variables(variable)
}

/// As gettext decides: the first locale that is set counts, and `LANGUAGE` refines any but `C`.
fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Option<Language> {
    let names = ["LC_ALL", "LC_MESSAGES", "LANG"];
    let locale = names.into_iter().find_map(&variable).unwrap_or_default();
    if locale == "C" || locale == "POSIX" {
        return None;
    }
    let preferred = variable("LANGUAGE").unwrap_or_default();
    let mut tags = preferred.split(':').chain([locale.as_str()]);
    tags.find_map(Language::from_tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_locale_that_is_set_decides() {
        for (variables, expected) in [
            ("LANG=fr_FR.UTF-8", Some("fr")),
            ("LC_ALL=C LANG=fr_FR.UTF-8 LANGUAGE=fr", None),
            ("LC_ALL=C.UTF-8 LANG=fr_FR.UTF-8", None),
            ("LC_ALL=de_DE LANG=fr_FR", None),
            ("LC_MESSAGES=it_IT LANG=fr_FR", Some("it")),
            ("LANG=fr_FR LANGUAGE=de:it:fr", Some("it")),
        ] {
            let variable = |name: &str| {
                let mut pairs = variables.split(' ').filter_map(|it| it.split_once('='));
                let (_, value) = pairs.find(|&(set, _)| set == name)?;
                Some(value.to_owned())
            };
            assert_eq!(
                from_variables(variable).map(Language::code),
                expected,
                "{variables}"
            );
        }
    }
}
