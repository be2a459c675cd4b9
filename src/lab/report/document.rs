//! A report as words, tables and figures, and its two plain-text forms.

use crate::lab::chart::Key;
use crate::lab::words::plain;

const TERMINAL_KEY: &str = "* is the fastest, or is not shown to be slower.";

pub(super) struct Report {
    pub question: &'static str,
    pub headline: String,
    pub alarms: Vec<String>,
    /// Each input's title, its verdict and the reasons for that.
    pub verdicts: Vec<(String, [String; 2])>,
    pub summary: Option<Section>,
    pub inputs: Vec<Section>,
    pub method: Section,
    pub provenance: String,
}

pub(super) struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub(super) enum Block {
    Text(String),
    Table {
        table: Table,
        in_terminal: bool,
    },
    /// Only a page shows it.
    Figure(Figure),
    /// Blocks that a page sets side by side.
    Beside(Vec<Block>),
    /// Blocks that a page folds away under a title, and a terminal leaves out.
    Folded(&'static str, Vec<Block>),
}

pub(super) struct Figure {
    pub class: &'static str,
    /// SVG or HTML.
    pub markup: String,
    pub key: Key,
    pub caption: String,
}

/// The first column holds names; the rest hold numbers.
pub(in crate::lab) struct Table {
    pub title: String,
    pub headers: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    pub notes: Vec<String>,
}

#[derive(Clone, Default)]
pub(in crate::lab) struct Cell {
    pub text: String,
    pub strong: bool,
}

impl Cell {
    pub(super) fn strong_if(self, strong: bool) -> Self {
        Self { strong, ..self }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self {
            text,
            strong: false,
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Option<String>> for Cell {
    fn from(text: Option<String>) -> Self {
        text.unwrap_or_default().into()
    }
}

impl Table {
    pub(in crate::lab) fn new(
        title: String,
        headers: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let headers = headers.into_iter().map(Into::into).collect();
        Self {
            title,
            headers,
            rows: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Adds a row. Cells that are missing at its end are empty.
    pub(in crate::lab) fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut row: Vec<Cell> = cells.into_iter().collect();
        row.resize(self.headers.len(), Cell::default());
        self.rows.push(row);
    }

    pub(super) fn without_empty_columns(mut self) -> Self {
        for column in (0..self.headers.len()).rev() {
            if self.rows.iter().all(|row| row[column].text.is_empty()) {
                self.headers.remove(column);
                self.rows
                    .iter_mut()
                    .for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// Whether it holds more than names.
    pub(super) fn has_content(&self) -> bool {
        self.headers.len() > 1
    }

    /// The header and the rows, each cell written by `text` and padded to its column's width.
    fn padded(&self, text: impl Fn(&Cell) -> String) -> Vec<Vec<String>> {
        let headers: Vec<Cell> = self
            .headers
            .iter()
            .map(|header| header.as_str().into())
            .collect();
        let rows = [&headers].into_iter().chain(&self.rows);
        let mut lines: Vec<Vec<String>> = rows.map(|row| row.iter().map(&text).collect()).collect();
        for column in 0..headers.len() {
            let width = |line: &Vec<String>| line[column].chars().count();
            let widest = lines.iter().map(width).max().unwrap_or(0).min(80);
            for line in &mut lines {
                let padding = " ".repeat(widest.saturating_sub(width(line)));
                let place = if column == 0 { line[column].len() } else { 0 };
                line[column].insert_str(place, &padding);
            }
        }
        lines
    }

    pub(in crate::lab) fn terminal(&self) -> String {
        let text = |cell: &Cell| {
            format!(
                "{}{}",
                if cell.strong { "* " } else { "" },
                plain(&cell.text)
            )
        };
        let lines = self.padded(text).into_iter().map(|line| line.join("  "));
        let lines = lines.chain(self.notes.iter().map(|note| plain(note)));
        let body: String = lines
            .map(|line| format!("  {}\n", line.trim_end()))
            .collect();
        format!("{}\n{body}\n", plain(&self.title))
    }

    fn markdown(&self) -> String {
        let text = |cell: &Cell| match cell.strong {
            true => format!("**{}**", markdown_text(&cell.text)),
            false => markdown_text(&cell.text),
        };
        let mut lines: Vec<String> = (self.padded(text).iter())
            .map(|line| format!("| {} |\n", line.join(" | ")))
            .collect();
        lines.insert(
            1,
            format!("|---|{}\n", "--:|".repeat(self.headers.len() - 1)),
        );
        let notes: String = self
            .notes
            .iter()
            .map(|note| markdown_text(note) + "\n\n")
            .collect();
        format!(
            "**{}**\n\n{}\n{notes}",
            markdown_text(&self.title),
            lines.concat()
        )
    }
}

impl Block {
    pub(super) fn table(table: Table, in_terminal: bool) -> Self {
        Self::Table { table, in_terminal }
    }

    fn terminal(&self) -> String {
        match self {
            Self::Table {
                table,
                in_terminal: true,
            } if table.has_content() => table.terminal(),
            Self::Beside(blocks) => blocks.iter().map(Self::terminal).collect(),
            _ => String::new(),
        }
    }

    fn markdown(&self) -> String {
        match self {
            Self::Text(text) => markdown_text(text) + "\n\n",
            Self::Table { table, .. } if table.has_content() => table.markdown(),
            Self::Beside(blocks) | Self::Folded(_, blocks) => {
                blocks.iter().map(Self::markdown).collect()
            }
            _ => String::new(),
        }
    }
}

impl Report {
    /// The main tables, and last the verdict, where a terminal leaves the eye.
    pub(super) fn terminal(&self) -> String {
        let mut text = format!("{}\n{TERMINAL_KEY}\n\n", plain(&self.provenance));
        for section in self.inputs.iter().chain(&self.summary) {
            let tables: String = section.blocks.iter().map(Block::terminal).collect();
            if !tables.is_empty() {
                text += &format!("== {} ==\n{tables}", plain(&section.title));
            }
        }
        text += &format!("== Verdict ==\n{}\n", plain(&self.headline));
        for (input, [verdict, reasons]) in &self.verdicts {
            text += &format!("  {}: {}\n", plain(input), plain(verdict));
            if !reasons.is_empty() {
                text += &format!("    {}\n", plain(reasons));
            }
        }
        text.extend(self.alarms.iter().map(|alarm| plain(alarm) + "\n"));
        text
    }

    pub(super) fn markdown(&self) -> String {
        let mut text = format!("# {}\n\n", markdown_text(&self.headline));
        text.extend(
            self.alarms
                .iter()
                .map(|alarm| format!("> {}\n\n", markdown_text(alarm))),
        );
        for (input, verdict) in &self.verdicts {
            text += &format!(
                "- **{}**: {}\n",
                markdown_text(input),
                markdown_text(verdict.join(" ").trim_end())
            );
        }
        text += &format!("\n{}\n\n", markdown_text(&self.provenance));
        for section in self
            .summary
            .iter()
            .chain(&self.inputs)
            .chain([&self.method])
        {
            text += &format!("## {}\n\n", markdown_text(&section.title));
            text.extend(section.blocks.iter().map(Block::markdown));
        }
        text.trim_end().to_owned() + "\n"
    }
}

/// Text that Markdown shows as it is.
fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in plain(text).chars() {
        if "\\`*_[]<>|&#~$!".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
