//! Scripts and styles are written for their readers, and served without what only a reader needs.

/// Drops indentation, and each comment that starts a line. Every line keeps its number, so a
/// browser's error still points into the source. No string in the source may span lines.
pub fn lean(source: &str) -> String {
    let mut kept = String::with_capacity(source.len());
    let mut is_in_comment = false;
    for line in source.lines() {
        let mut code = line.trim_start();
        if is_in_comment || code.starts_with("/*") {
            let after = code.split_once("*/").map(|(_, after)| after);
            is_in_comment = after.is_none();
            code = after.unwrap_or_default().trim_start();
        }
        if !code.starts_with("//") {
            kept += code;
        }
        kept.push('\n');
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::lean;

    #[test]
    fn comments_that_start_a_line_go_and_all_code_stays_on_its_line() {
        let source = "// Why.\n/**\n * What.\n */\n  go(\"a//b\", \"/*\");\n  /** @type {T} */ (a)\n  * b;\n";
        assert_eq!(lean(source), "\n\n\n\ngo(\"a//b\", \"/*\");\n(a)\n* b;\n");
    }
}
