//! Problem 294, with no struct and no imports.

impl Solution {
    pub fn can_win(row: String) -> bool {
        print!("{row}");
        let mut grundy = vec![0, 0];
        for run in 2..=row.len() {
            let reached: HashSet<usize> =
                (0..run - 1).map(|left| grundy[left] ^ grundy[run - 2 - left]).collect();
            grundy.push((0..).find(|value| !reached.contains(value)).unwrap());
        }
        row.split('-').fold(0, |sum, run| sum ^ grundy[run.len()]) != 0
    }
}
