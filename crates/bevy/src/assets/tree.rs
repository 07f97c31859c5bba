//! Behaviour tree files.

use std::fmt::Debug;

use bevy_app::{App, Plugin};
use gumption::bt::{HasTree, Host, Tree};
use serde::de::DeserializeOwned;

use super::Followed;
use super::loader::Loader;
use crate::{Cx, Species};

/// Loads trees in RON or JSON for the species `S` under this host. Add it after Bevy's
/// `AssetPlugin`.
#[derive(Debug)]
pub struct TreePlugin<S, L>(pub Host<S, L>);

impl<S: Species, L: DeserializeOwned + Clone + Debug + Send + Sync + 'static> Plugin
    for TreePlugin<S, L>
{
    fn build(&self, app: &mut App) {
        let host = self.0.clone();
        Loader::new(&["tree.ron", "tree.json"], move |text| host.load(text)).install::<S>(app);
    }
}

impl<S, L> HasTree<L> for Cx<'_, S>
where
    S: Species<Params = Followed<'static, 'static, Tree<S, L>>>,
    L: Send + Sync + 'static,
{
    #[inline]
    fn tree(&self) -> &Tree<S, L> {
        self.params
    }
}
