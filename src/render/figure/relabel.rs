//! Puts the user's labels into a figure, in place of those that it was made with.

use super::label::Label;
use super::lettering::{VALUE, axis_name, heading_name};
use super::spec::FigureSpec;

/// The widest heading, in ems, that fits where a panel's letter stands, left of its legend.
const MAX_LETTER_EMS: f32 = 2.2;

impl FigureSpec<'_> {
    pub(super) fn relabel(&mut self) {
        let lettering = &self.lettering;
        self.legend.relabel(lettering);
        if let Some((bar, text)) = self.colour_bar.as_mut().zip(lettering.text(VALUE)) {
            bar.name = Label::quantity(text);
        }
        for (panel, chart) in self.charts.iter_mut().enumerate() {
            for (axis, name) in [&mut chart.x, &mut chart.y].into_iter().zip(self.axis_names) {
                if let Some(text) = lettering.text(&axis_name(panel, name)).or(lettering.text(name))
                {
                    axis.name = Label::quantity(text);
                }
            }
            chart.legend.relabel(lettering);
            let Some(heading) = lettering.text(&heading_name(panel)).map(Label::new) else {
                continue;
            };
            let is_short = lettering.typeface().width(&heading, 1.0) <= MAX_LETTER_EMS;
            if chart.letter.take().is_some() && is_short && !heading.is_empty() {
                chart.letter = Some(heading);
            } else {
                chart.legend.set_heading(heading);
            }
        }
    }
}
