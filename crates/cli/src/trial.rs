//! `gumption pick` and `gumption explain`: one decision, on inputs from the command line.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gumption::Rng;
use gumption::utility::{Host, Script};
use gumption_script::check::{self, Action, Node};
use gumption_script::{Mistakes, nearest};

use crate::file;

#[derive(clap::Args)]
pub(crate) struct Trial {
    /// The script
    script: PathBuf,
    /// Each input, as in `fatigue=3.5` or `is_hungry=true`
    #[arg(value_name = "NAME=VALUE", value_parser = input)]
    inputs: Vec<(String, f32)>,
    /// Where the script's random numbers start
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn input(text: &str) -> Result<(String, f32)> {
    let (name, value) = text.split_once('=').context("write it as NAME=VALUE")?;
    let value = value.trim().to_lowercase();
    let number = value.parse::<bool>().map(f32::from).or_else(|_| value.parse::<f32>());
    let number =
        number.ok().context("the value must be `true`, `false` or a number such as 0.5")?;
    Ok((name.trim().into(), number))
}

impl Trial {
    pub(crate) fn pick(&self) -> Result<()> {
        match self.load()?.select(&(), &mut Rng::new(self.seed)) {
            None => eprintln!("no option wins"),
            Some(action) if action.is_empty() => eprintln!("the option that wins has no action"),
            Some(action) => writeln!(io::stdout(), "{action}")?,
        }
        Ok(())
    }

    pub(crate) fn explain(&self) -> Result<()> {
        let explanation = self.load()?.explain(&(), &mut Rng::new(self.seed));
        Ok(writeln!(io::stdout(), "{explanation}")?)
    }

    /// Loads the script under a host that has whatever context and actions the script names.
    fn load(&self) -> Result<Script<(), String>> {
        let mut given = BTreeMap::new();
        for (name, value) in &self.inputs {
            ensure!(given.insert(name.as_str(), *value).is_none(), "`{name}` is given twice");
        }
        let (source, mut mistakes) = (file::read(&self.script)?, Mistakes::default());
        let script = check::script(&source, &mut mistakes);
        require_inputs(&script, &given, &mut mistakes);
        for custom in &script.customs {
            let message = format!(
                "`{}` is the game's own type, so only the game can run it",
                custom.name.text
            );
            mistakes.add(custom.name.span, message);
        }
        let mut host = Host::new().context(script.context.map_or("", |name| name.last_segment()));
        for name in script.graph.inputs() {
            let value = given.get(name.text).copied().unwrap_or(f32::NAN);
            host = host.input(name.text, move |()| value);
        }
        host = script.options.iter().fold(host, |host, option| with_actions(host, &option.action));
        let loaded = mistakes.finish(&source).and_then(|()| host.load(&source));
        Ok(loaded.map_err(|error| error.in_file(self.script.display()))?)
    }
}

/// Adds a mistake for each input that some score depends on and that is not given.
fn require_inputs(
    script: &check::Script<'_>,
    given: &BTreeMap<&str, f32>,
    mistakes: &mut Mistakes,
) {
    let needed = script.graph.needed(script.options.iter().flat_map(check::Choice::values));
    let mut missing: HashSet<_> = needed
        .into_iter()
        .filter_map(|(_, node)| if let Node::Input(name) = node { Some(name) } else { None })
        .filter(|name| !given.contains_key(name))
        .collect();
    let mentioned: HashSet<_> = script.graph.inputs().iter().map(|name| name.text).collect();
    let spare: Vec<_> = given.keys().copied().filter(|name| !mentioned.contains(name)).collect();
    for name in script.graph.inputs().iter().filter(|name| missing.remove(name.text)) {
        let help = match nearest(name.text, spare.iter().copied()) {
            Some(typed) => format!("the command has `{typed}`; is one of them misspelt?"),
            None => format!("add `{}=VALUE` to the command", name.text),
        };
        mistakes.add_with_help(
            name.span,
            format!("the input `{}` has no value", name.text),
            Some(help),
        );
    }
}

fn with_actions(host: Host<(), String>, action: &Action<'_>) -> Host<(), String> {
    match action {
        Action::Do(name) => host.action(name.text, name.text.into()),
        Action::Sequence(parts) | Action::Parallel(parts) => parts.iter().fold(host, with_actions),
    }
}
