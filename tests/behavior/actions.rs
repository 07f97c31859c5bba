use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use gumption::Status::{Failure, Running, Success};
use gumption::{
    AsyncAction, Awaited, Behavior, Callback, Handle, Launch, Outcome, awaited, callback,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Clone, Serialize, Deserialize)]
struct Request;

impl Launch<Vec<Handle>> for Request {
    fn launch(&mut self, handles: &mut Vec<Handle>, handle: Handle) {
        handles.push(handle);
    }
}

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn waiting() -> (Callback<Request>, Handle) {
    let (mut step, mut handles) = (callback(Request), Vec::new());
    assert_eq!([step.tick(&mut handles), step.tick(&mut handles)], [Running; 2]);
    assert_eq!(handles.len(), 1);
    (step, handles.remove(0))
}

#[test]
fn a_handle_ends_its_step_from_another_thread() {
    let (mut step, handle) = waiting();
    assert!(std::thread::spawn(|| handle.finish(true)).join().unwrap());
    assert_eq!(step.tick(&mut Vec::new()), Success);
}

#[test]
fn a_handle_finished_at_once_ends_the_step_in_that_tick() {
    let mut step = callback(|_: &mut (), handle: Handle| _ = handle.finish(false));
    assert_eq!(step.tick(&mut ()), Failure);
}

#[test]
fn a_dropped_handle_fails_the_step() {
    let (mut step, _) = waiting();
    assert_eq!(step.tick(&mut Vec::new()), Failure);
}

#[test]
fn a_handle_learns_of_a_halt_and_cannot_end_the_next_run() {
    let ((mut step, old), handles) = (waiting(), &mut Vec::new());
    assert!(!old.is_halted());
    step.halt(handles);
    step.tick(handles);
    assert!(old.is_halted() && !old.finish(true));
    assert_eq!(step.tick(handles), Running);
    drop(step);
    assert!(handles[0].is_halted());
}

#[test]
fn a_clone_or_a_save_launches_again_and_leaves_the_original_alone() {
    let (mut step, handle) = waiting();
    for mut copy in [step.clone(), reloaded(&step)] {
        let handles = &mut Vec::new();
        assert_eq!((copy.tick(handles), handles.len()), (Running, 1));
    }
    assert!(handle.finish(true));
    assert_eq!(step.tick(&mut Vec::new()), Success);
}

/// Is ready on its second poll. The context counts the futures alive.
#[derive(Clone, Serialize, Deserialize)]
struct TwoPolls;

impl AsyncAction<Rc<()>> for TwoPolls {
    type Future = Pin<Box<dyn Future<Output = ()>>>;

    fn begin(&mut self, alive: &mut Rc<()>) -> Self::Future {
        let (alive, mut polls) = (alive.clone(), 0);
        Box::pin(std::future::poll_fn(move |_| {
            let _ = &alive;
            polls += 1;
            if polls == 2 { Poll::Ready(()) } else { Poll::Pending }
        }))
    }

    fn end(&mut self, _: &mut Rc<()>, (): ()) -> Outcome {
        Outcome::Success
    }
}

#[test]
fn a_future_is_polled_once_a_tick_and_dropped_by_a_halt() {
    let (mut step, alive) = (awaited(TwoPolls), &mut Rc::new(()));
    assert_eq!([(); 3].map(|()| step.tick(alive)), [Running, Success, Running]);
    assert_eq!(Rc::strong_count(alive), 2);
    step.halt(alive);
    assert_eq!((Rc::strong_count(alive), step.tick(alive)), (1, Running));
}

#[test]
fn a_clone_or_a_save_makes_its_own_future() {
    let (mut step, alive): (Awaited<_, _>, _) = (awaited(TwoPolls), &mut Rc::new(()));
    step.tick(alive);
    for mut copy in [step.clone(), reloaded(&step)] {
        assert_eq!([copy.tick(alive), copy.tick(alive)], [Running, Success]);
    }
    assert_eq!(step.tick(alive), Success);
}

#[test]
fn an_async_block_gives_the_outcome_in_a_borrowed_context() {
    struct Npc<'a>(&'a str);
    fn parse() -> impl for<'a> Behavior<Npc<'a>> {
        awaited(|npc: &mut Npc<'_>| {
            let text = npc.0.to_owned();
            async move { text.parse::<u8>() }
        })
    }
    let mut step = parse();
    assert_eq!(["7", "x"].map(|text| step.tick(&mut Npc(text))), [Success, Failure]);
}
