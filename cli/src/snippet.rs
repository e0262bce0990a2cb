//! Errors in text, shown under the line at fault.

use annotate_snippets::renderer::DecorStyle;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use isa_common::AsmError;

use crate::failure::complain;

/// A longer line is not shown, which keeps many errors on one line from costing its square.
const MAX_SHOWN_LINE: usize = 1000;

/// Writes each error to standard error, with its file, line and column and the cause underlined.
pub fn show(name: &str, source: &str, errors: &[AsmError]) {
    let renderer = Renderer::styled().decor_style(DecorStyle::Ascii);
    for error in errors {
        let title = Level::ERROR.primary_title(error.kind().to_string());
        let group = Group::with_title(title);
        let group = match line_at(source, error.span().start) {
            Some((start, line)) => {
                let within = |at: usize| at.saturating_sub(start).min(line.len());
                let span = within(error.span().start)..within(error.span().end);
                let snippet = Snippet::source(line).path(name).line_start(error.line());
                group.element(snippet.annotation(AnnotationKind::Primary.span(span)))
            }
            None => {
                group.element(Origin::path(name).line(error.line()).char_column(error.column()))
            }
        };
        complain(&(renderer.render(&[group]) + "\n\n"));
    }
}

/// The line around a byte offset, with its own offset.
fn line_at(source: &str, at: usize) -> Option<(usize, &str)> {
    let (before, after) = source.split_at_checked(at)?;
    let in_line = |byte: &u8| !matches!(byte, b'\n' | b'\r');
    let start = at - before.bytes().rev().take(MAX_SHOWN_LINE).take_while(in_line).count();
    let end = at + after.bytes().take(MAX_SHOWN_LINE).take_while(in_line).count();
    let line = source.get(start..end).filter(|line| line.len() < MAX_SHOWN_LINE)?;
    let line = line.trim_start_matches('\u{feff}');
    Some((end - line.len(), line))
}
