//! Raw stacks from many threads, made into one tree in which each stage appears once.

use std::collections::{BTreeMap, HashMap};

/// The samples of each stack of names, the outermost first.
pub(super) type Stacks = BTreeMap<Vec<String>, usize>;

/// Functions that only pass control on. Their time counts for their caller.
const WRAPPERS: [&str; 24] = [
    "rayon",
    "crossbeam",
    "criterion",
    "pprof",
    "backtrace",
    "perf_signal_handler",
    "std::rt",
    "std::sys",
    "std::thread",
    "std::panic",
    "core::ops::function",
    "core::panic",
    "alloc::boxed",
    "core::iter",
    "mut I as core::iter",
    // A run and its repeats reach a step by different ways, and would be drawn apart.
    "marbles::cli::run::",
    "marbles::cli::profile::sampled::advance",
    "marbles::lab::meter::Meter::measure",
    "marbles::simd",
    "marbles::threads",
    "marbles::broad::sink::collect",
    "start_thread",
    "clone",
    "_",
];
const IDLE: &str = "waiting for work";

pub(super) struct Function {
    /// As a reader knows it. The instances of a generic function share it.
    pub name: String,
    /// As the linker knows it, which differs for each instance.
    pub symbol: Vec<u8>,
}

impl Function {
    fn is_wrapper(&self) -> bool {
        let name = self.name.trim_start_matches(['<', '&']);
        let starts = WRAPPERS.iter().any(|prefix| name.starts_with(prefix));
        starts || name.contains(" as rayon") || matches!(name, "main" | "Unknown")
    }

    fn starts_a_job(&self) -> bool {
        self.name.ends_with("Job>::execute")
    }
}

/// Drops the wrappers, and puts each job that another thread took under the stage that made it.
///
/// A taken job's stack does not show that stage. But the thread that shared the work out ran the
/// very same instances of functions itself, and there the stack does.
pub(super) fn tidy(samples: impl Iterator<Item = (Vec<Function>, usize)>) -> Stacks {
    let last_job = |(mut stack, samples): (Vec<Function>, usize)| {
        let start = stack.iter().rposition(Function::starts_a_job);
        (
            stack.split_off(start.map_or(0, |start| start + 1)),
            start.is_some(),
            samples,
        )
    };
    let samples: Vec<(Vec<Function>, bool, usize)> = samples.map(last_job).collect();

    let mut callers: HashMap<&[u8], Stacks> = HashMap::new();
    for (stack, _, samples) in &samples {
        for (depth, function) in stack.iter().enumerate() {
            let above = names(&stack[..depth]);
            if !above.is_empty() {
                *callers
                    .entry(&function.symbol)
                    .or_default()
                    .entry(above)
                    .or_default() += samples;
            }
        }
    }
    // The longest history is the one that reaches back to the root.
    let callers_of = |function: &Function| {
        let known = callers.get(function.symbol.as_slice())?.iter();
        let outside = known.filter(|(above, _)| !above.contains(&short(&function.name)));
        let longest = outside
            .clone()
            .max_by_key(|&(above, samples)| (above.len(), samples));
        longest.map(|(above, _)| (outside.count(), above.clone()))
    };

    let mut stacks = Stacks::new();
    for (stack, is_job, samples) in &samples {
        let opening = stack.iter().position(|function| !function.is_wrapper());
        let opening = stack
            .iter()
            .take(opening.map_or(stack.len(), |first| first + 1));
        // All stages share some of these functions. The one with the fewest callers tells most.
        let callers = opening.filter(|_| *is_job).filter_map(callers_of);
        let (_, above) = callers.min_by_key(|&(count, _)| count).unwrap_or_default();
        let mut stack_names = [above, names(stack)].concat();
        stack_names.dedup();
        if stack_names.is_empty()
            || stack
                .iter()
                .any(|function| function.name.contains("wait_until"))
        {
            stack_names.push(IDLE.to_owned());
        }
        *stacks.entry(stack_names).or_default() += samples;
    }
    stacks
}

fn names(stack: &[Function]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for function in stack.iter().filter(|function| !function.is_wrapper()) {
        let name = short(&function.name);
        // Recursion, direct or through other functions, folds into the first call.
        match names.iter().position(|known| *known == name) {
            Some(first) => names.truncate(first + 1),
            None => names.push(name),
        }
    }
    names
}

/// A function's name after that of its type or module. A closure counts as its function.
fn short(name: &str) -> String {
    let name = name.replace("::{{closure}}", "");
    let Some((owner, function)) = name.rsplit_once("::") else {
        return name;
    };
    let after = |text, marker| str::rsplit_once(text, marker).map_or(text, |(_, rest)| rest);
    let owner = after(after(owner, "<impl "), " for ").trim_start_matches(['<', '&', '[']);
    let path = owner
        .split(['<', '>', ' ', ';', ']'])
        .next()
        .unwrap_or(owner);
    format!("{}::{function}", after(path, "::"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stack(text: &str) -> Vec<Function> {
        let function = |symbol: &str| Function {
            name: symbol.split('#').next().unwrap().to_owned(),
            symbol: symbol.into(),
        };
        text.split(' ').map(function).collect()
    }

    #[test]
    fn names_keep_their_type_or_module() {
        for (name, expected) in [
            ("a::b::solve::{{closure}}", "b::solve"),
            ("a::b::<impl a::Resolver>::look", "Resolver::look"),
            (
                "<a::Grid<_> as a::BroadPhase<_>>::find_pairs",
                "Grid::find_pairs",
            ),
            (
                "a::<impl b::Trait for c::Columns<T,A>>::gather",
                "Columns::gather",
            ),
        ] {
            assert_eq!(short(name), expected);
        }
    }

    #[test]
    fn a_run_and_its_repeats_are_one_tower() {
        let samples = [
            "execute marbles::cli::run::take_step marbles::lab::meter::Meter::measure step",
            "execute marbles::cli::profile::sampled::advance step",
        ];
        let stacks = tidy(samples.into_iter().map(|text| (stack(text), 1)));
        assert_eq!(Vec::from_iter(stacks.into_values()), [2]);
    }

    #[test]
    fn stolen_work_counts_for_the_stage_that_made_it() {
        let samples = [
            (
                "main step sort rayon::shared rayon::helper#1 rayon::helper#1",
                5,
            ),
            ("main step solve rayon::shared rayon::helper#2 kernel", 7),
            (
                "rayon::wait_until Job>::execute rayon::shared rayon::helper#1",
                4,
            ),
            (
                "step sort rayon::wait_until Job>::execute rayon::shared rayon::helper#2 kernel",
                6,
            ),
            ("std::thread::spawn rayon::wait_until", 1),
        ];
        let stacks = tidy(
            samples
                .into_iter()
                .map(|(text, samples)| (stack(text), samples)),
        );
        let folded: Vec<_> = stacks
            .iter()
            .map(|(names, &samples)| (names.join(";"), samples))
            .collect();
        let expected = [("step;solve;kernel", 13), ("step;sort", 9), (IDLE, 1)];
        assert_eq!(
            folded,
            expected.map(|(names, samples)| (names.to_owned(), samples))
        );
    }
}
