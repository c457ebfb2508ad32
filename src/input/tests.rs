use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ZUMA: Game = Game::Zuma { collapse: false };

/// Hands out a few bytes at a time, as a slow pipe does.
struct Drip<'a>(&'a [u8], usize);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.1.min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn read_all(input: impl Read, game: Game, form: Form) -> Vec<String> {
    let (mut reader, mut seen) = (Reader::new(input, game, form), Vec::new());
    loop {
        match reader.poll() {
            Next::NeedsInput => reader.fill().unwrap(),
            Next::End => return seen,
            Next::Record(Record { content: Ok(Asked { question, expected }), .. }) => {
                let expected = expected.map_or(String::new(), |it| format!("={it}"));
                seen.push(match question {
                    Question::Flip(board) => format!("{board}{expected}"),
                    Question::Zuma(position) => format!("{position}{expected}"),
                });
            }
            Next::Record(Record { line, content: Err(Fault { cause, column, .. }) }) => {
                seen.push(format!("{line}:{} {cause}", column.unwrap_or(0)));
            }
        }
    }
}

fn read(game: Game, text: &str) -> Vec<String> {
    read_all(text.as_bytes(), game, Form::Auto)
}

#[test]
fn every_form_gives_the_clean_positions() {
    for text in [
        "RRYY RY\nB BB",
        "rryy\try\r\n\r\n# a note\r\nB;BB;\r\n",
        "RRYY,RY\rB,BB\r",
        "\u{FEFF}\"RRYY\"\n\"RY\"\n\n\"B\"\n\n\"BB\"\n",
        "RRYY\nRY\nB\nBB\n",
        "board =\n\"RRYY\"\nhand =\n\"RY\"\nboard = 'B'\nhand = 'BB'\n",
        "  (“rr yy”, ‘RY’),\n  [\"B\",\"BB\"] // last\n",
        "{\"RRYY\", \"RY\"},\n{'board': 'B', 'hand': 'BB'}",
        "{\"hand\":\"RY\",\"board\":\"RRYY\",\"tags\":[{\"board\":1}]}\n{\"input\":{\"board\":\"B\",\"hand\":\"BB\"}}",
        "[{\"Board\":\"RR\\u0059Y\",\"hand\":\"RY\"},[\"B\",\"BB\"]]",
        "{\n \"board\": \"RRYY\",\n \"hand\": \"RY\"\n}\n{\n \"board\": \"B\", \"hand\": \"BB\"}",
        "Boards for the hand in\nsep=;\n;;\n#;Hand;Board;note\n#1;RY;RRYY;\"a;\n\"\"b\"\"\"\n;;\n# gap\n2;BB;B\n",
        "| board | hand |\n|---|---|\n| `RRYY` | RY |\n| B | BB |",
        "```csv\nboard,hand\nRRYY,RY\nB,BB\n```",
        "hand board\nRY RRYY\nhand board\nBB B",
    ] {
        assert_eq!(read(ZUMA, text), ["RRYY RY", "B BB"], "{text}");
    }
}

#[test]
fn expected_answers_are_kept() {
    let page = "Example 1:\n\nInput: board = \"RR\", hand = \"R\"\nOutput: 1\nExplanation: Insert it.\n\
                - Then: RR -> RR[R] -> \"empty.\n\nExample 2:\nInput: board = \"G\", hand = \"\"\nOutput: -1";
    for text in [
        page,
        "RR,R,1.0E+00\nG,\"\",(1)",
        "RR R 1\nG \"\" \u{2212}1",
        "steps,board,hand,win\n1.0,RR,R,true\n-1,G,\"\",false",
    ] {
        assert_eq!(read(ZUMA, text), ["RR R=1", "G \"\"=-1"], "{text}");
    }
    let flip = "s = \"++\u{2212}\"\nOutput: true\nInput: currentState = \"++\"\nOutput: [\"--\"]\n'-+,FALSE\n\"\"";
    let listed = "Input: s = \"+++\"\nOutput:\n[\n  \"--+\",\n  \"+--\"\n]\nExplanation: Two.\n++";
    assert_eq!(read(Game::Flip, listed), ["+++", "++"]);
    assert_eq!(read(Game::Flip, flip), ["++-=true", "++", "-+=false", ""]);
}

#[test]
fn windows_encodings_are_read() {
    let text = "“RR”\tR\r\n";
    let utf16 = |bom: &str, order: fn(u16) -> [u8; 2]| {
        (bom.to_owned() + text).encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    for bytes in [
        utf16("\u{FEFF}", u16::to_le_bytes),
        utf16("\u{FEFF}", u16::to_be_bytes),
        utf16(" ", u16::to_le_bytes),
        b"\x93RR\x94 R".to_vec(),
    ] {
        assert_eq!(read_all(Drip(&bytes, 1), ZUMA, Form::Auto), ["RR R"]);
    }
}

#[test]
fn a_bad_record_costs_only_itself() {
    for (game, bad, complaint) in [
        (ZUMA, "RRXB R", "2:3 'X' in the board is not a colour; the colours are R, Y, B, G and W"),
        (ZUMA, "“BWWW”, B", "2:3 the board starts with a run of three"),
        (ZUMA, "RR", "2:1 the board has no hand"),
        (ZUMA, "++++", "'+' in the board"),
        (ZUMA, "WW RR B", "2:7 \"B\" stands where the expected answer goes"),
        (ZUMA, "RR,R,#DIV/0!", "expected answer"),
        (ZUMA, "RR R 1 2", "one field too many"),
        (ZUMA, "RR RRRRRRRRR", "limit of 8"),
        (ZUMA, "{\"board\":\"RR\",\"hand\":", "invalid JSON"),
        (ZUMA, "{\"board\":\"RR\",\"hand\":\"RQ\"}", "2:24 'Q'"),
        (ZUMA, "{\"board\":\"RR\",\"board\":\"B\",\"hand\":\"R\"}", "second board"),
        (Game::Flip, "++\u{2013}+", "2:3 '–' in the board is a dash"),
        (Game::Flip, "RRYY RY", "'R' in the board"),
        (Game::Flip, "#NAME?", "formula"),
    ] {
        let good = if game == ZUMA { "RR R" } else { "++" };
        let seen = read(game, &format!("{good}\n{bad}\n{good}\n"));
        assert!(seen.len() == 3 && seen[2] == good && seen[1].contains(complaint), "{seen:?}");
    }
    assert!(read(ZUMA, "id,board\n1,RR\n")[0].contains("no `hand` column"));
    assert_eq!(read(Game::Flip, "```\nboard\n++\n```"), ["++"]);
    assert!(read(ZUMA, "RR\nB BB\n")[0].starts_with("1:0 the board has no hand"));
    assert_eq!(read(ZUMA, "RR\nB BB\n")[1], "B BB");
}

#[test]
fn doubt_about_the_rest_stops_the_input() {
    for text in [
        "RR\nR\nGX\nG\nB\nBB",
        "RR\nR\nG\n\nB\nBB",
        "RR\nR\nG G\nB\nBB",
        "RR\nR\n\"G Y\"\n\"B B\"\nB",
        "board,hand\nRR,R\n\"G,G\nB,BB",
    ] {
        let seen = read(ZUMA, text);
        assert!(
            seen.len() == 2 && seen[0] == "RR R" && seen[1].contains("Stopping here"),
            "{seen:?}"
        );
    }
    assert_eq!(read_all("G\n\nB\n".as_bytes(), ZUMA, Form::Alternate), ["G B"]);
}

#[test]
fn oversized_input_is_refused_without_being_held() {
    let endless = read_all(io::repeat(b'R'), ZUMA, Form::Auto);
    assert!(endless.len() == 1 && endless[0].contains("limit of 4 MiB"), "{endless:?}");
    let long = read_all(io::repeat(b'R').take(5 << 20).chain(&b"\nRR R"[..]), ZUMA, Form::Auto);
    assert!(long[0].contains("limit of 4 MiB") && long[1] == "RR R", "{long:?}");
    for start in ["", "{\"a\":"] {
        let nested = read(ZUMA, &(start.to_owned() + &"[".repeat(100_000)));
        assert!(nested.len() == 1 && nested[0].contains("nested"), "{nested:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(488), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_input_ends_without_a_panic(
        pieces in prop::collection::vec("RR|y|\\+\\+|-1|board|hand|Output:|Example|[ ,;|=:#\t\r\n\"'“”{}\\[\\]\\\\]|\\PC", 0..40),
        form in prop::sample::select(Form::ALL),
        drip in 1_usize..50,
    ) {
        let text = pieces.concat();
        for game in [ZUMA, Game::Flip] {
            prop_assert!(read_all(Drip(text.as_bytes(), drip), game, form).len() <= text.len() + 1);
        }
    }

    #[test]
    fn the_size_of_reads_changes_nothing(
        records in prop::collection::vec("(RY|BBG|X)[ ,;\t][RYB]{1,3}( 2)?(\n|\r\n|\r|\n\n)", 1..20),
        drip in 1_usize..9,
    ) {
        let text = records.concat();
        let whole = read(ZUMA, &text);
        prop_assert_eq!(whole.len(), records.len());
        prop_assert_eq!(read_all(Drip(text.as_bytes(), drip), ZUMA, Form::Auto), whole);
    }
}
