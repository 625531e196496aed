//! File names for sheets, safe on any system and inside the folder.

use std::collections::HashMap;

/// Leaves room for a counter within the usual 255 bytes.
const MAX_CHARS: usize = 50;

/// Each name given out, in lower case, with the last counter tried on it.
#[derive(Default)]
pub(super) struct FileNames(HashMap<String, u32>);

impl FileNames {
    pub(super) fn for_sheet(&mut self, name: &str) -> String {
        let stem = safe_stem(name);
        let mut candidate = stem.clone();
        while self.0.contains_key(&candidate.to_lowercase()) {
            let counter = self.0.entry(stem.to_lowercase()).or_insert(1);
            *counter += 1;
            candidate = format!("{stem} ({counter})");
        }
        self.0.insert(candidate.to_lowercase(), 1);
        candidate + ".csv"
    }
}

fn safe_stem(name: &str) -> String {
    let is_unsafe = |it: char| crate::terminal::is_active(it) || r#"/\:*?"<>|"#.contains(it);
    let name: String = name.trim().chars().take(MAX_CHARS).collect();
    let name = name.replace(is_unsafe, "_");
    // Such names would be hidden, taken for an option, or a device on Windows.
    if name.is_empty() || name.starts_with(['.', '-']) || is_device(&name) {
        format!("_{name}")
    } else {
        name
    }
}

fn is_device(name: &str) -> bool {
    let first = name.split('.').next().unwrap_or(name);
    let first = first.trim_end().to_ascii_uppercase();
    let port = first.strip_suffix(char::is_numeric);
    matches!(
        &*first,
        "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$"
    ) || matches!(port, Some("COM" | "LPT"))
}
