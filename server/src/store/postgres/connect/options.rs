//! The connection's options: those of the URL, and then libpq's variables for the rest.
//!
//! An error names the option or its variable, and never quotes a value.

use std::{collections::HashMap, ffi::OsString, path::PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::{
    keywords::{self, Support},
    url,
};

pub struct Options {
    /// By keyword. An empty value counts as unset, and is not here.
    given: HashMap<&'static str, Given>,
    /// Where libpq looks for passwords if `passfile` is unset.
    pub usual_passfile: Option<PathBuf>,
}

struct Given {
    value: Vec<u8>,
    /// The keyword or the variable that gave it.
    source: &'static str,
}

impl Options {
    /// `variable` looks up the environment. It fails on any option that is not supported.
    pub fn read(url: &str, variable: impl Fn(&str) -> Option<OsString>) -> Result<Self> {
        let variable = |name: &str| variable(name).filter(|value| !value.is_empty());
        let mut given = HashMap::new();
        let mut set = |name, source, value: Vec<u8>| {
            if !value.is_empty() {
                given.insert(name, Given { value, source });
            }
        };

        // From the weakest source to the strongest.
        if variable("PGREQUIRESSL").is_some_and(|value| value == "1") {
            set("sslmode", "PGREQUIRESSL", b"require".into());
        }
        for keyword in keywords::ALL {
            if let Some(source) = keyword.variable
                && let Some(value) = variable(source)
            {
                set(keyword.name, source, value.into_encoded_bytes());
            }
        }
        for (name, value) in url::settings(url)? {
            set(name, name, value);
        }

        let (home, passfile) = if cfg!(windows) {
            ("APPDATA", "postgresql/pgpass.conf")
        } else {
            ("HOME", ".pgpass")
        };
        let options = Self {
            given,
            usual_passfile: variable(home).map(|home| PathBuf::from(home).join(passfile)),
        };
        options.refuse_the_unsupported()?;
        Ok(options)
    }

    fn refuse_the_unsupported(&self) -> Result<()> {
        for keyword in keywords::ALL {
            let Some(Given { value, source }) = self.given.get(keyword.name) else {
                continue;
            };
            match keyword.support {
                Support::Honoured | Support::Ignored => {}
                Support::Only(values) => ensure!(
                    values
                        .iter()
                        .any(|it| value.eq_ignore_ascii_case(it.as_bytes())),
                    must_be_one_of(source, values)
                ),
                Support::Refused => bail!("{source} is not supported: remove it"),
            }
        }
        Ok(())
    }

    /// What to call an option in an error.
    pub fn source(&self, name: &'static str) -> &'static str {
        self.given.get(name).map_or(name, |given| given.source)
    }

    pub fn bytes(&self, name: &'static str) -> Option<&[u8]> {
        debug_assert!(keywords::find(name).is_some(), "{name} is no keyword");
        Some(&self.given.get(name)?.value)
    }

    pub fn text(&self, name: &'static str) -> Result<Option<&str>> {
        let text = self.bytes(name).map(str::from_utf8).transpose();
        text.map_err(|_| anyhow!("{} is not UTF-8 text", self.source(name)))
    }

    /// The items between commas. An empty one stands for the default.
    pub fn list(&self, name: &'static str) -> Result<Vec<&str>> {
        let text = self.text(name)?;
        Ok(text.into_iter().flat_map(|text| text.split(',')).collect())
    }

    pub fn number(&self, name: &'static str) -> Result<Option<i32>> {
        let number = self.text(name)?.map(|text| text.trim().parse()).transpose();
        number.map_err(|_| anyhow!("{} must be a whole number", self.source(name)))
    }

    /// `None` for zero or less too, which libpq takes to mean the default.
    pub fn positive(&self, name: &'static str) -> Result<Option<u32>> {
        let number = self.number(name)?.filter(|&number| number > 0);
        Ok(number.map(i32::unsigned_abs))
    }

    /// Like [`Self::positive`], where more would only get "Invalid argument" from the system.
    pub fn positive_up_to(&self, name: &'static str, most: u32) -> Result<Option<u32>> {
        match self.positive(name)? {
            Some(number) if number > most => bail!("{} must be at most {most}", self.source(name)),
            number => Ok(number),
        }
    }

    /// The meaning of the option's value, which must be one of these words.
    pub fn choice<T: Copy>(&self, name: &'static str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(value) = self.text(name)? else {
            return Ok(None);
        };
        let chosen = choices
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(value));
        let Some(&(_, meaning)) = chosen else {
            let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
            bail!(must_be_one_of(self.source(name), &words));
        };
        Ok(Some(meaning))
    }
}

fn must_be_one_of(source: &str, values: &[&str]) -> String {
    format!("{source} is supported only as: {}", values.join(", "))
}
