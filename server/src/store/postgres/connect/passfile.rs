//! libpq's file of passwords, in which each line is `host:port:database:user:password`.

use std::{fs, io, path::Path};

use anyhow::Result;

use super::options::Options;

#[derive(Default)]
pub struct Passfile(String);

impl Passfile {
    /// Empty if the options hold a password. As in libpq, a file that cannot be used is passed over.
    pub fn if_needed(options: &Options) -> Result<Self> {
        let named = options.text("passfile")?.map(Path::new);
        let file = named.or(options.usual_passfile.as_deref());
        let (Some(file), None) = (file, options.bytes("password")) else {
            return Ok(Self::default());
        };
        Ok(match read_if_private(file) {
            Ok(text) => Self(text),
            Err(cause) => {
                if named.is_some() || cause.kind() != io::ErrorKind::NotFound {
                    tracing::warn!(?file, %cause, "cannot use the file of passwords");
                }
                Self::default()
            }
        })
    }

    /// From the first line that matches this host, port, database and user.
    pub fn password(&self, login: [&str; 4]) -> Option<String> {
        let mut lines = self.0.lines().filter(|line| !line.starts_with('#'));
        lines.find_map(|line| {
            let mut fields = fields(line).into_iter();
            for wanted in login {
                fields
                    .next()
                    .filter(|field| field == "*" || field == wanted)?;
            }
            fields.next()
        })
    }
}

/// Splits at colons. A backslash makes the next character plain.
fn fields(line: &str) -> Vec<String> {
    let mut fields = Vec::new();
    let mut field = String::new();
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match character {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(characters.next().unwrap_or('\\')),
            _ => field.push(character),
        }
    }
    fields.push(field);
    fields
}

fn read_if_private(file: &Path) -> io::Result<String> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if fs::metadata(file)?.permissions().mode() & 0o077 != 0 {
            return Err(io::Error::other("others can open it: use chmod 600"));
        }
    }
    fs::read_to_string(file)
}
