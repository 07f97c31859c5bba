//! Prints what `wasm.mjs` must print too: each frame's decision, and a hash of each save.

mod game;

fn main() {
    for seed in 0..20 {
        let mut game = game::Game::new(seed);
        for _ in 0..10 {
            let decisions: String = (0..60).map(|_| game.frame().to_string()).collect();
            println!("{decisions} {}", game.reload());
        }
    }
}
