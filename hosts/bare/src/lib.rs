//! A library without `std`. It needs only an allocator and a panic handler.

#![no_std]

extern crate alloc;

mod game;

use alloc::boxed::Box;

use game::Game;

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    #[cfg(target_arch = "wasm32")]
    core::arch::wasm32::unreachable();
    #[cfg(not(target_arch = "wasm32"))]
    loop {
        core::hint::spin_loop();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn game_create(seed: u32) -> Box<Game> {
    Box::new(Game::new(seed))
}

#[unsafe(no_mangle)]
pub extern "C" fn game_frame(game: &mut Game) -> u32 {
    game.frame()
}

#[unsafe(no_mangle)]
pub extern "C" fn game_reload(game: &mut Game) -> u32 {
    game.reload()
}

#[unsafe(no_mangle)]
pub extern "C" fn game_destroy(_: Box<Game>) {}
