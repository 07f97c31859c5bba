//! Writes a described tree as a file, and loads it.

use gumption::bt::Host;

use crate::spec::{Kind, Leaf, Spec, World};

/// Its inputs are `bit0` to `bit3` of the world's flags, and `low`, their lowest two.
pub fn host() -> Host<u8, Leaf> {
    let with_bit = |host: Host<u8, Leaf>, bit: u8| {
        host.input(&format!("bit{bit}"), move |flags| flags >> bit & 1 == 1)
    };
    (0..4).fold(Host::new().input("low", |flags| flags % 4), with_bit)
}

pub fn world_with(source: &str) -> World {
    World { tree: Some(host().load(source).unwrap()), ..World::default() }
}

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Ron,
    Json,
}

impl Format {
    fn node(self, word: &str, parts: &[String]) -> String {
        match (self, parts) {
            (Self::Ron, _) => format!("{word}({})", parts.join(", ")),
            (Self::Json, [part]) => format!("{{{word:?}: {part}}}"),
            (Self::Json, _) => format!("{{{word:?}: [{}]}}", parts.join(", ")),
        }
    }

    fn fields(self, fields: &[(&str, String)]) -> String {
        let field = |(name, value): &(&str, String)| match self {
            Self::Ron => format!("{name}: {value}"),
            Self::Json => format!("{name:?}: {value}"),
        };
        let fields = fields.iter().map(field).collect::<Vec<_>>().join(", ");
        match self {
            Self::Ron => format!("({fields})"),
            Self::Json => format!("{{{fields}}}"),
        }
    }
}

impl Spec {
    pub fn write(&self, format: Format) -> String {
        format.fields(&[("root", self.write_node(format))])
    }

    fn write_node(&self, format: Format) -> String {
        let children: Vec<_> = self.children.iter().map(|child| child.write_node(format)).collect();
        let list = |nodes: &[String]| format!("[{}]", nodes.join(", "));
        let test = |bit: usize| format!("\"bit{bit}\"");
        let composite = |word| format.node(word, &[list(&children)]);
        let branches = |word, test: &dyn Fn(usize) -> String| {
            let branch =
                |(index, body): (_, &String)| format.node(word, &[test(index), body.clone()]);
            list(&children.iter().enumerate().map(branch).collect::<Vec<_>>())
        };
        // Most nodes have the name of their kind.
        let kind = format!("{:?}", self.kind);
        let word = kind.split(' ').next().unwrap();
        let decorator = |setting: String| format.node(word, &[&[setting], &children[..]].concat());
        match &self.kind {
            Kind::Leaf { name, results } => {
                let fields = [("name", format!("{name:?}")), ("results", format!("{results:?}"))];
                format.node("Do", &[format.fields(&fields)])
            }
            Kind::Sequence
            | Kind::Selector
            | Kind::ReactiveSequence
            | Kind::ReactiveSelector
            | Kind::ResumingSequence
            | Kind::Race => composite(word),
            Kind::Shuffled => format.node(word, &[composite("ReactiveSequence")]),
            Kind::Weighted => {
                let weights = format!("{:?}", &[2, 0, 1, 5][..children.len()]);
                format.node(word, &[weights, composite("Selector")])
            }
            Kind::Priority => format.node(word, &[branches("Guard", &test)]),
            Kind::Switch => {
                format.node(word, &["\"low\"".into(), branches("Case", &|value| value.to_string())])
            }
            Kind::Parallel { successes, failures } => format.node(
                "ParallelUntil",
                &[successes.to_string(), failures.to_string(), list(&children)],
            ),
            Kind::Condition { bit } | Kind::Guard { bit } => decorator(test((*bit).into())),
            Kind::Repeat { times } | Kind::Retry { times } | Kind::RunLimit { runs: times } => {
                decorator(times.to_string())
            }
            Kind::Wait { seconds }
            | Kind::Timeout { seconds }
            | Kind::Delay { seconds }
            | Kind::RestartAfter { seconds }
            | Kind::Cooldown { seconds }
            | Kind::Every { seconds } => decorator(seconds.to_string()),
            _ => format.node(word, &children),
        }
    }
}
