//! The recipes of the benchmark worlds.

use super::Scene;
use super::recipe::Disturbance::{Blast, Boulder};
use super::recipe::Recipe;

/// 50 rows at rest on the floor of a box that is just as wide.
pub(super) const PILE: Recipe = Recipe {
    rows: Some(50),
    min_columns: 1,
    pitch: 1.1,
    shuffled: false,
    max_radius: 0.5,
    spread: 2.0,
    graded: false,
    max_density: 1.0,
    restitution: 0.0,
    friction: 0.5,
    deviation: 0.0,
    drift: [0.0; 2],
    disturbance: None,
    room: 1.0,
    left: 0.0,
    runway: 0.0,
    drop: 0.0,
    height: 100.0,
    slope: 0.0,
    gravity: true,
    unit: 1.0,
};

/// An elastic square that fills its box.
pub(super) const GAS: Recipe = Recipe {
    rows: None,
    pitch: 1.25,
    restitution: 1.0,
    friction: 0.0,
    deviation: 3.0,
    height: 0.0,
    gravity: false,
    ..PILE
};

const SILO: Recipe = Recipe {
    rows: Some(250),
    min_columns: 10,
    height: 300.0,
    ..PILE
};

/// The recipe of one of [`Scene::BENCHMARK`].
#[rustfmt::skip]
pub(super) fn recipe(scene: Scene) -> Option<Recipe> {
    Some(match scene {
        Scene::Gas        => Recipe { shuffled: true, ..GAS },
        Scene::HotGas     => Recipe { deviation: 45.0, ..GAS },
        Scene::DenseGas   => Recipe { max_radius: 0.59, spread: 1.0, ..GAS },
        Scene::Cooling    => Recipe { deviation: 15.0, restitution: 0.7, ..GAS },
        Scene::Pile       => Recipe { shuffled: true, ..PILE },
        Scene::BouncyPile => Recipe { restitution: 0.6, friction: 0.3, ..PILE },
        Scene::Blast      => Recipe { restitution: 0.5, disturbance: Some(Blast { speed: 100.0 }), ..PILE },
        Scene::Silo       => SILO,
        Scene::Collapse   => Recipe { restitution: 0.2, room: 400.0 / 44.0, ..SILO },
        Scene::Drop       => Recipe { restitution: 0.5, rows: Some(80), drop: 200.0,
                                      room: 160.0 / 137.5, left: 0.5, ..SILO },
        Scene::Graded     => Recipe { restitution: 0.3, max_radius: 1.0, spread: 10.0, graded: true,
                                      pitch: 2.2, height: 200.0, ..PILE },
        Scene::Wrecker    => Recipe { max_radius: 0.1, spread: 1.0, pitch: 0.22, min_columns: 100, height: 40.0,
                                      disturbance: Some(Boulder { radius: 5.0, speed: 10.0 }), ..PILE },
        Scene::Convoy     => Recipe { gravity: false, rows: Some(100), drift: [200.0, 0.0], runway: 10.5,
                                      drop: 5.0, height: 120.0, ..PILE },
        _ => return None,
    })
}
