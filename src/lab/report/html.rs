//! A report as one page with no scripts and no outside files.

use super::document::{Block, Figure, Report, Table};
use crate::lab::words::plain;

const STYLE: &str = include_str!("page.css");

pub(super) fn page(report: &Report) -> String {
    let headline = text(&report.headline);
    let alarms = wrapped("<p class=\"alarm\">", &report.alarms, "</p>");
    let mut verdicts = String::new();
    for (index, (input, verdict)) in report.verdicts.iter().enumerate() {
        let (input, verdict) = (text(input), text(verdict));
        verdicts += &format!("<dt><a href=\"#part-{index}\">{input}</a></dt><dd>{verdict}</dd>\n");
    }
    let mut sections = String::new();
    for (index, section) in report.sections.iter().enumerate() {
        let (title, blocks) = (text(&section.title), blocks(&section.blocks));
        sections +=
            &format!("<section id=\"part-{index}\">\n<h2>{title}</h2>\n{blocks}</section>\n");
    }
    let provenance = text(&report.provenance);
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>marbles: {headline}</title>
<style>
{STYLE}</style>
</head>
<body>
<header>
<p class="kicker">marbles · which broad phase is best?</p>
<h1>{headline}</h1>
{alarms}<dl>
{verdicts}</dl>
<p class="note">{provenance}</p>
</header>
<main>
{sections}</main>
</body>
</html>
"#
    )
}

fn blocks(all: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Text(words) => format!("<p>{}</p>\n", text(words)),
        Block::Table { table: content, .. } => table(content),
        Block::Figure(Figure {
            class,
            svg,
            caption,
        }) => format!(
            "<figure class=\"{class}\">{svg}<figcaption>{}</figcaption></figure>\n",
            text(caption)
        ),
        Block::Beside(parts) => format!("<div class=\"beside\">\n{}</div>\n", blocks(parts)),
        Block::Folded(title, tables) => {
            let tables: String = tables.iter().map(table).collect();
            format!("<details><summary>{title}</summary>\n{tables}</details>\n")
        }
    };
    all.iter().map(block).collect()
}

fn table(table: &Table) -> String {
    if !table.has_content() {
        return String::new();
    }
    let mut rows = String::new();
    for row in &table.rows {
        rows += "<tr>";
        for cell in row {
            let open = if cell.strong {
                "<td class=\"best\">"
            } else {
                "<td>"
            };
            rows += &format!("{open}{}</td>", text(&cell.text));
        }
        rows += "</tr>\n";
    }
    format!(
        "<div class=\"table\"><h3>{}</h3><div class=\"scroll\"><table>\n\
         <thead><tr>{}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>{}</div>\n",
        text(&table.title),
        wrapped("<th scope=\"col\">", &table.headers, "</th>"),
        wrapped("<p class=\"note\">", &table.notes, "</p>"),
    )
}

fn wrapped(open: &str, items: &[String], close: &str) -> String {
    items
        .iter()
        .map(|item| format!("{open}{}{close}", text(item)))
        .collect()
}

/// Text that a browser shows as it is, between tags.
fn text(words: &str) -> String {
    plain(words)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
