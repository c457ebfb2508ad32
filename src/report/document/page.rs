//! The report's Markdown as one web page that needs no other file.

use crate::report::chart::WIDTH;
use crate::zuma::Position;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

const STYLE: &str = "\
:root{color-scheme:light dark}\
body{font:16px/1.55 system-ui,sans-serif;max-width:46rem;margin:2rem auto;padding:0 1rem}\
h2{margin-top:2.5rem;border-bottom:1px solid #8888}\
svg{display:block;max-width:100%;height:auto}nav:has(>:not([href])){display:none}\
.figure{display:block}.figure,.table{overflow-x:auto;break-inside:avoid}\
table{border-collapse:collapse;font-variant-numeric:tabular-nums}\
th,td{padding:.2rem .7rem;border-bottom:1px solid #8886;text-align:left}\
code{font-size:.9em;white-space:nowrap}td code{font-size:.75em;white-space:normal;word-break:break-all}\
@media (max-width:30rem){body{padding:0 .5rem}table{font-size:.8rem}th,td{padding:.2rem .3rem}code{white-space:normal}}\
p:has(>[download]){font-size:.85rem;margin:.25rem 0 1.5rem}p:has(>.figure){margin-bottom:0}\
@media print{p:has(>[download]){display:none}h2,h3,h4{break-after:avoid}}";

/// Takes into the page each of `files` that `markdown` shows or links to.
pub fn render(title: &str, markdown: &str, files: &[(String, String)]) -> String {
    let file = |name: &str| files.iter().find(|file| file.0 == name).map(|file| &file.1);
    let (mut parser, mut events) = (Parser::new_ext(markdown, Options::ENABLE_TABLES), Vec::new());
    while let Some(event) = parser.next() {
        match &event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                let svg = file(dest_url).expect("every figure has its file");
                let label = escaped(&words_until(&mut parser, TagEnd::Image));
                events.push(Event::InlineHtml(figure(svg, &label).into()));
            }
            Event::Start(Tag::Link { dest_url, .. }) => events.push(match file(dest_url) {
                Some(csv) => Event::InlineHtml(download(dest_url, csv).into()),
                None => event,
            }),
            Event::Start(Tag::Heading { level, .. }) => {
                let words = words_until(&mut parser, TagEnd::Heading(*level));
                let (id, words) = (anchor(&words), escaped(&words));
                events
                    .push(Event::Html(format!("<{level} id=\"{id}\">{words}</{level}>\n").into()));
            }
            // A table cannot scroll by itself.
            Event::Start(Tag::Table(_)) => {
                events.extend([Event::Html("<div class=\"table\">".into()), event]);
            }
            Event::End(TagEnd::Table) => events.extend([event, Event::Html("</div>\n".into())]),
            _ => events.push(event),
        }
    }
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n\
         <title>{}</title>\n<style>{STYLE}</style>\n\
         <nav><a data-href=\"index.html\">Back to the explorer</a></nav>\n",
        escaped(title)
    );
    html::push_html(&mut page, with_positions_linked(&events).into_iter());
    page + "</html>\n"
}

/// A wide picture scrolls, since its lettering would be too small if it shrank to fit a phone.
fn figure(svg: &str, label: &str) -> String {
    let width =
        svg.split("viewBox=\"0 0 ").nth(1).and_then(|it| it.split(' ').next()?.parse::<u32>().ok());
    let least = width.filter(|&it| it > WIDTH).unwrap_or(0) * 9 / 10;
    let opening =
        format!("<svg role=\"img\" aria-label=\"{label}\" style=\"min-width:{least}px\" ");
    format!("<span class=\"figure\" tabindex=\"0\">{}</span>", svg.replacen("<svg ", &opening, 1))
}

/// Marks each board that has its hand after it, in a sentence or in the next cell. Its link lies in
/// `data-href`, and comes alive only beside the explorer.
fn with_positions_linked<'a>(events: &[Event<'a>]) -> Vec<Event<'a>> {
    let mut linked = Vec::new();
    for (at, event) in events.iter().enumerate() {
        let position = match &events[at..] {
            [Event::Code(board), Event::Text(with), Event::Code(hand), ..]
                if with.trim() == "with" =>
            {
                Position::parse(board, hand).ok()
            }
            [
                Event::Text(board),
                Event::End(TagEnd::TableCell),
                Event::Start(Tag::TableCell),
                Event::Text(hand),
                ..,
            ] => Position::parse(board, hand).ok(),
            _ => None,
        };
        match position {
            Some(Position { board, hand }) => {
                let link = format!(
                    "<a data-href=\"index.html?game=zuma&amp;board={board}&amp;hand={hand}\">"
                );
                linked.extend([
                    Event::InlineHtml(link.into()),
                    event.clone(),
                    Event::InlineHtml("</a>".into()),
                ]);
            }
            None => linked.push(event.clone()),
        }
    }
    linked
}

/// The name that links to a heading, as hosts of Markdown derive it.
pub fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&it| it.is_alphanumeric() || " -".contains(it));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// Consumes the rest of an element, and returns its words.
fn words_until(parser: &mut Parser<'_>, end: TagEnd) -> String {
    let inside = parser.take_while(|event| *event != Event::End(end));
    inside
        .filter_map(|event| match event {
            Event::Text(text) | Event::Code(text) => Some(text.into_string()),
            _ => None,
        })
        .collect()
}

/// Opens a link that holds `csv`. Markdown has no way to give the saved file a name.
fn download(name: &str, csv: &str) -> String {
    let encode = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b",.-_".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    let encoded: String = csv.bytes().map(encode).collect();
    format!("<a download=\"{}\" href=\"data:text/csv,{encoded}\">", escaped(name))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
