//! A file as a stream of bytes, unpacked if it is gzip, and refused by name if it is a format that
//! we do not read.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::error::{Error, Result};

pub(super) type Stream = Box<dyn Read + Send>;

const GZIP: &[u8] = b"\x1f\x8b";
/// Real data packs far less than this, and gzip can reach five times as much.
const MOST_EXPANSION: u64 = 200;
/// So many bytes may be unpacked at any rate.
const FREE_BYTES: u64 = 64 << 20;
const HEAD: u64 = 24;

const WORKBOOK: &str = "save the table as CSV";
const UNPACK: &str = "unpack it, or pack it with gzip";
const CONVERT: &str = "convert it to extended XYZ or a LAMMPS dump, as `ase convert` and OVITO do";

/// A signature, where it stands, the format's name, and the way round.
const NOT_READ: [(&[u8], usize, &str, &str); 23] = [
    (b"\x28\xb5\x2f\xfd", 0, "compressed with zstd", UNPACK),
    (b"1AY&SY", 4, "compressed with bzip2", UNPACK),
    (b"\xfd7zXZ\0", 0, "compressed with xz", UNPACK),
    (GZIP, 0, "compressed with gzip twice", "unpack it once"),
    (b"PK\x03\x04", 0, "a workbook or a zip archive", WORKBOOK),
    (b"\xd0\xcf\x11\xe0", 0, "an Excel workbook", WORKBOOK),
    (
        b"\x93NUMPY",
        0,
        "a binary NumPy array",
        "save it with numpy.savetxt",
    ),
    (b"\x89HDF", 0, "an HDF5 file", WORKBOOK),
    (b"PAR1\x15", 0, "a Parquet file", WORKBOOK),
    (b"MATLAB 5.0 MAT", 0, "a MATLAB file", WORKBOOK),
    (
        b"\xdf\x65\xdf\x65\xdf\x65\xdf\x65",
        0,
        "a GSD file",
        CONVERT,
    ),
    (b"\0\0\0CORD", 1, "a DCD trajectory", CONVERT),
    (b"\0\0\x07\xcb", 0, "an XTC trajectory", CONVERT),
    (b"\0\0\x07\xc9", 0, "a TRR trajectory", CONVERT),
    (b"Number of particles =", 0, "an AtomEye CFG file", CONVERT),
    (
        b"---\ncreator: LAMMPS",
        0,
        "a LAMMPS dump in YAML",
        "write it with `dump custom`",
    ),
    (b"CDF\x02", 0, "a NetCDF file", CONVERT),
    (b"- of Ulm", 0, "an ASE trajectory", CONVERT),
    (
        b"# vtk DataFile",
        0,
        "a VTK file",
        "save its points as CSV, as ParaView does",
    ),
    (
        b"\xff\xffDUMP",
        6,
        "a binary LAMMPS dump",
        "convert it with the LAMMPS tool binary2txt",
    ),
    (
        b"LammpS RestartT",
        0,
        "a LAMMPS restart file",
        "convert it with `lmp -restart2data`",
    ),
    (b"\xff\xfe\0\0", 0, "encoded as UTF-32", "save it as UTF-8"),
    (b"\0\0\xfe\xff", 0, "encoded as UTF-32", "save it as UTF-8"),
];

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::new(path, format!("cannot be read: {error}"))
}

/// Up to `count` bytes from the start of a stream, and the whole stream again.
pub(super) fn peek(mut stream: Stream, count: u64) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    (&mut stream).take(count).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

/// An open file: its first bytes, all of them, and their number if that is known.
pub(super) struct Opened {
    pub(super) head: Vec<u8>,
    pub(super) stream: Stream,
    pub(super) size: Option<u64>,
}

pub(super) fn open(path: &Path) -> Result<Opened> {
    let read = || {
        let file = File::open(path)?;
        let size = Some(file.metadata()?)
            .filter(|metadata| metadata.is_file())
            .map(|metadata| metadata.len());
        let (head, stream) = peek(Box::new(file), HEAD)?;
        if !head.starts_with(GZIP) {
            return Ok(Opened { head, stream, size });
        }
        let decoder = MultiGzDecoder::new(io::BufReader::new(stream.take(u64::MAX)));
        let (head, stream) = peek(Box::new(Unpacked { decoder, bytes: 0 }), HEAD)?;
        Ok(Opened {
            head,
            stream,
            size: None,
        })
    };
    let opened = read().map_err(|error| unreadable(path, &error))?;
    let fits = |(magic, at, ..): &&(&[u8], usize, _, _)| {
        opened
            .head
            .get(*at..)
            .is_some_and(|rest| rest.starts_with(magic))
    };
    match NOT_READ.iter().find(fits) {
        Some((_, _, format, advice)) => {
            Err(Error::new(path, format!("the file is {format}; {advice}")))
        }
        None => Ok(opened),
    }
}

/// All of a stream, or `None` if it has more than `limit` bytes.
pub(super) fn read_whole(
    path: &Path,
    stream: Stream,
    size: Option<u64>,
    limit: u64,
) -> Result<Option<Vec<u8>>> {
    if size.is_some_and(|size| size > limit) {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    (stream.take(limit + 1).read_to_end(&mut bytes)).map_err(|error| unreadable(path, &error))?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Whether a file's name ends so, in any letter case, before any `.gz`.
pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name.strip_suffix(".gz").unwrap_or(&name).ends_with(ending)
}

struct Unpacked {
    /// `Take` counts the packed bytes down.
    decoder: MultiGzDecoder<io::BufReader<io::Take<Stream>>>,
    bytes: u64,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged =
            |error| io::Error::other(format!("its gzip data is damaged or cut off ({error})"));
        let count = self.decoder.read(buffer).map_err(damaged)?;
        self.bytes += count as u64;
        let packed = u64::MAX - self.decoder.get_ref().get_ref().limit();
        if self.bytes > FREE_BYTES + MOST_EXPANSION * packed {
            let cause = format!(
                "it unpacks past the limit of {MOST_EXPANSION} times its size; if that is meant, unpack it first"
            );
            return Err(io::Error::other(cause));
        }
        Ok(count)
    }
}
