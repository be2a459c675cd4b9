//! A software rasteriser for worlds, shared by pictures and the window.

pub(crate) mod camera;
pub(crate) mod canvas;
pub(crate) mod world;

use std::io;

use crate::World;
use crate::geometry::Euclidean;
use camera::{Camera, extent};
use canvas::Canvas;

/// A picture takes the world's proportions, with sides in this range of pixels.
const SIDES: [f64; 2] = [400.0, 1600.0];

/// The whole world as a PNG file.
pub(crate) fn png(world: &World) -> io::Result<Vec<u8>> {
    let region = extent(world);
    let size = region.max.precise() - region.min.precise();
    let sides = size
        .0
        .map(|side| (SIDES[1] * side / size.max_norm()).max(SIDES[0]).round());
    let mut canvas = Canvas::new(sides.map(|side| side as usize));
    world::draw_world(&mut canvas, Camera::fit(region, [0.0, 0.0], sides), world);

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
    use crate::{Body, Shape};

    /// The width, and the red, green and blue of each pixel.
    fn decoded(world: &World) -> (usize, Vec<[u8; 3]>) {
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
    fn empty_and_enormous_worlds_are_drawn() {
        let mut world = World::default();
        assert_eq!(decoded(&world).0, 400);
        world.add_shape(Shape::floor(-3e38)).unwrap();
        world.add(Body::new([3e38, 3e38], 1.0)).unwrap();
        world.add(Body::new([-3e38, 0.0], 1e15)).unwrap();
        assert_eq!(decoded(&world).0, 1600);
    }
}
