// Plays the games of `src/native.rs` in the WebAssembly module that the argument names.
import { readFile } from "node:fs/promises";

// The module imports nothing: no clock, no random numbers, no system interface.
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const { game_create, game_frame, game_reload, game_destroy } = instance.exports;

for (let seed = 0; seed < 20; seed++) {
  const game = game_create(seed);
  for (let round = 0; round < 10; round++) {
    const decisions = Array.from({ length: 60 }, () => game_frame(game)).join("");
    console.log(`${decisions} ${game_reload(game) >>> 0}`);
  }
  game_destroy(game);
}
