//! A mesh of triangles, built from the faces of a file.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;

use super::error::Parsed;
use super::number::Numbers;

#[derive(Default)]
pub(super) struct Mesh {
    pub(super) vertices: Vec<[f32; 3]>,
    pub(super) triangles: Vec<[u32; 3]>,
    numbers: Numbers,
}

impl Mesh {
    /// Adds the vertex that the next three words give.
    pub(super) fn add_vertex<'a>(
        &mut self,
        mut words: impl Iterator<Item = &'a str>,
    ) -> Parsed<()> {
        let mut vertex = [0.0; 3];
        for part in &mut vertex {
            let word = words.next().ok_or("a vertex needs three numbers")?;
            *part = (self.numbers.parse(word)).map_err(|cause| format!("a coordinate {cause}"))?;
        }
        self.vertices.push(vertex);
        Ok(())
    }

    /// A polygon need not be convex. One with no area adds nothing.
    pub(super) fn add_face(&mut self, corners: &[u32]) -> Parsed<()> {
        if corners
            .iter()
            .any(|&corner| corner as usize >= self.vertices.len())
        {
            return Err(format!(
                "the face names a vertex that is not among the file's {}",
                self.vertices.len()
            ));
        }
        match *corners {
            [] | [_] | [_, _] => return Err("a face needs at least 3 vertices".to_owned()),
            [a, b, c] => self.triangles.push([a, b, c]),
            _ => {
                let point = |&corner: &u32| self.vertices[corner as usize].map(f64::from);
                let points: Vec<[f64; 3]> = corners.iter().map(point).collect();
                let (mut flat, mut order) = (Vec::new(), Vec::<usize>::new());
                if project3d_to_2d(&points, points.len(), &mut flat) {
                    Earcut::new().earcut(flat, &[], &mut order);
                }
                let triangles = order.as_chunks::<3>().0.iter();
                (self.triangles)
                    .extend(triangles.map(|triangle| triangle.map(|index| corners[index])));
            }
        }
        Ok(())
    }
}
