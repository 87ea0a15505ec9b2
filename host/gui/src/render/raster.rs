//! Fills egui's triangles on the processor, as its shaders would on a graphics card.
//!
//! The loops over pixels use no iterators, which are many times slower in an unoptimised build.

use egui::epaint::{ClippedShape, Primitive, Vertex, WHITE_UV};
use egui::{Color32, ColorImage, Context, Pos2, Rect, TextureId, Vec2, vec2};

use super::picture::Picture;

/// A premultiplied colour with 16 bits for each channel, so that one product scales all four.
type Wide = u64;
const LOW_BYTES: Wide = 0x00ff_00ff_00ff_00ff;
const CARRIES: Wide = 0x0100_0100_0100_0100;
const HALVES: Wide = 0x0080_0080_0080_0080;

/// Paints the shapes of a frame of `context`, on a `background` of `size` pixels.
pub fn rasterise(
    context: &Context,
    shapes: Vec<ClippedShape>,
    [width, height]: [usize; 2],
    background: Color32,
) -> Picture {
    let scale = context.pixels_per_point();
    let primitives = context.tessellate(shapes, scale);
    let atlas = context.fonts(|fonts| fonts.image());
    let mut canvas = Canvas { width, pixels: vec![widen(background); width * height] };
    let whole = Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32));
    for clipped in primitives {
        let Primitive::Mesh(mut mesh) = clipped.primitive else { continue };
        // No scene or chart has any texture but the fonts'.
        if mesh.texture_id != TextureId::default() {
            continue;
        }
        let clip = clipped.clip_rect * scale;
        let clip = Rect::from_min_max(clip.min.round(), clip.max.round()).intersect(whole);
        for vertex in &mut mesh.vertices {
            vertex.pos = Pos2 { x: vertex.pos.x * scale, y: vertex.pos.y * scale };
        }
        let vertices = &mesh.vertices[..];
        for &[a, b, c] in mesh.indices.as_chunks::<3>().0 {
            let corners = [&vertices[a as usize], &vertices[b as usize], &vertices[c as usize]];
            canvas.fill(corners, clip, &atlas);
        }
    }
    Picture { width, height, rgb: canvas.rgb() }
}

struct Canvas {
    width: usize,
    pixels: Vec<Wide>,
}

impl Canvas {
    /// Fills the pixels whose centres are inside, so triangles that share an edge share no pixel.
    fn fill(
        &mut self,
        [mut top, mut middle, mut bottom]: [&Vertex; 3],
        clip: Rect,
        atlas: &ColorImage,
    ) {
        if middle.pos.y < top.pos.y {
            std::mem::swap(&mut top, &mut middle);
        }
        if bottom.pos.y < middle.pos.y {
            std::mem::swap(&mut middle, &mut bottom);
        }
        if middle.pos.y < top.pos.y {
            std::mem::swap(&mut top, &mut middle);
        }
        let mut y = first_centre_from(top.pos.y.max(clip.min.y));
        let end = first_centre_from(bottom.pos.y.min(clip.max.y));
        if y >= end {
            return;
        }
        let Some(paint) = Paint::of([top, middle, bottom]) else { return };
        while y < end {
            let level = y as f32 + 0.5;
            let long = crossing(top.pos, bottom.pos, level);
            let short = if level < middle.pos.y {
                crossing(top.pos, middle.pos, level)
            } else {
                crossing(middle.pos, bottom.pos, level)
            };
            let left = first_centre_from(long.min(short).max(clip.min.x));
            let right = first_centre_from(long.max(short).min(clip.max.x));
            if left < right {
                let span = &mut self.pixels[y * self.width + left..y * self.width + right];
                paint.apply(span, vec2(left as f32 + 0.5 - top.pos.x, level - top.pos.y), atlas);
            }
            y += 1;
        }
    }

    fn rgb(&self) -> Vec<u8> {
        let mut rgb = vec![0; 3 * self.pixels.len()];
        let (from, to, mut at) = (&self.pixels[..], &mut rgb[..], 0);
        while at < from.len() {
            let pixel = from[at];
            (to[3 * at], to[3 * at + 1], to[3 * at + 2]) =
                (pixel as u8, (pixel >> 16) as u8, (pixel >> 32) as u8);
            at += 1;
        }
        rgb
    }
}

/// The first pixel whose centre is at `edge` or past it.
#[inline(always)]
fn first_centre_from(edge: f32) -> usize {
    (edge - 0.5).ceil() as usize
}

#[inline(always)]
fn crossing(upper: Pos2, lower: Pos2, level: f32) -> f32 {
    upper.x + (lower.x - upper.x) * (level - upper.y) / (lower.y - upper.y)
}

/// A value that changes evenly across a triangle, from its first corner.
#[derive(Clone, Copy)]
struct Slope {
    start: f32,
    across: f32,
    down: f32,
}

impl Slope {
    #[inline(always)]
    fn at(self, offset: Vec2) -> f32 {
        self.start + self.across * offset.x + self.down * offset.y
    }
}

enum Paint {
    Flat(Wide),
    Shaded([Slope; 4]),
    /// A letter or a small disc: a place in the atlas, and the colour that it is tinted with.
    Textured([Slope; 2], Color32),
}

impl Paint {
    /// `None` for a triangle with no area.
    fn of([a, b, c]: [&Vertex; 3]) -> Option<Self> {
        let (ab, ac) = (b.pos - a.pos, c.pos - a.pos);
        let area = ab.x * ac.y - ac.x * ab.y;
        if !area.is_normal() {
            return None;
        }
        let slope = |start: f32, at_b: f32, at_c: f32| Slope {
            start,
            across: ((at_b - start) * ac.y - (at_c - start) * ab.y) / area,
            down: ((at_c - start) * ab.x - (at_b - start) * ac.x) / area,
        };
        Some(if a.uv != WHITE_UV || b.uv != WHITE_UV {
            Self::Textured([slope(a.uv.x, b.uv.x, c.uv.x), slope(a.uv.y, b.uv.y, c.uv.y)], a.color)
        } else if a.color == b.color && a.color == c.color {
            Self::Flat(widen(a.color))
        } else {
            let [a, b, c] = [a.color.to_array(), b.color.to_array(), c.color.to_array()];
            let channel = |at: usize| slope(a[at] as f32, b[at] as f32, c[at] as f32);
            Self::Shaded([channel(0), channel(1), channel(2), channel(3)])
        })
    }

    /// `offset` is from the triangle's first corner to the centre of the span's first pixel.
    fn apply(&self, span: &mut [Wide], offset: Vec2, atlas: &ColorImage) {
        let (length, mut x) = (span.len(), 0);
        match *self {
            Self::Flat(color) if color >> 48 == 0xff => fill_by_doubling(span, color),
            Self::Flat(color) => {
                while x < length {
                    span[x] = over(color, span[x]);
                    x += 1;
                }
            }
            Self::Shaded([red, green, blue, alpha]) => {
                let start = [red.at(offset), green.at(offset), blue.at(offset), alpha.at(offset)];
                while x < length {
                    let steps = x as f32;
                    let color = byte(start[0] + red.across * steps)
                        | byte(start[1] + green.across * steps) << 16
                        | byte(start[2] + blue.across * steps) << 32
                        | byte(start[3] + alpha.across * steps) << 48;
                    span[x] = over(color, span[x]);
                    x += 1;
                }
            }
            Self::Textured([u, v], tint) => {
                let start = [u.at(offset), v.at(offset)];
                while x < length {
                    let steps = x as f32;
                    let texel =
                        sample(atlas, start[0] + u.across * steps, start[1] + v.across * steps);
                    if texel != 0 {
                        span[x] = over(tinted(texel, tint), span[x]);
                    }
                    x += 1;
                }
            }
        }
    }
}

/// Unlike `fill`, this is a few block copies in any build.
fn fill_by_doubling(span: &mut [Wide], color: Wide) {
    span[0] = color;
    let mut filled = 1;
    while filled < span.len() {
        let more = filled.min(span.len() - filled);
        span.copy_within(..more, filled);
        filled += more;
    }
}

/// Mixes the four texels round a point, whose coordinates run from 0 to 1.
fn sample(atlas: &ColorImage, u: f32, v: f32) -> Wide {
    let ([width, height], texels) = (atlas.resolution(), atlas.pixels());
    // In 256ths of a texel, from the first one's centre.
    let [x, y] = [
        ((u * width as f32 - 0.5) * 256.0 + 0.5) as usize,
        ((v * height as f32 - 0.5) * 256.0 + 0.5) as usize,
    ];
    let texel = |x: usize, y: usize| widen(texels[y.min(height - 1) * width + x.min(width - 1)]);
    let (column, row, right, down) = (x >> 8, y >> 8, (x & 0xff) as Wide, (y & 0xff) as Wide);
    if right == 0 && down == 0 {
        return texel(column, row);
    }
    let upper = mix(texel(column, row), texel(column + 1, row), right);
    mix(upper, mix(texel(column, row + 1), texel(column + 1, row + 1), right), down)
}

/// `share` is in 256ths.
#[inline(always)]
fn mix(from: Wide, to: Wide, share: Wide) -> Wide {
    ((from * (256 - share) + to * share + HALVES) >> 8) & LOW_BYTES
}

#[inline(always)]
fn tinted(texel: Wide, tint: Color32) -> Wide {
    let [red, green, blue, alpha] = tint.to_array();
    let lane = |shift: u32, by: u8| ((((texel >> shift) & 0xff) * by as Wide + 127) / 255) << shift;
    lane(0, red) | lane(16, green) | lane(32, blue) | lane(48, alpha)
}

#[inline(always)]
fn over(source: Wide, below: Wide) -> Wide {
    let alpha = source >> 48;
    let sum = source + mix(below, 0, alpha + (alpha >> 7));
    // A colour may add more light than it hides.
    let carries = sum & CARRIES;
    (sum | (carries - (carries >> 8))) & LOW_BYTES
}

#[inline(always)]
fn byte(value: f32) -> Wide {
    (value + 0.5) as u8 as Wide
}

#[inline(always)]
fn widen(color: Color32) -> Wide {
    let [red, green, blue, alpha] = color.to_array();
    red as Wide | (green as Wide) << 16 | (blue as Wide) << 32 | (alpha as Wide) << 48
}
