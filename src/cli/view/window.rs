//! The window itself: pixels go in, and keys and the mouse come out.

use std::collections::HashSet;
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
    events: Receiver<KeyEvent>,
    held: HeldKeys,
    has_focus: bool,
}

/// A key that went down, or that the system repeats while it is held.
pub(super) struct Press {
    pub(super) key: Key,
    pub(super) is_repeat: bool,
}

struct KeyEvent {
    key: Key,
    down: bool,
}

/// Queues key events, since polling would miss a press that begins and ends within a slow frame.
struct KeyQueue(Sender<KeyEvent>);

impl InputCallback for KeyQueue {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        // The receiver goes only with the window.
        let _ = self.0.send(KeyEvent { key, down });
    }
}

#[derive(Default)]
struct HeldKeys(HashSet<Key>);

impl HeldKeys {
    /// The system repeats a key by reporting it down again, with no release between.
    fn update(&mut self, KeyEvent { key, down }: KeyEvent) -> Option<Press> {
        let is_repeat = self.0.remove(&key);
        self.0.extend(down.then_some(key));
        down.then_some(Press { key, is_repeat })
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
        let (sender, events) = channel();
        window.set_input_callback(Box::new(KeyQueue(sender)));
        window.set_target_fps(FRAMES_PER_SECOND);
        Ok(Self {
            window,
            events,
            held: HeldKeys::default(),
            has_focus: false,
        })
    }

    pub(super) fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub(super) fn size(&self) -> [usize; 2] {
        <[usize; 2]>::from(self.window.get_size()).map(|side| side.max(1))
    }

    pub(super) fn presses(&mut self) -> Vec<Press> {
        let events = self.events.try_iter();
        let presses = events.filter_map(|event| self.held.update(event)).collect();
        // A key's release goes to whichever window has the focus by then.
        if std::mem::replace(&mut self.has_focus, self.window.is_active()) && !self.has_focus {
            self.held = HeldKeys::default();
        }
        presses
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_key_is_a_repeat_until_it_is_released() {
        let mut held = HeldKeys::default();
        let mut is_repeat = |key, down| Some(held.update(KeyEvent { key, down })?.is_repeat);
        assert_eq!(is_repeat(Key::Space, true), Some(false));
        assert_eq!(is_repeat(Key::T, true), Some(false));
        assert_eq!(is_repeat(Key::Space, true), Some(true));
        assert_eq!(is_repeat(Key::Space, false), None);
        assert_eq!(is_repeat(Key::Space, true), Some(false));
    }
}
