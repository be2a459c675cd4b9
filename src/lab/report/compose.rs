//! What a report holds, in order.

use super::analysis::{self, Study, grouped};
use super::document::{Block, Figure, Report, Section};
use super::{plots, tables, verdict};
use crate::lab::words::{conditions, count, listed};
use crate::lab::{Results, Row};

const MARGINS: &str = "Each figure is a geometric mean, over inputs and sizes, of the rival's time \
    divided by the strategy's own: above 1× it is ahead. The worst row is the lowest such ratio, \
    by median or by mean. A skipped row does not count, which flatters a slow strategy.";

const METHOD: [&str; 3] = [
    "Every strategy got the same moving frames, made outside the timer, in rounds of shuffled \
     order. A time covers one call, from boxes to a list of pairs, with all upkeep. The first, \
     cold frame is kept apart from the rest.",
    "The median is the usual frame. The mean also counts work that a strategy does only now and \
     then, such as rebuilding a tree, and any hiccup of the machine. Bold marks the fastest and \
     all that tie with it: those not over 5% slower with 95% confidence, round for round.",
    "Ratios within this report carry over to similar machines. Absolute times often do not.",
];

pub(super) fn report(results: &Results) -> Report {
    let studies = analysis::studies(results);
    let inputs = studies.iter().map(|study| input(study, studies.len() == 1));
    Report {
        headline: verdict::overall(&studies),
        alarms: verdict::alarms(results),
        verdicts: studies
            .iter()
            .map(|study| (study.title.clone(), verdict::on_input(study)))
            .collect(),
        sections: inputs
            .chain(overall(&studies))
            .chain([method(results)])
            .collect(),
        provenance: format!(
            "Measured on {}; seed {}.",
            results.machine(),
            results.0.seed
        ),
    }
}

/// A terminal shows every table of an input that stands `alone`, and one table of each of many.
fn input(study: &Study<'_>, alone: bool) -> Section {
    let mut blocks = Vec::new();
    let mut figures = Vec::new();
    if let Some(notes) = study.notes {
        blocks.extend(
            notes
                .warnings
                .iter()
                .map(|warning| Block::Text(format!("Warning: {warning}"))),
        );
        let (shown, bodies) = (notes.picture.boxes().count(), notes.picture.bodies);
        let part = if shown < bodies {
            format!("{} of ", count(shown))
        } else {
            String::new()
        };
        let along = if notes.dimensions == 3 {
            ", seen along z"
        } else {
            ""
        };
        let caption = format!(
            "{}. Shown: {part}{} bodies{along}.",
            sentence_case(&notes.description),
            count(bodies)
        );
        figures.push(Block::Figure(Figure {
            class: "picture",
            svg: plots::picture(&notes.picture),
            caption,
        }));
    }
    let plot = |svg, caption| {
        Block::Figure(Figure {
            class: "plot",
            svg,
            caption,
        })
    };
    let scaling = "Both axes are logarithmic, so a slope is an exponent. Lower is faster.";
    let scaling = plots::scaling(study).map(|svg| plot(svg, scaling.to_owned()));
    let phases = format!(
        "Where the time goes, by the mean: {}.",
        conditions(study.headline().rows[0])
    );
    let mut phases = plots::phases(study.headline()).map(|svg| plot(svg, phases));
    figures.extend(scaling.or_else(|| phases.take()));
    blocks.push(Block::Beside(figures));

    let scales = study.by_size().len() > 1;
    if scales {
        blocks.push(Block::table(tables::scaling(study), true));
    }
    blocks.push(Block::table(
        tables::details(study.headline()),
        alone || !scales,
    ));
    blocks.extend(phases);
    let small = [
        scales.then(|| tables::speed_ups(study)),
        tables::threads(study),
        Some(tables::capacity(study)),
    ];
    blocks.push(Block::Beside(
        small
            .into_iter()
            .flatten()
            .map(|table| Block::table(table, alone))
            .collect(),
    ));
    let others = study
        .groups
        .iter()
        .filter(|&group| !std::ptr::eq(group, study.headline()));
    if study.groups.len() > 1 {
        blocks.push(Block::Folded(
            "The other sizes and thread counts",
            others.map(tables::details).collect(),
        ));
    }
    Section {
        title: study.title.clone(),
        blocks,
    }
}

fn overall(studies: &[Study<'_>]) -> Option<Section> {
    let outsider = |own: &Row, rival: &Row| own.built_in && !rival.built_in;
    let other = |own: &Row, rival: &Row| own.strategy != rival.strategy;
    let mut tables = tables::margins(studies, "the best rival from outside marbles", outsider);
    tables.extend(tables::margins(studies, "the best rival", other));
    let several = studies
        .iter()
        .map(|study| study.by_size().len())
        .sum::<usize>()
        > 1;
    let tables: Vec<Block> = tables
        .into_iter()
        .map(|table| Block::table(table, true))
        .collect();
    (several && !tables.is_empty()).then(|| Section {
        title: "All rows together".to_owned(),
        blocks: vec![Block::Text(MARGINS.to_owned()), Block::Beside(tables)],
    })
}

fn method(results: &Results) -> Section {
    let timings = results.rows().iter().filter_map(|row| row.timing.as_ref());
    let references = timings.flat_map(|timing| timing.checked_against.split(" and "));
    let references: Vec<&str> = grouped(references, |name| *name)
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    let mut blocks: Vec<Block> = METHOD
        .iter()
        .map(|text| Block::Text((*text).to_owned()))
        .collect();
    if !references.is_empty() {
        let verified = format!(
            "Every answer to every frame was verified, against {}.",
            listed(&references)
        );
        blocks.insert(1, Block::Text(verified));
    }
    Section {
        title: "How this was measured".to_owned(),
        blocks,
    }
}

fn sentence_case(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}
