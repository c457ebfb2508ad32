//! Files as people have them.

use flipzuma::input::{Form, Game, Reader, Record, from_arguments};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::io::{self, Read};

const ZUMA: Game = Game::Zuma { collapse: false };

/// Hands out its bytes in pieces of the given sizes, in turn, as a slow pipe does.
struct Pieces<'a>(&'a [u8], Vec<usize>);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.rotate_left(1);
        let most = self.1[0].min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn records(input: impl Read, game: Game, form: Form) -> Vec<Record> {
    Reader::new(input, game, form).keep_columns(true).map(Result::unwrap).collect()
}

fn read_all(input: impl Read, game: Game, form: Form) -> Vec<String> {
    let describe = |record: Record| match record.content {
        Ok(asked) => format!(
            "{}{}",
            asked.question,
            asked.expected.map_or(String::new(), |it| format!("={it}"))
        ),
        Err(bad) => format!("{}:{} {bad}", record.line, bad.column.unwrap_or(0)),
    };
    records(input, game, form).into_iter().map(describe).collect()
}

fn read(game: Game, text: &str) -> Vec<String> {
    read_all(text.as_bytes(), game, Form::Auto)
}

#[track_caller]
fn all_give(game: Game, texts: &[&str], wanted: &[&str]) {
    let misread: Vec<_> =
        texts.iter().map(|it| (it, read(game, it))).filter(|it| it.1 != wanted).collect();
    assert!(misread.is_empty() && !texts.is_empty(), "{misread:#?}");
}

const BARE: &[&str] = &[
    "RRYY RY\nB BB",
    "RRYY/RY\nB / BB",
    "rryy\try\r\n\r\n# a note\r\nB;BB;\r\n",
    "RRYY,RY\rB,BB\r",
    "\u{FEFF}\"RRYY\"\n\"RY\"\n\n\"B\"\n\n\"BB\"\n",
    "RRYY\nRY\nB\nBB\n",
    "board =\n\"RRYY\"\nhand =\n\"RY\"\nboard = 'B'\nhand = 'BB'\n",
    "board=RRYY hand=RY\nhand: BB, board: B\n",
    "Input: rryy ry\nB BB\n",
    "  (“rr yy”, ‘RY’),\n  [\"B\",\"BB\"] // last\n",
    "{\"RRYY\", \"RY\"},\n{'board': 'B', 'hand': 'BB'}",
    "{\"hand\":\"RY\",\"board\":\"RRYY\",\"tags\":[{\"board\":1}]}\n{\"input\":{\"board\":\"B\",\"hand\":\"BB\"}}",
    "{\"board\":\"RRYY\",\"hand\":\"RY\",\"score\":NaN}\n{\"board\":\"B\",\"hand\":\"BB\",\"expected\":NaN}",
    "[{\"Board\":\"RR\\u0059Y\",\"hand\":\"RY\",\"p\":-Infinity},[\"B\",\"BB\"]]",
    "{\n \"board\": \"RRYY\",\n \"hand\": \"RY\"\n}\n{\n \"board\": \"B\", \"hand\": \"BB\"}",
    "```json\n[\n{\"board\":\"RRYY\",\"hand\":\"RY\"},\n{\"board\":\"B\",\"hand\":\"BB\"}\n]\n```\nThat is all.",
    "[\n  ('RRYY', 'RY'),\n  ('B', 'BB'),\n]",
    "Boards for the hand in\nsep=;\n;;\n#;Hand;Board;note\n#1;RY;RRYY;\"a;\n\"\"b\"\"\"\n;;\n# gap\n2;BB;B\n",
    "\"Cases\",\"\"\n\"\",\"\"\n\"Hand\",\"Board\"\n\"RY\",\"RRYY\"\n\"\",\"\"\n\"BB\",\"B\"\n",
    "\"id\nor name\",hand,board\n#x,RY,RRYY\n#y,BB,B",
    "| board | hand |\n|---|---|\n| `RRYY` | RY |\n| B | BB |",
    "# Cases\n\nSome text.\n\n| why | hand | board |\n|:--|--|--:|\n| x \\| y | RY | RRYY |\n| z | BB | B |\n\nMore text.",
    "```csv\nboard,hand\nRRYY,RY\nB,BB\n```",
    "hand board\nRY RRYY\nhand board\nBB B",
    "const cases = [['RRYY', 'RY'], ['B', 'BB']];",
    "{\"sampleTestCase\":\"\\\"RRYY\\\"\\n\\\"RY\\\"\\n\\\"B\\\"\\n\\\"BB\\\"\"}",
    "| Input |\n|---|\n| \"RRYY\", \"RY\" |\n| \"B\", \"BB\" |",
    "import p\nrows = [\n (1, 'RRYY', 'RY'),\n (2, 'B', 'BB'),\n]\nall = ['R', 'Y', 'B']\nat.put('R', 0)\nat.put('Y', 1)",
    "/*\n// @lcpr case=start\n// \"RRYY\"\\n\"RY\"\\n\n// @lcpr case=end\n// \"B\"\\n\"BB\"\\n\n */",
];

const ANSWERED: &[&str] = &[
    "RR,R,1.0E+00\nGY,GG,(-1)",
    "RR R 1\nGY GG \u{2212}1",
    "\"RR\"\n\"R\"\n1\n\"GY\"\n\"GG\"\n-1",
    "steps,board,hand,win\n1.0,RR,R,WAHR\n-1,GY,GG,FALSCH",
    "Each ball is red 'R', yellow 'Y', blue 'B', green 'G', or white 'W'.\n\nExample 1:\n\n\
     Input: board = \"RR\", hand = \"R\"\nOutput: 1\nExplanation: Insert 'R' so the board becomes \"RRR\".\n\
     - Then: RR -> RR[R] -> \"empty.\n\nExample 2:\nInput: board = \"GY\", hand = \"GG\"\nOutput: -1\n\n\
     Constraints:\n1 <= board.length <= 16\nThey consist of 'R', 'Y', 'B', 'G', and 'W'.\n\n```python\n\
     def findMinStep(self, board, hand):\n    colours = ['R', 'Y', 'B', 'G', 'W']\n    result = 0\n    board = b\n```",
    "<p><b>Ejemplo 1:</b></p><pre><b>Entrada:</b> board = &quot;RR&quot;, hand = &#34;R&#34;<br><b>Salida:</b> 1</pre>\n\
     <p>Ejemplo 2:</p><pre>Entrada: \"GY\", \"GG\"\nSalida: -1</pre>",
    "**输入：**`\"RR\"`, `\"R\"`\n**输出：** 1\n\n示例 2：\n输入: \"GY\", \"GG\"\n输出: -1",
    "Wrong Answer\nInput\nboard =\n\"RR\"\nhand =\n\"R\"\nStdout\n5\nOutput\n2\nExpected\n1\nInput\nboard =\n\"GY\"\nhand =\n\"GG\"\nOutput\n-1",
    "input:\n\"RR\"\n\"R\"\noutput:\n1\n\ninput:\n\"GY\"\n\"GG\"\noutput:\n-1\n",
    "import unittest\nassert s.findMinStep('RR', 'R') == 1\nself.assertEqual(s.findMinStep(board=\"GY\", hand=\"GG\"), -1)",
    "@Test void a() {\n  assertEquals(1, s.findMinStep(\"RR\", \"R\"));\n  assertEquals(-1,\n    s.findMinStep(\"GY\", \"GG\"));\n}",
    "void a() {\n  int got = s.findMinStep(\"RR\", \"R\");\n  assertEquals(1, got);\n\
     String board = \"GY\";\n  String hand = \"GG\";\n  int expected = -1;\n}",
    "#[test]\nfn a() {\n  assert_eq!(find_min_step(\"RR\".to_string(), \"R\".to_string()), 1);\n\
     assert_eq!(find_min_step(String::from(\"GY\"), String::from(\"GG\")), -1);\n}",
    "package p\nqs := []q{\n {\n  para{\"RR\", \"R\"},\n  ans{1},\n },\n {name: \"two\", args: args{board: \"GY\", hand: \"GG\"}, want: -1},\n}",
    "test('a', () => {\n  expect(findMinStep('RR', 'R')).toBe(1);\n});\nconsole.log(findMinStep(\"GY\", \"GG\")); // -1",
    "Usage:\n>>> f(\"RR\", \"R\")\n1\n>>> f(\"GY\", \"GG\")\n-1",
    "{\"id\":3,\"tests\":[{\"output\":\"1\",\"input\":\"board = \\\"RR\\\", hand = \\\"R\\\"\"},{\"output\":\"-1\",\"input\":\"\\\"GY\\\"\\n\\\"GG\\\"\"}]}",
    "{\"input\":[\"RR\",\"R\"],\"output\":1}\n{\"input\":\"GY GG\",\"expected\":-1}",
    "### Input\n```text\nboard = \"RR\"\nhand = \"R\"\n```\n### Output\n```text\n1\n```\n\
     > Вход: \"GY\", \"GG\"\n>\n> Выходные данные:\n> -1",
    "def a():\n board, hand = 'RR', 'R'\n got = s.findMinStep(board, hand)\n assert got == 1\n\
     def b():\n want = -1\n assert want == s.findMinStep('GY', 'GG')",
    "@mark(\n \"board, hand, expected\",\n [\n  (\"RR\", \"R\", 1),\n  (\n   \"GY\",\n   \"GG\",\n   -1,\n  ),\n ],\n)",
    "@CsvSource({\n \"RR, R, 1\",\n \"GY, GG, -1\"\n})",
    "void a() {\n assertEquals(\n  1,\n  s.findMinStep(\"RR\", \"R\"));\n\
     assertEquals(expected = -1, actual = findMinStep(\"GY\", \"GG\"))\n}",
    "int main() {\n cout << findMinStep(\"RR\"s, \"R\"s) << endl; // 1\n\
     if got := findMinStep(\"GY\", \"GG\"); got != -1 {\n t.Fail()\n}",
    "id,input,output\n7,\"board = \"\"RR\"\", hand = \"\"R\"\"\",1\n8,\"board = \"\"GY\"\", hand = \"\"GG\"\"\",-1",
    "Board,Hand,Expected Result\nRR,R,1\nGY,GG,-1",
];

const FLIP: &[&str] = &[
    "++++,TRUE\n'-+-+++++;FAUX",
    "board;expected\n'++++;VERDADERO\n'\u{2212}+-+++++;0",
    "---\ntitle: Flip\n---\nA row has only '+' and '-'. Flip two \"++\" into \"--\".\n\n+ a list\n- another\n\n---\n\
     Input: currentState = \"++++\"\nOutput: true\nExplanation: Flip the middle \"++\" to get \"+--+\".\n\n\
     Input: s = \"-+-+++++\"\nOutput: false\n```java\nif (s.startsWith(\"++\", i) && !canWin(left + \"--\" + right)) return true;\n\
     i = j + 1;\n++i;\nString s = \"\";\nString s1 = \"--\";\n```",
    "void t() {\n assertTrue(s.canWin(\"++++\"));\n assertFalse(s.canWin(\"-+-+++++\"));\n}",
    "def t():\n assert s.canWin(\"++++\")\n assert not s.canWin('-+-+++++')",
    "def a():\n s = '++++'\n self.assertTrue(f.canWin(s))\ndef b():\n won = f.canWin('-+-+++++')\n self.assertFalse(won)",
    "def a\n assert can_win('++++')\n refute can_win('-+-+++++')\n memo.put('++', true)",
    "cases := []c{{\"++++\", true}, {\"-+-+++++\", false}}",
];

#[test]
fn every_form_gives_its_positions_and_answers() {
    all_give(ZUMA, BARE, &["RRYY RY", "B BB"]);
    all_give(ZUMA, ANSWERED, &["RR R=1", "GY GG=-1"]);
    all_give(Game::Flip, FLIP, &["++++=true", "-+-+++++=false"]);
    let empty = [
        "\"\" R\nG \"\"",
        "board,hand\n\"\",R\nG,\"\"",
        "Input: board = \"\", hand = \"R\"\nInput: board = \"G\", hand = \"\"",
    ];
    all_give(ZUMA, &empty, &["\"\" R", "G \"\""]);
    all_give(Game::Flip, &["---\n--\n", "```\nboard\n---\n--\n```"], &["---", "--"]);
    all_give(ZUMA, &["A page\nInput: \"RR\", \"R\"\nOutput: 1\nrryy ry"], &["RR R=1", "RRYY RY"]);
    assert_eq!(
        read_all("\"++\"\ntrue\n+\n".as_bytes(), Game::Flip, Form::Alternate),
        ["++=true", "+"]
    );
}

#[test]
fn a_list_after_a_flip_board_answers_problem_293() {
    let texts = [
        "Input: s = \"+++\"\nOutput:\n[\n  \"--+\",\n  \"+--\"\n]\nExplanation: Two.\nInput: s = \"+\"\nOutput: []",
        "(\"+++\", [\"--+\", \"+--\"]),\n(\"+\", []),",
        "board,output\n+++,\"[\"\"--+\"\",\"\"+--\"\"]\"\n+,[]",
        "{\"board\":\"+++\",\"expected\":[\"--+\",\"+--\"]}\n{\"board\":\"+\",\"expected\":[]}",
        "def t():\n  assert generatePossibleNextMoves('+++') == ['--+', '+--']\n  assert generatePossibleNextMoves('+') == []",
        "void t() {\n assertEquals(List.of(\"--+\", \"+--\"), s.generatePossibleNextMoves(\"+++\"));\n\
         assertEquals(List.of(), s.generatePossibleNextMoves(\"+\"));\n}",
        "Given s = \"+++\", it may become:\n\n[\n \"--+\",\n \"+--\"\n]\nВход: s = \"+\"\nВыход: []",
        "void t() {\n assertThat(s.generatePossibleNextMoves(\"+++\")).containsExactly(\"--+\", \"+--\");\n\
         assertTrue(all.contains(\"--++\"));\n assertThat(generatePossibleNextMoves(\"+\")).isEmpty();\n}",
        "fn t() {\n let s = \"+++\";\n let res: Vec<String> = strings![\"--+\", \"+--\"];\n\
         assert_eq!(Solution::generate_possible_next_moves(s.to_string()), res);\n\
         assert_eq!(generate_possible_next_moves(\"+\".into()), vec![]);\n}",
        "tests := []t{\n {s: \"+++\", want: []string{\"--+\", \"+--\"}},\n {s: \"+\", want: []string{}},\n}",
    ];
    all_give(Game::Flip, &texts, &["+++=[\"--+\",\"+--\"]", "+=[]"]);
    all_give(
        Game::Flip,
        &["let rows = [[\"++++\"], [\"-+++\"]];", "let rows = [\n  [\"++++\"],\n  [\"-+++\"],\n];"],
        &["++++", "-+++"],
    );
}

#[test]
fn a_negated_or_ordered_test_gives_its_true_answer_or_none() {
    let call = "findMinStep(\"RR\", \"R\")";
    let tests = |call: &str, tests: &[&str]| -> Vec<String> {
        tests.iter().map(|it| it.replace('@', call)).collect()
    };
    let check = |game, tests: Vec<String>, wanted| {
        all_give(game, &tests.iter().map(|it| &**it).collect::<Vec<_>>(), &[wanted]);
    };
    let no_answer = [
        "assert @ != -1",
        "assert -1 != @",
        "assert not @ == -1",
        "assert @ > 0",
        "if @ != -1: print('solvable')",
        "if __name__ == '__main__':\n  assert @ != -1",
        "print(@)  # returns -1, should be 1",
        "assert @ >= 0",
        "assert 0 < @",
        "assert!(@ <= 5);",
        "self.assertNotEqual(@, -1)",
        "self.assertGreater(@, 0)",
        "assertNotEquals(-1, @);",
        "assertFalse(@ == -1);",
        "assert_ne!(@, -1);",
        "EXPECT_NE(@, -1);",
        "ASSERT_GE(@, 0);",
        "expect(@).not.toBe(-1);",
        "expect(@).toBeLessThan(5);",
        "assertThat(@).isNotEqualTo(-1);",
        "refute_equal(-1, @)",
        "if @ == -1 { t.Fail() }",
        "got = @\nassert got != -1",
        "expect(@)\n  .not.toBe(2);",
        "expect(@ === 2).toBe(false);",
        "assertThat(@)\n  .isNotEqualTo(-1);",
        "assertThat(@, not(-1));",
        "BOOST_CHECK_NE(@, -1);",
        "expected = -1\nassert @ != expected",
        "assert(@ ~= -1)",
        "self.assertNotIn(@, [-1, 0])",
        "assert @ in (1, 2)",
        "expect(@).to.be.at.least(1)",
        "expect(@).to.be.within(1, 5)",
    ];
    check(ZUMA, tests(call, &no_answer), "RR R");
    let equal = [
        "assert_eq!(@, 1);",
        "if got := @; got != 1 {\n t.Errorf(\"got %d\", got)",
        "assert @ == 1  # not -1",
        "assert @ == 1  # needs > 0 balls, and none above 4",
        "def test_greater(): assert @ == 1",
        "assert @ == 1, \"should not be lost\"",
        "assertEquals(1, @, \"must be greater than none\");",
        "cout << @ << endl; // 1",
    ];
    check(ZUMA, tests(call, &equal), "RR R=1");

    let call = "canWin(\"+++++\")";
    let lost = [
        "expect(@).toBeFalsy();",
        "expect(@).not.toBeTruthy();",
        "assert !@;",
        "assert not @",
        "assert @ is False",
        "refute @",
        "assert!(!@);",
        "assert_not @",
        "assert !(@);",
    ];
    check(Game::Flip, tests(call, &lost), "+++++=false");
    let no_answer = [
        "assert @ != True",
        "expect(@).not.toBe(true);",
        "assert @ is not True",
        "assertNotNull(@);",
        "assertFalse(!@);",
        "assertEquals(false, !@);",
        "assertNotEquals(true, @);",
    ];
    check(Game::Flip, tests(call, &no_answer), "+++++");
    let won = ["assert!(@);", "assertTrue(@); // used to be false"];
    check(Game::Flip, tests(call, &won), "+++++=true");
    let call = "generatePossibleNextMoves(\"++\")";
    check(Game::Flip, tests(call, &["assert @ != []", "assert @ != [\"++\"]"]), "++");
}

#[test]
fn a_position_needs_an_anchor_and_an_answer_needs_a_tie() {
    let both = ["RR R=1", "GY GG=-1"];
    let tied = [
        " * If it is lost, output -1.\\nInput: \"RR\", \"R\"\\nOutput: 1\\nInput: \"GY\", \"GG\"\\nOutput: -1",
        "use Test::More;\nis solve('RR', 'R'), 1, 'one';\nis(solve('GY', 'GG'), -1);",
        "'''\nThe colours are `'R'` and\n`'Y'`.\n'''\nif __name__ == '__main__':\n  s.dfs('RY', 'R', 0)\n\
         assert findMinStep('RR', 'R') == 1\n  assert findMinStep('GY', 'GG') == -1",
        "it('a', () => assert.equal(findMinStep('RR', 'R'), 1));\nit('b', () => expect(findMinStep('GY', 'GG')).toBe(-1));",
        "[\n{ args: ['RR', 'R'], expected: 1 },\n{ args: ['GY', 'GG'], expected: -1 }]",
        "@CsvSource({\n\"RR, R, 1\",\n\"GY, GG, -1\"})",
        "@mark.parametrize('hand,board,expected', [('R', 'RR', 1), ('GG', 'GY', -1)])",
        "val all = listOf((\"RR\" to \"R\") to 1, (\"GY\" to \"GG\") to -1)",
        "int result = 0;\nresult = findMinStep(\"RR\", \"R\");\nassert(result == 1);\n\
         result = findMinStep(\"GY\", \"GG\");\nassert(result == -1);",
        "one = s.findMinStep('RR', 'R')\ntwo = s.findMinStep('GY', 'GG')\nassert two == -1\nassert one == 1",
        "assert merge('RRY', 'Y') == 2\nassert findMinStep('RR', 'R') == 1\n\
         assert shrink('YYYG') == 'G'\nassert findMinStep('GY', 'GG') == -1",
        "const all = [\n{ id: 7, board: 'RR', hand: 'R', expect: 1 },\n{ expect: -1, hand: 'GG', board: 'GY' },\n];",
        "all = {\n ('RR', 'R'): 1,\n ('GY', 'GG'): -1,\n}",
        "[TestCase(\"RR\", \"R\", 1)]\n[TestCase(\"GY\", \"GG\", ExpectedResult = -1)]",
        "print('expected: 1', findMinStep('RR', 'R'))\nprint('expected: -1', findMinStep('GY', 'GG'))",
        "assert findMinStep('RR', 'R') == 1, 'Test 7: got 3.'\nfindMinStep('GY', 'GG') shouldBe -1",
        "{\"cases\":[\n{\"board\":\"RR\",\"hand\":\"R\",\"want\":1},\n[\"GY\",\"GG\",-1]\n]}",
    ];
    all_give(ZUMA, &tied, &both);
    let untied = [
        "fn t() {\n check(\"RR\", \"R\");\n check(-1, \"GY\", \"GG\");\n}",
        "all = Arrays.asList(\n Arrays.asList(\"RR\", \"R\"),\n Arrays.asList(\"GY\", \"GG\"));",
        "cases:\n- board: RR\n  hand: R\n- expected: -1\n  board: GY\n  hand: GG",
        "board1 = 'RR'\nboard2 = 'GY'\nhand1 = 'R'\nhand2 = 'GG'\nfindMinStep(board1, hand1)\nfindMinStep(board2, hand2)",
        "x = 0\nboards = ['RR', 'GY']\nhands = ['R', 'GG']\nresults = [1, -1]",
        "// Expected: 1\nprint(findMinStep('RR', 'R'))\n// Expected: -1\nprint(findMinStep('GY', 'GG'))",
        "print(findMinStep('RR', 'R'))  # Example 1\nprint(2, findMinStep('GY', 'GG'))",
        "rows = [\n {'board': 'RR', 'hand': 'R', 'id': 1},\n (2, 'GY', 'GG'),\n]",
    ];
    all_give(ZUMA, &untied, &["RR R", "GY GG"]);
    for (text, complaint) in [
        ("all = [\n ('RR', 'R', 1),\n ('KKM', 'M', 1),\n]", "3:0 'K'"),
        ("all = [\n ('RR', 'R', 1),\n ('RY' * 4, 'R', -1),\n]", "3:0 the position of this test"),
        (
            "x = findMinStep('RR', 'R')\nassert findMinStep(self.b, self.h) == 2",
            "2:0 the position of this test",
        ),
        (
            "x = findMinStep('RR', 'R')\nb = 'RR'\nb += 'Y'\nassert findMinStep(b, 'R') == 2",
            "4:0 the position of this test",
        ),
        (
            "x = findMinStep('RR', 'R')\nassert findMinStep('RY' * 4, 'R') == -1",
            "2:0 the position of this test is computed",
        ),
        (
            "x = findMinStep('RR', 'R')\nboards = ['RR', 'GY']\nhands = ['R']",
            "2:0 this list of boards",
        ),
        ("assert one('RR', 'R') == 1\nassert other('RY', 'R') == 2", "2:0 both `one` and `other`"),
    ] {
        let seen = read(ZUMA, text);
        assert!(seen.len() == 2 && seen[1].starts_with(complaint), "{seen:?}");
    }
    all_give(Game::Flip, &["Input:\nrow =\n+ + - + +\nOutput: false"], &["++-++=false"]);
    let filled_later = "memo = {'': False}\nwant = []\nwant.append('--')\nassert generatePossibleNextMoves('++') == want";
    all_give(Game::Flip, &[filled_later], &["++"]);
    let in_a_loop = "String[] all = {\"++++\", \"--\"};\nprintln(\"Input: s = \" + s);\nprintln(\"Got: \" + canWin(s));";
    all_give(Game::Flip, &[in_a_loop], &["++++", "--"]);
    all_give(ZUMA, &["RRYY RY (2)"], &["RRYY RY=2"]);
}

#[test]
fn kept_columns_are_as_they_were_written() {
    let kept = |text: &str| {
        let columns = records(text.as_bytes(), ZUMA, Form::Auto).remove(0).columns;
        serde_json::to_string(&Vec::from_iter(columns.iter().map(|it| &it.1))).unwrap()
    };
    let members =
        r#"{"board":"RR","hand":"R","a":123456789012345678901234567890,"b":{},"c":1.10,"d":NaN}"#;
    assert_eq!(kept(members), r#"[123456789012345678901234567890,{},1.10,"NaN"]"#);
    assert_eq!(
        kept("| board | hand | a | b |\n|-|-|-|-|\n| RR | R | x¦y | x\\|y |"),
        r#"["x¦y","x|y"]"#
    );
}

#[test]
fn a_document_without_a_position_is_an_error() {
    for (game, text) in [
        (Game::Flip, "i = j + 1\n"),
        (ZUMA, "def f(self, board, hand, memo):\n  open(path, \"rb\", \"w\")\n"),
    ] {
        let seen = read(game, text);
        assert!(seen.len() == 1 && seen[0].contains("no position"), "{seen:?}");
    }
    assert!(read(ZUMA, &format!("x = [{}]", "'R',".repeat(100_000)))[0].contains("no position"));
    assert!(read(ZUMA, "\n# nothing yet\n").is_empty());
}

#[test]
fn bytes_in_other_encodings_are_read() {
    let utf16 = |bom: &str, order: fn(u16) -> [u8; 2]| {
        (bom.to_owned() + "RR\tR\r\n").encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    for bytes in [utf16("\u{FEFF}", u16::to_le_bytes), utf16("\u{FEFF}", u16::to_be_bytes)] {
        assert_eq!(read_all(Pieces(&bytes, vec![1]), ZUMA, Form::Auto), ["RR R"]);
    }
    let unmarked = utf16("", u16::to_le_bytes);
    for (game, bytes, label) in [
        (ZUMA, &unmarked[..], "utf-16le"),
        (ZUMA, b"\x93RR\x94 R", "windows-1252"),
        (ZUMA, b"RR\xA0R", "latin1"),
        (ZUMA, b"RY R \x961", "windows-1252"),
        (ZUMA, b"RRYY RY \xA02", "windows-1252"),
        (ZUMA, b"name,board,hand\nJos\xE9,RR,R", "windows-1252"),
        (ZUMA, b"{\"name\":\"Jos\xE9\",\"board\":\"RR\",\"hand\":\"R\"}", "windows-1252"),
        (ZUMA, b"Input: board = \x93RR\x94, hand = \x93R\x94", "windows-1252"),
        (ZUMA, b"Input: board = \"RY\", hand = \"R\"\nOutput: \x961", "windows-1252"),
        (Game::Flip, b"\xA0++++", "windows-1252"),
    ] {
        let seen = read_all(bytes, game, Form::Auto);
        assert!(seen.len() == 1 && seen[0].contains("another encoding"), "{seen:?}");
        let reader = Reader::new(bytes, game, Form::Auto).encoding(label.parse().unwrap());
        let named: Vec<Record> = reader.keep_columns(true).flatten().collect();
        assert!(named.len() == 1 && named[0].content.is_ok(), "{named:?}");
    }
    let ignored = Reader::new(&b"name,board,hand\nJos\xE9,RR,R"[..], ZUMA, Form::Auto).next();
    assert!(ignored.unwrap().unwrap().content.is_ok());
    assert!(read(ZUMA, "PK\u{3}\u{4}")[0].contains("workbook"));
}

#[test]
fn a_bad_record_costs_only_itself() {
    for (game, bad, complaint) in [
        (ZUMA, "RRXB R", "2:3 'X' in the board is not a colour; the colours are R, Y, B, G and W"),
        (ZUMA, "“BWWW”, B", "2:3 the board starts with a run of three"),
        (ZUMA, "RR", "the board has no hand"),
        (ZUMA, "RR,,R", "the board has no hand"),
        (ZUMA, "++++", "'+' in the board"),
        (ZUMA, "some words", "2:1 's'"),
        (ZUMA, "WW RR B", "2:7 \"B\" stands where the expected answer goes"),
        (ZUMA, "RR,R,#DIV/0!", "expected answer"),
        (ZUMA, "RR R (1)", "is in brackets"),
        (ZUMA, "RR R 1 2", "one field too many"),
        (ZUMA, "RR RRRRRRRRRRRRRRRRR", "limit of 16"),
        (ZUMA, "board = \"RRXB\", hand = \"R\"", "'X'"),
        (ZUMA, "board = \"RR\"", "no hand"),
        (ZUMA, "{\"board\":\"RR\",\"hand\":", "invalid JSON"),
        (ZUMA, "{\"board\":\"RR\",\"hand\":\"RQ\"}", "2:24 'Q'"),
        (ZUMA, "{\"board\":\"RR\",\"board\":\"B\",\"hand\":\"R\"}", "second board"),
        (Game::Flip, "++\u{2013}+", "2:3 '–' in the board is a dash"),
        (Game::Flip, "RRYY RY", "'R' in the board"),
        (Game::Flip, "#NAME?", "formula"),
        (Game::Flip, "#ИМЯ?", "formula"),
    ] {
        let good = if game == ZUMA { "RR R" } else { "++" };
        let seen = read(game, &format!("{good}\n{bad}\n{good}\n"));
        assert!(seen.len() == 3 && seen[2] == good && seen[1].contains(complaint), "{seen:?}");
    }
    for text in [
        "\"RR\"\n\"R\"\n\"GGG\"\n\"G\"\n\"B\"\n\"BB\"",
        "id,board,hand\n#1,RR,R\n#2,,R\n#3,B,BB",
        "[[\"RR\",\"R\"],7,[\"B\",\"BB\"]]",
    ] {
        let seen = read(ZUMA, text);
        assert!(
            seen.len() == 3 && seen[0] == "RR R" && seen[1].contains(':') && seen[2] == "B BB",
            "{seen:?}"
        );
    }
    assert!(read(ZUMA, "RR R\nInput: board = \"G\", hand = \"G\"\nRRXB R")[2].contains("'X'"));
    assert!(read(ZUMA, "id,board\n1,RR\n")[0].contains("no `hand` column"));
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
    assert!(read_all(io::repeat(0), ZUMA, Form::Auto)[0].contains("limit of 4 MiB"));
    let long = read_all(io::repeat(b'R').take(5 << 20).chain(&b"\nRR R"[..]), ZUMA, Form::Auto);
    assert!(long[0].contains("limit of 4 MiB") && long[1] == "RR R", "{long:?}");
    for start in ["", "{\"a\":"] {
        let nested = read(ZUMA, &(start.to_owned() + &"[".repeat(100_000)));
        assert!(nested.len() == 1 && nested[0].contains("nested"), "{nested:?}");
    }
    let one_line = format!("[{}[\"RR\",\"R\"]]", "[\"RR\",\"R\"],".repeat(500_000));
    assert_eq!(
        Reader::new(one_line.as_bytes(), ZUMA, Form::Auto)
            .filter(|it| it.as_ref().unwrap().content.is_ok())
            .count(),
        500_001
    );
}

#[test]
fn an_error_in_reading_is_passed_on_and_no_half_line_is_answered() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let seen: Vec<_> =
        Reader::new((&b"RR R\nRRYY R"[..]).chain(Broken), ZUMA, Form::Auto).collect();
    assert!(
        matches!(&seen[..], [Ok(_), Err(error)] if error.to_string() == "the disk is gone"),
        "{seen:?}"
    );
}

#[test]
fn any_one_line_form_works_as_arguments() {
    for words in [
        &["RRYY", "RY"][..],
        &["RRYY/RY"],
        &["RRYY RY"],
        &["board", "=", "RRYY,", "hand", "=", "RY"],
        &["{\"board\":\"RRYY\",\"hand\":\"RY\"}"],
    ] {
        assert_eq!(from_arguments(ZUMA, words).unwrap().question.to_string(), "RRYY RY");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 700, rng_seed: RngSeed::Fixed(488), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn cutting_any_forms_bytes_into_pieces_changes_nothing(
        text in prop::sample::select([BARE, ANSWERED, FLIP].concat()),
        as_utf16: bool,
        sizes in prop::collection::vec(1_usize..40, 1..6),
    ) {
        let utf16 = || format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let bytes: Vec<u8> = if as_utf16 { utf16() } else { text.into() };
        let game = if FLIP.contains(&text) { Game::Flip } else { ZUMA };
        let whole = records(text.as_bytes(), game, Form::Auto);
        prop_assert_eq!(whole.len(), 2);
        prop_assert_eq!(records(Pieces(&bytes, sizes), game, Form::Auto), whole);
    }

    #[test]
    fn nonsense_ends_without_a_panic_and_alike_in_pieces(
        parts in prop::collection::vec("RR|y|\\+\\+|-1|board|hand|NaN|Output:|Example|[ ,;|=:#\t\r\n\"'“”{}\\[\\]\\\\]|\\PC", 0..40),
        form in prop::sample::select(Form::ALL),
        sizes in prop::collection::vec(1_usize..9, 1..4),
    ) {
        let text = parts.concat();
        for game in [ZUMA, Game::Flip] {
            let whole = records(text.as_bytes(), game, form);
            prop_assert!(whole.len() <= text.len() + 1);
            prop_assert_eq!(records(Pieces(text.as_bytes(), sizes.clone()), game, form), whole);
        }
    }
}
