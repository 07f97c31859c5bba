//! Designers' files as assets. A brain reads its file anew each tick, so it follows every reload.

mod loader;
mod script;
mod tree;

use std::fmt;

use bevy_asset::{Asset, Assets, Handle, UntypedAssetId, VisitAssetDependencies};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
pub use script::ScriptPlugin;
pub use tree::TreePlugin;

use crate::Params;

/// The asset that holds a loaded script or tree.
#[derive(Debug)]
pub struct AiFile<T>(pub T);

impl<T: Send + Sync + 'static> Asset for AiFile<T> {}

impl<T> VisitAssetDependencies for AiFile<T> {
    fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
}

/// The file that an agent thinks with. Replacing or removing it halts the agent.
#[derive(Component, Debug)]
#[component(immutable)]
pub struct Follows<T: Send + Sync + 'static>(pub Handle<AiFile<T>>);

impl<T: Send + Sync> Clone for Follows<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// The [`Params`] that give each agent the file that it [`Follows`]. Until that has loaded, the
/// agent does not think.
#[derive(SystemParam)]
pub struct Followed<'w, 's, T: Send + Sync + 'static> {
    handles: Query<'w, 's, &'static Follows<T>, Allow<Disabled>>,
    #[system_param(validation_message = "add the `ScriptPlugin` or `TreePlugin` of this species")]
    files: Res<'w, Assets<AiFile<T>>>,
}

impl<T: Send + Sync> Params for Followed<'static, 'static, T> {
    type View<'a> = &'a T;

    #[inline]
    fn view<'a>(item: &'a Followed<'_, '_, T>, entity: Entity) -> Option<&'a T> {
        Some(&item.files.get(&item.handles.get(entity).ok()?.0)?.0)
    }
}

impl<T: Send + Sync> fmt::Debug for Followed<'_, '_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Followed").finish_non_exhaustive()
    }
}
