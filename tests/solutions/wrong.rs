// Problem 488, with its own struct and main. It never wins.
struct Solution;

impl Solution {
    pub fn find_min_step<'a>(_board: &'a str, _hand: String) -> i32 {
        -1
    }
}

fn main() {
    println!("{}", Solution::find_min_step("RR", "R".into()));
}
