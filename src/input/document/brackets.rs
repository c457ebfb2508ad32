//! Reduces a closed bracket to one item.

use super::items::{Item, parts, role_of};
use super::{Frame, Scanner};

impl Scanner {
    pub(super) fn reduce(&mut self, frame: Frame) {
        let callee = self.frame.items.last().and_then(Item::word).filter(|_| frame.bracket == '(');
        let is_index = frame.bracket == '[' && frame.touches;
        let item = match (frame.bracket, callee.map(str::to_owned), &frame.items[..]) {
            ('#', ..) => return self.read_remark(&frame),
            ('"', ..) => self.reduce_string(frame),
            _ if frame.is_block => Item::Unknown,
            (_, Some(name), _) => return self.reduce_call(&name, frame),
            ('(', ..) if self.holds_result(&frame.items) => {
                return self.frame.items.extend(frame.items);
            }
            // As in `String[]`, and `moves[0]`.
            (_, _, []) if is_index => return,
            (_, _, [Item::Word(_) | Item::Number(_), ..]) if is_index => Item::Unknown,
            (bracket, ..) => {
                if frame.touches || bracket == '{' {
                    self.drop_type();
                }
                self.row_or_list(&frame)
            }
        };
        self.frame.has_rows |= matches!(item, Item::Row(_));
        self.frame.items.push(item);
    }

    /// A string may be prose, an example, a value in quotes, a row of CSV or the names of columns.
    fn reduce_string(&mut self, mut frame: Frame) -> Item {
        let is_cell = |(at, item): (usize, &Item)| item.is_mark(",") == (at % 2 == 1);
        let is_csv = frame.items.len() > 2 && frame.items.iter().enumerate().all(is_cell);
        let column = |name| frame.items.iter().position(|it| it.is_word(&[name]));
        self.hand_comes_first |=
            is_csv && column("hand").is_some_and(|it| Some(it) < column("board"));
        let case = match &frame.items[..] {
            _ if frame.is_block => self.cases.latest().filter(|_| frame.has_rows),
            [value @ (Item::List(_) | Item::Text(_))] => return value.clone(),
            [Item::Word(_), .., Item::Number(_) | Item::Truth(_)]
                if is_csv && !self.holds_result(&self.frame.items) =>
            {
                let quoted =
                    |it: &Item| it.word().map_or(it.clone(), |word| Item::Text(word.into()));
                frame.items = frame.items.iter().map(quoted).collect();
                self.row(&frame, &parts(self.game, &frame.items), true)
            }
            items => self.read_statement(items, frame.line),
        };
        self.block.in_input = false;
        case.map_or(Item::Message, Item::Row)
    }

    /// Drops the `[]string` or `new String` before a bracket. In `want{..}` the word is a name.
    fn drop_type(&mut self) {
        match self.frame.items.last().and_then(Item::word).map(|it| role_of(self.game, it)) {
            Some(Some(_)) => self.frame.items.push(Item::Mark('=')),
            Some(None) => self.drop_callee(),
            None => {}
        }
    }

    /// Drops a name, and what it belongs to, as in `new Solution().findMinStep`.
    pub(super) fn drop_callee(&mut self) {
        let items = &mut self.frame.items;
        items.pop();
        while items.pop_if(|it| it.is_mark(".")).is_some() {
            // A check may be chained to the result.
            items.pop_if(|it| !matches!(it, Item::Result(_)) && !it.is_mark(",=≡"));
        }
        items.pop_if(|it| it.is_word(&["new"]) || *it == Item::List(Vec::new()));
    }
}
