//! The scoring rules, which derived, compiled and loaded reasoners all call.

pub(crate) mod appraisal;
pub(crate) mod consideration;
pub(crate) mod election;
pub(crate) mod luck;
pub(crate) mod pick;
