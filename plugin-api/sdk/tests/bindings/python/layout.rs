//! Lays out Python source as `ruff format` does.

const WIDTH: usize = 100;

pub fn indent(lines: &str) -> String {
    let indented = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    lines.lines().map(indented).collect()
}

/// A bracketed list, on one line if that leaves room to indent it twice.
pub fn bracketed(opening: &str, items: &[String], closing: &str) -> String {
    let line = format!("{opening}{}{closing}", items.join(", "));
    if line.len() + 8 <= WIDTH && !line.contains('\n') {
        return line;
    }
    let items: String = items.iter().map(|item| indent(&format!("{item},"))).collect();
    format!("{opening}\n{items}{closing}")
}

pub fn tuple(items: &[String]) -> String {
    match items {
        [only] => format!("({only},)"),
        _ => bracketed("(", items, ")"),
    }
}

/// A Rust comment as a docstring that leaves room to indent it once, or nothing.
pub fn docstring(comment: &[String]) -> String {
    let paragraphs: Vec<String> = comment.join("\n").split("\n\n").map(wrapped).collect();
    match paragraphs.join("\n\n") {
        text if text.is_empty() => text,
        text if text.contains('\n') => format!("\"\"\"{text}\n\"\"\"\n"),
        text => format!("\"\"\"{text}\"\"\"\n"),
    }
}

fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() + 11 <= WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
