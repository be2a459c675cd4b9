//! Numbers bodies in the order of adding. Removing one closes the gap, in logarithmic time.

use std::borrow::Cow;

use marbles::BodyId;

/// A body's *place* counts those that were removed before it, and its *row* does not.
#[derive(Default)]
pub struct Numbering {
    /// By place.
    ids: Vec<Option<BodyId>>,
    /// By the index of a handle.
    places: Vec<usize>,
    /// A Fenwick tree, which counts the bodies before a place.
    counts: Vec<u32>,
    len: usize,
}

impl FromIterator<BodyId> for Numbering {
    fn from_iter<I: IntoIterator<Item = BodyId>>(ids: I) -> Self {
        let mut numbering = Self::default();
        ids.into_iter().for_each(|id| numbering.push(id));
        numbering
    }
}

/// How many places the entry of the tree that ends at `end` counts.
fn span(end: usize) -> usize {
    end & end.wrapping_neg()
}

impl Numbering {
    pub fn len(&self) -> usize {
        self.len
    }

    fn has_gaps(&self) -> bool {
        self.len < self.ids.len()
    }

    fn before(&self, mut place: usize) -> usize {
        let mut count = if self.has_gaps() { 0 } else { return place };
        while place > 0 {
            count += self.counts[place - 1] as usize;
            place -= span(place);
        }
        count
    }

    pub fn push(&mut self, id: BodyId) {
        let end = self.ids.len() + 1;
        self.counts
            .push((1 + self.len - self.before(end - span(end))) as u32);
        self.places.resize(self.places.len().max(id.index() + 1), 0);
        self.places[id.index()] = end - 1;
        self.ids.push(Some(id));
        self.len += 1;
    }

    pub fn remove(&mut self, id: BodyId) {
        let mut end = self.places[id.index()] + 1;
        self.ids[end - 1] = None;
        while let Some(count) = self.counts.get_mut(end - 1) {
            *count -= 1;
            end += span(end);
        }
        self.len -= 1;
        if 2 * self.len < self.ids.len() {
            *self = self.ids.iter().flatten().copied().collect();
        }
    }

    /// `None` for a body that has been removed.
    pub fn find(&self, id: BodyId) -> Option<usize> {
        let place = *self.places.get(id.index())?;
        (self.ids.get(place) == Some(&Some(id))).then(|| self.before(place))
    }

    pub fn row(&self, id: BodyId) -> usize {
        self.before(self.places[id.index()])
    }

    pub fn id(&self, row: usize) -> BodyId {
        let (mut place, mut left) = (0, row);
        for stride in (0..=self.ids.len().ilog2())
            .rev()
            .map(|bit| 1 << bit)
            .take_while(|_| self.has_gaps())
        {
            if let Some(&count) = self
                .counts
                .get(place + stride - 1)
                .filter(|&&count| count as usize <= left)
            {
                (place, left) = (place + stride, left - count as usize);
            }
        }
        self.ids[place + left].expect("every row has a body")
    }

    /// Every row, by the index of its handle.
    pub fn table(&self) -> Cow<'_, [usize]> {
        let mut rows = Cow::from(&self.places);
        for (row, id) in self
            .ids
            .iter()
            .flatten()
            .enumerate()
            .take_while(|_| self.has_gaps())
        {
            rows.to_mut()[id.index()] = row;
        }
        rows
    }
}
