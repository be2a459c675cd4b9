//! Scene files: a world described in TOML.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use super::error::{Error, Result, nearest, quote};
use super::layout::ReadOptions;
use super::loaded::{DEFAULT_DT, LoadedWorld};
use super::populate::add_bodies;
use super::scene_keys::{Defaults, SceneKeys};
use super::text::decode;
use crate::World;

/// Parsing TOML takes many times the size of its text, and `bodies_file` has no such limit.
const MAX_SCENE_BYTES: u64 = 128 << 20;

const MASS_TWICE: &str = "give a mass or a density, not both";

/// `options` apply to the scene's `bodies_file`, and override what the scene says about it.
pub(crate) fn read_scene(path: &Path, options: &ReadOptions) -> Result<LoadedWorld> {
    let source = Source::read(path)?;
    let keys: SceneKeys = toml::from_str(&source.text).map_err(|error| source.explain(&error))?;
    let mut world = World::default();
    for (offset, settings) in keys.settings() {
        world
            .set_settings(settings)
            .map_err(|error| source.error(offset, error))?;
    }
    if let Some(strategy) = keys.broad_phase {
        world.set_strategy(strategy.0);
    }
    for (offset, shape) in keys.shapes() {
        world
            .add_shape(shape)
            .map_err(|error| source.error(offset, error))?;
    }
    let defaults = match &keys.defaults {
        Some(table) if table.get_ref().is_overdetermined() => {
            return Err(source.error(table.span().start, MASS_TWICE));
        }
        Some(table) => *table.get_ref(),
        None => Defaults::default(),
    };
    for (index, table) in keys.body.iter().enumerate() {
        let fault = |cause: &dyn Display| {
            source.error(table.span().start, format!("body {index}: {cause}"))
        };
        if table.get_ref().is_overdetermined() {
            return Err(fault(&MASS_TWICE));
        }
        world
            .add(table.get_ref().body(&defaults))
            .map_err(|error| fault(&error))?;
    }
    let mut warnings = source.add_bodies_file(&mut world, &keys, &defaults, options)?;
    if keys.body.is_empty() && keys.bodies_file.is_none() {
        warnings.push(format!("{}: the scene has no bodies", path.display()));
    }
    Ok(LoadedWorld {
        world,
        dt: keys.dt.map_or(DEFAULT_DT, f32::from),
        warnings,
    })
}

struct Source<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> Source<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = decode(path)?
            .take(MAX_SCENE_BYTES + 1)
            .read_to_end(&mut bytes);
        if read.map_err(|error| Error::new(path, format!("cannot be read: {error}")))? as u64
            > MAX_SCENE_BYTES
        {
            return Err(Error::new(
                path,
                "the scene is larger than the limit of 128 MiB: move its bodies to a bodies_file",
            ));
        }
        // TOML forbids the old Mac line end and the no-break space, and an editor shows neither.
        let text = String::from_utf8_lossy(&bytes)
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\u{a0}', " ");
        Ok(Self { path, text })
    }

    fn add_bodies_file(
        &self,
        world: &mut World,
        keys: &SceneKeys,
        defaults: &Defaults,
        options: &ReadOptions,
    ) -> Result<Vec<String>> {
        let options = ReadOptions {
            radius: options.radius.or(keys.bodies_radius.map(f32::from)),
            columns: options
                .columns
                .clone()
                .or_else(|| keys.bodies_columns.clone()),
        };
        let Some(name) = &keys.bodies_file else {
            if options.radius.is_none() && options.columns.is_none() {
                return Ok(Vec::new());
            }
            let cause = "--radius, --columns, bodies_radius and bodies_columns apply to a bodies_file, and the scene has none";
            return Err(Error::new(self.path, cause));
        };
        let path = self.path.with_file_name("").join(name.get_ref());
        if let Err(error) = path.metadata() {
            let cause = format!("the bodies_file {} cannot be read: {error}", path.display());
            return Err(self.error(name.span().start, cause));
        }
        add_bodies(world, &path, &options, |position, radius| {
            defaults.body(position, radius)
        })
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

    /// Serde's message in the words of someone who writes scene files.
    fn explain(&self, error: &toml::de::Error) -> Error {
        let (offset, message) = (error.span().map_or(0, |span| span.start), error.message());
        if let Some((key, known)) = message
            .strip_prefix("unknown field `")
            .and_then(|rest| rest.rsplit_once("`, expected "))
        {
            return self.error(offset, unknown_key(key, known));
        }
        let plain = [
            ("missing field", "missing key"),
            ("expected f64", "expected a number"),
            (
                "expected u32",
                "expected a whole number from 0 to 4294967295",
            ),
            ("expected u64", "expected a whole number from 0 up"),
            ("expected usize", "expected a whole number from 0 up"),
            (
                "map, expected a sequence",
                "a single [table], expected [[double brackets]]",
            ),
            ("a sequence", "a list in [brackets]"),
        ];
        let message = plain
            .iter()
            .fold(message.to_owned(), |message, (from, to)| {
                message.replace(from, to)
            });
        self.error(offset, format!("{}: {message}", quote(self.line(offset).1)))
    }
}

/// `known` is serde's list of the keys that the table has, each in backquotes.
fn unknown_key(key: &str, known: &str) -> String {
    let known: Vec<&str> = known.split('`').skip(1).step_by(2).collect();
    let as_setting = toml::from_str::<SceneKeys>(&format!("{key:?} = 0"));
    let advice = if !as_setting.is_err_and(|error| error.message().starts_with("unknown field")) {
        "it belongs at the top of the file, above every [table]".to_owned()
    } else if let Some(name) = nearest(key, known.iter().copied()) {
        format!("did you mean `{name}`?")
    } else {
        format!("the keys here are {}", known.join(", "))
    };
    format!("unknown key {}; {advice}", quote(key))
}
