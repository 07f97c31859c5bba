//! `#[derive(Operator)]` and `#[derive(Task)]`.

mod code;
pub(crate) mod operator;
pub(crate) mod task;
mod variant;
