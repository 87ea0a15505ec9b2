//! Text from users and agents, as it goes into a page or a picture.

use agon_base::text;
use maud::Render;

/// Text that stays text in HTML and SVG. What XML forbids, or could steer a terminal, is replaced.
pub(super) struct Text<'a>(pub &'a str);

impl Render for Text<'_> {
    fn render_to(&self, markup: &mut String) {
        let allowed = text::printable(self.0).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        // Unlike maud's own escaping, this covers apostrophes.
        pulldown_cmark_escape::escape_html(markup, &allowed).expect("a string takes any text");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_what_xml_forbids_is_replaced() {
        let rendered = Text("<é>\"'&\0\u{1b}\u{fffe}\u{ffff}").render().into_string();
        assert_eq!(rendered, "&lt;é&gt;&quot;&#39;&amp;\u{fffd}\u{fffd}\u{fffd}\u{fffd}");
    }
}
