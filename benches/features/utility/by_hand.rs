//! The scoring rules as a game would write them for itself, with no care for NaN.

pub struct Best {
    pub choice: usize,
    score: f32,
}

impl Best {
    pub const NONE: Self = Self { choice: 0, score: f32::NEG_INFINITY };

    #[inline]
    pub fn offer(&mut self, choice: usize, score: f32) {
        if score > self.score {
            *self = Self { choice, score };
        }
    }
}

#[inline]
pub fn sum<const N: usize>(scores: [f32; N]) -> f32 {
    scores.iter().sum()
}

#[inline]
pub fn all_or_nothing<const N: usize>(scores: [f32; N]) -> f32 {
    if scores.iter().all(|&score| score >= 0.1) { sum(scores) } else { 0.0 }
}

#[inline]
pub fn mean<const N: usize>(scores: [f32; N]) -> f32 {
    sum(scores) / N as f32
}

#[inline]
pub fn max<const N: usize>(scores: [f32; N]) -> f32 {
    scores.iter().fold(scores[0], |top, &score| if score > top { score } else { top })
}

#[inline]
pub fn product<const N: usize>(scores: [f32; N]) -> f32 {
    let lift = 1.0 - 1.0 / N as f32;
    scores.iter().map(|score| score.clamp(0.0, 1.0)).map(|s| s + (1.0 - s) * lift * s).product()
}
