//! Figures, as medians with their spread.

#[derive(Default, Clone)]
pub struct Samples(Vec<f64>);

impl Samples {
    pub fn push(&mut self, sample: f64) {
        eprint!(".");
        self.0.push(sample);
        self.0.sort_by(f64::total_cmp);
    }

    pub fn median(&self) -> f64 {
        self.0[self.0.len() / 2]
    }

    pub fn report(&self, what: &str, unit: &str) {
        let digits = match self.median() {
            100.0.. => 0,
            10.0.. => 1,
            _ => 2,
        };
        let median = self.median();
        let least = self.0[0];
        let most = self.0[self.0.len() - 1];
        let count = self.0.len();
        eprint!("\r");
        println!(
            "  {what:<44}{median:>8.digits$} {unit:<4} ({least:.digits$} to {most:.digits$}, {count} runs)"
        );
    }
}
