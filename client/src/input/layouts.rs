//! Letter keys under a layout that has no Latin letters.

/// What each layout types, and what the same keys type on an American keyboard.
const LAYOUTS: [(&str, &str); 2] = [
    // Russian, and the letters by which Ukrainian and Belarusian differ from it.
    (
        "йцукенгшщзфывапролджячсмитьбюіў",
        "qwertyuiopasdfghjkl:zxcvbnm,.so",
    ),
    // Greek has no letter on Q.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

/// The key at the place of the one that typed this character, in lower case.
pub fn latin_key(typed: char) -> char {
    let lower = typed.to_lowercase().next().unwrap_or(typed);
    for (own, american) in LAYOUTS {
        let mut keys = own.chars().zip(american.chars());
        if let Some((_, latin)) = keys.find(|&(letter, _)| letter == lower) {
            return latin;
        }
    }
    lower
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_known_by_their_place() {
        for (own, american) in LAYOUTS {
            assert_eq!(own.chars().count(), american.len());
        }
        let keys: String = "рМкЙнηΩρΣB7é".chars().map(latin_key).collect();
        assert_eq!(keys, "hvrqyhvrsb7é");
    }
}
