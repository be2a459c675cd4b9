//! Scene files: a world described in TOML.

use std::path::{Path, PathBuf};

use toml::Spanned;

use super::error::{Error, Result};
use super::folder;
use super::frame::Frame;
use super::loaded::{DEFAULT_DT, LoadedWorld};
use super::options::ReadOptions;
use super::populate::BodyRows;
use super::scene_bodies::{BodyKeys, add_bodies};
use super::scene_keys::{Key, Numbers, Read, Table, Tables, keys};
use super::scene_level::{self as level, Container, Floor, Mesh, Plane, Points, Segment};
use super::scene_links::{LinkKeys, add_links};
use super::scene_source::Source;
use crate::Solver;
use crate::engine::fields::settings_fields;
use crate::engine::{AnyWorld, with_world};
use crate::generic::{Dimension, Settings, World};

settings_fields!(keys {
    struct SceneKeys {
        dt: Key<Numbers>,
        events: Option<bool>,
        broad_phase: Key<String>,
        bodies_file: Key<String>,
        bodies_radius: Key<Numbers>,
        bodies_columns: Option<Vec<String>>,
        defaults: Key<Table<BodyKeys>>,
        #[serde(default)]
        body: Tables<BodyKeys>,
        #[serde(default)]
        link: Tables<LinkKeys>,
        floor: Key<Table<Floor>>,
        container: Key<Table<Container>>,
        #[serde(default)]
        segment: Tables<Segment>,
        #[serde(default)]
        chain: Tables<Points>,
        #[serde(default)]
        polygon: Tables<Points>,
        #[serde(default)]
        plane: Tables<Plane>,
        #[serde(default)]
        mesh: Tables<Mesh>,
    }
});
settings_fields!(keys {
    /// Those that can change a world that is built.
    struct Changes { dt: Key<Numbers>, events: Option<bool>, }
});

/// A scene file, read.
pub(crate) struct Scene {
    pub(crate) loaded: LoadedWorld,
    /// Its bodies, in the files' own numbers.
    pub(crate) frame: Frame,
    /// The other files that it names.
    pub(crate) files: Vec<PathBuf>,
}

/// `options` apply to the scene's `bodies_file`, and override what the scene says about it.
pub(crate) fn read_scene(path: &Path, options: &ReadOptions) -> Result<Scene> {
    let source = &Source::open(path)?;
    let (scene, of_vectors): (SceneKeys, _) = source.parse(SceneKeys::NAMES)?;
    let dimensions = scene.dimensions(of_vectors, source)?;
    let rows = scene.read_bodies_file(path, options, source)?;
    let dimensions = dimensions
        .or(rows.as_ref().map(BodyRows::dimensions))
        .unwrap_or(2);

    let mut world = AnyWorld::empty(dimensions);
    with_world!(&mut world, world => scene.begin(world, source))?;
    match &mut world {
        AnyWorld::Two(world) => {
            level::add(world, &scene.segment, source, level::segment)?;
            level::add(world, &scene.chain, source, level::chain)?;
            level::add(world, &scene.polygon, source, level::polygon)?;
        }
        AnyWorld::Three(world) => {
            level::add(world, &scene.plane, source, level::plane)?;
            level::add(world, &scene.mesh, source, level::mesh)?;
        }
    }
    let frame = with_world!(&mut world, world => add_bodies(world, &scene.defaults, &scene.body, rows.as_ref(), source))?;
    with_world!(&mut world, world => add_links(world, &scene.link, source))?;

    let dt = source.non_negative(&scene.dt)?.unwrap_or(DEFAULT_DT);
    let warnings = match rows {
        Some(rows) => rows.remarks(dimensions),
        None if frame.len() == 0 => vec![format!("{}: the scene has no bodies", path.display())],
        None => Vec::new(),
    };
    let files: Result<Vec<_>> = source
        .named
        .take()
        .iter()
        .map(|named| folder::files(named))
        .collect();
    Ok(Scene {
        loaded: LoadedWorld {
            world,
            dt,
            warnings,
        },
        frame,
        files: files?.concat(),
    })
}

/// Changes one setting as the line `key = value` of a scene file would. The error is the cause alone.
pub(crate) fn set_key<S: Dimension>(
    world: &mut World<S>,
    dt: &mut f32,
    key: &str,
    value: &str,
) -> std::result::Result<(), String> {
    let source = &Source::new(Path::new(""), format!("{key} = {value}"));
    let (changes, _): (Changes, _) = source.parse(&[]).map_err(Error::into_cause)?;
    *dt = source
        .non_negative(&changes.dt)
        .map_err(Error::into_cause)?
        .unwrap_or(*dt);
    configure(
        world,
        changes
            .set(*world.settings(), source)
            .map_err(Error::into_cause)?,
        changes.events,
    );
    Ok(())
}

fn configure<S: Dimension>(world: &mut World<S>, settings: Settings<S>, events: Option<bool>) {
    world.set_settings(settings).expect("each key was checked");
    if let Some(enabled) = events {
        world.set_events(enabled);
    }
}

impl SceneKeys {
    /// The dimensions that its vectors and shapes agree on, if they say.
    fn dimensions(
        &self,
        mut dimensions: Option<usize>,
        source: &Source<'_>,
    ) -> Result<Option<usize>> {
        let kinds = [
            ("segment", 2, self.segment.first().map(Spanned::span)),
            ("chain", 2, self.chain.first().map(Spanned::span)),
            ("polygon", 2, self.polygon.first().map(Spanned::span)),
            ("plane", 3, self.plane.first().map(Spanned::span)),
            ("mesh", 3, self.mesh.first().map(Spanned::span)),
        ];
        for (name, own, span) in kinds {
            if let Some(span) = span
                && *dimensions.get_or_insert(own) != own
            {
                let cause = format!(
                    "a {name} is {own}D, but the scene's vectors or other shapes are {}D",
                    5 - own
                );
                return Err(source.error(&Spanned::new(span, ()), cause));
            }
        }
        Ok(dimensions)
    }

    /// Gives an empty world its settings, and the shapes that any dimension has.
    fn begin<S: Dimension>(&self, world: &mut World<S>, source: &Source<'_>) -> Result<()> {
        configure(world, self.set(Settings::default(), source)?, self.events);
        world.set_strategy(source.optional(&self.broad_phase)?.unwrap_or_default());
        level::add(world, self.floor.as_deref(), source, level::floor)?;
        level::add(world, self.container.as_deref(), source, level::container)
    }

    fn read_bodies_file(
        &self,
        scene_path: &Path,
        options: &ReadOptions,
        source: &Source<'_>,
    ) -> Result<Option<BodyRows>> {
        source.non_negative(&self.bodies_radius)?;
        let radius = self
            .bodies_radius
            .as_ref()
            .map(|radius| radius.get_ref().precise()[0]);
        let options = ReadOptions {
            radius: options.radius.or(radius),
            columns: options.columns.clone().or(self.bodies_columns.clone()),
            ..options.clone()
        };
        let Some(name) = &self.bodies_file else {
            if options.radius.is_none()
                && options.columns.is_none()
                && options.frame.is_none()
                && options.atom_style.is_none()
            {
                return Ok(None);
            }
            let cause = "--radius, --columns, --frame, --atom-style, bodies_radius and bodies_columns apply to a bodies_file, and the scene has none";
            return Err(Error::new(scene_path, cause));
        };
        BodyRows::read(&source.file(name, "bodies_file")?, &options).map(Some)
    }
}
