use gumption::prelude::*;

#[derive(Reasoner, Clone, Debug)]
#[reasoner(state = f32)]
enum Want {
    #[consider(AllOrNothing { treshold: 0.1 })]
    Misspelt,
    #[consider(Product, RandomScoreInRange)]
    Random,
}

fn main() {
    Want::select(&0.0);
}
