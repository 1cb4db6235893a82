//! Lists the files in `locales`, so that a new language is one new file.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    let mut paths = fs::read_dir("locales")?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<Vec<_>, _>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ftl"));
    paths.sort();

    let mut list = String::new();
    for path in paths {
        let code = path.file_stem().ok_or("a file has a name")?;
        let source = format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))"#);
        write!(list, "Language {{ code: {code:?}, source: {source} }},")?;
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("languages.rs"),
        format!("&[{list}]"),
    )?)
}
