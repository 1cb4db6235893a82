//! Joins the files of each folder in `locales`, so that a new language is one new folder.

use std::{
    env,
    error::Error,
    fmt::Write,
    fs, io,
    path::{Path, PathBuf},
};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    let mut languages = String::new();
    for folder in entries(Path::new("locales"))? {
        if !folder.is_dir() {
            continue;
        }
        let code = folder.file_name().ok_or("a folder has a name")?;
        let source = joined_messages(&folder)?;
        write!(
            languages,
            "Language {{ code: {code:?}, source: {source:?} }},"
        )?;
    }
    let output = Path::new(&env::var("OUT_DIR")?).join("languages.rs");
    fs::write(output, format!("&[{languages}]"))?;
    Ok(())
}

fn joined_messages(folder: &Path) -> io::Result<String> {
    let mut source = String::new();
    for file in entries(folder)? {
        if file.extension().is_some_and(|extension| extension == "ftl") {
            source += &fs::read_to_string(file)?;
            source.push('\n');
        }
    }
    Ok(source)
}

/// Sorted, so that every build is the same.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    Ok(paths)
}
