//! Guesses at a mistyped name.

/// The known name that `typed` most likely stands for.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let typed = typed
        .strip_suffix("ies")
        .map_or(typed.clone(), |plural| format!("{plural}y"));
    known
        .into_iter()
        .map(|name| {
            let edits = strsim::normalized_damerau_levenshtein(&typed, name);
            (edits.max(strsim::jaro_winkler(&typed, name) - 0.2), name)
        })
        .filter(|&(likeness, _)| likeness >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
