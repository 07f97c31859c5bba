use gumption::prelude::*;

#[derive(Reasoner, Clone, Debug)]
#[reasoner(state = f32, default = Idel)]
enum Want {
    Forgotten,
    #[consider(|s| *s)]
    NoConsideration,
    #[consider(Product, prority = 1)]
    Misspelt,
    #[consider(Product)]
    NoTargets { id: u8 },
    #[consider(FixedScore)]
    Idle,
}

#[derive(Reasoner, Clone, Debug)]
#[reasoner(stat = f32)]
enum Stateless {}

#[derive(Reasoner, Clone, Debug)]
#[reasoner(state = f32)]
struct NotAnEnum;

fn main() {
    Want::select(&0.0);
}
