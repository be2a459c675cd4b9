//! Numbers and names as a reader wants them.

use crate::lab::Row;

/// A whole number with its thousands apart.
pub(crate) fn count(value: usize) -> String {
    let digits = value.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count and its noun.
pub(super) fn counted(value: usize, one: &str, many: &str) -> String {
    format!("{} {}", count(value), if value == 1 { one } else { many })
}

/// An estimated count, to two digits.
pub(super) fn roughly(value: f64) -> String {
    let unit = 10_f64.powf((value.log10().floor() - 1.0).max(0.0));
    count(((value / unit).round() * unit) as usize)
}

/// Three digits, or all that come before the point.
pub(super) fn number(value: f64) -> String {
    match value {
        99.95.. => count(value.round() as usize),
        9.995.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}

pub(super) fn times(ratio: f64) -> String {
    number(ratio) + "×"
}

pub(super) fn percent(share: f64) -> String {
    match 100.0 * share {
        small @ 1e-4..0.1 => format!("{small:.4}%"),
        percent => format!("{percent:.1}%"),
    }
}

pub(crate) fn duration(nanoseconds: f64) -> String {
    let (value, unit) = in_units(nanoseconds);
    format!("{} {unit}", number(value))
}

fn in_units(nanoseconds: f64) -> (f64, &'static str) {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let fitting = units
        .into_iter()
        .find(|(size, _)| nanoseconds >= 0.9995 * size);
    fitting.map_or((nanoseconds, "ns"), |(size, unit)| {
        (nanoseconds / size, unit)
    })
}

/// A round time for an axis, with no more digits than it has.
pub(super) fn tick_duration(nanoseconds: f64) -> String {
    match in_units(nanoseconds) {
        (0.0, _) => "0".to_owned(),
        (value, unit) => format!("{} {unit}", (value * 1e3).round() / 1e3),
    }
}

/// A round count for an axis, as in `500` or `20k`.
pub(super) fn tick_count(value: f64) -> String {
    match value {
        1e6.. => format!("{}M", value / 1e6),
        1e3.. => format!("{}k", value / 1e3),
        _ => ((value * 1e3).round() / 1e3).to_string(),
    }
}

pub(super) fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub(super) fn bytes(bytes: u64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    let fitting = units.into_iter().find(|&(size, _)| bytes as f64 >= size);
    fitting.map_or(format!("{bytes} B"), |(size, unit)| {
        format!("{} {unit}", number(bytes as f64 / size))
    })
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn input_title(input: &str, dimensions: usize) -> String {
    match dimensions {
        2 => input.to_owned(),
        _ => format!("{input} in {dimensions}D"),
    }
}

fn conditions(row: &Row) -> String {
    let bodies = counted(row.bodies, "body", "bodies");
    format!("{bodies}, {}", counted(row.threads, "thread", "threads"))
}

/// Which input, size and thread count a row has.
pub(crate) fn place(row: &Row) -> String {
    let input = input_title(&row.input, row.dimensions);
    format!("{} ({})", plain(&input), conditions(row))
}

/// Text without the control characters that would steer a terminal, or spoil a line or an SVG.
pub(crate) fn plain(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}

/// Text that a browser shows as it is, between tags or within double quotes.
pub(super) fn markup(text: &str) -> String {
    let escapes = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
    ];
    escapes.iter().fold(plain(text), |text, (sign, escape)| {
        text.replace(*sign, escape)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!([0, 999, 1_234_567].map(count), ["0", "999", "1,234,567"]);
        assert_eq!([0.5, 9.999, 1234.4].map(number), ["0.50", "10.0", "1,234"]);
        assert_eq!([7.2, 123_456.0].map(roughly), ["7", "120,000"]);
        assert_eq!(
            [12.0, 999.9, 2.5e9].map(duration),
            ["12.0 ns", "1.00 µs", "2.50 s"]
        );
        assert_eq!(listed(&["a", "b", "c"]), "a, b and c");
    }
}
