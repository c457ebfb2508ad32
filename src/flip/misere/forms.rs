//! Canonical forms of impartial games under misère play.
//!
//! Two games with one form have the same outcome in every sum (Grundy and Smith, 1956).

use ahash::HashMap;

/// A game with all of its reversible moves pruned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form(usize);

/// The forms that have been met, each under one number.
pub struct Forms {
    /// Each form's options, sorted.
    options: Vec<Vec<Form>>,
    /// Whether the player to move wins it.
    wins: Vec<bool>,
    by_options: HashMap<Vec<Form>, Form>,
    sums: HashMap<(Form, Form), Form>,
}

impl Form {
    /// The game with no move.
    pub const ENDED: Self = Self(0);
}

impl Forms {
    pub fn new() -> Self {
        let by_options = [(Vec::new(), Form::ENDED)].into_iter().collect();
        Self { options: vec![Vec::new()], wins: vec![true], by_options, sums: HashMap::default() }
    }

    /// The form of the game with these options.
    pub fn game(&mut self, mut options: Vec<Form>) -> Form {
        options.sort_unstable();
        options.dedup();
        let mut replies = options.iter().flat_map(|option| &self.options[option.0]);
        if let Some(&simpler) = replies.find(|&&reply| self.simplifies_to(&options, reply)) {
            return simpler;
        }
        *self.by_options.entry(options).or_insert_with_key(|options| {
            self.wins.push(options.iter().any(|option| !self.wins[option.0]));
            self.options.push(options.clone());
            Form(self.options.len() - 1)
        })
    }

    /// A game equals `simpler` if it has all of its options, and each further one can be answered
    /// by a move to `simpler`. To equal the ended game, it must also be a win as that is.
    fn simplifies_to(&self, options: &[Form], simpler: Form) -> bool {
        let kept = &self.options[simpler.0];
        let reverses = |option: &Form| self.options[option.0].contains(&simpler);
        kept.iter().all(|option| options.contains(option))
            && options.iter().all(|option| kept.contains(option) || reverses(option))
            && (simpler != Form::ENDED || options.iter().any(|option| !self.wins[option.0]))
    }

    /// Two games side by side.
    pub fn sum(&mut self, one: Form, other: Form) -> Form {
        if let Some(&known) = self.sums.get(&(one, other)) {
            return known;
        }
        let mut options = Vec::new();
        for (moved_in, untouched) in [(one, other), (other, one)] {
            for option in self.options[moved_in.0].clone() {
                options.push(self.sum(option, untouched));
            }
        }
        let sum = self.game(options);
        self.sums.extend([((one, other), sum), ((other, one), sum)]);
        sum
    }

    /// The forms of the runs of 0 to `longest` pluses.
    pub fn runs(&mut self, longest: usize) -> Vec<Form> {
        let mut runs: Vec<Form> = Vec::new();
        for run in 0..=longest {
            let options = (0..run / 2).map(|left| self.sum(runs[left], runs[run - 2 - left]));
            let options = options.collect();
            runs.push(self.game(options));
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_ones_cancel_and_two_twos_do_not() {
        let mut forms = Forms::new();
        let one = forms.game(vec![Form::ENDED]);
        let two = forms.game(vec![Form::ENDED, one]);
        assert_eq!(forms.sum(one, one), Form::ENDED);
        assert_eq!(forms.sum(two, one), forms.game(vec![Form::ENDED, one, two]));
        assert_ne!(forms.sum(two, two), Form::ENDED);
        // This one has only reversible moves, but it is a loss.
        assert_ne!(forms.game(vec![two]), Form::ENDED);
    }
}
