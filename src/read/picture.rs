//! PNG pictures of any colour type, as pixels and the command that they record.

use std::collections::HashSet;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use image::ImageFormat;

use super::{Source, Unreadable, malformed};
use crate::format::metadata::{COLORMAP_KEY, COMMAND_KEY};
use crate::nimhof::Size;
use crate::render::Rgb;

/// The most pixels: 16384 by 16384, which take up to 2 GiB.
const MAX_PIXELS: u64 = 1 << 28;

/// The factor that turns a channel of 8 bits into one of 16: 255 times this is 65535.
const WIDENING: u16 = 257;

/// Red, green, blue and opacity, in 16 bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour([u16; 4]);

impl Colour {
    pub const BLACK: Self = Self([0, 0, 0, u16::MAX]);

    /// The opaque colour with these 8-bit channels.
    pub fn of(rgb: Rgb) -> Self {
        let [r, g, b] = rgb.map(|channel| u16::from(channel) * WIDENING);
        Self([r, g, b, u16::MAX])
    }

    /// The nearest 8-bit colour.
    pub fn rgb(self) -> Rgb {
        std::array::from_fn(|i| ((u32::from(self.0[i]) + 128) / u32::from(WIDENING)) as u8)
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == u16::MAX
    }

    /// Whether [`rgb`](Self::rgb) loses nothing.
    pub fn is_plain(self) -> bool {
        self.is_opaque() && self.0.iter().all(|channel| channel % WIDENING == 0)
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [r, g, b] = self.rgb();
        match self.0 {
            _ if self.is_plain() => write!(f, "#{r:02x}{g:02x}{b:02x}"),
            [r, g, b, a] => write!(f, "#{r:04x}{g:04x}{b:04x}{a:04x}"),
        }
    }
}

/// What a PNG says about itself before its pixels.
pub(crate) struct PngInfo {
    pub size: Size,
    /// The memory that the decoded pixels take.
    pub bytes: u64,
    /// The words of the command that made the picture, if nimsieve made it.
    pub command: Vec<String>,
    /// The text of the colour map file that the command names.
    pub colormap: Option<String>,
}

/// Whether a file's first bytes are those of a PNG. Other pictures and compressed files are
/// refused.
pub(crate) fn is_png(start: &[u8]) -> Result<bool, Unreadable> {
    if start.starts_with(b"\x1f\x8b") || start.starts_with(b"PK\x03") {
        malformed!("it is compressed, or a workbook; unpack it, or save it as CSV");
    }
    match image::guess_format(start) {
        Ok(ImageFormat::Png) => Ok(true),
        Ok(ImageFormat::Jpeg) => malformed!(
            "it is a JPEG, whose colours are not exact; an exact check needs the original PNG"
        ),
        Ok(ImageFormat::Gif | ImageFormat::WebP | ImageFormat::Tiff | ImageFormat::Avif) => {
            malformed!("it is a picture, but not a PNG; an exact check needs the original PNG")
        }
        _ => Ok(false),
    }
}

fn damaged(error: impl std::fmt::Display) -> Unreadable {
    Unreadable::Malformed(format!(
        "the PNG is damaged ({}); download it again",
        error.to_string().trim()
    ))
}

/// A reader that cannot seek. The PNG decoder asks for one that can, but reads straight through.
struct Forwards<'a>(Box<dyn Read + 'a>);

impl Read for Forwards<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.0.read(into)
    }
}

impl Seek for Forwards<'_> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

/// A PNG whose header has been read, so that its memory can be set aside before it is decoded.
pub(crate) struct Png<'a> {
    pub info: PngInfo,
    reader: png::Reader<BufReader<Forwards<'a>>>,
}

impl<'a> Png<'a> {
    pub fn open(source: Source<'a>) -> Result<Self, Unreadable> {
        let mut decoder = png::Decoder::new(BufReader::new(Forwards(source.reread())));
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        let size = Size::new(width, height).ok().filter(|size| size.area() <= MAX_PIXELS);
        let Some(size) = size else {
            malformed!(
                "{width} x {height} is past the limit of 2^28 pixels, 10^6 a side; check a smaller picture"
            );
        };
        // A palette becomes colours, and fewer bits than 8 become bytes.
        decoder.set_transformations(png::Transformations::EXPAND);
        let reader = decoder.read_info().map_err(damaged)?;
        let text = |key: &str| {
            let mut texts = reader.info().utf8_text.iter();
            texts.find(|text| !text.compressed && text.keyword == key)?.get_text().ok()
        };
        let words = text(COMMAND_KEY).and_then(|text| shlex::split(&text));
        let is_ours = |words: &Vec<String>| words.first().is_some_and(|word| word == "nimsieve");
        let info = PngInfo {
            size,
            bytes: reader.output_buffer_size().unwrap_or(usize::MAX) as u64,
            colormap: text(COLORMAP_KEY),
            command: words.filter(is_ours).unwrap_or_default(),
        };
        Ok(Self { info, reader })
    }

    pub fn decode(mut self) -> Result<Picture, Unreadable> {
        let mut bytes = vec![0; self.info.bytes as usize];
        let frame = self.reader.next_frame(&mut bytes).map_err(damaged)?;
        Ok(Picture {
            size: self.info.size,
            bytes,
            channels: frame.color_type.samples(),
            is_deep: frame.bit_depth == png::BitDepth::Sixteen,
        })
    }
}

pub(crate) struct Picture {
    pub size: Size,
    bytes: Vec<u8>,
    channels: usize,
    /// Whether a channel has two bytes, the high one first.
    is_deep: bool,
}

impl Picture {
    /// The number of colours, counted no further than a row past `enough`.
    pub fn count_colours(&self, enough: usize) -> usize {
        let mut colours = HashSet::new();
        for y in 0..self.size.height() {
            colours.extend((0..self.size.width()).map(|x| self.pixel(x, y)));
            if colours.len() >= enough {
                break;
            }
        }
        colours.len()
    }

    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> Colour {
        let at = (y as usize * self.size.width() as usize + x as usize) * self.channels;
        let channel = |i: usize| {
            if self.is_deep {
                u16::from_be_bytes([self.bytes[2 * (at + i)], self.bytes[2 * (at + i) + 1]])
            } else {
                u16::from(self.bytes[at + i]) * WIDENING
            }
        };
        let opacity =
            if self.channels.is_multiple_of(2) { channel(self.channels - 1) } else { u16::MAX };
        Colour(match self.channels {
            ..=2 => [channel(0), channel(0), channel(0), opacity],
            _ => [channel(0), channel(1), channel(2), opacity],
        })
    }
}
