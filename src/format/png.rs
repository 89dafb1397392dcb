//! Writes PNG as a stream, compressing on all threads.
//!
//! The pixels are cut into pieces of a fixed size, each deflated apart with the bytes before it as
//! its dictionary. So the file does not depend on the number of threads.
//!
//! A bare heatmap comes to a [`PngWriter`] row by row, and a figure whole, through [`write()`].

use std::io::{self, Write};

use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

use super::metadata::Metadata;

/// The number of bytes in a piece. Smaller pieces spread better over threads, but each must first
/// hash a window.
const PIECE_BYTES: usize = 512 << 10;
/// How far back deflate looks for a match.
const WINDOW_BYTES: usize = 32 << 10;
/// The zlib header that declares deflate with a window of [`WINDOW_BYTES`], at a fast level.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
/// The filter type of every row: none. Filters make heatmaps larger, as a colour recurs, but a
/// difference of colours seldom does.
const NO_FILTER: u8 = 0;
/// The metres in an inch. A PNG states its resolution in pixels to the metre.
const METRES_PER_INCH: f64 = 0.0254;

/// An estimate of a writer's peak memory, besides a row.
pub(crate) fn peak_bytes() -> u64 {
    // One batch that waits, in a buffer that may have doubled, and one batch of output.
    (3 * batch_bytes()) as u64
}

/// The bytes that are compressed at a time: two pieces for each thread, to even out their work.
fn batch_bytes() -> usize {
    2 * rayon::current_num_threads() * PIECE_BYTES
}

/// An 8-bit RGB picture that is being written.
pub(crate) struct PngWriter<W: Write> {
    writer: png::Writer<W>,
    /// The last bytes that were compressed, and then the bytes that wait.
    buffer: Vec<u8>,
    /// The number of bytes at the start of `buffer` that are already compressed.
    compressed: usize,
    /// The Adler-32 checksum of all bytes compressed so far.
    checksum: u32,
}

impl<W: Write> PngWriter<W> {
    pub fn new(
        to: W,
        width: u32,
        height: u32,
        metadata: &Metadata,
        dpi: Option<u32>,
    ) -> io::Result<Self> {
        let mut encoder = png::Encoder::new(to, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let per_metre = dpi.map(|dpi| (f64::from(dpi) / METRES_PER_INCH).round() as u32);
        encoder.set_pixel_dims(per_metre.map(|xppu| png::PixelDimensions {
            xppu,
            yppu: xppu,
            unit: png::Unit::Meter,
        }));
        for (key, text) in metadata {
            encoder.add_itxt_chunk((*key).into(), text.clone()).map_err(io_error)?;
        }
        Ok(Self {
            writer: encoder.write_header().map_err(io_error)?,
            buffer: Vec::new(),
            compressed: 0,
            checksum: 1,
        })
    }

    pub fn write_row(&mut self, pixels: &[u8]) -> io::Result<()> {
        self.buffer.push(NO_FILTER);
        self.buffer.extend_from_slice(pixels);
        // At least one byte is kept back, so that the last piece is known when it is compressed.
        let waiting = self.buffer.len() - self.compressed - 1;
        if waiting >= batch_bytes() {
            self.compress(waiting / PIECE_BYTES * PIECE_BYTES)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.compress(self.buffer.len() - self.compressed)?;
        self.writer.finish().map_err(io_error)
    }

    fn compress(&mut self, count: usize) -> io::Result<()> {
        let buffer = &self.buffer;
        let end = self.compressed + count;
        let starts = (self.compressed..end).into_par_iter().step_by(PIECE_BYTES);
        let pieces: Vec<_> = starts
            .map(|start| {
                let stop = (start + PIECE_BYTES).min(end);
                let piece = &buffer[start..stop];
                // Only the last piece ends the stream. The others end on a byte, so they can be
                // joined.
                let flush = if stop == buffer.len() {
                    DeflateFlush::Finish
                } else {
                    DeflateFlush::SyncFlush
                };
                let deflated =
                    deflate(&buffer[start.saturating_sub(WINDOW_BYTES)..start], piece, flush);
                (deflated, adler32(1, piece), start..stop)
            })
            .collect();
        for (deflated, checksum, bytes) in pieces {
            let mut data = deflated?;
            self.checksum = adler32_combine(self.checksum, checksum, bytes.len() as u64);
            if bytes.start == 0 {
                data.splice(..0, ZLIB_HEADER);
            }
            if bytes.end == self.buffer.len() {
                data.extend(self.checksum.to_be_bytes());
            }
            self.writer.write_chunk(png::chunk::IDAT, &data).map_err(io_error)?;
        }
        self.compressed = end.min(WINDOW_BYTES);
        self.buffer.drain(..end - self.compressed);
        Ok(())
    }
}

/// Compresses a piece, at a level that is chosen by compressing a sample of it.
///
/// The slower level makes a regular picture such as Nim's much smaller at no cost in time. On a
/// noisy picture it takes a third longer and saves 2%.
fn deflate(dictionary: &[u8], piece: &[u8], flush: DeflateFlush) -> io::Result<Vec<u8>> {
    const FAST_LEVEL: i32 = 3;
    const SLOWER_LEVEL: i32 = 4;
    const SAMPLE_BYTES: usize = 16 << 10;
    /// The factor by which a sample must shrink for its piece to count as regular.
    const REGULAR_RATIO: usize = 4;
    let sample = &piece[..piece.len().min(SAMPLE_BYTES)];
    let deflated_sample = deflate_at(FAST_LEVEL, dictionary, sample, DeflateFlush::Finish)?;
    let is_regular = deflated_sample.len() < sample.len() / REGULAR_RATIO;
    deflate_at(if is_regular { SLOWER_LEVEL } else { FAST_LEVEL }, dictionary, piece, flush)
}

fn deflate_at(
    level: i32,
    dictionary: &[u8],
    piece: &[u8],
    flush: DeflateFlush,
) -> io::Result<Vec<u8>> {
    /// Room for the empty block that a flush adds.
    const FLUSH_BYTES: usize = 16;
    let failed = |error: zlib_rs::DeflateError| io::Error::other(error.as_str());
    let has_zlib_header = false;
    let mut deflate = Deflate::new(level, has_zlib_header, WINDOW_BYTES.ilog2() as u8);
    deflate.set_dictionary(dictionary).map_err(failed)?;
    let mut data = vec![0; zlib_rs::compress_bound(piece.len()) + FLUSH_BYTES];
    deflate.compress(piece, &mut data, flush).map_err(failed)?;
    data.truncate(deflate.total_out() as usize);
    Ok(data)
}

/// Converts an error of the encoder. The system's own error is kept, so that a full disk is
/// reported as one.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

/// Writes a picture that is all in memory, as rows of RGB bytes.
pub(crate) fn write(
    to: impl Write,
    width: u32,
    pixels: &[u8],
    metadata: &Metadata,
    dpi: Option<u32>,
) -> io::Result<()> {
    let mut rows = pixels.chunks_exact(3 * width as usize);
    let mut writer = PngWriter::new(to, width, rows.len() as u32, metadata, dpi)?;
    rows.try_for_each(|row| writer.write_row(row))?;
    writer.finish()
}

#[cfg(test)]
mod tests {
    use crate::format::metadata::COMMAND_KEY;
    use crate::format::png;
    use crate::seeded::on_threads;

    #[test]
    fn a_png_in_pieces_decodes_and_is_the_same_on_any_threads() {
        // With its filter byte, a row of 341 pixels is 1024 bytes, so 512 rows end a piece exactly.
        for height in [1, 511, 512, 513, 1024, 1025, 3100] {
            let pixels: Vec<u8> =
                (0..341 * 3 * height).map(|i: u64| (i * i / 977 % 251) as u8).collect();
            let encode = || {
                let mut file = Vec::new();
                png::write(&mut file, 341, &pixels, &vec![(COMMAND_KEY, "π".into())], None)
                    .unwrap();
                file
            };
            let file = on_threads(1, encode);
            assert!(file == on_threads(3, encode));
            let mut options = ::png::DecodeOptions::default();
            options.set_ignore_adler32(false);
            let mut reader = ::png::Decoder::new_with_options(std::io::Cursor::new(&file), options)
                .read_info()
                .unwrap();
            let mut decoded = vec![0; pixels.len()];
            reader.next_frame(&mut decoded).unwrap();
            reader.finish().unwrap();
            assert!(decoded == pixels, "at height {height}");
        }
    }
}
