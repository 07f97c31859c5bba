//! The language's own types and their parameters.

/// Where a type may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Above the options.
    Reasoner,
    /// After an option's name.
    Consideration,
    /// In an option's body.
    Appraisal,
}

impl Role {
    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Reasoner => "reasoner",
            Self::Consideration => "consideration",
            Self::Appraisal => "appraisal",
        }
    }
}

/// What a parameter takes.
#[derive(Clone, Copy)]
pub(super) enum Takes {
    Number,
    Flag,
    Compare,
    PreCheck,
    List,
}

macro_rules! builtins {
    ($($role:ident $name:ident $(| $alias:literal)* { $($parameter:ident: $takes:ident),* })*) => {
        /// One of the language's own types. Each has a Rust type of the same name, whose fields
        /// are its parameters.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Builtin {
            $(#[doc = concat!("`", stringify!($name), "`.")] $name,)*
        }

        impl Builtin {
            const ALL: &[Self] = &[$(Self::$name),*];

            /// Where it may stand.
            pub fn role(self) -> Role {
                match self {
                    $(Self::$name => Role::$role,)*
                }
            }

            /// Its name, then its aliases.
            pub fn names(self) -> &'static [&'static str] {
                match self {
                    $(Self::$name => &[stringify!($name), $($alias),*],)*
                }
            }

            pub(super) fn parameters(self) -> &'static [(&'static str, Takes)] {
                match self {
                    $(Self::$name => &[$((stringify!($parameter), Takes::$takes)),*],)*
                }
            }
        }
    };
}

builtins! {
    Reasoner HighestScore | "+" {}
    Reasoner LowestScore | "-" {}
    Reasoner FirstScore | ">" {}
    Consideration AllOrNothing { threshold: Number }
    Consideration AllOrNothingFixed { threshold: Number, score: Number }
    Consideration MaxScoreOfChildren | "MaxOf" {}
    Consideration MinScoreOfChildren | "MinOf" {}
    Consideration FixedScore { score: Number }
    Consideration SumOfChildren {}
    Consideration SumOfChildrenWithThreshold { threshold: Number, compare_method: Compare }
    Consideration TakeAvg | "Avg" {}
    Consideration Threshold { threshold: Number }
    Consideration Product { compensate: Flag }
    Appraisal SumOfChildrenWithPreAppraisals {
        threshold: Number, pre_check_mode: PreCheck, appraisals: List, optional_appraisals: List
    }
    Appraisal RandomScoreInRange { min: Number, max: Number }
}

impl Builtin {
    /// The type that `name` means in this role. The name may end in the role's, as in
    /// `ThresholdConsideration`.
    pub fn find(role: Role, name: &str) -> Option<Self> {
        let suffix = match role {
            Role::Reasoner => "Reasoner",
            Role::Consideration => "Consideration",
            Role::Appraisal => "Appraisal",
        };
        let name = name.strip_suffix(suffix).unwrap_or(name);
        Self::all(role).find(|builtin| builtin.names().contains(&name))
    }

    pub(super) fn all(role: Role) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |builtin| builtin.role() == role)
    }
}
