//! Text to tokens.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use unicode_ident::{is_xid_continue, is_xid_start};

use crate::{Mistakes, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// An identifier, or several joined by dots.
    Name,
    Number(f32),
    Text,
    Symbol,
    /// Already reported.
    Mistake,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Span,
    pub(super) starts_line: bool,
}

const PAIRS: [&str; 7] = ["->", "<=", ">=", "==", "!=", "&&", "||"];
const SINGLES: &str = "+-*/%<>!?:=,()[]{}";
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The last token is `End`, which stands right after the one before it.
pub(super) fn tokens(source: &str, mistakes: &mut Mistakes) -> Vec<Token> {
    let (mut tokens, mut start, mut starts_line) = (Vec::<Token>::new(), 0, true);
    let mut has_mistake = false;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        if let Some(length) = blank(rest, first) {
            starts_line |= rest[..length].contains(LINE_ENDS);
            has_mistake &= !starts_line;
            start += length;
            continue;
        }
        let (length, kind) = token(rest, first);
        let span = Span { start, end: start + length };
        let kind = kind.unwrap_or_else(|message| {
            // One is enough for a line, which may be prose, or not text at all.
            if !core::mem::replace(&mut has_mistake, true) {
                mistakes.add(span, message);
            }
            Kind::Mistake
        });
        tokens.push(Token { kind, span, starts_line });
        (start, starts_line) = (span.end, false);
    }
    let end = tokens.last().map_or(0, |token| token.span.end);
    tokens.push(Token { kind: Kind::End, span: Span { start: end, end }, starts_line: true });
    tokens
}

/// The length of the space or comment that `rest` starts with.
fn blank(rest: &str, first: char) -> Option<usize> {
    if first.is_whitespace() || first == '\u{feff}' {
        Some(first.len_utf8())
    } else if rest.starts_with("//") {
        Some(rest.find(LINE_ENDS).unwrap_or(rest.len()))
    } else {
        Some(rest.strip_prefix("/*")?.find("*/")? + 4)
    }
}

fn token(rest: &str, first: char) -> (usize, Result<Kind, String>) {
    if starts_name(rest) {
        (word(rest, |letter, after| letter == '.' && starts_name(after)), Ok(Kind::Name))
    } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
        number(rest)
    } else if first == '"' {
        text(rest)
    } else if rest.starts_with("/*") {
        (rest.len(), Err("this comment has no closing `*/`".into()))
    } else if first == '\0' {
        (rest.len(), Err(stray(first)))
    } else if PAIRS.iter().any(|pair| rest.starts_with(pair)) {
        (2, Ok(Kind::Symbol))
    } else if SINGLES.contains(first) {
        (1, Ok(Kind::Symbol))
    } else {
        (first.len_utf8(), Err(stray(first)))
    }
}

fn stray(letter: char) -> String {
    match letter {
        '&' | '|' => format!("unexpected `{letter}`; write `{letter}{letter}`"),
        '#' => "unexpected `#`; a comment starts with `//`".into(),
        ';' => "unexpected `;`; a line end closes an item".into(),
        '\0' | '\u{fffd}' => "this is not readable text; save the file as UTF-8".into(),
        _ if letter.is_ascii_graphic() => format!("unexpected `{letter}`"),
        _ => format!("unexpected `{}` (U+{:04X})", letter.escape_debug(), u32::from(letter)),
    }
}

fn starts_name(text: &str) -> bool {
    text.starts_with(|first| first == '_' || is_xid_start(first))
}

/// The length of a run of letters and digits, and of whatever `joins` them given the text after it.
fn word(rest: &str, joins: impl Fn(char, &str) -> bool) -> usize {
    let ends = |&(at, letter): &(usize, char)| {
        !is_xid_continue(letter) && !joins(letter, &rest[at + letter.len_utf8()..])
    };
    rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)
}

/// Takes any letters that follow too, so that `5f` is one mistake.
fn number(rest: &str) -> (usize, Result<Kind, String>) {
    let hex = rest.starts_with("0x") || rest.starts_with("0X");
    let length = word(rest, |letter, after| match letter {
        '+' | '-' => !hex && rest[..rest.len() - after.len() - 1].ends_with(['e', 'E']),
        _ => letter == '.',
    });
    let text = &rest[..length];
    let value = if hex {
        u128::from_str_radix(&text[2..], 16).ok().map(|value| value as f32)
    } else {
        text.parse::<f32>().ok()
    };
    let kind = match value {
        Some(value) if value.is_finite() => Ok(Kind::Number(value)),
        Some(_) => Err(format!("`{text}` is too large a number")),
        None => Err(format!("`{text}` is not a number")),
    };
    (length, kind)
}

fn text(rest: &str) -> (usize, Result<Kind, String>) {
    let (mut escaped, mut end) = (false, rest.len());
    for (at, letter) in rest.char_indices().skip(1) {
        if LINE_ENDS.contains(&letter) {
            end = at;
            break;
        } else if letter == '"' && !escaped {
            return (at + 1, Ok(Kind::Text));
        }
        escaped = letter == '\\' && !escaped;
    }
    (end, Err("this string has no closing `\"`".into()))
}

/// What a `Text` token says. Only `\"` and `\\` are escapes, so a Windows path stays as typed.
pub(super) fn unquote(token: &str) -> String {
    let parts = token[1..token.len() - 1].split(r"\\").map(|part| part.replace("\\\"", "\""));
    parts.collect::<Vec<_>>().join("\\")
}
