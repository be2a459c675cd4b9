//! Finds where a table starts: past its titles and comments, to its header and first row.

use super::error::{Error, Result, quote};
use super::layout::{Format, Layout};
use super::names::Field;
use super::number::is_number;
use super::options::ReadOptions;
use super::text::Lines;
use super::values::{Separator, Values};

/// How many lines that are not comments may stand above a table's first row.
const MAX_TITLE_LINES: usize = 200;

const MISSING_VALUES: [&str; 6] = ["n/a", "na", "null", "none", "nil", "?"];

/// The text of a comment line. A code fence, pasted along with its table, counts as one.
pub(super) fn comment(line: &str) -> Option<&str> {
    if line.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let line = line.trim_start();
    let text = ["#", "%", "//", "```"]
        .iter()
        .find_map(|mark| line.strip_prefix(mark))?;
    Some(text.trim_start_matches(['#', '%']).trim_start_matches(' '))
}

/// Whether a row has a value for each name. Empty values and names at the end do not count.
pub(super) fn fits(row: &Values, names: &[String]) -> bool {
    let named = names
        .iter()
        .rposition(|name| !name.is_empty())
        .map_or(0, |last| last + 1);
    row.len() >= named && row.filled() <= names.len()
}

/// A line that names columns, or the names that the user gave.
struct Header {
    names: Vec<String>,
    /// The columns whose names mean something.
    known: Vec<usize>,
    /// The separators that its rows may use, the likeliest first.
    separators: Vec<Separator>,
    line: Option<u64>,
    commented: bool,
    /// Whether it starts with a space or a quote.
    like_a_data_frame: bool,
}

fn is_known(name: &str) -> bool {
    Field::named(name).is_some_and(|field| field != Field::Id)
}

fn is_missing(value: &str) -> bool {
    MISSING_VALUES.contains(&value.to_lowercase().as_str())
}

impl Header {
    fn new(names: Vec<String>) -> Self {
        let known = (0..names.len())
            .filter(|&column| is_known(&names[column]))
            .collect();
        Self {
            names,
            known,
            separators: Separator::ALL.to_vec(),
            line: None,
            commented: false,
            like_a_data_frame: false,
        }
    }

    fn on(lines: &Lines) -> Option<Self> {
        // A comment may introduce the names, as in `# Columns: x y r`.
        let commented = comment(lines.text()).map(|text| match text.split_once(": ") {
            Some((label, names)) if label.chars().all(char::is_alphabetic) => names,
            _ => text,
        });
        let split = |separator: Separator| {
            // In `#,x,y` the mark is the name of an index, and leaves an empty one behind.
            let values = Values::of(commented.unwrap_or(lines.text()), separator);
            (
                Self::new(values.iter().map(str::to_owned).collect()),
                separator,
            )
        };
        let readings = Separator::ALL.into_iter().rev().map(split);
        let (mut header, separator) = readings.max_by_key(|(header, _)| header.known.len())?;
        header.separators = match separator {
            // NumPy writes a header as it was given, whatever separates the rows.
            _ if commented.is_some() => [&[separator][..], &Separator::ALL].concat(),
            Separator::Tab => vec![Separator::Tab, Separator::Space],
            _ => vec![separator],
        };
        (header.known.len() >= 2).then_some(Self {
            line: Some(lines.number()),
            commented: commented.is_some(),
            like_a_data_frame: commented.is_none() && lines.text().starts_with([' ', '"']),
            ..header
        })
    }

    fn numbers_in(&self, row: &Values) -> usize {
        self.known
            .iter()
            .filter(|&&column| is_number(row.get(column)))
            .count()
    }

    /// The line's values, if it is meant as a row of this table, even a faulty one.
    fn row(&self, line: &str) -> Option<Values> {
        let score = |row: &Values| {
            let all = row.iter().filter(|value| is_number(value)).count();
            let fitting = if fits(row, &self.names) {
                self.numbers_in(row)
            } else {
                0
            };
            (fitting, if 2 * all > row.filled() { all } else { 0 })
        };
        let readings = self
            .separators
            .iter()
            .rev()
            .map(|&separator| Values::of(line, separator));
        readings.max_by_key(score).filter(|row| {
            matches!(score(row), (1.., _) | (_, 2..)) || (row.is_open() && self.line.is_some())
        })
    }

    /// pandas and R leave their index without a name, and spaces cannot show the gap.
    fn hides_an_index(&self, row: &Values) -> bool {
        let one_more = row.len() == self.names.len() + 1;
        self.like_a_data_frame
            && row.separator() == Separator::Space
            && one_more
            && matches!(row.get(0), "0" | "1")
    }

    /// Whether a line that is no row of this table was meant as one, and not as a title or a count.
    fn is_damaged_row(&self, line: &str) -> bool {
        let is_value = |value: &str| {
            value.starts_with(|first: char| first.is_ascii_digit() || "#+-.".contains(first))
                || is_missing(value)
        };
        let row = Values::of(line, self.separators[0]);
        let numbers = line
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .filter(|run| is_number(run));
        (fits(&row, &self.names) && self.known.iter().all(|&column| is_value(row.get(column))))
            || (!line.contains(char::is_alphabetic) && numbers.count() == self.names.len())
    }

    /// Whether a line below the header gives units rather than values.
    fn is_units(&self, row: &Values) -> bool {
        // The only digit in a unit is a power at its end.
        let is_unit = |value: &str| {
            let base = value
                .strip_suffix(['1', '2', '3'])
                .filter(|base| base.len() > 1 && !base.ends_with(' '));
            !base
                .unwrap_or(value)
                .contains(|c: char| c.is_ascii_digit() || c == '#')
                && !is_number(value)
                && !is_missing(value)
        };
        let values = || self.known.iter().map(|&column| row.get(column));
        values().all(is_unit) && values().any(|value| value.contains(char::is_alphabetic))
    }
}

/// The lines above a table's first row.
#[derive(Default)]
struct Preamble {
    headers: Vec<Header>,
    titles: Vec<(u64, String)>,
    /// Whether some line names columns, even if the user's names replace it.
    has_names: bool,
}

/// How a table's rows are written.
pub(super) struct Form {
    pub(super) layout: Layout,
    pub(super) separator: Separator,
    /// Whether they start with an index that the header does not name.
    pub(super) is_indexed: bool,
}

/// Reads up to the first row, which the next `advance` gives.
pub(super) fn find(lines: &mut Lines, options: &ReadOptions) -> Result<Form> {
    let mut preamble = Preamble::default();
    preamble
        .headers
        .extend(options.columns.clone().map(Header::new));
    let first_row = preamble.read(lines, options.columns.is_some())?;
    let Some(mut header) = preamble.take_header(first_row) else {
        return Err(Error::new(lines.path(), preamble.why_no_header()));
    };
    let row = first_row.and(header.row(lines.text()));
    let separator = row.as_ref().map_or(header.separators[0], Values::separator);
    let is_indexed = row.as_ref().is_some_and(|row| header.hides_an_index(row));
    let mut names = header.names.clone();
    if is_indexed {
        names.insert(0, String::new());
    }
    let layout = Layout::new(names, Format::Table, options).map_err(|cause| match header.line {
        Some(line) => Error::at(lines.path(), line, cause),
        None => Error::new(lines.path(), cause),
    })?;
    header.separators = vec![separator];
    preamble.check_titles(lines, &header, &layout)?;
    let may_be_header = header.line.is_none() && !preamble.has_names && preamble.titles.is_empty();
    match row.filter(|row| header.line.is_none() && numbers_its_columns(row)) {
        Some(row) if row.get(0).is_empty() => {}
        Some(_) if may_be_header => {
            return Err(lines.error(
                "this may be a body, or a header that numbers the columns: remove the line if it is the \
                 header, or write its first number as 0.0",
            ));
        }
        _ if first_row.is_some() => lines.put_back(),
        _ => {}
    }
    Ok(Form {
        layout,
        separator,
        is_indexed,
    })
}

/// Whether a row is `0,1,2` or `,0,1,2`, the header that pandas gives to columns without names.
fn numbers_its_columns(row: &Values) -> bool {
    let values = row.iter().skip(usize::from(row.get(0).is_empty()));
    row.len() > 2
        && values
            .enumerate()
            .all(|(column, value)| value == column.to_string())
}

impl Preamble {
    /// Stops on the first row, and gives the index of the header that it belongs to.
    fn read(&mut self, lines: &mut Lines, named_by_user: bool) -> Result<Option<usize>> {
        while self.titles.len() < MAX_TITLE_LINES && lines.advance_past_blanks()? {
            let text = lines.text();
            if let Some(header) = Header::on(lines).filter(|_| !self.is_whole_row(text)) {
                self.has_names = true;
                if !named_by_user {
                    self.add(header);
                }
            } else if comment(text).is_none() || self.is_marked_row(text) {
                if let Some(index) = self.owner(text) {
                    return Ok(Some(index));
                }
                if text.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c)) {
                    self.titles.push((lines.number(), text.to_owned()));
                }
            }
        }
        // Below a header, `check_titles` has more to say about a few lines.
        let hopeless =
            named_by_user || (self.titles.len() == MAX_TITLE_LINES && !self.headers.is_empty());
        match self.titles.first() {
            Some((line, text)) if hopeless => {
                let cause = format!(
                    "neither {} nor the lines after it hold a number for each column",
                    quote(text)
                );
                Err(Error::at(lines.path(), *line, cause))
            }
            _ => Ok(None),
        }
    }

    /// The header that a row belongs to: a bare one just above it, or else the nearest that it fits.
    fn owner(&self, line: &str) -> Option<usize> {
        let claims = self
            .headers
            .iter()
            .enumerate()
            .filter_map(|(index, header)| {
                let (row, bare) = (header.row(line)?, !header.commented);
                Some((
                    bare && index + 1 == self.headers.len(),
                    fits(&row, &header.names),
                    bare,
                    index,
                ))
            });
        claims.max().map(|(.., index)| index)
    }

    /// Such a row is no header, whatever its text values say.
    fn is_whole_row(&self, line: &str) -> bool {
        let is_whole = |header: &Header| {
            header
                .row(line)
                .is_some_and(|row| header.numbers_in(&row) == header.known.len())
        };
        comment(line).is_none() && self.headers.iter().any(is_whole)
    }

    fn add(&mut self, header: Header) {
        const KEPT: usize = 8;
        if self.headers.len() == KEPT {
            let oldest_comment = self.headers.iter().position(|header| header.commented);
            self.headers.remove(oldest_comment.unwrap_or(0));
        }
        self.headers.push(header);
    }

    fn is_marked_row(&self, line: &str) -> bool {
        self.headers.last().is_some_and(|header| {
            is_marked_row(&Values::of(line, header.separators[0]), &header.names)
        })
    }

    fn take_header(&mut self, owner: Option<usize>) -> Option<Header> {
        let likeliest = (0..self.headers.len()).max_by_key(|&index| !self.headers[index].commented);
        owner
            .or(likeliest)
            .map(|index| self.headers.swap_remove(index))
    }

    fn why_no_header(&self) -> String {
        match self.titles.first() {
            None => "the file is empty, or holds only comments".to_owned(),
            Some((_, text)) if text.contains(" = ") || text.starts_with('[') => format!(
                "{} is not a row of a table; a scene file's name must end in .toml",
                quote(text)
            ),
            Some((line, text)) => format!(
                "no header names the columns (line {line} is {}): name them with --columns, such as \
                 --columns x,y,radius, where - skips a column",
                quote(text)
            ),
        }
    }

    /// Makes sure that no line passed over as a title was a row.
    fn check_titles(&self, lines: &Lines, header: &Header, layout: &Layout) -> Result<()> {
        for (line, text) in &self.titles {
            let fault = |cause: String| Error::at(lines.path(), *line, cause);
            let row = Values::of(text, header.separators[0]);
            let below_header = header.line.is_some_and(|header| *line > header);
            if below_header && header.is_units(&row) {
                let brackets = ['(', ')', '[', ']'];
                let unit = |column| {
                    Some(row.get(column).trim_matches(brackets)).filter(|unit| !unit.is_empty())
                };
                if fits(&row, &header.names) {
                    layout.check_units(unit).map_err(fault)?;
                }
            } else if below_header || (header.line.is_none() && header.is_damaged_row(text)) {
                let names = quote(&header.names.join(", "));
                return Err(fault(format!(
                    "{} does not hold a number for each of {names}",
                    quote(text)
                )));
            } else if fits(&row, &header.names) && header.numbers_in(&row) == header.known.len() {
                return Err(fault("a row of numbers stands above the header".to_owned()));
            }
        }
        Ok(())
    }
}

/// Whether a line that starts like a comment is a row: its first value is a spreadsheet's error,
/// such as `#N/A`, or a label such as `#ff0000` in a column that is not read.
pub(super) fn is_marked_row(row: &Values, names: &[String]) -> bool {
    let Some(label) = row.get(0).strip_prefix('#') else {
        return false;
    };
    let is_word = !label.is_empty() && !label.contains(' ');
    let is_read = names.first().is_some_and(|name| is_known(name));
    is_word
        && (is_spreadsheet_error(row.get(0)) || !is_read)
        && fits(row, names)
        && row.iter().any(is_number)
}

pub(super) fn is_spreadsheet_error(value: &str) -> bool {
    value == "#N/A" || value.ends_with(['!', '?']) || value.bytes().all(|byte| byte == b'#')
}
