//! The window itself: pixels go in, and keys and the mouse come out.

use std::sync::mpsc::{Receiver, Sender, channel};

use minifb::{InputCallback, Key, MouseButton, MouseMode, ScaleMode, WindowOptions};

use crate::cli::outcome::{Failure, Outcome};
use crate::draw::canvas::{Canvas, Pixel};

const SIZE: [usize; 2] = [1280, 720];
const FRAMES_PER_SECOND: usize = 60;

#[derive(Clone, Copy, Default)]
pub(super) struct Mouse {
    pub(super) position: Pixel,
    pub(super) left: bool,
    pub(super) middle: bool,
    pub(super) right: bool,
    /// Ticks since the last frame, positive away from the user. On X11 a notch is two.
    pub(super) wheel: f64,
}

pub(super) struct Window {
    window: minifb::Window,
    presses: Receiver<Key>,
}

/// Queues key presses, since polling would miss one that begins and ends within a slow frame.
struct KeyQueue(Sender<Key>);

impl InputCallback for KeyQueue {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        if down {
            // The receiver goes only with the window.
            let _ = self.0.send(key);
        }
    }
}

impl Window {
    pub(super) fn open(title: &str) -> Outcome<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window =
            minifb::Window::new(title, SIZE[0], SIZE[1], options).map_err(|error| {
                Failure::input(format!(
                    "there is no display to open a window on ({error}); \
                 `marbles run INPUT --picture FILE.png` draws the scene without one"
                ))
            })?;
        let (sender, presses) = channel();
        window.set_input_callback(Box::new(KeyQueue(sender)));
        window.set_target_fps(FRAMES_PER_SECOND);
        Ok(Self { window, presses })
    }

    pub(super) fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub(super) fn size(&self) -> [usize; 2] {
        <[usize; 2]>::from(self.window.get_size()).map(|side| side.max(1))
    }

    pub(super) fn presses(&self) -> impl Iterator<Item = Key> {
        self.presses.try_iter()
    }

    pub(super) fn mouse(&self) -> Mouse {
        let (x, y) = self
            .window
            .get_mouse_pos(MouseMode::Pass)
            .unwrap_or_default();
        let [left, middle, right] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right]
            .map(|button| self.window.get_mouse_down(button));
        // Platforms scale the wheel differently, so a frame counts for a few ticks at most.
        let wheel = self
            .window
            .get_scroll_wheel()
            .map_or(0.0, |(_, up)| up.clamp(-8.0, 8.0));
        Mouse {
            position: [x.into(), y.into()],
            left,
            middle,
            right,
            wheel: wheel.into(),
        }
    }

    /// Shows a frame, waits for the next to be due, and takes in the input.
    pub(super) fn present(&mut self, canvas: &Canvas) -> Outcome {
        let [width, height] = canvas.size();
        Ok(self
            .window
            .update_with_buffer(canvas.pixels(), width, height)?)
    }
}
