//! `gumption view`, on whole, cut and broken traces. The page itself is tested in `tests/browser`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

const TRACE: &str = r#"{"gumption_trace":1}
{"frame":{"number":7,"agent":"Zoë"}}
{"enter":{"index":0,"label":"</script><!-- /*TRACE*/ /*SCRIPT*/"}}
{"exit":"Running"}
{"frame":{"number":7,"agent":"Bob"}}
{"note":"Zoë"}
"end"
"#;

/// The data in the page, or else the error.
fn view(trace: impl AsRef<[u8]>, arguments: &[&str]) -> Result<Value, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("a.jsonl"), &trace).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gumption"));
    let output = command.current_dir(&folder).args(["view", "a.jsonl"]).args(arguments).output();
    let output = output.unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(fs::read(path("a.jsonl")).unwrap() == trace.as_ref());
    if !output.status.success() {
        assert_eq!((output.status.code(), path("a.html").exists()), (Some(1), false));
        return Err(errors);
    }
    let page = fs::read_to_string(path("a.html")).unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once('<').unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["isCutShort"], errors.contains("cut short"));
    Ok(data)
}

#[test]
fn events_are_sorted_by_agent_and_texts_stay_text() {
    let data = view(TRACE, &[]).unwrap();
    assert_eq!(data["texts"], json!(["Zoë", "</script><!-- /*TRACE*/ /*SCRIPT*/", "Bob"]));
    let bob =
        json!({ "name": 2, "events": [{ "frame": { "number": 7, "agent": 2 } }, { "note": 0 }] });
    assert_eq!((&data["agents"][1], &data["isCutShort"]), (&bob, &json!(false)));
    assert_eq!(view(TRACE, &["--agent", "Bob"]).unwrap()["texts"], json!(["Bob", "Zoë"]));
}

#[test]
fn a_trace_cut_at_any_byte_opens_with_its_whole_lines() {
    for end in TRACE.find('\n').unwrap()..TRACE.len() - 1 {
        let data = view(&TRACE.as_bytes()[..end], &[]).unwrap();
        let agents = data["agents"].as_array().unwrap().iter();
        let events: usize = agents.map(|agent| agent["events"].as_array().unwrap().len()).sum();
        let whole_lines = TRACE.as_bytes()[..=end].iter().filter(|byte| **byte == b'\n').count();
        assert_eq!((events, &data["isCutShort"]), (whole_lines - 1, &json!(true)), "at {end}");
    }
}

#[test]
fn a_trace_as_windows_saves_it_is_the_same_trace() {
    let windows = format!("\u{feff}{}", TRACE.replace('\n', "\r\n\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = Ok(view(TRACE, &[]).unwrap());
    assert_eq!([view(windows, &[]), view(utf16, &[])], [clean.clone(), clean]);
}

#[test]
fn a_bad_trace_is_refused_with_its_cause() {
    let enter = "{\"enter\":{\"index\":0,\"label\":\"x\"}}\n";
    for (trace, cause) in [
        (String::new(), "it is empty"),
        ("<html>".into(), "it is not a trace"),
        (TRACE.replace(":1}", ":2}"), "it is in format 2, and this `gumption` reads format 1"),
        (TRACE.replace("Running", "Walking"), "line 4 is not an event: unknown variant `Walking`"),
        (TRACE.replace(r#"{"note":"Zoë"}"#, "\"halted\""), "line 6: a call ends that never began"),
        (TRACE.replacen('\n', &format!("\n{enter}"), 1), "line 2: an event comes before any frame"),
        (TRACE.replace("\"end\"", &enter.repeat(1_001)), "line 1007: calls nest past the limit"),
        (TRACE.repeat(2), "line 8: it goes on after its end"),
        ("x".repeat(2 << 20), "line 1 is longer than the limit of 1 MiB"),
    ] {
        let error = view(trace, &[]).unwrap_err();
        assert!(error.starts_with(&format!("error: cannot read `a.jsonl`: {cause}")), "{error}");
    }
    assert!(view(TRACE, &["--agent", "Eve"]).unwrap_err().contains("no agent named `Eve`"));
    assert!(view(TRACE, &["-o", "./a.jsonl"]).unwrap_err().contains("would overwrite the trace"));
}
