//! Reads any kind of designer's file.

use std::any::type_name;

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{AssetApp, AssetLoader, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use gumption::script::Diagnostics;

use super::{AiFile, Follows};
use crate::Species;
use crate::lifecycle::halt;

type Parse<T> = dyn Fn(&str) -> Result<T, Diagnostics> + Send + Sync;

pub(super) struct Loader<T> {
    extensions: &'static [&'static str],
    parse: Box<Parse<T>>,
}

impl<T: Send + Sync + 'static> Loader<T> {
    pub(super) fn new(
        extensions: &'static [&'static str],
        parse: impl Fn(&str) -> Result<T, Diagnostics> + Send + Sync + 'static,
    ) -> Self {
        Self { extensions, parse: Box::new(parse) }
    }

    /// Lets agents of the species `S` follow such files.
    pub(super) fn install<S: Species>(self, app: &mut App) {
        app.init_asset::<AiFile<T>>()
            .register_asset_loader(self)
            .add_observer(halt::<S, Follows<T>>);
    }
}

impl<T: Send + Sync + 'static> AssetLoader for Loader<T> {
    type Asset = AiFile<T>;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        file: &mut LoadContext<'_>,
    ) -> Result<AiFile<T>> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let parsed = (self.parse)(&encoding_rs::UTF_8.decode(&bytes).0);
        Ok(AiFile(parsed.map_err(|mistakes| mistakes.in_file(file.path()))?))
    }

    fn extensions(&self) -> &[&str] {
        self.extensions
    }
}

// The derive would ask every state and action to be a `TypePath` too.
macro_rules! type_path {
    ($($name:ident),*) => {$(
        impl<T: 'static> TypePath for $name<T> {
            fn type_path() -> &'static str {
                type_name::<Self>()
            }

            fn short_type_path() -> &'static str {
                type_name::<Self>()
            }
        }
    )*};
}

type_path!(AiFile, Loader);
