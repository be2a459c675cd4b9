//! A software rasteriser for worlds, shared by pictures and the window.

pub(crate) mod camera;
pub(crate) mod canvas;
mod circles;
mod depth;
mod links;
mod palette;
pub(crate) mod region;
mod spheres;

use std::io;

use crate::generic::{D2, D3, Dimension, World};
use camera::Camera;
use canvas::Canvas;

/// A picture takes the world's proportions, with sides in this range of pixels.
const SIDES: [f64; 2] = [400.0, 1600.0];

/// A dimension whose worlds can be drawn.
pub(crate) trait Drawn: Dimension {
    const DRAW: fn(&mut Canvas, &Camera, &World<Self>);
}

impl Drawn for D2 {
    const DRAW: fn(&mut Canvas, &Camera, &World<Self>) = circles::draw;
}

impl Drawn for D3 {
    const DRAW: fn(&mut Canvas, &Camera, &World<Self>) = spheres::draw;
}

/// The whole world as a PNG file.
pub(crate) fn png<S: Drawn>(world: &World<S>) -> io::Result<Vec<u8>> {
    let camera = Camera::facing(world);
    let [width, height, _] = camera.seen_size();
    let sides =
        [width, height].map(|side| (SIDES[1] * side / width.max(height)).max(SIDES[0]).round());
    let draw = |sides: [f64; 2]| {
        let mut canvas = Canvas::new(sides.map(|side| side as usize));
        S::DRAW(&mut canvas, &camera.fit([0.0, 0.0], sides), world);
        canvas
    };
    // What is drawn with depth has hard edges, until it is scaled down.
    let canvas = match S::LEN {
        2 => draw(sides),
        _ => draw(sides.map(|side| 2.0 * side)).halved(),
    };

    let rgb: Vec<u8> = canvas
        .pixels()
        .iter()
        .flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1))
        .collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, sides[0] as u32, sides[1] as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Body, Shape, World, three};

    /// The width, and the red, green and blue of each pixel.
    fn decoded<S: Drawn>(world: &crate::generic::World<S>) -> (usize, Vec<[u8; 3]>) {
        let mut reader = png::Decoder::new(io::Cursor::new(png(world).unwrap()))
            .read_info()
            .unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut rgb).unwrap().width;
        (width as usize, rgb.as_chunks().0.to_vec())
    }

    fn brightness(pixel: [u8; 3]) -> u32 {
        pixel.into_iter().map(u32::from).sum()
    }

    #[test]
    fn a_ball_is_round_and_where_it_should_be_at_any_scale() {
        for scale in [1e-10, 1.0, 1e10] {
            let mut world = World::default();
            world
                .add_shape(Shape::container([0.0, 0.0], [8.0 * scale, 4.0 * scale]))
                .unwrap();
            world
                .add(Body::new([2.0 * scale, 3.0 * scale], 0.5 * scale))
                .unwrap();
            let (width, pixels) = decoded(&world);
            assert_eq!((width, pixels.len()), (1600, 1600 * 800));
            // At 188 pixels to the unit, the ball has radius 94 around (424, 212).
            let lit = |x: usize, y: usize| brightness(pixels[y * width + x]) > 300;
            assert!(lit(424, 212) && lit(424 - 92, 212) && lit(424 + 64, 212 + 64));
            assert!(!lit(424 - 96, 212) && !lit(424 + 68, 212 + 68) && !lit(424, 588));
        }
    }

    #[test]
    fn a_sphere_is_shaded_and_hides_one_behind_it_in_whichever_order_they_come() {
        let toward_the_eye = three::Vec3::new(0.44, 0.39, 0.81);
        for order in [[1.0, -1.0], [-1.0, 1.0]] {
            let mut world = three::World::default();
            for side in order {
                let kind = if side > 0.0 {
                    crate::Kind::Kinematic
                } else {
                    crate::Kind::Dynamic
                };
                world
                    .add(three::Body::new(toward_the_eye * side, 1.0).with_kind(kind))
                    .unwrap();
            }
            let (width, pixels) = decoded(&world);
            let at = |right: usize, down: usize| {
                pixels[(pixels.len() / width / 2 + down - 150) * width + width / 2 + right - 150]
            };
            let [red, _, blue] = at(150, 150);
            assert!(
                red > 140 && red.abs_diff(blue) < 15,
                "the white one is in front"
            );
            assert!(brightness(at(0, 0)) > brightness(at(300, 300)) + 150);
        }
    }

    #[test]
    fn a_slanted_plane_leaves_the_view_on_the_bodies() {
        let mut world = three::World::default();
        world.add(three::Body::new([0.0, 2.0, 0.0], 1.0)).unwrap();
        let alone = Camera::facing(&world).seen_size();
        world
            .add_shape(three::Shape::plane([0.0; 3], [0.6, 0.8, 0.0]))
            .unwrap();
        assert_eq!(Camera::facing(&world).seen_size(), alone);
    }

    #[test]
    fn empty_and_enormous_worlds_are_drawn() {
        let mut world = World::default();
        assert_eq!(decoded(&world).0, 400);
        world.add_shape(Shape::floor(-3e38)).unwrap();
        world.add(Body::new([3e38, 3e38], 1.0)).unwrap();
        world.add(Body::new([-3e38, 0.0], 1e15)).unwrap();
        assert_eq!(decoded(&world).0, 1600);

        let mut world = three::World::default();
        world.add_shape(three::Shape::floor(-3e38)).unwrap();
        assert_eq!(decoded(&world).0, 400);
        let corners = [[3e38; 3], [-3e38, 0.0, 0.0], [0.0; 3]];
        world
            .add_shape(three::Shape::mesh(corners, [[0, 1, 2], [2, 2, 2]]))
            .unwrap();
        world.add(three::Body::new([0.0; 3], 1e9)).unwrap();
        // The ground is in view however far down it is, so the picture is all height.
        assert_eq!(decoded(&world).0, 400);
    }
}
