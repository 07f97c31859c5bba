//! What a domain is made of: the traits that the derives implement.

mod expansion;
mod include;
mod info;
mod operator;
mod outline;
mod task;
pub mod typed;

pub(crate) use expansion::Reason;
pub use expansion::{Flow, List, OnlyWay, Sink, Stop, Ways};
pub use include::{Includes, IntoSubtask, Lift};
pub use info::{MethodInfo, OperatorInfo, TaskInfo};
pub use operator::{Cost, Operator};
pub use outline::outline;
pub(crate) use task::shared_if_large;
pub use task::{State, Subtask, Task};
