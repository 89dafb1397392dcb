//! A PDF that is being put together: it numbers the objects, and compresses streams and images.

use image::RgbaImage;
use pdf_writer::{Filter, Name, Pdf, Ref};

use crate::render::Rgb;

pub(super) struct Document {
    pub pdf: Pdf,
    next_id: Ref,
}

impl Document {
    pub fn new() -> Self {
        let mut pdf = Pdf::new();
        // The newest that every pdflatex includes without a warning.
        pdf.set_version(1, 5);
        Self { pdf, next_id: Ref::new(1) }
    }

    pub fn new_ids<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next_id.bump())
    }

    /// Adds a compressed stream, with some further keys in its dictionary.
    pub fn add_stream(&mut self, id: Ref, bytes: &[u8], keys: &[(&str, i32)]) {
        let deflated = deflate(bytes);
        let mut stream = self.pdf.stream(id, &deflated);
        stream.filter(Filter::FlateDecode);
        for &(key, value) in keys {
            stream.pair(Name(key.as_bytes()), value);
        }
    }

    /// Adds an image, with a soft mask unless it is opaque.
    pub fn add_image(&mut self, image: &RgbaImage) -> Ref {
        let (pixels, _) = image.as_raw().as_chunks::<4>();
        let opacities: Vec<_> = pixels.iter().map(|&[.., opacity]| opacity).collect();
        let is_opaque = opacities.iter().all(|&opacity| opacity == u8::MAX);
        let size = image.dimensions();
        let mask = (!is_opaque).then(|| self.add_samples(size, "DeviceGray", &opacities, None));
        let colours: Vec<Rgb> = pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        self.add_samples(size, "DeviceRGB", colours.as_flattened(), mask)
    }

    fn add_samples(
        &mut self,
        (width, height): (u32, u32),
        colour_space: &str,
        samples: &[u8],
        mask: Option<Ref>,
    ) -> Ref {
        let [id] = self.new_ids();
        let deflated = deflate(samples);
        let mut image = self.pdf.image_xobject(id, &deflated);
        image.filter(Filter::FlateDecode);
        image.width(width as i32).height(height as i32).bits_per_component(8);
        image.color_space_name(Name(colour_space.as_bytes()));
        if let Some(mask) = mask {
            image.s_mask(mask);
        }
        id
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut room = vec![0; zlib_rs::compress_bound(bytes.len())];
    let length = zlib_rs::compress_slice(&mut room, bytes, Default::default()).0.len();
    room.truncate(length);
    room
}
