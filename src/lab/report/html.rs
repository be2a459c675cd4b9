//! A report as one page with no scripts and no outside files.

use super::document::{Block, Figure, Report, Section, Table};
use crate::lab::words::markup;

const STYLE: &str = include_str!("page.css");
/// On a phone, a table with more columns than this shows each row as a card.
const MOST_NARROW_COLUMNS: usize = 4;
/// There, a cell with so many characters takes the room of two.
const LONG_CELL: usize = 16;

pub(super) fn page(report: &Report) -> String {
    let (question, headline) = (report.question, markup(&report.headline));
    let alarms = wrapped("<p class=\"alarm\">", &report.alarms, "</p>");
    let mut verdicts = String::new();
    let mut sections = Vec::new();
    for (index, ((input, words), part)) in report.verdicts.iter().zip(&report.inputs).enumerate() {
        let (input, [verdict, reasons]) =
            (markup(input), words.each_ref().map(|words| markup(words)));
        verdicts += &format!(
            "<dt><a href=\"#part-{index}\">{input}</a></dt><dd>{verdict} <span class=\"why\">{reasons}</span></dd>\n"
        );
        sections.push(section(&format!("part-{index}"), part));
    }
    if let Some(summary) = &report.summary {
        // It leads, unless there is only one input to read about.
        sections.insert(
            usize::from(sections.len() == 1),
            section("summary", summary),
        );
    }
    let sections = sections.concat() + &section("method", &report.method);
    let provenance = markup(&report.provenance);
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
<p class="kicker">marbles · {question}</p>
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

fn section(id: &str, section: &Section) -> String {
    let (title, blocks) = (markup(&section.title), blocks(&section.blocks));
    format!("<section id=\"{id}\">\n<h2>{title}</h2>\n{blocks}</section>\n")
}

fn blocks(all: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Text(words) => format!("<p>{}</p>\n", markup(words)),
        Block::Table { table: content, .. } => table(content),
        Block::Figure(content) => figure(content),
        Block::Beside(parts) => format!("<div class=\"beside\">\n{}</div>\n", blocks(parts)),
        Block::Folded(_, parts) if parts.is_empty() => String::new(),
        Block::Folded(title, parts) => format!(
            "<details><summary>{title}</summary>\n{}</details>\n",
            blocks(parts)
        ),
    };
    all.iter().map(block).collect()
}

fn figure(figure: &Figure) -> String {
    let entry = |(name, colour): &(String, String)| {
        format!(
            "<span><i style=\"background:{colour}\"></i>{}</span> ",
            markup(name)
        )
    };
    let key: String = figure.key.iter().map(entry).collect();
    format!(
        "<figure class=\"{}\"><div class=\"frame\">{}</div><div class=\"key\">{key}</div><figcaption>{}</figcaption></figure>\n",
        figure.class,
        figure.markup,
        markup(&figure.caption)
    )
}

fn table(table: &Table) -> String {
    if !table.has_content() {
        return String::new();
    }
    let wide = table.headers.len() > MOST_NARROW_COLUMNS;
    let mut rows = String::new();
    for row in &table.rows {
        rows += "<tr>";
        for (cell, header) in row.iter().zip(&table.headers) {
            let class = match cell.text.chars().count() {
                _ if cell.strong => " class=\"best\"",
                LONG_CELL.. => " class=\"long\"",
                _ => "",
            };
            rows += &format!(
                "<td{class} data-name=\"{}\">{}</td>",
                markup(header),
                markup(&cell.text)
            );
        }
        rows += "</tr>\n";
    }
    format!(
        "<div class=\"table\"><h3>{}</h3><div class=\"scroll\"><table{}>\n\
         <thead><tr>{}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>{}</div>\n",
        markup(&table.title),
        if wide { " class=\"wide\"" } else { "" },
        wrapped("<th scope=\"col\">", &table.headers, "</th>"),
        wrapped("<p class=\"note\">", &table.notes, "</p>"),
    )
}

fn wrapped(open: &str, items: &[String], close: &str) -> String {
    items
        .iter()
        .map(|item| format!("{open}{}{close}", markup(item)))
        .collect()
}
