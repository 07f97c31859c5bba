//! Any text is a script, an expression or a printable error: never a panic or a hang.

#![no_main]

use gumption_script::{Expression, Inputs, Mistakes, Program, check};

libfuzzer_sys::fuzz_target!(|source: &str| {
    let mut inputs = Inputs::<f32>::default();
    inputs.add("x", |x| *x);

    let mut mistakes = Mistakes::default();
    let script = check::script(source, &mut mistakes);
    let roots: Vec<_> = script.options.iter().flat_map(check::Choice::values).collect();
    let (program, slots) = Program::link(&script.graph, roots.clone(), &inputs, &mut mistakes);
    match mistakes.finish(source) {
        Ok(()) => program.run::<4, _>(&0.25, |frame| {
            roots.iter().for_each(|&root| _ = frame.get(slots.of(root)));
        }),
        Err(error) => assert!(error.to_string().starts_with("error")),
    }

    match Expression::parse_with(source, &inputs) {
        Ok(expression) => {
            let printed = Expression::parse_with(&expression.to_string(), &inputs).unwrap();
            assert_eq!(expression.value(&0.25).to_bits(), printed.value(&0.25).to_bits());
        }
        Err(error) => assert!(error.to_string().starts_with("error")),
    }
});
