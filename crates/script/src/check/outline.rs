//! A script as an outline, for diagrams.

use gumption_core::{Label, Outline};

use super::{Action, Choice, Script, Type};

impl Script<'_> {
    /// Its reasoner, over its options, over what each does.
    pub fn outline(&self) -> Outline {
        let options = self.options.iter().enumerate().map(|(index, option)| {
            let outline = self.option_outline(option);
            if self.default == Some(index) { outline.entered("default") } else { outline }
        });
        Outline::new(self.type_name(&self.reasoner), options)
    }

    fn option_outline(&self, option: &Choice<'_>) -> Outline {
        let acts = !matches!(&option.action, Action::Sequence(parts) if parts.is_empty());
        let outline = Outline::new(Outline::OPTION, acts.then(|| action_outline(&option.action)))
            .labelled(Label::Name(option.name))
            .detailed(self.type_name(&option.consideration));
        option.appraisals.iter().map(|(label, _)| label).fold(outline, Outline::detailed)
    }

    fn type_name(&self, typed: &Type) -> &str {
        match *typed {
            Type::Builtin(builtin, _) => builtin.names()[0],
            Type::Custom(at) => self.customs[at].name.text,
        }
    }
}

fn action_outline(action: &Action<'_>) -> Outline {
    match action {
        Action::Do(name) => Outline::new(Outline::STEP, []).labelled(Label::Name(name.text)),
        Action::Sequence(parts) => Outline::new("Sequence", parts.iter().map(action_outline)),
        Action::Parallel(parts) => Outline::new("Parallel", parts.iter().map(action_outline)),
    }
}
