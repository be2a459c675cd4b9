//! What a report holds, in order.

use super::analysis::{self, Study, grouped};
use super::document::{Block, Figure, Report, Section, Table};
use super::{limit, margins, pictures, plots, slow_steps, tables, verdict};
use crate::lab::Results;
use crate::lab::words::listed;

/// The rows of whole steps, after the fastest, that get a chart of their stages.
const MOST_FOLDED_CHARTS: usize = 7;

const MARGINS: &str = "Each figure is a geometric mean, over inputs and sizes, of the rival's time \
    divided by the strategy's own: above 1× it is ahead. The worst row is the lowest such ratio by \
    the mean. A skipped row does not count, which flatters a slow strategy.";

const METHOD_OF_PAIRS: &str = "Every strategy got the same moving frames, made outside the timer, \
    in rounds of shuffled order. A time covers one call, from boxes to a list of pairs, with all \
    upkeep. The first, cold frame is kept apart from the rest.";

const METHOD_OF_STEPS: [&str; 2] = [
    "Every row stepped its own copy of one world, in turns of up to 20 steps, in shuffled order. \
     The first, cold step is kept apart from the rest. Rows that differ only in strategy, threads \
     or SIMD level were held to one hash after every turn.",
    "Quality was sampled after every turn, outside the timer. An overlap is a share of the smaller \
     radius. The p99 overlap is that of the last step, and the rest are the worst of the samples. \
     Growth is a rise of total energy above an earlier sample. Drift is its change \
     where all is elastic. Both are shares of the start.",
];

const STANDINGS: [&str; 2] = [
    "Rows are ranked by the mean, which counts work that is done only now and then, and are compared \
     round for round. With 95% confidence, a slower row takes over 5% longer than the fastest, and a \
     tie is within 10% of it. Anything else is undecided, and got more rounds while time allowed. \
     Bold marks all that are not shown to be slower.",
    "Time that a thread spent waiting for a CPU is left out, where the system tells it. Ratios within this report \
     carry over to similar machines. Absolute times often do not.",
];

pub(super) fn report(results: &Results) -> Report {
    let studies = analysis::studies(results);
    let shared = match &results.shared_settings()[..] {
        [] => String::new(),
        settings => format!("; {} in every row", listed(settings)),
    };
    let no_counters = (results
        .0
        .hardware
        .iter()
        .flat_map(|hardware| &hardware.no_counters))
    .map(|reason| format!(" No hardware counters: {reason}."));
    Report {
        question: match results.0.whole_step {
            true => "what does a whole step cost, and why?",
            false => "which broad phase is best, and why?",
        },
        headline: verdict::overall(&studies),
        alarms: verdict::alarms(results),
        verdicts: studies
            .iter()
            .map(|study| (study.title.clone(), verdict::on_input(study)))
            .collect(),
        summary: summary(&studies),
        inputs: studies
            .iter()
            .map(|study| input(study, studies.len() == 1))
            .collect(),
        method: method(results),
        provenance: format!(
            "Measured on {}; seed {}{shared}.{}",
            results.machine(),
            results.0.seed,
            no_counters.collect::<String>()
        ),
    }
}

fn beside(figures: impl IntoIterator<Item = Figure>) -> Block {
    Block::Beside(figures.into_iter().map(Block::Figure).collect())
}

/// A terminal shows every table of an input that stands `alone`, and the main ones of each of many.
fn input(study: &Study<'_>, alone: bool) -> Section {
    let (headline, scales) = (study.headline(), study.by_size().len() > 1);
    let mut blocks = Vec::new();
    if let Some(notes) = study.notes {
        blocks.push(Block::Text(sentence_case(&notes.description) + "."));
        blocks.extend(
            notes
                .warnings
                .iter()
                .map(|warning| Block::Text(format!("Warning: {warning}"))),
        );
    }
    let pictures = study
        .notes
        .into_iter()
        .flat_map(|notes| pictures::of(notes, study.unit()));
    blocks.push(beside(plots::bars(study).into_iter().chain(pictures)));
    blocks.push(Block::table(
        tables::details(study, headline),
        alone || !scales,
    ));
    blocks.push(Block::table(tables::quality(headline), alone || !scales));
    blocks.extend(limit::table(study).map(|table| Block::table(table, alone)));
    blocks.extend(limit::chart(study).map(Block::Figure));
    blocks.extend(if study.whole_step {
        step_by_step(study)
    } else {
        frame_by_frame(study)
    });
    if scales {
        blocks.push(beside(plots::scaling(study)));
        blocks.push(Block::table(tables::scaling(study), true));
    }
    let small = [
        tables::threads(study),
        scales.then(|| tables::capacity(study)),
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
        .filter(|&group| !std::ptr::eq(group, headline));
    let others = others.flat_map(|group| [tables::details(study, group), tables::quality(group)]);
    blocks.push(Block::Folded(
        "The other sizes and thread counts",
        others.map(|table| Block::table(table, false)).collect(),
    ));
    Section {
        title: study.title.clone(),
        blocks,
    }
}

fn frame_by_frame(study: &Study<'_>) -> Vec<Block> {
    let timeline = study
        .headline()
        .ranked
        .first()
        .and_then(|timed| timed.row.timeline.as_ref());
    let counts = timeline.and_then(|timeline| plots::counts(study, timeline));
    plots::frames(study)
        .into_iter()
        .chain(counts)
        .map(Block::Figure)
        .collect()
}

fn step_by_step(study: &Study<'_>) -> Vec<Block> {
    let (headline, mut blocks) = (study.headline(), Vec::new());
    let mut staged = slow_steps::staged(headline).into_iter();
    if let Some(first) = staged.next() {
        blocks.push(Block::Figure(plots::stages(study, &first, true)));
        blocks.extend(plots::counts(study, &first.timeline).map(Block::Figure));
    }
    blocks.extend(
        plots::frames(study)
            .filter(|_| headline.ranked.len() > 1)
            .map(Block::Figure),
    );
    let others = staged
        .take(MOST_FOLDED_CHARTS)
        .map(|staged| plots::stages(study, &staged, false));
    blocks.push(Block::Folded(
        "The stages of the other rows",
        others.map(Block::Figure).collect(),
    ));
    blocks
}

fn summary(studies: &[Study<'_>]) -> Option<Section> {
    let mut tables = margins::tables(studies);
    let mut blocks = Vec::from_iter(tables.first().map(|_| Block::Text(MARGINS.to_owned())));
    tables.extend(
        (studies.len() > 1)
            .then(|| margins::threads(studies))
            .filter(Table::has_content),
    );
    blocks.extend(tables.into_iter().map(|table| Block::table(table, true)));
    let several = studies
        .iter()
        .map(|study| study.by_size().len())
        .sum::<usize>()
        > 1;
    (several && !blocks.is_empty()).then(|| Section {
        title: "All rows together".to_owned(),
        blocks,
    })
}

fn method(results: &Results) -> Section {
    let timings = results.rows().iter().filter_map(|row| row.timing.as_ref());
    let references = timings.flat_map(|timing| timing.checked_against.split(" and "));
    let references: Vec<&str> = grouped(references, |name| *name)
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    let verified = format!(
        "Every answer to every frame was verified, against {}.",
        listed(&references)
    );
    let opening = match results.0.whole_step {
        true => &METHOD_OF_STEPS[..],
        false if references.is_empty() => &[METHOD_OF_PAIRS],
        false => &[METHOD_OF_PAIRS, &verified],
    };
    Section {
        title: "How this was measured".to_owned(),
        blocks: opening
            .iter()
            .chain(&STANDINGS)
            .map(|&text| Block::Text(text.to_owned()))
            .chain((results.0.hardware.iter().filter_map(limit::bandwidth)).map(Block::Figure))
            .collect(),
    }
}

fn sentence_case(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}
