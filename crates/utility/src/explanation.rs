//! Why a reasoner chooses what it does.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use gumption_core::Label;

use crate::scoring::election::{Slate, elect, impartial};
use crate::{Ballot, Consideration, Order, Pick};

/// Every score behind one decision. It prints as an indented text.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Explanation {
    /// The rule that picks, such as `HighestScore`.
    pub rule: String,
    /// The default option.
    pub default: Option<Scored>,
    /// The others: by priority, and then best first.
    pub options: Vec<Scored>,
}

/// One option in an [`Explanation`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Scored {
    /// Its place among the options as they are declared.
    pub option: usize,
    /// Its name, with any target.
    pub name: String,
    /// Its score.
    pub score: f32,
    /// Whether it wins.
    pub chosen: bool,
    /// Its priority.
    pub priority: i32,
    /// What combines its appraisals, such as `AllOrNothing`.
    pub consideration: String,
    /// What its appraisals are held to, if anything.
    pub threshold: Option<f32>,
    /// Its appraisals, even those after one that settled the score. A `FixedScore` has none.
    pub appraisals: Vec<Appraised>,
}

/// One appraisal in an [`Explanation`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Appraised {
    /// Its name or its source text.
    pub label: String,
    /// Its score. The game's own code has none after an appraisal that settled the option, as it
    /// may rely on that one.
    pub score: Option<f32>,
    /// Whether it meets the threshold, if it has a score and there is one.
    pub passed: Option<bool>,
}

impl Explanation {
    /// The option that wins.
    pub fn chosen(&self) -> Option<&Scored> {
        self.default.iter().chain(&self.options).find(|option| option.chosen)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rule)?;
        let mut gap = "";
        if let Some(default) = &self.default {
            f.write_str("\n  default:")?;
            default.write(f, "    ")?;
            gap = "\n";
        }
        let has_priorities = self.options.iter().any(|option| option.priority != 0);
        for bucket in self.options.chunk_by(|a, b| a.priority == b.priority) {
            for (place, option) in bucket.iter().enumerate() {
                f.write_str(gap)?;
                if has_priorities && place == 0 {
                    write!(f, "\n  priority {}:", option.priority)?;
                }
                option.write(f, if has_priorities { "    " } else { "  " })?;
                gap = "\n";
            }
        }
        Ok(())
    }
}

impl Scored {
    fn write(&self, f: &mut fmt::Formatter<'_>, indent: &str) -> fmt::Result {
        // Adding zero turns -0.0 into 0.0.
        write!(f, "\n{indent}{} = {:.2} ({})", self.name, self.score + 0.0, self.consideration)?;
        if let Some(threshold) = self.threshold {
            write!(f, "\n{indent} Threshold: {}", threshold + 0.0)?;
        }
        for Appraised { label, score, passed } in &self.appraisals {
            let verdict = passed.map_or("", |passed| if passed { " ok" } else { " x" });
            match score {
                Some(score) => write!(f, "\n{indent}  {label} -> {:.2}{verdict}", score + 0.0)?,
                None => write!(f, "\n{indent}  {label} -> skipped")?,
            }
        }
        Ok(())
    }
}

/// The names in a [`Slate`].
pub(crate) trait Describe<T> {
    fn name(&self, option: usize, choice: &T) -> String;
    fn label(&self, option: usize, appraisal: usize) -> &str;
}

pub(crate) fn explain<R: Clone, S: Slate<R> + Describe<S::Choice>>(
    slate: &S,
    rule: &impl Pick<S::Choice, R>,
    rng: R,
) -> Explanation {
    let winner = elect(slate, rule, rng.clone(), impartial);
    let winner = winner.map(|winner| (winner.option, slate.name(winner.option, &winner.choice)));
    let mut record = Record { slate, rng, winner, priority: 0, options: Vec::new() };
    let _ = slate.offer_default(&mut record);
    let default = record.options.pop();
    for &priority in slate.priorities() {
        record.priority = priority;
        let _ = slate.offer(priority, &mut record);
    }
    let mut options = record.options;
    let rank = |option: &Scored| match rule.order() {
        Order::AsDeclared => 0.0,
        _ if option.score.is_nan() => f32::INFINITY,
        Order::HighestFirst => 0.0 - option.score,
        Order::LowestFirst => 0.0 + option.score,
    };
    options.sort_by(|a, b| b.priority.cmp(&a.priority).then(rank(a).total_cmp(&rank(b))));
    Explanation { rule: Label::Type(rule.name()).to_string(), default, options }
}

/// A ballot that writes everything down.
struct Record<'a, S, R> {
    slate: &'a S,
    rng: R,
    winner: Option<(usize, String)>,
    priority: i32,
    options: Vec<Scored>,
}

impl<T, R: Clone, S: Describe<T>> Ballot<T, R> for Record<'_, S, R> {
    fn score(
        &mut self,
        consideration: &impl Consideration,
        count: usize,
        appraise: impl FnMut(usize, &mut R) -> f32,
    ) -> f32 {
        self.score_script(consideration, &vec![false; count], appraise)
    }

    fn score_script(
        &mut self,
        consideration: &impl Consideration,
        is_pure: &[bool],
        mut appraise: impl FnMut(usize, &mut R) -> f32,
    ) -> f32 {
        let (mut scores, count) = (Vec::new(), is_pure.len());
        let children = (0..count).map(|child| appraise(child, &mut self.rng));
        let score = consideration.score(children.inspect(|&score| scores.push(Some(score))));
        if !scores.is_empty() {
            // The decision itself skips these, so they must not use up its random numbers.
            let mut spare = self.rng.clone();
            let rest = scores.len()..count;
            scores.extend(rest.map(|child| is_pure[child].then(|| appraise(child, &mut spare))));
        }
        let threshold = consideration.threshold();
        let appraised = |score: Option<f32>| {
            let passed =
                score.zip(threshold).map(|(score, (bar, method))| method.holds(score, bar));
            Appraised { label: String::new(), score, passed }
        };
        self.options.push(Scored {
            option: 0,
            name: String::new(),
            score,
            chosen: false,
            priority: self.priority,
            consideration: Label::Type(consideration.name()).to_string(),
            threshold: threshold.map(|(threshold, _)| threshold),
            appraisals: scores.into_iter().map(appraised).collect(),
        });
        score
    }

    fn offer(&mut self, option: usize, choice: T, _: f32) -> ControlFlow<()> {
        let scored = self.options.last_mut().filter(|scored| scored.name.is_empty());
        let scored = scored.expect("a reasoner calls `Ballot::score` before each `Ballot::offer`");
        (scored.option, scored.name) = (option, self.slate.name(option, &choice));
        let is_winner =
            |(index, name): &mut (usize, String)| *index == option && *name == scored.name;
        scored.chosen = self.winner.take_if(is_winner).is_some();
        for (place, appraisal) in scored.appraisals.iter_mut().enumerate() {
            appraisal.label = self.slate.label(option, place).into();
        }
        ControlFlow::Continue(())
    }
}
