//! One pass over a node's listed pairs: bounces that are independent go in lanes, the rest to the queue.

use bumpalo::Bump;

use super::Resolver;
use crate::engine::space::Space;
use crate::engine::step::impacts::find::{predict, scan};
use crate::engine::step::impacts::respond::bounces::{self, Bounced, Meeting};
use crate::engine::step::solver_set::{Other, Support};
use crate::engine::step::tuning::IMPACTS;
use crate::engine::store::Column;
use crate::simd::{MAX_WIDTH, dispatch, ones};

impl<S: Space> Resolver<'_, '_, S> {
    /// Resolves or queues the impacts among `pairs` that come within the round.
    pub(crate) fn scan_pairs(&mut self, pairs: &[Vec<u32>; 2]) {
        for added in &mut self.impacts.added {
            added.resize(added.len().next_multiple_of(MAX_WIDTH), 0);
        }
        if pairs[0].is_empty() && self.impacts.added[0].is_empty() {
            return;
        }
        let context = self.context;
        let arena = &*context.arena();
        let mut meetings = self.meetings(pairs, arena);
        if self.round.rescans {
            meetings = self.bounce_independent(meetings, arena);
        }
        for [a, b] in meetings.iter().map(|meeting| meeting.rows()) {
            if let Some(event) = predict::with_body(a, b, self.rows, context) {
                self.impacts.queue.push(event, self.rows);
            }
        }
    }

    /// Sorting makes their order independent of the broad phase.
    fn meetings<'a>(&self, pairs: &[Vec<u32>; 2], arena: &'a Bump) -> &'a mut [Meeting] {
        let (rows, parameters) = (&self.rows.bodies, self.context.parameters);
        let lists = [pairs, &self.impacts.added];
        let room = lists[0][0].len() + lists[1][0].len();
        let [a, b] = [(); 2].map(|()| arena.alloc_slice_fill_copy(room, 0));
        let meetings = dispatch!(parameters.simd, |lanes| {
            let mut len = 0;
            for pairs in lists {
                len = scan::converging(lanes, pairs, rows, self.round.end, [a, b], len);
            }
            for rows in [&mut *a, &mut *b] {
                rows[len..len.next_multiple_of(MAX_WIDTH)].fill(0);
            }
            let meetings = arena.alloc_slice_fill_default(len + 1);
            let len = bounces::time(lanes, [a, b], len, rows, parameters, meetings);
            &mut meetings[..len]
        });
        meetings.sort_unstable();
        // Searches can add a pair that is listed already.
        let mut len = meetings.len().min(1);
        for index in 1..meetings.len() {
            meetings[len] = meetings[index];
            len += usize::from(meetings[len] != meetings[len - 1]);
        }
        &mut meetings[..len]
    }

    /// Resolves the bounces that are the first meeting of both their bodies. Returns the others.
    fn bounce_independent<'a>(
        &mut self,
        meetings: &'a mut [Meeting],
        arena: &'a Bump,
    ) -> &'a mut [Meeting] {
        let chosen: &mut [Meeting] = arena.alloc_slice_fill_default(meetings.len());
        let (len, mut left) = self.choose(meetings, chosen);
        let parameters = self.context.parameters;
        for chosen in chosen[..len].chunks(MAX_WIDTH) {
            let last = chosen[chosen.len() - 1].rows();
            let [mut a, mut b] = last.map(|row| [row; MAX_WIDTH]);
            for (lane, meeting) in chosen.iter().enumerate() {
                [a[lane], b[lane]] = meeting.rows();
            }
            let rows = &mut self.rows.bodies;
            let bounced = dispatch!(parameters.simd, |lanes| bounces::bounce(
                lanes,
                [&a, &b],
                chosen.len(),
                self.round.end,
                rows,
                parameters
            ));
            for lane in ones(bounced.lanes) {
                self.record_bounce([a[lane], b[lane]], &bounced, lane);
            }
            for lane in ones(bounced.lanes) {
                self.follow(a[lane]);
                self.follow(b[lane]);
            }
            for lane in ones(!bounced.lanes & ((1 << chosen.len()) - 1)) {
                meetings[left] = chosen[lane];
                left += 1;
            }
        }
        &mut meetings[..left]
    }

    /// Moves the meetings that lanes can take to `chosen`, and closes up the rest. Returns the two counts.
    fn choose(&mut self, meetings: &mut [Meeting], chosen: &mut [Meeting]) -> (usize, usize) {
        let (mut len, mut left) = (0, 0);
        for index in 0..meetings.len() {
            let meeting = meetings[index];
            let [a, b] = meeting.rows().map(|row| row as usize);
            let is_jammed = self.rows.bodies.is_jammed(a) & self.rows.bodies.is_jammed(b);
            let fixed = &self.context.columns.fixed_rotation;
            let both_turn = !fixed.is_used()
                || !(fixed.at(self.rows.bodies.slot(a)) | fixed.at(self.rows.bodies.slot(b)));
            let supports = &self.rows.bodies.supports;
            let is_free = (supports[a] == Support::Free) & (supports[b] == Support::Free);
            let mut claim = |row: usize| {
                let state = &mut self.rows.states[row];
                let is_claimed = std::mem::replace(&mut state.is_claimed, true);
                !(is_claimed | state.is_queued | state.obstructed | state.is_carried)
                    & (state.with_bodies < IMPACTS)
            };
            let is_plain =
                claim(a) & claim(b) & !is_jammed & both_turn & is_free & self.may_impact(a as u32);
            (chosen[len], meetings[left]) = (meeting, meeting);
            len += usize::from(is_plain);
            left += usize::from(!is_plain);
        }
        for meeting in chosen[..len].iter().chain(&meetings[..left]) {
            for row in meeting.rows() {
                self.rows.states[row as usize].is_claimed = false;
            }
        }
        (len, left)
    }

    #[inline]
    fn record_bounce(&mut self, [a, b]: [u32; 2], bounced: &Bounced<S>, lane: usize) {
        self.rows.states[a as usize].change_path();
        self.rows.states[b as usize].change_path();
        self.rows.count_impact(a as usize, b as usize);
        self.spend_impact(a);
        self.impacts.count += 1;
        if self.context.parameters.events {
            let (ball, normal) = (
                self.rows.bodies.balls[a as usize].get(),
                bounced.normal(lane),
            );
            let point = ball.center - normal * ball.radius;
            let time = self.rows.bodies.paths[a as usize].get().start;
            let measures = [bounced.impulse[lane], bounced.speed[lane], time];
            self.report(a, Other::Row(b), [point, normal], measures, true);
        }
    }
}
