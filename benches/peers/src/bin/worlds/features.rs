//! What a world may hold that some peer cannot be given.

use std::collections::BTreeMap;

use marbles::generic::World;
use marbles::lab::Error;
use marbles::{Combine, Kind};

use crate::pieces::Raced;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    OneWay,
    SteadyForce,
    MaxSpeed,
    RollingResistance,
    OneSided,
    SurfaceSpeed,
    BreakingForce,
    ThickMesh,
    Layers,
    Group,
    AverageRule,
    MixedMaterials,
    MovingPlanes,
}

impl Feature {
    /// No peer is given these. Where one has something of the name, it follows another law.
    const OURS_ALONE: [Self; 8] = [
        Self::OneWay,
        Self::SteadyForce,
        Self::MaxSpeed,
        Self::RollingResistance,
        Self::OneSided,
        Self::SurfaceSpeed,
        Self::BreakingForce,
        Self::ThickMesh,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::OneWay => "`kind = \"one-way\"`",
            Self::SteadyForce => "`steady_force`",
            Self::MaxSpeed => "`max_speed`",
            Self::RollingResistance => "`rolling_resistance`",
            Self::OneSided => "`one_sided`",
            Self::SurfaceSpeed => "`surface_speed`",
            Self::BreakingForce => "`breaking_force`",
            Self::ThickMesh => "a mesh's `radius`",
            Self::Layers => "`layers` and `mask`",
            Self::Group => "`group`",
            Self::AverageRule => "the rule `average`",
            Self::MixedMaterials => {
                "a `friction`, a `restitution` or a rule unlike the first body's"
            }
            Self::MovingPlanes => "a floor, a plane or a container that moves",
        }
    }
}

/// Each that a world uses, with the first thing that does.
pub struct Features(BTreeMap<Feature, String>);

impl Features {
    pub fn of<D: Raced>(world: &World<D>) -> Self {
        use Feature::*;
        let mut found = BTreeMap::new();
        let mut note = |kind: &str, index: usize, uses: &[(Feature, bool)]| {
            for &(feature, _) in uses.iter().filter(|(_, is_used)| *is_used) {
                found
                    .entry(feature)
                    .or_insert_with(|| format!("{kind} {index}"));
            }
        };
        let first = world
            .bodies()
            .next()
            .map(|(_, body)| (body.friction, body.restitution));
        for (index, (_, body)) in world.bodies().enumerate() {
            let rules = [body.friction_rule, body.restitution_rule];
            note(
                "body",
                index,
                &[
                    (OneWay, body.kind == Kind::OneWay),
                    (SteadyForce, body.steady_force != Default::default()),
                    (MaxSpeed, body.max_speed != f32::MAX),
                    (RollingResistance, body.rolling_resistance > 0.0),
                    (Layers, (body.layers, body.mask) != (1, u32::MAX)),
                    (Group, body.group != 0),
                    (AverageRule, rules.contains(&Combine::Average)),
                    (
                        MixedMaterials,
                        Some((body.friction, body.restitution)) != first
                            || rules != [Combine::Min; 2],
                    ),
                ],
            );
        }
        for (index, (_, shape)) in world.shapes().enumerate() {
            let rules = [shape.friction_rule, shape.restitution_rule];
            let deadens = first.is_some_and(|(_, restitution)| shape.restitution < restitution);
            note(
                "shape",
                index,
                &[
                    (RollingResistance, shape.rolling_resistance > 0.0),
                    (OneSided, shape.one_sided),
                    (SurfaceSpeed, shape.surface_speed != Default::default()),
                    (ThickMesh, D::AXES == 3 && shape.radius > 0.0),
                    (Layers, (shape.layers, shape.mask) != (1, u32::MAX)),
                    (AverageRule, rules.contains(&Combine::Average)),
                    (MixedMaterials, deadens || rules != [Combine::Min; 2]),
                    (
                        MovingPlanes,
                        D::is_moving(shape) && D::surface(shape).faces.is_empty(),
                    ),
                ],
            );
        }
        for (index, (_, link)) in world.links().enumerate() {
            note(
                "link",
                index,
                &[(BreakingForce, link.breaking_force != f32::MAX)],
            );
        }
        Self(found)
    }

    /// Names all that is in use among what an adapter `lacks`, and what they all do.
    pub fn refuse(&self, lacks: &[Feature]) -> Result<(), Error> {
        let lacking = self.0.iter().filter(|(feature, _)| {
            lacks.contains(feature) || Feature::OURS_ALONE.contains(feature)
        });
        let named =
            Vec::from_iter(lacking.map(|(feature, owner)| format!("{} ({owner})", feature.name())));
        match named.is_empty() {
            true => Ok(()),
            false => Err(Error::new(format!(
                "it cannot be given {}",
                named.join(", nor ")
            ))),
        }
    }
}
