//! The README, the changelog and the pages under `docs`.

use std::{fs, path::Path};

use battleship_tests::root;

/// As GitHub makes them from a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter_map(|line| line.strip_prefix('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        let is_dropped = |c: char| !c.is_alphanumeric() && !" -".contains(c);
        words.replace(is_dropped, "").replace(' ', "-")
    };
    headings.map(anchor).collect()
}

#[test]
fn the_readme_leads_to_every_page_and_every_link_leads_somewhere() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let mut pages = vec![root().join("README.md"), root().join("CHANGELOG.md")];
    for entry in fs::read_dir(root().join("docs")).unwrap() {
        let page = entry.unwrap().path();
        let name = page.file_name().unwrap().display();
        assert!(readme.contains(&format!("(docs/{name})")), "{name}");
        pages.push(page);
    }
    for page in pages.iter().filter(|it| it.extension().unwrap() == "md") {
        let text = fs::read_to_string(page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|it| it.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let has_anchor = || anchors(&target).iter().any(|it| it == anchor);
            let is_found = target.exists() && (anchor.is_empty() || has_anchor());
            assert!(is_found, "{}: {link}", page.display());
        }
    }
}
