//! `Debug` for nodes that may hold a closure, which has none.

/// Shows the listed fields, and asks `Debug` only of the parameters marked with it.
macro_rules! debug_fields {
    ($node:ident<$($param:ident $(: $bound:ident)?),*> { $($field:ident),* } $(where $($extra:tt)*)?) => {
        impl<$($param $(: core::fmt::$bound)?),*> core::fmt::Debug for $node<$($param),*>
        $(where $($extra)*)?
        {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($node))
                    $(.field(stringify!($field), &self.$field))*
                    .finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use debug_fields;
