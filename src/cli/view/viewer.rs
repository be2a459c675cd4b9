//! The window's loop, and what its keys do.

use std::time::{Duration, Instant};

use minifb::Key;

use super::hud::{self, Meter};
use super::mouse_tool::MouseTool;
use super::window::{Press, Window};
use crate::broad::{BroadPhase, Strategy};
use crate::cli::input::Loaded;
use crate::cli::outcome::{Outcome, warn};
use crate::cli::outputs::Taken;
use crate::cli::run::{Args, Run};
use crate::draw::Drawn;
use crate::draw::camera::Camera;
use crate::draw::canvas::Canvas;
use crate::draw::region::Region;
use crate::engine::with_world;
use crate::generic::{Settings, Snapshot, World};
use crate::{FixedStep, Solver};

/// Radians by which an arrow key turns a view of space.
const ORBIT_PER_PRESS: f64 = 0.1;

/// A frame takes no further step once it has stepped for this long. Slow steps then slow the
/// world down, and leave the window as responsive as they can.
const STEPPING_PER_FRAME: Duration = Duration::from_millis(8);

const STRATEGY_KEYS: [Key; 8] = [
    Key::Key1,
    Key::Key2,
    Key::Key3,
    Key::Key4,
    Key::Key5,
    Key::Key6,
    Key::Key7,
    Key::Key8,
];

struct Viewer<S: Drawn> {
    world: World<S>,
    start: Snapshot<S>,
    run: Run,
    /// The window closes when none are left.
    steps_left: usize,
    canvas: Canvas,
    camera: Camera,
    mouse_tool: MouseTool<S>,
    meter: Meter,
    paused: bool,
    shows_tiles: bool,
    shows_help: bool,
}

/// Shows the world until the window closes, then writes and prints what `run` would.
pub(super) fn show(args: &Args, paused: bool) -> Outcome {
    let taken = &mut Taken::default();
    let Loaded { world, dt } = args.world.load(taken)?;
    with_world!(world, world => show_world(args, *world, dt, paused, taken))
}

fn show_world<S: Drawn<BroadPhase = dyn BroadPhase<D>>, const D: usize>(
    args: &Args,
    mut world: World<S>,
    dt: f32,
    paused: bool,
    taken: &mut Taken,
) -> Outcome {
    let mut clock = FixedStep::new(dt)?.with_max_steps(u32::MAX);
    let run = args.stepping.start(
        &args.world.input,
        &mut world,
        dt,
        args.out.as_deref(),
        taken,
    )?;
    let mut window = Window::open(&format!("marbles: {}", args.world.input.display()))?;
    let canvas = Canvas::new(window.size());
    let camera = fit(Camera::facing(&world), &canvas);
    let mut viewer = Viewer {
        start: world.snapshot(),
        mouse_tool: MouseTool::new(&world, &camera),
        steps_left: args.stepping.steps.unwrap_or(usize::MAX),
        meter: Meter::new(),
        shows_tiles: false,
        shows_help: true,
        world,
        run,
        canvas,
        camera,
        paused,
    };
    let mut last_frame = Instant::now();
    while window.is_open() && viewer.steps_left > 0 {
        viewer.run.check_interrupt()?;
        viewer.resize(window.size());
        viewer.draw();
        window.present(&viewer.canvas)?;
        for press in window.presses() {
            viewer.press(press)?;
        }
        if let Err(error) = viewer.mouse_tool.follow(
            window.mouse(),
            &mut viewer.camera,
            &mut viewer.world,
            viewer.paused,
        ) {
            warn(error);
        }
        let frame_time = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        if !viewer.paused {
            viewer.advance(clock.advance(frame_time))?;
        }
    }
    args.stepping.print(viewer.run.finish(&viewer.world)?)
}

fn fit(camera: Camera, canvas: &Canvas) -> Camera {
    let [width, height] = canvas.size().map(|side| side as f64);
    camera.fit([0.0, hud::TOP as f64], [width, height - hud::BOTTOM as f64])
}

impl<S: Drawn<BroadPhase = dyn BroadPhase<D>>, const D: usize> Viewer<S> {
    fn press(&mut self, Press { key, is_repeat }: Press) -> Outcome {
        let world = &mut self.world;
        match key {
            Key::N => {
                self.paused = true;
                self.advance(1)?;
            }
            Key::Left | Key::Right | Key::Up | Key::Down if D == 3 => {
                let turn = |less: Key, more: Key| {
                    ORBIT_PER_PRESS * (f64::from(key == more) - f64::from(key == less))
                };
                self.camera
                    .orbit([turn(Key::Left, Key::Right), turn(Key::Up, Key::Down)]);
            }
            // Those go on while they are held. Every other key acts once.
            _ if is_repeat => {}
            Key::Space => self.paused = !self.paused,
            Key::B => {
                let current = Strategy::ALL
                    .iter()
                    .position(|&strategy| Some(strategy) == world.strategy());
                world.set_strategy(
                    Strategy::ALL[current.map_or(0, |index| index + 1) % Strategy::ALL.len()],
                );
            }
            Key::S => {
                let solver = if world.settings().solver == Solver::Substep {
                    Solver::SinglePass
                } else {
                    Solver::Substep
                };
                world.set_settings(Settings {
                    solver,
                    ..*world.settings()
                })?;
            }
            Key::R => {
                let settings = *world.settings();
                world.restore(&self.start);
                world.set_settings(settings)?;
                self.mouse_tool = MouseTool::new(world, &self.camera);
            }
            Key::F => self.camera = fit(self.camera.on(Region::around(world)), &self.canvas),
            Key::T => self.shows_tiles = !self.shows_tiles,
            Key::H => self.shows_help = !self.shows_help,
            Key::Q | Key::Escape => self.steps_left = 0,
            _ => {
                if let Some((_, &strategy)) = STRATEGY_KEYS
                    .iter()
                    .zip(Strategy::ALL)
                    .find(|(digit, _)| **digit == key)
                {
                    world.set_strategy(strategy);
                }
            }
        }
        Ok(())
    }

    fn advance(&mut self, steps: u32) -> Outcome {
        let start = Instant::now();
        for _ in 0..self.steps_left.min(steps as usize) {
            self.mouse_tool.pull(&mut self.world, self.run.dt)?;
            self.meter.count_step(&self.run.step(&mut self.world)?);
            self.steps_left -= 1;
            if start.elapsed() >= STEPPING_PER_FRAME {
                break;
            }
        }
        Ok(())
    }

    /// Keeps the middle of the picture in the middle.
    fn resize(&mut self, size: [usize; 2]) {
        let old = self.canvas.size();
        if size != old {
            self.camera
                .pan([0, 1].map(|axis| (size[axis] as f64 - old[axis] as f64) / 2.0));
            self.canvas = Canvas::new(size);
        }
    }

    fn draw(&mut self) {
        let (canvas, world) = (&mut self.canvas, &self.world);
        S::DRAW(canvas, &self.camera, world);
        if self.shows_tiles {
            hud::draw_tiles(canvas, &self.camera, world);
        }
        if self.shows_help {
            hud::draw_help(canvas, D);
        }
        self.meter.count_frame();
        hud::draw_figures(canvas, world, &self.meter, self.paused);
    }
}
