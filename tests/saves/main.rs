//! Saves and rollback.

mod damage;
mod damaged;
mod envelope;
mod game;
mod patches;
mod replay;
