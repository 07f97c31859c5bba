//! One reasoner of any size, as a script and as Rust.

pub const INPUTS: [&str; 7] = ["health", "ammo", "distance", "threat", "fatigue", "hunger", "fear"];

/// An option's consideration, which is spelt with parentheses for a script.
pub fn consideration(option: usize) -> &'static str {
    ["SumOfChildren", "AllOrNothing(threshold: 0.1)", "TakeAvg", "MaxOf", "Product"][option % 5]
}

/// An option's two to five appraisals, with `owner` before each input.
pub fn appraisals(option: usize, owner: &str) -> Vec<String> {
    let appraisal = |place: usize| {
        let salt = option * 5 + place;
        let [x, y] = [salt % 7, salt / 7 % 7].map(|input| format!("{owner}{}", INPUTS[input]));
        let weight = (salt * 7919 % 997 + 1) as f32 / 1024.0;
        match salt % 3 {
            0 => format!("{x} * {weight:?}"),
            1 => format!("(1.0 - {x}) * {y} + {weight:?}"),
            _ => format!("({x} + {y}) * {weight:?}"),
        }
    };
    (0..2 + option % 4).map(appraisal).collect()
}

pub fn script(options: usize) -> String {
    let option = |option| {
        let (consideration, appraisals) =
            (consideration(option), appraisals(option, "").join("\n    "));
        format!("= Option{option} : {consideration}\n    {appraisals}\n    -> act{option}\n")
    };
    format!("+\n{}", (0..options).map(option).collect::<String>())
}
