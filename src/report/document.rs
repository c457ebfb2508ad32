//! The report's contents, and the files that hold them.

mod page;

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
            Ok(count) => crate::support::numbers::grouped(count),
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

/// Text is Markdown, so a sign that could be taken for markup goes between backticks.
pub enum Element {
    Heading(usize, String),
    Text(String),
    List(Vec<String>),
    Figure { title: String, shows: String, svg: String, data: Data },
    Table(Data),
}

#[derive(Default)]
pub struct Document {
    pub elements: Vec<Element>,
    /// The sentences that open the report.
    pub findings: Vec<String>,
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
        let mut files = Vec::new();
        for block in &self.elements {
            if let Element::Figure { svg, data, .. } = block {
                files.push((format!("{}.svg", data.name), svg.clone()));
            }
            if let Element::Figure { data, .. } | Element::Table(data) = block {
                files.push((format!("{}.csv", data.name), data.csv()));
            }
        }
        let markdown = self.markdown(title);
        let page = page::render(title, &markdown, &files);
        files.extend([("README.md".into(), markdown), ("report.html".into(), page)]);
        files
    }

    fn contents(&self) -> String {
        let entries = self.elements.iter().filter_map(|element| match element {
            Element::Heading(level @ ..=3, text) => {
                Some(format!("{}- [{text}](#{})", "  ".repeat(level - 2), page::anchor(text)))
            }
            _ => None,
        });
        entries.collect::<Vec<_>>().join("\n")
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
            Element::Figure { title, shows, data, .. } => {
                format!("![{title}]({}.svg)\n\n{shows}\n\n{}", data.name, link(data))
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
        [format!("# {title}"), list(&self.findings), "## Contents".into(), self.contents()]
            .into_iter()
            .chain(blocks)
            .collect::<Vec<_>>()
            .join("\n\n")
            + "\n"
    }
}
