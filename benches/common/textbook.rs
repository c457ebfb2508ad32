//! The search that a good LeetCode answer to problem 488 makes: breadth first, on byte strings,
//! with a set of visited states and the split-pair rule.

use std::collections::{HashSet, VecDeque};

/// Removes runs of three or more around `at`, for as long as they form.
fn settle(row: &mut Vec<u8>, mut at: usize) {
    while at < row.len() {
        let start = at - row[..at].iter().rev().take_while(|&&ball| ball == row[at]).count();
        let end = at + row[at..].iter().take_while(|&&ball| ball == row[at]).count();
        if end - start < 3 {
            return;
        }
        row.drain(start..end);
        at = start;
    }
}

pub fn find_min_step(board: &str, hand: &str) -> i32 {
    let mut hand = hand.as_bytes().to_vec();
    hand.sort_unstable();
    // A state is the board, a space, and the sorted hand.
    let mut queue = VecDeque::from([([board.as_bytes(), b" ", &hand].concat(), board.len(), 0)]);
    let (mut visited, mut row) = (HashSet::<Vec<u8>>::new(), Vec::new());
    while let Some((state, length, steps)) = queue.pop_front() {
        let (board, hand) = (&state[..length], &state[length + 1..]);
        for (played, &ball) in hand.iter().enumerate() {
            if played > 0 && hand[played - 1] == ball {
                continue;
            }
            for gap in 0..length {
                let left = gap.checked_sub(1).map(|left| board[left]);
                if left == Some(ball) || board[gap] != ball && left != Some(board[gap]) {
                    continue;
                }
                row.clear();
                row.extend_from_slice(board);
                row.insert(gap, ball);
                settle(&mut row, gap);
                if row.is_empty() {
                    return steps + 1;
                }
                let next_length = row.len();
                row.push(b' ');
                row.extend(hand[..played].iter().chain(&hand[played + 1..]));
                if hand.len() > 1 && !visited.contains(&row) {
                    visited.insert(row.clone());
                    queue.push_back((row.clone(), next_length, steps + 1));
                }
            }
        }
    }
    -1
}
