//! The text of a scene file, and errors that name a line of it.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::bytes::{self, read_whole};
use super::error::{Error, Result, quote, require_room};
use super::spelling::nearest;
use super::text::{NOT_TEXT, decode};

/// Parsing TOML takes many times the size of its text, and `bodies_file` has no such limit.
const MAX_SCENE_BYTES: u64 = 128 << 20;

/// What serde calls a type, and what the writer of a scene does.
const TYPES: [(&str, &str); 6] = [
    ("u32", "a whole number from 0 to 4294967295"),
    ("u64", "a whole number from 0 to 18446744073709551615"),
    ("usize", "a whole number from 0 up"),
    ("a boolean", "true or false"),
    ("a string", "a string in quotes"),
    ("a sequence", "a list in [brackets]"),
];

pub(super) struct Source<'a> {
    path: &'a Path,
    text: String,
    /// The files and folders that its values have named so far.
    pub(super) named: RefCell<Vec<PathBuf>>,
}

impl<'a> Source<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self> {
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
        Ok(Self::new(path, text))
    }

    pub(super) fn new(path: &'a Path, text: String) -> Self {
        Self {
            path,
            text,
            named: RefCell::default(),
        }
    }

    /// Also gives the length, 2 or 3, that all the vectors share, if there are any. `top_keys` are those of `T`.
    pub(super) fn parse<T: DeserializeOwned>(
        &self,
        top_keys: &[&str],
    ) -> Result<(T, Option<usize>)> {
        let fault = |error: toml::de::Error| {
            let offset = error.span().map_or(0, |span| span.start);
            match unknown_key(error.message(), top_keys) {
                Some(cause) => Error::at(self.path, self.line(offset).0, cause),
                None => self.quoting(offset, reworded(error.message())),
            }
        };
        let (root, mut vectors) = (DeTable::parse(&self.text).map_err(fault)?, Vec::new());
        root.get_ref()
            .values()
            .for_each(|value| find_vectors(value, &mut vectors));
        let keys = T::deserialize(Deserializer::from(root)).map_err(fault)?;
        let Some(&(first, dimensions)) = vectors.iter().min() else {
            return Ok((keys, None));
        };
        let Some(&(offset, len)) = vectors.iter().filter(|&&(_, len)| len != dimensions).min()
        else {
            return Ok((keys, Some(dimensions)));
        };
        let line = self.line(first).0;
        Err(self.quoting(offset, format!(
            "this vector has {len} numbers, but the one on line {line} has {dimensions}; a scene is all 2D or all 3D"
        )))
    }

    /// An error at the line where a value or a table starts.
    pub(super) fn error<T>(&self, at: &Spanned<T>, cause: impl Display) -> Error {
        Error::at(self.path, self.line(at.span().start).0, cause)
    }

    /// The same, with the text of that line.
    pub(super) fn invalid<T>(&self, at: &Spanned<T>, cause: impl Display) -> Error {
        self.quoting(at.span().start, cause)
    }

    /// A file that exists, named from the scene's folder. `key` is for the error.
    pub(super) fn file(&self, name: &Spanned<String>, key: &str) -> Result<PathBuf> {
        let path = self.path.with_file_name("").join(name.get_ref());
        let absent = |error| {
            self.error(
                name,
                format!("the {key} {} cannot be read: {error}", path.display()),
            )
        };
        path.metadata().map_err(absent)?;
        self.named.borrow_mut().push(path.clone());
        Ok(path)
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

    fn quoting(&self, offset: usize, cause: impl Display) -> Error {
        let (number, text) = self.line(offset);
        Error::at(self.path, number, format!("{}: {cause}", quote(text)))
    }
}

/// Serde's complaint about an unknown field, with advice.
fn unknown_key(message: &str, top_keys: &[&str]) -> Option<String> {
    let (name, known) = message
        .strip_prefix("unknown field `")?
        .rsplit_once("`, expected ")?;
    let known = Vec::from_iter(known.split('`').skip(1).step_by(2));
    let advice = if top_keys.contains(&name) {
        "it belongs at the top of the file, above every [table]".to_owned()
    } else if let Some(guess) = nearest(name, known.iter().copied()) {
        format!("did you mean `{guess}`?")
    } else {
        format!("the keys here are {}", known.join(", "))
    };
    Some(format!("unknown key {}; {advice}", quote(name)))
}

/// Any other of its complaints, in TOML's words.
fn reworded(message: &str) -> String {
    let mismatch = ["invalid type: ", "invalid value: "]
        .iter()
        .find_map(|start| message.strip_prefix(start));
    match mismatch.and_then(|rest| rest.rsplit_once(", expected ")) {
        Some(("map", "a sequence")) => {
            "this is a single [table], expected [[double brackets]]".to_owned()
        }
        Some((found, wanted)) => {
            let wanted = TYPES
                .iter()
                .find(|known| known.0 == wanted)
                .map_or(wanted, |known| known.1);
            // The line is quoted already.
            let kind = found.split(['`', '"']).next().unwrap_or(found).trim_end();
            format!(
                "expected {wanted}, not this {}",
                kind.replace("sequence", "list")
            )
        }
        None => message.replacen("missing field", "missing key", 1),
    }
}

/// Adds the offset and the length of each list of two or three numbers.
fn find_vectors(value: &Spanned<DeValue<'_>>, found: &mut Vec<(usize, usize)>) {
    match value.get_ref() {
        DeValue::Table(table) => table.values().for_each(|value| find_vectors(value, found)),
        DeValue::Array(items) => match items.first().map(Spanned::get_ref) {
            Some(DeValue::Integer(_) | DeValue::Float(_)) if matches!(items.len(), 2 | 3) => {
                found.push((value.span().start, items.len()));
            }
            _ => items.iter().for_each(|item| find_vectors(item, found)),
        },
        _ => {}
    }
}

/// About the most memory that the parser takes for a text. A table is far dearer than any other token.
fn parsed_bytes(text: &[u8]) -> usize {
    let cost = |two: &[u8]| match two {
        [b'{', _] | [b']', b']'] => 1_900,
        [b' ' | b'\n' | b',' | b'=' | b'[' | b']', _] => 140,
        _ => 4,
    };
    text.windows(2).map(cost).sum()
}
