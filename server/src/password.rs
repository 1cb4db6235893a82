//! The password that opens a room: reading the operator's, comparing it, and counting wrong ones.

use std::{collections::VecDeque, env, ffi::OsStr};

use battleship_protocol::{ErrorCode, Limit, Password, Refusal, is_printable};
use clap::{
    Arg, Command,
    builder::TypedValueParser,
    error::{ContextKind, ErrorKind},
};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;

use crate::rate::{Meter, Rate};

/// In characters, for the operator's password.
const LONGEST: usize = 200;

/// How much of a guess is read, which bounds its cost. A letter may be typed as several characters.
const LONGEST_GUESS: usize = 5 * LONGEST;

/// How many of an address's wrong passwords are recognised when they come again.
const RECOGNISED: usize = 8;

/// A password's hash, which is all that the server keeps. Every one has the same length, so a
/// comparison gives no length away.
#[derive(Clone, Copy)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    /// Keyboards differ in how they type an accent, and a phone's adds a space after a word.
    fn of(text: &str) -> Self {
        let typed = text.trim().chars().take(LONGEST_GUESS);
        let normalised: String = typed.nfkc().collect();
        Self(Sha256::digest(normalised).into())
    }

    /// The guess that a `create` makes, or the refusal for one that makes none.
    pub fn of_guess(password: Option<&Password>) -> Result<Self, Refusal> {
        match password.map(Password::as_str) {
            None | Some("") => {
                let reason = "this server needs a `password` to open a room";
                Err(Refusal::new(ErrorCode::WrongPassword, reason))
            }
            Some(text) => Ok(Self::of(text)),
        }
    }

    /// It takes the same time whatever the two are.
    fn matches(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

/// Reads `--create-password`. With a plain function as its parser, clap would quote a bad value.
#[derive(Clone)]
pub struct PasswordParser;

impl TypedValueParser for PasswordParser {
    type Value = Fingerprint;

    fn parse_ref(
        &self,
        _: &Command,
        _: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Fingerprint, clap::Error> {
        typeable(value).map(Fingerprint::of).map_err(|flaw| {
            let complaint = format!("the password for --create-password {flaw}\n");
            clap::Error::raw(ErrorKind::ValueValidation, complaint)
        })
    }
}

/// Replaces clap's complaint about a stray word, if that could be the rest of an unquoted password.
pub fn without_stray_word(fault: clap::Error) -> clap::Error {
    let is_the_flag = |it: &OsStr| it.to_string_lossy().starts_with("--create-password");
    let stray = match fault.kind() {
        ErrorKind::InvalidSubcommand => fault.get(ContextKind::InvalidSubcommand),
        ErrorKind::UnknownArgument => fault.get(ContextKind::InvalidArg),
        _ => None,
    };
    let is_a_word = stray.is_some_and(|it| !it.to_string().starts_with("--"));
    if !is_a_word || !env::args_os().any(|argument| is_the_flag(&argument)) {
        return fault;
    }
    let advice = "an argument is not known: if the password has spaces, put it in quotes\n";
    clap::Error::raw(fault.kind(), advice)
}

/// The text, if a player could type it. The error says why not.
fn typeable(value: &OsStr) -> Result<&str, String> {
    let text = value.to_str().ok_or("is not UTF-8")?.trim();
    if text.is_empty() {
        Err("is empty".to_owned())
    } else if !text.chars().all(is_printable) {
        Err("holds a control or direction character".to_owned())
    } else if text.chars().count() > LONGEST {
        Err(format!("is longer than {LONGEST} characters"))
    } else {
        Ok(text)
    }
}

/// One address's wrong passwords.
#[derive(Default)]
pub struct WrongPasswords {
    meter: Meter,
    /// Oldest first. A repeat teaches nothing, and so is free: after a change of password, a whole
    /// class sends the old one.
    latest: VecDeque<Fingerprint>,
}

impl WrongPasswords {
    /// Judges a guess and counts it in one step, so that guesses made at once cannot pass the limit.
    ///
    /// Past the limit the right password is refused too, or guessing could go on.
    pub fn judge(
        &mut self,
        guess: Fingerprint,
        right: &Fingerprint,
        rate: Rate,
    ) -> Result<(), Refusal> {
        if !self.meter.allows(rate) {
            let reason = "too many wrong passwords from this address";
            return Err(Refusal::past(Limit::WrongPasswordsPerHour, reason));
        }
        if guess.matches(right) {
            return Ok(());
        }
        if !self.latest.iter().any(|earlier| earlier.matches(&guess)) {
            self.meter.overdraw(rate, 1);
            if self.latest.len() == RECOGNISED {
                self.latest.pop_front();
            }
            self.latest.push_back(guess);
        }
        let reason = "the password is wrong";
        Err(Refusal::new(ErrorCode::WrongPassword, reason))
    }

    pub fn is_rested(&self) -> bool {
        self.meter.is_rested()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Config;

    const HOUR: Duration = Duration::from_secs(3600);

    /// What one address is told of each guess, with the default limit.
    fn judge_of(password: &str) -> impl FnMut(&str) -> Result<(), ErrorCode> {
        let config = Config::from_flags(["--create-password", password]).unwrap();
        let right = config.create_password.unwrap();
        let rate = Rate::new(config.limits.wrong_passwords_per_hour, HOUR);
        let mut wrong = WrongPasswords::default();
        move |guess| {
            let verdict = wrong.judge(Fingerprint::of(guess), &right, rate);
            verdict.map_err(|refusal| refusal.code)
        }
    }

    #[test]
    fn a_password_matches_however_a_keyboard_types_it_and_no_other_does() {
        let mut judge = judge_of("-Zoë à bord\n");
        for same in ["-Zoë à bord", " -Zoe\u{308}\u{A0}a\u{300} bord "] {
            assert_eq!(judge(same), Ok(()), "{same}");
        }
        let padded = format!("-Zoë à bord{}!", " ".repeat(LONGEST_GUESS));
        for other in ["-zoë à bord", "-Zoe a bord", "-Zoë à bor", " ", &padded] {
            assert_eq!(judge(other), Err(ErrorCode::WrongPassword), "{other}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_class_with_the_old_password_and_three_slips_each_is_not_shut_out() {
        let mut judge = judge_of("new");
        for pupil in 0..35 {
            assert_eq!(judge("old"), Err(ErrorCode::WrongPassword));
            for slip in 0..3 {
                let mistyped = format!("new {pupil} {slip}");
                assert_eq!(judge(&mistyped), Err(ErrorCode::WrongPassword));
            }
            assert_eq!(judge("new"), Ok(()));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn past_the_limit_nothing_is_checked_until_half_a_minute_has_passed() {
        let mut judge = judge_of("right");
        for guess in 0..120 {
            assert_eq!(judge(&guess.to_string()), Err(ErrorCode::WrongPassword));
        }
        tokio::time::advance(Duration::from_secs(29)).await;
        for guess in ["wrong", "right"] {
            assert_eq!(judge(guess), Err(ErrorCode::TooManyPasswords));
        }

        tokio::time::advance(Duration::from_secs(1)).await;
        for _ in 0..35 {
            assert_eq!(judge("right"), Ok(()));
        }
        assert_eq!(judge("wrong"), Err(ErrorCode::WrongPassword));
        assert_eq!(judge("right"), Err(ErrorCode::TooManyPasswords));
    }

    #[test]
    fn a_password_that_nobody_could_type_is_refused_without_being_quoted() {
        for (password, flaw) in [
            ("", "is empty"),
            ("  ", "is empty"),
            ("s3cret\tword", "control"),
            (&"s3cret".repeat(34), "longer than 200"),
        ] {
            let fault = Config::from_flags(["--create-password", password]).err();
            let fault = fault.expect("it is refused");
            let text = format!("{fault} {fault:?}");
            assert!(text.contains(flaw) && !text.contains("s3cret"), "{text}");
        }
    }
}
