//! Applies the theme to egui's own widgets.

use egui::epaint::text::VariationCoords;
use egui::{
    Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontTweak, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, vec2,
};

use super::*;

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    context.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let weights =
        [(FontFamily::Proportional, 420.0), (FontFamily::Name(STRONG_FAMILY.into()), 620.0)];
    for (family, weight) in weights {
        let name = format!("inter-{weight}");
        let tweak =
            FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        let data = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak);
        fonts.font_data.insert(name.clone(), data.into());
        fonts.families.insert(family, [name].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn apply(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, font(SMALL)),
        (TextStyle::Body, font(BODY)),
        (TextStyle::Button, font(BODY)),
        (TextStyle::Heading, strong(TITLE)),
        (TextStyle::Monospace, mono()),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(12.0, 6.0);
    spacing.interact_size.y = ROW_HEIGHT;
    spacing.icon_width = 17.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 7.0;
    // A scroll bar gets room of its own, so that it covers no control.
    spacing.scroll.floating_allocated_width = 8.0;
    spacing.scroll.dormant_handle_opacity = 0.25;
    spacing.combo_height = 420.0;
    spacing.tooltip_width = 420.0;
    spacing.menu_margin = Margin::same(8);

    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, palette.border);
    let shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: palette.shadow };
    visuals.panel_fill = palette.background;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = border;
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    visuals.window_corner_radius = CornerRadius::same(CARD_RADIUS);
    visuals.menu_corner_radius = CornerRadius::same(CARD_RADIUS);
    visuals.extreme_bg_color = palette.background;
    visuals.text_edit_bg_color = Some(palette.raised);
    visuals.faint_bg_color = palette.raised;
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent_text;
    visuals.warn_fg_color = palette.accent_text;
    visuals.error_fg_color = palette.bad;
    visuals.selection.bg_fill = palette.accent.gamma_multiply(0.25);
    visuals.selection.stroke = Stroke::new(1.0, palette.accent_text);
    visuals.text_cursor.stroke.color = palette.accent_text;
    visuals.slider_trailing_fill = true;

    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, palette.panel, palette.border),
        (&mut widgets.inactive, palette.raised, palette.border),
        (&mut widgets.hovered, palette.hovered, palette.weak),
        (&mut widgets.active, palette.hovered, palette.accent),
        (&mut widgets.open, palette.hovered, palette.border),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.bg_stroke = Stroke::new(1.0, outline);
        widget.fg_stroke = Stroke::new(1.5, palette.text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
}
