//! The seeded inputs and the checksum that the workloads share.

use gumption::WorldState;

/// The SplitMix64 sequence.
pub fn random(mut seed: u64) -> impl Iterator<Item = u64> {
    std::iter::repeat_with(move || {
        seed = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (seed ^ (seed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    })
}

/// Adds one value to a checksum.
#[inline]
pub fn fold(checksum: u64, value: u64) -> u64 {
    checksum.wrapping_mul(31).wrapping_add(value)
}

#[derive(WorldState, Clone, Copy, Debug, Default)]
pub struct Guard {
    pub health: u8,
    pub ammo: u8,
    pub medkits: u8,
    pub enemy_visible: bool,
    pub enemy_near: bool,
    pub has_cover: bool,
    pub in_cover: bool,
    pub alarm: bool,
    pub noise: bool,
    pub tired: bool,
    pub at_post: bool,
    pub depot_open: bool,
}

pub fn guards(count: usize, seed: u64) -> Vec<Guard> {
    let guard = |r: u64| {
        let flag = |bit: u32| r >> bit & 1 == 1;
        Guard {
            health: (r % 101) as u8,
            ammo: (r >> 8 & 3) as u8,
            medkits: (r >> 10 & 1) as u8,
            enemy_visible: flag(11),
            enemy_near: flag(12),
            has_cover: flag(13),
            in_cover: flag(14),
            alarm: flag(15),
            noise: flag(16),
            tired: flag(17),
            at_post: flag(18),
            depot_open: flag(19),
        }
    };
    random(seed).take(count).map(guard).collect()
}
