//! Numbers as people and their programs spell them.

use std::str::FromStr;

use super::error::{Parsed, quote};

/// Whether a value is meant as a number, even one that will be refused, such as `NaN`.
pub(super) fn is_number(text: &str) -> bool {
    respell(text).parse::<f64>().is_ok()
}

/// Accepts a decimal comma, the typographic minus, full-width digits and Fortran's exponent.
fn respell(text: &str) -> String {
    let plain = |c: char| match c {
        ',' => '.',
        '\u{2212}' => '-',
        'D' | 'd' => 'e',
        '０'..='９' | '．' | '－' => char::from((c as u32 - 0xfee0) as u8),
        c => c,
    };
    text.chars().map(plain).collect()
}

/// Whether the comma could as well be grouping thousands, as in `1,234`.
fn may_group_thousands(text: &str) -> bool {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches(['-', '+', '\u{2212}'])
        .split_once(',')
        .is_some_and(|(lead, rest)| {
            matches!(lead.as_bytes(), [b'1'..=b'9', more @ ..] if more.len() < 3)
                && digits(lead)
                && rest.len() == 3
                && digits(rest)
        })
}

/// Reads the numbers of one file, and holds them to one decimal mark.
#[derive(Default)]
pub(super) struct Numbers {
    first_point: Option<String>,
    first_comma: Option<String>,
    comma_is_decimal: bool,
}

impl Numbers {
    /// A number within the range of `f32`.
    #[inline(always)]
    pub(super) fn parse<T: FromStr + Copy + Into<f64>>(&mut self, text: &str) -> Parsed<T> {
        match text.parse::<T>() {
            Ok(value) if self.first_point.is_some() && (value.into() as f32).is_finite() => {
                Ok(value)
            }
            plain => self.check(plain.ok(), text),
        }
    }

    /// The rest of the work, for a value that may be the first of its kind, oddly spelt, or faulty.
    fn check<T: FromStr + Copy + Into<f64>>(&mut self, plain: Option<T>, text: &str) -> Parsed<T> {
        let value = match plain {
            Some(value) => value,
            None => respell(text).parse().map_err(|_| not_a_number(text))?,
        };
        self.note_mark(text)?;
        if (value.into() as f32).is_finite() {
            Ok(value)
        } else if text.contains(|c: char| c.is_ascii_digit()) {
            Err(format!(
                "is {}, which is too large for a 32-bit float",
                quote(text)
            ))
        } else {
            Err(format!("is {}, which is not a finite number", quote(text)))
        }
    }

    fn note_mark(&mut self, text: &str) -> Parsed<()> {
        let (first, other) = if text.contains(',') {
            self.comma_is_decimal = self.comma_is_decimal || !may_group_thousands(text);
            (&mut self.first_comma, &self.first_point)
        } else if text.contains('.') {
            (&mut self.first_point, &self.first_comma)
        } else {
            return Ok(());
        };
        if let Some(other) = other {
            return Err(format!(
                "is {}, but an earlier value is {other}: use one decimal mark throughout, and no \
                 thousands separators",
                quote(text)
            ));
        }
        first.get_or_insert_with(|| quote(text));
        Ok(())
    }

    /// Fails if no value so far tells a decimal comma from a thousands separator.
    pub(super) fn check_commas(&self) -> Parsed<()> {
        match &self.first_comma {
            Some(example) if !self.comma_is_decimal => Err(format!(
                "the comma in values such as {example} could be a decimal mark or a thousands \
                 separator: save the file with decimal points and no thousands separators"
            )),
            _ => Ok(()),
        }
    }
}

fn not_a_number(text: &str) -> String {
    let marks = [',', '.', '\'', '\u{2019}', ' ', '\u{a0}', '\u{202f}'];
    if text.is_empty() {
        "is empty".to_owned()
    } else if text.replace(marks, "").parse::<i64>().is_ok() {
        format!(
            "is {}, which is not a number: leave out thousands separators",
            quote(text)
        )
    } else {
        format!("is {}, which is not a number", quote(text))
    }
}
