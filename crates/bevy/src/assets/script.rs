//! Utility scripts.

use bevy_app::{App, Plugin};
use gumption::utility::{HasScript, Host, Script};

use super::Followed;
use super::loader::Loader;
use crate::{Cx, Species};

/// Loads `.uai` scripts for the species `S` under this host. Add it after Bevy's `AssetPlugin`.
#[derive(Debug)]
pub struct ScriptPlugin<S, A>(pub Host<S, A>);

impl<S: Species, A: Clone + Send + Sync + 'static> Plugin for ScriptPlugin<S, A> {
    fn build(&self, app: &mut App) {
        let host = self.0.clone();
        Loader::new(&["uai"], move |text| host.load(text)).install::<S>(app);
    }
}

impl<S, A> HasScript<A> for Cx<'_, S>
where
    S: Species<Params = Followed<'static, 'static, Script<S, A>>>,
    A: Clone + Send + Sync + 'static,
{
    #[inline]
    fn script(&self) -> &Script<S, A> {
        self.params
    }
}
