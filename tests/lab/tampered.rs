//! A correct strategy with a hook that can spoil its answers.

use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats, Strategy};
use marbles::lab::Contender;

struct Tampered<Hook> {
    calls: usize,
    hook: Hook,
}

/// `hook` gets the number of the call, the boxes, and the right pairs in order.
pub fn tampered<Hook>(name: &str, hook: Hook) -> Contender
where
    Hook: Fn(usize, BoxesRef<'_, 2>, &mut Pairs) + Clone + Send + Sync + 'static,
{
    Contender::new(name, move || Tampered {
        calls: 0,
        hook: hook.clone(),
    })
}

impl<Hook: Fn(usize, BoxesRef<'_, 2>, &mut Pairs) + Send + Sync> BroadPhase<2> for Tampered<Hook> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, 2>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let stats = Strategy::Sweep.build().find_pairs(boxes, pairs)?;
        pairs.sort();
        (self.hook)(self.calls, boxes, pairs);
        self.calls += 1;
        Ok(stats)
    }
}
