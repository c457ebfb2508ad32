//! Parsers for the values of options.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use flipzuma::input::Form;
use flipzuma::zuma::Rule;
use std::ops::Bound;
use std::time::Duration;

/// A range whose ends are included, and may be left open.
pub type Span = (Bound<usize>, Bound<usize>);

pub fn range(text: &str) -> Result<Span, String> {
    let (least, most) =
        text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    let end = |end: &str| match end.trim() {
        "" => Ok(Bound::Unbounded),
        number => number.parse::<usize>().map(Bound::Included),
    };
    match (end(least), end(most)) {
        _ if text == "-1" => Err("lost positions are chosen with --lost".into()),
        (Ok(Bound::Included(least)), Ok(Bound::Included(most))) if least > most => {
            Err("the range runs backwards".into())
        }
        (Ok(least), Ok(most)) => Ok((least, most)),
        _ => Err("expected a number, or a range such as 12..16".into()),
    }
}

pub fn size(text: &str) -> Result<u64, String> {
    // The zero lets `.5G` through.
    let number = format!("0{}", text.trim().trim_start_matches('+'));
    let bytes = parse_size::Config::new().with_binary().parse_size(number).ok();
    // A bare number is far more likely meant as megabytes than as bytes.
    (bytes.filter(|&bytes| bytes > 0 && text.contains(char::is_alphabetic)))
        .ok_or_else(|| "expected a number with K, M or G, such as 512M".into())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|it| Duration::try_from_secs_f64(it).ok())
        .ok_or_else(|| "expected seconds, such as 2.5".into())
}

pub fn rules() -> impl TypedValueParser<Value = Rule> {
    named(&Rule::PRUNING, Rule::name)
}

pub fn forms() -> impl TypedValueParser<Value = Form> {
    named(Form::ALL, Form::name)
}

pub fn named<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find =
        move |text: String| all.iter().copied().find(|&it| name(it) == text).ok_or("no such name");
    PossibleValuesParser::new(all.iter().map(|&it| name(it))).try_map(find)
}
