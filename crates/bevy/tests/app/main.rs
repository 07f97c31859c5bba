//! The plugin in a real `App`.

mod actions;
mod assets;
mod budget;
mod halts;
mod preludes;
mod rig;
mod saves;
mod time;
