//! The four tracers, and the watch on a state.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use gumption::bt::{action, named, sequence};
use gumption::prelude::*;
use gumption::trace::{Event, History, Recorder, TextLog, TracingBridge, Watch};
use gumption::{Label, SimpleContext, TraceEvent, Tracer};

#[derive(WorldState, Clone)]
struct Gun {
    ammo: u8,
    name: &'static str,
}

/// Fires once a frame.
fn shoot<T: Tracer>(frames: u64, tracer: T) -> T {
    let mut cx = SimpleContext::new(Gun { ammo: 9, name: "Bess" }).traced(tracer);
    let fire = action(|cx: &mut SimpleContext<Gun, (), (), T>| cx.state.ammo -= 1);
    let (mut tree, mut watch) = (sequence((named("fire", fire),)), Watch::new());
    for frame in 0..frames {
        cx.enter_frame(frame, "Ann").tick(&mut tree);
        watch.report(&mut cx);
    }
    cx.tracer
}

const CALLS: &str = "  Ann\n    fire\n    -> Success\n  -> Success\n";

#[test]
fn a_text_log_indents_calls_and_has_only_the_fields_that_changed() {
    let mut text = String::new();
    shoot(2, TextLog::new(|line: &str| text += &format!("{line}\n")));
    let first = format!("frame 0\n{CALLS}  ammo = 8\n  name = \"Bess\"\n");
    assert_eq!(text, format!("{first}frame 1\n{CALLS}  ammo = 7\n"));
    assert_eq!(shoot(2, History::default()).to_string(), text);
}

#[test]
fn a_history_forgets_whole_frames_but_not_the_state() {
    let expected = format!("frame 4\n  ammo = 5\n  name = \"Bess\"\n{CALLS}  ammo = 4\n");
    for capacity in 6..12 {
        assert_eq!(shoot(5, History::new(capacity)).to_string(), expected);
    }
    for capacity in 0..40 {
        assert!(shoot(9, History::new(capacity)).events().len() <= capacity);
    }
}

#[test]
fn a_history_without_frames_keeps_the_latest_events_and_cuts_long_texts() {
    let mut history = History::new(2);
    for text in ["a", "b", &"€".repeat(5_000)] {
        history.record(TraceEvent::Note(Label::Name(text)));
    }
    assert_eq!(history.to_string(), format!("b\n{}…\n", "€".repeat(666)));
}

const RECORDED: &str = r#"{"gumption_trace":1}
{"frame":{"number":0,"agent":"Ann"}}
{"enter":{"index":0,"label":"Ann"}}
{"enter":{"index":0,"label":"fire"}}
{"exit":"Success"}
{"exit":"Success"}
{"field":{"name":"ammo","value":"8"}}
{"field":{"name":"name","value":"\"Bess\""}}
"#;

fn recorded(record: impl FnOnce(Recorder<&mut Vec<u8>>)) -> String {
    let mut bytes = Vec::new();
    let _ = catch_unwind(AssertUnwindSafe(|| record(Recorder::new(&mut bytes))));
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_recording_has_an_end_unless_the_game_crashed() {
    let whole = format!("{RECORDED}\"end\"\n");
    assert_eq!(recorded(|recorder| shoot(1, recorder).finish().unwrap()), whole);
    assert_eq!(recorded(|recorder| drop(shoot(1, recorder))), whole);
    assert_eq!(recorded(|mut recorder| shoot(1, History::default()).replay(&mut recorder)), whole);
    let panic = recorded(|recorder| {
        let _held = shoot(1, recorder);
        panic!("the game crashed");
    });
    assert_eq!(panic, RECORDED);
    // An abort runs no destructor, and loses only the last frame.
    assert_eq!(recorded(|recorder| std::mem::forget(shoot(2, recorder))), RECORDED);
}

#[test]
fn a_recorder_reports_a_full_disk() {
    let error = shoot(9, Recorder::new(&mut [0; 100][..])).finish().unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

#[test]
fn every_score_survives_recording() {
    for score in [0.1, -0.0, f32::MAX, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let event = TraceEvent::Scored { option: Label::Name("Eat"), score, remark: None };
        let file = recorded(|mut recorder| recorder.record(event));
        let read: Event<String> = serde_json::from_str(file.lines().nth(1).unwrap()).unwrap();
        assert_eq!(read.to_string(), format!("Eat scores {score}"));
    }
}

#[test]
fn the_bridge_nests_spans_and_leaves_none_open() {
    #[derive(Clone, Default)]
    struct Shared(Arc<Mutex<Vec<u8>>>);

    impl Write for Shared {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.lock().unwrap().write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let (out, format) = (Shared::default(), tracing_subscriber::fmt().without_time());
    let writer = out.clone();
    let subscriber = format
        .with_max_level(tracing::Level::TRACE)
        .with_ansi(false)
        .with_writer(move || writer.clone());
    tracing::subscriber::with_default(subscriber.finish(), || {
        let mut bridge = shoot(1, TracingBridge::new());
        bridge.record(TraceEvent::Enter { index: 0, label: Label::Name("panics") });
        drop(bridge);
        tracing::info!(target: "game", "over");
    });
    let expected = "\
TRACE node{frame=0 index=0 label=Ann}:node{index=0 label=fire}: gumption: -> Success
TRACE node{frame=0 index=0 label=Ann}: gumption: -> Success
TRACE gumption: ammo = 8
TRACE gumption: name = \"Bess\"
 INFO game: over
";
    assert_eq!(str::from_utf8(&out.0.lock().unwrap()).unwrap(), expected);
}
