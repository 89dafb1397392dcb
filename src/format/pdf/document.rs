//! A PDF that is being put together: it numbers the objects, and compresses streams and images.

use pdf_writer::{Filter, Name, Pdf, Ref, Stream};

pub(super) struct Document {
    pub pdf: Pdf,
    next_id: Ref,
}

impl Document {
    pub fn new() -> Self {
        let mut pdf = Pdf::new();
        // Some publishers take no later version, and set pdflatex to warn of one.
        pdf.set_version(1, 4);
        Self { pdf, next_id: Ref::new(1) }
    }

    pub fn new_ids<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next_id.bump())
    }

    /// Adds a compressed stream. `describe` may add keys to its dictionary.
    pub fn add_stream(&mut self, id: Ref, bytes: &[u8], describe: impl FnOnce(&mut Stream<'_>)) {
        let deflated = deflate(bytes);
        describe(self.pdf.stream(id, &deflated).filter(Filter::FlateDecode));
    }

    /// Adds an image from rows of RGB bytes.
    pub fn add_image(&mut self, (width, height): (u32, u32), samples: &[u8]) -> Ref {
        let [id] = self.new_ids();
        let deflated = deflate(samples);
        let mut image = self.pdf.image_xobject(id, &deflated);
        image.filter(Filter::FlateDecode);
        image.width(width as i32).height(height as i32).bits_per_component(8);
        image.color_space_name(Name(b"DeviceRGB"));
        id
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut room = vec![0; zlib_rs::compress_bound(bytes.len())];
    let length = zlib_rs::compress_slice(&mut room, bytes, Default::default()).0.len();
    room.truncate(length);
    room
}
