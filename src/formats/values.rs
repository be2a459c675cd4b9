//! One row of a table, cut into values.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    Tab = b'\t' as isize,
    Semicolon = b';' as isize,
    Comma = b',' as isize,
    /// Any run of spaces and tabs.
    Space = b' ' as isize,
}

impl Separator {
    /// In the order to try them: a comma may be a decimal mark, and a space may be padding.
    pub(super) const ALL: [Self; 4] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Space];
}

/// The values of a row, without their quotes and padding. Reused from row to row.
pub(super) struct Values {
    separator: Separator,
    /// Built on the first quote: most tables have none.
    unquoter: Option<Box<csv_core::Reader>>,
    text: String,
    spans: Vec<Range<usize>>,
    /// Where the value starts whose closing quote is still to come.
    open_value: Option<usize>,
}

impl Values {
    pub(super) fn new(separator: Separator) -> Self {
        Self {
            separator,
            unquoter: None,
            text: String::new(),
            spans: Vec::new(),
            open_value: None,
        }
    }

    pub(super) fn of(line: &str, separator: Separator) -> Self {
        let mut values = Self::new(separator);
        values.split(line);
        values
    }

    pub(super) fn separator(&self) -> Separator {
        self.separator
    }

    pub(super) fn split(&mut self, line: &str) {
        self.text.clear();
        self.spans.clear();
        self.open_value = None;
        self.text.push_str(line);
        let (separator, mut start) = (self.separator as u8, 0);
        let other = if self.separator == Separator::Space {
            b'\t'
        } else {
            separator
        };
        for end in memchr::memchr3_iter(separator, other, b'"', line.as_bytes()) {
            if line.as_bytes()[end] == b'"' {
                self.text.clear();
                self.spans.clear();
                self.unquoter.iter_mut().for_each(|reader| reader.reset());
                return self.extend(line);
            }
            self.push(start..end);
            start = end + 1;
        }
        self.push(start..line.len());
    }

    /// Whether a quoted value runs on into the next line, which `extend` then takes.
    pub(super) fn is_open(&self) -> bool {
        self.open_value.is_some()
    }

    pub(super) fn extend(&mut self, line: &str) {
        let mut reader = self.unquoter.take().unwrap_or_else(|| {
            let mut builder = ReaderBuilder::new();
            Box::new(
                builder
                    .delimiter(self.separator as u8)
                    .terminator(Terminator::Any(b'\n'))
                    .build(),
            )
        });
        let line = match self.separator {
            Separator::Space => line.replace('\t', " ") + "\n",
            // A quote counts only at the very start of a value.
            Separator::Comma => line.replace(", \"", ",\"") + "\n",
            Separator::Semicolon => line.replace("; \"", ";\"") + "\n",
            Separator::Tab => line.to_owned() + "\n",
        };
        let (mut rest, mut value) = (line.as_bytes(), vec![0; line.len()]);
        while !rest.is_empty() {
            let start = self.open_value.take().unwrap_or(self.text.len());
            let (result, read, written) = reader.read_field(rest, &mut value);
            self.text
                .push_str(&String::from_utf8_lossy(&value[..written]));
            rest = &rest[read..];
            match result {
                ReadFieldResult::Field { .. } => self.push(start..self.text.len()),
                _ => self.open_value = Some(start),
            }
        }
        self.unquoter = Some(reader);
    }

    #[inline]
    fn push(&mut self, span: Range<usize>) {
        match self.text.as_bytes()[span.clone()] {
            [] if self.separator == Separator::Space => {}
            [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => {
                self.spans.push(span)
            }
            _ => {
                let value = self.text[span.clone()].trim_start();
                let start = span.end - value.len();
                self.spans.push(start..start + value.trim_end().len());
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    /// The number of values up to the last one that holds something.
    pub(super) fn filled(&self) -> usize {
        (0..self.len())
            .rfind(|&index| !self.spans[index].is_empty())
            .map_or(0, |last| last + 1)
    }

    /// A value past the end is empty.
    #[inline]
    pub(super) fn get(&self, index: usize) -> &str {
        self.spans
            .get(index)
            .map_or("", |span| &self.text[span.clone()])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }
}
