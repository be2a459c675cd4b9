//! Rows of values as delimited text.

use std::io::{self, Write};

use csv::WriterBuilder;
use serde::Serialize;

pub(super) fn write_rows(
    out: &mut dyn Write,
    delimiter: u8,
    rows: impl Iterator<Item = io::Result<impl Serialize>>,
) -> io::Result<()> {
    let mut writer = WriterBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_writer(out);
    for row in rows {
        writer.serialize(row?)?;
    }
    writer.flush()
}
