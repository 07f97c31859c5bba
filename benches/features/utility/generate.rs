//! Writes the reasoners that are too long to keep as source.

mod source;

use std::fs;
use std::path::Path;

use source::{appraisals, consideration, script};

pub fn write(out: &Path) {
    let code = [sized(20, out), sized(200, out), targeted(200)].concat();
    fs::write(out.join("reasoners.rs"), code).expect("the folder is writable");
}

fn each(options: usize, line: impl Fn(usize) -> String) -> String {
    (0..options).map(|option| line(option) + "\n").collect()
}

/// A module with the reasoner derived, compiled from its script, and written by hand.
fn sized(options: usize, out: &Path) -> String {
    let file = out.join(format!("{options}.uai"));
    fs::write(&file, script(options)).expect("the folder is writable");
    let actions = each(options, |option| format!("Act{option},"));
    let variants = each(options, |option| {
        let consideration = consideration(option).replace('(', "{").replace(')', "}");
        let appraisals = appraisals(option, "s.").join(", |s| ");
        format!("#[consider({consideration}, |s| {appraisals})] Act{option},")
    });
    let scores = each(options, |option| {
        let (rule, appraisals) = (option % 5, appraisals(option, "s.").join(", "));
        let rule = ["sum", "all_or_nothing", "mean", "max", "product"][rule];
        format!("best.offer({option}, {rule}([{appraisals}]));")
    });
    format!(
        "mod of_{options} {{
            use super::*;

            #[derive(Reasoner, Clone, Copy, Debug)]
            #[reasoner(state = Senses)]
            pub enum Derived {{ {variants} }}

            #[derive(Reasoner, Clone, Copy, Debug)]
            #[reasoner(state = Senses, script = {file:?})]
            pub enum Scripted {{ {actions} }}

            pub fn hand_written(s: &Senses) -> usize {{
                use by_hand::*;
                let mut best = Best::NONE;
                {scores}
                best.choice
            }}
        }}"
    )
}

/// A reasoner that scores each option for every foe.
fn targeted(options: usize) -> String {
    let variants = each(options, |option| {
        format!(
            "#[consider(
                SumOfChildren,
                each = |foes| (0..foes.len()).map(|foe| Act{option} {{ foe }}),
                |foes| 1.0 - foes[foe].distance * WEIGHTS[{option}][0],
                |foes| foes[foe].threat * WEIGHTS[{option}][1],
            )]
            Act{option} {{ foe: usize }},"
        )
    });
    let arms = each(options, |option| format!("Self::Act{option} {{ foe }} => ({option}, foe),"));
    format!(
        "#[derive(Reasoner, Clone, Copy, Debug)]
        #[reasoner(state = Vec<Foe>)]
        enum Targeted {{ {variants} }}

        impl Targeted {{
            fn parts(self) -> (usize, usize) {{ match self {{ {arms} }} }}
        }}"
    )
}
