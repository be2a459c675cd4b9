//! How the step is cut into slices and windows, by the impacts that it is expected to hold.

use super::resolver::Slice;
use super::windows::Window;
use crate::engine::space::Space;
use crate::engine::step::contacts::Contacts;
use crate::engine::step::scheduler::BLOCK;
use crate::engine::step::tuning::{IMPACTS_A_SLICE, RELISTING, SLICES, WINDOW_SLICES};
use crate::engine::store::Region;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) slices: u8,
    /// Whether deflected bodies are left to the next scan of the listed pairs. If not, each one
    /// searches, and impacts come in strict order of time.
    pub(super) rescans: bool,
    /// Whether bodies of different blocks can meet. One-way bodies never meet each other.
    pub(super) has_branches: bool,
    /// The slices in a window, if there are windows.
    window: Option<u8>,
}

impl Plan {
    pub(super) fn new<S: Space>(contacts: &Contacts<S>, bodies: usize, region: Region) -> Self {
        let (mut meeting, mut scattering) = (0, 0);
        for node in &contacts.nodes {
            (meeting, scattering) = (meeting + node.meeting, scattering + node.scattering);
        }
        let scale = bodies.max(BLOCK) as f32;
        let wanted = ((meeting as f32 / (IMPACTS_A_SLICE * scale)).ceil() as u8).clamp(1, SLICES);
        let windows = wanted.div_ceil(WINDOW_SLICES[S::LEN - 2]);
        let has_branches = region == Region::Dynamic && bodies > BLOCK;
        let rescans = has_branches || wanted > 1;
        let relists = rescans && scattering as f32 > RELISTING * scale;
        let window = relists.then_some(wanted.div_ceil(windows));
        Self {
            slices: window.map_or(wanted, |slices| slices * windows),
            rescans,
            has_branches,
            window,
        }
    }

    pub(super) fn has_windows(self) -> bool {
        self.window.is_some()
    }

    /// The window that begins with a slice, if one does. Slices count from 1.
    pub(super) fn window_from(self, number: u8) -> Option<Window> {
        let len = self
            .window
            .filter(|&len| (number - 1).is_multiple_of(len))?;
        Some(Window {
            start: self.end_of(number - 1),
            end: self.end_of(number - 1 + len),
        })
    }

    pub(super) fn slice(self, number: u8, rescans: bool) -> Slice {
        let window_end = (self.window).map(|len| self.end_of(number.next_multiple_of(len)));
        Slice::new(number, self.slices, rescans, window_end)
    }

    fn end_of(self, number: u8) -> f32 {
        f32::from(number) / f32::from(self.slices)
    }
}
