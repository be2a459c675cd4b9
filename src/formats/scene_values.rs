//! The values of a scene file, read from TOML with errors that name their line.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::bytes::{self, read_whole};
use super::error::{Error, Result, nearest, quote, require_room};
use super::text::{NOT_TEXT, decode};
use crate::count::{Components, Count};

/// Parsing TOML takes many times the size of its text, and `bodies_file` has no such limit.
const MAX_SCENE_BYTES: u64 = 128 << 20;

/// The keys that hold a vector, or a list of them.
const VECTOR_KEYS: &[&str] = &[
    "gravity",
    "position",
    "velocity",
    "spin",
    "min",
    "max",
    "from",
    "to",
    "points",
    "point",
    "normal",
    "offset",
    "pivot",
    "steady_force",
    "surface_speed",
];

/// The text of a scene file.
pub(super) struct Source<'a> {
    path: &'a Path,
    text: String,
    /// The keys that may stand outside every table.
    top_keys: Vec<&'a str>,
    /// The files and folders that its values have named so far.
    named: RefCell<Vec<PathBuf>>,
}

impl<'a> Source<'a> {
    pub(super) fn read(path: &'a Path, top_keys: Vec<&'a str>) -> Result<Self> {
        let opened = bytes::open(path)?;
        // As UTF-16, a scene within the limit takes twice the bytes.
        let size = opened.size.map(|size| size / 2);
        let bytes = read_whole(path, decode(opened.stream), size, MAX_SCENE_BYTES)?.ok_or_else(|| {
            Error::new(path, "the scene is larger than the limit of 128 MiB: move its bodies to a bodies_file")
        })?;
        if bytes.contains(&0) {
            return Err(Error::new(path, NOT_TEXT));
        }
        require_room(parsed_bytes(&bytes))
            .map_err(|cause| Error::new(path, format!("{cause}; a bodies_file takes far less")))?;
        // TOML forbids the old Mac line end and the no-break space, and an editor shows neither.
        let text = String::from_utf8_lossy(&bytes)
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\u{a0}', " ");
        Ok(Self {
            path,
            text,
            top_keys,
            named: RefCell::default(),
        })
    }

    /// One `key = value`, which errors name as `origin`.
    pub(super) fn of_key(origin: &'a Path, key: &str, value: &str, top_keys: Vec<&'a str>) -> Self {
        Self {
            path: origin,
            text: format!("{key} = {value}"),
            top_keys,
            named: RefCell::default(),
        }
    }

    /// Parses the text, and has `read` go through its keys.
    pub(super) fn parse<T>(&self, read: impl FnOnce(Table<'_>) -> Result<T>) -> Result<T> {
        let root = DeTable::parse(&self.text).map_err(|error| {
            self.quoted_error(error.span().map_or(0, |span| span.start), error.message())
        })?;
        read(Table::new(self, 0, root.get_ref(), &[&self.top_keys])?)
    }

    /// The number and the text of the line that holds a byte.
    fn line(&self, offset: usize) -> (u64, &str) {
        let before = self
            .text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count();
        (
            before as u64 + 1,
            self.text.lines().nth(before).unwrap_or_default(),
        )
    }

    fn error(&self, offset: usize, cause: impl Display) -> Error {
        Error::at(self.path, self.line(offset).0, cause)
    }

    fn quoted_error(&self, offset: usize, cause: impl Display) -> Error {
        self.error(offset, format!("{}: {cause}", quote(self.line(offset).1)))
    }
}

/// About the most memory that the parser takes for a text. A table is far dearer than any other token.
fn parsed_bytes(text: &[u8]) -> usize {
    let cost = |two: &[u8]| match two {
        [b'{', _] | [b']', b']'] => 1_400,
        [b' ' | b'\n' | b',' | b'=' | b'[' | b']', _] => 140,
        _ => 4,
    };
    text.windows(2).map(cost).sum()
}

/// A table whose keys are all known.
pub(super) struct Table<'a> {
    source: &'a Source<'a>,
    offset: usize,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    fn new(
        source: &'a Source<'a>,
        offset: usize,
        entries: &'a DeTable<'a>,
        known: &[&[&str]],
    ) -> Result<Self> {
        let is_known = |key: &str| known.iter().any(|keys| keys.contains(&key));
        let unknown = entries.keys().filter(|key| !is_known(key.get_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else {
            return Ok(Self {
                source,
                offset,
                entries,
            });
        };
        let (name, known): (&str, _) = (key.get_ref(), known.concat());
        let advice = if source.top_keys.contains(&name) {
            "it belongs at the top of the file, above every [table]".to_owned()
        } else if let Some(guess) = nearest(name, known.iter().copied()) {
            format!("did you mean `{guess}`?")
        } else {
            format!("the keys here are {}", known.join(", "))
        };
        Err(source.error(
            key.span().start,
            format!("unknown key {}; {advice}", quote(name)),
        ))
    }

    /// Those of the whole scene, so far.
    pub(super) fn named_files(&self) -> Vec<PathBuf> {
        self.source.named.borrow().clone()
    }

    pub(super) fn get(&self, key: &str) -> Option<Value<'a>> {
        let (source, toml) = (self.source, self.entries.get(key)?);
        Some(Value { source, toml })
    }

    pub(super) fn require(&self, key: &str) -> Result<Value<'a>> {
        let missing = || {
            self.source
                .quoted_error(self.offset, format!("missing key `{key}`"))
        };
        self.get(key).ok_or_else(missing)
    }

    pub(super) fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The length, 2 or 3, that all the vectors in it and in its tables share, if it has any.
    pub(super) fn dimensions(&self) -> Result<Option<usize>> {
        let mut vectors = Vec::new();
        find_vectors(self.entries, &mut vectors);
        vectors.sort_unstable();
        let Some(&(first, dimensions)) = vectors.first() else {
            return Ok(None);
        };
        match vectors.iter().find(|&&(_, len)| len != dimensions) {
            None => Ok(Some(dimensions)),
            Some(&(offset, len)) => {
                let line = self.source.line(first).0;
                let cause = format!(
                    "this vector has {len} numbers, but the one on line {line} has {dimensions}; a scene is all 2D or all 3D"
                );
                Err(self.source.quoted_error(offset, cause))
            }
        }
    }

    /// The tables written as `[[key]]`.
    pub(super) fn repeated(&self, key: &str) -> Result<Vec<Value<'a>>> {
        match self.get(key) {
            Some(value) if value.toml.get_ref().is_table() => {
                Err(value.invalid("this is a single [table], expected [[double brackets]]"))
            }
            Some(value) => value.list(Ok),
            None => Ok(Vec::new()),
        }
    }
}

/// Adds the offset and the length of each.
fn find_vectors(table: &DeTable<'_>, found: &mut Vec<(usize, usize)>) {
    fn visit(value: &Spanned<DeValue<'_>>, is_vector: bool, found: &mut Vec<(usize, usize)>) {
        match value.get_ref() {
            DeValue::Table(table) => find_vectors(table, found),
            DeValue::Array(items)
                if is_vector && matches!(items.len(), 2 | 3) && !items[0].get_ref().is_array() =>
            {
                found.push((value.span().start, items.len()));
            }
            DeValue::Array(items) => items.iter().for_each(|item| visit(item, is_vector, found)),
            _ => {}
        }
    }
    for (key, value) in table {
        visit(value, VECTOR_KEYS.contains(&&**key.get_ref()), found);
    }
}

/// A value and its place in the file.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    source: &'a Source<'a>,
    toml: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    /// An error at the line where the value starts.
    pub(super) fn error(self, cause: impl Display) -> Error {
        self.source.error(self.toml.span().start, cause)
    }

    fn invalid(self, cause: impl Display) -> Error {
        self.source.quoted_error(self.toml.span().start, cause)
    }

    fn expected(self, what: &str) -> Error {
        self.invalid(format!(
            "expected {what}, not this {}",
            self.toml.get_ref().type_str()
        ))
    }

    /// A table that has no key outside the lists in `known`.
    pub(super) fn table(self, known: &[&[&str]]) -> Result<Table<'a>> {
        let entries = self
            .toml
            .get_ref()
            .as_table()
            .ok_or_else(|| self.expected("a table of keys"))?;
        Table::new(self.source, self.toml.span().start, entries, known)
    }

    pub(super) fn list<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self
            .toml
            .get_ref()
            .as_array()
            .ok_or_else(|| self.expected("a list in [brackets]"))?;
        items
            .iter()
            .map(|toml| read(Self { toml, ..self }))
            .collect()
    }

    pub(super) fn flag(self) -> Result<bool> {
        self.toml
            .get_ref()
            .as_bool()
            .ok_or_else(|| self.expected("true or false"))
    }

    pub(super) fn text(self) -> Result<String> {
        let text = self.toml.get_ref().as_str().map(str::to_owned);
        text.ok_or_else(|| self.expected("a string in quotes"))
    }

    /// A value that is written as its name, in any letter case.
    pub(super) fn named<T: FromStr<Err: Display>>(self) -> Result<T> {
        self.text()?
            .to_lowercase()
            .parse()
            .map_err(|error| self.invalid(error))
    }

    fn integer(self) -> Option<i128> {
        let integer = self.toml.get_ref().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    /// `T` is an unsigned integer.
    pub(super) fn whole<T: TryFrom<i128>>(self) -> Result<T> {
        let whole = self.integer().and_then(|integer| integer.try_into().ok());
        let most = u64::MAX >> (64 - 8 * size_of::<T>());
        whole.ok_or_else(|| self.expected(&format!("a whole number from 0 to {most}")))
    }

    pub(super) fn number(self) -> Result<f32> {
        self.precise().map(|number| number as f32)
    }

    /// A number within the range of `f32`.
    pub(super) fn precise(self) -> Result<f64> {
        let number = match self.toml.get_ref() {
            DeValue::Float(float) => float.as_str().parse::<f64>().ok(),
            _ => self.integer().map(|integer| integer as f64),
        };
        let number = number.ok_or_else(|| self.expected("a number"))?;
        match number as f32 {
            narrow if narrow.is_finite() => Ok(number),
            _ if number.is_finite() => {
                Err(self.invalid("the number is too large for a 32-bit float"))
            }
            _ => Err(self.invalid("the number is NaN or infinite, and must be finite")),
        }
    }

    pub(super) fn non_negative(self) -> Result<f32> {
        match self.number()? {
            ..0.0 => Err(self.invalid("the number cannot be negative")),
            number => Ok(number),
        }
    }

    pub(super) fn positive(self) -> Result<f32> {
        match self.number()? {
            ..=0.0 => Err(self.invalid("the number must be above 0")),
            number => Ok(number),
        }
    }

    /// A vector, a spin or an angle. One of a single component is a plain number.
    pub(super) fn vector<V: Components>(self) -> Result<V> {
        let (numbers, form) = match V::Count::LEN {
            1 => return self.number().map(|number| V::from_fn(|_| number)),
            2 => (
                self.list(Self::number)?,
                "the world is 2D, so a vector is [x, y]",
            ),
            3 => (
                self.list(Self::number)?,
                "the world is 3D, so a vector is [x, y, z]",
            ),
            _ => (
                self.list(Self::number)?,
                "an angle in 3D is a unit quaternion, [x, y, z, w]",
            ),
        };
        if numbers.len() != V::Count::LEN {
            return Err(self.invalid(format!(
                "{form}, but this one has {} numbers",
                numbers.len()
            )));
        }
        Ok(V::from_fn(|index| numbers[index]))
    }

    /// A file that exists, named from the scene's folder. `key` is for the error.
    pub(super) fn file(self, key: &str) -> Result<PathBuf> {
        let path = self.source.path.with_file_name("").join(self.text()?);
        match path.metadata() {
            Ok(_) => {
                self.source.named.borrow_mut().push(path.clone());
                Ok(path)
            }
            Err(error) => Err(self.error(format!(
                "the {key} {} cannot be read: {error}",
                path.display()
            ))),
        }
    }
}
