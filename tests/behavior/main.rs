//! Behaviours, contexts, and actions that finish by themselves.

mod actions;
mod contexts;
mod derive;
mod tickets;
