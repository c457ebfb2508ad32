//! The report's contents, and their two renderings.

use std::fmt::Write;

/// The numbers behind a chart or a table.
pub struct Data {
    pub name: String,
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

/// The cells of one row of [`Data`].
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(super) use row;

impl Data {
    pub fn new(
        name: &str,
        header: &[&'static str],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self { name: name.into(), header: header.into(), rows: rows.into_iter().collect() }
    }

    fn csv(&self) -> String {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(&self.header).expect("memory takes any write");
        for row in &self.rows {
            csv.write_record(row).expect("a row is as wide as its header");
        }
        let bytes = csv.into_inner().expect("memory takes any write");
        String::from_utf8(bytes).expect("the cells are text")
    }

    /// The header and the rows, for reading.
    fn shown(&self) -> (Vec<String>, Vec<Vec<String>>) {
        let cell = |cell: &String| match cell.parse::<u128>() {
            Ok(count) => crate::numbers::grouped(count),
            Err(_) if cell.len() == 64 && !cell.contains(' ') => format!("`{cell}`"),
            Err(_) => cell.clone(),
        };
        let header = self.header.iter().map(|name| name.replace('_', " ")).collect();
        (header, self.rows.iter().map(|row| row.iter().map(cell).collect()).collect())
    }

    fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().all(|row| row[column].parse::<f64>().is_ok())
    }
}

/// Text may hold `code` between backticks, and no other markup.
pub enum Element {
    Heading(usize, String),
    Text(String),
    List(Vec<String>),
    Figure { title: String, svg: String, data: Data },
    Table(Data),
}

#[derive(Default)]
pub struct Document {
    pub elements: Vec<Element>,
    /// The sentences that open the report.
    pub findings: Vec<String>,
}

const STYLE: &str = "\
:root{color-scheme:light dark}\
body{font:16px/1.55 system-ui,sans-serif;max-width:56rem;margin:2rem auto;padding:0 1rem}\
h2{margin-top:2.5rem;border-bottom:1px solid #8888}\
figure{margin:1.5rem 0;break-inside:avoid}svg{max-width:100%;height:auto}\
figure div{overflow-x:auto}table{border-collapse:collapse}\
th,td{padding:.2rem .7rem;border-bottom:1px solid #8886;text-align:left}\
.number{text-align:right;font-variant-numeric:tabular-nums}\
code{font-size:.9em;white-space:nowrap}td code{font-size:.75em}figcaption{font-size:.85rem}\
@media print{figcaption{display:none}h2,h3,h4{break-after:avoid}}";

fn html_text(text: &str) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let pieces = escaped.split('`').enumerate();
    pieces
        .map(|(at, piece)| if at % 2 == 1 { format!("<code>{piece}</code>") } else { piece.into() })
        .collect()
}

impl Document {
    pub fn heading(&mut self, level: usize, text: impl Into<String>) {
        self.elements.push(Element::Heading(level, text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.elements.push(Element::Text(text.into()));
    }

    pub fn table(&mut self, data: Data) {
        self.elements.push(Element::Table(data));
    }

    /// Every file of the report, by name.
    pub fn files(&self, title: &str) -> Vec<(String, String)> {
        let mut files = vec![
            ("README.md".into(), self.markdown(title)),
            ("report.html".into(), self.html(title)),
        ];
        for block in &self.elements {
            if let Element::Figure { svg, data, .. } = block {
                files.push((format!("{}.svg", data.name), svg.clone()));
            }
            if let Element::Figure { data, .. } | Element::Table(data) = block {
                files.push((format!("{}.csv", data.name), data.csv()));
            }
        }
        files
    }

    fn markdown(&self, title: &str) -> String {
        let list = |items: &[String]| {
            items.iter().map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
        };
        let link = |data: &Data| format!("Data: [{0}.csv]({0}.csv)", data.name);
        let blocks = self.elements.iter().map(|block| match block {
            Element::Heading(level, text) => format!("{} {text}", "#".repeat(*level)),
            Element::Text(text) => text.clone(),
            Element::List(items) => list(items),
            Element::Figure { title, data, .. } => {
                format!("![{title}]({}.svg)\n\n{}", data.name, link(data))
            }
            Element::Table(data) => {
                let (header, rows) = data.shown();
                let rule = (0..header.len())
                    .map(|at| if data.is_numeric(at) { "--:" } else { "---" }.into())
                    .collect();
                let lines = [header, rule]
                    .into_iter()
                    .chain(rows)
                    .map(|cells| format!("| {} |\n", cells.join(" | ")));
                format!("{}\n{}", lines.collect::<String>(), link(data))
            }
        });
        [format!("# {title}"), list(&self.findings)]
            .into_iter()
            .chain(blocks)
            .collect::<Vec<_>>()
            .join("\n\n")
            + "\n"
    }

    fn html(&self, title: &str) -> String {
        let list = |items: &[String]| {
            format!(
                "<ul>{}</ul>",
                items
                    .iter()
                    .map(|item| format!("<li>{}</li>", html_text(item)))
                    .collect::<String>()
            )
        };
        let figure = |content: &str, data: &Data| {
            let (name, csv) = (&data.name, data.csv().replace('\n', "%0A").replace(' ', "%20"));
            let link =
                format!("<a download=\"{name}.csv\" href=\"data:text/csv,{csv}\">{name}.csv</a>");
            format!("<figure>{content}<figcaption>Data: {link}</figcaption></figure>")
        };
        let blocks = self.elements.iter().map(|block| match block {
            Element::Heading(level, text) => format!("<h{level}>{}</h{level}>", html_text(text)),
            Element::Text(text) => format!("<p>{}</p>", html_text(text)),
            Element::List(items) => list(items),
            Element::Figure { title, svg, data } => figure(
                &svg.replacen("<svg ", &format!("<svg role=\"img\" aria-label=\"{title}\" "), 1),
                data,
            ),
            Element::Table(data) => {
                let ((header, rows), mut table) = (data.shown(), String::new());
                for (tag, cells) in
                    [("th", &header)].into_iter().chain(rows.iter().map(|cells| ("td", cells)))
                {
                    table.push_str("<tr>");
                    for (at, cell) in cells.iter().enumerate() {
                        let class = if data.is_numeric(at) { " class=\"number\"" } else { "" };
                        let _ = write!(table, "<{tag}{class}>{}</{tag}>", html_text(cell));
                    }
                    table.push_str("</tr>\n");
                }
                figure(&format!("<div><table>\n{table}</table></div>"), data)
            }
        });
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n\
             <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n{}\n{}\n</html>\n",
            list(&self.findings),
            blocks.collect::<Vec<_>>().join("\n")
        )
    }
}
