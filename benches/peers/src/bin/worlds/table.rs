//! Results as Markdown that also reads well in a terminal, and as JSON.

use serde_json::{Map, Value, json};

/// A row is a JSON object: its keys head the columns, and a null is an empty cell.
pub struct Table {
    pub title: String,
    pub rows: Vec<Value>,
    pub note: &'static str,
}

impl Table {
    pub fn json(&self) -> Value {
        json!({ "title": self.title, "note": self.note, "rows": self.rows })
    }

    pub fn markdown(&self) -> String {
        let keys = self
            .rows
            .first()
            .and_then(Value::as_object)
            .into_iter()
            .flat_map(Map::keys);
        let mut lines = vec![String::from("|"); self.rows.len() + 2];
        for key in keys.filter(|key| self.rows.iter().any(|row| !row[key].is_null())) {
            let header = key.replace("_percent", " %").replace('_', " ");
            let cells: Vec<String> = self.rows.iter().map(|row| cell(&row[key])).collect();
            let width = cells
                .iter()
                .map(String::len)
                .fold(header.len().max(3), usize::max);
            let rule = format!("{:->width$}", ':');
            for (line, text) in lines.iter_mut().zip([header, rule].iter().chain(&cells)) {
                *line += &format!(" {text:>width$} |");
            }
        }
        format!(
            "## {}\n\n{}\n\n{}\n\n",
            self.title,
            lines.join("\n"),
            self.note
        )
    }
}

/// A fraction gets three digits.
fn cell(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::Null, _) => String::new(),
        (Value::String(text), _) => text.clone(),
        (_, Some(number)) if value.is_f64() => {
            let decimals = if number == 0.0 {
                0.0
            } else {
                2.0 - number.abs().log10().floor()
            };
            format!("{number:.*}", decimals.clamp(0.0, 6.0) as usize)
        }
        _ => value.to_string(),
    }
}
