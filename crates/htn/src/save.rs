use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Operator, Task};

/// A task whose plans and runners can be saved: serde handles it, its operators and its state.
///
/// Every such task implements it.
pub trait SaveTask:
    Task<Operator: Operator<State: Serialize + DeserializeOwned> + Serialize + DeserializeOwned>
    + Serialize
    + DeserializeOwned
{
}

impl<T> SaveTask for T where
    T: Task<Operator: Operator<State: Serialize + DeserializeOwned> + Serialize + DeserializeOwned>
        + Serialize
        + DeserializeOwned
{
}
