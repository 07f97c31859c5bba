//! System parameters that brains borrow.

use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryFilter, ReadOnlyQueryData};
use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem};

/// A read-only system parameter that agents can share as they think in parallel.
///
/// It is implemented for `()`, `Res`, `Option<Res>`, read-only queries, and tuples of these. Write
/// their lifetimes as `'static`. For a derived `SystemParam` it takes a few lines:
///
/// ```
/// use bevy_ecs::prelude::*;
/// use bevy_ecs::system::SystemParam;
/// use gumption_bevy::Params;
///
/// #[derive(SystemParam)]
/// struct Senses<'w, 's> { names: Query<'w, 's, &'static Name> }
///
/// impl Params for Senses<'static, 'static> {
///     type View<'a> = &'a Senses<'a, 'a>;
///
///     fn view<'a>(senses: &'a Senses<'_, '_>, _: Entity) -> Option<Self::View<'a>> {
///         Some(senses)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "agents cannot share `{Self}` as they think",
    note = "use `()`, `Res`, a read-only `Query` or a tuple of them; write through `Cx::commands`"
)]
pub trait Params: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static {
    /// What a brain sees of it. A single lifetime keeps [`Cx`](crate::Cx) easy to name.
    type View<'a>;

    /// What the agent `entity` sees. With `None` it does not think in this frame.
    fn view<'a>(item: &'a SystemParamItem<'_, '_, Self>, entity: Entity) -> Option<Self::View<'a>>;
}

impl<T: Resource> Params for Res<'static, T> {
    type View<'a> = &'a T;

    #[inline]
    fn view<'a>(item: &'a Res<'_, T>, _: Entity) -> Option<&'a T> {
        Some(item)
    }
}

impl<T: Resource> Params for Option<Res<'static, T>> {
    type View<'a> = Option<&'a T>;

    #[inline]
    fn view<'a>(item: &'a Option<Res<'_, T>>, _: Entity) -> Option<Option<&'a T>> {
        Some(item.as_deref())
    }
}

impl<D: ReadOnlyQueryData + 'static, F: QueryFilter + 'static> Params
    for Query<'static, 'static, D, F>
{
    type View<'a> = Query<'a, 'a, D, F>;

    #[inline]
    fn view<'a>(item: &'a Query<'_, '_, D, F>, _: Entity) -> Option<Self::View<'a>> {
        Some(*item)
    }
}

macro_rules! tuple {
    ($($param:ident $index:tt),*) => {
        impl<$($param: Params),*> Params for ($($param,)*) {
            type View<'a> = ($($param::View<'a>,)*);

            #[inline]
            fn view<'a>(
                _item: &'a SystemParamItem<'_, '_, Self>,
                _entity: Entity,
            ) -> Option<Self::View<'a>> {
                Some(($($param::view(&_item.$index, _entity)?,)*))
            }
        }
    };
}

tuple!();
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5);
