//! Tying bodies together.

use super::World;
use crate::engine::dimension::Dimension;
use crate::engine::model::{Error, Link, LinkId};
use crate::engine::store::LinkLoad;

impl<S: Dimension> World<S> {
    /// Adds a link. Its bodies wake in the next step.
    ///
    /// # Errors
    /// If a body's handle is stale, both ends are one body, or a number is out of range.
    pub fn add_link(&mut self, link: Link<S>) -> Result<LinkId, Error> {
        let state = &mut self.engine.state;
        state.check_link(&link)?;
        let id = LinkId(state.links.handles.insert(state.links.links.len()));
        state.links.insert(id, link, LinkLoad::default());
        link.bodies().for_each(|body| state.disturb(body));
        Ok(id)
    }

    /// Replaces all of a link but its handle, as when a winch changes its length.
    ///
    /// # Errors
    /// If the handle is stale, or as for [`add_link`](Self::add_link).
    pub fn set_link(&mut self, id: LinkId, link: Link<S>) -> Result<(), Error> {
        let (old, state) = (self.link(id)?, &mut self.engine.state);
        state.check_link(&link)?;
        if link != old {
            state.links.replace(state.links.slot(id)?, link);
            old.bodies()
                .chain(link.bodies())
                .for_each(|body| state.disturb(body));
        }
        Ok(())
    }

    /// Removes a link and returns it. Its bodies wake in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_link(&mut self, id: LinkId) -> Result<Link<S>, Error> {
        let state = &mut self.engine.state;
        let link = state.links.remove(state.links.slot(id)?);
        link.bodies().for_each(|body| state.disturb(body));
        Ok(link)
    }

    /// A copy of a link.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn link(&self, id: LinkId) -> Result<Link<S>, Error> {
        let links = &self.engine.state.links;
        Ok(links.links[links.slot(id)?].1)
    }

    /// A link's mean force in the latest step that it was awake for. It is positive for a pull.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn link_force(&self, id: LinkId) -> Result<f32, Error> {
        let links = &self.engine.state.links;
        Ok(links.loads[links.slot(id)?].force)
    }

    /// Every link, in the order of their handles.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, Link<S>)> {
        let links = &self.engine.state.links;
        links.handles.slots().map(|slot| links.links[slot])
    }

    /// The links that broke in the latest step, in the order of their handles, which are now stale.
    pub fn broken_links(&self) -> &[(LinkId, Link<S>)] {
        &self.engine.broken
    }
}
